//! The program in a shell: its output, its pipes and its exit status.

use super::args::{Cli, Command, Replay};
use super::dispatch::dispatch;
use super::output::{Output, Status};
use super::session::Session;
use clap::Parser;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};

/// Runs the program on a command line, whose first word is its name, and gives the exit status. It
/// prints, and takes over Ctrl-C.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { 2 } else { 0 };
        }
    };
    let session = Session::of_program();
    let output = dispatch(&session, &cli).unwrap_or_else(|error| Output {
        errors: vec![error.to_string()],
        ..Output::default()
    });
    let text = match &cli.command {
        _ if cli.json && !output.json.is_null() => format!("{}\n", output.json),
        Command::Verify { show, .. }
        | Command::Tighten { show, .. }
        | Command::Replay(Replay { show, .. })
            if show.latex =>
        {
            commented(&output.text)
        }
        Command::Prove(prove) if prove.latex => commented(&output.text),
        _ => output.text,
    };
    for warning in &output.warnings {
        warn(warning);
    }
    let mut errors = output.errors;
    if let Err(error) = print(&text) {
        errors.push(format!("cannot print: {error}"));
    }
    for error in &errors {
        warn(&format!("error: {error}"));
    }
    match output.status {
        _ if session.is_interrupted() => {
            warn("interrupted: the results are those known so far");
            130
        }
        _ if !errors.is_empty() => 2,
        Status::Expected => 0,
        Status::Unexpected => 1,
        Status::Undecided => 3,
    }
}

/// Turns all that is outside a display or a lemma into comments, so that the whole output can go into a LaTeX
/// document.
fn commented(text: &str) -> String {
    let mut inside = false;
    let line = |line: &str| {
        inside |= line == r"\[" || line.starts_with(r"\ifdefined\lemma");
        let mark = if inside { "" } else { "% " };
        inside &= line != r"\]" && line != r"\end{proof}";
        format!("{mark}{line}\n")
    };
    text.lines().map(line).collect()
}

/// A reader that has closed the pipe has all that it wants.
fn print(text: &str) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn warn(message: &str) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(std::io::stderr(), "{message}");
}

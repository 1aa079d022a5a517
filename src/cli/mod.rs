//! The commands.

mod args;
mod claims;
mod eval;
mod output;
mod prove;
mod rates;
mod replay;
mod report;
mod sample_size;
mod shell;
mod table;
mod tighten;
mod verify;

use args::{Cli, Command, Replay};
use clap::Parser;
use output::{Output, Result, Status};

/// Runs the command line, and gives the exit status.
pub fn run() -> u8 {
    let cli = Cli::parse();
    let output = dispatch(&cli).unwrap_or_else(|error| Output {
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
    let errors: Vec<_> = output
        .errors
        .into_iter()
        .chain(
            shell::print(&text)
                .err()
                .map(|error| format!("cannot print: {error}")),
        )
        .collect();
    errors
        .iter()
        .for_each(|error| shell::warn(&format!("error: {error}")));
    match output.status {
        _ if shell::is_interrupted() => {
            shell::warn("interrupted: the results are those known so far");
            130
        }
        _ if !errors.is_empty() => 2,
        Status::Expected => 0,
        Status::Unexpected => 1,
        Status::Undecided => 3,
    }
}

/// Turns all that is outside a display into comments, so that the whole output can go into a LaTeX
/// document.
fn commented(text: &str) -> String {
    let mut inside = false;
    let line = |line: &str| {
        inside |= line == r"\[";
        let kept = if inside {
            format!("{line}\n")
        } else {
            format!("% {line}\n")
        };
        inside &= line != r"\]";
        kept
    };
    text.lines().map(line).collect()
}

fn dispatch(cli: &Cli) -> Result<Output> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.map_or(0, usize::from))
        .build_global()?;
    match &cli.command {
        Command::List(selection) => claims::list(selection),
        Command::Verify { run, random, show } => verify::command(run, random, show, cli.seed),
        Command::Tighten { run, show } => tighten::command(run, show, cli.seed),
        Command::Prove(prove) => prove::command(prove, cli.seed),
        Command::Replay(replay) => replay::command(replay, cli.seed),
        Command::Eval { case, model } => eval::command(case.as_deref(), model),
        Command::SampleSize(size) => sample_size::command(size),
        Command::Rates { ids, model, save } => {
            rates::command(ids, model, save.as_deref(), cli.seed)
        }
        Command::Report { out, run, random } => report::command(out, run, random, cli.seed),
    }
}

//! From a command line to what its command has to say.

use super::args::{Cli, Command};
use super::output::{Output, Result};
use super::session::Session;
use super::{claims, eval, prove, rates, replay, report, sample_size, tighten, verify};
use clap::Parser;
use std::ffi::OsString;

/// What a command found, for another program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What the program prints.
    pub text: String,
    /// What it prints with `--json`.
    pub json: String,
    /// For each claim, in order: its MathML, and a drawing of its case if there is one, as HTML.
    pub html: Vec<String>,
}

impl Session {
    /// Runs a command line, without the name of the program. It prints nothing.
    ///
    /// # Errors
    /// Where the program would exit with status 2, with the message that it would give.
    pub fn run(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> std::result::Result<Answer, String> {
        let cli = Cli::try_parse_from(["minimax-check".into()].into_iter().chain(arguments))
            .map_err(|error| {
                // The hints below the message are for a shell.
                let message = error.to_string();
                message
                    .split("\n\n")
                    .next()
                    .unwrap_or("")
                    .trim_start_matches("error: ")
                    .to_owned()
            })?;
        let output = dispatch(self, &cli).map_err(|error| error.to_string())?;
        if !output.errors.is_empty() {
            return Err(output.errors.join("\n"));
        }
        let html = output
            .claims
            .iter()
            .map(|(claim, example)| claim.html(example.as_ref()));
        Ok(Answer {
            html: self.install(|| html.collect()),
            text: output.text,
            json: output.json.to_string(),
        })
    }
}

pub(super) fn dispatch(session: &Session, cli: &Cli) -> Result<Output> {
    session.start_threads(cli.threads.map_or(0, usize::from))?;
    let seed = cli.seed;
    match &cli.command {
        Command::List(selection) => claims::list(session, selection),
        Command::Verify { run, random, show } => verify::command(session, run, random, show, seed),
        Command::Tighten { run, show } => tighten::command(session, run, show, seed),
        Command::Prove(prove) => prove::command(session, prove, seed),
        Command::Replay(replay) => session.install(|| replay::command(session, replay, seed)),
        Command::Eval { case, model } => eval::command(session, case.as_deref(), model),
        Command::SampleSize(size) => sample_size::command(session, size),
        Command::Rates { ids, model, save } => {
            rates::command(session, ids, model, save.as_deref(), seed)
        }
        Command::Report { out, run, random } => report::command(session, out, run, random, seed),
    }
}

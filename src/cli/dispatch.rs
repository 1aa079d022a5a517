//! From a command line to what its command has to say.

use super::args::{Cli, Command, ModelFiles};
use super::output::{Output, Result};
use super::session::{Call, Session};
use super::{claims, eval, prove, rates, replay, report, sample_size, tighten, verify};
use clap::Parser;
use minimax_check::{Model, Rate};
use serde_json::json;
use std::ffi::OsString;

/// What a command found, for another program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What the program prints.
    pub text: String,
    /// What it prints with `--json`.
    pub json: String,
    /// For each claim, in order: its MathML, and a drawing of its case if there is one, as HTML. For each study, its plot.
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
        let arguments = ["minimax-check".into()].into_iter().chain(arguments);
        let cli = Cli::try_parse_from(arguments).map_err(|error| {
            // The hints below the message are for a shell.
            let text = error.to_string();
            let message = text.split("\n\n").next().unwrap_or("");
            message.trim_start_matches("error: ").to_owned()
        })?;
        let output = dispatch(self, &cli).map_err(|error| error.to_string())?;
        if !output.errors.is_empty() {
            return Err(output.errors.join("\n"));
        }
        let html = output
            .claims
            .iter()
            .map(|(claim, example)| claim.html(example.as_ref()));
        let html = html.chain(output.rates.iter().map(Rate::html));
        Ok(Answer {
            html: self.doing("drawing", || html.collect()),
            text: output.text,
            json: output.json.to_string(),
        })
    }
}

pub(super) fn dispatch(session: &Session, cli: &Cli) -> Result<Output> {
    session.start_threads(cli.threads.map_or(0, usize::from))?;
    let model = match cli.command.model_files() {
        Some(ModelFiles {
            model: Some(path),
            data,
        }) => Some(session.model(path, data.as_deref())?),
        _ => None,
    };
    let mut output = command(session, cli, model.as_ref())?;
    let model = model.or(output.model.take());
    if let Some(caveat) = model.as_ref().and_then(Model::caveat) {
        output.text = format!("{caveat}\n{}", output.text);
        output.json["caveat"] = json!(caveat);
    }
    if let Some(read) = model.as_ref().and_then(Model::rows_read) {
        output.text = format!("{read}\n{}", output.text);
        output.json["rows"] = json!(read.rows);
        output.json["lines"] = json!(read.lines);
    }
    Ok(output)
}

fn command(session: &Session, cli: &Cli, model: Option<&Model>) -> Result<Output> {
    let seed = cli.seed;
    let call = Call {
        session,
        model,
        seed,
    };
    match &cli.command {
        Command::List(selection) => claims::list(session, selection),
        Command::Verify {
            run,
            random,
            show,
            hypotheses,
        } => verify::command(call, run, random, show, *hypotheses),
        Command::Tighten { run, show } => tighten::command(call, run, show),
        Command::Prove(prove) => prove::command(session, prove, seed),
        Command::Replay(replay) => {
            session.doing("replaying", || replay::command(session, replay, seed))
        }
        Command::Eval { case, .. } => {
            session.doing("solving", || eval::command(call, case.as_deref()))
        }
        Command::SampleSize(size) => sample_size::command(call, size),
        Command::Rates { ids, save, .. } => rates::command(call, ids, save.as_deref()),
        Command::Report { out, run, random } => report::command(call, out, run, random),
    }
}

impl Command {
    fn model_files(&self) -> Option<&ModelFiles> {
        match self {
            Self::Verify { run, .. } | Self::Tighten { run, .. } | Self::Report { run, .. } => {
                Some(&run.model)
            }
            Self::Eval { model, .. } | Self::Rates { model, .. } => Some(model),
            Self::SampleSize(size) => Some(&size.model),
            Self::List(_) | Self::Prove(_) | Self::Replay(_) => None,
        }
    }
}

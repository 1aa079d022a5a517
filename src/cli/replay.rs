//! `replay`

use super::args::Replay;
use super::claims;
use super::output::{Output, Result};
use super::session::Session;
use minimax_check::{Case, Check, Claim, Model, Outcome, Verdict};

/// The claim that the command line names, or else the one that the case was saved for.
fn claim(session: &Session, replay: &Replay, case: &Case) -> Result<Claim> {
    let is_own =
        replay.file.is_none() && (replay.id.is_none() || replay.id.as_deref() == case.claim());
    let all = match case.claim_text() {
        Some(text) if is_own => Claim::parse_saved(text)
            .map_err(|error| format!("{}: `claim_text`: {error}", replay.case.display()))?,
        _ => claims::available(session, replay.file.as_deref())?,
    };
    match (&all[..], &replay.id, case.claim()) {
        ([only], None, id) => Ok(id
            .and_then(|it| Claim::find(&all, it).ok())
            .unwrap_or(only.clone())),
        (_, Some(id), _) => Ok(Claim::find(&all, id)?),
        (_, None, Some(id)) => Ok(Claim::find(&all, id)?),
        (_, None, None) => Err(format!(
            "{}: the file has no `claim`, so give an id after it",
            replay.case.display()
        )
        .into()),
    }
}

pub fn command(session: &Session, replay: &Replay, seed: u64) -> Result<Output> {
    let case = session.case(&replay.case)?;
    let claim = claim(session, replay, &case)?;
    let claim = replay.link.into_iter().fold(claim, Claim::link);
    let check = Check::new(&claim)
        .scale(replay.scale)
        .seed(seed)
        .watch(session.watcher());
    check.budgets()?;
    let example = if replay.shrink {
        check.shrink(&case)
    } else {
        check.replay(&case)
    };
    let example = example.map_err(|error| format!("{}: {error}", replay.case.display()))?;
    let outcome = match example.verdict {
        Verdict::Violated => Outcome::of_violation(&claim),
        Verdict::Holds | Verdict::Tight => Outcome::Held,
        _ => Outcome::Undecided,
    };
    let remark = match outcome {
        Outcome::Misread => ", as expected of a misreading: the paper's own step is true",
        Outcome::FalseAsPrinted => ", as expected of a step that is false as printed",
        _ => "",
    };
    let mut errors = Vec::new();
    let block = replay
        .show
        .present(&claim, &example, replay.scale, &mut errors);
    let text = format!(
        "{}: {}\n{block}verdict: {}{remark}\n",
        claim.id(),
        claim.statement(),
        example.verdict
    );
    Ok(Output {
        text,
        json: serde_json::to_value(&example)?,
        status: outcome.into(),
        errors,
        model: Model::of(&case),
        claims: vec![(claim, Some(example))],
        ..Output::default()
    })
}

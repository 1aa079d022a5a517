//! `replay`

use super::args::Replay;
use super::claims;
use super::output::{Output, Result, Status};
use super::session::Session;
use minimax_check::{Case, Check, Claim, Outcome, Verdict};

/// The claim that the command line names, or else the one that the case was saved for.
fn claim(session: &Session, replay: &Replay, case: &Case) -> Result<Claim> {
    let own = case.claim_text().filter(|_| {
        replay.file.is_none()
            && replay
                .id
                .as_deref()
                .is_none_or(|id| Some(id) == case.claim())
    });
    let all = match own {
        Some(text) => Claim::parse_saved(text)
            .map_err(|error| format!("{}: `claim_text`: {error}", replay.case.display()))?,
        None => claims::available(session, replay.file.as_deref())?,
    };
    match (&all[..], &replay.id, case.claim()) {
        ([only], None, _) => Ok(only.clone()),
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
    let claim = replay
        .link
        .into_iter()
        .fold(claim(session, replay, &case)?, Claim::link);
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
    let (status, remark) = match example.verdict {
        Verdict::Violated => match Outcome::of_violation(&claim) {
            Outcome::Misread => (
                Status::Expected,
                ", as expected of a misreading: the paper's own step is true",
            ),
            Outcome::FalseAsPrinted => (
                Status::Expected,
                ", as expected of a step that is false as printed",
            ),
            outcome => (outcome.into(), ""),
        },
        Verdict::Holds | Verdict::Tight => (Status::Expected, ""),
        _ => (Status::Undecided, ""),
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
        status,
        errors,
        claims: vec![(claim, Some(example))],
        ..Output::default()
    })
}

//! The search for a sharp constant: the largest ratio, or the bound on an unknown.

use super::audit::audit_at;
use super::example::Example;
use super::summary::{Threshold, Tightest};
use minimax_check_core::error::Result;
use minimax_check_core::limits::MAGNITUDE;
use minimax_check_core::relation::Link;
use minimax_check_eval::claim::Evaluation;
use minimax_check_lang::text::graph::Sought;
use minimax_check_search::explore::{
    Record, Stream, Trial, Until, search, search_further, search_tables,
};

/// The random cases that say on which side an unknown is bounded.
const CASES: u64 = 64;
/// From this ratio on, a term below this share of the largest has not been put to the test.
const NEAR: f64 = 0.99;
const NEGLIGIBLE: f64 = 0.02;

/// The further kinds of case are searched unless the budget is less than that of `verify`.
fn search_all(trial: &Trial, budget: usize) -> Record {
    let mut record = search(trial, Stream::Search, budget, Until::Spent);
    if budget >= trial.space.default_budgets().1 {
        search_further(trial, &mut record, false);
        search_tables(trial, &mut record, false);
    }
    record
}

pub(super) fn largest_ratio(trial: &Trial, budget: usize) -> Result<Tightest> {
    let record = search_all(trial, budget);
    let mut tightest = nothing(trial, record.evaluations);
    let Some(mut found) = record.best else {
        return Ok(tightest);
    };
    if found.is_violated() {
        audit_at(trial, &found.case)?;
    }
    let best = Example::of_link(trial, &found.case, Evaluation::turn_to_largest_ratio)?;
    found.evaluation.turn_to_largest_ratio();
    tightest.warnings = Vec::from_iter(hidden_term(found.evaluation.worst()));
    tightest.ratio = best.ratio;
    tightest.best = Some(best);
    Ok(tightest)
}

pub(super) fn nothing(trial: &Trial, evaluations: usize) -> Tightest {
    Tightest {
        id: trial.claim.id().into(),
        declared_constants: trial.space.source.objective().has_declared_constants(),
        evaluations,
        ratio: None,
        best: None,
        find: None,
        found: Default::default(),
        warnings: Vec::new(),
    }
}

fn hidden_term(link: &Link) -> Option<String> {
    let sizes = || link.terms.iter().map(|term| term.abs().hi());
    let is_negligible = |size: f64| size < NEGLIGIBLE * sizes().fold(0.0, f64::max);
    (link.ratio().is_some_and(|ratio| (NEAR..=1.0).contains(&ratio)) && sizes().any(is_negligible)).then(|| {
        "A large term on both sides brings the ratio near 1, and that says nothing of the small ones. For the sharp \
         constant of one of those, write `find C` and put C before it."
            .into()
    })
}

pub(super) fn threshold(trial: &Trial, name: &str, budget: usize) -> Result<Tightest> {
    let seeking = |sought| trial.with_claim(&trial.claim.seeking(sought)?);
    let defined = |trial: &Trial| {
        let cases = (0..CASES).filter_map(|index| trial.attempt(trial.generate(index)));
        cases.filter_map(|it| it.evaluation.max_ratio()).count()
    };
    let sides = [seeking(Sought::Least)?, seeking(Sought::Greatest)?];
    let counts = sides.each_ref().map(defined);
    let is_greatest = counts[1] > counts[0];
    let seeking = &sides[usize::from(is_greatest)];
    let record = search_all(seeking, budget);
    let mut tightest = nothing(trial, record.evaluations);
    let Some((ratio, found)) = record
        .best
        .and_then(|it| Some((it.evaluation.max_ratio()?, it)))
    else {
        return Ok(tightest);
    };
    let (side, value) = match is_greatest {
        false => ("least", ratio.min(MAGNITUDE)),
        true => ("greatest", 0.0 - ratio.min(MAGNITUDE)),
    };
    audit_at(seeking, &found.case)?;
    let case = found
        .with_values()
        .number(name, value.clamp(-MAGNITUDE, MAGNITUDE));
    tightest.best = Some(Example::new(trial, &case)?);
    tightest.find = Some(Threshold {
        name: name.into(),
        side,
        value,
    });
    tightest
        .warnings
        .extend(counts.iter().all(|it| *it > 0).then(|| {
            format!(
                "The factor of {name} has either sign, so other cases bound it from the other side."
            )
        }));
    Ok(tightest)
}

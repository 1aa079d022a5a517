//! The audit of the constants that an own objective declares. A wrong one is reported as that, and
//! not as a false lemma.

use super::assumptions;
use super::example::Example;
use crate::case::{Case, Entry, Input};
use crate::claim::{Kind, Options};
use crate::enclosure::Side;
use crate::error::{Error, Result};
use crate::explore::{Found, Source, Stream, Trial, round, shrink};
use crate::minimax::Value;
use rand::seq::IndexedRandom;

/// The random cases and the evaluations of search behind the audit of each constant.
const CASES: usize = 256;
const SEARCH: usize = 3000;

/// Tests L, μ and G on all problems of the source.
pub(super) fn audit(trial: &Trial) -> Result<()> {
    audit_from(
        trial.seed,
        trial.space.source.clone(),
        &[Vec::new(), Vec::new()],
    )
}

/// Tests them on the problem of a counterexample, starting from the points that it visits.
pub(super) fn audit_at(trial: &Trial, case: &Case) -> Result<()> {
    if !case.problem.objective().has_declared_constants() {
        return Ok(());
    }
    let mut points = [Vec::new(), Vec::new()];
    for (name, kind) in &trial.space.signature.inputs {
        if let (Kind::Point(side), Some(Entry::List(point))) = (kind, case.entry(name)) {
            points[*side as usize].push(point.to_vec());
        }
    }
    for step in trial
        .claim
        .evaluate(
            case,
            Options {
                steps: true,
                ..trial.options
            },
        )?
        .steps
    {
        let found = if let Value::Vector(vector) = step.value {
            Some(vector)
        } else {
            None
        };
        for vector in [step.at].into_iter().chain(found) {
            vector
                .known_set
                .into_iter()
                .for_each(|side| points[side as usize].push(vector.center().to_vec()));
        }
    }
    audit_from(trial.seed, Source::Fixed(case.problem.clone()), &points)
}

fn audit_from(seed: u64, source: Source, points: &[Vec<Vec<f64>>; 2]) -> Result<()> {
    let Some(name) = source
        .objective()
        .name()
        .filter(|_| source.objective().has_declared_constants())
    else {
        return Ok(());
    };
    for (claim, constant) in assumptions::claims().into_iter().zip(["L", "μ", "G"]) {
        let trial = &Trial {
            seed,
            ..Trial::new(&claim, source.clone())?
        };
        let rng = &mut trial.random(Stream::Search, 0);
        let mut cases: Vec<_> = (0..CASES as u64)
            .map(|index| trial.generate(index))
            .collect();
        for (Input { entry, .. }, (_, kind)) in cases[CASES / 2..]
            .iter_mut()
            .flat_map(|case| case.inputs.iter_mut().zip(&trial.space.signature.inputs))
        {
            let side = if *kind == Kind::Point(Side::X) { 0 } else { 1 };
            points[side]
                .choose(rng)
                .into_iter()
                .for_each(|point| *entry = Entry::List(point[..].into()));
        }
        let undefined = |found: &Found| {
            found
                .evaluation
                .links
                .iter()
                .any(|link| !link.lhs.is_finite() || !link.rhs.is_finite())
        };
        if let Some(found) = cases
            .iter()
            .filter_map(|case| trial.attempt(case.clone()))
            .find(undefined)
        {
            let example = Example::new(trial, &found.case)?;
            return Err(Error::new(format!(
                "the objective `{name}` has no gradient at some point of X × Y:\n{example}"
            )));
        }
        // Only the gradient's link of `assumption-bounded` is about a declared constant.
        let links = if constant == "L" { 1..=2 } else { 1..=1 };
        let mut best = links.filter_map(|link| {
            round(
                trial,
                link,
                CASES + SEARCH,
                cases.clone(),
                trial.random(Stream::Search, link as u64),
            )
            .best
        });
        if let Some(found) = best.find(Found::is_violated) {
            let example = Example::new(trial, shrink(trial, &found).last().unwrap_or(&found.case))?;
            return Err(Error::new(format!(
                "the objective `{name}` declares a wrong {constant}, so no claim can be checked on it:\n{example}"
            )));
        }
    }
    Ok(())
}

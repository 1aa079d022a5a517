//! The audit of the constants that an own objective declares. A wrong one is reported as that, and
//! not as a false lemma.
//!
//! On a table, each row on which a constant is not certified is probed in floats, the likeliest rows for longer, and
//! the last 8 get a full search.

use super::example::Example;
use crate::library;
use minimax_check_core::error::{Error, Result};
use minimax_check_core::minimax::Value;
use minimax_check_core::objective::{Data, ObjectiveKind, Problem};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::Kind;
use minimax_check_eval::model::{Declarable, model_of};
use minimax_check_search::explore::{
    Found, Points, Source, Stream, Trial, likeliest_rows, round, shrink,
};
use rand::seq::IndexedRandom;
use std::sync::Arc;

/// The random cases and the evaluations of search behind the audit of each constant.
const CASES: usize = 256;
const SEARCH: usize = 3000;

/// Tests L, μ and G on all problems of the source.
pub(super) fn audit(trial: &Trial) -> Result<()> {
    let source = &trial.space.source;
    if model_of(source.objective()).is_some() {
        return audit_model(source);
    }
    audit_from(trial.seed, source, &Points::default())
}

/// The same for a model, once. If its concavity is not certified, it is refused in any event, and the
/// test looks for a case that shows why.
pub(super) fn audit_model(source: &Source) -> Result<()> {
    let Some(model) = model_of(source.objective()) else {
        return Ok(());
    };
    if model.audit.get().is_none() {
        let found = audit_from(0, source, &Points::default());
        _ = model
            .audit
            .set(found.and_then(|()| model.doubt.clone().map_or(Ok(()), Err)));
    }
    model.audit.get().cloned().unwrap_or(Ok(()))
}

/// Where to look for a violation of a constant, and from which points. Nowhere if it is certified.
fn suspects(source: &Source, constant: Declarable, from: &Points) -> Result<Vec<(Source, Points)>> {
    let objective = source.objective();
    let rows = model_of(objective).map(|it| &it.uncertified[constant as usize]);
    match (rows, source) {
        (None, _) if !objective.has_declared_constants() => Ok(Vec::new()),
        (Some(rows), _) if rows.is_empty() => Ok(Vec::new()),
        (Some(rows), Source::Fixed(problem)) if objective.has_rows() => {
            let alone = |(row, points): (usize, Points)| {
                let data = Data::on(objective, vec![problem.atoms()[row].clone()]);
                Ok((Source::Fixed(Problem::from_data(data)?.into()), points))
            };
            let likeliest = likeliest_rows(problem, constant, rows, from);
            likeliest.into_iter().map(alone).collect()
        }
        _ => Ok(vec![(source.clone(), from.clone())]),
    }
}

/// Tests them on the problem of a counterexample, starting from the points that it visits.
pub(super) fn audit_at(trial: &Trial, case: &Case) -> Result<()> {
    if !case.problem.objective().has_declared_constants() {
        return Ok(());
    }
    let mut points = Points::default();
    for (name, kind) in &trial.space.signature.inputs {
        if let (Kind::Point(side), Some(Entry::List(point))) = (kind, case.entry(name)) {
            points[*side as usize].push(point.to_vec());
        }
    }
    let mut options = trial.options;
    options.steps = true;
    for step in trial.claim.evaluate(case, options)?.steps {
        let found = match step.value {
            Value::Vector(vector) => Some(vector),
            _ => None,
        };
        for vector in [step.at].into_iter().chain(found) {
            if let Some(side) = vector.known_set {
                points[side as usize].push(vector.center().to_vec());
            }
        }
    }
    audit_from(trial.seed, &Source::Fixed(case.problem.clone()), &points)
}

/// Whether a case that violates the claim no longer does with the model's certified constants in place
/// of its declared ones. No audit can rule out that one of those is to blame.
pub(super) fn rests_on_declaration(trial: &Trial, case: &Case) -> bool {
    let model = model_of(case.problem.objective());
    let Some(certified) = model.and_then(|it| it.with_certified_constants()) else {
        return false;
    };
    let verdict = || {
        let objective = ObjectiveKind::Model(Arc::new(certified));
        let mut data = Data::on(&objective, case.problem.atoms().to_vec());
        data.min_L = case.problem.data().min_L;
        let mut case = trial.claim.evaluate(case, trial.options)?.with_places(case);
        case.problem = Problem::from_data(data)?.into();
        Ok::<_, Error>(trial.claim.evaluate(&case, trial.options)?.verdict)
    };
    verdict() != Ok(Verdict::Violated)
}

fn audit_from(seed: u64, source: &Source, points: &Points) -> Result<()> {
    for (claim, constant) in library::assumptions().iter().zip(Declarable::ALL) {
        for (source, points) in suspects(source, constant, points)? {
            let mut trial = Trial::new(claim, source)?;
            trial.seed = seed;
            audit_one(&trial, constant, &points)?;
        }
    }
    Ok(())
}

/// Random cases, of which half have their points among those that are given.
fn starts(trial: &Trial, points: &Points) -> Vec<Case> {
    let rng = &mut trial.random(Stream::Search, 0);
    let mut cases = Vec::from_iter((0..CASES as u64).map(|index| trial.generate(index)));
    for case in &mut cases[CASES / 2..] {
        for (input, (_, kind)) in case.inputs.iter_mut().zip(&trial.space.signature.inputs) {
            if let Some(point) = kind.side().and_then(|it| points[it as usize].choose(rng)) {
                input.entry = Entry::List(point[..].into());
            }
        }
    }
    cases
}

fn audit_one(trial: &Trial, constant: Declarable, points: &Points) -> Result<()> {
    let objective = trial.space.source.objective();
    let name = objective.name().unwrap_or_default();
    let cases = starts(trial, points);
    let is_undefined = |found: &Found| {
        let mut links = found.evaluation.links.iter();
        links.any(|link| !link.lhs.is_finite() || !link.rhs.is_finite())
    };
    let mut evaluated = cases.iter().filter_map(|case| trial.attempt(case.clone()));
    if let Some(found) = evaluated.find(is_undefined) {
        let example = Example::new(trial, &found.case)?;
        return Err(Error::new(format!(
            "the objective `{name}` has no gradient at some point of X × Y:\n{example}"
        )));
    }
    // Only the gradient's link of `assumption-bounded` is about a declared constant.
    let links = if constant == Declarable::L { 2 } else { 1 };
    let mut best = (1..=links).filter_map(|link| {
        let rng = trial.random(Stream::Search, link as u64);
        round(trial, link, CASES + SEARCH, cases.clone(), rng).best
    });
    let Some(found) = best.find(Found::is_violated) else {
        return Ok(());
    };
    let example = Example::new(trial, shrink(trial, &found).last().unwrap_or(&found.case))?;
    let letter = ["L", "μ", "G"][constant as usize];
    let fault = match model_of(objective) {
        Some(model) if constant == Declarable::Mu && model.doubt.is_some() => {
            format!("the model `{name}` is not concave in y")
        }
        Some(_) => format!("the model `{name}` declares a wrong {letter}"),
        None => format!("the objective `{name}` declares a wrong {letter}"),
    };
    Err(Error::new(format!(
        "{fault}, so no claim can be checked on it:\n{example}"
    )))
}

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
use crate::objective::{Data, Problem};
use rand::seq::IndexedRandom;

/// The random cases and the evaluations of search behind the audit of each constant.
const CASES: usize = 256;
const SEARCH: usize = 3000;

/// Tests L, μ and G on all problems of the source.
pub(super) fn audit(trial: &Trial) -> Result<()> {
    if trial.space.source.objective().model().is_some() {
        return audit_model(&trial.space.source);
    }
    audit_from(
        trial.seed,
        trial.space.source.clone(),
        &[Vec::new(), Vec::new()],
    )
}

/// The same for a model, once. If its concavity is not certified, it is refused in any event, and the
/// test looks for a case that shows why.
pub(super) fn audit_model(source: &Source) -> Result<()> {
    let Some(model) = source.objective().model() else {
        return Ok(());
    };
    if model.audit.get().is_none() {
        let found = audit_from(0, source.clone(), &[Vec::new(), Vec::new()]);
        _ = model
            .audit
            .set(found.and_then(|()| model.doubt.clone().map_or(Ok(()), Err)));
    }
    model.audit.get().cloned().unwrap_or(Ok(()))
}

/// Where to look for a violation of one of L, μ and G. None if that constant is certified.
fn suspects(source: &Source, constant: usize) -> Result<Vec<Source>> {
    let objective = source.objective();
    let rows = match objective.model().map(|it| &it.suspects[constant]) {
        None if !objective.has_declared_constants() => return Ok(Vec::new()),
        Some(None) => return Ok(Vec::new()),
        Some(Some(rows)) if objective.has_rows() => rows,
        _ => return Ok(vec![source.clone()]),
    };
    let Source::Fixed(problem) = source else {
        return Ok(Vec::new());
    };
    let alone =
        |row: &usize| Problem::from_data(Data::on(objective, vec![problem.atoms()[*row].clone()]));
    rows.iter()
        .map(|row| Ok(Source::Fixed(alone(row)?.into())))
        .collect()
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
    for (index, claim) in assumptions::claims().iter().enumerate() {
        for source in suspects(&source, index)? {
            audit_one(
                &Trial {
                    seed,
                    ..Trial::new(claim, source)?
                },
                ["L", "μ", "G"][index],
                points,
            )?;
        }
    }
    Ok(())
}

fn audit_one(trial: &Trial, constant: &str, points: &[Vec<Vec<f64>>; 2]) -> Result<()> {
    let objective = trial.space.source.objective();
    let name = objective.name().unwrap_or_default();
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
        let fault = match objective.model() {
            Some(model) if constant == "μ" && model.doubt.is_some() => {
                format!("the model `{name}` is not concave in y")
            }
            Some(_) => format!("the model `{name}` declares a wrong {constant}"),
            None => format!("the objective `{name}` declares a wrong {constant}"),
        };
        return Err(Error::new(format!(
            "{fault}, so no claim can be checked on it:\n{example}"
        )));
    }
    Ok(())
}

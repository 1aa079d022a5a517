//! Why a counterexample may not be what the author of a claim had in mind. Other papers take L for
//! the whole gradient, and often leave a variable unconstrained.

use crate::render::within;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Structure;
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Evaluation;
use minimax_check_eval::model::model_of;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::graph::Constant;
use minimax_check_search::explore::Trial;

pub(super) fn remarks(trial: &Trial, case: &Case, evaluation: &Evaluation) -> Vec<String> {
    if evaluation.verdict != Verdict::Violated || trial.claim.is_catalogued {
        return Vec::new();
    }
    let remarks = [
        blockwise(trial, case, evaluation),
        flat(case).or_else(|| boundary(trial, case, evaluation)),
        sharp(case),
        vanishing(trial, case),
    ];
    remarks.into_iter().flatten().collect()
}

/// A lemma often takes for granted that a bound is positive, as where it is the unit of a tail.
fn vanishing(trial: &Trial, case: &Case) -> Option<String> {
    let graph = trial.claim.written()?.graph();
    let problem = &case.problem;
    let is_zero = |constant: &Constant| match constant {
        _ if !graph.names(&[*constant]) => false,
        Constant::G => problem.constants().G.hi() == 0.0,
        _ => problem.sigma() == 0.0,
    };
    let zeros = Vec::from_iter([Constant::G, Constant::Sigma].into_iter().filter(is_zero));
    let equations = Vec::from_iter(
        zeros
            .iter()
            .map(|it| format!("{} = 0", lettered(it.name()))),
    );
    let hypotheses = Vec::from_iter(zeros.iter().map(|it| format!("{} > 0", it.name())));
    (!zeros.is_empty()).then(|| {
        format!(
            "Note: this case has {}, and may need that. If the lemma rules it out, add `assume {}`.",
            equations.join(" and "),
            hypotheses.join(" and ")
        )
    })
}

/// The case is tried with L raised to ℓ, and each number at the same place in its range.
fn blockwise(trial: &Trial, case: &Case, evaluation: &Evaluation) -> Option<String> {
    let problem = &case.problem;
    let names_L = trial
        .claim
        .written()
        .is_none_or(|it| it.graph().names(&[Constant::L, Constant::Kappa]));
    (names_L && !problem.objective().has_declared_constants()).then_some(())?;
    let ell = Some(problem.ell()).filter(|ell| *ell > problem.constants().L.hi())?;
    let mut raised = evaluation.with_places(case);
    raised.problem = (**problem).clone().min_L(ell).ok()?.into();
    let verdict = trial.claim.evaluate(&raised, trial.options).ok()?.verdict;
    matches!(verdict, Verdict::Holds | Verdict::Tight).then(|| {
        let ell = within(ell.into()).text;
        format!("Note: L is blockwise. With `ell`, the constant of the whole gradient, which is {ell} here, this case is no counterexample.")
    })
}

fn flat(case: &Case) -> Option<String> {
    let problem = &case.problem;
    let is_flat = |side: &Side| problem.set(*side).extents().any(|it| it.lo() == it.hi());
    let side = Side::BOTH.into_iter().rfind(is_flat)?;
    (model_of(problem.objective()).is_none()).then(|| {
        format!("Note: {side:?} has no interior. The assumptions are about {side:?} alone, and f need not meet them off it.")
    })
}

fn sharp(case: &Case) -> Option<String> {
    let note = "Note: the constants hold on X × Y. Its terms reach their bounds at different places, and off it f may need larger ones.";
    let has_terms = !case.problem.atoms().iter().all(|it| it.is_all_quadratic());
    (case.problem.data().is_sharp && has_terms).then(|| note.into())
}

fn boundary(trial: &Trial, case: &Case, evaluation: &Evaluation) -> Option<String> {
    let is_active = |side: &Side| {
        evaluation.events.active[*side as usize] && !case.problem.set(*side).is_whole()
    };
    let sides = Vec::from_iter(
        Side::BOTH
            .iter()
            .filter(|it| is_active(it))
            .map(|it| format!("{it:?}")),
    )
    .join(" and ");
    let needs_bounds = trial.claim.written().is_none_or(|it| {
        let is_nonconcave = it.graph().class.structure() == Structure::Nonconcave;
        is_nonconcave || it.graph().names(&[Constant::G])
    });
    let advice = match needs_bounds {
        true => String::new(),
        false => {
            format!(" If the lemma is for the whole space, add `assume {sides} unconstrained`.")
        }
    };
    // The sets of a model are its author's own.
    (!sides.is_empty() && model_of(case.problem.objective()).is_none())
        .then(|| format!("Note: a point or a solution lies on the boundary of {sides}.{advice}"))
}

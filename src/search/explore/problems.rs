//! Random cases: a problem from the source of a run, and then its inputs.
//!
//! About 40% of problems have one or two terms in up to three dimensions, where the constants are exact and bounds
//! can be attained. The rest have most terms, in 1 to 8 dimensions on each side, and over half of those have a
//! dense, rotated and ill-conditioned yy block. κ runs from 1 to 1e6. The scale of f and the unit of length each
//! run from 1e-6 to 1e6. A quarter of the curved terms are splines. Points lie inside, on the boundary, or as near
//! each other as 1e-9 of the set's size. Nothing is rejected: after each draw and each move, a problem is mended
//! into the class of the claim, for instance by turning the negative eigenvalues of its xx block. Each further
//! class has a file in `explore/classes`, which takes such a problem out of the smaller classes.
//!
//! A parameter such as λ is drawn as a place in its range, and keeps that place while the problem changes. One
//! place in eleven is extreme, with odds up to 1e300, and is moved halfway back in its digits until the claim can
//! be decided there. Likewise a run is halved until its case's share of precise work decides it. Most shares are
//! small, and a few are enough for a long run on a large problem.

use super::random::{Random, Style};
use super::space::{Source, Space};
use super::starts::{self, Start};
use super::tuning::classes::{PLANTED, SOFTENING};
use super::tuning::problems::{ATOM_COUNTS, EQUAL_WEIGHTS, SHARP_TERMS, THIRD_ATOM_AT_START};
use super::{classes, family, fit, inputs, solutions};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Problem};
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::Signature;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::Arc;

pub(super) fn generate(space: &Space, rng: &mut Random, style: Style) -> Case {
    let start = match style {
        Style::Start { theme, far } if space.is_family() => starts::draw(space, theme, far, rng),
        _ => None,
    };
    let (problem, focus) = match start {
        Some(Start { data, focus }) => (finish(space, data), focus),
        None => (problem(space, rng, style), [1.0; 2]),
    };
    let problem = in_class(space, &problem, focus, rng).unwrap_or(problem);
    let mut inputs = inputs::draw(space, &problem, rng, style);
    for (kind, input) in space.kinds().zip(&mut inputs) {
        if let (Some(side), Entry::List(point)) = (kind.side(), &mut input.entry) {
            for entry in point {
                *entry *= focus[side as usize];
            }
        }
    }
    fit::samples(space, &mut inputs, |n| n);
    fit::afford(space, Case::of(problem, inputs), style != Style::Wide, rng)
}

fn finish(space: &Space, mut data: Data) -> Arc<Problem> {
    data.is_sharp =
        space.is_sharp && data.atoms.iter().flat_map(Atom::terms).count() <= SHARP_TERMS;
    let problem = space.finish(data, None).map(Arc::new);
    problem.expect("generated numbers are moderate, and every part has the size of its set")
}

/// None for a claim about the usual class, or on a user's objective.
fn in_class(
    space: &Space,
    problem: &Problem,
    focus: [f64; 2],
    rng: &mut Random,
) -> Option<Arc<Problem>> {
    space.is_family().then_some(())?;
    let Signature { class, needs, .. } = &space.signature;
    let has_many = needs.maximizers || needs.solutions || class.is_weak_minty();
    (has_many || !class.is_concave() || class.is_bilinear()).then_some(())?;
    let mut data = classes::draw(problem, *class, rng);
    if has_many {
        let most = Side::BOTH.map(|side| space.max_dim(side));
        solutions::draw(&mut data, &space.signature, most, rng);
    }
    let mut problem = space.finish(data, None)?;
    // A bilinear field on sides of two dimensions has more equations than its rank, so rounding undoes a zero.
    let is_regular = !class.is_bilinear() || problem.x_set().dim() == problem.y_set().dim();
    if class.is_weak_minty() || (needs.solutions && is_regular && rng.random_bool(PLANTED)) {
        let [x, y] = Side::BOTH.map(|side| {
            let (set, share) = (problem.set(side), 0.9 * focus[side as usize]);
            let mut point = set.center();
            let towards = inputs::point(rng, set);
            point
                .iter_mut()
                .zip(towards)
                .for_each(|(it, to)| *it += share * (to - *it));
            point
        });
        for share in SOFTENING.iter().filter(|_| class.is_weak_minty()) {
            if !problem.admits_minty(&[&x[..], &y].concat()) {
                problem = space.finish(solutions::soften(&problem, *share), None)?;
            }
        }
        problem = space.finish(solutions::plant(&problem, [&x, &y]), None)?;
    }
    Some(problem.into())
}

fn atom_count(space: &Space, rng: &mut Random, style: Style) -> usize {
    match (space.signature.needs.atoms, style) {
        (true, Style::Wide) => *ATOM_COUNTS
            .choose(rng)
            .unwrap_or(&2)
            .min(&space.usual_atoms()),
        (true, _) => 2 + usize::from(rng.random_bool(THIRD_ATOM_AT_START)),
        (false, Style::Wide) => rng.random_range(1..=3),
        (false, _) => 1,
    }
}

fn problem(space: &Space, rng: &mut Random, style: Style) -> Arc<Problem> {
    let count = atom_count(space, rng, style);
    let is_even = rng.random_bool(EQUAL_WEIGHTS);
    let mut data = match &space.source {
        Source::Fixed(problem) => return problem.clone(),
        Source::Random(objective) => match objective.definition() {
            Some(definition) => {
                let atoms =
                    (0..count).map(|_| Atom::new(1.0).xi(&inputs::point(rng, &definition.xi_set)));
                Data::on(objective, atoms.collect())
            }
            None => family::draw(space, rng, style, count),
        },
    };
    if !is_even {
        for atom in &mut data.atoms {
            atom.weight = f64::from(rng.random_range(1..=7));
        }
    }
    finish(space, data)
}

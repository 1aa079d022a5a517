//! The supremum of a function over datasets that differ in one sample.
//!
//! An exact mean over neighbours is quadratic in the atoms.

use super::counts::{Counts, compositions, multisets};
use super::outcomes::{DRAWS, EXACT_UP_TO};
use super::sketch::fixed_draws;
use crate::enclosure::Interval;
use crate::minimax::{Context, View};

/// The most pairs that are visited, and those from which a search takes a sketch.
const PAIRS: usize = 5000;
const SKETCH_PAIRS: usize = 48;

/// The most pairs that one mean visits.
const MEAN_PAIRS: f64 = 2e7;

/// How many pairs of n samples there are.
pub fn neighbouring_pairs(n: usize, atoms: usize) -> f64 {
    multisets(n - 1, atoms) * (atoms * atoms) as f64
}

/// Past the limit, only the datasets whose shared samples are all alike are visited. A maximum over
/// some pairs is no upper bound, so that is then the range.
pub fn worst<'a>(
    context: &'a Context<'a>,
    n: u32,
    function: impl Fn([&View<'a>; 2]) -> Interval,
) -> Interval {
    context.usage_mut().needs.expectation = true;
    context.usage_mut().needs.neighbours = true;
    let support: Vec<_> = context.problem.support().collect();
    let atoms = support.len();
    let limit = match context.mode {
        mode if mode.is_probe => 1,
        mode if mode.is_sketch => SKETCH_PAIRS,
        _ => PAIRS,
    };
    let is_complete = neighbouring_pairs(n as usize, atoms) <= limit as f64;
    let alike = |only| Counts::from_iter((0..atoms).map(|it| if it == only { n - 1 } else { 0 }));
    let shared: Box<dyn Iterator<Item = Counts>> = match is_complete {
        true => Box::new(compositions(n - 1, atoms)),
        false => Box::new((0..atoms).map(alike)),
    };
    let dataset = |shared: &Counts, own: usize| {
        let mut counts = Counts::from_elem(0, context.problem.atoms().len());
        for (&atom, &count) in support.iter().zip(shared) {
            counts[atom] = count;
        }
        counts[support[own]] += 1;
        View::dataset(context, &counts)
    };
    let pairs = shared
        .flat_map(|shared| (0..atoms * atoms).map(move |k| (shared.clone(), k / atoms, k % atoms)));
    let values = pairs
        .take(limit)
        .take_while(|_| context.goes_on())
        .map(|(shared, a, b)| function([&dataset(&shared, a), &dataset(&shared, b)]));
    let most = context.trace.pause(|| values.reduce(Interval::max));
    let most = most.unwrap_or(Interval::UNDEFINED);
    if is_complete || context.mode.is_probe {
        most
    } else if context.mode.is_sketch {
        fixed_draws(context);
        most
    } else {
        context.usage_mut().events.missed_goal = true;
        let range = context.coarsely(|| function([&View::any_dataset(context, n); 2]));
        Interval::new(most.lo(), f64::INFINITY.min(range.hi()))
    }
}

/// Whether an expectation may visit all neighbours of each of its datasets. Where not, it draws one.
pub fn can_visit_neighbours(context: &Context, n: u32) -> bool {
    let atoms = context.problem.support().count();
    let all = multisets(n as usize, atoms);
    let datasets = if all <= EXACT_UP_TO as f64 {
        all
    } else {
        DRAWS as f64
    };
    let pairs = datasets * (atoms * atoms.min(n as usize)) as f64;
    pairs <= MEAN_PAIRS && !context.problem.objective().has_rows()
}

//! Random inputs for a problem.

use super::draft::{FARTHEST, keep_to_support};
use super::generate::{decades, sign, vector};
use super::{Case, Entry, Input, Kind, Random, Space, Style};
use crate::dense::{self, Coords};
use crate::objective::Problem;
use crate::set::{Form, Set};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A point inside the set, on its boundary, or now and then at its centre.
pub(super) fn point(rng: &mut Random, set: &Set) -> Coords {
    let mut point = set.center();
    match (&set.0, rng.random_range(0..20)) {
        (_, 0) => {}
        (_, 1..=6) => {
            let length = set.diameter() * decades(rng, 0.0, 1.5);
            dense::axpy(&mut point, 1.0, &vector(rng, set.dim(), length));
        }
        (Form::Ball { radius, .. }, _) => {
            let direction = vector(rng, set.dim(), 1.0);
            dense::axpy(&mut point, radius * rng.random::<f64>() / dense::norm(&direction), &direction);
        }
        (Form::Box { lower, upper }, _) => {
            point =
                lower.iter().zip(upper).map(|(lower, upper)| lower + rng.random::<f64>() * (upper - lower)).collect();
        }
        (Form::Simplex { .. }, _) => {
            point.iter_mut().for_each(|entry| *entry = rng.sample::<f64, _>(rand_distr::Exp1));
            let total: f64 = point.iter().sum();
            point.iter_mut().for_each(|entry| *entry /= total);
        }
    }
    set.project(&mut point);
    point
}

/// A count from 1 to `most`, as often small as large.
pub(super) fn count(rng: &mut Random, most: usize) -> usize {
    if rng.random_bool(0.05) {
        most
    } else {
        (decades(rng, 0.0, libm::log10(most as f64 + 1.0)) as usize).clamp(1, most)
    }
}

/// The odds of most places. Those beyond are kept only as far out as the claim can still be decided.
const USUAL_ODDS: std::ops::RangeInclusive<f64> = 1e-6..=1e3;

/// Odds very near one end of a range, or very far out. Their number of digits is as often small as large.
pub(super) fn extreme_odds(rng: &mut Random) -> f64 {
    libm::exp10(sign(rng) * decades(rng, 0.4, libm::log10(libm::log10(FARTHEST))))
}

fn odds(rng: &mut Random, kind: &Kind, style: Style) -> f64 {
    match (kind, rng.random_range(0..if style == Style::Wide { 22 } else { 10 })) {
        (_, 20..) => extreme_odds(rng),
        (_, 19) if kind.is_closed_end(0.0) => 0.0,
        (_, 18) if kind.is_closed_end(f64::INFINITY) => f64::INFINITY,
        (_, 0..=9) => decades(rng, -1.5, 1.5),
        (_, 10..=13) => decades(rng, -6.0, 0.0),
        (Kind::Unbounded(_), _) => decades(rng, 0.0, 3.0),
        (_, 14) => 99.0,
        _ => decades(rng, -0.5, 2.0),
    }
}

/// The case with its extreme places half as many digits out. None if it has none.
pub(crate) fn retreat(case: &Case) -> Option<Case> {
    let is_extreme =
        |entry: &Entry| matches!(entry, Entry::Place(odds) if odds.is_normal() && !USUAL_ODDS.contains(odds));
    let mut nearer = case.inputs.iter().any(|input| is_extreme(&input.entry)).then(|| case.clone())?;
    for input in nearer.inputs.iter_mut().filter(|input| is_extreme(&input.entry)) {
        if let Entry::Place(odds) = &mut input.entry {
            *odds = odds.sqrt();
        }
    }
    Some(nearer)
}

impl Space {
    /// A random case.
    pub fn generate(&self, rng: &mut Random, style: Style) -> Case {
        let problem = self.problem(rng, style);
        let atoms = problem.data.atoms.len();
        let runs = self.kinds().any(|kind| *kind == Kind::Draws);
        let draws = if runs { count(rng, self.max_draws(atoms)) } else { 0 };
        let most = self.max_samples(atoms, draws);
        let most = if style != Style::Wide && !style.is_far() && rng.random_bool(0.7) { most.min(4) } else { most };
        let mut inputs = Vec::with_capacity(self.signature.inputs.len());
        for (name, kind) in &self.signature.inputs {
            let entry = match kind {
                Kind::Draws => Entry::Number(draws as f64),
                _ => self.entry(rng, style, &problem, kind, &inputs, most),
            };
            inputs.push(Input { name: name.clone(), entry });
        }
        Case::of(problem, inputs)
    }

    /// A random value for an input that follows the `earlier` ones.
    pub(super) fn entry(
        &self,
        rng: &mut Random,
        style: Style,
        problem: &Problem,
        kind: &Kind,
        earlier: &[Input],
        most: usize,
    ) -> Entry {
        let atoms = problem.data.atoms.len();
        let last = |wanted: &dyn Fn(&Kind, &str) -> bool| {
            let found = self.kinds().zip(earlier).filter(|(kind, input)| wanted(kind, &input.name)).last();
            found.and_then(|(_, input)| if let Entry::List(list) = &input.entry { Some(list.clone()) } else { None })
        };
        if let Some(side) = kind.side() {
            let (set, reach) = (problem.data.set(side), problem.extent(side).reach);
            let near = if rng.random_bool(0.35) { last(&|other, _| other.side() == Some(side)) } else { None };
            let length = match near {
                Some(_) => decades(rng, if style == Style::Wide { -9.0 } else { -2.0 }, -0.5),
                None if *kind == Kind::Anywhere && rng.random() => decades(rng, -1.0, 1.5),
                None => 0.0,
            };
            let mut point = near.unwrap_or_else(|| point(rng, set));
            dense::axpy(&mut point, length * reach, &vector(rng, set.dim(), 1.0));
            if *kind != Kind::Anywhere {
                set.pull_in(&mut point);
            }
            // Two points that meet at a corner test nothing, so the second moves a little inward.
            let meets = |input: &Input| matches!(&input.entry, Entry::List(other) if other.len() == point.len() && dense::distance(other, &point) <= 1e-13 * reach);
            if earlier.iter().any(meets) {
                let (share, mut inner) = (decades(rng, -6.0, 0.0), set.center());
                dense::axpy(&mut inner, problem.extent(side).diameter / 8.0, &vector(rng, set.dim(), 1.0));
                set.project(&mut inner);
                point.iter_mut().zip(inner).for_each(|(entry, inner)| *entry += share * (inner - *entry));
                set.pull_in(&mut point);
            }
            return Entry::List(point);
        }
        let size = |rng: &mut Random| {
            if style.is_far() { rng.random_range(most.div_ceil(4)..=most) } else { count(rng, most) }
        };
        match kind {
            Kind::Bounded(_) | Kind::Unbounded(_) => Entry::Place(odds(rng, kind, style)),
            Kind::Choice(words) => Entry::Word(words.choose(rng).map_or_else(String::new, |word| (*word).into())),
            Kind::Dataset => {
                let mut S: Coords = (0..size(rng)).map(|_| rng.random_range(0..atoms) as f64).collect();
                keep_to_support(problem, &mut S);
                Entry::List(S)
            }
            Kind::Neighbour(of) => {
                let mut S2 = last(&|_, name| name == of).unwrap_or_else(|| dense::zeros(1));
                S2[0] = (S2[0] + rng.random_range(1..atoms.max(2)) as f64) % atoms as f64;
                keep_to_support(problem, &mut S2[..1]);
                Entry::List(S2)
            }
            _ => Entry::Number(size(rng) as f64),
        }
    }
}

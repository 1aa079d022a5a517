//! How far the cases of a run reach. Only those that were decided count.

use super::sizes::Sizes;
use super::space::Space;
use super::trial::Found;
use super::tuning::search::{FITTED, RISING};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::claim::Kind;

/// A place in the range of an input, and the value there. The place of a whole number is its value, and
/// that of any other its odds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Spot {
    pub place: f64,
    pub value: f64,
}

/// The lowest and the highest of some spots.
type Ends = Option<[Spot; 2]>;

fn hull(a: Ends, b: Ends) -> Ends {
    let both = |[a, b]: [Spot; 2], [c, d]: [Spot; 2]| {
        [if c < a { c } else { a }, if d > b { d } else { b }]
    };
    a.into_iter().chain(b).reduce(both)
}

/// Where in its range one input was.
#[derive(Clone, Copy, Default)]
pub struct Covered {
    pub decided: Ends,
    /// The cases that met the hypotheses, but were undecided or followed in floats only.
    pub open: Ends,
    /// For a whole number, how many of those two kinds were in the top quarter of its range.
    pub at_top: [usize; 2],
}

impl Covered {
    /// Where that quarter starts.
    pub fn top(least: i64, most: i64) -> i64 {
        most - (most - least) / 4
    }

    fn merge(&mut self, other: Self) {
        self.decided = hull(self.decided, other.decided);
        self.open = hull(self.open, other.open);
        self.at_top = [0, 1].map(|k| self.at_top[k] + other.at_top[k]);
    }
}

/// Those of different rounds merge to the same result in any grouping.
#[derive(Clone, Default)]
pub struct Reach {
    /// The cases that met the hypotheses, and those of them on which the bound was below a trivial
    /// one.
    pub cases: usize,
    pub biting: usize,
    pub decided: Sizes,
    tried: Sizes,
    /// By the places of the inputs.
    pub inputs: Vec<Covered>,
    /// For each size, the largest ratio up to a quarter of its limit, and that above half of it.
    ratios: [[f64; 2]; 4],
}

impl Reach {
    pub fn add(&mut self, space: &Space, found: &Found) {
        let evaluation = &found.evaluation;
        let sizes = Sizes::of(space, &found.case);
        self.cases += 1;
        self.biting += usize::from(evaluation.bites());
        self.tried = self.tried.max(sizes);

        let is_decided = evaluation.verdict != Verdict::Undecided && !evaluation.events.is_sketch();
        if is_decided {
            self.decided = self.decided.max(sizes);
        }
        // The sketch of an expectation says nothing of whether the case could be decided.
        if !evaluation.events.sketched {
            self.cover(space, found, is_decided);
        }

        let ratio = evaluation.max_ratio().unwrap_or(0.0);
        let noise = if evaluation.events.sketched {
            FITTED
        } else {
            1.0
        };
        let limits = Sizes::limits(space);
        for (k, [small, large]) in self.ratios.iter_mut().enumerate() {
            if 4 * sizes.0[k] <= limits.0[k] {
                *small = small.max(ratio);
            } else if 2 * sizes.0[k] > limits.0[k] {
                *large = large.max(ratio / noise);
            }
        }
    }

    fn cover(&mut self, space: &Space, found: &Found, is_decided: bool) {
        let inputs = &space.signature.inputs;
        self.inputs.resize(inputs.len(), Covered::default());
        for number in &found.evaluation.numbers {
            let spot = Spot {
                place: number.odds,
                value: number.value,
            };
            let covered = &mut self.inputs[number.index];
            let ends = if is_decided {
                &mut covered.decided
            } else {
                &mut covered.open
            };
            *ends = hull(*ends, Some([spot; 2]));
            if let Kind::Count(least, most) = inputs[number.index].1
                && number.value >= Covered::top(least, most) as f64
            {
                covered.at_top[usize::from(!is_decided)] += 1;
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        self.biting += other.biting;
        self.decided = self.decided.max(other.decided);
        self.tried = self.tried.max(other.tried);
        let count = self.inputs.len().max(other.inputs.len());
        self.inputs.resize(count, Covered::default());
        for (own, other) in self.inputs.iter_mut().zip(&other.inputs) {
            own.merge(*other);
        }
        for (own, other) in self.ratios.iter_mut().zip(other.ratios) {
            *own = [0, 1].map(|end| own[end].max(other[end]));
        }
    }

    /// The sizes with which the ratio still rises, each with the largest value tried: above half of that, the ratio
    /// is well above what it is up to a quarter of it.
    pub fn rising(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Self { ratios, tried, .. } = *self;
        let rises = move |&k: &usize| ratios[k][0] > 0.0 && ratios[k][1] > RISING * ratios[k][0];
        (0..4).filter(rises).map(move |k| (k, tried.0[k]))
    }
}

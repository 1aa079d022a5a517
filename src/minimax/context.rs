//! What one evaluation of one case shares: the problem, and all that happens on the way to its two sides.
//!
//! A claim reads like the paper because nothing in it can fail. A missed goal, an unmet hypothesis or bad input is
//! noted here instead, and the quantity comes back wide or undefined.

use super::resolution::Resolution;
use crate::enclosure::{Interval, Side, Vector};
use crate::error::Error;
use crate::objective::Problem;
use crate::solve::{self, Pair, Settings};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};

/// A supremum may halve 8·4^effort cells.
pub(crate) const MAX_EFFORT: u32 = 5;

/// What an evaluation used and met.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub missed_goal: bool,
    /// A supremum missed its goal, and more effort would narrow it.
    pub refinable: bool,
    pub sampled: bool,
    /// A solution or a given point was on the boundary of X, of Y.
    pub active: [bool; 2],
    pub strongly_concave: bool,
    pub merely_concave: bool,
    /// The claim tells atoms apart.
    pub atoms: bool,
    pub expectation: bool,
    pub supremum: bool,
    pub prox: bool,
}

impl Marks {
    /// Whether an overlap can only come from rounding, and from solves that met their goals.
    pub fn is_accurate(self) -> bool {
        !self.missed_goal && !self.sampled
    }
}

/// Why an evaluation has no verdict.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Skip(Cow<'static, str>),
    Error(Error),
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(Interval),
    Vector(Vector),
}

/// A quantity that was computed on the way, to be shown with a counterexample.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub name: String,
    pub at: Vector,
    pub value: Value,
}

pub(crate) struct Context<'a> {
    pub problem: &'a Problem,
    pub settings: Settings,
    pub effort: u32,
    /// Only the claim's inputs and marks are wanted, so an unmet hypothesis stops nothing.
    pub probing: bool,
    /// A hash of the case, which seeds any sampling.
    pub fingerprint: &'a dyn Fn() -> u64,
    pub marks: Cell<Marks>,
    pub resolution: Resolution,
    pub halt: RefCell<Option<Halt>>,
    pub steps: RefCell<Option<Vec<Step>>>,
    /// The last candidate of any solve, which the next one starts from.
    pub warm: RefCell<Option<Pair>>,
    /// Inside a supremum, only the supremum's own goal counts.
    pub judging: Cell<bool>,
    /// The part of a supremum's budget that the present dataset deserves.
    pub share: Cell<f64>,
    streams: Cell<u64>,
}

impl<'a> Context<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            settings: Settings::default(),
            effort: 0,
            probing: false,
            fingerprint: &|| 0,
            marks: Cell::default(),
            resolution: Resolution::default(),
            halt: RefCell::default(),
            steps: RefCell::default(),
            warm: RefCell::default(),
            judging: Cell::new(true),
            share: Cell::new(1.0),
            streams: Cell::new(0),
        }
    }

    #[inline]
    pub fn mark(&self, change: impl FnOnce(&mut Marks)) {
        let mut marks = self.marks.get();
        change(&mut marks);
        self.marks.set(marks);
    }

    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub fn skip(&self, reason: impl Into<Cow<'static, str>>) {
        if !self.probing && !self.resolution.is_blurred {
            self.halt.borrow_mut().get_or_insert(Halt::Skip(reason.into()));
        }
    }

    /// Bad input outranks an unmet hypothesis.
    pub fn fail(&self, error: Error) {
        let mut halt = self.halt.borrow_mut();
        if !matches!(*halt, Some(Halt::Error(_))) {
            *halt = Some(Halt::Error(error));
        }
    }

    /// Whether to go on with a vector: it has the dimension of the side, and is defined.
    #[inline]
    pub fn fits(&self, side: Side, vector: &Vector) -> bool {
        let (dim, wanted) = (vector.center().len(), self.problem.data.set(side).dim());
        if dim != wanted {
            self.fail(Error::new(format!(
                "a vector of dimension {dim} stands where one of {side:?} belongs, of dimension {wanted}"
            )));
        }
        !self.is_halted() && vector.is_finite()
    }

    /// Whether to go on with a point. Outside its set the assumptions say nothing, so the case is skipped.
    #[inline]
    pub fn admits(&self, side: Side, point: &Vector) -> bool {
        let fits = self.fits(side, point);
        let known = point.home == Some(side) || self.resolution.is_blurred;
        let inside = fits && (known || self.problem.data.set(side).holds(point));
        if fits && !inside {
            self.skip(
                ["an argument is not certainly inside X", "an argument is not certainly inside Y"][side as usize],
            );
        }
        inside
    }

    /// The size against which the error of a point of one side is measured.
    #[inline]
    pub fn natural_size(&self, side: Side) -> f64 {
        self.problem.extent(side).reach
    }

    /// Runs a part of the evaluation that repeats, and whose steps are not worth showing.
    pub fn quietly<T>(&self, part: impl FnOnce() -> T) -> T {
        let steps = self.steps.take();
        let result = part();
        self.steps.replace(steps);
        result
    }

    /// Runs a part of the evaluation on wide balls, where it is no fault that an enclosure is wide.
    pub fn coarsely<T>(&self, part: impl FnOnce() -> T) -> T {
        let judging = self.judging.replace(false);
        let result = self.quietly(part);
        self.judging.set(judging);
        result
    }

    /// Fresh random draws. They depend on the case, so that a search cannot fit its cases to them.
    pub fn sampler(&self) -> Pcg64Mcg {
        self.mark(|marks| marks.sampled = true);
        let stream = self.streams.replace(self.streams.get() + 1);
        Pcg64Mcg::seed_from_u64((self.fingerprint)().wrapping_add(stream << 32))
    }

    /// Encloses the supremum over X.
    pub fn supremum(&self, function: impl Fn(&Vector) -> Interval) -> Interval {
        self.mark(|marks| marks.supremum = true);
        let splits = (f64::from(8 << (2 * self.effort)) * self.share.get()) as usize;
        let (value, met) = self.coarsely(|| solve::supremum(self.problem.x_set(), splits, function));
        self.mark(|marks| {
            marks.missed_goal |= !met;
            marks.refinable |= !met && value.is_defined();
        });
        self.resolution.supremum(value)
    }
}

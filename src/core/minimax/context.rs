//! What one evaluation of one case shares: the problem, and all that happens on the way to its two
//! sides.
//!
//! A claim reads like the paper because nothing in it can fail. A missed goal, an unmet hypothesis
//! or bad input is noted here instead, and the quantity comes back wide or undefined.

use super::candidates::{Candidates, Pair};
use super::class::Assumption;
use super::halt::{Halt, Nearness};
use super::resolution::Resolution;
use super::trace::Trace;
use super::usage::Usage;
use crate::certify::{self, Accuracy, Budget};
use crate::enclosure::{Interval, Side, Vector};
use crate::error::Error;
use crate::objective::{Extent, Problem};
use crate::set::Set;
use crate::{dense, limits};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell, RefMut};

/// A supremum may halve 8·4^effort cells. Of k that lie inside each other, each gets the kth root of that.
pub const MAX_EFFORT: u32 = 5;

/// How to evaluate. It does not change on the way.
#[derive(Clone, Copy)]
pub struct Mode<'a> {
    pub solver: &'a dyn Candidates,
    /// Of a supremum.
    pub effort: u32,
    /// Only the claim's inputs and its usage are wanted, so an unmet hypothesis stops nothing.
    pub is_probe: bool,
    /// Only the widths of the sides are wanted, as `Resolution` says, so an unmet hypothesis
    /// stops nothing.
    pub is_blurred: bool,
    /// A large expectation is only estimated, from a few outcomes. That guides a search, and
    /// decides nothing.
    pub is_sketch: bool,
    /// Whether to keep the values computed on the way.
    pub is_traced: bool,
    /// A hash of the case, which seeds any sampling.
    pub fingerprint: &'a dyn Fn() -> u64,
}

impl<'a> Mode<'a> {
    pub fn new(solver: &'a dyn Candidates) -> Self {
        Self {
            solver,
            effort: 0,
            is_probe: false,
            is_blurred: false,
            is_sketch: false,
            is_traced: false,
            fingerprint: &|| 0,
        }
    }
}

pub struct Context<'a> {
    pub problem: &'a Problem,
    pub mode: Mode<'a>,
    /// The first reason to halt. Bad input outranks an unmet hypothesis.
    pub halt: RefCell<Option<Halt>>,
    pub trace: Trace,
    pub resolution: Resolution,
    usage: RefCell<Usage>,
    /// The last candidate of any solve, which the next one starts from.
    pub(super) warm: RefCell<Option<Pair>>,
    /// The zero of a weak Minty field, and its ρ.
    pub(super) minty: OnceCell<Option<([Vector; 2], f64)>>,
    /// Inside a supremum or a range, enclosures are wide by design and no solve's goal counts.
    is_coarse: Cell<bool>,
    /// The part of a supremum's budget that the present dataset deserves.
    pub share: Cell<f64>,
    /// How many suprema are under way, and the most that were since the last of them began.
    depths: Cell<[u32; 2]>,
    /// Where a set is a whole space, the largest length so far. It stands for the size of that set.
    reach: Cell<f64>,
    streams: Cell<u64>,
    passed: Cell<u32>,
    work: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(problem: &'a Problem, mode: Mode<'a>) -> Self {
        Self {
            problem,
            mode,
            halt: RefCell::default(),
            trace: Trace::new(mode.is_traced),
            resolution: Resolution::new(mode.is_blurred),
            usage: RefCell::default(),
            warm: RefCell::default(),
            minty: OnceCell::new(),
            is_coarse: Cell::new(false),
            share: Cell::new(if mode.is_probe { 0.0 } else { 1.0 }),
            depths: Cell::default(),
            reach: Cell::new(0.0),
            streams: Cell::new(0),
            passed: Cell::new(0),
            work: Cell::new(0),
        }
    }

    #[inline]
    pub fn usage(&self) -> Usage {
        *self.usage.borrow()
    }

    #[inline]
    pub fn is_coarse(&self) -> bool {
        self.is_coarse.get()
    }

    #[inline]
    pub fn usage_mut(&self) -> RefMut<'_, Usage> {
        self.usage.borrow_mut()
    }

    /// Narrows the claim's class, and says whether the problem is in it. If not, the case is skipped.
    pub fn require(&self, assumption: Assumption) -> bool {
        self.usage_mut().class = self.usage().class.and(assumption);
        let obstacle = assumption.obstacle(self.problem, self.usage().class);
        if let Some(obstacle) = obstacle {
            self.skip(obstacle);
        }
        obstacle.is_none()
    }

    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub fn skip(&self, reason: impl Into<Cow<'static, str>>) {
        self.miss(reason, f64::INFINITY);
    }

    /// Skips a case on which a constant does not exist.
    #[inline]
    pub fn finite(&self, name: &str, constant: Interval) -> Interval {
        if !constant.is_defined() {
            self.skip(format!(
                "the claim needs {name}, which {}",
                self.problem.why_unbounded()
            ));
        }
        constant
    }

    /// Skips the case, which missed a condition by this much.
    pub fn miss(&self, reason: impl Into<Cow<'static, str>>, shortfall: f64) {
        if !self.mode.is_probe && !self.mode.is_blurred && !self.is_halted() {
            let passed = self.passed.get();
            let nearness = Nearness { passed, shortfall };
            self.halt.replace(Some(Halt::Skip(reason.into(), nearness)));
        }
    }

    /// Counts a condition that was met. Inside an expectation there would be more with every
    /// sample.
    #[inline]
    pub fn pass(&self) {
        let counts = !self.usage().needs.expectation;
        self.passed.update(|passed| passed + u32::from(counts));
    }

    pub fn assume(&self, is_met: bool, shortfall: f64) {
        if is_met {
            self.passed.set(self.passed.get() + 1);
        } else {
            self.miss("a hypothesis does not certainly hold", shortfall);
        }
    }

    /// Counts work, in units of one gradient of a small problem.
    #[inline]
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    /// Whether to go on with a part that repeats. Past a limit of work the evaluation fails.
    pub fn goes_on(&self) -> bool {
        if self.work() > limits::WORK {
            self.fail(Error::new(format!(
                "the means and suprema of this case take more than the limit of {} gradients",
                limits::WORK
            )));
        }
        !self.is_halted()
    }

    pub fn fail(&self, error: Error) {
        if !matches!(*self.halt.borrow(), Some(Halt::Error(_))) {
            self.halt.replace(Some(Halt::Error(error)));
        }
    }

    /// Whether to go on with a vector: it has the dimension of the side, and is defined.
    #[inline]
    pub fn fits(&self, side: Side, vector: &Vector) -> bool {
        let dim = vector.center().len();
        let wanted = self.problem.set(side).dim();
        if dim != wanted {
            self.fail(Error::new(format!(
                "a vector of dimension {dim} stands where one of {side:?} belongs, of dimension {wanted}"
            )));
        }
        self.reach_to(vector);
        !self.is_halted() && vector.is_finite()
    }

    #[inline]
    pub fn reach_to(&self, point: &Vector) {
        if self.problem.is_unbounded() {
            self.reach.update(|it| it.max(dense::norm(point.center())));
        }
    }

    /// The sizes of one side, where a whole space counts as far as the points so far, and as far as
    /// the gradient at its origin leads.
    #[inline]
    pub fn extent(&self, side: Side) -> Extent {
        if !self.problem.is_unbounded() {
            return self.problem.extent(side);
        }
        let pull = self.problem.gradient_scale(&[], &[]) / self.problem.curvature();
        self.problem.extent_within(side, self.reach.get().max(pull))
    }

    /// Whether to go on with a point. Outside its set the assumptions say nothing, so the case is
    /// skipped.
    #[inline]
    pub fn admits(&self, side: Side, point: &Vector) -> bool {
        let fits = self.fits(side, point);
        let known = point.known_set == Some(side) || self.mode.is_blurred;
        let inside = fits && (known || self.problem.set(side).holds(point));
        if inside {
            self.pass();
        } else if fits {
            let nearest = self.problem.set(side).enclose_projection(point);
            let outside = nearest.dist(point).hi() / self.natural_size(side);
            let reason = [
                "an argument is not certainly inside X",
                "an argument is not certainly inside Y",
            ];
            self.miss(reason[side as usize], libm::log1p(outside));
        }
        inside
    }

    /// The size against which the error of a point of one side is measured.
    #[inline]
    pub fn natural_size(&self, side: Side) -> f64 {
        self.extent(side).max_norm
    }

    /// Runs a part of the evaluation on wide balls, where it is no fault that an enclosure is wide.
    pub fn coarsely<T>(&self, part: impl FnOnce() -> T) -> T {
        let was_coarse = self.is_coarse.replace(true);
        let result = self.trace.pause(part);
        self.is_coarse.set(was_coarse);
        result
    }

    /// Fresh random draws. They depend on the case, so that a search cannot fit its cases to them.
    pub fn sampler(&self) -> Pcg64Mcg {
        self.usage_mut().events.sampled = true;
        let stream = self.streams.replace(self.streams.get() + 1);
        Pcg64Mcg::seed_from_u64((self.mode.fingerprint)().wrapping_add(stream << 32))
    }

    /// Encloses the supremum over X or Y.
    pub fn supremum(&self, side: Side, function: impl Fn(&Vector) -> Interval) -> Interval {
        self.usage_mut().needs.supremum = true;
        self.usage_mut().needs.supremum_in_y |= side == Side::Y;
        let set = self.problem.set(side);
        if set.is_whole() {
            self.skip(format!(
                "{side:?} is the whole space, but a supremum needs a bounded set"
            ));
            return Interval::UNDEFINED;
        }
        self.supremum_over(set, side, Accuracy::Relative, function)
    }

    /// The same over a bounded part of the set of one side.
    pub(super) fn supremum_over(
        &self,
        set: &Set,
        side: Side,
        accuracy: Accuracy,
        function: impl Fn(&Vector) -> Interval,
    ) -> Interval {
        let [outside, deepest] = self.depths.get();
        self.depths.set([outside + 1; 2]);
        let all = f64::from(8 << (2 * self.mode.effort)) * self.share.get();
        let budget = || {
            let levels = self.depths.get()[1];
            let splits = match levels {
                1 => all,
                _ => libm::pow(all, f64::from(levels).recip()).ceil(),
            };
            Budget {
                splits: splits as usize,
                climbs: levels == 1,
            }
        };
        let (value, met) =
            self.coarsely(|| certify::supremum(set, side, budget, accuracy, function));
        self.depths.update(|it| [outside, it[1].max(deepest)]);
        self.usage_mut().events.missed_goal |= !met && !self.is_coarse();
        self.usage_mut().events.refinable |= !met && value.is_defined();
        self.resolution.supremum(value)
    }
}

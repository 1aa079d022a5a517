//! The case as a claim sees it: the problem, points and datasets by name, and the operators over
//! them.

use super::lists::{check_samples, list};
use super::precision::Precision;
use super::signature::Kind;
use super::solver::plain_mode;
use crate::case::{Case, Counts, Entry};
use minimax_check_core::certify;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::error::{Error, Result, nearest, require};
use minimax_check_core::expect::{self, Algorithm, Law, Outputs, Runs};
use minimax_check_core::limits::{self, check_vector};
use minimax_check_core::minimax::{Context, Halt, Mode, View, shortfall};
use minimax_check_core::relation::{Link, Relation, Verdict};
use minimax_check_lang::syntax::Span;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

/// What a claim is given: one case, whose inputs it asks for by name. Asking is what makes an input
/// exist, be generated, searched, shrunk and saved.
///
/// No method fails. A missing or bad input ends the evaluation with an [`Error`], and an unmet
/// hypothesis skips the case.
pub struct Given<'a> {
    #[doc(hidden)]
    pub context: Context<'a>,
    #[doc(hidden)]
    pub case: &'a Case,
    /// The inputs that a probe was asked for.
    pub(crate) asked: RefCell<Vec<(String, Kind)>>,
    /// Where in its text a claim was skipped.
    pub(crate) place: Cell<Option<Span>>,
    pub(crate) numbers: RefCell<SmallVec<[PlacedNumber; 4]>>,
    /// Each input from which a solution was sought, by its place, with the centre of that solution.
    pub(crate) solved: RefCell<Vec<(usize, Coords)>>,
    /// Whether such an input must be a solution itself.
    pub(crate) keeps_starts: bool,
    /// Whether an input that the case lacks takes a default value.
    has_defaults: Cell<bool>,
    /// None for an evaluation in floats alone.
    pub(crate) precision: Option<Precision>,
}

/// A number input, both as a value and as the odds of its place in its range.
#[derive(Clone, Copy, Debug)]
pub struct PlacedNumber {
    pub index: usize,
    pub value: f64,
    pub odds: f64,
}

impl Case {
    /// Computes anything on this case, as a claim would. A point that it returns belongs to this
    /// case's set only.
    ///
    /// # Errors
    /// If an input that is asked for is missing or bad, or the case misses a hypothesis.
    pub fn with<T>(&self, body: impl FnOnce(&Given) -> T) -> Result<T> {
        self.with_effort(minimax_check_core::minimax::MAX_EFFORT, body)
    }

    #[doc(hidden)]
    pub fn with_effort<T>(&self, effort: u32, body: impl FnOnce(&Given) -> T) -> Result<T> {
        let fingerprint = || self.fingerprint();
        let mut mode = plain_mode();
        mode.effort = effort;
        mode.fingerprint = &fingerprint;
        let given = Given::new(self, mode);
        let result = body(&given);
        match given.context.halt.take() {
            None => Ok(result),
            Some(Halt::Skip(reason, _)) => Err(Error::new(reason)),
            Some(Halt::Error(error)) => Err(error),
        }
    }
}

impl<'a> Given<'a> {
    #[doc(hidden)]
    pub fn new(case: &'a Case, mode: Mode<'a>) -> Self {
        Self {
            context: Context::new(&case.problem, mode),
            case,
            asked: RefCell::default(),
            place: Cell::new(None),
            numbers: RefCell::default(),
            solved: RefCell::default(),
            keeps_starts: false,
            has_defaults: Cell::new(false),
            precision: None,
        }
    }

    /// Runs a part of a claim whose inputs matter only through their ranges, so that a case may
    /// leave them out.
    #[doc(hidden)]
    pub fn with_defaults(&self, part: impl FnOnce()) {
        self.has_defaults.set(true);
        part();
        self.has_defaults.set(false);
    }

    /// Notes this place of the claim's text if the evaluation has just come to a halt.
    #[doc(hidden)]
    pub fn blame(&self, span: Span) {
        if self.place.get().is_none() && self.context.is_halted() {
            self.place.set(Some(span));
        }
    }

    /// Reads an input. None if it is bad, or if this is a probe, which has no inputs and only notes
    /// the question.
    pub(crate) fn input<T>(
        &self,
        name: &str,
        kind: impl FnOnce() -> Kind,
        read: impl FnOnce(usize, &Entry) -> Result<T>,
    ) -> Option<T> {
        if self.context.mode.is_probe {
            self.ask(name, kind());
            return None;
        }
        let index = self.place_of(name)?;
        let result = read(index, &self.case.inputs[index].entry);
        result.map_err(|error| self.refuse(error)).ok()
    }

    fn ask(&self, name: &str, kind: Kind) {
        let mut asked = self.asked.borrow_mut();
        match asked.iter().find(|(known, _)| known == name) {
            None => asked.push((name.into(), kind)),
            Some((_, known)) if *known == kind => {}
            Some(_) => self.context.fail(Error::new(format!(
                "the claim asks for `{name}` as two kinds of input"
            ))),
        }
    }

    /// One that is missing is refused, unless it may have a default.
    fn place_of(&self, name: &str) -> Option<usize> {
        let place = self.case.input_names().position(|it| it == name);
        if place.is_none() && !self.has_defaults.get() {
            self.refuse(Error::new(match nearest(name, self.case.input_names()) {
                Some(near) if name.len() > 2 => format!("`{name}` is missing (there is `{near}`)"),
                _ => format!("`{name}` is missing"),
            }));
        }
        place
    }

    fn refuse(&self, error: Error) {
        self.context.fail(error.within("inputs"));
    }

    /// Skips the case unless the hypothesis certainly holds. A range for an input wastes fewer
    /// cases.
    pub fn assume(&self, hypothesis: Relation) {
        for Link { lhs, rhs, .. } in hypothesis.links {
            self.context
                .assume(lhs.hi() <= rhs.lo(), shortfall(lhs, rhs));
        }
    }

    /// The worst verdict of the relation's links. Unlike a claim's, it makes no second, finer try
    /// where the sides overlap.
    pub fn verdict(&self, relation: Relation) -> Verdict {
        let is_accurate = self.is_accurate();
        let verdicts = relation.links.iter().map(|it| it.verdict(is_accurate));
        verdicts.max().unwrap_or(Verdict::Skipped)
    }

    /// Whether every solve so far met its accuracy goal. Enclosures are valid either way.
    pub fn is_accurate(&self) -> bool {
        !self.context.usage().events.missed_goal
    }

    #[doc(hidden)]
    pub fn point(&self, name: &str, side: Side) -> Vector {
        let set = self.case.problem.set(side);
        let read = |_, entry: &Entry| {
            let numbers = list(name, entry)?;
            let mut point = set.point(name, numbers, side)?;
            if self.context.usage().needs.faces {
                point.face = set.face_of(numbers);
            }
            Ok(point)
        };
        let center = || {
            set.enclose_projection(&Vector::new(&set.center()))
                .known_in(side)
        };
        let point = self
            .input(name, || Kind::Point(side), read)
            .unwrap_or_else(center);
        self.context.usage_mut().events.active[side as usize] |= set.anchor(point.center()).active;
        self.context.reach_to(&point);
        self.context
            .resolution
            .input_point(point, self.context.natural_size(side))
    }

    /// Notes the solution that an input has led to. As a point stands for its projection, so may a solution be typed
    /// to six digits.
    pub(crate) fn settle(&self, name: &str, side: Side, solution: &Vector) {
        let index = self.case.input_names().position(|it| it == name);
        let Some(index) = index.filter(|_| !self.context.is_halted()) else {
            return;
        };
        let size = self.context.natural_size(side);
        if let Entry::List(start) = &self.case.inputs[index].entry
            && self.keeps_starts
            && dense::distance(start, solution.center()) > 1e-5 * size
        {
            let near = solution.center();
            self.context.skip(format!(
                "`{name}` is not among those that its `for` names, as {near:?} is"
            ));
        }
        self.solved
            .borrow_mut()
            .push((index, solution.center().into()));
    }

    /// A point of X.
    pub fn x(&self, name: &str) -> Vector {
        self.point(name, Side::X)
    }

    /// A point of Y.
    pub fn y(&self, name: &str) -> Vector {
        self.point(name, Side::Y)
    }

    /// Any vector of the dimension of X, as the argument of a prox may be.
    pub fn anywhere(&self, name: &str) -> Vector {
        let set = self.case.problem.x_set();
        let read = |_, entry: &Entry| {
            let numbers = list(name, entry)?;
            check_vector(name, numbers, set.dim(), "x_set").map(|()| Vector::new(numbers))
        };
        let point = self
            .input(name, || Kind::Anywhere, read)
            .unwrap_or_else(|| Vector::new(&set.center()));
        self.context
            .resolution
            .input_point(point, self.context.natural_size(Side::X))
    }

    /// The population objective F.
    pub fn population(&self) -> View<'_> {
        View::population(&self.context)
    }

    /// f(·, ·; ξ) for each atom ξ of positive weight. [`Relation::all`] makes one relation of
    /// theirs.
    pub fn atoms(&self) -> impl Iterator<Item = View<'_>> {
        self.case
            .problem
            .support()
            .map(|index| View::atom(&self.context, index))
    }

    fn samples<'s>(
        &'s self,
        name: &'s str,
        kind: impl FnOnce() -> Kind,
        check: impl FnOnce(&[u32]) -> Result<()>,
    ) -> View<'s> {
        let atoms = self.case.problem.atoms().len();
        let mut counts = Counts::from_elem(0, atoms);
        let read = |_, entry: &Entry| {
            check_samples(name, entry, atoms)?;
            counts = entry.counts(atoms);
            if let Some(atom) =
                (0..atoms).find(|&atom| counts[atom] > 0 && !self.case.problem.can_draw(atom))
            {
                self.context.skip(format!(
                    "`{name}` holds atom {atom}, whose weight is 0, so that it is never drawn"
                ));
            }
            check(&counts)
        };
        if self.input(name, kind, read).is_none() {
            for atom in self.case.problem.support().take(1) {
                counts[atom] += 1;
            }
        }
        View::dataset(&self.context, &counts).named(name)
    }

    /// The empirical objective F_S of a dataset.
    pub fn dataset<'s>(&'s self, name: &'s str) -> View<'s> {
        self.samples(name, || Kind::Dataset, |_| Ok(()))
    }

    /// The empirical objective of a dataset that is `of` with one sample replaced.
    pub fn neighbour<'s>(&'s self, name: &'s str, of: &View) -> View<'s> {
        if of.name.is_empty() || of.samples.is_empty() {
            self.context.fail(Error::new(format!(
                "`{name}` must be the neighbour of a dataset that is an input"
            )));
        }
        let check = |counts: &[u32]| {
            let size = counts.iter().sum::<u32>();
            let own = of.counts();
            let other = own.iter().sum::<u32>();
            require!(
                size == other,
                "`{name}` has {size} samples, but its neighbour `{}` has {other}",
                of.name
            );
            let changes = counts.iter().zip(&own).map(|(a, b)| a.abs_diff(*b));
            let moved = changes.sum::<u32>() / 2;
            require!(
                moved <= 1,
                "`{name}` differs from `{}` in {moved} samples, but neighbours differ in one",
                of.name
            );
            Ok(())
        };
        self.samples(name, || Kind::Neighbour(of.name.into()), check)
    }

    /// A count that a claim passes on.
    #[doc(hidden)]
    pub fn whole(&self, what: &str, count: Interval, limit: usize) -> u32 {
        let value = count.lo();
        if !(count.hi() == value && value.fract() == 0.0 && (1.0..=limit as f64).contains(&value)) {
            if !self.context.is_halted() {
                self.context.fail(Error::new(format!(
                    "{what} is {}, but it must be a whole number from 1 to {limit}",
                    count.mid()
                )));
            }
            return 1;
        }
        value as u32
    }

    /// The law of a function of a random dataset of n samples. Its [`mean`](Law::mean) is the
    /// expectation.
    pub fn law<'s>(
        &'s self,
        n: impl Into<Interval>,
        function: impl Fn(&View<'s>) -> Interval,
    ) -> Law<'s> {
        let n = self.whole("n", n.into(), limits::SAMPLES);
        expect::over_datasets(&self.context, n, function).into_law(&self.context)
    }

    /// The runs of an algorithm from (x, y), with `draws` index draws from a random dataset of n
    /// samples.
    pub fn runs<'s>(
        &'s self,
        algorithm: impl Algorithm + 's,
        x: &Vector,
        y: &Vector,
        draws: impl Into<Interval>,
        n: impl Into<Interval>,
    ) -> Runs<'s> {
        let draws = self.whole("T", draws.into(), limits::DRAWS);
        let n = self.whole("n", n.into(), limits::SAMPLES);
        let start = (x.clone(), y.clone());
        Runs::new(Outputs::new(&self.context, algorithm, start, draws, n))
    }

    /// The supremum over x in X, by branch and bound. The function is called on small balls as well
    /// as on points.
    ///
    /// A check refines it until the verdict is settled, or it is within 1%, or its budget is spent.
    /// Generated problems then have at most two dimensions in x.
    pub fn sup(&self, function: impl Fn(&Vector) -> Interval) -> Interval {
        self.context.supremum(Side::X, function)
    }

    /// The same over y in Y, which then has at most two dimensions.
    pub fn sup_y(&self, function: impl Fn(&Vector) -> Interval) -> Interval {
        self.context.supremum(Side::Y, function)
    }

    /// A υ-net: points of X such that every point of X is within υ of one.
    pub fn net(&self, upsilon: impl Into<Interval>) -> Vec<Vector> {
        self.context.usage_mut().needs.supremum = true;
        let net = certify::net(self.case.problem.x_set(), upsilon.into().lo(), limits::NET);
        net.unwrap_or_else(|| {
            self.context.skip(format!(
                "a net this fine needs more than the limit of {} cells",
                limits::NET
            ));
            Vec::new()
        })
    }
}

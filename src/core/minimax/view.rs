//! The population, a dataset, one atom, or any of them regularised: one type with other weights.

use super::candidates::Pair;
use super::class::{Assumption, Modulus, Structure};
use super::context::Context;
use super::trace::{Step, Value};
use super::{any_dataset, carry};
use crate::enclosure::{Interval, Joint, Side, Vector};
use crate::error::Error;
use crate::objective::{Atom, Constants, Mixture, Quadratic};
use crate::precise::PreciseObjective;
use smallvec::SmallVec;
use std::cell::{OnceCell, RefCell};

type Samples = SmallVec<[(usize, u32); 4]>;

/// An objective F(x, y) on X × Y and all that derives from it: the population, a dataset, one atom,
/// or any of them regularised.
///
/// Every result encloses the true value, and carries the error of its arguments. No method fails.
/// An argument that is not certainly inside its set, where the assumptions say nothing, skips the
/// case.
#[derive(Clone)]
pub struct View<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(super) mixture: Mixture<'a>,
    /// The atoms that occur, in order, and how often. Empty unless this is a dataset.
    #[doc(hidden)]
    pub samples: Samples,
    /// The size of the dataset, where this stands for every dataset of that size at once.
    any_dataset: Option<u32>,
    /// The name of a dataset that is an input.
    #[doc(hidden)]
    pub name: &'a str,
    /// What one solve leaves for the next.
    pub(super) quadratic: OnceCell<Quadratic>,
    pub(super) warm: RefCell<Option<Pair>>,
}

impl<'a> View<'a> {
    fn new(context: &'a Context<'a>, mixture: Mixture<'a>) -> Self {
        Self {
            context,
            mixture,
            samples: Samples::new(),
            any_dataset: None,
            name: "",
            quadratic: OnceCell::new(),
            warm: RefCell::default(),
        }
    }

    #[doc(hidden)]
    pub fn population(context: &'a Context<'a>) -> Self {
        Self::new(context, Mixture::population(context.problem))
    }

    #[doc(hidden)]
    pub fn atom(context: &'a Context<'a>, index: usize) -> Self {
        context.usage_mut().needs.atoms = true;
        Self {
            name: "ξ",
            ..Self::new(context, Mixture::atom(context.problem, index))
        }
    }

    #[doc(hidden)]
    pub fn dataset(context: &'a Context<'a>, counts: &[u32]) -> Self {
        context.spend(counts.len() / 128);
        let samples = counts.iter().copied().enumerate().filter(|it| it.1 > 0);
        Self::of_samples(context, samples.collect())
    }

    fn of_samples(context: &'a Context<'a>, samples: Samples) -> Self {
        context.usage_mut().needs.atoms = true;
        let mixture = Mixture::dataset(context.problem, &samples);
        Self {
            samples,
            ..Self::new(context, mixture)
        }
    }

    /// How often each atom of the problem occurs.
    #[doc(hidden)]
    pub fn counts(&self) -> SmallVec<[u32; 4]> {
        let mut counts = SmallVec::from_elem(0, self.context.problem.atoms().len());
        for &(atom, count) in self.samples.iter() {
            counts[atom] = count;
        }
        counts
    }

    /// Encloses what any dataset of n samples would give.
    #[doc(hidden)]
    pub fn any_dataset(context: &'a Context<'a>, n: u32) -> Self {
        Self {
            any_dataset: Some(n),
            ..Self::population(context)
        }
    }

    #[doc(hidden)]
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn is_any_dataset(&self) -> bool {
        self.any_dataset.is_some()
    }

    /// The constants of the problem. They do not count a regulariser.
    pub fn constants(&self) -> Constants {
        self.context.problem.constants()
    }

    /// The number of samples. It is undefined unless this is a dataset.
    pub fn n(&self) -> Interval {
        let n = self
            .any_dataset
            .unwrap_or_else(|| self.samples.iter().map(|it| it.1).sum());
        if n == 0 {
            Interval::UNDEFINED
        } else {
            f64::from(n).into()
        }
    }

    /// This objective minus (ν/2)‖y‖², which the paper marks with a hat.
    pub fn regularized(&self, nu: impl Into<Interval>) -> Self {
        let mut mixture = self.mixture.clone();
        let nu = nu.into();
        if nu.lo() > 0.0 {
            mixture.nu = mixture.nu + nu;
        } else {
            self.context.skip("ν is not certainly positive");
            mixture.nu = Interval::ONE;
        }
        Self {
            samples: self.samples.clone(),
            any_dataset: self.any_dataset,
            name: self.name,
            ..Self::new(self.context, mixture)
        }
    }

    /// Its atoms, with weights that need not sum to 1.
    fn weights(&self) -> Vec<(usize, f64)> {
        let atoms = self.context.problem.atoms();
        match self.samples.is_empty() {
            true => Vec::from_iter(self.mixture.indices().map(|it| (it, atoms[it].weight))),
            false => Vec::from_iter(self.samples.iter().map(|it| (it.0, f64::from(it.1)))),
        }
    }

    /// Its atoms, with probabilities that are exact if they are short.
    pub(super) fn exact_atoms(&self) -> Vec<(Interval, &'a Atom)> {
        let weights = self.weights();
        let total: Interval = weights.iter().map(|it| Interval::from(it.1)).sum();
        let atoms = self.context.problem.atoms();
        weights
            .iter()
            .map(|it| (it.1 / total, &atoms[it.0]))
            .collect()
    }

    pub(super) fn is_population(&self) -> bool {
        let is_whole = self.samples.is_empty() && self.name.is_empty();
        is_whole && !self.is_any_dataset() && self.mixture.nu == Interval::ZERO
    }

    /// The same to so many bits. None unless it is one objective whose atoms spell out their terms, with no
    /// regulariser.
    #[doc(hidden)]
    pub fn precise(&self, bits: u32) -> Option<PreciseObjective<'a>> {
        let problem = self.context.problem;
        let is_plain = self.mixture.nu == Interval::ZERO && !self.is_any_dataset();
        (is_plain && problem.objective().definition().is_none()).then_some(())?;
        PreciseObjective::new(problem, &self.weights(), bits)
    }

    /// Encloses every point of a set.
    pub(crate) fn anywhere(&self, side: Side) -> Vector {
        self.context.problem.set(side).hull().known_in(side)
    }

    pub(super) fn undefined(&self, side: Side) -> Vector {
        Vector::undefined(self.context.problem.set(side).dim())
    }

    pub(super) fn undefined_pair(&self) -> Joint {
        Joint::new(Side::BOTH.map(|side| self.undefined(side)))
    }

    /// The size against which the error of a gradient is measured.
    pub(super) fn gradient_size(&self, side: Side) -> f64 {
        let extent = self.context.extent(side);
        extent.gradient_scale
            + (self.context.problem.curvature() + self.mixture.nu.hi()) * extent.max_norm
    }

    /// Hands out a vector. On the wide balls of a supremum or a range, it is no fault that it is
    /// wide.
    #[inline]
    pub(super) fn resolved(&self, vector: Vector, size: f64) -> Vector {
        if !self.context.is_coarse() {
            self.context.resolution.vector(vector, size)
        } else {
            vector
        }
    }

    /// Hands out a value of F, of Φ or of the envelope.
    #[inline]
    pub(super) fn resolved_value(&self, value: Interval) -> Interval {
        if !self.context.is_coarse() {
            self.context.resolution.value(value, self.value_size())
        } else {
            value
        }
    }

    /// The size against which the error of a value is measured.
    #[inline]
    pub(super) fn value_size(&self) -> f64 {
        let [x, y] =
            Side::BOTH.map(|side| self.gradient_size(side) * self.context.natural_size(side));
        x + y
    }

    /// Hands out a solution.
    #[inline]
    pub(super) fn resolved_point(&self, side: Side, point: Vector) -> Vector {
        self.context.reach_to(&point);
        self.resolved(point, self.context.natural_size(side))
    }

    #[doc(hidden)]
    pub fn project(&self, side: Side, point: &Vector) -> Vector {
        if !self.context.fits(side, point) {
            return self.undefined(side);
        }
        self.context.spend(1);
        let set = self.context.problem.set(side);
        let mut nearest = set.enclose_projection(point).known_in(side);
        if self.context.usage().needs.faces {
            nearest.face = set.face_by_normal(&(point - &nearest));
        }
        // Only a reader is told of this boundary. A search does not keep cases apart by it.
        if self.context.mode.is_traced && nearest.center() != point.center() {
            self.context.usage_mut().events.active[side as usize] = true;
        }
        self.resolved_point(side, nearest)
    }

    /// The nearest point of X.
    pub fn project_x(&self, point: &Vector) -> Vector {
        self.project(Side::X, point)
    }

    /// The nearest point of Y.
    pub fn project_y(&self, point: &Vector) -> Vector {
        self.project(Side::Y, point)
    }

    pub(super) fn admits(&self, x: &Vector, y: &Vector) -> bool {
        self.context.spend(self.mixture.size());
        self.context.admits(Side::X, x) & self.context.admits(Side::Y, y)
    }

    /// F(x, y)
    pub fn value(&self, x: &Vector, y: &Vector) -> Interval {
        match (self.admits(x, y), self.any_dataset) {
            (false, _) => Interval::UNDEFINED,
            (true, Some(_)) => any_dataset::value(&self.mixture, x, y),
            (true, None) => self.resolved_value(self.mixture.value(x.as_ball(), y.as_ball())),
        }
    }

    pub(super) fn partial(&self, side: Side, x: &Vector, y: &Vector) -> Vector {
        match (self.admits(x, y), self.any_dataset) {
            (false, _) => self.undefined(side),
            (true, Some(_)) => any_dataset::gradient_at(&self.mixture, side, x, y),
            (true, None) => {
                let mut gradient = self.mixture.gradient_at(side, x, y);
                if side == Side::Y
                    && self.context.problem.entropy().is_some()
                    && !gradient.is_finite()
                {
                    self.context.skip(
                        "y may be at the edge of the simplex, where the entropy has no gradient",
                    );
                }
                if self.context.usage().needs.iterates {
                    gradient = carry::partial(&self.mixture, side, [x, y], gradient);
                }
                self.resolved(gradient, self.gradient_size(side))
            }
        }
    }

    /// ∇ₓF(x, y)
    pub fn grad_x(&self, x: &Vector, y: &Vector) -> Vector {
        self.partial(Side::X, x, y)
    }

    /// ∇ᵧF(x, y)
    pub fn grad_y(&self, x: &Vector, y: &Vector) -> Vector {
        self.partial(Side::Y, x, y)
    }

    /// The full gradient: ∇ₓF joined with ∇ᵧF.
    pub fn grad(&self, x: &Vector, y: &Vector) -> Vector {
        self.grad_x(x, y).join(&self.grad_y(x, y))
    }

    /// Whether F(x, ·) certainly has a maximum.
    pub(super) fn has_maximum(&self) -> bool {
        self.context.usage_mut().needs.optimum[1] |= self.mixture.nu == Interval::ZERO;
        let problem = self.context.problem;
        let is_strong = self.mixture.modulus() > 0.0 && problem.is_concave();
        let exists = !problem.y_set().is_whole() || is_strong || self.valley().is_some();
        if !exists {
            self.context.skip(match problem.is_concave() {
                true => "the problem has μ = 0, but a maximum over a whole space needs μ > 0",
                false => {
                    "a maximum over a whole space needs penalties that are certainly concave, or PL"
                }
            });
        }
        exists
    }

    /// The primal function Φ(x), the maximum of F(x, ·) over Y. On a whole space that needs μ > 0.
    pub fn phi(&self, x: &Vector) -> Interval {
        let exists = self.has_maximum() && self.context.admits(Side::X, x);
        let value = self.best_value(Side::Y, x, exists);
        self.note("Φ", "", x, || Value::Number(value));
        value
    }

    pub(super) fn has_one_maximizer(&self) -> bool {
        let is_strong = self.mixture.nu != Interval::ZERO
            || self
                .context
                .require(Assumption::Modulus(Side::Y, Modulus::Positive));
        is_strong && self.rests_on_concavity()
    }

    /// Skips a case to which the certificates of a concave function do not apply, and says whether they do.
    fn rests_on_concavity(&self) -> bool {
        if !self.is_regular() {
            self.context.skip(Structure::NOT_CONCAVE);
        }
        self.is_regular()
    }

    /// The maximiser y*(x). Unless this is regularised, the claim is then checked with μ > 0 only.
    pub fn y_star(&self, x: &Vector) -> Vector {
        let unique = self.has_one_maximizer();
        let point = self.best_response(Side::Y, x, self.context.admits(Side::X, x) && unique);
        self.note("y*", "", x, || Value::Vector(point.clone()));
        point
    }

    /// ∇Φ(x) = ∇ₓF(x, y*(x)), by Danskin's theorem.
    pub fn grad_phi(&self, x: &Vector) -> Vector {
        let maximizer = match self.valley() {
            Some(_) => {
                self.nearest_maximizer(x, &Vector::new(&self.context.problem.y_set().center()))
            }
            None => self.y_star(x),
        };
        let mut gradient = self.grad_x(x, &maximizer);
        let G = self.context.problem.coarse_G();
        if gradient.radius() > G.hi() && !self.context.mode.is_blurred {
            gradient = any_dataset::gradient(&self.mixture, Side::X);
        }
        self.note("∇Φ", "", x, || Value::Vector(gradient.clone()));
        gradient
    }

    /// The gradient mapping L̃·(x − proj(x − ∇Φ(x)/L̃)) with L̃ = L(1 + κ).
    pub fn gradient_mapping(&self, x: &Vector) -> Vector {
        let L = self.context.finite("L", self.context.problem.L()) + self.mixture.nu;
        let mu = self.context.problem.mu() + self.mixture.nu;
        let smoothness = L * (1.0 + L / mu);
        smoothness * (x - self.project_x(&(x - self.grad_phi(x) / smoothness)))
    }

    fn admits_prox(&self, lambda: Interval, x: &Vector) -> bool {
        self.context.usage_mut().needs.prox = true;
        self.context.finite("L", self.context.problem.L());
        let allowed = self.context.problem.allows(lambda);
        if !allowed {
            self.context
                .skip("λ is not certainly between 0 and 1/L, as a prox needs");
        }
        self.has_maximum() && self.context.fits(Side::X, x) && allowed && self.rests_on_concavity()
    }

    /// The minimiser over X of Φ(z) + ‖z − x‖²/(2λ), for any x and 0 < λ < 1/L.
    pub fn prox(&self, lambda: impl Into<Interval>, x: &Vector) -> Vector {
        let lambda = lambda.into();
        let point = match (self.admits_prox(lambda, x), self.any_dataset) {
            (false, _) => self.undefined(Side::X),
            (true, Some(_)) => self.anywhere(Side::X),
            (true, None) if !self.context.is_coarse() => {
                let point = self.proximal(lambda, x, |prox| prox.point());
                self.context.reach_to(&point);
                self.context
                    .resolution
                    .prox(point, self.context.natural_size(Side::X))
            }
            (true, None) => self.proximal(lambda, x, |prox| prox.point()),
        };
        self.note("prox", "", x, || Value::Vector(point.clone()));
        point
    }

    /// The Moreau envelope Φ^λ(x), the minimum that [`prox`](Self::prox) attains.
    pub fn envelope(&self, lambda: impl Into<Interval>, x: &Vector) -> Interval {
        let lambda = lambda.into();
        let value = match (self.admits_prox(lambda, x), self.any_dataset) {
            (false, _) => Interval::UNDEFINED,
            (true, Some(_)) => {
                let z = self.anywhere(Side::X);
                self.phi(&z) + z.dist(x).square() / (2.0 * lambda)
            }
            (true, None) => self.resolved_value(self.proximal(lambda, x, |prox| prox.value())),
        };
        self.note("Φ", "^λ", x, || Value::Number(value));
        value
    }

    /// ∇Φ^λ(x) = (x − prox(x))/λ
    pub fn grad_envelope(&self, lambda: impl Into<Interval>, x: &Vector) -> Vector {
        let lambda = lambda.into();
        (x - self.prox(lambda, x)) / lambda
    }

    /// The chances and values of a function of the dataset that has one sample of this one replaced
    /// by a fresh draw.
    #[doc(hidden)]
    pub fn over_neighbours<T>(&self, function: impl Fn(&View<'a>) -> T) -> Vec<(Interval, T)> {
        self.context.usage_mut().needs.neighbours = true;
        if self.is_any_dataset() {
            return vec![(Interval::ONE, function(self))];
        }
        if self.samples.is_empty() {
            self.context
                .fail(Error::new("only a dataset has neighbours"));
        }
        let problem = self.context.problem;
        let n = self.n();
        let mut outcomes = Vec::new();
        for (place, &(_, count)) in self.samples.iter().enumerate() {
            for new in problem.support() {
                let mut samples = self.samples.clone();
                samples[place].1 -= 1;
                match samples.binary_search_by_key(&new, |it| it.0) {
                    Ok(known) => samples[known].1 += 1,
                    Err(free) => samples.insert(free, (new, 1)),
                }
                samples.retain(|it| it.1 > 0);
                let mut neighbour = Self::of_samples(self.context, samples);
                neighbour.mixture.nu = self.mixture.nu;
                let chance = f64::from(count) / n * problem.probability(new);
                outcomes.push((chance, function(&neighbour)));
            }
        }
        outcomes
    }

    #[inline]
    pub(super) fn note(
        &self,
        symbol: &str,
        power: &str,
        at: &Vector,
        value: impl FnOnce() -> Value,
    ) {
        let step = || self.step(symbol, power, at, value());
        self.context.trace.record(step);
    }

    fn step(&self, symbol: &str, power: &str, at: &Vector, value: Value) -> Step {
        let index = match (self.name, self.mixture.nu == Interval::ZERO) {
            ("", true) => String::new(),
            ("", false) => "_ν".into(),
            (name, true) => format!("_{name}"),
            (name, false) => format!("_{name},ν"),
        };
        Step {
            name: format!("{symbol}{index}{power}"),
            at: at.clone(),
            value,
        }
    }
}

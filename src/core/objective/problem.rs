//! A stochastic minimax problem, checked, with the constants of Assumption 2.1.

use super::analysis::{Analysis, analyze};
use super::atom::Atom;
use super::data::Data;
use super::derived::Derived;
use super::field::Field;
use super::kind::ObjectiveKind;
use super::monotone;
use super::own::Objective;
use super::sparse::Sparse;
use super::valley::Valley;
use crate::dense;
use crate::enclosure::{Interval, Side};
use crate::error::{Result, require};
use crate::set::Set;
use std::sync::Arc;

/// The constants of Assumption 2.1. Each is one float, rounded up, given as an [`Interval`] so that
/// a formula in them rounds outward. On a [whole space](Set::whole), G and that set's D are
/// undefined. So are L and G on a model that has none, as with an entropy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constants {
    /// Bounds the norms of the xx, xy and yy Hessian blocks of every atom on X × Y (Definition
    /// 2.1).
    pub L: Interval,
    /// Every atom is μ-strongly concave in y. It may be 0.
    pub mu: Interval,
    /// Bounds the norm of the full gradient of every atom on X × Y.
    pub G: Interval,
    /// Bounds the **squared** norm of a point of X.
    pub D_X: Interval,
    /// Bounds the **squared** norm of a point of Y.
    pub D_Y: Interval,
}

impl From<[Interval; 5]> for Constants {
    fn from([L, mu, G, D_X, D_Y]: [Interval; 5]) -> Self {
        Self { L, mu, G, D_X, D_Y }
    }
}

/// min over x in X of max over y in Y of F(x, y) = E f(x, y; ξ), where ξ takes finitely many
/// values.
///
/// ```
/// # mod minimax_check { pub use minimax_check_core::{error::*, objective::*, set::*}; }
/// use minimax_check::{Atom, Problem, Set};
///
/// // f = ξy − y²/8 with ξ = ±1, on X = Y = [−2, 2].
/// let segment = Set::between(&[-2.0], &[2.0]);
/// let atoms = [Atom::new(1.0).y(&[1.0]), Atom::new(1.0).y(&[-1.0])];
/// let problem = Problem::new(segment.clone(), segment, 0.25, atoms)?;
/// assert_eq!(problem.constants().G.hi(), 1.5);
/// # Ok::<(), minimax_check::Error>(())
/// ```
#[derive(Clone)]
pub struct Problem {
    data: Arc<Data>,
    /// Its G is not sharp.
    constants: Constants,
    /// L, or what stands for it as a scale.
    curvature: f64,
    entropy: Option<Interval>,
    /// Of each atom of the built-in family, and none for any other objective.
    pub(super) analyses: Vec<Arc<Analysis>>,
    pub(super) sparse: Option<Sparse>,
    /// The coefficients of ‖x‖²/2 and of −‖y‖²/2 that the atoms leave out.
    pub(super) ridges: [f64; 2],
    /// The sum of the weights.
    total: Interval,
    extents: [Extent; 2],
    /// Whether L came from neither the atoms nor `min_L`.
    is_flat: bool,
    is_unbounded: bool,
    derived: Derived,
}

/// What defines it, on one line, and nothing that is derived from that.
impl std::fmt::Debug for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.data)
    }
}

/// The sizes on one side that solvers and certificates measure against. Those of a whole space are
/// taken at its origin, or [near a point](Problem::extent_near).
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub max_norm: f64,
    pub diameter: f64,
    /// The size of the terms of the gradient.
    pub gradient_scale: f64,
}

impl Problem {
    /// A problem that is `mu`-strongly concave in y. L, G, D_X and D_Y are derived from the data.
    ///
    /// # Errors
    /// If a set is empty, a size is wrong, a number is NaN or above 1e100, or f would not be
    /// concave in y.
    pub fn new(
        x_set: Set,
        y_set: Set,
        mu: f64,
        atoms: impl IntoIterator<Item = Atom>,
    ) -> Result<Self> {
        Self::from_data(Data::new([x_set, y_set], mu, Vec::from_iter(atoms)))
    }

    /// A problem on one's own objective, whose atoms each hold an [`Atom::xi`]. L, μ and G are as
    /// it declares.
    ///
    /// # Errors
    /// If the declaration makes no sense, or a sample lies outside its set.
    pub fn of(objective: impl Objective, atoms: impl IntoIterator<Item = Atom>) -> Result<Self> {
        let objective = ObjectiveKind::of(objective)?;
        Self::from_data(Data::on(&objective, Vec::from_iter(atoms)))
    }

    /// The same problem with L at least `floor`. Any constant above the smallest is valid too.
    ///
    /// # Errors
    /// If the floor is negative, NaN or above 1e100.
    pub fn min_L(self, floor: f64) -> Result<Self> {
        Self::from_data(Data {
            min_L: Some(floor),
            ..Arc::unwrap_or_clone(self.data)
        })
    }

    /// The same problem with (μₓ/2)‖x‖² in every atom, in place of any such term before. If the
    /// atoms are convex in x without it, μₓ is their modulus.
    ///
    /// # Errors
    /// If `mu_x` is negative, NaN or above 1e100, or the problem is on an own objective.
    pub fn with_mu_x(self, mu_x: f64) -> Result<Self> {
        Self::from_data(Data {
            mu_x,
            ..Arc::unwrap_or_clone(self.data)
        })
    }

    #[doc(hidden)]
    pub fn from_data(data: Data) -> Result<Self> {
        Self::edited(data, None)
    }

    /// The same after an edit of a problem. An atom that has not moved keeps its bounds, if the
    /// sets and the moduli have not moved either.
    #[doc(hidden)]
    pub fn edited(mut data: Data, before: Option<&Self>) -> Result<Self> {
        data.complete()?;
        let before = before.filter(|it| it.data.frame() == data.frame());
        let is_unbounded = data.frame().is_unbounded();
        let mut L = Interval::from(data.min_L.unwrap_or(0.0));
        let mut G = Interval::ZERO;
        let mut gradient_scales = [Interval::ZERO; 2];
        let mut analyses = Vec::new();
        for (index, atom) in data.atoms.iter().enumerate() {
            let known = before
                .filter(|it| it.atoms().get(index) == Some(atom))
                .and_then(|it| it.analyses.get(index));
            let bounds = if let Some(known) = known {
                analyses.push(Arc::clone(known));
                known.bounds
            } else {
                let (bounds, quadratic) = analyze(&data, index)?;
                analyses.extend(quadratic.map(|it| Analysis::new(bounds, it).into()));
                bounds
            };
            L = L.max(bounds.curvature);
            G = G.max(bounds.gradient);
            gradient_scales = [0, 1].map(|side| gradient_scales[side].max(bounds.terms[side]));
        }
        require!(
            L.is_finite() && G.is_finite(),
            "the numbers in `atoms` and the sets are so large that L or G overflows"
        );
        let is_flat = L.hi() == 0.0;
        let curvature = if is_flat { 1.0 } else { L.hi() };
        let definition = data.objective.definition();
        let entropy = definition.and_then(|it| it.entropy);
        let is_smooth = definition.is_none_or(|it| it.is_smooth);
        let constants = Constants {
            L: if is_smooth {
                curvature.into()
            } else {
                Interval::UNDEFINED
            },
            mu: data.mu.into(),
            G: if is_unbounded || entropy.is_some() {
                Interval::UNDEFINED
            } else {
                G.hi().into()
            },
            D_X: data.x_set.max_square().into(),
            D_Y: data.y_set.max_square().into(),
        };
        let extents = Side::BOTH.map(|side| Extent {
            max_norm: if data.set(side).is_whole() {
                0.0
            } else {
                data.set(side).max_norm()
            },
            diameter: data.set(side).diameter(),
            gradient_scale: gradient_scales[side as usize].hi(),
        });
        let total = data
            .atoms
            .iter()
            .map(|atom| Interval::from(atom.weight))
            .sum();
        let (ridges, sparse) = match data.objective {
            ObjectiveKind::Family => ([data.mu_x, data.mu], Sparse::new(&data.atoms)),
            _ => ([0.0; 2], None),
        };
        Ok(Self {
            data: data.into(),
            constants,
            curvature,
            entropy,
            analyses,
            sparse,
            ridges,
            total,
            extents,
            is_flat,
            is_unbounded,
            derived: Derived::default(),
        })
    }

    /// The same problem, in whose file an L that came from nothing is written out.
    #[doc(hidden)]
    pub fn with_explicit_L(mut self) -> Self {
        if self.is_flat {
            Arc::make_mut(&mut self.data).min_L = Some(1.0);
        }
        self
    }

    /// Whether L is above what the atoms need.
    #[doc(hidden)]
    pub fn has_chosen_L(&self) -> bool {
        self.is_flat || self.data.min_L == Some(self.constants.L.hi())
    }

    /// All that was given, for those who write it out or edit it.
    #[doc(hidden)]
    pub fn data(&self) -> &Data {
        &self.data
    }

    #[inline]
    #[doc(hidden)]
    pub fn objective(&self) -> &ObjectiveKind {
        &self.data.objective
    }

    #[inline]
    #[doc(hidden)]
    pub fn set(&self, side: Side) -> &Set {
        self.data.set(side)
    }

    #[inline]
    #[doc(hidden)]
    pub fn mu(&self) -> f64 {
        self.data.mu
    }

    #[inline]
    #[doc(hidden)]
    pub fn mu_x(&self) -> f64 {
        self.data.mu_x
    }

    /// Whether X or Y is a whole space.
    #[inline]
    #[doc(hidden)]
    pub fn is_unbounded(&self) -> bool {
        self.is_unbounded
    }

    /// The size of a curvature, for steps and goals. It is L if there is one, and else no bound.
    #[inline]
    #[doc(hidden)]
    pub fn curvature(&self) -> f64 {
        self.curvature
    }

    /// The τ of a term τ·entropy(y).
    #[inline]
    #[doc(hidden)]
    pub fn entropy(&self) -> Option<Interval> {
        self.entropy
    }

    /// Whether Y is a simplex with too many entries for a dense matrix.
    #[inline]
    #[doc(hidden)]
    pub fn has_many_weights(&self) -> bool {
        self.y_set().dim() > crate::limits::DIMENSION
    }

    /// Why a constant has no value here, as the end of a sentence.
    #[doc(hidden)]
    pub fn why_unbounded(&self) -> &'static str {
        match (self.is_unbounded, self.entropy) {
            (true, None) => "has no bound on this whole space",
            (true, Some(_)) => {
                "has no bound here, with a whole space and an entropy that is not smooth at the edge of the simplex"
            }
            (false, _) => {
                "has no bound, since the entropy is not smooth at the edge of the simplex"
            }
        }
    }

    /// L, which is infinite if there is none.
    fn smoothness(&self) -> f64 {
        f64::INFINITY.min(self.constants.L.hi())
    }

    /// The Lipschitz constant of the whole gradient of every atom. It lies between L and 2L.
    #[doc(hidden)]
    pub fn ell(&self) -> f64 {
        self.derived.ell(&self.data, self.smoothness())
    }

    /// A bound on √(E‖∇f − ∇F‖²) on X × Y. It may be infinite on a whole space.
    #[doc(hidden)]
    pub fn sigma(&self) -> f64 {
        self.derived
            .sigma(&self.data, self.total, self.constants().G)
    }

    /// A B for which every atom is, in x, a μₓ-strongly convex function plus a B-Lipschitz one.
    pub(crate) fn nonconvexity(&self) -> Option<f64> {
        self.derived.nonconvexity(&self.data)
    }

    /// Whether every atom is certainly convex in x, with the modulus μₓ.
    #[doc(hidden)]
    pub fn is_convex(&self) -> bool {
        self.nonconvexity() == Some(0.0)
    }

    /// Whether every atom is certainly concave in y, with the modulus μ.
    #[inline]
    pub fn is_concave(&self) -> bool {
        self.derived.is_concave(&self.data)
    }

    /// Whether it is a field V, which need be no gradient.
    pub fn is_operator(&self) -> bool {
        matches!(self.data.objective, ObjectiveKind::Operator)
    }

    /// Whether the V of every atom certainly is.
    #[doc(hidden)]
    pub fn is_monotone(&self) -> bool {
        match self.is_operator() {
            true => self.atoms().iter().all(monotone::is_monotone),
            false => self.is_concave() && self.is_convex(),
        }
    }

    /// An ℓ for which the V of every atom is certainly cocoercive.
    pub(crate) fn cocoercivity(&self) -> Option<f64> {
        self.derived.cocoercivity(&self.data, self.ell())
    }

    /// The form that makes the population PL, if it has that.
    pub(crate) fn valley(&self) -> Option<&Valley> {
        self.derived.valley(&self.data)
    }

    /// Bounds on the xx, xy and yy blocks of the Hessian of every atom, from its moduli up to L.
    #[doc(hidden)]
    pub fn blocks(&self) -> [f64; 3] {
        let [xx, xy, yy] = self.derived.blocks(&self.data, self.smoothness());
        let mu_x = if self.is_convex() { self.mu_x() } else { 0.0 };
        let mu = if self.is_concave() { self.mu() } else { 0.0 };
        [xx.max(mu_x), xy, yy.max(mu)]
    }

    #[inline]
    #[doc(hidden)]
    pub fn atoms(&self) -> &[Atom] {
        &self.data.atoms
    }

    #[doc(hidden)]
    pub fn is_quadratic(&self) -> bool {
        self.atoms()
            .iter()
            .all(|atom| self.objective().is_quadratic(atom))
    }

    /// The probability of an atom as a float, for printing.
    #[doc(hidden)]
    pub fn share(&self, atom: usize) -> f64 {
        self.data.atoms[atom].weight / self.total.mid()
    }

    /// L, μ, G, D_X and D_Y.
    pub fn constants(&self) -> Constants {
        let mut constants = self.constants;
        if self.data.is_sharp && constants.G.is_defined() {
            let mut G = Interval::ZERO;
            for (atom, analysis) in self.atoms().iter().zip(&self.analyses) {
                G = G.max(analysis.sharp_gradient(atom, self.data.frame()));
            }
            constants.G = G.hi().into();
        }
        constants
    }

    /// One of those, which unlike a sharp G costs nothing.
    #[inline]
    #[doc(hidden)]
    pub fn L(&self) -> Interval {
        self.constants.L
    }

    /// G, or more where the constants are sharp.
    #[inline]
    pub(crate) fn coarse_G(&self) -> Interval {
        self.constants.G
    }

    /// D_X or D_Y.
    #[inline]
    #[doc(hidden)]
    pub fn D(&self, side: Side) -> Interval {
        side.pair(self.constants.D_X, self.constants.D_Y).0
    }

    /// Whether one of L, μ and G is the word of the objective's author, and so was only audited.
    pub fn has_declared_constants(&self) -> bool {
        self.objective().has_declared_constants()
    }

    /// The set X.
    #[inline]
    pub fn x_set(&self) -> &Set {
        &self.data.x_set
    }

    /// The set Y.
    #[inline]
    pub fn y_set(&self) -> &Set {
        &self.data.y_set
    }

    #[inline]
    #[doc(hidden)]
    pub fn extent(&self, side: Side) -> Extent {
        self.extents[side as usize]
    }

    /// The same for an unbounded problem, where each whole space counts as the ball that reaches this
    /// far.
    #[inline]
    pub(crate) fn extent_within(&self, side: Side, reach: f64) -> Extent {
        let mut extent = self.extent(side);
        // Bounds on underflow leave a width even where all is 0.
        let reach = reach.max(1e-100);
        extent.gradient_scale += self.curvature * reach;
        if self.set(side).is_whole() {
            extent.max_norm = reach;
        }
        extent
    }

    /// The same where that ball reaches to two points.
    #[inline]
    #[doc(hidden)]
    pub fn extent_near(&self, side: Side, a: &[f64], b: &[f64]) -> Extent {
        match self.is_unbounded {
            true => self.extent_within(side, dense::norm(a) + dense::norm(b)),
            false => self.extent(side),
        }
    }

    /// G, or what stands for it in an accuracy goal near two points of a whole space.
    #[inline]
    pub(crate) fn gradient_scale(&self, a: &[f64], b: &[f64]) -> f64 {
        if self.is_unbounded || self.entropy.is_some() {
            let [x, y] = Side::BOTH.map(|side| self.extent_near(side, a, b).gradient_scale);
            x + y
        } else {
            self.constants.G.hi()
        }
    }

    /// Whether the prox is certainly defined for this λ.
    #[inline]
    #[doc(hidden)]
    pub fn allows(&self, lambda: Interval) -> bool {
        lambda.lo() > 0.0 && (lambda * self.constants.L).hi() < 1.0
    }

    #[doc(hidden)]
    pub fn check_lambda(&self, lambda: f64) -> Result<()> {
        require!(
            self.constants.L.is_defined(),
            "`lambda` must be below 1/L, but L {}",
            self.why_unbounded()
        );
        let limit = 1.0 / self.constants.L.hi();
        require!(
            self.allows(lambda.into()),
            "`lambda` is {lambda:?}, but it must be above 0 and below 1/L = {limit:?}"
        );
        Ok(())
    }

    /// Whether an atom has a positive weight. No other is a value of ξ, or can stand in a dataset.
    #[doc(hidden)]
    pub fn can_draw(&self, atom: usize) -> bool {
        self.data.atoms[atom].weight > 0.0
    }

    /// The atoms that can be drawn.
    #[doc(hidden)]
    pub fn support(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.data.atoms.len()).filter(|&atom| self.can_draw(atom))
    }

    /// Whether a zero of the population's V at this x and y would be a weak Minty solution.
    #[doc(hidden)]
    pub fn admits_minty(&self, point: &[f64]) -> bool {
        let atoms = self
            .support()
            .map(|it| (self.probability(it), &self.data.atoms[it]));
        let cell = Vec::from_iter(point.iter().map(|it| Interval::from(*it)));
        let field = Field::new(self.data.frame(), atoms);
        field.minty_constant(&cell, self.ell()).is_some()
    }

    #[doc(hidden)]
    pub fn probability(&self, atom: usize) -> Interval {
        self.data.atoms[atom].weight / self.total
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        *self.data == *other.data
    }
}

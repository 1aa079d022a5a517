//! The one interface behind which every kind of objective stands.

use super::atom::Atom;
use super::profile::Profile;
use super::quadratic::Quadratic;
use crate::dense::Coords;
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum};
use crate::error::{Result, require};
use crate::limits::check_vector;
use crate::set::Set;
use smallvec::SmallVec;

/// How an atom makes an f(x, y).
pub trait Formula {
    /// What the objective fixes, if it is a formula in a sample ξ. None if each atom spells out its
    /// own f.
    fn definition(&self) -> Option<&Definition> {
        None
    }

    /// Bounds that hold on all of X × Y, and the quadratic part of f if the solvers are to add it
    /// up beforehand.
    fn analyze(&self, atom: &Atom, frame: Frame) -> (Bounds, Option<Quadratic>);

    /// A bound on the norm of the whole Hessian on X × Y, if one is known beside the blocks'.
    fn joint_curvature(&self, _atom: &Atom, _frame: Frame) -> Option<Interval> {
        None
    }

    /// A B for which f(·, y) − (μₓ/2)‖x‖² is certainly a convex function plus a B-Lipschitz one,
    /// for each y. It is 0 only if that is convex itself.
    fn nonconvexity(&self, _atom: &Atom, _frame: Frame) -> Option<f64> {
        None
    }

    /// A bound on the distance between the gradients of two atoms on X × Y, if one is known.
    fn gradient_distance(&self, _atoms: [&Atom; 2], _frame: Frame) -> Option<Interval> {
        None
    }

    /// A bound on √(E‖∇f − ∇F‖²) on X × Y over the rows of a table, if one is known.
    fn deviation(&self, _rows: &[Atom]) -> Option<Interval> {
        None
    }

    /// Adds Σ weight·f on two balls, those of x and y. Without a [`Definition`] that leaves out −(μ/2)‖y‖² and
    /// (μₓ/2)‖x‖², as the gradient does.
    fn add_value(&self, atoms: Atoms, points: [Ball; 2], sum: &mut Estimate);

    /// Adds Σ weight·∇ₓf or Σ weight·∇ᵧf.
    fn add_gradient(&self, side: Side, atoms: Atoms, points: [Ball; 2], sum: &mut Sum);

    /// Whether f is known to be quadratic.
    fn is_quadratic(&self, _atom: &Atom) -> bool {
        false
    }

    // The rest is in plain f64, for the solvers. They see f as its quadratic part, plus either
    // ridges or a remainder.

    /// Adds what weight·f is beyond its quadratic part, as a function of one player with the
    /// `other` held still.
    fn add_ridges<'a>(
        &self,
        _side: Side,
        _weight: f64,
        _atom: &'a Atom,
        _other: &[f64],
        _ridges: &mut Ridges<'a>,
    ) {
    }

    /// Adds the xy block of the Hessian of weight·f from its ridges, with a column for each entry of
    /// y.
    fn add_mixed_block(
        &self,
        _weight: f64,
        _atom: &Atom,
        _x: &[f64],
        _y: &[f64],
        _block: &mut [f64],
    ) {
    }

    fn remainder(&self) -> Option<&dyn Remainder> {
        None
    }
}

/// What the atoms of a problem share.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame<'a> {
    pub x_set: &'a Set,
    pub y_set: &'a Set,
    pub mu: f64,
    pub mu_x: f64,
    /// Whether the constants are taken over small boxes that cover the sets.
    pub is_sharp: bool,
}

impl Frame<'_> {
    pub fn is_unbounded(self) -> bool {
        self.x_set.is_whole() || self.y_set.is_whole()
    }
}

/// Some of a problem's atoms, each with an enclosure of its weight.
pub struct Atoms<'w, 'a> {
    pub(super) all: &'a [Atom],
    pub(super) weights: std::slice::Iter<'w, (usize, Estimate)>,
}

impl<'a> Iterator for Atoms<'_, 'a> {
    type Item = (Estimate, &'a Atom);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let &(index, weight) = self.weights.next()?;
        Some((weight, &self.all[index]))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.weights.size_hint()
    }
}

/// Atoms, each with its weight as a float.
pub type Weighted<'a, 'b> = &'a mut dyn Iterator<Item = (f64, &'b Atom)>;

/// A part of f that the solvers know by its derivatives alone. The points are x and y.
pub trait Remainder {
    fn add_gradient(&self, side: Side, atoms: Weighted, points: [&[f64]; 2], gradient: &mut [f64]);

    /// The block has a row for each entry of the first side, and a column for each of the second.
    fn add_hessian(
        &self,
        sides: [Side; 2],
        atoms: Weighted,
        points: [&[f64]; 2],
        block: &mut [f64],
    );
}

/// What an objective that is a formula in ξ fixes for all its problems.
#[derive(Clone)]
pub struct Definition {
    /// Case files refer to it by this.
    pub name: String,
    pub x_set: Set,
    pub y_set: Set,
    pub xi_set: Set,
    /// Whether the atoms are the rows of a table, and no points of `xi_set`.
    pub has_rows: bool,
    /// The formula holds its strongly concave part itself, and its strongly convex one.
    pub mu: f64,
    pub mu_x: f64,
    /// Whether it has an L. If not, the curvature in its [`Bounds`] is only a scale.
    pub is_smooth: bool,
    /// The τ of a term τ·entropy(y) on a simplex. Its value and its gradients leave that out, but `mu` counts it.
    pub entropy: Option<Interval>,
    /// Whether L, μ and G are its author's word, and so need an audit.
    pub is_declared: bool,
}

impl Definition {
    /// Refuses an atom that is more than a sample of the set.
    pub fn check(&self, atom: &Atom) -> Result<()> {
        let Self { name, xi_set, .. } = self;
        require!(
            atom.is_zero(),
            "an atom of the objective `{name}` has only `weight` and `xi`"
        );
        if !self.has_rows {
            check_vector("xi", &atom.xi, xi_set.dim(), "xi_set")?;
            require!(
                !xi_set.visibly_excludes(&atom.xi),
                "`xi` is {:?}, which is outside `xi_set`",
                atom.xi
            );
        }
        Ok(())
    }
}

/// Upper bounds that hold on all of X × Y. They are undefined or infinite if the numbers overflow.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// On the norm of each of the three Hessian blocks.
    pub curvature: Interval,
    /// On the norm of the full gradient.
    pub gradient: Interval,
    /// On the terms that add up to ∇ₓf and to ∇ᵧf, which set the size of their rounding errors.
    pub terms: [Interval; 2],
}

impl Bounds {
    /// Those of an objective that has one L and one G for all its atoms.
    pub fn uniform(L: f64, G: f64) -> Self {
        Self {
            curvature: L.into(),
            gradient: G.into(),
            terms: [G.into(); 2],
        }
    }
}

/// w·shape(⟨direction, p⟩ + c)
pub struct Ridge<'a> {
    pub w: f64,
    pub shape: &'a Profile,
    pub direction: &'a [f64],
    pub c: f64,
    /// The second derivative along `direction`, where a solver last took the gradient.
    pub second_derivative: f64,
}

/// ⟨linear, p⟩ + Σ ridges
pub struct Ridges<'a> {
    pub linear: Coords,
    pub terms: SmallVec<[Ridge<'a>; 4]>,
}

impl<'a> Ridges<'a> {
    #[inline]
    pub fn push(&mut self, w: f64, shape: &'a Profile, direction: &'a [f64], c: f64) {
        self.terms.push(Ridge {
            w,
            shape,
            direction,
            c,
            second_derivative: 0.0,
        });
    }
}

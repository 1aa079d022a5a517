//! The constants of a case, and the assumptions that choose which problems are generated.

use super::inputs::Given;
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::minimax::{Assumption, Class, Modulus};
use minimax_check_core::objective::Constants;

impl Given<'_> {
    /// L, μ, G, D_X and D_Y.
    pub fn constants(&self) -> Constants {
        let it = self.case.problem.constants();
        let [L, G, D_X, D_Y] = [it.L, it.G, it.D_X, it.D_Y].map(|it| self.blurred(it));
        Constants::from([L, self.mu(), G, D_X, D_Y])
    }

    pub(crate) fn mu(&self) -> Interval {
        let mu = self.context.usage().class.mu(&self.case.problem);
        self.blurred(mu)
    }

    /// D_X or D_Y. Skips a case that has none.
    pub(crate) fn D(&self, side: Side) -> Interval {
        let bound = self.blurred(self.case.problem.D(side));
        self.context.finite(side.pair("D_X", "D_Y").0, bound)
    }

    /// κ = L/μ. The claim is then checked with μ > 0 only.
    pub fn kappa(&self) -> Interval {
        self.strongly_concave();
        self.L() / self.mu()
    }

    /// The dimension of X.
    pub fn dim(&self) -> Interval {
        (self.case.problem.x_set().dim() as f64).into()
    }

    /// Assumes μ > 0, so that only such problems are generated.
    pub fn strongly_concave(&self) {
        self.context
            .require(Assumption::Modulus(Side::Y, Modulus::Positive));
    }

    /// Assumes μ = 0, so that only such problems are generated.
    pub fn merely_concave(&self) {
        self.context
            .require(Assumption::Modulus(Side::Y, Modulus::Zero));
    }

    /// The dimension of Y.
    pub fn dim_y(&self) -> Interval {
        (self.case.problem.y_set().dim() as f64).into()
    }

    /// Assumes that every atom is convex in x, so that only such problems are generated.
    pub fn convex(&self) {
        self.context.convex();
    }

    /// Assumes that with μₓ > 0.
    pub fn strongly_convex(&self) {
        self.context.strongly_convex();
    }

    /// Assumes that X is the whole space, on all of which L and ℓ hold. G and D_X are then undefined.
    pub fn unconstrained_x(&self) {
        self.context.require(Assumption::Whole(Side::X));
    }

    /// The same for Y.
    pub fn unconstrained_y(&self) {
        self.context.require(Assumption::Whole(Side::Y));
    }

    /// The modulus μₓ ≥ 0 of convexity in x. The claim is then checked with convex atoms only.
    pub fn mu_x(&self) -> Interval {
        self.context.usage_mut().needs.names_mu_x = true;
        self.convex();
        self.blurred(self.case.problem.mu_x())
    }

    /// The Lipschitz constant ℓ of the whole gradient of every atom. It lies between L and 2L.
    pub fn ell(&self) -> Interval {
        self.context.usage_mut().needs.names_ell = true;
        let ell = self.context.usage().class.ell(&self.case.problem);
        self.context.finite("ℓ", self.blurred(ell))
    }

    /// Assumes a class, so that only its problems are generated. It comes before all else that a claim asks.
    pub fn class(&self, class: Class) {
        for assumption in class.assumptions() {
            self.context.require(assumption);
        }
    }

    /// The bound on the xx, the xy or the yy block.
    #[doc(hidden)]
    pub fn block(&self, index: usize) -> Interval {
        self.context.usage_mut().needs.names_blocks = true;
        self.context
            .finite("L", self.blurred(self.case.problem.blocks()[index]))
    }

    /// A bound σ on √(E‖∇f − ∇F‖²) over X × Y. A case with none is skipped.
    pub fn sigma(&self) -> Interval {
        self.context.usage_mut().needs.variance = true;
        self.context.usage_mut().needs.atoms = true;
        self.context
            .finite("σ", self.blurred(self.case.problem.sigma()))
    }

    #[doc(hidden)]
    pub fn diameter(&self, side: Side) -> Interval {
        self.context.usage_mut().needs.names_diameter[side as usize] = true;
        let diameter = self.case.problem.set(side).exact_diameter().hi();
        self.context.finite("a diameter", self.blurred(diameter))
    }

    /// The diameter of X. A case with none is skipped.
    pub fn diam_x(&self) -> Interval {
        self.diameter(Side::X)
    }

    /// The same for Y.
    pub fn diam_y(&self) -> Interval {
        self.diameter(Side::Y)
    }

    /// A number of the case, which is widened if the evaluation is blurred.
    pub(super) fn blurred(&self, number: impl Into<Interval>) -> Interval {
        self.context.resolution.input(number.into())
    }

    /// Skips a case that has none.
    pub(crate) fn L(&self) -> Interval {
        self.context
            .finite("L", self.blurred(self.case.problem.L()))
    }
}

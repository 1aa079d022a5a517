//! The constants of a case, and the assumptions that choose which problems are generated.

use super::inputs::Given;
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::minimax::{Assumption, Modulus};
use minimax_check_core::objective::Constants;

impl Given<'_> {
    /// L, μ, G, D_X and D_Y.
    pub fn constants(&self) -> Constants {
        let Constants {
            L, mu, G, D_X, D_Y, ..
        } = self.case.problem.constants();
        Constants::from([L, mu, G, D_X, D_Y].map(|it| self.context.resolution.input(it)))
    }

    /// κ = L/μ. The claim is then checked with μ > 0 only.
    pub fn kappa(&self) -> Interval {
        self.strongly_concave();
        self.constants().L / self.constants().mu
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
        self.context
            .update_usage(|usage| usage.needs.names_mu_x = true);
        self.convex();
        self.context
            .resolution
            .input(self.case.problem.mu_x().into())
    }

    /// The Lipschitz constant ℓ of the whole gradient of every atom. It lies between L and 2L.
    pub fn ell(&self) -> Interval {
        self.context
            .update_usage(|usage| usage.needs.names_ell = true);
        self.context
            .resolution
            .input(self.case.problem.ell().into())
    }

    /// A bound σ on √(E‖∇f − ∇F‖²) over X × Y. A case with none is skipped.
    pub fn sigma(&self) -> Interval {
        self.context.update_usage(|usage| {
            usage.needs.variance = true;
            usage.needs.atoms = true;
        });
        let sigma = self
            .context
            .resolution
            .input(self.case.problem.sigma().into());
        self.finite("σ", sigma)
    }

    #[doc(hidden)]
    pub fn diameter(&self, side: Side) -> Interval {
        self.context
            .update_usage(|usage| usage.needs.names_diameter[side as usize] = true);
        let diameter = self.case.problem.set(side).exact_diameter().hi();
        self.finite("a diameter", self.context.resolution.input(diameter.into()))
    }

    /// The diameter of X. A case with none is skipped.
    pub fn diam_x(&self) -> Interval {
        self.diameter(Side::X)
    }

    /// The same for Y.
    pub fn diam_y(&self) -> Interval {
        self.diameter(Side::Y)
    }

    /// Skips a case on which a constant does not exist.
    #[doc(hidden)]
    pub fn finite(&self, name: &str, constant: Interval) -> Interval {
        if !constant.is_defined() {
            self.context.skip(format!(
                "the claim needs {name}, which has no bound on this whole space"
            ));
        }
        constant
    }
}

//! The bounds of Appendix E, with their constants written out.

use minimax_check_core::enclosure::Interval;
use minimax_check_core::objective::Constants;

/// The right sides of Appendix E, in the abbreviations that they share.
pub(super) struct AppendixE {
    constants: Constants,
    n: Interval,
    nu: Interval,
    /// G + ν√D_Y
    H: Interval,
    /// (L + 2ν)/ν
    K: Interval,
    /// The three coefficients of (69).
    a: Interval,
    b: [Interval; 2],
}

impl AppendixE {
    pub fn new(constants: Constants, n: Interval, nu: Interval) -> Self {
        let Constants { L, G, D_Y, .. } = constants;
        let H = G + nu * D_Y.sqrt();
        let b = [2.0 * G / (n * (L - nu)), 2.0 * L * H / (n * nu * (L - nu))];
        Self {
            constants,
            n,
            nu,
            H,
            K: (L + 2.0 * nu) / nu,
            a: 2.0 * L / (L - nu),
            b,
        }
    }

    /// The second right side of (69), for outputs this far apart.
    pub fn lemma_e_1(&self, distance: Interval) -> Interval {
        self.a * distance + self.b[0] + self.b[1]
    }

    /// The right side of (83) and (84).
    pub fn value_stability(&self, delta: Interval) -> Interval {
        self.constants.G * self.K * self.a * delta
    }

    /// The root of the right side of (86).
    pub fn gradient_stability(&self, delta: Interval) -> Interval {
        Interval::from(2.0).sqrt() * self.constants.L * self.K * self.a * delta
    }

    /// The right side of (87) or (93), given the stability of the composed algorithm's gradient.
    pub fn maximizer_value(&self, stability: Interval) -> Interval {
        let G = self.constants.G;
        G / self.nu * (4.0 * stability + G / self.n.sqrt())
    }

    /// The right side of (91).
    pub fn empirical_value_stability(&self, delta: Interval) -> Interval {
        let G = self.constants.G;
        G * self.K * self.lemma_e_1(delta) + 2.0 * G * self.H / (self.n * self.nu)
    }

    /// The root of the right side of (92).
    pub fn empirical_gradient_stability(&self, delta: Interval) -> Interval {
        let squares = (self.a * delta).square() + self.b[0].square() + self.b[1].square() / 2.0;
        self.constants.L * self.K * (8.0 * squares).sqrt()
    }

    /// The right side of (81).
    pub fn lemma_e_2(&self, delta: Interval) -> Interval {
        self.value_stability(delta)
            + self.maximizer_value(self.gradient_stability(delta))
            + self.nu * self.constants.D_Y / 2.0
    }

    /// The right side of (88).
    pub fn lemma_e_3(&self, delta: Interval) -> Interval {
        self.empirical_value_stability(delta)
            + self.maximizer_value(self.empirical_gradient_stability(delta))
            + self.nu * self.constants.D_Y / 2.0
    }
}

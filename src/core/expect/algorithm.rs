//! Stochastic algorithms for the minimax problem, with projections. Their iterates carry their
//! rounding error.

use crate::enclosure::{Interval, Vector};
use crate::minimax::View;

/// A stochastic algorithm. It sees the data only through the samples that it is handed, so it is
/// sampling-determined in the sense of Definition 4.3. `Given::runs` measures
/// its stability.
pub trait Algorithm {
    /// The output from the start (x, y). `samples` has f(·, ·; ξ) for each of the T index draws, in
    /// order.
    ///
    /// The output must lie in X × Y, as the result of a projection does.
    fn run(&self, samples: &[&View], x: Vector, y: Vector) -> (Vector, Vector);
}

/// Stochastic gradient descent ascent, equation (16) of the paper, and its two variants that §4.3
/// names.
#[derive(Clone, Copy, Debug)]
pub struct Sgda {
    alpha: Interval,
    beta: Interval,
    /// Step t is divided by t to this power.
    decay: Interval,
    variant: Variant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    Plain,
    Extragradient,
    Adaptive,
}

impl Sgda {
    /// The steps α in x and β in y.
    pub fn constant(alpha: impl Into<Interval>, beta: impl Into<Interval>) -> Self {
        Self {
            alpha: alpha.into(),
            beta: beta.into(),
            decay: Interval::ZERO,
            variant: Variant::Plain,
        }
    }

    /// The steps α/t in x and β/t in y, for t = 1, 2, …, as in Corollaries 4.1 and 4.2.
    pub fn decaying(alpha: impl Into<Interval>, beta: impl Into<Interval>) -> Self {
        Self::constant(alpha, beta).decay(1.0)
    }

    /// With the steps α/tᵏ and β/tᵏ.
    pub fn decay(self, k: impl Into<Interval>) -> Self {
        Self {
            decay: k.into(),
            ..self
        }
    }

    /// Stochastic extragradient: one draw looks ahead, and the next makes the step from there. If T
    /// is odd, the last draw makes a plain step.
    pub fn extragradient(self) -> Self {
        Self {
            variant: Variant::Extragradient,
            ..self
        }
    }

    /// Each player's step is divided by √(1 + Σ‖its gradients so far‖²/G²), as in AdaGrad-Norm.
    pub fn adaptive(self) -> Self {
        Self {
            variant: Variant::Adaptive,
            ..self
        }
    }

    /// The steps in x and in y of iteration t, before any adaptation.
    pub fn steps(&self, t: usize) -> (Interval, Interval) {
        let divisor = Interval::from(t as f64).pow(self.decay);
        (self.alpha / divisor, self.beta / divisor)
    }
}

impl Algorithm for Sgda {
    fn run(&self, samples: &[&View], mut x: Vector, mut y: Vector) -> (Vector, Vector) {
        let mut sums = (Interval::ONE, Interval::ONE);
        let draws_of_a_step = 1 + usize::from(self.variant == Variant::Extragradient);
        for (done, batch) in samples.chunks(draws_of_a_step).enumerate() {
            let (alpha, beta) = self.steps(done + 1);
            let mut ahead = (x.clone(), y.clone());
            for f in batch {
                let mut in_x = f.grad_x(&ahead.0, &ahead.1);
                let mut in_y = f.grad_y(&ahead.0, &ahead.1);
                let G = f.constants().G;
                if self.variant == Variant::Adaptive && G.lo() > 0.0 {
                    sums.0 = sums.0 + (in_x.norm() / G).square();
                    sums.1 = sums.1 + (in_y.norm() / G).square();
                    in_x = in_x / sums.0.sqrt();
                    in_y = in_y / sums.1.sqrt();
                }
                ahead.0 = f.project_x(&(&x - alpha * in_x));
                ahead.1 = f.project_y(&(&y + beta * in_y));
            }
            (x, y) = ahead;
        }
        (x, y)
    }
}

//! How to solve, and how much work that may take.

use minimax_check_core::objective::Problem;
use std::cell::Cell;

/// An inner solver. The same certificate bounds the error of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Projected Newton, for the maximiser and the prox. From dimension 20 on, a maximiser first
    /// tries Barzilai–Borwein steps.
    #[default]
    Newton,
    /// Projected gradient with the step 1/L, for the maximiser.
    ProjectedGradient,
    /// Nesterov's accelerated gradient with adaptive restart, for the maximiser.
    Accelerated,
    /// Korpelevich's extragradient method, for the prox.
    Extragradient,
}

/// How to solve. The default is Newton's method, down to the noise of f64.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub method: Method,
    /// The radius at which a solver may stop.
    pub accuracy: f64,
    pub steps: Option<usize>,
    /// Whether the maximiser may leave its last check to the certificate.
    pub is_hopeful: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        method: Method::Newton,
        accuracy: 0.0,
        steps: None,
        is_hopeful: false,
    };

    /// Whether a solve that misses the accuracy may be taken up once more.
    pub(crate) fn can_go_on(self) -> bool {
        self.method == Method::Newton && self.accuracy > 0.0 && self.steps.is_none()
    }
}

/// The gradients and factorisations that one solve may still compute.
pub(crate) struct Budget {
    allowed: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub fn new(problem: &Problem, settings: Settings) -> Self {
        let dim = problem.x_set().dim().max(problem.y_set().dim());
        let steps = if settings.method == Method::Newton {
            (1_000_000 / dim).clamp(200, 20_000)
        } else {
            200_000
        };
        Self {
            allowed: settings.steps.unwrap_or(steps),
            spent: Cell::new(0),
        }
    }

    #[inline]
    pub fn spend(&self) -> bool {
        self.spent.set(self.spent() + 1);
        self.spent() <= self.allowed
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }
}

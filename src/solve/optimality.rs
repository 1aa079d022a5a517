//! How far a point is from optimal, in plain f64.

use minimax_check_core::dense::{self, unrolled};
use minimax_check_core::set::{Form, Set, sphere_margin};

/// The plain f64 twin of [`Set::slack`], for a gradient that is to be descended: solvers stop on
/// it.
pub(crate) fn stationarity(set: &Set, point: &[f64], gradient: &[f64]) -> f64 {
    unrolled!(n = point.len() => residual(set, &point[..n], &gradient[..n]))
}

#[inline(always)]
fn residual(set: &Set, point: &[f64], gradient: &[f64]) -> f64 {
    let entries = point.iter().zip(gradient);
    let squares: f64 = match &set.0 {
        Form::Box { lower, upper } => {
            let blocked =
                |p: f64, g: f64, l: f64, u: f64| (p == l && g > 0.0) || (p == u && g < 0.0);
            let bounds = lower.iter().zip(upper);
            entries
                .zip(bounds)
                .map(|((&p, &g), (&l, &u))| if blocked(p, g, l, u) { 0.0 } else { g * g })
                .sum()
        }
        Form::Simplex { .. } => {
            let level = dense::dot(point, gradient);
            entries
                .map(|(&p, &g)| {
                    if p == 0.0 && g > level {
                        0.0
                    } else {
                        (g - level).powi(2)
                    }
                })
                .sum()
        }
        Form::Ball { center, .. } => {
            let t = multiplier(set, point, gradient);
            entries
                .zip(center)
                .map(|((p, g), c)| (g + t * (p - c)).powi(2))
                .sum()
        }
    };
    squares.sqrt()
}

/// The t ≥ 0 that best cancels a gradient with t(p − c) at a point of a sphere, and 0 anywhere
/// else.
#[inline]
pub(crate) fn multiplier(set: &Set, point: &[f64], gradient: &[f64]) -> f64 {
    let Form::Ball { center, radius } = &set.0 else {
        return 0.0;
    };
    let mut squares = 0.0;
    let mut inward = 0.0;
    for ((p, c), g) in point.iter().zip(center).zip(gradient) {
        squares += (p - c) * (p - c);
        inward -= g * (p - c);
    }
    if inward > 0.0 && radius - squares.sqrt() <= sphere_margin(center, *radius) {
        inward / squares
    } else {
        0.0
    }
}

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
            let square = |((&p, &g), (&l, &u)): ((&f64, &f64), (&f64, &f64))| {
                let is_blocked = (p == l && g > 0.0) || (p == u && g < 0.0);
                if is_blocked { 0.0 } else { g * g }
            };
            entries.zip(lower.iter().zip(upper)).map(square).sum()
        }
        Form::Simplex { .. } => {
            let level = dense::dot(point, gradient);
            let free = entries.filter(|&(&p, &g)| !(p == 0.0 && g > level));
            free.fold(0.0, |sum, (_, g)| sum + (g - level).powi(2))
        }
        Form::Ball { center, .. } => {
            let t = multiplier(set, point, gradient);
            let rest = entries.zip(center).map(|((p, g), c)| g + t * (p - c));
            rest.map(|it| it.powi(2)).sum()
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

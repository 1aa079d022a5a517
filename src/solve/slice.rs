//! F as a function of one player, the other held still, in plain f64.

use crate::convex::Convex;
use crate::linear;
use minimax_check_core::dense::{self, Coords, Square, unrolled};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Assembled;
use minimax_check_core::objective::{Mixture, Ridges};
use smallvec::SmallVec;

/// ½ pᵀ·quadratic·p + ⟨linear, p⟩ + Σ ridges, and a remainder if there is one. It is F(·, y) or
/// −F(x, ·).
pub(crate) struct Slice<'a> {
    quadratic: &'a [f64],
    pub ridges: Ridges<'a>,
    mixture: &'a Mixture<'a>,
    side: Side,
    other: &'a [f64],
}

impl<'a> Slice<'a> {
    /// −F(x, ·)
    #[inline]
    pub fn in_y(assembled: Assembled<'a>, x: &'a [f64]) -> Self {
        let parts = assembled.quadratic.parts();
        let mut linear = dense::zeros(parts.y.len());
        dense::axpy(&mut linear, -1.0, parts.y);
        linear::add_product(&mut linear, -1.0, parts.xy, x);
        Self::new(assembled.mixture, Side::Y, parts.yy, linear, x)
    }

    /// F(·, y), with `quadratic` in place of its xx block.
    #[inline]
    pub fn in_x(assembled: Assembled<'a>, quadratic: &'a [f64], y: &'a [f64]) -> Self {
        let parts = assembled.quadratic.parts();
        let mut linear = Coords::from_slice(parts.x);
        linear::add_transposed_product(&mut linear, 1.0, parts.xy, y);
        Self::new(assembled.mixture, Side::X, quadratic, linear, y)
    }

    #[inline(always)]
    fn new(
        mixture: &'a Mixture<'a>,
        side: Side,
        quadratic: &'a [f64],
        linear: Coords,
        other: &'a [f64],
    ) -> Self {
        let mut slice = Self {
            quadratic,
            ridges: Ridges {
                linear,
                terms: SmallVec::new(),
            },
            mixture,
            side,
            other,
        };
        let sign = if side == Side::X { 1.0 } else { -1.0 };
        let objective = mixture.problem.objective();
        if objective.remainder().is_none() {
            for (weight, atom) in mixture.weighted(sign) {
                objective.add_ridges(side, weight, atom, other, &mut slice.ridges);
            }
        }
        slice
    }

    /// The sign of F in the slice, and the pair (x, y) at its point.
    fn pair<'b>(&'b self, point: &'b [f64]) -> (f64, [&'b [f64]; 2]) {
        if self.side == Side::X {
            (1.0, [point, self.other])
        } else {
            (-1.0, [self.other, point])
        }
    }
}

impl Convex for Slice<'_> {
    #[inline]
    fn is_quadratic(&self) -> bool {
        self.ridges.terms.is_empty() && self.mixture.problem.objective().remainder().is_none()
    }

    fn gradient_scale(&self, point: &[f64]) -> f64 {
        let problem = self.mixture.problem;
        if problem.objective().remainder().is_some() {
            return problem.extent(self.side).gradient_scale;
        }
        let curvature = problem.constants().L.hi() + self.quadratic[0].abs();
        let ridges: f64 = self
            .ridges
            .terms
            .iter()
            .map(|ridge| ridge.w.abs() * dense::norm(ridge.direction))
            .sum();
        dense::norm(&self.ridges.linear) + curvature * dense::norm(point) + ridges
    }

    #[inline]
    fn gradient(&mut self, point: &[f64], gradient: &mut [f64]) {
        unrolled!(n = point.len() => {
        let point = &point[..n];
        let gradient = &mut gradient[..n];
                    gradient.copy_from_slice(&self.ridges.linear[..n]);
                    linear::add_product(gradient, 1.0, self.quadratic, point);
                    for ridge in &mut self.ridges.terms {
                        let (slope, second_derivative) = ridge.shape.derivatives(dense::dot(&ridge.direction[..n], point) + ridge.c);
                        dense::axpy(gradient, ridge.w * slope, &ridge.direction[..n]);
                        ridge.second_derivative = ridge.w * second_derivative;
                    }
                });
        if let Some(remainder) = self.mixture.problem.objective().remainder() {
            let (sign, points) = self.pair(point);
            remainder.add_gradient(
                self.side,
                &mut self.mixture.weighted(sign),
                points,
                gradient,
            );
        }
    }

    #[inline]
    fn hessian<'b>(&'b mut self, point: &[f64], room: &'b mut Square) -> &'b [f64] {
        let remainder = self.mixture.problem.objective().remainder();
        if self.ridges.terms.is_empty() && remainder.is_none() {
            return self.quadratic;
        }
        room.clear();
        room.extend_from_slice(self.quadratic);
        for ridge in &self.ridges.terms {
            dense::add_outer(
                room,
                ridge.second_derivative,
                ridge.direction,
                ridge.direction,
            );
        }
        if let Some(remainder) = remainder {
            let (sign, points) = self.pair(point);
            remainder.add_hessian(
                [self.side; 2],
                &mut self.mixture.weighted(sign),
                points,
                room,
            );
        }
        room
    }
}

/// Writes the xy block of the Hessian of F: for each coordinate of y, a column of the dimension of
/// x.
pub(crate) fn mixed_block(assembled: Assembled, x: &[f64], y: &[f64], block: &mut [f64]) {
    for (i, row) in assembled.quadratic.parts().xy.chunks(y.len()).enumerate() {
        for (j, &entry) in row.iter().enumerate() {
            block[j * x.len() + i] = entry;
        }
    }
    let mixture = assembled.mixture;
    let objective = mixture.problem.objective();
    match objective.remainder() {
        Some(remainder) => {
            remainder.add_hessian(Side::BOTH, &mut mixture.weighted(1.0), [x, y], block)
        }
        None => mixture
            .weighted(1.0)
            .for_each(|(weight, atom)| objective.add_mixed_block(weight, atom, x, y, block)),
    }
}

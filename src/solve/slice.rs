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

/// That of F in what a player minimises.
fn sign(side: Side) -> f64 {
    if side == Side::X { 1.0 } else { -1.0 }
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
        let objective = mixture.problem.objective();
        if objective.remainder().is_none() {
            for (weight, atom) in mixture.weighted(sign(side)) {
                objective.add_ridges(side, weight, atom, other, &mut slice.ridges);
            }
        }
        slice
    }

    /// The gradient without the remainder. It readies the Hessian at that point.
    #[inline]
    pub fn gradient_of_terms(&mut self, point: &[f64], gradient: &mut [f64]) {
        if self.quadratic.len() < point.len() {
            gradient.copy_from_slice(&self.ridges.linear);
            dense::axpy(gradient, self.quadratic[0], point);
        } else {
            unrolled!(n = point.len() => self.spelt_out(&point[..n], &mut gradient[..n]));
        }
    }

    #[inline(always)]
    fn spelt_out(&mut self, point: &[f64], gradient: &mut [f64]) {
        let n = point.len();
        gradient.copy_from_slice(&self.ridges.linear[..n]);
        linear::add_product(gradient, 1.0, self.quadratic, point);
        for ridge in &mut self.ridges.terms {
            let direction = &ridge.direction[..n];
            let (slope, second_derivative) = ridge
                .shape
                .derivatives(dense::dot(direction, point) + ridge.c);
            dense::axpy(gradient, ridge.w * slope, direction);
            ridge.second_derivative = ridge.w * second_derivative;
        }
    }

    /// The pair (x, y) at a point of the slice.
    fn pair<'b>(&'b self, point: &'b [f64]) -> [&'b [f64]; 2] {
        self.side.pair(point, self.other).into()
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
        let curvature = problem.curvature() + self.quadratic[0].abs();
        let terms = self.ridges.terms.iter();
        let ridges: f64 = terms.map(|it| it.w.abs() * dense::norm(it.direction)).sum();
        dense::norm(&self.ridges.linear) + curvature * dense::norm(point) + ridges
    }

    #[inline]
    fn gradient(&mut self, point: &[f64], gradient: &mut [f64]) {
        self.gradient_of_terms(point, gradient);
        if let Some(remainder) = self.mixture.problem.objective().remainder() {
            let atoms = &mut self.mixture.weighted(sign(self.side));
            remainder.add_gradient(self.side, atoms, self.pair(point), gradient);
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
            let along = ridge.direction;
            dense::add_outer(room, ridge.second_derivative, along, along);
        }
        if let Some(remainder) = remainder {
            let atoms = &mut self.mixture.weighted(sign(self.side));
            remainder.add_hessian([self.side; 2], atoms, self.pair(point), room);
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
    if let Some(remainder) = objective.remainder() {
        return remainder.add_hessian(Side::BOTH, &mut mixture.weighted(1.0), [x, y], block);
    }
    for (weight, atom) in mixture.weighted(1.0) {
        objective.add_mixed_block(weight, atom, x, y, block);
    }
}

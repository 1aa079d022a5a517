//! F as a function of one player, the other held still, in plain f64.

use super::Folded;
use super::newton::Convex;
use crate::dense::{self, Coords, Square, unrolled};
use crate::enclosure::Side;
use crate::objective::{Mixture, Shape};
use smallvec::SmallVec;

/// w·shape(⟨direction, p⟩ + c)
struct Ridge<'a> {
    w: f64,
    shape: Shape,
    direction: &'a [f64],
    c: f64,
    /// The second derivative along `direction`, where the gradient was last taken.
    bend: f64,
}

/// ½ pᵀ·quadratic·p + ⟨linear, p⟩ + Σ ridges, and an own objective if there is one. It is F(·, y) or −F(x, ·).
pub(super) struct Slice<'a> {
    quadratic: &'a [f64],
    pub linear: Coords,
    ridges: SmallVec<[Ridge<'a>; 4]>,
    mixture: &'a Mixture<'a>,
    side: Side,
    other: &'a [f64],
}

impl<'a> Slice<'a> {
    /// −F(x, ·)
    #[inline]
    pub fn in_y(folded: Folded<'a>, x: &'a [f64]) -> Self {
        let (parts, mixture) = (folded.quadratic.parts(), folded.mixture);
        let (mut linear, mut ridges) = (dense::zeros(parts.y.len()), SmallVec::new());
        dense::axpy(&mut linear, -1.0, parts.y);
        dense::add_product(&mut linear, -1.0, parts.xy, x);
        for (weight, atom) in mixture.atoms() {
            for term in &atom.couplings {
                let value = term.shape.at(dense::dot(&term.u, x) + term.c);
                dense::axpy(&mut linear, -weight.value * term.w * value, &term.v);
            }
            for term in atom.curved_penalties() {
                let c = dense::dot(&term.u, x) + term.c;
                ridges.push(Ridge { w: weight.value * term.w, shape: term.shape, direction: &term.v, c, bend: 0.0 });
            }
        }
        Self { quadratic: parts.yy, linear, ridges, mixture, side: Side::Y, other: x }
    }

    /// F(·, y), with `quadratic` in place of its xx block.
    #[inline]
    pub fn in_x(folded: Folded<'a>, quadratic: &'a [f64], y: &'a [f64]) -> Self {
        let (parts, mixture) = (folded.quadratic.parts(), folded.mixture);
        let (mut linear, mut ridges) = (Coords::from_slice(parts.x), SmallVec::new());
        dense::add_transposed_product(&mut linear, 1.0, parts.xy, y);
        for (weight, atom) in mixture.atoms() {
            for term in &atom.couplings {
                let w = weight.value * term.w * (dense::dot(&term.v, y) + term.e);
                ridges.push(Ridge { w, shape: term.shape, direction: &term.u, c: term.c, bend: 0.0 });
            }
            for term in atom.curved_penalties() {
                let c = dense::dot(&term.v, y) + term.c;
                ridges.push(Ridge { w: -weight.value * term.w, shape: term.shape, direction: &term.u, c, bend: 0.0 });
            }
        }
        Self { quadratic, linear, ridges, mixture, side: Side::X, other: y }
    }

    /// The sign of F in the slice, and the pair (x, y) at its point.
    fn pair<'b>(&'b self, point: &'b [f64]) -> (f64, &'b [f64], &'b [f64]) {
        if self.side == Side::X { (1.0, point, self.other) } else { (-1.0, self.other, point) }
    }
}

impl Convex for Slice<'_> {
    fn force(&self, point: &[f64]) -> f64 {
        let problem = self.mixture.problem;
        if problem.data.own.is_some() {
            return problem.extent(self.side).force;
        }
        let curvature = problem.constants().L.hi() + self.quadratic[0].abs();
        let ridges: f64 = self.ridges.iter().map(|ridge| ridge.w.abs() * dense::norm(ridge.direction)).sum();
        dense::norm(&self.linear) + curvature * dense::norm(point) + ridges
    }

    #[inline]
    fn gradient(&mut self, point: &[f64], gradient: &mut [f64]) {
        unrolled!(n = point.len() => {
            let (point, gradient) = (&point[..n], &mut gradient[..n]);
            gradient.copy_from_slice(&self.linear[..n]);
            dense::add_product(gradient, 1.0, self.quadratic, point);
            for ridge in &mut self.ridges {
                let (slope, bend) = ridge.shape.derivatives(dense::dot(&ridge.direction[..n], point) + ridge.c);
                dense::axpy(gradient, ridge.w * slope, &ridge.direction[..n]);
                ridge.bend = ridge.w * bend;
            }
        });
        if let Some(own) = &self.mixture.problem.data.own {
            let (sign, x, y) = self.pair(point);
            for (weight, atom) in self.mixture.atoms() {
                own.slopes(self.side, x, y, &atom.xi, |i, slope: f64| gradient[i] += sign * weight.value * slope);
            }
        }
    }

    #[inline]
    fn hessian<'b>(&'b mut self, point: &[f64], room: &'b mut Square) -> &'b [f64] {
        let own = &self.mixture.problem.data.own;
        if self.ridges.is_empty() && own.is_none() {
            return self.quadratic;
        }
        room.clear();
        room.extend_from_slice(self.quadratic);
        for ridge in &self.ridges {
            dense::add_outer(room, ridge.bend, ridge.direction, ridge.direction);
        }
        if let Some(own) = own {
            let ((sign, x, y), n) = (self.pair(point), point.len());
            for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
                for (weight, atom) in self.mixture.atoms() {
                    room[i * n + j] += sign * weight.value * own.bend((self.side, i), (self.side, j), x, y, &atom.xi);
                }
                room[j * n + i] = room[i * n + j];
            }
        }
        room
    }
}

/// Writes the xy block of the Hessian of F: for each coordinate of y, a column of the dimension of x.
pub(super) fn mixed_block(folded: Folded, x: &[f64], y: &[f64], block: &mut [f64]) {
    for (i, row) in folded.quadratic.parts().xy.chunks(y.len()).enumerate() {
        row.iter().enumerate().for_each(|(j, &entry)| block[j * x.len() + i] = entry);
    }
    for (weight, atom) in folded.mixture.atoms() {
        for term in &atom.couplings {
            let (slope, _) = term.shape.derivatives(dense::dot(&term.u, x) + term.c);
            dense::add_outer(block, weight.value * term.w * slope, &term.u, &term.v);
        }
        for term in atom.curved_penalties() {
            let (_, bend) = term.shape.derivatives(dense::dot(&term.u, x) + dense::dot(&term.v, y) + term.c);
            dense::add_outer(block, -weight.value * term.w * bend, &term.u, &term.v);
        }
        if let Some(own) = &folded.mixture.problem.data.own {
            for (index, entry) in block.iter_mut().enumerate() {
                *entry +=
                    weight.value * own.bend((Side::X, index % x.len()), (Side::Y, index / x.len()), x, y, &atom.xi);
            }
        }
    }
}

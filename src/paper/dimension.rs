//! The two instances on which the uniform gaps grow with the dimension d of X, in closed form. They
//! have 2^(2^(d−1)) atoms, so the general machinery reaches d = 3 only, where a test holds the two
//! together.
//!
//! Let x = (x₀, u) in [−1, 1]ᵈ. Each of the 2^(d−1) vertices v of the cube of u has a bump h_v(u) =
//! (1 − ‖u − v‖²)₊²/8 and a random sign ξ_v, and H = Σ ξ_v·h_v. The bumps do not overlap, so L = 1
//! and G ≤ 2 for every d, and the worst x is at the vertex whose signs have the most extreme mean
//! ξ̄_v.
//!
//! Here D_X = d, but the growth does not come from that: as many centres at a distance of 2 from
//! each other fit in a ball of radius 4, and give the same closed forms with D_X ≤ 17.

use minimax_check_core::enclosure::Interval;

/// Keeps L at 1.
const B: f64 = 0.98;

/// E sup ‖∇Φ_S − ∇Φ‖ = (bκ/8)·E max |ξ̄_v| for f = y(bx₀ + H) − y²/(2κ) on |y| ≤ 1, with κ from 2/b
/// to 16.
pub(super) fn gradient_gap(dim: f64, n: u32, kappa: f64) -> Interval {
    B * Interval::from(kappa) / 8.0 * expected_extreme(dim, n, 2.0, |mean| mean)
}

/// For f = y(bx₀²/2 + H) on 0 ≤ y ≤ 1, Φ_S is flat at u = v up to x₀ = r = √((−ξ̄_v)₊/(4b)). There
/// its prox stands still, while that of Φ moves, and at λ = 1/2 the gap is br/(1 + b/2). This is
/// the mean of the largest such gap, which is a lower bound on E sup ‖∇Φ_S^λ − ∇Φ^λ‖.
pub(super) fn envelope_gap(dim: f64, n: u32) -> Interval {
    let b = Interval::from(B);
    b / (1.0 + b / 2.0) * expected_extreme(dim, n, 1.0, |mean| (mean / (4.0 * b)).sqrt())
}

/// E φ(M) for a rising φ with φ(0) = 0, and an even n. M is the largest over the vertices of ξ̄₊
/// with one tail, or of |ξ̄| with two. It is the sum over the levels t of the step of φ times P(M ≥
/// t).
fn expected_extreme(
    dim: f64,
    n: u32,
    tails: f64,
    function: impl Fn(Interval) -> Interval,
) -> Interval {
    let half = f64::from(n / 2);
    // In proportion to the chances that the signs add up to 0, 2, 4, …
    let mut weights = vec![Interval::ONE];
    for k in 0..n / 2 {
        weights.push(weights[k as usize] * (half - f64::from(k)) / (half + f64::from(k + 1)));
    }
    let total = 2.0 * weights.iter().copied().sum::<Interval>() - 1.0;
    let vertices = Interval::from(2.0).pow(dim - 1.0);
    let at = |k: usize| function(Interval::from(k as f64) / half);
    let mut tail = Interval::ZERO;
    let step = |(k, weight): (usize, &Interval)| {
        tail = tail + tails * *weight / total;
        (at(k) - at(k - 1)) * (1.0 - (vertices * (-tail).ln_1p()).exp())
    };
    weights.iter().enumerate().skip(1).rev().map(step).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paper::gaps;
    use crate::{Atom, Case, Objective, Problem, Scalar, Set, Vector, View};

    /// The first instance for μ > 0, and the second for μ = 0.
    #[derive(Clone, Copy)]
    struct Bumps {
        dim: usize,
        mu: f64,
    }

    /// Every list of so many signs.
    fn signs(count: usize) -> impl Iterator<Item = Vec<f64>> + Clone {
        (0..1 << count).map(move |bits| (0..count).map(|i| [1.0, -1.0][bits >> i & 1]).collect())
    }

    fn cube(dim: usize) -> Set {
        Set::between(&vec![-1.0; dim], &vec![1.0; dim])
    }

    impl Objective for Bumps {
        fn name(&self) -> &str {
            "bumps"
        }
        fn x_set(&self) -> Set {
            cube(self.dim)
        }
        fn y_set(&self) -> Set {
            Set::between(&[-f64::from(self.mu > 0.0)], &[1.0])
        }
        fn xi_set(&self) -> Set {
            cube(1 << (self.dim - 1))
        }
        fn L(&self) -> f64 {
            1.0
        }
        fn mu(&self) -> f64 {
            self.mu
        }
        fn G(&self) -> f64 {
            2.0
        }
        fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
            let bump = |(vertex, xi): (Vec<f64>, &T)| {
                let t = -x[1..]
                    .iter()
                    .zip(vertex)
                    .map(|(u, v)| (*u - v).square())
                    .sum::<T>()
                    + 1.0;
                // The positive part, to within 1e-12.
                *xi * ((t + (t.square() + 1e-24).sqrt()) / 2.0).square() / 8.0
            };
            let own = if self.mu > 0.0 {
                x[0]
            } else {
                x[0].square() / 2.0
            };
            y[0] * (own * B + signs(self.dim - 1).zip(xi).map(bump).sum::<T>())
                - y[0].square() * self.mu / 2.0
        }
    }

    fn mean(bumps: Bumps, n: u32, function: impl Fn(&View, &View) -> Interval) -> Interval {
        let atoms = signs(1 << (bumps.dim - 1)).map(|xi| Atom::new(1.0).xi(&xi));
        let case = Case::new(Problem::of(bumps, atoms).unwrap());
        case.with(|given| {
            given
                .law(f64::from(n), |S| function(&given.population(), S))
                .mean()
        })
        .unwrap()
    }

    #[test]
    fn the_closed_forms_agree_with_the_machinery_in_low_dimension() {
        for (dim, n) in [(2, 2), (2, 8), (3, 2)] {
            // The vertices, and points on the flanks of their bumps.
            let points = |x0: f64, share: f64| {
                signs(dim - 1).map(move |v| Vector::new(&[x0]).join(&(share * Vector::new(&v))))
            };
            let worst = mean(Bumps { dim, mu: 0.25 }, n, |F, S| {
                let grid = [0.0, 0.125, 0.5]
                    .into_iter()
                    .flat_map(|x0| [1.0, 0.75, 0.5].map(|share| points(x0, share)));
                grid.flatten()
                    .map(|x| gaps::gradient_gap(F, S, &x))
                    .fold(Interval::ZERO, Interval::max)
            });
            assert!(
                (worst - gradient_gap(dim as f64, n, 4.0)).abs().hi() < 1e-9,
                "{dim} {n}: {worst:?}"
            );

            let at_edge = mean(Bumps { dim, mu: 0.0 }, n, |F, S| {
                let gap = |vertex: Vector| {
                    let depth = -S.grad_y(&vertex, &Vector::new(&[0.0])).center()[0];
                    let x = [&[(2.0 * depth.max(0.0) / B).sqrt()], &vertex.center()[1..]].concat();
                    gaps::envelope_gap(F, S, &Vector::new(&x))
                };
                points(0.0, 1.0)
                    .map(gap)
                    .fold(Interval::ZERO, Interval::max)
            });
            assert!(
                (at_edge - envelope_gap(dim as f64, n)).abs().hi() < 1e-5,
                "{dim} {n}: {at_edge:?}"
            );
        }
    }
}

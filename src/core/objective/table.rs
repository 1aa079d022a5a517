//! A function of one player that is given by a table of points, values and gradients.
//!
//! Let its curvature lie between a and b, with c = b − a. Each row has the paraboloid qᵢ(p) = hᵢ + ⟨gᵢ, p − pᵢ⟩ +
//! (b/2)‖p − pᵢ‖². The function h is such that h − (a/2)‖·‖² is the convex hull of the qᵢ − (a/2)‖·‖², which is
//! convex and c-smooth. For weights λ that sum to 1, let
//!
//! ```text
//! g = Σ λᵢ∇qᵢ(p),     sᵢ = qᵢ(p) − ‖∇qᵢ(p) − g‖²/(2c).
//! ```
//!
//! Then h(p) is the least Σ λᵢsᵢ, and ∇h(p) is its g.
//!
//! Proof. The qᵢ − (a/2)‖·‖² are eᵢ + (c/2)‖p − wᵢ‖² for some eᵢ and wᵢ. So their hull is the least Σλᵢeᵢ + (c/2)‖p
//! − Σλᵢwᵢ‖², a Moreau envelope, and that is the formula. The sum is convex in λ, with the slopes sᵢ up to a
//! constant. So for any weights, with γ = Σλᵢsᵢ − min sᵢ, it is within γ of h(p), and g is within √(2cγ) of ∇h(p).
//! At pⱼ, with all weight on j, γ = 0 says that no sᵢ is below hⱼ.

use super::hull::{self, Paraboloid};
use crate::dense::{self, Coords};
use crate::enclosure::{Ball, Interval, Vector};
use crate::error::{Result, require};
use crate::limits::{self, check_numbers, check_vector};
use num_rational::BigRational;
use num_traits::Signed;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub point: Coords,
    pub value: f64,
    pub gradient: Coords,
}

/// With no rows, the two curvatures are one number a, and the function is (a/2)‖·‖².
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The least and the greatest.
    pub curvature: [f64; 2],
    pub rows: Vec<Row>,
}

impl Table {
    /// Refuses a table through which no function of these curvatures passes.
    pub(super) fn check(&self, dim: usize, set: &str) -> Result<()> {
        let [least, greatest] = self.curvature;
        check_numbers("curvature", &self.curvature)?;
        if self.rows.is_empty() {
            require!(
                least == greatest,
                "there are no `rows`, which needs one `curvature` twice"
            );
            return Ok(());
        }
        require!(
            least < greatest,
            "`curvature` is {:?}, but the first must be below the second",
            self.curvature
        );
        require!(
            self.rows.len().max(dim) <= limits::TABLE_ROWS,
            "the limit is {} `rows`, in as many dimensions",
            limits::TABLE_ROWS
        );
        for (index, row) in self.rows.iter().enumerate() {
            check_vector("point", &row.point, dim, set)
                .and_then(|()| check_vector("gradient", &row.gradient, dim, set))
                .and_then(|()| check_numbers("value", &[row.value]))
                .map_err(|error| error.within(format_args!("rows[{index}]")))?;
        }
        for (i, from) in self.rows.iter().enumerate() {
            for (j, to) in self.rows.iter().enumerate().filter(|it| it.0 != i) {
                require!(
                    self.interpolates(from, to),
                    "no function with a curvature from {least:?} to {greatest:?} passes through both rows[{i}] and rows[{j}]"
                );
            }
        }
        Ok(())
    }

    /// Whether sᵢ ≥ hⱼ at pⱼ, with all weight on row j. Where floats cannot tell, fractions do.
    fn interpolates(&self, from: &Row, to: &Row) -> bool {
        let (value, gradient) = self.paraboloid(from, &Vector::new(&to.point));
        let room = value - self.penalty(&gradient, &Vector::new(&to.gradient)) - to.value;
        if room.lo() >= 0.0 || room.hi() < 0.0 {
            return room.lo() >= 0.0;
        }
        let exact = |it: f64| BigRational::from_float(it).expect("the numbers were checked");
        let [a, b] = self.curvature.map(exact);
        let mut twice = exact(2.0) * (exact(from.value) - exact(to.value));
        for k in 0..to.point.len() {
            let step = exact(to.point[k]) - exact(from.point[k]);
            let slope = exact(from.gradient[k]) + &b * &step;
            twice += (exact(from.gradient[k]) + &slope) * step;
            twice -= (slope - exact(to.gradient[k])).pow(2) / (&b - &a);
        }
        !twice.is_negative()
    }

    /// qᵢ and its gradient.
    fn paraboloid(&self, row: &Row, point: &Vector) -> (Interval, Vector) {
        let step = point - Vector::new(&row.point);
        let start = Vector::new(&row.gradient);
        let gradient = &start + self.curvature[1] * &step;
        ((start + &gradient).dot(&step) / 2.0 + row.value, gradient)
    }

    fn spread(&self) -> Interval {
        Interval::from(self.curvature[1]) - self.curvature[0]
    }

    fn penalty(&self, own: &Vector, mean: &Vector) -> Interval {
        own.dist(mean).square() / (2.0 * self.spread())
    }

    pub(super) fn smoothness(&self) -> f64 {
        dense::largest(&self.curvature)
    }

    /// Encloses the value and the gradient on a ball.
    pub(super) fn enclose(&self, ball: Ball) -> (Interval, Vector) {
        let (value, gradient) = self.enclose_at(&Vector::new(ball.center));
        let moved = Interval::from(ball.radius) * self.smoothness();
        let rise = (gradient.norm() + moved / 2.0) * ball.radius;
        (
            value + Interval::around(0.0, rise.hi()),
            gradient.widened(moved.hi()),
        )
    }

    /// Any weights will do. With γ = Σ λᵢsᵢ − min sᵢ, their value is within γ of h, and their g within √(2cγ) of ∇h.
    fn enclose_at(&self, point: &Vector) -> (Interval, Vector) {
        if self.rows.is_empty() {
            let gradient = self.curvature[0] * point;
            return (gradient.dot(point) / 2.0, gradient);
        }
        let paraboloids = Vec::from_iter(self.rows.iter().map(|it| self.paraboloid(it, point)));
        let weights = hull::weights(&self.in_floats(point.center()), self.spread().mid());
        let used = || weights.iter().copied().enumerate().filter(|it| it.1 > 0.0);
        let total: Interval = used().map(|it| Interval::from(it.1)).sum();
        let shares = || used().map(|(i, weight)| (i, weight / total));
        let mean = shares().map(|(i, share)| share * &paraboloids[i].1);
        let Some(mean) = mean.reduce(|sum, term| sum + term) else {
            return (Interval::UNDEFINED, Vector::undefined(point.center().len()));
        };
        let score = |(value, gradient): &(Interval, Vector)| *value - self.penalty(gradient, &mean);
        let scores = Vec::from_iter(paraboloids.iter().map(score));
        let excess_over = |j: usize| {
            let others = shares().filter(|it| it.0 != j);
            others
                .map(|(i, share)| share * (scores[i] - scores[j]))
                .sum()
        };
        let gap = (0..scores.len())
            .map(excess_over)
            .fold(Interval::ZERO, |most, it: Interval| most.max(it));
        let above: Interval = shares().map(|(i, share)| share * scores[i]).sum();
        (
            above.hull(above - gap),
            mean.widened((2.0 * self.spread() * gap).sqrt().hi()),
        )
    }

    fn in_floats(&self, point: &[f64]) -> Vec<Paraboloid> {
        let of_row = |row: &Row| {
            let mut step = Coords::from_slice(point);
            dense::axpy(&mut step, -1.0, &row.point);
            let mut gradient = row.gradient.clone();
            dense::axpy(&mut gradient, self.curvature[1], &step);
            let rise = (dense::dot(&row.gradient, &step) + dense::dot(&gradient, &step)) / 2.0;
            Paraboloid {
                value: row.value + rise,
                gradient,
            }
        };
        self.rows.iter().map(of_row).collect()
    }

    /// Adds factor·∇h, for the solvers.
    pub(super) fn add_gradient(&self, factor: f64, point: &[f64], gradient: &mut [f64]) {
        if self.rows.is_empty() {
            return dense::axpy(gradient, factor * self.curvature[0], point);
        }
        let paraboloids = self.in_floats(point);
        let weights = hull::weights(&paraboloids, self.spread().mid());
        dense::axpy(gradient, factor, &hull::mean(&paraboloids, &weights));
    }

    /// Adds factor·∇²h. The curvature is a along the face of the hull, and b across it.
    pub(super) fn add_hessian(&self, factor: f64, point: &[f64], block: &mut [f64]) {
        dense::add_diagonal(block, point.len(), factor * self.curvature[1]);
        if self.rows.is_empty() {
            return;
        }
        let (paraboloids, spread) = (self.in_floats(point), self.spread().mid());
        for along in hull::face(&paraboloids, &hull::weights(&paraboloids, spread)) {
            let scale = -factor * spread / dense::dot(&along, &along);
            dense::add_outer(block, scale, &along, &along);
        }
    }
}

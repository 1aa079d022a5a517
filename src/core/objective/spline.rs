//! A quadratic spline: value and slope 0 at 0, a continuous slope, and a constant second derivative
//! between knots. Most worst cases of first-order methods are such functions.
//!
//! With u the nearest point of a piece to t, and u₀ that to 0, a piece of curvature c adds c(u −
//! u₀) to the slope at t, and c(u − u₀)(t − (u + u₀)/2) to the value.

use crate::dense::Coords;
use crate::enclosure::{Estimate, Interval};
use crate::error::{Result, require};
use crate::limits::{self, check_numbers};
use std::ops::{Add, Mul, Neg};

#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    /// Rising.
    pub knots: Coords,
    /// One more than the knots: below the first, between each two, and above the last.
    pub curvature: Coords,
}

/// The three arithmetics in which a spline is evaluated.
trait Arithmetic:
    Copy + From<f64> + Add<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
}
impl<T: Copy + From<f64> + Add<Output = T> + Mul<Output = T> + Neg<Output = T>> Arithmetic for T {}

/// From one knot to the next, with its curvature.
pub struct Piece {
    pub from: f64,
    pub to: f64,
    pub curvature: f64,
}

impl Spline {
    pub fn check(&self) -> Result<()> {
        let count = self.knots.len();
        require!(
            count <= limits::KNOTS,
            "`knots` has more than the limit of {} entries",
            limits::KNOTS
        );
        require!(
            self.curvature.len() == count + 1,
            "`curvature` has {} entries, but it needs one more than the {count} of `knots`",
            self.curvature.len()
        );
        check_numbers("knots", &self.knots)?;
        check_numbers("curvature", &self.curvature)?;
        for pair in self.knots.windows(2) {
            require!(
                pair[0] < pair[1],
                "`knots` must rise, but {:?} follows {:?}",
                pair[1],
                pair[0]
            );
        }
        Ok(())
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.curvature
            .iter()
            .enumerate()
            .map(|(i, &curvature)| Piece {
                from: i
                    .checked_sub(1)
                    .map_or(f64::NEG_INFINITY, |before| self.knots[before]),
                to: self.knots.get(i).copied().unwrap_or(f64::INFINITY),
                curvature,
            })
    }

    /// The sum of `term`(c, u, u₀) over the pieces that lie between 0 and t.
    #[inline]
    fn integrate<T: Arithmetic>(&self, t: f64, term: impl Fn(T, T, T) -> T) -> T {
        let mut sum = 0.0.into();
        for piece in self.pieces() {
            let [end, start] = [t, 0.0].map(|it| it.clamp(piece.from, piece.to));
            if end != start && piece.curvature != 0.0 {
                sum = sum + term(piece.curvature.into(), end.into(), start.into());
            }
        }
        sum
    }

    #[inline]
    fn slope_in<T: Arithmetic>(&self, t: f64) -> T {
        self.integrate(t, |c: T, u, u0| c * (u + -u0))
    }

    #[inline]
    fn value_in<T: Arithmetic>(&self, t: f64) -> T {
        self.integrate(t, |c: T, u, u0| {
            c * (u + -u0) * (T::from(t) + (u + u0) * T::from(-0.5))
        })
    }

    /// The value in plain f64.
    pub fn at(&self, t: f64) -> f64 {
        self.value_in(t)
    }

    /// The first and second derivative in plain f64. At a knot the second is that above it.
    pub fn derivatives(&self, t: f64) -> (f64, f64) {
        let piece = self.knots.partition_point(|knot| *knot <= t);
        (self.slope_in(t), self.curvature[piece])
    }

    /// The ends of an interval, and the knots between them. The slope is affine from each to the
    /// next.
    fn corners(&self, t: Interval) -> impl Iterator<Item = f64> {
        let inside = self
            .knots
            .iter()
            .copied()
            .filter(move |knot| t.lo() < *knot && *knot < t.hi());
        [t.lo()].into_iter().chain(inside).chain([t.hi()])
    }

    /// The range of the second derivative. A piece that only touches the interval does not count.
    pub fn second_derivative(&self, t: Interval) -> Interval {
        if !t.is_defined() {
            return t;
        }
        let first = self.knots.partition_point(|knot| *knot <= t.lo());
        let last = self.knots.partition_point(|knot| *knot < t.hi()).max(first);
        self.curvature[first..=last]
            .iter()
            .fold(self.curvature[first].into(), |range, &c| {
                range.hull(c.into())
            })
    }

    /// The range of (h′(t) − h′(s))/(t − s) over all t, for an s in an interval. On each piece that is monotone in t.
    pub(super) fn secants(&self, s: Interval) -> Interval {
        let to = |knot: Interval| {
            let between = self.second_derivative(s.hull(knot));
            match (self.slope(knot) - self.slope(s)) / (knot - s) {
                quotient if quotient.is_defined() => quotient.meet(between),
                _ => between,
            }
        };
        let outer = [0, self.knots.len()].map(|it| Interval::from(self.curvature[it]));
        let inner = self.knots.iter().map(|it| to((*it).into()));
        inner
            .chain(outer)
            .fold(self.second_derivative(s), Interval::hull)
    }

    /// Over an interval with an infinite end, the slope is bounded if the outer pieces are straight.
    fn unbounded_slope(&self, t: Interval) -> Interval {
        let reach = crate::dense::largest(&self.knots);
        let beyond = Interval::new(0.0, f64::INFINITY);
        let outer = self.curvature[self.knots.len()] * beyond - self.curvature[0] * beyond;
        // It takes in the whole line, and is undefined if t is.
        self.slope(Interval::around(0.0, reach)) + outer + 0.0 * t
    }

    pub fn slope(&self, t: Interval) -> Interval {
        if !t.is_finite() {
            return self.unbounded_slope(t);
        }
        self.corners(t)
            .map(|corner| self.slope_in::<Interval>(corner))
            .reduce(Interval::hull)
            .unwrap_or(Interval::UNDEFINED)
    }

    /// The extremes lie at corners, or where the slope passes 0. From a corner with the slope s, in
    /// a piece of curvature c, the value there is s²/(2c) lower.
    pub fn value(&self, t: Interval) -> Interval {
        if !t.is_finite() {
            return Interval::around(0.0, f64::INFINITY) + 0.0 * t;
        }
        let at = |t: f64| -> (f64, Interval, Interval) { (t, self.value_in(t), self.slope_in(t)) };
        let (mut a, mut start, mut slope) = at(t.lo());
        let mut range = start;
        for (b, end, next_slope) in self.corners(t).skip(1).map(at) {
            let c = self.second_derivative(Interval::new(a, b));
            let is_monotone = c == Interval::ZERO || slope.hull(next_slope).abs().lo() > 0.0;
            if !is_monotone {
                range = range.hull(start - slope.square() / (2.0 * c));
            }
            range = range.hull(end);
            (a, start, slope) = (b, end, next_slope);
        }
        range
    }

    pub fn estimate_slope(&self, t: Estimate) -> Estimate {
        // That bounds how far the slope can be from the one at the centre.
        let spread = self.second_derivative(t.into()).abs().hi() * t.error;
        self.slope_in::<Estimate>(t.value).widened(spread)
    }

    /// By the mean value theorem.
    pub fn estimate_value(&self, t: Estimate) -> Estimate {
        let slope = self.estimate_slope(t);
        let value = self.value_in::<Estimate>(t.value);
        value.widened((slope.value.abs() + slope.error) * t.error)
    }
}

//! Vectors known up to a ball.

use super::bound::{STEPS, norm_above, pad};
use super::interval::Interval;
use super::round::{add_up, mul_up, product_error, sum_error};
use crate::dense::{self, Coords};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    X,
    Y,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The pair (x, y), from this player's part and the other's.
    #[inline]
    pub fn pair<T>(self, own: T, other: T) -> (T, T) {
        if self == Self::X {
            (own, other)
        } else {
            (other, own)
        }
    }

    /// The field of a case file that holds this player's set.
    pub fn field(self) -> &'static str {
        ["x_set", "y_set"][self as usize]
    }
}

/// What is known of the face of its set on which a point lies: of its first coordinates, which are at a bound. A
/// sphere counts as the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Face(u32);

impl Face {
    /// On none.
    pub(crate) const INSIDE: Self = Self(1 << Self::PLACES);
    const PLACES: usize = 31;

    pub(crate) fn on(is_on: impl Fn(usize) -> bool) -> Self {
        Self((0..Self::PLACES).map(|it| u32::from(is_on(it)) << it).sum())
    }

    pub(crate) fn is_on(self, place: usize) -> bool {
        place < Self::PLACES && self.0 >> place & 1 == 1
    }
}

/// A borrowed ball.
#[derive(Clone, Copy)]
pub struct Ball<'a> {
    pub center: &'a [f64],
    pub radius: f64,
}

impl<'a> Ball<'a> {
    #[inline]
    pub fn new(center: &'a [f64], radius: f64) -> Self {
        Self { center, radius }
    }

    #[inline]
    pub fn exact(center: &'a [f64]) -> Self {
        Self::new(center, 0.0)
    }
}

/// A vector, known to lie in a Euclidean ball.
///
/// Write `a + b`, `a - b`, `t * a` and `a / t`, with vectors or references, and t an [`Interval`]
/// or `f64`. Vectors of different dimensions give an undefined result.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Vector {
    #[serde(serialize_with = "as_list")]
    center: Coords,
    radius: f64,
    /// The set that the true vector belongs to by construction.
    #[serde(skip)]
    #[doc(hidden)]
    pub known_set: Option<Side>,
    #[serde(skip)]
    #[doc(hidden)]
    pub face: Face,
}

/// The derived one would copy entry by entry.
impl Clone for Vector {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            center: dense::copy(&self.center),
            ..*self
        }
    }
}

fn as_list<S: serde::Serializer>(center: &Coords, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(center)
}

/// ⟨a, b⟩, with no width when no operation rounds.
pub(crate) fn exact_dot(a: &[f64], b: &[f64]) -> Interval {
    let mut sum = 0.0;
    let mut error = 0.0;
    for (&a, &b) in a.iter().zip(b) {
        error += product_error(a, b) + sum_error(sum, a * b).abs();
        sum += a * b;
    }
    if error == 0.0 {
        sum.into()
    } else {
        Interval::around(sum, pad(error))
    }
}

/// A long sum, with the exact errors of its additions added up apart.
pub(crate) fn compensated_sum(terms: impl Iterator<Item = f64>) -> Interval {
    let mut sum = 0.0;
    let mut errors = Interval::ZERO;
    for term in terms {
        errors = errors + sum_error(sum, term);
        sum += term;
    }
    errors + sum
}

/// ‖a‖, with no width when no operation rounds.
pub fn exact_norm(a: &[f64]) -> Interval {
    if let [only] = a {
        return only.abs().into();
    }
    let size = dense::largest(a);
    match a {
        _ if a.iter().any(|entry| entry.is_nan()) => Interval::UNDEFINED,
        _ if size == 0.0 => Interval::ZERO,
        _ if (1e-130..1e130).contains(&size) => exact_dot(a, a).sqrt(),
        _ => {
            size * a
                .iter()
                .map(|&a| (Interval::from(a) / size).square())
                .sum::<Interval>()
                .sqrt()
        }
    }
}

impl Vector {
    /// The vector with exactly these entries.
    #[inline]
    pub fn new(entries: &[f64]) -> Self {
        // No bound on rounding is known for a longer one.
        let is_short = entries.len() <= STEPS / 4;
        Self::ball(dense::copy(entries), if is_short { 0.0 } else { f64::NAN })
    }

    #[inline]
    pub(crate) fn ball(center: Coords, radius: f64) -> Self {
        Self {
            center,
            radius,
            known_set: None,
            face: Face::default(),
        }
    }

    /// The ball around a box.
    #[doc(hidden)]
    pub fn enclosing(entries: &[Interval]) -> Self {
        let radii: Coords = entries.iter().map(|entry| entry.radius()).collect();
        let center = entries.iter().map(|entry| entry.mid()).collect();
        Self::ball(center, exact_norm(&radii).hi())
    }

    pub(crate) fn undefined(dim: usize) -> Self {
        Self::ball(dense::zeros(dim), f64::NAN)
    }

    #[inline]
    #[doc(hidden)]
    pub fn known_in(self, side: Side) -> Self {
        Self {
            known_set: Some(side),
            ..self
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn as_ball(&self) -> Ball<'_> {
        Ball::new(&self.center, self.radius)
    }

    /// The box around the ball.
    #[doc(hidden)]
    pub fn entries(&self) -> Vec<Interval> {
        let entries = self.center.iter();
        entries
            .map(|it| Interval::around(*it, self.radius))
            .collect()
    }

    /// The centre alone.
    #[doc(hidden)]
    pub fn centered(&self) -> Self {
        Self::ball(self.center.clone(), 0.0)
    }

    /// The same vector, known as well to be within this radius.
    #[doc(hidden)]
    pub fn narrowed(mut self, radius: f64) -> Self {
        if radius < self.radius {
            self.radius = radius;
        }
        self
    }

    #[doc(hidden)]
    pub fn widened(self, by: f64) -> Self {
        Self {
            radius: add_up(self.radius, by),
            ..self
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.radius.is_finite() && self.center.iter().all(|entry| entry.is_finite())
    }

    /// The centre of the ball.
    #[inline]
    pub fn center(&self) -> &[f64] {
        &self.center
    }

    /// The radius of the ball, or NaN if the vector is undefined.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The Euclidean norm.
    pub fn norm(&self) -> Interval {
        (exact_norm(&self.center) + Interval::around(0.0, self.radius)).max(0.0)
    }

    /// The distance to another vector.
    pub fn dist(&self, other: &Self) -> Interval {
        (self - other).norm()
    }

    /// The inner product.
    pub fn dot(&self, other: &Self) -> Interval {
        if self.center.len() != other.center.len() {
            return Interval::UNDEFINED;
        }
        let size = |vector: &Self| norm_above(&vector.center);
        let spread = add_up(
            mul_up(self.radius, add_up(size(other), other.radius)),
            mul_up(other.radius, size(self)),
        );
        exact_dot(&self.center, &other.center) + Interval::around(0.0, spread)
    }

    /// The entries of this vector, followed by those of another.
    pub fn join(&self, other: &Self) -> Self {
        let radius = if self.radius == 0.0 {
            other.radius
        } else {
            exact_norm(&[self.radius, other.radius]).hi()
        };
        let center = self.center.iter().chain(&other.center).copied().collect();
        Self::ball(center, radius)
    }

    /// The point t·self + (1 − t)·other. For t in [0, 1] it belongs to a set that holds both.
    pub fn mix(&self, t: impl Into<Interval>, other: &Self) -> Self {
        let t = t.into();
        let convex = t.lo() >= 0.0 && t.hi() <= 1.0 && self.known_set == other.known_set;
        let mut point = other + t * (self - other);
        if convex {
            point.known_set = self.known_set;
        }
        point
    }

    fn plus(&self, sign: f64, other: &Self) -> Self {
        if self.center.len() != other.center.len() {
            return Self::undefined(self.center.len());
        }
        let mut center = dense::copy(&self.center);
        let mut rounding = 0.0;
        for (a, b) in center.iter_mut().zip(&other.center) {
            rounding += sum_error(*a, sign * b).abs();
            *a += sign * b;
        }
        Self::rounded(center, add_up(self.radius, other.radius), rounding)
    }

    fn times(&self, factor: Interval) -> Self {
        let mut center = dense::copy(&self.center);
        let mut rounding = 0.0;
        let mid = factor.mid();
        for entry in &mut center {
            rounding += product_error(*entry, mid);
            *entry *= mid;
        }
        let spread = mul_up(factor.radius(), norm_above(&self.center));
        let radius = add_up(mul_up(factor.abs().hi(), self.radius), spread);
        Self::rounded(center, radius, rounding)
    }

    fn rounded(center: Coords, mut radius: f64, rounding: f64) -> Self {
        if rounding != 0.0 {
            radius = add_up(radius, pad(rounding));
        }
        Self::ball(center, radius)
    }
}

macro_rules! operators {
    ($($vector:ty),*) => {$(
        impl<V: std::borrow::Borrow<Vector>> Add<V> for $vector {
            type Output = Vector;
            fn add(self, other: V) -> Vector {
                self.plus(1.0, other.borrow())
            }
        }
        impl<V: std::borrow::Borrow<Vector>> Sub<V> for $vector {
            type Output = Vector;
            fn sub(self, other: V) -> Vector {
                self.plus(-1.0, other.borrow())
            }
        }
        impl Neg for $vector {
            type Output = Vector;
            fn neg(self) -> Vector {
                self.times(-Interval::ONE)
            }
        }
        impl<T: Into<Interval>> Div<T> for $vector {
            type Output = Vector;
            fn div(self, divisor: T) -> Vector {
                self.times(Interval::ONE / divisor.into())
            }
        }
        impl Mul<$vector> for Interval {
            type Output = Vector;
            fn mul(self, vector: $vector) -> Vector {
                vector.times(self)
            }
        }
        impl Mul<$vector> for f64 {
            type Output = Vector;
            fn mul(self, vector: $vector) -> Vector {
                vector.times(self.into())
            }
        }
    )*};
}
operators!(Vector, &Vector);

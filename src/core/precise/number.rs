//! A number to any precision: an interval whose ends are whole multiples of 2^(−bits).

use crate::enclosure::Interval;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Float, Signed, ToPrimitive, Zero};
use std::ops::{Add, Mul, Neg, Sub};

/// The true number lies within `radius` of `center`, in units of 2^(−bits). All numbers of one
/// computation have the same `bits`.
#[derive(Clone, Debug, PartialEq)]
pub struct Precise {
    center: BigInt,
    radius: BigInt,
    bits: u32,
}

/// a/2^bits, rounded up. A shift rounds down.
fn shift_up(a: BigInt, bits: u32) -> BigInt {
    -(-a >> bits)
}

/// a·2^exponent, in floats on either side of it.
fn floats(a: &BigInt, exponent: i64) -> Interval {
    let dropped = a.bits().saturating_sub(u64::from(f64::MANTISSA_DIGITS) - 1);
    let exponent = (exponent + dropped as i64).clamp(-4000, 4000) as i32;
    let [lo, hi] = [a >> dropped, shift_up(a.clone(), dropped as u32)].map(|end| {
        let end = end.to_f64().expect("it has 53 bits at most");
        let scaled = libm::scalbn(end, exponent);
        // Only a result that is not normal can have been rounded.
        match scaled.is_normal() || end == 0.0 {
            true => [scaled; 2],
            false => [scaled.next_down(), scaled.next_up()],
        }
    });
    Interval::new(lo[0], hi[1])
}

impl Precise {
    fn between(lo: BigInt, hi: BigInt, bits: u32) -> Self {
        let center = (lo + &hi) >> 1u32;
        let radius = hi - &center;
        Self {
            center,
            radius,
            bits,
        }
    }

    fn lo(&self) -> BigInt {
        &self.center - &self.radius
    }

    fn hi(&self) -> BigInt {
        &self.center + &self.radius
    }

    /// The float must be finite.
    pub fn of(float: f64, bits: u32) -> Self {
        let (mantissa, exponent, sign) = float.integer_decode();
        let whole = BigInt::from(mantissa) * sign;
        let exact = Self {
            center: whole,
            radius: BigInt::zero(),
            bits,
        };
        exact.scaled(i64::from(exponent) + i64::from(bits))
    }

    pub fn of_fraction(fraction: &BigRational, bits: u32) -> Self {
        let scaled = fraction.numer() << bits;
        let center = &scaled / fraction.denom();
        let radius = u32::from(&center * fraction.denom() != scaled).into();
        Self {
            center,
            radius,
            bits,
        }
    }

    /// None unless the interval is finite.
    pub fn of_interval(interval: Interval, bits: u32) -> Option<Self> {
        let end = |it| Self::of(it, bits);
        interval
            .is_finite()
            .then(|| Self::between(end(interval.lo()).lo(), end(interval.hi()).hi(), bits))
    }

    /// A float, at the precision of this number.
    pub fn like(&self, float: f64) -> Self {
        Self::of(float, self.bits)
    }

    pub fn bits(&self) -> u32 {
        self.bits
    }

    pub fn enclosure(&self) -> Interval {
        self.enclosure_times(0)
    }

    /// That of its product with 2^power, which a float may hold where the number is too small or too large.
    pub fn enclosure_times(&self, power: i64) -> Interval {
        let end = |it| floats(&it, power - i64::from(self.bits));
        end(self.lo()).hull(end(self.hi()))
    }

    /// A k for which its size is below 2^k.
    pub fn magnitude(&self) -> i64 {
        (self.center.abs() + &self.radius).bits() as i64 - i64::from(self.bits)
    }

    /// The same for its radius.
    pub fn error(&self) -> i64 {
        self.radius.bits() as i64 - i64::from(self.bits)
    }

    pub fn is_zero(&self) -> bool {
        self.center.is_zero() && self.radius.is_zero()
    }

    pub fn is_positive(&self) -> bool {
        self.center > self.radius
    }

    /// Its centre, which is exact.
    pub fn centered(&self) -> Self {
        Self {
            center: self.center.clone(),
            radius: BigInt::zero(),
            bits: self.bits,
        }
    }

    /// With the size of a number added to its radius.
    pub fn widened(mut self, by: &Self) -> Self {
        self.radius += by.center.abs() + &by.radius;
        self
    }

    /// The number less its centre.
    pub fn deviation(&self) -> Self {
        Self {
            center: BigInt::zero(),
            radius: self.radius.clone(),
            bits: self.bits,
        }
    }

    /// Times 2^power.
    pub fn scaled(&self, power: i64) -> Self {
        let shift = power.unsigned_abs() as u32;
        match power >= 0 {
            true => Self {
                center: &self.center << shift,
                radius: &self.radius << shift,
                bits: self.bits,
            },
            false => Self::rounded(self.center.clone(), self.radius.clone(), shift, self.bits),
        }
    }

    /// From a centre and a radius that have `extra` more bits.
    fn rounded(center: BigInt, radius: BigInt, extra: u32, bits: u32) -> Self {
        let is_exact = center
            .trailing_zeros()
            .is_none_or(|it| it >= u64::from(extra));
        Self {
            center: center >> extra,
            radius: shift_up(radius, extra) + u32::from(!is_exact),
            bits,
        }
    }

    /// A sum of products, which is rounded once.
    pub fn dot<'a>(pairs: impl IntoIterator<Item = (&'a Self, &'a Self)>, bits: u32) -> Self {
        let mut center = BigInt::zero();
        let mut radius = BigInt::zero();
        for (a, b) in pairs {
            center += &a.center * &b.center;
            if !b.radius.is_zero() {
                radius += (a.center.abs() + &a.radius) * &b.radius;
            }
            if !a.radius.is_zero() {
                radius += b.center.abs() * &a.radius;
            }
        }
        Self::rounded(center, radius, bits, bits)
    }

    /// That of the centres is off by no more than the norm of the radii.
    pub fn norm(vector: &[Self], bits: u32) -> Self {
        let root = |part: fn(&Self) -> &BigInt| {
            let square: BigInt = vector.iter().map(|it| part(it).pow(2)).sum();
            let below = square.sqrt();
            let above = &below + u32::from(below.pow(2) != square);
            [below, above]
        };
        let [[lo, hi], [_, error]] = [root(|it| &it.center), root(|it| &it.radius)];
        Self::between((lo - &error).max(BigInt::zero()), hi + error, bits)
    }

    /// None if the divisor may be 0.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let size = divisor.center.abs();
        let least = Some(&size - &divisor.radius).filter(Signed::is_positive)?;
        let scaled = &self.center << self.bits;
        let center = &scaled / &divisor.center;
        // |a/b − a₀/b₀| ≤ (|a − a₀|·|b₀| + |a₀|·|b − b₀|)/(|b|·|b₀|)
        let spread = (&self.radius * &size + self.center.abs() * &divisor.radius) << self.bits;
        let rounding =
            u32::from(!spread.is_zero()) + u32::from(&center * &divisor.center != scaled);
        let radius = spread / (least * size) + rounding;
        Some(Self {
            center,
            radius,
            bits: self.bits,
        })
    }

    /// That of its nonnegative part, as for an [`Interval`]. None if it has none.
    pub fn sqrt(&self) -> Option<Self> {
        let hi = Some(self.hi() << self.bits).filter(|it| !it.is_negative())?;
        let lo = self.lo().max(BigInt::zero()) << self.bits;
        let below = hi.sqrt();
        let above = &below + u32::from(below.pow(2) != hi);
        Some(Self::between(lo.sqrt(), above, self.bits))
    }

    pub fn max(&self, other: &Self) -> Self {
        Self::between(
            self.lo().max(other.lo()),
            self.hi().max(other.hi()),
            self.bits,
        )
    }

    pub fn min(&self, other: &Self) -> Self {
        Self::between(
            self.lo().min(other.lo()),
            self.hi().min(other.hi()),
            self.bits,
        )
    }

    pub fn abs(&self) -> Self {
        self.max(&-self).max(&self.like(0.0))
    }

    /// By their centres.
    pub(super) fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.center.cmp(&other.center)
    }
}

impl Add for &Precise {
    type Output = Precise;

    fn add(self, other: Self) -> Precise {
        Precise {
            center: &self.center + &other.center,
            radius: &self.radius + &other.radius,
            bits: self.bits,
        }
    }
}

impl Sub for &Precise {
    type Output = Precise;

    fn sub(self, other: Self) -> Precise {
        Precise {
            center: &self.center - &other.center,
            radius: &self.radius + &other.radius,
            bits: self.bits,
        }
    }
}

impl Neg for &Precise {
    type Output = Precise;

    fn neg(self) -> Precise {
        Precise {
            center: -&self.center,
            radius: self.radius.clone(),
            bits: self.bits,
        }
    }
}

impl Mul for &Precise {
    type Output = Precise;

    fn mul(self, other: Self) -> Precise {
        Precise::dot([(self, other)], self.bits)
    }
}

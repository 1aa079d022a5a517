//! Powers and elementary functions to any precision. Each halves its argument, sums a series whose rest is
//! at most its last term, and undoes the halving, all in intervals.

use super::number::Precise;

/// No number is kept whose size is past 2 to this power.
pub const LARGEST: i64 = 1 << 14;
/// A series is summed where its argument is below 2 to this power.
const SMALL: i64 = -8;

impl Precise {
    /// About how many products one of these functions takes.
    pub fn series_cost(bits: u32) -> usize {
        60 + bits as usize / 3
    }

    /// The first term and those that `next` makes of the one before, by their numbers from 1. Each must be at
    /// most half as large as the one before.
    fn series(first: Self, next: impl Fn(&Self, f64) -> Self) -> Self {
        let mut sum = first.clone();
        let mut term = first;
        for number in 1..=sum.bits() {
            term = next(&term, f64::from(number));
            sum = &sum + &term;
            if term.magnitude() <= term.error() + 1 {
                break;
            }
        }
        sum.widened(&term)
    }

    fn divided(&self, whole: f64) -> Self {
        self.over(&self.like(whole)).expect("it is not 0")
    }

    /// How often it must be halved to be small, and what it then is.
    fn halved(&self) -> (i64, Self) {
        let count = (self.magnitude() - SMALL).max(0);
        (count, self.scaled(-count))
    }

    /// None if it is too large.
    pub fn whole_power(&self, exponent: u64) -> Option<Self> {
        let mut power = self.like(1.0);
        for place in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = &power * &power;
            if exponent >> place & 1 == 1 {
                power = &power * self;
            }
            (power.magnitude() <= LARGEST).then_some(())?;
        }
        Some(power)
    }

    /// None if it is too large.
    pub fn exp(&self) -> Option<Self> {
        // Below −bits it is less than one unit.
        let floor = self.like(-f64::from(self.bits()));
        let (count, small) = self.max(&floor).halved();
        let mut power = Self::series(self.like(1.0), |term, k| (term * &small).divided(k));
        for _ in 0..count {
            power = Some(&power * &power).filter(|it| it.magnitude() <= LARGEST)?;
        }
        let unit = self.like(1.0).scaled(-i64::from(self.bits()));
        Some(if (self - &floor).is_positive() {
            power
        } else {
            power.widened(&unit)
        })
    }

    /// None unless it is certainly positive.
    pub fn ln(&self) -> Option<Self> {
        let one = self.like(1.0);
        let mut root = self.is_positive().then(|| self.clone())?;
        let mut count = 0;
        while (&root - &one).magnitude() > SMALL {
            root = root.sqrt().filter(|it| it.is_positive() && count < 64)?;
            count += 1;
        }
        // ln r = 2·artanh(s) = 2(s + s³/3 + …), for s = (r − 1)/(r + 1).
        let s = (&root - &one).over(&(&root + &one))?;
        let square = &s * &s;
        let next = |term: &Self, k: f64| {
            (&(term * &square) * &self.like(2.0 * k - 1.0)).divided(2.0 * k + 1.0)
        };
        Some(Self::series(s, next).scaled(count + 1))
    }

    /// Both move no more than their argument does.
    pub fn sin_cos(&self) -> [Self; 2] {
        let (count, small) = self.centered().halved();
        let anything = self.like(0.0).widened(&self.like(1.0));
        if self.error() > 0 || 2 * count > i64::from(self.bits()) {
            return [anything.clone(), anything];
        }
        let square = -&(&small * &small);
        let mut sin = Self::series(small, |term, k| {
            (term * &square).divided(2.0 * k * (2.0 * k + 1.0))
        });
        let mut cos = Self::series(self.like(1.0), |term, k| {
            (term * &square).divided(2.0 * k * (2.0 * k - 1.0))
        });
        for _ in 0..count {
            (sin, cos) = (
                (&sin * &cos).scaled(1),
                &self.like(1.0) - &(&sin * &sin).scaled(1),
            );
        }
        [sin, cos].map(|it| it.widened(&self.deviation()))
    }

    /// 1 + exp(−|t|) at its centre t.
    fn one_plus_decay(&self) -> Self {
        let decay = (-&self.centered().abs()).exp().expect("it is at most 1");
        &self.like(1.0) + &decay
    }

    /// 1/(1 + exp(−t)), whose slope is at most 1/4.
    pub fn sigmoid(&self) -> Self {
        let one = self.like(1.0);
        let above = one.over(&self.one_plus_decay()).expect("it is at least 1");
        let value = if self.centered().is_positive() {
            above
        } else {
            &one - &above
        };
        value.widened(&self.deviation().scaled(-2))
    }

    /// ln(1 + exp t), whose slope is at most 1.
    pub fn softplus(&self) -> Self {
        let rest = self.one_plus_decay().ln().expect("it lies between 1 and 2");
        (&self.centered().max(&self.like(0.0)) + &rest).widened(&self.deviation())
    }
}

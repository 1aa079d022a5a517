//! Floats and points as a person would write them.

use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_lang::row;
use minimax_check_lang::text::Phrase;

/// The most entries of a point that are shown.
pub(super) const ENTRIES: usize = 12;

#[derive(Clone, Copy)]
pub(crate) enum Numeral {
    Fraction(f64, f64),
    /// With this many significant digits, or all that it has.
    Decimal(f64, Option<usize>),
}

/// All up to 2^dense, and then the powers of two up to 2^last.
fn denominators(dense: u32, last: u32) -> impl Iterator<Item = f64> {
    let powers = (dense + 1..=last).map(|power| 1 << power);
    (1..=1 << dense).chain(powers).map(f64::from)
}

impl Numeral {
    /// The short fraction whose nearest float this is, or else all its digits.
    pub fn exact(value: f64) -> Self {
        let fits = |q: &f64| (value * q).abs() < 1e6 && (value * q).round() / q == value;
        match denominators(7, 20).find(fits) {
            Some(q) => Self::Fraction((value * q).round(), q),
            None => Self::Decimal(value, None),
        }
    }

    /// A short number that the enclosure holds, if the enclosure is narrow. Else six digits.
    pub fn within(interval: Interval) -> Self {
        let narrow = interval.radius() <= 1e-9 * interval.mid().abs()
            || (interval.lo() <= 0.0 && interval.hi() >= 0.0);
        let value = interval.mid();
        let fits = |q: &f64| {
            (value * q).abs() < 1e5
                && (interval.lo()..=interval.hi()).contains(&((value * q).round() / q))
        };
        match denominators(6, 12).find(fits) {
            Some(q) if narrow => Self::Fraction((value * q).round(), q),
            _ => Self::Decimal(value, Some(6)),
        }
    }

    pub fn phrase(self) -> Phrase {
        let (Self::Fraction(value, _) | Self::Decimal(value, _)) = self;
        let whole = |it: f64| Phrase::word(&it.abs().to_string());
        let size = match self {
            Self::Fraction(p, 1.0) => whole(p),
            Self::Fraction(p, q) => whole(p).over(whole(q)),
            Self::Decimal(..) if value.is_nan() => Phrase::prose("undefined"),
            Self::Decimal(..) if value.is_infinite() => "∞".into(),
            Self::Decimal(_, None) => Phrase::decimal(value.abs()),
            Self::Decimal(_, Some(digits)) => {
                let rounded = format!("{:.*e}", digits - 1, value.abs());
                Phrase::decimal(rounded.parse().unwrap_or(value.abs()))
            }
        };
        Phrase::sum([(value < 0.0, size)])
    }
}

pub(super) fn exact(value: f64) -> Phrase {
    Numeral::exact(value).phrase()
}

pub(crate) fn within(value: Interval) -> Phrase {
    Numeral::within(value).phrase()
}

/// "= 3/2" for an exact value, and "≈" before any other.
pub(super) fn equals(value: Interval) -> Phrase {
    match Numeral::exact(value.hi()) {
        fraction @ Numeral::Fraction(..) if value.lo() == value.hi() => {
            row![" = ", fraction.phrase()]
        }
        _ => row![" ≈ ", within(value)],
    }
}

/// With brackets, unless it has one entry.
pub(super) fn tuple(entries: impl ExactSizeIterator<Item = Phrase>) -> Phrase {
    let count = entries.len();
    let cut = (count > ENTRIES).then(|| "…".into());
    let list = Phrase::list(entries.take(ENTRIES).chain(cut));
    match count {
        1 => list,
        _ => list.between("(", ")"),
    }
}

pub(super) fn point(entries: &[f64]) -> Phrase {
    tuple(entries.iter().copied().map(exact))
}

pub(super) fn approximately(vector: &Vector) -> Phrase {
    let entry = |entry: &f64| within(Interval::around(*entry, vector.radius()));
    tuple(vector.center().iter().map(entry))
}

/// With more room after each comma than a formula has.
pub(super) fn listed(items: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::joined(items, Phrase::prose(", "))
}

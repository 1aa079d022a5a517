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

impl Numeral {
    /// The short fraction whose nearest float this is, or else all its digits.
    pub fn exact(value: f64) -> Self {
        let mut denominators = (1..=128)
            .chain((8..=20).map(|power| 1 << power))
            .map(f64::from);
        let fits = |q: &f64| (value * q).abs() < 1e6 && (value * q).round() / q == value;
        denominators
            .find(fits)
            .map_or(Self::Decimal(value, None), |q| {
                Self::Fraction((value * q).round(), q)
            })
    }

    /// A short number that the enclosure holds, if the enclosure is narrow. Else six digits.
    pub fn within(interval: Interval) -> Self {
        let narrow = interval.radius() <= 1e-9 * interval.mid().abs()
            || (interval.lo() <= 0.0 && interval.hi() >= 0.0);
        let mut denominators = (1..=64)
            .chain((7..=12).map(|power| 1 << power))
            .map(f64::from);
        let fits = |q: &f64| {
            (interval.mid() * q).abs() < 1e5
                && (interval.lo()..=interval.hi()).contains(&((interval.mid() * q).round() / q))
        };
        let fraction = denominators.find(fits).filter(|_| narrow);
        fraction.map_or(Self::Decimal(interval.mid(), Some(6)), |q| {
            Self::Fraction((interval.mid() * q).round(), q)
        })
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

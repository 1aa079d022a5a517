//! Numbers and symbols, as plain text or as LaTeX.

use super::latex;
use minimax_check_core::enclosure::Interval;
use minimax_check_lang::syntax::lowered;
use minimax_check_lang::text::Phrase;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Text,
    /// In math mode.
    Latex,
}

/// A number as a person would write it.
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
}

impl Notation {
    pub fn pick<'a>(self, text: &'a str, latex: &'a str) -> &'a str {
        if self == Self::Text { text } else { latex }
    }

    pub fn number(self, number: Numeral) -> String {
        let (Numeral::Fraction(value, _) | Numeral::Decimal(value, _)) = number;
        let sign = if value < 0.0 {
            self.pick("−", "-")
        } else {
            ""
        };
        match number {
            Numeral::Fraction(p, 1.0) => format!("{sign}{}", p.abs()),
            Numeral::Fraction(p, q) => format!("{sign}{}", self.fraction(&p.abs().to_string(), q)),
            Numeral::Decimal(..) if !value.is_finite() => {
                format!(
                    "{sign}{}",
                    if value.is_nan() {
                        self.words("undefined")
                    } else {
                        self.math("∞")
                    }
                )
            }
            Numeral::Decimal(_, digits) => {
                let rounded = digits.map_or(Ok(value.abs()), |digits| {
                    format!("{:.*e}", digits - 1, value.abs()).parse()
                });
                let size: f64 = rounded.unwrap_or(value.abs());
                let plain = size == 0.0 || (1e-4..1e7).contains(&size);
                let written = if plain {
                    format!("{size}")
                } else {
                    format!("{size:e}")
                };
                match (self, written.split_once('e')) {
                    (Self::Latex, Some((digits, power))) => {
                        format!(r"{sign}{digits}\cdot 10^{{{power}}}")
                    }
                    _ => format!("{sign}{written}"),
                }
            }
        }
    }

    pub fn exact(self, value: f64) -> String {
        self.number(Numeral::exact(value))
    }

    pub fn fraction(self, top: &str, bottom: f64) -> String {
        // A long fraction is set in line, where it can be broken.
        if self == Self::Text || top.len() > 60 {
            format!("{top}/{bottom}")
        } else {
            format!(r"\frac{{{top}}}{{{bottom}}}")
        }
    }

    /// A point, with brackets unless it has one coordinate.
    pub fn tuple(self, entries: impl ExactSizeIterator<Item = String>) -> String {
        let count = entries.len();
        let list = entries
            .take(12)
            .chain((count > 12).then(|| self.math("…")))
            .collect::<Vec<_>>()
            .join(", ");
        if count == 1 {
            list
        } else {
            format!("({list})")
        }
    }

    /// A symbol with an index.
    pub fn indexed(self, symbol: &str, index: usize) -> String {
        if self == Self::Text {
            format!("{symbol}{}", lowered(index))
        } else {
            format!("{}_{{{index}}}", self.math(symbol))
        }
    }

    /// Prose. Whatever it holds, LaTeX prints it and obeys none of it.
    pub fn words(self, text: &str) -> String {
        if self == Self::Text {
            text.into()
        } else {
            latex::words(text)
        }
    }

    pub fn phrase(self, phrase: &Phrase) -> String {
        if self == Self::Text {
            phrase.text.clone()
        } else {
            latex::pieces(&phrase.pieces)
        }
    }

    pub fn comma(self) -> &'static str {
        self.pick(", ", r",\ ")
    }

    /// A formula in Unicode, such as ‖y*_S(x)‖ ≤ G/√n. Whatever it holds, LaTeX prints it and obeys
    /// none of it.
    pub fn math(self, text: &str) -> String {
        if self == Self::Text {
            text.into()
        } else {
            latex::math(text)
        }
    }
}

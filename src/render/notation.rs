//! Numbers and symbols, as plain text or as LaTeX.

use crate::enclosure::Interval;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Text,
    /// In math mode.
    Latex,
}

/// A number as a person would write it.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Fraction(f64, f64),
    /// With this many significant digits, or all that it has.
    Decimal(f64, Option<usize>),
}

impl Number {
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

/// Each character that has a command in LaTeX's math mode, or that LaTeX would read as one.
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha"),
    ('β', r"\beta"),
    ('γ', r"\gamma"),
    ('δ', r"\delta"),
    ('ε', r"\varepsilon"),
    ('η', r"\eta"),
    ('θ', r"\theta"),
    ('κ', r"\kappa"),
    ('λ', r"\lambda"),
    ('μ', r"\mu"),
    ('µ', r"\mu"),
    ('ν', r"\nu"),
    ('ξ', r"\xi"),
    ('π', r"\pi"),
    ('ρ', r"\rho"),
    ('σ', r"\sigma"),
    ('τ', r"\tau"),
    ('υ', r"\upsilon"),
    ('φ', r"\varphi"),
    ('ψ', r"\psi"),
    ('ω', r"\omega"),
    ('Δ', r"\Delta"),
    ('Σ', r"\Sigma"),
    ('Φ', r"\Phi"),
    ('∇', r"\nabla"),
    ('≤', r"\le"),
    ('≥', r"\ge"),
    ('≈', r"\approx"),
    ('∈', r"\in"),
    ('∞', r"\infty"),
    ('±', r"\pm"),
    ('×', r"\times"),
    ('·', r"\cdot"),
    ('…', r"\dots"),
    ('‖', r"\Vert"),
    ('⟨', r"\langle"),
    ('⟩', r"\rangle"),
    ('√', r"\surd"),
    ('ℝ', r"\mathbf{R}"),
    ('𝒢', r"\mathcal{G}"),
    ('−', "-"),
    ('′', "'"),
    ('⁻', "{}^-"),
    ('⁰', "{}^0"),
    ('¹', "{}^1"),
    ('⁴', "{}^4"),
    ('⋅', r"\cdot"),
    ('∥', r"\Vert"),
    ('–', "-"),
    ('²', "{}^2"),
    ('³', "{}^3"),
    ('₁', "{}_1"),
    ('₂', "{}_2"),
    ('₃', "{}_3"),
    ('₀', "{}_0"),
    ('₄', "{}_4"),
    ('₅', "{}_5"),
    ('₆', "{}_6"),
    ('₇', "{}_7"),
    ('₈', "{}_8"),
    ('₉', "{}_9"),
    ('⁵', "{}^5"),
    ('⁶', "{}^6"),
    ('⁷', "{}^7"),
    ('⁸', "{}^8"),
    ('⁹', "{}^9"),
    ('≠', r"\ne"),
    ('ζ', r"\zeta"),
    ('ₓ', "{}_x"),
    ('ᵧ', "{}_y"),
    ('\\', r"\backslash"),
    ('{', r"\{"),
    ('}', r"\}"),
    ('#', r"\#"),
    ('$', r"\$"),
    ('%', r"\%"),
    ('&', r"\&"),
    ('~', r"\sim"),
    ('^', r"\wedge"),
    ('_', r"\_"),
    ('<', "<"),
    ('>', ">"),
    ('|', "|"),
];

fn symbol(character: char) -> Option<&'static str> {
    SYMBOLS
        .iter()
        .find(|(known, _)| *known == character)
        .map(|(_, command)| *command)
}

impl Notation {
    pub fn pick<'a>(self, text: &'a str, latex: &'a str) -> &'a str {
        if self == Self::Text { text } else { latex }
    }

    pub fn number(self, number: Number) -> String {
        let (Number::Fraction(value, _) | Number::Decimal(value, _)) = number;
        let sign = if value < 0.0 {
            self.pick("−", "-")
        } else {
            ""
        };
        match number {
            Number::Fraction(p, 1.0) => format!("{sign}{}", p.abs()),
            Number::Fraction(p, q) => format!("{sign}{}", self.fraction(&p.abs().to_string(), q)),
            Number::Decimal(..) if !value.is_finite() => {
                format!(
                    "{sign}{}",
                    if value.is_nan() {
                        self.words("undefined")
                    } else {
                        self.math("∞")
                    }
                )
            }
            Number::Decimal(_, digits) => {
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
        self.number(Number::exact(value))
    }

    pub fn fraction(self, top: &str, bottom: f64) -> String {
        if self == Self::Text {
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
        let digits = index.to_string();
        let low = || {
            digits
                .chars()
                .filter_map(|digit| char::from_u32(0x2080 + digit.to_digit(10)?))
                .collect::<String>()
        };
        if self == Self::Text {
            format!("{symbol}{}", low())
        } else {
            format!("{}_{{{digits}}}", self.math(symbol))
        }
    }

    /// Prose. Whatever it holds, LaTeX prints it and obeys none of it.
    pub fn words(self, text: &str) -> String {
        if self == Self::Text {
            return text.into();
        }
        let escape = |character: char| match (character, symbol(character)) {
            ('^', _) => r"\textasciicircum{}".into(),
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => format!(r"\{character}"),
            (_, Some(command)) => format!("${command}$"),
            ('§', _) => r"\S{}".into(),
            (' '..='~', _) => character.to_string(),
            _ if character.is_whitespace() => " ".into(),
            _ => format!("[U+{:04X}]", u32::from(character)),
        };
        format!(r"\mbox{{{}}}", text.chars().map(escape).collect::<String>())
    }

    /// A formula in Unicode, such as ‖y*_S(x)‖ ≤ G/√n. Whatever it holds, LaTeX prints it and obeys
    /// none of it.
    pub fn math(self, text: &str) -> String {
        if self == Self::Text {
            text.into()
        } else {
            latex(&text.chars().collect::<Vec<_>>(), 0)
        }
    }
}

/// How many characters the operand at the start has: a bracket with all it holds, or a name.
pub(super) fn operand(text: &[char]) -> usize {
    if text.first() == Some(&'(') {
        let mut depth = 0;
        let closes = |character: &char| {
            depth += i32::from(*character == '(') - i32::from(*character == ')');
            depth == 0
        };
        return text.iter().position(closes).map_or(0, |end| end + 1);
    }
    let named = |(i, character): &(usize, &char)| {
        let joins = |marks: &[char]| {
            *i > 0
                && marks.contains(character)
                && text.get(i + 1).is_some_and(|next| "νXY".contains(*next))
        };
        (character.is_alphanumeric() && !"²³ₓᵧ".contains(**character)) || joins(&[',', '_'])
    };
    text.iter().enumerate().take_while(named).count()
}

fn latex(mut text: &[char], depth: usize) -> String {
    let mut out = String::new();
    while let [first, rest @ ..] = text {
        let length = if depth < 16 { operand(rest) } else { 0 };
        let letters = text.iter().take_while(|c| c.is_ascii_alphabetic()).count();
        let inner = || {
            latex(
                if rest[0] == '(' {
                    &rest[1..length - 1]
                } else {
                    &rest[..length]
                },
                depth + 1,
            )
        };
        let (piece, used) = match first {
            '√' if length > 0 => (format!(r"\sqrt{{{}}}", inner()), 1 + length),
            '_' | '^' if length > 0 => (format!("{{}}{first}{{{}}}", inner()), 1 + length),
            '*' if out.ends_with('y') => ("^*".into(), 1),
            _ if letters >= 3 => (
                format!(
                    r"\,\mathrm{{{}}}\,",
                    text[..letters].iter().collect::<String>()
                ),
                letters,
            ),
            'x' | 'y' | 'S' if rest.first().is_some_and(char::is_ascii_digit) => {
                (format!("{first}_{}", rest[0]), 2)
            }
            _ => match symbol(*first) {
                Some(command) => (
                    format!(
                        "{command}{}",
                        if command.starts_with('\\') { " " } else { "" }
                    ),
                    1,
                ),
                None if matches!(first, ' '..='~') => (first.to_string(), 1),
                None => (Notation::Latex.words(&first.to_string()), 1),
            },
        };
        out.push_str(&piece);
        text = &text[used..];
    }
    out
}

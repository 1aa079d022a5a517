//! Reading JSON as people write it: its numbers, limits on its lists, and errors that name the
//! field.

use minimax_check_core::error::{Error, NOT_UTF_8, nearest, require};
use minimax_check_core::limits::{DIMENSION, MAGNITUDE};
use minimax_check_lang::syntax::decimal;
use num_traits::{ToPrimitive, Zero};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};
use std::fmt;

/// Reads JSON into a type, with errors that name the field and the line.
pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    require!(!text.trim().is_empty(), "the file is empty");
    require!(!text.contains('\0'), "the file is {NOT_UTF_8}");
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|it| explain(text, it))?;
    reader.end().map_err(|it| Error::new(it.to_string()))?;
    Ok(value)
}

fn explain(text: &str, error: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let mut message = error.inner().to_string();
    if error.inner().is_eof() {
        message = format!("the file is cut short: {message}");
    } else if error.inner().is_syntax() {
        message = format!("{message}, {}", syntax_hint(text, error.inner()));
    }
    // serde quotes the unknown name first, and then the known ones.
    let mut names = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown field `yy`") {
        message +=
            ". Curvature in y comes from `mu`, and from `penalties` of the shape \"half-square\"";
    } else if message.starts_with("unknown")
        && let Some(meant) = names.next().and_then(|name| nearest(name, names))
    {
        message = format!("{message}. Did you mean `{meant}`?");
    }
    match error.path().to_string().trim_end_matches(['.', '?']) {
        "" => Error::new(message),
        path => Error::new(message).within(path),
    }
}

/// What stands at a syntax error and, for the things that people expect JSON to take, that it does
/// not.
fn syntax_hint(text: &str, error: &serde_json::Error) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1));
    let characters = line.unwrap_or("").char_indices();
    let rest = characters.skip_while(|(place, _)| place + 1 < error.column());
    let found: String = rest.map(|(_, character)| character).take(24).collect();
    let advice = match found.chars().next() {
        Some('N' | 'I') => ": a number must be finite, and not NaN",
        Some('/') if !found.starts_with("//") && !found.starts_with("/*") => {
            ": write a fraction in quotes, as \"1/3\""
        }
        Some('/' | '#') => ": JSON has no comments",
        Some('\'' | '“' | '”') => ": JSON takes straight double quotes",
        _ => "",
    };
    format!("where the file has {found:?}{advice}")
}

/// A JSON number, or one written as text: "0.5", or "1/3" for the nearest f64.
#[derive(Clone, Copy)]
pub(crate) struct JsonFloat(pub f64);

impl JsonFloat {
    pub fn new<E: de::Error>(value: f64) -> Result<Self, E> {
        if value.abs() <= MAGNITUDE {
            return Ok(Self(value));
        }
        let message = format!("{value:?} is refused: a number must be at most 1e100 in size");
        Err(E::custom(message))
    }

    pub fn parse<E: de::Error>(text: &str) -> Result<Self, E> {
        let plain = text.trim().replace('−', "-");
        let value = match plain.split_once('/') {
            Some((top, bottom)) => decimal(top)
                .zip(decimal(bottom).filter(|bottom| !bottom.is_zero()))
                .and_then(|(top, bottom)| (top / bottom).to_f64()),
            None => plain.parse().ok(),
        };
        let shown: String = text.chars().take(60).collect();
        let refusal = || E::custom(format!("{shown:?} is not a number such as 0.5 or \"1/3\""));
        Self::new(value.ok_or_else(refusal)?)
    }
}

impl<'de> Deserialize<'de> for JsonFloat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0.0))
    }
}

impl Visitor<'_> for JsonFloat {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number such as 0.5 or \"1/3\"")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        Self::new(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        Self::new(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        Self::new(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Self::parse(text)
    }
}

/// A list that is refused as soon as it passes its limit.
pub(crate) struct AtMost<T, const LIMIT: usize>(pub Vec<T>);

/// A point, or a row of a matrix.
pub(super) type List = AtMost<JsonFloat, DIMENSION>;

impl<const LIMIT: usize> AtMost<JsonFloat, LIMIT> {
    pub fn floats(&self) -> Vec<f64> {
        self.0.iter().map(|number| number.0).collect()
    }
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for AtMost<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for AtMost<T, LIMIT> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element()? {
            if self.0.len() == LIMIT {
                return Err(de::Error::custom(format_args!(
                    "the list is longer than the limit of {LIMIT}"
                )));
            }
            self.0.push(entry);
        }
        Ok(self)
    }
}

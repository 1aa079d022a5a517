//! The inputs in a case file.

use super::entries::{Entry, Input};
use super::json::{AtMost, JsonFloat};
use minimax_check_core::limits::{INPUTS, SAMPLES};
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use std::fmt;

#[derive(Default)]
pub(super) struct Inputs(pub Vec<Input>);

impl<'de> Deserialize<'de> for Inputs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Inputs {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of named inputs")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if self.0.iter().any(|input| input.name == name) {
                return Err(de::Error::custom(format_args!("duplicate field `{name}`")));
            }
            if self.0.len() == INPUTS {
                let message = format!("there are more than the limit of {INPUTS} inputs");
                return Err(de::Error::custom(message));
            }
            self.0.push(Input::new(&name, map.next_value()?));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = Entry;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number, a list of numbers or a word")
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Entry, E> {
                JsonFloat::new(value).map(|number| Entry::Number(number.0))
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Entry, E> {
                self.visit_f64(value as f64)
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Entry, E> {
                self.visit_f64(value as f64)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Entry, E> {
                let word = text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err();
                if word {
                    Ok(Entry::Word(text.into()))
                } else {
                    JsonFloat::parse(text).map(|number| Entry::Number(number.0))
                }
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, entries: A) -> Result<Entry, A::Error> {
                let list = AtMost::<JsonFloat, SAMPLES>(Vec::new()).visit_seq(entries)?;
                Ok(Entry::List(list.floats().into()))
            }
        }
        deserializer.deserialize_any(Any)
    }
}

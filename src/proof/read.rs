//! Reads the formulas, vectors and rules of a file, and holds what it spells out against a claim.

use crate::algebra::{Fraction, Region};
use crate::certificate::{Coefficients, Term, Weighted};
use crate::names::Meanings;
use crate::rules::form::{Form, Key, Vector};
use crate::rules::rule::{Fact, Setting};
use minimax_check_core::error::{Error, Result, quoted};
use serde::Deserialize;
use serde_json::Value;

pub fn number(region: &Region, text: &str) -> Result<Fraction> {
    let reason = "is no rational function of the claim's parameters";
    let unread = || Error::new(format!("{} {reason}", quoted(text)));
    region.read(text).ok_or_else(unread)
}

/// The first place, as in `/x/points/2`, at which a file says something else than is expected.
/// `agree` knows the formulas and forms that are only written otherwise.
pub(crate) fn difference(
    file: &Value,
    expected: &Value,
    agree: &impl Fn(&Value, &Value) -> bool,
) -> Option<String> {
    let inside = |place: String, a, b| Some(format!("/{place}{}", difference(a, b, agree)?));
    match (file, expected) {
        _ if file == expected || agree(file, expected) => None,
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            let part = |key| a.get(key).unwrap_or(file);
            b.iter()
                .find_map(|(key, b)| inside(key.clone(), part(key), b))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| inside(index.to_string(), &a[index], &b[index]))
        }
        _ => Some(String::new()),
    }
}

pub(crate) fn formulas_agree(region: &Region, a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|it| region.read(it.as_str()?));
    a.is_some() && a == b
}

pub struct Reader<'a> {
    pub setting: &'a Setting,
    pub meanings: Meanings,
}

impl Reader<'_> {
    pub fn vector(&self, coefficients: &Coefficients) -> Result<Vector> {
        let term = |(name, coefficient): (&String, &String)| {
            let unknown = || Error::new(format!("there is no symbol {}", quoted(name)));
            let symbol = self.meanings.symbols.get(name).ok_or_else(unknown)?;
            Ok((*symbol, number(&self.setting.region, coefficient)?))
        };
        coefficients.iter().map(term).collect()
    }

    pub(crate) fn fact(&self, weighted: &Weighted) -> Result<Fact> {
        let meanings = &self.meanings;
        let ranges = &self.setting.region.ranges;
        let rule = weighted.rule.clone().renamed(
            |name| match meanings.values.get(&name)? {
                Key::Value(site) => Some(*site),
                _ => None,
            },
            |name| meanings.points.get(&name).copied(),
            |name| meanings.symbols.get(&name).copied(),
            |name| ranges.iter().position(|it| it.claimed() == name),
        );
        rule.and_then(|it| self.setting.fact(it)).ok_or_else(|| {
            let rule = serde_json::to_string(&weighted.rule).unwrap_or_default();
            Error::new(format!("there is no inequality {}", quoted(&rule)))
        })
    }

    fn form(&self, terms: &Value) -> Option<Form> {
        let vector = |it| self.vector(it).ok();
        let mut sum = Form::default();
        for term in &Vec::<Term>::deserialize(terms).ok()? {
            let (times, form) = match term {
                Term::Value { times, value } => {
                    (times, Form::of(*self.meanings.values.get(value)?))
                }
                Term::Square { times, square } => (times, vector(square)?.square()),
                Term::Dot { times, dot } => (times, vector(&dot[0])?.dot(&vector(&dot[1])?)),
            };
            sum = sum + self.setting.region.read(times)? * form;
        }
        Some(sum)
    }

    pub(crate) fn agree(&self, a: &Value, b: &Value) -> bool {
        let forms_agree = || self.form(b).is_some_and(|b| self.form(a) == Some(b));
        formulas_agree(&self.setting.region, a, b) || forms_agree()
    }
}

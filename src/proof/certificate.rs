//! A proof as it is saved. The search hands this to the checker, and nothing else.
//! docs/proof-files.md specifies it.

use crate::rules::rule::Rule;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u32,
    /// The claim's own lines.
    pub claim_text: String,
    /// What multiplies every right side.
    pub scale: String,
    /// The one link that it is about, counting from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<usize>,
    /// For a reader, as are all notes. No check rests on them.
    pub notes: Vec<String>,
    /// One for each link, and that for each value of the whole numbers in turn.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub notes: Vec<String>,
    pub reading: Reading,
    pub parameters: Value,
    pub argument: Argument,
}

/// How a link becomes a setting. Each way is sound, and the search chooses one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// Whether a `min` or a `max` is a number on one side of both candidates, and not one of two cases.
    pub extrema: bool,
    /// Whether variables are changed so that roots become rational functions.
    pub roots: bool,
    /// Whether strong convexity is used as plain convexity.
    pub drops_mu_x: bool,
}

/// Every formula is a rational function of the parameters.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Argument {
    Sum(Box<Addition>),
    Cases {
        by: Division,
        parts: Vec<Argument>,
    },
    /// The claim divides by 0 here.
    Undefined,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Division {
    /// A parameter up to a value, and from that value on.
    Split { parameter: String, at: String },
    /// A parameter away from an end of its range, and at that end.
    End { parameter: String, upper: bool },
    /// A whole parameter from its second value on, and at its first.
    First { parameter: String },
    /// The first candidate of an `abs`, `min` or `max` being the larger, and the second.
    Branch { index: usize },
    /// One case, in which a further bound of a parameter stands in place of its end.
    Bound { parameter: String, index: usize },
}

/// The goal is the sum of the weighted inequalities and squares.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Addition {
    pub notes: Vec<String>,
    /// The class, the functions, the vectors, the points, what is given, and the goal.
    pub setting: Value,
    /// A factor of at most 1 on the goal's bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sharper: Option<String>,
    pub inequalities: Vec<Weighted>,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighted {
    #[serde(flatten)]
    pub rule: Rule<String, String, String, String>,
    pub weight: String,
}

/// The coefficient of each symbol.
pub type Coefficients = BTreeMap<String, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Square {
    pub vector: Coefficients,
    pub weight: String,
}

/// One term of a form.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(crate) enum Term {
    Value {
        times: String,
        value: String,
    },
    Square {
        times: String,
        square: Coefficients,
    },
    Dot {
        times: String,
        dot: [Coefficients; 2],
    },
}

impl Certificate {
    pub const FORMAT: u32 = 2;
}

//! A proof as it is saved. The search hands this to the checker, and nothing else.

use serde::{Deserialize, Serialize};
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
    /// One for each link, and that for each value of the whole numbers in turn.
    pub links: Vec<Argument>,
}

/// Every formula is a rational function of the parameters, written as in a claims file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Argument {
    /// The goal is the sum of these.
    Sum {
        /// A factor of at most 1 on the goal's bound.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sharper: Option<String>,
        inequalities: Vec<Weighted>,
        squares: Vec<Square>,
    },
    /// For a parameter up to a value, and from that value on.
    Split {
        parameter: String,
        at: String,
        parts: Box<[Argument; 2]>,
    },
    /// For a parameter away from an end of its range, and at that end.
    End {
        parameter: String,
        upper: bool,
        parts: Box<[Argument; 2]>,
    },
    /// For the first candidate of an `abs`, `min` or `max` being the larger, and the second.
    Branch {
        index: usize,
        parts: Box<[Argument; 2]>,
    },
    /// The claim divides by 0 here.
    Undefined,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighted {
    pub name: String,
    pub weight: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Square {
    /// The coefficient of each symbol.
    pub vector: BTreeMap<String, String>,
    pub weight: String,
}

impl Certificate {
    pub const FORMAT: u32 = 1;
}

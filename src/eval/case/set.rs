//! A set in a case file.

use super::json::{JsonFloat, List};
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits::DIMENSION;
use minimax_check_core::set::Set;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with one of `ball`, `box`, `simplex` and `whole`"
)]
pub(super) struct SetFile {
    ball: Option<BallFile>,
    r#box: Option<BoxFile>,
    simplex: Option<DimensionFile>,
    whole: Option<DimensionFile>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `center` and `radius`"
)]
struct BallFile {
    center: List,
    radius: JsonFloat,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `lower` and `upper`")]
struct BoxFile {
    lower: List,
    upper: List,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `dim`")]
struct DimensionFile {
    dim: JsonFloat,
}

impl DimensionFile {
    fn get(&self) -> Result<usize> {
        let JsonFloat(dim) = self.dim;
        require!(
            dim >= 0.0 && dim.fract() == 0.0,
            "`dim` is {dim}, but it must be a whole number"
        );
        require!(
            dim <= DIMENSION as f64,
            "`dim` is {dim}, above the limit of {DIMENSION}"
        );
        Ok(dim as usize)
    }
}

impl SetFile {
    /// An error names the field.
    pub fn into_set(self, field: &str) -> Result<Set> {
        let set = match (self.ball, self.r#box, self.simplex, self.whole) {
            (Some(ball), None, None, None) => Ok(Set::ball(&ball.center.floats(), ball.radius.0)),
            (None, Some(bounds), None, None) => {
                Ok(Set::between(&bounds.lower.floats(), &bounds.upper.floats()))
            }
            (None, None, Some(simplex), None) => simplex.get().map(Set::simplex),
            (None, None, None, Some(whole)) => whole.get().map(Set::whole),
            _ => Err(Error::new(
                "a set has exactly one of `ball`, `box`, `simplex` and `whole`",
            )),
        };
        set.map_err(|error| error.within(field))
    }
}

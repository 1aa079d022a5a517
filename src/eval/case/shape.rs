//! The shape of a term in a case file: a name, or a spline.

use super::json::{AtMost, JsonFloat};
use minimax_check_core::limits::KNOTS;
use minimax_check_core::objective::{Profile, Shape, Spline};
use serde::Deserialize;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use std::fmt;

pub(super) struct ShapeFile(pub Profile);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `knots` and `curvature`"
)]
struct SplineFile {
    knots: AtMost<JsonFloat, KNOTS>,
    curvature: AtMost<JsonFloat, { KNOTS + 1 }>,
}

struct AnyShape;

impl<'de> Deserialize<'de> for ShapeFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyShape).map(Self)
    }
}

impl<'de> Visitor<'de> for AnyShape {
    type Value = Profile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a shape, or an object with `spline`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Profile, E> {
        if name == "spline" {
            return Err(E::custom(
                r#"a spline is written {"spline": {"knots": […], "curvature": […]}}"#,
            ));
        }
        Shape::deserialize(name.into_deserializer()).map(Profile::Named)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Profile, A::Error> {
        let key: String = map
            .next_key()?
            .ok_or_else(|| de::Error::missing_field("spline"))?;
        let profile = if key == "spline" {
            let SplineFile { knots, curvature } = map.next_value()?;
            Spline {
                knots: knots.floats().into(),
                curvature: curvature.floats().into(),
            }
            .into()
        } else {
            // Format 1 also reads a name as {"sin": null}.
            let named = self
                .visit_str::<A::Error>(&key)
                .map_err(|_| de::Error::unknown_field(&key, &["spline"]))?;
            map.next_value::<()>().map(|()| named)?
        };
        match map.next_key::<String>()? {
            None => Ok(profile),
            Some(other) => Err(de::Error::custom(format_args!(
                "a shape has one field, but `{other}` follows `{key}`"
            ))),
        }
    }
}

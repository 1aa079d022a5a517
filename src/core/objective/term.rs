//! A coupling or a penalty: a shape, and the affine function of x and y that it is applied to.

use super::profile::Profile;
use crate::dense::{self, Coords};
use crate::enclosure::{Ball, Estimate, Interval, Side};
use crate::error::{Result, require};
use crate::limits::{check_numbers, check_vector};
use crate::set::Set;

/// Writes out a vector that was left out as zeros, and checks it.
pub(super) fn complete(field: &str, vector: &mut Coords, dim: usize, set: &str) -> Result<()> {
    if vector.is_empty() {
        *vector = dense::zeros(dim);
    }
    check_vector(field, vector, dim, set)
}

/// A coupling or a penalty. A penalty has no `e`.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub w: f64,
    pub shape: Profile,
    pub u: Coords,
    pub v: Coords,
    pub c: f64,
    pub e: f64,
}

impl Term {
    pub fn new(w: f64, shape: impl Into<Profile>, [u, v]: [&[f64]; 2], [c, e]: [f64; 2]) -> Self {
        Self {
            w,
            shape: shape.into(),
            u: u.into(),
            v: v.into(),
            c,
            e,
        }
    }

    /// u or v.
    #[inline]
    pub fn direction(&self, side: Side) -> &Coords {
        side.pair(&self.u, &self.v).0
    }

    /// Whether it depends on a player.
    pub fn moves(&self, side: Side) -> bool {
        dense::largest(self.direction(side)) > 0.0
    }

    pub(super) fn complete(&mut self, dim_x: usize, dim_y: usize) -> Result<()> {
        for (field, number) in [("w", self.w), ("c", self.c), ("e", self.e)] {
            check_numbers(field, &[number])?;
        }
        if let Some(spline) = self.shape.spline() {
            spline
                .check()
                .map_err(|error| error.within("shape.spline"))?;
        }
        complete("u", &mut self.u, dim_x, "x_set")?;
        complete("v", &mut self.v, dim_y, "y_set")
    }

    pub(super) fn check_convex(&self) -> Result<()> {
        require!(
            self.w >= 0.0,
            "`w` is {:?}, but f is concave in y only if a penalty has `w` ≥ 0, or the others make up for it on Y",
            self.w
        );
        match &self.shape {
            Profile::Named(shape) => {
                require!(
                    shape.is_convex(),
                    "`shape` is \"{}\", but a penalty takes \"softplus\" or \"half-square\", or a spline, unless the others make up for it on Y",
                    shape.name()
                );
            }
            Profile::Spline(spline) => {
                let least = spline.curvature.iter().copied().fold(0.0, f64::min);
                require!(
                    least >= 0.0,
                    "`curvature` holds {least:?}, but f is concave in y only if that of a penalty is 0 or more, or the others make up for it on Y"
                );
            }
        }
        Ok(())
    }

    /// ⟨u,x⟩ + c
    #[inline]
    pub(super) fn in_x(&self, x: Ball) -> Estimate {
        Estimate::dot(&self.u, x) + self.c
    }

    /// ⟨v,y⟩ + e
    #[inline]
    pub(super) fn in_y(&self, y: Ball) -> Estimate {
        Estimate::dot(&self.v, y) + self.e
    }

    /// ⟨u,x⟩ + ⟨v,y⟩ + c
    #[inline]
    pub(super) fn in_both(&self, x: Ball, y: Ball) -> Estimate {
        self.in_x(x) + Estimate::dot(&self.v, y)
    }

    /// The ranges of those three on sets.
    pub(super) fn range_in_x(&self, x_set: &Set) -> Interval {
        x_set.support(&self.u) + self.c
    }

    pub(super) fn range_in_y(&self, y_set: &Set) -> Interval {
        y_set.support(&self.v) + self.e
    }

    pub(super) fn range_in_both(&self, x_set: &Set, y_set: &Set) -> Interval {
        x_set.support(&self.u) + y_set.support(&self.v) + self.c
    }
}

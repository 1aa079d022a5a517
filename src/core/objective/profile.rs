//! The function of one variable in a term: a shape with a name, or a spline.

use super::shape::Shape;
use super::spline::Spline;
use crate::enclosure::{Estimate, Interval};

#[derive(Clone, Debug, PartialEq)]
pub enum Profile {
    Named(Shape),
    Spline(Box<Spline>),
}

impl From<Shape> for Profile {
    fn from(shape: Shape) -> Self {
        Self::Named(shape)
    }
}

impl From<Spline> for Profile {
    fn from(spline: Spline) -> Self {
        Self::Spline(spline.into())
    }
}

impl PartialEq<Shape> for Profile {
    #[inline]
    fn eq(&self, shape: &Shape) -> bool {
        matches!(self, Self::Named(named) if named == shape)
    }
}

/// Methods that a shape and a spline both have.
macro_rules! either {
    ($($method:ident($argument:ty) -> $result:ty;)*) => {$(
        #[inline(always)]
        pub fn $method(&self, t: $argument) -> $result {
            match self {
                Self::Named(shape) => shape.function().$method(t),
                Self::Spline(spline) => spline.$method(t),
            }
        }
    )*};
}

impl Profile {
    either! {
        value(Interval) -> Interval;
        slope(Interval) -> Interval;
        second_derivative(Interval) -> Interval;
        estimate_value(Estimate) -> Estimate;
        estimate_slope(Estimate) -> Estimate;
        derivatives(f64) -> (f64, f64);
    }

    /// The value in plain f64, for the solvers.
    #[inline(always)]
    pub fn at(&self, t: f64) -> f64 {
        match self {
            Self::Named(shape) => shape.function().value(t),
            Self::Spline(spline) => spline.at(t),
        }
    }

    pub fn spline(&self) -> Option<&Spline> {
        if let Self::Spline(spline) = self {
            Some(spline)
        } else {
            None
        }
    }

    pub fn spline_mut(&mut self) -> Option<&mut Spline> {
        if let Self::Spline(spline) = self {
            Some(spline)
        } else {
            None
        }
    }
}

//! The three forms of a set, and their sizes.

use crate::dense::{self, Coords};
use crate::enclosure::{Above, Interval, Vector, exact_dot, exact_norm, norm_above, pad};
use crate::error::{Result, require};
use crate::limits::{self, check_numbers};
use std::iter::zip;

/// A ball, a box, a probability simplex or a whole space. [`Problem::new`](crate::objective::Problem::new)
/// checks that it is not empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Set(#[doc(hidden)] pub Form);

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Ball {
        center: Coords,
        radius: f64,
    },
    /// A whole space is the box whose bounds are all infinite.
    Box {
        lower: Coords,
        upper: Coords,
    },
    Simplex {
        dim: usize,
    },
}

/// The absolute values of its entries.
fn farthest_corner(lower: &[f64], upper: &[f64]) -> Coords {
    let mut corner = dense::copy(upper);
    for (entry, lower) in zip(&mut corner, lower) {
        *entry = entry.max(-lower);
    }
    corner
}

impl Set {
    /// The points within `radius` of `center`.
    pub fn ball(center: &[f64], radius: f64) -> Self {
        Self(Form::Ball {
            center: dense::copy(center),
            radius,
        })
    }

    /// The box of points between `lower` and `upper` in every coordinate.
    pub fn between(lower: &[f64], upper: &[f64]) -> Self {
        Self(Form::Box {
            lower: dense::copy(lower),
            upper: dense::copy(upper),
        })
    }

    /// The points with `dim` nonnegative coordinates that sum to 1.
    pub fn simplex(dim: usize) -> Self {
        Self(Form::Simplex { dim })
    }

    /// All vectors with `dim` coordinates. A problem on it has no G, and no bound on a norm.
    pub fn whole(dim: usize) -> Self {
        // One more than the limit is enough to be refused.
        let bound = |end| vec![end; dim.min(limits::DIMENSION + 1)];
        Self::between(&bound(f64::NEG_INFINITY), &bound(f64::INFINITY))
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_whole(&self) -> bool {
        matches!(&self.0, Form::Box { lower, .. } if lower.first() == Some(&f64::NEG_INFINITY))
    }

    /// The number of coordinates of a point.
    #[inline]
    pub fn dim(&self) -> usize {
        match &self.0 {
            Form::Ball { center, .. } => center.len(),
            Form::Box { lower, .. } => lower.len(),
            Form::Simplex { dim } => *dim,
        }
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        let dim = self.dim();
        require!(dim > 0, "the set is empty: its dimension is 0");
        require!(
            dim <= limits::DIMENSION,
            "the dimension {dim} is above the limit of {}",
            limits::DIMENSION
        );
        match &self.0 {
            Form::Ball { center, radius } => {
                check_numbers("center", center)?;
                check_numbers("radius", &[*radius])?;
                require!(*radius >= 0.0, "the ball is empty: `radius` is {radius:?}");
            }
            Form::Box { .. } if self.is_whole() && *self == Self::whole(dim) => {}
            Form::Box { lower, upper } => {
                require!(
                    upper.len() == dim,
                    "`lower` has {dim} entries, but `upper` has {}",
                    upper.len()
                );
                check_numbers("lower", lower)?;
                check_numbers("upper", upper)?;
                for (lower, upper) in lower.iter().zip(upper) {
                    require!(
                        lower <= upper,
                        "the box is empty: `lower` {lower:?} is above `upper` {upper:?}"
                    );
                }
            }
            Form::Simplex { .. } => {}
        }
        Ok(())
    }

    /// A float point in the middle.
    #[doc(hidden)]
    #[inline]
    pub fn center(&self) -> Coords {
        let mut middle = dense::zeros(self.dim());
        match &self.0 {
            Form::Ball { center, .. } => return dense::copy(center),
            Form::Box { .. } if self.is_whole() => {}
            Form::Box { lower, upper } => {
                for (middle, (l, u)) in zip(&mut middle, zip(lower, upper)) {
                    *middle = (l + u) / 2.0;
                }
            }
            Form::Simplex { dim } => middle.fill(1.0 / *dim as f64),
        }
        middle
    }

    /// The least and greatest value of one coordinate.
    #[doc(hidden)]
    pub fn extent(&self, index: usize) -> Interval {
        match &self.0 {
            Form::Ball { center, radius } => Interval::around(center[index], *radius),
            Form::Box { lower, upper } => Interval::new(lower[index], upper[index]),
            Form::Simplex { dim } => Interval::new(if *dim == 1 { 1.0 } else { 0.0 }, 1.0),
        }
    }

    /// The sides of the least box around the set.
    #[doc(hidden)]
    pub fn extents(&self) -> impl Iterator<Item = Interval> {
        (0..self.dim()).map(|index| self.extent(index))
    }

    /// The same if the set is exactly that box.
    pub(crate) fn sides(&self) -> Option<Vec<Interval>> {
        let is_box = match &self.0 {
            Form::Ball { center, radius } => {
                let is_exact = |end: f64| (Interval::from(center[0]) + end).radius() == 0.0;
                *radius == 0.0 || (center.len() == 1 && is_exact(*radius) && is_exact(-radius))
            }
            Form::Box { .. } => true,
            Form::Simplex { dim } => *dim == 1,
        };
        is_box.then(|| self.extents().collect())
    }

    /// Encloses ⟨direction, p⟩ over the set: the support function, in both directions.
    #[doc(hidden)]
    pub fn support(&self, direction: &[f64]) -> Interval {
        match &self.0 {
            Form::Ball { center, radius } => {
                let reach = Above(*radius) * Above(exact_norm(direction).hi());
                exact_dot(direction, center) + Interval::new(-reach.0, reach.0)
            }
            Form::Box { .. } => zip(direction, self.extents()).map(|(a, p)| *a * p).sum(),
            Form::Simplex { .. } => direction
                .iter()
                .fold(direction[0].into(), |all, &entry| all.hull(entry.into())),
        }
    }

    /// An upper bound on the norm of a point.
    #[doc(hidden)]
    pub fn max_norm(&self) -> f64 {
        match &self.0 {
            Form::Ball { center, radius } => (exact_norm(center) + *radius).hi(),
            Form::Box { .. } if self.is_whole() => f64::INFINITY,
            Form::Box { lower, upper } => exact_norm(&farthest_corner(lower, upper)).hi(),
            Form::Simplex { .. } => 1.0,
        }
    }

    /// The same on its square.
    pub(crate) fn max_square(&self) -> f64 {
        match &self.0 {
            Form::Box { lower, upper } if !self.is_whole() => {
                let corner = farthest_corner(lower, upper);
                exact_dot(&corner, &corner).hi()
            }
            _ => Interval::new(0.0, self.max_norm()).square().hi(),
        }
    }

    /// An upper bound on the distance between two points.
    #[doc(hidden)]
    pub fn diameter(&self) -> f64 {
        match &self.0 {
            Form::Ball { radius, .. } => 2.0 * radius,
            Form::Box { lower, upper } if lower == upper => 0.0,
            Form::Box { lower, upper } => {
                norm_above(&Coords::from_iter(zip(lower, upper).map(|(l, u)| u - l)))
            }
            Form::Simplex { dim: 1 } => 0.0,
            Form::Simplex { .. } => pad(std::f64::consts::SQRT_2),
        }
    }

    /// The diameter as a claim sees it, with no rounding where none is needed. That of a whole
    /// space is undefined.
    #[doc(hidden)]
    pub fn exact_diameter(&self) -> Interval {
        match &self.0 {
            Form::Ball { radius, .. } => Interval::from(*radius) * 2.0,
            Form::Box { lower, upper } => {
                let side = |(lower, upper): (&f64, &f64)| (Interval::from(*upper) - *lower).hi();
                exact_norm(&lower.iter().zip(upper).map(side).collect::<Coords>())
            }
            Form::Simplex { dim: 1 } => Interval::ZERO,
            Form::Simplex { .. } => Interval::from(2.0).sqrt(),
        }
    }

    /// A ball that holds the whole set: what is known of a point when all else fails.
    #[doc(hidden)]
    pub fn hull(&self) -> Vector {
        let center = self.center();
        let radius = match &self.0 {
            Form::Ball { radius, .. } => *radius,
            Form::Box { .. } if self.is_whole() => f64::INFINITY,
            Form::Box { .. } => {
                exact_norm(&Coords::from_iter(self.extents().map(Interval::radius))).hi()
            }
            Form::Simplex { .. } => 1.0,
        };
        Vector::ball(center, radius)
    }

    /// Whether every point of the ball certainly belongs to the set.
    pub(crate) fn holds(&self, point: &Vector) -> bool {
        match &self.0 {
            Form::Ball { center, radius } => point.dist(&Vector::new(center)).hi() <= *radius,
            Form::Box { lower, upper } => point.center().iter().enumerate().all(|(i, &entry)| {
                let entry = Interval::around(entry, point.radius());
                lower[i] <= entry.lo() && entry.hi() <= upper[i]
            }),
            Form::Simplex { .. } => {
                let entries = || point.center().iter().copied();
                let total: Interval = entries().map(Interval::from).sum();
                point.radius() == 0.0 && total == Interval::ONE && entries().all(|p| p >= 0.0)
            }
        }
    }
}

//! What tells an overlap of equal sides from one of sides that are known too badly.
//!
//! The sides of an identity such as ‖a − b‖ ≤ 0 are all rounding error, so their own size is no
//! measure of their width. The measure is what the width would be if the quantities of the case
//! were known slightly less well. An evaluation that is *blurred* widens each of them by a small
//! share of its natural size. If the sides then get much wider, their width came from those
//! quantities; and if none of these was wide itself, the sides are equal as far as can be told.
//!
//! An accuracy goal is for the solve's own error. The error that an argument brings along, as in `ystar_S(prox_S(x))`,
//! is carried into the result and is not held against it.

use crate::enclosure::{Interval, Vector};
use std::cell::Cell;

/// A width up to this share of a size is narrow.
pub const NARROW: f64 = 1e-6;
/// The same where a prox was used, whose certificate takes a square root.
const NARROW_WITH_PROX: f64 = 1e-3;
/// The blur of a computed quantity, and that of an input or a constant, which only rounding can
/// spoil.
const BLUR: f64 = 10.0 * NARROW;
const INPUT_BLUR: f64 = 1e-9;
/// A prox and a supremum are blurred by this many times their own error too, and a supremum by at
/// least this share, which is ten times its goal.
const PROX_BLUR: f64 = 30.0;
const SUPREMUM_BLUR: f64 = 0.1;
/// The bounds on underflow leave widths up to about this, on quantities that are exactly 0.
const LEAST_SIZE: f64 = 1e-100;

pub struct Resolution {
    is_blurred: bool,
    /// The greatest radius of a quantity, as a share of its natural size.
    coarsest: Cell<f64>,
}

impl Resolution {
    pub fn new(is_blurred: bool) -> Self {
        Self {
            is_blurred,
            coarsest: Cell::new(0.0),
        }
    }

    #[inline]
    pub fn note(&self, radius: f64, size: f64) {
        if radius > NARROW * size {
            self.coarsest
                .set(self.coarsest.get().max(radius / size.max(LEAST_SIZE)));
        }
    }

    /// Whether every quantity so far was narrow.
    pub fn is_fine(&self, used_prox: bool) -> bool {
        self.coarsest.get() <= if used_prox { NARROW_WITH_PROX } else { NARROW }
    }

    #[inline]
    fn widen(&self, number: Interval, by: impl FnOnce() -> f64) -> Interval {
        if self.is_blurred {
            number + Interval::around(0.0, by())
        } else {
            number
        }
    }

    #[inline]
    pub fn vector(&self, vector: Vector, size: f64) -> Vector {
        self.note(vector.radius(), size);
        if self.is_blurred {
            vector.widened(BLUR * size.max(LEAST_SIZE))
        } else {
            vector
        }
    }

    #[inline]
    pub fn value(&self, value: Interval, size: f64) -> Interval {
        let size = size + value.abs().lo();
        self.note(value.hi() - value.lo(), size);
        self.widen(value, || BLUR * size.max(LEAST_SIZE))
    }

    pub fn prox(&self, point: Vector, size: f64) -> Vector {
        let own = if self.is_blurred {
            PROX_BLUR * point.radius()
        } else {
            0.0
        };
        self.vector(point, size).widened(own)
    }

    pub fn supremum(&self, value: Interval) -> Interval {
        self.widen(value, || {
            (SUPREMUM_BLUR * value.abs().hi()).max(PROX_BLUR * value.radius())
        })
    }

    #[inline]
    pub fn input(&self, number: Interval) -> Interval {
        self.widen(number, || INPUT_BLUR * number.abs().hi())
    }

    #[inline]
    pub fn input_point(&self, point: Vector, size: f64) -> Vector {
        if self.is_blurred {
            point.widened(INPUT_BLUR * size.max(LEAST_SIZE))
        } else {
            point
        }
    }

    /// A root, an exponential or a logarithm. A large one is no excuse for a large width, as in
    /// √(1e34 + 1e18) − 1e17.
    pub fn irrational(&self, number: Interval) -> Interval {
        self.widen(number, || INPUT_BLUR * number.abs().hi().min(1.0))
    }
}

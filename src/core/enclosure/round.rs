//! Arithmetic rounded upward, built on the exact error of rounding to nearest. To round down,
//! negate.

/// Below this size the error of a product may itself underflow, so it is not known exactly.
const UNDERFLOW: f64 = 1e-280;

/// a + b − fl(a + b), exactly (Knuth's two-sum). NaN on overflow.
#[inline]
pub(super) fn sum_error(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let b_part = sum - a;
    (a - (sum - b_part)) + (b - b_part)
}

/// A bound on |ab − fl(ab)| that is 0 when the product is exact.
#[inline]
pub(super) fn product_error(a: f64, b: f64) -> f64 {
    let product = a * b;
    if product.abs() >= UNDERFLOW {
        a.mul_add(b, -product).abs()
    } else if a == 0.0 || b == 0.0 {
        0.0
    } else {
        UNDERFLOW * f64::EPSILON
    }
}

/// `nearest` if the true value is known not to exceed it, else the next float.
#[inline]
fn above(nearest: f64, error: f64) -> f64 {
    let is_enough = error <= 0.0;
    if !nearest.is_normal() {
        return if is_enough {
            nearest
        } else {
            nearest.next_up()
        };
    }
    // The sign of an error is as good as random, so this takes no branch on it.
    let bits = nearest.to_bits() as i64;
    f64::from_bits((bits + i64::from(!is_enough) * (bits >> 63 | 1)) as u64)
}

#[inline]
pub(super) fn add_up(a: f64, b: f64) -> f64 {
    above(a + b, sum_error(a, b))
}

#[inline]
pub(super) fn add_down(a: f64, b: f64) -> f64 {
    -add_up(-a, -b)
}

/// The step up from a result that underflowed. A negative result stays at or below 0.
fn above_tiny(nearest: f64) -> f64 {
    if nearest == 0.0 && nearest.is_sign_negative() {
        0.0
    } else {
        nearest.next_up()
    }
}

/// An infinite end stands for a finite number too large to hold, so its product with 0 is 0.
#[inline]
pub(super) fn mul_up(a: f64, b: f64) -> f64 {
    let product = a * b;
    if product.abs() >= UNDERFLOW {
        above(product, a.mul_add(b, -product))
    } else if (a == 0.0 && !b.is_nan()) || (b == 0.0 && !a.is_nan()) {
        0.0
    } else {
        above_tiny(product)
    }
}

#[inline]
pub(super) fn mul_down(a: f64, b: f64) -> f64 {
    -mul_up(-a, b)
}

/// Both, from one exact error.
#[inline]
pub(super) fn product_bounds(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    if product.abs() >= UNDERFLOW {
        let error = a.mul_add(b, -product);
        (-above(-product, -error), above(product, error))
    } else {
        (mul_down(a, b), mul_up(a, b))
    }
}

/// For b > 0.
#[inline]
pub(super) fn div_up(a: f64, b: f64) -> f64 {
    let quotient = a / b;
    if a.abs() >= UNDERFLOW && quotient.abs() >= UNDERFLOW {
        above(quotient, (-quotient).mul_add(b, a))
    } else if a == 0.0 {
        0.0
    } else {
        above_tiny(quotient)
    }
}

/// The floats on either side of √a, for a ≥ 0.
#[inline]
pub(super) fn sqrt_bounds(a: f64) -> (f64, f64) {
    let root = a.sqrt();
    if a == 0.0 {
        return (0.0, 0.0);
    }
    let error = if a >= UNDERFLOW {
        (-root).mul_add(root, a)
    } else {
        f64::NAN
    };
    (-above(-root, -error), above(root, error))
}

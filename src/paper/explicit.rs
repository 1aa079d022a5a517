//! The theorems with their constants written out. Every value of a free parameter gives a valid
//! bound, so a minimiser that is a little off is safe.

use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Result, require};
use minimax_check_core::objective::Constants;

/// The least value that a golden-section search finds of a function of e^t, for t from −`span` to
/// `top`.
fn least(span: f64, top: f64, function: impl Fn(Interval) -> Interval) -> Interval {
    let at = |t: f64| (t, function(libm::exp(t).into()));
    let better =
        |a: &(f64, Interval), b: &(f64, Interval)| a.1.hi() < b.1.hi() || !b.1.is_defined();
    let mut low = -span;
    let mut high = top;
    let mut inner = [0.382, 0.618].map(|share| at(low + share * (high - low)));
    while high - low > 0.02 {
        if better(&inner[0], &inner[1]) {
            high = inner[1].0;
            inner = [at(low + 0.382 * (high - low)), inner[0]];
        } else {
            low = inner[0].0;
            inner = [inner[1], at(low + 0.618 * (high - low))];
        }
    }
    inner[usize::from(!better(&inner[0], &inner[1]))].1
}

/// The least of `radius_cost`·υ + `entropy_cost`·√(2 log Q) over the nets of X.
///
/// By volume there is a υ-net with Q ≤ (1 + 2√D_X/υ)ᵈ points, and for υ = √D_X the projection of 0
/// is one by itself.
fn best_net(
    D_X: Interval,
    dim: Interval,
    radius_cost: Interval,
    entropy_cost: Interval,
) -> Interval {
    let whole = radius_cost * D_X.sqrt();
    // The best υ/√D_X is near the ratio of the two costs.
    let span = 8.0 - libm::log(entropy_cost.hi() / whole.hi()).clamp(-600.0, 0.0);
    least(if span.is_nan() { 8.0 } else { span }, 0.0, |share| {
        whole * share + entropy_cost * (2.0 * dim * (1.0 + 2.0 / share).ln()).sqrt()
    })
    .min(whole)
}

/// The least value over 0 < ν < L.
fn best_nu(L: Interval, bound: impl Fn(Interval) -> Interval) -> Interval {
    least(300.0, 20.0, |odds| {
        bound((L * odds / (1.0 + odds)).mid().into())
    })
}

/// The right side of (30).
pub(super) fn mean_gap(constants: Constants, kappa: Interval, n: Interval) -> Interval {
    (1.0 + Interval::from(8.0).sqrt() * kappa) * constants.G / n.sqrt()
}

/// The right side of (34).
pub(super) fn theorem_3_1(constants: Constants, dim: Interval, n: Interval) -> Interval {
    let Constants { L, mu, G, D_X, .. } = constants;
    let kappa = L / mu;
    let sigma = (2.0 * kappa + 1.0) * G / n.sqrt();
    best_net(D_X, dim, 2.0 * L * (1.0 + kappa), sigma) + mean_gap(constants, kappa, n)
}

/// L̂ₓ²/m² + L̂ᵧ²/(νm) with m = 1/λ − L, which recurs from (40) on.
pub(super) fn V(constants: Constants, lambda: Interval, nu: Interval) -> Interval {
    let Constants { L, G, D_X, D_Y, .. } = constants;
    let m = 1.0 / lambda - L;
    ((G + 2.0 * D_X.sqrt() / lambda) / m).square() + (G + nu * D_Y.sqrt()).square() / (nu * m)
}

/// The right side of (43) at λ = 1/(2L), keeping the denominator 1 − λ(L + ν) that its valid steps
/// give.
pub(super) fn theorem_3_2(constants: Constants, dim: Interval, n: Interval) -> Interval {
    let Constants { L, D_X, D_Y, .. } = constants;
    best_nu(L, |nu| {
        let deviation = 2.0 * L * (V(constants, 0.5 / L, nu) / n).sqrt();
        let bias = 4.0 * L * (nu * D_Y / (L - nu)).sqrt();
        bias + best_net(D_X, dim, 8.0 * L.square() / (L - nu), deviation)
            + Interval::from(32.0).sqrt().sqrt() * deviation
    })
}

/// The least n for which Theorem 3.1 (μ > 0) or Theorem 3.2 (μ = 0) guarantees uniform convergence
/// to within `epsilon`, with X of dimension `dim`. It is a whole number, which may be too large for
/// an integer type.
///
/// # Errors
/// If a constant is out of range, or n would be above 1e300.
pub fn sample_size(
    epsilon: f64,
    dim: usize,
    L: f64,
    mu: f64,
    G: f64,
    D_X: f64,
    D_Y: f64,
) -> Result<f64> {
    for (name, value) in [("epsilon", epsilon), ("dim", dim as f64), ("L", L)] {
        require!(
            value > 0.0 && value <= 1e100,
            "`{name}` is {value}, but it must be positive and at most 1e100"
        );
    }
    for (name, value) in [("mu", mu), ("G", G), ("D-X", D_X), ("D-Y", D_Y)] {
        require!(
            (0.0..=1e100).contains(&value),
            "`{name}` is {value:?}, but it must be from 0 to 1e100"
        );
    }
    require!(
        mu <= L,
        "`mu` is {mu}, above `L` = {L}, but no L-smooth function is more than L-strongly concave"
    );
    let constants = Constants::from([L, mu, G, D_X, D_Y].map(Interval::from));
    let theorem = if mu > 0.0 { theorem_3_1 } else { theorem_3_2 };
    let enough = |n: f64| theorem(constants, (dim as f64).into(), n.into()).hi() <= epsilon;
    let mut few = 0.0;
    let mut many = 1.0;
    while !enough(many) {
        require!(
            many < 1e300,
            "`epsilon` is {epsilon:?}, for which n is above 1e300"
        );
        few = many;
        many *= 256.0;
    }
    while many - few > (many * 1e-9).max(1.0) {
        let middle = ((few + many) / 2.0).floor();
        *(if enough(middle) { &mut many } else { &mut few }) = middle;
    }
    Ok(many)
}

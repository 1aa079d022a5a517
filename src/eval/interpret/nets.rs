//! The nets of a claim on one case. Of all nets, a test tries a grid.

use crate::given::Given;
use minimax_check_core::certify;
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::limits;

/// With `is_small`, one that is certainly within the covering bound. The case is skipped if none is
/// found.
pub(super) fn net(given: &Given, radius: Interval, is_small: bool) -> Vec<Vector> {
    let context = &given.context;
    context.usage_mut().needs.supremum = true;
    let set = context.problem.x_set();
    let reach = given.D(Side::X).sqrt();
    let origin = || {
        let zero = Vector::new(&vec![0.0; set.dim()]);
        vec![set.enclose_projection(&zero).known_in(Side::X)]
    };
    if is_small && radius.lo() >= reach.hi() && radius.lo() > 0.0 {
        return origin();
    }
    let most = match radius.hi() < reach.lo() {
        true => (1.0 + 2.0 * reach / radius).pow(given.dim()).lo(),
        false => 1.0,
    };
    let grid = (radius.lo() > 0.0).then(|| certify::net(set, radius.lo(), limits::TEXT_NET));
    let grid = grid
        .flatten()
        .filter(|it| !is_small || it.len() as f64 <= most);
    grid.unwrap_or_else(|| {
        context.skip(format!(
            "no net of this radius was found, among the grids of up to {} points",
            limits::TEXT_NET
        ));
        origin()
    })
}

/// A ball around every point of the net that may be nearest to one of `point`.
pub(super) fn nearest(net: &[Vector], point: &Vector) -> Vector {
    let distance = |it: &&Vector| it.dist(point).hi();
    let best = net
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let best = best.expect("a net has a point");
    let may_tie = |it: &&Vector| !std::ptr::eq(*it, best) && it.dist(point).lo() <= distance(&best);
    let spread = net.iter().filter(may_tie).map(|it| it.dist(best).hi());
    let enclosure = best.clone().widened(spread.fold(0.0, f64::max));
    match distance(&best).is_nan() {
        true => point.clone(),
        false => enclosure.known_in(Side::X),
    }
}

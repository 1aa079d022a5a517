//! A guess, in plain floats, at the weights with which paraboloids of one curvature make up their convex hull at a
//! point. They minimise a convex quadratic on a simplex, which is done by active sets and conjugate directions.

use crate::dense::{self, Coords};

/// A direction that is this much shorter than it was before it was made orthogonal counts as 0.
const DEPENDENT: f64 = 1e-9;

/// At one point.
pub(super) struct Paraboloid {
    pub value: f64,
    pub gradient: Coords,
}

/// A change of the weights, and the change of the mean gradient that it makes.
struct Direction {
    weights: Coords,
    gradient: Coords,
}

pub(super) fn mean(paraboloids: &[Paraboloid], weights: &[f64]) -> Coords {
    let mut mean = dense::zeros(paraboloids[0].gradient.len());
    for (paraboloid, weight) in paraboloids.iter().zip(weights) {
        dense::axpy(&mut mean, *weight, &paraboloid.gradient);
    }
    mean
}

fn used(weights: &[f64]) -> Vec<usize> {
    (0..weights.len()).filter(|it| weights[*it] > 0.0).collect()
}

/// From the first of some members towards each other one, with orthogonal changes of the gradient.
fn directions(paraboloids: &[Paraboloid], members: &[usize]) -> Vec<Direction> {
    let mut directions = Vec::<Direction>::new();
    for &member in members.iter().skip(1) {
        let mut weights = dense::zeros(paraboloids.len());
        (weights[members[0]], weights[member]) = (-1.0, 1.0);
        let mut gradient = mean(paraboloids, &weights);
        let length = dense::norm(&gradient);
        for earlier in &directions {
            let square = dense::dot(&earlier.gradient, &earlier.gradient);
            if square > 0.0 {
                let share = -dense::dot(&gradient, &earlier.gradient) / square;
                dense::axpy(&mut gradient, share, &earlier.gradient);
                dense::axpy(&mut weights, share, &earlier.weights);
            }
        }
        if dense::norm(&gradient) <= DEPENDENT * length {
            gradient.fill(0.0);
        }
        directions.push(Direction { weights, gradient });
    }
    directions
}

/// Orthogonal vectors that span the face of the hull.
pub(super) fn face(
    paraboloids: &[Paraboloid],
    weights: &[f64],
) -> impl Iterator<Item = Coords> + use<> {
    let directions = directions(paraboloids, &used(weights)).into_iter();
    directions
        .map(|it| it.gradient)
        .filter(|it| dense::dot(it, it) > 0.0)
}

/// Moves along a direction for as long as that gains, and says whether a weight has reached 0 on the way.
fn is_blocked(weights: &mut [f64], direction: &Direction, scores: &[f64], spread: f64) -> bool {
    let slope = dense::dot(&direction.weights, scores);
    let sign = -slope.signum();
    let mut length = slope.abs() * spread / dense::dot(&direction.gradient, &direction.gradient);
    if length.is_nan() {
        return false;
    }
    let mut block = None;
    for (index, change) in direction.weights.iter().enumerate() {
        if sign * change < 0.0 && weights[index] < length * change.abs() {
            (length, block) = (weights[index] / change.abs(), Some(index));
        }
    }
    dense::axpy(weights, sign * length, &direction.weights);
    block.map(|index| weights[index] = 0.0).is_some()
}

/// `spread` is the curvature of the paraboloids, less that of the hull's faces.
pub(super) fn weights(paraboloids: &[Paraboloid], spread: f64) -> Coords {
    let lowest = |values: &[f64]| dense::arg_max(&Coords::from_iter(values.iter().map(|it| -it)));
    let mut weights = dense::zeros(paraboloids.len());
    weights[lowest(&Coords::from_iter(paraboloids.iter().map(|it| it.value)))] = 1.0;
    let mut is_best_on_face = true;
    for _ in 0..8 * paraboloids.len() {
        let mean = mean(paraboloids, &weights);
        let score = |it: &Paraboloid| {
            it.value - dense::distance(&it.gradient, &mean).powi(2) / (2.0 * spread)
        };
        let scores = Coords::from_iter(paraboloids.iter().map(score));
        let mut members = used(&weights);
        if is_best_on_face {
            let entering = lowest(&scores);
            if members.contains(&entering) {
                break;
            }
            members.push(entering);
        }
        is_best_on_face = !directions(paraboloids, &members)
            .iter()
            .any(|it| is_blocked(&mut weights, it, &scores, spread));
    }
    weights
}

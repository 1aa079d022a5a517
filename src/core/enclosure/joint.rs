//! A pair (x, y) whose two errors are bounded together.
//!
//! With a ball for each part alone, an error that moves from one part to the other is counted in
//! both, and so doubles with each step of an algorithm.

use super::interval::Interval;
use super::round::{add_up, mul_up};
use super::vector::{Vector, exact_norm};

#[derive(Clone, Debug)]
pub struct Joint {
    pub parts: [Vector; 2],
    /// A bound on the distance from the pair of centres to the true pair.
    radius: f64,
}

fn hypot(a: f64, b: f64) -> f64 {
    if a.max(b) == f64::INFINITY {
        a + b
    } else {
        exact_norm(&[a, b]).hi()
    }
}

impl Joint {
    pub fn new(parts: [Vector; 2]) -> Self {
        let radius = hypot(parts[0].radius(), parts[1].radius());
        Self { parts, radius }
    }

    /// The image of a pair under some map. `image` encloses that of its centres, and the true image
    /// is within `moved` of that, and within `each` in each part.
    pub fn carried(image: [Vector; 2], each: [f64; 2], moved: f64) -> Self {
        let radius = add_up(hypot(image[0].radius(), image[1].radius()), moved);
        let [x, y] = image;
        let parts = [x.widened(each[0]), y.widened(each[1])];
        let mut joint = Self::new(parts.map(|part| part.narrowed(radius)));
        if radius < joint.radius {
            joint.radius = radius;
        }
        joint
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// self + sign·other, for a sign of ±1.
    pub fn plus(&self, sign: f64, other: &Self) -> Self {
        let sum = |k: usize| {
            let [a, b] = [self, other].map(|it| it.parts[k].centered());
            if sign > 0.0 { a + b } else { a - b }
        };
        let each = |k: usize| add_up(self.parts[k].radius(), other.parts[k].radius());
        let moved = add_up(self.radius, other.radius);
        Self::carried([0, 1].map(sum), [0, 1].map(each), moved)
    }

    pub fn times(&self, factor: Interval) -> Self {
        let size = factor.abs().hi();
        Self::carried(
            self.parts.each_ref().map(|part| factor * part.centered()),
            self.parts
                .each_ref()
                .map(|part| mul_up(size, part.radius())),
            mul_up(size, self.radius),
        )
    }

    /// (x, −y)
    pub fn reflected(self) -> Self {
        let [x, y] = self.parts;
        Self {
            parts: [x, -y],
            radius: self.radius,
        }
    }

    pub fn norm(&self) -> Interval {
        let [x, y] = &self.parts;
        let centers = x.centered().join(&y.centered());
        centers.widened(self.radius).norm()
    }

    pub fn dot(&self, other: &Self) -> Interval {
        self.parts[0].dot(&other.parts[0]) + self.parts[1].dot(&other.parts[1])
    }
}

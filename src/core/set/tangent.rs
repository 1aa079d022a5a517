//! The length of a vector's projection onto the tangent cone at a point. It jumps at a face. Where the face of a
//! point is open, it lies between the lengths for the least cone and for the greatest.

use super::form::{Form, Set};
use crate::enclosure::{Face, Interval, Vector, exact_norm};
use num_rational::BigRational;
use num_traits::{One, Signed};
use std::iter::zip;

fn exact(value: f64) -> BigRational {
    BigRational::from_float(value).expect("an input is finite")
}

/// On a simplex, with the entries that are 0: the least of Σ (gᵢ − τ)², in which those count only above τ. That is
/// 2-strongly convex in τ.
fn on_simplex(g: &[f64], is_zero: &[bool]) -> Interval {
    let mut level = f64::NEG_INFINITY;
    for _ in 0..g.len() {
        let counted = || zip(g, is_zero).filter(|it| !it.1 || *it.0 >= level);
        level = counted().map(|it| it.0).sum::<f64>() / counted().count().max(1) as f64;
    }
    let excess = |(entry, is_zero): (&f64, &bool)| match Interval::from(*entry) - level {
        above if *is_zero => above.max(0.0),
        above => above,
    };
    let excesses = || zip(g, is_zero).map(excess);
    let most: Interval = excesses().map(Interval::square).sum();
    let least = match is_zero.contains(&false) {
        true => (most - excesses().sum::<Interval>().square()).max(0.0),
        false => Interval::ZERO,
    };
    least.hull(most).sqrt()
}

impl Set {
    /// The face of a point of the set, as far as a vector of its normal cone shows it.
    pub(crate) fn face_by_normal(&self, normal: &Vector) -> Face {
        let entries = normal.entries();
        let greatest = entries
            .iter()
            .fold(f64::NEG_INFINITY, |most, it| it.lo().max(most));
        Face::on(|place| match &self.0 {
            Form::Ball { .. } => place == 0 && normal.norm().lo() > 0.0,
            Form::Box { .. } => entries.get(place).is_some_and(|it| it.abs().lo() > 0.0),
            Form::Simplex { .. } => entries.get(place).is_some_and(|it| it.hi() < greatest),
        })
    }

    /// That of the exact projection of some numbers.
    #[doc(hidden)]
    pub fn face_of(&self, numbers: &[f64]) -> Face {
        match &self.0 {
            Form::Ball { center, radius } => {
                let squares = zip(numbers, center).map(|(a, b)| (exact(*a) - exact(*b)).pow(2));
                match squares.sum::<BigRational>() < exact(*radius).pow(2) {
                    true => Face::INSIDE,
                    false => Face::on(|place| place == 0),
                }
            }
            Form::Simplex { .. } if numbers.iter().all(|it| *it >= 0.0) => {
                let total: BigRational = numbers.iter().copied().map(exact).sum();
                match (total - BigRational::one()).is_negative() {
                    true => Face::INSIDE,
                    false => Face::on(|place| numbers.get(place) == Some(&0.0)),
                }
            }
            _ => Face::default(),
        }
    }

    /// For a point of the set. The length changes by no more than the vector does.
    pub(crate) fn tangent_length(&self, point: &Vector, vector: &Vector) -> Interval {
        let (g, entries, face) = (vector.center(), point.entries(), point.face);
        // For the cone that is certain, and for the one that is possible.
        let lengths = [true, false].map(|is_certain| match (self.sides(), &self.0) {
            (Some(sides), _) => {
                let entry = |i: usize| {
                    let (own, side) = (entries[i], sides[i]);
                    let may = [own.lo() <= side.lo(), own.hi() >= side.hi()];
                    let must = [own.hi() <= side.lo(), own.lo() >= side.hi()];
                    let end = usize::from(g[i] > 0.0);
                    let is_held =
                        must[end] || side.radius() == 0.0 || (face.is_on(i) && !may[1 - end]);
                    let is_held = if is_certain { is_held } else { may[end] };
                    if is_held { 0.0 } else { g[i] }
                };
                exact_norm(&Vec::from_iter((0..g.len()).map(entry)))
            }
            (None, Form::Ball { center, radius }) => {
                let outward = (point - Vector::new(center)) / *radius;
                let is_on = match is_certain {
                    true => face.is_on(0) || outward.norm().lo() >= 1.0,
                    false => face != Face::INSIDE && outward.norm().hi() >= 1.0,
                };
                let push = f64::from(is_on) * vector.centered().dot(&outward).max(0.0);
                (vector.centered() - push * outward).norm()
            }
            _ => {
                let is_zero = |(i, own): (usize, &Interval)| match is_certain {
                    true => face.is_on(i) || own.hi() <= 0.0,
                    false => face != Face::INSIDE && own.lo() <= 0.0,
                };
                on_simplex(g, &Vec::from_iter(entries.iter().enumerate().map(is_zero)))
            }
        });
        (lengths[0].hull(lengths[1]) + Interval::around(0.0, vector.radius())).max(0.0)
    }
}

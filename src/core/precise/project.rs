//! Projections to any precision.

use super::number::Precise;
use crate::set::{Form, Set};

/// None if a ball is too small for these bits.
pub fn project(set: &Set, point: &[Precise]) -> Option<Vec<Precise>> {
    let of = |it: f64| point[0].like(it);
    Some(match &set.0 {
        _ if set.is_whole() => point.into(),
        Form::Box { lower, upper } => {
            let clamp = |(k, it): (usize, &Precise)| it.max(&of(lower[k])).min(&of(upper[k]));
            point.iter().enumerate().map(clamp).collect()
        }
        Form::Ball {
            center,
            radius: 0.0,
        } => center.iter().map(|it| of(*it)).collect(),
        Form::Ball { center, radius } => {
            let offsets = Vec::from_iter(point.iter().zip(center).map(|(p, c)| p - &of(*c)));
            let distance = Precise::norm(&offsets, point[0].bits());
            let share = of(*radius).over(&distance.max(&of(*radius)))?;
            Vec::from_iter(
                offsets
                    .iter()
                    .zip(center)
                    .map(|(p, c)| &of(*c) + &(&share * p)),
            )
        }
        Form::Simplex { .. } => {
            let level = level(point)?;
            Vec::from_iter(point.iter().map(|it| (it - &level).max(&of(0.0))))
        }
    })
}

/// The θ for which the positive parts of p − θ sum to 1. It is the greatest (s − 1)/k, where s is a sum of k
/// entries, and so it moves no more than an entry does.
fn level(point: &[Precise]) -> Option<Precise> {
    let mut centers = Vec::from_iter(point.iter().map(Precise::centered));
    centers.sort_by(|a, b| b.compare(a));
    let mut excess = point[0].like(-1.0);
    let mut level = &centers[0] + &excess;
    for (index, center) in centers.iter().enumerate() {
        excess = &excess + center;
        level = level.max(&excess.over(&excess.like(index as f64 + 1.0))?);
    }
    let deviation = point
        .iter()
        .map(Precise::deviation)
        .reduce(|a, b| a.max(&b))?;
    Some(level.widened(&deviation))
}

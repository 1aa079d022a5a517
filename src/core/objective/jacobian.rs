//! All the Jacobians that V has on a region: a fixed matrix, plus multiples of others whose factors stay in
//! intervals. A convex function of the Jacobian is greatest with each factor at an end.

use super::spectral::interval_norm;
use crate::enclosure::Interval;
use std::ops::Range;

/// The factors whose two ends are both tried. Any further one widens the entries.
const ENUMERATED: usize = 4;

/// Stored by rows.
pub type Entries = Vec<Interval>;

pub struct Jacobian {
    dim: usize,
    fixed: Entries,
    varying: Vec<(Interval, Entries)>,
}

fn add(entries: &mut Entries, factor: Interval, other: &Entries) {
    for (entry, other) in entries.iter_mut().zip(other) {
        *entry = *entry + factor * *other;
    }
}

impl Jacobian {
    pub(super) fn new(fixed: Entries) -> Self {
        Self {
            dim: fixed.len().isqrt(),
            fixed,
            varying: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, factor: Interval, entry: impl Fn(usize, usize) -> Interval) {
        let dim = self.dim;
        let entries = Entries::from_iter((0..dim * dim).map(|it| entry(it / dim, it % dim)));
        // A factor that only rounding has widened is not worth its two ends.
        if factor.hi() - factor.lo() <= 1e-14 * factor.abs().lo() {
            add(&mut self.fixed, factor, &entries);
        } else if entries.iter().any(|it| *it != Interval::ZERO) {
            self.varying.push((factor, entries));
        }
    }

    /// Holds them all, entry by entry.
    pub fn hull(mut self) -> Entries {
        for (factor, entries) in &self.varying {
            add(&mut self.fixed, *factor, entries);
        }
        self.fixed
    }

    /// Each Jacobian is a convex combination of matrices that these hold.
    pub(super) fn corners(&self) -> impl Iterator<Item = Entries> {
        let corner = |ends: usize| {
            let mut corner = self.fixed.clone();
            for (index, (factor, entries)) in self.varying.iter().enumerate() {
                let factor = match index < ENUMERATED {
                    true => [factor.lo(), factor.hi()][ends >> index & 1].into(),
                    false => *factor,
                };
                add(&mut corner, factor, entries);
            }
            corner
        };
        (0..1 << self.varying.len().min(ENUMERATED)).map(corner)
    }

    /// Bounds the norm of one block of each.
    pub(super) fn block_norm(&self, rows: Range<usize>, columns: Range<usize>) -> Interval {
        let norm = |corner: Entries| {
            let row = |i: usize| &corner[i * self.dim..][columns.clone()];
            interval_norm(rows.clone().flat_map(row).copied(), columns.len())
        };
        self.corners().map(norm).fold(Interval::ZERO, Interval::max)
    }

    pub(super) fn norm(&self) -> Interval {
        self.block_norm(0..self.dim, 0..self.dim)
    }
}

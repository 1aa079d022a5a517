//! The σ of a model: a bound on the spread of the rows' gradients, on all of X × Y.
//!
//! With d the step from the centre of X × Y, a row's gradient is b + A·d + r, where ‖r‖ ≤ ρ. The root of
//! a variance is a seminorm, so σ ≤ √Var(b + A·d) + √(Eρ²), and the first term is the root of a
//! quadratic form in (1, d).

use super::expansion::Expansion;
use super::features::Row;
use super::tape::Tape;
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::objective::{Atom, interval_norm};
use rayon::prelude::*;
use std::ops::Range;

/// The products of intervals that the matrices A may take. Past that they are left to ρ.
const WORK: usize = 50_000_000;
/// The rows are added up in so many parts, whatever the number of threads.
const PARTS: usize = 16;

/// Sums over some rows, of W = [b A], of WᵀW and of ρ².
struct Moments {
    width: usize,
    first: Vec<Interval>,
    second: Vec<Interval>,
    rest: Interval,
}

impl Moments {
    fn new(height: usize, width: usize) -> Self {
        Self {
            width,
            first: vec![Interval::ZERO; height * width],
            second: vec![Interval::ZERO; width * width],
            rest: Interval::ZERO,
        }
    }

    fn add_square(&mut self, factor: Interval, matrix: &[Interval]) {
        for row in matrix.chunks(self.width) {
            let entries = row.iter().enumerate();
            let entries = Vec::from_iter(entries.filter(|it| *it.1 != Interval::ZERO));
            for &(i, a) in &entries {
                let scaled = factor * *a;
                for &(j, b) in &entries {
                    let sum = &mut self.second[i * self.width + j];
                    *sum = *sum + scaled * *b;
                }
            }
        }
    }

    fn add(&mut self, Expansion { matrix, rest }: &Expansion) {
        add_entries(&mut self.first, matrix);
        self.add_square(Interval::ONE, matrix);
        self.rest = self.rest + rest.square();
    }

    fn merge(mut self, other: Self) -> Self {
        add_entries(&mut self.first, &other.first);
        add_entries(&mut self.second, &other.second);
        self.rest = self.rest + other.rest;
        self
    }

    /// The columns of W come in groups, and the part of (1, d) for each has a bound on its norm.
    fn deviation(mut self, count: f64, groups: &[(Range<usize>, Interval)]) -> Interval {
        let sum = std::mem::take(&mut self.first);
        self.add_square(-Interval::ONE / count, &sum);
        let mut variance = Interval::ZERO;
        for (rows, a) in groups {
            for (columns, b) in groups {
                let row = |i: usize| &self.second[i * self.width..][columns.clone()];
                let block = rows.clone().flat_map(row).copied();
                variance = variance + interval_norm(block, columns.len()) * *a * *b;
            }
        }
        (variance / count).sqrt() + (self.rest / count).sqrt()
    }
}

fn add_entries(sums: &mut [Interval], entries: &[Interval]) {
    for (sum, entry) in sums.iter_mut().zip(entries) {
        *sum = *sum + *entry;
    }
}

/// For rows that are equally likely. None if the derivatives of one cannot be enclosed at once.
pub(super) fn deviation(tape: &Tape, rows: &[Atom]) -> Option<Interval> {
    let height = tape.dim(Side::X) + tape.dim(Side::Y);
    let has_slopes = rows.len() * height.pow(3) <= WORK;
    let mut groups = vec![(0..1, Interval::ONE)];
    let mut width = 1;
    if has_slopes {
        for set in &tape.sets {
            groups.push((width..width + set.dim(), set.hull().radius().into()));
            width += set.dim();
        }
    }
    let sum = |part: &[Atom]| {
        let mut moments = Moments::new(height, width);
        for atom in part {
            moments.add(&Row::new(tape, &atom.xi).ok()?.expansion(has_slopes)?);
        }
        Some(moments)
    };
    let parts = rows.par_chunks(rows.len().div_ceil(PARTS));
    let parts: Vec<_> = parts.map(sum).collect::<Option<_>>()?;
    let moments = parts.into_iter().reduce(Moments::merge)?;
    Some(moments.deviation(rows.len() as f64, &groups))
}

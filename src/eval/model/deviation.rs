//! The σ of a model: a bound on the spread of the rows' gradients, on all of X × Y.
//!
//! With d the step from the centre of X × Y, a row's gradient is b + A·d + r, where ‖r‖ ≤ ρ. The root of
//! a variance is a seminorm, so σ ≤ √Var(b + A·d) + √(Eρ²), and the first term is the root of a
//! quadratic form in (1, d).

use super::expansion::Expansion;
use super::features::{Row, length};
use super::groups::{Groups, Slopes, length_above};
use super::tape::Tape;
use crate::parallel;
use minimax_check_core::enclosure::{Estimate, Interval, Side, pad};
use minimax_check_core::objective::{Atom, interval_norm};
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

    fn add(
        &mut self,
        Expansion {
            matrix,
            entries,
            rest,
            ..
        }: Expansion,
    ) {
        add_entries(&mut self.first, &matrix);
        self.add_square(Interval::ONE, &matrix);
        self.rest = self.rest + (rest + length(entries.into_iter())).square();
    }

    /// With no A. The slopes of φ are the group's, and those of the features are each row's own. Of each entry of the
    /// gradient the middle goes to b, and the error to r.
    fn add_group(&mut self, groups: &Groups, members: &[usize], rows: &[Atom]) -> Option<()> {
        let place = |id| groups.place(id);
        let group = groups.hull(members).ok()?.expansion(false, place)?;
        let shared = group.matrix.iter().zip(&group.entries);
        let shared = Vec::from_iter(shared.map(|(b, r)| Estimate::from(*b + *r)));
        let mut forms = Vec::from_iter(
            group
                .left
                .iter()
                .map(|it| (Slopes::new(&groups.forms[it.0]), Estimate::from(it.1))),
        );
        let mut gradient = shared.clone();
        let mut first = vec![Estimate::from(0.0); shared.len()];
        let mut second = Estimate::from(0.0);
        let mut rest = 0.0;
        for &row in members {
            gradient.copy_from_slice(&shared);
            for (slopes, factor) in &mut forms {
                slopes.read(&rows[row]);
                for (sum, slope) in gradient.iter_mut().zip(&slopes.entries) {
                    *sum = *sum + *factor * *slope;
                }
            }
            for (sum, entry) in first.iter_mut().zip(&gradient) {
                *sum = *sum + entry.value;
            }
            let squares: f64 = gradient.iter().map(|it| it.value * it.value).sum();
            second = second
                + Estimate::new(
                    squares,
                    pad((gradient.len() + 1) as f64 * f64::EPSILON * squares),
                );
            let rho = group.rest.hi() + length_above(gradient.iter().map(|it| it.error));
            rest = pad(rest + rho * rho);
        }
        add_entries(
            &mut self.first,
            &Vec::from_iter(first.into_iter().map(Interval::from)),
        );
        self.second[0] = self.second[0] + Interval::from(second);
        self.rest = self.rest + rest;
        Some(())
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
    let add_row = |moments: &mut Moments, row: usize| {
        moments.add(
            Row::new(tape, &rows[row].xi)
                .ok()?
                .expansion(has_slopes, |_| None)?,
        );
        Some(())
    };
    let alike = (!has_slopes).then(|| Groups::new(tape, rows)).flatten();
    let count = alike.as_ref().map_or(rows.len(), |it| it.members.len());
    let sum = |part: usize| {
        let mut moments = Moments::new(height, width);
        for index in (part..count).step_by(PARTS) {
            let Some(alike) = &alike else {
                add_row(&mut moments, index)?;
                continue;
            };
            let members = &alike.members[index];
            let added = moments.add_group(alike, members, rows);
            added.or_else(|| {
                members
                    .iter()
                    .try_for_each(|row| add_row(&mut moments, *row))
            })?;
        }
        Some(moments)
    };
    let parts: Vec<_> = parallel::map(PARTS, sum)
        .into_iter()
        .collect::<Option<_>>()?;
    let moments = parts.into_iter().reduce(Moments::merge)?;
    Some(moments.deviation(rows.len() as f64, &groups))
}

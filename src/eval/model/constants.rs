//! The constants of a model: for each, branch and bound over the rows and the boxes of their features.

use super::features::{Bounds, Row};
use super::groups::Groups;
use super::jet::{Fault, Flaw};
use super::tape::Tape;
use crate::parallel;
use minimax_check_core::branch::Branch;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::limits;
use minimax_check_core::objective::Atom;
use std::collections::BinaryHeap;

/// A bound is refined until it is within this share of its value at the middle of some box.
const GOAL: f64 = 0.01;
/// The work for that, in terms of intervals. A bound that would refuse the model gets so many passes
/// over all rows besides.
const WORK: usize = 4_000_000;
const PASSES: usize = 64;
/// With more features than this, the widest is halved, and not the one that gains most.
const TRIED_FEATURES: usize = 8;

/// What is bounded from above.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    L,
    /// −μ
    TopInY,
    G,
    Ell,
    /// −μₓ
    BottomInX,
}

const QUANTITIES: [Quantity; 5] = [
    Quantity::L,
    Quantity::TopInY,
    Quantity::G,
    Quantity::Ell,
    Quantity::BottomInX,
];

impl Quantity {
    /// Infinite where nothing is known.
    fn of(self, bounds: Result<Bounds, Fault>) -> f64 {
        let Ok(bounds) = bounds else {
            return f64::INFINITY;
        };
        let ([xx, yy], mixed) = (bounds.spectra, bounds.mixed);
        // That of the matrix of the blocks' bounds.
        let top = |a: f64, b: f64| {
            let a = Interval::from(a);
            (a + b) / 2.0 + (((a - b) / 2.0).square() + mixed.square()).sqrt()
        };
        let bound = match self {
            Self::L => xx.abs().max(yy.abs()).max(mixed),
            Self::TopInY => yy,
            Self::G => bounds.gradient,
            Self::Ell => top(xx.hi(), yy.hi()).max(top(-xx.lo(), -yy.lo())),
            Self::BottomInX => -xx,
        };
        f64::INFINITY.min(bound.hi())
    }
}

/// A box of the features of one row, which is its rank. None is all of their range.
type Cell = Branch<Option<Vec<Interval>>>;

/// A fault, and its row.
pub(super) type Refusal = (usize, Fault);

pub(super) struct Survey<'a> {
    tape: &'a Tape,
    rows: &'a [Atom],
    /// Those of a term that all rows share, and that the tape leaves out.
    shared: Option<Bounds>,
    /// For each row, the bound on each quantity with no box halved. It may be that of its group.
    first: Vec<[f64; 5]>,
    /// Of one row.
    work: usize,
}

/// Those of a term that all rows share, with no box halved.
pub(super) fn at_once(tape: &Tape) -> Result<Bounds, Fault> {
    // It reads no cell, and the last place is that of the row's number.
    let row = Row::new(tape, &vec![0.0; limits::COLUMNS + 1])?;
    row.bounds(&row.ranges(), false, &mut 0)
}

fn middle(features: &[Interval]) -> Vec<Interval> {
    let point = |it: &Interval| match it.is_finite() {
        true => it.mid(),
        false => it.lo().max(0.0).min(it.hi()),
    };
    features.iter().map(|it| point(it).into()).collect()
}

impl<'a> Survey<'a> {
    pub fn new(tape: &'a Tape, shared: Option<Bounds>, rows: &'a [Atom]) -> Result<Self, Refusal> {
        let mut survey = Self {
            tape,
            rows,
            shared,
            first: Vec::new(),
            work: 0,
        };
        survey.work = survey.of_row(0)?.1;
        if survey.work.saturating_mul(rows.len()) > limits::MODEL_WORK {
            return Err((0, (tape.output, Flaw::TooDense)));
        }
        let known = match Groups::new(tape, rows) {
            Some(groups) => survey.by_groups(&groups),
            None => vec![None; rows.len()],
        };
        let first = |index: usize| known[index].map_or_else(|| Ok(survey.of_row(index)?.0), Ok);
        let all: Vec<Result<_, Refusal>> = parallel::map(rows.len(), first);
        survey.first = all.into_iter().collect::<Result<_, _>>()?;
        Ok(survey)
    }

    fn bounds(
        &self,
        row: &Row,
        cell: &[Interval],
        is_fine: bool,
        work: &mut usize,
    ) -> Result<Bounds, Fault> {
        let own = row.bounds(cell, is_fine, work)?;
        Ok(self.shared.map_or(own, |shared| own.plus(shared)))
    }

    /// Its first bounds, and their work. Halving may mend a fault, but not on a whole space.
    fn of_row(&self, index: usize) -> Result<([f64; 5], usize), Refusal> {
        let row = Row::new(self.tape, &self.rows[index].xi).map_err(|fault| (index, fault))?;
        let mut work = row.work();
        match self.bounds(&row, &row.ranges(), false, &mut work) {
            Err(fault) if matches!(fault.1, Flaw::TooDense) || self.tape.is_unbounded() => {
                Err((index, fault))
            }
            bounds => Ok((QUANTITIES.map(|it| it.of(bounds)), work)),
        }
    }

    /// For each row the bounds of its group, if those are hardly higher than the bounds of some rows alone.
    fn by_groups(&self, groups: &Groups) -> Vec<Option<[f64; 5]>> {
        let of_group = |index: usize| {
            let row = groups.hull(&groups.members[index]).ok()?;
            let bounds = self.bounds(&row, &row.ranges(), false, &mut 0).ok()?;
            Some(QUANTITIES.map(|it| it.of(Ok(bounds))))
        };
        let all = parallel::map(groups.members.len(), of_group);
        let attained: [f64; 5] = std::array::from_fn(|k| {
            let bounds = all
                .iter()
                .zip(&groups.members)
                .filter_map(|it| Some((it.0.as_ref()?[k], it.1[0])));
            let highest = bounds.max_by(|a, b| a.0.total_cmp(&b.0));
            let own = highest.and_then(|it| self.of_row(it.1).ok());
            own.map_or(f64::NAN, |it| it.0[k])
        });
        let mut known = vec![None; self.rows.len()];
        for (bounds, members) in all.into_iter().zip(&groups.members) {
            let bounds = bounds
                .filter(|it| (0..5).all(|k| it[k] <= attained[k] + GOAL / 4.0 * attained[k].abs()));
            for &row in members {
                known[row] = bounds;
            }
        }
        known
    }

    /// The rows on which a bound is not certified at once.
    pub fn rows_above(&self, quantity: Quantity, bound: f64) -> Vec<usize> {
        let is_above = |row: &usize| self.first[*row][quantity as usize] > bound;
        (0..self.rows.len()).filter(is_above).collect()
    }

    /// An upper bound on all rows and all of X × Y.
    pub fn bound(&self, quantity: Quantity) -> Result<f64, Refusal> {
        let is_modulus = matches!(quantity, Quantity::TopInY | Quantity::BottomInX);
        let whole = |(rank, first): (usize, &[f64; 5])| Cell {
            above: first[quantity as usize],
            rank,
            part: None,
        };
        let mut cells = BinaryHeap::from_iter(self.first.iter().enumerate().map(whole));
        let mut reached = f64::NEG_INFINITY;
        let mut work = 0;
        loop {
            let Cell { above, rank, part } = cells
                .pop()
                .expect("a cell is put back for each that is taken");
            if above == f64::INFINITY && self.tape.is_unbounded() {
                return Ok(above);
            }
            let is_sign_open = is_modulus && above > 0.0 && reached <= 0.0;
            let would_refuse =
                above == f64::INFINITY || (is_sign_open && quantity == Quantity::TopInY);
            let is_spent =
                work > WORK + usize::from(would_refuse) * PASSES * self.work * self.rows.len();
            let is_near = above - reached <= GOAL * reached.abs() && reached.is_finite();
            if above.is_finite() && (is_spent || is_near || (is_modulus && reached > 0.0)) {
                return Ok(above);
            }

            let refuse = |fault| (rank, fault);
            let row = Row::new(self.tape, &self.rows[rank].xi).map_err(refuse)?;
            let ranges = row.ranges();
            let features = part.unwrap_or_else(|| ranges.clone());
            work += row.work();
            let at_middle = quantity.of(self.bounds(&row, &middle(&features), true, &mut work));
            reached = reached.max(at_middle);
            let widest = choose(&row, quantity, &features, &ranges, &mut work);
            if above == f64::INFINITY
                && (is_spent || at_middle == f64::INFINITY || widest.is_none())
            {
                // The fault on all of the range says most.
                let fault = row.bounds(&ranges, false, &mut work).err();
                return Err(refuse(fault.unwrap_or((self.tape.output, Flaw::Overflow))));
            }
            let mut halves = vec![features; 1 + usize::from(widest.is_some())];
            if let Some(k) = widest {
                let side = halves[0][k];
                halves[0][k] = Interval::new(side.lo(), side.mid());
                halves[1][k] = Interval::new(side.mid(), side.hi());
            }
            for half in halves {
                let above = above.min(quantity.of(self.bounds(&row, &half, true, &mut work)));
                if widest.is_none() {
                    // It cannot be halved, so no bound will be below this one.
                    reached = reached.max(above);
                }
                let part = Some(half);
                cells.push(Cell { above, rank, part });
            }
        }
    }
}

/// The feature to halve: that whose width costs most, and among equals the one least halved so far.
fn choose(
    row: &Row,
    quantity: Quantity,
    features: &[Interval],
    ranges: &[Interval],
    work: &mut usize,
) -> Option<usize> {
    let can_halve = |k: &usize| {
        features[*k].lo() < features[*k].mid() && features[*k].mid() < features[*k].hi()
    };
    let merit = |k: usize| {
        let mut pinned = features.to_vec();
        pinned[k] = features[k].mid().into();
        let without = (features.len() <= TRIED_FEATURES)
            .then(|| quantity.of(row.bounds(&pinned, false, work)));
        let share = features[k].radius() / ranges[k].radius();
        (k, -without.unwrap_or(0.0), share)
    };
    let merits = (0..features.len()).filter(can_halve).map(merit);
    let best = merits.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)));
    best.map(|it| it.0)
}

//! The constants of a model: for each, branch and bound over the rows and the boxes of their features.

use super::features::{Bounds, Row};
use super::jet::{Fault, Flaw};
use super::tape::Tape;
use minimax_check_core::branch::Branch;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::limits;
use minimax_check_core::objective::Atom;
use rayon::prelude::*;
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
    /// For each row, the bound on each quantity with no box halved.
    first: Vec<[f64; 5]>,
    /// Of one row.
    work: usize,
}

fn middle(features: &[Interval]) -> Vec<Interval> {
    features.iter().map(|it| it.mid().into()).collect()
}

impl<'a> Survey<'a> {
    pub fn new(tape: &'a Tape, rows: &'a [Atom]) -> Result<Self, Refusal> {
        let survey = |index: usize| {
            let row = Row::new(tape, &rows[index].xi).map_err(|fault| (index, fault))?;
            let mut work = row.work();
            let bounds = row.bounds(&row.ranges(), false, &mut work);
            match bounds {
                Err(fault @ (_, Flaw::TooDense)) => Err((index, fault)),
                _ => Ok((QUANTITIES.map(|it| it.of(bounds)), work)),
            }
        };
        let (_, work) = survey(0)?;
        if work.saturating_mul(rows.len()) > limits::MODEL_WORK {
            return Err((0, (tape.output, Flaw::TooDense)));
        }
        let all: Vec<_> = (0..rows.len()).into_par_iter().map(survey).collect();
        let first = all
            .into_iter()
            .map(|it| Ok(it?.0))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            tape,
            rows,
            first,
            work,
        })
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
            let at_middle = quantity.of(row.bounds(&middle(&features), true, &mut work));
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
                let above = above.min(quantity.of(row.bounds(&half, true, &mut work)));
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

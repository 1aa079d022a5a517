//! The analytic centre of a feasible set, and the rounding of a point of it to short fractions.

use super::simplest;
use crate::sdp::{Combination, Factor, Point, Program, Row};
use nalgebra::{DMatrix, DVector};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

const NEWTON_STEPS: usize = 40;
/// The Newton decrement at which a point counts as central, while it is rounded.
const ROUGH: f64 = 1.5;
/// The share of the way to the boundary within which a value is taken.
const REACH: f64 = 0.9;
/// How often a coordinate is pushed towards a value, and how many of its steps away that may be.
const PUSHES: usize = 6;
const FAR: f64 = 4.0;

/// A coordinate times its price counts as 0 below this.
const ZERO: f64 = 1e-7;

/// A strictly feasible point. The cost of the program plays no part.
pub(super) struct Barrier {
    program: Program,
    pub z: DVector<f64>,
}

/// What Newton's method needs at a point.
struct Local {
    slack: Point,
    factors: Vec<DMatrix<f64>>,
    hessian: Factor,
    descent: DVector<f64>,
}

impl Barrier {
    pub fn new(program: Program, z: DVector<f64>) -> Self {
        Self { program, z }
    }

    fn local(&self) -> Option<Local> {
        let slack = self.program.slack(&self.z);
        let factors = slack.inverse_factors()?;
        let inverse = slack.inverse(&factors);
        Some(Local {
            hessian: self.program.schur(&inverse, &inverse)?,
            descent: self.program.adjoint(&inverse),
            slack,
            factors,
        })
    }

    fn room(&self, local: &Local, direction: &DVector<f64>, limit: f64) -> f64 {
        (local.slack).room(&local.factors, &self.program.apply(direction), limit)
    }

    fn approach(&mut self, decrement: f64) -> Option<Local> {
        for _ in 0..NEWTON_STEPS {
            let local = self.local()?;
            let direction = local.hessian.solve(local.descent.clone());
            if direction.dot(&local.descent) < decrement * decrement {
                return Some(local);
            }
            self.z += 0.6 * self.room(&local, &direction, 1.0 / 0.6) * direction;
        }
        self.local()
    }

    pub fn centre(&mut self) -> Option<()> {
        self.approach(0.1).map(drop)
    }

    /// Makes a coordinate a constant of the program.
    pub fn fix(&mut self, index: usize) {
        let value = self.z[index];
        let take = |combination: &mut Combination| {
            let place = combination.iter().position(|it| it.0 == index);
            place.map_or(0.0, |it| combination.remove(it).1 * value)
        };
        for row in &mut self.program.rows {
            row.constant += take(&mut row.terms);
        }
        for block in &mut self.program.blocks {
            for (combination, entries) in &mut block.terms {
                let factor = take(combination);
                for &(r, c, a) in &*entries {
                    block.constant[(r, c)] += a * factor;
                }
            }
            block.terms.retain(|it| !it.0.is_empty());
        }
    }

    /// Makes as many of these coordinates 0 as the least sum of price·|z| does, and gives the others.
    /// It starts from a point of another program, which is no wider and has the same coordinates fixed.
    pub fn thin_out(
        &mut self,
        narrow: &Self,
        order: &[usize],
        prices: &DVector<f64>,
    ) -> Vec<usize> {
        let count = self.z.len();
        let mut program = narrow.program.clone();
        program.cost = DVector::zeros(count + order.len());
        let mut start = narrow.z.clone().resize_vertically(count + order.len(), 0.0);
        for (size, &index) in (count..).zip(order) {
            program.cost[size] = 1.0;
            start[size] = 1.0 + 2.0 * prices[index] * start[index].abs();
            program.rows.extend([-1.0, 1.0].map(|sign| Row {
                constant: 0.0,
                terms: vec![(index, sign * prices[index]), (size, 1.0)],
            }));
        }
        let mut z = program
            .solve(start, |_| false)
            .z
            .resize_vertically(count, 0.0);
        let (zeros, others): (Vec<_>, Vec<_>) = order
            .iter()
            .partition(|it| (prices[**it] * z[**it]).abs() < ZERO);
        for &index in &zeros {
            z[index] = 0.0;
        }
        if self.program.slack(&z).inverse_factors().is_none() {
            return order.into();
        }
        self.z = z;
        for index in zeros {
            self.fix(index);
        }
        others
    }

    /// The direction in which a coordinate rises by 1 and the barrier least, and how far down and up
    /// the coordinate can safely go along it.
    fn line(&self, local: &Local, index: usize) -> (DVector<f64>, [f64; 2]) {
        let unit = DVector::from_fn(self.z.len(), |j, _| f64::from(j == index));
        let direction = local.hessian.solve(unit);
        let direction = &direction / direction[index];
        let ends =
            [-1.0, 1.0].map(|sign| sign * REACH * self.room(local, &(sign * &direction), 1e12));
        (direction, ends.map(|it| self.z[index] + it))
    }

    /// Fixes a coordinate at a value, if that is in reach.
    fn reach(&mut self, local: &Local, index: usize, target: f64) -> Option<()> {
        let start = self.z.clone();
        let mut line = self.line(local, index);
        for _ in 0..PUSHES {
            let (direction, [low, high]) = &line;
            let value = target.max(*low).min(*high);
            if (value - target).abs() > FAR * (value - self.z[index]).abs() {
                break;
            }
            self.z += (value - self.z[index]) * direction;
            self.z[index] = value;
            if value == target {
                self.fix(index);
                return Some(());
            }
            let mut held = Self::new(self.program.clone(), self.z.clone());
            held.fix(index);
            held.approach(ROUGH);
            self.z = held.z;
            match self.local() {
                Some(local) => line = self.line(&local, index),
                None => break,
            }
        }
        self.z = start;
        None
    }

    /// Gives these coordinates values, in this order: first 0 to as many as can have it, and then the
    /// simplest fraction in reach to each other.
    pub fn round(mut self, order: &[usize]) -> Option<Vec<(usize, BigRational)>> {
        let mut local = self.approach(ROUGH)?;
        let mut others = Vec::new();
        for &index in order {
            match self.reach(&local, index, 0.0) {
                Some(()) => local = self.approach(ROUGH)?,
                None => others.push(index),
            }
        }
        let mut values = Vec::new();
        for index in others {
            let (_, [low, high]) = self.line(&local, index);
            let width = high - low;
            let near = [1.0, 0.2, 0.0].map(|it| [low - it * width, high + it * width]);
            // Where nothing bounds a coordinate from above, it has drifted far out.
            let small = [1.0, 2.0, 4.0].map(|it| [it * self.z[index].signum(); 2]);
            let ranges = near.into_iter().chain(small);
            let mut targets =
                Vec::from_iter(ranges.filter_map(|it| simplest::between(it[0], it[1])));
            targets.retain(|it| !it.is_zero() || (low..=high).contains(&0.0));
            targets.sort_by_key(|it| (it.numer() * it.denom()).abs());
            targets.dedup();
            let is_reached = |it: &BigRational| {
                it.to_f64()
                    .and_then(|it| self.reach(&local, index, it))
                    .is_some()
            };
            values.push((index, targets.into_iter().find(is_reached)?));
            local = self.approach(ROUGH)?;
        }
        Some(values)
    }
}

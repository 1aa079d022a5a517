//! A strictly convex quadratic over a box or a simplex.
//!
//! Block principal pivoting (Júdice and Pires 1994) guesses the active bounds in a few factorisations, but may
//! cycle. The primal active-set method (Nocedal and Wright, Algorithm 16.3) takes over when it does.

use super::convex::Model;
use super::face::Face;
use super::linear;
use crate::dense::{self, unrolled};
use crate::set::Form;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Free,
    Lower,
    Upper,
}

struct Program<'a> {
    model: &'a Model<'a>,
    /// The bounds of a box. A simplex has 0 and none above.
    bounds: Option<(&'a [f64], &'a [f64])>,
    holds: &'a mut [Hold],
    face: &'a mut Face,
    /// The gradient of the model at the current point.
    pull: &'a mut [f64],
    step: &'a mut [f64],
    room: &'a mut [f64],
}

/// Writes the minimiser of the model into `target`, which meets its active bounds exactly.
pub(super) fn minimize(model: &Model, face: &mut Face, target: &mut [f64]) {
    let n = target.len();
    let bounds = if let Form::Box { lower, upper } = &model.goal.set.0 { Some((&lower[..], &upper[..])) } else { None };
    let mut room = dense::room(3 * n);
    let mut holds = SmallVec::<[Hold; 64]>::from_elem(Hold::Free, n);
    let [pull, step, room] = linear::split(&mut room, n);
    let mut program = Program { model, bounds, holds: &mut holds, face, pull, step, room };
    if !program.pivot(target) {
        program.walk(target);
    }
}

impl Program<'_> {
    #[inline]
    fn range(&self, i: usize) -> (f64, f64) {
        self.bounds.map_or((0.0, f64::INFINITY), |(lower, upper)| (lower[i], upper[i]))
    }

    /// The bound that a coordinate is on or beyond.
    #[inline]
    fn reached(&self, i: usize, value: f64) -> Hold {
        match self.range(i) {
            (lower, _) if value <= lower => Hold::Lower,
            (_, upper) if value >= upper => Hold::Upper,
            _ => Hold::Free,
        }
    }

    /// How hard a held coordinate is pulled off its bound, beyond noise. `level` is the simplex's multiplier.
    #[inline]
    fn strain(&self, i: usize, level: f64) -> f64 {
        let (lower, upper) = self.range(i);
        match self.holds[i] {
            Hold::Lower if lower < upper => level - self.pull[i] - self.model.goal.noise,
            Hold::Upper => self.pull[i] - self.model.goal.noise,
            _ => 0.0,
        }
    }

    #[inline]
    fn level(&self) -> f64 {
        self.face.pivot.map_or(0.0, |k| self.pull[k])
    }

    fn measure_pull(&mut self, target: &[f64]) {
        let Model { point, gradient, hessian, damping, .. } = self.model;
        unrolled!(n = target.len() => {
            let (pull, moved) = (&mut self.pull[..n], &mut self.room[..n]);
            moved.copy_from_slice(&target[..n]);
            dense::axpy(moved, -1.0, &point[..n]);
            pull.copy_from_slice(&gradient[..n]);
            dense::axpy(pull, *damping, moved);
            for (column, &moved) in hessian.chunks_exact(n).zip(&*moved).filter(|(_, moved)| n <= 8 || **moved != 0.0) {
                dense::axpy(pull, moved, column);
            }
        });
    }

    /// Puts `target` on the face of the held bounds, and finds the step to the model's minimiser on that face.
    #[inline]
    fn aim(&mut self, target: &mut [f64]) {
        for (i, entry) in target.iter_mut().enumerate() {
            match self.holds[i] {
                Hold::Lower => *entry = self.range(i).0,
                Hold::Upper => *entry = self.range(i).1,
                Hold::Free => {}
            }
        }
        self.face.choose(self.model.goal.set, target, |i| self.holds[i] == Hold::Free);
        self.restore_sum(target);
        self.measure_pull(target);
        if self.face.free.is_empty() {
            return self.step.fill(0.0);
        }
        self.face.factorize(self.model.hessian, target.len(), self.model.damping, self.model.floor());
        self.face.newton_step(self.pull, self.room, self.step);
    }

    #[inline]
    fn restore_sum(&self, target: &mut [f64]) {
        if let Some(k) = self.face.pivot {
            target[k] = 1.0 - self.face.free.iter().map(|&i| target[i]).sum::<f64>();
        }
    }

    /// Changes every wrong guess at once. False if their number stops falling.
    fn pivot(&mut self, target: &mut [f64]) -> bool {
        let Model { point, gradient, goal, .. } = self.model;
        self.pull.copy_from_slice(gradient);
        let level = if self.bounds.is_none() { dense::dot(point, gradient) } else { 0.0 };
        for (i, &entry) in point.iter().enumerate() {
            self.holds[i] = self.reached(i, entry);
            if self.strain(i, level) > 0.0 {
                self.holds[i] = Hold::Free;
            }
        }
        let (mut fewest, mut patience) = (usize::MAX, 0);
        while patience < 3 + target.len() / 8 && goal.fuel.burn() {
            target.copy_from_slice(point);
            self.aim(target);
            dense::axpy(target, 1.0, self.step);
            self.restore_sum(target);
            if !self.face.free.is_empty() && self.holds.iter().any(|hold| *hold != Hold::Free) {
                self.measure_pull(target);
            }
            let (level, mut wrong) = (self.level(), 0);
            for (i, &entry) in target.iter().enumerate() {
                let (lower, upper) = self.range(i);
                if !(lower..=upper).contains(&entry) {
                    (self.holds[i], wrong) = (self.reached(i, entry), wrong + 1);
                } else if self.strain(i, level) > 0.0 {
                    (self.holds[i], wrong) = (Hold::Free, wrong + 1);
                }
            }
            if wrong == 0 {
                return true;
            }
            (fewest, patience) = if wrong < fewest { (wrong, 0) } else { (fewest, patience + 1) };
        }
        false
    }

    /// Stays in the set, and changes one bound at a time.
    fn walk(&mut self, target: &mut [f64]) {
        target.copy_from_slice(self.model.point);
        (0..target.len()).for_each(|i| self.holds[i] = self.reached(i, target[i]));
        for _ in 0..10 + 10 * target.len() {
            if !self.model.goal.fuel.burn() {
                break;
            }
            self.aim(target);
            let (mut share, mut block) = (1.0, None);
            for (i, (&entry, &step)) in target.iter().zip(&*self.step).enumerate() {
                let (bound, hold) =
                    if step < 0.0 { (self.range(i).0, Hold::Lower) } else { (self.range(i).1, Hold::Upper) };
                if step != 0.0 && (bound - entry) / step < share {
                    (share, block) = (((bound - entry) / step).max(0.0), Some((i, hold)));
                }
            }
            dense::axpy(target, share, self.step);
            if let Some((i, hold)) = block {
                self.holds[i] = hold;
                continue;
            }
            self.measure_pull(target);
            let level = self.level();
            (0..target.len()).for_each(|i| self.room[i] = self.strain(i, level));
            let worst = dense::arg_max(self.room);
            if self.room[worst] > 0.0 {
                self.holds[worst] = Hold::Free;
            } else {
                break;
            }
        }
        target.iter_mut().enumerate().for_each(|(i, entry)| *entry = entry.max(self.range(i).0).min(self.range(i).1));
    }
}

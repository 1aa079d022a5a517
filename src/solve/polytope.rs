//! A strictly convex quadratic over a box or a simplex.
//!
//! Block principal pivoting (Júdice and Pires 1994) guesses the active bounds in a few
//! factorisations, but may cycle. The primal active-set method (Nocedal and Wright, Algorithm 16.3)
//! takes over when it does.

use crate::convex::Model;
use crate::face::Face;
use crate::linear;
use minimax_check_core::dense::{self, unrolled};
use minimax_check_core::set::Form;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Free,
    Lower,
    Upper,
}

struct Program<'a> {
    model: &'a Model<'a>,
    /// The bounds of a box. A simplex has 0 and none above.
    bounds: Option<(&'a [f64], &'a [f64])>,
    activities: &'a mut [Activity],
    face: &'a mut Face,
    /// The gradient of the model at the current point.
    model_gradient: &'a mut [f64],
    step: &'a mut [f64],
    room: &'a mut [f64],
}

/// Writes the minimiser of the model into `target`, which meets its active bounds exactly.
pub(crate) fn minimize(model: &Model, face: &mut Face, target: &mut [f64]) {
    let n = target.len();
    let bounds = if let Form::Box { lower, upper } = &model.goal.set.0 {
        Some((&lower[..], &upper[..]))
    } else {
        None
    };
    let mut room = dense::room(3 * n);
    let mut activities = SmallVec::<[Activity; 64]>::from_elem(Activity::Free, n);
    let [model_gradient, step, room] = linear::split(&mut room, n);
    let mut program = Program {
        model,
        bounds,
        activities: &mut activities,
        face,
        model_gradient,
        step,
        room,
    };
    if !program.pivot(target) {
        program.walk(target);
    }
}

impl Program<'_> {
    #[inline]
    fn range(&self, i: usize) -> (f64, f64) {
        self.bounds
            .map_or((0.0, f64::INFINITY), |(lower, upper)| (lower[i], upper[i]))
    }

    /// The bound that a coordinate is on or beyond.
    #[inline]
    fn reached(&self, i: usize, value: f64) -> Activity {
        match self.range(i) {
            (lower, _) if value <= lower => Activity::Lower,
            (_, upper) if value >= upper => Activity::Upper,
            _ => Activity::Free,
        }
    }

    /// How hard a held coordinate is pulled off its bound, beyond noise. `level` is the simplex's
    /// multiplier.
    #[inline]
    fn dual_infeasibility(&self, i: usize, level: f64) -> f64 {
        let (lower, upper) = self.range(i);
        match self.activities[i] {
            Activity::Lower if lower < upper => {
                level - self.model_gradient[i] - self.model.goal.noise
            }
            Activity::Upper => self.model_gradient[i] - self.model.goal.noise,
            _ => 0.0,
        }
    }

    #[inline]
    fn level(&self) -> f64 {
        self.face.pivot.map_or(0.0, |k| self.model_gradient[k])
    }

    fn update_model_gradient(&mut self, target: &[f64]) {
        let model = self.model;
        unrolled!(n = target.len() => {
            let model_gradient = &mut self.model_gradient[..n];
            let moved = &mut self.room[..n];
            moved.copy_from_slice(&target[..n]);
            dense::axpy(moved, -1.0, &model.point[..n]);
            model_gradient.copy_from_slice(&model.gradient[..n]);
            dense::axpy(model_gradient, model.damping, moved);
            let columns = model.hessian.chunks_exact(n).zip(&*moved);
            for (column, &moved) in columns.filter(|(_, moved)| n <= 8 || **moved != 0.0) {
                dense::axpy(model_gradient, moved, column);
            }
        });
    }

    /// Puts `target` on the face of the held bounds, and finds the step to the model's minimiser on
    /// that face.
    #[inline]
    fn aim(&mut self, target: &mut [f64]) {
        for (i, entry) in target.iter_mut().enumerate() {
            match self.activities[i] {
                Activity::Lower => *entry = self.range(i).0,
                Activity::Upper => *entry = self.range(i).1,
                Activity::Free => {}
            }
        }
        self.face.choose(self.model.goal.set, target, |i| {
            self.activities[i] == Activity::Free
        });
        self.restore_sum(target);
        self.update_model_gradient(target);
        if self.face.free.is_empty() {
            return self.step.fill(0.0);
        }
        let Self { model, face, .. } = self;
        face.factorize(model.hessian, target.len(), model.damping, model.floor());
        face.newton_step(self.model_gradient, self.room, self.step);
    }

    #[inline]
    fn restore_sum(&self, target: &mut [f64]) {
        if let Some(k) = self.face.pivot {
            target[k] = 1.0 - self.face.free.iter().map(|&i| target[i]).sum::<f64>();
        }
    }

    /// Changes every wrong guess at once. False if their number stops falling.
    fn pivot(&mut self, target: &mut [f64]) -> bool {
        let (point, gradient) = (self.model.point, self.model.gradient);
        self.model_gradient.copy_from_slice(gradient);
        let level = if self.bounds.is_none() {
            dense::dot(point, gradient)
        } else {
            0.0
        };
        for (i, &entry) in point.iter().enumerate() {
            self.activities[i] = self.reached(i, entry);
            if self.dual_infeasibility(i, level) > 0.0 {
                self.activities[i] = Activity::Free;
            }
        }
        let mut fewest = usize::MAX;
        let mut patience = 0;
        while patience < 3 + target.len() / 8 && self.model.goal.budget.spend() {
            target.copy_from_slice(point);
            self.aim(target);
            dense::axpy(target, 1.0, self.step);
            self.restore_sum(target);
            let is_held = |activity: &Activity| *activity != Activity::Free;
            if !self.face.free.is_empty() && self.activities.iter().any(is_held) {
                self.update_model_gradient(target);
            }
            let level = self.level();
            let mut wrong = 0;
            for (i, &entry) in target.iter().enumerate() {
                let (lower, upper) = self.range(i);
                if !(lower..=upper).contains(&entry) {
                    self.activities[i] = self.reached(i, entry);
                    wrong += 1;
                } else if self.dual_infeasibility(i, level) > 0.0 {
                    self.activities[i] = Activity::Free;
                    wrong += 1;
                }
            }
            if wrong == 0 {
                return true;
            }
            (fewest, patience) = if wrong < fewest {
                (wrong, 0)
            } else {
                (fewest, patience + 1)
            };
        }
        false
    }

    /// Stays in the set, and changes one bound at a time.
    fn walk(&mut self, target: &mut [f64]) {
        target.copy_from_slice(self.model.point);
        for (i, entry) in target.iter().enumerate() {
            self.activities[i] = self.reached(i, *entry);
        }
        for _ in 0..10 + 10 * target.len() {
            if !self.model.goal.budget.spend() {
                break;
            }
            self.aim(target);
            let mut share = 1.0;
            let mut block = None;
            for (i, (&entry, &step)) in target.iter().zip(&*self.step).enumerate() {
                let (bound, activity) = if step < 0.0 {
                    (self.range(i).0, Activity::Lower)
                } else {
                    (self.range(i).1, Activity::Upper)
                };
                if step != 0.0 && (bound - entry) / step < share {
                    share = ((bound - entry) / step).max(0.0);
                    block = Some((i, activity));
                }
            }
            dense::axpy(target, share, self.step);
            if let Some((i, activity)) = block {
                self.activities[i] = activity;
                continue;
            }
            self.update_model_gradient(target);
            let level = self.level();
            for i in 0..target.len() {
                self.room[i] = self.dual_infeasibility(i, level);
            }
            let worst = dense::arg_max(self.room);
            if self.room[worst] > 0.0 {
                self.activities[worst] = Activity::Free;
            } else {
                break;
            }
        }
        for (i, entry) in target.iter_mut().enumerate() {
            *entry = entry.max(self.range(i).0).min(self.range(i).1);
        }
    }
}

//! A variational inequality of any field, by Newton's method on z − proj(z − τ·G(z)). Where that stalls it follows
//! the resolvents to ever longer steps.
//!
//! A coordinate that no equation needs stays where it starts, so that each of many solutions can be reached.

use minimax_check_core::certify::Sought;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::elimination::pivots;
use minimax_check_core::enclosure::{Ball, Side, UNIT};
use minimax_check_core::minimax::Question;

const NEWTON_STEPS: usize = 12;
const HALVINGS: i32 = 5;
const STAGES: usize = 24;
/// From one step of a resolvent to the next.
const GROWTH: f64 = 8.0;
/// The steps of the proximal point method, in units of 1/L.
const PROXIMAL_STEPS: [f64; 5] = [2.0, 16.0, 256.0, 4096.0, 1e6];
/// As shares of the size of a point: a difference quotient's step, and a residual that counts as solved.
const STEP: f64 = 1e-7;
const SOLVED: f64 = 1e-13;
/// Below this share of the largest, a pivot is the error of those quotients.
const NEGLIGIBLE: f64 = 3e-8;

/// G(z) = V(z) + (z − point)/step
#[derive(Clone, Copy)]
struct Pull<'a> {
    point: &'a [f64],
    step: f64,
}

struct Method<'a> {
    question: &'a Question<'a>,
    /// The dimension of X, and the first coordinate that moves.
    split: usize,
    first: usize,
    L: f64,
    /// The columns of V's Jacobian, which stay the same if V is affine.
    columns: Vec<Coords>,
    work: usize,
}

/// Gives its work.
pub(crate) fn equilibrate(question: &Question, point: &mut Coords) -> usize {
    let problem = question.mixture.problem;
    let split = problem.x_set().dim();
    let mut method = Method {
        question,
        split,
        first: usize::from(question.sought == Sought::Response) * split,
        L: problem.L().hi(),
        columns: Vec::new(),
        work: 0,
    };
    method.project(point);
    match question.pull {
        Some((center, step)) => method.resolve(center, step, point),
        None => method.solve(point),
    }
    method.work
}

impl Method<'_> {
    fn field(&mut self, z: &[f64]) -> Coords {
        let mixture = self.question.mixture;
        self.work += mixture.size();
        let (x, y) = z.split_at(self.split);
        let gradient = |side| mixture.gradient(side, Ball::exact(x), Ball::exact(y));
        let mut field = match self.first {
            0 => Coords::from_slice(gradient(Side::X).values()),
            held => dense::zeros(held),
        };
        field.extend(gradient(Side::Y).values().iter().map(|it| -it));
        field
    }

    fn project(&self, z: &mut [f64]) {
        let problem = self.question.mixture.problem;
        let (x, y) = z.split_at_mut(self.split);
        if self.question.sought == Sought::Solution {
            problem.x_set().project(x);
        }
        if self.question.sought != Sought::Zero {
            problem.y_set().project(y);
        }
    }

    /// τ, and τ/step.
    fn rates(&self, pull: Pull) -> [f64; 2] {
        let rate = 1.0 / (self.L + 1.0 / pull.step);
        [rate, rate / pull.step]
    }

    /// z − τ·G(z), and its projection.
    fn ahead(&mut self, z: &[f64], pull: Pull) -> [Coords; 2] {
        let [rate, share] = self.rates(pull);
        let mut ahead = Coords::from_slice(z);
        dense::axpy(&mut ahead, -rate, &self.field(z));
        for i in self.first..z.len() {
            ahead[i] += share * (pull.point[i] - z[i]);
        }
        let mut nearest = ahead.clone();
        self.project(&mut nearest);
        [ahead, nearest]
    }

    /// The Jacobian of the residual in the coordinates that move, by rows.
    fn jacobian(
        &mut self,
        z: &[f64],
        pull: Pull,
        [ahead, nearest]: &[Coords; 2],
        size: f64,
    ) -> Vec<f64> {
        let (moving, step) = (self.first..z.len(), STEP * size);
        let is_affine = self.question.mixture.problem.is_quadratic();
        if self.columns.is_empty() || !is_affine {
            let (here, step) = (self.field(z), if is_affine { size } else { step });
            let column = |j: usize| {
                let mut there = Coords::from_slice(z);
                there[j] += step;
                let there = self.field(&there);
                Coords::from_iter(there.iter().zip(&here).map(|(a, b)| (a - b) / step))
            };
            self.columns = moving.clone().map(column).collect();
        }
        let ([rate, share], dim) = (self.rates(pull), moving.len());
        self.work += dim * dim * dim / 64;
        let mut jacobian = vec![0.0; dim * dim];
        for (j, column) in self.columns.iter().enumerate() {
            let mut moved = ahead.clone();
            dense::axpy(&mut moved, -step * rate, column);
            moved[self.first + j] += step * (1.0 - share);
            let unprojected = moved.clone();
            self.project(&mut moved);
            for (row, i) in moving.clone().enumerate() {
                let own = f64::from(row == j);
                jacobian[row * dim + j] = match moved[i] == unprojected[i] && nearest[i] == ahead[i]
                {
                    true => rate * column[i] + share * own,
                    false => own - (moved[i] - nearest[i]) / step,
                };
            }
        }
        jacobian
    }

    /// Leaves the best point that it met, and says whether that is a solution.
    fn newton(&mut self, z: &mut Coords, pull: Pull) -> bool {
        let mut now = self.ahead(z, pull);
        let size = |z: &[f64], now: &[Coords; 2]| dense::norm(z) + dense::norm(&now[1]) + 1e-100;
        let first = size(z, &now);
        for _ in 0..NEWTON_STEPS {
            let residual = dense::distance(z, &now[1]);
            if residual <= UNIT * size(z, &now) || !residual.is_finite() {
                break;
            }
            let jacobian = self.jacobian(z, pull, &now, size(z, &now));
            let gaps = Coords::from_iter((self.first..z.len()).map(|i| now[1][i] - z[i]));
            let mut direction = dense::zeros(z.len());
            for pivot in pivots(&jacobian, gaps.len(), NEGLIGIBLE) {
                direction[self.first + pivot.column] = dense::dot(&pivot.inverse, &gaps);
            }
            let is_polishing = residual <= SOLVED * first;
            let mut lengths =
                (0..if is_polishing { 1 } else { HALVINGS }).map(|it| 0.5f64.powi(it));
            let better = lengths.find_map(|length| {
                let mut next = z.clone();
                dense::axpy(&mut next, length, &direction);
                self.project(&mut next);
                let then = self.ahead(&next, pull);
                (dense::distance(&next, &then[1]) < (1.0 - length / 4.0) * residual)
                    .then_some((next, then))
            });
            let Some(better) = better else { break };
            (*z, now) = better;
        }
        let is_solved = dense::distance(z, &now[1]) <= SOLVED * first.max(size(z, &now));
        if is_solved {
            // That lands exactly on a face.
            for i in (self.first..z.len()).filter(|i| now[0][*i] != now[1][*i]) {
                z[i] = now[1][i];
            }
        }
        is_solved
    }

    fn resolve(&mut self, point: &[f64], wanted: f64, z: &mut Coords) {
        let (mut reached, mut step) = (0.0, wanted);
        for _ in 0..STAGES {
            let mut next = z.clone();
            if self.newton(&mut next, Pull { point, step }) {
                *z = next;
                if step == wanted {
                    return;
                }
                (reached, step) = (step, wanted.min(GROWTH * step));
            } else if reached == 0.0 {
                step = (step / GROWTH).min(0.5 / self.L);
            } else {
                step = (reached * step).sqrt();
            }
        }
    }

    fn solve(&mut self, z: &mut Coords) {
        let start = z.clone();
        let none = Pull {
            point: &start,
            step: f64::INFINITY,
        };
        for step in PROXIMAL_STEPS.map(Some).into_iter().chain([None]) {
            let mut next = z.clone();
            if self.newton(&mut next, none) {
                *z = next;
                break;
            }
            if let Some(step) = step {
                self.resolve(&z.clone(), step / self.L, z);
            }
        }
        // A solution that is not isolated is certified only if its zeros are exact.
        let noise = SOLVED * (dense::norm(&start) + dense::norm(z));
        for (entry, start) in z.iter_mut().zip(&start).skip(self.first) {
            if entry.abs() <= noise && entry != start {
                *entry = 0.0;
            }
        }
    }
}

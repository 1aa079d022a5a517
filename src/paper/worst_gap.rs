//! The gap between the gradients of a resampled table and of the table, at its worst x as far as a search finds.

use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Vector;
use minimax_check_core::error::{Result, require};
use minimax_check_core::expect::counts::sampler;
use minimax_check_core::minimax::View;
use minimax_check_core::objective::Problem;
use minimax_check_eval::case::Case;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

/// Of a larger table, so many random rows stand for all.
const MOST_ROWS: usize = 4096;
/// The starts of a search. A dataset with many different rows takes fewer, down to the least.
const STARTS: usize = 256;
const LEAST_STARTS: usize = 32;
const STARTED_ROWS: usize = 1 << 16;
const CLIMBS: usize = 6;
/// As shares of the diameter of X: the steps that a climb tries, and that of a difference quotient.
const STEPS: [f64; 3] = [4.0, 0.25, 0.03];
const NUDGE: f64 = 1e-3;
/// A climb ends at a smaller gain.
const GAIN: f64 = 1.01;

pub(super) struct Gaps<'a> {
    problem: &'a Problem,
    case: Case,
    seed: u64,
    /// The rows that stand for the table. Row k has the one at k, counted round and round.
    kept: Vec<usize>,
    /// Points of X, each with the population's gradient.
    starts: Vec<[Coords; 2]>,
}

/// ∇Φ, or with μ = 0 the gradient of its envelope at λ = 1/(2L).
fn gradient(F: &View, x: &[f64]) -> Coords {
    let x = F.project_x(&Vector::new(x));
    let constants = F.constants();
    let gradient = match constants.mu.lo() > 0.0 {
        true => F.grad_phi(&x),
        false => {
            let lambda = 0.5 / constants.L;
            1.0 / lambda * &(&x - &F.prox(lambda, &x))
        }
    };
    gradient.center().into()
}

fn less(a: &[f64], b: &[f64]) -> Coords {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

impl<'a> Gaps<'a> {
    pub fn new(problem: &'a Problem, seed: u64) -> Result<Self> {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut kept = Vec::from_iter(0..problem.atoms().len());
        kept.shuffle(rng);
        kept.truncate(MOST_ROWS);
        let mut gaps = Self {
            problem,
            case: Case::new(problem.clone()),
            seed,
            kept,
            starts: Vec::new(),
        };

        // They come in opposite pairs, half of them on the boundary.
        let center = problem.x_set().center();
        let mut points = vec![center.clone()];
        for index in 0..STARTS / 2 {
            let direction = Coords::from_iter(center.iter().map(|_| rng.random_range(-1.0..1.0)));
            let share = if index % 2 == 0 {
                STEPS[0]
            } else {
                rng.random_range(0.0..0.5)
            };
            points.extend([share, -share].map(|it| gaps.moved(&center, &direction, it)));
        }
        let start = |x: Coords| {
            let slope = gaps
                .case
                .with(|given| gradient(&View::dataset(&given.context, &gaps.population()), &x))?;
            Ok([x, slope])
        };
        gaps.starts = points.into_par_iter().map(start).collect::<Result<_>>()?;
        Ok(gaps)
    }

    pub fn rows(&self) -> usize {
        self.kept.len()
    }

    /// The counts of the rows that stand for these.
    fn folded(&self, counts: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut folded = vec![0; self.problem.atoms().len()];
        for (row, count) in self.kept.iter().cycle().zip(counts) {
            folded[*row] += count;
        }
        folded
    }

    fn population(&self) -> Vec<u32> {
        self.folded(self.problem.atoms().iter().map(|_| 1))
    }

    /// By a share of the diameter, and back into X.
    fn moved(&self, x: &[f64], direction: &[f64], share: f64) -> Coords {
        let set = self.problem.x_set();
        let mut moved = Coords::from_slice(x);
        let length = dense::norm(direction);
        if length > 0.0 {
            dense::axpy(&mut moved, share * set.diameter() / length, direction);
        }
        set.project(&mut moved);
        moved
    }

    /// The difference r is a gradient, so its Jacobian is symmetric, and ‖r‖² rises along the change of r along r.
    fn climb(&self, difference: impl Fn(&[f64]) -> Coords, [mut x, mut r]: [Coords; 2]) -> f64 {
        for _ in 0..CLIMBS {
            let [ahead, behind] = [NUDGE, -NUDGE].map(|it| self.moved(&x, &r, it));
            let ascent = match dense::distance(&ahead, &x) >= dense::distance(&behind, &x) {
                true => less(&difference(&ahead), &r),
                false => less(&r, &difference(&behind)),
            };
            let points = STEPS
                .iter()
                .map(|it| self.moved(&x, &ascent, *it))
                .filter(|it| *it != x);
            let mut tried = points.map(|it| (difference(&it), it));
            match tried.find(|it| dense::norm(&it.0) > GAIN * dense::norm(&r)) {
                Some(better) => (r, x) = better,
                None => break,
            }
        }
        dense::norm(&r)
    }

    /// On the dataset of n rows that has this index.
    pub fn worst(&self, n: u32, index: usize) -> Result<f64> {
        let stream = u64::from(n) << 32 | (index as u64) << 16;
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed ^ stream);
        let counts = self.folded(sampler(self.problem, n)(rng).into_iter());
        let rows = counts.iter().filter(|it| **it > 0).count();
        let taken = 1 + (STARTED_ROWS / rows).clamp(LEAST_STARTS, STARTS);
        let worst = self.case.with(|given| {
            let [F, S] = [&self.population(), &counts].map(|it| View::dataset(&given.context, it));
            let starts = self.starts[..taken]
                .iter()
                .map(|[x, slope]| [x.clone(), less(&gradient(&S, x), slope)]);
            // That order puts NaN last, so it is not passed over.
            let best = starts.max_by(|a, b| {
                dense::norm(&a[1])
                    .abs()
                    .total_cmp(&dense::norm(&b[1]).abs())
            });
            best.map_or(0.0, |it| {
                self.climb(|x| less(&gradient(&S, x), &gradient(&F, x)), it)
            })
        })?;
        require!(
            worst.is_finite(),
            "the gap is undefined on a dataset of {n} rows"
        );
        Ok(worst)
    }
}

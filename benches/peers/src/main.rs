//! Our maximiser against PANOC and Clarabel, in one run and on the same instances. It prints the
//! table of docs/performance.md.
//!
//! Each peer is tried at several settings, and timed at the fastest that has a true error within
//! 1e-9 on 95% of the instances. Its set-up is outside the clock. Our time includes the
//! certificate, which must reach 1e-9 on all.

mod conic;
#[path = "../../instances.rs"]
mod instances;
mod panoc;

use instances::Maximization;
use minimax_check::Solver;
use std::cell::Cell;
use std::hint::black_box;
use std::time::Instant;

const ACCURACY: f64 = 1e-9;

/// A solver that is set up for one problem. It maps x to its maximiser.
type Ready<'a> = Box<dyn FnMut(&[f64]) -> Vec<f64> + 'a>;

#[derive(Clone, Copy)]
struct Measured {
    microseconds: f64,
    /// The true error that 95% of the instances are within.
    error: f64,
}

/// The mean time of a solve, as the best of the passes over all inputs that fit in a moment.
fn time<T>(all: &[Maximization], mut solve: impl FnMut(usize, &[f64]) -> T) -> f64 {
    let start = Instant::now();
    let mut best = f64::INFINITY;
    while start.elapsed().as_secs_f64() < 0.05 {
        let pass = Instant::now();
        for k in 0..16 * all.len() {
            black_box(solve(
                k % all.len(),
                black_box(&all[k % all.len()].xs[k / all.len()]),
            ));
        }
        best = best.min(pass.elapsed().as_secs_f64());
    }
    1e6 * best / (16 * all.len()) as f64
}

fn measure<'a>(
    all: &'a [Maximization],
    set_up: impl Fn(&'a Maximization) -> Ready<'a>,
) -> Measured {
    let mut solvers: Vec<_> = all.iter().map(set_up).collect();
    let mut errors = Vec::new();
    for (instance, solve) in all.iter().zip(&mut solvers) {
        let judge = Solver::new(&instance.problem);
        errors.extend(instance.xs.iter().map(|x| {
            judge
                .judge_maximizer(x, &solve(x))
                .map_or(f64::INFINITY, |error| error.lo())
        }));
    }
    errors.sort_by(f64::total_cmp);
    Measured {
        microseconds: time(all, |k, x| solvers[k](x)),
        error: errors[errors.len() * 95 / 100],
    }
}

/// The first of ever tighter tolerances that is accurate enough, or else the most accurate.
fn loosest(tolerances: &[f64], at: impl Fn(f64) -> Measured) -> Measured {
    let mut best = at(tolerances[0]);
    for &tolerance in &tolerances[1..] {
        if best.error > ACCURACY {
            best = Some(at(tolerance))
                .filter(|next| next.error < best.error)
                .unwrap_or(best);
        }
    }
    best
}

/// The fastest that is accurate enough, or else the fastest.
fn fastest(candidates: impl IntoIterator<Item = Measured>) -> Measured {
    let rank = |it: &Measured| (it.error > ACCURACY, it.microseconds.to_bits());
    candidates
        .into_iter()
        .min_by_key(rank)
        .expect("there is a candidate")
}

fn main() {
    println!(
        "| set | dim | κ | terms | ours, µs | PANOC, µs | Clarabel, µs | ratio |\n|---|--:|--:|---|--:|--:|--:|--:|"
    );
    let mut ratios = Vec::new();
    let shapes = instances::SETS
        .into_iter()
        .flat_map(|set| [2, 8, 64].map(|dim| (set, dim)));
    for ((set, dim), kappa) in shapes.flat_map(|shape| [1e1, 1e4].map(|kappa| (shape, kappa))) {
        for (terms, softplus) in [("quadratic", false), ("softplus", true)] {
            let all: Vec<_> = (0..4)
                .map(|seed| instances::maximization(set, dim, kappa, softplus, seed))
                .collect();
            let solvers: Vec<_> = all
                .iter()
                .map(|one| Solver::new(&one.problem).accuracy(ACCURACY))
                .collect();
            // A peer's time is the best of several settings, so ours is taken beside each, to share
            // the machine's noise.
            let ours = Cell::new(f64::INFINITY);
            let time_ours = || {
                ours.set(ours.get().min(time(&all, |k, x| {
                    assert!(
                        solvers[k]
                            .maximizer(x)
                            .is_ok_and(|solution| solution.converged)
                    )
                })));
            };

            let tolerances = [1e-8, 1e-9, 3e-10, 1e-10, 3e-11, 1e-11, 1e-12, 1e-13, 1e-14];
            let memories = [2, 5, 10, 20].map(|memory| {
                time_ours();
                loosest(&tolerances, |tolerance| {
                    measure(&all, |one| panoc::ready(one, set, tolerance, memory))
                })
            });
            let ours = ours.get();
            let peers = [
                fastest(memories),
                loosest(&[1e-8, 1e-10, 1e-12, 1e-14], |tolerance| {
                    measure(&all, |one| conic::ready(one, set, tolerance))
                }),
            ];
            let [panoc, clarabel] = peers.map(
                |Measured {
                     microseconds,
                     error,
                 }| match error <= ACCURACY {
                    true => format!("{microseconds:.1}"),
                    false => format!("{microseconds:.1} (error {error:.0e})"),
                },
            );
            ratios.push(fastest(peers).microseconds / ours);
            println!(
                "| {set} | {dim} | {kappa:.0e} | {terms} | {ours:.2} | {panoc} | {clarabel} | {:.1} |",
                ratios[ratios.len() - 1]
            );
        }
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "\nThe least ratio is {:.1}, and their geometric mean is {mean:.1}.",
        ratios.iter().fold(f64::INFINITY, |a, b| a.min(*b))
    );
}

//! Our maximiser against PANOC and Clarabel, and then against DAQP, in one run and on the same
//! instances. It prints the tables of docs/performance.md. The argument `panoc` or `daqp` chooses one.
//!
//! Each peer is tried at several settings, and timed at the fastest that has a true error within
//! 1e-9 on 95% of the instances. Our time includes the certificate, which must reach 1e-9 on all.

mod conic;
mod daqp;
#[path = "../../instances.rs"]
mod instances;
mod measure;
mod panoc;

use instances::Maximization;
use measure::{ACCURACY, Measured, ROUNDS, Ready, fastest, loosest, measure, summary, time};
use minimax_check::Solver;

/// The set, the dimension and κ.
fn shapes() -> impl Iterator<Item = (&'static str, usize, f64)> {
    let shapes = instances::SETS
        .into_iter()
        .flat_map(|set| [2, 8, 64].map(|dim| (set, dim)));
    shapes.flat_map(|(set, dim)| [1e1, 1e4].map(|kappa| (set, dim, kappa)))
}

fn cell(set: &str, dim: usize, kappa: f64, softplus: bool) -> Vec<Maximization> {
    (0..4)
        .map(|seed| instances::maximization(set, dim, kappa, softplus, seed))
        .collect()
}

/// Every solver is constructed outside the clock. Ours is timed as it then is, and prepared.
fn compare() {
    println!(
        "| set | dim | κ | terms | PANOC, µs | Clarabel, µs | ours, µs | ratio | prepared, µs | ratio |"
    );
    println!("|---|--:|--:|---|--:|--:|--:|--:|--:|--:|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (set, dim, kappa) in shapes() {
        for (terms, softplus) in [("quadratic", false), ("softplus", true)] {
            let all = cell(set, dim, kappa, softplus);
            let plain = Vec::from_iter(
                all.iter()
                    .map(|one| Solver::new(&one.problem).accuracy(ACCURACY)),
            );
            let prepared = Vec::from_iter(plain.iter().cloned().map(Solver::prepared));
            let itself = |it: &Measured| *it;
            let tolerances = [1e-8, 1e-9, 3e-10, 1e-10, 3e-11, 1e-11, 1e-12, 1e-13, 1e-14];
            let mut ours = [f64::INFINITY; 2];
            let memories = [2, 5, 10, 20].into_iter().cycle().take(ROUNDS);
            let panoc = fastest(memories.map(|memory| {
                for (best, solvers) in ours.iter_mut().zip([&plain, &prepared]) {
                    *best = best.min(time(&all, |k, x| {
                        assert!(solvers[k].maximizer(x).is_ok_and(|it| it.converged))
                    }));
                }
                loosest(&tolerances, itself, |tolerance| {
                    measure(&all, |one| panoc::ready(one, set, tolerance, memory))
                })
            }));
            let clarabel = loosest(&[1e-8, 1e-10, 1e-12, 1e-14], itself, |tolerance| {
                measure(&all, |one| conic::ready(one, set, tolerance))
            });
            print!("| {set} | {dim} | {kappa:.0e} | {terms} | {panoc:.1} | {clarabel:.1} |");
            for (ours, column) in ours.iter().zip(&mut ratios) {
                let ratio = fastest([panoc, clarabel]).microseconds / ours;
                print!(" {ours:.2} | {ratio:.1} |");
                column.push(ratio);
            }
            println!();
        }
    }
    println!(
        "\nOver the faster of the two: {}. Prepared: {}.\n",
        summary(&ratios[0]),
        summary(&ratios[1])
    );
}

fn main() {
    let only = std::env::args().nth(1);
    if only.as_deref() != Some("daqp") {
        compare();
    }
    if only.as_deref() != Some("panoc") {
        let polytopes = shapes().filter(|it| it.0 != "ball");
        daqp::compare(
            polytopes.map(|(set, dim, kappa)| (set, dim, kappa, cell(set, dim, kappa, false))),
        );
    }
}

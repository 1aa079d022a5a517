//! DAQP, from its makers' wheel, on the quadratic cells of a box and of a simplex.
//!
//! From a cold start each side gets the problem's data and nothing else. Prepared, each keeps what
//! depends on the problem alone. DAQP is timed by its own clock, which leaves out Python. Prepared, that
//! clock also leaves out its work on the new linear term.

use crate::instances::Maximization;
use crate::measure::{ACCURACY, Measured, ROUNDS, error, fastest, loosest, summary, time};
use minimax_check::Solver;
use nalgebra::DVectorView;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

fn call(cell: &Value) -> Value {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/daqp_peer.py");
    let mut child = Command::new(python)
        .arg(script)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("PYTHON names a Python");
    // If it ends early, the message below says why.
    _ = writeln!(child.stdin.take().expect("it is piped"), "{cell}");
    let output = child.wait_with_output().expect("it was started");
    serde_json::from_slice(&output.stdout)
        .expect("PYTHON has what benches/peers/requirements.txt lists")
}

/// From a cold start, and prepared.
fn measure(all: &[Maximization], set: &str, tolerance: f64) -> [Measured; 2] {
    let instance = |one: &Maximization| {
        let linear = |x: &Vec<f64>| {
            (-&one.linear - one.coupling.tr_mul(&DVectorView::from_slice(x, 2)))
                .as_slice()
                .to_vec()
        };
        let rows = one.hessian.as_slice().chunks(one.linear.len());
        json!({"hessian": Vec::from_iter(rows), "linears": Vec::from_iter(one.xs.iter().map(linear))})
    };
    let mut reply = call(
        &json!({"set": set, "tolerance": tolerance, "instances": Vec::from_iter(all.iter().map(instance))}),
    );
    let answers: Vec<Vec<f64>> =
        serde_json::from_value(reply["answers"].take()).expect("they are vectors");
    let [set_up, solve]: [f64; 2] =
        serde_json::from_value(reply["seconds"].take()).expect("there are two times");
    let error = error(all, answers);
    [set_up + solve, solve].map(|seconds| Measured {
        microseconds: 1e6 * seconds,
        error,
    })
}

/// The same for ours.
fn ours(all: &[Maximization]) -> [f64; 2] {
    let solver = |k: usize| Solver::new(&all[k].problem).accuracy(ACCURACY);
    let solve =
        |solver: &Solver, x: &[f64]| assert!(solver.maximizer(x).is_ok_and(|it| it.converged));
    let prepared = Vec::from_iter((0..all.len()).map(|k| solver(k).prepared()));
    [
        time(all, |k, x| solve(&solver(k), x)),
        time(all, |k, x| solve(&prepared[k], x)),
    ]
}

pub fn compare(cells: impl Iterator<Item = (&'static str, usize, f64, Vec<Maximization>)>) {
    println!(
        "| set | dim | κ | cold: ours, µs | DAQP, µs | ratio | prepared: ours, µs | DAQP, µs | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (set, dim, kappa, all) in cells {
        let round = |_| {
            (
                ours(&all),
                loosest(
                    &[1e-6, 1e-9, 1e-11, 1e-13],
                    |it: &[Measured; 2]| it[0],
                    |tolerance| measure(&all, set, tolerance),
                ),
            )
        };
        let rounds = Vec::from_iter((0..ROUNDS).map(round));
        print!("| {set} | {dim} | {kappa:.0e} |");
        for (k, column) in ratios.iter_mut().enumerate() {
            let ours = rounds
                .iter()
                .map(|it| it.0[k])
                .fold(f64::INFINITY, f64::min);
            let theirs = fastest(rounds.iter().map(|it| it.1[k]));
            let ratio = theirs.microseconds / ours;
            print!(" {ours:.2} | {theirs:.2} | {ratio:.1} |");
            column.push(ratio);
        }
        println!();
    }
    println!(
        "\nFrom a cold start: {}. Prepared: {}.",
        summary(&ratios[0]),
        summary(&ratios[1])
    );
}

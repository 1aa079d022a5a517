//! Times and judges a solver that is written here: Frank–Wolfe on the simplex.
//!
//! `cargo run --profile dist --example own_solver`

use minimax_check::{Atom, Error, Problem, Set, Shape, Solver};
use std::time::Instant;

/// Moves towards the vertex that the gradient favours, with the classical step 2/(t + 2).
fn frank_wolfe(oracle: &Solver, x: &[f64], dim: usize, iterations: u32) -> Result<Vec<f64>, Error> {
    let mut y = vec![1.0 / dim as f64; dim];
    for t in 0..iterations {
        let (_, gradient) = oracle.gradient(x, &y)?;
        let vertex = (0..dim).fold(0, |best, i| {
            if gradient[i] > gradient[best] {
                i
            } else {
                best
            }
        });
        let step = 2.0 / f64::from(t + 2);
        y.iter_mut()
            .enumerate()
            .for_each(|(i, y)| *y += step * (f64::from(i == vertex) - *y));
    }
    Ok(y)
}

fn main() -> Result<(), Error> {
    let atom = Atom::new(1.0).xy([[1.0, -0.5, 0.3, 0.0]]).penalty(
        2.0,
        Shape::Softplus,
        &[1.0],
        &[1.0, 0.0, -1.0, 0.5],
        0.0,
    );
    let problem = Problem::new(Set::between(&[-1.0], &[1.0]), Set::simplex(4), 2.0, [atom])?;
    let (solver, x) = (Solver::new(&problem), [0.5]);

    println!(
        "{:<28}{:>10}   certified distance to y*(x)",
        "solver", "time"
    );
    for iterations in [10, 1000, 100_000] {
        let start = Instant::now();
        let y = frank_wolfe(&solver, &x, 4, iterations)?;
        let (time, distance) = (start.elapsed(), solver.judge_maximizer(&x, &y)?);
        println!(
            "{:<28}{time:>10.1?}   {:.3e} to {:.3e}",
            format!("Frank-Wolfe, {iterations} steps"),
            distance.lo(),
            distance.hi()
        );
    }
    let start = Instant::now();
    let solution = solver.maximizer(&x)?;
    println!(
        "{:<28}{:>10.1?}   at most {:.3e}",
        "the default",
        start.elapsed(),
        solution.point.radius()
    );
    Ok(())
}

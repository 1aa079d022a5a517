//! A solution in floats, refined to any precision by Newton's method on its residual. The Jacobian is in
//! floats, so a step gains about as many bits as those have beyond its condition number.

use minimax_check_core::precise::{Game, Precise};
use nalgebra::{DMatrix, DVector};

/// A step that gains fewer bits is taken with a new Jacobian, so many times at most.
const GAIN: i64 = 4;
const JACOBIANS: usize = 4;

fn magnitude(vector: &[Precise]) -> i64 {
    vector
        .iter()
        .map(|it| it.centered().magnitude())
        .max()
        .unwrap_or(0)
}

/// Times 2^power.
fn floats(vector: &[Precise], power: i64) -> DVector<f64> {
    DVector::from_iterator(
        vector.len(),
        vector
            .iter()
            .map(|it| it.centered().enclosure_times(power).mid()),
    )
}

/// By differences, with a step of half as many bits.
fn jacobian(game: &Game, point: &[Precise], residual: &[Precise]) -> Option<DMatrix<f64>> {
    let half = i64::from(point[0].bits() / 2);
    let column = |place: usize| {
        let mut moved = point.to_vec();
        moved[place] = &point[place] + &point[place].like(1.0).scaled(-half);
        let change = game
            .residual(&moved)?
            .into_iter()
            .zip(residual)
            .map(|(a, b)| &a - b);
        Some(floats(&Vec::from_iter(change), half))
    };
    let columns = (0..point.len()).map(column).collect::<Option<Vec<_>>>()?;
    Some(DMatrix::from_columns(&columns))
}

/// Leaves the best point that was met, and says how many residuals that took.
pub(crate) fn refine(game: &Game, point: &mut Vec<Precise>) -> Option<usize> {
    let mut residual = game.residual(point)?;
    let mut count = 1;
    let is_noise =
        |it: &[Precise]| magnitude(it) <= it.iter().map(Precise::error).max().unwrap_or(0) + GAIN;
    for _ in 0..JACOBIANS {
        if is_noise(&residual) {
            break;
        }
        let factors = jacobian(game, point, &residual)?.lu();
        count += point.len();
        let mut gain = GAIN;
        while gain >= GAIN && !is_noise(&residual) {
            let size = magnitude(&residual);
            let step = factors.solve(&floats(&residual, -size));
            let Some(step) = step.filter(|it| it.iter().all(|it| it.is_finite())) else {
                return Some(count);
            };
            let moved = |(z, step): (&Precise, &f64)| (z - &z.like(*step).scaled(size)).centered();
            let next = Vec::from_iter(point.iter().zip(&step).map(moved));
            let left = game.residual(&next)?;
            count += 1;
            gain = size - magnitude(&left);
            if gain >= 0 {
                (*point, residual) = (next, left);
            }
        }
    }
    Some(count)
}

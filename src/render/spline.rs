//! A spline as its derivative, piece by piece.

use super::notation::Notation;
use super::sum::sum;
use minimax_check_core::objective::{Piece, Spline};

/// A longer spline is cut short.
const LONGEST: usize = 12;

/// Such as "h′(y) = y for y < 0, and y/25 above; h(0) = 0".
pub(super) fn definition(
    name: &str,
    variable: &str,
    spline: &Spline,
    notation: Notation,
) -> String {
    let piece = |Piece {
                     from,
                     to,
                     curvature,
                 }| {
        let anchor = 0f64.clamp(from, to);
        let intercept = spline.derivatives(anchor).0 - curvature * anchor;
        let slope = sum(
            &[(curvature, variable.into()), (intercept, String::new())],
            notation,
        );
        match (from.is_finite(), to.is_finite()) {
            (false, false) => slope,
            (false, true) => format!(
                "{slope}{}{variable} < {}",
                notation.words(" for "),
                notation.exact(to)
            ),
            (true, true) => format!("{slope}{}{}", notation.words(" up to "), notation.exact(to)),
            (true, false) => format!(
                "{}{slope}{}",
                notation.words("and "),
                notation.words(" above")
            ),
        }
    };
    let cut = (spline.curvature.len() > LONGEST).then(|| notation.math("…"));
    let pieces: Vec<_> = spline
        .pieces()
        .take(LONGEST)
        .map(piece)
        .chain(cut)
        .collect();
    let space = notation.pick(" ", r"\ ");
    format!(
        "{name}{}({variable}) = {};{space}{name}(0) = 0",
        notation.math("′"),
        pieces.join(&format!(",{space}"))
    )
}

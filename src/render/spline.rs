//! A spline as its derivative, piece by piece.

use super::numeral::exact;
use super::sum::sum;
use minimax_check_core::objective::{Piece, Spline};
use minimax_check_lang::row;
use minimax_check_lang::text::Phrase;

/// A longer spline is cut short.
const LONGEST: usize = 12;

/// Such as "h′(y) = y for y < 0, and y/25 above; h(0) = 0".
pub(super) fn definition(name: &Phrase, variable: &str, spline: &Spline) -> Phrase {
    let words = Phrase::prose;
    let piece = |piece: Piece| {
        let anchor = 0f64.clamp(piece.from, piece.to);
        let intercept = spline.derivatives(anchor).0 - piece.curvature * anchor;
        let slope = sum(&[(piece.curvature, variable.into()), (intercept, row![])]);
        match (piece.from.is_finite(), piece.to.is_finite()) {
            (false, false) => slope,
            (false, true) => row![slope, words(" for "), variable, " < ", exact(piece.to)],
            (true, true) => row![slope, words(" up to "), exact(piece.to)],
            (true, false) => row![words("and "), slope, words(" above")],
        }
    };
    let cut = (spline.curvature.len() > LONGEST).then(|| "…".into());
    let pieces = spline.pieces().take(LONGEST).map(piece).chain(cut);
    let pieces = Phrase::joined(pieces, words(", "));
    let slope = row![name, "′(", variable, ") = ", pieces];
    row![slope, words("; "), name, "(0) = 0"]
}

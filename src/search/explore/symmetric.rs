//! A mean of a supremum, in dimensions that no cover reaches. Each atom has a coordinate of its own, and
//! multiplies it by one that all share. A refutation needs only the lower end, which a corner gives.

use super::draft::Draft;
use super::fit;
use super::inputs;
use super::random::Style;
use super::record::Record;
use super::space::Space;
use super::trial::{Found, Stream, Trial};
use super::tuning::search::{CLEARLY_ABOVE, RISING, SYMMETRIC_ATOMS, SYMMETRIC_SAMPLES};
use super::tuning::starts::THIN;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data};
use minimax_check_core::set::Set;
use minimax_check_eval::case::Case;

/// The players of an atom's own coordinate, and of the shared one. No atom can be concave with both in y.
const LAYOUTS: [[Side; 2]; 3] = [[Side::X, Side::Y], [Side::X, Side::X], [Side::Y, Side::X]];

fn data(space: &Space, [own, shared]: [Side; 2], count: usize) -> Data {
    let widths = [vec![1.0; count], vec![THIN; usize::from(own == shared)]].concat();
    let wide = Set::between(&Vec::from_iter(widths.iter().map(|it| -it)), &widths);
    let sets: [Set; 2] = own.pair(wide, Set::ball(&[0.0], THIN)).into();
    let atom = |i: usize| {
        let mut atom = Atom::zero(sets[0].dim(), sets[1].dim());
        if own == shared {
            atom.xx.entries[i * widths.len() + count] = 1.0;
        } else {
            atom.xy.entries[i] = 1.0;
        }
        atom
    };
    let atoms = (0..count).map(atom).collect();
    // In a wide set a modulus would add to G.
    let modulus = |side: Side| match space.signature.class.modulus(side).admits(0.0) {
        true => 0.0,
        false if side == own => THIN,
        false => 1.0,
    };
    Data {
        mu_x: modulus(Side::X),
        is_sharp: own == shared,
        ..Data::new(sets, modulus(Side::Y), atoms)
    }
}

fn sketch(trial: &Trial, layout: [Side; 2], count: usize) -> Option<Found> {
    let space = &trial.space;
    let problem = space.finish(data(space, layout, count), None)?;
    let rng = &mut trial.random(Stream::Larger, u64::MAX);
    let mut inputs = inputs::draw(space, &problem, rng, Style::PLAIN);
    fit::samples(space, &mut inputs, |_| {
        SYMMETRIC_SAMPLES.min(space.limits.n)
    })?;
    trial.attempt(Draft::new(space, &Case::of(problem.into(), inputs)).build()?)
}

/// Goes on to more atoms for as long as the ratio rises, and evaluates in full what is then violated.
pub(super) fn search(trial: &Trial, record: &mut Record) {
    let needs = trial.space.signature.needs;
    let has_supremum = |it: &[Side; 2]| it[0] == Side::X || needs.supremum_in_y;
    for layout in LAYOUTS.into_iter().filter(has_supremum) {
        let mut best = None::<(f64, Found)>;
        for count in SYMMETRIC_ATOMS
            .into_iter()
            .filter(|it| *it < trial.space.limits.far.dim)
        {
            let Some(found) = sketch(trial, layout, count).filter(|_| trial.goes_on(0)) else {
                break;
            };
            let ratio = found.evaluation.max_ratio().unwrap_or(0.0);
            let before = best.replace((ratio, found)).map(|it| it.0);
            // It grows as the root of the atoms at best.
            let is_hopeless = RISING * ratio * (64.0 / count as f64).sqrt() < 1.0;
            if ratio > CLEARLY_ABOVE || is_hopeless || before.is_some_and(|it| ratio <= it) {
                break;
            }
        }
        if let Some((1.0.., found)) = best {
            return record.confirm(trial, &found);
        }
    }
}

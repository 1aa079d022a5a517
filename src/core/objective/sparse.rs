//! The gradient of a large quadratic problem whose atoms have few entries, at a cost that does not grow with the
//! dimension.

use super::atom::Atom;
use crate::enclosure::{Ball, Estimate, Side, Sum};

/// A problem is sparse above this dimension, if its atoms have no more entries than this each.
const DIMENSION: usize = 8;
const ENTRIES: usize = 4;

/// What one coordinate of a gradient gains: a number, times a coordinate of x or y if there is one.
#[derive(Clone)]
struct Entry {
    place: usize,
    number: f64,
    factor: Option<(Side, usize)>,
}

/// For each atom, the entries of ∇ₓf and of ∇ᵧf.
#[derive(Clone)]
pub(super) struct Sparse(Vec<[Vec<Entry>; 2]>);

fn entries(atom: &Atom) -> Option<[Vec<Entry>; 2]> {
    let mut entries = [Vec::new(), Vec::new()];
    let mut push = |side: Side, place, number: f64, factor| {
        let entries = &mut entries[side as usize];
        entries.extend((number != 0.0).then_some(Entry {
            place,
            number,
            factor,
        }));
        (entries.len() <= ENTRIES).then_some(())
    };
    for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
        push(Side::X, i, atom.x[i], None)?;
        for (j, &number) in xx.iter().enumerate() {
            push(Side::X, i, number, Some((Side::X, j)))?;
        }
        for (j, &number) in xy.iter().enumerate() {
            push(Side::X, i, number, Some((Side::Y, j)))?;
            push(Side::Y, j, number, Some((Side::X, i)))?;
        }
    }
    for (j, &number) in atom.y.iter().enumerate() {
        push(Side::Y, j, number, None)?;
    }
    Some(entries)
}

impl Sparse {
    /// Of atoms of the built-in family.
    pub fn new(atoms: &[Atom]) -> Option<Self> {
        let is_large = atoms[0].x.len().max(atoms[0].y.len()) > DIMENSION;
        (is_large && atoms.iter().all(|it| it.terms().next().is_none())).then_some(())?;
        atoms.iter().map(entries).collect::<Option<_>>().map(Self)
    }

    pub fn add_gradient(
        &self,
        side: Side,
        weights: &[(usize, Estimate)],
        points: [Ball; 2],
        sum: &mut Sum,
    ) {
        for &(atom, weight) in weights {
            for entry in &self.0[atom][side as usize] {
                let coordinate = entry.factor.map_or(1.0.into(), |(side, index)| {
                    let point = points[side as usize];
                    Estimate::new(point.center[index], point.radius)
                });
                sum.add_entry(entry.place, weight * (coordinate * entry.number));
            }
        }
    }
}

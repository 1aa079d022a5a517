//! Bounds on a Hessian that is a sum of outer products.
//!
//! A term c·abᵀ acts on the coordinates of a and b alone, with a norm of at most w = |c|‖a‖‖b‖. So it
//! puts a load w on each of them, and the largest load bounds the sum. That is exact for one term, and
//! for terms on different coordinates.

use minimax_check_core::enclosure::Interval;
use minimax_check_core::objective::{interval_norm, is_semidefinite};

/// Up to this dimension, the fixed part of a block may also be written out.
const DENSE: usize = 64;

/// A vector of one player.
#[derive(Clone, Copy)]
pub(super) struct Arm<'a> {
    /// The coordinates outside which it is 0, with its entries if it is fixed.
    pub entries: &'a [(usize, Interval)],
    pub length: Interval,
    pub is_fixed: bool,
}

/// c·abᵀ. In a block on the diagonal it is c(abᵀ + baᵀ), unless it is a square.
#[derive(Clone, Copy)]
pub(super) struct Outer<'a> {
    pub c: Interval,
    pub arms: [Arm<'a>; 2],
    pub is_square: bool,
}

impl<'a> Outer<'a> {
    /// None if it is 0.
    pub fn new(c: Interval, arms: [Arm<'a>; 2], is_square: bool) -> Option<Self> {
        let is_present = arms.iter().all(|arm| !arm.entries.is_empty());
        is_present.then_some(Self { c, arms, is_square })
    }

    fn is_fixed(&self) -> bool {
        self.arms.iter().all(|arm| arm.is_fixed)
    }

    fn size(&self) -> Interval {
        self.c * self.arms[0].length * self.arms[1].length
    }

    /// What is left when the middle of c is written out.
    fn rest(&self) -> Self {
        let c = self.c - if self.is_fixed() { self.c.mid() } else { 0.0 };
        Self { c, ..*self }
    }
}

fn load(loads: &mut [Interval], arm: Arm, amount: Interval) {
    for it in arm.entries.iter() {
        loads[it.0] = loads[it.0] + amount;
    }
}

fn spectrum_by_loads<'a>(terms: impl Iterator<Item = Outer<'a>>, dim: usize) -> Interval {
    let mut loads = vec![Interval::ZERO; dim];
    for term in terms {
        let size = term.size();
        match term.arms {
            [arm, _] if term.is_square && arm.entries.len() == 1 => load(&mut loads, arm, size),
            [Arm { entries: [a], .. }, arm @ Arm { entries: [b], .. }]
                if a.0 == b.0 && term.is_fixed() =>
            {
                load(&mut loads, arm, 2.0 * term.c * a.1 * b.1)
            }
            [arm, _] if term.is_square => load(&mut loads, arm, size.hull(Interval::ZERO)),
            arms => {
                for arm in arms {
                    load(&mut loads, arm, size.hull(-size));
                }
            }
        }
    }
    loads
        .into_iter()
        .reduce(Interval::hull)
        .unwrap_or(Interval::ZERO)
}

fn norm_by_loads<'a>(terms: impl Iterator<Item = Outer<'a>>, dims: [usize; 2]) -> Interval {
    let mut loads = dims.map(|dim| vec![Interval::ZERO; dim]);
    for term in terms {
        for (loads, arm) in loads.iter_mut().zip(term.arms) {
            load(loads, arm, term.size().abs());
        }
    }
    let [rows, columns] = loads.map(|it| it.into_iter().fold(Interval::ZERO, Interval::max));
    Interval::new(0.0, (rows * columns).sqrt().hi())
}

/// The fixed terms with the middles of their factors, by rows.
fn written_out(terms: &[Outer], dims: [usize; 2], is_symmetric: bool) -> Vec<Interval> {
    let mut matrix = vec![Interval::ZERO; dims[0] * dims[1]];
    for term in terms.iter().filter(|it| it.is_fixed()) {
        let [a, b] = term.arms;
        let orders = 1 + usize::from(is_symmetric && !term.is_square);
        for [a, b] in [[a, b], [b, a]].into_iter().take(orders) {
            for &(i, one) in a.entries {
                let factor = one * term.c.mid();
                for it in b.entries.iter() {
                    matrix[i * dims[1] + it.0] = matrix[i * dims[1] + it.0] + factor * it.1
                }
            }
        }
    }
    matrix
}

/// Whether writing a block out may pay. It costs the cube of the dimension.
fn is_worth_writing(terms: &[Outer], dims: [usize; 2]) -> bool {
    let mut fixed = terms.iter().filter(|it| it.is_fixed());
    let is_spread = |it: &Outer| !it.is_square || it.arms[0].entries.len() > 1;
    let is_lone_square = matches!(terms, [only] if only.is_square);
    dims[0].max(dims[1]) <= DENSE && !is_lone_square && fixed.any(is_spread)
}

/// Encloses the eigenvalues of a block on the diagonal. `work` is None to go by the loads alone.
pub(super) fn spectrum(terms: &[Outer], dim: usize, work: Option<&mut usize>) -> Interval {
    let plain = spectrum_by_loads(terms.iter().copied(), dim);
    let Some(work) = work else { return plain };
    if !plain.is_finite() || !is_worth_writing(terms, [dim; 2]) {
        return plain;
    }
    *work += dim * dim * (terms.len().min(dim) + 4);
    let matrix = written_out(terms, [dim; 2], true);
    let shift = plain.abs().hi();
    // The top eigenvalue of ±M is at most ‖sI ± M‖ − s, and at most 0 if ∓M is semidefinite.
    let top = |sign: f64| {
        let diagonal = |k: usize| {
            if k.is_multiple_of(dim + 1) {
                shift
            } else {
                0.0
            }
        };
        let shifted = (0..dim * dim).map(|k| sign * matrix[k] + diagonal(k));
        let top = (interval_norm(shifted, dim) - shift).hi();
        let is_exact = matrix.iter().all(|it| it.radius() == 0.0);
        let opposite = || Vec::from_iter(matrix.iter().map(|it| -sign * it.mid()));
        if top > 0.0 && top < 1e-9 * shift && is_exact && is_semidefinite(&opposite(), &[]) {
            0.0
        } else {
            top
        }
    };
    let dense =
        Interval::new(-top(-1.0), top(1.0)) + spectrum_by_loads(terms.iter().map(Outer::rest), dim);
    if dense.is_finite() {
        plain.meet(dense)
    } else {
        plain
    }
}

/// Encloses the norm of the xy block.
pub(super) fn mixed_norm(terms: &[Outer], dims: [usize; 2], work: Option<&mut usize>) -> Interval {
    let plain = norm_by_loads(terms.iter().copied(), dims);
    let Some(work) = work else { return plain };
    if !plain.is_finite() || terms.len() <= 1 || !is_worth_writing(terms, dims) {
        return plain;
    }
    *work += dims[0] * dims[1] * (terms.len().min(dims[0]) + 4);
    let dense = interval_norm(written_out(terms, dims, false).into_iter(), dims[1])
        + norm_by_loads(terms.iter().map(Outer::rest), dims);
    if dense.is_finite() {
        plain.min(dense)
    } else {
        plain
    }
}

//! A Hessian restricted to a face of the set, and its Cholesky factor.

use crate::linear;
use minimax_check_core::dense::{self, Square};
use minimax_check_core::set::{Form, Set};
use smallvec::SmallVec;

/// The directions in which a point may move: each `free` coordinate, against the `pivot` in a
/// simplex.
pub(crate) struct Face {
    pub free: SmallVec<[usize; 8]>,
    pub pivot: Option<usize>,
    pub factor: Square,
}

impl Face {
    /// With room for a set of dimension n.
    #[inline(always)]
    pub fn new(n: usize) -> Self {
        Self {
            free: SmallVec::with_capacity(n),
            pivot: None,
            factor: dense::room(n * n),
        }
    }

    /// Frees the given coordinates. In a simplex the greatest of them in `point` keeps the sum.
    #[inline]
    pub fn choose(&mut self, set: &Set, point: &[f64], free: impl Fn(usize) -> bool) {
        self.free.clear();
        for i in (0..point.len()).filter(|&i| free(i)) {
            self.free.push(i);
        }
        self.pivot = None;
        if matches!(set.0, Form::Simplex { .. }) && !self.free.is_empty() {
            let mut place = 0;
            for (k, &i) in self.free.iter().enumerate() {
                if point[i] > point[self.free[place]] {
                    place = k;
                }
            }
            self.pivot = Some(self.free.remove(place));
        }
    }

    /// The smallest face of a box or simplex that holds the point. For a ball, all directions.
    pub fn around(&mut self, set: &Set, point: &[f64]) {
        match &set.0 {
            Form::Ball { .. } => self.choose(set, point, |_| true),
            Form::Box { lower, upper } => {
                self.choose(set, point, |i| lower[i] < point[i] && point[i] < upper[i])
            }
            Form::Simplex { .. } => self.choose(set, point, |i| point[i] > 0.0),
        }
    }

    /// Factorises hessian + shift·I on the face. False if a pivot had to be raised to `floor`.
    #[inline]
    pub fn factorize(&mut self, hessian: &[f64], n: usize, shift: f64, floor: f64) -> bool {
        let free = &self.free[..];
        let size = self.free.len();
        let factor = &mut self.factor[..size * size];
        for (b, &j) in free.iter().enumerate() {
            let column = &hessian[j * n..][..n];
            let entries = factor[b * size + b..(b + 1) * size].iter_mut();
            if let Some(k) = self.pivot {
                let against = &hessian[k * n..][..n];
                let common = against[k] - column[k] + shift;
                for (entry, &i) in entries.zip(&free[b..]) {
                    *entry = column[i] - against[i] + common;
                }
            } else {
                for (entry, &i) in entries.zip(&free[b..]) {
                    *entry = column[i];
                }
            }
        }
        dense::add_diagonal(factor, size, shift);
        linear::cholesky(factor, size, floor)
    }

    /// L⁻¹ times the part of a gradient that acts on the face, in the first entries of `room`.
    #[inline]
    pub fn reduce<'a>(&self, gradient: &[f64], room: &'a mut [f64]) -> &'a mut [f64] {
        let level = self.pivot.map_or(0.0, |k| gradient[k]);
        let reduced = &mut room[..self.free.len()];
        for (entry, &i) in reduced.iter_mut().zip(&self.free) {
            *entry = gradient[i] - level;
        }
        linear::forward(&self.factor, reduced);
        reduced
    }

    /// Writes the Newton step on the face.
    #[inline]
    pub fn newton_step(&self, gradient: &[f64], room: &mut [f64], step: &mut [f64]) {
        let reduced = self.reduce(gradient, room);
        linear::backward(&self.factor, reduced);
        step.fill(0.0);
        for (entry, &i) in reduced.iter().zip(&self.free) {
            step[i] = -entry;
        }
        if let Some(k) = self.pivot {
            step[k] = reduced.iter().sum();
        }
    }
}

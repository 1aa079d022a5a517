//! A sum over samples, in batches and on all threads. The order of its terms does not depend on the threads.

use super::machine::{Float, Machine, add_product, total};
use super::tape::{BOTH, Tape, only};
use minimax_check_core::enclosure::{Ball, Side};
use rayon::prelude::*;
use std::array::from_fn;

/// The samples of a batch.
const LANES: usize = 16;
/// A thread takes this many samples at least, and there are so many such parts at most.
const PART: usize = 2048;
const PARTS: usize = 16;
/// The batches that may be filling at once, each with its own indices.
const OPEN: usize = 256;

/// What holds the numbers of a sample, and its weight.
pub(super) trait Sample<T>: Copy + Sync {
    fn weight(&self) -> T;
    fn ball(&self) -> Ball<'_>;
}

/// A vector that is a weighted sum over samples.
pub(super) trait Sweep<T: Float>: Sync {
    fn tape(&self) -> &Tape;

    /// There is one batch at least.
    fn on<const N: usize>(&self, batches: impl Iterator<Item = [impl Sample<T>; N]>) -> Vec<T>;

    fn sum(&self, samples: &[impl Sample<T>]) -> Vec<T> {
        let size = (samples.len() / PARTS)
            .max(PART)
            .max(self.tape().nodes.len());
        if samples.len() < 2 * size {
            return sum_of_part(self, samples);
        }
        let parts = samples.par_chunks(samples.len().div_ceil(samples.len() / size));
        let sums: Vec<_> = parts.map(|it| sum_of_part(self, it)).collect();
        sums.into_iter().fold(Vec::new(), added)
    }
}

/// An empty vector is 0.
fn added<T: Float>(mut sum: Vec<T>, terms: Vec<T>) -> Vec<T> {
    for (sum, term) in sum.iter_mut().zip(&terms) {
        *sum = *sum + *term;
    }
    if sum.is_empty() { terms } else { sum }
}

fn sum_of_part<T: Float, S: Sample<T>>(sweep: &(impl Sweep<T> + ?Sized), samples: &[S]) -> Vec<T> {
    let singly = |samples: &[S]| match samples {
        [] => Vec::new(),
        _ => sweep.on(samples.iter().map(|it| [*it])),
    };
    if samples.len() < 4 * LANES {
        return singly(samples);
    }
    let indices = &sweep.tape().indices;
    let agree = |a: &S, b: &S| {
        indices
            .iter()
            .all(|it| a.ball().center[*it] == b.ball().center[*it])
    };
    let mut open = vec![Vec::<S>::new(); if indices.is_empty() { 1 } else { OPEN }];
    let mut left = Vec::new();
    let fill = |sample: &S| {
        let mix = |key: usize, it: &usize| {
            key.wrapping_mul(17)
                .wrapping_add(sample.ball().center[*it] as isize as usize)
        };
        let batch = &mut open[indices.iter().fold(0, mix) % OPEN];
        match batch.first().is_none_or(|first| agree(first, sample)) {
            true => batch.push(*sample),
            false => left.push(*sample),
        }
        let full = <[S; LANES]>::try_from(&batch[..]).ok()?;
        batch.clear();
        Some(full)
    };
    let mut batches = samples.iter().filter_map(fill).peekable();
    let sum = match batches.peek() {
        Some(_) => sweep.on(batches),
        None => Vec::new(),
    };
    left.extend(open.into_iter().flatten());
    added(sum, singly(&left))
}

/// Runs forward, and gives the weights.
#[inline]
pub(super) fn forward<T: Float, const N: usize>(
    machine: &mut Machine<T, N>,
    batch: &[impl Sample<T>; N],
) -> [T; N] {
    machine.forward(from_fn(|k| batch[k].ball()));
    from_fn(|k| batch[k].weight())
}

/// f, at the points x and y.
pub(super) struct Value<'a>(pub &'a Tape, pub [Ball<'a>; 2]);

impl<T: Float> Sweep<T> for Value<'_> {
    fn tape(&self) -> &Tape {
        self.0
    }

    fn on<const N: usize>(&self, batches: impl Iterator<Item = [impl Sample<T>; N]>) -> Vec<T> {
        let Self(tape, points) = *self;
        let mut machine = Machine::new(tape, BOTH, points);
        let mut sum = [T::from(0.0); N];
        for batch in batches {
            let weights = forward(&mut machine, &batch);
            add_product(&mut sum, &weights, &machine.values[tape.output]);
        }
        vec![total(&sum)]
    }
}

/// ∇ₓf or ∇ᵧf.
pub(super) struct Gradient<'a>(pub &'a Tape, pub [Ball<'a>; 2], pub Side);

impl<T: Float> Sweep<T> for Gradient<'_> {
    fn tape(&self) -> &Tape {
        self.0
    }

    fn on<const N: usize>(&self, batches: impl Iterator<Item = [impl Sample<T>; N]>) -> Vec<T> {
        let Self(tape, points, side) = *self;
        let mut machine = Machine::new(tape, only(side), points);
        for batch in batches {
            let weights = forward(&mut machine, &batch);
            machine.backward(weights, |_, _, _| {});
        }
        machine.finish(|_, _, _| {});
        machine.take_gradient(side).collect()
    }
}

//! A sum over samples, in batches and on all threads. The order of its terms does not depend on the threads.

use super::machine::{Float, Machine, add_product, total};
use super::tape::{BOTH, Tape, only};
use crate::parallel;
use minimax_check_core::enclosure::{Ball, Side};
use smallvec::SmallVec;
use std::array::from_fn;

/// The samples of a batch.
const LANES: usize = 16;
/// A thread takes this many samples at least, and there are so many such parts at most.
const PART: usize = 2048;
const PARTS: usize = 16;
/// The batches that may be filling at once, each with its own indices.
const OPEN: usize = 256;

/// A weight, and the numbers of a sample.
pub(super) type Sample<'a, T> = (T, Ball<'a>);

/// A vector that is a weighted sum over samples.
pub(super) trait Sweep<T: Float>: Sync {
    fn tape(&self) -> &Tape;

    /// There is one batch at least.
    fn on<const N: usize>(&self, batches: &[[Sample<T>; N]]) -> Vec<T>;

    /// Each thread reads its own samples.
    fn sum<S: Sync>(&self, samples: &[(T, &S)], read: impl Fn(&S) -> Ball + Sync) -> Vec<T> {
        let of_part = |part: &[(T, &S)]| {
            sum_of_part(
                self,
                &SmallVec::<[_; 4]>::from_iter(part.iter().map(|it| (it.0, read(it.1)))),
            )
        };
        let size = (samples.len() / PARTS)
            .max(PART)
            .max(self.tape().nodes.len());
        if samples.len() < 2 * size {
            return of_part(samples);
        }
        let parts = Vec::from_iter(samples.chunks(samples.len().div_ceil(samples.len() / size)));
        let sums = parallel::map(parts.len(), |index| of_part(parts[index]));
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

fn sum_of_part<T: Float>(sweep: &(impl Sweep<T> + ?Sized), samples: &[Sample<T>]) -> Vec<T> {
    if samples.len() < 4 * LANES {
        return sweep.on::<1>(samples.as_chunks().0);
    }
    let indices = &sweep.tape().indices;
    let sorted;
    let (batches, left) = match indices.is_empty() {
        true => samples.as_chunks::<LANES>(),
        false => {
            sorted = by_indices(samples, indices);
            (sorted.0.as_chunks().0, &sorted.1[..])
        }
    };
    let sums = [
        (!batches.is_empty()).then(|| sweep.on(batches)),
        (!left.is_empty()).then(|| sweep.on::<1>(left.as_chunks().0)),
    ];
    sums.into_iter().flatten().fold(Vec::new(), added)
}

/// Full batches of samples that agree in some cells, one after another, and the samples that are left.
fn by_indices<'a, T: Float>(
    samples: &[Sample<'a, T>],
    indices: &[usize],
) -> (Vec<Sample<'a, T>>, Vec<Sample<'a, T>>) {
    let mut open = vec![Vec::<Sample<T>>::new(); OPEN];
    let mut full = Vec::with_capacity(samples.len());
    let mut left = Vec::new();
    for sample in samples {
        let cells = sample.1.center;
        let mix = |key: usize, it: &usize| {
            key.wrapping_mul(17)
                .wrapping_add(cells[*it] as isize as usize)
        };
        let batch = &mut open[indices.iter().fold(0, mix) % OPEN];
        let agrees = |first: &Sample<T>| indices.iter().all(|it| first.1.center[*it] == cells[*it]);
        match batch.first().is_none_or(agrees) {
            true => batch.push(*sample),
            false => left.push(*sample),
        }
        if batch.len() == LANES {
            full.append(batch);
        }
    }
    left.extend(open.into_iter().flatten());
    (full, left)
}

/// Runs forward, and gives the weights.
#[inline]
pub(super) fn forward<T: Float, const N: usize>(
    machine: &mut Machine<T, N>,
    batch: &[Sample<T>; N],
) -> [T; N] {
    machine.forward(batch.iter().map(|it| it.1));
    from_fn(|k| batch[k].0)
}

/// f, at the points x and y.
pub(super) struct Value<'a>(pub &'a Tape, pub [Ball<'a>; 2]);

impl<T: Float> Sweep<T> for Value<'_> {
    fn tape(&self) -> &Tape {
        self.0
    }

    fn on<const N: usize>(&self, batches: &[[Sample<T>; N]]) -> Vec<T> {
        let Self(tape, points) = *self;
        let mut machine = Machine::new(tape, BOTH, points);
        let mut sum = [T::from(0.0); N];
        for batch in batches {
            let weights = forward(&mut machine, batch);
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

    fn on<const N: usize>(&self, batches: &[[Sample<T>; N]]) -> Vec<T> {
        let Self(tape, points, side) = *self;
        let mut machine = Machine::new(tape, only(side), points);
        for batch in batches {
            let weights = forward(&mut machine, batch);
            machine.backward(weights, |_, _, _| {});
        }
        machine.finish(|_, _, _| {});
        machine.take_gradient(side).collect()
    }
}

//! The outputs of an algorithm. It sees the data only through the samples it draws, so its output
//! is a function of a word of T atoms. With K atoms, one table of Kᵀ outputs serves every dataset.

use super::algorithm::Algorithm;
use super::draws::SKETCH_WORDS;
use super::outcomes::EXACT_UP_TO;
use crate::enclosure::{Interval, Side, Vector};
use crate::minimax::{Context, View};
use rand::{Rng, RngExt};
use std::cell::OnceCell;

/// The accuracy goal of an iterate, relative to the largest norm in its set.
const ITERATE_GOAL: f64 = 1e-6;

pub(super) type Output = (Vector, Vector);

pub struct Outputs<'a> {
    pub context: &'a Context<'a>,
    algorithm: Box<dyn Algorithm + 'a>,
    /// The atoms that can be drawn. They are the letters of a word.
    pub atoms: Vec<View<'a>>,
    /// The number of each in the problem.
    support: Vec<usize>,
    pub start: Output,
    pub draws: u32,
    pub n: u32,
    table: OnceCell<Vec<Output>>,
}

/// The letters of word number `index` over an alphabet of `size`.
pub(super) fn letters(mut index: usize, size: usize, length: u32) -> impl Iterator<Item = usize> {
    (0..length).map(move |_| {
        let letter = index % size;
        index /= size;
        letter
    })
}

/// The letter at one index of the dataset that holds so many of each, in order.
pub(super) fn letter_at(counts: &[u32], index: u32) -> usize {
    let mut passed = 0;
    let is_here = |count: &u32| {
        passed += count;
        index < passed
    };
    counts
        .iter()
        .position(is_here)
        .expect("the index is below the size of the dataset")
}

impl<'a> Outputs<'a> {
    pub fn new(
        context: &'a Context<'a>,
        algorithm: impl Algorithm + 'a,
        start: Output,
        draws: u32,
        n: u32,
    ) -> Self {
        context.usage_mut().needs.expectation = true;
        let support = Vec::from_iter(context.problem.support());
        Self {
            context,
            algorithm: Box::new(algorithm),
            atoms: support.iter().map(|it| View::atom(context, *it)).collect(),
            support,
            start,
            draws,
            n,
            table: OnceCell::new(),
        }
    }

    pub fn run(&self, word: impl Iterator<Item = usize>) -> Output {
        let samples: Vec<_> = word.map(|atom| &self.atoms[atom]).collect();
        let (x, y) = self
            .algorithm
            .run(&samples, self.start.0.clone(), self.start.1.clone());
        for (side, point) in [(Side::X, &x), (Side::Y, &y)] {
            self.context.admits(side, point);
            let met = point.radius() <= ITERATE_GOAL * self.context.natural_size(side) + 1e-200;
            self.context.usage_mut().events.missed_goal |= !met;
        }
        (x, y)
    }

    pub fn indices(&self, rng: &mut impl Rng) -> Vec<u32> {
        (0..self.draws)
            .map(|_| rng.random_range(0..self.n))
            .collect()
    }

    pub fn words(&self) -> f64 {
        (self.atoms.len() as f64).powi(self.draws as i32)
    }

    pub fn table(&self) -> &[Output] {
        let run = |index| self.run(letters(index, self.atoms.len(), self.draws));
        self.table
            .get_or_init(|| (0..self.words() as usize).map(run).collect())
    }

    /// The output for one word of atoms. A table that is short enough serves all datasets.
    pub fn of(&self, word: impl DoubleEndedIterator<Item = usize>) -> Output {
        let places = word.map(|letter| self.support.partition_point(|atom| *atom < letter));
        let mode = self.context.mode;
        let limit = if mode.is_sketch {
            SKETCH_WORDS
        } else {
            EXACT_UP_TO
        };
        if self.words() > limit as f64 || mode.is_probe {
            return self.run(places);
        }
        let index = places.rfold(0, |index, place| index * self.atoms.len() + place);
        self.table()[index].clone()
    }

    /// Encloses every output.
    pub fn anywhere(&self) -> Output {
        Side::BOTH.map(|side| self.atoms[0].anywhere(side)).into()
    }

    /// The chance count/n of drawing a sample of some kind.
    pub fn chance(&self, count: u32) -> Interval {
        Interval::from(f64::from(count)) / f64::from(self.n)
    }
}

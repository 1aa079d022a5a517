//! What an evaluation at a higher precision is asked for, and what it reports.

use std::cell::Cell;

pub(crate) struct Precision {
    pub bits: u32,
    /// The most that the evaluation may take, and whether that was too little.
    pub work: usize,
    pub is_spent: Cell<bool>,
    /// Whether a side rests on an enclosure in floats.
    pub is_rough: Cell<bool>,
    pub more_may_help: Cell<bool>,
    /// Whether it still takes the root of a number that may be negative.
    pub has_doubtful_root: Cell<bool>,
}

impl Precision {
    pub fn new(bits: u32, work: usize) -> Self {
        Self {
            bits,
            work,
            is_spent: false.into(),
            is_rough: false.into(),
            more_may_help: false.into(),
            has_doubtful_root: false.into(),
        }
    }

    /// That of so many products, in gradients of a small problem in floats.
    pub fn work_of(&self, products: usize) -> usize {
        let long = (self.bits as usize / 64).pow(2) / 64;
        (products * (2 + long)).div_ceil(4)
    }
}

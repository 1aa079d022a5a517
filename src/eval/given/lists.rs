//! The inputs that are lists: points and datasets.

use crate::case::Entry;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;

pub(super) fn list<'a>(name: &str, entry: &'a Entry) -> Result<&'a [f64]> {
    match entry {
        Entry::List(numbers) => Ok(numbers),
        Entry::Samples { .. } => Err(Error::new(format!(
            "`{name}` is a dataset, but it must be a point"
        ))),
        Entry::Number(value) | Entry::Place(value) => Err(Error::new(format!(
            "`{name}` is {value}, but it must be a list, such as [{value}]"
        ))),
        Entry::Word(word) => Err(Error::new(format!(
            "`{name}` is {word:?}, but it must be a list of numbers"
        ))),
    }
}

/// Refuses what is no dataset on so many atoms.
pub(super) fn check_samples(name: &str, entry: &Entry, atoms: usize) -> Result<()> {
    if matches!(entry, Entry::Samples { .. }) {
        return Ok(());
    }
    let samples = list(name, entry)?;
    require!(
        !samples.is_empty(),
        "`{name}` is empty, but a dataset needs a sample"
    );
    require!(
        samples.len() <= limits::SAMPLES,
        "`{name}` is longer than the limit of {}",
        limits::SAMPLES
    );
    for &sample in samples {
        let atom = sample as usize;
        require!(
            atom < atoms && atom as f64 == sample,
            "`{name}` holds {sample}, but the atoms are numbered 0 to {}",
            atoms - 1
        );
    }
    Ok(())
}

//! A problem with named inputs, and its file.

mod entries;
mod file;
mod inputs;
mod json;
mod model;
mod read;
mod shape;
mod table;
mod write;

pub use entries::Case;
pub(crate) use entries::{Counts, Entry, Input, surplus};
pub(crate) use file::{read_text, write_whole};
pub(crate) use table::model_data;
pub use table::{RowsRead, Table};
pub(crate) use write::hash;

#[cfg(test)]
pub(crate) mod tests;

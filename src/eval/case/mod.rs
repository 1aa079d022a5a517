//! A problem with named inputs, and its file.

mod entries;
mod file;
mod inputs;
mod json;
mod model;
mod operator;
mod read;
mod set;
mod shape;
mod table;
mod tabulated;
mod term;
mod write;

pub use entries::{Case, Entry, Input};
pub use file::{read_text, write_whole};
pub use minimax_check_core::expect::counts::{Counts, surplus};
pub use table::{RowsRead, Table, model_data};
pub use write::hash;

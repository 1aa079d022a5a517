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
pub use entries::Counts;
pub use entries::Entry;
pub use entries::Input;
pub use entries::surplus;
pub use file::read_text;
pub use file::write_whole;
pub use table::model_data;
pub use table::{RowsRead, Table};
pub use write::hash;

//! The data of a model. A file has one reading, or gets a message that names the line and the cause.

mod header;
mod load;
mod numerals;
mod rows;
mod sheet;
mod summaries;

pub use load::{RowsRead, Table, model_data};

//! The matrices of an atom, as they were given.

use crate::dense::{self, Coords};
use crate::error::{Result, require};
use crate::limits::check_numbers;

/// A matrix stored by rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub entries: Coords,
    pub height: usize,
    pub width: usize,
    /// The first row whose length is not `width`, and that length.
    ragged: Option<(usize, usize)>,
}

impl Matrix {
    pub fn from_fn(
        height: usize,
        width: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut entries = dense::zeros(height * width);
        for (i, row) in entries.chunks_mut(width.max(1)).enumerate() {
            for (j, place) in row.iter_mut().enumerate() {
                *place = entry(i, j);
            }
        }
        Self {
            entries,
            height,
            width,
            ragged: None,
        }
    }

    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        let mut matrix = Self::default();
        for row in rows {
            let row = row.as_ref();
            if matrix.height == 0 {
                matrix.width = row.len();
            } else if row.len() != matrix.width {
                matrix.ragged.get_or_insert((matrix.height, row.len()));
            }
            matrix.entries.extend_from_slice(row);
            matrix.height += 1;
        }
        matrix
    }

    #[inline]
    pub fn rows(&self) -> std::slice::Chunks<'_, f64> {
        self.entries.chunks(self.width.max(1))
    }

    #[inline]
    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.entries[row * self.width + column]
    }

    pub(super) fn complete(&mut self, field: &str, height: usize, width: usize) -> Result<()> {
        if self.height == 0 {
            *self = Self::from_fn(height, width, |_, _| 0.0);
        }
        let rows = self.height;
        let columns = self.width;
        let (row, length) = self.ragged.unwrap_or((0, columns));
        require!(
            length == columns,
            "row {row} of `{field}` has {length} entries, but row 0 has {columns}"
        );
        require!(
            (rows, columns) == (height, width),
            "`{field}` is {rows} by {columns}, but the sets make it {height} by {width}"
        );
        check_numbers(field, &self.entries)
    }
}

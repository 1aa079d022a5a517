//! A table of data, and the problem that a model makes of it.

use super::file::{decode, read_text};
use super::numerals::{checked, quoted};
use super::sheet::Sheet;
use crate::error::{Error, Result, require};
use crate::limits;
use crate::objective::{Atom, Compiled, Data, ObjectiveKind, Program, folded, row_atom};
use crate::syntax::ModelText;
use std::path::Path;
use std::sync::Arc;

/// The data of a [`Model`](crate::Model). Only the columns that a model uses must hold numbers.
pub struct Table {
    /// What messages call it.
    name: String,
    cells: Cells,
}

enum Cells {
    Text(String),
    Columns(Vec<String>, Vec<Vec<f64>>),
    Rows(Vec<String>, Vec<Vec<f64>>),
}

impl Table {
    /// Reads a CSV file. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let name = path
            .as_ref()
            .display()
            .to_string()
            .replace(char::is_control, "?");
        let text =
            read_text(path.as_ref(), limits::DATA_BYTES).map_err(|error| error.within(&name))?;
        Ok(Self {
            name,
            cells: Cells::Text(text),
        })
    }

    /// Reads the bytes of a CSV file.
    ///
    /// # Errors
    /// If they are no text.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            name: "the data".into(),
            cells: Cells::Text(decode(bytes)?),
        })
    }

    /// Columns with their names, from left to right. NaN stands for a cell that holds no number.
    pub fn new(columns: impl IntoIterator<Item = (impl Into<String>, Vec<f64>)>) -> Self {
        let (header, columns) = columns
            .into_iter()
            .map(|(name, cells)| (name.into(), cells))
            .unzip();
        Self {
            name: "the data".into(),
            cells: Cells::Columns(header, columns),
        }
    }

    /// As a case file holds it.
    pub(super) fn of_rows(header: Vec<String>, rows: Vec<Vec<f64>>) -> Result<Self> {
        let ragged = rows.iter().position(|row| row.len() != header.len());
        require!(
            ragged.is_none(),
            "rows[{}] does not have one number for each of the `columns`",
            ragged.unwrap_or(0)
        );
        Ok(Self {
            name: "rows".into(),
            cells: Cells::Rows(header, rows),
        })
    }

    /// The model read against the header, the names of the columns that it uses, and their rows.
    fn load(&self, text: ModelText) -> Result<(Program, Vec<String>, Vec<Atom>)> {
        let within = |error: Error| error.within(&self.name);
        let mut sheet = None;
        let header = match &self.cells {
            Cells::Text(cells) => sheet
                .insert(Sheet::new(cells, &text.words).map_err(within)?)
                .header
                .clone(),
            Cells::Columns(header, _) | Cells::Rows(header, _) => header.clone(),
        };
        let program = Program::new(text, &header)?;
        let used = &program.used;
        require!(
            used.len() <= limits::COLUMNS,
            "the model uses more than the limit of {} columns",
            limits::COLUMNS
        );
        let most = limits::ROWS.min(limits::CELLS / used.len().max(1));
        let mut rows = Vec::new();
        let mut take = |cells: &[f64]| {
            require!(
                rows.len() < most,
                "it is past the limit of {} rows, or {} numbers in the columns that are used",
                limits::ROWS,
                limits::CELLS
            );
            rows.push(row_atom(cells, rows.len() + 1));
            Ok(())
        };
        let mut copy = |count: usize, cell: &dyn Fn(usize, usize) -> Option<f64>| {
            (0..count).try_for_each(|row| {
                let number = |&column: &usize| {
                    let number = checked(cell(row, column).unwrap_or(f64::NAN));
                    number.map_err(|message| {
                        Error::new(format!(
                            "row {}, column {}: {message}",
                            row + 1,
                            quoted(&header[column])
                        ))
                    })
                };
                take(&used.iter().map(number).collect::<Result<Vec<_>>>()?)
            })
        };
        match &self.cells {
            Cells::Text(_) => sheet
                .iter()
                .try_for_each(|sheet| sheet.read(used, &mut take)),
            Cells::Rows(_, all) => copy(all.len(), &|row, column| Some(all[row][column])),
            Cells::Columns(_, all) => copy(
                all.iter().map(Vec::len).max().unwrap_or(0),
                &|row, column| all[column].get(row).copied(),
            ),
        }
        .map_err(within)?;
        require!(
            !rows.is_empty(),
            "{}: it has a header, but no rows",
            self.name
        );

        // A saved case is the same whatever the letter case of the header was.
        let mut names = Vec::from_iter(used.iter().map(|it| folded(&header[*it])));
        if (1..names.len()).any(|k| names[..k].contains(&names[k])) {
            names = used.iter().map(|it| header[*it].clone()).collect();
        }
        Ok((program, names, rows))
    }
}

/// The problem of a model. Where the generator chooses the samples, it has one atom at the centre of
/// their set.
pub(crate) fn model_data(text: ModelText, table: Option<&Table>) -> Result<Data> {
    let is_random = text.has_random_samples();
    require!(
        !is_random || (table.is_none() && text.data.is_none()),
        "the model `{}` has a line `xi in …`, so it takes no data",
        text.name.text
    );
    let (program, columns, mut atoms) = match table {
        Some(table) => table.load(text)?,
        None => (Program::new(text, &[])?, Vec::new(), vec![row_atom(&[], 1)]),
    };
    let objective = ObjectiveKind::Model(Arc::new(Compiled::new(program, columns, &atoms)?));
    if let Some(definition) = objective.definition().filter(|_| is_random) {
        atoms = vec![Atom::new(1.0).xi(&definition.xi_set.center())];
    }
    Ok(Data::on(&objective, atoms))
}

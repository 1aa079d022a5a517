//! A table of data, and the problem that a model makes of it.

use super::header::Heading;
use super::numerals::checked;
use super::sheet::Sheet;
use crate::case::file::{decode, read_text};
use crate::model::{Compiled, Header, Program, row_atom};
use minimax_check_core::error::{Error, Result, quoted, require};
use minimax_check_core::limits;
use minimax_check_core::objective::{Atom, Data, ObjectiveKind};
use minimax_check_lang::syntax::ModelText;
use std::path::Path;
use std::sync::Arc;

/// The data of a `Model`. Only the columns that a model uses must hold numbers.
pub struct Table {
    /// What messages call it.
    name: String,
    cells: Cells,
}

enum Cells {
    Text(String),
    /// With the number of rows. A column that is shorter has empty cells.
    Columns(Header, Vec<Vec<f64>>, usize),
}

/// Which rows of a table a model has read. `Display` says so in a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RowsRead {
    /// How many.
    pub rows: usize,
    /// In a file, the first line of the data and the last, counting from 1.
    pub lines: Option<[usize; 2]>,
    table: String,
}

impl std::fmt::Display for RowsRead {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { rows, table, .. } = self;
        let noun = if *rows == 1 { "row" } else { "rows" };
        let lines = match self.lines {
            Some([first, last]) if first == last => format!("line {first} of "),
            Some([first, last]) => format!("lines {first} to {last} of "),
            None => String::new(),
        };
        write!(f, "Read {rows} {noun} from {lines}{table}.")
    }
}

/// A model that has been read against a table.
struct Loaded {
    program: Program,
    /// The names of the columns that it uses.
    columns: Vec<String>,
    rows: Vec<Atom>,
    lines: Option<[usize; 2]>,
}

impl Loaded {
    /// With no rows yet.
    fn new(text: ModelText, header: &Header, rows: Option<usize>) -> Result<Self> {
        let program = Program::new(text, header, rows)?;
        require!(
            program.used.len() <= limits::COLUMNS,
            "the model uses more than the limit of {} columns",
            limits::COLUMNS
        );
        Ok(Self {
            columns: header.saved(&program.used, &program.text.columns),
            program,
            rows: Vec::new(),
            lines: None,
        })
    }

    fn push(&mut self, cells: &[f64]) -> Result<()> {
        let number = self.rows.len() + 1;
        require!(
            number <= limits::ROWS && number * cells.len() <= limits::CELLS,
            "it is past the limit of {} rows, or {} numbers in the columns that are used",
            limits::ROWS,
            limits::CELLS
        );
        self.rows.push(row_atom(cells, number));
        Ok(())
    }

    fn push_row(&mut self, header: &Header, columns: &[Vec<f64>], row: usize) -> Result<()> {
        let number = |&column: &usize| {
            checked(*columns[column].get(row).unwrap_or(&f64::NAN)).map_err(|message| {
                let name = quoted(&header.names[column]);
                Error::new(format!("row {}, column {name}: {message}", row + 1))
            })
        };
        let cells: Result<Vec<_>> = self.program.used.iter().map(number).collect();
        self.push(&cells?)
    }
}

impl Table {
    /// Reads a CSV file. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.to_string_lossy().replace(char::is_control, "?");
        let text = read_text(path, limits::DATA_BYTES).map_err(|error| error.within(&name))?;
        Ok(Self {
            name,
            cells: Cells::Text(text),
        })
    }

    /// Reads the bytes of a CSV file.
    ///
    /// # Errors
    /// If there are too many.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        require!(
            bytes.len() <= limits::DATA_BYTES,
            "the data are larger than the limit of {} MiB",
            limits::DATA_BYTES >> 20
        );
        Ok(Self {
            name: "the data".into(),
            cells: Cells::Text(decode(bytes)),
        })
    }

    /// Columns with their names, from left to right. NaN stands for a cell that holds no number.
    pub fn new(columns: impl IntoIterator<Item = (impl Into<String>, Vec<f64>)>) -> Self {
        let named = columns.into_iter().map(|it| (it.0.into(), it.1));
        let (names, columns): (Vec<String>, Vec<_>) = named.unzip();
        let count = columns.iter().map(Vec::len).max().unwrap_or(0);
        Self {
            name: "the data".into(),
            cells: Cells::Columns(Header::new(names), columns, count),
        }
    }

    /// As a case file holds it.
    pub(crate) fn of_rows(
        names: Vec<String>,
        rows: impl Iterator<Item = Vec<f64>>,
    ) -> Result<Self> {
        let mut columns = vec![Vec::new(); names.len()];
        let mut count = 0;
        for row in rows {
            require!(
                row.len() == names.len(),
                "rows[{count}] does not have one number for each of the `columns`"
            );
            for (column, cell) in columns.iter_mut().zip(row) {
                column.push(cell);
            }
            count += 1;
        }
        Ok(Self {
            name: "rows".into(),
            cells: Cells::Columns(Header::new(names), columns, count),
        })
    }

    fn load(&self, text: ModelText) -> Result<Loaded> {
        let within = |error: Error| error.within(&self.name);
        let mut loaded;
        match &self.cells {
            Cells::Text(cells) => {
                let mut names = text.columns.clone();
                let mut heading = Heading::find(cells, &names);
                let mut rows = None;
                let is_complete = heading
                    .as_ref()
                    .is_ok_and(|it| it.header.count(&names) == names.len());
                if !is_complete && text.needed_columns() != names {
                    names = text.needed_columns();
                    heading = Heading::find(cells, &names);
                    rows = heading
                        .as_ref()
                        .ok()
                        .map(Heading::rows)
                        .transpose()
                        .map_err(within)?;
                }
                let (names, heading) = (&names, &heading.map_err(within)?);
                loaded = Loaded::new(text, &heading.header, rows.map(|it| it.max(1)))?;
                loaded.rows.reserve(limits::ROWS.min(heading.below.lines()));
                let used = &loaded.program.used.clone();
                let sheet = Sheet {
                    heading,
                    names,
                    used,
                };
                loaded.lines = Some(sheet.read(|cells| loaded.push(cells)).map_err(within)?);
            }
            Cells::Columns(header, columns, count) => {
                loaded = Loaded::new(text, header, Some((*count).max(1)))?;
                for row in 0..*count {
                    loaded.push_row(header, columns, row).map_err(within)?;
                }
            }
        }
        require!(
            !loaded.rows.is_empty(),
            "{}: it has a header, but no rows",
            self.name
        );
        Ok(loaded)
    }
}

/// The problem of a model, and what was read for it. Where the generator chooses the samples, it has
/// one atom at the centre of their set.
pub fn model_data(text: ModelText, table: Option<&Table>) -> Result<(Data, Option<RowsRead>)> {
    let is_random = text.has_random_samples();
    require!(
        !is_random || (table.is_none() && text.data.is_none()),
        "the model `{}` has a line `xi in …`, so it takes no data",
        text.name.text
    );
    let loaded = match table {
        Some(table) => table.load(text)?,
        None => Loaded {
            rows: vec![row_atom(&[], 1)],
            ..Loaded::new(text, &Header::default(), None)?
        },
    };
    let mut rows = loaded.rows;
    let read = table.map(|table| RowsRead {
        rows: rows.len(),
        lines: loaded.lines,
        table: table.name.clone(),
    });
    let compiled = Compiled::new(loaded.program, loaded.columns, &rows)?;
    let objective = ObjectiveKind::Model(Arc::new(compiled));
    if let Some(definition) = objective.definition()
        && is_random
    {
        rows = vec![Atom::new(1.0).xi(&definition.xi_set.center())];
    }
    Ok((Data::on(&objective, rows), read))
}

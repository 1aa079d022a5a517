//! One's own objective on one's own data, with no Rust.

use super::audit::audit_model;
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits;
use minimax_check_core::objective::Problem;
use minimax_check_eval::case::{Case, RowsRead, Table, model_data, read_text};
use minimax_check_eval::model::{breach, model_of};
use minimax_check_lang::syntax::ModelText;
use minimax_check_search::explore::Source;
use std::path::Path;
use std::sync::Arc;

/// An objective that is written as text, with its data. L, μ and G are derived from the formula, and
/// certified on X × Y and all rows. docs/models.md gives the language.
///
/// ```
/// use minimax_check::{Check, Model, Table, paper};
///
/// let text = "model fit \n x in ball(1, 1) \n y in ball(1, 1) \n f = y * (a * x - b) - y^2 / 2";
/// let data = Table::new([("a", vec![1.0, 2.0]), ("b", vec![0.5, -1.0])]);
/// let model = Model::parse(text, Some(&data))?;
/// assert_eq!(model.problem().constants().L.hi(), 2.0);
///
/// let summary = Check::new(&paper::claim("danskin")?).model(&model).search(0).verify()?;
/// assert!(summary.counterexample.is_none());
/// # Ok::<(), minimax_check::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    problem: Arc<Problem>,
    rows_read: Option<RowsRead>,
}

impl Model {
    /// Reads a model file, and the data that it names unless other `data` is given. The path `-` is
    /// standard input.
    ///
    /// # Errors
    /// If a file cannot be read, f is not certainly defined, smooth and concave in y, or a declared
    /// constant is found to be wrong. The message marks the term, or names the row and the column.
    pub fn read(path: impl AsRef<Path>, data: Option<&Table>) -> Result<Self> {
        let path = path.as_ref();
        let text =
            read_text(path, limits::TEXT_BYTES).map_err(|error| error.within(path.display()))?;
        let folder = path.parent().unwrap_or(path);
        Self::new(&path.to_string_lossy(), &text, folder, data)
    }

    /// The same from a text. A file that it names is looked for in the current folder.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn parse(text: &str, data: Option<&Table>) -> Result<Self> {
        require!(
            text.len() <= limits::TEXT_BYTES,
            "the model is larger than the limit of {} MiB",
            limits::TEXT_BYTES >> 20
        );
        Self::new("model", text, Path::new(""), data)
    }

    fn new(source: &str, text: &str, folder: &Path, data: Option<&Table>) -> Result<Self> {
        let text = ModelText::parse(source, text)?;
        let own = match (data, &text.data) {
            (None, Some(file)) if !text.has_random_samples() => {
                Some(Table::read(folder.join(&file.text))?)
            }
            _ => None,
        };
        let (data, rows_read) = model_data(text, data.or(own.as_ref()))?;
        let model = Self {
            problem: Problem::from_data(data)?.into(),
            rows_read,
        };
        audit_model(&model.source())?;
        Ok(model)
    }

    /// The model that a case is on, if it is on one.
    pub fn of(case: &Case) -> Option<Self> {
        model_of(case.problem.objective()).map(|_| Self {
            problem: case.problem.clone(),
            rows_read: None,
        })
    }

    /// The problem, with an atom for each row. A model with `xi in …` has one, at the centre of that set.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Which rows of its table were read, if it has one.
    pub fn rows_read(&self) -> Option<&RowsRead> {
        self.rows_read.as_ref()
    }

    /// What a reader of its results must know: how it breaks Assumption 2.1, and what a dataset means with a weight
    /// for each row.
    pub fn caveat(&self) -> Option<String> {
        let problem = &self.problem;
        let dim = problem.y_set().dim();
        let lines = [
            breach(problem).map(|it| format!("{it}. What needs such a constant is skipped.")),
            problem.entropy().map(|_| format!("For weights of at least delta, whose entropy is smooth, write `delta + (1 - {dim} * delta) * y` in place of y.")),
            model_of(problem.objective()).filter(|it| it.has_row_weights()).map(|_| {
                "A dataset keeps a weight for each row of the table, so Φ_S is not the robust loss of the sample alone.".into()
            }),
        ];
        lines
            .into_iter()
            .flatten()
            .reduce(|all, line| all + "\n" + &line)
    }

    /// Whether it has two rows or more, on which a [rate](crate::Rate::on_model) can be measured.
    pub fn has_data(&self) -> bool {
        self.problem.atoms().len() > 1
    }

    pub(crate) fn source(&self) -> Source {
        Source::around(&self.problem)
    }
}

//! Reading a case file, as people really save it. The structs here are the format, and stay
//! private.

use super::entries::{Case, FORMAT};
use super::file::{decode, read_bytes};
use super::inputs::Inputs;
use super::json::{AtMost, JsonFloat, List, from_json};
use super::model::ModelFile;
use super::operator::OperatorFile;
use super::set::SetFile;
use super::tabulated::TabulatedFile;
use super::term::{TermFile, part, penalties, rows};
use crate::model::model_of;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits::{self, ATOMS, DIMENSION, TERMS};
use minimax_check_core::objective::{Atom, Data, Objective, ObjectiveKind, Problem, Typed};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `format` and `problem`"
)]
struct File<P> {
    #[serde(rename = "format")]
    _format: JsonFloat,
    claim: Option<String>,
    claim_text: Option<String>,
    problem: P,
    #[serde(default)]
    inputs: Inputs,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with `x_set`, `y_set`, `mu` and `atoms`"
)]
struct ProblemFile {
    objective: Option<String>,
    x_set: SetFile,
    y_set: SetFile,
    mu: JsonFloat,
    mu_x: Option<JsonFloat>,
    min_L: Option<JsonFloat>,
    #[serde(default)]
    sharp: bool,
    concave: Option<bool>,
    atoms: AtMost<AtomFile, ATOMS>,
    /// A problem that has one of these is read otherwise. They stand here for the message on a misspelt key.
    #[serde(rename = "operator")]
    _operator: Option<IgnoredAny>,
    #[serde(rename = "tables")]
    _tables: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an atom, which is an object with `weight`"
)]
struct AtomFile {
    weight: JsonFloat,
    xx: Option<AtMost<List, DIMENSION>>,
    xy: Option<AtMost<List, DIMENSION>>,
    x: Option<List>,
    y: Option<List>,
    couplings: Option<AtMost<TermFile, TERMS>>,
    penalties: Option<AtMost<TermFile, TERMS>>,
    xi: Option<List>,
}

impl AtomFile {
    fn into_atom(self) -> Result<Atom> {
        let mut atom = Atom::new(self.weight.0)
            .xx(rows("xx", self.xx)?)
            .xy(rows("xy", self.xy)?)
            .x(&part("x", self.x)?)
            .y(&part("y", self.y)?)
            .xi(&part("xi", self.xi)?);
        for term in self.couplings.into_iter().flat_map(|terms| terms.0) {
            atom.couplings.push(term.into_term()?);
        }
        atom.penalties = penalties("penalties", self.penalties)?;
        Ok(atom)
    }
}

impl ProblemFile {
    fn into_problem(self, known: &ObjectiveKind) -> Result<Problem> {
        let sets = [self.x_set.into_set("x_set")?, self.y_set.into_set("y_set")?];
        let mut data = Data::new(sets, self.mu.0, Vec::new());
        for (index, atom) in self.atoms.0.into_iter().enumerate() {
            let within = |error: Error| error.within(format_args!("atoms[{index}]"));
            data.atoms.push(atom.into_atom().map_err(within)?);
        }
        if let Some(name) = self.objective {
            require!(
                known.name() == Some(&name) && model_of(known).is_none(),
                "`objective` is {name:?}, which is written in Rust: open the file with `Case::read_on`, from the crate that defines it"
            );
            // The code is the authority on its sets and constants. The file repeats them for its
            // reader.
            data = Data::on(known, data.atoms);
        }
        data.mu_x = self.mu_x.map_or(0.0, |mu_x| mu_x.0);
        data.is_sharp = self.sharp;
        data.is_concave = self.concave.unwrap_or(true);
        data.min_L = self.min_L.map(|floor| floor.0);
        Problem::from_data(data)
    }
}

/// A newer format may have any fields, so its number is looked at first.
fn check_format(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Version {
        format: JsonFloat,
    }
    if let Ok(Version {
        format: JsonFloat(format),
    }) = serde_json::from_str(text)
    {
        let advice = if format > f64::from(FORMAT) {
            ": a newer minimax-check wrote the file"
        } else {
            ""
        };
        require!(
            (1..=FORMAT).any(|known| format == f64::from(known)),
            "`format` is {format}, but this release reads formats 1 to {FORMAT}{advice}"
        );
    }
    Ok(())
}

/// What is made of the bytes of a file. An error names the file.
fn open<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let parsed = read_bytes(path, limits::DATA_BYTES).and_then(|bytes| parse(&bytes));
    parsed.map_err(|error| error.within(path.display()))
}

impl Case {
    /// Reads a case file. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read, or is no valid case. The message names the field or the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        open(path.as_ref(), Self::parse)
    }

    /// Reads a case file that may refer to one's own objective.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if the file names another objective.
    pub fn read_on(path: impl AsRef<Path>, objective: impl Objective) -> Result<Self> {
        let known = ObjectiveKind::of(objective)?;
        open(path.as_ref(), |bytes| Self::from_bytes(bytes, &known))
    }

    /// A stored case, or None if it is on another objective than the `known` one.
    #[doc(hidden)]
    pub fn read_stored(path: &Path, known: &ObjectiveKind) -> Result<Option<Self>> {
        let is_known = |problem: &serde_json::Value| match model_of(known) {
            Some(model) => problem["model"] == model.text(),
            None => problem["objective"].as_str() == known.name() && problem["model"].is_null(),
        };
        open(path, |bytes| {
            match from_json::<serde_json::Value>(&decode(bytes)) {
                Ok(file) if !is_known(&file["problem"]) => Ok(None),
                _ => Self::from_bytes(bytes, known).map(Some),
            }
        })
    }

    /// Reads the bytes of a case file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If they are no valid case. The message names the field or the line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(bytes, &ObjectiveKind::Family)
    }

    /// The inputs of a case file on another problem. The file may leave out its own.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_inputs(path: impl AsRef<Path>, problem: &Problem) -> Result<Self> {
        open(path.as_ref(), |bytes| Self::parse_inputs(bytes, problem))
    }

    /// The same from the bytes of a file.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn parse_inputs(bytes: &[u8], problem: &Problem) -> Result<Self> {
        let text = decode(bytes);
        check_format(&text)?;
        Self::from_file(&text, |_: Option<IgnoredAny>| Ok(problem.clone()))
    }

    /// Only the data of a model may make a file large.
    fn from_bytes(bytes: &[u8], known: &ObjectiveKind) -> Result<Self> {
        let mut words = bytes.windows(7).take(limits::CASE_BYTES);
        let has_model = words.any(|it| it == b"\"model\"");
        let limit = if has_model {
            limits::DATA_BYTES
        } else {
            limits::CASE_BYTES
        };
        require!(
            bytes.len() <= limit,
            "the file is larger than the limit of {} MiB",
            limit >> 20
        );
        let text = &decode(bytes);
        check_format(text)?;
        #[derive(Deserialize)]
        struct Outline {
            problem: Kind,
        }
        #[derive(Deserialize)]
        struct Kind {
            model: Option<IgnoredAny>,
            tables: Option<IgnoredAny>,
            operator: Option<IgnoredAny>,
        }
        let [is_on_model, is_on_tables, is_operator] = match serde_json::from_str::<Outline>(text) {
            Ok(Outline { problem }) => {
                [problem.model, problem.tables, problem.operator].map(|it| it.is_some())
            }
            Err(_) => ["\"model\"", "\"tables\"", "\"operator\""].map(|it| text.contains(it)),
        };
        if is_on_model {
            Self::from_file(text, ModelFile::into_problem)
        } else if is_on_tables {
            Self::from_file(text, TabulatedFile::into_problem)
        } else if is_operator {
            Self::from_file(text, OperatorFile::into_problem)
        } else {
            Self::from_file(text, |file: ProblemFile| file.into_problem(known))
        }
    }

    fn from_file<P: serde::de::DeserializeOwned>(
        text: &str,
        problem: impl FnOnce(P) -> Result<Problem>,
    ) -> Result<Self> {
        let file: File<P> = from_json(text)?;
        let problem = problem(file.problem).map_err(|error| error.within("problem"))?;
        Ok(Self {
            problem: problem.into(),
            inputs: file.inputs.0,
            claim: file.claim,
            claim_text: file.claim_text,
        })
    }
}

//! Writing a case file. Every number reads back with the same bits.

use super::entries::{Case, Entry, FORMAT};
use super::file::write_whole;
use crate::model::{Compiled, model_of};
use minimax_check_core::error::Result;
use minimax_check_core::limits::check_numbers;
use minimax_check_core::objective::{Atom, Data, Matrix, Profile, Term, Typed};
use minimax_check_core::set::{Form, Set};
use serde_json::{Map, Value, json};
use std::path::Path;

fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole.unsigned_abs() < 1 << 53 && (whole as f64).to_bits() == value.to_bits() {
        whole.into()
    } else {
        value.into()
    }
}

fn list(numbers: &[f64]) -> Value {
    numbers.iter().copied().map(number).collect()
}

fn set(set: &Set) -> Value {
    match &set.0 {
        Form::Ball { center, radius } => {
            json!({"ball": {"center": list(center), "radius": number(*radius)}})
        }
        Form::Box { .. } if set.is_whole() => json!({"whole": {"dim": set.dim()}}),
        Form::Box { lower, upper } => json!({"box": {"lower": list(lower), "upper": list(upper)}}),
        Form::Simplex { dim } => json!({"simplex": {"dim": dim}}),
    }
}

fn entry(given: &Entry) -> Value {
    match given {
        Entry::List(numbers) => list(numbers),
        Entry::Number(value) | Entry::Place(value) => number(*value),
        Entry::Word(word) => word.as_str().into(),
        Entry::Samples { .. } => entry(&given.written_out()),
    }
}

fn profile(profile: &Profile) -> Value {
    match profile {
        Profile::Named(shape) => json!(shape),
        Profile::Spline(spline) => {
            json!({"spline": {"knots": list(&spline.knots), "curvature": list(&spline.curvature)}})
        }
    }
}

/// An object of the fields that are present.
fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    Value::Object(
        fields
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)))
            .collect(),
    )
}

fn atom(atom: &Atom) -> Value {
    let present = |numbers: &[f64]| numbers.iter().any(|number| number.to_bits() != 0);
    let matrix =
        |matrix: &Matrix| present(&matrix.entries).then(|| matrix.rows().map(list).collect());
    let coupling = |Term {
                        w,
                        shape,
                        u,
                        v,
                        c,
                        e,
                    }: &Term| json!({"w": number(*w), "shape": profile(shape), "u": list(u), "c": number(*c), "v": list(v), "e": number(*e)});
    let penalty = |Term {
                       w, shape, u, v, c, ..
                   }: &Term| json!({"w": number(*w), "shape": profile(shape), "u": list(u), "v": list(v), "c": number(*c)});
    object([
        ("weight", Some(number(atom.weight))),
        ("xx", matrix(&atom.xx)),
        ("xy", matrix(&atom.xy)),
        ("x", present(&atom.x).then(|| list(&atom.x))),
        ("y", present(&atom.y).then(|| list(&atom.y))),
        (
            "couplings",
            (!atom.couplings.is_empty()).then(|| atom.couplings.iter().map(coupling).collect()),
        ),
        (
            "penalties",
            (!atom.penalties.is_empty()).then(|| atom.penalties.iter().map(penalty).collect()),
        ),
        ("xi", (!atom.xi.is_empty()).then(|| list(&atom.xi))),
    ])
}

/// Lays JSON out for a person: what fits on a line stays on it, and so does a list of numbers.
fn lay_out(value: &Value, indent: usize) -> String {
    let (open, close, items): (_, _, Vec<String>) = match value {
        Value::Array(items) => (
            '[',
            ']',
            items.iter().map(|item| lay_out(item, indent + 2)).collect(),
        ),
        Value::Object(fields) => (
            '{',
            '}',
            fields
                .iter()
                .map(|(name, item)| format!("{}: {}", json!(name), lay_out(item, indent + 2)))
                .collect(),
        ),
        _ => return value.to_string(),
    };
    let line = items.join(", ");
    let margin = " ".repeat(indent);
    if (line.len() + indent <= 90 && !line.contains('\n'))
        || value.get(0).is_some_and(Value::is_number)
    {
        format!("{open}{line}{close}")
    } else {
        format!(
            "{open}\n{margin}  {}\n{margin}{close}",
            items.join(&format!(",\n{margin}  "))
        )
    }
}

fn on_model(model: &Compiled, data: &Data) -> Value {
    let has_rows = data.objective.has_rows();
    let row = |atom: &Atom| list(&atom.xi[..model.columns.len()]);
    object([
        ("model", Some(model.text().into())),
        ("min_L", data.min_L.map(number)),
        ("columns", has_rows.then(|| json!(model.columns))),
        (
            "rows",
            has_rows.then(|| data.atoms.iter().map(row).collect()),
        ),
        (
            "atoms",
            (!has_rows).then(|| data.atoms.iter().map(atom).collect()),
        ),
    ])
}

fn problem(data: &Data) -> Value {
    if let Some(model) = model_of(&data.objective) {
        return on_model(model, data);
    }
    object([
        ("objective", data.objective.name().map(Value::from)),
        ("x_set", Some(set(&data.x_set))),
        ("y_set", Some(set(&data.y_set))),
        ("mu", Some(number(data.mu))),
        ("mu_x", (data.mu_x != 0.0).then(|| number(data.mu_x))),
        ("min_L", data.min_L.map(number)),
        ("atoms", Some(data.atoms.iter().map(atom).collect())),
    ])
}

impl Case {
    fn inputs_to_value(&self) -> Value {
        let inputs = self
            .inputs
            .iter()
            .map(|input| (input.name.clone(), entry(&input.entry)));
        inputs.collect::<Map<_, _>>().into()
    }

    fn to_value(&self) -> Value {
        let data = self.problem.data();
        let has_spline = data.atoms.iter().any(Atom::has_spline);
        let format = if has_spline
            || model_of(&data.objective).is_some()
            || data.mu_x != 0.0
            || self.problem.is_unbounded()
        {
            FORMAT
        } else {
            1
        };
        object([
            ("format", Some(format.into())),
            ("claim", self.claim.as_deref().map(Value::from)),
            ("claim_text", self.claim_text.as_deref().map(Value::from)),
            ("problem", Some(problem(data))),
            ("inputs", Some(self.inputs_to_value())),
        ])
    }

    /// The text of the case's file.
    pub fn to_json(&self) -> String {
        lay_out(&self.to_value(), 0) + "\n"
    }

    /// The FNV-1a hash of the case's file. On a table, which no search changes, the text of the model
    /// stands for the problem.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let objective = self.problem.objective();
        let text = match model_of(objective).filter(|_| objective.has_rows()) {
            Some(model) => format!("{}{}", model.text(), self.inputs_to_value()),
            None => self.to_json(),
        };
        hash(text.as_bytes())
    }

    /// Writes the case's file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or an input holds a number that no reader would take.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        for input in &self.inputs {
            match &input.entry {
                Entry::List(numbers) => check_numbers(&input.name, numbers)?,
                Entry::Number(value) | Entry::Place(value) => {
                    check_numbers(&input.name, &[*value])?
                }
                Entry::Word(_) | Entry::Samples { .. } => {}
            }
        }
        write_whole(path.as_ref(), &self.to_json())
    }
}

/// A case serialises as its file.
impl serde::Serialize for Case {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}

/// The text of its file, so that what a failed test prints can be saved and read.
impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_json())
    }
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

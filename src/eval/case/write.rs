//! Writing a case file. Every number reads back with the same bits.

use super::entries::{Case, Entry, Input};
use super::file::write_whole;
use crate::model::model_of;
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::Error;
use minimax_check_core::limits::check_numbers;
use minimax_check_core::objective::{Atom, Matrix, Problem, Profile, Row, Table, Term, Typed};
use minimax_check_core::set::{Form, Set};
use serde_json::{Value, json};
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

/// An object without its fields that are null.
fn present(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

fn coupling(it: &Term) -> Value {
    let (w, shape, c, e) = (number(it.w), profile(&it.shape), number(it.c), number(it.e));
    json!({"w": w, "shape": shape, "u": list(&it.u), "c": c, "v": list(&it.v), "e": e})
}

fn penalty(it: &Term) -> Value {
    let (w, shape, c) = (number(it.w), profile(&it.shape), number(it.c));
    json!({"w": w, "shape": shape, "u": list(&it.u), "v": list(&it.v), "c": c})
}

fn atom(atom: &Atom) -> Value {
    let is_given = |numbers: &[f64]| numbers.iter().any(|number| number.to_bits() != 0);
    let matrix = |it: &Matrix| is_given(&it.entries).then(|| Value::from_iter(it.rows().map(list)));
    let terms = |all: &[Term], term: fn(&Term) -> Value| {
        (!all.is_empty()).then(|| Value::from_iter(all.iter().map(term)))
    };
    present(json!({
        "weight": number(atom.weight),
        "matrix": atom.matrix.as_deref().and_then(matrix),
        "xx": matrix(&atom.xx),
        "xy": matrix(&atom.xy),
        "x": is_given(&atom.x).then(|| list(&atom.x)),
        "y": is_given(&atom.y).then(|| list(&atom.y)),
        "couplings": terms(&atom.couplings, coupling),
        (if atom.matrix.is_some() { "terms" } else { "penalties" }): terms(&atom.penalties, penalty),
        "xi": (!atom.xi.is_empty()).then(|| list(&atom.xi)),
    }))
}

/// Lays JSON out for a person: what fits on a line stays on it, and so does a list of numbers.
fn lay_out(value: &Value, indent: usize) -> String {
    let inner = |item| lay_out(item, indent + 2);
    let field = |(name, item)| format!("{}: {}", json!(name), inner(item));
    let (open, close, items): (_, _, Vec<String>) = match value {
        Value::Array(items) => ('[', ']', items.iter().map(inner).collect()),
        Value::Object(fields) => ('{', '}', fields.iter().map(field).collect()),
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

fn table(table: &Table) -> Value {
    let row = |it: &Row| json!({"point": list(&it.point), "value": number(it.value), "gradient": list(&it.gradient)});
    let rows = (!table.rows.is_empty()).then(|| Value::from_iter(table.rows.iter().map(row)));
    present(json!({"curvature": list(&table.curvature), "rows": rows}))
}

/// The first that can say what a problem holds.
fn format(problem: &Problem) -> u32 {
    let data = problem.data();
    let is_plain = data.atoms.iter().all(Atom::is_plainly_concave) && !data.is_sharp;
    if !is_plain || data.objective.tables().is_some() || problem.is_operator() {
        return 3;
    }
    let is_newer = data.atoms.iter().any(Atom::has_spline)
        || model_of(&data.objective).is_some()
        || data.mu_x != 0.0
        || problem.is_unbounded();
    1 + u32::from(is_newer)
}

fn problem(problem: &Problem) -> Value {
    let data = problem.data();
    if let Some(tables) = data.objective.tables() {
        let [x, y] = Side::BOTH.map(|side| table(tables.table(side)));
        return present(json!({
            "x_set": set(&data.x_set),
            "y_set": set(&data.y_set),
            "min_L": data.min_L.map(number),
            "tables": {"x": x, "y": y, "coupling": number(tables.coupling())},
        }));
    }
    let atoms = || Value::from_iter(data.atoms.iter().map(atom));
    if problem.is_operator() {
        return present(json!({
            "x_set": set(&data.x_set),
            "y_set": set(&data.y_set),
            "min_L": data.min_L.map(number),
            "operator": atoms(),
        }));
    }
    let Some(model) = model_of(&data.objective) else {
        return present(json!({
            "objective": data.objective.name(),
            "x_set": set(&data.x_set),
            "y_set": set(&data.y_set),
            "mu": number(data.mu),
            "mu_x": (data.mu_x != 0.0).then(|| number(data.mu_x)),
            "min_L": data.min_L.map(number),
            "sharp": data.is_sharp.then_some(true),
            "concave": (!problem.is_concave()).then_some(false),
            "atoms": atoms(),
        }));
    };
    let mut file = present(json!({"model": model.text(), "min_L": data.min_L.map(number)}));
    if data.objective.has_rows() {
        let row = |atom: &Atom| list(&atom.xi[..model.columns.len()]);
        file["columns"] = json!(model.columns);
        file["rows"] = data.atoms.iter().map(row).collect();
    } else {
        file["atoms"] = atoms();
    }
    file
}

impl Case {
    fn inputs_to_value(&self) -> Value {
        let field = |input: &Input| (input.name.clone(), entry(&input.entry));
        self.inputs.iter().map(field).collect()
    }

    fn to_value(&self) -> Value {
        let format = format(&self.problem);
        let mut file =
            json!({"format": format, "claim": self.claim, "claim_text": self.claim_text});
        file["problem"] = problem(&self.problem);
        file["inputs"] = self.inputs_to_value();
        present(file)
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
        let text = match model_of(objective) {
            Some(model) if objective.has_rows() => {
                format!("{}{}", model.text(), self.inputs_to_value())
            }
            _ => self.to_json(),
        };
        hash(text.as_bytes())
    }

    /// Writes the case's file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or an input holds a number that no reader would take.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        for input in &self.inputs {
            match &input.entry {
                Entry::List(numbers) => check_numbers(&input.name, numbers)?,
                other => check_numbers(&input.name, other.number().as_slice())?,
            }
        }
        write_whole(path.as_ref(), &self.to_json())
    }
}

/// A case serialises as its file.
impl serde::Serialize for Case {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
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

//! A case as mathematics, line by line.

use super::formula;
use super::notation::{Notation, Number};
use crate::case::{Case, Counts, Entry, surplus};
use crate::claim::{Kind, Signature};
use crate::enclosure::{Interval, Vector};
use crate::minimax::{Step, Value};
use crate::objective::Problem;
use crate::set::{Form, Set};

fn point(entries: &[f64], notation: Notation) -> String {
    notation.tuple(entries.iter().map(|entry| notation.exact(*entry)))
}

fn set(set: &Set, notation: Notation) -> String {
    let side = |i| {
        format!(
            "[{}, {}]",
            notation.exact(set.extent(i).lo()),
            notation.exact(set.extent(i).hi())
        )
    };
    match &set.0 {
        Form::Ball { center, radius } if set.dim() > 1 => {
            let ball = notation.words("the ball of radius ");
            let about = notation.words(" about ");
            format!(
                "{ball}{}{about}{}",
                notation.exact(*radius),
                point(center, notation)
            )
        }
        Form::Simplex { dim } => notation.words(&format!("the simplex of dimension {dim}")),
        _ => (0..set.dim().min(12))
            .map(side)
            .chain((set.dim() > 12).then(|| notation.math("…")))
            .collect::<Vec<_>>()
            .join(&notation.math(" × ")),
    }
}

/// "= 3/2" for an exact value, and "≈" before any other.
fn equals(value: Interval, notation: Notation) -> String {
    match Number::exact(value.hi()) {
        fraction @ Number::Fraction(..) if value.lo() == value.hi() => {
            format!("= {}", notation.number(fraction))
        }
        _ => format!(
            "{} {}",
            notation.math("≈"),
            notation.number(Number::within(value))
        ),
    }
}

fn approximately(vector: &Vector, notation: Notation) -> String {
    let entry =
        |entry: &f64| notation.number(Number::within(Interval::around(*entry, vector.radius())));
    notation.tuple(vector.center().iter().map(entry))
}

fn counts(case: &Case, name: &str) -> Counts {
    case.entry(name)
        .map(|entry| entry.counts(case.problem.atoms().len()))
        .unwrap_or_default()
}

/// The problem, its constants, the inputs that a claim asked for, and some values that it computed
/// from them.
pub(super) fn lines(
    case: &Case,
    signature: &Signature,
    steps: &[Step],
    notation: Notation,
) -> Vec<String> {
    let (mut lines, atoms) = formula::objective(&case.problem, notation);
    lines.extend(setting(&case.problem, &atoms, notation));
    lines.extend(inputs(case, signature, &atoms, notation));
    lines.extend(computed(steps, notation));
    lines
}

fn comma(notation: Notation) -> &'static str {
    notation.pick(", ", r",\ ")
}

/// The sets, the distribution and the constants. `atoms` says what each atom is called.
fn setting(problem: &Problem, atoms: &[String], notation: Notation) -> Vec<String> {
    let comma = comma(notation);
    let mut lines = vec![format!(
        "X = {}{comma}Y = {}",
        set(problem.x_set(), notation),
        set(problem.y_set(), notation)
    )];
    if atoms.len() > 1 || problem.objective().definition().is_some() {
        let chance =
            |(index, atom)| format!("P({atom}) = {}", notation.exact(problem.share(index)));
        lines.push(
            atoms
                .iter()
                .enumerate()
                .take(formula::ATOMS)
                .map(chance)
                .collect::<Vec<_>>()
                .join(comma),
        );
    }
    let constants = problem.constants();
    let named = [
        ("L", constants.L),
        ("μ", constants.mu),
        ("G", constants.G),
        ("D_X", constants.D_X),
        ("D_Y", constants.D_Y),
    ];
    let lead = notation.words(if problem.objective().has_declared_constants() {
        "declared: "
    } else {
        "so "
    });
    lines.push(
        lead + &named
            .map(|(name, value)| format!("{} {}", notation.math(name), equals(value, notation)))
            .join(comma),
    );

    if problem.has_chosen_L() {
        lines.push(
            notation.words("(this L is a choice: any constant above the least one is valid too)"),
        );
    }

    lines
}

fn inputs(case: &Case, signature: &Signature, atoms: &[String], notation: Notation) -> Vec<String> {
    let comma = comma(notation);
    let words = |text: &str| notation.words(text);
    let mut small = Vec::new();
    let mut datasets = Vec::new();
    for (name, kind) in &signature.inputs {
        let symbol = notation.math(
            GREEK
                .iter()
                .find(|(word, _)| word == name)
                .map_or(name, |(_, letter)| letter),
        );
        match (kind, case.entry(name)) {
            (Kind::Dataset, Some(Entry::List(samples))) => {
                let counts = counts(case, name);
                let present = counts.iter().zip(atoms).filter(|(count, _)| **count > 0);
                let parts: Vec<_> = present
                    .take(formula::ATOMS)
                    .map(|(count, atom)| format!("{count}{}{atom}", words(" of ")))
                    .collect();
                datasets.push(format!(
                    "{symbol}{}n = {}{}{}",
                    words(" has "),
                    samples.len(),
                    words(if samples.len() == 1 {
                        " sample: "
                    } else {
                        " samples: "
                    }),
                    parts.join(comma)
                ));
            }
            (Kind::Neighbour(of), _) => {
                let before = counts(case, of);
                let after = counts(case, name);
                datasets.push(
                    match surplus(&before, &after).zip(surplus(&after, &before)) {
                        Some((old, new)) => {
                            format!(
                                "{symbol}{}{}{}{}",
                                words(" replaces one "),
                                atoms[old],
                                words(" by "),
                                atoms[new]
                            )
                        }
                        None => format!("{symbol} = {}", notation.math(of)),
                    },
                );
            }
            (_, Some(Entry::List(entries))) => {
                small.push(format!("{symbol} = {}", point(entries, notation)))
            }
            (_, Some(Entry::Number(value))) => {
                small.push(format!("{symbol} = {}", notation.exact(*value)))
            }
            (_, Some(Entry::Word(word))) => small.push(format!("{symbol} = {}", words(word))),
            _ => {}
        }
    }
    (!small.is_empty())
        .then(|| small.join(comma))
        .into_iter()
        .chain(datasets)
        .collect()
}

fn computed(steps: &[Step], notation: Notation) -> Vec<String> {
    let mut values: Vec<String> = Vec::new();
    for Step { name, at, value } in steps {
        let value = match value {
            Value::Number(value) => notation.number(Number::within(*value)),
            Value::Vector(vector) => approximately(vector, notation),
        };
        let at = approximately(at, notation);
        let step = format!(
            "{}{} {} {value}",
            notation.math(name),
            if at.starts_with('(') {
                at
            } else {
                format!("({at})")
            },
            notation.math("≈")
        );
        if !values.contains(&step) && values.len() < 8 {
            values.push(step);
        }
    }
    values
        .chunks(4)
        .map(|values| values.join(comma(notation)))
        .collect()
}

/// Inputs are spelt out in files, and printed as letters.
const GREEK: [(&str, &str); 8] = [
    ("lambda", "λ"),
    ("nu", "ν"),
    ("upsilon", "υ"),
    ("alpha", "α"),
    ("beta", "β"),
    ("eta", "η"),
    ("rho", "ρ"),
    ("delta", "δ"),
];

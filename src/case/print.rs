//! A case as mathematics, line by line.

use super::{Case, Entry, Kind, Notation, Number, Signature, formula};
use crate::enclosure::{Interval, Vector};
use crate::minimax::{Step, Value};
use crate::set::{Form, Set};

fn point(entries: &[f64], notation: Notation) -> String {
    notation.tuple(entries.iter().map(|entry| notation.exact(*entry)))
}

fn set(set: &Set, notation: Notation) -> String {
    let side = |i| format!("[{}, {}]", notation.exact(set.extent(i).lo()), notation.exact(set.extent(i).hi()));
    match &set.0 {
        Form::Ball { center, radius } if set.dim() > 1 => {
            let (ball, about) = (notation.words("the ball of radius "), notation.words(" about "));
            format!("{ball}{}{about}{}", notation.exact(*radius), point(center, notation))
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
        fraction @ Number::Fraction(..) if value.lo() == value.hi() => format!("= {}", notation.number(fraction)),
        _ => format!("{} {}", notation.math("≈"), notation.number(Number::within(value))),
    }
}

fn approximately(vector: &Vector, notation: Notation) -> String {
    let entry = |entry: &f64| notation.number(Number::within(Interval::around(*entry, vector.radius())));
    notation.tuple(vector.center().iter().map(entry))
}

impl Case {
    fn counts(&self, name: &str) -> Vec<usize> {
        let mut counts = vec![0; self.problem.data.atoms.len()];
        if let Some(Entry::List(samples)) = self.entry(name) {
            samples.iter().for_each(|&atom| counts.get_mut(atom as usize).into_iter().for_each(|count| *count += 1));
        }
        counts
    }

    /// The problem, its constants, the inputs that a claim asked for, and some values that it computed from them.
    pub(crate) fn lines(&self, signature: &Signature, steps: &[Step], notation: Notation) -> Vec<String> {
        let (data, words, math) =
            (&self.problem.data, |text: &str| notation.words(text), |text: &str| notation.math(text));
        let comma = notation.pick(", ", r",\ ");
        let (mut lines, atoms) = formula::objective(data, notation);
        lines.push(format!("X = {}{comma}Y = {}", set(&data.x_set, notation), set(&data.y_set, notation)));
        if atoms.len() > 1 || data.own.is_some() {
            let chance = |index: usize| notation.exact(data.atoms[index].weight / self.problem.total.mid());
            let chances =
                atoms.iter().enumerate().take(12).map(|(index, atom)| format!("P({atom}) = {}", chance(index)));
            lines.push(chances.collect::<Vec<_>>().join(comma));
        }
        let constants = self.problem.constants();
        let named = [
            ("L", constants.L),
            ("μ", constants.mu),
            ("G", constants.G),
            ("D_X", constants.D_X),
            ("D_Y", constants.D_Y),
        ];
        let lead = words(if data.own.is_some() { "declared: " } else { "so " });
        lines
            .push(lead + &named.map(|(name, value)| format!("{} {}", math(name), equals(value, notation))).join(comma));

        if self.problem.is_flat || data.min_L == Some(constants.L.hi()) {
            lines.push(words("(this L is a choice: any constant above the least one is valid too)"));
        }

        let (mut small, mut datasets) = (Vec::new(), Vec::new());
        for (name, kind) in &signature.inputs {
            let symbol = math(GREEK.iter().find(|(word, _)| word == name).map_or(name, |(_, letter)| letter));
            match (kind, self.entry(name)) {
                (Kind::Dataset, Some(Entry::List(samples))) => {
                    let counts = self.counts(name);
                    let present = counts.iter().zip(&atoms).filter(|(count, _)| **count > 0);
                    let parts: Vec<_> =
                        present.take(12).map(|(count, atom)| format!("{count}{}{atom}", words(" of "))).collect();
                    datasets.push(format!(
                        "{symbol}{}n = {}{}{}",
                        words(" has "),
                        samples.len(),
                        words(if samples.len() == 1 { " sample: " } else { " samples: " }),
                        parts.join(comma)
                    ));
                }
                (Kind::Neighbour(of), _) => {
                    let (before, after) = (self.counts(of), self.counts(name));
                    datasets.push(match super::surplus(&before, &after).zip(super::surplus(&after, &before)) {
                        Some((old, new)) => {
                            format!("{symbol}{}{}{}{}", words(" replaces one "), atoms[old], words(" by "), atoms[new])
                        }
                        None => format!("{symbol} = {}", math(of)),
                    });
                }
                (_, Some(Entry::List(entries))) => small.push(format!("{symbol} = {}", point(entries, notation))),
                (_, Some(Entry::Number(value))) => small.push(format!("{symbol} = {}", notation.exact(*value))),
                (_, Some(Entry::Word(word))) => small.push(format!("{symbol} = {}", words(word))),
                _ => {}
            }
        }
        lines.extend((!small.is_empty()).then(|| small.join(comma)).into_iter().chain(datasets));

        let mut values: Vec<String> = Vec::new();
        for Step { name, at, value } in steps {
            let value = match value {
                Value::Number(value) => notation.number(Number::within(*value)),
                Value::Vector(vector) => approximately(vector, notation),
            };
            let at = approximately(at, notation);
            let step = format!(
                "{}{} {} {value}",
                math(name),
                if at.starts_with('(') { at } else { format!("({at})") },
                math("≈")
            );
            if !values.contains(&step) && values.len() < 8 {
                values.push(step);
            }
        }
        lines.extend(values.chunks(4).map(|values| values.join(comma)));
        lines
    }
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

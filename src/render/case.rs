//! A case as mathematics, line by line.

use super::formula;
use super::notation::{Notation, Numeral};
use minimax_check_core::enclosure::{Interval, Side, Vector};
use minimax_check_core::minimax::{Step, Value};
use minimax_check_core::objective::Problem;
use minimax_check_core::set::{Form, Set};
use minimax_check_eval::case::{Case, Counts, Entry, surplus};
use minimax_check_eval::claim::{Kind, Signature};
use minimax_check_lang::syntax::raised;
use minimax_check_lang::text::Phrase;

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
            let ball = notation.pick("", r"\ ").to_owned() + &ball;
            let about = notation.words(" about ");
            format!(
                "{ball}{}{about}{}",
                notation.exact(*radius),
                if center.iter().all(|it| *it == 0.0) && set.dim() > 3 {
                    "0".to_owned() + &notation.words(&format!(", in {} dimensions", set.dim()))
                } else {
                    point(center, notation)
                }
            )
        }
        _ if set.is_whole() && set.dim() == 1 => notation.math("ℝ"),
        _ if set.is_whole() => notation.math(&format!("ℝ{}", raised(set.dim() as u32))),
        Form::Simplex { dim } => notation.words(&format!("the simplex of dimension {dim}")),
        _ => (0..set.dim().min(12))
            .map(side)
            .chain((set.dim() > 12).then(|| notation.math("…")))
            .collect::<Vec<_>>()
            .join(&notation.math(" × ")),
    }
}

/// "= 3/2" for an exact value, and "≈" before any other.
pub(super) fn equals(value: Interval, notation: Notation) -> String {
    match Numeral::exact(value.hi()) {
        fraction @ Numeral::Fraction(..) if value.lo() == value.hi() => {
            format!("= {}", notation.number(fraction))
        }
        _ => format!(
            "{} {}",
            notation.math("≈"),
            notation.number(Numeral::within(value))
        ),
    }
}

pub(super) fn approximately(vector: &Vector, notation: Notation) -> String {
    let entry =
        |entry: &f64| notation.number(Numeral::within(Interval::around(*entry, vector.radius())));
    notation.tuple(vector.center().iter().map(entry))
}

fn counts(case: &Case, name: &str) -> Counts {
    case.entry(name)
        .map(|entry| entry.counts(case.problem.atoms().len()))
        .unwrap_or_default()
}

/// The problem, its constants and the inputs that a claim asked for, and what each atom is called.
pub(super) fn lines(
    case: &Case,
    signature: &Signature,
    notation: Notation,
) -> (Vec<String>, Vec<String>) {
    let (mut lines, atoms) = formula::objective(&case.problem, notation);
    lines.extend(setting(&case.problem, signature, &atoms, notation));
    lines.extend(inputs(case, signature, &atoms, notation));
    (lines, atoms)
}

/// Those that exist, and of the rarer ones those that a claim uses.
fn constants(problem: &Problem, signature: &Signature) -> Vec<(&'static str, Interval)> {
    let Signature { class, needs, .. } = signature;
    let constants = problem.constants();
    let diameter = |side: Side| {
        needs.names_diameter[side as usize].then(|| problem.set(side).exact_diameter().hi().into())
    };
    let all = [
        ("L", Some(constants.L)),
        ("ℓ", needs.names_ell.then(|| problem.ell().into())),
        ("μ", Some(constants.mu)),
        (
            "μ_x",
            (needs.names_mu_x || class.is_strongly_convex()).then(|| problem.mu_x().into()),
        ),
        ("G", Some(constants.G)),
        ("σ", needs.variance.then(|| problem.sigma().into())),
        ("D_X", Some(constants.D_X)),
        ("D_Y", Some(constants.D_Y)),
        ("diam_X", diameter(Side::X)),
        ("diam_Y", diameter(Side::Y)),
    ];
    all.into_iter()
        .filter_map(|(name, value)| Some((name, value.filter(|it| it.is_defined())?)))
        .collect()
}

/// The sets, the distribution and the constants. `atoms` says what each atom is called.
fn setting(
    problem: &Problem,
    signature: &Signature,
    atoms: &[String],
    notation: Notation,
) -> Vec<String> {
    let comma = notation.comma();
    let mut lines = vec![format!(
        "X = {}{comma}Y = {}",
        set(problem.x_set(), notation),
        set(problem.y_set(), notation)
    )];
    let objective = problem.objective();
    if (atoms.len() > 1 || objective.definition().is_some()) && !objective.has_rows() {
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
    let lead = notation.words(if problem.objective().has_declared_constants() {
        "declared: "
    } else {
        "so "
    });
    lines.push(
        lead + &constants(problem, signature)
            .into_iter()
            .map(|(name, value)| format!("{} {}", notation.math(name), equals(value, notation)))
            .collect::<Vec<_>>()
            .join(comma),
    );
    if signature.class.is_convex() && problem.is_convex() {
        lines.push(notation.words("f is convex in x"));
    }

    if problem.has_chosen_L() {
        lines.push(
            notation.words("(this L is a choice: any constant above the least one is valid too)"),
        );
    }

    lines
}

fn inputs(case: &Case, signature: &Signature, atoms: &[String], notation: Notation) -> Vec<String> {
    let comma = notation.comma();
    let words = |text: &str| notation.words(text);
    let mut small = Vec::new();
    let mut datasets = Vec::new();
    for (name, kind) in &signature.inputs {
        let symbol = notation.phrase(&Phrase::name(name));
        match (kind, case.entry(name)) {
            (Kind::Dataset, Some(Entry::List(samples))) => {
                let counts = counts(case, name);
                let present = counts.iter().zip(atoms).filter(|(count, _)| **count > 0);
                let others = present
                    .clone()
                    .skip(formula::ATOMS)
                    .map(|it| it.0)
                    .sum::<u32>();
                let parts: Vec<_> =
                    present
                        .take(formula::ATOMS)
                        .map(|(count, atom)| format!("{count}{}{atom}", words(" of ")))
                        .chain((others > 0).then(|| {
                            words(&format!("and {others} more, which the case file lists"))
                        }))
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

/// Some values that a claim computed on the way.
pub(super) fn computed(steps: &[Step], notation: Notation) -> Vec<String> {
    let mut values: Vec<String> = Vec::new();
    for Step { name, at, value } in steps {
        let value = match value {
            Value::Number(value) => notation.number(Numeral::within(*value)),
            Value::Vector(vector) => approximately(vector, notation),
        };
        let at = approximately(at, notation);
        let step = format!(
            "{}{} {} {value}",
            notation.math(name),
            if at == "()" {
                String::new()
            } else if at.starts_with('(') {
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
        .map(|values| values.join(notation.comma()))
        .collect()
}

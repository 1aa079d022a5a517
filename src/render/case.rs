//! A case as mathematics, line by line.

use super::formula::ATOMS;
use super::numeral::{ENTRIES, approximately, equals, exact, listed, point, within};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::minimax::{Monotonicity, Step, Structure, Value};
use minimax_check_core::objective::Problem;
use minimax_check_core::set::{Form, Set};
use minimax_check_eval::case::{Case, Entry, surplus};
use minimax_check_eval::claim::{Kind, Signature};
use minimax_check_eval::model::breach;
use minimax_check_lang::row;
use minimax_check_lang::syntax::raised;
use minimax_check_lang::text::Phrase;

fn words(text: impl AsRef<str>) -> Phrase {
    Phrase::prose(text.as_ref())
}

fn set(set: &Set) -> Phrase {
    let dim = set.dim();
    let side = |i| {
        let ends = [set.extent(i).lo(), set.extent(i).hi()];
        row![Phrase::list(ends.map(exact)).between("[", "]")]
    };
    match &set.0 {
        Form::Ball { center, radius } if dim > 1 => {
            let center = match center.iter().all(|it| *it == 0.0) && dim > 3 {
                true => words(format!("0, in {dim} dimensions")),
                false => point(center),
            };
            Phrase::fill("the ball of radius {} about {}", [exact(*radius), center])
        }
        _ if set.is_whole() && dim == 1 => "ℝ".into(),
        _ if set.is_whole() => format!("ℝ{}", raised(dim as u32)).into(),
        Form::Simplex { .. } => words(format!("the simplex of dimension {dim}")),
        _ => {
            let cut = (dim > ENTRIES).then(|| "…".into());
            Phrase::joined((0..dim.min(ENTRIES)).map(side).chain(cut), " × ")
        }
    }
}

/// Those that exist, and of the rarer ones those that a claim uses.
fn constants(problem: &Problem, signature: &Signature) -> Vec<(&'static str, Interval)> {
    let Signature { class, needs, .. } = signature;
    let constants = problem.constants();
    let diameter = |side: Side| {
        needs.names_diameter[side as usize].then(|| problem.set(side).exact_diameter().hi().into())
    };
    let has_mu_x = needs.names_mu_x || class.is_strongly_convex();
    let has_mu = [Structure::Concave, Structure::Lojasiewicz].contains(&class.structure());
    let block = |index: usize| needs.names_blocks.then(|| problem.blocks()[index].into());
    let all = [
        ("L", (!class.is_operator()).then_some(constants.L)),
        ("L_xx", block(0)),
        ("L_xy", block(1)),
        ("L_yy", block(2)),
        (
            "ℓ",
            (needs.names_ell || class.is_operator()).then(|| class.ell(problem).into()),
        ),
        ("μ", has_mu.then(|| class.mu(problem).into())),
        ("μ_x", has_mu_x.then(|| problem.mu_x().into())),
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
pub(super) fn setting(problem: &Problem, signature: &Signature, atoms: &[Phrase]) -> Vec<Phrase> {
    let [X, Y] = Side::BOTH.map(|side| row![format!("{side:?} = "), set(problem.set(side))]);
    let mut lines = vec![listed([X, Y])];
    let objective = problem.objective();
    let has_samples = objective.definition().is_some() && objective.tables().is_none();
    if (atoms.len() > 1 || has_samples) && !objective.has_rows() {
        let chance = |(index, atom)| row!["P(", atom, ") = ", exact(problem.share(index))];
        lines.push(listed(atoms.iter().enumerate().take(ATOMS).map(chance)));
    }
    let lead = match objective.has_declared_constants() {
        true => "declared: ",
        false => "so ",
    };
    let constants = constants(problem, signature).into_iter();
    let constants = constants.map(|(name, value)| row![name, equals(value)]);
    lines.push(row![words(lead), listed(constants)]);
    lines.extend(breach(problem).map(words));
    if signature.class.is_convex() && problem.is_convex() {
        lines.push(words("f is convex in x"));
    }
    let class = signature.class;
    let is_met = class
        .assumptions()
        .all(|it| it.obstacle(problem, class).is_none());
    let said = match (class.structure(), class.monotonicity()) {
        (Structure::Lojasiewicz, _) => Some("F is PL in y, with this μ"),
        (_, Monotonicity::Monotone) => Some("V is monotone"),
        (_, Monotonicity::Cocoercive) => Some("V is cocoercive, with this ℓ"),
        _ => None,
    };
    lines.extend(said.filter(|_| is_met).map(words));
    if problem.has_chosen_L() {
        let letter = if class.is_operator() { "ℓ" } else { "L" };
        lines.push(words(format!(
            "(this {letter} is a choice: any constant above the least one is valid too)"
        )));
    }
    lines
}

/// How often a dataset has each atom.
fn dataset(counts: &[u32], atoms: &[Phrase]) -> Phrase {
    let present = counts.iter().zip(atoms).filter(|it| *it.0 > 0);
    let others: u32 = present.clone().skip(ATOMS).map(|it| it.0).sum();
    let others =
        (others > 0).then(|| words(format!("and {others} more, which the case file lists")));
    let parts = present.map(|(count, atom)| row![words(format!("{count} of ")), atom]);
    let n: u32 = counts.iter().sum();
    let samples = words(if n == 1 { " sample: " } else { " samples: " });
    let parts = listed(parts.take(ATOMS).chain(others));
    row![words(" has "), format!("n = {n}"), samples, parts]
}

/// The inputs that a claim asked for.
pub(super) fn inputs(case: &Case, signature: &Signature, atoms: &[Phrase]) -> Vec<Phrase> {
    let counts = |name| {
        case.entry(name)
            .map_or(Vec::new(), |it| it.counts(atoms.len()).to_vec())
    };
    let mut small = Vec::new();
    let mut lines = Vec::new();
    for (name, kind) in &signature.inputs {
        let symbol = Phrase::name(name);
        match (kind, case.entry(name)) {
            (Kind::Dataset, Some(Entry::List(_))) => {
                lines.push(row![symbol, dataset(&counts(name), atoms)]);
            }
            (Kind::Neighbour(of), _) => {
                let [before, after] = [of, name].map(|it| counts(it));
                let change = match surplus(&before, &after).zip(surplus(&after, &before)) {
                    Some((old, new)) => Phrase::fill(
                        " replaces one {} by {}",
                        [old, new].map(|it| atoms[it].clone()),
                    ),
                    None => row![" = ", Phrase::name(of)],
                };
                lines.push(row![symbol, change]);
            }
            (_, Some(Entry::List(entries))) => small.push(row![symbol, " = ", point(entries)]),
            (_, Some(Entry::Number(value))) => small.push(row![symbol, " = ", exact(*value)]),
            (_, Some(Entry::Word(word))) => small.push(row![symbol, " = ", words(word)]),
            _ => {}
        }
    }
    if !small.is_empty() {
        lines.insert(0, listed(small));
    }
    lines
}

/// Some values that a claim computed on the way.
pub(super) fn computed<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<Phrase> {
    let mut values = Vec::new();
    for Step { name, at, value } in steps {
        let value = match value {
            Value::Number(value) => within(*value),
            Value::Vector(vector) => approximately(vector),
        };
        let at = match at.center().len() {
            0 => row![],
            1 => approximately(at).between("(", ")"),
            _ => approximately(at),
        };
        let step = row![name.as_str(), at, " ≈ ", value];
        if !values.contains(&step) && values.len() < 8 {
            values.push(step);
        }
    }
    Vec::from_iter(values.chunks(4).map(|it| listed(it.to_vec())))
}

//! A proof as a person reads it.

use super::lines::Line;
use super::symbolic::Writer;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::graph::Op;
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::algebra::{Fraction, Region, Style};
use minimax_check_proof::{Checked, Form, L, MU, Origin, Part, Rule, THETAS};
use std::collections::BTreeSet;

/// The claim, and then its proof in each case. Some cases have a `sharper` relation.
pub(crate) fn lines(
    written: &Written,
    checked: &Checked,
    hypotheses: &[String],
    sharper: &[Option<Phrase>],
) -> Vec<Line> {
    let mut lines = match written.typeset.sentence() {
        Some(sentence) => vec![Line::new().words("Claim: ").phrase(&sentence)],
        None => [
            vec![Line::new().words("Claim:")],
            Vec::from_iter(
                written
                    .typeset
                    .lines
                    .iter()
                    .map(|it| Line::new().indented(1 + it.depth).phrase(&it.phrase())),
            ),
        ]
        .concat(),
    };
    lines.push(Line::new().phrase(&written.typeset.implied_sentence()));
    lines.extend(
        checked
            .link
            .map(|link| Line::new().words(&format!("Only its link {link} is proved here."))),
    );
    if !checked.scale.is_one() {
        let scale = Region::default().write(&checked.scale, Style::Printed);
        lines.push(
            Line::new()
                .words("In each link, written as a ≤ b, the side b is multiplied by ")
                .math(&scale)
                .words("."),
        );
    }
    if !hypotheses.is_empty() {
        lines.push(Line::new().words(&format!(
            "It is assumed as well that {}.",
            hypotheses.join(" and ")
        )));
    }
    for (part, sharper) in checked.parts.iter().zip(sharper) {
        let writer = Writer::new(part, written);
        if checked.parts.len() > 1 {
            lines.push(Line::new());
        }
        lines.push(heading(written, checked, part));
        lines.extend(definitions(&writer));
        lines.extend(reduction(&writer));
        if !part.identity.sharper.is_one() {
            lines.push(
                match sharper {
                    Some(relation) => Line::new()
                        .words("This proves the sharper ")
                        .phrase(relation),
                    None => Line::new()
                        .words("It is enough to take the larger side times ")
                        .math(&writer.factor(&part.identity.sharper))
                        .words(", which is at most 1"),
                }
                .words("."),
            );
        }
        lines.extend(identity(&writer));
    }
    lines
}

/// A claim may give λ a wider range than a prox has a meaning on.
fn shown_region(part: &Part) -> Region {
    let mut region = part.obligation.region.clone();
    let mut operations = part.graph.nodes.iter().map(|it| &it.op);
    let has_prox = operations.any(|op| matches!(op, Op::Quantity(it) if it.takes_lambda()));
    let has_L = region.0[L].name == "L";
    let Some(lambda) = region.parameter("lambda").filter(|_| has_prox && has_L) else {
        return region;
    };
    let most = region.value(L).recip();
    let mut range = region.0[lambda].clone();
    if region.is_nonnegative(&-&range.from) {
        (range.from, range.closed[0]) = (0.into(), false);
    }
    if range
        .to
        .as_ref()
        .is_none_or(|to| region.is_nonnegative(&(to - &most)))
    {
        (range.to, range.closed[1]) = (Some(most), false);
    }
    region.0[lambda] = range;
    region
}

/// The link, and the ranges of the parameters that matter.
fn heading(written: &Written, checked: &Checked, part: &Part) -> Line {
    let region = &shown_region(part);
    let facts = part
        .identity
        .facts
        .iter()
        .map(|(weight, fact)| weight * &fact.form);
    let forms: Vec<_> = facts.chain([part.obligation.goal.form()]).collect();
    let mut used: BTreeSet<_> = forms
        .iter()
        .flat_map(Form::terms)
        .flat_map(|it| it.1.variables())
        .collect();
    for other in checked.parts.iter().filter(|it| it.link == part.link) {
        let pairs = part
            .obligation
            .region
            .0
            .iter()
            .zip(&other.obligation.region.0)
            .enumerate();
        used.extend(pairs.filter(|(_, (a, b))| a != b).map(|(index, _)| index));
    }
    used.extend(region.0[MU].is_fixed().then_some(MU));
    let range = |index: usize| {
        let range = &region.0[index];
        let name = lettered(&range.name);
        let [from, to] =
            [0, 1].map(|end| range.end(end).map(|it| region.write(it, Style::Printed)));
        let from = from.unwrap_or_default();
        let [after, before] = range
            .closed
            .map(|is_closed| if is_closed { "≤" } else { "<" });
        match to {
            _ if range.is_fixed() => format!("{name} = {from}"),
            Some(to) => format!("{from} {after} {name} {before} {to}"),
            None => format!("{name} {} {from}", if range.closed[0] { "≥" } else { ">" }),
        }
    };
    let counts = part
        .graph
        .counts
        .iter()
        .map(|(name, value)| format!("{} = {value}", lettered(name)));
    let ranges = used
        .into_iter()
        .filter(|it| *it != L && !THETAS.contains(it))
        .map(range);
    let ranges: Vec<_> = counts.chain(ranges).collect();
    let mut line = Line::new().words("Proof");
    if written.typeset.sides.len() > 1 {
        let [small, large] = &written.typeset.sides[part.link];
        line = line.words(" of ").phrase(small).math(" ≤ ").phrase(large);
    }
    if !ranges.is_empty() {
        line = line.words(", for ").math(&ranges.join(", "));
    }
    for &(index, is_first) in &part.branches {
        let graph = &part.graph;
        let Some(node) = graph.nodes.iter().filter(|it| it.op.is_choice()).nth(index) else {
            continue;
        };
        let case = match (node.args.len(), is_first) {
            (1, true) => "at least 0",
            (1, false) => "at most 0",
            (_, true) => "the larger",
            (_, false) => "the smaller",
        };
        let argument = written.typed(graph.nodes[node.args[0]].span);
        line = line.words(&format!(", where {argument} is {case}"));
    }
    line.words(".")
}

fn definitions(writer: &Writer) -> Vec<Line> {
    let scene = &writer.part.obligation.scene;
    let names = &writer.names;
    let index = |index: &str| {
        if index.is_empty() {
            String::new()
        } else {
            format!("_{index}")
        }
    };
    let mut definitions = Vec::new();
    for (unknown, name) in scene.unknowns.iter().zip(&names.unknowns) {
        definitions.extend(match &unknown.origin {
            Origin::Input(_) | Origin::Maximizer(..) => None,
            Origin::Minimizer(F, y) => Some(format!(
                "{name} = x*{}({})",
                index(&F.index),
                names.points[1][*y]
            )),
            Origin::Saddle(F) => Some(format!(
                "{name} = saddle{}.{}",
                index(&F.index),
                ["x", "y"][unknown.side as usize]
            )),
            Origin::Prox(F, x, _) => Some(format!(
                "{name} = prox{}({})",
                index(&F.index),
                writer.vector(x)
            )),
            Origin::Projection(v) => Some(format!(
                "{name} = proj_{:?}({})",
                unknown.side,
                writer.vector(v)
            )),
            Origin::Mean(v) => Some(format!("{name} = E[{}]", writer.vector(v))),
        });
    }
    for side in [Side::X, Side::Y].map(|side| side as usize) {
        let points = scene.points[side].iter().zip(&names.points[side]);
        let combined = points.filter(|(_, name)| !names.unknowns.contains(name));
        definitions
            .extend(combined.map(|(point, name)| format!("{name} = {}", writer.vector(point))));
    }
    let mut lines = Vec::from_iter((!definitions.is_empty()).then(|| {
        Line::new()
            .words("Let ")
            .math(&definitions.join(", "))
            .words(".")
    }));
    let notes = [
        (
            scene.has_neighbour(),
            "F_C is the mean of the n − 1 samples that S and S2 share, f_A the other sample of S, and f_B that of S2.",
        ),
        (
            scene.has_hidden_maximizer(),
            "Where the maximiser at a prox is not unique, y* is that of the saddle point.",
        ),
        (
            scene.whole.contains(&true)
                && scene.unknowns.iter().any(|it| {
                    !matches!(
                        it.origin,
                        Origin::Input(_) | Origin::Mean(_) | Origin::Projection(_)
                    )
                }),
            "On a whole space the gradient vanishes at a solution, and that is put in.",
        ),
        (
            scene.isotropic.is_some(),
            "With μ = L, ∇ᵧf(x, y) + Ly does not depend on y.",
        ),
        (
            scene.functions.iter().any(|it| it.samples.is_some()),
            "Every value and inner product stands for its expectation.",
        ),
    ];
    lines.extend(
        notes
            .into_iter()
            .filter(|note| note.0)
            .map(|note| Line::new().words(note.1)),
    );
    lines
}

/// How the goal comes from the claim.
fn reduction(writer: &Writer) -> Vec<Line> {
    let goal = &writer.part.obligation.goal;
    let mut lines = Vec::new();
    if let Some(factor) = &goal.common_factor {
        lines.push(
            Line::new()
                .words("Take out the common factor ")
                .math(&writer.root(factor))
                .words("."),
        );
    }
    if goal.has_bound {
        lines.push(
            Line::new()
                .words("By Cauchy–Schwarz, ")
                .math("E‖v‖ ≤ √(E‖v‖²)")
                .words("."),
        );
    }
    if goal.is_squared {
        lines.push(Line::new().words("Both sides are nonnegative, so compare their squares."));
    }
    if goal.thetas > 0 && writer.part.identity.sharper.is_one() {
        let ranges = &writer.part.obligation.region.0[THETAS.start..][..goal.thetas];
        let thetas: Vec<_> = ranges.iter().map(|it| lettered(&it.name)).collect();
        let (number, bound) = match (goal.is_squared, goal.thetas) {
            (true, 1) => ("(a + b)²", "(1 + θ)(a² + b²/θ)"),
            (true, _) => (
                "(a + b₁ + b₂ + …)²",
                "(1 + θ₁ + θ₂ + …)(a² + b₁²/θ₁ + b₂²/θ₂ + …)",
            ),
            (false, _) => ("ab", "(θa² + b²/θ)/2"),
        };
        let line = Line::new()
            .words("As ")
            .math(number)
            .words(" is the least value of ")
            .math(bound);
        lines.push(
            line.words(", it is enough to take any ")
                .math(&format!("{} > 0", thetas.join(", ")))
                .words("."),
        );
    }
    lines
}

fn identity(writer: &Writer) -> Vec<Line> {
    let Part {
        obligation,
        identity,
        ..
    } = writer.part;
    let mut pieces = obligation.goal.pieces.clone();
    if let Some(bound) = obligation
        .goal
        .bound
        .as_ref()
        .filter(|_| !identity.sharper.is_one())
    {
        let rest = &obligation.goal.form() - bound;
        pieces = vec![
            (identity.sharper.clone(), bound.clone()),
            ((-1).into(), -rest),
        ];
    }
    let mut lines = vec![Line::new().indented(1).math(&writer.sum(&pieces))];
    let mut sign = "=";
    let mut term = |weight: &Fraction, what: String| {
        let weight = Some(weight)
            .filter(|it| !it.is_one())
            .map(|it| writer.factor(it) + " × ");
        let line = format!("{sign} {}{what}", weight.unwrap_or_default());
        sign = "+";
        Line::new().indented(1).math(&line)
    };
    for (weight, fact) in &identity.facts {
        let mut alike = identity.facts.iter().filter(|it| it.0 == *weight);
        let both = alike.find_map(|(_, other)| obligation.there_and_back(fact, other));
        let (statement, back) = match (&both, fact.rule) {
            (Some(_), Rule::Pair(_, _, [from, to])) if to < from => continue,
            (Some(both), _) => (both, ", and back"),
            (None, _) => (&fact.statement, ""),
        };
        let reason = format!("as {}{back}", writer.names.rule(fact.rule));
        lines.push(term(weight, format!("[{}]", writer.expression(statement))));
        lines.push(Line::new().indented(4).prose(&reason));
    }
    for (weight, vector) in &identity.squares {
        lines.push(term(weight, writer.square(vector)));
    }
    lines.push(match lines.len() {
        1 => Line::new().indented(1).math("= 0"),
        _ if identity.facts.is_empty() => Line::new().words("Each weight is nonnegative."),
        _ => Line::new().words("Each weight and each bracket is nonnegative."),
    });
    lines
}

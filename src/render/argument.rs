//! What one case of a proof says, for any layout.

use super::numeral::listed;
use super::symbolic::Writer;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::row;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::graph::{Function, OfRun, Op, Variable};
use minimax_check_lang::text::{Phrase, Written};
use minimax_check_proof::algebra::{Fraction, Range, Region};
use minimax_check_proof::{
    Checked, L, MU, Origin, Part, Rule, Symbol, THETAS, Vector, parameter, stand_ins,
};
use std::collections::BTreeSet;

/// A certificate that is right, and what it is about.
pub(crate) struct Page<'a> {
    pub written: &'a Written,
    pub checked: &'a Checked,
    /// What the proof needs beyond the claim.
    pub hypotheses: &'a [Phrase],
    /// For each part, the sharper relation that it gives.
    pub sharper: &'a [Option<Phrase>],
}

/// goal = Σ weight × inequality + Σ squares
pub(super) struct Argument {
    /// The link and the case that it is for, such as "of a ≤ b" and "for μ = L".
    pub scope: Vec<Phrase>,
    /// Each is an equation.
    pub definitions: Vec<Phrase>,
    pub sentences: Vec<Phrase>,
    pub goal: Phrase,
    pub inequalities: Vec<Inequality>,
    /// Each with its weight.
    pub squares: Vec<(Fraction, Phrase)>,
}

pub(super) struct Inequality {
    pub weight: Fraction,
    /// It is nonnegative.
    pub statement: Phrase,
    pub is_equation: bool,
    pub reason: Phrase,
}

impl Argument {
    /// `sharper` is the relation that the part gives, if that was checked as a claim of its own.
    pub fn new(page: &Page, part: &Part, sharper: Option<&Phrase>) -> Self {
        let writer = &Writer::new(&part.obligation);
        let goal = &part.obligation.goal;
        let identity = &part.identity;
        let mut pieces = goal.pieces.clone();
        let mut sentences = remarks(writer);
        sentences.extend(goal.steps());
        if let Some(bound) = &goal.bound
            && !identity.sharper.is_one()
        {
            pieces = vec![
                (identity.sharper.clone(), bound.clone()),
                ((-1).into(), bound - &goal.form()),
            ];
            let factor = writer.region.phrase(&identity.sharper);
            let sentence = match sharper {
                Some(_) => "What follows gives the sharper {}.",
                None => "It is enough to take the larger side times {}, which is at most 1.",
            };
            sentences.push(Phrase::fill(sentence, [sharper.cloned().unwrap_or(factor)]));
        }
        let squares = identity.squares.iter();
        let may_vanish = |it: &Fraction| writer.region.nonzero(it.bottom()).is_err();
        let has_pole = |(weight, vector): &(Fraction, Vector)| {
            vector.terms().any(|it| may_vanish(it.1)) || may_vanish(weight)
        };
        if identity.squares.iter().any(has_pole) {
            let limit = "Where a denominator of a square vanishes, pass to the limit.";
            sentences.push(Phrase::prose(limit));
        }
        let mut argument = Self {
            scope: scope(page, part, writer),
            definitions: Vec::new(),
            sentences,
            goal: writer.sum(pieces.iter().flat_map(|it| writer.terms(&it.0, &it.1))),
            inequalities: inequalities(part, writer),
            squares: Vec::from_iter(squares.map(|it| (it.0.clone(), writer.square(&it.1)))),
        };
        argument.define([definitions(writer), meanings(page, part)].concat());
        argument
    }

    /// Keeps the definitions of the names that occur.
    fn define(&mut self, mut all: Vec<(String, Phrase)>) {
        let statements = self.inequalities.iter().map(|it| &it.statement);
        let squares = self.squares.iter().map(|it| &it.1);
        let formulas = statements.chain(squares).chain(&self.scope);
        let mut text = String::from_iter(formulas.chain([&self.goal]).map(|it| &*it.text));
        let mut unused = Vec::from_iter(0..all.len());
        while let Some(place) = unused.iter().position(|it| text.contains(&all[*it].0)) {
            text += &all[unused.remove(place)].1.text;
        }
        for index in unused.into_iter().rev() {
            all.remove(index);
        }
        self.definitions = Vec::from_iter(all.into_iter().map(|(name, it)| row![name, " = ", it]));
    }
}

/// Two bounds on the curvature along one step, there and back, are shown as one.
fn inequalities(part: &Part, writer: &Writer) -> Vec<Inequality> {
    let facts = &part.identity.facts;
    let mut inequalities = Vec::new();
    for (weight, fact) in facts {
        let mut alike = facts.iter().filter(|it| it.0 == *weight);
        let both = alike.find_map(|(_, other)| writer.setting.there_and_back(fact, other));
        if both.is_some() && matches!(fact.rule, Rule::Between { from, to, .. } if to < from) {
            continue;
        }
        inequalities.push(Inequality {
            weight: weight.clone(),
            statement: writer.expression(both.as_ref().unwrap_or(&fact.statement)),
            is_equation: fact.is_equation,
            reason: writer.reason(fact.rule),
        });
    }
    inequalities
}

/// A claim may give λ a wider range than a prox has a meaning on.
fn shown_region(part: &Part) -> Region {
    let mut region = part.obligation.setting.region.clone();
    let mut operations = part.situation.graph.nodes.iter().map(|it| &it.op);
    if operations.any(|op| matches!(op, Op::Quantity(it) if it.takes_lambda()))
        && let Some((lambda, smoothness)) = region.place("lambda").zip(region.named("L"))
    {
        let most = smoothness.recip();
        let mut range = region.ranges[lambda].clone();
        if region.is_nonnegative(&-&range.from) {
            (range.from, range.closed[0]) = (0.into(), false);
        }
        if (range.to.as_ref()).is_none_or(|to| region.is_nonnegative(&(to - &most))) {
            (range.to, range.closed[1]) = (Some(most), false);
        }
        region.ranges[lambda] = range;
    }
    region
}

fn range(range: &Range, region: &Region) -> Phrase {
    let name = Phrase::name(&range.name);
    let from = region.phrase(&range.from);
    let [after, before] = range.closed.map(|it| if it { " ≤ " } else { " < " });
    let ends = match &range.to {
        _ if range.is_fixed() => row![name, " = ", from],
        Some(to) => row![from, after, name, before, region.phrase(to)],
        None => row![name, if range.closed[0] { " ≥ " } else { " > " }, from],
    };
    let Some((name, value)) = &range.meaning else {
        return ends;
    };
    let meaning = row![Phrase::name(name), " = ", region.phrase(value)];
    Phrase::fill("{} with {}", [meaning, ends])
}

/// The link, the ranges of the parameters that matter, and the case.
fn scope(page: &Page, part: &Part, writer: &Writer) -> Vec<Phrase> {
    let situation = &part.situation;
    let region = &shown_region(part);
    let facts = part.identity.facts.iter().map(|it| &it.0 * &it.1.form);
    let mut used = BTreeSet::new();
    for form in facts.chain([part.obligation.goal.form()]) {
        used.extend(form.terms().flat_map(|it| it.1.variables()));
    }
    for other in page.checked.parts.iter().map(|it| &it.situation) {
        let pairs = situation.region.ranges.iter().zip(&other.region.ranges);
        for (place, (own, theirs)) in pairs.enumerate() {
            if other.link == situation.link && own != theirs {
                used.insert(place);
            }
        }
    }
    for (place, range) in region.ranges.iter().enumerate().rev() {
        if used.contains(&place) {
            let ends = (0..2).filter_map(|end| range.end(end));
            let values = ends.chain(range.meaning.iter().map(|it| &it.1));
            used.extend(values.flat_map(Fraction::variables));
        }
    }
    used.extend(region.ranges[MU].is_fixed().then_some(MU));
    used.retain(|it| region.ranges[*it].meaning.is_some() || (*it != L && !THETAS.contains(it)));
    let counts = situation.graph.counts.iter();
    let counts = counts.map(|(name, value)| row![Phrase::name(name), format!(" = {value}")]);
    let ranges =
        Vec::from_iter(counts.chain(used.iter().map(|it| range(&region.ranges[*it], region))));

    let mut scope = Vec::new();
    let sides = &page.written.typeset.sides;
    if sides.len() > 1 {
        scope.push(Phrase::fill("of {}$ ≤ ${}", sides[situation.link].clone()));
    }
    if !ranges.is_empty() {
        scope.push(Phrase::fill("for {}", [listed(ranges)]));
    }
    for &(index, is_first) in &situation.branches {
        let mut givens = writer.setting.givens.iter();
        let given = givens.find(|it| it.branch() == Some(index));
        let draw = index.checked_sub(situation.graph.nodes.len());
        if let Some(Op::Variable(Variable::Draw(draw))) = draw
            .and_then(|it| situation.graph.nodes.get(it))
            .map(|it| &it.op)
        {
            let (name, verb) = (
                &situation.graph.draws[*draw].0,
                if is_first { "differ" } else { "agree" },
            );
            scope.push(Phrase::sentence(&format!(
                "where $S$ and $S2$ {verb} at ${name}$"
            )));
            continue;
        }
        let candidate = if is_first { "first" } else { "second" };
        scope.push(match given {
            Some(given) => Phrase::fill("where {}$ ≥ 0$", [writer.form(&given.form)]),
            None => Phrase::prose(&format!(
                "where the {candidate} candidate of absolute value or extremum no. {} is the larger",
                index + 1
            )),
        });
    }
    scope
}

/// Each name that the proof gives, and what it stands for.
fn definitions(writer: &Writer) -> Vec<(String, Phrase)> {
    let scene = &writer.setting.scene;
    let names = &writer.names;
    let mut definitions = Vec::new();
    for (unknown, name) in scene.unknowns.iter().zip(&names.unknowns) {
        let applied = |head: String, vector| row![head, writer.vector(vector).between("(", ")")];
        let value = match &unknown.origin {
            Origin::Input(_) | Origin::Iterate(..) | Origin::Maximizer(..) => continue,
            Origin::Minimizer(F, y) => format!("x*{}({})", F.suffix(), names.points[1][*y]).into(),
            Origin::AnySolution(..) | Origin::Minty => continue,
            Origin::AnyMaximizer((own, _), ..) if !own.is_empty() => continue,
            Origin::AnyMaximizer(_, _, x) => {
                Phrase::fill("a maximiser at {}", [names.points[0][*x].as_str().into()])
            }
            Origin::Resolvent(F, of, step) => {
                let parts = Side::BOTH.map(|side| writer.vector(&of.part(side)));
                let args = [
                    Phrase::list(parts).between("(", ")"),
                    writer.region.phrase(step),
                ];
                let part = [".x", ".y"][unknown.side as usize];
                row![
                    format!("resolvent{}", F.suffix()),
                    Phrase::list(args).between("(", ")"),
                    part
                ]
            }
            Origin::Residual(field, point) => Phrase::fill(
                "the shortest sum of {} and a normal at {}",
                [
                    writer.vector(field),
                    names.points[unknown.side as usize][*point].as_str().into(),
                ],
            ),
            Origin::Saddle(F) => {
                format!("saddle{}.{}", F.suffix(), ["x", "y"][unknown.side as usize]).into()
            }
            Origin::Prox(F, x, _) => applied(format!("prox{}", F.suffix()), x),
            Origin::Projection(v) => applied(format!("proj_{:?}", unknown.side), v),
            Origin::Mixed(sites) => {
                let pair = |site| Side::BOTH.map(|side| names.point(side, site)).join(", ");
                let [first, second] = sites.map(pair);
                let (f, part) = (
                    &names.functions[sites[0].function],
                    ["x", "y"][unknown.side as usize],
                );
                format!("mixed(({first}), ({second}); {f}).{part}").into()
            }
            Origin::Mean(v) => row!["E", writer.vector(v).between("[", "]")],
        };
        definitions.push((name.clone(), value));
    }
    for side in Side::BOTH.map(|side| side as usize) {
        for (index, name) in names.points[side].iter().enumerate() {
            if !names.unknowns.contains(name) {
                definitions.push((name.clone(), from_earlier(writer, side, index)));
            }
        }
    }
    for (index, square) in writer.setting.lengths.iter().enumerate() {
        let name = names.symbol(Symbol::Length(index));
        definitions.push((name, writer.form(square).root()));
    }
    for (extremum, name) in scene.extrema.iter().zip(&names.extrema) {
        let candidates = Phrase::list(extremum.candidates.iter().map(|it| writer.form(it)));
        let head = if extremum.is_least { "min" } else { "max" };
        definitions.push((name.clone(), row![head, candidates.between("(", ")")]));
    }
    definitions
}

/// The names for a power such as ρᵗ, and for a sum, a mean or an extremum over steps.
fn meanings(page: &Page, part: &Part) -> Vec<(String, Phrase)> {
    let graph = &part.situation.graph;
    let typed = |id: usize| Phrase::prose(&page.written.typed(graph.nodes[id].span));
    let mut all = Vec::new();
    for (id, name) in stand_ins(graph).filter(|it| graph.nodes[it.0].op == Op::WholePower) {
        let [base, exponent] =
            [0, 1].map(|k| parameter(graph, &part.situation.region, graph.nodes[id].args[k]));
        let phrase = |it| part.situation.region.phrase(&it);
        let power = base
            .zip(exponent)
            .map(|(base, exponent)| phrase(base).power(phrase(exponent), None));
        all.extend(power.map(|it| (lettered(&name), it)));
    }
    for id in graph.below(&graph.roots()) {
        let Op::Opaque(opaque) = &graph.nodes[id].op else {
            continue;
        };
        let (word, term) = match opaque.what {
            OfRun::Iterate(..) => continue,
            OfRun::Sum(term) => ("sum", term),
            OfRun::Mean(term) => ("mean", term),
            OfRun::Extremum(term, Function::Min) => ("least", term),
            OfRun::Extremum(term, _) => ("greatest", term),
        };
        let start = || [typed(term), Phrase::prose("the first")];
        let caption = graph.captions.get(&term).cloned().unwrap_or_else(start);
        let sentence = format!(" the {word} of {{}} over ${}$ steps from {{}}", opaque.step);
        let meaning = Phrase::fill(&sentence, caption);
        let own = stand_ins(graph).find(|it| it.0 == id);
        let name = own.map_or_else(|| graph.label(opaque), |it| lettered(&it.1));
        all.push((
            name,
            meaning.clone().reading(meaning.text.trim_start().into()),
        ));
    }
    all
}

/// A point as a step from an earlier one, if that is shorter.
fn from_earlier(writer: &Writer, side: usize, index: usize) -> Phrase {
    let points = &writer.setting.scene.points[side];
    let length = |it: &Vector| it.terms().count();
    let steps = (0..index).map(|earlier| (earlier, &points[index] - &points[earlier]));
    match steps.rev().min_by_key(|it| length(&it.1)) {
        Some((earlier, step)) if length(&step) + 1 < length(&points[index]) => {
            let start = (1.into(), writer.names.points[side][earlier].as_str().into());
            writer.sum([start].into_iter().chain(writer.components(&step)))
        }
        _ => writer.vector(&points[index]),
    }
}

/// What is built into the symbols.
fn remarks(writer: &Writer) -> Vec<Phrase> {
    let scene = &writer.setting.scene;
    let mut remarks = Vec::new();
    let mut say = |sentence| remarks.push(Phrase::sentence(sentence));
    if scene.has_neighbour() {
        say(
            "$F_C$ is the mean of the $n − 1$ samples that $S$ and $S2$ share, $f_A$ the other sample of $S$, and $f_B$ that of $S2$.",
        );
    }
    if scene.has_hidden_maximizer() {
        say(
            "Where the maximiser at a proximal point is not unique, $y*$ is that of the saddle point.",
        );
    }
    if scene.isotropic.is_some() {
        say("With $μ = L$, $∇ᵧf(x, y) + Ly$ does not depend on $y$.");
    }
    if scene.functions.iter().any(|it| it.samples.is_some()) {
        say("Every value and inner product stands for its expectation.");
    }
    if !scene.stationary().is_empty() {
        let equations = scene.stationary().iter();
        let equations = equations.map(|it| row![writer.symbol(it.0), " = ", writer.vector(&it.1)]);
        let sentence = match scene.unknowns.iter().any(|it| it.origin == Origin::Minty) {
            true => "At a zero, and at any solution on a whole space, $V$ is known: {}.",
            false => "On a whole space a solution is stationary, so {}.",
        };
        let equations = Phrase::joined(equations, Phrase::prose(" and "));
        remarks.push(Phrase::fill(sentence, [equations]));
    }
    remarks
}

//! The claims that a claim becomes when one of its assumptions is dropped or weakened.

use super::edit::Edit;
use super::graph::{Constant, Graph};
use super::words;
use super::written::Written;
use crate::syntax::{
    self, Comparisons, Domain, Expr, Form, Name, Operator, Premise, Span, Statement,
};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Assumption, Modulus, Monotonicity, Structure};
use num_traits::{One, Zero};
use std::sync::Arc;

/// What stands in place of a premise that is dropped. Every problem is.
const NOTHING: &str = "smooth";

pub struct Weaker {
    pub assumption: String,
    pub to: String,
    /// What is left of the assumption because words of the claim need it. A counterexample has more than `to` asks,
    /// and a proof shows only this.
    pub remainder: Option<&'static str>,
    /// Or why the claim cannot be stated so.
    pub claim: Result<Arc<Written>, String>,
}

#[derive(Default)]
struct Change {
    assumption: String,
    to: String,
    edits: Vec<Edit>,
    /// To stand before all others.
    lines: Vec<&'static str>,
    /// The modulus that is replaced by a number of its own, which says nothing of the problem.
    freed: Option<Side>,
    /// Whether the claim that comes of it still has the assumption.
    persists: Option<fn(&Graph) -> bool>,
}

impl Change {
    fn new(assumption: impl Into<String>, to: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            assumption: assumption.into(),
            to: to.into(),
            edits,
            ..Self::default()
        }
    }

    fn with(mut self, line: &'static str) -> Self {
        self.lines.push(line);
        self
    }

    fn unless(mut self, persists: fn(&Graph) -> bool) -> Self {
        self.persists = Some(persists);
        self
    }
}

fn is_plainly_positive(value: &Expr) -> bool {
    match &value.form {
        Form::Number(number) => !number.is_zero(),
        Form::Name(name) => words::constant(&name.text).is_some(),
        Form::Operations(first, rest) => {
            let keeps =
                |it: &(Operator, Expr)| it.0 != Operator::Subtract && is_plainly_positive(&it.1);
            is_plainly_positive(first) && rest.iter().all(keeps)
        }
        _ => false,
    }
}

/// 4 / L for 2 / L.
fn doubled(product: &str) -> String {
    let (first, rest) = product.split_at(product.find(['/', '*']).unwrap_or(product.len()));
    match first.trim_end().parse::<u32>() {
        Ok(number) if !rest.starts_with("**") => {
            format!(
                "{}{}",
                2 * u64::from(number),
                &product[first.trim_end().len()..]
            )
        }
        _ => format!("2 * {product}"),
    }
}

fn statements<'a>(outer: impl Iterator<Item = &'a Statement>, all: &mut Vec<&'a Statement>) {
    for statement in outer {
        all.push(statement);
        if let Statement::Iterate(iteration) = statement {
            statements(iteration.body.iter(), all);
        }
    }
}

impl Written {
    /// The edits that put some words in place of each premise of a kind.
    fn replacing(&self, is_meant: impl Fn(Assumption) -> bool, words: &str) -> Vec<Edit> {
        let chains = Vec::from_iter(self.chains());
        let edit = |span: Span| {
            let places = chains
                .iter()
                .flat_map(|it| (0..it.rest.len()).map(move |k| (*it, k)));
            let mut places = places.filter(|(chain, k)| link(chain, *k) == span);
            match places.next() {
                Some((chain, index)) => self.without(chain, index),
                None if Some(span) == self.graph().saddles => (span, "solutions".into()),
                None => (span, words.into()),
            }
        };
        let premises = self.graph().assumptions.iter().filter(|it| is_meant(it.0));
        premises.map(|it| edit(it.1)).collect()
    }

    fn all_statements(&self) -> Vec<&Statement> {
        let mut all = Vec::new();
        statements(self.instances.program().shown(), &mut all);
        all
    }

    fn premises(&self) -> impl Iterator<Item = &Premise> {
        self.all_statements().into_iter().flat_map(|it| match it {
            Statement::Assume(premises) => &premises[..],
            _ => &[],
        })
    }

    fn chains(&self) -> impl Iterator<Item = &Comparisons> {
        self.premises().filter_map(|it| match it {
            Premise::Chain(chain) => Some(chain),
            _ => None,
        })
    }

    /// A chain without one of its comparisons.
    fn without(&self, chain: &Comparisons, index: usize) -> Edit {
        let last = chain.rest.len();
        let between = |from, to| (term(chain, from).span.0, term(chain, to).span.1);
        let parts = [(0, index), (index + 1, last)]
            .into_iter()
            .filter(|it| it.0 < it.1);
        let parts = Vec::from_iter(parts.map(|it| self.typed(between(it.0, it.1))));
        let rest = if parts.is_empty() {
            NOTHING.into()
        } else {
            parts.join(" and ")
        };
        (between(0, last), rest)
    }

    fn has_modulus(&self, side: Side) -> bool {
        let graph = self.graph();
        let constant = [Constant::MuX, Constant::Mu][side as usize];
        graph.is_strong(side)
            || (graph.names(&[constant]) && graph.class.modulus(side) == Modulus::Any)
    }

    fn freeing(&self, side: Side, mut change: Change) -> Change {
        let premises = self.replacing(
            |it| it == Assumption::Modulus(side, Modulus::Positive),
            NOTHING,
        );
        change.edits.extend(premises);
        change.freed = Some(side);
        change
    }

    fn of_concavity(&self) -> Vec<Change> {
        let graph = self.graph();
        let class = graph.class;
        let in_place = |meant: Assumption, words| self.replacing(|it| it == meant, words);
        match class.structure() {
            Structure::Operator | Structure::Nonconcave => Vec::new(),
            Structure::Lojasiewicz => {
                let edits = in_place(
                    Assumption::Structure(Structure::Lojasiewicz),
                    "nonconcave and Y unconstrained",
                );
                vec![self.freeing(Side::Y, Change::new("PL", "nonconcave", edits))]
            }
            Structure::Concave if class.is_bilinear() => {
                vec![Change::new(
                    "bilinear",
                    "convex and concave",
                    in_place(Assumption::Bilinear, "convex"),
                )]
            }
            Structure::Concave if self.has_modulus(Side::Y) => {
                let change = |to| Change::new("strongly concave", to, Vec::new());
                let pl = graph
                    .is_whole(Side::Y)
                    .then(|| change("PL").with("assume PL"));
                [self.freeing(Side::Y, change("concave"))]
                    .into_iter()
                    .chain(pl)
                    .collect()
            }
            Structure::Concave => {
                let mut edits = in_place(Assumption::Modulus(Side::Y, Modulus::Zero), NOTHING);
                if let Some(span) = graph.saddles {
                    edits.push((span, "solutions".into()));
                }
                let change = Change::new("concave", "nonconcave", edits).with("assume nonconcave");
                vec![if graph.saddles.is_some() {
                    change.with("assume convex")
                } else {
                    change
                }]
            }
        }
    }

    fn of_convexity(&self) -> Option<Change> {
        if self.graph().class.is_bilinear() {
            return None;
        }
        if self.has_modulus(Side::X) {
            let change = Change::new("strongly convex", "convex", Vec::new()).with("assume convex");
            return Some(self.freeing(Side::X, change));
        }
        let edits = self.replacing(|it| it == Assumption::CONVEX, NOTHING);
        (!edits.is_empty()).then(|| Change::new("convex", "none", edits).unless(Graph::is_convex))
    }

    fn of_operator(&self) -> Vec<Change> {
        let class = self.graph().class;
        let is_monotonicity =
            |it| matches!(it, Assumption::Monotonicity(it) if it != Monotonicity::Any);
        let lowered = |from, to| Change::new(from, to, self.replacing(is_monotonicity, to));
        let monotonicity = match class.monotonicity() {
            Monotonicity::Cocoercive => Some(lowered("cocoercive", "monotone")),
            Monotonicity::Monotone => Some(lowered("monotone", "operator")),
            Monotonicity::Any => None,
        };
        let edits = self.replacing(|it| it == Assumption::WeakMinty, "operator");
        let minty = class
            .is_weak_minty()
            .then(|| Change::new("weak_minty", "operator", edits));
        monotonicity.into_iter().chain(minty).collect()
    }

    fn of_set(&self, side: Side) -> Option<Change> {
        let graph = self.graph();
        let other = side.pair(Side::X, Side::Y).1;
        let mut edits = self.replacing(|it| it == Assumption::Whole(side), NOTHING);
        for (span, words) in &mut edits {
            if graph
                .assumptions
                .contains(&(Assumption::Whole(other), *span))
            {
                *words = format!("{other:?} unconstrained");
            }
        }
        let persists: [fn(&Graph) -> bool; 2] =
            [|it| it.is_whole(Side::X), |it| it.is_whole(Side::Y)];
        let change = Change::new(
            format!("{side:?} unconstrained"),
            "convex and compact",
            edits,
        );
        (!change.edits.is_empty()).then(|| change.unless(persists[side as usize]))
    }

    /// But for those that make a modulus positive, which belong to the class.
    fn of_chain(&self, chain: &Comparisons) -> Vec<Change> {
        let is_of_class = |span| {
            let is_positive = |side: &Side| {
                let premise = (Assumption::Modulus(*side, Modulus::Positive), span);
                self.graph().assumptions.contains(&premise)
            };
            Side::BOTH.iter().any(is_positive)
        };
        let own = (0..chain.rest.len()).filter(|it| !is_of_class(link(chain, *it)));
        own.map(|it| {
            Change::new(
                self.typed(link(chain, it)),
                "none",
                vec![self.without(chain, it)],
            )
        })
        .collect()
    }

    /// Each end moves outward by a factor of 2, or as far. An end at 0 or at the first step stays.
    fn of_range(&self, name: &Name, domain: &Domain) -> Vec<Change> {
        let text = |it: &Expr| match it.form {
            Form::Operations(_, ref rest)
                if rest
                    .iter()
                    .any(|it| matches!(it.0, Operator::Add | Operator::Subtract)) =>
            {
                format!("({})", self.typed(it.span))
            }
            Form::Negate(_) => format!("({})", self.typed(it.span)),
            _ => self.typed(it.span),
        };
        let number = |it: &Expr| match &it.form {
            Form::Number(number) => Some(number.clone()),
            _ => None,
        };
        let to_first = |it: &Expr| {
            number(it)
                .filter(|it| *it > One::one())
                .map(|_| (it.span, "1".to_owned()))
        };
        let (span, ends) = match domain {
            Domain::Range { from, to, span, .. } => {
                let is_zero = number(from).is_some_and(|it| it.is_zero());
                let lower = match is_plainly_positive(from) {
                    true => format!("{} / 2", text(from)),
                    false if matches!(&from.form, Form::Negate(it) if is_plainly_positive(it)) => {
                        format!("2 * {}", text(from))
                    }
                    false => format!("{0} - abs({0}) / 2", text(from)),
                };
                let upper = to
                    .as_deref()
                    .map(|to| match is_zero || is_plainly_positive(to) {
                        true => (to.span, doubled(&text(to))),
                        false => (to.span, format!("2 * {} - {}", text(to), text(from))),
                    });
                (*span, [(!is_zero).then_some((from.span, lower)), upper])
            }
            Domain::Steps(ends) => {
                let [first, last] = &**ends;
                let twice = number(last).map(|it| (last.span, (&it + &it).to_string()));
                ((name.span.0, last.span.1), [to_first(first), twice])
            }
            Domain::Onward(first) => {
                let rest = self.document.text[first.span.1..]
                    .find("inf")
                    .map_or(0, |it| it + 3);
                ((name.span.0, first.span.1 + rest), [to_first(first), None])
            }
            _ => return Vec::new(),
        };
        let change = |(end, new): Edit| {
            let text = &self.document.text;
            let to = [&text[span.0..end.0], &new, &text[end.1..span.1]].concat();
            Change::new(self.typed(span), to, vec![(end, new)])
        };
        ends.into_iter().flatten().map(change).collect()
    }

    fn changes(&self) -> Vec<Change> {
        let mut all = self.of_concavity();
        all.extend(self.of_convexity());
        all.extend(self.of_operator());
        all.extend(Side::BOTH.into_iter().filter_map(|it| self.of_set(it)));
        all.extend(self.chains().flat_map(|it| self.of_chain(it)));
        for statement in self.all_statements() {
            if let Statement::For(name, domain) = statement {
                all.extend(self.of_range(name, domain));
            }
        }
        all
    }

    /// The edits and the lines that give a freed modulus its own name and range.
    fn rename(&self, side: Side, change: &mut Change) {
        let graph = self.graph();
        let is_replaced = |span: Span| {
            change
                .edits
                .iter()
                .any(|it| it.0.0 <= span.0 && span.1 <= it.0.1)
        };
        let name = |(constant, span): &(Constant, Span)| match (constant, side) {
            _ if is_replaced(*span) => None,
            (Constant::Mu, Side::Y) => Some((*span, "μ₁".to_owned())),
            (Constant::Kappa, Side::Y) => Some((*span, "κ₁".to_owned())),
            (Constant::MuX, Side::X) => Some((*span, "μ₂".to_owned())),
            _ => None,
        };
        let names = Vec::from_iter(graph.constants.iter().filter_map(name));
        let lines = match (side, graph.is_strong(side)) {
            (Side::X, true) => "for μ₂ in (0, L]",
            (Side::X, false) => "for μ₂ in [0, L]",
            (Side::Y, true) => "for μ₁ in (0, L]",
            (Side::Y, false) => "for μ₁ in [0, L]",
        };
        change.lines.extend((!names.is_empty()).then_some(lines));
        change.lines.extend(
            names
                .iter()
                .any(|it| it.1 == "κ₁")
                .then_some("let κ₁ = L / μ₁"),
        );
        change.edits.extend(names);
    }

    /// Each has the id of this one, with `-weaker-` and its number. There are none for a step of a proof.
    pub fn weaker(&self) -> Vec<Weaker> {
        let blocks = syntax::blocks(&self.document).map_or(Vec::new(), |it| it.0);
        let own = blocks.iter().find_map(|block| {
            let title = syntax::title(&block.head).ok()?;
            (title.text == self.id).then_some((block, title.span.1))
        });
        let Some((block, title_end)) = own else {
            return Vec::new();
        };
        let head_end = syntax::span_of(&block.head).1;
        let mut below = self.document.text[head_end..].lines().skip(1);
        let first = below.find(|it| !it.trim().is_empty() && !it.trim().starts_with('#'));
        let indent = first.map_or("", |it| &it[..it.len() - it.trim_start().len()]);

        let weaker = |(index, mut change): (usize, Change)| {
            if let Some(side) = change.freed {
                self.rename(side, &mut change);
            }
            let lines = change.lines.iter().map(|it| format!("\n{indent}{it}"));
            let mut edits = vec![
                ((title_end, title_end), format!("-weaker-{}", index + 1)),
                ((head_end, head_end), lines.collect()),
            ];
            edits.extend(change.edits);
            let read = |edits| self.reread(&self.edited("the weaker claim", edits));
            // The proof is of use only while its words mean what they did.
            let with_proof = block.proof.as_ref().filter(|_| change.freed.is_none());
            let with_proof = with_proof.and_then(|_| read(edits.clone()).ok());
            edits.extend(block.proof.as_ref().map(|it| (it.1, String::new())));
            let claim = match with_proof.map_or_else(|| read(edits), Ok) {
                Err(fault) => Err(fault.message),
                Ok(claim) if change.persists.is_some_and(|it| it(claim.graph())) => {
                    Err("other words of the claim imply it".into())
                }
                Ok(claim) => Ok(claim),
            };
            let is_still_strong = |side| claim.as_ref().is_ok_and(|it| it.graph().is_strong(side));
            Weaker {
                remainder: change
                    .freed
                    .is_some_and(is_still_strong)
                    .then_some("any modulus above 0"),
                assumption: change.assumption,
                to: change.to,
                claim,
            }
        };
        self.changes().into_iter().enumerate().map(weaker).collect()
    }
}

fn term(chain: &Comparisons, index: usize) -> &Expr {
    index
        .checked_sub(1)
        .map_or(&chain.first, |it| &chain.rest[it].2)
}

/// The place of one comparison of a chain.
fn link(chain: &Comparisons, index: usize) -> Span {
    (term(chain, index).span.0, term(chain, index + 1).span.1)
}

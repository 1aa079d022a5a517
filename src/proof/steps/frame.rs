//! A claim, with all that it assumes, and the steps of its proof that are established so far.

use super::atom::{Atom, Head, Name, Names, Sign, Sort, Sum, Takes};
use super::binders::with_neighbours;
use super::known::{Known, Refusal};
use super::reading::{Condition, Context, Need, Reader};
use super::terms::Terms;
use crate::translate::runs::stays_inside;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{Comparison, Parsed, fault};
use minimax_check_lang::text::graph::{Function, Graph, Hypothesis, Id, Op, Quantity};
use minimax_check_lang::text::{Outline, Rule, Written};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Frame {
    pub(super) written: Arc<Written>,
    pub(super) outline: Outline,
    pub(super) terms: Terms,
    pub(super) values: RefCell<Vec<Option<Sum>>>,
    /// Its ranges, its hypotheses and its silent assumptions, but for those that are evident.
    pub(super) assumed: Vec<Condition>,
    /// All that those name. What is known holds for every value of each other name.
    pub(super) restricted: Names,
    pub(super) established: BTreeMap<usize, Vec<Known>>,
    pub(super) cites: RefCell<BTreeSet<Rule>>,
    /// Whether something was supposed with no proof, so that nothing can come out as proved.
    pub(super) is_supposing: Cell<bool>,
}

impl Context for Vec<Need> {
    fn require(&mut self, need: Need) -> Parsed<()> {
        self.push(need);
        Ok(())
    }
}

pub(super) fn excess([small, large]: [Id; 2], values: &[Option<Sum>]) -> Sum {
    let [small, large] = [small, large].map(|it| values[it].as_ref().expect("it was read"));
    large - small
}

pub(super) fn needs(hypothesis: &Hypothesis, values: &[Option<Sum>]) -> Vec<Need> {
    let rise = excess([hypothesis.sides.left, hypothesis.sides.right], values);
    let conditions = match hypothesis.comparison {
        Comparison::AtMost => vec![Condition::AtLeastZero(rise)],
        Comparison::Below => vec![Condition::AboveZero(rise)],
        Comparison::AtLeast => vec![Condition::AtLeastZero(-&rise)],
        Comparison::Above => vec![Condition::AboveZero(-&rise)],
        Comparison::Equal => Vec::from([-&rise, rise].map(Condition::AtLeastZero)),
        Comparison::Unequal => vec![Condition::Nonzero(rise)],
    };
    let need = |condition| Need {
        condition,
        under: Vec::new(),
        span: hypothesis.span,
        what: "the hypothesis holds",
    };
    conditions.into_iter().map(need).collect()
}

impl Frame {
    /// For one of the claim's graphs.
    pub fn new(written: &Arc<Written>, graph: &Graph) -> Parsed<Self> {
        let outline = written.outline(graph)?;
        let graph = &outline.graph;
        stays_inside(graph).or_else(|(span, why)| fault(span, "this is not understood", why))?;
        let terms = Terms::new(graph);
        let mut values = vec![None; graph.nodes.len()];
        let mut all = Vec::<Need>::new();
        let mut reader = Reader {
            terms: &terms,
            graph,
            context: &mut all,
            under: Vec::new(),
        };
        reader.read(&graph.roots(), &mut values)?;
        all.extend(graph.hypotheses.iter().flat_map(|it| needs(it, &values)));
        // On a whole space only some x may have a maximiser.
        let is_open = graph.is_whole(Side::Y) && !graph.is_strong(Side::Y);
        let picks = graph
            .nodes
            .iter()
            .filter(|it| is_open && it.op == Op::Quantity(Quantity::AnyMaximizer));
        let restricted = picks
            .flat_map(|it| &values[it.args[1]])
            .flat_map(Sum::names)
            .collect();
        let mut frame = Self {
            written: written.clone(),
            outline,
            terms,
            values: values.into(),
            assumed: Vec::new(),
            restricted,
            established: BTreeMap::new(),
            cites: RefCell::default(),
            is_supposing: false.into(),
        };
        for Need {
            condition, under, ..
        } in all
        {
            if !frame.is_evident(&condition) {
                let names = condition.names().into_iter();
                let free = names.filter(|name| !under.iter().any(|it| it.has(name)));
                frame.restricted.extend(with_neighbours(free.collect()));
                frame.assumed.push(condition);
            }
        }
        Ok(frame)
    }

    /// Whether the forms of its terms show it.
    pub(super) fn is_evident(&self, condition: &Condition) -> bool {
        let sign = |it: &Sum| self.terms.sign(it);
        match condition {
            Condition::AtLeastZero(it) => sign(it) >= Sign::Nonnegative,
            Condition::Power(base, power) if sign(power) == Sign::Positive => {
                sign(base) > Sign::Any
            }
            Condition::AboveZero(it) | Condition::Power(it, _) => sign(it) == Sign::Positive,
            Condition::Nonzero(it) => sign(it).max(sign(&-it)) == Sign::Positive,
            Condition::Inside(side, point) => self
                .convex_weights(*side, point)
                .is_some_and(|weights| weights.iter().all(|it| sign(it) >= Sign::Nonnegative)),
        }
    }

    /// The numbers that must be at least 0 for a vector to be a convex combination of points of a set.
    pub(super) fn convex_weights(&self, side: Side, point: &Sum) -> Option<Vec<Sum>> {
        (point.part(side) == *point).then_some(())?;
        if self.outline.graph.is_whole(side) {
            return Some(Vec::new());
        }
        let (atoms, weights): (Vec<_>, Vec<_>) = self.terms.coordinates(point).into_iter().unzip();
        let surplus = weights.iter().cloned().sum::<Sum>() - &1.into();
        (atoms.iter().all(is_a_point) && self.terms.vanishes(&surplus)).then_some(weights)
    }

    /// Whether a vector lies in its set by its form, or by what the claim assumes.
    pub fn is_inside(&self, side: Side, point: &Sum) -> bool {
        let condition = Condition::Inside(side, point.clone());
        self.is_evident(&condition) || self.assumed.contains(&condition)
    }

    /// Refuses to vary what the claim restricts.
    pub(super) fn vary(&self, names: impl IntoIterator<Item = Name>) -> Result<(), Refusal> {
        Refusal::Restricted.unless(names.into_iter().all(|it| !self.restricted.contains(&it)))
    }

    /// The same for all that a binder takes of a term.
    pub(super) fn vary_in(&self, sum: &Sum, takes: Takes) -> Result<(), Refusal> {
        self.vary(sum.names().into_iter().filter(|it| takes.has(it)))
    }

    /// The inequalities that the claim assumes.
    pub fn hypotheses(&self) -> impl Iterator<Item = Known> {
        let positive = |it: &Sum| Known::new(it.clone(), &[]).strict(true);
        self.assumed
            .iter()
            .flat_map(move |condition| match condition {
                Condition::AtLeastZero(it) => vec![Known::new(it.clone(), &[])],
                Condition::AboveZero(it) => vec![positive(it)],
                Condition::Nonzero(it) if self.terms.sign(it) > Sign::Any => {
                    // No factor of a product is 0.
                    let factors = it.factors().filter(|_| it.size() == 1).map(|it| it.0);
                    let factors = factors
                        .filter(|it| it.sign == Sign::Nonnegative)
                        .map(Sum::from);
                    [it.clone()]
                        .into_iter()
                        .chain(factors)
                        .map(|it| positive(&it))
                        .collect()
                }
                _ => Vec::new(),
            })
    }

    /// The links of a step, or none if it is not established.
    pub fn step(&self, step: usize) -> &[Known] {
        self.established.get(&step).map_or(&[], Vec::as_slice)
    }

    /// The arguments of the means that were typed.
    pub fn means(&self) -> Vec<(Takes, Sum)> {
        self.terms.means.borrow().clone()
    }
}

/// Whether a vector lies in its set by construction.
fn is_a_point(atom: &Atom) -> bool {
    if let Head::Quantity(quantity) | Head::Part(quantity, _) = atom.head {
        return quantity.is_a_point();
    }
    let is_solution = matches!(
        atom.head,
        Head::Output(_)
            | Head::Opaque(_, Some(_), true)
            | Head::Function(Function::Project(_) | Function::Nearest)
    );
    let is_iterate =
        matches!(&atom.head, Head::Iterate(it) if it.is_bounded() && it.side.is_some());
    is_solution || is_iterate || matches!(atom.sort(), Some(Sort::Point(_) | Sort::Member))
}

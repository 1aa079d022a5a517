//! The values of a graph once more, to a higher precision. The first evaluation has shown that the case meets
//! the claim's hypotheses. An operation that has no precise form is evaluated in floats again, on arguments that
//! are now narrow.

use super::interpreter::Interpreter;
use super::sides::links;
use super::value::Value;
use minimax_check_core::enclosure::{Interval, Joint, Side, Vector};
use minimax_check_core::precise::{LARGEST, Precise, PreciseObjective};
use minimax_check_core::relation::{Excess, Link};
use minimax_check_lang::text::graph::{Function, Id, Op, Sides, Type};
use std::cell::Cell;
use std::rc::Rc;

/// Sides that agree to within 2 to this power, which no float is as small as, are equal as far as can be told.
const INDISTINCT: i64 = -1100;

/// The entries of a number or a vector, or those of x and then of y.
pub(super) type Entries = Vec<Precise>;

#[derive(Clone, Default)]
pub(super) enum Sharp<'a> {
    #[default]
    Unknown,
    Entries(Entries),
    Objective(Rc<PreciseObjective<'a>>),
}

pub(super) struct Sharpened<'i, 'a, 'case> {
    pub(super) interpreter: &'i Interpreter<'a, 'case>,
    pub(super) bits: u32,
    pub(super) sharp: Vec<Sharp<'a>>,
    /// Whether each rests on an enclosure in floats, so that more bits cannot make it narrow.
    is_rough: Vec<bool>,
    /// Whether a value has turned out to be undefined, such as the root of a number that seemed to reach 0.
    has_lost_value: bool,
    pub(super) products: Cell<usize>,
    /// The same in floats.
    pub values: Vec<Value<'a>>,
}

pub(super) fn rounded(entries: &[Precise], known_set: Option<Side>) -> Vector {
    let mut vector = Vector::enclosing(&Vec::from_iter(entries.iter().map(Precise::enclosure)));
    vector.known_set = known_set;
    vector
}

impl<'i, 'a, 'case> Sharpened<'i, 'a, 'case> {
    /// None unless the evaluation asks for a precision, and has the work left for it.
    pub fn new(interpreter: &'i Interpreter<'a, 'case>, values: &[Value<'a>]) -> Option<Self> {
        let Interpreter { graph, given, .. } = *interpreter;
        let precision = given
            .precision
            .as_ref()
            .filter(|_| !given.context.is_halted())?;
        let mut this = Self {
            interpreter,
            bits: precision.bits,
            sharp: vec![Sharp::Unknown; values.len()],
            is_rough: vec![false; values.len()],
            has_lost_value: false,
            products: Cell::new(0),
            values: values.into(),
        };
        given.context.usage_mut().events.doubtful_root = false;
        for &id in graph.plan.iter().chain(&graph.unused_plan) {
            this.sharpen(id);
            this.has_lost_value |= values[id].is_defined() && !this.values[id].is_defined();
            given.context.spend(precision.work_of(this.products.take()));
            if given.context.work() > precision.work {
                precision.is_spent.set(true);
                return None;
            }
        }
        let is_doubtful = given.context.usage().events.doubtful_root;
        precision.has_doubtful_root.update(|it| it || is_doubtful);
        let is_wide = |id: &Id| match &this.sharp[*id] {
            Sharp::Entries(entries) => entries
                .iter()
                .any(|it| it.error() > -i64::from(this.bits / 2)),
            _ => true,
        };
        let mut iterates = graph
            .plan
            .iter()
            .filter(|it| graph.nodes[**it].is_iterate && !this.is_rough[**it]);
        let is_rough = graph
            .links
            .iter()
            .any(|it| this.is_rough[it.sides.left] || this.is_rough[it.sides.right]);
        precision.is_rough.update(|it| it || is_rough);
        precision
            .more_may_help
            .update(|it| it || !is_rough || iterates.any(is_wide));
        Some(this)
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        let graph = self.interpreter.graph;
        links(graph, &self.values)
            .zip(&graph.links)
            .map(|(mut link, own)| {
                link.can_refute &= !self.has_lost_value;
                let is_open =
                    |it: Interval| !(it.lo() > 0.0 || it.hi() < 0.0 || it == Interval::ZERO);
                if link.overlaps() && is_open(link.excess().value) {
                    self.compare(&own.sides, &mut link);
                }
                link
            })
    }

    /// Compares the sides of a link where floats are too coarse or too short for that.
    fn compare(&self, sides: &Sides, link: &mut Link) {
        let Some(([left], [right])) = self.entries(sides.left).zip(self.entries(sides.right))
        else {
            return;
        };
        // Terms that cancel are no measure of the overlap.
        let term = |&(coefficient, id): &(Interval, Option<Id>)| {
            let factor = id.map_or(Some(0), |it| Some(self.entries(it)?[0].magnitude()));
            Some(Precise::of_interval(coefficient, self.bits)?.magnitude() + factor?)
        };
        let largest = sides
            .difference
            .iter()
            .map(|it| term(it).unwrap_or(LARGEST))
            .max();
        let size = left
            .magnitude()
            .max(right.magnitude())
            .min(largest.unwrap_or(LARGEST));
        let excess = left - right;
        link.sharper = Some(Excess {
            value: excess.enclosure_times(-size),
            size: 1.0,
        });
        link.is_resolved = excess.magnitude() < INDISTINCT;
    }

    fn sharpen(&mut self, id: Id) {
        let node = &self.interpreter.graph.nodes[id];
        self.is_rough[id] = node.operands().iter().any(|it| self.is_rough[*it]);
        if node.kind == Type::Objective {
            self.sharp[id] = self
                .objective(id, node)
                .map_or(Sharp::Unknown, |it| Sharp::Objective(it.into()));
            return;
        }
        let is_kept = |it: &Entries| it.iter().all(|it| it.magnitude() <= LARGEST);
        let entries = match self.evaluate(node).filter(is_kept) {
            Some(entries) => {
                self.products.update(|it| it + 2 * entries.len());
                // Floats know more of a very small number, and of the set that a combination lies in.
                // They also note a root of a number that may be negative.
                let is_root = node.op == Op::Function(Function::Sqrt);
                if is_root || matches!(node.op, Op::Operator(_) | Op::Negate | Op::Combination) {
                    self.values[id] = self.interpreter.evaluate(node, &self.values);
                }
                self.values[id] = self.in_floats(id, node.kind, &entries);
                Some(entries)
            }
            None => {
                // An input or a net stays the one that met the hypotheses.
                let is_chosen =
                    matches!(node.op, Op::Ranged(_)) || matches!(self.values[id], Value::Net(_));
                if !node.args.is_empty() && !is_chosen {
                    self.values[id] = self.interpreter.evaluate(node, &self.values);
                }
                let intervals = self.intervals(id, node.kind);
                self.is_rough[id] |=
                    intervals.is_empty() || intervals.iter().any(|it| it.lo() != it.hi());
                let entries = intervals
                    .iter()
                    .map(|it| Precise::of_interval(*it, self.bits));
                entries
                    .collect::<Option<Entries>>()
                    .filter(|it| !it.is_empty())
            }
        };
        self.sharp[id] = entries.map_or(Sharp::Unknown, Sharp::Entries);
    }

    fn in_floats(&self, id: Id, kind: Type, entries: &[Precise]) -> Value<'a> {
        let part = |entries: &[Precise], k: usize, side: Side| {
            let is_inside = self.interpreter.graph.is_inside(id, side);
            rounded(
                entries,
                self.values[id].parts()[k]
                    .known_set
                    .or(is_inside.then_some(side)),
            )
        };
        match kind {
            Type::Vector(side) => Value::Vector(part(entries, 0, side)),
            Type::Pair => {
                let parts =
                    Side::BOTH.map(|side| part(self.part(entries, side), side as usize, side));
                Value::of_pair(Joint::new(parts))
            }
            _ => {
                let [known, precise] = [self.values[id].number(), entries[0].enclosure()];
                Value::Number(if known.is_defined() {
                    precise.meet(known)
                } else {
                    precise
                })
            }
        }
    }

    /// Its entries in floats, if it has such.
    fn intervals(&self, id: Id, kind: Type) -> Vec<Interval> {
        let value = &self.values[id];
        let around = |part: &Vector| {
            Vec::from_iter(
                part.center()
                    .iter()
                    .map(|it| Interval::around(*it, part.radius())),
            )
        };
        match kind {
            Type::Number => vec![value.number()],
            _ => value.parts().iter().flat_map(around).collect(),
        }
    }

    pub(super) fn entries(&self, id: Id) -> Option<&[Precise]> {
        match &self.sharp[id] {
            Sharp::Entries(entries) => Some(entries),
            _ => None,
        }
    }

    pub(super) fn part<'p>(&self, pair: &'p [Precise], side: Side) -> &'p [Precise] {
        let (x, y) = pair.split_at(self.interpreter.given.context.problem.x_set().dim());
        side.pair(x, y).0
    }
}

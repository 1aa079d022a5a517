//! What holds between a sum over steps and the least term, the greatest, or the term at the mean.

use super::builder::{Builder, Typed};
use super::comparisons::link;
use super::graph::{Function, Id, Inequality, OfRun, Op, Quantity, Type};
use super::symbolic::Steps;
use crate::syntax::{Name, Operator, Parsed};
use std::collections::BTreeMap;

/// How a term changes with the vectors whose means are taken.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Constant,
    /// One of those vectors, or a pair of them, in its set.
    Point,
    Affine,
    /// A norm of what is affine.
    Norm,
    Convex,
    Concave,
}

impl Builder<'_> {
    /// The inequalities about what some values are built on.
    pub fn averages(&mut self, values: &[Id]) -> Parsed<Vec<Inequality>> {
        let named = self.graph.below(values);
        let mut facts = Vec::new();
        for &id in &named {
            let node = &self.graph.nodes[id];
            let (Op::Opaque(opaque), Some(&steps)) = (&node.op, self.steps.get(&id)) else {
                continue;
            };
            let span = node.span;
            let found = match opaque.what {
                OfRun::Extremum(term, function) => Some((term, id, function == Function::Min)),
                OfRun::Sum(term) => self.jensen(term, steps, &named),
                _ => None,
            };
            let Some((term, value, is_below)) = found else {
                continue;
            };
            let count = self.index_value(steps.count, span)?;
            let multiple = self.operate(Operator::Multiply, count, Typed { id: value, span })?;
            let mut sides = [multiple, self.series(Typed { id: term, span }, steps)?];
            if !is_below {
                sides.reverse();
            }
            facts.push(link(self, sides));
            let free = self.graph.nodes[id].free;
            if free.dataset || free.draws != 0 {
                let mut mean = |side| self.binder(&Name::new("E", span), side, span);
                let means = [mean(sides[0])?, mean(sides[1])?];
                facts.push(link(self, means));
            }
        }
        Ok(facts)
    }

    /// The term, its value at the means if that is `named`, and whether it is convex and not concave.
    fn jensen(&self, term: Id, steps: Steps, named: &[Id]) -> Option<(Id, Id, bool)> {
        let mut at_mean = BTreeMap::<Id, (Id, Shape)>::new();
        for id in named {
            if let Op::Opaque(mean) = &self.graph.nodes[*id].op
                && let OfRun::Mean(point) = mean.what
                && self.steps[id].variable == steps.variable
                && self.steps[id].count == steps.count
            {
                let shape = if mean.is_bounded {
                    Shape::Point
                } else {
                    Shape::Affine
                };
                at_mean.insert(point, (*id, shape));
            }
        }
        for id in self.graph.below(&[term]) {
            if !at_mean.contains_key(&id) {
                let found = match self.varies(id, steps) {
                    true => self.at_mean(id, &at_mean),
                    false => Some((id, Shape::Constant)),
                };
                at_mean.extend(found.map(|it| (id, it)));
            }
        }
        let (value, shape) = *at_mean.get(&term).filter(|it| named.contains(&it.0))?;
        Some((term, value, shape != Shape::Concave))
    }

    /// From the same of its arguments.
    fn at_mean(&self, id: Id, known: &BTreeMap<Id, (Id, Shape)>) -> Option<(Id, Shape)> {
        use Shape::{Affine, Concave, Constant, Convex, Norm, Point};
        let node = &self.graph.nodes[id];
        let args = node.args.iter().map(|it| known.get(it).copied());
        let (args, shapes): (Vec<_>, Vec<_>) = args.collect::<Option<_>>()?;
        let is_convex = self.graph.class.is_convex();
        let is_concave = self.graph.class.is_concave();
        let is_square = || {
            self.graph
                .literal(args[1])
                .is_some_and(|it| it.to_string() == "2")
        };
        let shape = match (&node.op, &shapes[..]) {
            (Op::Pair, [Point, Point]) | (Op::Part(_), [Point]) => Point,
            (Op::Operator(Operator::Add | Operator::Subtract) | Op::Pair, _)
                if node.kind != Type::Number =>
            {
                Affine
            }
            (Op::Function(Function::Norm), [Point | Affine]) => Norm,
            (Op::Operator(Operator::Power), [Norm, Constant]) if is_square() => Convex,
            (Op::Quantity(Quantity::Value), [Constant, Point, Constant]) if is_convex => Convex,
            (Op::Quantity(Quantity::Phi), [Constant, Point]) if is_convex => Convex,
            (Op::Quantity(Quantity::Gap), [Constant, Point]) if is_convex && is_concave => Convex,
            (Op::Quantity(Quantity::Value), [Constant, Constant, Point]) if is_concave => Concave,
            (Op::Quantity(Quantity::Psi), [Constant, Point]) if is_concave => Concave,
            _ => return None,
        };
        Some((self.known(&node.op, args)?, shape))
    }
}

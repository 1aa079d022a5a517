//! What a symbolic graph has beyond the others: values that are known only by their names, powers such as
//! ρᵗ, and iterates that stay in their sets.

use super::lift::{Lift, Value};
use super::parameters::{parameter, region_under, stand_ins};
use super::stop::{Lifted, Stop};
use crate::algebra::{Fraction, Region};
use crate::rules::form::{Form, Key};
use crate::rules::scene::{Number, OTHER_DRAWS, Origin, place};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{Operator, Span};
use minimax_check_lang::text::graph::{Graph, Id, Node, Op, Opaque, Source, Type, Variable};
use std::collections::BTreeMap;

impl Lift<'_> {
    pub fn opaque(&mut self, opaque: &Opaque, id: Id) -> Lifted<Value> {
        let node = &self.graph.nodes[id];
        if let Some(start) = opaque.start.filter(|_| self.is_zero(opaque.count)) {
            return self.value(start);
        }
        if let Some((_, name)) = stand_ins(self.graph).find(|it| it.0 == id) {
            return Ok(Value::Number(self.named(&name, node.span)?.into()));
        }
        let mut sources = 0;
        for &id in &node.args {
            match self.graph.nodes[id].op {
                Op::Variable(Variable::Draws(_)) if self.is_under_mean => sources |= OTHER_DRAWS,
                // The others are not understood under a mean, and so are fixed here.
                Op::Variable(Variable::Point(..)) | Op::Output => {}
                _ if matches!(self.values[id], Some(Value::Dataset(_, false, _))) => {}
                _ => {
                    let parts = self.objective(id)?.parts.into_iter();
                    sources = parts.fold(sources, |all, it| all | self.scene.source_of(it.0));
                }
            }
        }
        let label = (self.graph.label(opaque), id);
        let Type::Vector(side) = node.kind else {
            let number = Number {
                label,
                sources,
                is_nonnegative: opaque.is_bounded,
                least_of: None,
            };
            let key = Key::Number(place(&mut self.scene.numbers, number));
            return Ok(Value::Number(Form::of(key).into()));
        };
        let (vector, _) = self.scene.unknown(side, Origin::Iterate(label, sources));
        if opaque.is_bounded {
            self.scene.point(side, &vector);
        }
        Ok(Value::Vector(vector))
    }

    fn is_zero(&self, count: Id) -> bool {
        parameter(self.graph, self.region, count).is_some_and(|it| it.is_zero())
    }

    /// It is a parameter of its own, which is at least 0 if its base is.
    pub fn whole_power(&self, id: Id) -> Lifted<Fraction> {
        let Node { args, span, .. } = &self.graph.nodes[id];
        let base = self.parameter(args[0])?;
        if self.is_zero(args[1]) {
            return Ok(1.into());
        }
        if !self.region.is_nonnegative(&base) {
            let reason = "the base of a power with t or T must be shown to be at least 0";
            return Err(Stop::cut_or(self.region.cut_for_sign(&base), *span, reason));
        }
        let name = stand_ins(self.graph).find(|it| it.0 == id);
        self.named(&name.map(|it| it.1).unwrap_or_default(), *span)
    }
}

/// The weight of each point in a sum of multiples of points of one set.
fn weights(graph: &Graph, region: &Region, sum: Id, side: Side) -> Option<Vec<Fraction>> {
    let mut open = BTreeMap::from([(sum, Fraction::from(1))]);
    let mut weights = Vec::new();
    while let Some((id, weight)) = open.pop_last() {
        let Node { op, args, .. } = &graph.nodes[id];
        let number = |k: usize| parameter(graph, region, args[k]);
        let parts = match op {
            _ if graph.is_inside(id, side) => {
                weights.push(weight);
                continue;
            }
            Op::Operator(Operator::Add) => vec![(0, weight.clone()), (1, weight)],
            Op::Operator(Operator::Subtract) => vec![(0, weight.clone()), (1, -weight)],
            Op::Operator(Operator::Multiply) => {
                let factor = usize::from(graph.nodes[args[1]].kind == Type::Number);
                vec![(1 - factor, weight * number(factor)?)]
            }
            Op::Operator(Operator::Divide) => {
                let divisor =
                    number(1).filter(|it| region.nonzero(it.top()).is_ok() && !it.is_zero())?;
                vec![(0, weight / divisor)]
            }
            Op::Negate => vec![(0, -weight)],
            Op::Pair => vec![(side as usize, weight)],
            Op::Combination | Op::Part(_) => vec![(0, weight)],
            _ => return None,
        };
        for (k, weight) in parts {
            let total = open.entry(args[k]).or_default();
            *total = &*total + weight;
        }
    }
    Some(weights)
}

/// Makes sure that each iterate which counts as a point of its set is a convex combination of such.
pub(crate) fn stays_inside(graph: &Graph) -> Result<(), (Span, &'static str)> {
    for &(id, side) in &graph.combinations {
        let typed = graph
            .hypotheses
            .iter()
            .take_while(|it| it.source == Source::Typed);
        let region = region_under(graph, &graph.hypotheses[..typed.count()], false);
        let is_convex = |weights: Vec<Fraction>| {
            let total = weights.iter().fold(Fraction::default(), |sum, it| sum + it);
            total.is_one() && weights.iter().all(|it| region.is_nonnegative(it))
        };
        if !weights(graph, &region, id, side).is_some_and(is_convex) {
            let reason = "it is not shown that this is a convex combination, which stays in its set. Project it";
            return Err((graph.nodes[id].span, reason));
        }
    }
    Ok(())
}

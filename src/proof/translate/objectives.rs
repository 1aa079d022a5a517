//! The population, the datasets and the draws of a claim, as means of the functions of a scene.

use super::lift::{Lift, TOO_LARGE, Value};
use super::stop::{Lifted, Stop, unsupported};
use crate::algebra::Fraction;
use crate::rules::scene::{self, Objective, Role};
use minimax_check_core::expect::Pool;
use minimax_check_lang::syntax::{Span, lettered};
use minimax_check_lang::text::graph::{Function, Id, Node, Op, Variable};

/// A part of an objective: its role, its weight and its number of samples.
type Member = (Role, Fraction, Fraction);

impl Lift<'_> {
    pub fn objective(&mut self, id: Id) -> Lifted<Objective> {
        match self.values[id].clone() {
            Some(Value::Objective(objective)) => Ok(objective),
            Some(Value::Dataset(variable, is_random, span)) => {
                self.dataset(variable, is_random, span)
            }
            _ => unreachable!("not an objective"),
        }
    }

    fn mean_of(
        &mut self,
        index: &str,
        members: Vec<Member>,
        (is_random, pool): (bool, Option<usize>),
        span: Span,
    ) -> Lifted<Objective> {
        let mut parts = Vec::new();
        for (role, weight, samples) in members {
            let samples = is_random.then_some(samples);
            let function = self.scene.function(scene::Function {
                role,
                samples,
                pool,
            });
            parts.push((function.ok_or(Stop::Unsupported(span, TOO_LARGE))?, weight));
        }
        Ok(Objective {
            parts,
            nu: 0.into(),
            index: index.into(),
        })
    }

    pub fn population(&mut self, span: Span) -> Lifted<Value> {
        let members = vec![(Role::Population, 1.into(), 1.into())];
        self.mean_of("", members, (self.is_under_mean, None), span)
            .map(Value::Objective)
    }

    fn dataset(&mut self, variable: Variable, is_random: bool, span: Span) -> Lifted<Objective> {
        let n = &self.named("n", span)?;
        let with = |role| {
            vec![
                (Role::Shared, (n - 1) / n, n - 1),
                (role, n.recip(), 1.into()),
            ]
        };
        let (index, members) = match variable {
            Variable::Neighbour => ("S2", with(Role::Replacement)),
            _ if self.has_neighbour => ("S", with(Role::Replaced)),
            _ => ("S", vec![(Role::Dataset, 1.into(), n.clone())]),
        };
        self.mean_of(index, members, (is_random, None), span)
    }

    fn atom(
        &mut self,
        number: usize,
        name: &str,
        pool: Option<usize>,
        span: Span,
    ) -> Lifted<Value> {
        let members = vec![(Role::Drawn(number, name.into()), 1.into(), 1.into())];
        self.mean_of(name, members, (self.is_under_mean, pool), span)
            .map(Value::Objective)
    }

    pub fn variable(&mut self, variable: Variable, node: &Node) -> Lifted<Value> {
        let (graph, span) = (self.graph, node.span);
        let count = graph.draws.len();
        let has_index = (0..graph.nodes.len()).any(|it| graph.index_drawn(it).is_some());
        match variable {
            Variable::Dataset | Variable::Neighbour if has_index => {
                Ok(Value::Dataset(variable, self.is_under_mean, span))
            }
            Variable::Dataset | Variable::Neighbour => self
                .dataset(variable, self.is_under_mean, span)
                .map(Value::Objective),
            Variable::Draw(draw)
                if graph.draws[draw].1 == Pool::Population || !self.is_under_mean =>
            {
                self.atom(draw, &graph.draws[draw].0, None, span)
            }
            Variable::Draw(draw) if !self.has_neighbour => {
                let pool = self.objective(node.args[0])?.parts[0].0;
                self.atom(draw, &graph.draws[draw].0, Some(pool), span)
            }
            Variable::Partner(draw) if !self.is_under_mean => {
                let is_named = |it: &Node| {
                    it.op == Op::Function(Function::Replaced) && it.args[0] == node.args[0]
                };
                match graph.nodes.iter().any(is_named) && !self.is_replaced(node.args[0], span)? {
                    true => self.value(node.args[0]),
                    false => self.atom(
                        count + graph.samples.len() + draw,
                        &format!("{}′", graph.draws[draw].0),
                        None,
                        span,
                    ),
                }
            }
            Variable::Sample(index) => {
                self.atom(count + index, &lettered(&graph.samples[index]), None, span)
            }
            Variable::Draws(_) => self
                .mean_of("", Vec::new(), (false, None), span)
                .map(Value::Objective),
            Variable::Draw(_) | Variable::Partner(_) => unsupported(
                span,
                "a mean over an index of both S and S2 needs a proof in steps",
            ),
            _ => unsupported(span, "this needs a proof in steps"),
        }
    }

    /// A proof has a case for each answer. Its number is above those of `abs`, `min` and `max`.
    pub fn is_replaced(&self, draw: Id, span: Span) -> Lifted<bool> {
        if self.is_under_mean {
            return unsupported(span, "which value it takes depends on the draw");
        }
        let index = self.graph.nodes.len() + draw;
        let branch = self.branches.iter().find(|it| it.0 == index);
        branch.map(|it| it.1).ok_or(Stop::Branch(index))
    }
}

//! The value of a graph on one case, by the same calls that a claim in Rust makes.

use super::combination::combine;
use super::graph::{
    Binder, Concavity, Graph, Hypothesis, Id, Inequality, Node, Op, Ranged, Sides, Variable,
};
use super::value::{self, Value};
use super::words::{Constant, Function, Type};
use crate::claim::given::Given;
use crate::claim::relation::{Excess, Link, Relation};
use crate::enclosure::{Interval, Side, Vector, log_mean_exp};
use crate::error::Error;
use crate::expect::Law;
use crate::limits;
use crate::minimax::{View, shortfall};
use crate::syntax::{Comparison, Operator, Span};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

struct Interpreter<'a, 'case> {
    graph: &'a Graph,
    given: &'a Given<'case>,
    /// The atom of each draw.
    atoms: Vec<usize>,
}

pub(super) fn relation(graph: &Graph, given: &Given) -> Relation {
    let problem = given.context.problem;
    let support: Vec<_> = problem
        .support()
        .take(if graph.draws.is_empty() {
            0
        } else {
            usize::MAX
        })
        .collect();
    let count = support.len().saturating_pow(graph.draws.len() as u32);
    if count > limits::ASSIGNMENTS {
        given.context.fail(Error::new(format!(
            "{} draws from {} atoms give more than the limit of {} combinations",
            graph.draws.len(),
            support.len(),
            limits::ASSIGNMENTS
        )));
    }
    let assignment = |index: usize| {
        let atom = |draw: usize| {
            support[index / support.len().saturating_pow(draw as u32) % support.len()]
        };
        Interpreter {
            graph,
            given,
            atoms: (0..graph.draws.len()).map(atom).collect(),
        }
    };
    let mut values = assignment(0).values();
    let mut relation = assignment(0).links(&values);
    let is_drawn = |id: &&Id| {
        graph.nodes[**id]
            .free
            .iter()
            .any(|it| matches!(it, Variable::Draw(_)))
    };
    for index in (1..count).take_while(|_| !given.context.is_halted()) {
        let interpreter = assignment(index);
        let [used, unused] = [&graph.plan, &graph.unused_plan]
            .map(|plan| Vec::from_iter(plan.iter().filter(is_drawn).copied()));
        interpreter.run(&used, &mut values);
        interpreter.run(&unused, &mut values);
        relation.links.extend(interpreter.links(&values).links);
    }
    relation
}

/// A number with the sign of left − right, which may be known better than the sides are. None if
/// one is undefined.
fn excess(sides: &Sides, values: &[Value]) -> Option<Excess> {
    let left = &values[sides.left];
    let right = &values[sides.right];
    let size = left.number().hull(right.number()).abs().hi();
    if size.is_nan() {
        return None;
    }
    let is_out_of_range = !(1e-300..1e300).contains(&size);
    if is_out_of_range && left.log().is_finite() && right.log().is_finite() {
        return Some(Excess::between(left.log(), right.log()));
    }
    let term = |(coefficient, id): &(Interval, Option<Id>)| {
        *coefficient * id.map_or(Interval::ONE, |id| values[id].number())
    };
    let largest = sides
        .difference
        .iter()
        .map(|it| term(it).abs().hi())
        .fold(0.0, f64::max);
    Some(Excess {
        value: sides.difference.iter().map(term).sum(),
        size: size.min(largest),
    })
}

fn certainly_holds(hypothesis: &Hypothesis, values: &[Value]) -> bool {
    let holds = |a: Interval, b: Interval| match hypothesis.comparison {
        Comparison::AtMost => a.hi() <= b.lo(),
        Comparison::AtLeast => a.lo() >= b.hi(),
        Comparison::Below => a.hi() < b.lo(),
        Comparison::Above => a.lo() > b.hi(),
        Comparison::Equal => a.hi() <= b.lo() && a.lo() >= b.hi(),
        Comparison::Unequal => a.hi() < b.lo() || a.lo() > b.hi(),
    };
    let sides = &hypothesis.sides;
    holds(values[sides.left].number(), values[sides.right].number())
        || excess(sides, values).is_some_and(|excess| holds(excess.value, Interval::ZERO))
}

fn missed_by(hypothesis: &Hypothesis, values: &[Value]) -> f64 {
    let left = values[hypothesis.sides.left].number();
    let right = values[hypothesis.sides.right].number();
    match hypothesis.comparison {
        Comparison::AtMost | Comparison::Below => shortfall(left, right),
        Comparison::AtLeast | Comparison::Above => shortfall(right, left),
        Comparison::Equal => shortfall(left.max(right), left.min(right)),
        Comparison::Unequal => 0.0,
    }
}

impl<'a> Interpreter<'a, '_> {
    fn links(&self, values: &[Value]) -> Relation {
        let graph = self.graph;
        let is_defined = |id: &Id| match &values[*id] {
            Value::Vector(vector) => !vector.radius().is_nan(),
            Value::Objective(_) => true,
            number => number.number().is_defined(),
        };
        // Where a `let` has no value, it is open what the claim says. No such case refutes it.
        let can_refute = graph.unused.iter().all(is_defined);
        let link = |(index, Inequality { sides, terms, .. }): (usize, &Inequality)| {
            let mut link = Link::new(values[sides.left].number(), values[sides.right].number());
            link.number = index + 1;
            link.terms = terms.iter().map(|&term| values[term].number()).collect();
            link.can_refute = can_refute;
            if link.overlaps() {
                link.sharper = excess(sides, values);
                self.note_vectors(values);
            }
            link
        };
        Relation {
            links: graph.links.iter().enumerate().map(link).collect(),
        }
    }

    fn values(&self) -> Vec<Value<'a>> {
        let Self { graph, given, .. } = *self;
        if let Some((concavity, span)) = graph.concavity {
            match concavity {
                Concavity::Strong => given.strongly_concave(),
                Concavity::Mere => given.merely_concave(),
            }
            self.blame(span);
        }
        let mut values = vec![Value::Number(Interval::UNDEFINED); graph.nodes.len()];
        self.run(&graph.plan, &mut values);
        if let Some(span) = graph.contradiction {
            given
                .context
                .skip("this needs μ > 0, but the claim assumes μ = 0");
            self.blame(span);
        } else {
            given.with_defaults(|| self.run(&graph.unused_plan, &mut values));
        }
        values
    }

    fn run(&self, plan: &[Id], values: &mut [Value<'a>]) {
        for &id in plan {
            values[id] = self.evaluate(&self.graph.nodes[id], values);
            self.blame(self.graph.nodes[id].span);
            // A hypothesis is tested as soon as it can be, which spares the solves after it.
            for hypothesis in self
                .graph
                .hypotheses
                .iter()
                .filter(|it| it.sides.left.max(it.sides.right) == id)
            {
                self.given.context.assume(
                    certainly_holds(hypothesis, values),
                    missed_by(hypothesis, values),
                );
                self.blame(hypothesis.span);
            }
        }
    }

    /// Notes this place if the evaluation has just come to a halt.
    fn blame(&self, span: Span) {
        if self.given.place.get().is_none() && self.given.context.is_halted() {
            self.given.place.set(Some(span));
        }
    }

    /// Sums of vectors can blow an error up, as a long run of an algorithm does. Each is held
    /// against the largest.
    fn note_vectors(&self, values: &[Value]) {
        for side in [Side::X, Side::Y] {
            let vectors = || {
                let nodes = self
                    .graph
                    .plan
                    .iter()
                    .filter(|&&id| self.graph.nodes[id].kind == Type::Vector(side));
                nodes.map(|&id| values[id].vector())
            };
            let size = vectors()
                .map(|vector| vector.norm().lo())
                .fold(self.given.context.natural_size(side), f64::max);
            vectors().for_each(|vector| self.given.context.resolution.note(vector.radius(), size));
        }
    }

    fn evaluate(&self, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let given = self.given;
        let args: smallvec::SmallVec<[_; 3]> = node.args.iter().map(|&arg| &values[arg]).collect();
        let objective = |view| Value::Objective(Rc::new(view));
        let mut value = match &node.op {
            Op::Literal(literal) => Value::Number(literal.enclosure),
            Op::Constant(constant) => Value::Number(self.constant(*constant)),
            Op::Point(name, side) => Value::Vector(given.point(name, *side)),
            Op::Anywhere(name) => Value::Vector(given.anywhere(name)),
            Op::Ranged(Ranged {
                name,
                closed,
                is_bounded,
            }) => {
                let [from, last] = [0, args.len() - 1].map(|k| args[k].number());
                Value::Number(if *is_bounded {
                    given.bounded(name, from, last, *closed)
                } else {
                    given.unbounded(name, from, closed[0], last)
                })
            }
            Op::Variable(Variable::Draw(index)) => {
                objective(View::atom(&given.context, self.atoms[*index]))
            }
            Op::Population => objective(given.population()),
            Op::Variable(Variable::Dataset) => objective(given.dataset("S")),
            Op::Variable(Variable::Neighbour) => {
                objective(given.neighbour("S2", args[0].objective()))
            }
            Op::Regularize => objective(args[0].objective().regularized(args[1].number())),
            // A number minus itself is 0, however wide its enclosure.
            Op::Operator(Operator::Subtract)
                if node.args[0] == node.args[1] && node.kind == Type::Number =>
            {
                Value::Number(0.0 * args[0].number())
            }
            Op::Operator(operator) => value::operate(*operator, args[0], args[1]),
            Op::Negate => value::negate(args[0]),
            Op::Function(function) => value::apply(*function, &args, || given.population()),
            Op::Quantity(quantity) => value::measure(*quantity, &args),
            Op::Combination => {
                Value::Vector(combine(self.graph, node.args[0], side_of(node), values))
            }
            Op::Bind(Binder::Expectation) => return self.expectation(node, values),
        };
        if let Op::Function(Function::Sqrt | Function::Exp | Function::Log) = node.op {
            value = Value::Number(given.context.resolution.irrational(value.number()));
        }
        if node.is_exponential {
            Value::with_log(value.number(), value::log_of(&node.op, &args))
        } else {
            value
        }
    }

    fn constant(&self, constant: Constant) -> Interval {
        let given = self.given;
        let asks_for_dataset = |plan: &[Id]| {
            plan.iter()
                .any(|&id| self.graph.nodes[id].op == Op::Variable(Variable::Dataset))
        };
        match constant {
            Constant::L => given.constants().L,
            Constant::Mu => given.constants().mu,
            Constant::G => given.constants().G,
            Constant::D_X => given.constants().D_X,
            Constant::D_Y => given.constants().D_Y,
            Constant::Kappa => given.kappa(),
            Constant::Lambda => given.lambda(),
            Constant::Nu => given.nu(),
            Constant::N if asks_for_dataset(&self.graph.plan) => given.dataset("S").n(),
            Constant::N if asks_for_dataset(&self.graph.unused_plan) && !given.case.has("n") => {
                given.dataset("S").n()
            }
            Constant::N => given.sample_size("n"),
        }
    }

    fn expectation(&self, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let scratch = RefCell::new(values.to_vec());
        let mean_of = |read: &dyn Fn(&Value) -> Interval| {
            self.law(node, &scratch, read, weighted_mean).mean()
        };
        if node.is_exponential {
            let logs = self.law(node, &scratch, &|value| value.log(), log_mean_exp);
            let mean = Value::with_log(logs.mean_of(Interval::exp), logs.log_mgf(1.0));
            if mean.number().is_defined() {
                return mean;
            }
        }
        let Type::Vector(side) = node.kind else {
            return Value::Number(mean_of(&|value| value.number()));
        };
        let is_inside = Cell::new(true);
        let entry = |i: usize| {
            mean_of(&|value| {
                is_inside.set(is_inside.get() && value.vector().known_set == Some(side));
                Interval::around(value.vector().center()[i], value.vector().radius())
            })
        };
        let entries: Vec<_> = (0..self.given.context.problem.set(side).dim())
            .map(entry)
            .collect();
        let vector = Vector::enclosing(&entries);
        Value::Vector(if is_inside.get() {
            vector.known_in(side)
        } else {
            vector
        })
    }

    /// The law of what `read` makes of the body of an expectation. Inside, S2 is S with one sample
    /// replaced by a fresh draw, and `average` takes the mean over that.
    fn law(
        &self,
        node: &Node,
        scratch: &RefCell<Vec<Value<'a>>>,
        read: &dyn Fn(&Value) -> Interval,
        average: fn(&[(Interval, Interval)]) -> Interval,
    ) -> Law<'a> {
        let at = |S: &View<'a>, S2: &View<'a>| {
            let mut values = scratch.borrow_mut();
            for &id in &node.body {
                values[id] = match self.graph.nodes[id].op {
                    Op::Variable(Variable::Dataset) => Value::Objective(Rc::new(S.clone())),
                    Op::Variable(Variable::Neighbour) => Value::Objective(Rc::new(S2.clone())),
                    _ => self.evaluate(&self.graph.nodes[id], &values),
                };
            }
            read(&values[node.args[0]])
        };
        let replaces = self.graph.nodes[node.args[0]]
            .free
            .contains(&Variable::Neighbour);
        let n = scratch.borrow()[node.args[1]].number();
        self.given.law(n, |S| {
            if replaces {
                average(&S.over_neighbours(|S2| at(S, S2)))
            } else {
                at(S, S)
            }
        })
    }
}

fn weighted_mean(outcomes: &[(Interval, Interval)]) -> Interval {
    outcomes.iter().map(|&(chance, value)| chance * value).sum()
}

fn side_of(node: &Node) -> Side {
    if let Type::Vector(side) = node.kind {
        side
    } else {
        unreachable!("not a vector")
    }
}

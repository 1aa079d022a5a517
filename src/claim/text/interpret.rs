//! Runs a compiled claim, by the same calls that a claim in Rust makes.

use super::program::{Comparison, Id, Node, Op, Program, Type};
use crate::claim::{Given, Link, Relation};
use crate::enclosure::{Interval, Side, Vector};
use crate::minimax::View;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
enum Value<'a> {
    Number(Interval),
    Vector(Vector),
    Objective(Rc<View<'a>>),
}

/// The compiler has checked the types, so no accessor meets another.
impl<'a> Value<'a> {
    fn number(&self) -> Interval {
        if let Self::Number(number) = self { *number } else { unreachable!("not a number") }
    }

    fn vector(&self) -> &Vector {
        if let Self::Vector(vector) = self { vector } else { unreachable!("not a vector") }
    }

    fn objective(&self) -> &View<'a> {
        if let Self::Objective(view) = self { view } else { unreachable!("not an objective") }
    }
}

fn call<'a>(given: &Given, name: &str, args: &[&Value<'a>]) -> Value<'a> {
    use Value::{Number, Objective, Vector};
    match (name, args) {
        ("+", [Vector(a), Vector(b)]) => Vector(a + b),
        ("-", [Vector(a), Vector(b)]) => Vector(a - b),
        ("*", [Number(t), Vector(v)] | [Vector(v), Number(t)]) => Vector(*t * v),
        ("/", [Vector(v), Number(t)]) => Vector(v / *t),
        ("neg", [Vector(v)]) => Vector(-v),
        ("norm", [Vector(v)]) => Number(v.norm()),
        ("dot", [Vector(a), Vector(b)]) => Number(a.dot(b)),
        ("proj_X", [Vector(v)]) => Vector(given.population().project_x(v)),
        ("proj_Y", [Vector(v)]) => Vector(given.population().project_y(v)),
        ("F", [Objective(F), Vector(x), Vector(y)]) => Number(F.value(x, y)),
        ("grad_x", [Objective(F), Vector(x), Vector(y)]) => Vector(F.grad_x(x, y)),
        ("grad_y", [Objective(F), Vector(x), Vector(y)]) => Vector(F.grad_y(x, y)),
        ("Phi", [Objective(F), Vector(x)]) => Number(F.phi(x)),
        ("grad_Phi", [Objective(F), Vector(x)]) => Vector(F.grad_phi(x)),
        ("ystar", [Objective(F), Vector(x)]) => Vector(F.y_star(x)),
        ("prox", [Objective(F), Vector(x), Number(lambda)]) => Vector(F.prox(*lambda, x)),
        ("Env", [Objective(F), Vector(x), Number(lambda)]) => Number(F.envelope(*lambda, x)),
        ("grad_Env", [Objective(F), Vector(x), Number(lambda)]) => Vector(F.grad_envelope(*lambda, x)),
        _ => {
            let (a, b) = (args[0].number(), args[args.len() - 1].number());
            Number(match name {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" => a / b,
                "^" => a.pow(b),
                "min" => a.min(b),
                "max" => a.max(b),
                "neg" => -a,
                "sqrt" => a.sqrt(),
                "abs" => a.abs(),
                "exp" => a.exp(),
                "log" => a.ln(),
                _ => unreachable!("`{name}` is no function of numbers"),
            })
        }
    }
}

impl Comparison {
    fn certainly_holds(self, values: &[Value]) -> bool {
        let (a, b) = (values[self.left].number(), values[self.right].number());
        match self.symbol {
            "<=" => a.hi() <= b.lo(),
            ">=" => a.lo() >= b.hi(),
            "<" => a.hi() < b.lo(),
            ">" => a.lo() > b.hi(),
            "=" => a.hi() <= b.lo() && a.lo() >= b.hi(),
            _ => a.hi() < b.lo() || a.lo() > b.hi(),
        }
    }
}

impl Program {
    pub fn run(&self, given: &Given) -> Relation {
        let blame = |span| given.place.set(given.place.get().or(given.context.is_halted().then_some(span)));
        if let Some((strongly, span)) = self.concavity {
            if strongly {
                given.strongly_concave()
            } else {
                given.merely_concave()
            }
            blame(span);
        }
        let mut values = vec![Value::Number(Interval::UNDEFINED); self.nodes.len()];
        for &id in &self.plan {
            values[id] = self.operate(given, &self.nodes[id], &values);
            blame(self.nodes[id].span);
            // A hypothesis is tested as soon as it can be, which spares the solves after it.
            for hypothesis in
                self.hypotheses.iter().filter(|it| it.left.max(it.right) == id && !it.certainly_holds(&values))
            {
                given.context.skip("a hypothesis does not certainly hold");
                blame(hypothesis.span);
            }
        }
        let link = |(index, (lhs, rhs, terms)): (usize, &(Id, Id, Vec<Id>))| {
            let terms = terms.iter().map(|&term| values[term].number()).collect();
            Link { number: index + 1, lhs: values[*lhs].number(), rhs: values[*rhs].number(), terms }
        };
        Relation { links: self.links.iter().enumerate().map(link).collect() }
    }

    fn operate<'a>(&self, given: &'a Given, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let args: smallvec::SmallVec<[_; 3]> = node.args.iter().map(|&arg| &values[arg]).collect();
        let (constants, objective) = (given.constants(), |view| Value::Objective(Rc::new(view)));
        match &node.op {
            Op::Literal(value) => Value::Number(*value),
            Op::Constant(name) => Value::Number(match *name {
                "L" => constants.L,
                "mu" => constants.mu,
                "G" => constants.G,
                "D_X" => constants.D_X,
                "D_Y" => constants.D_Y,
                "kappa" => given.kappa(),
                "lambda" => given.lambda(),
                "nu" => given.nu(),
                _ if self.plan.iter().any(|&id| self.nodes[id].op == Op::Dataset) => given.dataset("S").n(),
                _ => given.sample_size("n"),
            }),
            Op::Point(name) => {
                Value::Vector(if node.kind == Type::Vector(Side::X) { given.x(name) } else { given.y(name) })
            }
            Op::Ranged(name, closed) => Value::Number(match args[..] {
                [from, to] => given.bounded(name, from.number(), to.number(), *closed),
                _ => given.unbounded(name, args[0].number(), closed[0], args[0].number()),
            }),
            Op::Population => objective(given.population()),
            Op::Dataset => objective(given.dataset("S")),
            Op::Neighbour => objective(given.neighbour("S2", args[0].objective())),
            Op::Regularize => objective(args[0].objective().regularized(args[1].number())),
            // A number minus itself is 0, however wide its enclosure.
            Op::Call("-") if node.args[0] == node.args[1] && node.kind == Type::Number => {
                Value::Number(0.0 * args[0].number())
            }
            Op::Call(name) => call(given, name, &args),
            Op::Combination => Value::Vector(self.combination(node.args[0], values)),
            Op::Expectation => self.expectation(given, node, values),
        }
    }

    /// A vector whose weights sum to 1. It belongs to a set if they are nonnegative and all that it combines does.
    fn combination(&self, id: Id, values: &[Value]) -> Vector {
        let (mut open, mut weights) = (vec![(id, Interval::ONE)], Vec::<(Id, Interval)>::new());
        while let Some((id, weight)) = open.pop() {
            match (&self.nodes[id].op, &self.nodes[id].args[..]) {
                (Op::Call("+"), &[a, b]) => open.extend([(a, weight), (b, weight)]),
                (Op::Call("-"), &[a, b]) => open.extend([(a, weight), (b, -weight)]),
                (Op::Call("neg"), &[a]) => open.push((a, -weight)),
                (Op::Call("/"), &[a, t]) => open.push((a, weight / values[t].number())),
                (Op::Call("*"), &[t, a]) if self.nodes[t].kind == Type::Number => {
                    open.push((a, weight * values[t].number()))
                }
                (Op::Call("*"), &[a, t]) => open.push((a, weight * values[t].number())),
                _ => match weights.iter_mut().find(|(known, _)| *known == id) {
                    Some((_, sum)) => *sum = *sum + weight,
                    None => weights.push((id, weight)),
                },
            }
        }
        let (vector, Type::Vector(side)) = (values[id].vector().clone(), self.nodes[id].kind) else {
            unreachable!("not a vector")
        };
        let convex = weights.iter().all(|(id, weight)| weight.lo() >= 0.0 && values[*id].vector().home == Some(side));
        if convex { vector.living_in(side) } else { vector }
    }

    /// Repeats the operations that depend on the dataset. Inside, S2 is S with one sample replaced by a fresh draw.
    fn expectation<'a>(&self, given: &'a Given, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let (inner, n) = (node.args[0], values[node.args[1]].number());
        let mut plan = self.needs([inner]);
        plan.retain(|&id| self.nodes[id].random);
        let replaces = plan.iter().any(|&id| self.nodes[id].op == Op::Neighbour);
        let scratch = RefCell::new(values.to_vec());
        let mean = |read: &dyn Fn(&Value) -> Interval| {
            let at = |S: &View<'a>, S2: &View<'a>| {
                let mut values = scratch.borrow_mut();
                for &id in &plan {
                    values[id] = match self.nodes[id].op {
                        Op::Dataset => Value::Objective(Rc::new(S.clone())),
                        Op::Neighbour => Value::Objective(Rc::new(S2.clone())),
                        _ => self.operate(given, &self.nodes[id], &values),
                    };
                }
                read(&values[inner])
            };
            given.law(n, |S| if replaces { S.mean_over_neighbours(|S2| at(S, S2)) } else { at(S, S) }).mean()
        };
        let Type::Vector(side) = node.kind else { return Value::Number(mean(&|value| value.number())) };
        let inside = std::cell::Cell::new(true);
        let entry = |i: usize| {
            mean(&|value| {
                inside.set(inside.get() && value.vector().home == Some(side));
                Interval::around(value.vector().center()[i], value.vector().radius())
            })
        };
        let vector = Vector::enclosing(&(0..given.context.problem.data.set(side).dim()).map(entry).collect::<Vec<_>>());
        Value::Vector(if inside.get() { vector.living_in(side) } else { vector })
    }
}

//! The value of a binder on one case: a mean, or a supremum.

use super::algorithm::of_first;
use super::interpreter::{Interpreter, Stale};
use super::value::{Value, is_root};
use minimax_check_core::enclosure::{Interval, Joint, Side, Vector, log_mean_exp};
use minimax_check_core::expect::{self, Datasets, Outcomes};
use minimax_check_core::limits;
use minimax_check_core::minimax::View;
use minimax_check_lang::text::graph::{Binder, Id, Node, Op, Stability, Type, Variable};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The values that a binder gives its variables.
#[derive(Clone, Copy)]
enum Bound<'b, 'a> {
    Datasets(Option<[&'b View<'a>; 2]>),
    /// A point or a sample.
    Member(&'b Value<'a>),
}

impl<'a> Interpreter<'a, '_> {
    pub fn bind(&self, binder: Binder, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let context = &self.given.context;
        let scratch = RefCell::new(values.to_vec());
        let body =
            |bound: Bound<'_, 'a>, stale| self.body(node, bound, stale, &mut scratch.borrow_mut());
        let on = |datasets: [&View<'a>; 2]| body(Bound::Datasets(Some(datasets)), Stale::All);
        let member = |value: Value<'a>| body(Bound::Member(&value), Stale::All);
        let size = || values[node.args[1]].number();
        let n = || self.given.whole("n", size(), limits::SAMPLES);
        let free = self.graph.nodes[node.args[0]].free;
        let datasets = match binder {
            Binder::Supremum(_, side) => {
                let at = |point: &Vector, id: Id| {
                    member(Value::Vector(point.clone()));
                    scratch.borrow()[id].number()
                };
                return Value::Number(
                    self.supremum(side, node, &at, &|id| scratch.borrow()[id].number()),
                );
            }
            Binder::Samples(_) => {
                let values = self.given.atoms().map(Value::of_objective).map(member);
                return gathered(node, values, [Interval::max; 2]);
            }
            Binder::Largest(_) | Binder::Total(_) => {
                let points = values[node.args[1]].net().iter().cloned();
                let values = points.map(Value::Vector).map(member);
                return match binder {
                    Binder::Largest(_) => gathered(node, values, [Interval::max; 2]),
                    _ => gathered(node, values, [|a, b| a + b, Interval::log_add_exp]),
                };
            }
            Binder::Worst => {
                if let Some(stability) = self.graph.stabilities.get(&node.args[0]) {
                    return Value::Number(self.moment(stability, &scratch));
                }
                return Value::Number(expect::worst(context, n(), |both| on(both).number()));
            }
            Binder::Expectation
                if free.draws == 0
                    && (!free.neighbour || expect::can_visit_neighbours(context, n())) =>
            {
                // S2 is S with one sample replaced by a fresh draw.
                let outcomes = expect::over_datasets(context, n(), |S| match free.neighbour {
                    true => {
                        weighted_mean(&S.over_neighbours(|S2| on([S, S2])), node.is_exponential)
                    }
                    false => on([S, S]),
                });
                return self.mean(node, &outcomes);
            }
            Binder::Expectation => Datasets::Random {
                n: n(),
                replaces: free.neighbour,
            },
            Binder::Draws => {
                let ends = node.args.get(1).zip(node.args.last());
                Datasets::Given(ends.map(|(S, S2)| [S, S2].map(|it| values[*it].objective())))
            }
        };
        let (draws, pools) = self.letters(free);
        let is_seed = |it: &usize| self.graph.seeded_by(*it).is_some();
        context.usage_mut().needs.law_of_runs |= draws.iter().any(is_seed);
        let outside = self.word.borrow().clone();
        let outcomes = expect::over_draws(context, datasets, &pools, &|run| {
            self.spell(&draws, run.word);
            body(
                Bound::Datasets(run.datasets),
                Stale::since(&draws, run.changed),
            )
        });
        self.word.replace(outside);
        self.mean(node, &outcomes)
    }

    /// `at` gives an operation of the body at a point, and `last` at the one before.
    ///
    /// On a cell a root keeps the part of its argument that is at least 0. That would hide a point at which it
    /// has no value, so such a point is sought too.
    fn supremum(
        &self,
        side: Side,
        node: &Node,
        at: &dyn Fn(&Vector, Id) -> Interval,
        last: &dyn Fn(Id) -> Interval,
    ) -> Interval {
        let Self { graph, given, .. } = *self;
        // For each, whether it was ever possibly negative, and ever certainly not.
        let radicands = RefCell::new(BTreeMap::<Id, [bool; 2]>::new());
        let supremum = given.context.supremum(side, |point| {
            let value = at(point, node.args[0]);
            for Node { op, args, .. } in node.body.iter().map(|it| &graph.nodes[*it]) {
                if is_root(op, || last(args[1])) {
                    let mut radicands = radicands.borrow_mut();
                    radicands.entry(args[0]).or_default()[usize::from(last(args[0]).lo() >= 0.0)] =
                        true;
                }
            }
            value
        });
        let radicands = radicands.take();
        let never_defined = radicands.values().any(|it| !it[1]);
        given.context.usage_mut().events.doubtful_root |=
            never_defined && !given.context.is_coarse();
        let mut doubtful = radicands.into_iter().filter(|it| it.1[0]).map(|it| it.0);
        let is_negative = |id: Id| given.context.supremum(side, |point| -at(point, id)).lo() > 0.0;
        match doubtful.any(is_negative) {
            true => Interval::UNDEFINED,
            false => supremum,
        }
    }

    fn moment(&self, stability: &Stability, values: &RefCell<Vec<Value<'a>>>) -> Interval {
        let algorithm = self.graph.nodes[stability.output].args[0];
        let algorithm = values.borrow()[algorithm].clone();
        let feature = |x: &Vector, y: &Vector| {
            let values = &mut *values.borrow_mut();
            values[stability.output] = Value::of_pair(Joint::new([x.clone(), y.clone()]));
            for &id in &stability.plan {
                values[id] = self.evaluate(&self.graph.nodes[id], values);
            }
            values[stability.feature].flattened()
        };
        let agreed = stability
            .agreed
            .map_or(Interval::ZERO, |it| values.borrow()[it].number());
        let runs = algorithm.runs();
        of_first(agreed, runs, |count| {
            runs.moment_after(count, stability.power, feature)
        })
    }

    fn body(
        &self,
        binder: &Node,
        bound: Bound<'_, 'a>,
        stale: Stale,
        values: &mut [Value<'a>],
    ) -> Value<'a> {
        for &id in &binder.body {
            let node = &self.graph.nodes[id];
            values[id] = match (&node.op, bound) {
                _ if !stale.holds(node) => continue,
                (Op::Variable(Variable::Dataset), Bound::Datasets(Some([S, _])))
                | (Op::Variable(Variable::Neighbour), Bound::Datasets(Some([_, S]))) => {
                    Value::of_objective(S.clone())
                }
                (Op::Variable(Variable::Point(..) | Variable::Atom(_)), Bound::Member(it)) => {
                    it.clone()
                }
                _ => self.evaluate(node, values),
            };
        }
        values[binder.args[0]].clone()
    }

    fn mean(&self, node: &Node, outcomes: &Outcomes<Value<'a>>) -> Value<'a> {
        let context = &self.given.context;
        let part = |index: usize, side: Side| {
            let entry = |i: usize| {
                let read = |value: &Value| {
                    let vector = &value.parts()[index];
                    Interval::around(vector.center()[i], vector.radius())
                };
                outcomes.law(context, read).mean()
            };
            let dim = context.problem.set(side).dim();
            let mut mean = Vector::enclosing(&Vec::from_iter((0..dim).map(entry)));
            let set = |value: &Value| value.parts()[index].known_set;
            let is_inside = outcomes.values().all(|it| set(it) == Some(side));
            mean.known_set = is_inside.then_some(side);
            mean
        };
        if node.is_exponential {
            let logs = outcomes.law(context, Value::log);
            let mean = Value::with_log(logs.mean_of(Interval::exp), logs.log_mgf(1.0));
            if mean.number().is_defined() {
                return mean;
            }
        }
        match node.kind {
            Type::Vector(side) => Value::Vector(part(0, side)),
            Type::Pair => {
                Value::of_pair(Joint::new(Side::BOTH.map(|side| part(side as usize, side))))
            }
            _ => Value::Number(outcomes.law(context, Value::number).mean()),
        }
    }
}

/// A maximum or a sum of numbers, by one operation on them and one on their logarithms.
fn gathered<'a>(
    node: &Node,
    values: impl Iterator<Item = Value<'a>>,
    [on_numbers, on_logs]: [fn(Interval, Interval) -> Interval; 2],
) -> Value<'a> {
    let join = |a: Value<'a>, b: Value<'a>| {
        let number = on_numbers(a.number(), b.number());
        match node.is_exponential {
            true => Value::with_log(number, on_logs(a.log(), b.log())),
            false => Value::Number(number),
        }
    };
    values
        .reduce(join)
        .expect("there is an atom, and a net has a point")
}

/// The mean of a few values whose chances sum to 1.
fn weighted_mean<'a>(outcomes: &[(Interval, Value<'a>)], is_exponential: bool) -> Value<'a> {
    let part = |index: usize| {
        let terms = outcomes.iter().map(|it| it.0 * &it.1.parts()[index]);
        let mut mean = terms
            .reduce(|sum, term| sum + term)
            .expect("a dataset has a neighbour");
        let set = |it: &(Interval, Value)| it.1.parts()[index].known_set;
        mean.known_set =
            set(&outcomes[0]).filter(|first| outcomes.iter().all(|it| set(it) == Some(*first)));
        mean
    };
    let number = || outcomes.iter().map(|it| it.0 * it.1.number()).sum();
    match outcomes.first().map_or(0, |it| it.1.parts().len()) {
        1 => Value::Vector(part(0)),
        2 => Value::of_pair(Joint::new([0, 1].map(part))),
        _ if is_exponential => {
            let logs = Vec::from_iter(outcomes.iter().map(|it| (it.0, it.1.log())));
            Value::with_log(number(), log_mean_exp(&logs))
        }
        _ => Value::Number(number()),
    }
}

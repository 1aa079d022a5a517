//! The precise form of each operation that has one.

use super::interpreter::Interpreter;
use super::sharpened::{Entries, Sharp, Sharpened, rounded};
use super::value::Value;
use crate::case::Entry;
use minimax_check_core::enclosure::Side;
use minimax_check_core::precise::{Game, Precise, PreciseObjective, project};
use minimax_check_lang::syntax::Operator;
use minimax_check_lang::text::graph::{Constant, Function, Id, Node, Op, Quantity, Type};
use num_traits::{Signed, ToPrimitive};

fn zipped(
    a: &[Precise],
    b: &[Precise],
    operate: impl Fn(&Precise, &Precise) -> Precise,
) -> Entries {
    a.iter().zip(b).map(|(a, b)| operate(a, b)).collect()
}

impl<'a> Sharpened<'_, 'a, '_> {
    fn known_objective(&self, id: Id) -> Option<&PreciseObjective<'a>> {
        match &self.sharp[id] {
            Sharp::Objective(objective) => Some(objective),
            _ => None,
        }
    }

    pub(super) fn objective(&self, id: Id, node: &Node) -> Option<PreciseObjective<'a>> {
        let objective = match (&node.op, &self.values[id]) {
            (Op::Regularize, _) => self
                .known_objective(node.args[0])?
                .regularized(&self.entries(node.args[1])?[0]),
            (_, Value::Objective(view)) => view.precise(self.bits)?,
            _ => return None,
        };
        self.products.update(|it| it + 8 * objective.cost());
        Some(objective)
    }

    /// None if it has no precise form, or may be undefined.
    pub(super) fn evaluate(&self, node: &Node) -> Option<Entries> {
        let given = self.interpreter.given;
        let problem = given.context.problem;
        let of = |it: f64| Precise::of(it, self.bits);
        let arg = |k: usize| self.entries(node.args[k]);
        Some(match &node.op {
            Op::Literal(literal) => vec![Precise::of_fraction(&literal.exact, self.bits)],
            Op::Constant(Constant::Kappa) => {
                vec![of(problem.L().hi()).over(&of(given.context.usage().class.mu(problem)))?]
            }
            // The numbers of a point stand for their exact projection.
            Op::Point(name, side) => match given.case.entry(name)? {
                Entry::List(numbers) => project(
                    problem.set(*side),
                    &Vec::from_iter(numbers.iter().map(|it| of(*it))),
                )?,
                _ => return None,
            },
            Op::Ranged(range) if range.is_point(&node.args) => arg(0)?.into(),
            Op::Combination => arg(0)?.into(),
            Op::Pair => [arg(0)?, arg(1)?].concat(),
            Op::Part(side) => self.part(arg(0)?, *side).into(),
            Op::Negate => arg(0)?.iter().map(|it| -it).collect(),
            Op::Operator(operator) => self.operate(*operator, node, [arg(0)?, arg(1)?])?,
            Op::Function(Function::Sqrt) if self.values[node.args[0]].number().hi() < 0.0 => {
                return None;
            }
            Op::Function(function) => {
                let args = node.args.iter().map(|it| self.entries(*it));
                self.apply(*function, &args.collect::<Option<Vec<_>>>()?)?
            }
            Op::Quantity(quantity) => self.measure(*quantity, node)?,
            _ => return None,
        })
    }

    fn operate(&self, operator: Operator, node: &Node, [a, b]: [&[Precise]; 2]) -> Option<Entries> {
        let graph = self.interpreter.graph;
        Some(match operator {
            Operator::Add => zipped(a, b, |a, b| a + b),
            Operator::Subtract => zipped(a, b, |a, b| a - b),
            Operator::Multiply if a.len() == 1 => b.iter().map(|it| &a[0] * it).collect(),
            Operator::Multiply => a.iter().map(|it| it * &b[0]).collect(),
            Operator::Divide => a.iter().map(|it| it.over(&b[0])).collect::<Option<_>>()?,
            Operator::Power => vec![
                match graph.literal(node.args[1]).filter(|it| it.is_integer()) {
                    Some(whole) if whole.is_negative() => a[0]
                        .like(1.0)
                        .over(&a[0].whole_power(whole.abs().to_u64()?)?)?,
                    Some(whole) => a[0].whole_power(whole.to_u64()?)?,
                    None => self.by_series(
                        &self.by_series(&a[0], Precise::ln).map(|it| &it * &b[0])?,
                        Precise::exp,
                    )?,
                },
            ],
        })
    }

    fn by_series(
        &self,
        number: &Precise,
        function: fn(&Precise) -> Option<Precise>,
    ) -> Option<Precise> {
        self.products
            .update(|it| it + Precise::series_cost(self.bits));
        function(number)
    }

    fn apply(&self, function: Function, args: &[&[Precise]]) -> Option<Entries> {
        let set = |side| self.interpreter.given.context.problem.set(side);
        let first = args[0].first()?;
        self.products.update(|it| it + 4 * args[0].len());
        Some(vec![match function {
            Function::Project(side) => return project(set(side), args[0]),
            Function::ProjectPair => {
                let [x, y] = Side::BOTH.map(|side| project(set(side), self.part(args[0], side)));
                return Some([x?, y?].concat());
            }
            Function::Norm => Precise::norm(args[0], self.bits),
            Function::Dot => Precise::dot(args[0].iter().zip(args[1]), self.bits),
            Function::Sqrt => first.sqrt()?,
            Function::Abs => first.abs(),
            Function::Exp => self.by_series(first, Precise::exp)?,
            Function::Log => self.by_series(first, Precise::ln)?,
            Function::Min => first.min(&args[1][0]),
            Function::Max => first.max(&args[1][0]),
            _ => return None,
        }])
    }

    fn measure(&self, quantity: Quantity, node: &Node) -> Option<Entries> {
        use Side::{X, Y};
        let F = self
            .known_objective(node.args[0])
            .filter(|_| !quantity.takes_any_point())?;
        self.admits(&node.args[1..]).then_some(())?;
        let points = node.args[1..].iter().map(|it| self.entries(*it));
        let z = &points.collect::<Option<Vec<_>>>()?.concat();
        let solved = |players, still| {
            self.solve(
                node,
                Game {
                    objective: F,
                    players,
                    still,
                },
            )
        };
        self.products
            .update(|it| it + F.cost() * (1 + usize::from(quantity == Quantity::Field)));
        Some(match quantity {
            Quantity::Value => vec![F.value(z)],
            Quantity::GradX => F.gradient(X, z),
            Quantity::GradY => F.gradient(Y, z),
            Quantity::Field => F
                .gradient(X, z)
                .into_iter()
                .chain(F.gradient(Y, z).iter().map(|it| -it))
                .collect(),
            Quantity::Maximizer => self.part(&solved(&[Y], z)?, Y).into(),
            Quantity::Minimizer => self.part(&solved(&[X], z)?, X).into(),
            Quantity::Saddle => solved(&[X, Y], z)?,
            Quantity::Phi => vec![F.value(&solved(&[Y], z)?)],
            Quantity::GradPhi => F.gradient(X, &solved(&[Y], z)?),
            Quantity::Psi => vec![F.value(&solved(&[X], z)?)],
            Quantity::LeastValue => vec![F.value(&solved(&[X, Y], z)?)],
            Quantity::Gap => {
                let [best_y, best_x] = [
                    solved(&[Y], self.part(z, X))?,
                    solved(&[X], self.part(z, Y))?,
                ];
                vec![&F.value(&best_y) - &F.value(&best_x)]
            }
            _ => return None,
        })
    }

    /// Whether some points lie in their sets. One that had no value in floats has not been asked that.
    fn admits(&self, points: &[Id]) -> bool {
        let Interpreter { graph, given, .. } = *self.interpreter;
        points.iter().all(|&id| {
            let has =
                |side: &Side| [Type::Pair, Type::Vector(*side)].contains(&graph.nodes[id].kind);
            let mut parts = Side::BOTH
                .into_iter()
                .filter(has)
                .zip(self.values[id].parts());
            parts.all(|(side, part)| given.context.admits(side, part))
        })
    }

    /// x and y, where some players are at their solution. None unless that is unique.
    fn solve(&self, node: &Node, game: Game) -> Option<Entries> {
        let view = self.values[node.args[0]].objective();
        game.has_one_solution().then_some(())?;
        let still = |side| rounded(game.still, Some(side));
        let start = match game.players {
            [Side::Y] => view.y_star(&still(Side::X)),
            [Side::X] => view.x_star(&still(Side::Y)),
            _ => {
                let (x, y) = view.saddle();
                x.join(&y)
            }
        };
        let residual = game.players.len() * (game.objective.cost() + 8 * start.center().len());
        let given = self.interpreter.given;
        let (precision, jacobian) = (given.precision.as_ref()?, start.center().len() * residual);
        if given.context.work() + precision.work_of(jacobian) > precision.work {
            self.products.update(|it| it + jacobian);
            return None;
        }
        let start = start
            .center()
            .iter()
            .map(|it| it.is_finite().then(|| Precise::of(*it, self.bits)));
        let mut candidate = start.collect::<Option<_>>()?;
        let count = given.context.mode.solver.refine(&game, &mut candidate)?;
        self.products.update(|it| it + (count + 1) * residual);
        Some(game.point(&game.certify(&candidate)?))
    }
}

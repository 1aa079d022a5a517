//! One link of a claim, read over the symbols of a scene in floats. A number that is not
//! linear in the unknowns, such as a norm, is replaced by its tangent at a given solution.

use super::form::{Form, Solution, Tangent, Vector, plus, times};
use super::parameters::Parameters;
use super::scene::Scene;
use minimax_check_core::enclosure::Side::{self, X, Y};
use minimax_check_core::objective::joint_smoothness;
use minimax_check_lang::syntax::{Comparison, Operator};
use minimax_check_lang::text::graph::{
    Constant, Function, Graph, Hypothesis, Node, Op, Quantity, Sought,
};

/// The most symbols of a program. Its cost grows as their sixth power.
const SYMBOLS: usize = 16;
/// A hypothesis on parameters may be missed by rounding errors of this size.
const ROUNDING: f64 = 1e-12;

pub(super) enum Stop {
    /// The parameters miss a hypothesis.
    Excluded,
    Unsupported,
}

pub(super) struct Lifted {
    pub scene: Scene,
    /// The inputs that are points.
    pub points: Vec<(String, Vector)>,
    pub lhs: Tangent,
    pub rhs: Tangent,
    /// The forms that must be nonnegative.
    pub conditions: Vec<Form>,
}

/// A vector of one player has no part of the other's.
type Pair = [Vector; 2];

#[derive(Clone)]
enum Value {
    Number(Tangent),
    Vector(Pair),
    Objective,
}

/// A `min` or a `max`, which is a number of its own for now.
struct Extremum {
    index: usize,
    /// It is 1 for a `min`, and −1 for a `max`.
    sign: f64,
    /// The one that it takes comes first.
    candidates: [Form; 2],
}

struct Lift<'a> {
    parameters: &'a Parameters<'a>,
    at: &'a Solution,
    scene: Scene,
    points: Vec<(String, Vector)>,
    extrema: Vec<Extremum>,
}

fn only(side: Side, vector: Vector) -> Value {
    Value::Vector(side.pair(vector, Vector::new()).into())
}

fn sum(a: &Pair, factor: f64, b: &Pair) -> Pair {
    [0, 1].map(|k| plus(&a[k], factor, &b[k]))
}

impl Value {
    fn number(&self) -> Option<&Tangent> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    fn constant(&self) -> Option<f64> {
        self.number()
            .filter(|it| it.form.is_constant())
            .map(|it| it.value)
    }

    fn pair(&self) -> Option<&Pair> {
        match self {
            Self::Vector(pair) => Some(pair),
            _ => None,
        }
    }

    fn scaled(&self, factor: f64) -> Option<Self> {
        Some(Self::Vector(sum(&Pair::default(), factor, self.pair()?)))
    }
}

impl Lift<'_> {
    fn linear(&self, form: Form) -> Tangent {
        Tangent {
            value: form.at(self.at),
            form,
        }
    }

    fn dot(&self, a: &Pair, b: &Pair) -> Tangent {
        self.linear(Form::dot(&a[0], &b[0]).plus(1.0, &Form::dot(&a[1], &b[1])))
    }

    fn input(&mut self, name: &str, side: Side) -> Value {
        let point = self.scene.point(side, false);
        self.points.push((name.into(), point.clone()));
        only(side, point)
    }

    fn constant(&self, constant: Constant) -> Option<f64> {
        let curvatures = Side::BOTH.map(|side| self.parameters.curvature(side));
        Some(match constant {
            Constant::L => 1.0,
            Constant::Mu => curvatures[1][0],
            Constant::Kappa => curvatures[1][0].recip(),
            Constant::MuX => curvatures[0][0].max(0.0),
            Constant::Ell => joint_smoothness(curvatures, self.parameters.coupling()).hi(),
            Constant::Lambda => self.parameters.share("lambda")?,
            _ => return None,
        })
    }

    /// None if it is not understood.
    fn evaluate(&mut self, node: &Node, args: &[&Value]) -> Option<Value> {
        let number = |value: f64| Value::Number(value.into());
        Some(match &node.op {
            Op::Literal(literal) => number(literal.enclosure.mid()),
            Op::Constant(constant) => number(self.constant(*constant)?),
            Op::Point(name, side) => self.input(name, *side),
            Op::Anywhere(name) => self.input(name, X),
            Op::Ranged(range) if range.is_point(&node.args) => args[0].clone(),
            Op::Ranged(range) => {
                let share = self.parameters.share(&range.name)?;
                let [from, last] = [args[0].constant()?, args[args.len() - 1].constant()?];
                number(match range.is_bounded {
                    true => from + share * (last - from),
                    false if last == 0.0 => from + share / (1.0 - share),
                    false => from + last.abs() * share / (1.0 - share),
                })
            }
            Op::Threshold(sought) => {
                let sign = if *sought == Sought::Least { -1.0 } else { 1.0 };
                let size = Value::Number(Tangent::default().plus(sign, args[1].number()?));
                operate(Operator::Divide, args[0], &size)?
            }
            Op::Population => Value::Objective,
            Op::Operator(operator) => operate(*operator, args[0], args[1])?,
            Op::Negate => operate(Operator::Multiply, &number(-1.0), args[0])?,
            Op::Pair => operate(Operator::Add, args[0], args[1])?,
            Op::Part(side) => only(*side, args[0].pair()?[*side as usize].clone()),
            Op::Combination => args[0].clone(),
            Op::Function(Function::Project(side)) => only(
                *side,
                self.scene
                    .projection(*side, &args[0].pair()?[*side as usize]),
            ),
            Op::Function(Function::ProjectPair) => {
                let pair = args[0].pair()?;
                Value::Vector(
                    Side::BOTH.map(|side| self.scene.projection(side, &pair[side as usize])),
                )
            }
            Op::Function(function) => Value::Number(self.apply(*function, args)?),
            Op::Quantity(quantity) => self.measure(*quantity, &args[1..])?,
            _ => return None,
        })
    }

    fn apply(&mut self, function: Function, args: &[&Value]) -> Option<Tangent> {
        let first = || args[0].number();
        Some(match function {
            Function::Norm => self
                .dot(args[0].pair()?, args[0].pair()?)
                .power(&0.5.into()),
            Function::Dot => self.dot(args[0].pair()?, args[1].pair()?),
            Function::Sqrt => first()?.power(&0.5.into()),
            Function::Exp => Tangent::from(std::f64::consts::E).power(first()?),
            Function::Log => Tangent::of(
                libm::log(first()?.value),
                &[(first()?.value.recip(), first()?)],
            ),
            Function::Ceil => args[0].constant()?.ceil().into(),
            Function::Abs => {
                self.extremum(-1.0, [first()?, &Tangent::default().plus(-1.0, first()?)])
            }
            Function::Min => self.extremum(1.0, [first()?, args[1].number()?]),
            Function::Max => self.extremum(-1.0, [first()?, args[1].number()?]),
            _ => return None,
        })
    }

    fn extremum(&mut self, sign: f64, mut candidates: [&Tangent; 2]) -> Tangent {
        if sign * candidates[0].value > sign * candidates[1].value {
            candidates.reverse();
        }
        if candidates.iter().all(|it| it.form.is_constant()) {
            return candidates[0].clone();
        }
        self.extrema.push(Extremum {
            index: self.scene.numbers,
            sign,
            candidates: candidates.map(|it| it.form.clone()),
        });
        Tangent {
            value: candidates[0].value,
            form: self.scene.number(),
        }
    }

    fn measure(&mut self, quantity: Quantity, args: &[&Value]) -> Option<Value> {
        use Quantity::*;
        let pairs = args.iter().filter_map(|it| it.pair());
        let [given, mut y] = pairs.fold(Pair::default(), |all, it| sum(&all, 1.0, it));
        let scene = &mut self.scene;
        let lambda = if quantity.takes_lambda() {
            args[1].constant()?
        } else {
            f64::INFINITY
        };
        let x = match quantity {
            Prox | Envelope | GradEnvelope | Saddle | LeastValue => scene.prox(&given, lambda),
            Psi | Minimizer => scene.best_response(X, &y),
            _ => given.clone(),
        };
        if solves(quantity, Y) && quantity != Gap {
            y = scene.best_response(Y, &x);
        }
        let (z, step) = ([&x[..], &y], plus(&given, -1.0, &x));
        let form = match quantity {
            Value | Phi | Psi | LeastValue => scene.value(z),
            Envelope => scene.value(z).plus(0.5 / lambda, &Form::dot(&step, &step)),
            Gap => {
                let best = [scene.best_response(X, &y), scene.best_response(Y, &x)];
                scene
                    .value([&x, &best[1]])
                    .plus(-1.0, &scene.value([&best[0], &y]))
            }
            GradX | GradPhi => return Some(only(X, scene.gradient(X, z))),
            GradY => return Some(only(Y, scene.gradient(Y, z))),
            Field => {
                return Some(self::Value::Vector([
                    scene.gradient(X, z),
                    times(-1.0, &scene.gradient(Y, z)),
                ]));
            }
            Maximizer => return Some(only(Y, y)),
            Minimizer | Prox => return Some(only(X, x)),
            GradEnvelope => return Some(only(X, times(lambda.recip(), &step))),
            Saddle => return Some(self::Value::Vector([x, y])),
            Mixed | AnyMaximizer | AnySolution | NearestMaximizer | Minty | Resolvent
            | Residual => return None,
        };
        Some(self::Value::Number(self.linear(form)))
    }
}

fn operate(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Value::{Number, Vector};
    Some(match (operator, left, right) {
        (Operator::Add, Vector(a), Vector(b)) => Vector(sum(a, 1.0, b)),
        (Operator::Subtract, Vector(a), Vector(b)) => Vector(sum(a, -1.0, b)),
        (Operator::Multiply, vector @ Vector(_), t)
        | (Operator::Multiply, t, vector @ Vector(_)) => vector.scaled(t.constant()?)?,
        (Operator::Divide, Vector(_), t) => left.scaled(t.constant()?.recip())?,
        (_, Number(a), Number(b)) => Number(match operator {
            Operator::Add => a.plus(1.0, b),
            Operator::Subtract => a.plus(-1.0, b),
            Operator::Multiply => Tangent::of(a.value * b.value, &[(b.value, a), (a.value, b)]),
            Operator::Divide => {
                let quotient = a.value / b.value;
                Tangent::of(quotient, &[(b.value.recip(), a), (-quotient / b.value, b)])
            }
            Operator::Power => a.power(b),
        }),
        _ => return None,
    })
}

/// Whether it takes a point at which a player's gradient is 0.
fn solves(quantity: Quantity, side: Side) -> bool {
    let own = match side {
        X => quantity.minimizes() || quantity.needs_strong_convexity(),
        Y => quantity.maximizes() || quantity.needs_strong_concavity(),
    };
    own || quantity == Quantity::LeastValue
}

/// The form that it makes nonnegative, unless it is on parameters alone or is not understood.
fn condition(hypothesis: &Hypothesis, values: &[Option<Value>]) -> Result<Option<Form>, Stop> {
    let number = |id: usize| values[id].as_ref()?.number();
    let Some([Some(small), Some(large)]) = hypothesis.order().map(|it| it.map(number)) else {
        return Ok(None);
    };
    let room = large.plus(-1.0, small);
    let rounding = ROUNDING * large.value.abs();
    let is_met = match hypothesis.comparison {
        Comparison::Equal if !room.form.is_constant() => return Err(Stop::Unsupported),
        _ if !room.form.is_constant() => return Ok(Some(room.form)),
        Comparison::Equal => room.value.abs() <= rounding,
        Comparison::Below | Comparison::Above => room.value > rounding,
        _ => room.value >= -rounding,
    };
    is_met.then_some(None).ok_or(Stop::Excluded)
}

/// A `min` that all would have larger is any number below its candidates. Any other is the candidate that it takes.
fn settle(extrema: &[Extremum], lifted: &mut Lifted) {
    for Extremum {
        index,
        sign,
        candidates,
    } in extrema.iter().rev()
    {
        let coefficient = |form: &Form| form.numbers.get(*index).copied().unwrap_or(0.0);
        let excess = lifted.lhs.form.plus(-1.0, &lifted.rhs.form);
        let is_favoured = |it: &Form| sign * coefficient(it) >= 0.0;
        let [first, second] = candidates
            .each_ref()
            .map(|it| it.plus(-1.0, &Form::number(*index)));
        if is_favoured(&excess) && lifted.conditions.iter().all(is_favoured) {
            lifted
                .conditions
                .extend([first.times(*sign), second.times(*sign)]);
            continue;
        }
        for form in lifted
            .conditions
            .iter_mut()
            .chain([&mut lifted.lhs.form, &mut lifted.rhs.form])
        {
            *form = form.plus(coefficient(form), &first);
        }
    }
}

/// Links count from 1. Its right side is multiplied by the scale.
pub(super) fn lift(
    graph: &Graph,
    link: usize,
    scale: f64,
    parameters: &Parameters,
    at: &Solution,
) -> Result<Lifted, Stop> {
    let sides = &graph.links.get(link - 1).ok_or(Stop::Unsupported)?.sides;
    let all = graph.hypotheses.iter().map(|it| &it.sides).chain([sides]);
    let needed = graph.below(&Vec::from_iter(all.flat_map(|it| [it.left, it.right])));
    let has_solution = Side::BOTH.map(|side| {
        let is_solution =
            |id: &usize| matches!(graph.nodes[*id].op, Op::Quantity(it) if solves(it, side));
        needed.iter().any(is_solution)
    });
    let mut lift = Lift {
        parameters,
        at,
        scene: Scene::new(parameters, has_solution),
        points: Vec::new(),
        extrema: Vec::new(),
    };
    let mut values = vec![None; graph.nodes.len()];
    for id in needed {
        let node = &graph.nodes[id];
        let args = Option::<Vec<_>>::from_iter(node.args.iter().map(|it| values[*it].as_ref()));
        values[id] = args.and_then(|it| lift.evaluate(node, &it));
        if lift.scene.symbols.len() > SYMBOLS {
            return Err(Stop::Unsupported);
        }
    }
    let side = |id: usize| {
        values[id]
            .as_ref()
            .and_then(Value::number)
            .ok_or(Stop::Unsupported)
    };
    let mut lifted = Lifted {
        lhs: side(sides.left)?.clone(),
        rhs: Tangent::default().plus(scale, side(sides.right)?),
        conditions: lift.scene.membership(),
        scene: lift.scene,
        points: lift.points,
    };
    for hypothesis in &graph.hypotheses {
        lifted.conditions.extend(condition(hypothesis, &values)?);
    }
    settle(&lift.extrema, &mut lifted);
    Ok(lifted)
}

impl Lifted {
    pub fn ratio(&self) -> Option<f64> {
        (self.lhs.value > 0.0 && self.rhs.value > 0.0).then(|| self.lhs.value / self.rhs.value)
    }

    /// It is above 1 exactly for a violation.
    pub fn score(&self) -> f64 {
        let excess = self.lhs.value - self.rhs.value;
        self.ratio().unwrap_or(excess + f64::from(excess > 0.0))
    }

    /// It is positive where the left side is above this multiple of the right.
    pub fn excess(&self, multiple: f64) -> Form {
        self.lhs.form.plus(-multiple, &self.rhs.form)
    }
}

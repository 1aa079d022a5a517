//! The graph of a claim, read over symbols.
//!
//! Under an expectation a vector is random, and an inner product or a value stands for its mean.

use super::number::{Body, NormSum, Term};
use super::stop::{Lifted, Stop, unsupported};
use crate::algebra::{Fraction, Region};
use crate::rules::form::{Scalar, Vector};
use crate::rules::scene::{Objective, Origin, Scene};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{Operator, Span};
use minimax_check_lang::text::graph::{
    Binder, Constant, Function, Graph, Id, Node, Op, Type, Variable,
};
use num_traits::ToPrimitive;
use std::cmp::Ordering;
use std::collections::BTreeMap;

pub(super) const TOO_LARGE: &str = "the formula is too large";
const IN_STEPS: &str = "this needs a proof in steps, by the rules that `proof` and `end` allow";
const DEGREE: &str = "its degree in norms is above 2, where a value counts as 2";

#[derive(Clone)]
pub(crate) enum Value {
    Number(NormSum),
    Vector(Vector),
    Objective(Objective),
    /// S or S2, and whether it is under a mean. Its functions join the scene only once they are used.
    Dataset(Variable, bool, Span),
}

#[derive(Clone)]
pub(crate) struct Lift<'a> {
    pub graph: &'a Graph,
    pub region: &'a Region,
    /// For some `abs`, `min` and `max`, whether the first of its two candidates is the larger.
    pub branches: &'a [(usize, bool)],
    /// Whether S is taken apart, so that S2 can share most of it.
    pub has_neighbour: bool,
    /// Whether a `min` or a `max` is a number of its own where it can be, and not one of two cases.
    pub has_extrema: bool,
    pub scene: Scene,
    /// Each branch that was met, with its smaller and its larger candidate.
    pub orders: Vec<(usize, [NormSum; 2], Span)>,
    pub values: Vec<Option<Value>>,
    /// The vectors that were lifted under a mean.
    random: BTreeMap<Id, Vector>,
    pub is_under_mean: bool,
}

impl<'a> Lift<'a> {
    pub fn new(graph: &'a Graph, region: &'a Region, branches: &'a [(usize, bool)]) -> Self {
        Self {
            graph,
            region,
            branches,
            has_neighbour: false,
            has_extrema: false,
            scene: Scene::new(region, graph.class),
            orders: Vec::new(),
            values: vec![None; graph.nodes.len()],
            random: BTreeMap::new(),
            is_under_mean: false,
        }
    }

    /// The value of a node that is a number.
    pub fn run(&mut self, root: Id) -> Lifted<NormSum> {
        self.reach(root).map(|()| self.number(root))
    }

    /// Lifts a node, and all that it needs.
    pub fn reach(&mut self, root: Id) -> Lifted<()> {
        let mut stops = BTreeMap::<Id, Stop>::new();
        for id in self.graph.stated_needs(&[root], |_| false) {
            let node = &self.graph.nodes[id];
            let stop = match node.op {
                // A parameter's range is in the region, however its ends were written.
                Op::Ranged(_) => None,
                // Nothing is known of these but that they lie in their sets.
                Op::Output | Op::Function(Function::Nearest) => None,
                _ => node.operands().iter().find_map(|it| stops.get(it).cloned()),
            };
            if self.values[id].is_none() {
                match stop.map_or_else(|| self.checked(id), Err) {
                    Ok(value) => self.values[id] = Some(value),
                    Err(stop) => drop(stops.insert(id, stop)),
                }
            }
        }
        stops.remove(&root).map_or(Ok(()), Err)
    }

    pub fn known_vector(&self, id: Id) -> Option<&Vector> {
        match &self.values[id] {
            Some(Value::Vector(vector)) => Some(vector),
            _ => self.random.get(&id),
        }
    }

    pub fn value(&mut self, id: Id) -> Lifted<Value> {
        self.reach(id)?;
        Ok(self.values[id].clone().expect("it was reached"))
    }

    fn number(&self, id: Id) -> NormSum {
        match &self.values[id] {
            Some(Value::Number(number)) => number.clone(),
            _ => unreachable!("not a number"),
        }
    }

    pub(crate) fn vector(&self, id: Id) -> Vector {
        match &self.values[id] {
            Some(Value::Vector(vector)) => vector.clone(),
            _ => unreachable!("not a vector"),
        }
    }

    pub(crate) fn parameter(&self, id: Id) -> Lifted<Fraction> {
        let reason = "here only a rational function of the parameters and of their simple roots is understood";
        let unsupported = Stop::Unsupported(self.graph.nodes[id].span, reason);
        self.number(id).parameter().ok_or(unsupported)
    }

    pub fn named(&self, name: &str, span: Span) -> Lifted<Fraction> {
        let reason = "this range is not given by rational functions of the parameters";
        let value = self.region.named(name);
        value.ok_or(Stop::Unsupported(span, reason))
    }

    /// 1/a, once a is shown to be nowhere 0.
    pub(crate) fn recip(&self, divisor: &Fraction, span: Span) -> Lifted<Fraction> {
        if divisor.is_zero() {
            return Err(Stop::Undefined(span));
        }
        let stop = |cut| Stop::cut_or(cut, span, "a divisor may be 0");
        self.region.nonzero(divisor.top()).map_err(stop)?;
        Ok(divisor.recip())
    }

    fn checked(&mut self, id: Id) -> Lifted<Value> {
        let node = &self.graph.nodes[id];
        let value = self.evaluate(id, node)?;
        let is_usable = match &value {
            Value::Number(number) => number.is_usable(),
            Value::Vector(vector) => vector.is_defined(),
            Value::Objective(_) | Value::Dataset(..) => true,
        };
        if !is_usable {
            return unsupported(node.span, TOO_LARGE);
        }
        Ok(value)
    }

    fn evaluate(&mut self, id: Id, node: &Node) -> Lifted<Value> {
        let args = &node.args[..];
        Ok(match (&node.op, node.kind) {
            (Op::Literal(literal), _) => Value::Number(Fraction::from(&literal.exact).into()),
            (Op::Constant(constant), _) => Value::Number(self.constant(*constant, node.span)?),
            (Op::Ranged(range), _) => Value::Number(self.named(&range.name, node.span)?.into()),
            // A solution is any one, whatever it was sought from.
            (Op::Point(name, _), _) if self.graph.is_a_start(name) => {
                Value::Vector(Vector::default())
            }
            (Op::Point(name, side), _) => Value::Vector(self.any_point(*side, name.clone())),
            (Op::Output | Op::Function(Function::Nearest), _) if self.is_under_mean => unsupported(
                node.span,
                "under a mean, this needs a step that holds without it",
            )?,
            (Op::Output, _) => {
                let Op::Algorithm(name) = &self.graph.nodes[args[0]].op else {
                    unreachable!("not an algorithm")
                };
                let dataset = ["S", "S2"][usize::from(node.free.neighbour)];
                let x = self.any_point(Side::X, format!("{name}({dataset}).x"));
                Value::Vector(x + self.any_point(Side::Y, format!("{name}({dataset}).y")))
            }
            (Op::Function(Function::Nearest), _) => {
                let earlier = self.graph.nodes[..id].iter().filter(|it| it.op == node.op);
                let name = format!("nearest({})", earlier.count() + 1);
                Value::Vector(self.any_point(Side::X, name))
            }
            (Op::Whole(_) | Op::Algorithm(_) | Op::AnyNet(_), _) => {
                unsupported(node.span, IN_STEPS)?
            }
            (Op::Opaque(opaque), _) => self.opaque(opaque, id)?,
            (Op::WholePower, _) => Value::Number(self.whole_power(id)?.into()),
            (Op::Anywhere(name), _) => {
                Value::Vector(self.scene.unknown(Side::X, Origin::Input(name.clone())).0)
            }
            (Op::Population, _) => self.population(node.span)?,
            (Op::Variable(variable), _) => self.variable(*variable, node)?,
            (Op::Regularize, _) => {
                let mut objective = self.objective(args[0])?;
                objective.nu = self.parameter(args[1])?;
                let comma = if objective.index.is_empty() { "" } else { "," };
                objective.index += &format!("{comma}ν");
                Value::Objective(objective)
            }
            (Op::Combination, _) => Value::Vector(self.vector(args[0])),
            (Op::Negate, Type::Number) => Value::Number(self.number(args[0]).negated()),
            (Op::Negate, _) => Value::Vector(-self.vector(args[0])),
            (Op::Operator(operator), Type::Number) => {
                Value::Number(self.arithmetic(*operator, node)?)
            }
            (Op::Operator(operator), _) => Value::Vector(self.combine(*operator, node)?),
            (Op::Function(function), _) => self.apply(*function, id)?,
            (Op::Quantity(quantity), _) => self.measure(*quantity, id)?,
            (Op::Pair, _) => Value::Vector(self.vector(args[0]) + self.vector(args[1])),
            (Op::Part(side), _) => Value::Vector(self.vector(args[0]).part(*side)),
            (Op::Bind(Binder::Expectation | Binder::Draws), _) => self.expectation(node)?,
            (Op::Bind(_), _) => unsupported(node.span, IN_STEPS)?,
            (Op::Indicator(_), _) => unsupported(node.span, IN_STEPS)?,
            (Op::Unknown(_) | Op::Threshold(_), _) => {
                unsupported(node.span, "give the unknown a value")?
            }
        })
    }

    fn any_point(&mut self, side: Side, name: String) -> Vector {
        let (point, _) = self.scene.unknown(side, Origin::Input(name));
        self.scene.point(side, &point);
        point
    }

    fn constant(&self, constant: Constant, span: Span) -> Lifted<NormSum> {
        let named = |name| self.named(name, span);
        Ok(match constant {
            Constant::G => NormSum::norm(Scalar::G.square()),
            Constant::D_X => NormSum::square(Scalar::Radius(Side::X).square()),
            Constant::D_Y => NormSum::square(Scalar::Radius(Side::Y).square()),
            Constant::Kappa => (named("L")? * self.recip(&named("mu")?, span)?).into(),
            Constant::Sigma => NormSum::norm(Scalar::Sigma.square()),
            Constant::Diameter(side) => NormSum::norm(Scalar::Diameter(side).square()),
            Constant::Dimension(_) => unsupported(span, "a proof is for every dimension at once")?,
            Constant::L
            | Constant::Ell
            | Constant::Mu
            | Constant::MuX
            | Constant::N
            | Constant::Block(_)
            | Constant::Rho
            | Constant::Lambda
            | Constant::Nu => named(constant.name())?.into(),
        })
    }

    fn combine(&self, operator: Operator, node: &Node) -> Lifted<Vector> {
        let [a, b] = [node.args[0], node.args[1]];
        Ok(match operator {
            Operator::Add => self.vector(a) + self.vector(b),
            Operator::Subtract => self.vector(a) - self.vector(b),
            Operator::Divide => self.recip(&self.parameter(b)?, node.span)? * self.vector(a),
            _ if self.graph.nodes[a].kind == Type::Number => self.parameter(a)? * self.vector(b),
            _ => self.parameter(b)? * self.vector(a),
        })
    }

    fn arithmetic(&self, operator: Operator, node: &Node) -> Lifted<NormSum> {
        let [a, b] = [0, 1].map(|k| self.number(node.args[k]));
        let too_high = || Stop::Unsupported(node.span, DEGREE);
        match operator {
            Operator::Add => Ok(a.plus(b)),
            Operator::Subtract => Ok(a.minus(b)),
            Operator::Multiply => a.times(&b).ok_or_else(too_high),
            Operator::Divide => a.times(&self.invert(b, node.span)?).ok_or_else(too_high),
            Operator::Power => {
                let reason = "an exponent must be a whole number or half of one, from −24 to 24";
                let twice = self.graph.literal(node.args[1]).map(|it| it + it);
                let twice = twice.and_then(|it| it.to_i32().filter(|_| it.is_integer()));
                let twice = twice.filter(|it| (-48..=48).contains(it));
                let twice = twice.ok_or(Stop::Unsupported(node.span, reason))?;
                let (mut base, count) = match twice % 2 {
                    0 => (a, twice.abs() / 2),
                    _ => (self.root(&a, node.span)?, twice.abs()),
                };
                if twice < 0 {
                    base = self.invert(base, node.span)?;
                }
                let one = NormSum::from(Fraction::from(1));
                (0..count).try_fold(one, |power, _| power.times(&base).ok_or_else(too_high))
            }
        }
    }

    /// 1/(c√r) = √r/(cr)
    fn invert(&self, mut divisor: NormSum, span: Span) -> Lifted<NormSum> {
        match &mut divisor.0[..] {
            [] => return Err(Stop::Undefined(span)),
            [term] if term.forms().is_empty() => {
                term.coefficient = self.recip(&(&term.coefficient * &term.radicand), span)?;
            }
            _ => {
                let reason = "a divisor must be made of parameters, such as L, mu and n. G, sigma, D_X and norms are none";
                return unsupported(span, reason);
            }
        }
        Ok(divisor)
    }

    fn root(&self, radicand: &NormSum, span: Span) -> Lifted<NormSum> {
        let reason = "under a root must stand a nonnegative parameter, or a sum of squares";
        let root = radicand.root(self.region);
        root.ok_or(Stop::Unsupported(span, reason))
    }

    fn apply(&mut self, function: Function, id: Id) -> Lifted<Value> {
        let Node { ref args, span, .. } = self.graph.nodes[id];
        Ok(Value::Number(match function {
            Function::Project(side) => {
                let vector = self.vector(args[0]);
                return Ok(Value::Vector(self.scene.projection(side, &vector)));
            }
            Function::ProjectPair => {
                let pair = self.vector(args[0]);
                let parts = Side::BOTH.map(|side| self.scene.projection(side, &pair.part(side)));
                return Ok(Value::Vector(parts.into_iter().sum()));
            }
            Function::Norm => NormSum::norm(self.vector(args[0]).square()),
            Function::Dot if args[0] == args[1] => NormSum::square(self.vector(args[0]).square()),
            Function::Dot => self.vector(args[0]).dot(&self.vector(args[1])).into(),
            Function::Sqrt => self.root(&self.number(args[0]), span)?,
            Function::Abs => {
                let negated = self.number(args[0]).negated();
                let [_, larger] = self.order([self.number(args[0]), negated], id)?;
                larger
            }
            Function::Min | Function::Max => {
                let candidates = [0, 1].map(|k| self.number(args[k]));
                let is_least = function == Function::Min;
                if let Some(extremum) = self.extremum(is_least, &candidates) {
                    return Ok(Value::Number(extremum));
                }
                let [smaller, larger] = self.order(candidates, id)?;
                if is_least { smaller } else { larger }
            }
            Function::Replaced => {
                Fraction::from(i32::from(self.is_replaced(args[0], span)?)).into()
            }
            Function::Exp | Function::Log | Function::Ceil => unsupported(span, IN_STEPS)?,
            Function::Net | Function::Size | Function::Nearest | Function::ReplacedAmong => {
                unsupported(span, IN_STEPS)?
            }
        }))
    }

    /// None unless both candidates are forms, or both are norms, and one is no parameter.
    fn extremum(&mut self, is_least: bool, [a, b]: &[NormSum; 2]) -> Option<NormSum> {
        (self.has_extrema && a.parameter().and(b.parameter()).is_none()).then_some(())?;
        if let Some(forms) = a.form().zip(b.form()) {
            return Some(self.scene.extremum(is_least, forms.into()).into());
        }
        let square = |it: &NormSum| it.square_of_norm(self.region);
        let squares = [square(a)?, square(b)?];
        Some(NormSum::norm(self.scene.extremum(is_least, squares)))
    }

    /// The smaller and the larger of the two candidates of an `abs`, `min` or `max`.
    fn order(&mut self, [first, second]: [NormSum; 2], id: Id) -> Lifted<[NormSum; 2]> {
        let span = self.graph.nodes[id].span;
        let excess = first.clone().minus(second.clone());
        if excess.is_plainly_nonnegative(self.region) {
            return Ok([second, first]);
        }
        if let Some(excess) = excess.parameter() {
            if self.region.sign(&excess) == Some(Ordering::Less) {
                return Ok([first, second]);
            }
            if let Some(cut) = self.region.cut_for_sign(&excess) {
                return Err(Stop::Cut(cut));
            }
        }
        if self.is_under_mean {
            return unsupported(span, "which side it takes depends on the sample");
        }

        let earlier = self.graph.nodes[..id].iter();
        let index = earlier.filter(|it| it.op.is_choice()).count();
        let branch = self.branches.iter().find(|branch| branch.0 == index);
        let (_, is_first_larger) = branch.ok_or(Stop::Branch(index))?;
        let mut order = [first, second];
        if *is_first_larger {
            order.reverse();
        }
        self.orders.push((index, order.clone(), span));
        Ok(order)
    }

    fn is_random(&self, term: &Term) -> bool {
        term.forms().iter().any(|form| self.scene.is_random(form))
    }

    fn expectation(&mut self, node: &Node) -> Lifted<Value> {
        // A number that is a mean already looks like one that is still random.
        let uses = node.body.iter().flat_map(|&id| &self.graph.nodes[id].args);
        let mut outer = uses.chain(&node.args).filter(|id| !node.body.contains(id));
        let is_mean = |id: &Id| match &self.values[*id] {
            Some(Value::Number(number)) => number.0.iter().any(|term| self.is_random(term)),
            _ => false,
        };
        if self.is_under_mean || outer.any(is_mean) {
            return unsupported(node.span, "a mean of a number stands inside another mean");
        }
        self.population(node.span)?;
        let outside = self.values.clone();
        self.is_under_mean = true;
        let lift = |&id: &Id| self.checked(id).map(|it| self.values[id] = Some(it));
        let body = node.body.iter().try_for_each(lift);
        self.is_under_mean = false;
        for &id in &node.body {
            if let Some(Value::Vector(vector)) = &self.values[id] {
                self.random.insert(id, vector.clone());
            }
        }
        let inside = std::mem::replace(&mut self.values, outside).swap_remove(node.args[0]);
        body?;
        let mut mean = |side, vector| self.scene.unknown(side, Origin::Mean(vector)).0;
        Ok(match (inside, node.kind) {
            (Some(Value::Vector(pair)), Type::Pair) => {
                let [x, y] = Side::BOTH.map(|side| mean(side, pair.part(side)));
                Value::Vector(x + y)
            }
            (Some(Value::Vector(vector)), Type::Vector(side)) => Value::Vector(mean(side, vector)),
            (Some(Value::Number(mut number)), _) => {
                // By Cauchy–Schwarz, E‖u‖‖v‖ ≤ √(E‖u‖²)·√(E‖v‖²).
                for term in &mut number.0 {
                    let is_linear = matches!(term.body, Body::Form(_)) || term.square().is_some();
                    term.is_bound |= !is_linear && self.is_random(term);
                }
                Value::Number(number)
            }
            _ => unreachable!("a mean is of a number or a vector"),
        })
    }
}

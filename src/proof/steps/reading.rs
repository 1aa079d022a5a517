//! The nodes of a graph as terms, with the conditions under which each has a value.

use super::atom::{Head, Names, Sign, Sort, Sum, Takes};
use super::terms::Terms;
use crate::algebra::{Fraction, work};
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_lang::syntax::{Operator, Parsed, Span, fault};
use minimax_check_lang::text::graph::{
    Binder, Constant, Function, Graph, Id, Node, Op, Quantity, Ranged, Recurrence, Type, Variable,
};
use num_traits::Signed;

/// Where one of these fails, a claim says nothing.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Condition {
    AtLeastZero(Sum),
    AboveZero(Sum),
    Nonzero(Sum),
    Inside(Side, Sum),
    /// A base and an exponent have a power.
    Power(Sum, Sum),
}

/// A condition, where it arose, and what it is for.
pub(super) struct Need {
    pub condition: Condition,
    /// It is needed for all values of what these take.
    pub under: Vec<Takes>,
    pub span: Span,
    pub what: &'static str,
}

/// What differs between the reading of a claim, of its steps, and of a claim that they use.
pub(super) trait Context {
    /// Assumes it, or shows it.
    fn require(&mut self, need: Need) -> Parsed<()>;

    fn refuse(&self, span: Span, what: &str) -> Parsed<()> {
        fault(span, format!("this {what}"), "change it")
    }

    /// The value of an input, from those of its arguments. None if it stands for itself.
    fn input(&mut self, _: Id, _: &[&Sum]) -> Parsed<Option<Sum>> {
        Ok(None)
    }

    /// All those of a run. None if they stand for themselves.
    fn draws(&mut self, _: &Recurrence) -> Parsed<Option<Sum>> {
        Ok(None)
    }

    /// Hears of each value of a run that is known only by its name, which means nothing in another claim.
    fn by_name(&self) -> Parsed<()> {
        Ok(())
    }

    /// Hears of each mean and `worst` before it is read.
    fn bind(&mut self, _: &Node, _: Takes, _: &[Option<Sum>]) -> Parsed<()> {
        Ok(())
    }
}

pub(super) struct Reader<'a> {
    pub terms: &'a Terms,
    pub graph: &'a Graph,
    pub context: &'a mut dyn Context,
    pub under: Vec<Takes>,
}

impl Condition {
    pub fn names(&self) -> Names {
        match self {
            Self::AtLeastZero(it)
            | Self::AboveZero(it)
            | Self::Nonzero(it)
            | Self::Inside(_, it) => it.names(),
            Self::Power(base, power) => &base.names() | &power.names(),
        }
    }

    /// That a number is at least 0, or above it.
    pub fn above(excess: Sum, may_be_zero: bool) -> Self {
        match may_be_zero {
            true => Self::AtLeastZero(excess),
            false => Self::AboveZero(excess),
        }
    }
}

impl Reader<'_> {
    /// Gives a value to some nodes and to all that they need, each once its conditions are met.
    pub fn read(&mut self, roots: &[Id], values: &mut [Option<Sum>]) -> Parsed<()> {
        for id in self.graph.stated_needs(roots, |it| values[it].is_some()) {
            if let Op::Opaque(opaque) = &self.graph.nodes[id].op {
                self.read(&[&opaque.inputs[..], &[opaque.count]].concat(), values)?;
            }
            let value = self.value(id, values)?;
            if !work::spend(1) {
                return fault(
                    self.graph.nodes[id].span,
                    "this is too large",
                    "split it up",
                );
            }
            values[id] = Some(value);
        }
        Ok(())
    }

    fn require(&mut self, condition: Condition, span: Span, what: &'static str) -> Parsed<()> {
        let under = self.under.clone();
        self.context.require(Need {
            condition,
            under,
            span,
            what,
        })
    }

    fn value(&mut self, id: Id, values: &[Option<Sum>]) -> Parsed<Sum> {
        let Self { terms, graph, .. } = *self;
        let node = &graph.nodes[id];
        if let Op::Bind(binder) = node.op {
            return self.bind(binder, node, values);
        }
        if let Op::Opaque(opaque) = &node.op {
            return self.opaque(opaque, node, values);
        }
        let args = Vec::from_iter(node.stated(&node.args).iter().flat_map(|it| &values[*it]));
        let is_net = matches!(node.op, Op::AnyNet(_) | Op::Function(Function::Net));
        if is_net && Takes::All.any(&args[0].names()) {
            self.context.refuse(
                node.span,
                "has a net, whose radius cannot depend on the dataset or a draw",
            )?;
        }
        let value = match self.context.input(id, &args)? {
            Some(value) => Some(value),
            None => own_input(terms, graph, node, &args),
        };
        for (condition, what) in conditions(terms, graph, node, &args, value.as_ref()) {
            self.require(condition, node.span, what)?;
        }
        let inside = |side| terms.of(Head::Output(side), &args[..2]);
        Ok(match (value, &node.op) {
            (Some(value), _) => value,
            (_, Op::Literal(literal)) => Sum::constant(Fraction::from(&literal.exact)),
            (_, Op::Population) => terms.of(Head::Population, &[]),
            (_, Op::Regularize) => terms.of(Head::Regularize, &args),
            (_, Op::Variable(Variable::Dataset)) => terms.of(Head::Dataset, &[]),
            (_, Op::Variable(Variable::Neighbour)) => terms.of(Head::Neighbour, &[]),
            (_, Op::Variable(Variable::Partner(_))) => terms.twin(args[0]),
            (_, Op::Variable(Variable::Seed(_))) => Sum::default(),
            (_, Op::Output) => inside(Side::X) + &inside(Side::Y),
            (_, Op::Operator(Operator::Add) | Op::Pair) => args[0] + args[1],
            (_, Op::Operator(Operator::Subtract)) => args[0] - args[1],
            (_, Op::Operator(Operator::Multiply)) => terms.product(args[0], args[1]),
            (_, Op::Operator(Operator::Divide)) => terms.over(args[0], args[1]),
            (_, Op::Operator(Operator::Power) | Op::WholePower) => {
                terms.any_power(args[0], args[1])
            }
            (_, Op::Negate) => -args[0],
            (_, Op::Part(side)) => args[0].part(*side),
            (_, Op::Combination) => args[0].clone(),
            (_, Op::Indicator(comparison)) => terms.indicator(*comparison, &(args[0] - args[1])),
            (_, Op::Function(function)) => terms.function(*function, &args),
            (_, Op::Quantity(quantity)) => terms.quantity(*quantity, &args),
            _ => {
                return fault(
                    node.span,
                    "this is not understood",
                    "give the unknown a value",
                );
            }
        })
    }

    /// Its body is read afresh, since its conditions must now hold for all that it takes.
    fn bind(&mut self, binder: Binder, node: &Node, values: &[Option<Sum>]) -> Parsed<Sum> {
        let Self { terms, graph, .. } = *self;
        let mut inner = values.to_vec();
        let (takes, sort) = match binder {
            Binder::Expectation => (Some(Takes::All), None),
            Binder::Draws => (Some(Takes::Draws), None),
            Binder::Worst => (Some(Takes::Datasets), None),
            Binder::Supremum(_, side) => (None, Some(Sort::Point(side))),
            Binder::Samples(_) => (None, Some(Sort::Sample)),
            Binder::Largest(_) | Binder::Total(_) => (None, Some(Sort::Member)),
        };
        let net = || Vec::from_iter(node.args[1..].iter().flat_map(|it| values[*it].clone()));
        let variable = sort.map(|it| terms.fresh(it, net()));
        for &id in &node.body {
            let is_variable = matches!(
                graph.nodes[id].op,
                Op::Variable(Variable::Point(..) | Variable::Atom(_))
            );
            inner[id] = variable.as_ref().filter(|_| is_variable).map(Sum::from);
        }
        self.under.extend(takes);
        let read = self.read(&node.args[..1], &mut inner);
        self.under
            .truncate(self.under.len() - usize::from(takes.is_some()));
        read?;
        let body = inner[node.args[0]].as_ref().expect("it was read");
        takes.map_or(Ok(()), |it| self.context.bind(node, it, &inner))?;
        Ok(match (takes, variable) {
            (Some(Takes::Datasets), _) => terms.worst(body),
            (Some(takes), _) => {
                terms.means.borrow_mut().push((takes, body.clone()));
                terms.mean(takes, body)
            }
            (_, Some(member)) if matches!(binder, Binder::Total(_)) => terms.total(&member, body),
            (_, variable) => terms.largest(&variable.expect("it has a sort"), body),
        })
    }
}

/// Two draws may be shown alike, but have different numbers.
pub(super) fn own_draw(terms: &Terms, sort: Sort, draw: usize) -> Sum {
    terms.of(Head::Variable(sort, format!("#{draw}")), &[])
}

/// The value of an input of the claim that is being proved.
pub(super) fn own_input(terms: &Terms, graph: &Graph, node: &Node, args: &[&Sum]) -> Option<Sum> {
    let variable =
        |sort, name: &str, args: &[&Sum]| terms.of(Head::Variable(sort, name.into()), args);
    let drawn = |sort, draw| own_draw(terms, sort, draw);
    Some(match &node.op {
        Op::Constant(constant) => terms.constant(*constant),
        Op::Point(name, side) => variable(Sort::Point(*side), name, &[]),
        Op::Anywhere(name) => variable(Sort::Anywhere, name, &[]),
        Op::Whole(name) => variable(Sort::Whole, name, &[]),
        Op::Algorithm(name) => variable(Sort::Algorithm, name, &args[1..]),
        Op::AnyNet(name) => variable(Sort::Net, name, args),
        Op::Ranged(Ranged { name, closed, .. }) => {
            let sign = match terms.sign(args[0]) {
                Sign::Nonnegative if !closed[0] => Sign::Positive,
                sign => sign,
            };
            let parameter = terms.region.named(name).map(Sum::constant);
            parameter.unwrap_or_else(|| variable(Sort::Number(sign), name, &[]))
        }
        Op::Variable(Variable::Sample(number)) => {
            variable(Sort::Sample, &graph.samples[*number], &[])
        }
        Op::Variable(Variable::Draws(draws)) => drawn(Sort::Index, *draws),
        Op::Variable(Variable::Draw(draw)) => match graph.draws[*draw].1 {
            Pool::Population => drawn(Sort::Draw, *draw),
            Pool::Dataset => terms.of(Head::Entry, &[args[0], &drawn(Sort::Index, *draw)]),
        },
        _ => return None,
    })
}

/// What a node needs of its arguments, and an input of its own value.
fn conditions(
    terms: &Terms,
    graph: &Graph,
    node: &Node,
    args: &[&Sum],
    input: Option<&Sum>,
) -> Vec<(Condition, &'static str)> {
    use Condition::{AboveZero, AtLeastZero, Inside, Nonzero};
    let arg = |k: usize| args[k].clone();
    let of_lambda = |lambda: &Sum| {
        let room = Sum::from(1) - &terms.product(lambda, &terms.constant(Constant::L));
        Vec::from([lambda.clone(), room].map(|it| (AboveZero(it), "λ lies in (0, 1/L)")))
    };
    match (&node.op, input) {
        (Op::Ranged(range), Some(value)) => {
            let upper = args
                .get(1)
                .map(|to| Condition::above(*to - value, range.closed[1]));
            let ends = [Condition::above(value - args[0], range.closed[0])]
                .into_iter()
                .chain(upper);
            ends.map(|it| (it, "the value lies in its range")).collect()
        }
        (Op::Point(_, side), Some(value)) => {
            vec![(Inside(*side, value.clone()), "the point lies in its set")]
        }
        (Op::Constant(Constant::Lambda), Some(value)) => of_lambda(value),
        (Op::Constant(Constant::Nu), Some(value)) => vec![(AboveZero(value.clone()), "ν > 0")],
        (Op::Regularize, _) => vec![(AboveZero(arg(1)), "ν > 0")],
        (Op::Quantity(quantity), _) if quantity.takes_lambda() => of_lambda(args[2]),
        (Op::Quantity(Quantity::Resolvent), _) => {
            let room = Sum::from(1) - &terms.product(args[2], &terms.constant(Constant::Ell));
            let room = (!graph.class.is_monotone()).then_some(room);
            let all = [arg(2)].into_iter().chain(room);
            all.map(|it| (AboveZero(it), "the step of the resolvent lies in its range"))
                .collect()
        }
        (Op::Quantity(_), _) => {
            let mut all = Vec::new();
            for (id, point) in node.args.iter().zip(args).skip(1) {
                let kind = graph.nodes[*id].kind;
                let sides = Side::BOTH.into_iter();
                let sides = sides.filter(|it| kind == Type::Pair || kind == Type::Vector(*it));
                all.extend(
                    sides.map(|it| (Inside(it, point.part(it)), "each argument lies in its set")),
                );
            }
            all
        }
        (Op::Operator(Operator::Divide), _) => vec![(Nonzero(arg(1)), "the divisor is not 0")],
        (Op::Operator(Operator::Power), _) => {
            let condition = match Terms::short_exponent(args[1]) {
                Some(power) if !power.is_integer() => Condition::above(arg(0), power.is_positive()),
                Some(power) if power.is_negative() => Nonzero(arg(0)),
                Some(_) => return Vec::new(),
                None => Condition::Power(arg(0), arg(1)),
            };
            vec![(condition, "the base has this power")]
        }
        (Op::Function(Function::Sqrt), _) => vec![(
            AtLeastZero(arg(0)),
            "what stands under the root is at least 0",
        )],
        (Op::Function(Function::Log), _) => vec![(
            AboveZero(arg(0)),
            "the argument of the logarithm is above 0",
        )],
        (Op::AnyNet(_) | Op::Function(Function::Net), _) => {
            vec![(AboveZero(arg(0)), "the radius is above 0")]
        }
        _ => Vec::new(),
    }
}

//! The value of each operation of a graph on one case, by the same calls that a claim in Rust makes.

use super::combination::combine;
use super::sides::{certainly_holds, missed_by};
use super::value::{self, Value};
use super::{algorithm, nets};
use crate::given::Given;
use minimax_check_core::enclosure::{Interval, Joint, Side};
use minimax_check_core::expect::{Letter, Pool};
use minimax_check_core::minimax::{NARROW, View};
use minimax_check_core::{dense, limits};
use minimax_check_lang::syntax::Operator;
use minimax_check_lang::text::graph::{
    Constant, Free, Function, Graph, Id, Node, Op, Type, Variable,
};
use smallvec::SmallVec;
use std::cell::RefCell;

pub(super) struct Interpreter<'a, 'case> {
    pub graph: &'a Graph,
    pub given: &'a Given<'case>,
    /// The outcome of each draw: one letter, or several for a seed. None at all stand for every outcome
    /// at once.
    pub word: RefCell<Vec<SmallVec<[Letter; 1]>>>,
    /// The atom of each `for … in samples`.
    pub samples: RefCell<Vec<usize>>,
}

/// What has to be evaluated again.
#[derive(Clone, Copy)]
pub(super) enum Stale {
    All,
    /// What changes with the draw of this number, or with a later one.
    From(usize),
    /// What changes with a sample or a draw.
    Sampled,
}

impl Stale {
    /// After a word of some draws has changed from one place on, or as a whole.
    pub fn since(draws: &[usize], changed: Option<usize>) -> Self {
        changed.map_or(Self::All, |place| Self::From(draws[place]))
    }

    pub fn holds(self, node: &Node) -> bool {
        match self {
            Self::All => true,
            Self::From(draw) => node.free.draws >> draw != 0,
            Self::Sampled => node.free.samples != 0 || node.free.draws != 0,
        }
    }
}

impl<'a, 'case> Interpreter<'a, 'case> {
    pub fn new(graph: &'a Graph, given: &'a Given<'case>) -> Self {
        Self {
            graph,
            given,
            word: RefCell::new(vec![SmallVec::new(); graph.draws.len()]),
            samples: RefCell::new(vec![0; graph.samples.len()]),
        }
    }

    pub fn blank(&self) -> Vec<Value<'a>> {
        vec![Value::Number(Interval::UNDEFINED); self.graph.nodes.len()]
    }

    /// For each letter of a word of the draws of `free`, the number of its draw, and its pool.
    pub fn letters(&self, free: Free) -> (Vec<usize>, Vec<Pool>) {
        let length = |it| algorithm::draws(self.graph, it, self.given).lo();
        let draws = algorithm::letters(self.graph, free.each_draw(), length);
        let pools = draws.iter().map(|it| self.graph.draws[*it].1).collect();
        (draws, pools)
    }

    /// Gives some draws the letters of a word.
    pub fn spell(&self, draws: &[usize], word: Option<&[Letter]>) {
        let mut letters = self.word.borrow_mut();
        for &draw in draws {
            letters[draw].clear();
        }
        for (&draw, letter) in draws.iter().zip(word.unwrap_or_default()) {
            letters[draw].push(*letter);
        }
    }

    pub fn run(&self, plan: &[Id], stale: Stale, values: &mut [Value<'a>]) {
        for &id in plan {
            let node = &self.graph.nodes[id];
            if stale.holds(node) {
                values[id] = self.evaluate(node, values);
                self.given.blame(node.span);
            }
            // A hypothesis is tested as soon as it can be, which spares the solves after it.
            let hypotheses = self.graph.hypotheses.iter();
            for it in hypotheses.filter(|it| it.sides.left.max(it.sides.right) == id) {
                let is_met = certainly_holds(it, values);
                self.given.context.assume(is_met, missed_by(it, values));
                self.given.blame(it.span);
            }
        }
    }

    /// Sums of vectors can blow an error up, as a long run of an algorithm does. Each is held
    /// against the largest.
    pub fn note_vectors(&self, values: &[Value]) {
        let context = &self.given.context;
        for side in Side::BOTH {
            let part = |&id: &Id| match self.graph.nodes[id].kind {
                Type::Pair => Some(&values[id].parts()[side as usize]),
                kind => (kind == Type::Vector(side)).then(|| values[id].vector()),
            };
            let vectors = || self.graph.plan.iter().filter_map(part);
            let sizes = vectors().map(|vector| vector.norm().lo());
            let size = sizes.fold(context.natural_size(side), f64::max);
            for vector in vectors() {
                context.resolution.note(vector.radius(), size);
            }
        }
    }

    pub fn evaluate(&self, node: &Node, values: &[Value<'a>]) -> Value<'a> {
        let given = self.given;
        let args: SmallVec<[_; 3]> = node.args.iter().map(|&arg| &values[arg]).collect();
        let number = |k: usize| args[k].number();
        let mut value = match &node.op {
            Op::Literal(literal) => Value::Number(literal.enclosure),
            Op::Constant(constant) => Value::Number(self.constant(*constant)),
            Op::Point(name, side) => Value::Vector(given.point(name, *side)),
            Op::Anywhere(name) => Value::Vector(given.anywhere(name)),
            // A range of one point has that value, even if no float does.
            Op::Ranged(range) if range.is_point(&node.args) => args[0].clone(),
            Op::Ranged(range) => {
                let [from, last] = [0, args.len() - 1].map(number);
                Value::Number(match range.is_bounded {
                    true => given.bounded(&range.name, from, last, range.closed),
                    false => given.unbounded(&range.name, from, range.closed[0], last),
                })
            }
            Op::Whole(name) => Value::Number(given.draws(name)),
            Op::Algorithm(_) => {
                let is_this = |it: &&(Id, usize)| self.graph.nodes[it.0].op == node.op;
                let (id, _) = self
                    .graph
                    .algorithms
                    .iter()
                    .find(is_this)
                    .expect("it is listed");
                Value::Algorithm(algorithm::runs(self.graph, *id, given, &args).into())
            }
            Op::Opaque(_) | Op::WholePower => unreachable!("no case is put into a symbolic graph"),
            Op::Output => self.output(node, args[0]),
            Op::AnyNet(_) => Value::Net(nets::net(given, number(0), false).into()),
            Op::Function(Function::Net) => Value::Net(nets::net(given, number(0), true).into()),
            Op::Function(Function::Replaced) => {
                let draw = self.graph.nodes[node.args[0]].free.draws.trailing_zeros();
                let letter = self.word.borrow()[draw as usize].first().copied();
                let either = Interval::new(0.0, 1.0);
                Value::Number(letter.map_or(either, |it| f64::from(it[0] != it[1]).into()))
            }
            Op::Function(Function::ReplacedAmong) => {
                let word = &self.word.borrow()[node.free.draws.trailing_zeros() as usize];
                let among = |count: u32| match word.is_empty() {
                    true => Interval::new(0.0, 1.0),
                    false => {
                        f64::from(word.iter().take(count as usize).any(|it| it[0] != it[1])).into()
                    }
                };
                Value::Number(algorithm::of_first(number(1), args[0].runs(), among))
            }
            Op::Variable(Variable::Seed(_)) => Value::Number(Interval::ZERO),
            Op::Unknown(name) => {
                Value::Number(given.within(name, -limits::MAGNITUDE, limits::MAGNITUDE))
            }
            Op::Threshold(sought) => Value::Number(value::threshold(*sought, number(0), number(1))),
            Op::Population => Value::of_objective(given.population()),
            Op::Variable(variable) => Value::of_objective(self.variable(*variable, &args)),
            Op::Regularize => Value::of_objective(args[0].objective().regularized(number(1))),
            // A number minus itself is 0, however wide its enclosure.
            Op::Operator(Operator::Subtract)
                if node.args[0] == node.args[1] && node.kind == Type::Number =>
            {
                Value::Number(0.0 * number(0))
            }
            Op::Operator(operator) => value::operate(*operator, args[0], args[1]),
            Op::Negate => value::negate(args[0]),
            Op::Pair => Value::of_pair(Joint::new([0, 1].map(|k| args[k].vector().clone()))),
            Op::Part(side) => Value::Vector(args[0].parts()[*side as usize].clone()),
            Op::Indicator(comparison) => {
                Value::Number(value::indicator(*comparison, number(0), number(1)))
            }
            Op::Function(function) => value::apply(*function, &args, || given.population()),
            Op::Quantity(quantity) => {
                let value = value::measure(*quantity, &args, self.graph.class);
                for ((name, side), part) in self.graph.starts(node).zip(value.parts()) {
                    given.settle(name, side, part);
                }
                value
            }
            Op::Combination => combine(self.graph, node.args[0], values),
            Op::Bind(binder) => return self.bind(*binder, node, values),
        };
        if let Op::Function(Function::Sqrt | Function::Exp | Function::Log) = node.op {
            value = Value::Number(given.context.resolution.irrational(value.number()));
        }
        if value::is_root(&node.op, || number(1)) && !given.context.is_coarse() {
            given.context.usage_mut().events.doubtful_root |=
                number(0).lo() < 0.0 && number(0).hi() >= 0.0;
        }
        if node.is_iterate && given.context.mode.is_sketch && !given.context.is_coarse() {
            value = self.followed_in_floats(value, &args);
        }
        if node.is_exponential {
            Value::with_log(value.number(), value::log_of(&node.op, &args))
        } else {
            value
        }
    }

    /// The enclosure of a long run grows with each step, and soon hides what the run does. A search cuts
    /// it back to a narrow one about its centre, which is then no enclosure.
    fn followed_in_floats(&self, value: Value<'a>, args: &[&Value]) -> Value<'a> {
        let context = &self.given.context;
        let size = |value: &Value| match value {
            Value::Number(number) => number.mid().abs(),
            _ => value
                .parts()
                .iter()
                .map(|it| dense::norm(it.center()))
                .sum(),
        };
        let largest = args
            .iter()
            .copied()
            .chain([&value])
            .map(size)
            .fold(0.0, f64::max);
        let natural = Side::BOTH.map(|side| context.natural_size(side));
        let most = NARROW * largest.max(natural[0].max(natural[1]));
        let narrowed = match &value {
            Value::Number(it) if it.radius() > most => {
                Value::Number(Interval::around(it.mid(), most))
            }
            Value::Vector(it) if it.radius() > most => Value::Vector(it.clone().narrowed(most)),
            Value::Pair(it) if it.radius() > 2.0 * most => {
                Value::of_pair(Joint::new(it.parts.clone().map(|part| part.narrowed(most))))
            }
            _ => return value,
        };
        context.usage_mut().events.in_floats = true;
        narrowed
    }

    fn output(&self, node: &Node, algorithm: &Value<'a>) -> Value<'a> {
        let outputs = &algorithm.runs().outputs;
        let [dataset, seed] = [1, 2].map(|k| self.graph.nodes[node.args[k]].free);
        let word = self.word.borrow();
        let word = &word[seed.draws.trailing_zeros() as usize];
        let (x, y) = match word.is_empty() {
            true => outputs.anywhere(),
            false => outputs.of(word.iter().map(|it| it[usize::from(dataset.neighbour)])),
        };
        Value::of_pair(Joint::new([x, y]))
    }

    /// One that no binder has given a value.
    fn variable(&self, variable: Variable, args: &[&Value<'a>]) -> View<'a> {
        let context = &self.given.context;
        let drawn = |draw: usize, dataset: usize| match self.word.borrow()[draw].first() {
            Some(letter) => View::atom(context, letter[dataset]),
            None => View::any_dataset(context, 1),
        };
        match variable {
            Variable::Dataset => self.given.dataset("S"),
            Variable::Neighbour => self.given.neighbour("S2", args[0].objective()),
            Variable::Draw(draw) => drawn(draw, 0),
            Variable::Partner(draw) => drawn(draw, 1),
            Variable::Sample(number) => View::atom(context, self.samples.borrow()[number]),
            Variable::Seed(_) | Variable::Draws(_) => unreachable!("it is no objective"),
            Variable::Point(..) | Variable::Atom(_) => unreachable!("its binder gives it a value"),
        }
    }

    /// A constant that a model lacks skips the case, before any solve is spent on it.
    pub fn require_constants(&self) {
        use Constant::{D_X, D_Y, G, Kappa, L};
        let problem = self.given.context.problem;
        if problem.objective().definition().is_none() || problem.constants().G.is_defined() {
            return;
        }
        for node in self.graph.plan.iter().map(|id| &self.graph.nodes[*id]) {
            if let Op::Constant(constant @ (L | Kappa | G | D_X | D_Y)) = node.op {
                self.constant(constant);
                self.given.blame(node.span);
            }
        }
    }

    fn constant(&self, constant: Constant) -> Interval {
        let given = self.given;
        let [used, unused] = self.graph.free;
        match constant {
            Constant::L => given.L(),
            Constant::Mu => given.mu(),
            Constant::G => given.context.finite("G", given.constants().G),
            Constant::D_X => given.D(Side::X),
            Constant::D_Y => given.D(Side::Y),
            Constant::Kappa => given.kappa(),
            Constant::Lambda => given.lambda(),
            Constant::Nu => given.nu(),
            Constant::N if used.dataset || (unused.dataset && !given.case.has("n")) => {
                given.dataset("S").n()
            }
            Constant::N => given.sample_size("n"),
            Constant::MuX => given.mu_x(),
            Constant::Ell => given.ell(),
            Constant::Block(block) => given.block(block as usize),
            Constant::Rho => given.population().minty().1,
            Constant::Sigma => given.sigma(),
            Constant::Dimension(Side::X) => given.dim(),
            Constant::Dimension(Side::Y) => given.dim_y(),
            Constant::Diameter(side) => given.diameter(side),
        }
    }
}

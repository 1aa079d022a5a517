//! What a claim assumes without saying so: the standing assumptions, what its words imply, and that
//! each argument lies in its set.

use super::builder::{Builder, Typed};
use super::graph::{Block, Constant, Function, Graph, Id, Node, Op, Quantity, Type, Variable};
use super::phrase::Phrase;
use super::phrasing::Phrasing;
use crate::syntax::{Expr, Operator};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Assumption, Modulus, Monotonicity, Structure};
use num_rational::BigRational;
use num_traits::Signed;

/// One thing that is assumed.
#[derive(Clone)]
pub struct Implied {
    pub phrase: Phrase,
    /// The word of the claim that brings it along.
    word: Option<&'static str>,
    /// Whether it says that an argument lies in its set.
    pub is_argument: bool,
}

impl Implied {
    fn new(sentence: &str, word: Option<&'static str>) -> Self {
        Self {
            phrase: Phrase::sentence(sentence),
            word,
            is_argument: false,
        }
    }

    pub fn with_cause(&self) -> Phrase {
        let cause = |word| Phrase::prose(&format!(" (by {word})"));
        Phrase::row([
            self.phrase.clone(),
            self.word.map(cause).unwrap_or_default(),
        ])
    }
}

impl Graph {
    /// Whether an operation may skip a case, or have no value on it.
    fn may_say_nothing(&self, id: Id) -> bool {
        let Node { op, args, .. } = &self.nodes[id];
        let is_own = |id: &Id| {
            matches!(
                self.nodes[*id].op,
                Op::Constant(Constant::Lambda | Constant::Nu)
            )
        };
        let is_inside = |id: &Id| match self.nodes[*id].kind {
            Type::Vector(side) => self.is_inside(*id, side),
            _ => Side::BOTH.iter().all(|side| self.is_inside(*id, *side)),
        };
        let is_natural = |it: &BigRational| it.is_integer() && !it.is_negative();
        match op {
            Op::Quantity(Quantity::LeastValue | Quantity::Resolvent) => true,
            Op::Quantity(quantity) if quantity.takes_lambda() => !is_own(&args[2]),
            Op::Quantity(_) => !args[1..].iter().all(is_inside),
            Op::Regularize => !is_own(&args[1]),
            Op::Operator(Operator::Power) => !self.literal(args[1]).is_some_and(is_natural),
            Op::Operator(Operator::Divide) => true,
            Op::Function(function) => {
                matches!(function, Function::Sqrt | Function::Log | Function::Net)
            }
            _ => false,
        }
    }

    /// Whether a vector, or one part of a pair, lies in its set on every case.
    pub fn is_inside(&self, id: Id, side: Side) -> bool {
        let node = &self.nodes[id];
        match node.op {
            _ if self.is_whole(side) => true,
            Op::Point(..) | Op::Variable(Variable::Point(..)) => true,
            Op::Function(Function::Project(_) | Function::ProjectPair) => true,
            Op::Function(Function::Nearest) | Op::Output => true,
            Op::Quantity(quantity) => quantity.is_a_point(),
            Op::Opaque(ref opaque) => opaque.is_bounded,
            Op::Pair => self.is_inside(node.args[side as usize], side),
            Op::Part(_) => self.is_inside(node.args[0], side),
            _ => false,
        }
    }
}

impl Builder<'_> {
    /// Keeps what a side of the claim implies, in a step of its proof. The side itself is evaluated only if
    /// it may say nothing on a case of its class.
    pub fn guard(&mut self, side: Id) {
        let below = self.graph.below(&[side]);
        if below.iter().any(|it| self.graph.may_say_nothing(*it)) {
            return self.defined.push(side);
        }
        for id in below {
            let node = &self.graph.nodes[id];
            let strong = Side::BOTH
                .into_iter()
                .filter(|it| self.graph.needs_modulus(node, *it));
            let mut implied =
                Vec::from_iter(strong.map(|it| Assumption::Modulus(it, Modulus::Positive)));
            implied.extend(node.implies_convexity().then_some(Assumption::CONVEX));
            let span = node.span;
            for assumption in implied {
                self.graph.assume(assumption, span);
            }
        }
    }

    pub fn phrase(&self, typed: &Expr) -> Phrase {
        let phrasing = Phrasing {
            functions: self.functions.iter().map(|it| &*it.name.text).collect(),
            products: &self.products,
            is_within_bars: false,
        };
        phrasing.phrase(typed)
    }

    /// Notes an argument of a function of the objective, unless it is certain to lie in its set.
    pub fn note_argument(&mut self, typed: &Expr, value: Typed) {
        let (sides, set) = match self.kind(value) {
            Type::Vector(side) => (vec![side], format!("{side:?}")),
            _ => (Side::BOTH.into(), "X × Y".into()),
        };
        let is_inside = |side: &Side| self.graph.is_inside(value.id, *side);
        if self.arguments.contains_key(&typed.span) || sides.iter().all(is_inside) {
            return;
        }
        let when = match self.expansion.calls.last() {
            Some(function) => format!(" in each use of {function}"),
            None if self.expansion.iterations > 0 => " at each step".into(),
            None => String::new(),
        };
        let words = Phrase::sentence(&format!(" lies in ${set}$"));
        let phrase = Phrase::row([self.phrase(typed), words, Phrase::prose(&when)]);
        self.arguments.insert(typed.span, phrase);
    }
}

/// What stands for smoothness and concavity in its class.
fn of_class(graph: &Graph) -> Vec<&'static str> {
    let class = graph.class;
    let has_mu = graph.names(&[Constant::Mu]) || graph.is_strong(Side::Y);
    let mut all = vec![match class.structure() {
        Structure::Concave if class.is_bilinear() => {
            "each $f$ is $L$-smooth, and affine in $x$ and in $y$"
        }
        Structure::Concave if has_mu => {
            "each $f$ is $L$-smooth, and $μ$-strongly concave in $y$, with $0 ≤ μ ≤ L$"
        }
        Structure::Concave => "each $f$ is $L$-smooth, and concave in $y$",
        Structure::Nonconcave => "each $f$ is $L$-smooth",
        Structure::Lojasiewicz => {
            "each $f$ is $L$-smooth, and $‖∇ᵧF‖² ≥ 2μ(Φ − F)$ on $X$ and a whole $Y$, with $0 < μ ≤ L$"
        }
        Structure::Operator => "the $V$ of each sample is $ℓ$-Lipschitz",
    }];
    all.extend(match class.monotonicity() {
        Monotonicity::Any => None,
        Monotonicity::Monotone => Some("it has $⟨V(a) − V(b), a − b⟩ ≥ 0$"),
        Monotonicity::Cocoercive => Some("it has $⟨V(a) − V(b), a − b⟩ ≥ ‖V(a) − V(b)‖²/ℓ$"),
    });
    let minty = "$V$ is 0 at the point $minty$ of $X × Y$, and $⟨V(a), a − minty⟩ ≥ −ρ‖V(a)‖²$";
    all.extend(class.is_weak_minty().then_some(minty));
    all
}

/// Assumption 2.1, as far as the claim can tell.
fn standing(graph: &Graph) -> Vec<Implied> {
    let sets = match Side::BOTH.map(|side| graph.is_whole(side)) {
        [false, false] => Some("$X$ and $Y$ are convex and compact"),
        [false, true] => Some("$X$ is convex and compact"),
        [true, false] => Some("$Y$ is convex and compact"),
        [true, true] => None,
    };
    let bounds: &[_] = match graph.class.is_operator() {
        true => &[
            (
                Constant::G,
                "the $V$ of each sample has a norm of at most $G$ on $X × Y$",
            ),
            (
                Constant::Sigma,
                "the $V$ of a sample has a variance of at most $σ²$ on $X × Y$",
            ),
        ],
        false => &[
            (Constant::Ell, "$∇f$ is $ℓ$-Lipschitz, with $L ≤ ℓ ≤ 2L$"),
            (
                Constant::Block(Block::Xx),
                "$∇ₓf$ is $L_xx$-Lipschitz in $x$, with $L_xx ≤ L$ and no modulus in $x$ above it",
            ),
            (
                Constant::Block(Block::Xy),
                "$∇ₓf$ is $L_xy$-Lipschitz in $y$, and $∇ᵧf$ in $x$, with $L_xy ≤ L$",
            ),
            (
                Constant::Block(Block::Yy),
                "$∇ᵧf$ is $L_yy$-Lipschitz in $y$, with $L_yy ≤ L$ and no modulus in $y$ above it",
            ),
            (Constant::G, "$‖∇f‖ ≤ G$ on $X × Y$"),
            (Constant::Sigma, "$E‖∇f − ∇F‖² ≤ σ²$ on $X × Y$"),
        ],
    };
    let stated = graph.stated(&graph.roots());
    let is_stated = |constant| {
        stated
            .iter()
            .any(|it| graph.nodes[*it].op == Op::Constant(constant))
    };
    let named = bounds.iter().filter(|it| is_stated(it.0));
    let mut all = of_class(graph);
    all.extend(sets);
    all.extend(named.map(|it| it.1));
    all.into_iter().map(|it| Implied::new(it, None)).collect()
}

/// Each hypothesis that a word brings along, with that word.
fn of_words(graph: &Graph) -> Vec<Implied> {
    let is_open = |side: Side| graph.class.modulus(side) == Modulus::Any;
    let is_convex = graph.is_convex();
    let needs_minimum =
        |node: &Node| node.op == Op::Quantity(Quantity::LeastValue) && graph.is_whole(Side::X);
    let needs_mu_x =
        |node: &Node| graph.needs_modulus(node, Side::X) || (is_convex && needs_minimum(node));
    let is_strong_in_x = !is_open(Side::X) || graph.nodes.iter().any(needs_mu_x);
    let takes_lambda = |node: &Node| match node.op {
        Op::Quantity(quantity) => quantity.takes_lambda(),
        _ => node.op == Op::Constant(Constant::Lambda),
    };
    let needs_mu = |node: &Node| graph.needs_modulus(node, Side::Y);
    let names_mu_x = |node: &Node| node.op == Op::Constant(Constant::MuX);
    let minimizes = |node: &Node| matches!(node.op, Op::Quantity(it) if it.minimizes());
    let takes_nu = |node: &Node| matches!(node.op, Op::Regularize | Op::Constant(Constant::Nu));

    let mut implied = Vec::new();
    let mut imply = |is_cause: &dyn Fn(&Node) -> bool, hypothesis| {
        let word = match graph.nodes.iter().find(|it| is_cause(it)).map(|it| &it.op) {
            None => return,
            Some(Op::Quantity(quantity)) => quantity.name(),
            Some(Op::Constant(constant)) => constant.name(),
            Some(_) => "nu",
        };
        implied.push(Implied::new(hypothesis, Some(word)));
    };
    if is_open(Side::Y) {
        imply(&needs_mu, "$μ > 0$");
    }
    if is_open(Side::X) {
        let hypothesis = "each $f$ is $μ_x$-strongly convex in $x$, with $μ_x > 0$";
        imply(&needs_mu_x, hypothesis);
    }
    imply(
        &names_mu_x,
        "each $f$ is convex in $x$, with the modulus $μ_x$",
    );
    if !is_strong_in_x && !graph.class.is_convex() {
        imply(&minimizes, "each $f$ is convex in $x$");
    }
    if !is_convex {
        imply(&needs_minimum, "$Φ$ grows without bound");
    }
    imply(&takes_lambda, "$0 < λ < 1/L$");
    imply(&takes_nu, "$ν > 0$");
    let step = match graph.class.is_monotone() {
        true => "the step of a resolvent is above 0",
        false => "the step of a resolvent is between 0 and $1/ℓ$",
    };
    imply(&|node| node.op == Op::Quantity(Quantity::Resolvent), step);
    implied.extend(
        graph
            .saddles
            .map(|_| Implied::new("each $f$ is convex in $x$", Some("saddles"))),
    );
    implied
}

/// `graphs` are those at the ends of the ranges, the largest first.
pub(super) fn implied<'a>(
    graphs: &[&Graph],
    arguments: impl Iterator<Item = &'a Phrase>,
) -> Vec<Implied> {
    let standing = standing(graphs[0]).into_iter();
    let of_words = graphs.iter().flat_map(|graph| of_words(graph));
    let arguments = arguments.map(|phrase| Implied {
        phrase: phrase.clone(),
        word: None,
        is_argument: true,
    });
    let mut all = Vec::<Implied>::new();
    for it in standing.chain(of_words).chain(arguments) {
        let is_same =
            |known: &Implied| known.phrase.text == it.phrase.text && known.word == it.word;
        if !all.iter().any(is_same) {
            all.push(it);
        }
    }
    all
}

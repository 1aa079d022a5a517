//! The words for a class of problems, and the words that a class has no meaning for.

use super::builder::{Builder, Typed};
use super::graph::{Constant, Graph, Id, Node, Op, Quantity, Type};
use crate::syntax::{Expr, Name, Parsed, Span, fault};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Assumption, Modulus, Monotonicity, Structure};

/// In small letters, with a space for a hyphen.
const CLASSES: [(&[&str], Assumption); 9] = [
    (&["convex", "convex concave"], Assumption::CONVEX),
    (&["bilinear"], Assumption::Bilinear),
    (&["pl", "pł"], Assumption::Structure(Structure::Lojasiewicz)),
    (
        &["nonconcave", "non concave"],
        Assumption::Structure(Structure::Nonconcave),
    ),
    (&["operator"], Assumption::Structure(Structure::Operator)),
    (
        &["monotone"],
        Assumption::Monotonicity(Monotonicity::Monotone),
    ),
    (
        &["cocoercive", "co coercive"],
        Assumption::Monotonicity(Monotonicity::Cocoercive),
    ),
    (&["weak_minty", "weak minty"], Assumption::WeakMinty),
    // Every problem is, so it assumes nothing.
    (&["smooth"], Assumption::NOTHING),
];

pub fn class_named(words: &str) -> Option<Assumption> {
    let words = words.to_lowercase();
    let found = CLASSES.iter().find(|it| it.0.contains(&words.as_str()));
    found.map(|it| it.1)
}

impl Builder<'_> {
    /// A maximiser that is sought from an input of its own name.
    pub fn any_maximizer(&mut self, name: &Name, typed: &Expr) -> Parsed<Typed> {
        let x = self.expression(typed)?;
        let x = self.expect(x, Type::Vector(Side::X))?;
        self.refuse_random(x, "the x of `maximizers`")?;
        self.note_argument(typed, x);
        let args = [
            self.push(Op::Population, &[], Type::Objective, name.span)?,
            self.point(x)?,
            self.any_point(name.text.clone(), Side::Y, name.span)?,
        ];
        let span = (name.span.0, typed.span.1);
        self.graph.starts.push(name.text.clone());
        self.push(
            Op::Quantity(Quantity::AnyMaximizer),
            &args,
            Type::Vector(Side::Y),
            span,
        )
    }

    /// The same for a solution.
    pub fn any_solution(&mut self, name: &Name, is_saddle: bool, span: Span) -> Parsed<Typed> {
        self.graph
            .starts
            .extend(["x", "y"].map(|it| format!("{}.{it}", name.text)));
        if is_saddle {
            self.graph.saddles = Some(span);
            self.graph.assume(Assumption::CONVEX, span);
        }
        let args = [
            self.push(Op::Population, &[], Type::Objective, name.span)?,
            self.any_pair(name)?,
        ];
        self.push(Op::Quantity(Quantity::AnySolution), &args, Type::Pair, span)
    }
}

/// What is wrong, and what to do about it.
type Objection = (String, &'static str);

const NO_F: &str = "an operator has no F, and nothing that is made from it. Its words are `V`, `ell`, `solutions`, `resolvent` and `residual`";
const NO_PROX: &str = "the prox is certified for a concave F only";
const ONLY_THE_POPULATION: &str =
    "only the population is PL, so no other objective need have a maximum";
const NO_MAXIMUM: &str = "there may be no maximum; drop `Y unconstrained`, or assume `PL`";
const MAXIMIZERS: &str = "write `for w in maximizers(x)`";

fn word(node: &Node) -> &'static str {
    match node.op {
        Op::Constant(constant) => constant.name(),
        Op::Quantity(quantity) => quantity.name(),
        _ => "_nu",
    }
}

fn for_an_operator(node: &Node) -> Option<&'static str> {
    use Constant::{Block, Kappa, L, Lambda, Mu, MuX};
    match node.op {
        Op::Constant(L | Block(_)) => {
            Some("it bounds the Hessian of f. The constant of V is `ell`")
        }
        Op::Constant(Mu | MuX | Kappa) => Some(
            "it is a modulus of f. For strong monotonicity, assume `dot(V(a) - V(b), a - b) >= m * norm(a - b)^2` at the points that matter",
        ),
        Op::Constant(Lambda) | Op::Regularize => Some(NO_F),
        Op::Quantity(quantity) if !quantity.is_of_the_field() => Some(NO_F),
        _ => None,
    }
}

fn without_concavity(graph: &Graph, node: &Node) -> Option<&'static str> {
    let is_pl = graph.class.structure() == Structure::Lojasiewicz;
    let Op::Quantity(quantity) = node.op else {
        let is_modulus = matches!(node.op, Op::Constant(Constant::Mu | Constant::Kappa));
        return (is_modulus && !is_pl)
            .then_some("with no concavity there is no μ; `assume PL` gives one");
    };
    let takes_maximum = quantity.maximizes()
        || [
            Quantity::GradPhi,
            Quantity::AnyMaximizer,
            Quantity::NearestMaximizer,
        ]
        .contains(&quantity);
    let is_population = graph.nodes[node.args[0]].op == Op::Population;
    match quantity {
        Quantity::Maximizer => Some(MAXIMIZERS),
        Quantity::Saddle => {
            Some("there may be none; `for s in solutions` gives the stationary points")
        }
        Quantity::GradPhi if !is_pl => {
            Some("Φ may have kinks; `grad_x(x, w)` is a subgradient for each w in `maximizers(x)`")
        }
        _ if quantity.takes_lambda() => Some(NO_PROX),
        _ if takes_maximum && is_pl && !is_population => Some(ONLY_THE_POPULATION),
        _ if takes_maximum && !is_pl && graph.is_whole(Side::Y) => Some(NO_MAXIMUM),
        _ => None,
    }
}

fn objection(graph: &Graph, node: &Node) -> Option<Objection> {
    let class = graph.class;
    let needs = |class: &str, advice| {
        Some((
            format!("`{}` is a word of {class} problems", word(node)),
            advice,
        ))
    };
    let (name, advice) = match (&node.op, class.structure()) {
        (Op::Constant(Constant::Rho) | Op::Quantity(Quantity::Minty), _)
            if !class.is_weak_minty() =>
        {
            return needs(
                "weak Minty",
                "write `assume weak_minty`, or give the name a meaning with `for` or `let`",
            );
        }
        (Op::Quantity(Quantity::NearestMaximizer), it) if it != Structure::Lojasiewicz => {
            return needs("PL", "write `assume PL`");
        }
        (Op::Quantity(Quantity::Minty), _) if graph.nodes[node.args[0]].op != Op::Population => {
            return Some((
                "only the population has a `minty`".into(),
                "drop the suffix",
            ));
        }
        (Op::Quantity(Quantity::Resolvent), _)
            if graph.nodes[node.args[0]].op == Op::Regularize =>
        {
            return Some((
                "a `resolvent` takes no regulariser".into(),
                "drop the suffix `_nu`",
            ));
        }
        (_, Structure::Concave) => return None,
        (_, Structure::Operator) => ("an operator", for_an_operator(node)?),
        (_, Structure::Lojasiewicz) => ("a PL problem", without_concavity(graph, node)?),
        (_, Structure::Nonconcave) => ("a nonconcave problem", without_concavity(graph, node)?),
    };
    let detail = match advice {
        NO_MAXIMUM => " on a whole Y",
        ONLY_THE_POPULATION => " with a suffix",
        _ => "",
    };
    Some((
        format!("`{}` cannot be used for {name}{detail}", word(node)),
        advice,
    ))
}

fn refuse_clashes(graph: &Graph) -> Parsed<()> {
    let class = graph.class;
    if let Some(span) = graph.saddles.filter(|_| !class.is_concave()) {
        let message = "`saddles` needs an F that is convex and concave";
        return fault(
            span,
            message,
            "the solutions of the variational inequality are `solutions`",
        );
    }
    for &(assumption, span) in &graph.assumptions {
        let is_about_f = match assumption {
            Assumption::Structure(structure) => structure != Structure::Operator,
            Assumption::Convexity(_) | Assumption::Modulus(..) | Assumption::Bilinear => true,
            _ => false,
        };
        let is_about_mu = matches!(
            assumption,
            Assumption::Modulus(Side::Y, _) | Assumption::Bilinear
        );
        if class.is_operator() && is_about_f {
            return fault(span, "this cannot be assumed of an operator", NO_F);
        }
        if class.structure() == Structure::Nonconcave && is_about_mu {
            return fault(
                span,
                "this is about concavity, which `nonconcave` drops",
                "keep one of them",
            );
        }
    }
    let last = graph.assumptions.last().map_or((0, 0), |it| it.1);
    match Side::BOTH
        .iter()
        .any(|it| class.modulus(*it) == Modulus::Neither)
    {
        true => fault(
            last,
            "no case is in all these classes: a modulus would be both 0 and positive",
            "keep one of them",
        ),
        false => Ok(()),
    }
}

/// `defined` has the values of the claim's `for` and `let`.
pub(super) fn refuse_foreign_words(graph: &Graph, defined: &[Id]) -> Parsed<()> {
    refuse_clashes(graph)?;
    let is_own_ell = |it: &&Node| matches!(&it.op, Op::Ranged(range) if range.name == "ell");
    let named_ell = graph
        .lets
        .iter()
        .find(|it| it.0 == "ell")
        .map(|it| &graph.nodes[it.1]);
    if let Some(node) = graph
        .nodes
        .iter()
        .find(is_own_ell)
        .or(named_ell)
        .filter(|_| graph.class.is_operator())
    {
        return fault(
            node.span,
            "`ell` cannot be defined for an operator",
            "it is the constant of V; limit it with `assume`",
        );
    }
    let stated = graph.stated(&[&graph.roots()[..], defined].concat());
    for (id, node) in graph.nodes.iter().enumerate() {
        // After `near` it only sets a scale.
        let is_a_scale = node.op == Op::Constant(Constant::L) && !stated.contains(&id);
        if let Some((message, advice)) = objection(graph, node).filter(|_| !is_a_scale) {
            return fault(node.span, message, advice);
        }
    }
    match graph
        .assumptions
        .first()
        .filter(|_| graph.cites_hessian && graph.class.is_operator())
    {
        Some((_, span)) => fault(
            *span,
            "a step is `by hessian`, and an operator has none",
            NO_F,
        ),
        None => Ok(()),
    }
}

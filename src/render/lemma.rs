//! A claim as the statement of a lemma, with its hypotheses in words.

use super::amsmath::{Document, all_of};
use super::argument::Page;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Assumption;
use minimax_check_lang::row;
use minimax_check_lang::text::graph::{
    Binder, Constant, Function, Graph, Op, Quantity, Type, Variable,
};
use minimax_check_lang::text::{Line, Phrase, class_named};
use minimax_check_proof::algebra::Region;

/// What an operation is, for a reader of the paper's field.
fn meaning(graph: &Graph, op: &Op) -> Option<&'static str> {
    Some(match op {
        Op::Constant(Constant::Kappa) => "$κ = L/μ$",
        Op::Constant(Constant::D_X) => "$D_X$ bounds $‖x‖²$ on $X$",
        Op::Constant(Constant::D_Y) => "$D_Y$ bounds $‖y‖²$ on $Y$",
        Op::Constant(Constant::Diameter(_)) => "$diam$ is the diameter",
        Op::Variable(Variable::Dataset) => {
            "an index $S$ puts the mean over a dataset $S$ of $n$ independent samples for $F$"
        }
        Op::Variable(Variable::Neighbour) => "$S2$ is $S$ with one sample replaced",
        Op::Algorithm(_) => {
            "an algorithm maps a dataset and a random seed to a pair, and has one seed for $S$ and $S2$"
        }
        Op::Bind(Binder::Draws) => "$E_A$ is the mean over the draws alone",
        Op::Bind(Binder::Worst) => "$worst$ is the supremum over $S$ and $S2$",
        Op::AnyNet(_) | Op::Function(Function::Net) => {
            "a net of radius $u$ is a finite part of $X$ that comes within $u$ of each point of $X$"
        }
        Op::Regularize => "an index $ν$ subtracts $ν‖y‖²/2$ from the objective",
        Op::Function(Function::Project(_)) => "$proj_X$ and $proj_Y$ are the projections",
        Op::Function(Function::ProjectPair) => "$proj$ is the projection onto $X × Y$",
        Op::Pair | Op::Part(_) => "a pair $z$ has the parts $z.x$ and $z.y$",
        Op::Quantity(Quantity::Field) if graph.class.is_operator() => return None,
        Op::Quantity(Quantity::AnyMaximizer | Quantity::NearestMaximizer) => {
            "a maximiser at $x$ is one of $F(x, ·)$ over $Y$"
        }
        Op::Quantity(Quantity::AnySolution) => {
            "a solution or a saddle point $s$ has $⟨V(s), z − s⟩ ≥ 0$ for each $z$ of $X × Y$"
        }
        Op::Quantity(Quantity::Resolvent) => {
            "$resolvent(p, η)$ is the $u$ with $u = proj(p − ηV(u))$"
        }
        Op::Quantity(Quantity::Residual) => {
            "$residual(p)$ is the distance from $−V(p)$ to the normal cone at $p$"
        }
        Op::Quantity(Quantity::Field) => "$V = (∇ₓF, −∇ᵧF)$",
        Op::Quantity(Quantity::Mixed) => {
            "$mixed$ has for each player the mean, along its own move, of the change that the other's move makes in its gradient"
        }
        Op::Function(Function::Replaced | Function::ReplacedAmong) => {
            "$replaced$ is 1 if $S$ and $S2$ differ at an index that is drawn, and else 0"
        }
        Op::Quantity(Quantity::Maximizer) => "$y*(x)$ maximises $F(x, ·)$ over $Y$",
        Op::Quantity(Quantity::Minimizer) => "$x*(y)$ minimises $F(·, y)$ over $X$",
        Op::Quantity(Quantity::Saddle) => "$saddle$ is the saddle point of $F$",
        Op::Quantity(Quantity::Psi) => "$Ψ(y)$ is the minimum of $F(·, y)$ over $X$",
        Op::Quantity(Quantity::Gap) => "$gap$ is the duality gap",
        Op::Quantity(Quantity::Phi | Quantity::GradPhi) => {
            "$Φ(x)$ is the maximum of $F(x, ·)$ over $Y$"
        }
        Op::Quantity(Quantity::LeastValue) => "$Φ_(min)$ is the minimax value",
        Op::Quantity(Quantity::Prox | Quantity::Envelope | Quantity::GradEnvelope) => {
            "$prox(x)$ minimises the maximum of $F(u, ·)$ plus $‖u − x‖²/(2λ)$ over $u ∈ X$, and $Φ^λ(x)$ is that minimum"
        }
        _ => return None,
    })
}

fn notation(graph: &Graph) -> Phrase {
    let mut meanings = vec![
        "$F$ is the mean of $f(·, ·; ξ)$ over the samples $ξ$",
        "$L$ bounds the Lipschitz constants of $∇ₓf$ and $∇ᵧf$ in $x$ and in $y$",
    ];
    if graph.class.is_operator() {
        meanings = vec!["$V$ is the mean of the fields of the samples"];
    }
    for meaning in graph.nodes.iter().filter_map(|it| meaning(graph, &it.op)) {
        if !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }
    all_of(meanings.into_iter().map(Phrase::sentence).collect(), "; ")
}

/// The points that the claim takes with no `for`.
fn free_points(graph: &Graph, lines: &[Line]) -> Vec<Phrase> {
    let mut members = Vec::new();
    for set in [Type::Vector(Side::X), Type::Vector(Side::Y), Type::Pair] {
        let mut names = Vec::new();
        for node in &graph.nodes {
            let Op::Point(name, _) = &node.op else {
                continue;
            };
            let pair = name.split_once('.').map(|it| (it.0, Type::Pair));
            let (name, kind) = pair.unwrap_or((name, node.kind));
            let name = Phrase::name(name);
            let start = format!("{} in ", name.text);
            let binds = |it: &Line| it.keyword == "for" && it.rest.text.starts_with(&start);
            if kind == set && !lines.iter().any(binds) && !names.contains(&name) {
                names.push(name);
            }
        }
        let set = match set {
            Type::Vector(side) => format!(" ∈ {side:?}"),
            _ => " ∈ X × Y".into(),
        };
        members.extend((!names.is_empty()).then(|| row![Phrase::list(names), set]));
    }
    members
}

/// The statements of one kind that stand in a row, as one sentence.
fn sentence(document: &mut Document, lines: &[&Line]) {
    let spoken = |line: &&Line| match line.rest.text.split_once(' ') {
        None if line.rest.text == "convex" => Phrase::sentence("each $f$ is convex in $x$"),
        Some((set, "unconstrained")) => Phrase::sentence(&format!("${set}$ is the whole space")),
        _ => line.rest.clone(),
    };
    let formulas = Vec::from_iter(lines.iter().map(spoken));
    match lines[0].keyword {
        "assume" => document.clause("Assume that", formulas, "."),
        "for" | "let" => document.clause("Let", formulas, "."),
        "def" => document.clause("Define", formulas, "."),
        "draw" => document.clause("Draw, afresh and independently,", formulas, "."),
        "iterate" => document.clause("Repeat the following for", formulas, "."),
        "invariant" => document.clause("The proof shows that throughout", formulas, "."),
        "end" => document.line("Afterwards an index names the step after which a value is taken."),
        _ => document.clause("Set in turn", formulas, "."),
    }
}

impl Page<'_> {
    pub(super) fn lemma(&self, document: &mut Document) {
        let graph = self.written.graph();
        let typeset = &self.written.typeset;
        let (early, late): (Vec<_>, Vec<_>) =
            typeset.implied.iter().partition(|it| !it.is_argument);
        let early = Vec::from_iter(early.iter().map(|it| it.phrase.clone()));
        document.say("Suppose that {}.", all_of(early, "; "));
        let points = free_points(graph, &typeset.lines);
        if !points.is_empty() {
            document.say("Let {}.", all_of(points, ", "));
        }
        let mut implied = typeset.implied.iter();
        let is_convex = implied.any(|it| it.phrase.text.contains("convex in x"));
        let mut statements = Vec::from_iter(typeset.lines.iter().filter(|it| !it.is_relation()));
        statements.retain(|it| !is_convex || it.rest.text != "convex");
        // The standing assumptions have said what any other class is.
        statements.retain(|it| {
            it.keyword != "assume"
                || class_named(&it.rest.text).is_none_or(|it| it == Assumption::CONVEX)
        });
        for lines in statements.chunk_by(|a, b| a.keyword == b.keyword && a.depth == b.depth) {
            sentence(document, lines);
        }
        let late = late.iter().map(|it| &it.phrase).chain(self.hypotheses);
        let late = Vec::from_iter(late.cloned());
        if !late.is_empty() {
            document.say("Assume also that {}.", all_of(late, "; "));
        }

        // What was proved may be one link, or have a scale.
        let scale = Region::default().phrase(&self.checked.scale);
        let links = typeset.sides.iter().enumerate();
        let links = links.filter(|it| self.checked.link.is_none_or(|only| only == it.0 + 1));
        let link = |(_, [small, large]): (usize, &[Phrase; 2])| {
            let mut factors = Vec::from_iter((!self.checked.scale.is_one()).then(|| scale.clone()));
            factors.push(large.clone());
            row![small, " ≤ ", Phrase::product(factors, false)]
        };
        document.line("Then");
        document.display(links.map(link).collect(), ".");
        document.say("Here {}.", notation(graph));
    }
}

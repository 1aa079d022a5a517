//! Nothing is added in silence: each line of a proof must show from its claim that it says something.

use super::atom::{Sign, Sum};
use super::frame::{Frame, excess};
use super::known::Known;
use super::reading::{Condition, Context, Need, Reader};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Assumption, Modulus, Monotonicity, Structure};
use minimax_check_lang::syntax::{Parsed, Span, fault};
use minimax_check_lang::text::graph::{Constant, Graph, Id, Node, Op, Quantity};

/// Tries to show that a number is at least 0, or above 0 if the flag is set.
pub type Prover<'a> = &'a dyn Fn(&Frame, &Sum, bool) -> Option<Known>;

struct Showing<'a> {
    frame: &'a Frame,
    prover: Prover<'a>,
}

impl Context for Showing<'_> {
    fn require(&mut self, need: Need) -> Parsed<()> {
        // The range of a `for` in a proof starts at a number, and has no end.
        let is_range = |it: &Node| it.span == need.span && matches!(it.op, Op::Ranged(_));
        if self.frame.outline.graph.nodes.iter().any(is_range)
            || self.frame.shows(&need, self.prover)
        {
            return Ok(());
        }
        let advice = "show it in a step above, or let the claim assume it";
        fault(
            need.span,
            format!("it is not shown that {}", need.what),
            advice,
        )
    }
}

impl Frame {
    pub(super) fn shows(&self, need: &Need, prover: Prover) -> bool {
        let condition = &need.condition;
        if self.is_evident(condition) {
            return true;
        }
        let names = condition.names().into_iter();
        let taken = names.filter(|name| need.under.iter().any(|it| it.has(name)));
        let shows = |value: &Sum, is_strict: bool| {
            let known = prover(self, value, is_strict);
            let known = known.filter(|it| it.grounds.assumed == 0);
            known.is_some_and(|it| it.value == *value && (it.is_strict || !is_strict))
        };
        let is_derived = || match condition {
            Condition::AtLeastZero(it) => shows(it, false),
            Condition::AboveZero(it) | Condition::Power(it, _) => shows(it, true),
            Condition::Nonzero(it) => shows(it, true) || shows(&-it, true),
            Condition::Inside(side, point) => {
                let weights = self.convex_weights(*side, point);
                weights.is_some_and(|all| all.iter().all(|it| shows(it, false)))
            }
        };
        self.vary(taken).is_ok() && (self.assumed.contains(condition) || is_derived())
    }

    /// Whether the claim assumes that a modulus is positive, or implies it.
    fn is_strong(&self, side: Side) -> bool {
        let modulus = self
            .terms
            .constant([Constant::MuX, Constant::Mu][side as usize]);
        let graph = &self.outline.graph;
        let is_positive = self.terms.sign(&modulus) == Sign::Positive;
        graph.is_strong(side) || (is_positive && (side == Side::Y || graph.is_convex()))
    }

    /// The first thing that the words of some nodes imply of the problem, and the claim does not.
    pub(super) fn missing_class(
        &self,
        graph: &Graph,
        nodes: &[Id],
    ) -> Option<(Span, &'static str)> {
        let claim = &self.outline.graph;
        let is_a = |node: &Node, quantity| node.op == Op::Quantity(quantity);
        let is_least = |node: &Node| is_a(node, Quantity::LeastValue);
        let of_claim = claim.below(&claim.roots());
        let has_least = of_claim.iter().any(|it| is_least(&claim.nodes[*it]));
        let is_convex = claim.is_convex();
        let has_solution = claim
            .below(&claim.roots())
            .iter()
            .any(|it| is_a(&claim.nodes[*it], Quantity::AnySolution));
        let is_bounded = |side: Side| !claim.is_whole(side);
        let is_own = std::ptr::eq(graph, claim);
        let is_strong = Side::BOTH.map(|side| self.is_strong(side));
        graph.below(nodes).into_iter().find_map(|id| {
            let node = &graph.nodes[id];
            let missing = [
                (graph.needs_modulus(node, Side::Y) && !is_strong[1], "μ > 0"),
                (node.implies_convexity() && !is_convex, "convexity in x"),
                (
                    graph.needs_modulus(node, Side::X) && !is_strong[0],
                    "μₓ > 0",
                ),
                (
                    is_least(node) && graph.is_whole(Side::X) && !has_least,
                    "that Φ has a least value",
                ),
                (
                    is_a(node, Quantity::AnyMaximizer)
                        && !(is_own || is_bounded(Side::Y) || is_strong[1]),
                    "that there is a maximiser",
                ),
                (
                    is_a(node, Quantity::AnySolution)
                        && !(has_solution
                            || is_strong == [true; 2] && claim.class.is_concave()
                            || Side::BOTH.into_iter().all(is_bounded)),
                    "that there is a solution",
                ),
            ];
            missing.iter().find(|it| it.0).map(|it| (node.span, it.1))
        })
    }

    /// Whether each problem of the claim has a structure, with the same μ.
    pub(super) fn is_within(&self, structure: Structure) -> bool {
        let claim = &self.outline.graph;
        match (claim.class.structure(), structure) {
            (_, Structure::Operator) => true,
            (own, Structure::Nonconcave) => own != Structure::Operator,
            (Structure::Concave, Structure::Lojasiewicz) => {
                claim.is_whole(Side::Y) && self.is_strong(Side::Y)
            }
            (own, _) => own == structure,
        }
    }

    /// The same for what another claim assumes in words.
    pub(super) fn missing_assumption(&self, graph: &Graph) -> Option<Span> {
        let claim = &self.outline.graph;
        let is_met = |assumption: Assumption| match assumption {
            Assumption::Convexity(_) => claim.is_convex(),
            Assumption::Modulus(side, Modulus::Positive) => self.is_strong(side),
            Assumption::Modulus(side, modulus) => claim.class.modulus(side) == modulus,
            Assumption::Whole(side) => claim.is_whole(side),
            Assumption::Structure(structure) => self.is_within(structure),
            Assumption::Bilinear => claim.class.is_bilinear(),
            Assumption::Monotonicity(Monotonicity::Monotone) if claim.class.is_concave() => {
                claim.is_convex()
            }
            Assumption::Monotonicity(least) => claim.class.monotonicity() >= least,
            Assumption::WeakMinty => claim.class.is_weak_minty(),
        };
        graph
            .assumptions
            .iter()
            .find(|it| !is_met(it.0))
            .map(|it| it.1)
    }

    /// The values of some nodes of the proof, once their conditions are shown.
    pub(super) fn admit(&self, nodes: &[Id], prover: Prover) -> Parsed<Vec<Sum>> {
        let graph = &self.outline.graph;
        if let Some((span, missing)) = self.missing_class(graph, nodes) {
            let message = format!("this implies {missing}, which the claim does not assume");
            return fault(span, message, "a proof may add no assumption to its claim");
        }
        let mut values = self.values.borrow().clone();
        let mut reader = Reader {
            terms: &self.terms,
            graph,
            context: &mut Showing {
                frame: self,
                prover,
            },
            under: Vec::new(),
        };
        reader.read(nodes, &mut values)?;
        let admitted = nodes.iter().flat_map(|it| values[*it].clone()).collect();
        self.values.replace(values);
        Ok(admitted)
    }

    /// For each link of a step, its larger side less the smaller. The step, and each line of the proof
    /// above it, then has a value wherever the claim says something.
    pub fn goals(&self, step: usize, prover: Prover) -> Parsed<Vec<Sum>> {
        let step = &self.outline.steps[step];
        self.admit(
            &[
                &step.defined[..],
                step.assumed.as_flattened(),
                step.links.as_flattened(),
            ]
            .concat(),
            prover,
        )?;
        Ok(Vec::from_iter(
            step.links
                .iter()
                .map(|it| excess(*it, &self.values.borrow())),
        ))
    }

    /// The values after the `with` of one reason of a step.
    pub fn given(&self, step: usize, reason: usize, prover: Prover) -> Parsed<Vec<(String, Sum)>> {
        let given = &self.outline.steps[step].given[reason];
        let values = self.admit(&Vec::from_iter(given.iter().map(|it| it.1)), prover)?;
        Ok(given.iter().map(|it| it.0.clone()).zip(values).collect())
    }
}

//! What is to be shown for one link of a claim in one situation, and what may be used for it.

use super::goal::Goal;
use super::lift::Lift;
use super::number::NormSum;
use super::stop::{Lifted, Stop};
use crate::algebra::{Cut, Fraction, Region};
use crate::rules::expression::Expression;
use crate::rules::facts::{Assumed, Fact, Law, Rule};
use crate::rules::form::{Form, Symbol, Vector};
use crate::rules::laws::there_and_back;
use crate::rules::layout::{L, MU, THETAS};
use crate::rules::scene::Scene;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{Comparison, Span};
use minimax_check_lang::text::graph::{Constant, Graph, Id, Op, Type, Variable};
use std::sync::Arc;

/// The most inequalities that are listed.
const FACTS: usize = 1000;
/// A claim about pairs has every x with every y up to so many of those.
const GRID: usize = 9;

/// A link, and a part of the cases that it speaks of.
#[derive(Clone)]
pub struct Situation<'a> {
    pub graph: &'a Arc<Graph>,
    /// It counts from 0.
    pub link: usize,
    pub scale: &'a Fraction,
    pub region: Region,
    pub branches: Vec<(usize, bool)>,
}

#[derive(Clone, Debug)]
pub struct Obligation {
    pub region: Region,
    pub scene: Scene,
    pub goal: Goal,
    pub facts: Vec<Fact>,
    /// For each player, the least and the greatest. μ counts as 0 if the claim does not name it.
    pub curvature: [[Fraction; 2]; 2],
}

impl Situation<'_> {
    /// Two situations that cover this one. None if the cut is not one.
    pub fn cut(&self, cut: &Cut) -> Option<[Self; 2]> {
        Some(self.region.parts(cut)?.map(|region| Self {
            region,
            ..self.clone()
        }))
    }

    /// Two situations that cover this one.
    pub fn branch(&self, index: usize) -> [Self; 2] {
        [true, false].map(|is_first_larger| {
            let mut situation = self.clone();
            situation.branches.push((index, is_first_larger));
            situation
        })
    }

    fn names(&self, roots: &[Id], is_it: impl Fn(&Op) -> bool) -> bool {
        let below = self.graph.below(roots);
        below.into_iter().any(|id| is_it(&self.graph.nodes[id].op))
    }

    pub fn obligation(&self) -> Lifted<Obligation> {
        let Self { graph, region, .. } = self;
        let link = &graph.links[self.link];
        let mut roots = vec![link.sides.left, link.sides.right];
        roots.extend(
            graph
                .hypotheses
                .iter()
                .flat_map(|it| [it.sides.left, it.sides.right]),
        );

        let mut lift = Lift::new(graph, region, &self.branches);
        lift.has_neighbour = self.names(&roots, |op| *op == Op::Variable(Variable::Neighbour));
        let small = lift.run(link.sides.left)?;
        let large = lift.run(link.sides.right)?.scaled(self.scale);
        let goal = Goal::new(small, large, region, link.spans)?;
        let mut facts = self.assumed(&mut lift);
        let chosen = lift
            .orders
            .iter()
            .map(|(order, span)| self.implied(order.clone(), Rule::Chosen(*span), *span));
        facts.extend(chosen.flatten());

        let forms = facts
            .iter()
            .map(|fact| &fact.form)
            .chain(goal.pieces.iter().map(|it| &it.1));
        let scalar = |symbol| {
            if let Symbol::Scalar(scalar) = symbol {
                Some(scalar)
            } else {
                None
            }
        };
        let has_mu = self.names(&roots, |op| {
            matches!(op, Op::Constant(Constant::Mu | Constant::Kappa))
        });
        let form = goal.form();
        let is_theta = |&parameter: &usize| {
            let value = region.value(parameter);
            form.terms()
                .any(|term| term.1.variables().any(|it| it == parameter))
                && region.is_nonnegative(&value)
                && region.nonzero(value.top()).is_ok()
        };
        let parameter = |name| region.parameter(name).map(|it| region.value(it));
        let mu_x = parameter("mu_x").filter(|_| graph.names(&[Constant::MuX]));
        let ell = parameter("ell").filter(|_| graph.names(&[Constant::Ell]));
        let grid = lift.scene.points[0].len() * lift.scene.points[1].len();
        let has_pairs = graph.nodes.iter().any(|node| node.kind == Type::Pair);
        let mut class = Assumed {
            is_sparse: has_pairs && (ell.is_some() || grid > GRID),
            ell,
            scene: &lift.scene,
            region,
            curvature: [
                [
                    if graph.is_convex() {
                        mu_x.unwrap_or_default()
                    } else {
                        -region.value(L)
                    },
                    region.value(L),
                ],
                [
                    -region.value(L),
                    if has_mu { -region.value(MU) } else { 0.into() },
                ],
            ],
            scalars: forms.flat_map(Form::symbols).filter_map(scalar).collect(),
            thetas: (THETAS.start..region.0.len()).filter(is_theta).collect(),
        };
        let is_too_large = class.rules().nth(FACTS + FACTS / 2).is_some();
        class.is_sparse |= is_too_large;
        let rules: Vec<_> = class.rules().take(2 * FACTS).collect();
        if rules.len() < 2 * FACTS {
            let fact = |&rule| Fact::new(rule, class.statement(rule), class.scene);
            facts.extend(rules.iter().map(fact));
        }
        facts.retain(|fact| !fact.form.is_zero());
        if rules.len() == 2 * FACTS || facts.len() > FACTS {
            let reason = "it has too many points, which give over 1000 inequalities";
            return Err(Stop::Unsupported(link.spans[0], reason));
        }
        Ok(Obligation {
            region: region.clone(),
            curvature: class.curvature,
            scene: lift.scene,
            goal,
            facts,
        })
    }

    fn implied(&self, [small, large]: [NormSum; 2], rule: Rule, span: Span) -> Option<Fact> {
        let goal = Goal::new(small, large, &self.region, [span; 2]).ok()?;
        goal.is_implied().then(|| Fact::of_form(rule, goal.form()))
    }

    /// The hypotheses that can be lifted. To leave one out is safe.
    fn assumed(&self, lift: &mut Lift) -> Vec<Fact> {
        let mut facts = Vec::new();
        for hypothesis in &self.graph.hypotheses {
            let mut trial = lift.clone();
            let Some([Ok(small), Ok(large)]) =
                hypothesis.order().map(|it| it.map(|id| trial.run(id)))
            else {
                continue;
            };
            if small.parameter().and(large.parameter()).is_some() {
                continue;
            }
            let Some(fact) = self.implied(
                [small, large],
                Rule::Assumed(hypothesis.span, false),
                hypothesis.span,
            ) else {
                continue;
            };
            if hypothesis.comparison == Comparison::Equal {
                let negated = Rule::Assumed(hypothesis.span, true);
                facts.push(Fact::of_form(negated, -fact.form.clone()));
            }
            facts.push(fact);
            *lift = trial;
        }
        facts
    }
}

impl Obligation {
    /// The sum of two facts in few words, if they bound the curvature along one step, each way.
    pub fn there_and_back(&self, there: &Fact, back: &Fact) -> Option<Expression> {
        let Rule::Pair(law @ (Law::Lower | Law::Upper), side, [from, to]) = there.rule else {
            return None;
        };
        if back.rule != Rule::Pair(law, side, [to, from]) {
            return None;
        }
        let sum = there_and_back(law, side, [from, to], &self.curvature[side as usize]);
        let is_equal = (sum.expand(&self.scene) - there.form.clone() - back.form.clone()).is_zero();
        is_equal.then_some(sum)
    }

    /// Whether a proof from these facts holds only if Y has an interior.
    ///
    /// On a flat Y every rule holds for the part of ∇ᵧ that lies along Y. That is enough if the
    /// claim cannot tell that part from the whole.
    pub fn needs_interior<'a>(&self, used: impl Iterator<Item = &'a Fact> + Clone) -> bool {
        let is_gradient = |symbol: &Symbol| matches!(symbol, Symbol::Gradient(Side::Y, _));
        let points = &self.scene.points[Side::Y as usize];
        let is_along = |vector: Vector| {
            let total = vector
                .terms()
                .fold(Fraction::default(), |sum, term| sum + term.1);
            total.is_zero()
                && vector
                    .terms()
                    .all(|term| points.contains(&Vector::of(term.0)))
        };
        let is_blind = |form: &Form| {
            form.symbols()
                .filter(is_gradient)
                .all(|it| is_along(form.row(it)))
        };
        let mut own = used.clone().filter(|fact| {
            matches!(
                fact.rule,
                Rule::Assumed(..) | Rule::Chosen(_) | Rule::Mean(..)
            )
        });
        let is_safe = is_blind(&self.goal.form())
            && self.goal.bound.iter().all(is_blind)
            && own.all(|fact| is_blind(&fact.form))
            && !points
                .iter()
                .flat_map(Vector::terms)
                .any(|term| is_gradient(&term.0));
        !is_safe
            && !self.scene.whole[Side::Y as usize]
            && used
                .into_iter()
                .any(|fact| matches!(fact.rule, Rule::Pair(Law::Cocoercive, ..)))
    }
}

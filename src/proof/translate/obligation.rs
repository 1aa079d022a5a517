//! What is to be shown for one link of a claim in one situation, and what may be used for it.

use super::goal::Goal;
use super::lift::Lift;
use super::number::NormSum;
use super::parameters::region;
use super::runs::stays_inside;
use super::stop::{Lifted, unsupported};
use crate::algebra::{Cut, Fraction, Region};
use crate::certificate::{Division, Reading};
use crate::names::Names;
use crate::rules::form::{Form, Key, Vector};
use crate::rules::layout::{L, MU};
use crate::rules::rule::{Fact, Given, Ground, Setting};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::row;
use minimax_check_lang::syntax::{Comparison, Span};
use minimax_check_lang::text::graph::{Block, Constant, Graph, Op, Source, Variable};
use minimax_check_lang::text::{Phrase, Written};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most functions times points of X times points of Y.
const SITES: usize = 10_000;
const HESSIAN_SITES: usize = 6;

/// A link, and a part of the cases that it speaks of.
#[derive(Clone)]
pub struct Situation {
    /// That of its values of the whole numbers.
    pub graph: Arc<Graph>,
    /// It counts from 0.
    pub link: usize,
    pub scale: Fraction,
    pub region: Region,
    pub reading: Reading,
    /// For some `abs`, `min` and `max`, whether the first of its two candidates is the larger.
    pub branches: Vec<(usize, bool)>,
    /// A condition that rules it out, if it lies at an end of a range.
    pub avoided_by: Option<Phrase>,
}

#[derive(Clone, Debug)]
pub struct Obligation {
    pub setting: Setting,
    pub goal: Goal,
    /// What the claim calls its vectors.
    labels: Vec<(String, Option<Vector>)>,
}

impl Situation {
    /// Each link, or only the one with this number, for each value of the whole numbers in turn.
    pub fn all(
        written: &Written,
        only: Option<usize>,
        scale: &Fraction,
    ) -> Result<Vec<Self>, (Span, &'static str)> {
        let mut situations = Vec::new();
        for graph in written.graphs()? {
            stays_inside(&graph)?;
            let region = region(&graph, false);
            let links = (0..graph.links.len()).filter(|it| only.is_none_or(|only| only == it + 1));
            situations.extend(links.map(|link| Self {
                graph: graph.clone(),
                link,
                scale: scale.clone(),
                region: region.clone(),
                reading: Reading::default(),
                branches: Vec::new(),
                avoided_by: None,
            }));
        }
        Ok(situations)
    }

    /// The same link, before any division, in another reading.
    pub fn read(&self, reading: Reading) -> Self {
        Self {
            region: region(&self.graph, reading.roots),
            reading,
            ..self.clone()
        }
    }

    /// Situations that cover this one. None if the division is not one.
    pub fn divide(&self, division: &Division) -> Option<Vec<Self>> {
        let region = &self.region;
        let on = |region| Self {
            region,
            ..self.clone()
        };
        let parts = |cut| Some(Vec::from(region.parts(&cut)?.map(on)));
        match division {
            Division::Split { parameter, at } => {
                parts(Cut::At(region.place(parameter)?, region.read(at)?))
            }
            Division::End { parameter, upper } => {
                let [place, end] = [region.place(parameter)?, usize::from(*upper)];
                let mut parts = parts(Cut::End(place, end))?;
                parts[1].avoided_by = self.away_from(place, end);
                Some(parts)
            }
            Division::First { parameter } => {
                Some(region.after_first(region.place(parameter)?)?.map(on).into())
            }
            Division::Bound { parameter, index } => {
                Some(vec![on(region.bounded(region.place(parameter)?, *index)?)])
            }
            Division::Branch { index } => {
                let mut parts = vec![self.clone(); 2];
                parts[0].branches.push((*index, true));
                parts[1].branches.push((*index, false));
                Some(parts)
            }
        }
    }

    /// That a parameter is not at one of its ends here, in the claim's own words.
    fn away_from(&self, place: usize, end: usize) -> Option<Phrase> {
        let range = &self.region.ranges[place];
        let at = range.end(end)?;
        let whole = region(&self.graph, self.reading.roots);
        let sign = match range.meaning.is_none() && whole.ranges[place].end(end) == Some(at) {
            true => [" > ", " < "][end],
            false => " ≠ ",
        };
        let value = self.region.value(place).substitute(place, at);
        let relation = |name: &str, sign: &str, value: &Fraction| {
            row![Phrase::name(name), sign, self.region.phrase(value)]
        };
        let mut condition = relation(range.claimed(), sign, &value);
        for root in BTreeSet::from_iter(value.variables()) {
            if let Some((name, value)) = &self.region.ranges[root].meaning {
                condition = Phrase::fill("{} with {}", [condition, relation(name, " = ", value)]);
            }
        }
        Some(condition)
    }

    /// Whether the link or a hypothesis is built on such an operation.
    fn names(&self, is_it: impl Fn(&Op) -> bool) -> bool {
        let hypotheses = self.graph.hypotheses.iter().map(|it| &it.sides);
        let sides = hypotheses.chain([&self.graph.links[self.link].sides]);
        let roots = Vec::from_iter(sides.flat_map(|it| [it.left, it.right]));
        let below = self.graph.below(&roots);
        below.into_iter().any(|id| is_it(&self.graph.nodes[id].op))
    }

    /// The smaller and the larger side of the link, with the lift that holds their symbols.
    pub(crate) fn sides(&self) -> Lifted<(Lift<'_>, [NormSum; 2])> {
        let sides = &self.graph.links[self.link].sides;
        let mut lift = Lift::new(&self.graph, &self.region, &self.branches);
        lift.has_neighbour = self.names(|op| *op == Op::Variable(Variable::Neighbour));
        lift.has_extrema = self.reading.extrema;
        let small = lift.run(sides.left)?;
        let large = lift.run(sides.right)?.scaled(&self.scale);
        Ok((lift, [small, large]))
    }

    pub fn obligation(&self) -> Lifted<Obligation> {
        let Self { graph, region, .. } = self;
        let link = &graph.links[self.link];
        let (mut lift, sides) = self.sides()?;
        let goal = Goal::new(sides, region, link.spans)?;
        let mut givens = self.assumed(&mut lift);
        for (index, order, span) in &lift.orders {
            givens.extend(self.given(order.clone(), *span, Ground::Branch(*index, *span)));
        }
        for (index, extremum) in lift.scene.extrema.iter().enumerate() {
            let sign = Fraction::from(if extremum.is_least { 1 } else { -1 });
            let excess = |it| vec![(sign.clone(), it - &Form::of(Key::Extremum(index)))];
            let each = extremum.candidates.iter().map(excess);
            givens.extend(each.map(|it| Given::new(it, Ground::Extremum(index))));
        }
        for (index, number) in lift.scene.numbers.clone().into_iter().enumerate() {
            for Phi in number
                .least_of
                .iter()
                .flat_map(|F| lift.scene.primal_values(F))
            {
                let excess = vec![(1.into(), Phi - Form::of(Key::Number(index)))];
                givens.push(Given::new(excess, Ground::Least));
            }
            let itself = vec![(1.into(), Form::of(Key::Number(index)))];
            givens.extend(
                number
                    .is_nonnegative
                    .then(|| Given::new(itself, Ground::Sign)),
            );
        }
        lift.add_projections();
        if lift.scene.grid().nth(SITES).is_some() {
            return unsupported(link.spans[0], "it has too many points");
        }

        let has_mu = self.names(|op| matches!(op, Op::Constant(Constant::Mu | Constant::Kappa)));
        let named = |it: Constant| graph.names(&[it]).then(|| region.named(it.name()))?;
        let class = graph.class;
        let blocks = Block::ALL.map(|it| match it {
            Block::Xx | Block::Yy if class.is_bilinear() => 0.into(),
            _ => named(Constant::Block(it)).unwrap_or_else(|| region.value(L)),
        });
        let [xx, _, yy] = blocks.clone();
        let least_in_x = match graph.is_convex() {
            true if self.reading.drops_mu_x => 0.into(),
            true => named(Constant::MuX).unwrap_or_default(),
            false => -&xx,
        };
        let greatest_in_y = match has_mu || lift.scene.isotropic.is_some() {
            _ if !class.is_concave() => yy.clone(),
            true => -region.value(MU),
            false => 0.into(),
        };
        let in_x = [least_in_x, xx];
        let in_y = [-yy, greatest_in_y];
        let labels = lift.labels();
        let mut setting = Setting {
            region: region.clone(),
            scene: lift.scene,
            curvature: [in_x, in_y],
            ell: named(Constant::Ell).or_else(|| class.is_operator().then(|| region.value(L))),
            class,
            blocks,
            rho: named(Constant::Rho),
            givens,
            lengths: goal.lengths.clone(),
        };
        setting.define_residuals();
        setting.define_growth();
        if graph.cites_hessian {
            if setting.scene.visited.len() > HESSIAN_SITES {
                return unsupported(link.spans[0], "`hessian` takes gradients at up to 6 pairs");
            }
            setting.cite_hessian();
        }
        Ok(Obligation {
            setting,
            goal,
            labels,
        })
    }

    /// None unless small ≤ large makes a form nonnegative.
    fn given(&self, sides: [NormSum; 2], span: Span, ground: Ground) -> Option<Given> {
        let goal = Goal::new(sides, &self.region, [span; 2]).ok()?;
        goal.is_implied().then(|| Given::new(goal.pieces, ground))
    }

    /// The hypotheses that can be lifted. To leave one out is safe.
    fn assumed(&self, lift: &mut Lift) -> Vec<Given> {
        let mut givens = Vec::new();
        for hypothesis in &self.graph.hypotheses {
            let span = hypothesis.span;
            let ground = match hypothesis.source {
                Source::Typed => Ground::Hypothesis(span),
                Source::Invariant => Ground::Invariant,
                Source::Average => Ground::Average,
            };
            let mut trial = lift.clone();
            if let Some([Ok(small), Ok(large)]) =
                hypothesis.order().map(|it| it.map(|id| trial.run(id)))
                && small.parameter().and(large.parameter()).is_none()
                && let Some(mut given) = self.given([small, large], span, ground)
            {
                given.is_equation = hypothesis.comparison == Comparison::Equal;
                givens.push(given);
                *lift = trial;
            }
        }
        givens
    }
}

impl Obligation {
    pub fn names(&self) -> Names {
        Names::new(&self.setting, &self.labels)
    }

    /// Whether a proof from these facts holds only if this player's set has an interior.
    pub fn needs_interior(&self, side: Side, used: &[&Fact]) -> bool {
        let mut goals = vec![self.goal.form()];
        goals.extend(self.goal.bound.clone());
        self.setting.needs_interior(side, &goals, used)
    }
}

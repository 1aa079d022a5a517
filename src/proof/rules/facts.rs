//! The rules of a proof, and which of them apply where.

use super::expression::{Expression, Quantity};
use super::form::{Form, Scalar, Site, Symbol};
use super::scene::{Origin, Scene};
use crate::algebra::{Fraction, Region};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::Span;

/// What holds between two sites that differ in one player's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// The function lies above its tangent plus the least curvature.
    Lower,
    /// It lies below its tangent plus the greatest curvature.
    Upper,
    /// The gradient for this player is L-Lipschitz.
    Lipschitz(Side),
    /// Baillon–Haddad. It needs a Y with an interior.
    Cocoercive,
    /// The value is G-Lipschitz, with this parameter for the θ of ab ≤ (θa² + b²/θ)/2.
    Rise(usize),
    /// All that the two bounds on the curvature say. It needs a whole space.
    Interpolation,
}

/// What holds between two sites whichever of their points differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointLaw {
    /// The whole gradient is ℓ-Lipschitz.
    Lipschitz,
    /// The function lies within (ℓ/2)‖d‖² of its tangent.
    Lower,
    Upper,
    /// All that those say. It needs two whole spaces.
    Interpolation,
    /// The lower bound in x from the first and the upper bound in y from the second, which meet at
    /// the corner between them.
    Corner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// An optimum of the scene, against a point of its set.
    Optimal(usize, usize),
    /// The player who moves, and from where to where.
    Pair(Law, Side, [Site; 2]),
    Joint(JointLaw, [Site; 2]),
    Gradient(Site),
    Radius(Side, usize),
    Diameter(Side, [usize; 2]),
    /// A hypothesis of the claim. An equation is listed twice, the second time negated.
    Assumed(Span, bool),
    /// The case that an `abs`, `min` or `max` is in.
    Chosen(Span),
    /// A fresh sample's value is unbiased.
    UnbiasedValue(Site, bool),
    /// Its gradient's error is orthogonal to a symbol that does not depend on it.
    UnbiasedGradient(Site, Symbol, bool),
    Variance(Site),
    /// The same against σ.
    Noise(Site),
    /// A vector less its mean, which is this unknown, is orthogonal to a symbol that is not random.
    Mean(usize, Symbol, bool),
}

/// Something nonnegative.
#[derive(Clone, Debug)]
pub struct Fact {
    pub rule: Rule,
    pub statement: Expression,
    /// The statement, multiplied out.
    pub form: Form,
}

impl Fact {
    pub(crate) fn new(rule: Rule, statement: Expression, scene: &Scene) -> Self {
        Self {
            rule,
            form: statement.expand(scene),
            statement,
        }
    }

    pub(crate) fn of_form(rule: Rule, form: Form) -> Self {
        Self {
            rule,
            statement: Quantity::Expanded(form.clone()).into(),
            form,
        }
    }
}

/// The class of problems, as far as a goal needs it.
pub(crate) struct Assumed<'a> {
    pub scene: &'a Scene,

    /// For each player, the least and the greatest.
    pub curvature: [[Fraction; 2]; 2],
    /// The scalars that the claim names.
    pub scalars: Vec<Scalar>,
    pub region: &'a Region,
    /// Some parameters that are positive.
    pub thetas: Vec<usize>,
    /// ℓ, if the claim names it.
    pub ell: Option<Fraction>,
    /// Whether only the sites that the claim visits count, and not every x with every y.
    pub is_sparse: bool,
}

impl Assumed<'_> {
    fn sites(&self) -> impl Iterator<Item = Site> {
        let [xs, ys] = [0, 1].map(|side| self.scene.points[side].len());
        let grid = move |function| {
            (0..xs * ys).map(move |k| Site {
                function,
                points: [k / ys, k % ys],
            })
        };
        (0..self.scene.functions.len())
            .flat_map(grid)
            .filter(|site| self.counts(*site))
    }

    fn counts(&self, site: Site) -> bool {
        !self.is_sparse || self.scene.visited.contains(&site.points)
    }

    fn joint_rules(&self, from: Site) -> Vec<Rule> {
        let visited = &self.scene.visited;
        let mut rules = Vec::new();
        for &points in visited
            .iter()
            .filter(|it| **it != from.points && visited.contains(&from.points))
        {
            let is_diagonal = points[0] != from.points[0] && points[1] != from.points[1];
            let mut laws =
                Vec::from_iter((self.is_sparse && is_diagonal).then_some(JointLaw::Corner));
            if self.ell.is_some() {
                laws.extend((from.points < points).then_some(JointLaw::Lipschitz));
                match self.scene.whole {
                    _ if !is_diagonal => {}
                    [true, true] => laws.push(JointLaw::Interpolation),
                    _ => laws.extend([JointLaw::Lower, JointLaw::Upper]),
                }
            }
            rules.extend(
                laws.into_iter()
                    .map(|law| Rule::Joint(law, [from, Site { points, ..from }])),
            );
        }
        rules
    }

    /// The rules that apply. Their forms cost more, so they come one by one.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        let points = |side: Side| 0..self.scene.points[side as usize].len();
        let optimal = self
            .scene
            .optima
            .iter()
            .enumerate()
            .flat_map(move |(index, optimum)| {
                let others = points(optimum.side).filter(|it| *it != optimum.point);
                others.map(move |other| Rule::Optimal(index, other))
            });
        let named = Side::BOTH
            .into_iter()
            .filter(|side| self.scalars.contains(&Scalar::Radius(*side)));
        let radii = named.flat_map(move |side| points(side).map(move |it| Rule::Radius(side, it)));
        let measured = Side::BOTH
            .into_iter()
            .filter(|side| self.scalars.contains(&Scalar::Diameter(*side)));
        let diameters = measured.flat_map(move |side| {
            points(side).flat_map(move |b| (0..b).map(move |a| Rule::Diameter(side, [a, b])))
        });
        optimal
            .chain(radii)
            .chain(diameters)
            .chain(self.sites().flat_map(|site| self.rules_at(site)))
            .chain(self.means())
    }

    fn rules_at(&self, site: Site) -> Vec<Rule> {
        let has_G = self.scalars.contains(&Scalar::G);
        let mut rules = Vec::from_iter(has_G.then_some(Rule::Gradient(site)));
        for side in Side::BOTH {
            let from = site.points[side as usize];
            for to in (0..self.scene.points[side as usize].len()).filter(|to| *to != from) {
                let mut end = site;
                end.points[side as usize] = to;
                if !self.counts(end) {
                    continue;
                }
                let mut laws = vec![Law::Lower, Law::Upper];
                laws.extend(self.scene.whole[side as usize].then_some(Law::Interpolation));
                if from < to {
                    laws.extend(Side::BOTH.map(Law::Lipschitz));
                    laws.extend((side == Side::Y).then_some(Law::Cocoercive));
                }
                if has_G && side == Side::X {
                    laws.extend(self.thetas.iter().copied().map(Law::Rise));
                }
                rules.extend(
                    laws.into_iter()
                        .map(|law| Rule::Pair(law, side, [site, end])),
                );
            }
        }
        rules.extend(self.joint_rules(site));
        let source = self.scene.source_of(site.function);
        if source != 0 && source & self.scene.sources_of_points(site.points) == 0 {
            rules.extend(has_G.then_some(Rule::Variance(site)));
            rules.extend(
                self.scalars
                    .contains(&Scalar::Sigma)
                    .then_some(Rule::Noise(site)),
            );
            for is_negated in [false, true] {
                rules.push(Rule::UnbiasedValue(site, is_negated));
                let others = self
                    .symbols()
                    .filter(|it| self.scene.sources_of_symbol(*it) & source == 0);
                rules.extend(others.map(|it| Rule::UnbiasedGradient(site, it, is_negated)));
            }
        }
        rules
    }

    fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let unknowns = self.scene.unknowns.iter().enumerate();
        let gradients = self
            .sites()
            .flat_map(|site| Side::BOTH.map(|side| Symbol::Gradient(side, site)));
        unknowns
            .map(|(index, it)| Symbol::Unknown(it.side, index))
            .chain(gradients)
    }

    fn means(&self) -> impl Iterator<Item = Rule> {
        let unknowns = self.scene.unknowns.iter().enumerate();
        let means = unknowns.filter(|(_, it)| matches!(it.origin, Origin::Mean(_)));
        means.flat_map(|(index, _)| {
            let fixed = self
                .symbols()
                .filter(|it| self.scene.sources_of_symbol(*it) == 0);
            fixed.flat_map(move |it| {
                [false, true].map(|is_negated| Rule::Mean(index, it, is_negated))
            })
        })
    }
}

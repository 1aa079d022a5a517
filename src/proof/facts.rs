//! The valid inequalities, each as a form that is nonnegative. docs/proofs.md gives their reasons.

use super::form::{Form, Key, Scalar, Site, Symbol, Vector};
use super::layout::L;
use super::scene::{Origin, Scene};
use crate::algebra::{Fraction, Region};
use crate::enclosure::Side;
use crate::syntax::Span;

const SIDES: [Side; 2] = [Side::X, Side::Y];

/// What holds between two sites that differ in one player's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Law {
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    /// An optimum of the scene, against a point of its set.
    Optimal(usize, usize),
    /// The player who moves, and from where to where.
    Pair(Law, Side, [Site; 2]),
    Gradient(Site),
    Radius(Side, usize),
    /// A hypothesis of the claim. An equation is listed twice, the second time negated.
    Assumed(Span, bool),
    /// The case that an `abs`, `min` or `max` is in.
    Chosen(Span),
    /// A fresh sample's value is unbiased.
    UnbiasedValue(Site, bool),
    /// Its gradient's error is orthogonal to a symbol that does not depend on it.
    UnbiasedGradient(Site, Symbol, bool),
    Variance(Site),
    /// A vector less its mean, which is this unknown, is orthogonal to a symbol that is not random.
    Mean(usize, Symbol, bool),
}

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub rule: Rule,
    pub form: Form,
}

/// The class of problems, as far as a goal needs it.
pub(super) struct Class<'a> {
    pub scene: &'a Scene,

    /// For each player, the least and the greatest.
    pub curvature: [[Fraction; 2]; 2],
    /// The scalars that the claim names.
    pub scalars: Vec<Scalar>,
    pub region: &'a Region,
    /// Some parameters that are positive.
    pub thetas: Vec<usize>,
}

fn value(site: Site) -> Form {
    Form::of(Key::Value(site))
}

impl Class<'_> {
    fn sites(&self) -> impl Iterator<Item = Site> {
        let [xs, ys] = [0, 1].map(|side| self.scene.points[side].len());
        let grid = move |function| {
            (0..xs * ys).map(move |k| Site {
                function,
                points: [k / ys, k % ys],
            })
        };
        (0..self.scene.functions.len()).flat_map(grid)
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
        let named = SIDES
            .into_iter()
            .filter(|side| self.scalars.contains(&Scalar::Radius(*side)));
        let radii = named.flat_map(move |side| points(side).map(move |it| Rule::Radius(side, it)));
        optimal
            .chain(radii)
            .chain(self.sites().flat_map(|site| self.rules_at(site)))
            .chain(self.means())
    }

    fn rules_at(&self, site: Site) -> Vec<Rule> {
        let has_G = self.scalars.contains(&Scalar::G);
        let mut rules = Vec::from_iter(has_G.then_some(Rule::Gradient(site)));
        for side in SIDES {
            let from = site.points[side as usize];
            for to in (0..self.scene.points[side as usize].len()).filter(|to| *to != from) {
                let mut end = site;
                end.points[side as usize] = to;
                let mut laws = vec![Law::Lower, Law::Upper];
                if from < to {
                    laws.extend(SIDES.map(Law::Lipschitz));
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
        let source = self.scene.source_of(site.function);
        if source != 0 && source & self.scene.sources_of_points(site.points) == 0 {
            rules.extend(has_G.then_some(Rule::Variance(site)));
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
            .flat_map(|site| SIDES.map(|side| Symbol::Gradient(side, site)));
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

    fn gradient(&self, site: Site) -> Vector {
        SIDES
            .into_iter()
            .map(|side| self.scene.slope(side, site))
            .sum()
    }

    fn error(&self, site: Site) -> Vector {
        self.gradient(site) - self.gradient(self.scene.population(site))
    }

    /// The form of one of [`Self::rules`].
    pub fn form(&self, rule: Rule) -> Form {
        let scene = self.scene;
        let signed = |form: Form, is_negated| if is_negated { -form } else { form };
        match rule {
            Rule::Optimal(index, other) => {
                let optimum = &scene.optima[index];
                let points = &scene.points[optimum.side as usize];
                optimum
                    .normal
                    .dot(&(&points[optimum.point] - &points[other]))
            }
            Rule::Pair(law, side, sites) => self.pair(law, side, sites),
            Rule::Gradient(site) => Scalar::G.square() - self.gradient(site).square(),
            Rule::Radius(side, point) => {
                Scalar::Radius(side).square() - scene.points[side as usize][point].square()
            }
            Rule::UnbiasedValue(site, is_negated) => {
                signed(value(site) - value(scene.population(site)), is_negated)
            }
            Rule::UnbiasedGradient(site, other, is_negated) => {
                signed(self.error(site).dot(&Vector::of(other)), is_negated)
            }
            Rule::Variance(site) => {
                let samples = scene.functions[site.function]
                    .samples
                    .clone()
                    .unwrap_or_default();
                Scalar::G.square()
                    - self.gradient(scene.population(site)).square()
                    - samples * self.error(site).square()
            }
            Rule::Mean(index, other, is_negated) => {
                let unknown = &scene.unknowns[index];
                let Origin::Mean(vector) = &unknown.origin else {
                    unreachable!("not a mean")
                };
                let deviation = vector - &Vector::of(Symbol::Unknown(unknown.side, index));
                signed(deviation.dot(&Vector::of(other)), is_negated)
            }
            Rule::Assumed(..) | Rule::Chosen(_) => unreachable!("the claim gives its form"),
        }
    }

    fn pair(&self, law: Law, side: Side, [from, to]: [Site; 2]) -> Form {
        let step = self.scene.at(side, to) - self.scene.at(side, from);
        let gradient = |side, site| self.scene.slope(side, site);
        let change = |side| gradient(side, to) - gradient(side, from);
        let rise = value(to) - value(from);
        let [least, greatest] = &self.curvature[side as usize];
        match law {
            Law::Lower => rise - gradient(side, from).dot(&step) - least / 2 * step.square(),
            Law::Upper => gradient(side, from).dot(&step) + greatest / 2 * step.square() - rise,
            Law::Lipschitz(of) => self.region.value(L).pow(2) * step.square() - change(of).square(),
            Law::Cocoercive => {
                (change(side) - least * &step).dot(&(greatest * &step - change(side)))
            }
            Law::Rise(index) => {
                let theta = &self.region.value(index);
                theta / 2 * Scalar::G.square() + (theta * 2).recip() * step.square() - rise
            }
        }
    }
}

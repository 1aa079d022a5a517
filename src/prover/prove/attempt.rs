//! One attempt on one goal: samples, a support, a sharper bound if there is one, and weights.

use super::face::Setback;
use super::floats::approximate;
use super::local::{Local, NOISE};
use super::polynomials::Polynomials;
use super::simplest;
use super::system::{Affine, System, constant};
use super::task::{Rng, Sample, Task};
use minimax_check_core::enclosure::Side;
use minimax_check_proof::algebra::{Fraction, work};
use minimax_check_proof::{Form, Identity, Law, Rule, Scalar, Symbol, squares};
use nalgebra::DVector;
use rand::RngExt;
use std::ops::Range;

/// With up to this many inequalities, the sharp bound is sought among all of them, at so many
/// samples.
const FEW_FACTS: usize = 300;
const SHARP_SAMPLES: usize = 3;
/// The most inequalities of a proof that is sharpened, and the work that this may take.
const SHARP_SUPPORT: usize = 24;
const SHARPENING: u64 = 3_000_000;
/// The most terms of a sharper factor. A longer one is of no use to a reader.
const SHARP_TERMS: usize = 16;
/// How many sets of weights may fail the exact check, for one support.
const ROUNDINGS: usize = 3;
/// A proof of this length is short enough, and the work that a shorter one may take.
const SHORT: u64 = 100;
const SHORTENING: u64 = 1_500_000;
/// The points at which a support is tried, and the spread of the logarithms of their odds.
const EXTREMES: usize = 12;
const EXTREME: f64 = 4.0;

/// The samples of an attempt, and what it has learnt.
pub(super) struct Attempt<'a> {
    pub task: &'a Task<'a>,
    pub samples: Vec<Sample>,
    pub rng: Rng,
    /// The prices of the inequalities vary by up to this factor.
    pub jitter: f64,
    /// Whether a sharper bound is sought.
    pub sharpens: bool,
    /// Whether squares are given up to leave the weights less freedom.
    pub saves_squares: bool,
    /// Values that would have had to be nonnegative for a set of weights to pass.
    pub obstacles: Vec<Fraction>,
    /// Points at which a support was not enough.
    pub hard_points: Vec<Vec<f64>>,
}

/// About the digits and the letters of its weights and its squares.
fn length(identity: &Identity) -> u64 {
    let weights = identity
        .facts
        .iter()
        .map(|it| &it.0)
        .chain(identity.squares.iter().map(|it| &it.0));
    let vectors = identity
        .squares
        .iter()
        .flat_map(|it| it.1.terms())
        .map(|it| it.1);
    let terms = weights
        .chain(vectors)
        .flat_map(|it| [it.top(), it.bottom()])
        .flat_map(|it| it.terms());
    terms.map(|it| 1 + it.1.bits() / 3).sum()
}

/// The constant by which a rule bounds a sum of squares.
fn bounding(rule: Rule) -> Option<Scalar> {
    match rule {
        Rule::Gradient { .. } | Rule::Variance { .. } => Some(Scalar::G),
        Rule::Noise { .. } => Some(Scalar::Sigma),
        Rule::Radius { point } => Some(Scalar::Radius(point.0)),
        Rule::Diameter { from, .. } => Some(Scalar::Diameter(from.0)),
        _ => None,
    }
}

impl Attempt<'_> {
    /// The error is the place of a sample at which all inequalities are not enough.
    pub fn run(&mut self) -> Result<Option<Identity>, usize> {
        let task = self.task;
        let all = Vec::from_iter(&task.facts);
        let everywhere = 0..self.samples.len();
        // Cocoercivity may cost a hypothesis, so it is first left out where it would.
        let costly = Side::BOTH
            .into_iter()
            .filter(|it| task.obligation.needs_interior(*it, &all));
        let costly = Vec::from_iter(costly);
        let is_free = |it: &usize| {
            costly
                .iter()
                .all(|side| !all[*it].rule.is_cocoercive(*side))
        };
        let mut allowed = Vec::from_iter((0..all.len()).filter(is_free));
        let mut support = self.support(&task.goal, &allowed, everywhere.clone(), Vec::new());
        if support.is_err() && !costly.is_empty() {
            allowed = Vec::from_iter(0..all.len());
            support = self.support(&task.goal, &allowed, everywhere, Vec::new());
        }
        let mut support = support?;
        // What is enough at mild samples often is not near the ends of the ranges.
        for _ in 0..task.parameters.len().min(1) * EXTREMES {
            let point = task.point(&task.odds(&task.parameters, EXTREME, &mut self.rng));
            let sample = task.sample_at(point);
            if !task.is_enough(&task.goal, &sample, &support) {
                self.samples.insert(0, sample);
                support = self.support(&task.goal, &allowed, 0..self.samples.len(), support)?;
                self.samples.rotate_left(1);
            }
        }

        if let Some(bound) = &task.obligation.goal.bound
            && self.sharpens
            && (1..=SHARP_SUPPORT).contains(&support.len())
            && squares(bound.clone(), task.region).is_ok()
        {
            let sharper = work::within(SHARPENING.min(work::left() / 3), || {
                self.sharpen(bound, &allowed, &support)
            });
            if let Some(identity) = sharper.flatten() {
                return Ok(Some(identity));
            }
        }
        let mut identities = Vec::new();
        for saves_squares in [self.saves_squares, !self.saves_squares] {
            self.saves_squares = saves_squares;
            // The other way is tried for a shorter proof, and not for long.
            let share = if identities.is_empty() {
                u64::MAX
            } else {
                SHORTENING
            };
            match work::within(share.min(work::left() - work::left() / 8), || {
                self.weights(None, &support)
            }) {
                Some(Ok(identity)) => identities.push(identity),
                Some(Err(Setback::At(point))) if identities.is_empty() => {
                    self.hard_points.push(point)
                }
                _ => {}
            }
            if identities.iter().all(|it| length(it) <= SHORT) {
                break;
            }
        }
        Ok(identities.into_iter().min_by_key(length))
    }

    /// The sharp bound is often the least of several formulas, each from its own few inequalities.
    /// So take those that are sharp at one sample, and see what they give at all.
    fn sharpen(&mut self, bound: &Form, allowed: &[usize], loose: &[usize]) -> Option<Identity> {
        let task = self.task;
        let rest = &task.goal - bound;
        let mut supports = Vec::new();
        let count = if allowed.len() <= FEW_FACTS {
            SHARP_SAMPLES
        } else {
            0
        };
        for index in 0..self.samples.len().min(count) {
            let least = |expected| {
                task.least_multiple([bound, &rest], &self.samples[index], allowed, expected)
            };
            let least = match least(1.0) {
                rough if rough < 0.03 => least(rough.max(1e-6)),
                rough => rough,
            };
            if !(1e-6..0.999).contains(&least) {
                continue;
            }
            let factor = Fraction::from(&simplest::between(least * 1.0001, least * 1.0002)?);
            let goal = rest.clone() + &factor * bound;
            if let Ok(support) = self.support(&goal, allowed, index..index + 1, Vec::new())
                && !supports.contains(&support)
            {
                if let Ok(identity) = self.weights(Some(bound), &support) {
                    return Some(identity);
                }
                supports.push(support);
            }
        }
        let is_new = supports.iter().all(|it| it != loose);
        is_new.then(|| self.weights(Some(bound), loose).ok())?
    }

    fn support(
        &mut self,
        goal: &Form,
        allowed: &[usize],
        samples: Range<usize>,
        first: Vec<usize>,
    ) -> Result<Vec<usize>, usize> {
        let price = |rule| match rule {
            // Those that are quadratic in gradients give harder weights.
            Rule::Between {
                law: Law::Cocoercive,
                ..
            } => 4.0,
            Rule::Between {
                law: Law::Lower | Law::Upper | Law::Corner,
                ..
            } => 1.0,
            Rule::Between {
                law: Law::JointLower | Law::JointUpper | Law::Greatest | Law::Monotone,
                ..
            } => 1.0,
            Rule::Between { .. } => 2.0,
            _ => 1.0,
        };
        let facts = self.task.facts.iter();
        let prices = Vec::from_iter(
            facts.map(|it| price(it.rule) * self.rng.random_range(1.0..self.jitter)),
        );
        self.task
            .support(goal, &self.samples[samples], allowed, &prices, first)
    }

    /// With a bound, its least multiple is one more weight, the last.
    fn weights(&mut self, bound: Option<&Form>, support: &[usize]) -> Result<Identity, Setback> {
        let task = self.task;
        let plain = |form: &Form| {
            Form::from_iter(form.terms().map(|(key, it)| (key, task.without_units(it))))
        };
        let facts = support.iter().map(|it| &task.facts[*it]);
        let mut facts = Vec::from_iter(facts.map(|it| (plain(&it.form), it.is_equation)));
        facts.extend(bound.map(|it| (-plain(it), false)));
        let goal = plain(&(task.goal.clone() - bound.cloned().unwrap_or_default()));
        let mut system = System::new(&goal, &facts).ok_or(Setback::Unknown)?;
        if bound.is_none() {
            // More of an inequality such as ‖∇f‖² ≤ G² only adds a square, so all of G² may go to it.
            let constants = support
                .iter()
                .filter_map(|it| bounding(task.facts[*it].rule));
            let spare =
                constants.filter_map(|it| system.entries.get(&[Symbol::Scalar(it); 2]).cloned());
            system = system.clone().with(spare.collect()).unwrap_or(system);
        }
        let system = task.reduce(system, bound.map(|_| support.len()), &mut self.rng)?;
        if let Some(factor) = system.weights.get(support.len()) {
            let is_gain = |it: &Fraction| {
                let mut values = self.samples.iter().map(|at| approximate(it, &at.point));
                it.size() <= SHARP_TERMS && values.all(|it| it > 0.0 && it <= 1.0 + 1e-12)
            };
            constant(factor).filter(is_gain).ok_or(Setback::Unknown)?;
        }
        let system = match self.saves_squares && bound.is_none() {
            true => self.with_fewer_squares(system),
            false => system,
        };
        let freedom = system.freedom();
        if freedom.is_empty() {
            // A look in floats spares the exact arithmetic.
            let admits =
                |it: &Sample| Local::new(&system, &it.point).admits(&DVector::from_element(1, 1.0));
            let is_hopeless = bound.is_some() && !self.samples.iter().all(admits);
            return (!is_hopeless)
                .then(|| self.finish(&system, bound, support))
                .flatten()
                .ok_or(Setback::Unknown);
        }
        let mut polynomials = Polynomials::new(task, &system, &mut self.rng)?;
        for _ in 0..ROUNDINGS {
            let values = freedom.iter().zip(polynomials.next()?);
            let zeros = values.map(|(index, it)| Affine::of(Some(*index)) - it * Affine::of(None));
            let solved = system.clone().with(zeros.collect());
            if let Some(identity) = solved.and_then(|it| self.finish(&it, bound, support)) {
                return Ok(identity);
            }
            if let Some(odds) = self
                .obstacles
                .last()
                .and_then(|it| task.where_negative(it, &mut self.rng))
            {
                polynomials.retry(odds)?;
            }
        }
        Err(Setback::Unknown)
    }

    /// Makes each row of the matrix 0 that can be so at all samples.
    fn with_fewer_squares(&mut self, mut system: System) -> System {
        for symbol in system.blocks().concat() {
            let Some(diagonal) = system
                .entries
                .get(&[symbol; 2])
                .filter(|it| constant(it).is_none())
            else {
                continue;
            };
            let is_feasible = |system: &System| {
                let mut locals = self
                    .samples
                    .iter()
                    .map(|it| Local::new(system, &it.point).balanced());
                locals.all(|it| it.margin(0.0).0 > -NOISE)
            };
            let narrower = system
                .clone()
                .with(vec![diagonal.clone()])
                .filter(is_feasible);
            if let Some(narrower) =
                narrower.and_then(|it| self.task.reduce(it, None, &mut self.rng).ok())
            {
                system = narrower;
            }
        }
        system
    }

    /// Gives the weights their units, and completes the squares.
    fn finish(
        &mut self,
        system: &System,
        bound: Option<&Form>,
        support: &[usize],
    ) -> Option<Identity> {
        let task = self.task;
        let weight =
            |index: usize, form| Some(task.with_units(&constant(&system.weights[index])?, form));
        let mut signed = Vec::new();
        let mut rest = task.goal.clone();
        let mut sharper = Fraction::from(1);
        if let Some(bound) = bound {
            sharper = weight(support.len(), bound)?;
            signed.extend([sharper.clone(), Fraction::from(1) - &sharper]);
            rest = rest - &signed[1] * bound;
        }
        let mut facts = task.means.pinned.to_vec();
        for (index, fact) in support.iter().map(|it| &task.facts[*it]).enumerate() {
            let weight = weight(index, &fact.form)?;
            signed.extend((!fact.is_equation).then(|| weight.clone()));
            for (share, part) in task.parts(fact) {
                let weight = share * &weight;
                rest = rest - &weight * &part.form;
                match facts.iter_mut().find(|it| it.1.rule == part.rule) {
                    Some((known, _)) => *known = &*known + weight,
                    None => facts.push((weight, part)),
                }
            }
        }
        facts.retain(|it| !it.0.is_zero());
        let squares = match signed
            .into_iter()
            .find(|it| !task.region.is_nonnegative(it))
        {
            Some(obstacle) => Err(Some(obstacle)),
            None => squares(rest, task.region),
        };
        let squares = squares.map_err(|it| self.obstacles.extend(it)).ok()?;
        Some(Identity {
            sharper,
            facts,
            squares,
        })
    }

    /// Adds points, as mild as can be found, at which the first obstacles are negative.
    pub fn find_hard_points(&mut self, count: usize) {
        let task = self.task;
        for obstacle in &self.obstacles {
            let is_negative = |point: &Vec<f64>| approximate(obstacle, point) < 0.0;
            if self.hard_points.len() < count && !self.hard_points.iter().any(is_negative) {
                let odds = task.where_negative(obstacle, &mut self.rng);
                self.hard_points.extend(odds.map(|it| task.point(&it)));
            }
        }
    }
}

//! One attempt on one goal: samples, a support, a sharper bound if there is one, and weights.

use super::task::{Sample, Task};
use super::weights::Search;
use super::{simplest, support};
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Form, Identity, JointLaw, Law, Rule};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::ops::Range;

/// With up to this many inequalities, the sharp bound is sought among all of them, at so many
/// samples.
const FEW_FACTS: usize = 300;
const SHARP_SAMPLES: usize = 3;
/// The spreads at which a point is sought where a sign fails, and the tries at each.
const SPREADS: [f64; 5] = [2.0, 3.0, 4.5, 6.0, 8.0];
const TRIES: usize = 60;

/// The samples of an attempt, and what it has learnt.
pub(super) struct Attempt<'a> {
    pub task: &'a Task<'a>,
    pub samples: Vec<Sample>,
    pub rng: Pcg64Mcg,
    /// The prices of the inequalities vary by up to this factor.
    pub jitter: f64,
    /// Values that would have had to be nonnegative for a set of weights to pass.
    pub obstacles: Vec<Fraction>,
}

impl Attempt<'_> {
    /// The error is a point at which all inequalities are not enough.
    pub fn run(&mut self) -> Result<Option<Identity>, Vec<f64>> {
        let task = self.task;
        let facts = &task.obligation.facts;
        let mut allowed: Vec<_> = (0..facts.len()).collect();
        let all = 0..self.samples.len();
        let mut support = None;
        // Cocoercivity may cost a hypothesis, so it is first left out where it would.
        if task.obligation.needs_interior(facts.iter()) {
            let mut plain = allowed.clone();
            plain.retain(|it| !matches!(facts[*it].rule, Rule::Pair(Law::Cocoercive, ..)));
            support = self.support(&task.goal, &plain, all.clone()).ok();
            allowed = if support.is_some() { plain } else { allowed };
        }
        let support = support.map_or_else(|| self.support(&task.goal, &allowed, all), Ok)?;

        let bound = task
            .obligation
            .goal
            .bound
            .as_ref()
            .filter(|_| !support.is_empty());
        let sharper = bound.and_then(|bound| self.sharpen(bound, &allowed, &support));
        Ok(sharper.or_else(|| self.weights(&task.goal, &support)))
    }

    /// The sharp bound is often the least of several formulas, each from its own few inequalities.
    /// So take those that are sharp at one sample, and see what they give at all.
    fn sharpen(&mut self, bound: &Form, allowed: &[usize], loose: &[usize]) -> Option<Identity> {
        let task = self.task;
        let mut tried = Vec::new();
        for index in (0..self.samples.len().min(SHARP_SAMPLES))
            .map(Some)
            .chain([None])
        {
            let support = match index {
                Some(index) => self.sharp_support(bound, allowed, index),
                None => Some(loose.to_vec()),
            };
            let Some(support) = support.filter(|it| !tried.contains(it)) else {
                continue;
            };
            for sharper in task.sharper_factors(&self.samples, &support, bound)? {
                if let Some(identity) = self.weights(&task.sharpened(bound, &sharper), &support) {
                    return Some(Identity {
                        sharper,
                        ..identity
                    });
                }
            }
            tried.push(support);
        }
        None
    }

    /// None if the bound is sharp at this sample already, or a solve costs too much.
    fn sharp_support(
        &mut self,
        bound: &Form,
        allowed: &[usize],
        index: usize,
    ) -> Option<Vec<usize>> {
        (allowed.len() <= FEW_FACTS).then_some(())?;
        let least = self
            .task
            .least_factor(&self.samples[index], allowed, bound)
            .filter(|it| *it < 0.999)?;
        let factor = Fraction::from(&simplest::between(least * 1.0001, least * 1.0002)?);
        self.support(
            &self.task.sharpened(bound, &factor),
            allowed,
            index..index + 1,
        )
        .ok()
    }

    fn support(
        &mut self,
        goal: &Form,
        allowed: &[usize],
        samples: Range<usize>,
    ) -> Result<Vec<usize>, Vec<f64>> {
        let facts = &self.task.obligation.facts;
        let price = |rule| match rule {
            // Those that are quadratic in gradients give harder weights.
            Rule::Pair(Law::Cocoercive, ..) => 4.0,
            Rule::Pair(Law::Lipschitz(_) | Law::Interpolation, ..)
            | Rule::Joint(JointLaw::Lipschitz | JointLaw::Interpolation, _) => 2.0,
            _ => 1.0,
        };
        let prices: Vec<_> = facts
            .iter()
            .map(|it| price(it.rule) * self.rng.random_range(1.0..self.jitter))
            .collect();
        support::find(
            self.task.budget,
            goal,
            &self.samples[samples],
            allowed,
            &prices,
        )
    }

    fn weights(&mut self, goal: &Form, support: &[usize]) -> Option<Identity> {
        let mut search = Search::new(self.task, &self.samples, support, goal);
        let identity = search.run();
        self.obstacles.append(&mut search.obstacles);
        identity
    }

    /// Points, as mild as can be found, at which the first obstacles are negative.
    pub fn hard_points(&mut self, count: usize) -> Vec<Vec<f64>> {
        let mut points: Vec<Vec<f64>> = Vec::new();
        for obstacle in &self.obstacles {
            let is_negative = |point: &Vec<f64>| obstacle.approximate(point) < 0.0;
            if points.len() < count && !points.iter().any(is_negative) {
                let spreads = SPREADS.iter().flat_map(|spread| [*spread; TRIES]);
                let mut tries = spreads
                    .map(|spread| self.task.point(|| self.rng.random_range(-spread..spread)));

                points.extend(tries.find(is_negative));
            }
        }
        points
    }
}

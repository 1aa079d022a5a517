//! The worst tables for one link of one graph: for fixed parameters by a few programs, and over the parameters by a
//! pattern search.

use super::form::{Form, Solution};
use super::lift::{Lifted, Stop, lift};
use super::parameters::Parameters;
use super::program::Feasible;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::graph::Graph;
use minimax_check_proof::algebra::work;
use std::sync::Arc;

/// The programs for one value of the parameters, and the gain in the score for which they go on.
const PROGRAMS: usize = 8;
const GAIN: f64 = 1e-5;
/// The margin of a solution that is to be as bad as it can.
const THIN_MARGIN: f64 = 1e-9;
/// The halvings towards a value of a parameter that a hypothesis rules out.
const HALVINGS: usize = 30;
/// The shortest step of a share is 2 to minus this.
const FINEST: i32 = 5;

#[derive(Clone)]
pub(super) struct Task {
    pub graph: Arc<Graph>,
    pub link: usize,
    pub scale: f64,
}

#[derive(Clone)]
pub(super) struct Worst<'a> {
    pub parameters: Parameters<'a>,
    pub solution: Solution,
    pub score: f64,
}

impl Task {
    pub fn lift(&self, parameters: &Parameters, at: &Solution) -> Result<Lifted, Stop> {
        lift(&self.graph, self.link, self.scale, parameters, at)
    }

    pub fn admits(&self, parameters: &Parameters) -> bool {
        self.lift(parameters, &Solution::default()).is_ok()
    }

    pub fn feasible(
        &self,
        parameters: &Parameters,
        lifted: &Lifted,
        more: Option<Form>,
    ) -> Feasible {
        let interpolation = |side| lifted.scene.interpolation(side, parameters.curvature(side));
        let own = lifted.conditions.iter().cloned().chain(more);
        Feasible {
            symbols: lifted.scene.symbols.len(),
            numbers: lifted.scene.numbers,
            conditions: Side::BOTH
                .into_iter()
                .flat_map(interpolation)
                .chain(own)
                .collect(),
        }
    }

    /// By Dinkelbach's method, until the score is `enough`: each program raises lhs − r·rhs, where r is the ratio so far.
    pub fn solve<'a>(
        &self,
        parameters: &Parameters<'a>,
        near: &Solution,
        enough: f64,
    ) -> Option<Worst<'a>> {
        let mut lifted = self.lift(parameters, near).ok()?;
        let mut worst = None::<Worst>;
        for _ in 0..PROGRAMS {
            let multiple = lifted.ratio().filter(|_| worst.is_some()).unwrap_or(1.0);
            let feasible = self.feasible(parameters, &lifted, None);
            let Some((solution, _)) = feasible.maximize(&lifted.excess(multiple), THIN_MARGIN)
            else {
                break;
            };
            lifted = self.lift(parameters, &solution).ok()?;
            let (score, before) = (
                lifted.score(),
                worst.as_ref().map_or(f64::MIN, |it| it.score),
            );
            if score > before {
                worst = Some(Worst {
                    parameters: parameters.clone(),
                    solution,
                    score,
                });
            }
            if score >= enough || (score - before).abs() <= GAIN * score.abs() {
                break;
            }
        }
        worst
    }

    /// With one share as near to a value as the hypotheses allow.
    fn towards<'a>(&self, from: &Parameters<'a>, index: usize, share: f64) -> Parameters<'a> {
        let (mut allowed, mut beyond) = (from.clone(), from.with(index, share));
        if self.admits(&beyond) {
            return beyond;
        }
        for _ in 0..HALVINGS {
            let middle = from.with(index, (allowed.shares[index] + beyond.shares[index]) / 2.0);
            match self.admits(&middle) {
                true => allowed = middle,
                false => beyond = middle,
            }
        }
        allowed
    }

    /// From parameters that meet the hypotheses. It goes on until the score is `enough`, or the work is spent.
    pub fn search<'a>(&self, start: &Parameters<'a>, enough: f64) -> Option<Worst<'a>> {
        let free = start.free();
        let hardest = free.iter().fold(start.clone(), |it, &index| {
            self.towards(&it, index, it.hardest(index))
        });
        let mut tried = Vec::<Vec<f64>>::new();
        let mut offer = |worst: &mut Option<Worst<'a>>, parameters: Parameters<'a>| {
            let is_near = |it: &Vec<f64>| {
                it.iter()
                    .zip(&parameters.shares)
                    .all(|(a, b)| (a - b).abs() < 1e-6)
            };
            let score = worst.as_ref().map_or(f64::MIN, |it| it.score);
            if score >= enough || work::left() == 0 || tried.iter().any(is_near) {
                return;
            }
            tried.push(parameters.shares.clone());
            let near = worst
                .as_ref()
                .map(|it| it.solution.clone())
                .unwrap_or_default();
            let next = self.solve(&parameters, &near, enough);
            if let Some(next) =
                next.filter(|it| it.score > score + GAIN || (it.score > 1.0 && score <= 1.0))
            {
                *worst = Some(next);
            }
        };
        let mut worst = None;
        offer(&mut worst, hardest);
        offer(&mut worst, start.clone());
        for step in (0..=FINEST).map(|it| libm::scalbn(1.0, -it)) {
            for (&index, sign) in free.iter().flat_map(|it| [(it, -1.0), (it, 1.0)]) {
                let from = worst.as_ref().map_or(start, |it| &it.parameters);
                let next = self.towards(from, index, from.shares[index] + sign * step);
                offer(&mut worst, next);
            }
        }
        worst
    }
}

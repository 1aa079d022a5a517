//! Free weights as quotients of polynomials, from one semidefinite program for the whole region.
//!
//! The region is mapped to a box. Each free weight is Pᵢ/D there, perhaps times powers of the distances
//! to the faces. The conditions are linear in the coefficients of the Pᵢ and of D, once the goal is
//! multiplied by D. They are asked for at some points, and each point at which the answer fails joins
//! those.

use super::barrier::Barrier;
use super::face::Setback;
use super::interpolate::exponents;
use super::local::{Local, NOISE};
use super::simplest::between;
use super::system::System;
use super::task::{Rng, Task};
use crate::sdp::{Combination, Program, Row};
use minimax_check_proof::algebra::Fraction;
use nalgebra::DVector;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rand::RngExt;

/// The degrees of the Pᵢ and of D in each variable, in the order in which they are tried.
const DEGREES: [[usize; 2]; 8] = [
    [0, 0],
    [1, 0],
    [1, 1],
    [2, 0],
    [2, 2],
    [3, 3],
    [4, 4],
    [6, 6],
];
const COEFFICIENTS: usize = 200;
/// Up to so many are made 0 one by one.
const FEW_COEFFICIENTS: usize = 12;
/// The most times that points are added for one choice of degrees, and the most points each time.
const ROUNDS: usize = 21;
const ADDED: usize = 4;
/// The shares by which the conditions are eased while coefficients are rounded, and within which those
/// are then made shorter.
const SNAPS: [f64; 4] = [1e-1, 1e-2, 1e-3, 1e-4];
const EASINGS: [f64; 2] = [1e-3, 1e-6];
/// The spreads of the logarithms of the odds of the points at which an answer is tested.
const SPREADS: [f64; 5] = [1.5, 3.0, 5.0, 7.0, 10.0];

/// A point of the box, by its odds, and the system there.
struct Site {
    odds: Vec<f64>,
    local: Local,
}

/// Which coefficients there are.
#[derive(Clone)]
struct Shape {
    /// For D and then each free weight, the powers of t and of 1 − t for each variable.
    factors: Vec<Vec<[i32; 2]>>,
    /// For each coefficient, which of those polynomials it is of, and its exponents.
    monomials: Vec<(usize, Vec<usize>)>,
}

/// Those that are not 0, each with its place.
type Coefficients = Vec<(usize, BigRational)>;

fn floats(values: &Coefficients, count: usize) -> Option<DVector<f64>> {
    let mut z = DVector::zeros(count);
    for (index, value) in values {
        z[*index] = value.to_f64()?;
    }
    Some(z)
}

impl Shape {
    /// The place of D's largest coefficient.
    fn largest_below(&self, z: &DVector<f64>) -> usize {
        z.rows(0, self.monomials.iter().filter(|it| it.0 == 0).count())
            .iamax()
    }
}

pub(super) struct Polynomials<'a> {
    task: &'a Task<'a>,
    system: &'a System,
    parameters: Vec<usize>,
    /// The points of the program, each with the system scaled to its centre.
    asked: Vec<(Site, Local)>,
    tests: Vec<Site>,
    /// The vector of the central weights in the middle of the box.
    middle: DVector<f64>,
    /// The shapes that are yet to be tried, from the last.
    shapes: Vec<Shape>,
    last: Option<Shape>,
}

impl<'a> Polynomials<'a> {
    pub fn new(task: &'a Task<'a>, system: &'a System, rng: &mut Rng) -> Result<Self, Setback> {
        let parameters = task.parameters_of(system.coefficients());
        let count = parameters.len();
        let mut this = Self {
            task,
            system,
            parameters,
            asked: Vec::new(),
            tests: Vec::new(),
            middle: DVector::zeros(0),
            shapes: Vec::new(),
            last: None,
        };
        let middle = task.odds(&[], 1.0, rng);
        this.middle = this.ask(middle.clone())?.ok_or(Setback::Unknown)?;
        for spread in SPREADS
            .into_iter()
            .flat_map(|it| vec![it; (12 * count * count).min(120)])
        {
            let mut odds = task.odds(&this.parameters, spread, rng);
            // Half of them are at corners and edges.
            if rng.random() {
                for it in &mut odds {
                    *it = libm::exp((1.4 * libm::log(*it) / spread).round() * spread);
                }
            }
            let local = Local::new(system, &task.point(&odds));
            this.tests.push(Site { odds, local });
        }

        let plain = vec![vec![[0; 2]; count]; this.middle.len()];
        let mut factors = vec![this.slopes(&middle)?, plain];
        factors.dedup();
        for [above, below] in DEGREES
            .into_iter()
            .take(if count == 0 { 1 } else { usize::MAX })
            .rev()
        {
            let sizes =
                [above, below].map(|it| (it + 1).saturating_pow(count as u32).min(COEFFICIENTS));
            let is_small = (this.middle.len() - 1) * sizes[0] + sizes[1] <= COEFFICIENTS;
            let of = |index| {
                let degree = if index == 0 { below } else { above };
                let together = if is_small { degree * count } else { degree };
                exponents(count, degree, together)
                    .into_iter()
                    .map(move |it| (index, it))
            };
            let monomials =
                Vec::from_iter((0..this.middle.len()).flat_map(of).take(COEFFICIENTS + 1));
            if monomials.len() <= COEFFICIENTS {
                this.shapes.extend(factors.iter().map(|factors| Shape {
                    factors: factors.clone(),
                    monomials: monomials.clone(),
                }));
            }
        }
        Ok(this)
    }

    /// Makes a point one of the program's, and gives the central weights there. None if floats cannot
    /// tell whether it has any.
    fn ask(&mut self, odds: Vec<f64>) -> Result<Option<DVector<f64>>, Setback> {
        let point = self.task.point(&odds);
        let local = Local::new(self.system, &point);
        match local.clone().centred() {
            Ok((centred, weights)) => {
                self.asked.push((Site { odds, local }, centred));
                Ok(Some(weights))
            }
            Err(margin) if margin < -NOISE => Err(Setback::At(point)),
            Err(_) => Ok(None),
        }
    }

    /// The powers of the distance at which the central weights grow or vanish towards each face.
    fn slopes(&mut self, middle: &[f64]) -> Result<Vec<Vec<[i32; 2]>>, Setback> {
        let mut slopes = vec![vec![[0; 2]; self.parameters.len()]; self.middle.len()];
        for (place, parameter) in self.parameters.clone().into_iter().enumerate() {
            for (end, sign) in [-1.0, 1.0].into_iter().enumerate() {
                let mut towards = |logarithm: f64| {
                    let mut odds = middle.to_vec();
                    odds[parameter] = libm::exp(sign * logarithm);
                    self.ask(odds)
                };
                let (Some(near), Some(nearer)) = (towards(3.0)?, towards(5.0)?) else {
                    continue;
                };
                for (slopes, ratio) in slopes.iter_mut().zip(&near.component_div(&nearer)) {
                    let slope = libm::log(ratio.abs()) / 2.0;
                    slopes[place][end] = (slope + 0.3 * slope.signum()).clamp(-6.0, 6.0) as i32;
                }
            }
        }
        Ok(slopes)
    }

    /// For D and each free weight, the combination of the coefficients that gives it at a point.
    fn combinations(&self, shape: &Shape, odds: &[f64]) -> Vec<Combination> {
        let mut combinations = vec![Vec::new(); shape.factors.len()];
        for (index, (of, exponents)) in shape.monomials.iter().enumerate() {
            let mut value = 1.0;
            for (place, &parameter) in self.parameters.iter().enumerate() {
                let [t, rest] = [odds[parameter], 1.0].map(|it| it / (1.0 + odds[parameter]));
                let [a, b] = self.powers(shape.factors[*of][place], exponents[place], parameter);
                value *= t.powi(a) * rest.powi(b);
            }
            combinations[*of].push((index, value));
        }
        combinations
    }

    /// Of t and of 1 − t. On a range with no end the second is the plainer, as 1/n is.
    fn powers(&self, mut factor: [i32; 2], exponent: usize, parameter: usize) -> [i32; 2] {
        factor[usize::from(self.task.region.ranges[parameter].to.is_none())] += exponent as i32;
        factor
    }

    /// With a margin as a last variable, if the cost has one more entry.
    fn program(&self, shape: &Shape, cost: DVector<f64>, bounds: &DVector<f64>) -> Program {
        let margin = Vec::from_iter((bounds.len()..cost.len()).map(|it| (it, 1.0)));
        let mut program = Program::new(cost);
        for (site, centred) in &self.asked {
            let combinations = self.combinations(shape, &site.odds);
            centred.add_to(&mut program, 0.0, &combinations, &margin);
            let negated = margin.iter().map(|it| (it.0, -1.0));
            program.rows.push(Row {
                constant: 0.0,
                terms: combinations[0].iter().copied().chain(negated).collect(),
            });
        }
        for (index, bound) in bounds.iter().enumerate() {
            program.bound(index, *bound);
        }
        program
    }

    /// Coefficients that meet all points of the program, scaled so that the largest of D's is ±1.
    fn solve(&self, shape: &Shape) -> Option<DVector<f64>> {
        let count = shape.monomials.len();
        let bounds = DVector::from_fn(count, |j, _| match shape.monomials[j].0 {
            0 => 1.0,
            _ => 1e3 * self.typical(shape, j),
        });
        let last = DVector::from_fn(count + 1, |j, _| f64::from(j == count));
        let mut program = self.program(shape, -&last, &bounds);
        // Without this, 0 would be a solution.
        let middle = self
            .combinations(shape, &self.asked[0].0.odds)
            .swap_remove(0);
        program.rows.push(Row {
            constant: -0.02,
            terms: middle.into_iter().chain([(count, -1.0)]).collect(),
        });
        let z = program.solve(-last, |z| z[count] > 1e-2).z;
        let largest = z[shape.largest_below(&z)].abs();
        (z[count] > -1e-9 && self.task.goes_on()).then(|| z.rows(0, count) / largest)
    }

    /// The size that a coefficient may be expected to have.
    fn typical(&self, shape: &Shape, index: usize) -> f64 {
        let of = shape.monomials[index].0;
        let halves: i32 = shape.factors[of].iter().flatten().sum();
        self.middle[of].abs().max(1e-6) * 2f64.powi(halves)
    }

    fn admits(&self, shape: &Shape, z: &DVector<f64>, site: &Site) -> bool {
        let values = self.combinations(shape, &site.odds).into_iter();
        let values = values.map(|it| it.iter().map(|&(j, a)| a * z[j]).sum());
        site.local
            .admits(&DVector::from_iterator(self.middle.len(), values))
    }

    /// Tests some coefficients, and says whether they pass. Else a few of the points at which they fail
    /// join the program.
    fn passes(&mut self, shape: &Shape, z: &DVector<f64>) -> Result<bool, Setback> {
        let mut added = 0;
        for index in 0..self.tests.len() {
            let index = index - added;
            if added < ADDED && !self.admits(shape, z, &self.tests[index]) {
                let odds = self.tests.remove(index).odds;
                self.ask(odds)?;
                added += 1;
            }
        }
        Ok(added == 0)
    }

    /// The program around a solution, with each condition eased by a share of its size there. The
    /// shortest weights often lie on the boundary.
    fn eased(&self, shape: &Shape, z: &DVector<f64>, share: f64) -> Barrier {
        let bounds = DVector::from_fn(z.len(), |j, _| {
            100.0 * self.typical(shape, j).max(z[j].abs())
        });
        let mut program = self.program(shape, DVector::zeros(z.len()), &bounds);
        let slack = program.slack(z);
        for (row, slack) in program.rows.iter_mut().zip(&slack.numbers) {
            row.constant += share * slack.max(1e-2);
        }
        for (block, slack) in program.blocks.iter_mut().zip(&slack.matrices) {
            block
                .constant
                .fill_diagonal(share * slack.diagonal().mean().max(1e-2));
        }
        let mut barrier = Barrier::new(program, z.clone());
        barrier.fix(shape.largest_below(z));
        barrier
    }

    /// Short coefficients that meet all points of the program, and the same in floats.
    fn round(&self, shape: &Shape, z: &DVector<f64>) -> Option<(Coefficients, DVector<f64>)> {
        let largest = shape.largest_below(z);
        let mut order = Vec::from_iter((0..z.len()).filter(|it| *it != largest));
        order.sort_by_key(|it| {
            let (of, exponents) = &shape.monomials[*it];
            (*of, std::cmp::Reverse(exponents.iter().sum::<usize>()))
        });
        let prices = DVector::from_fn(z.len(), |j, _| {
            let (of, exponents) = &shape.monomials[j];
            let price = 1 + exponents.iter().sum::<usize>() + 2 * usize::from(*of == 0);
            price as f64 / self.typical(shape, j)
        });
        let narrow = self.eased(shape, z, EASINGS[1] / 10.0);
        EASINGS.into_iter().find_map(|share| {
            let mut barrier = self.eased(shape, z, share);
            let others = match order.len() > FEW_COEFFICIENTS {
                true => barrier.thin_out(&narrow, &order, &prices),
                false => order.clone(),
            };
            let mut values = barrier.round(&others)?;
            values.push((largest, BigRational::from_float(z[largest])?));
            let z = floats(&values, z.len())?;
            // Weights that are nearly short are most likely on their way to short ones.
            let snapped = SNAPS.into_iter().filter_map(|share| {
                let near = |it: f64| between(it - share * it.abs(), it + share * it.abs());
                values
                    .iter()
                    .map(|it| Some((it.0, near(z[it.0])?)))
                    .collect()
            });
            snapped
                .chain([values.clone()])
                .find_map(|values: Coefficients| {
                    let z = floats(&values, z.len())?;
                    let mut sites = self.asked.iter().map(|it| &it.0);
                    sites
                        .all(|it| self.admits(shape, &z, it))
                        .then_some((values, z))
                })
        })
    }

    fn settle(&mut self, shape: &Shape) -> Result<Option<Coefficients>, Setback> {
        for round in 0..ROUNDS {
            let Some(z) = self.solve(shape) else {
                break;
            };
            // To round costs more than to solve. But often only rounded weights can pass.
            if round % 3 != 2 && z.len() > FEW_COEFFICIENTS && !self.passes(shape, &z)? {
                continue;
            }
            let Some((values, z)) = self.round(shape, &z) else {
                break;
            };
            if self.passes(shape, &z)? {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    fn formulas(&self, shape: &Shape, values: &Coefficients) -> Vec<Fraction> {
        let mut sums = vec![Fraction::default(); shape.factors.len()];
        for (index, value) in values {
            let (of, exponents) = &shape.monomials[*index];
            let mut term = Fraction::from(value);
            for (place, &parameter) in self.parameters.iter().enumerate() {
                let t = self.task.share(parameter);
                let [a, b] = self.powers(shape.factors[*of][place], exponents[place], parameter);
                term = term * t.pow(a) * (Fraction::from(1) - t).pow(b);
            }
            sums[*of] = &sums[*of] + term;
        }
        sums[1..].iter().map(|it| it / &sums[0]).collect()
    }

    /// Values of the free weights that pass in floats, from the plainest on.
    pub fn next(&mut self) -> Result<Vec<Fraction>, Setback> {
        while let Some(shape) = self.shapes.pop() {
            if let Some(values) = self.settle(&shape)? {
                let weights = self.formulas(&shape, &values);
                self.last = Some(shape);
                return Ok(weights);
            }
        }
        Err(Setback::Unknown)
    }

    /// Goes back to the last degrees, with a point at which their weights failed.
    pub fn retry(&mut self, odds: Vec<f64>) -> Result<(), Setback> {
        if self.ask(odds)?.is_some() {
            self.shapes.extend(self.last.take());
        }
        Ok(())
    }
}

//! A weighted mean of atoms, and enclosures of its value and gradient. This is trusted code: it
//! reads the atoms as they were given, and accounts for every rounding.

use super::atom::Atom;
use super::entropy;
use super::formula::Atoms;
use super::problem::Problem;
use super::quadratic::Quadratic;
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum, Vector};
use smallvec::SmallVec;

/// Σ weight·f(x, y; atom) − (ν/2)‖y‖², with weights that sum to 1: the population, a dataset or one
/// atom.
#[derive(Clone)]
pub struct Mixture<'a> {
    pub problem: &'a Problem,
    weights: SmallVec<[(usize, Estimate); 4]>,
    pub nu: Interval,
}

impl<'a> Mixture<'a> {
    #[inline]
    fn new(problem: &'a Problem, weights: impl Iterator<Item = (usize, Estimate)>) -> Self {
        let mut mixture = Self {
            problem,
            weights: SmallVec::new(),
            nu: Interval::ZERO,
        };
        for weight in weights {
            mixture.weights.push(weight);
        }
        mixture
    }

    #[inline]
    pub fn population(problem: &'a Problem) -> Self {
        let weighted = |index| (index, problem.probability(index).into());
        Self::new(problem, problem.support().map(weighted))
    }

    /// The dataset with so many copies of each of some atoms.
    pub fn dataset(problem: &'a Problem, samples: &[(usize, u32)]) -> Self {
        let n = f64::from(samples.iter().map(|it| it.1).sum::<u32>());
        let weighted = |&(index, count)| (index, Estimate::rounded(f64::from(count) / n));
        Self::new(problem, samples.iter().map(weighted))
    }

    pub fn atom(problem: &'a Problem, index: usize) -> Self {
        Self::new(problem, std::iter::once((index, 1.0.into())))
    }

    #[inline]
    pub fn atoms(&self) -> Atoms<'_, 'a> {
        Atoms {
            all: self.problem.atoms(),
            weights: self.weights.iter(),
        }
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        self.weights.iter().map(|it| it.0)
    }

    /// The same with weights in plain floats, times a sign.
    #[inline]
    pub fn weighted(&self, sign: f64) -> impl Iterator<Item = (f64, &'a Atom)> {
        self.atoms()
            .map(move |(weight, atom)| (sign * weight.value, atom))
    }

    /// About how many times a gradient costs that of a small problem.
    #[inline]
    pub fn size(&self) -> usize {
        let dim = self.problem.x_set().dim() + self.problem.y_set().dim();
        match self.problem.sparse {
            Some(_) => 1 + (self.weights.len() + dim) / 12,
            // A row has only its own weight.
            None if self.problem.has_many_weights() => {
                1 + (self.weights.len() * (self.problem.x_set().dim() + 1) + dim) / 12
            }
            None => 1 + self.weights.len() * dim / 12,
        }
    }

    /// A lower bound on μ + ν.
    #[inline]
    pub fn modulus(&self) -> f64 {
        self.with_nu(self.problem.mu()).lo()
    }

    /// The coefficient of −‖y‖²/2 outside the atoms.
    #[inline]
    fn ridge(&self) -> Estimate {
        self.with_nu(self.problem.ridges[1]).into()
    }

    #[inline]
    fn with_nu(&self, value: f64) -> Interval {
        if self.nu == Interval::ZERO {
            value.into()
        } else {
            self.nu + value
        }
    }

    /// The quadratic parts of all atoms, added up once for the solvers.
    #[inline]
    pub fn assemble(&self) -> Quadratic {
        let mut sum = Quadratic::zero(self.problem.x_set().dim(), self.problem.y_set().dim());
        for (index, weight) in &self.weights {
            if let Some(analysis) = self.problem.analyses.get(*index) {
                sum.add(weight.value, &analysis.quadratic);
            }
        }
        sum.regularize(self.nu.mid());
        sum
    }

    /// Encloses the value at every pair of points of the two balls.
    pub fn value(&self, x: Ball, y: Ball) -> Interval {
        let mut total = -self.ridge() * Estimate::squared_norm(y) * 0.5;
        let [mu_x, _] = self.problem.ridges;
        if mu_x > 0.0 {
            total = total + Estimate::squared_norm(x) * mu_x * 0.5;
        }
        if let Some(tau) = self.problem.entropy() {
            total = total + entropy::value(y) * tau;
        }
        (self.problem.objective()).add_value(self.atoms(), [x, y], &mut total);
        total.into()
    }

    pub(crate) fn gradient_at(&self, side: Side, x: &Vector, y: &Vector) -> Vector {
        self.gradient(side, x.as_ball(), y.as_ball()).into_vector()
    }

    /// Encloses ∇ₓ or ∇ᵧ at every pair of points of the two balls.
    pub fn gradient(&self, side: Side, x: Ball, y: Ball) -> Sum {
        let mut sum = self.smooth_gradient(side, x, y);
        if let (Side::Y, Some(tau)) = (side, self.problem.entropy()) {
            for (i, entry) in y.center.iter().enumerate() {
                sum.add_entry(
                    i,
                    (tau * entropy::slope(Interval::around(*entry, y.radius))).into(),
                );
            }
        }
        sum
    }

    /// The same without an entropy.
    pub(crate) fn smooth_gradient(&self, side: Side, x: Ball, y: Ball) -> Sum {
        let problem = self.problem;
        let mut sum = Sum::zero(problem.set(side).dim());
        match (side, problem.ridges) {
            (Side::Y, _) => sum.add_ball(-self.ridge(), y),
            (Side::X, [mu_x, _]) if mu_x > 0.0 => sum.add_ball(mu_x.into(), x),
            (Side::X, _) => {}
        }
        match &problem.sparse {
            Some(sparse) => sparse.add_gradient(side, &self.weights, [x, y], &mut sum),
            None => (problem.objective()).add_gradient(side, self.atoms(), [x, y], &mut sum),
        }
        sum
    }
}

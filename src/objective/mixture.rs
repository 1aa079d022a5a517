//! A weighted mean of atoms, and enclosures of its value and gradient. This is trusted code: it reads the atoms as
//! they were given, and accounts for every rounding.

use super::{Atom, Problem, Quadratic, Shape, Term};
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum};
use smallvec::SmallVec;

/// Σ weight·f(x, y; atom) − (ν/2)‖y‖², with weights that sum to 1: the population, a dataset or one atom.
#[derive(Clone)]
pub(crate) struct Mixture<'a> {
    pub problem: &'a Problem,
    weights: SmallVec<[(usize, Estimate); 4]>,
    pub nu: Interval,
}

/// shape(t) or its slope. The commonest need no interval function.
#[inline(always)]
fn apply(shape: Shape, t: Estimate, slope: bool) -> Estimate {
    match (shape, slope) {
        (Shape::HalfSquare, true) => t,
        (Shape::HalfSquare, false) => t * t * 0.5,
        (Shape::Softplus, true) => t.sigmoid(),
        (_, true) => shape.slope(t.into()).into(),
        (_, false) => shape.value(t.into()).into(),
    }
}

#[inline]
fn entry(ball: Ball, index: usize) -> Estimate {
    Estimate { value: ball.center[index], error: ball.radius }
}

impl Term {
    #[inline]
    fn in_x(&self, x: Ball) -> Estimate {
        Estimate::dot(&self.u, x) + self.c
    }

    #[inline]
    fn in_y(&self, y: Ball) -> Estimate {
        Estimate::dot(&self.v, y) + self.e
    }

    #[inline]
    fn in_both(&self, x: Ball, y: Ball) -> Estimate {
        self.in_x(x) + Estimate::dot(&self.v, y)
    }
}

impl<'a> Mixture<'a> {
    fn new(problem: &'a Problem, weights: impl Iterator<Item = (usize, Estimate)>) -> Self {
        Self { problem, weights: weights.collect(), nu: Interval::ZERO }
    }

    pub fn population(problem: &'a Problem) -> Self {
        Self::new(problem, problem.support().map(|index| (index, problem.probability(index).into())))
    }

    /// The dataset with `counts[k]` copies of atom k.
    pub fn dataset(problem: &'a Problem, counts: &[u32]) -> Self {
        let n = f64::from(counts.iter().sum::<u32>());
        let present = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        Self::new(problem, present.map(|(index, &count)| (index, Estimate::rounded(f64::from(count) / n))))
    }

    pub fn atom(problem: &'a Problem, index: usize) -> Self {
        Self::new(problem, std::iter::once((index, 1.0.into())))
    }

    #[inline]
    pub fn atoms(&self) -> impl Iterator<Item = (Estimate, &'a Atom)> {
        let atoms = &self.problem.data.atoms;
        self.weights.iter().map(move |&(index, weight)| (weight, &atoms[index]))
    }

    /// A lower bound on μ + ν.
    #[inline]
    pub fn modulus(&self) -> f64 {
        (self.nu + self.problem.data.mu).lo()
    }

    /// The coefficient of −‖y‖²/2 outside the atoms. An own objective holds its μ itself.
    #[inline]
    fn ridge(&self) -> Estimate {
        (if self.problem.data.own.is_some() { self.nu } else { self.nu + self.problem.data.mu }).into()
    }

    /// The quadratic parts of all atoms, added up once for the solvers.
    pub fn fold(&self) -> Quadratic {
        let mut sum = Quadratic::zero(self.problem.x_set().dim(), self.problem.y_set().dim());
        if self.problem.data.own.is_none() {
            self.weights.iter().for_each(|(index, weight)| sum.add(weight.value, &self.problem.quadratics[*index]));
        }
        sum.regularize(self.nu.mid());
        sum
    }

    /// Encloses the value at every pair of points of the two balls.
    pub fn value(&self, x: Ball, y: Ball) -> Interval {
        let mut total = -self.ridge() * Estimate::squared_norm(y) * 0.5;
        for (weight, atom) in self.atoms() {
            if let Some(own) = &self.problem.data.own {
                total = total + weight * own.value(x, y, &atom.xi);
                continue;
            }
            let mut value = Estimate::dot(&atom.y, y);
            for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
                value = value + entry(x, i) * (Estimate::dot(xx, x) * 0.5 + Estimate::dot(xy, y) + atom.x[i]);
            }
            for term in &atom.couplings {
                value = value + apply(term.shape, term.in_x(x), false) * term.in_y(y) * term.w;
            }
            for term in &atom.penalties {
                value = value + apply(term.shape, term.in_both(x, y), false) * -term.w;
            }
            total = total + weight * value;
        }
        total.into()
    }

    /// Encloses ∇ₓ or ∇ᵧ at every pair of points of the two balls.
    pub fn gradient(&self, side: Side, x: Ball, y: Ball) -> Sum {
        let mut sum = Sum::zero(self.problem.data.set(side).dim());
        if side == Side::Y {
            sum.add_ball(-self.ridge(), y);
        }
        for (weight, atom) in self.atoms() {
            if let Some(own) = &self.problem.data.own {
                own.enclose_gradient(side, x, y, &atom.xi, |i, slope| sum.add_entry(i, weight * slope));
                continue;
            }
            match side {
                Side::X => {
                    for (i, (xx, xy)) in atom.xx.rows().zip(atom.xy.rows()).enumerate() {
                        sum.add_entry(i, weight * (Estimate::dot(xx, x) + Estimate::dot(xy, y) + atom.x[i]));
                    }
                    for term in &atom.couplings {
                        sum.add_scaled(weight * apply(term.shape, term.in_x(x), true) * term.in_y(y) * term.w, &term.u);
                    }
                }
                Side::Y => {
                    sum.add_scaled(weight, &atom.y);
                    atom.xy.rows().enumerate().for_each(|(i, row)| sum.add_scaled(weight * entry(x, i), row));
                    for term in &atom.couplings {
                        sum.add_scaled(weight * apply(term.shape, term.in_x(x), false) * term.w, &term.v);
                    }
                }
            }
            for term in &atom.penalties {
                let direction = if side == Side::X { &term.u } else { &term.v };
                sum.add_scaled(weight * -term.w * apply(term.shape, term.in_both(x, y), true), direction);
            }
        }
        sum
    }
}

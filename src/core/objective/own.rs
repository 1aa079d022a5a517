//! Objectives that users write in Rust.

use super::atom::Atom;
use super::atom::check_size;
use super::dual::Dual;
use super::formula::{Atoms, Bounds, Definition, Formula, Frame, Remainder, Weighted};
use super::quadratic::Quadratic;
use super::scalar::{Real, Scalar};
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum, Vector};
use crate::error::{Result, require};
use crate::set::Set;
use smallvec::SmallVec;

/// One's own f(x, y; ξ), written once over a generic [`Scalar`]. Gradients and enclosures follow by
/// automatic differentiation.
///
/// The sets and the constants are fixed. All that varies between cases lives in the samples ξ, so
/// cases shrink and replay. `Check::objective` audits the declared
/// constants before any claim.
pub trait Objective: Send + Sync + 'static {
    /// The name under which case files refer to it.
    fn name(&self) -> &str;
    /// The set X.
    fn x_set(&self) -> Set;
    /// The set Y.
    fn y_set(&self) -> Set;
    /// The set that samples ξ are drawn from.
    fn xi_set(&self) -> Set;
    /// A bound on the norms of the xx, xy and yy Hessian blocks, on X × Y and for every ξ.
    fn L(&self) -> f64;
    /// A μ ≥ 0 for which f is μ-strongly concave in y.
    fn mu(&self) -> f64;
    /// A bound on the norm of the full gradient, on X × Y and for every ξ.
    fn G(&self) -> f64;
    /// The objective, with its strongly concave part if it has one.
    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T;
}

/// [`Objective::f`] on one kind of number, as a trait object.
trait On<T> {
    fn on(&self, x: &[T], y: &[T], xi: &[T]) -> T;
}

impl<T: Scalar, O: Objective> On<T> for O {
    fn on(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        self.f(x, y, xi)
    }
}

trait Differentiable:
    On<Interval> + On<Dual<Interval>> + On<Dual<f64>> + On<Dual<Dual<f64>>> + Send + Sync
{
}
impl<O: Objective> Differentiable for O {}

/// An [`Objective`] with its type erased.
pub struct Declared {
    definition: Definition,
    L: f64,
    G: f64,
    f: Box<dyn Differentiable>,
}

type Numbers<T> = SmallVec<[T; 8]>;

/// A coordinate of x or of y.
type Direction = (Side, usize);

fn entries(ball: Ball) -> Numbers<Interval> {
    let entry = |&center| Interval::around(center, ball.radius);
    ball.center.iter().map(entry).collect()
}

/// The variables of `side`, of which only the one that `direction` names moves.
fn seeded<T: Real>(values: &[T], side: Side, direction: Direction) -> Numbers<Dual<T>> {
    let seed = |(i, &value)| Dual::seed(value, (side, i) == direction);
    values.iter().enumerate().map(seed).collect()
}

impl Declared {
    pub fn new(objective: impl Objective) -> Result<Self> {
        let definition = Definition {
            name: objective.name().into(),
            x_set: objective.x_set(),
            y_set: objective.y_set(),
            xi_set: objective.xi_set(),
            has_rows: false,
            mu: objective.mu(),
            mu_x: 0.0,
            is_smooth: true,
            entropy: None,
            is_declared: true,
        };
        let own = Self {
            definition,
            L: objective.L(),
            G: objective.G(),
            f: Box::new(objective),
        };
        own.check_declaration().map_err(|error| {
            error.within(format_args!("the objective `{}`", own.definition.name))
        })?;
        Ok(own)
    }

    fn check_declaration(&self) -> Result<()> {
        let own = &self.definition;
        own.x_set.check().map_err(|it| it.within("x_set"))?;
        own.y_set.check().map_err(|it| it.within("y_set"))?;
        own.xi_set.check().map_err(|it| it.within("xi_set"))?;
        check_size("L", self.L)?;
        check_size("mu", own.mu)?;
        check_size("G", self.G)?;
        require!(
            self.L > 0.0 && self.L >= own.mu,
            "`L` is {:?}, but it must be positive and at least `mu`",
            self.L
        );
        Ok(())
    }

    /// A sample stands for its exact projection, as a point does.
    fn sample(&self, xi: &[f64]) -> Numbers<Interval> {
        let exact = self.definition.xi_set.enclose_projection(&Vector::new(xi));
        entries(exact.as_ball())
    }

    /// Hands over each entry of ∇ₓf or ∇ᵧf.
    #[expect(
        private_bounds,
        reason = "the bound only lists the two kinds of number"
    )]
    pub(super) fn slopes<T: Real>(
        &self,
        side: Side,
        [x, y, xi]: [&[T]; 3],
        mut take: impl FnMut(usize, T),
    ) where
        dyn Differentiable: On<Dual<T>>,
    {
        let xi: Numbers<_> = xi.iter().map(|&entry| Dual::seed(entry, false)).collect();
        for i in 0..if side == Side::X { x.len() } else { y.len() } {
            let x = seeded(x, Side::X, (side, i));
            let y = seeded(y, Side::Y, (side, i));
            take(i, On::on(&*self.f, &x, &y, &xi).slope);
        }
    }

    /// One entry of the Hessian, in plain f64.
    pub(super) fn second_derivative(&self, by: [Direction; 2], [x, y, xi]: [&[f64]; 3]) -> f64 {
        let twice = |values, side| seeded(&seeded(values, side, by[0]), side, by[1]);
        let xi: Numbers<Dual<Dual<f64>>> = xi.iter().map(|&entry| entry.into()).collect();
        self.f
            .on(&twice(x, Side::X), &twice(y, Side::Y), &xi)
            .slope
            .slope
    }
}

impl Formula for Declared {
    fn definition(&self) -> Option<&Definition> {
        Some(&self.definition)
    }

    fn analyze(&self, _: &Atom, _: Frame) -> (Bounds, Option<Quadratic>) {
        (Bounds::uniform(self.L, self.G), None)
    }

    fn add_value(&self, atoms: Atoms, points: [Ball; 2], sum: &mut Estimate) {
        let [x, y] = points.map(entries);
        for (weight, atom) in atoms {
            *sum = *sum + weight * Estimate::from(self.f.on(&x, &y, &self.sample(&atom.xi)));
        }
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, points: [Ball; 2], sum: &mut Sum) {
        let [x, y] = points.map(entries);
        for (weight, atom) in atoms {
            let add = |i, slope: Interval| sum.add_entry(i, weight * slope);
            self.slopes(side, [&x, &y, &self.sample(&atom.xi)], add);
        }
    }

    fn remainder(&self) -> Option<&dyn Remainder> {
        Some(self)
    }
}

impl Remainder for Declared {
    fn add_gradient(&self, side: Side, atoms: Weighted, [x, y]: [&[f64]; 2], gradient: &mut [f64]) {
        for (weight, atom) in atoms {
            let add = |i: usize, slope: f64| gradient[i] += weight * slope;
            self.slopes(side, [x, y, &atom.xi], add);
        }
    }

    fn add_hessian(
        &self,
        sides: [Side; 2],
        atoms: Weighted,
        points @ [x, y]: [&[f64]; 2],
        block: &mut [f64],
    ) {
        let [height, width] = sides.map(|side| points[side as usize].len());
        let is_symmetric = sides[0] == sides[1];
        for (weight, atom) in atoms {
            let places = (0..width).flat_map(|j| (0..height).map(move |i| (i, j)));
            for (i, j) in places.filter(|(i, j)| !is_symmetric || i <= j) {
                block[j * height + i] += weight
                    * self.second_derivative([(sides[1], j), (sides[0], i)], [x, y, &atom.xi]);
                if is_symmetric {
                    block[i * height + j] = block[j * height + i];
                }
            }
        }
    }
}

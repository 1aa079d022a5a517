//! Objectives that users write in Rust.

use super::dual::{Dual, Scalar};
use super::{Atom, Data};
use crate::enclosure::{Ball, Interval, Side, Vector};
use crate::error::{Result, require};
use crate::limits::check_numbers;
use crate::set::Set;
use smallvec::SmallVec;
use std::sync::Arc;

/// One's own f(x, y; ξ), written once over a generic [`Scalar`]. Gradients and enclosures follow by automatic
/// differentiation.
///
/// The sets and the constants are fixed. All that varies between cases lives in the samples ξ, so cases shrink and
/// replay. [`Check::objective`](crate::Check::objective) audits the declared constants before any claim.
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

trait Formula: On<Interval> + On<Dual<Interval>> + On<Dual<f64>> + On<Dual<Dual<f64>>> + Send + Sync {}
impl<O: Objective> Formula for O {}

/// An [`Objective`] with its type erased.
#[derive(Clone)]
pub(crate) struct Own(Arc<Declared>);

pub(crate) struct Declared {
    pub name: String,
    x_set: Set,
    y_set: Set,
    pub xi_set: Set,
    pub L: f64,
    mu: f64,
    pub G: f64,
    formula: Box<dyn Formula>,
}

type Numbers<T> = SmallVec<[T; 8]>;

fn entries(ball: Ball) -> Numbers<Interval> {
    ball.center.iter().map(|&entry| Interval::around(entry, ball.radius)).collect()
}

/// The variables of `side`, of which only the one that `direction` names moves.
fn seeded<T: Scalar>(values: &[T], side: Side, direction: (Side, usize)) -> Numbers<Dual<T>> {
    values.iter().enumerate().map(|(i, &value)| Dual::seed(value, (side, i) == direction)).collect()
}

impl Own {
    pub fn new(objective: impl Objective) -> Result<Self> {
        let own = Declared {
            name: objective.name().into(),
            x_set: objective.x_set(),
            y_set: objective.y_set(),
            xi_set: objective.xi_set(),
            L: objective.L(),
            mu: objective.mu(),
            G: objective.G(),
            formula: Box::new(objective),
        };
        own.check().map_err(|error| error.within(format_args!("the objective `{}`", own.name)))?;
        Ok(Self(Arc::new(own)))
    }

    pub fn data(&self, atoms: Vec<Atom>) -> Data {
        let (x_set, y_set) = (self.x_set.clone(), self.y_set.clone());
        Data { x_set, y_set, mu: self.mu, min_L: None, atoms, own: Some(self.clone()) }
    }
}

impl Declared {
    fn check(&self) -> Result<()> {
        for (field, set) in [("x_set", &self.x_set), ("y_set", &self.y_set), ("xi_set", &self.xi_set)] {
            set.check().map_err(|error| error.within(field))?;
        }
        for (field, number) in [("L", self.L), ("mu", self.mu), ("G", self.G)] {
            check_numbers(field, &[number])?;
            require!(number >= 0.0, "`{field}` is {number:?}, but it cannot be negative");
        }
        require!(self.L > 0.0 && self.L >= self.mu, "`L` is {:?}, but it must be positive and at least `mu`", self.L);
        Ok(())
    }

    /// A sample stands for its exact projection, as a point does.
    fn sample(&self, xi: &[f64]) -> Numbers<Interval> {
        entries(self.xi_set.enclose_projection(&Vector::new(xi)).as_ball())
    }

    pub fn value(&self, x: Ball, y: Ball, xi: &[f64]) -> Interval {
        self.formula.on(&entries(x), &entries(y), &self.sample(xi))
    }

    pub fn enclose_gradient(&self, side: Side, x: Ball, y: Ball, xi: &[f64], take: impl FnMut(usize, Interval)) {
        self.slopes(side, &entries(x), &entries(y), &self.sample(xi), take);
    }

    /// Hands over each entry of ∇ₓf or ∇ᵧf.
    #[expect(private_bounds, reason = "the bound only lists the two kinds of number")]
    pub fn slopes<T: Scalar>(&self, side: Side, x: &[T], y: &[T], xi: &[T], mut take: impl FnMut(usize, T))
    where
        dyn Formula: On<Dual<T>>,
    {
        let xi: Numbers<_> = xi.iter().map(|&entry| Dual::seed(entry, false)).collect();
        for i in 0..if side == Side::X { x.len() } else { y.len() } {
            let (x, y) = (seeded(x, Side::X, (side, i)), seeded(y, Side::Y, (side, i)));
            take(i, On::on(&*self.formula, &x, &y, &xi).slope);
        }
    }

    /// One entry of the Hessian, in plain f64.
    pub fn bend(&self, first: (Side, usize), second: (Side, usize), x: &[f64], y: &[f64], xi: &[f64]) -> f64 {
        let twice = |values, side| seeded(&seeded(values, side, first), side, second);
        let xi: Numbers<Dual<Dual<f64>>> = xi.iter().map(|&entry| entry.into()).collect();
        self.formula.on(&twice(x, Side::X), &twice(y, Side::Y), &xi).slope.slope
    }
}

impl std::ops::Deref for Own {
    type Target = Declared;
    fn deref(&self) -> &Declared {
        &self.0
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Own {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(f)
    }
}

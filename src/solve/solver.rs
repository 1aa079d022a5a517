//! The solvers as a user calls them: to compare methods, or to judge another solver's answer.

use crate::convex::Convex;
use crate::maximize::maximize;
use crate::prepared::Prepared;
use crate::saddle::saddle;
use crate::settings::{Method, Settings};
use crate::slice::Slice;
use minimax_check_core::certify::{certify_maximum, certify_prox};
use minimax_check_core::dense::Coords;
use minimax_check_core::enclosure::{Ball, Interval, Side, Vector};
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits::check_vector;
use minimax_check_core::minimax::{Assembled, Pair};
use minimax_check_core::objective::{Mixture, Problem, Quadratic};

const NOT_CONCAVE: &str = "the solvers need an objective that is concave in y";

/// A certified answer. The true point lies in the ball even if the solver failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// A ball around the true y*(x) or prox(x).
    pub point: Vector,
    /// Whether the radius is within the [accuracy](Solver::accuracy) asked for, or else the default
    /// goal.
    pub converged: bool,
}

impl Solution {
    fn new(point: Vector, accuracy: f64, meets_goal: impl Fn() -> bool) -> Self {
        let converged = match accuracy > 0.0 {
            true => point.radius() <= accuracy,
            false => meets_goal(),
        };
        Self { point, converged }
    }
}

/// Solves the inner problems of a [`Problem`]'s population, and certifies the answers.
///
/// ```
/// # mod minimax_check { pub use {minimax_check_core::{error::*, objective::*, set::*}, minimax_check_solve::*}; }
/// use minimax_check::{Atom, Method, Problem, Set, Solver};
///
/// // f = xy − y²/2, so y*(x) = x.
/// let segment = Set::between(&[-1.0], &[1.0]);
/// let problem = Problem::new(segment.clone(), segment, 1.0, [Atom::new(1.0).xy([[1.0]])])?;
/// let solver = Solver::new(&problem).method(Method::Accelerated).accuracy(1e-9);
/// assert!(solver.maximizer(&[0.25])?.converged);
/// assert!(solver.judge_maximizer(&[0.25], &[0.3])?.lo() > 0.049);
/// # Ok::<(), minimax_check::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver<'a> {
    mixture: Mixture<'a>,
    quadratic: Quadratic,
    settings: Settings,
    prepared: Option<Prepared>,
}

impl<'a> Solver<'a> {
    /// Newton's method, run down to rounding noise. The atoms are added up here, once.
    #[inline]
    pub fn new(problem: &'a Problem) -> Self {
        let mixture = Mixture::population(problem);
        Self {
            quadratic: mixture.assemble(),
            mixture,
            settings: Settings::default(),
            prepared: None,
        }
    }

    /// Works out now what the maximiser needs of the problem alone, which pays after a few calls.
    /// No call learns from another.
    pub fn prepared(mut self) -> Self {
        self.prepared = Prepared::new(self.assembled());
        self
    }

    /// Chooses the method.
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = method;
        self
    }

    /// Stops once this radius can be certified.
    pub fn accuracy(mut self, radius: f64) -> Self {
        self.settings.accuracy = radius;
        self
    }

    /// Stops after this many gradients and factorisations. The plain methods have 200,000 by
    /// default.
    pub fn steps(mut self, steps: usize) -> Self {
        self.settings.steps = Some(steps);
        self
    }

    fn assembled(&self) -> Assembled<'_> {
        Assembled {
            mixture: &self.mixture,
            quadratic: &self.quadratic,
        }
    }

    #[inline]
    fn check(&self, field: &str, point: &[f64], side: Side) -> Result<()> {
        let dim = self.mixture.problem.set(side).dim();
        check_vector(field, point, dim, side.field())
    }

    /// A start from someone's candidate.
    fn start(&self, field: &str, point: &[f64], side: Side) -> Result<Coords> {
        self.check(field, point, side)?;
        let mut start = Coords::from_slice(point);
        self.mixture.problem.set(side).project(&mut start);
        Ok(start)
    }

    /// The maximiser y*(x).
    ///
    /// # Errors
    /// If μ = 0, x is not a point of X, or the method is for the prox.
    pub fn maximizer(&self, x: &[f64]) -> Result<Solution> {
        let set = self.mixture.problem.y_set();
        let mut y = set.center();
        let mut is_found = false;
        if let Some(prepared) = &self.prepared {
            self.check("x", x, Side::X)?;
            is_found = prepared.start(set, x, &mut y);
        }
        self.maximize(self.settings, x, &mut y, is_found)
    }

    /// A start that `is_found` goes to the certificate as it is, if a second attempt may follow.
    fn maximize(
        &self,
        settings: Settings,
        x: &[f64],
        y: &mut [f64],
        is_found: bool,
    ) -> Result<Solution> {
        require!(
            settings.method != Method::Extragradient,
            "extragradient is a method for the prox, not the maximiser"
        );
        require!(self.mixture.problem.is_concave(), "{NOT_CONCAVE}");
        require!(
            self.mixture.problem.mu() > 0.0,
            "`mu` is 0, so the maximiser need not be unique"
        );
        let x = self.mixture.problem.x_set().point("x", x, Side::X)?;
        let mut attempt = |is_hopeful| {
            let settings = Settings {
                is_hopeful,
                ..settings
            };
            if !(is_found && is_hopeful) {
                maximize(self.assembled(), x.center(), y, settings);
            }
            let found = certify_maximum(&self.mixture, x.as_ball(), y);
            Solution::new(found.point(), settings.accuracy, || {
                found.point_meets_goal()
            })
        };
        let first = attempt(settings.can_go_on());
        let goes_on = settings.can_go_on() && !first.converged;
        Ok(if goes_on { attempt(false) } else { first })
    }

    /// The proximal point of Φ at any x.
    ///
    /// # Errors
    /// If λ is not between 0 and 1/L, x has the wrong size, or the method is for the maximiser.
    pub fn prox(&self, lambda: f64, x: &[f64]) -> Result<Solution> {
        let start = Pair::centered(self.mixture.problem);
        self.prox_from(self.settings, lambda, x, start)
    }

    fn prox_from(
        &self,
        settings: Settings,
        lambda: f64,
        x: &[f64],
        mut pair: Pair,
    ) -> Result<Solution> {
        require!(self.mixture.problem.is_concave(), "{NOT_CONCAVE}");
        let method = settings.method;
        require!(
            matches!(method, Method::Newton | Method::Extragradient),
            "{method:?} is a method for the maximiser, not the prox"
        );
        let problem = self.mixture.problem;
        require!(
            problem.mu() > 0.0 || !problem.y_set().is_whole(),
            "`mu` is 0 on a whole space, so Φ need not be finite"
        );
        problem.check_lambda(lambda)?;
        self.check("x", x, Side::X)?;
        let mut attempt = |accuracy| {
            let own = Settings {
                accuracy,
                ..settings
            };
            saddle(self.assembled(), lambda, x, &mut pair, own);
            let found = certify_prox(&self.mixture, lambda.into(), Ball::exact(x), pair.points());
            Solution::new(found.point(), settings.accuracy, || found.meets_goal())
        };
        let first = attempt(settings.accuracy);
        let goes_on = settings.can_go_on() && !first.converged;
        Ok(if goes_on { attempt(0.0) } else { first })
    }

    /// Encloses the distance from anybody's `y` to the true y*(x). The candidate may lie outside Y.
    ///
    /// # Errors
    /// If μ = 0, x is not a point of X, or y has the wrong size or is not finite.
    pub fn judge_maximizer(&self, x: &[f64], y: &[f64]) -> Result<Interval> {
        let truth = self.maximize(
            Settings::default(),
            x,
            &mut self.start("y", y, Side::Y)?,
            false,
        )?;
        Ok(truth.point.dist(&Vector::new(y)))
    }

    /// Encloses the distance from anybody's `z` to the true prox(x). Their `y` is where the check
    /// starts from.
    ///
    /// # Errors
    /// If λ is not between 0 and 1/L, or a point has the wrong size or is not finite.
    pub fn judge_prox(&self, lambda: f64, x: &[f64], z: &[f64], y: &[f64]) -> Result<Interval> {
        let pair = Pair {
            z: self.start("z", z, Side::X)?,
            y: self.start("y", y, Side::Y)?,
        };
        let truth = self.prox_from(Settings::default(), lambda, x, pair)?;
        Ok(truth.point.dist(&Vector::new(z)))
    }

    /// ∇ₓF and ∇ᵧF in plain f64, for a solver of one's own.
    ///
    /// # Errors
    /// If a point has the wrong size or is not finite.
    pub fn gradient(&self, x: &[f64], y: &[f64]) -> Result<(Vec<f64>, Vec<f64>)> {
        self.check("x", x, Side::X)?;
        self.check("y", y, Side::Y)?;
        require!(!self.mixture.problem.is_operator(), "an operator has no F");
        let mut in_x = x.to_vec();
        let mut in_y = y.to_vec();
        Slice::in_x(self.assembled(), self.quadratic.parts().xx, y).gradient(x, &mut in_x);
        Slice::in_y(self.assembled(), x).gradient(y, &mut in_y);
        Ok((in_x, in_y.iter().map(|entry| -entry).collect()))
    }
}

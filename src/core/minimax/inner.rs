//! The inner problems of one objective: a solver gives a candidate, and a certificate says what it
//! is worth. This is the only place where trusted code calls a solver.

use super::candidates::{Assembled, Pair};
use super::context::Context;
use crate::certify::{
    Equilibrium, Optimum, Prox, Tangent, certify_equilibrium, certify_optimum, certify_prox,
};
use crate::enclosure::{Ball, Interval, Side, Vector};
use crate::objective::{Mixture, Quadratic};
use std::cell::{OnceCell, RefCell};

/// What one solve leaves for the next.
#[derive(Clone, Default)]
pub(super) struct Cache {
    quadratic: OnceCell<Quadratic>,
    warm: RefCell<Option<Pair>>,
}

#[derive(Clone, Copy)]
pub(super) struct Inner<'a, 'case> {
    pub context: &'a Context<'case>,
    pub mixture: &'a Mixture<'case>,
    pub cache: &'a Cache,
}

impl Inner<'_, '_> {
    /// Solves from the last candidate, and once more from the centre if that misses the goal.
    /// `attempt` solves and certifies, and says whether the goal was met.
    #[inline]
    fn solve<T>(self, attempt: impl Fn(Assembled, &mut Pair) -> (T, bool)) -> T {
        let Self {
            context,
            mixture,
            cache,
        } = self;
        let assembled = Assembled {
            mixture,
            quadratic: cache.quadratic.get_or_init(|| mixture.assemble()),
        };
        let warm = cache.warm.take().or_else(|| context.warm.take());
        let is_cold = warm.is_none();
        let mut pair = warm.unwrap_or_else(|| Pair::centered(context.problem));
        let (mut result, mut met) = attempt(assembled, &mut pair);
        if !met && !is_cold {
            pair = Pair::centered(context.problem);
            (result, met) = attempt(assembled, &mut pair);
        }
        context.update_usage(|usage| usage.events.missed_goal |= !met);
        context.warm.replace(Some(pair.clone()));
        cache.warm.replace(Some(pair));
        result
    }

    /// One player's best response. The goal is for the solve's own error, so the error that the other
    /// point brings along is left out of it.
    pub fn optimum<T>(
        self,
        side: Side,
        other: &Vector,
        read: impl Fn(&Optimum) -> T,
        meets_goal: impl Fn(&Optimum) -> bool,
    ) -> T {
        self.solve(|assembled, pair| {
            let solver = self.context.mode.solver;
            let (steps, point) = match side {
                Side::X => (
                    solver.minimize(assembled, other.center(), &mut pair.z),
                    &pair.z,
                ),
                Side::Y => (
                    solver.maximize(assembled, other.center(), &mut pair.y),
                    &pair.y,
                ),
            };
            self.context
                .spend(4 + (1 + steps / 4) * self.mixture.size());
            let against = |other| certify_optimum(self.mixture, side, other, point);
            let optimum = against(other.as_ball());
            self.context
                .update_usage(|usage| usage.events.active[side as usize] |= optimum.is_active());
            let alone = || meets_goal(&against(Ball::exact(other.center())));
            let met = self.context.is_coarse()
                || meets_goal(&optimum)
                || (other.radius() > 0.0 && alone());
            (read(&optimum), met)
        })
    }

    /// F(·, ŷ) around a point, for a ŷ that is near the maximiser there. It has no goal.
    pub fn tangent<T>(self, x: &[f64], read: impl Fn(&Tangent) -> T) -> T {
        self.solve(|assembled, pair| {
            let steps = self.context.mode.solver.maximize(assembled, x, &mut pair.y);
            self.context
                .spend(4 + (3 + steps / 4) * self.mixture.size());
            (read(&Tangent::new(self.mixture, x, &pair.y)), true)
        })
    }

    pub fn equilibrium<T>(
        self,
        read: impl Fn(&Equilibrium) -> T,
        meets_goal: impl Fn(&Equilibrium) -> bool,
    ) -> T {
        self.solve(|assembled, pair| {
            let is_done =
                |pair: &Pair| meets_goal(&certify_equilibrium(self.mixture, [&pair.z, &pair.y]));
            let steps = self.context.mode.solver.saddle(assembled, pair, &is_done);
            self.context
                .spend(20 + (4 + steps / 4) * self.mixture.size());
            let found = certify_equilibrium(self.mixture, [&pair.z, &pair.y]);
            self.note_active(found.is_active());
            (read(&found), self.context.is_coarse() || meets_goal(&found))
        })
    }

    fn note_active(self, active: [bool; 2]) {
        self.context.update_usage(|usage| {
            usage.events.active = [0, 1].map(|side| usage.events.active[side] | active[side])
        });
    }

    pub fn prox<T>(self, lambda: Interval, x: &Vector, read: impl Fn(&Prox) -> T) -> T {
        self.solve(|assembled, pair| {
            let steps = self
                .context
                .mode
                .solver
                .prox(assembled, lambda.mid(), x.center(), pair);
            self.context
                .spend(10 + (2 + steps / 4) * self.mixture.size());
            let prox = certify_prox(self.mixture, lambda, x.as_ball(), pair.points());
            self.note_active(prox.is_active());
            let alone = || {
                certify_prox(self.mixture, lambda, Ball::exact(x.center()), pair.points())
                    .meets_goal()
            };
            (
                read(&prox),
                self.context.is_coarse() || prox.meets_goal() || (x.radius() > 0.0 && alone()),
            )
        })
    }
}

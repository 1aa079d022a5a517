//! The inner problems of one objective: a solver gives a candidate, and a certificate says what it
//! is worth. This is the only place where trusted code calls a solver.

use super::context::Context;
use crate::certify::{Maximum, Saddle, certify_maximum, certify_saddle};
use crate::enclosure::{Ball, Interval, Vector};
use crate::objective::{Mixture, Quadratic};
use crate::solve::{Assembled, Pair, maximize, saddle};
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
        context.update_usage(|usage| usage.missed_goal |= !met);
        context.warm.replace(Some(pair.clone()));
        cache.warm.replace(Some(pair));
        result
    }

    /// The goal is for the solve's own error, so the error that x brings along is left out of it.
    pub fn maximum<T>(
        self,
        x: &Vector,
        read: impl Fn(&Maximum) -> T,
        meets_goal: impl Fn(&Maximum) -> bool,
    ) -> T {
        self.solve(|assembled, pair| {
            let steps = maximize(
                assembled,
                x.center(),
                &mut pair.y,
                self.context.mode.settings,
            );
            self.context
                .spend(4 + (1 + steps / 4) * self.mixture.size());
            let maximum = certify_maximum(self.mixture, x.as_ball(), &pair.y);
            self.context
                .update_usage(|usage| usage.active[1] |= maximum.is_active());
            let alone = || {
                meets_goal(&certify_maximum(
                    self.mixture,
                    Ball::exact(x.center()),
                    &pair.y,
                ))
            };
            (
                read(&maximum),
                self.context.is_coarse() || meets_goal(&maximum) || (x.radius() > 0.0 && alone()),
            )
        })
    }

    pub fn saddle<T>(self, lambda: Interval, x: &Vector, read: impl Fn(&Saddle) -> T) -> T {
        self.solve(|assembled, pair| {
            let steps = saddle(
                assembled,
                lambda.mid(),
                x.center(),
                pair,
                self.context.mode.settings,
            );
            self.context
                .spend(10 + (2 + steps / 4) * self.mixture.size());
            let saddle = certify_saddle(self.mixture, lambda, x.as_ball(), pair.points());
            self.context.update_usage(|usage| {
                usage.active = [0, 1].map(|side| usage.active[side] | saddle.is_active()[side])
            });
            let alone = || {
                certify_saddle(self.mixture, lambda, Ball::exact(x.center()), pair.points())
                    .meets_goal()
            };
            (
                read(&saddle),
                self.context.is_coarse() || saddle.meets_goal() || (x.radius() > 0.0 && alone()),
            )
        })
    }
}

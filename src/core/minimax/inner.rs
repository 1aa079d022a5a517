//! The inner problems of one objective: a solver gives a candidate, and a certificate says what it
//! is worth. This is the only place where trusted code calls a solver.

use super::any_dataset;
use super::candidates::{Assembled, Pair};
use super::view::View;
use crate::certify::{
    Equilibrium, Optimum, Prox, Tangent, certify_equilibrium, certify_optimum, certify_prox,
};
use crate::enclosure::{Ball, Interval, Side, Vector};

impl View<'_> {
    /// Solves from the last candidate, and once more from the centre if that misses the goal.
    /// `attempt` solves and certifies, and says whether the goal was met.
    #[inline]
    fn solve<T>(&self, attempt: impl Fn(Assembled, &mut Pair) -> (T, bool)) -> T {
        let context = self.context;
        let assembled = Assembled {
            mixture: &self.mixture,
            quadratic: self.quadratic.get_or_init(|| self.mixture.assemble()),
        };
        let warm = self.warm.take().or_else(|| context.warm.take());
        let is_cold = warm.is_none();
        let mut pair = warm.unwrap_or_else(|| Pair::centered(context.problem));
        let (mut result, mut met) = attempt(assembled, &mut pair);
        if !met && !is_cold {
            pair = Pair::centered(context.problem);
            (result, met) = attempt(assembled, &mut pair);
        }
        context.usage_mut().events.missed_goal |= !met;
        context.warm.replace(Some(pair.clone()));
        self.warm.replace(Some(pair));
        result
    }

    /// One player's best response. The goal is for the solve's own error, so the error that the other
    /// point brings along is left out of it.
    pub(super) fn optimum<T>(
        &self,
        side: Side,
        other: &Vector,
        read: impl Fn(&Optimum) -> T,
        meets_goal: impl Fn(&Optimum) -> bool,
    ) -> T {
        self.solve(|assembled, pair| {
            let solver = self.context.mode.solver;
            let (point, _) = side.pair(&mut pair.z, &mut pair.y);
            let steps = match side {
                Side::X => solver.minimize(assembled, other.center(), point),
                Side::Y => solver.maximize(assembled, other.center(), point),
            };
            self.context
                .spend(4 + (1 + steps / 4) * self.mixture.size());
            let against = |other| certify_optimum(&self.mixture, side, other, point);
            let optimum = against(other.as_ball());
            self.context.usage_mut().events.active[side as usize] |= optimum.is_active();
            let alone = || meets_goal(&against(Ball::exact(other.center())));
            let met = self.context.is_coarse()
                || meets_goal(&optimum)
                || (other.radius() > 0.0 && alone());
            (read(&optimum), met)
        })
    }

    /// Φ or Ψ, if it `exists`.
    pub(super) fn best_value(&self, side: Side, other: &Vector, exists: bool) -> Interval {
        if !exists {
            Interval::UNDEFINED
        } else if self.is_any_dataset() {
            let own = self.anywhere(side);
            let (x, y) = side.pair(&own, other);
            any_dataset::value(&self.mixture, x, y)
        } else if side == Side::Y && !self.is_regular() {
            self.resolved_value(self.summit_value(other))
        } else {
            let value = self.optimum(side, other, |it| it.value(), |it| it.value_meets_goal());
            self.resolved_value(value)
        }
    }

    /// y* or x*, if it `exists` and is unique.
    pub(super) fn best_response(&self, side: Side, other: &Vector, exists: bool) -> Vector {
        if !exists {
            self.undefined(side)
        } else if self.is_any_dataset() {
            self.anywhere(side)
        } else {
            let point = self.optimum(side, other, |it| it.point(), |it| it.point_meets_goal());
            self.resolved_point(side, point)
        }
    }

    /// F(·, ŷ) around a point, for a ŷ that is near the maximiser there. It has no goal.
    pub(super) fn tangent<T>(&self, x: &[f64], read: impl Fn(&Tangent) -> T) -> T {
        self.solve(|assembled, pair| {
            let mut steps = 0;
            if self.is_regular() {
                steps = self.context.mode.solver.maximize(assembled, x, &mut pair.y);
            } else if let Some(summit) = self.any_summit(&Vector::new(x)) {
                pair.y = summit.point.center().into();
            }
            self.context
                .spend(4 + (3 + steps / 4) * self.mixture.size());
            (read(&Tangent::new(&self.mixture, x, &pair.y)), true)
        })
    }

    pub(super) fn equilibrium<T>(
        &self,
        read: impl Fn(&Equilibrium) -> T,
        meets_goal: impl Fn(&Equilibrium) -> bool,
    ) -> T {
        self.solve(|assembled, pair| {
            let is_done =
                |pair: &Pair| meets_goal(&certify_equilibrium(&self.mixture, [&pair.z, &pair.y]));
            let steps = self.context.mode.solver.saddle(assembled, pair, &is_done);
            self.context
                .spend(20 + (4 + steps / 4) * self.mixture.size());
            let found = certify_equilibrium(&self.mixture, [&pair.z, &pair.y]);
            self.note_active(found.is_active());
            (read(&found), self.context.is_coarse() || meets_goal(&found))
        })
    }

    fn note_active(&self, [x, y]: [bool; 2]) {
        let active = &mut self.context.usage_mut().events.active;
        *active = [active[0] | x, active[1] | y];
    }

    pub(super) fn proximal<T>(&self, lambda: Interval, x: &Vector, read: impl Fn(&Prox) -> T) -> T {
        self.solve(|assembled, pair| {
            let solver = self.context.mode.solver;
            let steps = solver.prox(assembled, lambda.mid(), x.center(), pair);
            self.context
                .spend(10 + (2 + steps / 4) * self.mixture.size());
            let against = |x| certify_prox(&self.mixture, lambda, x, pair.points());
            let prox = against(x.as_ball());
            self.note_active(prox.is_active());
            let alone = || against(Ball::exact(x.center())).meets_goal();
            let met =
                self.context.is_coarse() || prox.meets_goal() || (x.radius() > 0.0 && alone());
            (read(&prox), met)
        })
    }
}

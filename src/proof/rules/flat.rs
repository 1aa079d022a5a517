//! Cocoercivity on a set that may have no interior.
//!
//! There every rule holds for the part of a player's gradient that lies along its set. That is enough
//! if the claim cannot tell that part from the whole.

use super::form::{Form, Symbol, Vector};
use super::rule::{Fact, Law, Rule, Setting};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;

impl Rule {
    pub fn is_cocoercive(self, side: Side) -> bool {
        matches!(self, Self::Between { law: Law::Cocoercive, from, to } if from.along(to) == Some(side))
    }
}

impl Setting {
    /// Whether a proof of some goals from some facts holds only if this player's set has an interior.
    pub fn needs_interior(&self, side: Side, goals: &[Form], used: &[&Fact]) -> bool {
        if self.scene.whole[side as usize] || !used.iter().any(|it| it.rule.is_cocoercive(side)) {
            return false;
        }
        let is_gradient =
            |symbol: &Symbol| matches!(symbol, Symbol::Gradient(of, _) if *of == side);
        let points = &self.scene.points[side as usize];
        let is_along = |vector: Vector| {
            let total = (vector.terms()).fold(Fraction::default(), |sum, term| sum + term.1);
            total.is_zero() && vector.terms().all(|it| points.contains(&Vector::of(it.0)))
        };
        let is_blind = |form: &Form| {
            let mut gradients = form.symbols().filter(is_gradient);
            gradients.all(|it| is_along(form.row(it)))
        };
        // These come from the claim, and so may see the whole gradient.
        let own = used.iter().filter_map(|fact| match fact.rule {
            Rule::Given { .. } | Rule::Length { .. } | Rule::Mean { .. } => Some(&fact.form),
            _ => None,
        });
        let mut in_points = points.iter().flat_map(Vector::terms);
        !goals.iter().chain(own).all(is_blind) || in_points.any(|term| is_gradient(&term.0))
    }
}

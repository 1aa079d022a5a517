//! y*, x* and the saddle point to any precision, from any candidate.
//!
//! On the sets of the players who move, V is m-strongly monotone and ℓ-Lipschitz, with ℓ = 2L + ν. So a point z of
//! them is within (2ℓ/m)·‖z − proj(z − V(z)/ℓ)‖ of the solution.
//!
//! Proof. Let p = proj(z − V(z)/ℓ), r = z − p and e = z − z*. The projection gives ⟨V(z) − ℓr, p − z*⟩ ≤ 0, and
//! optimality gives ⟨V(z*), p − z*⟩ ≥ 0. Since p − z* = e − r, m‖e‖² ≤ ⟨V(z) − V(z*), e⟩ ≤ ⟨V(z) − V(z*), r⟩ + ℓ⟨r,
//! e⟩ ≤ 2ℓ‖r‖‖e‖.

use super::number::Precise;
use super::objective::PreciseObjective;
use super::project::project;
use crate::enclosure::Side;

/// Some players solve their problem, and any other stands still.
pub struct Game<'a> {
    pub objective: &'a PreciseObjective<'a>,
    /// X before Y.
    pub players: &'a [Side],
    /// The point of a player who stands still. It lies in its set.
    pub still: &'a [Precise],
}

impl Game<'_> {
    fn smoothness(&self) -> Precise {
        let PreciseObjective { problem, nu, .. } = self.objective;
        &nu.like(problem.L().hi()).scaled(1) + nu
    }

    /// None unless it is certainly positive.
    fn modulus(&self) -> Option<Precise> {
        let PreciseObjective { problem, nu, .. } = self.objective;
        (self.players == [Side::Y] || problem.is_convex()).then_some(())?;
        (self.players == [Side::X] || problem.is_concave()).then_some(())?;
        let of = |side: &Side| {
            side.pair(nu.like(problem.mu_x()), &nu.like(problem.mu()) + nu)
                .0
        };
        self.players
            .iter()
            .map(of)
            .reduce(|a, b| a.min(&b))
            .filter(Precise::is_positive)
    }

    pub fn has_one_solution(&self) -> bool {
        self.modulus().is_some()
    }

    /// x and y, from the entries of those who move.
    pub fn point(&self, moving: &[Precise]) -> Vec<Precise> {
        match self.players {
            [Side::Y] => [self.still, moving].concat(),
            _ => [moving, self.still].concat(),
        }
    }

    fn projected(&self, mut moving: &[Precise]) -> Option<Vec<Precise>> {
        let mut nearest = Vec::new();
        for side in self.players {
            let set = self.objective.problem.set(*side);
            nearest.extend(project(set, moving.split_off(..set.dim())?)?);
        }
        Some(nearest)
    }

    /// z − proj(z − V(z)/ℓ)
    pub fn residual(&self, moving: &[Precise]) -> Option<Vec<Precise>> {
        let (point, smoothness) = (self.point(moving), self.smoothness());
        let mut ahead = Vec::new();
        for &side in self.players {
            for (place, slope) in self
                .objective
                .places(side)
                .zip(self.objective.gradient(side, &point))
            {
                let step = slope.over(&smoothness)?;
                ahead.push(if side == Side::X {
                    &point[place] - &step
                } else {
                    &point[place] + &step
                });
            }
        }
        Some(
            moving
                .iter()
                .zip(self.projected(&ahead)?)
                .map(|(z, it)| z - &it)
                .collect(),
        )
    }

    /// Encloses the solution.
    pub fn certify(&self, candidate: &[Precise]) -> Option<Vec<Precise>> {
        let inside = self.projected(candidate)?;
        let factor = self.smoothness().scaled(1).over(&self.modulus()?)?;
        let distance = &factor * &Precise::norm(&self.residual(&inside)?, factor.bits());
        Some(inside.into_iter().map(|it| it.widened(&distance)).collect())
    }
}

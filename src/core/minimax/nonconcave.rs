//! Φ and its maximisers where no concavity gives them: on a PL population, and on a separable F.

use super::class::Structure;
use super::trace::Value;
use super::view::View;
use crate::certify::{Summit, certify_summit};
use crate::enclosure::{Interval, Side, Vector};
use crate::objective::Valley;

/// The cells that one coordinate may take: at a point, and on the wide balls of a supremum.
const CELLS: [usize; 2] = [400, 24];

impl<'a> View<'a> {
    /// The form of the population, if the claim is about PL problems and this one is not strongly concave.
    pub(super) fn valley(&self) -> Option<&'a Valley> {
        let is_assumed = self.context.usage().class.structure() == Structure::Lojasiewicz;
        (is_assumed && self.is_population()).then(|| self.context.problem.valley())?
    }

    /// Whether Φ comes from the certificates of a concave function.
    pub(super) fn is_regular(&self) -> bool {
        self.context.problem.is_concave() && self.valley().is_none()
    }

    /// For an objective that is not regular. It skips a case on which that cannot be certified.
    pub(super) fn summit(&self, x: &Vector, start: &Vector) -> Option<Summit> {
        if let Some(valley) = self.valley() {
            return Some(Summit {
                point: valley.nearest(x, start),
                gap: 0.0,
                is_maximizer: true,
                has_neighbours: valley.has_many_maximizers(),
                cells: 0,
            });
        }
        let problem = self.context.problem;
        let sides = problem.y_set().sides();
        let sides = sides.filter(|_| !problem.y_set().is_whole() && !problem.is_operator());
        let budget = CELLS[usize::from(self.context.is_coarse())];
        let ridge = self.mixture.nu + problem.mu();
        let atoms = self.exact_atoms();
        let summit = sides.and_then(|it| certify_summit(&atoms, ridge, &it, [x, start], budget));
        let Some(mut summit) = summit else {
            self.context.skip(
                "a maximum of an F that is not concave needs a box for Y, and one coordinate of y in each penalty",
            );
            return None;
        };
        self.context.spend((2 + summit.cells / 2) * atoms.len());
        summit.point = summit.point.known_in(Side::Y);
        self.context.usage_mut().events.active[1] |=
            problem.y_set().anchor(summit.point.center()).active;
        Some(summit)
    }

    pub(super) fn any_summit(&self, x: &Vector) -> Option<Summit> {
        self.summit(x, &Vector::new(&self.context.problem.y_set().center()))
    }

    /// Φ(x), for an objective that is not regular.
    pub(super) fn summit_value(&self, x: &Vector) -> Interval {
        self.context.spend(self.mixture.size());
        self.any_summit(x).map_or(Interval::UNDEFINED, |it| {
            self.mixture.value(x.as_ball(), it.point.as_ball()) + Interval::new(0.0, it.gap)
        })
    }

    /// The maximiser at x that is nearest to y, on a PL population.
    #[doc(hidden)]
    pub fn nearest_maximizer(&self, x: &Vector, y: &Vector) -> Vector {
        match self.valley() {
            _ if !self.admits(x, y) => self.undefined(Side::Y),
            Some(valley) => {
                let nearest = self.resolved_point(Side::Y, valley.nearest(x, y));
                self.note("nearest_maximizer", "", &x.join(y), || {
                    Value::Vector(nearest.clone())
                });
                nearest
            }
            None => self.y_star(x),
        }
    }
}

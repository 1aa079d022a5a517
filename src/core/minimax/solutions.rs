//! Maximisers and solutions of the variational inequality that need not be unique, and the zero of a weak Minty field.
//!
//! Each is sought from a start, and a start that is one stays where it is. So all starts give all of them. A case
//! on which none is certified is skipped.

use super::candidates::Question;
use super::resolution::NARROW;
use super::trace::Value;
use super::view::View;
use crate::certify::{Solution, Sought, certify_solution};
use crate::dense::Coords;
use crate::enclosure::{Interval, Joint, Side, Vector};
use crate::objective::Field;

impl<'a> View<'a> {
    /// None unless the atoms spell out their terms.
    fn spelt_out(&self) -> Option<Field<'a>> {
        let problem = self.context.problem;
        let field = || Field::new(problem.data().frame(), self.exact_atoms());
        problem.objective().definition().is_none().then(field)
    }

    /// The start itself, or what a solver makes of it.
    fn near(&self, field: &Field, sought: Sought, [x, y]: [&Vector; 2]) -> Option<Solution> {
        let problem = self.context.problem;
        let certified = |point: &[f64]| {
            self.context.spend(2 * point.len() * self.mixture.size());
            let mut center = Vec::from_iter(point.iter().copied().map(Interval::from));
            if sought == Sought::Response {
                center.splice(..x.center().len(), x.entries());
            }
            let found = certify_solution(problem, field, sought, center)?;
            self.parts(&found)
                .iter()
                .zip(Side::BOTH)
                .all(|(it, side)| {
                    (sought == Sought::Response && side == Side::X) || self.is_narrow(side, it)
                })
                .then_some(found)
        };
        let mut point = Coords::from_iter(x.center().iter().chain(y.center()).copied());
        let start = point.clone();
        let question = Question {
            mixture: &self.mixture,
            sought,
            pull: None,
        };
        let work = self.context.mode.solver.equilibrate(&question, &mut point);
        self.context.spend(work);
        let found = certified(&point);
        found.or_else(|| (point != start).then(|| certified(&start))?)
    }

    fn parts(&self, solution: &Solution) -> [Vector; 2] {
        let (x, y) = solution.cell.split_at(self.context.problem.x_set().dim());
        [x, y].map(Vector::enclosing)
    }

    fn is_narrow(&self, side: Side, point: &Vector) -> bool {
        let size = self.context.natural_size(side).max(point.norm().lo());
        point.radius() <= NARROW * size
    }

    /// Hands out one part of a solution.
    fn found(&self, side: Side, point: Vector, has_neighbours: bool) -> Vector {
        let is_active = self.context.problem.set(side).anchor(point.center()).active;
        self.context.usage_mut().events.active[side as usize] |= is_active;
        self.context.usage_mut().events.many_solutions |= has_neighbours;
        self.resolved_point(side, point.known_in(side))
    }

    /// A maximiser of F(x, ·).
    #[doc(hidden)]
    pub fn any_maximizer(&self, x: &Vector, start: &Vector) -> Vector {
        self.context.usage_mut().needs.maximizers = true;
        if !self.admits(x, start) {
            return self.undefined(Side::Y);
        }
        let found = if !self.is_regular() {
            let summit = self.summit(x, start).filter(|it| it.is_maximizer);
            summit.map(|it| (it.point, it.has_neighbours))
        } else if self.mixture.modulus() > 0.0 {
            return self.best_response(Side::Y, x, true);
        } else if let Some(field) = self.spelt_out() {
            let found = self.near(&field, Sought::Response, [x, start]);
            found.map(|it| (self.parts(&it)[1].clone(), it.has_neighbours))
        } else {
            // This ball holds every maximiser, and a bounded Y has one.
            let only = self.optimum(Side::Y, x, |it| it.point(), |_| true);
            let is_bounded = !self.context.problem.y_set().is_whole();
            (is_bounded && self.is_narrow(Side::Y, &only)).then_some((only, false))
        };
        let Some((point, has_neighbours)) = found else {
            self.context.skip("no maximiser was certified");
            return self.undefined(Side::Y);
        };
        self.found(Side::Y, point, has_neighbours)
    }

    /// A z with ⟨V(z), w − z⟩ ≥ 0 for each w of X × Y. If F is convex and concave, those are its saddle points.
    #[doc(hidden)]
    pub fn any_solution(&self, start: &Joint) -> Joint {
        self.context.usage_mut().needs.solutions = true;
        let problem = self.context.problem;
        let [x, y] = &start.parts;
        let is_monotone = || problem.is_concave() && problem.is_convex();
        let is_strong = problem.mu() > 0.0 && problem.mu_x() > 0.0 && is_monotone();
        let found = match self.spelt_out() {
            _ if !self.admits(x, y) => None,
            Some(field) if !is_strong => {
                let found = self.near(&field, Sought::Solution, [x, y]);
                found.map(|it| (self.parts(&it), it.has_neighbours))
            }
            // These balls hold every solution.
            _ if is_strong || (is_monotone() && !problem.is_unbounded()) => {
                let only = self.equilibrium(|it| it.point(), |it| it.point_meets_goal());
                let is_narrow = Side::BOTH
                    .iter()
                    .all(|it| self.is_narrow(*it, &only[*it as usize]));
                (is_strong || is_narrow).then_some((only, false))
            }
            _ => None,
        };
        let Some(([x, y], has_neighbours)) = found else {
            self.context.skip("no solution was certified");
            return self.undefined_pair();
        };
        let mut solution = Joint::new([
            self.found(Side::X, x, has_neighbours),
            self.found(Side::Y, y, has_neighbours),
        ]);
        if self.context.usage().needs.faces {
            let normal = self.field(&solution);
            self.mark_faces(&mut solution, &normal.times(-Interval::ONE));
        }
        solution
    }

    fn find_minty(&self) -> Option<([Vector; 2], f64)> {
        let problem = self.context.problem;
        let field = self.spelt_out()?;
        let origin = Side::BOTH.map(|side| Vector::new(&vec![0.0; problem.set(side).dim()]));
        let zero = self.near(&field, Sought::Zero, origin.each_ref())?;
        let parts = self.parts(&zero);
        let is_inside = |side: &Side| problem.set(*side).holds(&parts[*side as usize]);
        Side::BOTH.iter().all(is_inside).then_some(())?;
        self.context
            .spend(8 * zero.cell.len() * self.mixture.size());
        self.context.usage_mut().events.many_solutions |= zero.has_neighbours;
        Some((parts, field.minty_constant(&zero.cell, problem.ell())?))
    }

    /// A zero of the population's V, and a ρ with ⟨V(z), z − zero⟩ ≥ −ρ‖V(z)‖² on X × Y.
    #[doc(hidden)]
    pub fn minty(&self) -> (Joint, Interval) {
        let is_wanted = !self.context.is_halted();
        let found = self
            .context
            .minty
            .get_or_init(|| is_wanted.then(|| self.find_minty())?);
        let Some(([x, y], rho)) = found.clone() else {
            self.context
                .skip("no zero of V was certified to be a weak Minty solution");
            return (self.undefined_pair(), Interval::UNDEFINED);
        };
        let nowhere = &Vector::new(&[]);
        self.note("minty", "", nowhere, || Value::Vector(x.join(&y)));
        self.note("ρ", "", nowhere, || Value::Number(rho.into()));
        let zero = [self.found(Side::X, x, false), self.found(Side::Y, y, false)];
        (Joint::new(zero), self.context.resolution.input(rho.into()))
    }
}

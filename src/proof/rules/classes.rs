//! The laws and the solutions of the classes beside that of Assumption 2.1.
//!
//! Without concavity the lower curvature stays and the upper one is L, and an operator keeps only what speaks of no
//! value. Most laws here are the assumption or a definition. The others:
//!
//! - **PL** between two points is the assumption, with F(x, y′) ≤ Φ(x).
//! - **Growth,** μ‖y − p‖²/2 ≤ F(x, p) − F(x, y) for a nearest maximiser p: along the gradient flow from y, √(Φ − F)
//!   falls by at least √(μ/2) for each unit of length.
//! - **Drift** follows from growth, since on a whole X all maximisers have one gradient in x.
//! - **A residual** t is such that −t is the projection of −V onto the tangent cone.

use super::expression::{Expression, change, gradient, slope, step, value};
use super::form::{Form, Site, Symbol, Vector};
use super::rule::{Given, Ground, Law, Setting};
use super::scene::{Label, Objective, Origin, Role, Scene};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side::{self, X, Y};
use minimax_check_core::minimax::{Monotonicity, Structure};

impl Scene {
    fn origin_at(&self, side: Side, site: Site) -> Option<&Origin> {
        self.origin(self.at(side, site).single()?)
    }

    fn is_population(&self, site: Site) -> bool {
        let function = &self.functions[site.function];
        function.role == Role::Population && function.samples.is_none()
    }

    /// Whether the y of a site maximises its function at its x.
    fn is_top(&self, site: Site) -> bool {
        let (Some(Origin::Maximizer(F, x)) | Some(Origin::AnyMaximizer(_, F, x))) =
            self.origin_at(Y, site)
        else {
            return false;
        };
        *x == site.points[0] && F.nu.is_zero() && F.parts == [(site.function, 1.into())]
    }

    /// One that is told from all others at its x by its label.
    pub(crate) fn any_maximizer(&mut self, label: Label, F: &Objective, x: &Vector) -> Vector {
        let origin = Origin::AnyMaximizer(label, F.clone(), self.point(X, x));
        self.best_y(origin, F, x)
    }

    /// A pair at which each player is optimal, against the pull of a point with a step if there is one.
    pub(crate) fn solution(
        &mut self,
        origin: Origin,
        F: &Objective,
        pull: Option<(&Vector, &Fraction)>,
    ) -> [Vector; 2] {
        let [(x, is_new), (y, _)] = Side::BOTH.map(|side| self.unknown(side, origin.clone()));
        for side in Side::BOTH.into_iter().filter(|_| is_new) {
            let own = [&x, &y][side as usize];
            let pull = pull.map(|(from, step)| self.sign(side) / step * (&from.part(side) - own));
            self.optimal(side, F, [&x, &y], &pull.unwrap_or_default());
        }
        [x, y]
    }

    pub(crate) fn minty(&mut self, F: &Objective) -> [Vector; 2] {
        let [(x, is_new), (y, _)] = Side::BOTH.map(|side| self.unknown(side, Origin::Minty));
        if is_new {
            let points = self.site_of(&x, &y);
            self.vanishes(Site {
                function: F.parts[0].0,
                points,
            });
        }
        [x, y]
    }

    /// V plus the vector of the normal cone that makes it shortest. On a whole space that is 0.
    pub(crate) fn residual(&mut self, F: &Objective, x: &Vector, y: &Vector) -> Vector {
        let points = self.site_of(x, y);
        let part = |side: Side| {
            let field = self.sign(side) * self.gradient(side, F, x, y);
            match self.whole[side as usize] {
                true => field,
                false => {
                    self.unknown(side, Origin::Residual(field, points[side as usize]))
                        .0
                }
            }
        };
        Side::BOTH.map(part).into_iter().sum()
    }
}

impl Setting {
    /// Whether it is a law of the class, which all the laws of an objective are unless that is an operator.
    pub(super) fn has(&self, law: Law) -> bool {
        let class = self.class;
        let is_pl = class.structure() == Structure::Lojasiewicz;
        match law {
            Law::JointLipschitz => true,
            Law::Monotone => class.monotonicity() != Monotonicity::Any,
            Law::CocoerciveField => class.monotonicity() == Monotonicity::Cocoercive,
            Law::WeakMinty => class.is_weak_minty(),
            Law::Lojasiewicz => is_pl,
            Law::Drift => is_pl && self.scene.whole[0],
            _ => !class.is_operator(),
        }
    }

    /// None for any other law, and where this one does not apply.
    pub(super) fn of_class(&self, law: Law, sites @ [from, to]: [Site; 2]) -> Option<Expression> {
        let scene = &self.scene;
        let both = || step(X, sites) + step(Y, sites);
        let turn = || gradient(to) - gradient(from);
        let rise = || (value(to) - value(from)).bracket();
        let is_in_y = from.along(to) == Some(Y);
        let is_minty = |side: &Side| scene.origin_at(*side, from) == Some(&Origin::Minty);
        Some(match law {
            Law::Monotone => turn().dot(both()),
            Law::CocoerciveField => self.ell.clone()? * turn().dot(both()) - turn().square(),
            Law::WeakMinty if scene.is_population(from) && Side::BOTH.iter().all(is_minty) => {
                gradient(to).dot(both()) + self.rho.clone()? * gradient(to).square()
            }
            Law::Greatest if is_in_y && scene.is_top(to) => value(to) - value(from),
            Law::Lojasiewicz if is_in_y && scene.is_population(from) => {
                slope(Y, from).square() - self.mu() * 2 * rise()
            }
            Law::Drift if is_in_y && scene.is_population(from) && scene.is_top(to) => {
                self.blocks[1].pow(2) * 2 * rise() - self.mu() * change(X, sites).square()
            }
            _ => return None,
        })
    }

    /// PL gives quadratic growth from the set of maximisers.
    pub(crate) fn define_growth(&mut self) {
        for [rise, distance] in &self.scene.climbs {
            let pieces = vec![(1.into(), rise.clone()), (-self.mu() / 2, distance.clone())];
            self.givens.push(Given::new(pieces, Ground::Growth));
        }
    }

    /// With t = V + n for the best n: n is normal, ⟨t, n⟩ = 0, and ⟨t, m⟩ ≥ 0 for each normal m.
    pub(crate) fn define_residuals(&mut self) {
        let scene = &self.scene;
        let given = |form: Form| Given::new(vec![(1.into(), form)], Ground::Residual);
        for (index, unknown) in scene.unknowns.iter().enumerate() {
            let Origin::Residual(field, point) = &unknown.origin else {
                continue;
            };
            let shortest = Vector::of(Symbol::Unknown(unknown.side, index));
            let normal = &shortest - field;
            let points = &scene.points[unknown.side as usize];
            let others = points.iter().filter(|it| **it != points[*point]);
            let known = scene.optima.iter();
            let known = known.filter(|it| it.side == unknown.side && it.point == *point);
            self.givens
                .extend(others.map(|it| given(normal.dot(&(&points[*point] - it)))));
            self.givens
                .extend(known.map(|it| given(shortest.dot(&it.normal))));
            self.givens.push(Given {
                is_equation: true,
                ..given(shortest.dot(&normal))
            });
        }
    }
}

//! The cited theorem `hessian`: each player's gradient changes by a part that is due to its own move, and a
//! mixed part that is due to the other's. docs/steps.md has the statement.

use super::form::{Form, Site, Vector};
use super::rule::{Given, Ground, Setting};
use super::scene::{Objective, Origin, Scene};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use std::cmp::Ordering;

impl Scene {
    /// It changes its sign with the order of the two sites.
    fn mixed_part(&mut self, side: Side, [first, second]: [Site; 2]) -> Vector {
        match first.cmp(&second) {
            Ordering::Less => self.unknown(side, Origin::Mixed([first, second])).0,
            Ordering::Equal => Vector::default(),
            Ordering::Greater => -self.mixed_part(side, [second, first]),
        }
    }

    /// Both parts, between two pairs. A regulariser adds nothing to them.
    pub(crate) fn mixed(&mut self, F: &Objective, pairs: &[Vector; 2]) -> Vector {
        let points = pairs
            .each_ref()
            .map(|it| self.site_of(&it.part(Side::X), &it.part(Side::Y)));
        let of_function = |&(function, ref weight): &(usize, Fraction)| {
            let sites = points.map(|points| Site { function, points });
            let [x, y] = Side::BOTH.map(|side| self.mixed_part(side, sites));
            weight * &(x + y)
        };
        F.parts.iter().map(of_function).sum()
    }
}

impl Setting {
    /// Adds what it says between each two sites that the claim visits, if they differ for both players or
    /// the claim names their mixed part.
    pub(crate) fn cite_hessian(&mut self) {
        let is_visited = |it: &Site| self.scene.visited.contains(&it.points);
        let sites = Vec::from_iter(self.scene.grid().filter(is_visited));
        for (place, &first) in sites.iter().enumerate() {
            for &second in sites[place + 1..]
                .iter()
                .filter(|it| it.function == first.function)
            {
                let origin = Origin::Mixed([first, second]);
                let is_named = self.scene.unknowns.iter().any(|it| it.origin == origin);
                if is_named || first.along(second).is_none() {
                    self.split_change([first, second]);
                }
            }
        }
    }

    fn split_change(&mut self, sites @ [first, second]: [Site; 2]) {
        let [b, c] = Side::BOTH.map(|side| self.scene.mixed_part(side, sites));
        let scene = &self.scene;
        let [p, q] = Side::BOTH.map(|side| scene.at(side, first) - scene.at(side, second));
        let change = |side| scene.slope(side, first) - scene.slope(side, second);
        let [own_x, own_y] = [&change(Side::X) - &b, &change(Side::Y) - &c];
        let [[least, _], [_, greatest]] = self.curvature.clone();
        let excess = |large: (Fraction, Form), (weight, small): (Fraction, Form)| {
            Given::new(vec![large, (-weight, small)], Ground::Hessian)
        };
        let plain = |form: Form| (1.into(), form);
        let bounded = |block: usize, part: &Vector, step: &Vector| {
            excess(
                (self.blocks[block].pow(2), step.square()),
                plain(part.square()),
            )
        };
        self.givens.extend([
            bounded(1, &b, &q),
            bounded(1, &c, &p),
            bounded(0, &own_x, &p),
            bounded(2, &own_y, &q),
            excess(plain(own_x.dot(&p)), (least, p.square())),
            excess((greatest, q.square()), plain(own_y.dot(&q))),
            Given {
                is_equation: true,
                ..excess(plain(b.dot(&p)), plain(c.dot(&q)))
            },
        ]);
    }
}

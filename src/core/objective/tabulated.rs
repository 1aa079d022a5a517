//! The objective f(x, y) = p(x) + b⟨x, y⟩ − q(y), where p and q are given by tables. It has one atom.

use super::atom::Atom;
use super::formula::{Atoms, Bounds, Definition, Formula, Frame, Remainder, Weighted};
use super::quadratic::Quadratic;
use super::table::Table;
use crate::dense;
use crate::enclosure::{Ball, Estimate, Interval, Side, Sum, Vector};
use crate::error::{Result, require};
use crate::limits::check_numbers;
use crate::set::Set;

pub struct Tabulated {
    definition: Definition,
    /// Those of p and of q.
    tables: [Table; 2],
    coupling: f64,
}

/// That of a player's table in f.
fn sign(side: Side) -> f64 {
    side.pair(1.0, -1.0).0
}

fn vector(ball: Ball) -> Vector {
    Vector::new(ball.center).widened(ball.radius)
}

impl Tabulated {
    pub fn new([x_set, y_set]: [Set; 2], tables: [Table; 2], coupling: f64) -> Result<Self> {
        for (side, set) in Side::BOTH.into_iter().zip([&x_set, &y_set]) {
            set.check().map_err(|error| error.within(side.field()))?;
            let checked = tables[side as usize].check(set.dim(), side.field());
            checked.map_err(|error| error.within(side.pair("tables.x", "tables.y").0))?;
        }
        let [least_in_x, mu] = tables.each_ref().map(|it| it.curvature[0]);
        require!(
            mu >= 0.0,
            "tables.y: `curvature` starts at {mu:?}, but f is concave in y only if that is 0 or more"
        );
        check_numbers("coupling", &[coupling])?;
        require!(
            coupling == 0.0 || x_set.dim() == y_set.dim(),
            "a `coupling` needs X and Y of one dimension"
        );
        let definition = Definition {
            name: "tables".into(),
            x_set,
            y_set,
            xi_set: Set::ball(&[0.0], 0.0),
            has_rows: false,
            mu,
            mu_x: least_in_x.max(0.0),
            is_smooth: true,
            entropy: None,
            is_declared: false,
        };
        Ok(Self {
            definition,
            tables,
            coupling,
        })
    }

    pub fn table(&self, side: Side) -> &Table {
        &self.tables[side as usize]
    }

    pub fn coupling(&self) -> f64 {
        self.coupling
    }

    fn gradient(&self, side: Side, points: [Ball; 2]) -> Vector {
        let own = sign(side) * self.table(side).enclose(points[side as usize]).1;
        match self.coupling {
            0.0 => own,
            b => own + b * vector(points[side.other() as usize]),
        }
    }
}

/// ℓ, from the curvatures of p and of q.
///
/// The Hessian lies between those with p at its least and q at its greatest, and the other way round. The matrix
/// with the rows (P, b) and (b, −Q) has the norm |P − Q|/2 + √((P + Q)²/4 + b²).
pub fn joint_smoothness([p, q]: [[f64; 2]; 2], coupling: f64) -> Interval {
    let norm = |P: f64, Q: f64| {
        let [difference, sum] = [-Q, Q].map(|it| (Interval::from(P) + it).abs() / 2.0);
        match coupling {
            0.0 => P.abs().max(Q.abs()).into(),
            b => difference + (sum.square() + Interval::from(b).square()).sqrt(),
        }
    };
    norm(p[0], q[1]).max(norm(p[1], q[0]))
}

impl PartialEq for Tabulated {
    fn eq(&self, other: &Self) -> bool {
        (&self.tables, self.coupling) == (&other.tables, other.coupling)
    }
}

impl Formula for Tabulated {
    fn definition(&self) -> Option<&Definition> {
        Some(&self.definition)
    }

    fn analyze(&self, _: &Atom, frame: Frame) -> (Bounds, Option<Quadratic>) {
        let [p, q] = self.tables.each_ref().map(Table::smoothness);
        let L = p.max(q).max(self.coupling.abs());
        let hulls = [frame.x_set, frame.y_set].map(Set::hull);
        let points = hulls.each_ref().map(Vector::as_ball);
        let [in_x, in_y] = Side::BOTH.map(|side| self.gradient(side, points));
        (Bounds::uniform(L, in_x.join(&in_y).norm().hi()), None)
    }

    fn joint_curvature(&self, _: &Atom, _: Frame) -> Option<Interval> {
        let curvatures = self.tables.each_ref().map(|it| it.curvature);
        Some(joint_smoothness(curvatures, self.coupling))
    }

    fn nonconvexity(&self, _: &Atom, _: Frame) -> Option<f64> {
        (self.table(Side::X).curvature[0] >= 0.0).then_some(0.0)
    }

    fn add_value(&self, atoms: Atoms, [x, y]: [Ball; 2], sum: &mut Estimate) {
        let mut value = self.table(Side::X).enclose(x).0 - self.table(Side::Y).enclose(y).0;
        if self.coupling != 0.0 {
            value = value + self.coupling * vector(x).dot(&vector(y));
        }
        for (weight, _) in atoms {
            *sum = *sum + weight * Estimate::from(value);
        }
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, points: [Ball; 2], sum: &mut Sum) {
        for (weight, _) in atoms {
            sum.add_ball(weight, self.gradient(side, points).as_ball());
        }
    }

    fn remainder(&self) -> Option<&dyn Remainder> {
        Some(self)
    }
}

impl Remainder for Tabulated {
    fn add_gradient(&self, side: Side, atoms: Weighted, points: [&[f64]; 2], gradient: &mut [f64]) {
        let (own, other) = side.pair(points[0], points[1]);
        for (weight, _) in atoms {
            self.table(side)
                .add_gradient(weight * sign(side), own, gradient);
            dense::axpy(gradient, weight * self.coupling, other);
        }
    }

    fn add_hessian(
        &self,
        [side, other]: [Side; 2],
        atoms: Weighted,
        points: [&[f64]; 2],
        block: &mut [f64],
    ) {
        let point = points[side as usize];
        for (weight, _) in atoms {
            if side == other {
                self.table(side)
                    .add_hessian(weight * sign(side), point, block);
            } else if self.coupling != 0.0 {
                dense::add_diagonal(block, point.len(), weight * self.coupling);
            }
        }
    }
}

//! The rows of the two tables, over symbols: where p and q are asked for, and what makes them interpolate.

use super::form::{Form, Vector, plus, times, unit};
use super::parameters::Parameters;
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side::{self, X, Y};

/// Vectors that are nearer than this are one.
const SAME: f64 = 1e-11;

pub(super) struct Row {
    pub point: Vector,
    pub value: Form,
    pub gradient: Vector,
}

/// A half space.
pub(super) struct Face {
    pub side: Side,
    pub point: Vector,
    /// The symbol of its outer normal.
    pub normal: usize,
}

/// x and y lie in one space.
pub(super) struct Scene {
    /// For each symbol, whether it has the units of a gradient.
    pub symbols: Vec<bool>,
    pub numbers: usize,
    pub rows: [Vec<Row>; 2],
    /// How many projections and solutions there are that a set could constrain, and the face that one lies on.
    pub constrained: usize,
    pub face: Option<Face>,
    active: Option<usize>,
    is_whole: [bool; 2],
    /// The inputs and the projections, which lie in their sets as the rows do.
    members: Vec<(Side, Vector)>,
    moves: [bool; 2],
    coupling: f64,
    /// One point of each player may be put at 0. That is its first solution if it has one, and else its first input.
    has_solution: [bool; 2],
    has_origin: [bool; 2],
    /// Each player and the other's pull, with its best response.
    responses: Vec<(Side, Vector, Vector)>,
    /// Each x and λ, with the prox.
    proxes: Vec<(Vector, f64, Vector)>,
}

fn is_same(a: &[f64], b: &[f64]) -> bool {
    dense::largest(&plus(a, -1.0, b)) <= SAME
}

impl Scene {
    pub fn new(parameters: &Parameters, has_solution: [bool; 2]) -> Self {
        Self {
            symbols: Vec::new(),
            constrained: 0,
            face: None,
            active: parameters.active,
            is_whole: Side::BOTH.map(|side| parameters.signature.class.is_whole(side)),
            members: Vec::new(),
            responses: Vec::new(),
            numbers: 0,
            rows: Default::default(),
            moves: parameters.moves,
            coupling: parameters.coupling(),
            has_solution,
            has_origin: [false; 2],
            proxes: Vec::new(),
        }
    }

    fn symbol(&mut self, is_gradient: bool) -> Vector {
        self.symbols.push(is_gradient);
        unit(self.symbols.len() - 1)
    }

    /// The normal at the next point that its set could constrain, which `point` makes of it.
    fn normal(
        &mut self,
        side: Side,
        is_gradient: bool,
        point: impl Fn(&[f64]) -> Vector,
    ) -> Vector {
        if !self.moves[side as usize] || self.is_whole[side as usize] {
            return Vector::new();
        }
        self.constrained += 1;
        if self.active != Some(self.constrained - 1) {
            return Vector::new();
        }
        let normal = self.symbol(is_gradient);
        self.face = Some(Face {
            side,
            point: point(&normal),
            normal: normal.len() - 1,
        });
        normal
    }

    pub fn projection(&mut self, side: Side, vector: &[f64]) -> Vector {
        let less = |normal: &[f64]| plus(vector, -1.0, normal);
        let point = less(&self.normal(side, false, less));
        self.members.push((side, point.clone()));
        point
    }

    pub fn number(&mut self) -> Form {
        self.numbers += 1;
        Form::number(self.numbers - 1)
    }

    /// A new one.
    pub fn point(&mut self, side: Side, is_solution: bool) -> Vector {
        let k = side as usize;
        let is_origin = !self.has_origin[k] && is_solution == self.has_solution[k];
        self.has_origin[k] |= is_origin;
        let point = match self.moves[k] && !is_origin {
            true => self.symbol(false),
            false => Vector::new(),
        };
        self.members.push((side, point.clone()));
        point
    }

    fn add(&mut self, side: Side, point: Vector, gradient: Vector) {
        let value = match dense::largest(&point) {
            0.0 => Form::default(),
            _ => self.number(),
        };
        self.rows[side as usize].push(Row {
            point,
            value,
            gradient,
        });
    }

    fn row(&mut self, side: Side, point: &[f64]) -> &Row {
        let k = side as usize;
        let known = self.rows[k].iter().position(|it| is_same(&it.point, point));
        let index = known.unwrap_or_else(|| {
            let gradient = if self.moves[k] {
                self.symbol(true)
            } else {
                Vector::new()
            };
            self.add(side, point.into(), gradient);
            self.rows[k].len() - 1
        });
        &self.rows[k][index]
    }

    pub fn value(&mut self, [x, y]: [&[f64]; 2]) -> Form {
        let coupled = Form::dot(x, y).times(self.coupling);
        let with_p = coupled.plus(1.0, &self.row(X, x).value);
        with_p.plus(-1.0, &self.row(Y, y).value)
    }

    pub fn gradient(&mut self, side: Side, [x, y]: [&[f64]; 2]) -> Vector {
        let (own, other) = side.pair(x, y);
        let pull = times(self.coupling, other);
        plus(&pull, side.pair(1.0, -1.0).0, &self.row(side, own).gradient)
    }

    /// A point at which a player's gradient is normal to its set.
    pub fn best_response(&mut self, side: Side, other: &[f64]) -> Vector {
        let pull = times(side.pair(-1.0, 1.0).0 * self.coupling, other);
        if let Some(known) = self
            .responses
            .iter()
            .find(|it| it.0 == side && is_same(&it.1, &pull))
        {
            return known.2.clone();
        }
        let point = self.point(side, true);
        let normal = self.normal(side, true, |_| point.clone());
        self.add(side, point.clone(), plus(&pull, -1.0, &normal));
        self.responses.push((side, pull, point.clone()));
        point
    }

    /// An infinite λ gives the x of a saddle point.
    pub fn prox(&mut self, x: &[f64], lambda: f64) -> Vector {
        if !self.moves[0] {
            return Vector::new();
        }
        if lambda.is_infinite() && self.coupling == 0.0 {
            return self.best_response(X, &[]);
        }
        if let Some(known) = self
            .proxes
            .iter()
            .find(|it| it.1 == lambda && is_same(&it.0, x))
        {
            return known.2.clone();
        }
        let point = self.point(X, lambda.is_infinite());
        let y = self.best_response(Y, &point);
        let pull = times(lambda.recip(), &plus(x, -1.0, &point));
        self.add(X, point.clone(), plus(&pull, -self.coupling, &y));
        if lambda.is_infinite() {
            self.responses
                .push((X, times(-self.coupling, &y), point.clone()));
        }
        self.proxes.push((x.into(), lambda, point.clone()));
        point
    }

    /// The forms that are nonnegative exactly if all points lie within the face.
    pub fn membership(&self) -> Vec<Form> {
        let Some(Face {
            side,
            point,
            normal,
        }) = &self.face
        else {
            return Vec::new();
        };
        let members = self
            .members
            .iter()
            .filter(|it| it.0 == *side)
            .map(|it| &it.1);
        let points = members.chain(self.rows[*side as usize].iter().map(|it| &it.point));
        Vec::from_iter(points.map(|it| Form::dot(&unit(*normal), &plus(point, -1.0, it))))
    }

    /// The forms that are nonnegative exactly if a function of these curvatures passes through a player's rows.
    pub fn interpolation(&self, side: Side, [least, greatest]: [f64; 2]) -> Vec<Form> {
        let rows = &self.rows[side as usize];
        let between = |from: &Row, to: &Row| {
            let step = plus(&to.point, -1.0, &from.point);
            let rise = Form::dot(&plus(&from.gradient, greatest / 2.0, &step), &step);
            let miss = plus(&plus(&from.gradient, greatest, &step), -1.0, &to.gradient);
            let room = from.value.plus(1.0, &rise).plus(-1.0, &to.value);
            room.plus(-0.5 / (greatest - least), &Form::dot(&miss, &miss))
        };
        let pairs = (0..rows.len()).flat_map(|i| (0..rows.len()).map(move |j| (i, j)));
        Vec::from_iter(
            pairs
                .filter(|(i, j)| i != j)
                .map(|(i, j)| between(&rows[i], &rows[j])),
        )
    }
}

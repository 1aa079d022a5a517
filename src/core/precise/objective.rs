//! A mean of atoms of the built-in family, to any precision. A point is x followed by y.

use super::number::Precise;
use crate::enclosure::Side;
use crate::objective::{Atom, Problem, Profile, Shape, Term};
use std::ops::Range;

/// The entries of a vector that are not 0, with their places.
#[derive(Clone)]
struct Sparse(Vec<(usize, Precise)>);

/// ⟨slope, z⟩ + offset
#[derive(Clone)]
struct Affine {
    slope: Sparse,
    offset: Precise,
}

/// shape(argument)·factor, which is a coupling or a penalty.
#[derive(Clone)]
struct Product<'a> {
    shape: &'a Profile,
    argument: Affine,
    factor: Affine,
}

#[derive(Clone)]
pub struct PreciseObjective<'a> {
    pub problem: &'a Problem,
    pub(super) nu: Precise,
    /// Each entry of the gradient of the atoms' quadratic parts.
    rows: Vec<Affine>,
    products: Vec<Product<'a>>,
}

impl Sparse {
    fn new(entries: impl IntoIterator<Item = Precise>) -> Self {
        Self(
            entries
                .into_iter()
                .enumerate()
                .filter(|it| !it.1.is_zero())
                .collect(),
        )
    }

    fn within(&self, places: &Range<usize>) -> impl Iterator<Item = &(usize, Precise)> {
        self.0.iter().filter(|it| places.contains(&it.0))
    }
}

impl Affine {
    fn at(&self, z: &[Precise]) -> Precise {
        let pairs = self.slope.0.iter().map(|(place, it)| (it, &z[*place]));
        &Precise::dot(pairs, self.offset.bits()) + &self.offset
    }
}

/// The sum of `term`(c, u, u₀) over the pieces of a spline, as its own module defines them.
fn over_pieces(
    shape: &Profile,
    t: &Precise,
    term: impl Fn(&Precise, &Precise, &Precise) -> Precise,
) -> Precise {
    let mut sum = t.like(0.0);
    for piece in shape.spline().into_iter().flat_map(|it| it.pieces()) {
        let mut u = t.clone();
        if piece.from.is_finite() {
            u = u.max(&t.like(piece.from));
        }
        if piece.to.is_finite() {
            u = u.min(&t.like(piece.to));
        }
        let start = t.like(0f64.clamp(piece.from, piece.to));
        sum = &sum + &term(&t.like(piece.curvature), &u, &start);
    }
    sum
}

fn tanh(t: &Precise) -> Precise {
    &t.scaled(1).sigmoid().scaled(1) - &t.like(1.0)
}

fn value(shape: &Profile, t: &Precise) -> Precise {
    match shape {
        Profile::Named(Shape::Sin) => t.sin_cos()[0].clone(),
        Profile::Named(Shape::Tanh) => tanh(t),
        Profile::Named(Shape::Softplus) => t.softplus(),
        Profile::Named(Shape::HalfSquare) => (t * t).scaled(-1),
        Profile::Spline(_) => over_pieces(shape, t, |c, u, u0| {
            &(c * &(u - u0)) * &(t - &(u + u0).scaled(-1))
        }),
    }
}

fn slope(shape: &Profile, t: &Precise) -> Precise {
    match shape {
        Profile::Named(Shape::Sin) => t.sin_cos()[1].clone(),
        Profile::Named(Shape::Tanh) => {
            let value = tanh(t);
            &t.like(1.0) - &(&value * &value)
        }
        Profile::Named(Shape::Softplus) => t.sigmoid(),
        Profile::Named(Shape::HalfSquare) => t.clone(),
        Profile::Spline(_) => over_pieces(shape, t, |c, u, u0| c * &(u - u0)),
    }
}

impl<'a> Product<'a> {
    fn new(term: &'a Term, weight: &Precise, is_penalty: bool) -> Self {
        let of = |it: &f64| weight.like(*it);
        let w = weight * &of(&term.w);
        let in_argument = term.u.iter().chain(term.v.iter().filter(|_| is_penalty));
        let in_factor = term
            .u
            .iter()
            .map(|_| &0.0)
            .chain(term.v.iter().filter(|_| !is_penalty));
        Self {
            shape: &term.shape,
            argument: Affine {
                slope: Sparse::new(in_argument.map(of)),
                offset: of(&term.c),
            },
            factor: Affine {
                slope: Sparse::new(in_factor.map(|it| &w * &of(it))),
                offset: if is_penalty { -&w } else { &w * &of(&term.e) },
            },
        }
    }
}

impl<'a> PreciseObjective<'a> {
    /// From some atoms, each with a positive weight. The problem is one of the family, or an operator. None if the weights
    /// are too small for these bits.
    pub fn new(problem: &'a Problem, weights: &[(usize, f64)], bits: u32) -> Option<Self> {
        let of = |it: f64| Precise::of(it, bits);
        let total = weights.iter().fold(of(0.0), |sum, it| &sum + &of(it.1));
        let share = |it: &(usize, f64)| Some((of(it.1).over(&total)?, &problem.atoms()[it.0]));
        let atoms = weights.iter().map(share).collect::<Option<Vec<_>>>()?;
        let mean = |entry: &dyn Fn(&Atom) -> f64| {
            atoms.iter().fold(of(0.0), |sum, (weight, atom)| {
                &sum + &(weight * &of(entry(atom)))
            })
        };
        let [d, size] = [
            problem.x_set().dim(),
            problem.x_set().dim() + problem.y_set().dim(),
        ];
        let second = |i: usize, j: usize| match (i.min(j), i.max(j)) {
            (i, j) if j < d => {
                &mean(&|it| it.xx.at(i, j)) + &of(if i == j { problem.mu_x() } else { 0.0 })
            }
            (i, j) if i < d => mean(&|it| it.xy.at(i, j - d)),
            (i, j) => of(if i == j { -problem.mu() } else { 0.0 }),
        };
        let entry = |i: usize, j: usize| match problem.is_operator() {
            true => mean(&|it| it.matrix.as_ref().map_or(0.0, |it| it.at(i, j))),
            false => second(i, j),
        };
        let row = |i: usize| Affine {
            slope: Sparse::new((0..size).map(|j| entry(i, j))),
            offset: mean(&|it| if i < d { it.x[i] } else { it.y[i - d] }),
        };
        let mut products = Vec::new();
        for (weight, atom) in &atoms {
            // A penalty is subtracted, and an operator's term is added.
            let weight = &if problem.is_operator() {
                -weight
            } else {
                weight.clone()
            };
            products.extend(
                atom.couplings
                    .iter()
                    .map(|it| Product::new(it, weight, false)),
            );
            products.extend(
                atom.penalties
                    .iter()
                    .map(|it| Product::new(it, weight, true)),
            );
        }
        Some(Self {
            problem,
            nu: of(0.0),
            rows: (0..size).map(row).collect(),
            products,
        })
    }

    /// Less (ν/2)‖y‖².
    pub fn regularized(&self, nu: &Precise) -> Self {
        let mut objective = self.clone();
        objective.nu = &self.nu + nu;
        for place in self.places(Side::Y) {
            objective.rows[place].slope.0.push((place, -nu));
        }
        objective
    }

    /// Those of one player's entries in a point.
    pub fn places(&self, side: Side) -> Range<usize> {
        let d = self.problem.x_set().dim();
        side.pair(0..d, d..self.rows.len()).0
    }

    pub fn value(&self, z: &[Precise]) -> Precise {
        // With the gradient Hz + g, the quadratic part is ⟨z, Hz + 2g⟩/2.
        let doubled = Vec::from_iter(self.rows.iter().map(|it| &it.at(z) + &it.offset));
        let quadratic = Precise::dot(z.iter().zip(&doubled), self.nu.bits()).scaled(-1);
        let term = |it: &Product| &value(it.shape, &it.argument.at(z)) * &it.factor.at(z);
        self.products
            .iter()
            .fold(quadratic, |sum, it| &sum + &term(it))
    }

    pub fn gradient(&self, side: Side, z: &[Precise]) -> Vec<Precise> {
        let places = self.places(side);
        let mut gradient = Vec::from_iter(self.rows[places.clone()].iter().map(|it| it.at(z)));
        for Product {
            shape,
            argument,
            factor,
        } in &self.products
        {
            let t = argument.at(z);
            let mut add = |direction: &Sparse, weight: &dyn Fn() -> Precise| {
                let mut known = None;
                for (place, entry) in direction.within(&places) {
                    let total = &mut gradient[place - places.start];
                    *total = &*total + &(entry * known.get_or_insert_with(weight));
                }
            };
            add(&argument.slope, &|| &slope(shape, &t) * &factor.at(z));
            add(&factor.slope, &|| value(shape, &t));
        }
        match side == Side::Y && self.problem.is_operator() {
            true => gradient.iter().map(|it| -it).collect(),
            false => gradient,
        }
    }

    /// About how many products a value or one player's gradient takes.
    pub fn cost(&self) -> usize {
        let of_shape = |shape: &Profile| match shape {
            Profile::Named(Shape::HalfSquare) => 0,
            Profile::Named(_) => Precise::series_cost(self.nu.bits()),
            Profile::Spline(spline) => 6 * spline.curvature.len(),
        };
        let of_product = |it: &Product| {
            4 + 3 * (it.argument.slope.0.len() + it.factor.slope.0.len()) + of_shape(it.shape)
        };
        let of_rows: usize = self.rows.iter().map(|it| 1 + it.slope.0.len()).sum();
        of_rows / 2 + self.products.iter().map(of_product).sum::<usize>()
    }
}

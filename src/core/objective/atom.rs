//! One value of the random sample ξ: the coefficients of f(·, ·; ξ).

use super::matrix::Matrix;
use super::shape::Shape;
use super::term::{Term, complete};
use crate::dense::{self, Coords};
use crate::enclosure::Side;
use crate::error::{Result, require};
use crate::limits::{self, check_numbers};

/// One point of the distribution's support, with the coefficients of f there. A part left out is
/// zero.
///
/// ```text
/// f(x, y) = ½ xᵀ·xx·x + xᵀ·xy·y + ⟨x-term, x⟩ + ⟨y-term, y⟩ − (μ/2)‖y‖²
///           + Σ couplings  w · shape(⟨u,x⟩ + c) · (⟨v,y⟩ + e)
///           − Σ penalties  w · shape(⟨u,x⟩ + ⟨v,y⟩ + c)
/// ```
///
/// [`Problem::new`](crate::objective::Problem::new) checks the sizes and the numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atom {
    #[doc(hidden)]
    pub weight: f64,
    #[doc(hidden)]
    pub xx: Matrix,
    #[doc(hidden)]
    pub xy: Matrix,
    #[doc(hidden)]
    pub x: Coords,
    #[doc(hidden)]
    pub y: Coords,
    #[doc(hidden)]
    pub couplings: Vec<Term>,
    #[doc(hidden)]
    pub penalties: Vec<Term>,
    /// The sample itself, where f is a user's [`Objective`](super::Objective).
    #[doc(hidden)]
    pub xi: Coords,
    /// The linear part of V, if this is an atom of an operator. Its terms then stand among the penalties.
    #[doc(hidden)]
    pub matrix: Option<Box<Matrix>>,
}

/// Refuses a weight, a modulus or a bound that is negative, NaN or too large.
pub(super) fn check_size(field: &str, number: f64) -> Result<()> {
    check_numbers(field, &[number])?;
    require!(
        number >= 0.0,
        "`{field}` is {number:?}, but it cannot be negative"
    );
    Ok(())
}

impl Atom {
    /// An atom whose probability is `weight` over the sum of all weights.
    pub fn new(weight: f64) -> Self {
        Self {
            weight,
            ..Self::default()
        }
    }

    /// Sets the symmetric matrix of ½ xᵀ·xx·x, by rows.
    pub fn xx(mut self, rows: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        self.xx = Matrix::from_rows(rows);
        self
    }

    /// Sets the matrix of xᵀ·xy·y, by rows.
    pub fn xy(mut self, rows: impl IntoIterator<Item = impl AsRef<[f64]>>) -> Self {
        self.xy = Matrix::from_rows(rows);
        self
    }

    /// Sets the term that is linear in x.
    pub fn x(mut self, entries: &[f64]) -> Self {
        self.x = entries.into();
        self
    }

    /// Sets the term that is linear in y.
    pub fn y(mut self, entries: &[f64]) -> Self {
        self.y = entries.into();
        self
    }

    /// Adds w·shape(⟨u,x⟩ + c)·(⟨v,y⟩ + e).
    pub fn coupling(mut self, w: f64, shape: Shape, u: &[f64], c: f64, v: &[f64], e: f64) -> Self {
        self.couplings.push(Term::new(w, shape, [u, v], [c, e]));
        self
    }

    /// Subtracts w·shape(⟨u,x⟩ + ⟨v,y⟩ + c), which is concave for w ≥ 0 and a convex shape. Any other is refused
    /// unless the penalties together are certainly concave along Y.
    pub fn penalty(mut self, w: f64, shape: Shape, u: &[f64], v: &[f64], c: f64) -> Self {
        self.penalties.push(Term::new(w, shape, [u, v], [c, 0.0]));
        self
    }

    /// Sets the sample ξ that an [`Objective`](super::Objective) receives. Such an atom has no
    /// other part.
    pub fn xi(mut self, entries: &[f64]) -> Self {
        self.xi = entries.into();
        self
    }

    /// With every part written out as zeros.
    #[doc(hidden)]
    pub fn zero(dim_x: usize, dim_y: usize) -> Self {
        let mut atom = Self::new(1.0);
        let completed = atom.complete(dim_x, dim_y);
        completed.expect("an atom with no parts is valid");
        atom
    }

    /// With a matrix of zeros, unless it has one.
    #[doc(hidden)]
    pub fn into_operator(mut self) -> Self {
        let dim = self.x.len() + self.y.len();
        let zero = || Matrix::from_fn(dim, dim, |_, _| 0.0).into();
        self.matrix.get_or_insert_with(zero);
        self
    }

    /// Checks every part, and writes out those that were left out as zeros.
    #[doc(hidden)]
    pub fn complete(&mut self, dim_x: usize, dim_y: usize) -> Result<()> {
        check_size("weight", self.weight)?;
        self.xx.complete("xx", dim_x, dim_x)?;
        self.xy.complete("xy", dim_x, dim_y)?;
        for (i, j) in (0..dim_x).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let below = self.xx.at(i, j);
            let above = self.xx.at(j, i);
            require!(
                below == above,
                "`xx` is not symmetric: [{j}][{i}] is {above:?} and [{i}][{j}] is {below:?}"
            );
        }
        if let Some(matrix) = &mut self.matrix {
            matrix.complete("matrix", dim_x + dim_y, dim_x + dim_y)?;
        }
        complete("x", &mut self.x, dim_x, "x_set")?;
        complete("y", &mut self.y, dim_y, "y_set")?;
        for (field, terms) in [
            ("couplings", &mut self.couplings),
            ("penalties", &mut self.penalties),
        ] {
            require!(
                terms.len() <= limits::TERMS,
                "`{field}` has more than the limit of {} terms",
                limits::TERMS
            );
            for (index, term) in terms.iter_mut().enumerate() {
                let checked = term.complete(dim_x, dim_y);
                checked.map_err(|error| error.within(format_args!("{field}[{index}]")))?;
            }
        }
        Ok(())
    }

    /// The penalties that are not part of the atom's [`Quadratic`](super::Quadratic).
    #[inline]
    pub(crate) fn curved_penalties(&self) -> impl Iterator<Item = &Term> {
        self.penalties
            .iter()
            .filter(|term| term.shape != Shape::HalfSquare)
    }

    /// Whether it has no other part.
    #[doc(hidden)]
    pub fn is_all_quadratic(&self) -> bool {
        self.couplings.is_empty() && self.curved_penalties().next().is_none()
    }

    #[doc(hidden)]
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.couplings.iter().chain(&self.penalties)
    }

    #[doc(hidden)]
    pub fn terms_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        self.couplings.iter_mut().chain(&mut self.penalties)
    }

    #[doc(hidden)]
    pub fn has_spline(&self) -> bool {
        self.terms().any(|term| term.shape.spline().is_some())
    }

    /// Whether each penalty is concave by itself, on the whole space.
    #[doc(hidden)]
    pub fn is_plainly_concave(&self) -> bool {
        self.penalties.iter().all(|it| it.check_convex().is_ok())
    }

    /// Whether one of its parts has this coordinate.
    #[doc(hidden)]
    pub fn depends_on(&self, side: Side, i: usize) -> bool {
        let Self { xx, xy, .. } = self;
        let has_row = |it: &Matrix| (0..it.width).any(|j| it.at(i, j) != 0.0);
        let is_in_block = match side {
            Side::X => has_row(xx) || has_row(xy),
            Side::Y => (0..xy.height).any(|j| xy.at(j, i) != 0.0),
        };
        let directions = self.terms().map(|it| it.direction(side));
        let mut vectors = directions.chain([side.pair(&self.x, &self.y).0]);
        let place = i + side.pair(0, self.x.len()).0;
        let is_in =
            |it: &Matrix| (0..it.width).any(|j| it.at(place, j) != 0.0 || it.at(j, place) != 0.0);
        is_in_block || self.matrix.as_deref().is_some_and(is_in) || vectors.any(|it| it[i] != 0.0)
    }

    pub(crate) fn is_zero(&self) -> bool {
        let parts = [&self.xx.entries, &self.xy.entries, &self.x, &self.y];
        parts.iter().all(|part| dense::largest(part) == 0.0)
            && self.couplings.is_empty()
            && self.penalties.is_empty()
            && self.matrix.is_none()
    }
}

//! What can be worked out for the maximiser before x is known: the solution of one quadratic model, as
//! a function of x. It is only a start, which Newton's method checks and improves.

use crate::convex::Convex;
use crate::face::Face;
use crate::linear;
use crate::maximize::maximize;
use crate::settings::Settings;
use crate::slice::{Slice, mixed_block};
use crate::weights;
use minimax_check_core::dense::{self, Square, unrolled};
use minimax_check_core::minimax::{Assembled, Pair};
use minimax_check_core::set::{Form, Set};
use nalgebra::DMatrix;

/// The vector offset + matrix·x.
#[derive(Clone)]
struct Affine {
    offset: Vec<f64>,
    matrix: Vec<f64>,
}

impl Affine {
    fn mapped(mut self, mut map: impl FnMut(&mut [f64])) -> Self {
        let columns = self.matrix.chunks_mut(self.offset.len());
        for vector in columns.chain([&mut self.offset[..]]) {
            map(vector);
        }
        self
    }

    #[inline]
    fn at(&self, x: &[f64], value: &mut [f64]) {
        value.copy_from_slice(&self.offset);
        linear::add_product(value, 1.0, &self.matrix, x);
    }
}

#[derive(Clone)]
pub(crate) struct Prepared {
    /// On a ball, the model's descent at the centre in the basis of its eigenvectors. On any other
    /// set, its minimiser with no bounds.
    map: Affine,
    eigenvectors: Vec<f64>,
    eigenvalues: Vec<f64>,
    /// Whether the model is −F itself.
    is_exact: bool,
}

impl Prepared {
    /// The model is that of −F around the maximiser for the centre of X. None if it has no minimiser.
    pub fn new(assembled: Assembled) -> Option<Self> {
        let problem = assembled.mixture.problem;
        weights::entropy(problem).is_none().then_some(())?;
        let Pair { z: x, mut y } = Pair::centered(problem);
        let center = y.clone();
        let n = y.len();
        if !problem.is_quadratic() {
            maximize(assembled, &x, &mut y, Settings::default());
        }
        let mut slice = Slice::in_y(assembled, &x);
        let mut gradient = vec![0.0; n];
        slice.gradient(&y, &mut gradient);
        let hessian = slice.hessian(&y, &mut Square::new()).to_vec();
        let mut mixed = vec![0.0; x.len() * n];
        mixed_block(assembled, &x, &y, &mut mixed);

        // The gradient of the model at the centre of Y.
        let matrix = Vec::from_iter((0..x.len() * n).map(|k| -mixed[k % n * x.len() + k / n]));
        dense::axpy(&mut y, -1.0, &center);
        linear::add_product(&mut gradient, -1.0, &hessian, &y);
        linear::add_product(&mut gradient, -1.0, &matrix, &x);
        let gradient = Affine {
            offset: gradient,
            matrix,
        };
        if hessian.iter().any(|it| !it.is_finite()) {
            return None;
        }
        let is_exact = problem.is_quadratic();
        match problem.y_set().0 {
            Form::Ball { .. } => Self::on_ball(gradient, &hessian, is_exact),
            _ => Self::on_polytope(gradient, &hessian, problem.y_set(), is_exact),
        }
    }

    fn on_ball(gradient: Affine, hessian: &[f64], is_exact: bool) -> Option<Self> {
        let n = gradient.offset.len();
        let eigen =
            DMatrix::from_column_slice(n, n, hessian).try_symmetric_eigen(f64::EPSILON, 100 * n)?;
        let eigenvectors = eigen.eigenvectors.as_slice().to_vec();
        let map = gradient.mapped(|vector| {
            let mut turned = vec![0.0; n];
            linear::add_transposed_product(&mut turned, -1.0, &eigenvectors, vector);
            vector.copy_from_slice(&turned);
        });
        let eigenvalues = eigen.eigenvalues.as_slice().to_vec();
        eigenvalues.iter().all(|it| *it > 0.0).then_some(Self {
            map,
            eigenvectors,
            eigenvalues,
            is_exact,
        })
    }

    fn on_polytope(gradient: Affine, hessian: &[f64], set: &Set, is_exact: bool) -> Option<Self> {
        let center = set.center();
        let n = center.len();
        let mut face = Face::new(n);
        face.choose(set, &center, |_| true);
        if !face.factorize(hessian, n, 0.0, 0.0) {
            return None;
        }
        let mut map = gradient.mapped(|vector| {
            let gradient = vector.to_vec();
            face.newton_step(&gradient, &mut vec![0.0; n], vector);
        });
        dense::axpy(&mut map.offset, 1.0, &center);
        Some(Self {
            map,
            eigenvectors: Vec::new(),
            eigenvalues: Vec::new(),
            is_exact,
        })
    }

    /// Moves `y`, which is the centre of the set, to a point near the maximiser. True if it should be that point.
    #[inline]
    pub fn start(&self, set: &Set, x: &[f64], y: &mut [f64]) -> bool {
        let mut guess = dense::zeros(y.len());
        self.map.at(x, &mut guess);
        if !dense::dot(&guess, &guess).is_finite() {
            return false;
        }
        match set.0 {
            Form::Ball { radius, .. } => {
                unrolled!(n = guess.len() => within(&self.eigenvalues[..n], radius, &mut guess[..n]));
                linear::add_product(y, 1.0, &self.eigenvectors, &guess);
            }
            _ => y.copy_from_slice(&guess),
        }
        set.project(y);
        // On a segment the nearest point is the best one.
        let is_best =
            matches!(set.0, Form::Ball { .. } | Form::Simplex { dim: 2 }) || y[..] == guess[..];
        self.is_exact && is_best
    }
}

/// Turns the descent b into the minimiser s = b/(eigenvalues + t) on a ball about 0. As 1/‖s‖ is
/// concave in t, Newton's method rises to the multiplier from below.
#[inline(always)]
fn within(eigenvalues: &[f64], radius: f64, descent: &mut [f64]) {
    let alone = descent
        .iter()
        .zip(eigenvalues)
        .map(|(b, value)| b.abs() / radius - value);
    let mut t = alone.fold(0.0, f64::max);
    for _ in 0..50 {
        let mut squares = 0.0;
        let mut slope = 0.0;
        for (b, value) in descent.iter().zip(eigenvalues) {
            let inverse = 1.0 / (value + t);
            let square = (b * inverse) * (b * inverse);
            squares += square;
            slope += square * inverse;
        }
        let excess = squares.sqrt() / radius - 1.0;
        t += (excess * squares / slope).max(0.0);
        if excess < 1e-8 {
            break;
        }
    }
    for (b, value) in descent.iter_mut().zip(eigenvalues) {
        *b /= value + t;
    }
}

//! The prox as a saddle problem: min over z of max over y of F(z, y) + ‖z − x‖²/(2λ), for λ < 1/L.
//!
//! The default swaps the two. The inner minimum over z is strongly convex whatever μ is, so the
//! dual function of y has a Lipschitz gradient even where Φ has a kink, and Newton's method applies
//! to both levels. Its twin is Korpelevich's extragradient method (1976).

use crate::convex::{Convex, Goal};
use crate::face::Face;
use crate::settings::{Budget, Method, Settings};
use crate::slice::{Slice, mixed_block};
use crate::{newton, optimality, weights};
use minimax_check_core::dense::{self, Coords, Square};
use minimax_check_core::enclosure::{Side, UNIT};
use minimax_check_core::minimax::{Assembled, Pair};
use minimax_check_core::set::Form;

/// From this many atoms on, no inner step is taken just to smooth the noise of the dual.
const COSTLY: usize = 4096;

/// y ↦ −min over z of F(z, y) + ‖z − x‖²/(2λ)
struct Dual<'a> {
    assembled: Assembled<'a>,
    x: &'a [f64],
    lambda: f64,
    /// The xx block plus I/λ.
    quadratic: &'a [f64],
    inner: Goal<'a>,
    z: Coords,
    best_z: &'a mut [f64],
    /// Room for the Hessian: its xx block, that block's factor, and the xy block before and after
    /// the solve.
    curvature: Square,
    face: Face,
    mixed: Square,
    reduced: Square,
}

impl<'a> Dual<'a> {
    fn in_z<'b>(&self, y: &'b [f64]) -> Slice<'b>
    where
        'a: 'b,
    {
        let mut slice = Slice::in_x(self.assembled, self.quadratic, y);
        dense::axpy(&mut slice.ridges.linear, -1.0 / self.lambda, self.x);
        slice
    }
}

impl Convex for Dual<'_> {
    /// The rounding of z enters the gradient too.
    fn gradient_scale(&self, y: &[f64]) -> f64 {
        let L = self.assembled.mixture.problem.curvature();
        let inner = self.in_z(y).gradient_scale(&self.z);
        Slice::in_y(self.assembled, &self.z).gradient_scale(y) + L * inner / self.inner.modulus
    }

    fn gradient(&mut self, y: &[f64], gradient: &mut [f64]) {
        let is_eager = self.assembled.mixture.problem.atoms().len() < COSTLY;
        newton::minimize(&mut self.in_z(y), self.inner, &mut self.z, is_eager);
        Slice::in_y(self.assembled, &self.z).gradient(y, gradient);
    }

    /// −F_yy + BᵀA⁻¹B, where A and B are the xx and xy blocks on the face of X that holds z.
    fn hessian<'b>(&'b mut self, y: &[f64], room: &'b mut Square) -> &'b [f64] {
        let dim_x = self.z.len();
        let dim_y = y.len();
        let set = self.inner.set;
        let mut slice = self.in_z(y);
        let mut spare = dense::zeros(dim_x.max(dim_y));
        // Only the multiplier of a ball needs the whole gradient.
        match set.0 {
            Form::Ball { .. } => slice.gradient(&self.z, &mut spare[..dim_x]),
            _ => slice.gradient_of_terms(&self.z, &mut spare[..dim_x]),
        }
        let multiplier = optimality::multiplier(set, &self.z, &spare[..dim_x]);
        self.face.around(set, &self.z);
        let block = slice.hessian(&self.z, &mut self.curvature);
        let floor = self.inner.modulus / 2.0;
        self.face.factorize(block, dim_x, multiplier, floor);

        let mut slice = Slice::in_y(self.assembled, &self.z);
        slice.gradient_of_terms(y, &mut spare[..dim_y]);
        room.clear();
        room.extend_from_slice(slice.hessian(y, &mut self.curvature));
        let size = self.face.free.len();
        if size == 0 || self.inner.diameter == 0.0 {
            return room;
        }
        self.mixed.resize(dim_x * dim_y, 0.0);
        self.reduced.resize(size * dim_y, 0.0);
        mixed_block(self.assembled, &self.z, y, &mut self.mixed);
        for (column, reduced) in self.mixed.chunks(dim_x).zip(self.reduced.chunks_mut(size)) {
            self.face.reduce(column, reduced);
        }
        if let (Form::Ball { center, .. }, true) = (&set.0, multiplier > 0.0) {
            // On a sphere z moves along the tangent only.
            let normal: Coords = self.z.iter().zip(center).map(|(z, c)| z - c).collect();
            let normal = self.face.reduce(&normal, &mut spare);
            for column in self.reduced.chunks_mut(size) {
                let share = dense::dot(column, normal) / dense::dot(normal, normal);
                dense::axpy(column, -share, normal);
            }
        }
        for (i, a) in self.reduced.chunks(size).enumerate() {
            for (j, b) in self.reduced.chunks(size).enumerate().take(i + 1) {
                room[i * dim_y + j] += dense::dot(a, b);
                room[j * dim_y + i] = room[i * dim_y + j];
            }
        }
        room
    }

    fn keep(&mut self) {
        self.best_z.copy_from_slice(&self.z);
    }
}

/// Moves the pair towards the saddle point whose z is prox(x).
///
/// Gives the steps that it took.
pub(crate) fn saddle(
    assembled: Assembled,
    lambda: f64,
    x: &[f64],
    pair: &mut Pair,
    settings: Settings,
) -> usize {
    let least_curvature = -assembled.mixture.problem.curvature();
    proximal_step(assembled, lambda, x, least_curvature, pair, settings)
}

/// The same for any λ with 1/λ + `least_curvature` > 0, where that bounds the xx block from below.
pub(crate) fn proximal_step(
    assembled: Assembled,
    lambda: f64,
    x: &[f64],
    least_curvature: f64,
    pair: &mut Pair,
    settings: Settings,
) -> usize {
    let problem = assembled.mixture.problem;
    let budget = &Budget::new(problem, settings);
    let in_x = problem.extent_near(Side::X, x, &pair.y);
    let L = problem.curvature();
    let m = 1.0 / lambda + least_curvature;
    let mu = assembled.mixture.modulus();
    let radius = settings.accuracy / 4.0;
    let noise = UNIT * (in_x.gradient_scale + (in_x.max_norm + dense::largest(x)) / lambda);
    let inner = Goal::new(problem, Side::X, m, noise, budget);
    let noise = assembled.noise_in_y(x, &pair.y);
    let mut outer = Goal::new(problem, Side::Y, mu, noise, budget);
    // The residual in y at which the certificate gives that radius.
    outer.residual = (m * radius * radius / outer.diameter).max(2.0 * radius * (m * mu).sqrt());

    let mut quadratic = Square::from_slice(assembled.quadratic.parts().xx);
    dense::add_diagonal(&mut quadratic, x.len(), 1.0 / lambda);
    let Pair { z, y } = pair;
    let mut dual = Dual {
        assembled,
        x,
        lambda,
        quadratic: &quadratic,
        inner,
        z: Coords::from_slice(z),
        best_z: z,
        curvature: Square::new(),
        face: Face::new(x.len()),
        mixed: Square::new(),
        reduced: Square::new(),
    };
    if let Some(tau) = weights::entropy(problem) {
        weights::minimize(&mut dual, outer, tau, y);
    } else if settings.method == Method::Newton {
        // An inner residual r moves z by r/m, and so the outer gradient by Lr/m. It may be as large
        // as the accuracy allows for both.
        dual.inner.residual = 0.1 * m * radius.min(outer.residual / L);
        dual.inner.is_hopeful = settings.can_go_on();
        newton::minimize(&mut dual, outer, y, false);
    } else {
        dual.inner.residual = m * radius;
        let smoothness = [1.0 / lambda + 2.0 * L, 2.0 * L + assembled.mixture.nu.hi()];
        extragradient(&mut dual, outer, smoothness, y);
    }
    budget.spent()
}

/// Each player steps by 0.9 over its `smoothness`, which bounds the sum of its two Hessian blocks.
fn extragradient(dual: &mut Dual, outer: Goal, smoothness: [f64; 2], y: &mut [f64]) {
    let mut z = dual.z.clone();
    let inner = dual.inner;
    let mut half_z = z.clone();
    let mut half_y = Coords::from_slice(y);
    let mut in_z = half_z.clone();
    let mut in_y = half_y.clone();
    let step = |goal: Goal, smoothness: f64, point: &mut [f64], gradient: &[f64]| {
        dense::axpy(point, -0.9 / smoothness, gradient);
        goal.set.project(point);
    };
    while outer.budget.spend() && outer.budget.spend() {
        dual.in_z(y).gradient(&z, &mut in_z);
        Slice::in_y(dual.assembled, &z).gradient(y, &mut in_y);
        if optimality::stationarity(outer.set, y, &in_y) <= outer.tolerance()
            && optimality::stationarity(inner.set, &z, &in_z) <= inner.tolerance()
        {
            break;
        }
        half_z.copy_from_slice(&z);
        half_y.copy_from_slice(y);
        step(inner, smoothness[0], &mut half_z, &in_z);
        step(outer, smoothness[1], &mut half_y, &in_y);
        dual.in_z(&half_y).gradient(&half_z, &mut in_z);
        Slice::in_y(dual.assembled, &half_z).gradient(&half_y, &mut in_y);
        step(inner, smoothness[0], &mut z, &in_z);
        step(outer, smoothness[1], y, &in_y);
    }
    dual.best_z.copy_from_slice(&z);
}

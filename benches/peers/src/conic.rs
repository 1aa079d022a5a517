//! Clarabel, on the conic form of the problem. It is built once for each problem, and only its
//! linear term changes.

use crate::Ready;
use crate::instances::Maximization;
use clarabel::algebra::CscMatrix;
use clarabel::solver::SupportedConeT::{
    ExponentialConeT, NonnegativeConeT, SecondOrderConeT, ZeroConeT,
};
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver};
use nalgebra::DVectorView;

pub fn ready<'a>(instance: &'a Maximization, set: &str, tolerance: f64) -> Ready<'a> {
    let dim = instance.linear.len();
    // Each softplus term has three variables: t ≥ softplus(z) exactly when e^(−t) ≤ a, e^(z−t) ≤ b
    // and a + b ≤ 1.
    let size = dim + 3 * instance.softplus.len();
    let mut rows = Vec::new();
    let mut constants = Vec::new();
    let mut slack = |constant: f64, terms: &[(usize, f64)]| {
        let mut row = vec![0.0; size];
        terms
            .iter()
            .for_each(|&(index, coefficient)| row[index] = -coefficient);
        rows.push(row);
        constants.push(constant);
    };
    let mut cones = match set {
        "ball" => {
            slack(1.0, &[]);
            vec![SecondOrderConeT(dim + 1)]
        }
        "box" => {
            (0..dim).for_each(|i| slack(1.0, &[(i, -1.0)]));
            vec![NonnegativeConeT(2 * dim)]
        }
        _ => {
            slack(-1.0, &(0..dim).map(|i| (i, 1.0)).collect::<Vec<_>>());
            vec![ZeroConeT(1), NonnegativeConeT(dim)]
        }
    };
    (0..dim).for_each(|i| slack(f64::from(set == "box"), &[(i, 1.0)]));
    let mut linear = vec![0.0; size];
    for ((v, c), t) in instance.softplus.iter().zip((dim..).step_by(3)) {
        linear[t] = 1.0;
        let z: Vec<_> = v.iter().copied().enumerate().chain([(t, -1.0)]).collect();
        for (constant, exponent, bound) in [(0.0, &z[dim..], t + 1), (*c, &z[..], t + 2)] {
            slack(constant, exponent);
            slack(1.0, &[]);
            slack(0.0, &[(bound, 1.0)]);
        }
        slack(1.0, &[(t + 1, -1.0), (t + 2, -1.0)]);
        cones.extend([ExponentialConeT(), ExponentialConeT(), NonnegativeConeT(1)]);
    }
    let upper = |i: usize| {
        (0..size)
            .map(|j| {
                if i <= j && j < dim {
                    instance.hessian[(i, j)]
                } else {
                    0.0
                }
            })
            .collect::<Vec<_>>()
    };
    let quadratic: Vec<_> = (0..size).map(upper).collect();
    let tol_gap_abs = tolerance;
    let tol_gap_rel = tolerance;
    let tol_feas = tolerance;
    let settings = DefaultSettings {
        verbose: false,
        presolve_enable: false,
        tol_gap_abs,
        tol_gap_rel,
        tol_feas,
        ..DefaultSettings::default()
    };
    let mut solver = DefaultSolver::new(
        &CscMatrix::from(&quadratic),
        &linear,
        &CscMatrix::from(&rows),
        &constants,
        &cones,
        settings,
    )
    .expect("the sizes agree");
    Box::new(move |x| {
        linear[..dim].copy_from_slice(
            (-&instance.linear - instance.coupling.tr_mul(&DVectorView::from_slice(x, 2)))
                .as_slice(),
        );
        solver.update_q(&linear).expect("presolve is off");
        solver.solve();
        solver.solution.x[..dim].to_vec()
    })
}

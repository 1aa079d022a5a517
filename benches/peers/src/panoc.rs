//! PANOC, from the crate optimization_engine.

use crate::Ready;
use crate::instances::Maximization;
use nalgebra::{DVectorView, DVectorViewMut};
use optimization_engine::Problem;
use optimization_engine::constraints::{Ball2, Constraint, Rectangle, Simplex};
use optimization_engine::panoc::{PANOCCache, PANOCOptimizer};
use std::cell::RefCell;

pub fn ready<'a>(
    instance: &'a Maximization,
    set: &str,
    tolerance: f64,
    memory: usize,
) -> Ready<'a> {
    let dim = instance.linear.len();
    let lower = vec![-1.0; dim].leak();
    let upper = vec![1.0; dim].leak();
    let cache = PANOCCache::new(dim, tolerance, memory);
    match set {
        "ball" => over(instance, Ball2::new(None, 1.0), 0.0, cache),
        "box" => over(
            instance,
            Rectangle::new(Some(lower), Some(upper)),
            0.0,
            cache,
        ),
        _ => over(instance, Simplex::new(1.0), 1.0 / dim as f64, cache),
    }
}

fn over<'a>(
    instance: &'a Maximization,
    set: impl Constraint + 'a,
    center: f64,
    mut cache: PANOCCache,
) -> Ready<'a> {
    let dim = instance.linear.len();
    let mut linear = instance.linear.clone();
    let product = RefCell::new(instance.linear.clone());
    Box::new(move |x| {
        linear.copy_from(&instance.linear);
        linear.gemv_tr(1.0, &instance.coupling, &DVectorView::from_slice(x, 2), 1.0);
        let gradient = |y: &[f64], out: &mut [f64]| {
            let y = DVectorView::from_slice(y, dim);
            let mut out = DVectorViewMut::from_slice(out, dim);
            out.copy_from(&linear);
            out.gemv(1.0, &instance.hessian, &y, -1.0);
            instance
                .softplus
                .iter()
                .for_each(|(v, c)| out.axpy(1.0 / (1.0 + (-v.dot(&y) - c).exp()), v, 1.0));
            Ok(())
        };
        let cost = |y: &[f64], out: &mut f64| {
            let y = DVectorView::from_slice(y, dim);
            let mut product = product.borrow_mut();
            product.gemv(0.5, &instance.hessian, &y, 0.0);
            *out = product.dot(&y) - linear.dot(&y)
                + instance
                    .softplus
                    .iter()
                    .map(|(v, c)| (v.dot(&y) + c).exp().ln_1p())
                    .sum::<f64>();
            Ok(())
        };
        let mut y = vec![center; dim];
        // The answer is judged by its true error, whatever the solver says of it.
        let _ = PANOCOptimizer::new(Problem::new(&set, gradient, cost), &mut cache)
            .with_max_iter(5000)
            .solve(&mut y);
        y
    })
}

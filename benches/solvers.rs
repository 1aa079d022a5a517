//! Time to a certified accuracy, from a cold start, for each inner solver; and whole cases per
//! second.

mod instances;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use minimax_check::{Check, Method, Solver, paper};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

/// Says so when a method does not get there, so that its time is not mistaken for a success.
fn report_misses(id: &str, converged: impl Iterator<Item = bool>) {
    let (missed, count) = converged.fold((0, 0), |(missed, count), converged| {
        (missed + usize::from(!converged), count + 1)
    });
    if missed > 0 {
        eprintln!("{id}: {missed} of {count} solves ended short of the accuracy");
    }
}

fn maximizer(criterion: &mut Criterion) {
    let methods = [
        ("newton", Method::Newton),
        ("accelerated", Method::Accelerated),
        ("gradient", Method::ProjectedGradient),
    ];
    let mut group = criterion.benchmark_group("maximizer");
    group.sampling_mode(SamplingMode::Flat);
    let shapes = instances::SETS
        .into_iter()
        .flat_map(|set| [2, 8, 64, 256].map(|dim| (set, dim)));
    for ((set, dim), kappa) in shapes.flat_map(|shape| [1e1, 1e4, 1e6].map(|kappa| (shape, kappa)))
    {
        for (terms, softplus) in [("quadratic", false), ("softplus", true)] {
            let all = LazyCell::new(|| {
                (0..4)
                    .map(|seed| instances::maximization(set, dim, kappa, softplus, seed))
                    .collect::<Vec<_>>()
            });
            // The certificate divides the rounding error of the gradient by μ, which here is above
            // 1e-9.
            let accuracy = if kappa > 1e4 || (kappa > 1e1 && dim > 64) {
                1e-6
            } else {
                1e-9
            };
            for (name, method) in methods {
                let id = format!("{set}/dim={dim}/kappa={kappa:e}/{terms}");
                let mut checked = false;
                group.bench_function(BenchmarkId::new(name, &id), |bencher| {
                    let solvers: Vec<_> = all
                        .iter()
                        .map(|one| Solver::new(&one.problem).method(method).accuracy(accuracy))
                        .collect();
                    let solve = |k: usize| {
                        solvers[k % 4]
                            .maximizer(black_box(&all[k % 4].xs[k / 4 % 16]))
                            .expect("x is in X")
                    };
                    if !std::mem::replace(&mut checked, true) {
                        report_misses(&format!("{name}/{id}"), (0..4).map(|k| solve(k).converged));
                    }
                    let mut inputs = 0..;
                    bencher.iter(|| inputs.next().map(solve));
                });
            }
        }
    }
}

/// One iteration is all 1000 instances, since the mean is made by the few that are hard.
fn prox(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("prox");
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(1000));
    for mu in [0.0, 0.1] {
        let all: Vec<_> = (0..1000).map(|seed| instances::prox(mu, seed)).collect();
        // An iteration of extragradient is two steps. Cutting it off flatters its mean, so it has
        // two budgets.
        let methods = [
            ("newton", Method::Newton, 20_000),
            ("extragradient-1e5", Method::Extragradient, 200_000),
            ("extragradient-1e6", Method::Extragradient, 2_000_000),
        ];
        for (name, method, steps) in methods {
            let solvers: Vec<_> = all
                .iter()
                .map(|(problem, ..)| {
                    Solver::new(problem)
                        .method(method)
                        .steps(steps)
                        .accuracy(1e-6)
                })
                .collect();
            let solve_all = || {
                solvers.iter().zip(&all).map(|(solver, (_, lambda, x))| {
                    solver
                        .prox(*lambda, black_box(x))
                        .expect("λ < 1/L")
                        .converged
                })
            };
            let mut checked = false;
            group.bench_function(BenchmarkId::new(name, format!("mu={mu}")), |bencher| {
                if !std::mem::replace(&mut checked, true) {
                    report_misses(&format!("{name}/mu={mu}"), solve_all());
                }
                bencher.iter(|| solve_all().filter(|converged| *converged).count());
            });
        }
    }
}

/// How often the default misses a radius of 1e-6 at μ = 0 and λL ≤ 0.9, on 90,000 instances.
fn prox_radius(criterion: &mut Criterion) {
    let misses = LazyCell::new(|| {
        let reaches = |(problem, lambda, x): (_, f64, Vec<f64>)| {
            Solver::new(&problem)
                .prox(lambda, &x)
                .is_ok_and(|it| it.point.radius() < 1e-6)
        };
        let missed = (0..100_000)
            .filter(|seed| seed % 10 != 9 && !reaches(instances::prox(0.0, *seed)))
            .count();
        eprintln!("{missed} of 90000 radii are 1e-6 or more");
    });
    let all: Vec<_> = (0..100).map(|seed| instances::prox(0.0, seed)).collect();
    criterion.bench_function("prox/newton/to-noise", |bencher| {
        LazyCell::force(&misses);
        let mut inputs = all
            .iter()
            .map(|(problem, lambda, x)| (Solver::new(problem), *lambda, x))
            .collect::<Vec<_>>()
            .into_iter()
            .cycle();
        bencher.iter(|| {
            inputs
                .next()
                .map(|(solver, lambda, x)| solver.prox(lambda, black_box(x)))
        });
    });
}

/// Generation, constants, solves and the verdict, on one thread and on two.
fn cases(criterion: &mut Criterion) {
    // Enough to hide the one attempt at a proof.
    const CASES: usize = 32_768;
    let mut group = criterion.benchmark_group("cases");
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(CASES as u64));

    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can be started");
        let ids = [
            "danskin",
            "prox-lipschitz",
            "regularization-gap",
            "maximizer-stability",
        ];
        for id in ids {
            let check = Check::new(&paper::claim(id).expect("the id is known"))
                .cases(CASES)
                .search(0);
            let mut seeds = 0..;
            group.bench_function(
                BenchmarkId::new(id, format!("threads={threads}")),
                |bencher| {
                    bencher.iter(|| {
                        seeds
                            .next()
                            .map(|seed| pool.install(|| check.clone().seed(seed).verify()))
                    });
                },
            );
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(600)).nresamples(2000).without_plots();
    targets = maximizer, prox, prox_radius, cases
}
criterion_main!(benches);

//! Reading a table and deriving its constants, Φ and the prox, against the number of rows.

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use minimax_check::{Case, Model, Table};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;
use std::cell::LazyCell;
use std::time::Duration;

const COLUMNS: usize = 30;
const SETS: &str =
    "model m \n x in ball(30, 1) \n let loss = softplus(-label * dot(x, [c0 .. c29]))";
const MODELS: [(&str, &str); 2] = [
    (
        "groups",
        "y in simplex(3) \n f = y[group] * loss - norm(y)^2 / 20",
    ),
    (
        "weights",
        "y in simplex(rows) \n f = rows * y[row] * loss + entropy(y)",
    ),
];

fn csv(rows: usize) -> String {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    let mut text = String::from_iter((0..COLUMNS).map(|it| format!("c{it},"))) + "group,label\n";
    for _ in 0..rows {
        text.extend((0..COLUMNS).map(|_| format!("{:.4},", rng.sample::<f64, _>(StandardNormal))));
        text += &format!(
            "{},{}\n",
            rng.random_range(1..=3),
            2 * rng.random_range(0..2) - 1
        );
    }
    text
}

fn tables(criterion: &mut Criterion) {
    for (name, rest) in MODELS {
        let mut group = criterion.benchmark_group(format!("tables/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        for rows in [1000, 10_000, 100_000] {
            let csv = LazyCell::new(|| csv(rows));
            let read = || {
                let table = Table::parse(csv.as_bytes()).expect("it is within the limit");
                Model::parse(&format!("{SETS}\n{rest}"), Some(&table)).expect("it is valid")
            };
            let case =
                LazyCell::new(|| Case::new(read().problem().clone()).list("x", &[0.125; COLUMNS]));
            group.throughput(Throughput::Elements(rows as u64));
            group.bench_function(BenchmarkId::new("read", rows), |it| it.iter(read));
            group.bench_function(BenchmarkId::new("phi", rows), |it| {
                it.iter(|| case.with(|given| given.population().phi(&given.x("x"))));
            });
            if name == "groups" {
                group.bench_function(BenchmarkId::new("prox", rows), |it| {
                    it.iter(|| case.with(|given| given.population().prox(0.02, &given.x("x"))));
                });
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2)).without_plots();
    targets = tables
}
criterion_main!(benches);

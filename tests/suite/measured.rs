//! The measured sample size, against closed forms. Each table has b = ±1, so E|mean of b| is about √(2/(πn)).

use minimax_check::paper::Measured;
use minimax_check::{Model, Table};
use std::f64::consts::PI;

fn measured(body: &str, rows: usize, epsilon: f64) -> Option<Measured> {
    let signs = |period: usize| Vec::from_iter((0..rows).map(|it| [1.0, -1.0][it / period % 2]));
    let table = Table::new([("b", signs(1)), ("c", signs(2))]);
    let model = Model::parse(&format!("model m\n{body}"), Some(&table)).unwrap();
    Measured::on_model(&model, epsilon, 0, || true).unwrap()
}

#[track_caller]
fn assert_near(body: &str, rows: usize, epsilon: f64, truth: f64) {
    let found = measured(body, rows, epsilon).unwrap();
    let factor = f64::from(found.n) / truth;
    assert!(
        (1.0 / 1.5..=1.5).contains(&factor),
        "{found:?} against {truth}"
    );
    assert!(found.gap <= epsilon && epsilon < found.bound, "{found:?}");
}

/// y* = x − b̄, so the gap is |b̄| at every x.
const SHIFTED: &str = "x in ball(1, 1) \n y in ball(1, 4) \n f = y * (x - b) - y^2 / 2";

#[test]
fn a_gap_that_is_the_same_everywhere() {
    assert_near(SHIFTED, 4, 0.01, 2.0 / (PI * 1e-4));
}

#[test]
fn a_part_of_a_large_table_stands_for_it() {
    assert_near(SHIFTED, 5000, 0.1, 2.0 / (PI * 1e-2));
}

/// The gap is 3|b̄|·|x₁|, which is worst on one axis of eight.
#[test]
fn a_gap_that_is_worst_at_the_end_of_an_axis() {
    let body = "x in ball(8, 1) \n y in ball(1, 1) \n f = 3 * b * x[1]^2 / 2 - y^2 / 2";
    assert_near(body, 4, 0.1, 9.0 * 2.0 / (PI * 1e-2));
}

/// The gap is the length of (b̄, c̄), which has Rayleigh's law.
#[test]
fn a_gap_in_the_plane() {
    let body = "x in box(2, -1, 1) \n y in ball(1, 1) \n f = b * x[1] + c * x[2] - y^2 / 2";
    assert_near(body, 4, 0.05, PI / (2.0 * 0.0025));
}

/// With μ = 0 the envelope of Φ_S = b̄x + 1 has the gradient b̄ inside X.
#[test]
fn a_gap_of_envelopes() {
    let body = "x in ball(1, 1) \n y in ball(1, 1) \n f = b * x + y";
    assert_near(body, 4, 0.02, 2.0 / (PI * 4e-4));
}

#[test]
fn one_sample_may_do_and_a_billion_may_not() {
    assert_eq!(measured(SHIFTED, 4, 2.0).unwrap().n, 1);
    assert!(measured(SHIFTED, 4, 1e-7).is_none());
}

/// Its gap is worst on a narrow ridge, where y* changes its face. Few starts miss that.
#[test]
#[ignore = "long"]
fn seeds_agree_where_the_worst_x_is_hard_to_find() {
    let model = Model::read("examples/models/fair-logistic.txt", None).unwrap();
    let n = |seed| {
        Measured::on_model(&model, 0.1, seed, || true)
            .unwrap()
            .unwrap()
            .n
    };
    let factor = f64::from(n(0)) / f64::from(n(5));
    assert!((0.8..1.25).contains(&factor), "{factor}");
}

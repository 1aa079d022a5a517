//! The numerical parts of the search, against closed forms.

use super::floats::approximate;
use super::interpolate::{Datum, interpolate};
use super::simplest::{fraction_for, recognise};
use super::task::Rng;
use crate::sdp::{Block, Program, Row};
use minimax_check_proof::algebra::{Fraction, Region};
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};

#[test]
fn the_least_shift_that_makes_a_matrix_positive_is_its_lowest_eigenvalue() {
    let identity = vec![(0, 0, 1.0), (1, 1, 1.0)];
    let program = Program {
        cost: DVector::from_vec(vec![1.0]),
        rows: vec![Row {
            constant: 0.0,
            terms: vec![(0, 1.0)],
        }],
        blocks: vec![Block {
            constant: DMatrix::from_row_slice(2, 2, &[1.0, 2.0, 2.0, -1.0]),
            terms: vec![(vec![(0, 1.0)], identity)],
        }],
    };
    let z = program.solve(DVector::from_vec(vec![10.0]), |_| false).z;
    approx::assert_relative_eq!(z[0], 5f64.sqrt(), epsilon = 1e-9);
}

#[test]
fn a_scale_is_the_fraction_that_was_typed() {
    for (value, fraction) in [
        (0.999999999, "999999999/1000000000"),
        (1.0 / 3.0, "1/3"),
        (0.3, "3/10"),
        (22.0 / 7.0, "22/7"),
    ] {
        assert_eq!(fraction_for(value).unwrap().to_string(), fraction);
    }
    assert!(fraction_for(1f64.next_down()).unwrap() < fraction_for(1.0).unwrap());
}

#[test]
fn a_rational_function_is_found_from_noisy_values() {
    let [a, b] = [0, 1].map(Fraction::variable);
    let root = Region::default().read("sqrt(2)").unwrap();
    let functions = [
        (&a * &b * 3 - 1) / (&a * 7 + &b).pow(2),
        (Fraction::from(1) - &a * &b).pow(3),
        (&root * 3 + 1) / 5 * &a,
    ];
    let rng = &mut Rng::seed_from_u64(0);
    for function in functions {
        let datum = |_| {
            let point = vec![rng.random_range(0.1..0.9), rng.random_range(0.1..0.9)];
            let value = approximate(&function, &point) * (1.0 + rng.random_range(-1e-10..1e-10));
            (point, value)
        };
        let all = Vec::from_iter((0..100).map(datum));
        let data = |count| {
            let datum = |(point, value): &(Vec<f64>, f64)| Datum {
                point: point.clone(),
                value: *value,
                error: 1e-8 * value.abs(),
            };
            Some(all.iter().take(count).map(datum).collect())
        };
        assert_eq!(
            interpolate(&[0, 1], std::slice::from_ref(&root), data),
            Some(function)
        );
    }
}

#[test]
fn a_number_that_is_not_short_is_not_recognised() {
    assert_eq!(recognise(std::f64::consts::E, 1e-8, &[]), None);
    assert_eq!(
        recognise(-22.0 / 7.0 + 1e-10, 1e-8, &[]),
        Some(Fraction::from(-22) / 7)
    );
}

#[test]
fn a_value_near_a_root_keeps_its_digits() {
    let power = (Fraction::variable(0) - 1).pow(6);
    let value = approximate(&power, &[1.0 + 0.5f64.powi(20)]);
    approx::assert_relative_eq!(value, 0.5f64.powi(120), epsilon = 0.0, max_relative = 1e-12);
}

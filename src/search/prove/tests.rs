//! The solver of the search, against closed forms.

use super::sdp::{Block, Program, Row};
use super::simplest::fraction_for;
use nalgebra::{DMatrix, DVector};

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

//! Tests of the product through its public API and its program. The paper's own properties are in
//! tests/paper.rs.

#![allow(non_snake_case)]

mod beyond;
mod classes;
mod cli;
mod constants;
mod docs;
mod drivers;
mod evaluate;
mod further;
mod generate;
mod gradients;
mod honesty;
mod hypotheses;
mod induction;
mod inner;
mod layers;
mod lemmas;
mod measured;
mod models;
mod own;
mod power;
mod precision;
mod proof_files;
mod proofs;
mod reach;
mod reading;
mod search;
mod sgda;
mod sizes;
mod statements;
mod steps;
mod stored;
mod tables;
mod text;
mod weights;
mod witnesses;

use minimax_check::{Case, Check, Claim, Example, paper};

fn check(id: &str) -> Check {
    Check::new(&paper::claim(id).unwrap())
}

fn written(body: &str) -> Claim {
    Claim::parse(&format!("claim typed\n{body}"))
        .unwrap_or_else(|error| panic!("{error}"))
        .remove(0)
}

/// Every number in the file of a case.
fn numbers(case: &Case) -> Vec<f64> {
    let file = serde_json::to_value(case).unwrap();
    let text = format!("{}{}", file["problem"], file["inputs"]);
    text.split(|c: char| "{}[],:".contains(c))
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// One dimension on each side, three atoms at most, short fractions, and a violation that is plain
/// to see.
#[track_caller]
fn assert_checkable_on_paper(example: &Example) {
    let problem = example.case.problem();
    let file = serde_json::to_value(&example.case).unwrap();
    assert_eq!(
        (problem.x_set().dim(), problem.y_set().dim()),
        (1, 1),
        "{example}"
    );
    assert!(
        file["problem"]["atoms"].as_array().unwrap().len() <= 3,
        "{example}"
    );
    assert!(
        numbers(&example.case)
            .iter()
            .all(|number| number.abs() <= 1024.0 && (1024.0 * number).fract() == 0.0),
        "{example}"
    );
    assert!(
        example.lhs.lo() - example.rhs.hi() > 0.005 * example.lhs.abs().hi(),
        "{example}"
    );
}

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

//! No check is one that cannot fail: each link of each true claim is refuted on its witness, once
//! its bound is scaled below the best ratio. docs/claims.md is the one list of those ratios.

use crate::check;
use minimax_check::{Case, Check, Claim, Verdict, paper};

#[derive(Clone, Copy)]
pub enum Ratio {
    Supremum(f64),
    BestFound(f64),
}

impl Ratio {
    pub fn value(self) -> f64 {
        let (Self::Supremum(value) | Self::BestFound(value)) = self;
        value
    }
}

/// For each link, the supremum where the table knows it, and else the ratio reached.
pub fn best_ratios(id: &str) -> Vec<Ratio> {
    let row = include_str!("../../docs/claims.md")
        .lines()
        .find(|line| line.starts_with(&format!("| `{id}` |")))
        .unwrap();
    let cells: Vec<_> = row.rsplit('|').map(str::trim).collect();
    let ratio = |(supremum, reached): (&str, &str)| {
        supremum.parse().map_or_else(
            |_| Ratio::BestFound(reached.parse().unwrap()),
            Ratio::Supremum,
        )
    };
    cells[2]
        .split(", ")
        .zip(cells[1].split(", "))
        .map(ratio)
        .collect()
}

#[test]
fn every_link_is_refuted_on_its_witness_when_scaled_down() {
    for (part, (_, claims)) in paper::parts().into_iter().enumerate() {
        for claim in claims
            .into_iter()
            .filter(|claim| !claim.is_false_as_printed())
        {
            let ratios = best_ratios(claim.id());
            assert!(
                Check::new(&claim.clone().link(ratios.len() + 1))
                    .budgets()
                    .is_err(),
                "{} has more links",
                claim.id()
            );
            for (link, ratio) in (1..).zip(ratios) {
                let witness = Case::read(format!(
                    "proptest-regressions/{}/witness-{link}.json",
                    claim.id()
                ))
                .unwrap();
                let check = Check::new(&claim.clone().link(link));
                let scaled = check
                    .clone()
                    .scale(if part == 0 { 0.98 } else { 0.9 } * ratio.value());
                assert_eq!(
                    scaled.replay(&witness).unwrap().verdict,
                    Verdict::Violated,
                    "{}, link {link}",
                    claim.id()
                );
                assert!(
                    matches!(
                        check.replay(&witness).unwrap().verdict,
                        Verdict::Holds | Verdict::Tight
                    ),
                    "{}",
                    claim.id()
                );
            }
        }
    }
}

#[test]
fn danskin_is_refuted_when_the_gradient_is_taken_at_a_wrong_y() {
    let wrong = Claim::new("danskin-at-a-wrong-y", |given| {
        let F = given.population();
        let x = given.x("x");
        let x2 = given.x("x2");
        let y = given.y("y").mix(1e-3, &F.y_star(&x));
        let remainder = F.phi(&x2) - F.phi(&x) - F.grad_x(&x, &y).dot(&(&x2 - &x));
        remainder
            .abs()
            .at_most(given.constants().L * (1.0 + given.kappa()) / 2.0 * x2.dist(&x).square())
    });
    assert!(Check::new(&wrong).search(0).verify().unwrap().violated > 0);
}

#[test]
fn each_false_step_is_refuted_with_the_numbers_of_the_findings() {
    let steps = [
        ("joint-weak-convexity-printed", 2.0, 1.0),
        ("near-stationarity-printed", 1.0, 0.0),
        ("expected-gap-step-printed", 0.625, 1.25f64.sqrt() / 2.0),
        ("denominator-step-printed", 8.0, 8f64.sqrt() + 2.0),
        ("prox-stability-printed", 1.0, -2.0),
        ("envelope-gap-printed", 1.0, 0.75),
        (
            "sgda-stability-ncsc-printed",
            2f64.sqrt(),
            (33f64 / 32.0).hypot(1.0 / 16.0) * 65.0 / 64.0 * 3072f64.powf(1.0 / 65.0),
        ),
        ("sgda-stability-ncc-printed", 0.5, 2f64.powf(0.25) / 4.0),
    ];
    for (id, lhs, rhs) in steps {
        let summary = check(id).cases(1).verify().unwrap();
        let example = summary.counterexample.unwrap();
        approx::assert_relative_eq!(
            [example.lhs.mid(), example.rhs.mid()][..],
            [lhs, rhs][..],
            epsilon = 1e-9
        );
        assert!(!summary.unexpected);
    }
}

//! The explicit bounds, against values worked out apart from this code.

use super::explicit::{theorem_3_1, theorem_3_2};
use super::studies::STUDIES;
use super::*;
use crate::{Check, Claim, Constants, Interval};
use approx::assert_relative_eq;
use minimax_check_search::explore::{Source, Trial};

fn constants(mu: f64, G: f64) -> Constants {
    Constants::from([1.0, mu, G, 1.0, 1.0].map(Interval::from))
}

#[test]
fn the_catalogue_has_its_three_parts() {
    assert_eq!(parts().map(|(_, claims)| claims.len()), [15, 31, 42]);
    for claim in claims() {
        assert_eq!(
            claim.is_false_as_printed(),
            claim.id().ends_with("-printed")
        );
        assert!(
            claim
                .repair()
                .is_none_or(|id| !super::claim(id).unwrap().is_false_as_printed())
        );
        let links = Trial::new(&claim.0, Source::FAMILY)
            .unwrap()
            .space
            .signature
            .links;
        assert!(
            claim.0.sides(links, links).is_some(),
            "the statement of {} does not have {links} links",
            claim.id()
        );
    }
}

#[test]
fn explicit_bounds_match_known_values() {
    for (n, bound) in [(64.0, 10.99), (1024.0, 4.006), (4096.0, 2.559)] {
        assert_relative_eq!(
            theorem_3_2(constants(0.0, 1.5), Interval::ONE, n.into()).hi(),
            bound,
            max_relative = 1e-3
        );
    }
}

/// The least n at each point of a fine grid of υ and ν, in closed form.
#[test]
fn sample_sizes_are_within_a_hundredth_of_the_least() {
    let grid = || (0..1500).map(|k| 10f64.powf(-f64::from(k) / 100.0));
    for (epsilon, dim, mu, G) in [
        (0.1, 1.0, 0.5, 2.0),
        (1e-3, 100.0, 0.01, 30.0),
        (5.0, 3.0, 1.0, 9.0),
    ] {
        let entropy = |upsilon: f64| {
            if upsilon >= 1.0 {
                0.0
            } else {
                (2.0 * dim * (1.0 + 2.0 / upsilon).ln()).sqrt()
            }
        };
        let least = |noise: f64, bias: f64| {
            if bias < epsilon {
                (noise / (epsilon - bias)).powi(2)
            } else {
                f64::INFINITY
            }
        };
        let kappa = 1.0 / mu;
        let ncsc = |upsilon| {
            least(
                G * ((2.0 * kappa + 1.0) * entropy(upsilon) + 1.0 + 8f64.sqrt() * kappa),
                2.0 * (1.0 + kappa) * upsilon,
            )
        };
        let ncc = |upsilon: f64, nu: f64| {
            let W = (G + 4.0f64).powi(2) + (G + nu).powi(2) / nu;
            least(
                2.0 * (entropy(upsilon) + 2f64.powf(1.25)) * W.sqrt(),
                4.0 * (nu / (1.0 - nu)).sqrt() + 8.0 * upsilon / (1.0 - nu),
            )
        };
        let expected = [
            grid().map(ncsc).fold(f64::INFINITY, f64::min),
            grid()
                .step_by(3)
                .flat_map(|a| grid().skip(1).map(move |b| ncc(a, b)))
                .fold(f64::INFINITY, f64::min),
        ];
        for (mu, expected) in [mu, 0.0].into_iter().zip(expected) {
            assert_relative_eq!(
                sample_size(epsilon, dim as usize, 1.0, mu, G, 1.0, 1.0).unwrap(),
                expected.ceil(),
                max_relative = 2e-3
            );
        }
    }
    let n = sample_size(5.0, 3, 1.0, 1.0, 9.0, 1.0, 1.0).unwrap();
    let bound = |n: f64| theorem_3_1(constants(1.0, 9.0), 3.0.into(), n.into()).hi();
    assert!(bound(n) <= 5.0 && bound(n - 1.0) > 5.0);
    assert!(
        sample_size(0.0, 1, 1.0, 0.0, 1.0, 1.0, 1.0)
            .unwrap_err()
            .to_string()
            .contains("`epsilon` is 0")
    );
}

/// E φ(ξ̄) for n signs.
fn over_signs(n: f64, function: impl Fn(f64) -> f64) -> f64 {
    let mut chance = 0.5f64.powf(n);
    let term = |k: u32| {
        let term = chance * function(2.0 * f64::from(k) / n - 1.0);
        chance *= (n - f64::from(k)) / f64::from(k + 1);
        term
    };
    (0..=n as u32).map(term).sum()
}

#[test]
fn every_study_encloses_its_closed_form_and_has_its_slope() {
    type Exact = fn(f64) -> f64;
    let studies: [(&[f64], Exact); 9] = [
        (&[16.0, 64.0], |n| {
            over_signs(n, |mean| (4.0 * mean.abs()).min(2.0))
        }),
        (&[1.0, 2.0], |kappa| {
            over_signs(1024.0, |mean| kappa * mean.abs())
        }),
        (&[64.0, 128.0], |n| {
            over_signs(n, |mean| {
                (2.0 * (-mean).max(0.0)).sqrt().min(1.0) * 2.0 / 3.0
            })
        }),
        (&[16.0, 256.0], |n| {
            over_signs(n, |mean| (n.sqrt() * mean.abs()).min(1.0))
        }),
        (&[1.0 / 64.0, 0.25], |nu| nu.sqrt() / 2.0),
        (&[4.0, 64.0], |n| 2.0 / n),
        (&[4.0, 64.0], |n| 2.0 / n),
        (&[4.0, 64.0], |n| 2.0 / n.sqrt()),
        (&[1.0, 8.0], |T| {
            (T / 256.0 * (1.0 + (T - 1.0) / 256.0)).sqrt() / 4.0
        }),
    ];
    for (study, (at, exact)) in STUDIES.iter().zip(studies) {
        let rate = study.run(at).unwrap();
        for &(at, value) in &rate.points {
            let covers =
                value.lo() <= exact(at) * (1.0 + 1e-12) && exact(at) <= value.hi() * (1.0 + 1e-12);
            assert!(
                covers && value.hi() <= 1.1 * value.lo(),
                "{} at {at}: {value:?} for {}",
                rate.id,
                exact(at)
            );
        }
        assert!(
            (rate.slope - rate.expected_slope).abs() < 0.06,
            "{}: {}",
            rate.id,
            rate.slope
        );
    }
}

#[test]
fn a_users_text_stays_text_in_the_report() {
    let hostile = "</svg><script>alert(1)</script>\"&";
    let claim = Claim::new(hostile, |given| given.x("<i>").norm().at_most(0.5))
        .describe(hostile, &format!("{hostile} ≤ {hostile}"));
    let summary = Check::new(&claim).cases(20).search(0).verify().unwrap();
    assert!(summary.counterexample.is_some());
    let folder = tempfile::tempdir().unwrap();
    crate::write_report(
        folder.path().join("index.html"),
        &[(claim, summary)],
        &[],
        0,
        hostile,
    )
    .unwrap();
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    assert!(
        !page.contains("<script")
            && page.matches("<i>").count() == 2
            && page.contains("&#60;script&#62;")
    );
    assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
}

/// The values for n = 4096 were computed apart from this code.
#[test]
fn the_gaps_grow_with_the_dimension_as_the_theorems_say() {
    for (dim, strongly, merely) in [(2.0, 0.008639, 0.027656), (129.0, 0.100341, 0.150028)] {
        assert_relative_eq!(
            dimension::gradient_gap(dim, 4096, 4.0).mid(),
            strongly,
            epsilon = 1e-6
        );
        assert_relative_eq!(
            dimension::envelope_gap(dim, 4096).mid(),
            merely,
            epsilon = 1e-6
        );
    }
    for id in ["uniform-ncsc-d", "uniform-ncc-d"] {
        let rate = crate::Rate::measure(id).unwrap();
        assert!(
            rate.closed_form && (rate.slope - rate.expected_slope).abs() < 0.02,
            "{rate:?}"
        );
    }
}

//! The proptest and quickcheck drivers, and their stored regressions.

use crate::check;
use minimax_check::{Case, Check, Summary, Verdict, paper};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn the_headline_lemmas_hold_under_quickcheck() {
    for id in [
        "prox-lipschitz",
        "regularization-gap",
        "maximizer-stability",
        "danskin",
    ] {
        assert!(check(id).quickcheck().cases > 0);
    }
}

#[test]
#[ignore = "long"]
fn the_whole_catalogue_runs_under_quickcheck() {
    for claim in paper::claims() {
        let summary = Check::new(&claim).cases(16).search(0).seed(7).quickcheck();
        assert_eq!(
            summary.counterexample.is_some(),
            claim.is_false_as_printed()
        );
    }
}

fn failure(run: impl FnOnce() -> Summary) -> String {
    *catch_unwind(AssertUnwindSafe(run))
        .expect_err("the property should fail")
        .downcast()
        .unwrap()
}

#[test]
fn a_failure_is_shrunk_shown_stored_and_run_first() {
    for (driver, stores_seed) in [
        (Check::proptest as fn(&Check) -> Summary, true),
        (Check::quickcheck, false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let failing = check("prox-lipschitz")
            .scale(0.9)
            .regressions(folder.path());
        let message = failure(|| driver(&failing));
        assert!(
            message.contains("f(x,y) = ")
                && message.contains("minimax-check replay")
                && message.ends_with("--scale 0.9"),
            "{message}"
        );

        let stored = folder.path().join("prox-lipschitz");
        assert_eq!(stored.join("seeds.txt").exists(), stores_seed);
        let files = std::fs::read_dir(&stored)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let case = Case::read(
            files
                .filter(|path| path.extension().unwrap() == "json")
                .last()
                .unwrap(),
        )
        .unwrap();
        let example = failing.replay(&case).unwrap();
        assert_eq!(example.verdict, Verdict::Violated);
        crate::assert_checkable_on_paper(&example);

        // With nothing generated, only the stored case can fail.
        assert_eq!(
            failure(|| driver(&failing.clone().cases(0).search(0))),
            message
        );
        assert!(
            driver(&failing.scale(1.0).search(0))
                .counterexample
                .is_none()
        );
    }
}

#[test]
fn a_violation_that_only_the_search_finds_fails_the_property() {
    let folder = tempfile::tempdir().unwrap();
    let message = failure(|| {
        check("maximizer-stability")
            .scale(0.95)
            .cases(10)
            .regressions(folder.path())
            .proptest()
    });
    assert!(message.contains("S2 replaces one"), "{message}");
}

#[test]
fn a_property_that_decides_nothing_fails() {
    let message = failure(|| {
        Check::new(&crate::written("1 / (L - L) <= 1"))
            .search(0)
            .proptest()
    });
    assert!(message.contains("could not be decided"), "{message}");
}

#[test]
fn proptests_own_settings_for_forks_and_time_do_no_harm() {
    for setting in [("PROPTEST_FORK", "true"), ("PROPTEST_TIMEOUT", "1")] {
        let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
        let output = tests
            .args(["--exact", "drivers::a_property_that_decides_nothing_fails"])
            .envs([setting])
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{output:?}"
        );
    }
}

use super::rates::STUDIES;
use super::*;
use crate::{Claim, Interval};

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
        (&[16.0, 64.0], |n| over_signs(n, |mean| (4.0 * mean.abs()).min(2.0))),
        (&[1.0, 2.0], |kappa| over_signs(1024.0, |mean| kappa * mean.abs())),
        (&[64.0, 128.0], |n| over_signs(n, |mean| (2.0 * (-mean).max(0.0)).sqrt().min(1.0) * 2.0 / 3.0)),
        (&[16.0, 256.0], |n| over_signs(n, |mean| (n.sqrt() * mean.abs()).min(1.0))),
        (&[1.0 / 64.0, 0.25], |nu| nu.sqrt() / 2.0),
        (&[4.0, 64.0], |n| 2.0 / n),
        (&[4.0, 64.0], |n| 2.0 / n),
        (&[4.0, 64.0], |n| 2.0 / n.sqrt()),
        (&[1.0, 8.0], |T| (T / 256.0 * (1.0 + (T - 1.0) / 256.0)).sqrt() / 4.0),
    ];
    for (study, (at, exact)) in STUDIES.iter().zip(studies) {
        let rate = study.run(at).unwrap();
        for &(at, value) in &rate.points {
            let covers = value.lo() <= exact(at) * (1.0 + 1e-12) && exact(at) <= value.hi() * (1.0 + 1e-12);
            assert!(covers && value.hi() <= 1.1 * value.lo(), "{} at {at}: {value:?} for {}", rate.id, exact(at));
        }
        assert!((rate.slope - rate.expected_slope).abs() < 0.06, "{}: {}", rate.id, rate.slope);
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
    write_report(folder.path().join("index.html"), &[(claim, summary)], &[], 0, hostile).unwrap();
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    assert!(!page.contains("<script") && page.matches("<i>").count() == 2 && page.contains("&lt;script&gt;"));
    assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
}

#[test]
fn a_run_is_in_doubt_when_too_much_is_undecided_or_all_is_skipped() {
    let doubt = |claim: Claim| Check::new(&claim).cases(400).search(0).verify().unwrap().doubt;
    let sometimes =
        |share: f64| Claim::new("sometimes", move |given| (given.within("t", 0.0, 1.0) - share).sqrt().at_most(1.0));
    assert!(doubt(sometimes(0.5)).unwrap().contains("undefined"));
    assert_eq!(doubt(sometimes(0.0)), None);
    let never = Claim::new("never", |given| {
        given.assume(given.constants().L.at_most(0.0));
        Interval::ZERO.at_most(1.0)
    });
    assert!(doubt(never).unwrap().contains("every case was skipped"));
}

#[test]
fn a_watcher_stops_a_run() {
    let done = std::sync::atomic::AtomicUsize::new(0);
    let watcher = move |more| done.fetch_add(more, std::sync::atomic::Ordering::Relaxed) < 200;
    let summary =
        Check::new(&crate::paper::claim("danskin").unwrap()).cases(usize::MAX).watch(watcher).verify().unwrap();
    assert!((200..100_000).contains(&summary.cases) && summary.evaluations == 0);
}

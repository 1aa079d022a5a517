use super::*;
use crate::{Claim, Interval};

#[test]
fn a_run_is_in_doubt_when_too_much_is_undecided_or_all_is_skipped() {
    let doubt = |claim: Claim| {
        Check::new(&claim)
            .cases(400)
            .search(0)
            .verify()
            .unwrap()
            .doubt
    };
    let sometimes = |share: f64| {
        Claim::new("sometimes", move |given| {
            (given.within("t", 0.0, 1.0) - share).sqrt().at_most(1.0)
        })
    };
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
    let summary = Check::new(&crate::paper::claim("danskin").unwrap())
        .cases(usize::MAX)
        .watch(watcher)
        .verify()
        .unwrap();
    assert!((200..100_000).contains(&summary.cases) && summary.evaluations == 0);
}

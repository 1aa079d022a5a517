//! The lemmas of examples/lemmas.txt, and a planted slip in each that is true.

use minimax_check::{Check, Claim, Outcome, Verdict};

const LEMMAS: &str = include_str!("../../examples/lemmas.txt");
const FALSE: &str = "primal-is-half-as-rough";

#[test]
#[ignore = "long"]
fn each_lemma_is_judged_rightly() {
    let claims = Claim::parse(LEMMAS).unwrap();
    assert_eq!(claims.len(), 38);
    for claim in claims {
        let check = Check::new(&claim).search(0);
        let summary = check
            .clone()
            .cases(check.budgets().unwrap().0 / 8)
            .verify()
            .unwrap();
        let expected: &[_] = match claim.id() {
            FALSE => &[Outcome::Refuted],
            _ => &[Outcome::Held, Outcome::Proved],
        };
        // Not each problem has a solution, or one that can be certified.
        let seeks = ["maximizers", "solutions", "saddles", "minty"]
            .iter()
            .any(|it| claim.statement().contains(it));
        let most_skipped = usize::from(seeks) * summary.cases / 4;
        assert!(
            expected.contains(&summary.outcome) && summary.skipped <= most_skipped,
            "{summary:?}"
        );
    }
}

#[test]
#[ignore = "long"]
fn each_planted_slip_is_refuted() {
    let rows = include_str!("lemma-slips.txt").lines().skip(1);
    let slips: Vec<_> = rows.map(|row| Vec::from_iter(row.split(" | "))).collect();
    assert_eq!(slips.len(), 37);
    for row in slips {
        let [id, piece, slip] = row[..] else {
            panic!("{row:?}")
        };
        let (before, own) = LEMMAS.split_at(LEMMAS.find(&format!("claim {id}\n")).unwrap());
        let claims = Claim::parse(&format!("{before}{}", own.replacen(piece, slip, 1))).unwrap();
        let check = Check::new(&Claim::find(&claims, id).unwrap());
        // `tighten` does not shrink what it finds, which is most of the work here.
        let refutes = |budget: usize| {
            let best = check.clone().search(budget).tighten().unwrap().best;
            best.is_some_and(|best| best.verdict == Verdict::Violated)
        };
        assert!([1500, 12_000, 80_000].into_iter().any(refutes), "{id}");
    }
}

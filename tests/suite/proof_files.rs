//! Proof files: what the checker refuses.

use crate::{check, written};
use minimax_check::{Check, Claim, Proof, Proved};
use serde_json::Value;

/// The places of all objects in a file that have a weight.
fn weighted(value: &Value, place: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(fields) if fields.contains_key("weight") => return vec![place.into()],
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => (0..).map(|it: usize| it.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let inside = |(key, it)| weighted(it, &format!("{place}/{key}"));
    children.into_iter().flat_map(inside).collect()
}

struct Saved {
    folder: tempfile::TempDir,
    file: Value,
}

impl Saved {
    fn of(check: &Check) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.proof.json");
        let proof = check.prove().unwrap();
        proof.save(&path).unwrap();
        assert_eq!(Proof::check(&path).unwrap().text, proof.text);
        let file = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        Self { folder, file }
    }

    fn changed(&self, place: &str, change: impl FnOnce(&mut Value)) -> Proof {
        let mut file = self.file.clone();
        change(file.pointer_mut(place).unwrap());
        let path = self.folder.path().join("changed.proof.json");
        std::fs::write(&path, file.to_string()).unwrap();
        Proof::check(path).unwrap()
    }

    /// Why the file is refused after a change.
    #[track_caller]
    fn refusal(&self, place: &str, change: impl FnOnce(&mut Value)) -> String {
        let proof = self.changed(place, change);
        assert!(proof.is_wrong(), "{place}");
        assert_eq!((proof.result, proof.text), (Proved::No, None), "{place}");
        proof.reason.unwrap()
    }
}

#[test]
fn a_certificate_with_any_weight_changed_or_removed_is_refused() {
    let ids = [
        "danskin",
        "envelope-smooth",
        "maximizer-stability",
        "expected-maximizer-gap",
    ];
    let own = Claim::parse(include_str!("provable.txt")).unwrap();
    for check in ids.map(check).into_iter().chain(own.iter().map(Check::new)) {
        let saved = Saved::of(&check);
        let places = weighted(&saved.file, "");
        assert!(!places.is_empty());
        for place in places {
            saved.refusal(&format!("{place}/weight"), |it| {
                *it = format!("({}) * (1 + 1e-30)", it.as_str().unwrap()).into()
            });
            let (list, index) = place.rsplit_once('/').unwrap();
            saved.refusal(list, |it| {
                drop(it.as_array_mut().unwrap().remove(index.parse().unwrap()))
            });
        }
    }
}

#[test]
fn a_certificate_does_not_carry_over_to_a_stronger_claim() {
    let saved = Saved::of(&check("envelope-smooth"));
    saved.refusal("/scale", |it| *it = "0.999999999".into());
    assert!(
        saved
            .refusal("/scale", |it| *it = "-1".into())
            .contains("positive")
    );
    saved.refusal("/links", |it| *it = Value::Array(Vec::new()));
    saved.refusal("/links/0/argument", |it| {
        *it = it["cases"]["parts"][0].clone()
    });
    saved.refusal("/links/0/argument/cases/parts/1", |it| {
        *it = "undefined".into()
    });
    saved.refusal("/links/0/argument/cases/by/split/at", |it| {
        *it = "lambda".into()
    });

    let saved = Saved::of(&check("maximizer-stability"));
    let reason = saved.refusal("/links/0/argument/sum/sharper", |it| *it = "2".into());
    assert!(reason.contains("at most 1"));
}

/// The second checker reads the setting and not the claim, so the two must agree.
#[test]
fn what_a_file_spells_out_must_be_what_its_claim_gives() {
    let saved = Saved::of(&Check::new(&written(
        "for t in [0, 1] \n t * norm(x)^2 <= t * D_X",
    )));
    let setting = "/links/0/argument/sum/setting";
    for (place, value) in [
        (format!("{setting}/x/whole"), Value::Bool(true)),
        (format!("{setting}/x/curvature/0"), "0".into()),
        (format!("{setting}/goal/0/times"), "2*t".into()),
        (format!("{setting}/x/points/0/vector/x"), "2".into()),
        ("/links/0/parameters/11/to".into(), "2".into()),
    ] {
        let reason = saved.refusal(&place, |it| *it = value);
        assert!(reason.contains("is not what the claim gives"), "{reason}");
    }
    let reworded = saved.changed(&format!("{setting}/x/curvature/0"), |it| {
        *it = "L - 2*L".into()
    });
    assert!(reworded.is_complete());
    assert!(
        saved
            .changed("/notes", |it| *it = Value::Array(Vec::new()))
            .is_complete()
    );
}

/// Each has an identity that holds, and breaks the one condition that its first note names.
#[test]
fn the_bad_proofs_are_refused() {
    let paths = std::fs::read_dir("tests/bad-proofs").unwrap();
    let paths = Vec::from_iter(paths.map(|it| it.unwrap().path()));
    assert!(paths.len() >= 7);
    for path in paths {
        let file: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let proof = Proof::check(&path).unwrap();
        let reason = proof.reason.as_deref().unwrap_or_default();
        assert!(
            proof.is_wrong() && reason.contains(file["notes"][1].as_str().unwrap()),
            "{path:?}: {reason}"
        );
    }
}

//! What a release saved opens whole. The files of tests/stored were written by earlier releases, and are
//! never written again.

use crate::cli::run;
use minimax_check::{Case, Claim, Model, Proof};
use serde_json::Value;
use std::path::PathBuf;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(format!("tests/stored/{folder}")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(paths.filter(|it| it.extension().unwrap() == extension));
    assert!(files.len() >= 3);
    files
}

#[test]
fn proofs_are_still_right_and_keep_every_term() {
    for path in files("proofs", "json") {
        let proof = Proof::check(&path).unwrap();
        assert!(proof.is_complete(), "{path:?}: {:?}", proof.reason);
        let folder = tempfile::tempdir().unwrap();
        let migrated = folder.path().join(proof.file_name());
        proof.save(&migrated).unwrap();
        assert_eq!(Proof::check(&migrated).unwrap().text, proof.text);
        let weights = |path| {
            std::fs::read_to_string(path)
                .unwrap()
                .matches("\"weight\"")
                .count()
        };
        assert_eq!(weights(&migrated), weights(&path), "{path:?}");
    }
}

/// Each was saved as a counterexample to its claim at this scale, or a larger one.
#[test]
fn cases_lose_nothing_and_still_refute_their_claims() {
    for path in files("cases", "json") {
        let saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let again: Value = serde_json::from_str(&Case::read(&path).unwrap().to_json()).unwrap();
        assert_eq!(saved, again, "{path:?}");
        let (_, text, error) = run(&format!("replay {} --scale 0.01", path.display()), "");
        assert!(
            text.contains("verdict: violated"),
            "{path:?}: {text}{error}"
        );
    }
}

#[test]
fn models_and_claims_are_read() {
    for path in files("models", "txt") {
        let model = Model::read(&path, None).unwrap();
        assert_eq!(model.rows_read().unwrap().rows, 40);
    }
    assert_eq!(Claim::read("tests/stored/claims.txt").unwrap().len(), 12);
}

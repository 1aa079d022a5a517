//! `prove`

use super::args::{Prove, Show};
use super::claims;
use super::output::{Output, Result, Status};
use super::session::Session;
use super::steps;
use super::table::{count, indented, table};
use minimax_check::{Check, Claim, Proof, Proved};
use serde_json::json;
use std::path::Path;

/// The most claims whose proofs are printed without being asked for by id.
const SHOWN: usize = 4;

/// The proof, or why there is none.
fn block(proof: &Proof, latex: bool) -> String {
    let body = match (&proof.text, &proof.latex) {
        (_, Some(displays)) if latex => format!("{displays}\n"),
        (text, _) => indented(
            text.as_ref()
                .or(proof.reason.as_ref())
                .map_or("", String::as_str),
        ),
    };
    let claim = proof.found_claim.as_ref().filter(|_| !latex);
    let claim = claim.map_or(String::new(), |it| {
        format!("\nTo paste in its place:\n\n{it}\n")
    });
    format!("{} is {}:\n{body}{claim}", proof.id, proof.verdict())
}

/// If it is asked for, and there is a proof.
fn save(proof: &Proof, prove: &Prove, output: &mut Output) {
    let (Some(folder), Some(_)) = (&prove.save, &proof.text) else {
        return;
    };
    let path = folder.join(proof.file_name());
    match proof.save(&path) {
        Ok(()) => {
            let path = claims::quoted(&path.to_string_lossy());
            let scale = Check::scale_flag(prove.scale);
            output.text +=
                &format!("Saved. Check it with: minimax-check prove --check {path}{scale}\n");
        }
        Err(error) => output.errors.push(error.to_string()),
    }
}

fn check(session: &Session, prove: &Prove, file: &Path) -> Result<Output> {
    let own = prove.selection.file.as_deref();
    let claims = claims::available(session, own)?;
    let proof = Proof::check_against(file, &claims, prove.scale)?;
    if own.is_some() {
        Claim::find(&claims, &proof.id)?;
    }
    let mut output = Output {
        text: block(&proof, prove.latex),
        ..Output::default()
    };
    save(&proof, prove, &mut output);
    Ok(Output {
        status: match proof.is_complete() {
            true => Status::Expected,
            false if proof.is_wrong() => Status::Unexpected,
            false => Status::Undecided,
        },
        json: json!({"claims": [proof]}),
        ..output
    })
}

pub fn command(session: &Session, prove: &Prove, seed: u64) -> Result<Output> {
    claims::prepare(prove.save.as_deref())?;
    if let Some(file) = &prove.check {
        return check(session, prove, file);
    }
    let claims = claims::select(session, &prove.selection)?;
    let total = claims.len();
    let scale = prove.scale;
    let own = session.clone();
    let results = session.in_parallel(claims, total, move |claim: Claim| {
        let check = Check::new(&claim).seed(seed).scale(scale);
        let proof = check.watch(own.watcher()).prove()?;
        own.watcher()(1);
        Ok((claim, proof))
    })?;

    let row = |(claim, proof): &(Claim, Proof)| {
        let sharper = proof
            .sharper
            .iter()
            .map(|it| format!(", and sharper: {it}"));
        let expected = claim
            .is_false_as_printed()
            .then(|| " (it is expected to be refuted)".into());
        vec![
            claim.id().into(),
            claim.source().into(),
            proof.verdict() + &sharper.chain(expected).collect::<String>(),
        ]
    };
    let head = ["claim", "source", "result"].map(String::from).to_vec();
    let text = table(
        &Vec::from_iter([head].into_iter().chain(results.iter().map(row))),
        0..0,
    );
    let mut output = Output {
        text,
        ..Output::default()
    };
    let is_asked = results.len() <= SHOWN || !prove.selection.ids.is_empty();
    for (claim, proof) in &results {
        let is_own_failure = prove.selection.file.is_some() && proof.text.is_none();
        if proof.steps.iter().any(|it| it.reason.is_some()) {
            let listing = steps::listing(
                claim,
                &proof.steps,
                &Show::only(prove.latex),
                &mut output.errors,
            );
            output.text += &format!("\n{} is {}:\n{listing}", proof.id, proof.verdict());
        } else if is_asked
            || is_own_failure
            || !proof.found.is_empty()
            || (prove.latex && proof.text.is_some())
        {
            output.text += &format!("\n{}", block(proof, prove.latex));
        }
        save(proof, prove, &mut output);
    }

    let Output {
        mut text, errors, ..
    } = output;
    let proofs: Vec<_> = results.iter().map(|(_, proof)| proof).collect();
    let proved = proofs.iter().filter(|it| it.is_complete()).count();
    let unsupported = proofs
        .iter()
        .filter(|it| it.result == Proved::Unsupported)
        .count();
    let conditional = proofs.iter().filter(|it| !it.hypotheses.is_empty()).count();
    text += &format!("\n{} proved", count(proved, "claim"));
    if scale != 1.0 {
        text += &format!(" with each right side scaled by {scale}");
    }
    for (number, word) in [
        (conditional, "proved only under a further hypothesis"),
        (
            proofs.len() - proved - conditional - unsupported,
            "not proved",
        ),
        (unsupported, "unsupported"),
    ] {
        if number > 0 {
            text += &format!(", {number} {word}");
        }
    }
    let steps = proofs.iter().flat_map(|it| &it.steps);
    let refuted = steps.filter(|it| it.counterexample.is_some()).count();
    if refuted > 0 {
        text += &format!(", with {} REFUTED", count(refuted, "step"));
    }
    text += if proved < proofs.len() && refuted == 0 {
        ". A claim without a proof may still be true: `verify` tests it.\n"
    } else {
        ".\n"
    };
    let is_done = results.iter().all(|(claim, proof)| {
        proof.is_complete() || claim.is_false_as_printed() || claim.has_threshold()
    });
    Ok(Output {
        text,
        json: json!({"seed": seed, "interrupted": session.is_interrupted(), "claims": proofs}),
        status: if is_done {
            Status::Expected
        } else {
            Status::Undecided
        },
        errors,
        claims: results.iter().map(|it| (it.0.clone(), None)).collect(),
        ..Output::default()
    })
}

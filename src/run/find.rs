//! Values of a claim's unknowns at which it is proved. They are put into its text, and that text is proved.
//!
//! A step or a rate is bisected among short fractions, with one attempt at a proof for each.

use super::failure::WORK;
use super::proof::{Proof, Proved};
use minimax_check_core::error::Result;
use minimax_check_eval::claim::Property;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Best, Sought};
use minimax_check_proof::algebra::work;
use minimax_check_prover::prove::{Wanted, Watcher, best, formulas};
use num_rational::BigRational;
use std::cell::RefCell;

/// The most formulas that pass in floats and may fail the exact check.
const TRIES: usize = 4;
/// At this size a constant on the larger side is large enough, if any is.
const LARGE: i32 = 1024;

pub(super) struct Finding<'a> {
    pub claim: &'a Property,
    pub written: &'a Written,
    pub scale: f64,
    pub seed: u64,
    pub watcher: Watcher<'a>,
    /// The last values that were not proved, and why.
    pub missed: RefCell<Option<String>>,
}

/// A claim with values for its unknowns, and its proof.
pub(super) type Found = (Property, Proof);

pub(super) fn with_values(
    claim: &Property,
    written: &Written,
    values: &[String],
) -> Result<Property> {
    let mut own = Property::of_text(&written.with_values(values)?);
    own.only = claim.only;
    Ok(own)
}

impl Finding<'_> {
    fn attempt(&self, values: &[String]) -> Option<Found> {
        (self.watcher)().then_some(())?;
        let names = self.written.unknowns().into_iter().map(String::from);
        let found = Vec::from_iter(names.zip(values.iter().cloned()));
        let claim = with_values(self.claim, self.written, values);
        let proof = claim
            .as_ref()
            .map(|it| Proof::attempt(it, self.scale, self.seed, WORK / 2, self.watcher));
        let reason = match proof {
            Ok(mut proof) if proof.is_complete() => {
                let claim = claim.ok()?;
                proof.found = found.into_iter().collect();
                proof.found_claim = claim.written().map(|it| it.text());
                return Some((claim, proof));
            }
            Ok(proof) => proof
                .reason
                .clone()
                .unwrap_or_else(|| format!("it is {}", proof.verdict())),
            Err(error) => error.to_string(),
        };
        let equations = Vec::from_iter(
            found
                .iter()
                .map(|(name, value)| format!("{name} = {value}")),
        );
        self.missed
            .replace(Some(format!("With {}: {reason}", equations.join(" and "))));
        None
    }

    fn best(&self, range: &Best) -> Option<Found> {
        best(range, |value| self.attempt(&[value.to_string()]))
    }

    /// The tightest number from 0 on.
    fn constant(&self) -> Option<Found> {
        let large = BigRational::from_integer(LARGE.into());
        let is_least = self.attempt(&[large.to_string()]).is_some();
        self.best(&Best {
            sought: if is_least {
                Sought::Least
            } else {
                Sought::Greatest
            },
            from: BigRational::default(),
            to: Some(large).filter(|_| !is_least),
            closed: [true, false],
        })
    }

    fn coefficients(&self) -> Option<Found> {
        let (open, factors) = self.written.with_parameters().ok()?;
        let parts = open
            .steps()
            .unwrap_or_default()
            .iter()
            .filter(|it| it.induction.is_some());
        let mut claims = Vec::from_iter(parts.map(|it| &*it.claim));
        claims.extend(claims.is_empty().then_some(&*open));
        let wanted = Wanted {
            claims,
            unknowns: self.written.unknowns(),
            factors,
        };
        let mut found = None;
        let mut tries = 0;
        work::within(4 * WORK, || {
            formulas(&wanted, self.seed, self.watcher, |values| {
                tries += 1;
                found = self.attempt(values);
                found.is_none() && tries < TRIES
            })
        });
        found
    }

    pub fn run(&self) -> std::result::Result<Found, Box<Proof>> {
        let found = match &self.written.graph().best {
            Some(range) => self.best(range),
            None if self.written.has_threshold() => self.constant().or_else(|| self.coefficients()),
            None => self.coefficients(),
        };
        found.ok_or_else(|| {
            let advice = "A value is a number times powers of the claim's parameters and of the numbers that it names with `let`";
            let missed = self.missed.take().unwrap_or(advice.into());
            let names = self.written.unknowns().join(" and ");
            let reason = format!("no value of {names} was found at which it is proved. {missed}");
            Proof::failed(self.claim.id(), Proved::No, reason).into()
        })
    }
}

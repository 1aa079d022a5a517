//! The value of `find greatest c`, or `least`, from which on the claim is refuted.
//!
//! A search at one value gives a counterexample. Bisection on that case alone moves the value as far as it still
//! refutes, and the next search climbs from that case, just beyond. Where a climb fails, a search starts afresh.

use super::audit::audit_at;
use super::example::Example;
use super::find::with_values;
use super::summary::{Threshold, Tightest};
use super::tighten::nothing;
use minimax_check_core::error::Result;
use minimax_check_eval::case::Case;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Best, Sought};
use minimax_check_search::explore::{Stream, Trial, Until, climb, search};
use num_traits::ToPrimitive;

const ROUNDS: usize = 12;
const HALVINGS: usize = 30;
/// Against the size of a value, how far beyond it the next search looks, and how far inside an open end the first.
const GAIN: f64 = 2e-3;
/// Where a range with no end is taken to end.
const FAR: f64 = 64.0;

struct Bracket<'a> {
    trial: &'a Trial,
    name: &'a str,
    /// The claim is proved or presumed here.
    inner: f64,
}

impl Bracket<'_> {
    fn at(&self, case: &Case, value: f64) -> Case {
        case.clone().number(self.name, value)
    }

    fn refutes(&self, case: &Case, value: f64) -> bool {
        self.trial
            .attempt(self.at(case, value))
            .is_some_and(|it| it.is_violated())
    }

    /// The value nearest to the inner one at which a case is seen to refute, in few digits.
    fn pushed(&self, case: &Case, mut refuted: f64) -> f64 {
        let mut held = self.inner;
        for _ in 0..HALVINGS {
            let middle = (held + refuted) / 2.0;
            match self.refutes(case, middle) {
                true => refuted = middle,
                false => held = middle,
            }
        }
        let unit = 10f64.powi(refuted.abs().max(1e-12).log10().floor() as i32 - 3);
        let outwards = (refuted / unit).floor() + f64::from(refuted > self.inner);
        let short = format!("{:.3e}", outwards * unit)
            .parse()
            .unwrap_or(refuted);
        if self.refutes(case, short) {
            short
        } else {
            refuted
        }
    }
}

/// `proved` is a value at which the claim is proved.
pub(super) fn refuted(
    trial: &Trial,
    written: &Written,
    range: &Best,
    proved: Option<f64>,
    budget: usize,
) -> Result<Tightest> {
    let from = range.from.to_f64().unwrap_or(0.0);
    let far = from + FAR * proved.map_or(1.0, |it| (it - from).max(1.0 / FAR));
    let to = range
        .to
        .as_ref()
        .and_then(ToPrimitive::to_f64)
        .unwrap_or(far);
    let is_greatest = range.sought == Sought::Greatest;
    let [easy, hard] = if is_greatest { [from, to] } else { [to, from] };
    let bracket = Bracket {
        trial,
        name: written.unknowns()[0],
        inner: proved.unwrap_or(easy),
    };
    let inwards = |value: f64| {
        value
            + (easy - value).signum()
                * GAIN
                * value
                    .abs()
                    .min((value - easy).abs())
                    .max(GAIN * (to - from))
    };
    let mut tightest = nothing(trial, 0);
    let mut value = if range.closed[usize::from(is_greatest)] {
        hard
    } else {
        inwards(hard)
    };
    let mut last = None;
    for round in 0..ROUNDS {
        if (value - bracket.inner) * (hard - easy) <= 0.0 {
            break;
        }
        let mut fixed = trial.with_claim(&with_values(
            &trial.claim,
            written,
            &[format!("{value:e}")],
        )?)?;
        fixed.seed = trial.seed.wrapping_add(round as u64);
        let share = budget.div_ceil(ROUNDS);
        let record = match last.take() {
            Some(case) => climb(&fixed, &case, share),
            None => search(&fixed, Stream::Search, share, Until::Spent),
        };
        tightest.evaluations += record.evaluations;
        let found = record.best.filter(|it| it.is_violated());
        let Some(found) = found.filter(|it| bracket.refutes(&it.with_values(), value)) else {
            // Near an end the claim may have no value, or none that can be told.
            if tightest.find.is_none() {
                value = (value + bracket.inner) / 2.0;
            }
            continue;
        };
        last = Some(found.with_places());
        let case = found.with_values();
        value = bracket.pushed(&case, value);
        let case = bracket.at(&case, value);
        audit_at(trial, &case)?;
        tightest.best = Some(Example::new(trial, &case)?);
        tightest.find = Some(Threshold {
            name: bracket.name.into(),
            side: if is_greatest { "greatest" } else { "least" },
            value,
        });
        value = inwards(value);
    }
    Ok(tightest)
}

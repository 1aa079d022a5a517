//! What can be generated, and its draw from a seed.

use crate::claim::Claim;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Error, Result};
use minimax_check_core::minimax::Class;
use minimax_check_core::objective::Problem;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Given;
use minimax_check_search::explore::{Found, Source, Stream, Trial, Until, search};
use std::sync::Arc;

/// If so many draws all miss a claim's hypotheses, a search of so many evaluations climbs to them.
const DRAWS: u64 = 200;
const CLIMB: usize = 2000;

/// A source of cases. Each meets the assumptions, and so does each that it is shrunk to.
#[derive(Clone)]
pub struct Cases(Result<Arc<Trial>>);

/// A source of problems. Each is in its class, and so is each that it is shrunk to.
#[derive(Clone, Debug)]
pub struct Problems(pub(super) Cases);

/// The problems of a class.
pub fn problems(class: Class) -> Problems {
    Problems(of_class(class, |_| {}))
}

/// The problems of a class, each with the points `x` and `x2` of X and `y` and `y2` of Y, a dataset
/// `S` and its neighbour `S2`, and a `lambda` below 1/L. [`Case::with`] computes on one.
pub fn cases(class: Class) -> Cases {
    of_class(class, |given| {
        let _points = [given.x("x"), given.x("x2"), given.y("y"), given.y("y2")];
        given.neighbour("S2", &given.dataset("S"));
        given.lambda();
    })
}

/// The cases that meet a claim's hypotheses, with the inputs that it asks for.
pub fn cases_of(claim: &Claim) -> Cases {
    Cases(Trial::new(&claim.0, Source::FAMILY).map(Arc::new))
}

fn of_class(class: Class, ask: fn(&Given)) -> Cases {
    let Cases(trial) = cases_of(&Claim::new("class", move |given| {
        given.class(class);
        ask(given);
        Interval::ZERO.at_most(1.0)
    }));
    Cases(trial.map_err(|_| Error::new("the class is empty: it assumes both μ > 0 and μ = 0")))
}

/// The case as a user sees it.
pub(super) fn shown(found: &Found) -> Case {
    found.with_values().written_out()
}

impl Cases {
    /// The case of this seed.
    ///
    /// # Errors
    /// If the claim cannot be run, or no case is found that meets its hypotheses.
    pub fn seeded(&self, seed: u64) -> Result<Case> {
        self.draw(seed).map(|(_, found)| shown(&found))
    }

    pub(super) fn draw(&self, seed: u64) -> Result<(Arc<Trial>, Found)> {
        let mut trial = Trial::clone(&*self.0.clone()?);
        trial.seed = seed;
        let found = (0..DRAWS).find_map(|index| trial.attempt(trial.generate(index)));
        let climbed = || search(&trial, Stream::Search, CLIMB, Until::Spent).best;
        let found = found
            .or_else(|| trial.attempt(climbed()?.case))
            .ok_or_else(|| Error::new("no case was found that meets the hypotheses"))?;
        Ok((Arc::new(trial), found))
    }
}

impl Problems {
    /// The problem of this seed.
    ///
    /// # Errors
    /// If the class is empty.
    pub fn seeded(&self, seed: u64) -> Result<Problem> {
        self.0.seeded(seed).map(|case| case.problem().clone())
    }
}

impl std::fmt::Debug for Cases {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let claim = self.0.as_ref().map(|trial| trial.claim.id());
        f.debug_tuple("Cases").field(&claim).finish()
    }
}

//! The rule `mean`. That a mean is linear is part of the normal form.
//!
//! If an algorithm reads T uniform indices, it reads the replaced sample with a chance of at most T/n.

use super::atom::{Atom, Head, Sort, Sum, Takes};
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::{Constant, Function};

impl Frame {
    /// `E` or `E_A` of a term.
    pub fn mean_of(&self, takes: Takes, sum: &Sum) -> Result<Sum, Refusal> {
        Refusal::Mismatch.unless(takes != Takes::Datasets)?;
        self.vary_in(sum, takes)?;
        Ok(self.terms.mean(takes, sum))
    }

    /// What holds for every outcome holds in the mean.
    pub fn mean(&self, takes: Takes, known: &Known) -> Derived {
        let mean = self.mean_of(takes, &known.value)?;
        Ok(Known::new(mean, &[known])
            .strict(known.is_strict)
            .by(Rule::Mean))
    }

    /// E(ab)² ≤ E(a²)·E(b²)
    pub fn cauchy_schwarz(&self, takes: Takes, a: &Sum, b: &Sum) -> Derived {
        self.vary_in(a, takes).and(self.vary_in(b, takes))?;
        let mean = |a, b| self.mean_of(takes, &self.product(a, b));
        let value = self.product(&mean(a, a)?, &mean(b, b)?) - &self.terms.square(&mean(a, b)?);
        Ok(Known::new(value, &[]).by(Rule::Mean))
    }

    /// ‖E v‖ ≤ E‖v‖
    pub fn norm_of_mean(&self, takes: Takes, vector: &Sum) -> Derived {
        let value =
            self.mean_of(takes, &self.norm(vector))? - &self.norm(&self.mean_of(takes, vector)?);
        Ok(Known::new(value, &[]).by(Rule::Mean))
    }

    /// E_A(r·a) ≤ E_A(a)/n for r = `replaced(i)` and an a ≥ 0 that does not depend on i.
    pub fn rarely_replaced(&self, r: &Atom, a: &Known) -> Derived {
        Refusal::Mismatch.unless(r.is(Function::Replaced))?;
        let index = r.names.iter().filter(|it| Takes::Draws.has(it));
        let names = a.value.names();
        Refusal::Random
            .unless(index.clone().count() == 1 && index.clone().all(|it| !names.contains(it)))?;
        let share = self.terms.over(
            &self.mean_of(Takes::Draws, &a.value)?,
            &self.terms.constant(Constant::N),
        );
        let value = share - &self.mean_of(Takes::Draws, &self.product(&r.into(), &a.value))?;
        Ok(Known::new(value, &[a]).by(Rule::Mean))
    }

    /// E_A(`replaced(A, k)`) ≤ k/n, for a k ≥ 0 that is not random.
    pub fn rarely_among(&self, r: &Atom, k: &Known) -> Derived {
        Refusal::Mismatch.unless(r.is(Function::ReplacedAmong))?;
        self.expect(k, &r.args[1])?;
        Refusal::Random.unless(!Takes::All.any(&r.args[1].names()))?;
        let chance = self
            .terms
            .over(&r.args[1], &self.terms.constant(Constant::N));
        Ok(Known::new(chance - &self.mean_of(Takes::Draws, &r.into())?, &[k]).by(Rule::Mean))
    }

    /// T/n for an algorithm that `reads T`. It reads the replaced sample with no greater chance.
    pub fn chance(&self, algorithm: &Atom) -> Option<Sum> {
        let reads = algorithm.args.first().filter(|_| {
            algorithm.sort() == Some(Sort::Algorithm) && !Takes::All.any(&algorithm.names)
        })?;
        Some(self.terms.over(reads, &self.terms.constant(Constant::N)))
    }

    /// The two parts of an output.
    pub(super) fn output(&self, algorithm: &Atom, dataset: Head) -> [Atom; 2] {
        let args = vec![algorithm.into(), self.terms.of(dataset, &[])];
        Side::BOTH.map(|side| self.terms.atom(Head::Output(side), args.clone()))
    }

    /// Let e be 0 where the outputs on S and S2 agree, and let c not be random. From 0 ≤ c and e ≤ c,
    /// E_A(e) ≤ cT/n.
    pub fn rarely_read(&self, algorithm: &Atom, c: &Known, bound: &Known) -> Derived {
        let chance = self.chance(algorithm).ok_or(Refusal::SeesMore)?;
        let e = &c.value - &bound.value;
        Refusal::Random.unless(!Takes::All.any(&c.value.names()))?;
        self.vary_in(&e, Takes::All)?;
        let on_S = self
            .output(algorithm, Head::Dataset)
            .map(|it| Sum::from(&it));
        let agreed = Vec::from_iter(
            self.output(algorithm, Head::Neighbour)
                .into_iter()
                .zip(on_S),
        );
        let agreed = self.terms.replaced(&e, &agreed).ok_or(Refusal::SeesMore)?;
        Refusal::SeesMore.unless(self.terms.vanishes(&agreed))?;
        let value = self.product(&c.value, &chance) - &self.mean_of(Takes::Draws, &e)?;
        Ok(Known::new(value, &[c, bound]).by(Rule::Mean))
    }
}

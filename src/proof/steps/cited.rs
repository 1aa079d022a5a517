//! The classical theorems that a proof may cite. They are taken on trust, and named in each result that
//! rests on them.

use super::atom::{Atom, Name, Sign, Sum, Takes};
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::{Constant, Function};

impl Frame {
    /// h less the same on S2, for an h that depends on S and on no draw.
    pub fn difference(&self, h: &Sum) -> Result<Sum, Refusal> {
        let names = h.names();
        Refusal::Neighbour
            .unless(!names.contains(&Name::Neighbour) && !Takes::Draws.any(&names))?;
        self.vary([Name::Dataset])?;
        Ok(h - &self.terms.twin(h))
    }

    /// The c of a premise that the difference of h is at most c, and nc².
    fn bounded_difference(&self, h: &Sum, premise: &Known) -> Result<[Sum; 2], Refusal> {
        let c = &premise.value + &self.difference(h)?;
        Refusal::Random.unless(!Takes::All.any(&c.names()))?;
        let spread = self.product(&self.terms.constant(Constant::N), &self.terms.square(&c));
        Ok([c, spread])
    }

    /// McDiarmid's inequality: log E exp(h) ≤ E h + nc²/8.
    pub fn mcdiarmid(&self, h: &Sum, premise: &Known) -> Derived {
        let [_, spread] = self.bounded_difference(h, premise)?;
        let moment = self.terms.log(&self.mean_of(Takes::All, &self.exp(h))?);
        let value =
            self.mean_of(Takes::All, h)? + &spread.scaled(&(Fraction::from(1) / 8)) - &moment;
        Ok(Known::new(value, &[premise]).by(Rule::McDiarmid))
    }

    /// Its tails, for c > 0 and a t > 0 that is not random: P(h − E h ≥ t) ≤ exp(−2t²/(nc²)), and twice
    /// that for |h − E h|.
    pub fn tails(
        &self,
        h: &Sum,
        premise: &Known,
        c: &Known,
        t: &Known,
    ) -> Result<[Known; 2], Refusal> {
        let terms = &self.terms;
        let [bound, spread] = self.bounded_difference(h, premise)?;
        self.expect(c, &bound)?;
        Refusal::Mismatch.unless(self.is_always(c, Sign::Positive) && t.is_strict)?;
        Refusal::Random.unless(!Takes::All.any(&t.value.names()))?;
        let tail = terms.exp(
            &terms
                .over(&terms.square(&t.value), &spread)
                .scaled(&(-2).into()),
        );
        let deviation = h - &self.mean_of(Takes::All, h)?;
        Ok(
            [(1, deviation.clone()), (2, terms.abs(&deviation))].map(|(sides, size)| {
                let event = terms.indicator(Comparison::AtLeast, &(size - &t.value));
                let value = tail.scaled(&sides.into()) - &terms.mean(Takes::All, &event);
                Known::new(value, &[premise, c, t]).by(Rule::McDiarmid)
            }),
        )
    }

    /// √D_X
    pub fn reach(&self) -> Sum {
        self.terms.sqrt(&self.terms.constant(Constant::D_X))
    }

    /// The covering bound: size(net(u)) ≤ (1 + 2√D_X/u)^d. It is 1 if `is_wide` shows that u ≥ √D_X.
    pub fn covering(&self, net: &Atom, is_wide: Option<&Known>) -> Derived {
        let terms = &self.terms;
        Refusal::Mismatch.unless(net.is(Function::Net))?;
        let u = &net.args[0];
        let most = match is_wide {
            Some(premise) => self
                .expect(premise, &(u - &self.reach()))
                .map(|()| 1.into())?,
            None => {
                let base = terms.over(&self.reach(), u).scaled(&2.into()) + &1.into();
                terms.any_power(&base, &terms.constant(Constant::Dimension(Side::X)))
            }
        };
        let value = most - &terms.function(Function::Size, &[&net.into()]);
        Ok(Known::new(value, is_wide.as_slice()).by(Rule::Covering))
    }
}

//! The rule `exchange`: a point that changes little with one sample does about as well on the population
//! as on the dataset.
//!
//! Here p is a point of X × Y that may depend on S, p′ is the same on S2, and g is `F`, `grad_x`, `grad_y`
//! or `V`.
//!
//! These are the proofs of the four rows in docs/steps.md. Write pᵢ for p on the dataset whose sample ξᵢ is swapped
//! with a fresh copy.
//!
//! 1. The swap keeps the law, so E F(p) = E f(pᵢ; ξᵢ). The premise holds for S and S2 in either order.
//! 2. Let hᵢ be the mean over the copy of g(pᵢ; ξᵢ) − g(pᵢ). In L², g(p; ξᵢ) − g(p) is within c + c/√2 of hᵢ, since a
//!    variance is half the mean square difference of two copies. hᵢ has the mean 0 over ξᵢ, and E‖hᵢ‖² ≤ G². With Eⱼ
//!    for the mean over ξⱼ and i ≠ j, E⟨hᵢ, hⱼ⟩ = E⟨hᵢ − Eⱼhᵢ, hⱼ − Eᵢhⱼ⟩ ≤ c²/2. So the mean of the hᵢ is at most
//!    c/√2 + G/√n in L².
//! 3. Fix the draws. Then c has one value cᵢ on all datasets that differ at the position i. The argument of row 2 gives
//!    (1 + √2) times the mean of the cᵢ, with cᵢcⱼ for c². Only then take the mean over the draws.
//! 4. Fix the seed. Each sample that is read adds at most 2G/n. The others are independent of p, and centred.

use super::atom::{Atom, Head, Name, Sort, Sum, Takes};
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::{Constant, Function, Quantity};
use std::collections::BTreeSet;

impl Frame {
    fn require_point(&self, g: Quantity, p: &Sum) -> Result<(), Refusal> {
        use Quantity::{Field, GradX, GradY, Value};
        Refusal::Mismatch.unless(matches!(g, Value | GradX | GradY | Field))?;
        Refusal::Neighbour.unless(!p.names().contains(&Name::Neighbour))?;
        self.vary([Name::Dataset])
            .and(self.vary_in(p, Takes::All))?;
        Refusal::Outside.unless(
            Side::BOTH
                .iter()
                .all(|it| self.is_inside(*it, &p.part(*it))),
        )
    }

    fn g_at(&self, g: Quantity, objective: &Sum, p: &Sum) -> Sum {
        match g {
            Quantity::Field => self.terms.quantity(g, &[objective, p]),
            _ => self
                .terms
                .quantity(g, &[objective, &p.part(Side::X), &p.part(Side::Y)]),
        }
    }

    /// E(F_S(p) − F(p)), or E‖g_S(p) − g(p)‖.
    pub fn error(&self, g: Quantity, p: &Sum) -> Result<Sum, Refusal> {
        self.require_point(g, p)?;
        let [on_S, on_all] =
            [Head::Dataset, Head::Population].map(|it| self.g_at(g, &self.terms.of(it, &[]), p));
        let error = on_S - &on_all;
        self.mean_of(
            Takes::All,
            &if g == Quantity::Value {
                error
            } else {
                self.norm(&error)
            },
        )
    }

    /// g(p; ξ) − g(p′; ξ)
    pub fn change_on_path(&self, g: Quantity, p: &Sum, xi: &Atom) -> Result<Sum, Refusal> {
        self.require_point(g, p)?;
        Refusal::Mismatch.unless(xi.sort() == Some(Sort::Sample))?;
        Refusal::Neighbour.unless(!p.names().contains(&xi.name()))?;
        Ok(self.g_at(g, &xi.into(), p) - &self.g_at(g, &xi.into(), &self.terms.twin(p)))
    }

    /// E_A(F(p; ξ) − F(p′; ξ)), or E_A‖g(p; ξ) − g(p′; ξ)‖².
    pub fn change(&self, g: Quantity, p: &Sum, xi: &Atom) -> Result<Sum, Refusal> {
        let change = self.change_on_path(g, p, xi)?;
        let size = || self.terms.square(&self.norm(&change));
        self.mean_of(
            Takes::Draws,
            &if g == Quantity::Value {
                change.clone()
            } else {
                size()
            },
        )
    }

    /// G/√n
    fn noise(&self) -> Result<Sum, Refusal> {
        Refusal::Unbounded.unless(!Side::BOTH.iter().any(|it| self.outline.graph.is_whole(*it)))?;
        let [G, n] = [Constant::G, Constant::N].map(|it| self.terms.constant(it));
        Ok(self.terms.over(&G, &self.terms.sqrt(&n)))
    }

    /// (1 + √2)δ + G/√n
    fn error_bound(&self, delta: &Sum) -> Result<Sum, Refusal> {
        let factor = self.terms.sqrt(&2.into()) + &1.into();
        Ok(self.product(&factor, delta) + &self.noise()?)
    }

    /// Let the [`change`](Self::change) be at most c, for every sample and all neighbouring datasets. Then
    /// the [`error`](Self::error) of a value lies between −c and c, and that of a gradient is at most
    /// (1 + √2)√c + G/√n.
    pub fn exchange(
        &self,
        g: Quantity,
        p: &Sum,
        xi: &Atom,
        stable: &Known,
    ) -> Result<Vec<Known>, Refusal> {
        let c = &stable.value + &self.change(g, p, xi)?;
        let names = c.names();
        Refusal::Random.unless(!Takes::All.any(&names) && !names.contains(&xi.name()))?;
        self.vary([xi.name()])?;
        let error = self.error(g, p)?;
        let values = match g {
            Quantity::Value => vec![&c - &error, &c + &error],
            _ => {
                let square = self.add(
                    stable,
                    &self
                        .evident(&(&c - &stable.value))
                        .ok_or(Refusal::Mismatch)?,
                );
                vec![self.error_bound(&self.sqrt(&square).ok_or(Refusal::Mismatch)?)? - &error]
            }
        };
        Ok(values
            .into_iter()
            .map(|it| Known::new(it, &[stable]).by(Rule::Exchange))
            .collect())
    }

    /// Let the norm of the [`change_on_path`](Self::change_on_path) of a gradient be at most c, for every
    /// sample, all draws and all neighbouring datasets, where c [`is_blind`](Self::is_blind). Then its error is
    /// at most (1 + √2)·worst(E_A(c)) + G/√n.
    pub fn exchange_on_paths(&self, g: Quantity, p: &Sum, xi: &Atom, stable: &Known) -> Derived {
        Refusal::Mismatch.unless(g != Quantity::Value)?;
        let c = &stable.value + &self.norm(&self.change_on_path(g, p, xi)?);
        Refusal::NotBlind.unless(self.is_blind(&c) && !c.names().contains(&xi.name()))?;
        self.vary([xi.name()])?;
        let delta = self.terms.worst(&self.mean_of(Takes::Draws, &c)?);
        let value = self.error_bound(&delta)? - &self.error(g, p)?;
        Ok(Known::new(value, &[stable]).by(Rule::Exchange))
    }

    /// Whether all that a term sees of the datasets is whether an index is `replaced`.
    pub fn is_blind(&self, sum: &Sum) -> bool {
        let mut seen = BTreeSet::new();
        let mut open = Vec::from_iter(sum.factors().map(|it| it.0));
        while let Some(atom) = open.pop() {
            let inside = match atom.head {
                _ if !Takes::Datasets.any(&atom.names) || !seen.insert(atom) => &[],
                Head::Dataset | Head::Neighbour => return false,
                Head::Function(Function::Replaced) => &[],
                Head::Function(Function::ReplacedAmong) => &atom.args[..2],
                _ => &atom.args[..],
            };
            let lines = atom.head.lines().iter().filter(|_| !inside.is_empty());
            open.extend(
                inside
                    .iter()
                    .chain(lines)
                    .flat_map(Sum::factors)
                    .map(|it| it.0),
            );
        }
        true
    }

    /// If p sees the data only through an algorithm that `reads T`, the error of a gradient is at most
    /// 2GT/n + G/√n.
    pub fn unread_samples(&self, g: Quantity, p: &Sum, algorithm: &Atom) -> Derived {
        Refusal::Mismatch.unless(g != Quantity::Value)?;
        let error = self.error(g, p)?;
        let chance = self.chance(algorithm).ok_or(Refusal::SeesMore)?;
        let any =
            Side::BOTH.map(|side| Sum::from(&self.terms.fresh(Sort::Point(side), Vec::new())));
        let hidden = Vec::from_iter(self.output(algorithm, Head::Dataset).into_iter().zip(any));
        let rest = self.terms.replaced(p, &hidden).ok_or(Refusal::SeesMore)?;
        Refusal::SeesMore.unless(!Takes::Datasets.any(&rest.names()))?;
        let of_those_read = self
            .product(&self.terms.constant(Constant::G), &chance)
            .scaled(&2.into());
        Ok(Known::new(of_those_read + &self.noise()? - &error, &[]).by(Rule::Exchange))
    }
}

//! The normal forms of the functions of numbers, of vectors and of an objective.

use super::atom::{Atom, Head, Sign, Sort, Sum};
use super::product::Exponent;
use super::terms::Terms;
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::graph::{Constant, Function, Quantity};
use std::collections::BTreeMap;

pub(super) const HALF: Exponent = Exponent::new_raw(1, 2);

impl Terms {
    pub fn constant(&self, constant: Constant) -> Sum {
        if constant == Constant::Kappa {
            return self.over(&self.constant(Constant::L), &self.constant(Constant::Mu));
        }
        let is_parameter = self.parameters.contains(&constant);
        match self.region.named(constant.name()).filter(|_| is_parameter) {
            Some(value) => Sum::constant(value),
            None => self.of(Head::Constant(constant), &[]),
        }
    }

    pub fn over(&self, a: &Sum, b: &Sum) -> Sum {
        self.product(a, &self.power(b, (-1).into()))
    }

    pub fn sqrt(&self, a: &Sum) -> Sum {
        self.power(a, HALF)
    }

    pub fn square(&self, a: &Sum) -> Sum {
        self.product(a, a)
    }

    /// For a function with f(ca) = |c|·f(a). It takes out the numbers of the first term, as far as it can.
    fn even(&self, function: Function, a: &Sum) -> Sum {
        let (monomial, coefficient) = a.entries().next().expect("0 has a sign and no length");
        let numbers = monomial.filtered(|atom| function == Function::Norm && atom.side.is_none());
        let (content, rest) = self.content(a);
        let is_negated = rest
            .entries()
            .any(|it| it.0 == monomial && it.1.top().leads_with_minus());
        let signed = if is_negated { -content } else { content };
        let weights = [
            Sum::term(numbers, coefficient.clone()),
            Sum::constant(coefficient.clone()),
        ];
        let divided = |weight: Sum| Some((self.quotient(a, &weight)?, weight));
        // The size of a coefficient is itself an `abs`.
        let whole = weights
            .into_iter()
            .filter(|_| a.parameter().is_none())
            .find_map(divided);
        let (rest, weight) =
            whole.unwrap_or_else(|| (a.scaled(&signed.recip()), Sum::constant(signed)));
        self.product(
            &self.abs(&weight),
            &self.of(Head::Function(function), &[&rest]),
        )
    }

    pub fn abs(&self, a: &Sum) -> Sum {
        let signed = [a.clone(), -a]
            .into_iter()
            .find(|it| self.sign(it) > Sign::Any);
        signed.unwrap_or_else(|| self.even(Function::Abs, a))
    }

    /// Each atom of a vector, with its coefficient.
    pub fn coordinates(&self, vector: &Sum) -> Vec<(Atom, Sum)> {
        let mut coordinates = BTreeMap::<Atom, Sum>::new();
        for (monomial, coefficient) in vector.entries() {
            let numbers = monomial.filtered(|it| it.side.is_none());
            for (atom, _) in monomial.factors().filter(|it| it.0.side.is_some()) {
                let weight = coordinates.entry(atom.clone()).or_default();
                weight.add_term(numbers.clone(), coefficient.clone());
            }
        }
        coordinates.into_iter().collect()
    }

    pub fn norm(&self, vector: &Sum) -> Sum {
        let [x, y] = Side::BOTH.map(|side| vector.part(side));
        match &self.coordinates(vector)[..] {
            [] => Sum::default(),
            [(atom, weight)] => {
                let length = self.of(Head::Function(Function::Norm), &[&atom.into()]);
                self.product(&self.abs(weight), &length)
            }
            _ if x.is_zero() || y.is_zero() => self.even(Function::Norm, vector),
            _ => self.sqrt(&[x, y].iter().map(|it| self.square(&self.norm(it))).sum()),
        }
    }

    pub fn dot(&self, u: &Sum, v: &Sum) -> Sum {
        let mut sum = Sum::default();
        for (a, s) in &self.coordinates(u) {
            for (b, t) in self.coordinates(v).iter().filter(|it| it.0.side == a.side) {
                let inner = match a == b {
                    true => self.square(&self.norm(&a.into())),
                    false => self.of(
                        Head::Function(Function::Dot),
                        &[&a.min(b).into(), &a.max(b).into()],
                    ),
                };
                sum = sum + &self.product(&self.product(s, t), &inner);
            }
        }
        sum
    }

    pub fn function(&self, function: Function, args: &[&Sum]) -> Sum {
        let is_first_larger = |k: usize| self.sign(&(args[k] - args[1 - k])) > Sign::Any;
        let larger = || (0..2).find(|k| is_first_larger(*k));
        let opaque = || self.of(Head::Function(function), args);
        match function {
            Function::Norm => self.norm(args[0]),
            Function::Dot => self.dot(args[0], args[1]),
            Function::Sqrt => self.sqrt(args[0]),
            Function::Abs => self.abs(args[0]),
            Function::Exp => self.exp(args[0]),
            Function::Log => self.log(args[0]),
            Function::Max => larger().map_or_else(opaque, |k| args[k].clone()),
            Function::Min => larger().map_or_else(opaque, |k| args[1 - k].clone()),
            Function::Replaced if args[1].atom() < args[0].atom() => {
                self.function(function, &[args[1], args[0]])
            }
            Function::ReplacedAmong if args[3].atom() < args[2].atom() => {
                self.function(function, &[args[0], args[1], args[3], args[2], args[4]])
            }
            Function::ProjectPair => {
                let part = |side| self.function(Function::Project(side), &[&args[0].part(side)]);
                Side::BOTH.map(part).into_iter().sum()
            }
            Function::Ceil
            | Function::Project(_)
            | Function::Net
            | Function::Size
            | Function::Replaced
            | Function::ReplacedAmong
            | Function::Nearest => opaque(),
        }
    }

    /// 1 if a number compares so with 0.
    pub fn indicator(&self, comparison: Comparison, excess: &Sum) -> Sum {
        match comparison {
            Comparison::AtMost | Comparison::Below => {
                self.indicator(comparison.mirrored(), &-excess)
            }
            _ => self.of(Head::Indicator(comparison), &[&self.content(excess).1]),
        }
    }

    /// The arguments are an objective, its points, and λ if it takes one. Where the maximiser in Φ or the
    /// minimiser in Ψ is not unique, it is any one.
    pub fn quantity(&self, quantity: Quantity, args: &[&Sum]) -> Sum {
        let F = args[0];
        let of = |quantity, points: &[&Sum]| self.quantity(quantity, &[&[F], points].concat());
        let regularized = F.atom().filter(|it| it.head == Head::Regularize);
        let plain = |F: &Atom| self.quantity(quantity, &[&F.args[0], args[1], args[2]]);
        let parts = || Side::BOTH.map(|side| args[1].part(side));
        match (quantity, regularized) {
            (Quantity::Value, Some(F)) => {
                let penalty = self.product(&F.args[1], &self.square(&self.norm(args[2])));
                plain(F) - &penalty.scaled(&(Fraction::from(1) / 2))
            }
            (Quantity::GradX, Some(F)) => plain(F),
            (Quantity::GradY, Some(F)) => plain(F) - &self.product(&F.args[1], args[2]),
            (Quantity::Phi, _) => of(
                Quantity::Value,
                &[args[1], &of(Quantity::Maximizer, &[args[1]])],
            ),
            (Quantity::GradPhi, _) => of(
                Quantity::GradX,
                &[args[1], &of(Quantity::Maximizer, &[args[1]])],
            ),
            (Quantity::Psi, _) => of(
                Quantity::Value,
                &[&of(Quantity::Minimizer, &[args[1]]), args[1]],
            ),
            // On a whole space the supremum may not exist.
            (Quantity::LeastValue, _) if self.is_bounded => {
                let x = self.fresh(Sort::Point(Side::X), Vec::new());
                -&self.largest(&x, &-&of(Quantity::Phi, &[&(&x).into()]))
            }
            (Quantity::GradEnvelope, _) => {
                self.over(&(args[1] - &of(Quantity::Prox, &args[1..])), args[2])
            }
            (Quantity::Field, _) => {
                let [x, y] = &parts();
                of(Quantity::GradX, &[x, y]) - &of(Quantity::GradY, &[x, y])
            }
            (Quantity::Gap, _) => {
                let [x, y] = &parts();
                of(Quantity::Phi, &[x]) - &of(Quantity::Psi, &[y])
            }
            // A start that is a solution stays where it is.
            (Quantity::AnyMaximizer, _) if is_maximizer(args) => args[2].clone(),
            (Quantity::AnySolution, _) if self.is_solution(args) => args[1].clone(),
            (
                Quantity::Mixed
                | Quantity::Saddle
                | Quantity::AnySolution
                | Quantity::Minty
                | Quantity::Resolvent,
                _,
            ) => self.pair(quantity, args),
            _ => self.of(Head::Quantity(quantity), args),
        }
    }

    fn pair(&self, quantity: Quantity, args: &[&Sum]) -> Sum {
        let part = |side: &Side| self.of(Head::Part(quantity, *side), args);
        Side::BOTH.iter().map(part).sum()
    }

    /// Of an objective and a pair.
    fn is_solution(&self, args: &[&Sum]) -> bool {
        let x = args[1].part(Side::X);
        x.atom().is_some_and(|it| match it.head {
            Head::Part(quantity @ (Quantity::AnySolution | Quantity::Saddle), _) => {
                it.args[0] == *args[0] && self.pair(quantity, &Vec::from_iter(&it.args)) == *args[1]
            }
            _ => false,
        })
    }
}

/// Of an objective, an x and a y.
fn is_maximizer(args: &[&Sum]) -> bool {
    use Quantity::{AnyMaximizer, Maximizer, NearestMaximizer};
    args[2].atom().is_some_and(|it| {
        matches!(
            it.head,
            Head::Quantity(Maximizer | AnyMaximizer | NearestMaximizer)
        ) && it.args[..2].iter().eq(args[..2].iter().copied())
    })
}

//! The rule `arithmetic`: facts about real numbers, and the first ones about norms.

use super::atom::{Atom, Head, Sign, Sum};
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use super::terms::is_whole;
use minimax_check_lang::syntax::Comparison;
use minimax_check_lang::text::graph::Function;
use num_traits::Signed;

/// The terms that the search may make. Each has a value wherever those that it is made of have one.
impl Frame {
    pub fn sign(&self, sum: &Sum) -> Sign {
        self.terms.sign(sum)
    }

    pub fn product(&self, a: &Sum, b: &Sum) -> Sum {
        self.terms.product(a, b)
    }

    /// a/b for one term b, unless that may divide by 0.
    pub fn quotient(&self, a: &Sum, b: &Sum) -> Option<Sum> {
        self.terms.quotient(a, b)
    }

    /// The product with an atom, which cancels where it stands below a line.
    pub fn cleared(&self, sum: &Sum, atom: &Atom) -> Sum {
        self.terms.cleared(sum, atom)
    }

    /// Whether a number has this sign everywhere, and not only under what one step assumes.
    pub(super) fn is_always(&self, a: &Known, sign: Sign) -> bool {
        let is_shown = a.grounds.assumed == 0 && (a.is_strict || sign < Sign::Positive);
        is_shown || self.sign(&a.value) >= sign
    }

    pub fn sqrt(&self, a: &Known) -> Option<Sum> {
        self.is_always(a, Sign::Nonnegative)
            .then(|| self.terms.sqrt(&a.value))
    }

    pub fn exp(&self, a: &Sum) -> Sum {
        self.terms.exp(a)
    }

    pub fn log(&self, a: &Known) -> Option<Sum> {
        self.is_always(a, Sign::Positive)
            .then(|| self.terms.log(&a.value))
    }

    pub fn norm(&self, vector: &Sum) -> Sum {
        self.terms.norm(vector)
    }

    /// The two sums of which one is the goal, with each candidate of an `abs`, `min` or `max` in its place.
    pub fn cases(&self, goal: &Sum, choice: &Atom) -> Option<[Sum; 2]> {
        let candidates = match choice.head {
            Head::Function(Function::Abs) => [choice.args[0].clone(), -&choice.args[0]],
            Head::Function(Function::Min | Function::Max) => [0, 1].map(|k| choice.args[k].clone()),
            _ => return None,
        };
        let mut cases = [Sum::default(), Sum::default()];
        for (monomial, coefficient) in goal.entries() {
            let power = monomial.exponent(choice);
            (power.is_integer() && !power.is_negative()).then_some(())?;
            let others = Sum::term(monomial.filtered(|it| it != choice), coefficient.clone());
            for (case, candidate) in cases.iter_mut().zip(&candidates) {
                *case = &*case + &self.product(&others, &self.terms.power(candidate, power));
            }
        }
        Some(cases)
    }
}

impl Frame {
    pub(super) fn expect(&self, premise: &Known, value: &Sum) -> Result<(), Refusal> {
        Refusal::Mismatch.unless(self.terms.vanishes(&(&premise.value - value)))
    }

    /// A sum of terms that are each at least 0.
    pub fn evident(&self, sum: &Sum) -> Option<Known> {
        let sign = self.sign(sum);
        (sign > Sign::Any).then(|| Known::new(sum.clone(), &[]).strict(sign == Sign::Positive))
    }

    pub fn square(&self, sum: &Sum) -> Known {
        let square = self.terms.square(sum);
        let is_strict = self.sign(&square) == Sign::Positive;
        Known::new(square, &[]).strict(is_strict)
    }

    pub fn add(&self, a: &Known, b: &Known) -> Known {
        Known::new(&a.value + &b.value, &[a, b]).strict(a.is_strict || b.is_strict)
    }

    pub fn times(&self, a: &Known, b: &Known) -> Known {
        Known::new(self.product(&a.value, &b.value), &[a, b]).strict(a.is_strict && b.is_strict)
    }

    /// The same number in another form.
    pub fn restated(&self, known: &Known, value: &Sum) -> Derived {
        self.expect(known, value)?;
        Ok(Known::new(value.clone(), &[known]).strict(known.is_strict))
    }

    /// From ab ≥ 0 and b > 0, a ≥ 0.
    pub fn cancelled(&self, a: &Sum, b: &Known, product: &Known) -> Derived {
        Refusal::Mismatch.unless(b.is_strict)?;
        self.expect(product, &self.product(a, &b.value))?;
        Ok(Known::new(a.clone(), &[b, product]).strict(product.is_strict))
    }

    /// From b ≥ 0 and a² ≤ b², a ≤ b.
    pub fn unsquared(&self, a: &Sum, b: &Known, squares: &Known) -> Derived {
        self.expect(
            squares,
            &(self.terms.square(&b.value) - &self.terms.square(a)),
        )?;
        Ok(Known::new(&b.value - a, &[b, squares]).strict(squares.is_strict))
    }

    /// From a ≤ b, exp a ≤ exp b.
    pub fn exp_rises(&self, a: &Sum, rise: &Known) -> Known {
        let value = self.exp(&(a + &rise.value)) - &self.exp(a);
        Known::new(value, &[rise]).strict(rise.is_strict)
    }

    /// From 0 < a ≤ b, log a ≤ log b.
    pub fn log_rises(&self, a: &Known, rise: &Known) -> Derived {
        let logs = self.log(&self.add(a, rise)).zip(self.log(a));
        let value = logs
            .map(|(high, low)| high - &low)
            .ok_or(Refusal::Mismatch)?;
        Ok(Known::new(value, &[a, rise]).strict(rise.is_strict))
    }

    /// 1 + a ≤ exp a
    pub fn tangent(&self, a: &Sum) -> Known {
        Known::new(self.exp(a) - a - &1.into(), &[])
    }

    /// 1 + a + a²/2 ≤ exp a, for a ≥ 0.
    pub fn parabola(&self, a: &Known) -> Known {
        let half_square = self.terms.over(&self.terms.square(&a.value), &2.into());
        Known::new(self.tangent(&a.value).value - &half_square, &[a])
    }

    /// From the goal in both [`cases`](Self::cases), the goal.
    pub fn in_both(&self, goal: &Sum, choice: &Atom, [first, second]: [&Known; 2]) -> Derived {
        let cases = self.cases(goal, choice).ok_or(Refusal::Mismatch)?;
        self.expect(first, &cases[0])?;
        self.expect(second, &cases[1])?;
        Ok(Known::new(goal.clone(), &[first, second]).strict(first.is_strict && second.is_strict))
    }

    /// The event a ≥ 0, or a > 0, implies the same of b if wa ≤ b for a w > 0.
    pub fn implies(&self, [first, second]: [&Atom; 2], w: &Known, bound: &Known) -> Derived {
        use Comparison::{Above, AtLeast};
        let is_weaker = matches!(
            [&first.head, &second.head],
            [Head::Indicator(AtLeast | Above), Head::Indicator(AtLeast)]
                | [Head::Indicator(Above), Head::Indicator(Above)]
        );
        Refusal::Mismatch.unless(is_weaker && w.is_strict)?;
        self.expect(
            bound,
            &(&second.args[0] - &self.product(&w.value, &first.args[0])),
        )?;
        Ok(Known::new(Sum::from(second) - &first.into(), &[w, bound]))
    }

    /// ‖u + v‖ ≤ ‖u‖ + ‖v‖
    pub fn triangle(&self, u: &Sum, v: &Sum) -> Known {
        Known::new(self.norm(u) + &self.norm(v) - &self.norm(&(u + v)), &[])
    }

    /// What the definition of an atom says of it.
    pub fn bounds(&self, atom: &Atom) -> Vec<Known> {
        let terms = &self.terms;
        let (it, args) = (&Sum::from(atom), &atom.args);
        let both_ways = |zero: Sum| [-&zero, zero];
        let values: Vec<Sum> = match atom.head {
            _ if is_whole(atom) => vec![it - &1.into()],
            Head::Function(Function::Max) => vec![it - &args[0], it - &args[1]],
            Head::Function(Function::Min) => vec![&args[0] - it, &args[1] - it],
            Head::Function(Function::Ceil) => vec![it - &args[0], &args[0] - it + &1.into()],
            Head::Function(Function::Abs) => {
                let squares = both_ways(terms.square(it) - &terms.square(&args[0]));
                [[it - &args[0], it + &args[0]], squares].concat()
            }
            Head::Function(Function::Norm) => {
                both_ways(terms.square(it) - &terms.dot(&args[0], &args[0])).into()
            }
            Head::Function(Function::Dot) => {
                let lengths = self.product(&self.norm(&args[0]), &self.norm(&args[1]));
                vec![&lengths - it, &lengths + it]
            }
            // b ≤ exp(b − 1), and a power with an exponent of at least 0 rises with its base.
            Head::Power if args.iter().all(|it| self.sign(it) > Sign::Any) => {
                let fall = &args[0] - &1.into();
                let most = self.exp(&self.product(&args[1], &fall));
                let next = self.product(&most, &self.exp(&fall)) - &self.product(it, &args[0]);
                let at_most_one = (self.sign(&-&fall) > Sign::Any).then(|| Sum::from(1) - it);
                [next, most - it].into_iter().chain(at_most_one).collect()
            }
            // The event holds where this is 1, and fails where it is 0.
            Head::Indicator(Comparison::AtLeast | Comparison::Above) => {
                let where_it_holds = self.product(it, &args[0]);
                vec![
                    Sum::from(1) - it,
                    &where_it_holds - &args[0],
                    where_it_holds,
                ]
            }
            Head::Indicator(_) => vec![Sum::from(1) - it],
            Head::Function(Function::Replaced | Function::ReplacedAmong) => [
                vec![Sum::from(1) - it],
                both_ways(terms.square(it) - it).into(),
            ]
            .concat(),
            _ => Vec::new(),
        };
        values.into_iter().map(|it| Known::new(it, &[])).collect()
    }
}

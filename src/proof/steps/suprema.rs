//! The rule `supremum`: maxima over a set, a net, the samples or neighbouring datasets, and sums over a net.

use super::atom::{Atom, Head, Name, Sign, Sort, Sum};
use super::binders::variable_of;
use super::frame::Frame;
use super::known::{Derived, Known, Refusal};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::Rule;
use minimax_check_lang::text::graph::Function;

impl Frame {
    /// A new variable that ranges over the set of a supremum or of a sum.
    pub fn member(&self, binder: &Atom) -> Option<Atom> {
        matches!(binder.head, Head::Largest | Head::Total).then_some(())?;
        let own = variable_of(binder);
        Some(self.terms.fresh(own.sort()?, own.args.clone()))
    }

    pub fn any_sample(&self) -> Atom {
        self.terms.fresh(Sort::Sample, Vec::new())
    }

    /// Whether a term is one of the values of a variable.
    pub fn is_among(&self, value: &Sum, variable: &Atom) -> bool {
        let atom = value.atom();
        let sort = atom.and_then(Atom::sort);
        match variable.sort() {
            Some(Sort::Point(side)) => self.is_inside(side, value),
            Some(Sort::Anywhere) => value.part(Side::X) == *value,
            Some(Sort::Member) => atom.is_some_and(|it| {
                (sort == Some(Sort::Member) || it.is(Function::Nearest))
                    && it.args[0] == variable.args[0]
            }),
            Some(Sort::Sample | Sort::Draw) => {
                matches!(sort, Some(Sort::Sample | Sort::Draw))
                    || atom.is_some_and(|it| it.head == Head::Entry)
            }
            _ => false,
        }
    }

    fn at(&self, sum: &Sum, variable: &Atom, value: &Sum) -> Result<Sum, Refusal> {
        Refusal::Outside.unless(self.is_among(value, variable))?;
        let pairs = [(variable.clone(), value.clone())];
        self.terms.replaced(sum, &pairs).ok_or(Refusal::Captured)
    }

    /// What holds for every value of a variable holds for this one.
    pub fn instance_at(&self, known: &Known, variable: &Atom, value: &Sum) -> Derived {
        self.vary([variable.name()])?;
        let value = self.at(&known.value, variable, value)?;
        Ok(Known::new(value, &[known]).strict(known.is_strict))
    }

    /// What holds for all neighbouring datasets holds with the two exchanged.
    pub fn mirrored(&self, known: &Known) -> Derived {
        self.vary([Name::Dataset])?;
        Ok(Known::new(self.terms.twin(&known.value), &[known]).strict(known.is_strict))
    }

    /// The body of a supremum or of a sum, at one member of its set.
    pub fn body_at(&self, binder: &Atom, member: &Sum) -> Result<Sum, Refusal> {
        Refusal::Mismatch.unless(matches!(binder.head, Head::Largest | Head::Total))?;
        self.at(&binder.args[1], variable_of(binder), member)
    }

    /// A supremum is at least each of its terms, and so is a sum of terms that are at least 0.
    pub fn at_least_at(&self, binder: &Atom, member: &Sum) -> Derived {
        Refusal::Mismatch.unless(binder.head == Head::Largest || binder.sign > Sign::Any)?;
        let value = Sum::from(binder) - &self.body_at(binder, member)?;
        Ok(Known::new(value, &[]).by(Rule::Supremum))
    }

    /// e ≤ worst(e), for S and S2 in either order.
    pub fn at_most_worst(&self, worst: &Atom) -> Vec<Known> {
        let body = worst.args.first().filter(|_| worst.head == Head::Worst);
        let bodies = body
            .into_iter()
            .flat_map(|it| [it.clone(), self.terms.twin(it)]);
        Vec::from_iter(bodies.map(|it| Known::new(Sum::from(worst) - &it, &[]).by(Rule::Supremum)))
    }

    /// From w·e ≤ c for every value of what a supremum takes, with w ≥ 0 and both w and c free of that:
    /// w·sup e ≤ c. `member` is the variable for a set, and None for `worst`.
    pub fn supremum(
        &self,
        binder: &Atom,
        member: Option<&Atom>,
        w: &Known,
        bound: &Known,
    ) -> Derived {
        let (body, varied) = match (&binder.head, member) {
            (Head::Worst, None) => (binder.args[0].clone(), vec![Name::Dataset, Name::Neighbour]),
            (Head::Largest, Some(member)) => {
                let own = variable_of(binder);
                Refusal::Mismatch.unless(member.sort() == own.sort() && member.args == own.args)?;
                (self.body_at(binder, &member.into())?, vec![member.name()])
            }
            _ => return Err(Refusal::Mismatch),
        };
        let c = &bound.value + &self.product(&w.value, &body);
        let fixed = [c.names(), w.value.names(), binder.names.clone()];
        Refusal::Random.unless(
            varied
                .iter()
                .all(|name| fixed.iter().all(|it| !it.contains(name))),
        )?;
        self.vary(varied)?;
        let value = c - &self.product(&w.value, &binder.into());
        Ok(Known::new(value, &[w, bound]).by(Rule::Supremum))
    }

    /// What holds for every point of a net holds for the sum over it.
    pub fn summed(&self, member: &Atom, known: &Known) -> Derived {
        Refusal::Mismatch.unless(member.sort() == Some(Sort::Member))?;
        self.vary([member.name()])?;
        Ok(Known::new(self.terms.total(member, &known.value), &[known]).by(Rule::Supremum))
    }

    /// ‖p − nearest(N, p)‖ ≤ u, for a u-net N and p in X.
    pub fn is_near(&self, nearest: &Atom) -> Derived {
        Refusal::Mismatch.unless(nearest.is(Function::Nearest))?;
        let [net, point] = [&nearest.args[0], &nearest.args[1]];
        Refusal::Outside.unless(self.is_inside(Side::X, point))?;
        let radius = &net.atom().ok_or(Refusal::Mismatch)?.args[0];
        let value = radius - &self.norm(&(point - &nearest.into()));
        Ok(Known::new(value, &[]).by(Rule::Supremum))
    }
}

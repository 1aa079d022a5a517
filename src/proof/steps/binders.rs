//! The normal forms of means, suprema and sums, and the replacement of what a term names.

use super::atom::{Atom, Head, Monomial, Name, Names, Sum, Takes};
use super::terms::Terms;
use minimax_check_lang::text::graph::Function;
use num_traits::One;
use std::collections::HashMap;

/// Some atoms, each with what is put for it wherever no binder takes one of its names.
struct Replacement<'a> {
    pairs: &'a [(Atom, Sum)],
    done: HashMap<Atom, Sum>,
}

impl Terms {
    /// A linear operator, which takes out each factor that does not vary.
    fn linear(&self, sum: &Sum, varies: impl Fn(&Names) -> bool, of: impl Fn(Sum) -> Sum) -> Sum {
        let mut total = Sum::default();
        for (monomial, coefficient) in sum.entries() {
            let inside = monomial.filtered(|it| varies(&it.names));
            let outside = monomial.filtered(|it| !varies(&it.names));
            let outside = Sum::term(outside, coefficient.clone());
            total = total + &self.product(&outside, &of(Sum::term(inside, 1.into())));
        }
        total
    }

    pub fn mean(&self, takes: Takes, sum: &Sum) -> Sum {
        self.linear(
            sum,
            |it| takes.any(it),
            |body| {
                let names = body.names();
                match body.atom() {
                    _ if !takes.any(&names) => body,
                    Some(inner) if inner.head == Head::Mean(Takes::Draws) => {
                        self.mean(takes, &inner.args[0])
                    }
                    Some(total)
                        if total.head == Head::Total && !takes.any(&total.args[0].names()) =>
                    {
                        self.total(variable_of(total), &self.mean(takes, &total.args[1]))
                    }
                    _ if Takes::Datasets.any(&names) => self.of(Head::Mean(takes), &[&body]),
                    _ => self.of(Head::Mean(Takes::Draws), &[&body]),
                }
            },
        )
    }

    pub fn worst(&self, body: &Sum) -> Sum {
        match Takes::Datasets.any(&body.names()) {
            true => self.of(Head::Worst, &[body]),
            false => body.clone(),
        }
    }

    /// With the one variable that such a binder has, so that its name makes no difference.
    fn bound(&self, head: Head, variable: &Atom, body: &Sum) -> Sum {
        let copy = self.fresh(variable.sort().expect("a variable"), variable.args.clone());
        let renamed = |body: &Sum, from: &Atom, to: &Atom| {
            let pairs = [(from.clone(), to.into())];
            self.replaced(body, &pairs).expect("no mean takes it")
        };
        // One that is bound already would count towards the height.
        let body = renamed(body, variable, &copy);
        let height = body
            .factors()
            .map(|it| it.0.height)
            .fold(copy.height, usize::max);
        let own = self.atom(
            Head::Bound(copy.sort().expect("a variable"), height + 1),
            copy.args.clone(),
        );
        self.of(head, &[&(&own).into(), &renamed(&body, &copy, &own)])
    }

    /// The supremum over the set of a variable, which is never empty.
    pub fn largest(&self, variable: &Atom, body: &Sum) -> Sum {
        match body.names().contains(&variable.name()) {
            true => self.bound(Head::Largest, variable, body),
            false => body.clone(),
        }
    }

    /// The sum over the net of a variable.
    pub fn total(&self, member: &Atom, sum: &Sum) -> Sum {
        let varies = |names: &Names| names.contains(&member.name());
        self.linear(sum, varies, |body| match varies(&body.names()) {
            true => self.bound(Head::Total, member, &body),
            false => self.function(Function::Size, &[&member.args[0]]),
        })
    }

    /// None if a mean or a `worst` would take a name of what is put in.
    pub fn replaced(&self, sum: &Sum, pairs: &[(Atom, Sum)]) -> Option<Sum> {
        let done = pairs.iter().cloned().collect();
        self.replace(sum, &mut Replacement { pairs, done })
    }

    /// With S and S2 exchanged.
    pub fn twin(&self, sum: &Sum) -> Sum {
        let [S, S2] = [Head::Dataset, Head::Neighbour].map(|it| self.atom(it, Vec::new()));
        let pairs = [(S.clone(), (&S2).into()), (S2, (&S).into())];
        self.replaced(sum, &pairs)
            .expect("what takes one of them takes both")
    }

    fn replace(&self, sum: &Sum, replacement: &mut Replacement) -> Option<Sum> {
        let mut total = Sum::default();
        for (monomial, coefficient) in sum.entries() {
            let mut term = Sum::constant(coefficient.clone());
            for (atom, exponent) in monomial.factors() {
                let factor = match self.replace_in(atom, replacement)? {
                    None => Sum::term(Monomial::power(atom, *exponent), 1.into()),
                    Some(value) if exponent.is_one() => value,
                    Some(value) => self.power(&value, *exponent),
                };
                term = self.product(&term, &factor);
            }
            total = total + &term;
        }
        Some(total)
    }

    /// The inner None is for an atom that stays.
    fn replace_in(&self, atom: &Atom, replacement: &mut Replacement) -> Option<Option<Sum>> {
        if let Some(value) = replacement.done.get(atom) {
            return Some(Some(value.clone()));
        }
        let pairs = replacement.pairs.iter();
        let is_named = |(own, _): &&(Atom, Sum)| match own.sort() {
            Some(_) => atom.names.contains(&own.name()),
            None => own.names.is_subset(&atom.names),
        };
        let inside = Vec::from_iter(pairs.filter(is_named).cloned());
        if inside.is_empty() {
            return Some(None);
        }
        let added = Names::from_iter(inside.iter().flat_map(|it| it.1.names()));
        let value = match atom.head {
            Head::Mean(takes) if takes.any(&added) => return None,
            Head::Worst if Takes::Datasets.any(&added) => return None,
            Head::Mean(takes) => self.mean(takes, &self.replaced(&atom.args[0], &inside)?),
            Head::Worst => self.worst(&self.replaced(&atom.args[0], &inside)?),
            Head::Largest | Head::Total => self.replace_under(atom, inside)?,
            Head::Iterate(ref iterate) => {
                let mut iterate = iterate.clone();
                for line in iterate.lines.as_flattened_mut() {
                    *line = self.replace(line, replacement)?;
                }
                let [count, draws] = [0, 1].map(|k| self.replace(&atom.args[k], replacement));
                self.iterate(iterate, &count?, &draws?)
            }
            _ => {
                let args = atom.args.iter().map(|it| self.replace(it, replacement));
                let args = args.collect::<Option<Vec<_>>>()?;
                self.apply(&atom.head, &Vec::from_iter(&args))
            }
        };
        replacement.done.insert(atom.clone(), value.clone());
        Some(Some(value))
    }

    /// The variable is a fresh one meanwhile, so that it takes nothing of what is put in.
    fn replace_under(&self, binder: &Atom, mut pairs: Vec<(Atom, Sum)>) -> Option<Sum> {
        let own = variable_of(binder);
        let net = own.args.iter().map(|it| self.replaced(it, &pairs));
        let variable = self.fresh(own.sort()?, net.collect::<Option<_>>()?);
        pairs.push((own.clone(), (&variable).into()));
        let body = self.replaced(&binder.args[1], &pairs)?;
        Some(match binder.head {
            Head::Largest => self.largest(&variable, &body),
            _ => self.total(&variable, &body),
        })
    }

    /// The normal form of a head that binds nothing, on some arguments.
    fn apply(&self, head: &Head, args: &[&Sum]) -> Sum {
        match *head {
            Head::Group => args[0].clone(),
            Head::Power => self.any_power(args[0], args[1]),
            Head::Function(function) => self.function(function, args),
            Head::Indicator(comparison) => self.indicator(comparison, args[0]),
            _ => self.of(head.clone(), args),
        }
    }
}

/// That of a supremum or a sum.
pub(super) fn variable_of(binder: &Atom) -> &Atom {
    binder.args[0]
        .atom()
        .expect("a binder starts with its variable")
}

/// S and S2 differ in one sample, so whatever holds one in place holds the other too.
pub(super) fn with_neighbours(mut names: Names) -> Names {
    if Takes::Datasets.any(&names) {
        names.extend([Name::Dataset, Name::Neighbour]);
    }
    names
}

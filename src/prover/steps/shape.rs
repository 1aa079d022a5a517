//! What a goal is made of, and which of its terms stand in the way.

use minimax_check_lang::text::graph::Function;
use minimax_check_proof::algebra::work;
use minimax_check_proof::steps::{Atom, Exponent, Frame, Head, Known, Sign, Sum};
use std::collections::{BTreeMap, BTreeSet};

/// The most squarings that the sign of a sum of roots may take.
const SQUARINGS: u32 = 5;

pub(super) type Atoms = BTreeSet<Atom>;

fn collect<'a>(sums: impl IntoIterator<Item = &'a Sum>, enters: impl Fn(&Atom) -> bool) -> Atoms {
    let mut atoms = Atoms::new();
    let mut open = Vec::from_iter(sums);
    while let Some(sum) = open.pop() {
        for (atom, _) in sum.factors() {
            if atoms.insert(atom.clone()) && enters(atom) {
                open.extend(&atom.args);
            }
        }
    }
    atoms
}

/// All the atoms of some sums, however deep.
pub(super) fn deep<'a>(sums: impl IntoIterator<Item = &'a Sum>) -> Atoms {
    collect(sums, |_| true)
}

/// Those that arithmetic can reach.
pub(super) fn surface<'a>(sums: impl IntoIterator<Item = &'a Sum>) -> Atoms {
    collect(sums, is_of_numbers)
}

/// Whether it is a function of numbers.
pub(super) fn is_of_numbers(atom: &Atom) -> bool {
    use Function::{Abs, Exp, Log, Max, Min};
    matches!(
        atom.head,
        Head::Group | Head::Indicator(_) | Head::Function(Abs | Exp | Log | Max | Min)
    )
}

pub(super) fn is_binder(atom: &Atom) -> bool {
    matches!(
        atom.head,
        Head::Mean(_) | Head::Worst | Head::Largest | Head::Total
    )
}

/// Such as √2 or √(L − ν).
pub(super) fn is_root_of_parameter(atom: &Atom) -> bool {
    atom.head == Head::Group && atom.args[0].parameter().is_some()
}

/// The factors of a term that are more than a part of its coefficient.
pub(super) fn unknowns(term: &Sum) -> BTreeMap<&Atom, &Exponent> {
    term.factors()
        .filter(|it| !is_root_of_parameter(it.0))
        .collect()
}

pub(super) fn has(sum: &Sum, is_it: impl Fn(&Atom) -> bool) -> bool {
    sum.factors().any(|it| is_it(it.0))
}

pub(super) fn has_root(sum: &Sum) -> bool {
    sum.factors().any(|it| !it.1.is_integer())
}

/// A positive weight that leaves a logarithm of a sum with the coefficient ±1, and the smaller side of the
/// weighted sum: the terms that have a minus, negated.
pub(super) fn around_log(frame: &Frame, sum: &Sum) -> Option<(Known, Sum)> {
    let is_log = |it: &Atom| it.is(Function::Log);
    let term = sum.terms().filter(|it| has(it, is_log)).last()?;
    let log = term
        .factors()
        .map(|it| it.0)
        .filter(|it| is_log(it))
        .last()?;
    let weight = frame.quotient(&1.into(), &frame.quotient(&term, &log.into())?)?;
    let weight = frame
        .evident(&weight)
        .or_else(|| frame.evident(&-&weight))?;
    let has_minus = |term: &Sum| {
        let unsigned = term
            .factors()
            .filter(|it| it.0.sign == Sign::Any && it.1.is_integer());
        let signs = unsigned
            .map(|it| Sum::from(it.0))
            .filter(|it| it.size() == 1);
        frame.sign(&signs.fold(term.clone(), |term, it| frame.product(&term, &it))) == Sign::Any
    };
    let smaller = -&frame.product(weight.value(), sum).filtered(has_minus);
    weight.is_strict().then_some((weight, smaller))
}

/// The terms that are not evidently at least 0.
pub(super) fn bad_terms(frame: &Frame, sum: &Sum) -> Sum {
    sum.filtered(|it| frame.sign(it) == Sign::Any)
}

/// A goal as a part that is shown to be at least 0, and the terms that are not.
pub(super) fn settle(frame: &Frame, goal: &Sum) -> (Known, Vec<Sum>) {
    let mut groups = BTreeMap::<_, Vec<Sum>>::new();
    let terms = Vec::from_iter(goal.terms());
    for term in &terms {
        groups.entry(unknowns(term)).or_default().push(term.clone());
    }
    let mut shown = frame.square(&0.into());
    let mut bad = Vec::new();
    for group in groups.into_values() {
        if group.len() > 1
            && let Some(known) = by_squaring(frame, &group.iter().cloned().sum(), SQUARINGS)
        {
            shown = frame.add(&shown, &known);
            continue;
        }
        for term in group {
            match frame.evident(&term) {
                Some(known) => shown = frame.add(&shown, &known),
                None => bad.push(term),
            }
        }
    }
    (shown, bad)
}

/// For terms that differ only in roots of parameters. One root at a time is set apart, and squared.
fn by_squaring(frame: &Frame, sum: &Sum, depth: u32) -> Option<Known> {
    if let Some(known) = frame.evident(sum) {
        return Some(known);
    }
    (depth > 0 && bad_terms(frame, sum).size() < sum.size() && work::spend(1)).then_some(())?;
    let roots = sum.factors().filter(|it| is_root_of_parameter(it.0));
    let (root, finest) = roots.map(|it| (it.0, *it.1.denom())).max()?;
    let with = sum.filtered(|term| {
        term.factors()
            .any(|it| it.0 == root && *it.1.denom() == finest)
    });
    let without = sum - &with;
    let show = |it: &Sum| by_squaring(frame, it, depth - 1);
    let [larger, smaller] = match [show(&with), show(&without)] {
        [Some(a), Some(b)] => return Some(frame.add(&a, &b)),
        [Some(larger), None] | [None, Some(larger)] => {
            [larger.value().clone(), larger.value() - sum]
        }
        [None, None] => return None,
    };
    let squares = show(&(frame.product(&larger, &larger) - &frame.product(&smaller, &smaller)))?;
    frame.unsquared(&smaller, &show(&larger)?, &squares).ok()
}

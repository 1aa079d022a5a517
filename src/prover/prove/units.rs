//! How the parameters change when f is multiplied by a number.
//!
//! If the claim is the same in all units, the search puts L = 1, and units give each weight its
//! power of L back. The checker keeps L throughout.

use super::floats::approximate;
use super::system::{Affine, constant, solve};
use minimax_check_proof::algebra::{Fraction, Polynomial};
use minimax_check_proof::{Form, Key, L, Origin, Scalar, Setting, Symbol};
use std::collections::BTreeSet;

/// For each parameter, how often its unit enters. Units are counted in halves of that of the first
/// variable, since a length may be a root.
type Unit = Vec<i32>;

pub(super) struct Units<'a> {
    setting: &'a Setting,
    /// The power of the first variable that has the units of each parameter.
    powers: Vec<i32>,
    /// The parameters that could have others as well.
    free: BTreeSet<usize>,
}

fn plus(mut a: Unit, factor: i32, b: &Unit) -> Unit {
    for (a, b) in a.iter_mut().zip(b) {
        *a += factor * b;
    }
    a
}

impl<'a> Units<'a> {
    /// Units in which these forms, and the ranges of these parameters, are homogeneous.
    pub fn find(setting: &'a Setting, forms: &[&Form], used: &[usize]) -> Option<Self> {
        let region = &setting.region;
        let count = region.ranges.len();
        let mut units = Self {
            setting,
            powers: vec![0; count],
            free: BTreeSet::new(),
        };
        let mut zeros = BTreeSet::new();
        let mut equate =
            |all: Vec<Unit>| zeros.extend(all.iter().map(|it| plus(it.clone(), -1, &all[0])));
        for form in forms {
            equate(
                form.terms()
                    .flat_map(|(key, it)| units.each(it, units.of_key(key)))
                    .collect(),
            );
        }
        for &parameter in used {
            let own = Fraction::variable(parameter);
            let ends = (0..2).filter_map(|end| region.ranges[parameter].end(end));
            equate(
                ends.chain([&own])
                    .flat_map(|it| units.each(it, vec![0; count]))
                    .collect(),
            );
        }

        let power = |parameter| Affine::of(Some(parameter).filter(|it| *it != L));
        let equation = |unit: &Unit| {
            (0..count)
                .map(|it| Fraction::from(unit[it]) * power(it))
                .sum()
        };
        let mut powers = Vec::from_iter((0..count).map(power));
        solve(
            zeros.iter().map(equation).collect(),
            powers.iter_mut().collect(),
        )?;
        units
            .free
            .extend((0..count).filter(|it| constant(&powers[*it]).is_none()));
        for (whole, power) in units.powers.iter_mut().zip(powers) {
            let power = power.get(None).map_or(0.0, |it| approximate(it, &[]));
            *whole = Some(power).filter(|it| it.fract() == 0.0)? as i32;
        }
        let halves = Vec::from_iter(forms.iter().map(|it| units.of_form(it)));
        halves
            .iter()
            .all(|it| (it - halves[0]) % 2 == 0)
            .then_some(units)
    }

    /// The units that a value times something has, by each of its terms.
    fn each(&self, value: &Fraction, other: Unit) -> Vec<Unit> {
        let of = |it: &Polynomial| {
            let halves =
                |monomial: &[u8]| Vec::from_iter(monomial.iter().map(|it| 2 * i32::from(*it)));
            Vec::from_iter(it.terms().iter().map(|term| halves(&term.0)))
        };
        let [top, bottom] = [value.top(), value.bottom()].map(of);
        let pairs = top.iter().zip(bottom.iter().take(1).cycle());
        let pairs = pairs.chain(top.iter().take(1).cycle().zip(&bottom));
        Vec::from_iter(pairs.map(|(a, b)| plus(plus(other.clone(), 1, a), -1, b)))
    }

    fn first(&self, value: &Fraction, other: Unit) -> Unit {
        self.each(value, other.clone()).pop().unwrap_or(other)
    }

    fn of_symbol(&self, symbol: Symbol) -> Unit {
        let none = vec![0; self.powers.len()];
        match (symbol, self.setting.scene.origin(symbol)) {
            (Symbol::Gradient(..) | Symbol::Scalar(Scalar::G | Scalar::Sigma), _)
            | (_, Some(Origin::Residual(..))) => self.first(&self.setting.region.value(L), none),
            (Symbol::Length(index), _) => match self.setting.lengths[index].first() {
                Some((key, it)) => {
                    Vec::from_iter(self.first(&it, self.of_key(key)).iter().map(|it| it / 2))
                }
                None => none,
            },
            (_, Some(Origin::Mean(vector))) => (vector.first())
                .map_or(none, |(symbol, it)| self.first(&it, self.of_symbol(symbol))),
            _ => none,
        }
    }

    fn of_key(&self, key: Key) -> Unit {
        match key {
            Key::Value(_) => self.of_symbol(Symbol::Scalar(Scalar::G)),
            Key::Extremum(index) => {
                let candidates = self.setting.scene.extrema[index].candidates.iter();
                let first = candidates.filter_map(Form::first).next();
                first.map_or(vec![0; self.powers.len()], |(key, it)| {
                    self.first(&it, self.of_key(key))
                })
            }
            // It has those that make some hypothesis homogeneous.
            Key::Number(_) => {
                let none = vec![0; self.powers.len()];
                let of_form = |form: &Form| {
                    let own = self.first(form.get(key)?, none.clone());
                    let (other, it) = form.terms().find(|it| !matches!(it.0, Key::Number(_)))?;
                    Some(plus(self.first(it, self.of_key(other)), -1, &own))
                };
                let mut forms = self.setting.givens.iter().map(|it| &it.form);
                forms.find_map(of_form).unwrap_or(none)
            }
            Key::Product(a, b) => plus(self.of_symbol(a), 1, &self.of_symbol(b)),
        }
    }

    fn halves(&self, unit: &Unit) -> i32 {
        unit.iter().zip(&self.powers).map(|(a, b)| a * b).sum()
    }

    fn of_form(&self, form: &Form) -> i32 {
        form.first().map_or(0, |(key, it)| {
            self.halves(&self.first(&it, self.of_key(key)))
        })
    }

    /// Whether a value may have no units.
    pub fn are_none_in(&self, value: &Fraction) -> bool {
        let each = self.each(value, vec![0; self.powers.len()]);
        each.iter().all(|it| self.halves(it) == 0)
            || value.variables().any(|it| self.free.contains(&it))
    }

    /// Whether a form is homogeneous.
    pub fn fit(&self, form: &Form) -> bool {
        let first = self.of_form(form);
        let mut each = form
            .terms()
            .flat_map(|(key, it)| self.each(it, self.of_key(key)));
        each.all(|it| self.halves(&it) == first)
    }

    /// From a weight at L = 1 to that of this fact, for this goal.
    pub fn restore(&self, weight: &Fraction, goal: &Form, fact: &Form) -> Fraction {
        let unit = Fraction::variable(L);
        let mut restored = weight.clone();
        for parameter in BTreeSet::from_iter(weight.variables()) {
            let value = Fraction::variable(parameter) / unit.pow(self.powers[parameter]);
            restored = restored.substitute(parameter, &value);
        }
        restored * unit.pow((self.of_form(goal) - self.of_form(fact)) / 2)
    }
}

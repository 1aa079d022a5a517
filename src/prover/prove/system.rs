//! The exact conditions on the weights of a few inequalities: each is nonnegative, and
//! goal − Σ weight·fact is a positive semidefinite matrix.

use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Form, Key, Sum, Symbol, Vector};
use std::collections::{BTreeMap, BTreeSet};

/// A constant, under None, plus multiples of weights.
pub(super) type Affine = Sum<Option<usize>>;

/// Solves linear equations, and puts the solution into some expressions. None if they contradict each
/// other.
pub(super) fn solve(mut zeros: Vec<Affine>, mut expressions: Vec<&mut Affine>) -> Option<()> {
    zeros.sort_by_key(|it| std::cmp::Reverse(it.terms().count()));
    while let Some(zero) = zeros.pop() {
        if zero.is_zero() {
            continue;
        }
        zero.is_defined().then_some(())?;
        let weights = zero.terms().filter(|term| term.0.is_some());
        let (pivot, factor) = weights.min_by_key(|term| term.1.size())?;
        let zero = &factor.recip() * &zero;
        for other in zeros
            .iter_mut()
            .chain(expressions.iter_mut().map(|it| &mut **it))
        {
            if let Some(factor) = other.get(pivot).cloned() {
                *other = std::mem::take(other) - &factor * &zero;
            }
        }
    }
    Some(())
}

/// Its value, if it has no weight left.
pub(super) fn constant(affine: &Affine) -> Option<Fraction> {
    let is_known = affine.terms().all(|term| term.0.is_none());
    is_known.then(|| affine.get(None).cloned().unwrap_or_default())
}

#[derive(Clone)]
pub(super) struct System {
    /// Each in terms of those that are still free. A free one stands for itself.
    pub weights: Vec<Affine>,
    /// Whether each may have either sign.
    is_unsigned: Vec<bool>,
    /// The upper triangle of the matrix, but for the rows that a kernel makes up from others.
    pub entries: BTreeMap<[Symbol; 2], Affine>,
}

impl System {
    /// Each fact comes with whether it is an equation. None if the values cannot cancel.
    pub fn new(goal: &Form, facts: &[(Form, bool)]) -> Option<Self> {
        let weights = Vec::from_iter((0..facts.len()).map(|index| Affine::of(Some(index))));
        let negated = facts
            .iter()
            .zip(&weights)
            .map(|(fact, it)| (&fact.0, -it.clone()));
        let mut residual = BTreeMap::<Key, Affine>::new();
        for (form, weight) in negated.chain([(goal, Affine::of(None))]) {
            for (key, coefficient) in form.terms() {
                let entry = residual.entry(key).or_default();
                *entry = std::mem::take(entry) + coefficient * &weight;
            }
        }
        let mut values = Vec::new();
        let mut entries = BTreeMap::new();
        let half = Fraction::from(2).recip();
        for (key, entry) in residual {
            match key {
                Key::Value(_) | Key::Extremum(_) | Key::Number(_) => values.push(entry),
                Key::Product(a, b) if a == b => drop(entries.insert([a, b], entry)),
                Key::Product(a, b) => drop(entries.insert([a, b], &half * &entry)),
            }
        }
        let is_unsigned = facts.iter().map(|it| it.1).collect();
        Self {
            weights,
            is_unsigned,
            entries,
        }
        .with(values)
    }

    /// With some expressions that are to be 0. A row with a 0 on the diagonal is then 0 too.
    pub fn with(mut self, zeros: Vec<Affine>) -> Option<Self> {
        let expressions = self.weights.iter_mut().chain(self.entries.values_mut());
        solve(zeros, expressions.collect())?;
        self.entries.retain(|_, it| !it.is_zero());
        let is_bare = |it: &Symbol| !self.entries.contains_key(&[*it; 2]);
        let bare = self.entries.iter().filter(|it| it.0.iter().any(is_bare));
        match Vec::from_iter(bare.map(|it| it.1.clone())) {
            zeros if zeros.is_empty() => Some(self),
            zeros => self.with(zeros),
        }
    }

    /// With vectors that the matrix is to map to 0. Each comes with a symbol that only it has.
    pub fn with_kernel(mut self, kernel: &[(Symbol, Vector)]) -> Option<Self> {
        let mut zeros = Vec::new();
        for row in self.blocks().concat() {
            let product = |(column, factor): (Symbol, &Fraction)| {
                Some(factor * self.entries.get(&[row.min(column), row.max(column)])?)
            };
            zeros.extend(
                kernel
                    .iter()
                    .map(|it| it.1.terms().filter_map(product).sum()),
            );
        }
        for (symbol, _) in kernel {
            self.leave_out(*symbol);
        }
        self.with(zeros)
    }

    pub fn leave_out(&mut self, symbol: Symbol) {
        self.entries.retain(|key, _| !key.contains(&symbol));
    }

    /// The weights that are still free.
    pub fn freedom(&self) -> Vec<usize> {
        let is_free = |index: &usize| self.weights[*index].single() == Some(Some(*index));
        (0..self.weights.len()).filter(is_free).collect()
    }

    /// The weights that must be nonnegative, and are not known to be 0.
    pub fn signed(&self) -> Vec<usize> {
        let counts = |index: &usize| !self.is_unsigned[*index] && !self.weights[*index].is_zero();
        (0..self.weights.len()).filter(counts).collect()
    }

    /// The symbols of the matrix, space by space.
    pub fn blocks(&self) -> Vec<Vec<Symbol>> {
        let symbols = BTreeSet::from_iter(self.entries.keys().flatten().copied());
        let mut spaces = BTreeMap::<_, Vec<_>>::new();
        for symbol in symbols {
            spaces.entry(symbol.space()).or_default().push(symbol);
        }
        spaces.into_values().collect()
    }

    pub fn coefficients(&self) -> impl Iterator<Item = &Fraction> {
        let all = self.weights.iter().chain(self.entries.values());
        all.flat_map(Affine::terms).map(|term| term.1)
    }
}

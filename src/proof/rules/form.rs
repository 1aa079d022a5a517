//! Vectors as sums of symbols, and forms as sums of values and inner products.

use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side;
use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

/// One function, at one point of X and one of Y. All three are places in a scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub function: usize,
    pub points: [usize; 2],
}

/// A nonnegative number that is no parameter. It is taken as the length of a vector of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    One,
    G,
    /// √D_X or √D_Y
    Radius(Side),
    Diameter(Side),
    Sigma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Gradient(Side, Site),
    /// An input or a solution, by its place in a scene's list.
    Unknown(Side, usize),
    Scalar(Scalar),
    /// A norm as a number, by its place in a goal's list.
    Length(usize),
}

/// Symbols of different spaces are orthogonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Player(Side),
    Line(Scalar),
    Lengths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Value(Site),
    /// A `min` or a `max` as a number of its own, by its place in a scene's list.
    Extremum(usize),
    /// Any number, such as a sum over earlier steps, by its place in a scene's list.
    Number(usize),
    /// Two symbols of one space, in order.
    Product(Symbol, Symbol),
}

/// No coefficient is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Sum<K>(BTreeMap<K, Fraction>);

pub type Vector = Sum<Symbol>;
pub type Form = Sum<Key>;

impl Symbol {
    pub fn space(self) -> Space {
        match self {
            Self::Gradient(side, _) | Self::Unknown(side, _) => Space::Player(side),
            Self::Scalar(scalar) => Space::Line(scalar),
            Self::Length(_) => Space::Lengths,
        }
    }
}

impl Site {
    /// The player who moves, if only one does.
    pub fn along(self, other: Self) -> Option<Side> {
        match [0, 1].map(|side| self.points[side] == other.points[side]) {
            [false, true] => Some(Side::X),
            [true, false] => Some(Side::Y),
            _ => None,
        }
    }
}

impl Scalar {
    pub const ALL: [Self; 7] = [
        Self::One,
        Self::G,
        Self::Sigma,
        Self::Radius(Side::X),
        Self::Radius(Side::Y),
        Self::Diameter(Side::X),
        Self::Diameter(Side::Y),
    ];

    pub fn square(self) -> Form {
        Vector::of(Symbol::Scalar(self)).square()
    }
}

impl<K: Copy + Ord> Sum<K> {
    pub fn of(key: K) -> Self {
        Self([(key, 1.into())].into())
    }

    pub fn terms(&self) -> impl Iterator<Item = (K, &Fraction)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    pub fn first(&self) -> Option<(K, Fraction)> {
        self.terms().next().map(|(key, it)| (key, it.clone()))
    }

    pub fn get(&self, key: K) -> Option<&Fraction> {
        self.0.get(&key)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_defined(&self) -> bool {
        self.0.values().all(Fraction::is_defined)
    }

    /// The key, if this is that alone.
    pub fn single(&self) -> Option<K> {
        let (key, value) = self.0.first_key_value()?;
        (self.0.len() == 1 && value.is_one()).then_some(*key)
    }

    fn add_term(&mut self, key: K, value: Fraction) {
        let sum = match self.0.remove(&key) {
            Some(known) => known + value,
            None => value,
        };
        if !sum.is_zero() {
            self.0.insert(key, sum);
        }
    }
}

impl Vector {
    pub fn dot(&self, other: &Self) -> Form {
        let mut form = Form::default();
        for (a, p) in self.terms() {
            for (b, q) in other.terms().filter(|it| it.0.space() == a.space()) {
                form.add_term(Key::Product(a.min(b), a.max(b)), p * q);
            }
        }
        form
    }

    /// Of a pair, which is the sum of its two parts.
    pub fn part(&self, side: Side) -> Self {
        let mut part = self.clone();
        part.0.retain(|it, _| it.space() == Space::Player(side));
        part
    }

    /// ‖v‖²
    pub fn square(&self) -> Form {
        self.dot(self)
    }
}

impl Form {
    /// With repeats.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.0.keys().flat_map(|key| match *key {
            Key::Product(a, b) => vec![a, b],
            _ => Vec::new(),
        })
    }

    /// The v for which ⟨symbol, v⟩ is all that holds the symbol.
    pub fn row(&self, symbol: Symbol) -> Vector {
        let partner = |(key, value): (Key, &Fraction)| match key {
            Key::Product(a, b) if a == symbol => Some((b, value.clone())),
            Key::Product(a, b) if b == symbol => Some((a, value.clone())),
            _ => None,
        };
        self.terms().filter_map(partner).collect()
    }
}

impl<K> Default for Sum<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Copy + Ord> FromIterator<(K, Fraction)> for Sum<K> {
    fn from_iter<I: IntoIterator<Item = (K, Fraction)>>(terms: I) -> Self {
        let mut sum = Self::default();
        for (key, value) in terms {
            sum.add_term(key, value);
        }
        sum
    }
}

impl<K: Copy + Ord> std::iter::Sum for Sum<K> {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.flat_map(|sum| sum.0).collect()
    }
}

impl<K: Copy + Ord> Add for Sum<K> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        for (key, value) in other.0 {
            self.add_term(key, value);
        }
        self
    }
}

impl<K: Copy + Ord> Neg for Sum<K> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.into_iter().map(|(key, it)| (key, -it)).collect())
    }
}

impl<K: Copy + Ord> Sub for Sum<K> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<K: Copy + Ord> Sub for &Sum<K> {
    type Output = Sum<K>;

    fn sub(self, other: Self) -> Sum<K> {
        self.clone() - other.clone()
    }
}

impl<K: Copy + Ord> Mul<&Sum<K>> for &Fraction {
    type Output = Sum<K>;

    fn mul(self, sum: &Sum<K>) -> Sum<K> {
        sum.terms().map(|(key, it)| (key, self * it)).collect()
    }
}

impl<K: Copy + Ord> Mul<Sum<K>> for Fraction {
    type Output = Sum<K>;

    fn mul(self, sum: Sum<K>) -> Sum<K> {
        &self * &sum
    }
}

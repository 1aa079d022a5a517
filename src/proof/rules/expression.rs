//! An inequality as a reader would write it. The checker expands it, and a proof prints it.

use super::form::{Form, Key, Scalar, Site, Vector};
use super::scene::Scene;
use crate::algebra::Fraction;
use minimax_check_core::enclosure::Side::{self, X, Y};
use std::ops::{Add, Mul, Neg, Sub};

/// Coefficients, and what each multiplies, in the order in which they are read.
#[derive(Clone, Debug)]
pub struct Terms<T>(pub Vec<(Fraction, T)>);

pub type Expression = Terms<Quantity>;

#[derive(Clone, Debug)]
pub enum Quantity {
    Value(Site),
    /// The square of a constant.
    Constant(Scalar),
    Square(Terms<Direction>),
    Dot(Terms<Direction>, Terms<Direction>),
    Bracket(Expression),
    Expanded(Form),
}

#[derive(Clone, Debug)]
pub enum Direction {
    Point(Side, usize),
    /// One player's part of the gradient.
    Slope(Side, Site),
    Gradient(Site),
    Bracket(Terms<Direction>),
    Expanded(Vector),
}

pub(super) fn value(site: Site) -> Expression {
    Quantity::Value(site).into()
}

pub(super) fn squared(constant: Scalar) -> Expression {
    Quantity::Constant(constant).into()
}

pub(super) fn point((side, index): (Side, usize)) -> Terms<Direction> {
    Direction::Point(side, index).into()
}

pub(super) fn vector(vector: Vector) -> Terms<Direction> {
    Direction::Expanded(vector).into()
}

pub(super) fn slope(side: Side, site: Site) -> Terms<Direction> {
    Direction::Slope(side, site).into()
}

pub(super) fn gradient(site: Site) -> Terms<Direction> {
    Direction::Gradient(site).into()
}

pub(super) fn step(side: Side, [from, to]: [Site; 2]) -> Terms<Direction> {
    point((side, to.points[side as usize])) - point((side, from.points[side as usize]))
}

/// ‖d‖², over both players.
pub(super) fn distance(sites: [Site; 2]) -> Expression {
    match sites[0].along(sites[1]) {
        Some(side) => step(side, sites).square(),
        None => (step(X, sites).square() + step(Y, sites).square()).bracket(),
    }
}

pub(super) fn change(side: Side, [from, to]: [Site; 2]) -> Terms<Direction> {
    slope(side, to) - slope(side, from)
}

impl Expression {
    pub fn expand(&self, scene: &Scene) -> Form {
        let form = |quantity: &Quantity| match quantity {
            Quantity::Value(site) => Form::of(Key::Value(*site)),
            Quantity::Constant(scalar) => scalar.square(),
            Quantity::Square(a) => a.vector(scene).square(),
            Quantity::Dot(a, b) => a.vector(scene).dot(&b.vector(scene)),
            Quantity::Bracket(inner) => inner.expand(scene),
            Quantity::Expanded(form) => form.clone(),
        };
        self.0.iter().map(|(times, it)| times * &form(it)).sum()
    }

    pub(crate) fn bracket(self) -> Self {
        Quantity::Bracket(self).into()
    }
}

impl Terms<Direction> {
    fn vector(&self, scene: &Scene) -> Vector {
        let vector = |direction: &Direction| match direction {
            Direction::Point(side, index) => scene.points[*side as usize][*index].clone(),
            Direction::Slope(side, site) => scene.slope(*side, *site),
            Direction::Gradient(site) => scene.slope(Side::X, *site) + scene.slope(Side::Y, *site),
            Direction::Bracket(inner) => inner.vector(scene),
            Direction::Expanded(vector) => vector.clone(),
        };
        self.0.iter().map(|(times, it)| times * &vector(it)).sum()
    }

    pub(crate) fn square(self) -> Expression {
        Quantity::Square(self).into()
    }

    pub(crate) fn dot(self, other: Self) -> Expression {
        Quantity::Dot(self, other).into()
    }

    pub(crate) fn bracket(self) -> Self {
        Direction::Bracket(self).into()
    }
}

impl<T> From<T> for Terms<T> {
    fn from(only: T) -> Self {
        Self(vec![(1.into(), only)])
    }
}

impl<T> Add for Terms<T> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl<T> Neg for Terms<T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.into_iter().map(|(times, it)| (-times, it)).collect())
    }
}

impl<T> Sub for Terms<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Add::add(self, -other)
    }
}

impl<T> Mul<Terms<T>> for Fraction {
    type Output = Terms<T>;

    fn mul(self, terms: Terms<T>) -> Terms<T> {
        let scaled = terms.0.into_iter().map(|(times, it)| (times * &self, it));
        Terms(scaled.collect())
    }
}

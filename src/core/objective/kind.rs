//! The kinds of objective. A new one is a [`Formula`], and a variant here.

use super::atom::Atom;
use super::family::Family;
use super::formula::Formula;
use super::operator::Operator;
use super::own::{Declared, Objective};
use super::tabulated::Tabulated;
use crate::error::{Result, require};
use std::any::Any;
use std::mem::discriminant;
use std::sync::Arc;

/// A formula that was read from a text.
pub trait Typed: Formula + Any + Send + Sync {
    fn text(&self) -> &str;
}

#[derive(Clone)]
pub enum ObjectiveKind {
    /// The built-in terms, whose coefficients the atoms hold.
    Family,
    /// A field that need be no gradient, which the atoms spell out.
    Operator,
    /// A user's [`Objective`].
    Rust(Arc<Declared>),
    /// A user's text.
    Model(Arc<dyn Typed>),
    /// A worst case, from its points, values and gradients.
    Tables(Arc<Tabulated>),
}

impl ObjectiveKind {
    pub fn of(objective: impl Objective) -> Result<Self> {
        Declared::new(objective).map(|declared| Self::Rust(declared.into()))
    }

    pub fn typed(&self) -> Option<&dyn Typed> {
        match self {
            Self::Model(model) => Some(&**model),
            _ => None,
        }
    }

    pub fn tables(&self) -> Option<&Tabulated> {
        match self {
            Self::Tables(tables) => Some(tables),
            _ => None,
        }
    }

    /// Refuses an atom that does not belong to this objective.
    pub(super) fn check(&self, atom: &Atom) -> Result<()> {
        let Some(definition) = self.definition() else {
            require!(
                atom.xi.is_empty(),
                "`xi` is given, but the problem names no `objective`"
            );
            require!(
                atom.matrix.is_some() == (*self == Self::Operator),
                "the atoms of an operator have a `matrix`, and no others do"
            );
            return Ok(());
        };
        definition.check(atom)
    }

    /// Whether its atoms are the rows of a table.
    pub fn has_rows(&self) -> bool {
        self.definition().is_some_and(|it| it.has_rows)
    }

    /// The built-in family has none.
    pub fn name(&self) -> Option<&str> {
        self.definition().map(|it| it.name.as_str())
    }

    pub fn has_declared_constants(&self) -> bool {
        self.definition().is_some_and(|it| it.is_declared)
    }
}

impl std::ops::Deref for ObjectiveKind {
    type Target = dyn Formula;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Family => &Family,
            Self::Operator => &Operator,
            Self::Rust(declared) => &**declared,
            Self::Model(model) => &**model,
            Self::Tables(tables) => &**tables,
        }
    }
}

impl PartialEq for ObjectiveKind {
    fn eq(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
            && self.name() == other.name()
            && self.typed().map(Typed::text) == other.typed().map(Typed::text)
            && self.tables() == other.tables()
    }
}

impl std::fmt::Debug for ObjectiveKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name().unwrap_or("the built-in family"))
    }
}

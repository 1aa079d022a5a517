//! A problem as it was given, before its constants are derived.

use super::atom::{Atom, check_size};
use super::formula::Frame;
use super::hessian::check_concave;
use super::kind::ObjectiveKind;
use super::tabulated::Tabulated;
use crate::enclosure::Side;
use crate::error::{Result, require};
use crate::limits::{self};
use crate::set::Set;

/// All that is given of a problem. Any edit of it that `Problem::from_data` accepts meets the
/// assumptions.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub x_set: Set,
    pub y_set: Set,
    pub mu: f64,
    /// It adds (μₓ/2)‖x‖².
    pub mu_x: f64,
    pub min_L: Option<f64>,
    /// Whether L, ℓ, G and σ are taken over small boxes that cover X × Y, which is slower.
    pub is_sharp: bool,
    /// Whether an atom of the built-in family is refused unless it is concave in y.
    pub is_concave: bool,
    pub atoms: Vec<Atom>,
    pub objective: ObjectiveKind,
}

impl Data {
    /// A problem of the built-in family.
    pub fn new([x_set, y_set]: [Set; 2], mu: f64, atoms: Vec<Atom>) -> Self {
        Self {
            x_set,
            y_set,
            mu,
            mu_x: 0.0,
            min_L: None,
            is_sharp: false,
            is_concave: true,
            atoms,
            objective: ObjectiveKind::Family,
        }
    }

    /// The problem on these atoms of an objective that is a formula in ξ.
    pub fn on(objective: &ObjectiveKind, atoms: Vec<Atom>) -> Self {
        let definition = objective
            .definition()
            .expect("only the family has none, and its problems bring their own sets");
        let sets = [&definition.x_set, &definition.y_set].map(Set::clone);
        Self {
            mu_x: definition.mu_x,
            objective: objective.clone(),
            ..Self::new(sets, definition.mu, atoms)
        }
    }

    /// The problem on two tables.
    pub fn of_tables(tables: Tabulated) -> Self {
        let atom = Atom::new(1.0).xi(&[0.0]);
        Self::on(&ObjectiveKind::Tables(tables.into()), vec![atom])
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame {
            x_set: &self.x_set,
            y_set: &self.y_set,
            mu: self.mu,
            mu_x: self.mu_x,
            is_sharp: self.is_sharp,
        }
    }

    #[inline]
    pub fn set(&self, side: Side) -> &Set {
        side.pair(&self.x_set, &self.y_set).0
    }

    pub fn set_mut(&mut self, side: Side) -> &mut Set {
        side.pair(&mut self.x_set, &mut self.y_set).0
    }

    pub(super) fn complete(&mut self) -> Result<()> {
        self.x_set.check().map_err(|error| error.within("x_set"))?;
        // That of a table is its model's, and may have a weight for each row.
        if !self.objective.has_rows() {
            self.y_set.check().map_err(|error| error.within("y_set"))?;
        }
        check_size("mu", self.mu)?;
        check_size("mu_x", self.mu_x)?;
        check_size("min_L", self.min_L.unwrap_or(0.0))?;
        require!(
            self.objective
                .definition()
                .is_none_or(|it| it.mu_x == self.mu_x),
            "`mu_x` is given, but an `objective` holds all its terms itself"
        );
        require!(
            self.objective != ObjectiveKind::Operator || (self.mu, self.mu_x) == (0.0, 0.0),
            "an operator has no `mu` and no `mu_x`"
        );
        // The rows of a table were checked as they were read, and stay as they are.
        if self.objective.has_rows() {
            return Ok(());
        }
        let count = self.atoms.len();
        let dim_x = self.x_set.dim();
        let dim_y = self.y_set.dim();
        require!(
            count > 0,
            "`atoms` is empty, but a distribution needs at least one"
        );
        require!(
            count <= limits::ATOMS,
            "`atoms` has {count} entries, above the limit of {}",
            limits::ATOMS
        );
        let terms = self.atoms.iter().flat_map(Atom::terms).count();
        let entries = (count * (dim_x + dim_y) + terms) * (dim_x + dim_y);
        require!(
            entries <= limits::ENTRIES,
            "`atoms` written out in full would hold {entries} numbers, above the limit of {}",
            limits::ENTRIES
        );
        require!(
            !self.is_sharp
                || (self.objective == ObjectiveKind::Family && count + terms <= limits::SHARP),
            "`sharp` is for the built-in terms, and has a limit of {} atoms and terms in all",
            limits::SHARP
        );
        let must_be_concave = self.is_concave && self.objective == ObjectiveKind::Family;
        for index in 0..count {
            let mut checked = self.atoms[index]
                .complete(dim_x, dim_y)
                .and_then(|()| self.objective.check(&self.atoms[index]));
            if must_be_concave {
                checked = checked.and_then(|()| check_concave(&self.atoms[index], self.frame()));
            }
            checked.map_err(|error| error.within(format_args!("atoms[{index}]")))?;
        }
        require!(
            self.atoms.iter().any(|atom| atom.weight > 0.0),
            "every `weight` is 0, but one must be positive"
        );
        Ok(())
    }
}

//! A case under edit. Whatever is done to it, what [`Draft::build`] returns meets the assumptions.

use super::coordinates::{boxed, picked, select};
use super::fit;
use super::parts::{Part, share};
use super::sizes::size;
use super::slots::{self, Field, Slot};
use super::space::Space;
use super::tuning::inputs::FARTHEST;
use minimax_check_core::dense::Coords;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Data, Problem, Profile, Spline};
use minimax_check_core::set::Set;
use minimax_check_eval::case::{Case, Counts, Entry, Input, surplus};
use minimax_check_eval::claim::Kind;
use std::sync::Arc;

/// Its inputs are those of the signature, in order, and neighbouring datasets differ in their first
/// sample.
#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub(super) space: &'a Space,
    pub(super) base: Arc<Problem>,
    /// The problem's data, once an edit has touched it.
    pub(super) edited: Option<Data>,
    pub(super) inputs: Vec<Input>,
}

impl<'a> Draft<'a> {
    pub fn new(space: &'a Space, case: &Case) -> Self {
        Self {
            space,
            base: case.problem.clone(),
            edited: None,
            inputs: case.inputs.clone(),
        }
    }

    /// The case after an edit, as [`build`](Self::build) gives it.
    pub fn edit(space: &'a Space, case: &Case, edit: impl FnOnce(&mut Self)) -> Option<Case> {
        let mut draft = Self::new(space, case);
        edit(&mut draft);
        draft.build()
    }

    /// A case from elsewhere, on which the claim has a verdict, brought into the form that edits
    /// expect.
    pub fn adopt(space: &'a Space, case: &Case) -> Option<Case> {
        let atoms = case.problem.atoms().len();
        let mut inputs = Vec::new();
        for (name, kind) in &space.signature.inputs {
            let entry = match case.entry(name) {
                Some(entry) => entry.clone(),
                None if *kind == Kind::Size => Entry::Number(size(case.entry("S")?) as f64),
                None => return None,
            };
            inputs.push(Input::new(name, entry));
        }
        let mut draft = Self::new(space, &Case::of(case.problem.clone(), inputs));
        for (index, kind) in space.kinds().enumerate() {
            // The sample that comes first is the one in which the dataset differs from a neighbour.
            let name = &draft.inputs[index].name;
            let other = match kind {
                Kind::Neighbour(of) => draft.inputs.iter().position(|input| input.name == *of),
                Kind::Dataset => space
                    .kinds()
                    .position(|it| *it == Kind::Neighbour(name.clone())),
                _ => continue,
            };
            let mut rest = draft.inputs[index].entry.counts(atoms);
            let differing =
                other.and_then(|other| surplus(&rest, &draft.inputs[other].entry.counts(atoms)));
            let first = differing.or(rest.iter().position(|count| *count > 0))?;
            rest[first] -= 1;
            draft.inputs[index].entry = Entry::Samples { first, rest };
        }
        draft.build()
    }

    pub(super) fn data(&self) -> &Data {
        self.edited.as_ref().unwrap_or(self.base.data())
    }

    pub(super) fn data_mut(&mut self) -> &mut Data {
        self.edited.get_or_insert_with(|| self.base.data().clone())
    }

    pub(super) fn atoms_mut(&mut self) -> &mut Vec<Atom> {
        &mut self.data_mut().atoms
    }

    pub(super) fn atoms_vary(&self) -> bool {
        !self.space.is_fixed()
    }

    /// The places of the inputs of some kinds.
    pub(super) fn places(&self, wanted: impl Fn(&Kind) -> bool) -> Vec<usize> {
        let inputs = &self.space.signature.inputs;
        Vec::from_iter((0..inputs.len()).filter(|&index| wanted(&inputs[index].1)))
    }

    /// The inputs that are points of one side.
    pub(super) fn points(&mut self, side: Side) -> impl Iterator<Item = &mut Coords> {
        let inputs = self.space.kinds().zip(&mut self.inputs);
        inputs.filter_map(move |(kind, input)| match &mut input.entry {
            Entry::List(point) if kind.side() == Some(side) => Some(point),
            _ => None,
        })
    }

    /// The counts of a dataset's samples but the first, which its neighbours share. Any other input has
    /// none.
    pub(super) fn counts(&mut self, index: usize) -> &mut [u32] {
        match &mut self.inputs[index].entry {
            Entry::Samples { rest, .. } => rest,
            _ => &mut [],
        }
    }

    /// Multiplies a count, or the size of a dataset, but not past the largest n.
    pub(super) fn scale_size(&mut self, index: usize, factor: f64) {
        let most = self.space.max_samples(self.data().atoms.len());
        if let Entry::Number(count) = &mut self.inputs[index].entry {
            *count = (*count * factor).round().clamp(1.0, most as f64);
        }
        let counts = self.counts(index);
        let factor = factor.min((most - 1) as f64 / f64::from(counts.iter().sum::<u32>().max(1)));
        for count in counts {
            *count = (f64::from(*count) * factor) as u32;
        }
    }

    pub(super) fn each_dataset(&mut self, mut edit: impl FnMut(&mut usize, &mut Counts)) {
        for input in &mut self.inputs {
            if let Entry::Samples { first, rest } = &mut input.entry {
                edit(first, rest);
            }
        }
    }

    pub(super) fn set_number(&mut self, index: usize, value: f64) {
        self.inputs[index].entry = Entry::Number(value);
    }

    /// A whole number, which stands for the nearest one in its range.
    pub(super) fn set_count(&mut self, index: usize, value: f64) {
        self.inputs[index].entry = Entry::Place(value);
    }

    pub(super) fn number(&self, index: usize) -> f64 {
        self.inputs[index].entry.number().unwrap_or(f64::NAN)
    }

    /// Removes an atom. Its samples become samples of `heir`.
    pub(super) fn drop_atom(&mut self, atom: usize, heir: usize) {
        self.atoms_mut().remove(atom);
        self.each_dataset(|first, rest| {
            rest[heir] += rest[atom];
            rest.remove(atom);
            let old = if *first == atom { heir } else { *first };
            *first = old - usize::from(old > atom);
        });
    }

    /// Rebuilds one side from a list of old coordinates, as [`select`] does.
    pub(super) fn select(&mut self, side: Side, coordinates: &[Option<usize>]) {
        select(self.data_mut(), side, coordinates);
        for point in self.points(side) {
            *point = picked(point, coordinates, 0.0);
        }
    }

    pub(super) fn drop_coordinate(&mut self, side: Side, dropped: usize) {
        let mut kept = Vec::from_iter((0..self.data().set(side).dim()).map(Some));
        kept.remove(dropped);
        self.select(side, &kept);
    }

    /// Replaces a set by the least box around it.
    pub(super) fn make_box(&mut self, side: Side) {
        let set = self.data_mut().set_mut(side);
        *set = boxed(set);
    }

    pub(super) fn make_ball(&mut self, side: Side, radius: f64) {
        let set = self.data_mut().set_mut(side);
        *set = Set::ball(&vec![0.0; set.dim()], radius);
    }

    /// Edits a spline once. All the terms that share it go on sharing it.
    pub(super) fn edit_spline(&mut self, shape: &Profile, edit: impl FnOnce(&mut Spline)) {
        let mut edited = shape.clone();
        if let Some(spline) = edited.spline_mut() {
            edit(spline);
        }
        for term in self.atoms_mut().iter_mut().flat_map(Atom::terms_mut) {
            if term.shape == *shape {
                term.shape = edited.clone();
            }
        }
    }

    /// Removes a part from one atom, or from all.
    pub(super) fn clear(&mut self, part: Part, only: Option<usize>) {
        for (index, atom) in self.atoms_mut().iter_mut().enumerate() {
            if only.is_none_or(|only| only == index) {
                share(part, atom, &Atom::zero(atom.x.len(), atom.y.len()));
            }
        }
    }

    /// The numbers of the problem, if it may vary, and then those of the inputs.
    pub fn slots(&mut self) -> Vec<Slot<'_>> {
        let mut slots = Vec::with_capacity(256);
        if self.atoms_vary() {
            let data = self.edited.get_or_insert_with(|| self.base.data().clone());
            slots::list(data, &mut slots);
        }
        for (index, (kind, input)) in self.space.kinds().zip(&mut self.inputs).enumerate() {
            match (kind, kind.side(), &mut input.entry) {
                (_, Some(side), Entry::List(point)) => {
                    slots::push(&mut slots, Field::Point(side), point)
                }
                (
                    Kind::Bounded(_) | Kind::Unbounded(_),
                    _,
                    Entry::Place(number) | Entry::Number(number),
                ) => {
                    slots::push(&mut slots, Field::Parameter(index), [number]);
                }
                _ => {}
            }
        }
        slots
    }

    /// The values of [`slots`](Self::slots).
    pub fn numbers(&mut self) -> Vec<f64> {
        self.slots().into_iter().map(|slot| *slot.number).collect()
    }

    /// Sets one slot. A parameter then keeps this value, and no longer its place.
    pub fn fix(&mut self, slot: usize, value: f64) {
        let Slot { field, number } = self.slots().swap_remove(slot);
        *number = value;
        if let Field::Parameter(index) = field {
            self.set_number(index, value);
        }
    }

    /// The same case in other units of f, x and y. If x and y share theirs, no ratio changes.
    pub fn rescale(&mut self, factors: [f64; 3]) {
        if self.space.is_family() {
            let [_, x, y] = slots::rescale(self.data_mut(), factors);
            for (side, length) in [(Side::X, x), (Side::Y, y)] {
                for entry in self.points(side).flatten() {
                    *entry *= length;
                }
            }
        }
    }

    /// The case, with points moved into their sets. None if the edits made no problem that the
    /// claim ranges over.
    pub fn build(mut self) -> Option<Case> {
        // Many moves touch the inputs alone.
        if let Some(data) = self.edited.take().filter(|it| it != self.base.data()) {
            let problem = self.space.finish(data, Some(&self.base))?;
            if degeneracy(&problem) > degeneracy(&self.base) {
                return None;
            }
            self.base = Arc::new(problem);
        }
        let problem = self.base;
        for (index, kind) in self.space.kinds().enumerate() {
            let entry = &mut self.inputs[index].entry;
            if let Entry::Samples { first, rest } = &*entry
                && (!problem.can_draw(*first)
                    || (0..rest.len()).any(|atom| rest[atom] > 0 && !problem.can_draw(atom)))
            {
                return None;
            }
            match (kind, entry) {
                (Kind::Point(side), Entry::List(point)) => problem.set(*side).pull_in(point),
                (&Kind::Count(least, most), Entry::Place(count)) => {
                    *count = count.round().clamp(least as f64, most as f64)
                }
                (_, Entry::Place(odds)) if !kind.is_closed_end(*odds) => {
                    *odds = odds.abs().clamp(1.0 / FARTHEST, FARTHEST)
                }
                _ => {}
            }
        }
        fit::samples(self.space, &mut self.inputs, |n| n)?;
        Some(Case::of(problem, self.inputs))
    }

    /// Whether n and T are within the sizes of a search.
    pub(super) fn is_affordable(&self) -> bool {
        let atoms = self.data().atoms.len();
        let fits = |(kind, input): (&Kind, &Input)| match kind {
            Kind::Draws => size(&input.entry) <= self.space.max_draws(atoms),
            Kind::Size | Kind::Dataset => size(&input.entry) <= self.space.max_samples(atoms),
            _ => true,
        };
        self.space.kinds().zip(&self.inputs).all(fits)
    }
}

/// The sets that are one point, and the atoms that are never drawn. No reader would trust a case
/// that needs them.
fn degeneracy(problem: &Problem) -> usize {
    let is_point = |side| usize::from(problem.extent(side).diameter == 0.0);
    let undrawn = problem.atoms().len() - problem.support().count();
    is_point(Side::X) + is_point(Side::Y) + undrawn
}

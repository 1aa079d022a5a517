//! A case under edit. Whatever is done to it, what [`Draft::build`] returns meets the assumptions.

use super::{Case, Entry, Input, Kind, Source, Space};
use crate::dense::Coords;
use crate::enclosure::Side;
use crate::objective::{Atom, Data, Matrix, Problem};
use crate::set::{Form, Set};
use std::sync::Arc;

/// Its inputs are those of the signature, in order, and neighbouring datasets differ in their first sample.
#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub(super) space: &'a Space,
    pub(super) base: Arc<Problem>,
    /// The problem's data, once an edit has touched it.
    pub(super) edited: Option<Data>,
    pub(super) inputs: Vec<Input>,
}

impl Kind {
    /// The player whose dimension the input has.
    pub(super) fn side(&self) -> Option<Side> {
        match self {
            Self::Point(side) => Some(*side),
            Self::Anywhere => Some(Side::X),
            _ => None,
        }
    }

    /// Whether these odds stand for an end of the range that the input may equal.
    pub(super) fn is_closed_end(&self, odds: f64) -> bool {
        match *self {
            Self::Bounded([from, to]) => (from && odds == 0.0) || (to && odds == f64::INFINITY),
            Self::Unbounded(from) => from && odds == 0.0,
            _ => false,
        }
    }

    pub(super) fn is_dataset(&self) -> bool {
        matches!(self, Self::Dataset | Self::Neighbour(_))
    }
}

impl Space {
    pub fn draft(&self, case: &Case) -> Draft<'_> {
        Draft { space: self, base: case.problem.clone(), edited: None, inputs: case.inputs.clone() }
    }

    /// A case from elsewhere, on which the claim has a verdict, brought into the form that edits expect.
    pub fn adopt(&self, case: &Case) -> Option<Case> {
        let input = |(name, kind): &(String, Kind)| {
            let size = || match (kind, case.entry("S")) {
                (Kind::Size, Some(Entry::List(S))) => Some(Entry::Number(S.len() as f64)),
                _ => None,
            };
            Some(Input { name: name.clone(), entry: case.entry(name).cloned().or_else(size)? })
        };
        let inputs = self.signature.inputs.iter().map(input).collect::<Option<_>>()?;
        let mut draft = Draft { space: self, base: case.problem.clone(), edited: None, inputs };
        for (index, kind) in self.kinds().enumerate() {
            let Kind::Neighbour(of) = kind else { continue };
            let original = draft.inputs.iter().position(|input| input.name == *of)?;
            let [before, after] = [original, index].map(|index| draft.counts(index, 0));
            let S = draft.list(original);
            let place = S.iter().position(|&atom| Some(atom as usize) == super::surplus(&before, &after));
            S.swap(0, place.unwrap_or(0));
            let mut S2 = S.clone();
            S2[0] = super::surplus(&after, &before).map_or(S2[0], |atom| atom as f64);
            *draft.list(index) = S2;
        }
        draft.build()
    }
}

impl Draft<'_> {
    pub(super) fn data(&self) -> &Data {
        self.edited.as_ref().unwrap_or(&self.base.data)
    }

    pub(super) fn data_mut(&mut self) -> &mut Data {
        self.edited.get_or_insert_with(|| self.base.data.clone())
    }

    pub(super) fn atoms_vary(&self) -> bool {
        !matches!(self.space.source, Source::Fixed(_))
    }

    pub(super) fn list(&mut self, index: usize) -> &mut Coords {
        match &mut self.inputs[index].entry {
            Entry::List(list) => list,
            _ => unreachable!("the signature says that this input is a list"),
        }
    }

    /// The places of the inputs of some kinds.
    pub(super) fn places(&self, wanted: impl Fn(&Kind) -> bool) -> Vec<usize> {
        self.space.kinds().enumerate().filter(|(_, kind)| wanted(kind)).map(|(index, _)| index).collect()
    }

    pub(super) fn each_list(&mut self, wanted: impl Fn(&Kind) -> bool, mut edit: impl FnMut(&mut Coords)) {
        for (kind, input) in self.space.kinds().zip(&mut self.inputs) {
            if let (true, Entry::List(list)) = (wanted(kind), &mut input.entry) {
                edit(list);
            }
        }
    }

    /// How often each atom occurs in a dataset, after its first `skip` samples.
    pub(super) fn counts(&mut self, index: usize, skip: usize) -> Vec<usize> {
        let mut counts = vec![0; self.data().atoms.len()];
        self.list(index).iter().skip(skip).for_each(|&atom| counts[atom as usize] += 1);
        counts
    }

    /// Changes the counts of the samples that a dataset shares with its neighbours: all but the first.
    pub(super) fn recount(&mut self, index: usize, edit: impl FnOnce(&mut [usize])) {
        let mut counts = self.counts(index, 1);
        edit(&mut counts);
        let S = self.list(index);
        S.truncate(1);
        counts.iter().enumerate().for_each(|(atom, &count)| S.extend(std::iter::repeat_n(atom as f64, count)));
    }

    pub(super) fn set_number(&mut self, index: usize, value: f64) {
        self.inputs[index].entry = Entry::Number(value);
    }

    pub(super) fn number(&self, index: usize) -> f64 {
        if let Entry::Number(value) | Entry::Place(value) = self.inputs[index].entry { value } else { f64::NAN }
    }

    /// Removes an atom. Its samples become samples of `heir`.
    pub(super) fn drop_atom(&mut self, atom: usize, heir: usize) {
        self.data_mut().atoms.remove(atom);
        let renumber = |old: usize| (if old > atom { old - 1 } else { old }) as f64;
        let moved =
            |sample: &mut f64| *sample = renumber(if *sample as usize == atom { heir } else { *sample as usize });
        self.each_list(Kind::is_dataset, |S| S.iter_mut().for_each(moved));
    }

    /// Rebuilds one side from a list of old coordinates. A new coordinate, given as None, appears in no term.
    pub(super) fn select(&mut self, side: Side, coordinates: &[Option<usize>]) {
        let pick =
            |list: &[f64], new: f64| coordinates.iter().map(|old| old.map_or(new, |i| list[i])).collect::<Coords>();
        let (dim, reach) = (coordinates.len(), self.base.extent(side).reach);
        let data = self.data_mut();
        *data.set_mut(side) = match &data.set(side).0 {
            Form::Ball { center, radius } => Set::ball(&pick(center, 0.0), *radius),
            Form::Box { lower, upper } => Set::between(&pick(lower, -reach), &pick(upper, reach)),
            Form::Simplex { .. } => Set::simplex(dim),
        };
        for Atom { xx, xy, x, y, couplings, penalties, .. } in &mut data.atoms {
            let at =
                |matrix: &Matrix, i: Option<usize>, j: Option<usize>| i.zip(j).map_or(0.0, |(i, j)| matrix.at(i, j));
            if side == Side::X {
                *xx = Matrix::from_fn(dim, dim, |i, j| at(xx, coordinates[i], coordinates[j]));
                *xy = Matrix::from_fn(dim, xy.width, |i, j| at(xy, coordinates[i], Some(j)));
            } else {
                *xy = Matrix::from_fn(xy.height, dim, |i, j| at(xy, Some(i), coordinates[j]));
            }
            let directions = couplings
                .iter_mut()
                .chain(penalties)
                .map(|term| if side == Side::X { &mut term.u } else { &mut term.v });
            directions.chain([if side == Side::X { x } else { y }]).for_each(|list| *list = pick(list, 0.0));
        }
        self.each_list(|kind| kind.side() == Some(side), |point| *point = pick(point, 0.0));
    }

    pub(super) fn drop_coordinate(&mut self, side: Side, dropped: usize) {
        let kept: Vec<_> = (0..self.data().set(side).dim()).filter(|&i| i != dropped).map(Some).collect();
        self.select(side, &kept);
    }

    /// Replaces a set by the least box around it.
    pub(super) fn make_box(&mut self, side: Side) {
        let set = self.data_mut().set_mut(side);
        let (lower, upper): (Vec<_>, Vec<_>) = (0..set.dim()).map(|i| (set.extent(i).lo(), set.extent(i).hi())).unzip();
        *set = Set::between(&lower, &upper);
    }

    pub(super) fn make_ball(&mut self, side: Side, radius: f64) {
        let set = self.data_mut().set_mut(side);
        *set = Set::ball(&vec![0.0; set.dim()], radius);
    }

    /// The case, with points moved into their sets. None if the edits made no problem that the claim ranges over.
    pub fn build(mut self) -> Option<Case> {
        if let Some(data) = self.edited.take() {
            let problem = self.space.finish(data)?;
            if degeneracy(&problem) > degeneracy(&self.base) {
                return None;
            }
            self.base = Arc::new(problem);
        }
        let problem = self.base;
        for (index, kind) in self.space.kinds().enumerate() {
            let (earlier, rest) = self.inputs.split_at_mut(index);
            if let (true, Entry::List(samples)) = (kind.is_dataset(), &mut rest[0].entry) {
                keep_to_support(&problem, samples);
            }
            match (kind, &mut rest[0].entry) {
                (Kind::Point(side), Entry::List(point)) => problem.data.set(*side).pull_in(point),
                (Kind::Neighbour(of), Entry::List(S2)) => {
                    let Entry::List(S) = &earlier.iter().find(|input| input.name == *of)?.entry else { return None };
                    S2.truncate(1);
                    S2.extend_from_slice(&S[1..]);
                }
                (_, Entry::Place(odds)) if !kind.is_closed_end(*odds) => {
                    *odds = odds.abs().clamp(1.0 / FARTHEST, FARTHEST)
                }
                _ => {}
            }
        }
        Some(Case::of(problem, self.inputs))
    }

    /// Whether n and T are within the sizes that cases are generated at.
    pub(super) fn is_affordable(&self) -> bool {
        let atoms = self.data().atoms.len();
        let draws =
            self.places(|kind| *kind == Kind::Draws).into_iter().map(|i| self.number(i) as usize).max().unwrap_or(0);
        let most = self.space.max_samples(atoms, draws);
        let fits = |(kind, input): (&Kind, &Input)| match (kind, &input.entry) {
            (Kind::Size, Entry::Number(n)) => *n <= most as f64,
            (Kind::Dataset, Entry::List(S)) => S.len() <= most,
            _ => true,
        };
        draws <= self.space.max_draws(atoms) && self.space.kinds().zip(&self.inputs).all(fits)
    }
}

/// The sets that are one point, and the atoms that are never drawn. No reader would trust a case that needs them.
fn degeneracy(problem: &Problem) -> usize {
    problem.extents.iter().filter(|extent| extent.diameter == 0.0).count()
        + problem.data.atoms.iter().filter(|atom| atom.weight == 0.0).count()
}

/// The greatest odds of a place in a range, and the inverse of the least.
pub(super) const FARTHEST: f64 = 1e300;

/// Replaces each sample of an atom that is never drawn by one of an atom that is.
pub(super) fn keep_to_support(problem: &Problem, samples: &mut [f64]) {
    if problem.support().count() < problem.data.atoms.len() {
        let support: Vec<_> = problem.support().collect();
        for sample in samples.iter_mut().filter(|sample| !problem.can_draw(**sample as usize)) {
            *sample = support[*sample as usize % support.len()] as f64;
        }
    }
}

impl Space {
    /// Mends what an edit of single numbers may have broken, and derives the constants.
    pub(super) fn finish(&self, mut data: Data) -> Option<Problem> {
        let marks = self.signature.marks;
        if self.is_family() && ((marks.strongly_concave && data.mu == 0.0) || (marks.merely_concave && data.mu > 0.0)) {
            return None;
        }
        for atom in &mut data.atoms {
            let dim = atom.xx.width;
            (0..dim).for_each(|i| (0..i).for_each(|j| atom.xx.entries[i * dim + j] = atom.xx.entries[j * dim + i]));
            data.own.iter().for_each(|own| own.xi_set.pull_in(&mut atom.xi));
        }
        let mut problem = Problem::from_data(data).ok()?;
        if problem.is_flat {
            problem.data.min_L = Some(1.0);
        }
        Some(problem)
    }
}

//! The simpler neighbours of a case: fewer dimensions, atoms, terms and samples, then simpler sets,
//! then more zeros.

use super::draft::Draft;
use super::parts::{PARTS, Part, has, same, share};
use super::sizes;
use super::slots::Field;
use super::space::Space;
use super::splines::remove_knot;
use super::tuning::shrink::COORDINATES;
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Term};
use minimax_check_core::set::Form;
use minimax_check_eval::case::{Case, Entry, Input};
use minimax_check_eval::claim::Kind;
use minimax_check_solve::add_product;
use std::iter::once;

fn knots(term: &Term) -> usize {
    term.shape.spline().map_or(0, |spline| spline.knots.len())
}

/// What a reader has to hold in mind, most important first. Of two cases the smaller is the
/// simpler.
pub(super) fn complexity(space: &Space, case: &Case) -> [usize; 8] {
    let data = case.problem.data();
    let mut draft = Draft::new(space, case);
    let terms = data.atoms.iter().flat_map(Atom::terms);
    let terms = terms.map(|term| 1 + knots(term)).sum();
    let size = |(kind, input): (&Kind, &Input)| match (kind, &input.entry) {
        (Kind::Dataset | Kind::Size | Kind::Draws, entry) => sizes::size(entry),
        (Kind::Count(least, _), entry) => (entry.number().unwrap_or(0.0) - *least as f64) as usize,
        (Kind::Choice(words), Entry::Word(word)) => {
            words.iter().position(|known| known == word).unwrap_or(0)
        }
        _ => 0,
    };
    let shape = |side| match &data.set(side).0 {
        Form::Ball { center, .. } if dense::largest(center) == 0.0 => 0,
        Form::Box { .. } => 1,
        _ => 2,
    };
    let degrees = [(Part::Xx, 2), (Part::Xy, 2), (Part::X, 1), (Part::Y, 1)];
    let degree = |atom: &Atom| {
        degrees
            .iter()
            .filter(|it| has(it.0, atom))
            .map(|it| it.1)
            .sum::<usize>()
    };
    let differing = |part: &Part| data.atoms.iter().any(|it| !same(*part, it, &data.atoms[0]));
    [
        data.x_set.dim() + data.y_set.dim(),
        data.atoms.len(),
        terms,
        data.atoms.iter().map(degree).sum(),
        space.kinds().zip(&case.inputs).map(size).sum(),
        shape(Side::X)
            + shape(Side::Y)
            + usize::from(data.min_L.is_some())
            + usize::from(data.is_sharp),
        PARTS.iter().filter(|part| differing(part)).count()
            + usize::from(data.atoms.iter().any(|atom| atom.weight != 1.0)),
        draft.numbers().iter().filter(|it| **it != 0.0).count(),
    ]
}

type Edit = Box<dyn Fn(&mut Draft)>;

/// Edits of a draft, in the order in which they are tried.
#[derive(Default)]
struct Edits(Vec<Edit>);

impl Edits {
    fn add(&mut self, edit: impl Fn(&mut Draft) + 'static) {
        self.0.push(Box::new(edit));
    }
}

/// Turns the xy block into the term in y that it is at the first point of X.
fn hold_x(draft: &mut Draft) {
    let Some(x) = draft.points(Side::X).next().cloned() else {
        return;
    };
    for atom in draft.atoms_mut() {
        add_product(&mut atom.y, 1.0, &atom.xy.entries, &x);
    }
    draft.clear(Part::Xy, None);
}

/// The cases one edit away that are simpler, the largest gains first. Each meets the assumptions.
pub(super) fn simpler<'a>(space: &'a Space, case: &'a Case) -> impl Iterator<Item = Case> + 'a {
    let mut edits = Edits::default();
    let mut draft = Draft::new(space, case);
    if space.is_family() {
        dimensions(case, &mut edits);
    }
    if draft.atoms_vary() {
        let count = case.problem.atoms().len();
        for atom in 0..count {
            for heir in (0..count.min(4)).filter(|heir| *heir != atom) {
                edits.add(move |draft| draft.drop_atom(atom, heir));
            }
        }
        edits.add(|draft| {
            for atom in draft.atoms_mut() {
                atom.weight = 1.0;
            }
        });
    }
    if space.is_family() {
        terms(case, &mut edits);
        edits.add(hold_x);
    }
    sizes(&draft, &mut edits);
    if space.is_family() {
        sets(case, &mut edits);
    }
    for (index, slot) in draft.slots().iter().enumerate() {
        if *slot.number != 0.0
            && !matches!(
                slot.field,
                Field::Weight | Field::Set(_) | Field::Parameter(_)
            )
        {
            edits.add(move |draft| draft.fix(index, 0.0));
        }
    }
    let before = complexity(space, case);
    let cases = edits
        .0
        .into_iter()
        .filter_map(|edit| Draft::edit(space, case, edit));
    cases.filter(move |simpler| complexity(space, simpler) < before)
}

fn dimensions(case: &Case, edits: &mut Edits) {
    for side in Side::BOTH {
        let dim = case.problem.set(side).dim();
        let mut choices: Vec<Vec<_>> = Vec::new();
        let tried = 0..dim.min(COORDINATES);
        if dim > COORDINATES {
            let atoms = case.problem.atoms();
            let used = (0..dim).filter(|i| atoms.iter().any(|it| it.depends_on(side, *i)));
            choices.push(used.map(Some).collect());
            choices.retain(|it| (1..dim).contains(&it.len()));
        }
        if dim > 1 {
            choices.extend(tried.clone().map(|i| vec![Some(i)]));
        }
        if dim > 3 {
            choices.extend([0..dim / 2, dim / 2..dim].map(|half| half.map(Some).collect()));
        }
        if dim > 2 {
            choices.extend(tried.map(|i| (0..dim).filter(|&j| j != i).map(Some).collect()));
        }
        let simplex = matches!(case.problem.set(side).0, Form::Simplex { .. });
        for kept in choices {
            edits.add(move |draft| {
                // One coordinate of a simplex would be a single point.
                if simplex && kept.len() == 1 {
                    draft.make_box(side);
                }
                draft.select(side, &kept);
            });
        }
    }
}

fn terms(case: &Case, edits: &mut Edits) {
    let atoms = case.problem.atoms();
    for part in PARTS.into_iter().rev() {
        edits.add(move |draft| draft.clear(part, None));
    }
    for (index, atom) in atoms.iter().enumerate() {
        for term in atom.terms() {
            for (knot, above) in (0..knots(term)).flat_map(|knot| [(knot, true), (knot, false)]) {
                let shape = term.shape.clone();
                edits
                    .add(move |draft| draft.edit_spline(&shape, |it| remove_knot(it, knot, above)));
            }
        }
        for k in 0..atom.couplings.len() {
            edits.add(move |draft| drop(draft.atoms_mut()[index].couplings.remove(k)));
        }
        for k in 0..atom.penalties.len() {
            edits.add(move |draft| drop(draft.atoms_mut()[index].penalties.remove(k)));
        }
        if atoms.len() > 1 {
            for part in PARTS {
                let model = atom.clone();
                edits.add(move |draft| draft.clear(part, Some(index)));
                edits.add(move |draft| {
                    for atom in draft.atoms_mut() {
                        share(part, atom, &model);
                    }
                });
            }
        }
    }
}

fn sizes(draft: &Draft, edits: &mut Edits) {
    let atoms = draft.data().atoms.len();
    for (index, kind) in draft.space.kinds().enumerate() {
        match kind {
            Kind::Dataset => {
                for (kept, of) in [(0, 1), (1, 64), (1, 8), (1, 2), (3, 4), (7, 8)] {
                    edits.add(move |draft| {
                        for count in draft.counts(index) {
                            *count = *count * kept / of;
                        }
                    });
                }
                // One sample fewer of every atom, and then of each.
                for some in once(0..atoms).chain((0..atoms.min(8)).map(|it| it..it + 1)) {
                    edits.add(move |draft| {
                        for count in &mut draft.counts(index)[some.clone()] {
                            *count = count.saturating_sub(1);
                        }
                    });
                }
            }
            Kind::Size | Kind::Draws => {
                let n = draft.number(index);
                for fewer in [1.0, 2.0, n / 16.0, n / 2.0, n * 0.75, n - 2.0, n - 1.0] {
                    edits.add(move |draft| draft.set_number(index, fewer.ceil().max(1.0)));
                }
            }
            Kind::Count(least, _) => {
                let least = *least as f64;
                let k = draft.number(index) - least;
                for fewer in [0.0, 1.0, k / 4.0, k / 2.0, 0.75 * k, k - 2.0, k - 1.0] {
                    edits.add(move |draft| draft.set_count(index, least + fewer));
                }
            }
            Kind::Choice(words) => {
                for &word in *words {
                    edits.add(move |draft| draft.inputs[index].entry = Entry::Word(word.into()));
                }
            }
            _ => {}
        }
    }
}

fn sets(case: &Case, edits: &mut Edits) {
    for side in Side::BOTH {
        let extent = case.problem.extent(side);
        for radius in [extent.max_norm, extent.diameter / 2.0] {
            edits.add(move |draft| draft.make_ball(side, radius));
        }
        edits.add(move |draft| draft.make_box(side));
    }
    edits.add(|draft| draft.data_mut().min_L = None);
    edits.add(|draft| draft.data_mut().is_sharp = false);
}

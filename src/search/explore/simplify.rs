//! The simpler neighbours of a case: fewer dimensions, atoms, terms and samples, then simpler sets,
//! then more zeros.

use super::draft::Draft;
use super::parts::{PARTS, Part, same, share};
use super::slots::Field;
use super::space::Space;
use super::{sizes, splines};
use minimax_check_core::dense;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::Atom;
use minimax_check_core::set::Form;
use minimax_check_eval::case::{Case, Entry, Input};
use minimax_check_eval::claim::Kind;
use minimax_check_solve::add_product;

/// What a reader has to hold in mind, most important first. Of two cases the smaller is the
/// simpler.
pub(super) fn complexity(space: &Space, case: &Case) -> [usize; 8] {
    let data = case.problem.data();
    let mut draft = Draft::new(space, case);
    let terms = data
        .atoms
        .iter()
        .map(|atom| {
            atom.terms()
                .map(|term| 1 + term.shape.spline().map_or(0, |spline| spline.knots.len()))
                .sum::<usize>()
        })
        .sum();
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
    let parts = data.atoms.iter().flat_map(|atom| {
        [
            (&atom.xx.entries, 2),
            (&atom.xy.entries, 2),
            (&atom.x, 1),
            (&atom.y, 1),
        ]
    });
    let differing = |part: &Part| {
        data.atoms
            .iter()
            .any(|atom| !same(*part, atom, &data.atoms[0]))
    };
    [
        data.x_set.dim() + data.y_set.dim(),
        data.atoms.len(),
        terms,
        parts
            .filter(|(part, _)| dense::largest(part) > 0.0)
            .map(|(_, degree)| degree)
            .sum(),
        space.kinds().zip(&case.inputs).map(size).sum(),
        shape(Side::X) + shape(Side::Y) + usize::from(data.min_L.is_some()),
        PARTS.iter().filter(|part| differing(part)).count()
            + usize::from(data.atoms.iter().any(|atom| atom.weight != 1.0)),
        draft
            .numbers()
            .iter()
            .filter(|number| **number != 0.0)
            .count(),
    ]
}

/// One edit of a draft.
type Edit = Box<dyn Fn(&mut Draft)>;

/// Turns the xy block into the term in y that it is at the first point of X.
fn hold_x(draft: &mut Draft) {
    let Some(&index) = draft.places(|kind| kind.side() == Some(Side::X)).first() else {
        return;
    };
    let x = draft.list(index).clone();
    for atom in &mut draft.data_mut().atoms {
        add_product(&mut atom.y, 1.0, &atom.xy.entries, &x);
    }
    draft.clear(Part::Xy, None);
}

/// The cases one edit away that are simpler, the largest gains first. Each meets the assumptions.
pub(super) fn simpler<'a>(space: &'a Space, case: &'a Case) -> impl Iterator<Item = Case> + 'a {
    let mut edits: Vec<Edit> = Vec::new();
    let mut draft = Draft::new(space, case);
    if space.is_family() {
        dimensions(case, &mut edits);
    }
    if draft.atoms_vary() {
        let count = case.problem.atoms().len();
        for (atom, heir) in
            (0..count).flat_map(|atom| (0..count.min(4)).map(move |heir| (atom, heir)))
        {
            if atom != heir {
                edits.push(Box::new(move |draft| draft.drop_atom(atom, heir)));
            }
        }
    }
    if draft.atoms_vary() {
        edits.push(Box::new(|draft| {
            draft
                .data_mut()
                .atoms
                .iter_mut()
                .for_each(|atom| atom.weight = 1.0)
        }));
    }
    if space.is_family() {
        terms(case, &mut edits);
        edits.push(Box::new(hold_x));
    }
    sizes(&mut draft, &mut edits);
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
            edits.push(Box::new(move |draft| draft.fix(index, 0.0)));
        }
    }
    let before = complexity(space, case);
    edits.into_iter().filter_map(move |edit| {
        let mut draft = Draft::new(space, case);
        edit(&mut draft);
        draft
            .build()
            .filter(|simpler| complexity(space, simpler) < before)
    })
}

fn dimensions(case: &Case, edits: &mut Vec<Edit>) {
    for side in [Side::X, Side::Y] {
        let dim = case.problem.set(side).dim();
        let lone = (0..dim).filter(|_| dim > 1).map(|i| vec![Some(i)]);
        let halves = [0..dim / 2, dim / 2..dim]
            .into_iter()
            .filter(|_| dim > 3)
            .map(|half| half.map(Some).collect());
        let but_one = (0..dim)
            .filter(|_| dim > 2)
            .map(|i| (0..dim).filter(|&j| j != i).map(Some).collect());
        let simplex = matches!(case.problem.set(side).0, Form::Simplex { .. });
        for kept in lone.chain(halves).chain(but_one).take(24) {
            edits.push(Box::new(move |draft| {
                // One coordinate of a simplex would be a single point.
                if simplex && kept.len() == 1 {
                    draft.make_box(side);
                }
                draft.select(side, &kept);
            }));
        }
    }
}

fn terms(case: &Case, edits: &mut Vec<Edit>) {
    let atoms = &case.problem.atoms();
    edits.extend(
        PARTS
            .into_iter()
            .rev()
            .map(|part| Box::new(move |draft: &mut Draft| draft.clear(part, None)) as Edit),
    );
    for (index, atom) in atoms.iter().enumerate() {
        for term in atom.terms() {
            let knots = term.shape.spline().map_or(0, |spline| spline.knots.len());
            for (knot, above) in (0..knots).flat_map(|knot| [(knot, true), (knot, false)]) {
                let shape = term.shape.clone();
                edits.push(Box::new(move |draft| {
                    // Atoms that share the spline go on sharing it.
                    let terms = draft
                        .data_mut()
                        .atoms
                        .iter_mut()
                        .flat_map(Atom::terms_mut)
                        .filter(|it| it.shape == shape);
                    terms
                        .filter_map(|it| it.shape.spline_mut())
                        .for_each(|it| splines::remove_knot(it, knot, above));
                }));
            }
        }
        for k in 0..atom.couplings.len() {
            edits.push(Box::new(move |draft| {
                drop(draft.data_mut().atoms[index].couplings.remove(k))
            }));
        }
        for k in 0..atom.penalties.len() {
            edits.push(Box::new(move |draft| {
                drop(draft.data_mut().atoms[index].penalties.remove(k))
            }));
        }
        for part in PARTS.into_iter().filter(|_| atoms.len() > 1) {
            let model = atom.clone();
            edits.push(Box::new(move |draft| draft.clear(part, Some(index))));
            edits.push(Box::new(move |draft| {
                draft
                    .data_mut()
                    .atoms
                    .iter_mut()
                    .for_each(|atom| share(part, atom, &model))
            }));
        }
    }
}

fn sizes(draft: &mut Draft, edits: &mut Vec<Edit>) {
    let atoms = draft.data().atoms.len();
    for (index, kind) in draft.space.kinds().enumerate() {
        match kind {
            Kind::Dataset => {
                for (kept, of) in [(0, 1), (1, 64), (1, 8), (1, 2), (3, 4), (7, 8)] {
                    edits.push(Box::new(move |draft| {
                        draft.recount(index, |counts| {
                            counts
                                .iter_mut()
                                .for_each(|count| *count = *count * kept / of)
                        })
                    }));
                }
                for only in [None].into_iter().chain((0..atoms.min(8)).map(Some)) {
                    let fewer = move |(atom, count): (usize, &mut u32)| {
                        *count =
                            count.saturating_sub(u32::from(only.is_none_or(|only| only == atom)))
                    };
                    edits.push(Box::new(move |draft| {
                        draft.recount(index, |counts| {
                            counts.iter_mut().enumerate().for_each(fewer)
                        })
                    }));
                }
            }
            Kind::Size | Kind::Draws => {
                let count = draft.number(index);
                for fewer in [
                    1.0,
                    2.0,
                    (count / 16.0).ceil(),
                    (count / 2.0).ceil(),
                    (count * 0.75).ceil(),
                    (count - 2.0).max(1.0),
                    (count - 1.0).max(1.0),
                ] {
                    edits.push(Box::new(move |draft| draft.set_number(index, fewer)));
                }
            }
            Kind::Count(least, _) => {
                let least = *least as f64;
                let above = draft.number(index) - least;
                for fewer in [
                    0.0,
                    1.0,
                    above / 4.0,
                    above / 2.0,
                    0.75 * above,
                    above - 2.0,
                    above - 1.0,
                ] {
                    edits.push(Box::new(move |draft| draft.set_count(index, least + fewer)));
                }
            }
            Kind::Choice(words) => {
                edits.extend(words.iter().map(|&word| {
                    Box::new(move |draft: &mut Draft| {
                        draft.inputs[index].entry = Entry::Word(word.into())
                    }) as Edit
                }));
            }
            _ => {}
        }
    }
}

fn sets(case: &Case, edits: &mut Vec<Edit>) {
    for side in [Side::X, Side::Y] {
        let extent = case.problem.extent(side);
        for radius in [extent.max_norm, extent.diameter / 2.0] {
            edits.push(Box::new(move |draft| draft.make_ball(side, radius)));
        }
        edits.push(Box::new(move |draft| draft.make_box(side)));
    }
    edits.push(Box::new(|draft| draft.data_mut().min_L = None));
}

//! The moves of a search. None knows anything of the claim.
//!
//! L and G are maxima, so the ratio of a claim has ridges along which several numbers must move together. The moves
//! on groups of numbers, and the one that repeats recent progress, are there to follow them.

use super::generate::{PARTS, Units, decades, normal, sign};
use super::inputs::{count, point};
use super::slots::{Field, Slot};
use super::{Case, Draft, Kind, Random, Space, Style};
use crate::dense::Coords;
use crate::enclosure::Side;
use crate::objective::Problem;
use crate::set::Set;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// What a move may change.
#[derive(Clone, Copy)]
pub(crate) enum Freedom<'a> {
    All,
    /// Only numbers that are not 0, nor marked in this list of slots.
    Numbers(&'a [bool]),
}

impl Space {
    /// A case near this one. `earlier` has the numbers of a case that the search has since improved on.
    pub fn perturb(&self, case: &Case, freedom: Freedom, earlier: &[f64], rng: &mut Random) -> Option<Case> {
        let mut draft = self.draft(case);
        match freedom {
            Freedom::All if rng.random_bool(0.16) => {
                draft.restructure(rng);
                if rng.random_bool(0.3) {
                    move_numbers(draft.slots(), &case.problem, freedom, &[], rng);
                }
                if !draft.is_affordable() && self.draft(case).is_affordable() {
                    return None;
                }
            }
            _ => move_numbers(draft.slots(), &case.problem, freedom, earlier, rng),
        }
        draft.build().filter(|next| next.inputs != case.inputs || next.problem != case.problem)
    }
}

fn move_numbers(mut slots: Vec<Slot>, problem: &Problem, freedom: Freedom, earlier: &[f64], rng: &mut Random) {
    let free = |i: usize| !matches!(freedom, Freedom::Numbers(frozen) if frozen.get(i) == Some(&true));
    // A lone weight means nothing, and a shrinker keeps weights that are all 1.
    let even = problem.data.atoms.iter().all(|atom| atom.weight == 1.0) && !matches!(freedom, Freedom::All);
    let fixed_weight = |slot: &Slot| slot.field == Field::Weight && (even || problem.data.atoms.len() == 1);
    let live: Vec<usize> =
        (0..slots.len()).filter(|&i| free(i) && slots[i].number.is_normal() && !fixed_weight(&slots[i])).collect();
    let open = matches!(freedom, Freedom::All) && !slots.is_empty();
    let chosen =
        if open && (live.is_empty() || rng.random_bool(0.14)) { Some(rng.random_range(0..slots.len())) } else { None };
    let Some(&one) = chosen.as_ref().or(live.choose(rng)) else { return };
    let step = decades(rng, -2.3, 0.5) * if rng.random_bool(0.08) { 0.02 } else { 1.0 };
    let factor = libm::exp(step * sign(rng));
    let (field, value) = (slots[one].field, *slots[one].number);
    let mut scale = |chosen: &mut dyn FnMut(usize, Field, f64) -> f64| {
        for &i in &live {
            let scaled = *slots[i].number * chosen(i, slots[i].field, *slots[i].number);
            if (1e-40..1e40).contains(&scaled.abs()) {
                *slots[i].number = scaled;
            }
        }
    };
    match if chosen.is_some() { 100 } else { rng.random_range(0..100) } {
        0..28 => scale(&mut |i, _, _| if i == one { factor } else { 1.0 }),
        28..42 => {
            let (others, power) = (
                [(); 2].map(|()| live[rng.random_range(0..live.len())]),
                [1.0, 1.0, -1.0, 2.0][rng.random_range(0..4)],
            );
            let others = &others[..rng.random_range(1..=2)];
            scale(&mut |i, _, _| {
                if i == one {
                    factor
                } else if others.contains(&i) {
                    libm::pow(factor, power)
                } else {
                    1.0
                }
            });
        }
        42..48 => scale(&mut |_, _, _| libm::exp(step / 2.0 * normal(rng))),
        // Whole fields move together: one, or a random choice of them.
        48..58 => scale(&mut |_, other, _| if other == field { factor } else { 1.0 }),
        58..74 => {
            let (mut factors, points_follow) = (vec![(field, factor)], rng.random_bool(0.75));
            scale(&mut |_, other, _| {
                let group =
                    if let (Field::Point(side), true) = (other, points_follow) { Field::Set(side) } else { other };
                factors.iter().find(|(known, _)| *known == group).map(|(_, factor)| *factor).unwrap_or_else(|| {
                    factors.push((group, [1.0, 1.0, 1.0, factor, factor, 1.0 / factor][rng.random_range(0..6)]));
                    factors[factors.len() - 1].1
                })
            });
        }
        // Numbers that tie for a maximum move together.
        74..80 => scale(&mut |_, other, number| {
            if other.is_like(field) && (0.8..1.25).contains(&(number / value).abs()) { factor } else { 1.0 }
        }),
        80..92 if earlier.len() > one => {
            let reach = decades(rng, -0.7, 0.7);
            let onward = |i: usize, now: f64| {
                earlier.get(i).map(|then| now / then).filter(|ratio| ratio.is_normal() && *ratio > 0.0)
            };
            scale(&mut |i, _, now| onward(i, now).map_or(1.0, |ratio| libm::pow(ratio, reach)));
        }
        // One number goes towards a value that means something.
        _ => {
            let alike: Vec<f64> = (0..slots.len())
                .filter(|&i| i != one && slots[i].field.is_like(field))
                .map(|i| *slots[i].number)
                .collect();
            let (unit, other) = (field.unit(problem), alike.choose(rng).copied().unwrap_or(value));
            *slots[one].number = match rng.random_range(0..if open { 8 } else { 5 }) {
                0 => -value,
                1 => unit * sign(rng),
                2 if other != 0.0 => other * sign(rng),
                2 | 3 => other + (value - other) * factor,
                4 | 5 => value + unit * step * normal(rng),
                6 => unit * sign(rng) * decades(rng, -1.5, 0.5),
                _ => 0.0,
            };
        }
    }
}

impl Draft<'_> {
    fn restructure(&mut self, rng: &mut Random) {
        if !self.inputs.is_empty() && (!self.atoms_vary() || rng.random_bool(0.5)) {
            let counted = self.places(|kind| kind.is_dataset() || matches!(kind, Kind::Size | Kind::Draws));
            let index = counted.choose(rng).copied().filter(|_| rng.random_bool(0.6));
            self.change_input(index.unwrap_or_else(|| rng.random_range(0..self.inputs.len())), rng);
        } else if self.space.is_family() && rng.random_bool(0.75) {
            self.change_family(rng);
        } else if self.atoms_vary() {
            self.change_atoms(rng);
        }
    }

    fn change_input(&mut self, index: usize, rng: &mut Random) {
        let (space, atoms) = (self.space, self.data().atoms.len());
        let (kind, most) = (&space.signature.inputs[index].1, space.max_samples(atoms, 0));
        let factor = [0.5, 0.8, 1.25, 2.0, 4.0][rng.random_range(0..5)];
        let (from, to) = (rng.random_range(0..atoms), rng.random_range(0..atoms));
        match (kind, rng.random_range(0..8)) {
            (Kind::Dataset, 0..=2) => self.recount(index, |counts| {
                let factor = f64::min(factor, (most - 1) as f64 / counts.iter().sum::<usize>().max(1) as f64);
                counts.iter_mut().for_each(|count| *count = (*count as f64 * factor) as usize);
            }),
            (Kind::Dataset, 3) => self.recount(index, |counts| counts.iter_mut().for_each(|count| *count += 1)),
            (Kind::Dataset, 4) => self.recount(index, |counts| {
                counts[to] = if rng.random() { counts[to] + 1 } else { counts[to].saturating_sub(1) }
            }),
            (Kind::Dataset, 5 | 6) => self.recount(index, |counts| {
                let moved = count(rng, counts[from].max(1)).min(counts[from]);
                counts[from] -= moved;
                counts[to] += moved;
            }),
            (Kind::Dataset, _) if rng.random() => self.list(index)[0] = to as f64,
            (Kind::Size | Kind::Draws, 0..=2) => self.set_number(index, (self.number(index) * factor).round().max(1.0)),
            (Kind::Size | Kind::Draws, 3..=5) => self.set_number(index, (self.number(index) + sign(rng)).max(1.0)),
            (Kind::Draws, _) => self.set_number(index, count(rng, space.max_draws(atoms)) as f64),
            _ => {
                let style = if rng.random() { Style::start(0) } else { Style::Wide };
                let entry = space.entry(rng, style, &self.base, kind, &self.inputs[..index], most);
                self.inputs[index].entry = entry;
            }
        }
    }

    fn change_atoms(&mut self, rng: &mut Random) {
        let (count, space) = (self.data().atoms.len(), self.space);
        let (one, other) = (rng.random_range(0..count), rng.random_range(0..count));
        if one != other && rng.random() {
            return self.drop_atom(one, other);
        }
        let data = self.data_mut();
        let mut atom = data.atoms[one].clone();
        // The new atom is a mirror image of an old one in some parts, or a mean with another.
        let (toward, mean) = (data.atoms[other].clone(), one != other && rng.random());
        let parts = [
            (&mut atom.x, &toward.x),
            (&mut atom.y, &toward.y),
            (&mut atom.xy.entries, &toward.xy.entries),
            (&mut atom.xx.entries, &toward.xx.entries),
        ];
        for (part, toward) in parts {
            let flip = sign(rng);
            part.iter_mut()
                .zip(toward)
                .for_each(|(entry, toward)| *entry = if mean { (*entry + toward) / 2.0 } else { flip * *entry });
        }
        data.own.iter().for_each(|own| atom.xi = point(rng, &own.xi_set));
        if one != other && !mean {
            data.atoms[other] = atom;
        } else if count < space.max_atoms() && space.signature.marks.atoms {
            data.atoms.push(atom);
            let all = rng.random();
            self.each_list(
                |kind| *kind == Kind::Dataset,
                |S| {
                    S.iter_mut()
                        .skip(1)
                        .filter(|sample| all || **sample == one as f64)
                        .for_each(|sample| *sample = count as f64)
                },
            );
        }
    }

    fn change_family(&mut self, rng: &mut Random) {
        let (base, side) = (self.base.clone(), if rng.random() { Side::X } else { Side::Y });
        let (dim, reach, L) = (base.data.set(side).dim(), Field::Set(side).unit(&base), base.constants().L.hi());
        let (part, size) = (PARTS[rng.random_range(0..PARTS.len())], decades(rng, -1.5, 0.3));
        let lone = rng.random_bool(0.4).then(|| rng.random_range(0..base.data.atoms.len()));
        match rng.random_range(0..19) {
            0..=3 => {
                let [dims, reaches] = [
                    [base.x_set().dim(), base.y_set().dim()].map(|dim| dim as f64),
                    [Side::X, Side::Y].map(|side| Field::Set(side).unit(&base)),
                ];
                let gradient = size * Field::Linear(side).unit(&base);
                let (units, stream) =
                    (Units { dims: dims.map(|dim| dim as usize), reaches, curvature: size * L, gradient }, rng.clone());
                for (_, atom) in
                    self.data_mut().atoms.iter_mut().enumerate().filter(|(i, _)| lone.is_none_or(|lone| lone == *i))
                {
                    *rng = stream.clone();
                    if atom.couplings.len() + atom.penalties.len() < 3 {
                        units.draw(part, atom, rng);
                    }
                }
            }
            4..=7 => self.clear(part, lone),
            8 if dim > 1 => self.drop_coordinate(side, rng.random_range(0..dim)),
            9 if dim < self.space.max_dim(side).min(3) && rng.random_bool(0.3) => {
                self.select(side, &(0..dim).map(Some).chain([None]).collect::<Vec<_>>());
            }
            10 => self.make_box(side),
            11 => self.make_ball(side, reach * if rng.random() { 1.0 } else { decades(rng, -2.0, 2.0) }),
            12 if dim > 1 => *self.data_mut().set_mut(side) = Set::simplex(dim),
            13 => self.data_mut().mu = if base.data.mu > 0.0 { 0.0 } else { size * L },
            15..=17 => {
                let factor = decades(rng, -0.7, 0.7);
                self.rescale([[1.0, factor, 1.0], [1.0, 1.0, factor], [factor, 1.0, factor]][rng.random_range(0..3)]);
            }
            14 => self.data_mut().min_L = base.data.min_L.is_none().then_some(L * (1.0 + size)),
            _ => {
                // All points of one side move as one, or towards each other.
                let (shift, mut first) = (reach * size * normal(rng), None::<Coords>);
                let together = rng.random();
                self.each_list(
                    |kind| kind.side() == Some(side),
                    |point| {
                        let first = first.get_or_insert_with(|| point.clone());
                        point.iter_mut().zip(first).for_each(|(p, first)| {
                            *p = if together { *p + shift } else { *first + size * (*p - *first) }
                        });
                    },
                );
            }
        }
    }
}

//! Random inputs for a problem.

use super::random::{Random, Style, decades, pick, sign, vector};
use super::space::Space;
use super::tuning::inputs::*;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::objective::Problem;
use minimax_check_core::set::{Form, Set};
use minimax_check_eval::case::{Case, Counts, Entry, Input};
use minimax_check_eval::claim::Kind;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
enum Region {
    Center,
    Boundary,
    Inside,
}

const REGIONS: [(u32, Region); 3] = [
    (1, Region::Center),
    (6, Region::Boundary),
    (13, Region::Inside),
];

/// A point inside the set, on its boundary, or now and then at its centre.
pub(super) fn point(rng: &mut Random, set: &Set) -> Coords {
    let mut point = set.center();
    match (&set.0, pick(rng, &REGIONS)) {
        (_, Region::Center) => {}
        _ if set.is_whole() => {
            let length = decades(rng, IN_WHOLE_SPACE);
            point = vector(rng, set.dim(), length);
        }
        (_, Region::Boundary) => {
            let length = set.diameter() * decades(rng, PAST_BOUNDARY);
            dense::axpy(&mut point, 1.0, &vector(rng, set.dim(), length));
        }
        (Form::Ball { radius, .. }, _) => {
            let direction = vector(rng, set.dim(), 1.0);
            let length = radius * rng.random::<f64>();
            dense::axpy(&mut point, length / dense::norm(&direction), &direction);
        }
        (Form::Box { lower, upper }, _) => {
            for (i, entry) in point.iter_mut().enumerate() {
                *entry = lower[i] + rng.random::<f64>() * (upper[i] - lower[i]);
            }
        }
        (Form::Simplex { .. }, _) => {
            point.fill_with(|| rng.sample(rand_distr::Exp1));
            let total: f64 = point.iter().sum();
            for entry in &mut point {
                *entry /= total;
            }
        }
    }
    set.project(&mut point);
    point
}

/// A count from 1 to `most`, as often small as large.
pub(super) fn count(rng: &mut Random, most: usize) -> usize {
    if rng.random_bool(LARGEST_COUNT) {
        most
    } else {
        (decades(rng, (0.0, libm::log10(most as f64 + 1.0))) as usize).clamp(1, most)
    }
}

/// A search that is not after large sizes starts near the lower end.
fn whole_number(rng: &mut Random, style: Style, range: RangeInclusive<i64>) -> f64 {
    let mut choices = (range.end() - range.start() + 1) as usize;
    if style != Style::Wide && !style.is_far() {
        choices = choices.min(FEW_SAMPLES);
    }
    let place = if rng.random_bool(EVEN_COUNT) {
        rng.random_range(1..=choices)
    } else {
        count(rng, choices)
    };
    (range.start() + place as i64 - 1) as f64
}

/// Odds very near one end of a range, or very far out. Their number of digits is as often small as
/// large.
pub(super) fn extreme_odds(rng: &mut Random) -> f64 {
    libm::exp10(sign(rng) * decades(rng, (0.4, libm::log10(libm::log10(FARTHEST)))))
}

/// Where in its range a number is drawn.
#[derive(Clone, Copy)]
enum Place {
    Middle,
    Low,
    /// At 99% of a bounded range.
    NearTop,
    High,
    Top,
    Bottom,
    Extreme,
}

/// A search starts from the first alone.
const PLACES: [(u32, Place); 7] = [
    (10, Place::Middle),
    (4, Place::Low),
    (1, Place::NearTop),
    (3, Place::High),
    (1, Place::Top),
    (1, Place::Bottom),
    (2, Place::Extreme),
];

fn odds(rng: &mut Random, kind: &Kind, style: Style) -> f64 {
    let tried = if style == Style::Wide {
        PLACES.len()
    } else {
        1
    };
    match (pick(rng, &PLACES[..tried]), kind) {
        (Place::Extreme, _) => extreme_odds(rng),
        (Place::Bottom, _) if kind.is_closed_end(0.0) => 0.0,
        (Place::Top, _) if kind.is_closed_end(f64::INFINITY) => f64::INFINITY,
        (Place::Middle, _) => decades(rng, MIDDLE),
        (Place::Low, _) => decades(rng, LOW),
        (_, Kind::Unbounded(_)) => decades(rng, HIGH_UNBOUNDED),
        (Place::NearTop, _) => 99.0,
        _ => decades(rng, HIGH),
    }
}

/// The case with its extreme places half as many digits out. None if it has none.
pub(super) fn retreat(case: &Case) -> Option<Case> {
    let mut nearer = None;
    for (index, input) in case.inputs.iter().enumerate() {
        if let Entry::Place(odds) = input.entry
            && odds.is_normal()
            && !USUAL_ODDS.contains(&odds)
        {
            let nearer = nearer.get_or_insert_with(|| case.clone());
            nearer.inputs[index].entry = Entry::Place(odds.sqrt());
        }
    }
    nearer
}

/// The case with runs of half as many steps beyond the least. None if they are that short.
pub(super) fn shortened(space: &Space, case: &Case) -> Option<Case> {
    let mut shorter = None;
    for (index, kind) in space
        .kinds()
        .enumerate()
        .filter(|_| space.signature.needs.iterates)
    {
        if let (&Kind::Count(least, _), &Entry::Place(count)) = (kind, &case.inputs[index].entry)
            && count > least as f64
        {
            let shorter = shorter.get_or_insert_with(|| case.clone());
            shorter.inputs[index].entry = Entry::Place(((least as f64 + count) / 2.0).floor());
        }
    }
    shorter
}

/// All that the claim asks for.
pub(super) fn draw(space: &Space, problem: &Problem, rng: &mut Random, style: Style) -> Vec<Input> {
    let atoms = problem.atoms().len();
    let draws = match space.long_draws {
        Some(draws) => draws,
        None if space.has_draws() => count(rng, space.max_draws(atoms)),
        None => 0,
    };
    let usual = space.usual_samples(problem.support().count(), draws);
    let most = match style {
        Style::Wide if !space.signature.needs.expectation && rng.random_bool(ANY_SIZE) => {
            space.limits.n
        }
        _ if style.is_far() => space.max_samples(atoms),
        Style::Start { .. } if rng.random_bool(FEW_SAMPLES_AT_START) => usual.min(FEW_SAMPLES),
        _ => usual,
    };
    let mut inputs = Vec::with_capacity(space.signature.inputs.len());
    for (name, kind) in &space.signature.inputs {
        let entry = match kind {
            Kind::Draws => Entry::Number(draws as f64),
            _ => entry(space, rng, style, problem, kind, &inputs, most),
        };
        inputs.push(Input::new(name, entry));
    }
    inputs
}

/// A point of one side, which may lie near the `previous` one.
fn position(
    rng: &mut Random,
    style: Style,
    problem: &Problem,
    kind: &Kind,
    side: Side,
    previous: Option<Coords>,
    earlier: &[Input],
) -> Coords {
    let set = problem.set(side);
    // What a set hides of an objective shows along its edges.
    if style.is_fan() && !set.is_whole() && rng.random_bool(AT_CORNER) {
        let end = |it: Interval| if rng.random() { it.lo() } else { it.hi() };
        let mut corner = Coords::from_iter(set.extents().map(end));
        set.project(&mut corner);
        return corner;
    }
    let extent = problem.extent(side);
    let [max_norm, spread] = match set.is_whole() {
        true => [1.0; 2],
        false => [extent.max_norm, extent.diameter / 8.0],
    };
    let near = if rng.random_bool(NEAR_LAST_POINT) {
        previous
    } else {
        None
    };
    let length = match near {
        Some(_) if style == Style::Wide => decades(rng, NEAR),
        Some(_) => decades(rng, NEAR_AT_START),
        None if *kind == Kind::Anywhere && rng.random() => decades(rng, OUTSIDE),
        None => 0.0,
    };
    let mut point = near.unwrap_or_else(|| point(rng, set));
    dense::axpy(&mut point, length * max_norm, &vector(rng, set.dim(), 1.0));
    if *kind != Kind::Anywhere {
        set.pull_in(&mut point);
    }
    // Two points that meet at a corner test nothing, so the second moves a little inward.
    let meets = |input: &Input| matches!(&input.entry, Entry::List(other) if other.len() == point.len() && dense::distance(other, &point) <= 1e-13 * max_norm);
    if earlier.iter().any(meets) {
        let share = decades(rng, INWARD);
        let mut inner = set.center();
        dense::axpy(&mut inner, spread, &vector(rng, set.dim(), 1.0));
        set.project(&mut inner);
        for (entry, inner) in point.iter_mut().zip(inner) {
            *entry += share * (inner - *entry);
        }
        set.pull_in(&mut point);
    }
    point
}

/// How the samples of a dataset are shared among the atoms.
#[derive(Clone, Copy)]
enum Shares {
    Random,
    Equal,
    AllOne,
}

const SHARES: [(u32, Shares); 3] = [(2, Shares::Random), (1, Shares::Equal), (1, Shares::AllOne)];

/// The counts of so many samples.
fn counts(rng: &mut Random, problem: &Problem, samples: usize) -> Counts {
    let mut counts = Counts::from_elem(0, problem.atoms().len());
    let mut support: Vec<_> = problem.support().collect();
    support.shuffle(rng);
    let shares = pick(rng, &SHARES);
    let mut left = samples as u32;
    for (done, &atom) in support.iter().enumerate() {
        let open = (support.len() - done) as u32;
        counts[atom] = match shares {
            Shares::Random if open > 1 => rng.random_range(0..=left.min(2 * left.div_ceil(open))),
            Shares::Equal => left / open,
            _ => left,
        };
        left -= counts[atom];
    }
    counts
}

/// A random value for an input that follows the `earlier` ones. A dataset has `most` samples at
/// most.
pub(super) fn entry(
    space: &Space,
    rng: &mut Random,
    style: Style,
    problem: &Problem,
    kind: &Kind,
    earlier: &[Input],
    most: usize,
) -> Entry {
    let last = |wanted: &dyn Fn(&Kind, &str) -> bool| {
        let inputs = space.kinds().zip(earlier);
        let found = inputs.filter(|it| wanted(it.0, &it.1.name)).last();
        found.map(|(_, input)| &input.entry)
    };
    if let Some(side) = kind.side() {
        let previous = match last(&|other, _| other.side() == Some(side)) {
            Some(Entry::List(point)) => Some(point.clone()),
            _ => None,
        };
        return Entry::List(position(rng, style, problem, kind, side, previous, earlier));
    }
    // With a least n, the sizes run upward from there.
    let least = space.min_samples();
    let most = (space.allowed_samples(most.max(2 * least - 1)) + 1 - least).min(most);
    let size = |rng: &mut Random| {
        least - 1
            + match style.is_far() {
                true if space.long_draws.is_some() => most,
                true => count(rng, most).max(count(rng, most)),
                false => count(rng, most),
            }
    };
    // An atom of weight 0 is never drawn.
    let other_than = |rng: &mut Random, unwanted: Option<usize>| {
        let others = problem.support().filter(|atom| Some(*atom) != unwanted);
        others.choose(rng).or(unwanted).unwrap_or(0)
    };
    match kind {
        Kind::Unbounded(_) if space.long_draws.is_some() => {
            Entry::Place(decades(rng, IN_LONG_RUNS))
        }
        Kind::Bounded([_, is_closed]) if space.is_at_ends && rng.random_bool(AT_END) => {
            Entry::Place(if *is_closed {
                f64::INFINITY
            } else {
                *USUAL_ODDS.end()
            })
        }
        Kind::Count(least, most) if space.is_at_ends && rng.random_bool(AT_END) => {
            Entry::Place(*space.counts(*least, *most).end() as f64)
        }
        Kind::Bounded(_) | Kind::Unbounded(_) => Entry::Place(odds(rng, kind, style)),
        Kind::Count(least, most) => {
            Entry::Place(whole_number(rng, style, space.counts(*least, *most)))
        }
        Kind::Choice(words) => Entry::Word(words.choose(rng).unwrap_or(&"").to_string()),
        // The first atom of a game is the common one.
        Kind::Dataset if style.is_game() && problem.atoms().len() > 1 => {
            let mut rest = Counts::from_elem(0, problem.atoms().len());
            rest[0] = size(rng) as u32 - 1;
            let first = other_than(rng, Some(0));
            Entry::Samples { first, rest }
        }
        Kind::Dataset => {
            let shared = size(rng) - 1;
            Entry::Samples {
                first: other_than(rng, None),
                rest: counts(rng, problem, shared),
            }
        }
        Kind::Neighbour(of) => match last(&|_, name| name == of) {
            Some(Entry::Samples { first, rest }) => Entry::Samples {
                first: other_than(rng, Some(*first)),
                rest: rest.clone(),
            },
            _ => Entry::Samples {
                first: other_than(rng, None),
                rest: counts(rng, problem, 0),
            },
        },
        _ => Entry::Number(size(rng) as f64),
    }
}

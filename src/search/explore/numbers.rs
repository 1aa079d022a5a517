//! The moves that change numbers, and leave the structure of a case as it is.
//!
//! L and G are maxima, so the ratio of a claim has ridges along which several numbers must move
//! together. The moves on groups of numbers, and the one that repeats recent progress, are there to
//! follow them.

use super::inputs::extreme_odds;
use super::random::{Random, decades, normal, pick, sign};
use super::slots::{Field, Slot};
use super::tuning::moves::*;
use minimax_check_core::objective::Problem;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;

/// What a move may change.
#[derive(Clone, Copy)]
pub(super) enum Freedom<'a> {
    All,
    /// Only numbers that are not 0, nor marked in this list of slots.
    Numbers(&'a [bool]),
}

type Move = fn(&mut Numbers, &mut Random);

/// Each move, with its weight.
const MOVES: [(u32, Move); 9] = [
    (28, scale_one),
    (14, scale_a_few),
    (6, shake_all),
    (10, scale_a_field),
    (16, scale_some_fields),
    (6, scale_ties),
    (12, repeat_progress),
    (10, set_one),
    (1, round_all),
];

/// The numbers of a case, and the one that a move starts from.
struct Numbers<'a> {
    slots: Vec<Slot<'a>>,
    /// The slots that may be scaled.
    live: Vec<usize>,
    one: usize,
    /// How far to go, and e to plus or minus that.
    step: f64,
    factor: f64,
    /// Whether a number may become 0, or stop being 0.
    is_free: bool,
    problem: &'a Problem,
    earlier: &'a [f64],
}

pub(super) fn move_numbers(
    slots: Vec<Slot>,
    problem: &Problem,
    freedom: Freedom,
    earlier: &[f64],
    rng: &mut Random,
) {
    let is_free = matches!(freedom, Freedom::All);
    let is_frozen =
        |i: usize| matches!(freedom, Freedom::Numbers(frozen) if frozen.get(i) == Some(&true));
    // A lone weight means nothing, and a shrinker keeps weights that are all 1.
    let keeps_weights = problem.atoms().len() == 1
        || (!is_free && problem.atoms().iter().all(|atom| atom.weight == 1.0));
    let is_live = |&i: &usize| {
        !is_frozen(i)
            && slots[i].number.is_normal()
            && !(keeps_weights && slots[i].field == Field::Weight)
    };
    let mut live = Vec::from_iter(0..slots.len());
    live.retain(is_live);

    let takes_any =
        is_free && !slots.is_empty() && (live.is_empty() || rng.random_bool(ANY_NUMBER));
    let any = takes_any.then(|| rng.random_range(0..slots.len()));
    let Some(one) = any.or(live.choose(rng).copied()) else {
        return;
    };
    let mut step = decades(rng, STEP);
    if rng.random_bool(FINE) {
        step *= FINE_STEP;
    }
    let factor = if rng.random_bool(EXACT_FACTOR) {
        libm::exp2(sign(rng))
    } else {
        libm::exp(step * sign(rng))
    };
    let chosen = if takes_any {
        set_one
    } else {
        pick(rng, &MOVES)
    };
    let before: Vec<f64> = slots.iter().map(|slot| *slot.number).collect();
    let mut numbers = Numbers {
        slots,
        live,
        one,
        step,
        factor,
        is_free,
        problem,
        earlier,
    };
    chosen(&mut numbers, rng);
    if rng.random_bool(KEEP_TWINS) {
        numbers.bring_twins(&before);
    }
}

impl Numbers<'_> {
    /// Multiplies each live number by what `factor` makes of its slot, its field and its value.
    fn scale(&mut self, mut factor: impl FnMut(usize, Field, f64) -> f64) {
        for &i in &self.live {
            let Slot { field, number } = &mut self.slots[i];
            let scaled = **number * factor(i, *field, **number);
            if MAGNITUDES.contains(&scaled.abs()) {
                **number = scaled;
            }
        }
    }

    /// The numbers of its field that were as large as the one that was moved follow it.
    fn bring_twins(&mut self, before: &[f64]) {
        let field = self.field();
        let was = before[self.one];
        let now = self.value();
        for &i in &self.live {
            let is_twin = self.slots[i].field == field && before[i].abs() == was.abs();
            if is_twin && i != self.one && now != was {
                *self.slots[i].number = now * (before[i] / was);
            }
        }
    }

    fn field(&self) -> Field {
        self.slots[self.one].field
    }

    fn value(&self) -> f64 {
        *self.slots[self.one].number
    }
}

fn scale_one(numbers: &mut Numbers, _: &mut Random) {
    let Numbers { one, factor, .. } = *numbers;
    numbers.scale(|i, _, _| if i == one { factor } else { 1.0 });
}

/// One or two others follow, with a small power of the factor.
fn scale_a_few(numbers: &mut Numbers, rng: &mut Random) {
    let Numbers { one, factor, .. } = *numbers;
    let others = [(); 2].map(|()| numbers.live[rng.random_range(0..numbers.live.len())]);
    let power = pick(rng, &[(2, 1.0), (1, -1.0), (1, 2.0)]);
    let others = &others[..rng.random_range(1..=2)];
    numbers.scale(|i, _, _| match i {
        _ if i == one => factor,
        _ if others.contains(&i) => libm::pow(factor, power),
        _ => 1.0,
    });
}

fn shake_all(numbers: &mut Numbers, rng: &mut Random) {
    let step = numbers.step;
    numbers.scale(|_, _, _| libm::exp(step / 2.0 * normal(rng)));
}

fn scale_a_field(numbers: &mut Numbers, _: &mut Random) {
    let field = numbers.field();
    let factor = numbers.factor;
    numbers.scale(|_, other, _| if other == field { factor } else { 1.0 });
}

/// Each other field stays, follows, or goes the other way.
fn scale_some_fields(numbers: &mut Numbers, rng: &mut Random) {
    let factor = numbers.factor;
    let mut factors = BTreeMap::from([(numbers.field(), factor)]);
    let choices = [(3, 1.0), (2, factor), (1, 1.0 / factor)];
    let points_follow = rng.random_bool(POINTS_FOLLOW_SET);
    numbers.scale(|_, field, _| {
        let group = if points_follow {
            field.with_its_set()
        } else {
            field
        };
        *factors.entry(group).or_insert_with(|| pick(rng, &choices))
    });
}

/// Numbers that tie for a maximum move together.
fn scale_ties(numbers: &mut Numbers, _: &mut Random) {
    let field = numbers.field();
    let value = numbers.value();
    let factor = numbers.factor;
    numbers.scale(|_, other, number| {
        let is_tied = other.is_like(field) && TIED.contains(&(number / value).abs());
        if is_tied { factor } else { 1.0 }
    });
}

/// Every number goes on as it has come from an earlier case.
fn repeat_progress(numbers: &mut Numbers, rng: &mut Random) {
    let earlier = numbers.earlier;
    if earlier.len() <= numbers.one {
        return set_one(numbers, rng);
    }
    let power = decades(rng, EXTRAPOLATION);
    numbers.scale(|i, _, now| match earlier.get(i).map(|then| now / then) {
        Some(ratio) if ratio.is_normal() && ratio > 0.0 => libm::pow(ratio, power),
        _ => 1.0,
    });
}

/// Every number keeps a few bits. Then arithmetic is exact, and a hypothesis can be met with
/// equality.
fn round_all(numbers: &mut Numbers, rng: &mut Random) {
    let bits = rng.random_range(0..8);
    for &i in &numbers.live {
        let number = &mut *numbers.slots[i].number;
        let unit = libm::scalbn(1.0, libm::ilogb(*number).max(-900) - bits);
        *number = (*number / unit).round() * unit;
    }
}

/// A value that means something, for one number.
#[derive(Clone, Copy)]
enum Target {
    Opposite,
    /// The size at which it starts to decide a constant.
    Unit,
    /// The size of a number like it.
    Peer,
    TowardsPeer,
    Shifted,
    Fresh,
    Zero,
}

const TARGETS: [(u32, Target); 8] = [
    (1, Target::Opposite),
    (1, Target::Unit),
    (1, Target::Peer),
    (1, Target::TowardsPeer),
    (1, Target::Shifted),
    // The rest are for a move that is free.
    (1, Target::Shifted),
    (1, Target::Fresh),
    (1, Target::Zero),
];

fn set_one(numbers: &mut Numbers, rng: &mut Random) {
    let field = numbers.field();
    let value = numbers.value();
    if matches!(field, Field::Parameter(_)) && numbers.is_free && rng.random() {
        // An end that is not allowed becomes the place nearest to it.
        let [extreme, usual] = [extreme_odds(rng), decades(rng, (-3.0, 3.0))];
        let places = [0.0, f64::INFINITY, extreme, usual];
        *numbers.slots[numbers.one].number = places[rng.random_range(0..4)];
        return;
    }
    let unit = field.unit(numbers.problem);
    let is_peer = |&i: &usize| i != numbers.one && numbers.slots[i].field.is_like(field);
    let peers = (0..numbers.slots.len()).filter(is_peer);
    let peers = Vec::from_iter(peers.map(|i| *numbers.slots[i].number));
    let peer = peers.choose(rng).copied().unwrap_or(value);
    let allowed = if numbers.is_free { TARGETS.len() } else { 5 };
    *numbers.slots[numbers.one].number = match pick(rng, &TARGETS[..allowed]) {
        Target::Opposite => -value,
        Target::Unit => unit * sign(rng),
        Target::Peer if peer != 0.0 => peer * sign(rng),
        Target::Peer | Target::TowardsPeer => peer + (value - peer) * numbers.factor,
        Target::Shifted => value + unit * numbers.step * normal(rng),
        Target::Fresh => unit * sign(rng) * decades(rng, NEW_SIZE),
        Target::Zero => 0.0,
    };
}

//! The last stage of shrinking: every number becomes a short fraction.
//!
//! The denominators are powers of two, so that the float in the file is the fraction on paper,
//! exactly.

use super::climber::Climber;
use super::draft::Draft;
use super::shrinker::Shrinker;
use super::space::Space;
use super::trial::Found;
use super::tuning::shrink::{BITS, MOST_BITS};

/// The changes of units that are tried: the powers of one factor for f, x and y.
const UNITS: [[i32; 3]; 9] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [0, 1, 1],
    [1, 1, 0],
    [1, 0, 1],
    [1, 1, 1],
    [2, 1, 1],
    [2, 0, 1],
];

/// The fractions on either side of a value with |p| and q up to 2^bits, the nearer first.
fn neighbours(value: f64, bits: i32) -> Vec<f64> {
    let size = value.abs();
    let most = libm::scalbn(1.0, bits);
    let q = libm::scalbn(1.0, (bits - libm::ilogb(size).max(-1) - 1).clamp(0, bits));
    let numerators = [(size * q).floor(), (size * q).ceil()];
    let mut near = numerators.map(|p| p.clamp(1.0, most) / q).to_vec();
    near.dedup();
    near.retain(|near| (0.3..3.3).contains(&(near / size)) || bits == BITS || bits == MOST_BITS);
    let error = |near: &f64| libm::log(near / size).abs();
    near.sort_by(|a, b| error(a).total_cmp(&error(b)));
    near.into_iter().map(|near| near.copysign(value)).collect()
}

/// The fewest bits of a fraction that equals the value.
fn length(value: f64) -> i32 {
    (0..=MOST_BITS)
        .find(|&bits| !value.is_normal() || neighbours(value, bits).contains(&value))
        .unwrap_or(10 * BITS)
}

/// How far a number is from 1, in bits.
fn distance(value: f64) -> f64 {
    if value.is_normal() {
        libm::log2(value.abs()).abs()
    } else {
        0.0
    }
}

/// All numbers of the case, with parameters as their values.
fn numbers(found: &Found, space: &Space) -> Vec<f64> {
    Draft::new(space, &found.with_values()).numbers()
}

pub(super) fn to_fractions(shrinker: &mut Shrinker, start: &Found, floor: f64) -> Found {
    let space = shrinker.trial.space.clone();
    let cost = |found: &Found| {
        let lengths = numbers(found, &space).into_iter().map(length);
        lengths.fold((0, 0), |(most, sum), it| (most.max(it), sum + it * it))
    };
    let mut best = start.clone();
    for attempt in 0..6 {
        let normalized = normalize(shrinker, start.clone(), floor);
        let short = shorten(shrinker, normalized, floor, attempt / 2);
        if cost(&short) < cost(&best) {
            best = short;
        }
        if cost(&best).0 <= 3 + attempt / 3 || shrinker.unit == 0 {
            break;
        }
    }
    best
}

/// Brings the numbers near 1 in size, by a change of units and by a climb that keeps the margin.
fn normalize(shrinker: &mut Shrinker, found: Found, floor: f64) -> Found {
    let found = shrinker.widen(found, &[], shrinker.unit / 2, 3.0 * floor, &|_| true);
    let keep = found.margin().min(2.5 * floor);
    let trial = shrinker.trial.clone();
    let space = shrinker.trial.space.clone();
    let score = |found: &Found| {
        let squares = numbers(found, &space)
            .into_iter()
            .map(|it| distance(it).powi(2));
        match found.margin() >= keep {
            true => -squares.sum::<f64>(),
            false => f64::NEG_INFINITY,
        }
    };
    let mut at = found;
    for _ in 0..6 {
        for factor in [65536.0_f64, 256.0, 16.0, 4.0, 2.0] {
            for powers in UNITS {
                for base in [factor, 1.0 / factor] {
                    let factors = powers.map(|power| base.powi(power));
                    let rescaled = Draft::edit(&space, &at.case, |draft| draft.rescale(factors));
                    let found = rescaled
                        .filter(|it| *it != at.case)
                        .and_then(|it| trial.attempt(it));
                    at = found.filter(|it| score(it) > score(&at)).unwrap_or(at);
                }
            }
        }
        let mut climber = Climber::new(at.clone(), score(&at));
        for _ in (0..shrinker.unit / 4).take_while(|_| trial.goes_on(0)) {
            shrinker.step(&mut climber, &[], score);
        }
        at = pull_in_widest(shrinker, climber.at, keep);
    }
    at
}

/// Moves the number that is farthest from 1 towards it, if the others can make up for that.
fn pull_in_widest(shrinker: &mut Shrinker, at: Found, keep: f64) -> Found {
    let space = shrinker.trial.space.clone();
    let values = numbers(&at, &space);
    let Some(slot) =
        (0..values.len()).max_by(|&a, &b| distance(values[a]).total_cmp(&distance(values[b])))
    else {
        return at;
    };
    let widest = distance(values[slot]);
    if widest <= 4.0 {
        return at;
    }
    let nearer = libm::pow(values[slot].abs(), 0.7).copysign(values[slot]);
    let Some(moved) = shrinker.with_number(&at, slot, nearer) else {
        return at;
    };
    let is_near = |value| distance(value) <= widest;
    let allowed = |found: &Found| numbers(found, &space).into_iter().all(is_near);
    let frozen: Vec<_> = (0..values.len()).map(|k| k == slot).collect();
    let mut found = shrinker.widen(moved, &frozen, shrinker.unit / 4, keep, &allowed);
    if found.margin() >= keep && allowed(&found) {
        found.case = found.with_places();
        return found;
    }
    at
}

/// Freezes one number after another at the shortest fraction that the others can make up for.
fn shorten(shrinker: &mut Shrinker, mut at: Found, floor: f64, first: i32) -> Found {
    let space = shrinker.trial.space.clone();
    let mut frozen = Vec::from_iter(numbers(&at, &space).iter().map(|value| *value == 0.0));
    let mut left = 20 * shrinker.unit + 400;
    for bits in first..=MOST_BITS {
        // Early choices leave some of the margin to later ones.
        let keep = (floor * (1.5 - f64::from(bits) / f64::from(BITS)))
            .min(0.7 * at.margin())
            .max(floor / 2.0);
        for slot in 0..frozen.len() {
            if frozen[slot] || !shrinker.trial.goes_on(0) {
                continue;
            }
            let before = numbers(&at, &space);
            if before.len() != frozen.len() {
                continue;
            }
            let widest = before.iter().copied().map(distance).fold(5.0, f64::max);
            frozen[slot] = true;
            let mut taken = None;
            let values = match before[slot] {
                0.0 => vec![0.0],
                value => neighbours(value, bits),
            };
            for value in values {
                let allowed = |found: &Found| {
                    let now = numbers(found, &space);
                    let fits = |k: usize| match frozen[k] {
                        true => now[k] == if k == slot { value } else { before[k] },
                        false => distance(now[k]) <= widest,
                    };
                    now.len() == frozen.len() && (0..now.len()).all(fits)
                };
                let Some(found) = shrinker.with_number(&at, slot, value) else {
                    continue;
                };
                let steps = (shrinker.unit / 8).min(left / 4);
                left -= if found.margin() >= keep { 0 } else { steps };
                let found = shrinker.widen(found, &frozen, steps, keep.max(1.5 * floor), &allowed);
                if found.margin() >= keep && found.is_violated() && allowed(&found) {
                    taken = Some(found);
                    break;
                }
            }
            frozen[slot] = taken.is_some();
            at = taken.unwrap_or(at);
        }
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_the_nearest_short_fractions() {
        assert_eq!(neighbours(0.3, 2), [0.25, 0.5]);
        assert_eq!(neighbours(-2.9, 3), [-3.0, -2.5]);
        assert_eq!(neighbours(1e9, BITS), [1024.0]);
        assert_eq!(
            [1.0, 0.5, 3.0, 35.0 / 32.0, 0.1].map(length),
            [0, 1, 2, 6, 100]
        );
    }
}

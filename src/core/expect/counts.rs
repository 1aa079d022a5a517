//! Count vectors. F_S depends on a dataset only through how often each atom occurs in it.

use crate::enclosure::Interval;
use crate::objective::Problem;
use rand::{Rng, RngExt};
use rand_distr::{Binomial, Distribution};
use smallvec::SmallVec;

/// How often each atom occurs.
pub type Counts = SmallVec<[u32; 4]>;

/// The atom that one dataset holds more often than its neighbour, given the counts of both.
pub fn surplus(counts: &[u32], neighbour: &[u32]) -> Option<usize> {
    counts.iter().zip(neighbour).position(|(a, b)| a > b)
}

/// Up to this many count vectors, every one is visited.
const ALL_UP_TO: f64 = 512.0;
/// Beyond that, those less likely than this are left out, and their mass is bounded.
const UNLIKELY: f64 = 1e-24;

/// The rows of a table are equally likely, and so many of them are drawn for the price of one binomial.
const BINOMIAL_COST: usize = 16;

/// About how many count vectors n samples of `atoms` atoms have: n + atoms − 1 choose n.
pub fn multisets(n: usize, atoms: usize) -> f64 {
    let few = n.min(atoms - 1);
    let many = n.max(atoms - 1);
    (1..=few).fold(1.0, |count, k| count * (many + k) as f64 / k as f64)
}

/// Every way to share n among the atoms.
pub fn compositions(n: u32, atoms: usize) -> impl Iterator<Item = Counts> {
    let mut first = Counts::from_elem(0, atoms);
    first[0] = n;
    std::iter::successors(Some(first), move |counts| {
        let mut next = Counts::from_slice(counts);
        let from = counts[..atoms - 1].iter().position(|count| *count > 0)?;
        next[from] = 0;
        next[0] = counts[from] - 1;
        next[from + 1] += 1;
        Some(next)
    })
}

/// The binomial probabilities for `odds` = p/(1 − p) down to about `floor`, and a bound on the mass
/// of the others.
///
/// Weights run outward from 1 at the mode and are normalised afterwards, so nothing underflows that
/// matters.
fn binomial(n: u32, odds: Interval, floor: f64) -> (Vec<(u32, Interval)>, Interval) {
    let mode = ((f64::from(n + 1) / (1.0 + 1.0 / odds.mid())) as u32).min(n);
    let mut weights = vec![(mode, Interval::ONE)];
    let mut tail = Interval::ZERO;
    for upward in [true, false] {
        let mut k = mode;
        let mut weight = Interval::ONE;
        while let left @ 1.. = if upward { n - k } else { k } {
            let ratio = Interval::from(f64::from(left)) / f64::from(n - left + 1);
            let ratio = if upward { ratio * odds } else { ratio / odds };
            weight = weight * ratio;
            // The ratios only fall from here, so no later weight is above this one.
            if weight.hi() < floor && ratio.hi() <= 1.0 {
                tail = tail + Interval::new(0.0, weight.hi()) * f64::from(left);
                break;
            }
            k = if upward { k + 1 } else { k - 1 };
            weights.push((k, weight));
        }
    }
    let total = weights.iter().map(|(_, weight)| *weight).sum::<Interval>() + tail;
    for (_, weight) in weights.iter_mut() {
        *weight = *weight / total;
    }
    (weights, tail / total)
}

/// Each atom that can be drawn, its weight, and the weight of all after it.
fn shares(problem: &Problem) -> Vec<(usize, f64, Interval)> {
    let mut later = Interval::ZERO;
    let mut shares = Vec::new();
    for (index, atom) in problem.atoms().iter().enumerate().rev() {
        if atom.weight > 0.0 {
            shares.push((index, atom.weight, later));
            later = later + atom.weight;
        }
    }
    shares.reverse();
    shares
}

/// The count vectors of n samples with their probabilities, and the mass left out. None if there
/// are over `limit`.
pub fn enumerate(
    problem: &Problem,
    n: u32,
    limit: usize,
) -> Option<(Vec<(Counts, Interval)>, Interval)> {
    let atoms = problem.atoms().len();
    let limit = limit.min((1 << 22) / atoms);
    // Each row may be the only one of a dataset.
    if problem.objective().has_rows() && atoms > limit {
        return None;
    }
    let shares = shares(problem);
    let floor = if multisets(n as usize, shares.len()) <= ALL_UP_TO {
        0.0
    } else {
        UNLIKELY
    };
    let mut open = vec![(Counts::from_elem(0, atoms), n, Interval::ONE)];
    let mut done = Vec::new();
    let mut rest = Interval::ZERO;
    for (index, weight, later) in shares {
        for (counts, left, chance) in std::mem::take(&mut open) {
            let floor = if floor == 0.0 {
                0.0
            } else {
                floor / chance.hi()
            };
            let (choices, tail) = match later == Interval::ZERO {
                true => (vec![(left, Interval::ONE)], Interval::ZERO),
                false => binomial(left, weight / later, floor),
            };
            rest = rest + chance * tail;
            for (count, conditional) in choices {
                let mut counts = counts.clone();
                counts[index] = count;
                if count == left {
                    done.push((counts, chance * conditional));
                } else {
                    open.push((counts, left - count, chance * conditional));
                }
            }
            if open.len() + done.len() > limit {
                return None;
            }
        }
    }
    Some((done, rest))
}

/// Draws the count vectors of random datasets.
pub fn sampler(problem: &Problem, n: u32) -> impl Fn(&mut dyn Rng) -> Counts {
    let shares = shares(problem);
    let atoms = problem.atoms().len();
    let is_by_rows = problem.objective().has_rows() && (n as usize) < BINOMIAL_COST * atoms;
    move |rng| {
        let mut counts = Counts::from_elem(0, atoms);
        if is_by_rows {
            for _ in 0..n {
                counts[rng.random_range(0..atoms)] += 1;
            }
            return counts;
        }
        let mut left = n;
        for &(index, weight, later) in &shares {
            let binomial = Binomial::new(left.into(), weight / (weight + later.mid()));
            counts[index] = binomial
                .expect("a weight over a sum that holds it is a probability")
                .sample(rng) as u32;
            left -= counts[index];
        }
        counts
    }
}

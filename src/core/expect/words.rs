//! The draws of a run. It sees the data only through the atoms that it draws, so all that it gives
//! is a function of a word: one letter for each draw.

use super::counts::surplus;
use crate::enclosure::Interval;
use crate::minimax::View;
use crate::objective::Problem;
use rand::{Rng, RngExt};
use smallvec::SmallVec;

/// The chances below which words may be left out, from the least.
const FLOORS: [f64; 7] = [1e-24, 1e-12, 1e-9, 1e-6, 1e-4, 1e-3, 1e-2];
/// Those left out may have this share of the chance of all but the likeliest word.
const LEFT_OUT: f64 = 0.05;

/// What a draw is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pool {
    Population,
    Dataset,
}

/// The atom that is drawn, and that which a neighbouring dataset has at the same index.
pub type Letter = [usize; 2];

/// The letters of one draw, each with its weight and its chance.
#[derive(Default)]
pub(super) struct Urn(SmallVec<[(Letter, f64, Interval); 4]>);

impl Urn {
    pub fn population(problem: &Problem) -> Self {
        let atoms = problem.atoms();
        let letter = |it: usize| ([it; 2], atoms[it].weight, problem.probability(it));
        Self(problem.support().map(letter).collect())
    }

    /// The indices of a dataset and its neighbour, from the counts of both. They may be the same.
    pub fn datasets([counts, other]: [&[u32]; 2]) -> Self {
        let n = f64::from(counts.iter().sum::<u32>());
        let differing = surplus(counts, other).zip(surplus(other, counts));
        let shared = (0..counts.len()).map(|atom| ([atom; 2], counts[atom].min(other[atom])));
        let letters = shared
            .chain(differing.map(|atoms| (atoms.into(), 1)))
            .filter(|(_, count)| *count > 0)
            .map(|(letter, count)| (letter, count.into(), Interval::from(f64::from(count)) / n));
        Self(letters.collect())
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Letter {
        let mut left = rng.random::<f64>() * self.0.iter().map(|it| it.1).sum::<f64>();
        let is_hit = |(_, weight, _): &&(Letter, f64, Interval)| {
            left -= weight;
            left < 0.0
        };
        self.0.iter().find(is_hit).unwrap_or(&self.0[0]).0
    }
}

/// The words of some draws, which are independent.
pub struct Words<'a> {
    pools: &'a [Pool],
    /// For each pool.
    urns: [Urn; 2],
}

/// Hears of a word, the first place at which it differs from the one before if there is one, and its
/// chance. It says whether to go on.
type Visitor<'v> = &'v mut dyn FnMut(&[Letter], Option<usize>, Interval) -> bool;

struct Walk<'v> {
    word: Vec<Letter>,
    changed: Option<usize>,
    floor: f64,
    rest: Interval,
    visitor: Visitor<'v>,
}

impl<'a> Words<'a> {
    /// `datasets` are one and its neighbour, if a draw needs them.
    pub fn new(problem: &Problem, pools: &'a [Pool], datasets: Option<[&View; 2]>) -> Self {
        let counts = match datasets {
            Some(both) if pools.contains(&Pool::Dataset) => both.map(View::counts),
            _ => Default::default(),
        };
        Self::of_counts(problem, pools, [&counts[0], &counts[1]])
    }

    /// The same from how often each atom occurs in the two.
    pub fn of_counts(problem: &Problem, pools: &'a [Pool], counts: [&[u32]; 2]) -> Self {
        let population = pools
            .contains(&Pool::Population)
            .then(|| Urn::population(problem));

        Self {
            pools,
            urns: [population.unwrap_or_default(), Urn::datasets(counts)],
        }
    }

    fn urns(&self) -> impl Iterator<Item = &Urn> {
        self.pools.iter().map(|pool| &self.urns[*pool as usize])
    }

    pub fn count(&self) -> f64 {
        self.urns().map(|urn| urn.0.len() as f64).product()
    }

    /// The last letter of the first draw. For an index it is the sample that differs, if one does.
    pub fn last(&self) -> Letter {
        self.urns()
            .find_map(|urn| urn.0.last())
            .map_or([0; 2], |it| it.0)
    }

    pub(super) fn draw(&self, rng: &mut impl Rng) -> Vec<Letter> {
        self.urns().map(|urn| urn.draw(rng)).collect()
    }

    /// Visits the words whose chance is not below a floor, and gives that of the others. None if the
    /// visitor stopped it.
    pub fn visit(&self, floor: f64, visitor: Visitor) -> Option<Interval> {
        let mut walk = Walk {
            word: Vec::new(),
            changed: None,
            floor,
            rest: Interval::ZERO,
            visitor,
        };
        self.extend(&mut walk, Interval::ONE).then_some(walk.rest)
    }

    fn extend(&self, walk: &mut Walk, chance: Interval) -> bool {
        let place = walk.word.len();
        if chance.hi() < walk.floor {
            walk.rest = walk.rest + chance;
            return true;
        }
        let Some(pool) = self.pools.get(place) else {
            let changed = walk.changed.replace(place);
            return (walk.visitor)(&walk.word, changed, chance);
        };
        self.urns[*pool as usize].0.iter().all(|&(letter, _, own)| {
            walk.word.push(letter);
            walk.changed = walk.changed.map(|changed| changed.min(place));
            let goes_on = self.extend(walk, chance * own);
            walk.word.pop();
            goes_on
        })
    }

    /// The least floor that leaves no more than so many words, if little is lost below it. With
    /// n ≫ T, nearly every word draws the sample that differs twice at most.
    pub(super) fn floor(&self, limit: usize) -> Option<f64> {
        if self.count() <= limit as f64 {
            return Some(0.0);
        }
        let likeliest = |urn: &Urn| urn.0.iter().map(|it| it.2.lo()).fold(0.0, f64::max);
        let top: f64 = self.urns().map(likeliest).product();
        let rest = |floor: f64| {
            let mut count = 0;
            self.visit(floor, &mut |_, _, _| {
                count += 1;
                count <= limit
            })
        };
        // Below this the walk could lose itself among words that all fall through the floor.
        if top * (limit as f64) < 1.0 {
            return None;
        }
        let mut floors = FLOORS.into_iter().filter(|floor| *floor <= top);
        let (floor, rest) = floors.find_map(|floor| Some((floor, rest(floor)?)))?;
        (rest.hi() <= LEFT_OUT * (1.0 - top)).then_some(floor)
    }
}

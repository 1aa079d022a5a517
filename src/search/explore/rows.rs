//! The rows of a table on which a declared constant is likeliest to be wrong. Every row is probed in
//! floats, and the more promising quarter again and for longer, until a few are left for a full search.

use super::inputs::point;
use super::random::Random;
use minimax_check_core::dense::{self, Coords};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::Problem;
use minimax_check_eval::model::Declarable;
use minimax_check_eval::parallel;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const KEPT: usize = 8;
/// The starts of each stage: for all its rows together, and the fewest and the most for one row.
const STARTS: usize = 16_000;
const STARTS_OF_A_ROW: [usize; 2] = [2, 64];
/// The moves from each start. Every third turns the segment, and the others halve it.
const MOVES: usize = 12;
/// A secant is mostly rounding on a segment below this share of the diameter.
const SHORTEST: f64 = 1e-5;

/// Points of X, and of Y.
pub type Points = [Vec<Vec<f64>>; 2];

/// A point of X × Y, and the gradient there.
#[derive(Clone)]
struct End {
    at: [Coords; 2],
    gradient: [Coords; 2],
}

/// Its ends differ for one player only.
#[derive(Clone)]
struct Segment {
    side: usize,
    ends: [End; 2],
    /// What it shows of L, of −μ or of G.
    score: f64,
}

struct Probe<'a> {
    problem: &'a Problem,
    constant: Declarable,
    row: usize,
}

/// a + factor·b
fn moved(a: &[f64], factor: f64, b: &[f64]) -> Coords {
    a.iter().zip(b).map(|(a, b)| a + factor * b).collect()
}

impl Probe<'_> {
    fn end(&self, mut at: [Coords; 2]) -> End {
        for (point, side) in at.iter_mut().zip(Side::BOTH) {
            self.problem.set(side).project(point);
        }
        let gradient = Side::BOTH.map(|side| {
            let mut gradient = dense::zeros(at[side as usize].len());
            let row = &mut [(1.0, &self.problem.atoms()[self.row])].into_iter();
            if let Some(formula) = self.problem.objective().remainder() {
                formula.add_gradient(side, row, [&at[0], &at[1]], &mut gradient);
            }
            gradient
        });
        End { at, gradient }
    }

    /// Another end with one player elsewhere.
    fn beside(&self, end: &End, side: usize, point: Coords) -> End {
        let mut at = end.at.clone();
        at[side] = point;
        self.end(at)
    }

    fn diameter(&self, side: usize) -> f64 {
        self.problem.set(Side::BOTH[side]).diameter()
    }

    fn segment(&self, side: usize, ends: [End; 2]) -> Segment {
        let [a, b] = &ends;
        let step = moved(&b.at[side], -1.0, &a.at[side]);
        let length = dense::norm(&step);
        let change = |of: usize| moved(&b.gradient[of], -1.0, &a.gradient[of]);
        let size = |end: &End| dense::norm(&end.gradient.concat());
        let score = match self.constant {
            Declarable::G => size(a).max(size(b)),
            _ if length <= SHORTEST * self.diameter(side) => f64::NEG_INFINITY,
            Declarable::L => dense::norm(&change(0)).max(dense::norm(&change(1))) / length,
            Declarable::Mu => dense::dot(&change(1), &step) / (length * length),
        };
        Segment { side, ends, score }
    }

    /// Half the time its points are among some that are given.
    fn start(&self, given: &Points, rng: &mut Random) -> Segment {
        let side = usize::from(self.constant == Declarable::Mu || rng.random());
        let is_given = rng.random();
        let mut draw = |side: usize| match given[side].choose(rng) {
            Some(point) if is_given => Coords::from_slice(point),
            _ => point(rng, self.problem.set(Side::BOTH[side])),
        };
        let first = self.end([draw(0), draw(1)]);
        let second = self.beside(&first, side, draw(side));
        self.segment(side, [first, second])
    }

    /// A secant is a mean of those of its halves, so one of them is no less.
    fn halves(&self, Segment { side, ends, .. }: &Segment) -> [Segment; 2] {
        let step = moved(&ends[1].at[*side], -1.0, &ends[0].at[*side]);
        let middle = self.beside(&ends[0], *side, moved(&ends[0].at[*side], 0.5, &step));
        ends.clone()
            .map(|end| self.segment(*side, [end, middle.clone()]))
    }

    /// A step of the power method about the middle. For G it goes across the set, along the gradient.
    fn turned(&self, Segment { side, ends, .. }: &Segment) -> Segment {
        let (side, [a, b]) = (*side, ends);
        let step = moved(&b.at[side], -1.0, &a.at[side]);
        let change = moved(&b.gradient[side], -1.0, &a.gradient[side]);
        let half = dense::norm(&step) / 2.0;
        let (direction, reach) = match self.constant {
            Declarable::L => (change, half),
            Declarable::Mu => (moved(&change, self.problem.L().hi(), &step), half),
            Declarable::G => (a.gradient[side].clone(), 8.0 * self.diameter(side)),
        };
        let middle = moved(&a.at[side], 0.5, &step);
        let factor = reach / dense::norm(&direction).max(1e-100);
        let end = |factor| self.beside(a, side, moved(&middle, factor, &direction));
        self.segment(side, [-factor, factor].map(end))
    }

    fn climb(&self, mut best: Segment) -> Segment {
        for turn in 0..MOVES {
            let next = match turn % 3 {
                0 => vec![self.turned(&best)],
                _ => self.halves(&best).into(),
            };
            best = next.into_iter().fold(best, better);
        }
        best
    }
}

fn better(known: Segment, new: Segment) -> Segment {
    if new.score >= known.score { new } else { known }
}

/// Of some rows, those that come nearest to a constant or pass it most, each with the points that show
/// that. The probes start at `given` points too.
pub fn likeliest_rows(
    problem: &Problem,
    constant: Declarable,
    rows: &[usize],
    given: &Points,
) -> Vec<(usize, Points)> {
    let mut probed = Vec::from_iter(rows.iter().map(|row| (*row, None::<Segment>)));
    for stage in 0u64.. {
        let [fewest, most] = STARTS_OF_A_ROW;
        let starts = (STARTS / probed.len().max(1)).clamp(fewest, most);
        probed = parallel::map(probed.len(), |index| {
            let (row, best) = &probed[index];
            let probe = Probe {
                problem,
                constant,
                row: *row,
            };
            let rng = &mut Random::seed_from_u64(stage << 32 | *row as u64);
            let found = (0..starts).map(|_| probe.climb(probe.start(given, rng)));
            (*row, best.iter().cloned().chain(found).reduce(better))
        });
        let score = |best: &Option<Segment>| best.as_ref().map_or(f64::NAN, |it| it.score);
        probed.sort_by(|a, b| score(&b.1).total_cmp(&score(&a.1)));
        if probed.len() <= KEPT {
            break;
        }
        probed.truncate((probed.len() / 4).max(KEPT));
    }
    let points = |best: Segment| {
        [0, 1].map(|side| Vec::from_iter(best.ends.iter().map(|it| it.at[side].to_vec())))
    };
    let with_points = |(row, best): (usize, Option<Segment>)| Some((row, points(best?)));
    probed.into_iter().filter_map(with_points).collect()
}

//! The rows of a large table in groups, each of which is bounded at once, as one row whose cells are intervals.
//!
//! That would lose all on a feature such as ⟨x, a⟩. So its range and its lengths are taken row by row, in floats with a
//! bound on their error, and rows that are alike in those and in the cells that φ reads make a group. How they are
//! grouped only decides how narrow the bounds are.

use super::features::{Feature, Row};
use super::jet::Fault;
use super::machine::Machine;
use super::tape::{BOTH, Op, Tape, mark_operands};
use crate::parallel;
use minimax_check_core::enclosure::{Ball, Estimate, Interval, Side, pad};
use minimax_check_core::objective::Atom;
use minimax_check_core::set::{Form, Set};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const LEAST_ROWS: usize = 4096;
/// Of the features that differ between rows, and the cells that φ reads.
const MOST_NUMBERS: usize = 8;
/// The bits in which the numbers of a group agree: the first of these that leaves so many rows to a group.
const BITS: [u32; 3] = [5, 4, 3];
const ROWS_OF_A_GROUP: usize = 8;

/// Of an affine feature on some rows: its range, and bounds on its lengths in x and in y.
#[derive(Clone, Copy)]
struct Summary(Interval, [f64; 2]);

pub(super) struct Groups<'a> {
    tape: &'a Tape,
    rows: &'a [Atom],
    /// Of the affine features that differ between rows.
    pub forms: Vec<Tape>,
    /// By rows, one for each of those.
    summaries: Vec<Summary>,
    pub members: Vec<Vec<usize>>,
}

/// Gives the slopes of an affine feature, row by row.
pub(super) struct Slopes<'a> {
    tape: &'a Tape,
    machine: Machine<'a, Estimate, 1>,
    /// Those of x, and then those of y.
    pub entries: Vec<Estimate>,
}

impl<'a> Slopes<'a> {
    pub fn new(tape: &'a Tape) -> Self {
        let origins = Side::BOTH.map(|side| vec![0.0; tape.dim(side)]);
        Self {
            tape,
            machine: Machine::new(tape, BOTH, origins.each_ref().map(|it| Ball::exact(it))),
            entries: Vec::new(),
        }
    }

    /// Turns to a row, and gives the feature at the origin.
    pub fn read(&mut self, row: &Atom) -> Estimate {
        self.machine.forward([Ball::exact(&row.xi)]);
        self.machine.backward([1.0.into()], |_, _, _| {});
        self.machine.finish(|_, _, _| {});
        self.entries.clear();
        for side in Side::BOTH {
            self.entries.extend(self.machine.take_gradient(side));
        }
        self.machine.values[self.tape.output][0]
    }

    fn summary(&mut self, row: &Atom) -> Summary {
        let constant = self.read(row);
        let sets = &self.tape.sets;
        let (x, y) = self.entries.split_at(sets[0].dim());
        let lengths = [x, y].map(|it| length_above(it.iter().map(|it| it.value.abs() + it.error)));
        let range = Interval::from(constant)
            + support(&sets[0], x, lengths[0])
            + support(&sets[1], y, lengths[1]);
        Summary(range, lengths)
    }
}

pub(super) fn length_above(entries: impl Iterator<Item = f64>) -> f64 {
    pad(pad(entries.map(|it| it * it).sum()).sqrt())
}

/// The ball of a model is about 0.
fn support(set: &Set, slopes: &[Estimate], length: f64) -> Interval {
    match set.0 {
        Form::Ball { radius, .. } => Interval::around(0.0, pad(radius * length)),
        Form::Box { .. } => {
            let side = Estimate::from(set.extent(0));
            slopes
                .iter()
                .fold(Estimate::from(0.0), |sum, it| sum + *it * side)
                .into()
        }
        Form::Simplex { .. } => slopes
            .iter()
            .fold(slopes[0].into(), |all: Interval, it| all.hull((*it).into())),
    }
}

impl Tape {
    /// The features that differ between rows, and the places of the cells that φ reads. None if such a feature is
    /// not affine.
    fn varying(&self) -> Option<(Vec<usize>, Vec<usize>)> {
        let mut is_read = vec![false; self.nodes.len()];
        let mut features = Vec::new();
        is_read[self.output] = true;
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if is_read[id] && self.is_feature(id) {
                is_read[id] = false;
                (node.degree == 1 || !node.varies).then_some(())?;
                features.extend(node.varies.then_some(id));
            } else if is_read[id] && node.degree > 0 {
                is_read[id] = false;
                for operand in node.op.operands() {
                    is_read[operand] = true;
                }
            }
        }
        mark_operands(&self.nodes, &mut is_read);
        let place = |it: usize| match self.nodes[it].op {
            Op::Column(place) if is_read[it] && !self.indices.contains(&place) => Some(place),
            _ => None,
        };
        Some((features, (0..self.nodes.len()).filter_map(place).collect()))
    }
}

impl<'a> Groups<'a> {
    /// None if that does not pay.
    pub fn new(tape: &'a Tape, rows: &'a [Atom]) -> Option<Self> {
        (rows.len() >= LEAST_ROWS).then_some(())?;
        let (features, cells) = tape.varying()?;
        (features.len() + cells.len() <= MOST_NUMBERS).then_some(())?;
        let forms = Vec::from_iter(features.iter().map(|it| tape.with(*it, tape.sets.clone())));
        // No index of these has been checked yet.
        let picks = |it: &Tape| {
            it.steps
                .iter()
                .any(|id| matches!(it.nodes[*id].op, Op::Pick(..)))
        };
        (!forms.iter().any(picks)).then_some(())?;
        let parts = Vec::from_iter(rows.chunks(LEAST_ROWS));
        let summarize = |index: usize| {
            let part = parts[index];
            let mut slopes = Vec::from_iter(forms.iter().map(Slopes::new));
            let mut summaries = Vec::with_capacity(part.len() * forms.len());
            for row in part {
                summaries.extend(slopes.iter_mut().map(|it| it.summary(row)));
            }
            summaries
        };
        let mut groups = Self {
            tape,
            rows,
            summaries: parallel::map(parts.len(), summarize).concat(),
            forms,
            members: Vec::new(),
        };
        groups.members = BITS
            .into_iter()
            .find_map(|bits| groups.alike(&cells, bits))?;
        Some(groups)
    }

    /// That of a node among the `forms`.
    pub fn place(&self, id: usize) -> Option<usize> {
        self.forms.iter().position(|it| it.output == id)
    }

    fn summaries(&self, row: usize) -> &[Summary] {
        &self.summaries[row * self.forms.len()..][..self.forms.len()]
    }

    /// Two numbers are alike if they agree in the first bits of their distances from the mean, plus its usual size.
    fn alike(&self, cells: &[usize], bits: u32) -> Option<Vec<Vec<usize>>> {
        let numbers = |row: usize| {
            let own = self
                .summaries(row)
                .iter()
                .flat_map(|it| [it.0.lo(), it.0.hi(), it.1[0], it.1[1]]);
            own.chain(cells.iter().map(move |it| self.rows[row].xi[*it]))
        };
        let sample = (0..self.rows.len()).step_by(self.rows.len() / 1024);
        let sample = Vec::from_iter(sample.map(|row| Vec::from_iter(numbers(row))));
        let mean = |term: &dyn Fn(&[f64]) -> f64| {
            sample.iter().map(|it| term(it)).sum::<f64>() / sample.len() as f64
        };
        let scale = |k: usize| {
            let center = mean(&|it| it[k]);
            (center, mean(&|it| (it[k] - center).abs()))
        };
        let scales = Vec::from_iter((0..sample[0].len()).map(scale));
        let key = |row: usize| {
            let mut hasher = DefaultHasher::new();
            for (number, (center, spread)) in numbers(row).zip(&scales) {
                let distance = number - center;
                ((distance + spread.copysign(distance)).to_bits() >> (52 - bits)).hash(&mut hasher);
            }
            for place in &self.tape.indices {
                self.rows[row].xi[*place].to_bits().hash(&mut hasher);
            }
            hasher.finish()
        };
        let keys = parallel::map(self.rows.len(), key);
        let mut places = HashMap::new();
        let mut members = Vec::<Vec<usize>>::new();
        for (row, key) in keys.into_iter().enumerate() {
            let place = *places.entry(key).or_insert_with(|| {
                members.push(Vec::new());
                members.len() - 1
            });
            members[place].push(row);
            (members.len() * ROWS_OF_A_GROUP <= self.rows.len()).then_some(())?;
        }
        Some(members)
    }

    /// What holds for all of some rows.
    pub fn hull(&self, members: &[usize]) -> Result<Row<'a>, Fault> {
        let mut ends = Vec::from_iter(self.rows[members[0]].xi.iter().map(|it| [*it; 2]));
        let mut summaries = self.summaries(members[0]).to_vec();
        for &row in members {
            for ([least, most], cell) in ends.iter_mut().zip(&self.rows[row].xi) {
                *least = if *cell < *least { *cell } else { *least };
                *most = if *cell > *most { *cell } else { *most };
            }
            for (all, own) in summaries.iter_mut().zip(self.summaries(row)) {
                // That order keeps a NaN.
                let most =
                    |k: usize| std::cmp::max_by(all.1[k].abs(), own.1[k].abs(), f64::total_cmp);
                *all = Summary(all.0.hull(own.0), [0, 1].map(most));
            }
        }
        let cells = Vec::from_iter(ends.iter().map(|it| Interval::new(it[0], it[1])));
        let mut row = Row::new(self.tape, &cells)?;
        for (id, feature) in &mut row.features {
            if let (Some(place), Feature::Linear(form)) = (self.place(*id), feature) {
                form.narrow(summaries[place].0, summaries[place].1);
            }
        }
        Ok(row)
    }
}

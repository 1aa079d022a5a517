//! Enclosures of a value and of its first and second derivatives, by some variables. Those that are
//! certainly 0 are not stored.

use super::tape::{Op, Tape};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::limits;
use minimax_check_core::objective::Function;

#[derive(Clone)]
pub(super) struct Jet {
    pub value: Interval,
    pub slopes: Vec<(usize, Interval)>,
    /// The entries on the diagonal and above it.
    pub curvatures: Vec<([usize; 2], Interval)>,
}

/// Why a node has no jet.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    /// A function has no value, or no derivative, on some of this range.
    Undefined(Interval),
    Kink(Interval),
    /// An index has this value, and the vector so many entries.
    Index(Interval, usize),
    Overflow,
    TooDense,
}

/// A flaw, and the node that has it.
pub(super) type Fault = (usize, Flaw);

/// Sorts terms, and adds up those that are alike.
fn gather<K: Ord + Copy>(terms: &mut Vec<(K, Interval)>) {
    terms.sort_by_key(|it| it.0);
    terms.dedup_by(|later, first| {
        let is_alike = later.0 == first.0;
        if is_alike {
            first.1 = first.1 + later.1;
        }
        is_alike
    });
    terms.retain(|it| it.1 != Interval::ZERO);
}

impl Jet {
    pub fn constant(value: Interval) -> Self {
        Self {
            value,
            slopes: Vec::new(),
            curvatures: Vec::new(),
        }
    }

    pub fn variable(index: usize, value: Interval) -> Self {
        Self {
            slopes: vec![(index, Interval::ONE)],
            ..Self::constant(value)
        }
    }

    /// Adds a multiple of the derivatives of another.
    fn add(&mut self, factor: Interval, other: &Self) {
        self.slopes
            .extend(other.slopes.iter().map(|it| (it.0, factor * it.1)));
        self.curvatures
            .extend(other.curvatures.iter().map(|it| (it.0, factor * it.1)));
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        self.value = self.value + a.value * b.value;
        self.add(a.value, b);
        self.add(b.value, a);
        for &(j, one) in &a.slopes {
            for &(k, other) in &b.slopes {
                let term = one * other * if j == k { 2.0 } else { 1.0 };
                self.curvatures.push(([j.min(k), j.max(k)], term));
            }
        }
    }

    fn apply(&self, function: Function, is_valid: fn(Interval) -> bool) -> Result<Self, Flaw> {
        let t = self.value;
        let value = function.defined(t).filter(|it| is_valid(*it));
        let mut image = Self::constant(value.ok_or(Flaw::Undefined(t))?);
        if self.slopes.is_empty() && self.curvatures.is_empty() {
            return Ok(image);
        }
        let slope = function.slope(t);
        let second = function.second_derivative(t);
        if !(is_valid(slope) && is_valid(second)) {
            return Err(Flaw::Kink(t));
        }
        image.add(slope, self);
        for (place, &(j, one)) in self.slopes.iter().enumerate() {
            image.curvatures.push(([j, j], second * one.square()));
            for &(k, other) in &self.slopes[place + 1..] {
                image.curvatures.push(([j, k], second * one * other));
            }
        }
        Ok(image)
    }

    fn size(&self) -> usize {
        1 + self.slopes.len() + self.curvatures.len()
    }
}

/// The jets of some nodes of a tape.
pub(super) struct Jets {
    pub all: Vec<Jet>,
    /// The terms that were computed.
    pub work: usize,
    /// On a whole space a range may have no end, and elsewhere that is an overflow.
    pub is_valid: fn(Interval) -> bool,
}

impl Jets {
    pub fn new(tape: &Tape) -> Self {
        Self {
            all: vec![Jet::constant(Interval::UNDEFINED); tape.nodes.len()],
            work: tape.nodes.len(),
            is_valid: if tape.is_unbounded() {
                Interval::is_defined
            } else {
                Interval::is_finite
            },
        }
    }

    /// The node that an index names.
    pub fn picked(&self, first: usize, count: usize, index: usize) -> Result<usize, Flaw> {
        let value = self.all[index].value;
        let is_entry = value == Interval::from(value.lo().round())
            && (1.0..=count as f64).contains(&value.lo());
        match is_entry {
            true => Ok(first + value.lo() as usize - 1),
            false => Err(Flaw::Index(value, count)),
        }
    }

    /// That of an operation, from those of its operands.
    pub fn compute(&mut self, id: usize, op: Op) -> Result<(), Fault> {
        let fault = |flaw| (id, flaw);
        let all = &self.all;
        let pair = |a: usize, b: usize| all[a].slopes.len() * all[b].slopes.len();
        let products = match (op, op.as_product()) {
            (Op::Apply(_, a), _) => pair(a, a) / 2,
            (_, Some((a, b, count))) => (0..count).map(|k| pair(a + k, b + k)).sum(),
            _ => 0,
        };
        self.work += products + op.operands().map(|it| all[it].size()).sum::<usize>();
        if self.work > limits::DERIVATIVES.max(8 * self.all.len()) {
            return Err(fault(Flaw::TooDense));
        }
        let mut jet = Jet::constant(Interval::ZERO);
        match op {
            Op::Constant(value, _) => jet.value = value,
            Op::Copy(a) => jet = all[a].clone(),
            Op::Pick(first, count, index) => {
                jet = all[self.picked(first, count, index).map_err(fault)?].clone()
            }
            Op::Add(a, b) => {
                jet = all[a].clone();
                jet.value = jet.value + all[b].value;
                jet.add(Interval::ONE, &all[b]);
            }
            Op::Multiply(a, b) => jet.add_product(&all[a], &all[b]),
            Op::Apply(function, a) => jet = all[a].apply(function, self.is_valid).map_err(fault)?,
            Op::Dot(a, b, count) => {
                for k in 0..count {
                    jet.add_product(&all[a + k], &all[b + k]);
                }
                if a == b {
                    jet.value = all[a..a + count].iter().map(|it| it.value.square()).sum();
                }
            }
            Op::Input(..) | Op::Column(_) => unreachable!("the caller gives these their values"),
        }
        gather(&mut jet.slopes);
        gather(&mut jet.curvatures);
        let is_valid = (self.is_valid)(jet.value);
        self.all[id] = jet;
        is_valid.then_some(()).ok_or(fault(Flaw::Overflow))
    }
}

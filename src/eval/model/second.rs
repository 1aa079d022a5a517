//! A block of the Hessian, in plain f64 for the solvers. Each operation that is not linear adds its
//! adjoint times an outer product of the gradients of its operands.

use super::machine::Machine;
use super::tape::{Node, Op, Tape, only};
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Ball, Side};

/// The entries of a gradient from its first coordinate to its last that may not be 0.
#[derive(Clone, Copy, Default)]
struct Stretch {
    coordinate: usize,
    start: usize,
    length: usize,
}

impl Stretch {
    fn new(coordinate: usize, start: usize, length: usize) -> Self {
        Self {
            coordinate,
            start,
            length,
        }
    }
}

/// The gradients of the nodes for one player.
struct Slopes {
    side: Side,
    stretches: Vec<Stretch>,
    /// The first is the 1 that all inputs share.
    entries: Vec<f64>,
    parts: Vec<(f64, Stretch)>,
}

impl Slopes {
    fn new(tape: &Tape, side: Side) -> Self {
        let mut stretches = vec![Stretch::default(); tape.nodes.len()];
        for (coordinate, id) in tape.run_of(side).enumerate() {
            stretches[id] = Stretch::new(coordinate, 0, 1);
        }
        Self {
            side,
            stretches,
            entries: vec![1.0],
            parts: Vec::new(),
        }
    }

    fn of(&self, id: usize) -> (usize, &[f64]) {
        let it = self.stretches[id];
        (it.coordinate, &self.entries[it.start..][..it.length])
    }

    fn update(&mut self, tape: &Tape, machine: &Machine<f64>) {
        self.entries.truncate(1);
        let values = &machine.values;
        let player = only(self.side);
        let is_needed =
            |id: &&usize| tape.is_inside[**id] && tape.nodes[**id].players & player != 0;
        for &id in tape.steps.iter().filter(is_needed) {
            if let Some(stretch) = self.of_linear_form(tape, id, values) {
                self.stretches[id] = stretch;
                continue;
            }
            self.parts.clear();
            let mut add = |factor: f64, id: usize| {
                if self.stretches[id].length > 0 {
                    self.parts.push((factor, self.stretches[id]));
                }
            };
            let Node { op, factors, .. } = tape.nodes[id];
            match op {
                Op::Pick(first, _, index) => add(1.0, machine.picked(first, index)),
                Op::Apply(function, a) => add(function.slope(values[a]), a),
                Op::Multiply(a, b) => {
                    add(values[a], b);
                    add(values[b], a);
                }
                Op::Dot(a, b, count) => {
                    for (factor, (own, other)) in factors.into_iter().zip([(a, b), (b, a)]) {
                        if factor & player != 0 {
                            for k in 0..count {
                                add(values[other + k], own + k);
                            }
                        }
                    }
                }
                _ => {
                    for operand in op.operands() {
                        add(1.0, operand);
                    }
                }
            }
            self.stretches[id] = self.sum_of_parts();
        }
    }

    /// The gradient of ⟨x, a⟩ is a.
    fn of_linear_form(&mut self, tape: &Tape, id: usize, values: &[f64]) -> Option<Stretch> {
        let Op::Dot(own, other, length) = tape.nodes[id].op else {
            return None;
        };
        let inputs = tape.run_of(self.side);
        if own < inputs.start
            || own + length > inputs.end
            || tape.nodes[id].factors[1] & only(self.side) != 0
        {
            return None;
        }
        let start = self.entries.len();
        self.entries
            .extend_from_slice(&values[other..other + length]);
        Some(Stretch::new(own - inputs.start, start, length))
    }

    fn sum_of_parts(&mut self) -> Stretch {
        let stretches = || self.parts.iter().map(|it| it.1);
        let coordinate = stretches().map(|it| it.coordinate).min().unwrap_or(0);
        let end = stretches().map(|it| it.coordinate + it.length).max();
        let length = end.unwrap_or(0) - coordinate;
        let start = self.entries.len();
        self.entries.resize(start + length, 0.0);
        let (known, sum) = self.entries.split_at_mut(start);
        for (factor, part) in &self.parts {
            let entries = &known[part.start..][..part.length];
            dense::axpy(&mut sum[part.coordinate - coordinate..], *factor, entries);
        }
        Stretch::new(coordinate, start, length)
    }
}

/// Adds Σ weight·∇²f, with a row for each entry of the first side and a column for each of the second.
pub(super) fn add_block<'a>(
    tape: &Tape,
    sides: [Side; 2],
    points: [&[f64]; 2],
    samples: impl Iterator<Item = (f64, &'a [f64])>,
    block: &mut [f64],
) {
    let mut machine = Machine::new(tape, points.map(Ball::exact));
    let count = 1 + usize::from(sides[0] != sides[1]);
    let mut slopes = Vec::from_iter(sides[..count].iter().map(|side| Slopes::new(tape, *side)));
    let height = tape.dim(sides[0]);
    for (weight, sample) in samples {
        machine.forward(Ball::exact(sample));
        for it in slopes.iter_mut() {
            it.update(tape, &machine);
        }
        let mut add_outer = |factor: f64, a: usize, b: usize| {
            let (row, down) = slopes[0].of(a);
            let (column, across) = slopes[count - 1].of(b);
            if down.is_empty() {
                return;
            }
            for (j, entry) in (column..).zip(across) {
                // A symmetric block is mirrored at the end.
                let length = if count == 1 {
                    (j + 1).saturating_sub(row).min(down.len())
                } else {
                    down.len()
                };
                let column = &mut block[j * height + row..];
                dense::axpy(column, factor * entry, &down[..length]);
            }
        };
        let players = only(sides[0]) | only(sides[1]);
        machine.backward(players, weight, |node, adjoint, values| {
            if let Op::Apply(function, a) = node.op {
                add_outer(adjoint * function.second_derivative(values[a]), a, a);
            } else if let Some((a, b, count)) = node.op.as_product()
                && !node.factors.contains(&0)
            {
                for k in 0..count {
                    add_outer(adjoint, a + k, b + k);
                    add_outer(adjoint, b + k, a + k);
                }
            }
        });
    }
    if count == 1 {
        for j in 0..height {
            for i in 0..j {
                block[i * height + j] = block[j * height + i];
            }
        }
    }
}

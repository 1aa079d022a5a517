//! A block of the Hessian, in plain f64 for the solvers. Each operation that is not linear adds its
//! adjoint times an outer product of the gradients of its operands.

use super::machine::{Machine, add_product, product};
use super::sweep::{Sample, Sweep, forward};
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
struct Slopes<const N: usize> {
    side: Side,
    /// The nodes whose gradients are needed.
    steps: Vec<usize>,
    stretches: Vec<Stretch>,
    /// The first is the 1 that all inputs share.
    entries: Vec<[f64; N]>,
    parts: Vec<([f64; N], Stretch)>,
}

impl<const N: usize> Slopes<N> {
    fn new(tape: &Tape, side: Side) -> Self {
        let mut stretches = vec![Stretch::default(); tape.nodes.len()];
        for (coordinate, id) in tape.run_of(side).enumerate() {
            stretches[id] = Stretch::new(coordinate, 0, 1);
        }
        let is_needed =
            |id: &usize| tape.is_inside[*id] && tape.nodes[*id].players & only(side) != 0;
        Self {
            side,
            steps: tape.steps.iter().copied().filter(is_needed).collect(),
            stretches,
            entries: vec![[1.0; N]],
            parts: Vec::new(),
        }
    }

    fn of(&self, id: usize) -> (usize, &[[f64; N]]) {
        let it = self.stretches[id];
        (it.coordinate, &self.entries[it.start..][..it.length])
    }

    fn update(&mut self, tape: &Tape, machine: &Machine<f64, N>) {
        self.entries.truncate(1);
        let values = &machine.values;
        let player = only(self.side);
        for place in 0..self.steps.len() {
            let id = self.steps[place];
            if let Some(stretch) = self.of_linear_form(tape, id, values) {
                self.stretches[id] = stretch;
                continue;
            }
            self.parts.clear();
            let mut add = |factor: [f64; N], id: usize| {
                if self.stretches[id].length > 0 {
                    self.parts.push((factor, self.stretches[id]));
                }
            };
            let Node { op, factors, .. } = tape.nodes[id];
            match op {
                Op::Pick(first, _, index) => add([1.0; N], machine.picked(first, index)),
                Op::Apply(function, a) => add(values[a].map(|it| function.slope(it)), a),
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
                        add([1.0; N], operand);
                    }
                }
            }
            self.stretches[id] = self.sum_of_parts();
        }
    }

    /// The gradient of ⟨x, a⟩ is a.
    fn of_linear_form(&mut self, tape: &Tape, id: usize, values: &[[f64; N]]) -> Option<Stretch> {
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
        self.entries.resize(start + length, [0.0; N]);
        let (known, sum) = self.entries.split_at_mut(start);
        for (factor, part) in &self.parts {
            let entries = &known[part.start..][..part.length];
            for (sum, entry) in sum[part.coordinate - coordinate..].iter_mut().zip(entries) {
                add_product(sum, factor, entry);
            }
        }
        Stretch::new(coordinate, start, length)
    }
}

/// ∇²f, with a row for each entry of the first side and a column for each of the second.
pub(super) struct Block<'a>(pub &'a Tape, pub [Ball<'a>; 2], pub [Side; 2]);

struct Outers<const N: usize> {
    /// Of one player for a block on the diagonal, which is then summed above its diagonal alone.
    slopes: Vec<Slopes<N>>,
    height: usize,
    block: Vec<f64>,
}

impl<const N: usize> Outers<N> {
    fn add(&mut self, factor: &[f64; N], a: usize, b: usize) {
        let (row, down) = self.slopes[0].of(a);
        let (column, across) = self.slopes[self.slopes.len() - 1].of(b);
        if down.is_empty() {
            return;
        }
        for (j, entry) in (column..).zip(across) {
            let length = match self.slopes.len() {
                1 => (j + 1).saturating_sub(row).min(down.len()),
                _ => down.len(),
            };
            let scaled = product(factor, entry);
            let sums = &mut self.block[j * self.height + row..];
            for (sum, entry) in sums.iter_mut().zip(&down[..length]) {
                *sum += dense::dot(&scaled, entry);
            }
        }
    }

    fn visit(&mut self, node: &Node, adjoint: &[f64; N], values: &[[f64; N]]) {
        if let Op::Apply(function, a) = node.op {
            let curvatures = values[a].map(|it| function.derivatives(it).1);
            self.add(&product(adjoint, &curvatures), a, a);
        } else if let Some((a, b, count)) = node.op.as_product()
            && !node.factors.contains(&0)
        {
            for k in 0..count {
                self.add(adjoint, a + k, b + k);
                self.add(adjoint, b + k, a + k);
            }
        }
    }
}

impl Sweep<f64> for Block<'_> {
    fn tape(&self) -> &Tape {
        self.0
    }

    fn on<const N: usize>(&self, batches: &[[Sample<f64>; N]]) -> Vec<f64> {
        let Self(tape, points, sides) = *self;
        let mut machine = Machine::new(tape, only(sides[0]) | only(sides[1]), points);
        let count = 1 + usize::from(sides[0] != sides[1]);
        let [height, width] = sides.map(|it| tape.dim(it));
        let mut outers = Outers {
            slopes: sides[..count]
                .iter()
                .map(|it| Slopes::new(tape, *it))
                .collect(),
            height,
            block: vec![0.0; height * width],
        };
        for batch in batches {
            let weights = forward(&mut machine, batch);
            for slopes in &mut outers.slopes {
                slopes.update(tape, &machine);
            }
            machine.backward(weights, |node, adjoint, values| {
                outers.visit(node, adjoint, values)
            });
        }
        machine.finish(|node, adjoint, values| outers.visit(node, adjoint, values));
        let mut block = outers.block;
        if count == 1 {
            for j in 0..height {
                for i in 0..j {
                    block[i * height + j] = block[j * height + i];
                }
            }
        }
        block
    }
}

//! f on one row, as a function φ of a few features: affine forms such as ⟨x, a⟩, and inner products of
//! two affine vectors such as ‖y‖². The range of a feature and the length of its gradient follow from
//! the sets, whatever their dimensions, and only φ needs interval arithmetic.

use super::blocks::{self, Arm, Outer};
use super::jet::{Fault, Flaw, Jet, Jets};
use super::tape::{Op, Tape};
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::set::Set;

/// Entries by their coordinates.
type Sparse = Vec<(usize, Interval)>;

pub(super) fn length(entries: impl Iterator<Item = Interval>) -> Interval {
    entries.map(Interval::square).sum::<Interval>().sqrt()
}

/// constant + Σ ⟨slope, point⟩, over x, y and a sample that the generator chooses.
pub(super) struct Affine {
    pub constant: Interval,
    pub slopes: [Sparse; 3],
    lengths: [Interval; 3],
    /// Its range, if that is known to be narrower than its slopes show.
    known: Option<Interval>,
}

impl Affine {
    /// The variables of the jet are the coordinates of all sets in turn.
    fn new(jet: &Jet, sets: &[Set]) -> Self {
        let mut slopes: [Sparse; 3] = Default::default();
        for &(mut index, slope) in &jet.slopes {
            let mut place = 0;
            while index >= sets[place].dim() {
                index -= sets[place].dim();
                place += 1;
            }
            slopes[place].push((index, slope));
        }
        let lengths = slopes.each_ref().map(|it| length(it.iter().map(|it| it.1)));
        Self {
            constant: jet.value,
            slopes,
            lengths,
            known: None,
        }
    }

    /// For a group of rows, whose slopes are wide: adds what is known of its range, and of its lengths in x and y.
    pub fn narrow(&mut self, range: Interval, lengths: [f64; 2]) {
        self.known = Some(range).filter(|it| it.is_finite());
        for (own, most) in self.lengths.iter_mut().zip(lengths) {
            *own = own.meet(Interval::new(0.0, most));
        }
    }

    fn arm(&self, place: usize) -> Arm<'_> {
        Arm {
            entries: &self.slopes[place],
            length: self.lengths[place],
            is_fixed: true,
        }
    }

    fn range(&self, sets: &[Set]) -> Interval {
        let over = |(set, slopes): (&Set, &Sparse)| {
            if slopes.len() <= 1 {
                return slopes.iter().map(|it| it.1 * set.extent(it.0)).sum();
            }
            let mut direction = dense::zeros(set.dim());
            for it in slopes.iter() {
                direction[it.0] = it.1.mid();
            }
            let rounding = |it: &(usize, Interval)| (it.1 - it.1.mid()) * set.extent(it.0);
            set.support(&direction) + slopes.iter().map(rounding).sum::<Interval>()
        };
        let parts = sets.iter().zip(&self.slopes).map(over);
        let range = self.constant + parts.sum::<Interval>();
        self.known.map_or(range, |known| known.meet(range))
    }
}

/// A vector u = u(0) + Σ U·point.
pub(super) struct AffineVector {
    pub entries: Vec<Affine>,
    /// ‖U‖, for each set.
    pub stretches: [Interval; 3],
    norm: Interval,
}

impl AffineVector {
    fn new(jets: &[Jet], sets: &[Set]) -> Self {
        let entries = Vec::from_iter(jets.iter().map(|it| Affine::new(it, sets)));
        let mut stretches = [Interval::ZERO; 3];
        let mut reach = Interval::ZERO;
        for (place, set) in sets.iter().enumerate() {
            let square = |it| Outer::new(Interval::ONE, [Affine::arm(it, place); 2], true);
            let squares = Vec::from_iter(entries.iter().filter_map(square));
            stretches[place] =
                Interval::new(0.0, blocks::spectrum(&squares, set.dim(), None).hi()).sqrt();
            reach = reach + stretches[place] * Interval::new(0.0, set.max_norm());
        }
        let by_entries = length(entries.iter().map(|it| it.range(sets)));
        let by_norms = length(entries.iter().map(|it| it.constant)) + reach.hull(-reach);
        Self {
            entries,
            stretches,
            norm: by_entries.meet(by_norms),
        }
    }
}

pub(super) enum Feature {
    Linear(Affine),
    /// ⟨u, v⟩, or ‖u‖² if there is one vector, with the coordinates of x and of y that it depends on.
    Product(Vec<AffineVector>, [Sparse; 2]),
}

impl Feature {
    fn product(vectors: Vec<AffineVector>) -> Self {
        let support = |side: usize| {
            let entries = vectors.iter().flat_map(|it| &it.entries);
            let slopes = entries.flat_map(|it| &it.slopes[side]);
            let mut support = Vec::from_iter(slopes.map(|it| (it.0, Interval::UNDEFINED)));
            support.sort_by_key(|it| it.0);
            support.dedup_by_key(|it| it.0);
            support
        };
        let supports = [0, 1].map(support);
        Self::Product(vectors, supports)
    }

    fn range(&self, sets: &[Set]) -> Interval {
        match self {
            Self::Linear(form) => form.range(sets),
            Self::Product(vectors, _) => match &vectors[..] {
                [u, v] => {
                    let by_norms = u.norm * v.norm;
                    let pairs = u.entries.iter().zip(&v.entries);
                    let products = pairs.map(|(a, b)| a.range(sets) * b.range(sets));
                    by_norms.hull(-by_norms).meet(products.sum())
                }
                _ => vectors[0].norm.square(),
            },
        }
    }

    /// Its gradient for one player, where it has some values. That of ⟨u, v⟩ is Uᵀv + Vᵀu.
    pub fn arm(&self, side: usize, values: Interval) -> Arm<'_> {
        match self {
            Self::Linear(form) => form.arm(side),
            Self::Product(vectors, supports) => {
                let length = match &vectors[..] {
                    [u, v] => u.stretches[side] * v.norm + v.stretches[side] * u.norm,
                    _ => 2.0 * vectors[0].stretches[side] * values.sqrt(),
                };
                Arm {
                    entries: &supports[side],
                    length,
                    is_fixed: false,
                }
            }
        }
    }
}

/// What holds wherever the features lie in a box.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The eigenvalues of the xx block, and of the yy block.
    pub spectra: [Interval; 2],
    /// The norms of the xy block, and of the whole gradient.
    pub mixed: Interval,
    pub gradient: Interval,
}

impl Bounds {
    /// Those of a sum whose first term has only one of the entries of y.
    pub fn plus(self, other: Self) -> Self {
        let [xx, yy] = self.spectra;
        Self {
            spectra: [
                xx + other.spectra[0],
                yy.hull(Interval::ZERO) + other.spectra[1],
            ],
            mixed: self.mixed + other.mixed,
            gradient: self.gradient + other.gradient,
        }
    }
}

impl Tape {
    /// A multiple or a shift of a feature is part of φ, which so knows that the two move together.
    pub fn is_feature(&self, id: usize) -> bool {
        let nodes = &self.nodes;
        match (nodes[id].degree, nodes[id].op) {
            (1, Op::Input(..) | Op::Column(_) | Op::Dot(..)) => true,
            (1, Op::Add(a, b)) => nodes[a].degree == nodes[b].degree,
            (2, op @ Op::Dot(..)) => op.operands().all(|it| nodes[it].degree <= 1),
            _ => false,
        }
    }
}

pub(super) struct Row<'a> {
    pub tape: &'a Tape,
    /// The nodes of degree 0 and 1, as affine forms.
    forms: Jets,
    pub features: Vec<(usize, Feature)>,
    /// The nodes of φ.
    pub steps: Vec<usize>,
}

impl<'a> Row<'a> {
    /// `cells` are not read if the generator chooses the sample.
    pub fn new(tape: &'a Tape, cells: &[impl Copy + Into<Interval>]) -> Result<Self, Fault> {
        let mut row = Self {
            tape,
            forms: Self::forms(tape, cells)?,
            features: Vec::new(),
            steps: Vec::new(),
        };
        let mut is_needed = vec![false; tape.nodes.len()];
        is_needed[tape.output] = true;
        for (id, node) in tape.nodes.iter().enumerate().rev() {
            if !is_needed[id] {
                continue;
            }
            if let Some(feature) = row.feature(id) {
                row.features.push((id, feature));
                continue;
            }
            row.steps.push(id);
            match node.op {
                _ if node.degree == 0 => {}
                Op::Pick(first, count, index) => {
                    let picked = row.forms.picked(first, count, index);
                    is_needed[index] = true;
                    is_needed[picked.map_err(|flaw| (id, flaw))?] = true;
                }
                op => {
                    for operand in op.operands() {
                        is_needed[operand] = true;
                    }
                }
            }
        }
        row.steps.reverse();
        Ok(row)
    }

    fn forms(tape: &Tape, cells: &[impl Copy + Into<Interval>]) -> Result<Jets, Fault> {
        let starts = [0, tape.dim(Side::X), tape.dim(Side::X) + tape.dim(Side::Y)];
        let mut forms = Jets::new(tape);
        for (id, node) in tape.nodes.iter().enumerate() {
            forms.all[id] = match node.op {
                Op::Input(side, k) => Jet::variable(starts[side as usize] + k, Interval::ZERO),
                Op::Column(k) if node.degree == 1 => Jet::variable(starts[2] + k, Interval::ZERO),
                Op::Column(k) => Jet::constant(cells[k].into()),
                Op::Constant(value, _) => Jet::constant(value),
                _ => continue,
            };
        }
        for &id in tape.steps.iter().filter(|id| tape.nodes[**id].degree <= 1) {
            forms.compute(id, tape.nodes[id].op)?;
        }
        Ok(forms)
    }

    fn feature(&self, id: usize) -> Option<Feature> {
        let sets = &self.tape.sets;
        match self.tape.nodes[id].op {
            _ if !self.tape.is_feature(id) => None,
            Op::Dot(a, b, count) if self.tape.nodes[id].degree == 2 => {
                let starts = [a, b].into_iter().take(1 + usize::from(a != b));
                let vector =
                    |start: usize| AffineVector::new(&self.forms.all[start..start + count], sets);
                Some(Feature::product(starts.map(vector).collect()))
            }
            _ => Some(Feature::Linear(Affine::new(&self.forms.all[id], sets))),
        }
    }

    /// The range of each feature on X × Y.
    pub fn ranges(&self) -> Vec<Interval> {
        self.features
            .iter()
            .map(|it| it.1.range(&self.tape.sets))
            .collect()
    }

    pub fn work(&self) -> usize {
        self.forms.work
    }

    /// φ and its derivatives by the features, on a box.
    pub fn phi(&self, cell: &[Interval], work: &mut usize) -> Result<Jet, Fault> {
        Ok(self.jets(cell, work)?.swap_remove(self.tape.output))
    }

    /// The same for each node of φ.
    fn jets(&self, cell: &[Interval], work: &mut usize) -> Result<Vec<Jet>, Fault> {
        let mut jets = Jets::new(self.tape);
        for (index, ((id, _), values)) in self.features.iter().zip(cell).enumerate() {
            jets.all[*id] = match self.tape.nodes[*id].players {
                _ if !(jets.is_valid)(*values) => return Err((*id, Flaw::Overflow)),
                0 => Jet::constant(*values),
                _ => Jet::variable(index, *values),
            };
        }
        *work += jets.work;
        for &id in &self.steps {
            match self.tape.nodes[id].degree {
                0 => jets.all[id] = self.forms.all[id].clone(),
                _ => jets.compute(id, self.tape.nodes[id].op)?,
            }
        }
        *work += jets.work;
        Ok(jets.all)
    }

    /// ∇f = Σ φⱼ∇tⱼ and ∇²f = Σ φⱼₖ∇tⱼ∇tₖᵀ + Σ φⱼ∇²tⱼ. A `fine` bound also writes the blocks out.
    pub fn bounds(
        &self,
        cell: &[Interval],
        is_fine: bool,
        work: &mut usize,
    ) -> Result<Bounds, Fault> {
        let jets = self.jets(cell, work)?;
        let phi = &jets[self.tape.output];
        let arms = |j: usize| [0, 1].map(|side| self.features[j].1.arm(side, cell[j]));
        let mut hessian = Hessian::default();
        for &([j, k], c) in &phi.curvatures {
            hessian.add(c, arms(j), arms(k), j == k);
        }
        for &(j, c) in &phi.slopes {
            hessian.add_feature(c, &self.features[j].1);
        }

        let dims = Side::BOTH.map(|side| self.tape.dim(side));
        let gradient = |side: usize| {
            let mut fixed = vec![Interval::ZERO; dims[side]];
            let mut moving = Interval::ZERO;
            let mut by_lengths = Interval::ZERO;
            for &(j, c) in &phi.slopes {
                let arm = arms(j)[side];
                if arm.is_fixed {
                    by_lengths = by_lengths + c.abs() * arm.length;
                    for it in arm.entries {
                        fixed[it.0] = fixed[it.0] + c * it.1;
                    }
                } else {
                    moving = moving + c.abs() * arm.length;
                }
            }
            length(fixed.into_iter()).min(by_lengths) + moving
        };
        let terms = hessian.diagonal.iter().flatten().chain(&hessian.mixed);
        for arm in terms.flat_map(|it| it.arms) {
            *work += arm.entries.len();
        }
        Ok(Bounds {
            spectra: [0, 1].map(|side| {
                let work = is_fine.then_some(&mut *work);
                let spectrum = blocks::spectrum(&hessian.diagonal[side], dims[side], work);
                self.composed_spectrum(side, cell, &jets)
                    .map_or(spectrum, |it| it.meet(spectrum))
            }),
            mixed: blocks::mixed_norm(&hessian.mixed, dims, is_fine.then_some(work)),
            gradient: length([0, 1].into_iter().map(gradient)),
        })
    }
}

#[derive(Default)]
pub(super) struct Hessian<'a> {
    pub diagonal: [Vec<Outer<'a>>; 2],
    mixed: Vec<Outer<'a>>,
}

impl<'a> Hessian<'a> {
    /// Adds c times that of a feature.
    pub fn add_feature(&mut self, c: Interval, feature: &'a Feature) {
        let Feature::Product(vectors, _) = feature else {
            return;
        };
        let is_square = vectors.len() == 1;
        let c = if is_square { 2.0 * c } else { c };
        let [u, v] = [&vectors[0], &vectors[vectors.len() - 1]];
        for (a, b) in u.entries.iter().zip(&v.entries) {
            self.add(c, [a.arm(0), a.arm(1)], [b.arm(0), b.arm(1)], is_square);
        }
    }

    /// Adds c·aaᵀ, or c(abᵀ + baᵀ), for vectors with a part for each player.
    fn add(&mut self, c: Interval, a: [Arm<'a>; 2], b: [Arm<'a>; 2], is_square: bool) {
        let outer = |arms, is_square| Outer::new(c, arms, is_square);
        for side in 0..2 {
            self.diagonal[side].extend(outer([a[side], b[side]], is_square));
        }
        self.mixed.extend(outer([a[0], b[1]], false));
        if !is_square {
            self.mixed.extend(outer([b[0], a[1]], false));
        }
    }
}

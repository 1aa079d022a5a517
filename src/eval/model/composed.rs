//! The eigenvalues of a block on the diagonal, node by node. The entries of ∇²g(t) hide that g″∇t∇tᵀ has one sign.
//! Here it stays, so a concave function of what is linear in y is concave, however x enters.

use super::blocks;
use super::features::{Hessian, Row};
use super::jet::Jet;
use super::tape::Op;
use minimax_check_core::enclosure::{Interval, Side};

impl Row<'_> {
    /// From the jets of φ on a box. None unless a function is taken of a term that is curved in the features.
    pub fn composed_spectrum(
        &self,
        side: usize,
        cell: &[Interval],
        jets: &[Jet],
    ) -> Option<Interval> {
        let nodes = &self.tape.nodes;
        let is_composed =
            |id: &usize| matches!(nodes[*id].op, Op::Apply(_, t) if !jets[t].curvatures.is_empty());
        self.steps.iter().any(is_composed).then_some(())?;

        let mut spectra = vec![Interval::ZERO; nodes.len()];
        for (id, feature) in &self.features {
            let mut hessian = Hessian::default();
            hessian.add_feature(Interval::ONE, feature);
            if !hessian.diagonal[side].is_empty() {
                let dim = self.tape.dim(Side::BOTH[side]);
                spectra[*id] = blocks::spectrum(&hessian.diagonal[side], dim, None);
            }
        }
        // From 0 to the length of a node's gradient.
        let steep = |id: usize| {
            let term = |&(j, c): &(usize, Interval)| {
                c.abs() * self.features[j].1.arm(side, cell[j]).length
            };
            jets[id]
                .slopes
                .iter()
                .map(term)
                .sum::<Interval>()
                .hull(Interval::ZERO)
        };
        for &id in self.steps.iter().filter(|id| nodes[**id].degree > 1) {
            // ∇²(ab) = a∇²b + b∇²a + ∇a∇bᵀ + ∇b∇aᵀ
            let product = |a: usize, b: usize| {
                let cross = 2.0 * steep(a) * steep(b);
                let cross = if a == b { cross } else { cross.hull(-cross) };
                jets[a].value * spectra[b] + jets[b].value * spectra[a] + cross
            };
            spectra[id] = match nodes[id].op {
                Op::Copy(a) => spectra[a],
                Op::Add(a, b) => spectra[a] + spectra[b],
                Op::Multiply(a, b) => product(a, b),
                Op::Dot(a, b, count) => (0..count).map(|k| product(a + k, b + k)).sum(),
                Op::Pick(first, _, index) => spectra[first + jets[index].value.lo() as usize - 1],
                Op::Apply(function, a) => {
                    let t = jets[a].value;
                    function.slope(t) * spectra[a]
                        + function.second_derivative(t) * steep(a).square()
                }
                Op::Input(..) | Op::Column(_) | Op::Constant(..) => Interval::ZERO,
            };
        }
        Some(spectra[self.tape.output]).filter(|it| it.is_defined())
    }
}

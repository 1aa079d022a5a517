//! The constants that only some claims ask for. Each is derived when it is first needed.

use super::cover;
use super::data::Data;
use super::field::Field;
use super::formula::Frame;
use super::hessian::check_concave;
use super::kind::ObjectiveKind;
use super::monotone::cocoercivity;
use super::valley::Valley;
use crate::enclosure::Interval;
use std::sync::OnceLock;

/// With more atoms than this, a variance is bounded from one of them, and not from all pairs.
const PAIRED_ATOMS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Derived {
    ell: OnceLock<f64>,
    sigma: OnceLock<f64>,
    nonconvexity: OnceLock<Option<f64>>,
    is_concave: OnceLock<bool>,
    blocks: OnceLock<[f64; 3]>,
    valley: OnceLock<Option<Valley>>,
    cocoercivity: OnceLock<Option<f64>>,
}

impl Derived {
    /// The Hessian is the sum of its diagonal blocks and of the others, so its norm is at most 2L.
    /// It is at least each block's, so a constant below L is raised to L.
    pub fn ell(&self, data: &Data, L: f64) -> f64 {
        let of_atom = |atom| {
            let bound = data.objective.joint_curvature(atom, data.frame());
            bound.map_or(f64::NAN, Interval::hi).min(2.0 * L)
        };
        *self
            .ell
            .get_or_init(|| data.atoms.iter().map(of_atom).fold(L, f64::max))
    }

    /// It is infinite if no bound is known.
    pub fn sigma(&self, data: &Data, total: Interval, G: Interval) -> f64 {
        if let Some(sigma) = self.sigma.get() {
            return *sigma;
        }
        // A table's is derived on all threads, and one that waits for them may be given a job that
        // asks for σ. So no lock is held meanwhile.
        let own = data.objective.deviation(&data.atoms);
        let sigma = own.unwrap_or_else(|| {
            let atoms = Vec::from_iter(&data.atoms);
            cover::greatest_norm(data.frame(), &atoms, |it| variance(data, it, total)).sqrt()
        });
        *self
            .sigma
            .get_or_init(|| f64::INFINITY.min(sigma.hi()).min(G.hi()))
    }

    pub fn is_concave(&self, data: &Data) -> bool {
        let all = || {
            data.atoms
                .iter()
                .all(|it| check_concave(it, data.frame()).is_ok())
        };
        match data.objective {
            ObjectiveKind::Operator => false,
            ObjectiveKind::Family if !data.is_concave => *self.is_concave.get_or_init(all),
            _ => true,
        }
    }

    /// Bounds on the xx, xy and yy blocks of each atom's Hessian. L is one for each.
    pub fn blocks(&self, data: &Data, L: f64) -> [f64; 3] {
        if data.objective != ObjectiveKind::Family {
            return [L; 3];
        }
        let d = data.x_set.dim();
        let [x, y] = [0..d, d..d + data.y_set.dim()];
        let derive = || {
            let mut blocks = [Interval::ZERO; 3];
            for atom in &data.atoms {
                let jacobians = Field::of_atom(data.frame(), atom).jacobians();
                for (bound, (rows, columns)) in
                    blocks.iter_mut().zip([(&x, &x), (&x, &y), (&y, &y)])
                {
                    *bound = bound.max(jacobians.block_norm(rows.clone(), columns.clone()));
                }
            }
            blocks.map(|it| L.min(it.hi()))
        };
        *self.blocks.get_or_init(derive)
    }

    pub fn valley(&self, data: &Data) -> Option<&Valley> {
        self.valley.get_or_init(|| Valley::of(data)).as_ref()
    }

    /// It is ℓ at least.
    pub fn cocoercivity(&self, data: &Data, ell: f64) -> Option<f64> {
        data.objective.definition().is_none().then_some(())?;
        let derive = || cocoercivity(&data.atoms, data.frame(), ell);
        *self.cocoercivity.get_or_init(derive)
    }

    /// The greatest of the atoms'.
    pub fn nonconvexity(&self, data: &Data) -> Option<f64> {
        *self.nonconvexity.get_or_init(|| {
            let mut atoms = data.atoms.iter().filter(|atom| atom.weight > 0.0);
            atoms.try_fold(0.0, |most: f64, atom| {
                Some(most.max(data.objective.nonconvexity(atom, data.frame())?))
            })
        })
    }
}

/// It is Σ pᵢpⱼ‖gᵢ − gⱼ‖² over the pairs i < j. It is also at most the mean square distance from any one
/// gradient.
fn variance(data: &Data, frame: Frame, total: Interval) -> Interval {
    let atoms: Vec<_> = data.atoms.iter().filter(|it| it.weight > 0.0).collect();
    let chance = |i: usize| atoms[i].weight / total;
    let squared = |i: usize, j: usize| {
        let distance = data
            .objective
            .gradient_distance([atoms[i], atoms[j]], frame);
        distance.unwrap_or(Interval::UNDEFINED).square()
    };
    if atoms.len() <= PAIRED_ATOMS {
        let pairs = (0..atoms.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        pairs
            .map(|(i, j)| chance(i) * chance(j) * squared(i, j))
            .sum()
    } else {
        (1..atoms.len()).map(|j| chance(j) * squared(0, j)).sum()
    }
}

//! f = xᵀ·xy·y + ⟨a, x⟩ + ⟨b, y⟩

use crate::explore::parts::{Part, Units};
use crate::explore::random::Random;
use crate::explore::tuning::classes::COUPLED;
use minimax_check_core::dense;
use minimax_check_core::objective::Data;
use rand::RngExt;

pub(super) fn draw(data: &mut Data, L: f64, rng: &mut Random) {
    let is_coupled = data
        .atoms
        .iter()
        .any(|it| dense::largest(&it.xy.entries) > 0.0);
    if is_coupled || !rng.random_bool(COUPLED) {
        return;
    }
    let units = Units {
        dims: [data.x_set.dim(), data.y_set.dim()],
        max_norms: [1.0; 2],
        curvature: L,
        gradient: L,
    };
    for atom in &mut data.atoms {
        units.draw(Part::Xy, atom, rng);
    }
}

pub(super) fn conform(data: &mut Data) {
    (data.mu, data.mu_x) = (0.0, 0.0);
    for atom in &mut data.atoms {
        atom.xx.entries.fill(0.0);
        atom.couplings.clear();
        atom.penalties.clear();
    }
}

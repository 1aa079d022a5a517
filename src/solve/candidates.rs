//! The solvers, as the core asks for them.

use crate::equilibrium::equilibrium;
use crate::maximize::{maximize, minimize};
use crate::saddle::saddle;
use crate::settings::Settings;
use minimax_check_core::dense::Coords;
use minimax_check_core::minimax::{Assembled, Candidates, Pair};

impl Candidates for Settings {
    fn maximize(&self, objective: Assembled, x: &[f64], y: &mut Coords) -> usize {
        maximize(objective, x, y, *self)
    }

    fn minimize(&self, objective: Assembled, y: &[f64], x: &mut Coords) -> usize {
        minimize(objective, y, x)
    }

    fn prox(&self, objective: Assembled, lambda: f64, x: &[f64], pair: &mut Pair) -> usize {
        saddle(objective, lambda, x, pair, *self)
    }

    fn saddle(
        &self,
        objective: Assembled,
        pair: &mut Pair,
        is_done: &dyn Fn(&Pair) -> bool,
    ) -> usize {
        equilibrium(objective, pair, is_done)
    }
}

//! The one place where trusted code names a solver. It is asked for candidates only.

use minimax_check_core::minimax::{Candidates, Mode};
use minimax_check_solve::Settings;

pub(crate) const SOLVER: &dyn Candidates = &Settings::DEFAULT;

pub(crate) fn plain_mode() -> Mode<'static> {
    Mode::new(SOLVER)
}

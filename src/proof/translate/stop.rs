//! Why a claim was not lifted.

use crate::algebra::Cut;
use minimax_check_lang::syntax::Span;

#[derive(Clone, Debug)]
pub enum Stop {
    /// The prover does not understand what stands here.
    Unsupported(Span, &'static str),
    /// A sign, or a divisor, is known only on the parts of this cut.
    Cut(Cut),
    /// This `abs`, `min` or `max`, counted from the first, is known once its argument is chosen.
    Branch(usize),
    /// This divides by 0 on the whole region.
    Undefined(Span),
}

pub(crate) type Lifted<T> = Result<T, Stop>;

pub(crate) fn unsupported<T>(span: Span, reason: &'static str) -> Lifted<T> {
    Err(Stop::Unsupported(span, reason))
}

impl Stop {
    pub(crate) fn cut_or(cut: Option<Cut>, span: Span, reason: &'static str) -> Self {
        cut.map_or(Self::Unsupported(span, reason), Self::Cut)
    }
}

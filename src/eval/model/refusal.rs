//! Why a model has no constants, in words that point into its text.

use super::compile::Program;
use super::constants::Refusal;
use super::jet::Flaw;
use super::tape::{Op, Tape, only};
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::error::Error;
use minimax_check_core::limits;
use minimax_check_core::objective::Function;
use minimax_check_lang::syntax::{Fault, ModelStatement};

impl Program {
    pub(super) fn refusal(
        &self,
        tape: &Tape,
        has_rows: bool,
        (row, (node, flaw)): Refusal,
    ) -> Error {
        let node = &tape.nodes[node];
        let range = |it: Interval| match it.lo() == it.hi() {
            true => format!("is {}", it.lo()),
            false => format!("is only known to lie in [{:.4}, {:.4}]", it.lo(), it.hi()),
        };
        let (mut message, advice) = match flaw {
            Flaw::Undefined(t) if matches!(node.op, Op::Apply(Function::TimesLog, _)) => (
                format!("this entropy is not smooth on X × Y: an entry {}", range(t)),
                "keep its entries above 0. On a simplex, f may also have one term `tau * entropy(y)` with a number tau > 0".into(),
            ),
            Flaw::Undefined(_) if self.has_row_weights && node.players == only(Side::Y) && matches!(node.op, Op::Apply(Function::Log, _)) => (
                "this logarithm may be undefined on Y".into(),
                "minus the KL divergence from a column `prior` is `entropy(y) + rows * y[row] * log(prior)`".into(),
            ),
            Flaw::Undefined(t) => (
                "this term may be undefined, or too large, on X × Y".into(),
                format!("its argument {}", range(t)),
            ),
            Flaw::Kink(t) => (
                "this term may not be smooth on X × Y".into(),
                format!(
                    "its argument {}; a norm is smooth once it is squared",
                    range(t)
                ),
            ),
            Flaw::Index(value, count) => (
                format!(
                    "this index {}, but it must be a whole number from 1 to {count}",
                    range(value)
                ),
                "entries count from 1: for a column that starts at 0 write `y[group + 1]`".into(),
            ),
            Flaw::Overflow => (
                "this term is too large for a float on X × Y".into(),
                "scale the data, or the sets".into(),
            ),
            Flaw::TooDense => (
                format!(
                    "the derivatives of this term are past the limit of {} numbers for a row, or {} for all",
                    limits::DERIVATIVES,
                    limits::MODEL_WORK
                ),
                "take fewer rows, or fewer terms".into(),
            ),
        };
        if has_rows && (node.varies || self.parts.is_none()) && !matches!(flaw, Flaw::TooDense) {
            message = format!("row {}: {message}", row + 1);
        }
        self.text.document.error(Fault {
            span: node.span,
            message,
            advice,
        })
    }

    pub(super) fn doubt(&self, top: f64) -> Error {
        let is_f = |it: &&(ModelStatement, _)| matches!(it.0, ModelStatement::Objective(_));
        let advice = match self.can_be_audited() {
            true => {
                "if you know that it is, add `declare mu = 0`, or its modulus. That is then audited, and marked in every result"
            }
            false => "write each term as a concave function of what is linear in y",
        };
        self.text.document.error(Fault {
            span: self.text.statements.iter().find(is_f).map_or((0, 0), |it| it.1),
            message: format!("f cannot be certified to be concave in y: its curvature is only known to be at most {top:.3e}"),
            advice: advice.into(),
        })
    }

    pub(super) fn can_be_audited(&self) -> bool {
        self.entropy.is_none() && self.parts.is_none() && !self.tape.is_unbounded()
    }
}

//! The names of the rules of a proof in steps.

use crate::syntax::ProofLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Leaf,
    Arithmetic,
    Mean,
    Supremum,
    Exchange,
    Induction,
    Cases,
    McDiarmid,
    Covering,
    Hessian,
}

impl Rule {
    pub const ALL: [(&str, Self); 10] = [
        ("leaf", Self::Leaf),
        ("arithmetic", Self::Arithmetic),
        ("mean", Self::Mean),
        ("supremum", Self::Supremum),
        ("exchange", Self::Exchange),
        ("induction", Self::Induction),
        ("cases", Self::Cases),
        ("mcdiarmid", Self::McDiarmid),
        ("covering", Self::Covering),
        ("hessian", Self::Hessian),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(super) fn is_named_in(self, line: &ProofLine) -> bool {
        let mut names = line.citations.iter().map(|it| &it.name.text);
        names.any(|it| it.eq_ignore_ascii_case(self.name()))
    }

    /// Whether it is a classical theorem, which is taken on trust.
    pub fn is_cited(self) -> bool {
        matches!(self, Self::McDiarmid | Self::Covering | Self::Hessian)
    }
}

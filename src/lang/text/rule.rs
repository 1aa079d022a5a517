//! The names of the rules of a proof in steps.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Leaf,
    Arithmetic,
    Mean,
    Supremum,
    Exchange,
    Induction,
    McDiarmid,
    Covering,
    Hessian,
}

impl Rule {
    pub const ALL: [(&str, Self); 9] = [
        ("leaf", Self::Leaf),
        ("arithmetic", Self::Arithmetic),
        ("mean", Self::Mean),
        ("supremum", Self::Supremum),
        ("exchange", Self::Exchange),
        ("induction", Self::Induction),
        ("mcdiarmid", Self::McDiarmid),
        ("covering", Self::Covering),
        ("hessian", Self::Hessian),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether it is a classical theorem, which is taken on trust.
    pub fn is_cited(self) -> bool {
        matches!(self, Self::McDiarmid | Self::Covering | Self::Hessian)
    }
}

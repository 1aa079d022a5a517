//! How a claim came out. Every output takes its word, its colour and its exit status from here.

use crate::claim::Claim;
use minimax_check_eval::claim::Property;

/// How the run of a claim came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It has a proof that was checked exactly, and no case violated it.
    Proved,
    /// It was tested, and no case violated it.
    Held,
    /// No case violated it, but too few were decided to say that it held.
    Undecided,
    /// A case violates it.
    Refuted,
    /// It is a step of the paper that is false as printed, and a case violates it as expected.
    FalseAsPrinted,
    /// It is a [misreading](Claim::is_misreading) of the paper, and a case violates it as expected.
    Misread,
    /// It was expected to be refuted, and was not.
    NotRefuted,
}

impl Outcome {
    /// The outcome of a claim that a case violates.
    pub fn of_violation(claim: &Claim) -> Self {
        match claim.is_false_as_printed() {
            true if claim.is_misreading() => Self::Misread,
            true => Self::FalseAsPrinted,
            false => Self::Refuted,
        }
    }

    /// `is_whole` says whether the run went to its end on generated problems. Else a false step may
    /// well hold.
    pub(super) fn without_violation(claim: &Property, is_in_doubt: bool, is_whole: bool) -> Self {
        match is_in_doubt {
            _ if claim.is_false_as_printed() && is_whole => Self::NotRefuted,
            true => Self::Undecided,
            false => Self::Held,
        }
    }

    /// Whether this is against what was expected of the claim.
    pub fn is_unexpected(self) -> bool {
        matches!(self, Self::Refuted | Self::NotRefuted)
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Held => "held",
            Self::Undecided => "undecided",
            Self::Refuted => "refuted",
            Self::FalseAsPrinted => "false as printed",
            Self::Misread => "misread",
            Self::NotRefuted => "not refuted",
        })
    }
}

/// An outcome serialises as "proved", "held", "undecided" or "refuted", whatever was expected.
impl serde::Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(match self {
            Self::FalseAsPrinted | Self::Misread => &Self::Refuted,
            Self::NotRefuted => &Self::Held,
            plain => plain,
        })
    }
}

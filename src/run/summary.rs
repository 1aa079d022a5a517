//! What a run found.

use super::example::Example;
use super::outcome::Outcome;
use super::proof::Proof;
use super::step::Step;
use crate::claim::Claim;
use minimax_check_search::explore::Sizes;
use std::collections::BTreeMap;

/// The result of [`Check::verify`](crate::Check::verify). The counts and `max_ratio` are of the
/// random cases.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The claim's id.
    pub id: String,
    /// "holds", or "refuted" for a step that is false as printed.
    pub expect: &'static str,
    /// How it was [read](crate::Claim::reading).
    pub reading: String,
    /// How the claim came out.
    pub outcome: Outcome,
    /// The sum of the four verdicts. Skipped cases are not in it.
    pub cases: usize,
    /// The cases with the verdict [`Holds`](crate::Verdict::Holds).
    pub holds: usize,
    /// The cases with the verdict [`Tight`](crate::Verdict::Tight).
    pub tight: usize,
    /// The cases with the verdict [`Undecided`](crate::Verdict::Undecided).
    pub undecided: usize,
    /// The cases with the verdict [`Violated`](crate::Verdict::Violated).
    pub violated: usize,
    /// The cases that missed a hypothesis.
    pub skipped: usize,
    /// Why one of them was skipped.
    pub skip_reason: Option<String>,
    /// The cases whose verdict rests on sampling. All others are exact.
    pub sampled: usize,
    /// The largest lhs.lo/rhs.hi.
    pub max_ratio: Option<f64>,
    /// The largest that the search found.
    pub search_ratio: Option<f64>,
    /// The evaluations that the search made.
    pub evaluations: usize,
    /// The shares of the cases that were `merely_concave`, `nonconvex`, `non_quadratic`,
    /// `active_x`, `active_y` and `high_dimensional`. Active means that a solution or a given point
    /// was on the boundary. Where the claim's class has them, there are also `not_concave`, `no_gradient`,
    /// `not_monotone` and `many_solutions`, and a share that means nothing in it is left out.
    pub coverage: BTreeMap<&'static str, f64>,
    /// The largest `dim`, `atoms`, `n` and `T` of a case that was decided, random or of the search.
    pub reached: BTreeMap<&'static str, usize>,
    /// For a claim of the paper whose bound often lies above a trivial one, the share of those
    /// cases on which it lay below.
    pub biting: Option<f64>,
    /// How the random cases of a costly claim were smaller than those of a pointwise one.
    pub sizes: Option<String>,
    /// Whether L, μ and G were declared by the author of the objective and audited, and not
    /// derived.
    pub declared_constants: bool,
    /// Why the run could not decide the claim, if it could not.
    pub doubt: Option<String>,
    /// For a claim that held, the reasons to trust that less, as sentences.
    pub warnings: Vec<String>,
    /// Whether the run came out against what was expected of the claim.
    pub unexpected: bool,
    /// The shrunk counterexample, from the random cases or the search.
    pub counterexample: Option<Example>,
    /// The proof, if the outcome is [`Proved`](Outcome::Proved).
    pub proof: Option<Proof>,
    /// The steps of its `proof`, each tested as a claim. One that is refuted does not refute the claim, but is
    /// [`unexpected`](Self::unexpected).
    pub steps: Vec<Step>,
    /// Why its `proof` does not prove it.
    pub open: Option<String>,
    /// The classical theorems that its proof rests on.
    pub cites: Vec<String>,
    /// After [`verify_hypotheses`](crate::Check::verify_hypotheses), how it came out with each assumption
    /// dropped or weakened in turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weakened: Option<Vec<Weakened>>,
}

impl Summary {
    /// How far the run looked, in a few words, such as "to dim 8, 4 atoms, n = 100000".
    pub fn extent(&self) -> String {
        let size = |name: &str| {
            let size = self.reached.get(name)?;
            Some(match name {
                "dim" => format!("to dim {size}"),
                "atoms" => format!("{size} atom{}", if *size == 1 { "" } else { "s" }),
                _ => format!("{name} = {size}"),
            })
        };
        let mut parts = Vec::from_iter(Sizes::NAMES.into_iter().filter_map(size));
        if let Some(share) = self.biting {
            parts.push(format!("bound not trivial on {:.0}%", 100.0 * share));
        }
        parts.join(", ")
    }
}

/// How a claim came out with one assumption dropped or weakened.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Weakened {
    /// What the claim assumes.
    pub assumption: String,
    /// What stands in its place, or "none".
    pub to: String,
    /// Of the weaker claim. If that is refuted, the assumption is needed.
    pub outcome: Outcome,
    /// Why it is undecided, as where a word of the claim has no meaning in the larger class.
    pub doubt: Option<String>,
    /// The weaker claim, in the language.
    pub text: Option<String>,
    /// Its shrunk counterexample.
    pub counterexample: Option<Example>,
    /// The weaker claim.
    #[serde(skip)]
    pub claim: Option<Claim>,
}

/// The result of [`Check::tighten`](crate::Check::tighten).
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Tightest {
    /// The claim's id.
    pub id: String,
    /// The evaluations that the search made.
    pub evaluations: usize,
    /// The largest certified lhs.lo/rhs.hi that it found.
    pub ratio: Option<f64>,
    /// The case with that ratio. None if every case was skipped.
    pub best: Option<Example>,
    /// For a claim with an [unknown](crate::Claim::unknown), the bound on it. There is then no ratio.
    pub find: Option<Threshold>,
    /// For `find greatest` or `least`, the value at which the claim is [proved](crate::Proof::found). The sharp
    /// value lies between that and the bound.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub found: BTreeMap<String, String>,
    /// The reasons why the ratio may say little, as sentences.
    pub warnings: Vec<String>,
    /// As in a [`Summary`].
    pub declared_constants: bool,
}

/// A bound on the unknown of a claim. For `find C` the case that gives it refutes every value beyond it, and
/// for `find greatest` or `least` the value itself.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Threshold {
    /// The name of the unknown.
    pub name: String,
    /// "least" if it bounds the unknown from below, and "greatest" if from above.
    pub side: &'static str,
    /// The bound.
    pub value: f64,
}

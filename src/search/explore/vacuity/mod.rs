//! Whether any numbers meet the ranges and the hypotheses of a claim. One that none meet is vacuous.
//!
//! A norm, a value of f and the like count as free numbers here, which can only make it easier to meet
//! them. The search is a random walk that mends one broken condition at a time.

mod conditions;
mod walk;

use conditions::{Conditions, Reason};
use minimax_check_lang::syntax::Span;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::Graph;
use walk::{Met, Walk};

/// The ranges and hypotheses for which no numbers were found together. None of them can be spared.
#[derive(Default)]
pub struct Conflict {
    places: Vec<Span>,
    /// What always holds, and has a part in it.
    standing: Vec<&'static str>,
}

impl Conflict {
    pub fn of(graph: &Graph) -> Option<Self> {
        let conditions = Conditions::new(graph);
        let mut walk = Walk::new(&conditions);
        let mut reasons = conditions.reasons();
        if walk.meets(&reasons) == Met::Yes {
            return None;
        }
        for reason in reasons.clone() {
            let others = Vec::from_iter(reasons.iter().copied().filter(|it| *it != reason));
            if walk.meets(&others) == Met::Never {
                reasons = others;
            }
        }
        let mut conflict = Self::default();
        for reason in reasons {
            match reason {
                Reason::Typed(span) => conflict.places.push(span),
                Reason::Standing(fact) => conflict.standing.push(fact),
            }
        }
        (!conflict.places.is_empty()).then_some(conflict)
    }

    /// Marks the last of them, and names the others.
    pub fn show(&self, written: &Written, message: &str) -> String {
        let (last, earlier) = self.places.split_last().expect("it has a place");
        let earlier = earlier.iter().map(|it| format!("`{}`", written.typed(*it)));
        let earlier = Vec::from_iter(earlier).join(" and ");
        let given = match &self.standing[..] {
            [] => String::new(),
            facts => format!(", given that {}", facts.join(" and ")),
        };
        let advice = match earlier.is_empty() {
            true => format!(
                "this seems to be empty: no number was found that meets it{given}. Change or drop it"
            ),
            false => format!(
                "this and {earlier} seem to contradict each other{given}. Change or drop one of them"
            ),
        };
        written.mark(*last, message, &advice)
    }
}

//! The rule `cases`: what two claims both give, if one or the other applies.

use super::conditions::Prover;
use super::frame::Frame;
use super::known::Known;
use super::reading::{Condition, Need};
use minimax_check_lang::text::Rule;

/// The links of an instance of a claim. They hold wherever one of its hypotheses does, which is not shown.
pub struct Case {
    pub(super) hypothesis: Option<Need>,
    pub(super) links: Vec<Known>,
}

impl Case {
    /// Its links, if it needs no hypothesis after all.
    pub fn always(&self) -> Option<&[Known]> {
        self.hypothesis.is_none().then_some(&self.links)
    }
}

impl Frame {
    /// The links that both have. None unless it is shown that one of the two hypotheses holds: a ≥ 0 or
    /// b ≥ 0 if a + b ≥ 0, and one of them may be strict.
    pub fn either(&self, [first, second]: [&Case; 2], prover: Prover) -> Option<Vec<Known>> {
        let excess = |case: &Case| match &case.hypothesis.as_ref()?.condition {
            Condition::AtLeastZero(it) => Some((it.clone(), false)),
            Condition::AboveZero(it) => Some((it.clone(), true)),
            _ => None,
        };
        let [(a, is_strict), (b, is_also_strict)] = [excess(first)?, excess(second)?];
        let cover = Need {
            condition: Condition::above(a + &b, !(is_strict && is_also_strict)),
            under: Vec::new(),
            ..*first.hypothesis.as_ref()?
        };
        self.shows(&cover, prover).then_some(())?;
        let shared = |link: &Known| {
            let same = second
                .links
                .iter()
                .find(|it| self.expect(it, &link.value).is_ok())?;
            Some(Known::new(link.value.clone(), &[link, same]).by(Rule::Cases))
        };
        Some(first.links.iter().flat_map(shared).collect())
    }
}

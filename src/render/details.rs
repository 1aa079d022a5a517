//! The hypotheses, the `let`s and the draws of a claim on one case.

use super::numeral::{approximately, equals, listed, tuple, within};
use minimax_check_eval::interpret::{Details, Shown};
use minimax_check_lang::row;
use minimax_check_lang::text::{Phrase, Written};

pub(super) fn value(shown: &Shown) -> Phrase {
    match shown {
        Shown::TooWide => Phrase::prose("(too wide)"),
        Shown::Nothing => row![],
        Shown::Number(number) => within(*number),
        Shown::Parts(parts) => tuple(parts.iter().map(|it| approximately(&it.1))),
    }
}

/// `atoms` says what each atom is called.
pub(super) fn lines(written: &Written, details: &Details, atoms: &[Phrase]) -> Vec<Phrase> {
    let mut lines = Vec::new();
    for (span, left, comparison, right) in &details.hypotheses {
        if let Some((_, phrase)) = written.typeset.hypotheses.iter().find(|it| it.0 == *span) {
            let symbol = format!(" {} ", comparison.symbol());
            let is_met = Phrase::prose(" is met: ");
            lines.push(row![phrase, is_met, within(*left), symbol, within(*right)]);
        }
    }
    lines.extend(draws(details, atoms));
    for (name, shown) in &details.lets {
        match shown {
            Shown::Nothing => {}
            Shown::Number(number) => lines.push(row![Phrase::name(name), equals(*number)]),
            _ => lines.push(row![Phrase::name(name), " ≈ ", value(shown)]),
        }
    }
    lines
}

pub(super) fn draws(details: &Details, atoms: &[Phrase]) -> Option<Phrase> {
    let words = Phrase::prose;
    let gives = |[atom, other]: [usize; 2]| match atom == other {
        true => row![words(" gives "), &atoms[atom]],
        false => Phrase::fill(
            " gives {} (in S2, {}$)$",
            [atom, other].map(|it| atoms[it].clone()),
        ),
    };
    let [first, others @ ..] = &details.draws[..] else {
        return None;
    };
    let each = details.draws.iter().map(|it| row![&*it.0, gives(it.1)]);
    let list = match !others.is_empty() && others.iter().all(|it| it.1 == first.1) {
        true => row![words("each draw"), gives(first.1)],
        false => listed(each),
    };
    let lead = details.is_one_run.then(|| words("in one of the runs, "));
    (atoms.len() > 1).then(|| row![lead.unwrap_or_default(), list])
}

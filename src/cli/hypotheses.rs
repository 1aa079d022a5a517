//! What `verify --hypotheses` adds for a claim.

use super::args::Show;
use super::table::{heading, indented, table};
use minimax_check::{Outcome, Summary, Weakened};

fn row(it: &Weakened) -> Vec<String> {
    let doubt = it.doubt.as_deref().and_then(|it| it.lines().next());
    let result = match it.outcome {
        Outcome::Refuted => "refuted: it is needed".into(),
        Outcome::Proved => "proved: this is enough".into(),
        Outcome::Held => "held: this may be enough".into(),
        outcome => format!(
            "{outcome}: {}",
            doubt.unwrap_or("too few cases were decided")
        ),
    };
    vec![it.assumption.clone(), it.to.clone(), result]
}

/// `scale` is that of the run, which a replay needs.
pub fn listing(summary: &Summary, show: &Show, scale: f64, errors: &mut Vec<String>) -> String {
    let id = &summary.id;
    let all = match &summary.weakened {
        Some(_) if summary.counterexample.is_some() => return String::new(),
        Some(all) if all.is_empty() => {
            return format!("\n{id} has no assumption that can be weakened.\n");
        }
        Some(all) => all,
        None => return String::new(),
    };
    let mut rows = heading(&["assumption", "weakened to", "result"]);
    rows.extend(all.iter().map(row));
    let mut text = format!(
        "\nThe hypotheses of {id}:\n{}",
        indented(&table(&rows, 0..0))
    );
    for it in all {
        if let Some((claim, example)) = it.claim.as_ref().zip(it.counterexample.as_ref()) {
            text += &format!(
                "\nWith `{}` weakened to `{}`: {}\n",
                it.assumption,
                it.to,
                claim.statement()
            );
            if ["for μ₁ in", "for μ₂ in"]
                .iter()
                .any(|it| claim.statement().contains(it))
            {
                text += "    The relation keeps a number in place of the modulus, which the problem need not have.\n";
            }
            text += &show.present(claim, example, scale, errors);
        }
    }
    text
}

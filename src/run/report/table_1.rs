//! The paper's Table 1, with the claims and studies behind each cell.

use super::{anchor, digits, outcome};
use crate::claim::Claim;
use crate::run::{Rate, Summary};

/// A bound as the paper states it, where it does, and the ids of the claims and studies behind it.
type Cell = (&'static str, &'static str, &'static [&'static str]);

const ROWS: [(&str, [Cell; 2]); 3] = [
    (
        "Uniform convergence",
        [
            (
                "Õ(κ√(d/n))",
                "Theorem 3.1",
                &[
                    "uniform-convergence-ncsc",
                    "net-reduction",
                    "expected-gradient-gap",
                    "gradient-gap-subgaussian",
                    "uniform-ncsc-n",
                    "uniform-ncsc-kappa",
                ],
            ),
            (
                "Õ((d/n)<sup>1/4</sup>)",
                "Theorem 3.2",
                &[
                    "uniform-convergence-ncc",
                    "regularization-gap",
                    "saddle-concentration",
                    "prox-gap-subgaussian",
                    "uniform-ncc-n",
                    "regularization-gap-nu",
                ],
            ),
        ],
    ),
    (
        "Stability of SGDA",
        [
            (
                "O(κ<sup>1+ζ₁</sup>(T<sup>1−ζ₁</sup>/n + 1/√n))",
                "Corollary 4.1",
                &[
                    "sgda-generalization-ncsc",
                    "stability-generalization-ncsc",
                    "sgda-first-moment-ncsc",
                    "sgda-stability-ncsc-printed",
                    "maximizer-stability-n",
                ],
            ),
            (
                "O((T<sup>1−ζ₂</sup>/n)<sup>1/6</sup> + n<sup>−1/8</sup>)",
                "Corollary 4.2, for steps in a constant ratio",
                &[
                    "sgda-generalization-ncc",
                    "stability-generalization-ncc",
                    "sgda-first-moment-ncc",
                    "sgda-stability-ncc-printed",
                    "sgda-first-moment-n",
                    "sgda-second-moment-n",
                ],
            ),
        ],
    ),
    (
        "Stability of sampling-determined algorithms",
        [
            (
                "O(κ(√(T/n) + 1/√n))",
                "Corollary 4.3",
                &["sampling-generalization-ncsc", "sampling-generalization-ncsc-sharp", "sampling-gradient-stability"],
            ),
            (
                "O((T/n)<sup>1/12</sup> + n<sup>−1/8</sup>)",
                "Corollary 4.4",
                &["sampling-generalization-ncc", "sampling-argument-stability", "sampling-stability-t"],
            ),
        ],
    ),
];

const SETTINGS: [&str; 2] = ["Strongly concave", "Merely concave"];

pub(super) fn table(results: &[(Claim, Summary)], rates: &[Rate]) -> String {
    let item = |id: &&str| {
        let claim = results.iter().find(|(claim, _)| claim.id() == *id).map(|(claim, summary)| {
            let (word, class) = outcome(claim, summary);
            format!("<li><a href=\"#{}\">{id}</a> <span class=\"badge {class}\">{word}</span></li>", anchor(claim))
        });
        let rate = rates.iter().find(|rate| rate.id == *id);
        claim.or(rate.map(|rate| {
            format!(
                "<li><a href=\"#rate-{id}\">{id}</a> <span class=\"badge none\">slope {}</span></li>",
                digits(rate.slope, 2)
            )
        }))
    };
    let cell = |((bound, source, ids), setting): (&Cell, &str)| {
        let items: String = ids.iter().filter_map(item).collect();
        format!(
            "<td data-label=\"{setting}: \"><span class=\"math\">{bound}</span><br><small>{source}</small><ul>{items}</ul></td>"
        )
    };
    let row = |(approach, cells): &(&str, [Cell; 2])| {
        format!(
            "<tr><th scope=\"row\">{approach}</th>{}</tr>\n",
            cells.iter().zip(SETTINGS).map(cell).collect::<String>()
        )
    };
    format!(
        "<p>The generalisation bounds that the paper sums up, each with the claims and studies behind it. Here ζ₁ = 1/(cL(r+1) + 1) and ζ₂ = 1/(cL + 1).</p>\n\
         <table><thead><tr><th>Approach</th><th>{}</th><th>{}</th></tr></thead><tbody>\n{}</tbody></table>",
        SETTINGS[0],
        SETTINGS[1],
        ROWS.iter().map(row).collect::<String>()
    )
}

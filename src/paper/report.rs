//! What the report says of some verified claims and measured rates.

use super::rates::Rate;
use super::{catalogue, table_1};
use crate::claim::Claim;
use crate::render::drawing::drawing;
use crate::render::mathml::MathMl;
use crate::render::page::{
    Approach, Badge, Bound, Counterexample, Figure, Heading, Page, Row, Study, Total,
};
use crate::render::plot::{self, Bar, Slopes, Svg, digits};
use crate::run::{Example, Outcome, Summary};
use askama::Template;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_eval::case::write_whole;
use std::path::Path;

type Verified = (Claim, Summary);

const PAPER: &str =
    "Generalization Bounds of Nonconvex-(Strongly)-Concave Stochastic Minimax Optimization";

/// Writes the report on some verified claims and measured rates, whole or not at all. `command` is
/// shown as the way to make the page again. Whatever the texts hold, they stay text.
///
/// # Errors
/// If the file cannot be written.
pub fn write_report(
    path: impl AsRef<Path>,
    results: &[(Claim, Summary)],
    rates: &[Rate],
    seed: u64,
    command: &str,
) -> Result<()> {
    let groups = groups(results);
    let is_paper = results.iter().all(|(claim, _)| claim.0.is_catalogued);
    let page = Page {
        paper: is_paper.then_some(PAPER),
        totals: totals(results),
        refuted: counterexamples(results, Outcome::Refuted),
        table_1: if rates.iter().all(|rate| !rate.bound.is_empty()) {
            Vec::new()
        } else {
            approaches(results, rates)
        },
        printed: counterexamples(results, Outcome::FalseAsPrinted),
        misread: counterexamples(results, Outcome::Misread),
        tightness: groups
            .iter()
            .filter_map(|(title, group)| Some(tightness(group)?.map(|plot| (*title, plot))))
            .collect::<Result<_>>()?,
        studies: rates.iter().map(study).collect::<Result<_>>()?,
        groups: groups
            .iter()
            .map(|(title, group)| (*title, group.iter().copied().map(row).collect()))
            .collect(),
        seed,
        command,
    };
    let html = page
        .render()
        .map_err(|error| Error::new(format!("cannot write the report: {error}")))?;
    write_whole(path.as_ref(), &html)
}

/// The results by the parts of the catalogue, and then all others.
fn groups(results: &[Verified]) -> Vec<(&'static str, Vec<&Verified>)> {
    let of_part = |(title, claims): (_, Vec<Claim>)| {
        let belongs = |(claim, _): &&Verified| {
            claim.0.is_catalogued && claims.iter().any(|it| it.id() == claim.id())
        };
        (title, results.iter().filter(belongs).collect::<Vec<_>>())
    };
    let others = results.iter().filter(|(claim, _)| !claim.0.is_catalogued);
    let mut groups = Vec::from(catalogue::parts().map(of_part));
    groups.push(("Claims", others.collect()));
    groups.retain(|(_, group)| !group.is_empty());
    groups
}

fn best_ratio(summary: &Summary) -> Option<f64> {
    let refuting = summary.counterexample.as_ref().and_then(|it| it.ratio);
    let ratios = [summary.max_ratio, summary.search_ratio, refuting];
    ratios.into_iter().flatten().reduce(f64::max)
}

fn badge(outcome: Outcome) -> Badge {
    let class = match outcome {
        Outcome::Proved => "proved",
        Outcome::Held => "good",
        Outcome::Undecided => "unsure",
        Outcome::Refuted | Outcome::NotRefuted => "bad",
        Outcome::FalseAsPrinted => "printed",
        Outcome::Misread => "none",
    };
    Badge {
        word: outcome.to_string(),
        class,
    }
}

fn heading(claim: &Claim) -> Heading {
    Heading {
        anchor: format!("claim-{}", claim.file_stem()),
        id: claim.id().into(),
        source: claim.source().into(),
        statement: match claim.0.written() {
            Some(written) => MathMl::of(written),
            None => MathMl::formula(claim.statement()),
        },
    }
}

fn totals(results: &[Verified]) -> Vec<Total> {
    use Outcome::{FalseAsPrinted, Held, Misread, NotRefuted, Proved, Refuted, Undecided};
    let total = |outcome: Outcome| {
        let those = || results.iter().filter(|it| it.1.outcome == outcome);
        let count = those().count();
        let mut badge = badge(outcome);
        if outcome == Held {
            let cases: usize = those().map(|(_, summary)| summary.cases).sum();
            badge.word += &format!(" on {cases} cases");
        }
        if count == 0 {
            badge.class = "none";
        }
        (count > 0 || matches!(outcome, Held | Refuted)).then_some(Total { count, badge })
    };
    [
        Proved,
        Held,
        FalseAsPrinted,
        Refuted,
        Misread,
        NotRefuted,
        Undecided,
    ]
    .into_iter()
    .filter_map(total)
    .collect()
}

fn counterexamples(results: &[Verified], outcome: Outcome) -> Vec<Counterexample> {
    let label = match outcome {
        Outcome::Misread => "What holds",
        _ => "Repair",
    };
    let card = |(claim, summary): &Verified| {
        let example = summary.counterexample.as_ref()?;
        let repair = claim.repair().and_then(|id| catalogue::claim(id).ok());
        Some(Counterexample {
            claim: heading(claim),
            text: example.text.clone(),
            latex: example.latex.clone(),
            file: (!example.case.problem.objective().has_rows()).then(|| example.case.to_json()),
            // A page is whole without its drawing.
            drawing: drawing(&claim.0, &example.case, example.link)
                .ok()
                .flatten(),
            repair: repair.map(|repair| (label, heading(&repair))),
        })
    };
    let those = results.iter().filter(|it| it.1.outcome == outcome);
    those.filter_map(card).collect()
}

/// None if every claim of the group is expected to be refuted.
fn tightness(group: &[&Verified]) -> Option<Result<Svg>> {
    let bar = |(claim, summary): &&Verified| Bar {
        label: claim.id().into(),
        random: summary.max_ratio,
        best: best_ratio(summary),
    };
    let true_ones = group.iter().filter(|it| !it.0.is_false_as_printed());
    let bars = Vec::from_iter(true_ones.map(bar));
    (!bars.is_empty()).then(|| plot::tightness(&bars))
}

impl Claim {
    /// The claim as a piece of HTML that needs no script and no network, with a drawing of a case of it in
    /// one or two dimensions.
    pub fn html(&self, example: Option<&Example>) -> String {
        let figure = Figure {
            statement: heading(self).statement,
            drawing: example.and_then(|it| drawing(&self.0, &it.case, it.link).ok().flatten()),
        };
        figure.to_string()
    }
}

impl Rate {
    fn svg(&self) -> Result<Svg> {
        plot::rate(&Slopes {
            variable: self.variable,
            points: &self.points,
            bound: &self.bound,
            expected_slope: self.expected_slope,
            paper_slope: self.paper_slope,
        })
    }

    /// Its plot, as a piece of HTML. It is empty if a point is not positive.
    pub fn html(&self) -> String {
        self.svg().map_or(String::new(), |it| it.to_string())
    }

    /// Writes its points on log-log axes as an SVG file, whole or not at all.
    ///
    /// # Errors
    /// If a point is not positive, or the file cannot be written.
    pub fn save_plot(&self, path: impl AsRef<Path>) -> Result<()> {
        let svg = self.svg()?.to_string();
        require!(
            !svg.is_empty(),
            "`{}` has no plot, since a point is not above 0",
            self.id
        );
        write_whole(path.as_ref(), &svg)
    }
}

fn study(rate: &Rate) -> Result<Study> {
    let slope = (rate.slope * 1000.0).round() / 1000.0;
    Ok(Study {
        id: rate.id,
        quantity: MathMl::formula(rate.quantity),
        plot: rate.svg()?,
        slopes: [slope, rate.expected_slope, rate.paper_slope].map(|it| digits(it + 0.0, 4)),
        source: rate.source,
        instance: rate.instance,
        closed_form: rate.closed_form,
        is_on_data: !rate.bound.is_empty(),
        declared_constants: rate.declared_constants,
    })
}

/// The outcome of each step, and then the proof or what stands in its way.
fn proof(summary: &Summary) -> Option<String> {
    let mut parts = Vec::new();
    let steps = summary
        .steps
        .iter()
        .map(|it| format!("{:<9}  {it}", it.outcome));
    parts.extend((!summary.steps.is_empty()).then(|| Vec::from_iter(steps).join("\n")));
    for step in &summary.steps {
        let refutation = step.counterexample.as_ref();
        parts.extend(refutation.map(|it| format!("Step {} is refuted:\n{it}", step.name)));
    }
    parts.extend(summary.open.clone());
    parts.extend(summary.proof.as_ref().and_then(|it| it.text.clone()));
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}

fn row((claim, summary): &Verified) -> Row {
    let counts = [
        (summary.holds, "hold"),
        (summary.tight, "tight"),
        (summary.undecided, "undecided"),
        (summary.violated, "violated"),
        (summary.skipped, "skipped"),
    ];
    let mut evidence = match summary.sampled {
        0 => "exact".into(),
        sampled => format!("sampled on {sampled} cases"),
    };
    if summary.outcome == Outcome::Held {
        evidence += &format!("; {}", summary.extent());
    }
    if !summary.cites.is_empty() {
        evidence += &format!("; cites {}", summary.cites.join(" and "));
    }
    if summary.declared_constants {
        evidence += "; declared constants";
    }
    Row {
        claim: heading(claim),
        outcome: badge(summary.outcome),
        cases: summary.cases,
        counts: counts.into_iter().filter(|(count, _)| *count > 0).collect(),
        evidence,
        proof: proof(summary),
        warnings: summary.warnings.clone(),
        ratio: best_ratio(summary).map_or("–".into(), |ratio| digits(ratio, 3)),
    }
}

fn approaches(results: &[Verified], rates: &[Rate]) -> Vec<Approach> {
    let evidence = |&id: &&'static str| {
        if let Some((claim, summary)) = results.iter().find(|(claim, _)| claim.id() == id) {
            return Some((heading(claim).anchor, id, badge(summary.outcome)));
        }
        let slope = rates.iter().find(|rate| rate.id == id)?.slope;
        let badge = Badge {
            word: format!("slope {}", digits(slope, 2)),
            class: "none",
        };
        Some((format!("rate-{id}"), id, badge))
    };
    let bound = |((formula, source, ids), setting): (table_1::Cell, _)| Bound {
        setting,
        formula: MathMl::formula(formula),
        source,
        evidence: ids.iter().filter_map(evidence).collect(),
    };
    let approach = |(name, cells): (_, [table_1::Cell; 2])| Approach {
        name,
        bounds: cells
            .into_iter()
            .zip(table_1::SETTINGS)
            .map(bound)
            .collect(),
    };
    table_1::ROWS.map(approach).into()
}

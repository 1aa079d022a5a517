//! One web page of verdicts, counterexamples and rates. It needs no network and runs no script.

mod plot;
mod table_1;

use super::{Rate, Summary};
use crate::case::{Notation, Number, html, write_whole};
use crate::claim::Claim;
use crate::error::Result;
use html_escape::encode_safe as escape;
use std::path::Path;

type Results<'a> = [&'a (Claim, Summary)];

const PAPER: &str = "Generalization Bounds of Nonconvex-(Strongly)-Concave Stochastic Minimax Optimization";

/// Writes the report on some verified claims and measured rates, whole or not at all. `command` is shown as the way
/// to make the page again. Whatever the texts hold, they stay text.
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
    write_whole(path.as_ref(), &page(results, rates, seed, command)?)
}

fn digits(value: f64, count: usize) -> String {
    Notation::Text.number(Number::Decimal(value, Some(count)))
}

fn best_ratio(summary: &Summary) -> Option<f64> {
    [summary.max_ratio, summary.search_ratio, summary.counterexample.as_ref().and_then(|example| example.ratio)]
        .into_iter()
        .flatten()
        .reduce(f64::max)
}

/// The word for how a claim came out, and the class that colours it.
fn outcome(claim: &Claim, summary: &Summary) -> (&'static str, &'static str) {
    match (&summary.counterexample, claim.is_false_as_printed()) {
        (Some(_), false) => ("refuted", "bad"),
        (Some(_), true) if claim.is_misreading() => ("misread", "none"),
        (Some(_), true) => ("false as printed", "printed"),
        (None, _) if summary.unexpected => ("not refuted", "bad"),
        (None, _) if summary.doubt.is_some() => ("undecided", "unsure"),
        (None, _) => ("held", "good"),
    }
}

/// A claim written as text is shown as it was typed.
fn statement(claim: &Claim) -> String {
    if claim.written().is_some() { escape(claim.statement()).into() } else { html(claim.statement()) }
}

fn anchor(claim: &Claim) -> String {
    format!("claim-{}", escape(&claim.file_stem()))
}

fn page(results: &[(Claim, Summary)], rates: &[Rate], seed: u64, command: &str) -> Result<String> {
    let parts = crate::paper::parts();
    let part_of = |claim: &Claim| {
        parts.iter().position(|(_, claims)| {
            claims.iter().any(|it| it.id() == claim.id() && it.statement() == claim.statement())
        })
    };
    let titles = parts
        .iter()
        .map(|(title, _)| *title)
        .enumerate()
        .map(|(index, title)| (Some(index), title))
        .chain([(None, "Claims")]);
    let groups = titles
        .map(|(part, title)| (title, results.iter().filter(|(claim, _)| part_of(claim) == part).collect::<Vec<_>>()));
    let groups: Vec<_> = groups.filter(|(_, group)| !group.is_empty()).collect();
    let of_paper = results.iter().all(|(claim, _)| part_of(claim).is_some());
    let refuted =
        |word: &str| results.iter().filter(|(claim, summary)| outcome(claim, summary).0 == word).collect::<Vec<_>>();

    let sections = [
        (
            "refuted",
            "Refuted claims",
            counterexamples(
                "Each case meets the assumptions, and all of its left side lies above its right side.",
                &refuted("refuted"),
            ),
        ),
        (
            "table-1",
            "The paper’s Table 1",
            if rates.is_empty() { String::new() } else { table_1::table(results, rates) },
        ),
        (
            "printed",
            "Steps that are false as printed",
            counterexamples("Each has a repair that held on the cases tried.", &refuted("false as printed")),
        ),
        (
            "misread",
            "Why a definition matters",
            counterexamples(
                "These are misreadings that the paper’s own definitions rule out. They are no errors of the paper.",
                &refuted("misread"),
            ),
        ),
        ("tightness", "How tight each bound is", tightness(&groups)?),
        ("rates", "Rates", rate_cards(rates)?),
        ("claims", "Every claim", claim_tables(&groups)),
        (
            "reproduce",
            "Reproducing this page",
            format!(
                "<p>minimax-check {}, seed {seed}. The result does not depend on the number of threads.</p><pre>{}</pre>",
                env!("CARGO_PKG_VERSION"),
                escape(command)
            ),
        ),
    ];
    let shown = || sections.iter().filter(|(_, _, body)| !body.is_empty());
    let links: String = shown().map(|(id, title, _)| format!("<a href=\"#{id}\">{title}</a> ")).collect();
    let body: String = shown()
        .map(|(id, title, body)| format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{body}\n</section>\n"))
        .collect();
    let title =
        if of_paper { format!("Checks of <cite>{PAPER}</cite>") } else { "Checks of minimax inequalities".into() };
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>minimax-check report</title>\n<style>\n{}</style>\n</head>\n<body>\n<header>\n<h1>{title}</h1>\n{}\n\
         <p>Each side of each inequality was enclosed in an interval, rounding and solver error included, so no tolerance decided a \
         verdict. A claim that held was tested, which is not a proof.</p>\n<nav>{links}</nav>\n</header>\n<main>\n{body}</main>\n</body>\n</html>\n",
        include_str!("style.css"),
        totals(results),
    ))
}

fn totals(results: &[(Claim, Summary)]) -> String {
    let tile = |(word, class): (&str, &str)| {
        let those: Vec<_> = results.iter().filter(|(claim, summary)| outcome(claim, summary).0 == word).collect();
        let cases: usize = those.iter().map(|(_, summary)| summary.cases).sum();
        let detail = if word == "held" { format!(" on {cases} cases") } else { String::new() };
        let always = matches!(word, "held" | "refuted");
        let class = if those.is_empty() { "none" } else { class };
        (always || !those.is_empty())
            .then(|| format!("<li class=\"{class}\"><b>{}</b> {word}{detail}</li>", those.len()))
    };
    let kinds = [
        ("held", "good"),
        ("false as printed", "printed"),
        ("refuted", "bad"),
        ("misread", "none"),
        ("not refuted", "bad"),
        ("undecided", "unsure"),
    ];
    format!("<ul class=\"totals\">{}</ul>", kinds.into_iter().filter_map(tile).collect::<String>())
}

fn counterexamples(lead: &str, results: &Results) -> String {
    let card = |(claim, summary): &&(Claim, Summary)| {
        let example = summary.counterexample.as_ref()?;
        let repair = claim.repair().and_then(|id| crate::paper::claim(id).ok()).map_or(String::new(), |repair| {
            format!(
                "<p>{}: <b>{}</b>, <span class=\"math\">{}</span></p>",
                if claim.is_misreading() { "What holds" } else { "Repair" },
                repair.id(),
                statement(&repair)
            )
        });
        Some(format!(
            "<article><h3><a href=\"#{}\">{}</a> <small>{}</small></h3><p class=\"math\">{}</p><pre>{}</pre>{repair}\
             <details><summary>LaTeX</summary><pre>{}</pre></details><details><summary>Case file</summary><pre>{}</pre></details></article>\n",
            anchor(claim),
            escape(claim.id()),
            escape(claim.source()),
            statement(claim),
            escape(&example.text),
            escape(&example.latex),
            escape(&example.case.to_json()),
        ))
    };
    if results.is_empty() {
        String::new()
    } else {
        format!("<p>{lead}</p>\n{}", results.iter().filter_map(card).collect::<String>())
    }
}

fn tightness(groups: &[(&str, Vec<&(Claim, Summary)>)]) -> Result<String> {
    let chart = |(title, group): &(&str, Vec<&(Claim, Summary)>)| {
        let bar = |(claim, summary): &&(Claim, Summary)| plot::Bar {
            label: claim.id().into(),
            random: summary.max_ratio,
            best: best_ratio(summary),
        };
        let bars: Vec<_> = group.iter().filter(|(claim, _)| !claim.is_false_as_printed()).map(bar).collect();
        Ok(if bars.is_empty() {
            String::new()
        } else {
            format!("<figure><figcaption><b>{title}</b></figcaption>{}</figure>\n", plot::tightness(&bars)?)
        })
    };
    let charts: String = groups.iter().map(chart).collect::<Result<_>>()?;
    let lead = "The largest certified lhs/rhs: <span class=\"key dark\"></span> on random cases, and <span class=\"key light\"></span> after the search. \
                At 1 the constant cannot be improved, and past 1 the claim is false.";
    Ok(if charts.is_empty() { charts } else { format!("<p>{lead}</p>\n<div class=\"grid\">{charts}</div>") })
}

fn rate_cards(rates: &[Rate]) -> Result<String> {
    let card = |rate: &Rate| {
        let Rate { id, quantity, instance, slope, expected_slope, paper_slope, source, .. } = rate;
        let slopes =
            [(slope * 1000.0).round() / 1000.0, *expected_slope, *paper_slope].map(|slope| digits(slope + 0.0, 4));
        Ok(format!(
            "<figure id=\"rate-{id}\"><figcaption><b>{id}</b><br><span class=\"math\">{}</span></figcaption>{}\
             <p>Slope <b>{}</b>, expected {}. The paper has {} in {source}.<br><small>{}</small></p></figure>\n",
            html(quantity),
            plot::rate(rate)?,
            slopes[0],
            slopes[1],
            slopes[2],
            escape(instance),
        ))
    };
    let cards: String = rates.iter().map(card).collect::<Result<_>>()?;
    let lead = "No finite case refutes an O(·), so each rate is measured on an instance that attains it. Both axes are logarithmic, and each point is an \
                enclosure. The grey line has the expected slope, and an orange one the paper’s where that differs.";
    Ok(if rates.is_empty() { cards } else { format!("<p>{lead}</p>\n<div class=\"grid\">{cards}</div>") })
}

fn claim_tables(groups: &[(&str, Vec<&(Claim, Summary)>)]) -> String {
    let row = |(claim, summary): &&(Claim, Summary)| {
        let Summary { cases, holds, tight, undecided, violated, skipped, sampled, .. } = summary;
        let counts =
            [(holds, "hold"), (tight, "tight"), (undecided, "undecided"), (violated, "violated"), (skipped, "skipped")];
        let counts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| **count > 0)
            .map(|(count, word)| format!("{count}&nbsp;{word}"))
            .collect();
        let evidence = [
            Some(if *sampled == 0 { "exact".into() } else { format!("sampled on {sampled} cases") }),
            summary.sizes.clone(),
            summary.declared_constants.then(|| "declared constants".into()),
        ];
        let (word, class) = outcome(claim, summary);
        format!(
            "<tr id=\"{}\"><th scope=\"row\">{}<br><small>{}</small></th><td class=\"math\">{}</td>\
             <td><span class=\"badge {class}\">{word}</span><br><small>{cases} cases: {}</small></td>\
             <td data-label=\"Evidence: \"><small>{}</small></td><td data-label=\"lhs/rhs: \">{}</td></tr>\n",
            anchor(claim),
            escape(claim.id()),
            escape(claim.source()),
            statement(claim),
            counts.join(", "),
            escape(&evidence.into_iter().flatten().chain(summary.warnings.clone()).collect::<Vec<_>>().join("; ")),
            best_ratio(summary).map_or("–".into(), |ratio| digits(ratio, 3)),
        )
    };
    let head =
        "<thead><tr><th>Claim</th><th>Statement</th><th>Verdicts</th><th>Evidence</th><th>lhs/rhs</th></tr></thead>";
    let table = |(title, group): &(&str, Vec<_>)| {
        format!(
            "<h3>{title}</h3>\n<table class=\"claims\">{head}<tbody>\n{}</tbody></table>\n",
            group.iter().map(row).collect::<String>()
        )
    };
    let lead = "A case is <i>tight</i> when its two sides agree as far as can be told. The evidence is <i>exact</i> when every expectation was summed over all \
                datasets and draws. S2 is S with one sample replaced, and a subscript ν marks the problem with −(ν/2)‖y‖² added.";
    format!("<p>{lead}</p>\n{}", groups.iter().map(table).collect::<String>())
}

//! `verify`

use super::args::{Random, Run, Show};
use super::claims;
use super::hypotheses;
use super::output::{Output, Result, Status};
use super::session::Call;
use super::steps;
use super::table::{count, heading, indented, ratio, table};
use minimax_check::{Check, Claim, Outcome, Summary};
use serde_json::json;

pub struct Verified {
    pub results: Vec<(Claim, Summary)>,
    /// The claims that have an unknown.
    passed_over: Vec<Claim>,
}

pub fn command(
    call: Call,
    run: &Run,
    random: &Random,
    show: &Show,
    weakens: bool,
) -> Result<Output> {
    claims::prepare(show.save.as_deref())?;
    let verified = Verified::run(call, run, random, weakens)?;
    let mut text = String::new();
    if run.selection.file.is_some() {
        for (claim, summary) in &verified.results {
            // The LaTeX of a counterexample starts with its claim.
            text += &claims::reading(claim, show.latex && summary.counterexample.is_none());
        }
    }
    text += &verified.verdicts();
    let mut errors = Vec::new();
    let mut doubts = Vec::<(String, Vec<&str>)>::new();
    for (claim, summary) in &verified.results {
        let id = claim.id();
        if let Some(example) = &summary.counterexample {
            let block = show.present(claim, example, random.scale, &mut errors);
            let fate = match summary.outcome {
                Outcome::Refuted => "is REFUTED",
                Outcome::Misread => "misreads the paper, and is refuted, as expected",
                _ => "is false as printed, as expected",
            };
            if summary.outcome == Outcome::Refuted || !run.selection.ids.is_empty() || show.latex {
                text += &format!("\n{id} {fate}: {}\n{block}", claim.statement());
            }
        }
        let is_asked = run.selection.file.is_some() || !run.selection.ids.is_empty();
        if summary.open.is_some() || (is_asked && !summary.steps.is_empty()) {
            text += &format!("\nThe proof of {id}:\n");
            text += &steps::listing(claim, &summary.steps, show, &mut errors);
        }
        if summary.steps.iter().all(|it| it.reason.is_none()) {
            text.extend(summary.open.as_deref().map(indented));
        }
        if is_asked
            && summary.cases > 0
            && let Some(reason) = &summary.skip_reason
        {
            let cases = count(summary.skipped, "skipped case");
            text += &format!("\n{id} says nothing of {cases}, as where {reason}.\n");
        }
        text += &hypotheses::listing(summary, show, random.scale, &mut errors);
        if let Some(doubt) = summary.doubt.as_deref().map(indented) {
            match doubts.iter_mut().find(|it| it.0 == doubt) {
                Some((_, ids)) => ids.push(id),
                None => doubts.push((doubt, vec![id])),
            }
        }
    }
    let warning = |(doubt, ids): &(String, Vec<&str>)| {
        format!(
            "{} could not be decided:\n{}",
            ids.join(", "),
            doubt.trim_end()
        )
    };
    let warnings = doubts.iter().map(warning).collect();
    Ok(Output {
        errors,
        warnings,
        ..verified.output(call, text)
    })
}

/// A refuted one comes before any other.
fn first_open_step(summary: &Summary) -> Option<String> {
    let steps = || summary.steps.iter();
    let refuted = steps().find(|it| it.outcome == Outcome::Refuted);
    let open = || steps().find(|it| it.outcome != Outcome::Proved);
    match refuted {
        Some(step) => Some(format!("step `{}` is REFUTED", step.name)),
        None => open().map(|it| format!("step `{}` is open", it.name)),
    }
}

/// The last cell of a claim's row.
fn result(claim: &Claim, summary: &Summary) -> String {
    let word = match summary.outcome {
        Outcome::FalseAsPrinted | Outcome::Misread => "refuted".into(),
        outcome if Status::from(outcome) == Status::Expected => outcome.to_string(),
        outcome => outcome.to_string().to_uppercase(),
    };
    let label = if claim.is_misreading() {
        "see"
    } else {
        "repair"
    };
    let notes = [
        (summary.sampled > 0).then(|| format!("{} sampled", summary.sampled)),
        (summary.outcome == Outcome::Held).then(|| summary.extent()),
        (!summary.cites.is_empty()).then(|| format!("cites {}", summary.cites.join(" and "))),
        first_open_step(summary),
        claim.repair().map(|id| format!("{label}: {id}")),
    ];
    match &Vec::from_iter(notes.into_iter().flatten())[..] {
        [] => word,
        notes => format!("{word} ({})", notes.join("; ")),
    }
}

impl Verified {
    pub fn run(call: Call, run: &Run, random: &Random, weakens: bool) -> Result<Self> {
        let mut passed_over = Vec::new();
        let mut checks = Vec::new();
        let mut total = 0usize;
        for (claim, check) in claims::checks(call, run)? {
            if claim.unknown().is_some() {
                passed_over.push(claim);
                continue;
            }
            let check = check.scale(random.scale);
            let check = random.cases.into_iter().fold(check, Check::cases);
            let (cases, search) = check.budgets()?;
            total = total.saturating_add(cases).saturating_add(search);
            checks.push((claim, check));
        }
        let verify = move |(claim, check): (Claim, Check)| match weakens {
            true => Ok((claim, check.verify_hypotheses()?)),
            false => Ok((claim, check.verify()?)),
        };
        Ok(Self {
            results: call.session.in_parallel(checks, total, verify)?,
            passed_over,
        })
    }

    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.results.iter().map(|(_, summary)| summary)
    }

    fn status(&self) -> Status {
        let status = |it: &Summary| match it.unexpected {
            true => Status::Unexpected,
            false => it.outcome.into(),
        };
        let statuses = self.summaries().map(status);
        statuses.max().unwrap_or_default()
    }

    /// The results as JSON, and some text followed by a summing-up.
    pub fn output(&self, call: Call, mut text: String) -> Output {
        let is_interrupted = call.session.is_interrupted();
        for claim in &self.passed_over {
            let (id, name) = (claim.id(), claim.unknown().unwrap_or(""));
            text += &format!(
                "\n{id} was passed over: it leaves {name} to `prove` or `tighten` to find.\n"
            );
        }
        for summary in self.summaries() {
            for warning in &summary.warnings {
                text += &format!("\nwarning: {}: {warning}\n", summary.id);
            }
        }
        text += &format!("\n{}", self.coverage());
        text += claims::declared(self.summaries().any(|it| it.declared_constants));
        text += &format!("Seed {}: {}.\n", call.seed, self.conclusion(is_interrupted));
        let json = json!({
            "seed": call.seed,
            "interrupted": is_interrupted,
            "claims": Vec::from_iter(self.summaries()),
            "passed_over": Vec::from_iter(self.passed_over.iter().map(Claim::id)),
        });
        let with_case = |it: &(Claim, Summary)| (it.0.clone(), it.1.counterexample.clone());
        Output {
            status: self.status(),
            claims: self.results.iter().map(with_case).collect(),
            ..Output::new(text, json)
        }
    }

    pub fn verdicts(&self) -> String {
        // The column of skipped cases is left out if there are none.
        let shown = 5 + usize::from(self.summaries().any(|it| it.skipped > 0));
        let names = [
            "cases",
            "holds",
            "tight",
            "undecided",
            "violated",
            "skipped",
        ];
        let row = |(claim, it): &(Claim, Summary)| {
            let counts = [
                it.cases,
                it.holds,
                it.tight,
                it.undecided,
                it.violated,
                it.skipped,
            ];
            let mut row = vec![claim.id().into(), claim.source().into()];
            row.extend(counts[..shown].iter().map(usize::to_string));
            row.extend([it.max_ratio, it.search_ratio].map(ratio));
            row.push(result(claim, it));
            row
        };
        let last = ["lhs/rhs", "searched", "result"];
        let mut rows = heading(&[&["claim", "source"], &names[..shown], &last].concat());
        let titles = [
            None,
            Some(
                "\nSteps that are false as printed. Each has a repair that held (docs/findings.md):",
            ),
            Some(
                "\nWhy a definition matters. These are misreadings that the paper's own definitions rule out, and no errors:",
            ),
        ];
        let group =
            |it: &Claim| usize::from(it.is_false_as_printed()) + usize::from(it.is_misreading());
        for (index, title) in titles.into_iter().enumerate() {
            let members = Vec::from_iter(self.results.iter().filter(|it| group(&it.0) == index));
            if !members.is_empty() {
                rows.extend(title.map(|title| vec![title.into()]));
                rows.extend(members.into_iter().map(row));
            }
        }
        table(&rows, 2..rows[0].len() - 1)
    }

    fn coverage(&self) -> String {
        let cases: usize = self.summaries().map(|it| it.cases).sum();
        if cases == 0 {
            return String::new();
        }
        let share = |(key, words): (&str, &str)| {
            let concerned = || self.summaries().filter(|it| it.coverage.contains_key(key));
            let covered: f64 = concerned()
                .map(|it| it.coverage[key] * it.cases as f64)
                .sum();
            let cases: usize = concerned().map(|it| it.cases).sum();
            (cases > 0).then(|| format!("{:.0}% {words}", 100.0 * covered / cases as f64))
        };
        let kinds = [
            ("nonconvex", "nonconvex in x"),
            ("non_quadratic", "not quadratic"),
            ("merely_concave", "merely concave"),
        ];
        let shapes = [
            ("active_x", "active on X"),
            ("active_y", "active on Y"),
            ("high_dimensional", "of dimension 4 or more on both sides"),
        ];
        let classes = [
            ("not_concave", "not concave in y"),
            ("no_gradient", "no field of an objective"),
            ("not_monotone", "not monotone"),
            ("many_solutions", "with many solutions"),
        ];
        let line =
            |traits: &[_]| Vec::from_iter(traits.iter().copied().filter_map(share)).join(", ");
        let mut lines = vec![line(&kinds), line(&classes), line(&shapes)];
        lines.retain(|it| !it.is_empty());
        format!("Cases: {}.\n", lines.join(",\n       "))
    }

    fn conclusion(&self, is_interrupted: bool) -> String {
        let those = |outcome| self.summaries().filter(move |it| it.outcome == outcome);
        let fates = [
            (Outcome::Refuted, "claim", "REFUTED"),
            (Outcome::NotRefuted, "known false claim", "NOT REFUTED"),
            (Outcome::Undecided, "claim", "UNDECIDED"),
            (Outcome::FalseAsPrinted, "false step", "refuted as expected"),
            (Outcome::Misread, "misreading", "refuted as expected"),
        ];
        let mut said = Vec::new();
        for (outcome, noun, fate) in fates {
            if let number @ 1.. = those(outcome).count() {
                said.push(format!("{} {fate}", count(number, noun)));
            }
        }
        let steps = self.summaries().flat_map(|it| &it.steps);
        if let number @ 1.. = steps.filter(|it| it.outcome == Outcome::Refuted).count() {
            said.push(format!("{} REFUTED", count(number, "step")));
        }
        let proved = those(Outcome::Proved).count();
        let unrefuted = || those(Outcome::Held).chain(those(Outcome::Proved));
        if let held @ 1.. = unrefuted().count() {
            let is_all = held > 1 && self.status() == Status::Expected && !is_interrupted;
            let all = if is_all { "all " } else { "" };
            let claims = count(held, "claim");
            let cases = count(unrefuted().map(|it| it.holds + it.tight).sum(), "case");
            let proofs = match proved {
                0 => String::new(),
                _ if held == 1 => ", and is proved".into(),
                _ if held == proved => ", and are proved".into(),
                1 => ", and 1 of them is proved".into(),
                _ => format!(", and {proved} of them are proved"),
            };
            said.push(format!("{all}{claims} held on {cases}{proofs}"));
        }
        match said[..] {
            [] if is_interrupted => "no claim was finished".into(),
            [] => "no claim was tested".into(),
            _ => said.join("; "),
        }
    }
}

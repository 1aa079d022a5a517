//! What release 0.1.0 saved, as it is read today.
//!
//! It let the types choose which of several lines with a leading minus starts the relation. Such a text
//! gets the indentation that says so. Five claims took the best ν and υ themselves, and are now stated
//! for all. Their cases get the best as inputs. One took a word for what is now a number.

use super::evaluate::Options;
use super::property::Property;
use crate::case::{Case, Entry, Input};
use minimax_check_core::error::Result;
use minimax_check_lang::syntax::MINUS;

/// That release took no more such lines.
const LINES: usize = 16;
/// The steps of the search for a best value, in the logarithm of its odds.
const STRIDES: [f64; 6] = [16.0, 4.0, 1.0, 0.25, 0.06, 0.015];

fn starts_with_minus(line: &str) -> bool {
    MINUS.iter().any(|it| line.trim_start().starts_with(it))
}

/// The text, indented so that this line starts the relation.
fn indented(text: &str, start: usize) -> String {
    let indents = text
        .lines()
        .map(|it| &it[..it.len() - it.trim_start().len()]);
    let deepest = indents.max_by_key(|it| it.len()).unwrap_or_default();
    let line = |(index, line): (usize, &str)| match starts_with_minus(line) {
        true if index == start => format!("{}\n", line.trim_start()),
        true => format!("{deepest} {}\n", line.trim_start()),
        false => format!("{line}\n"),
    };
    text.lines().enumerate().map(line).collect()
}

impl Property {
    /// The case with a number in place of its word.
    fn numbered(&self, case: &Case) -> Option<Case> {
        let (name, old_name, words) = self.worded_input.filter(|it| !case.has(it.0))?;
        let mut case = case.clone();
        let input = case.inputs.iter_mut().find(|it| it.name == old_name)?;
        let is_given = |word: &&str| matches!(&input.entry, Entry::Word(own) if own == word);
        *input = Input::new(name, Entry::Number(words.iter().position(is_given)? as f64));
        Some(case)
    }

    /// The case with those inputs that it lacks, where they make the right side least.
    pub fn completed(&self, case: &Case) -> Case {
        let case = &self.numbered(case).unwrap_or_else(|| case.clone());
        let missing = Vec::from_iter(self.later_inputs.iter().filter(|it| !case.has(it)));
        let with = |logs: &[f64]| {
            let mut case = case.clone();
            for (name, log) in missing.iter().zip(logs) {
                case = case.set(name, Entry::Place(libm::exp(*log)));
            }
            case
        };
        let options = Options {
            effort: Some(0),
            resolve: false,
            sketch: true,
            ..Options::default()
        };
        let bound = |logs: &Vec<f64>| {
            let evaluation = self.evaluate(&with(logs), options);
            evaluation.map_or(f64::NAN, |it| it.worst().rhs.hi())
        };
        let mut logs = vec![0.0; missing.len()];
        for stride in STRIDES {
            for place in 0..logs.len() {
                let moved = |steps: i32| {
                    let mut logs = logs.clone();
                    logs[place] += stride * f64::from(steps);
                    (bound(&logs).abs(), logs)
                };
                let best = [0, -1, 1, -2, 2, -3, 3]
                    .map(moved)
                    .into_iter()
                    .min_by(|a, b| a.0.total_cmp(&b.0));
                logs = best.map_or(logs.clone(), |it| it.1);
            }
        }
        with(&logs)
    }

    pub fn parse_saved(text: &str) -> Result<Vec<Self>> {
        Self::parse(text).or_else(|error| {
            let lines = Vec::from_iter(text.lines());
            let starts = (0..lines.len())
                .rev()
                .filter(|it| starts_with_minus(lines[*it]));
            let readings = starts
                .take(LINES)
                .map(|it| Self::parse(&indented(text, it)));
            let only = <[_; 1]>::try_from(Vec::from_iter(readings.flatten()));
            only.map(|[claims]| claims).map_err(|_| error)
        })
    }
}

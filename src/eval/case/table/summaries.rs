//! Rows that sum up the others, such as a total. They look like data, and are refused.

use super::numerals::numeral;
use super::rows::Row;
use minimax_check_core::error::quoted;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    /// The sum or the mean.
    Either,
    Least,
    Greatest,
    /// It is known by its label alone.
    Other,
}

const LABELS: [(Statistic, &str); 6] = [
    (
        Statistic::Sum,
        "total totals subtotal sum sums summe gesamt insgesamt ergebnis gesamtergebnis somme suma soma somma totale totaal summa razem итого всего 合计 合計 총계 σ",
    ),
    (
        Statistic::Mean,
        "mean means average averages avg overall media média mittel mittelwert durchschnitt moyenne promedio gemiddelde среднее 平均",
    ),
    (Statistic::Either, "all alle"),
    (Statistic::Least, "min minimum"),
    (Statistic::Greatest, "max maximum"),
    (
        Statistic::Other,
        "median std stdev stddev sem variance count",
    ),
];
/// The bytes of the longest cell that is taken for a label.
const LONGEST: usize = 48;

/// The sums and extremes of one column over some rows.
#[derive(Clone, Copy)]
struct Totals {
    count: usize,
    sum: f64,
    /// Of the absolute values.
    size: f64,
    least: f64,
    greatest: f64,
}

impl Totals {
    const NONE: Self = Self {
        count: 0,
        sum: 0.0,
        size: 0.0,
        least: f64::INFINITY,
        greatest: f64::NEG_INFINITY,
    };

    fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.size += value.abs();
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
    }

    /// Whether a value is the statistic, up to a share of the size of its terms.
    fn gives(self, statistic: Statistic, value: f64, share: f64) -> bool {
        let is_sum = |total: f64| (total - self.sum).abs() <= share * self.size;
        self.count >= 2
            && match statistic {
                Statistic::Sum => is_sum(value),
                Statistic::Mean => is_sum(value * self.count as f64),
                Statistic::Either => is_sum(value) || is_sum(value * self.count as f64),
                Statistic::Least => value == self.least,
                Statistic::Greatest => value == self.greatest,
                Statistic::Other => false,
            }
    }
}

fn add(totals: &mut [Totals], numbers: &[f64]) {
    for (totals, number) in totals.iter_mut().zip(numbers) {
        totals.add(*number);
    }
}

/// The numbers under a label may have been rounded by this share. Those under none must add up.
const ROUNDED: f64 = 0.01;
const UNROUNDED: f64 = 1e-9;

fn all_give(totals: &[Totals], statistic: Statistic, numbers: &[f64], share: f64) -> bool {
    let mut columns = totals.iter().zip(numbers);
    !totals.is_empty() && columns.all(|(it, number)| it.gives(statistic, *number, share))
}

/// The rows that have one label, such as `Total`.
struct Labelled {
    statistic: Statistic,
    /// Whether the cell is that word and no more.
    is_plain: bool,
    /// Of the first: its line, its numbers, and the plain rows above it.
    line: usize,
    numbers: Vec<f64>,
    above: usize,
    count: usize,
    /// How many of them are the statistic of rows above them.
    matches: usize,
}

/// The statistic that a cell names, and whether it says no more.
fn label(cell: &str) -> Option<(Statistic, bool)> {
    if cell.len() > LONGEST || !cell.contains(char::is_alphabetic) {
        return None;
    }
    let lower = cell.to_lowercase();
    let words = lower.split(|it: char| !it.is_alphabetic());
    let words = Vec::from_iter(words.filter(|it| !["", "grand"].contains(it)));
    let has_word = |names: &str| names.split(' ').any(|name| words.contains(&name));
    let (statistic, _) = LABELS.iter().find(|it| has_word(it.1))?;
    Some((*statistic, words.len() == 1))
}

/// Whether a cell is one word such as `Total`.
pub(super) fn is_label(cell: &str) -> bool {
    label(cell).is_some_and(|(_, is_plain)| is_plain)
}

/// Watches the rows of a table go by.
pub(super) struct Summaries<'a> {
    used: &'a [usize],
    /// Of the columns that are used: all rows with no label, and those since the last that had one.
    all: Vec<Totals>,
    group: Vec<Totals>,
    plain_rows: usize,
    labelled: BTreeMap<&'a str, Labelled>,
    /// The line of a row with no label that may sum up those above it.
    unlabelled: Option<usize>,
    /// Whether that is beyond chance even if rows follow it.
    is_striking: bool,
}

impl<'a> Summaries<'a> {
    pub fn new(used: &'a [usize]) -> Self {
        Self {
            used,
            all: vec![Totals::NONE; used.len()],
            group: vec![Totals::NONE; used.len()],
            plain_rows: 0,
            labelled: BTreeMap::new(),
            unlabelled: None,
            is_striking: false,
        }
    }

    /// `numbers` are those of the columns that are used.
    pub fn add(&mut self, row: &Row<'a>, numbers: &[f64]) {
        let is_unused = |column: &usize| self.used.binary_search(column).is_err();
        let mut unused = (0..row.cells.len())
            .filter(is_unused)
            .map(|it| row.cells[it]);
        let Some((cell, (statistic, is_plain))) = unused.find_map(|it| Some((it, label(it)?)))
        else {
            return self.add_plain(row.lines[0], numbers);
        };
        // A total may hold means.
        let statistic = if statistic == Statistic::Sum && !is_plain {
            Statistic::Either
        } else {
            statistic
        };
        let is_statistic = |totals: &[Totals]| all_give(totals, statistic, numbers, ROUNDED);
        let rows = self.labelled.entry(cell).or_insert_with(|| Labelled {
            statistic,
            is_plain,
            line: row.lines[0],
            numbers: numbers.into(),
            above: self.plain_rows,
            count: 0,
            matches: 0,
        });
        rows.count += 1;
        rows.matches += usize::from(is_statistic(&self.all) || is_statistic(&self.group));
        self.group.fill(Totals::NONE);
    }

    /// A few rows, as in 1, 2, 3, give a sum or a mean by chance. So do rows that double.
    fn add_plain(&mut self, line: usize, numbers: &[f64]) {
        let stands_out = |factor: f64| {
            let mut columns = self.all.iter().zip(numbers);
            columns.any(|(it, number)| number.abs() > factor * it.greatest.max(-it.least))
        };
        let gives = |statistic, share| all_give(&self.all, statistic, numbers, share);
        if !self.is_striking {
            let varies = self.all.iter().any(|it| it.least < it.greatest);
            let is_sum =
                self.plain_rows >= 3 && stands_out(1.0) && gives(Statistic::Sum, UNROUNDED);
            let is_mean = self.plain_rows >= 8 && varies && gives(Statistic::Mean, UNROUNDED);
            self.is_striking =
                self.plain_rows >= 8 && stands_out(3.0) && gives(Statistic::Sum, ROUNDED);
            self.unlabelled = (is_sum || is_mean || self.is_striking).then_some(line);
        }
        self.plain_rows += 1;
        add(&mut self.all, numbers);
        add(&mut self.group, numbers);
    }

    /// The line of a row with no label that is known, whose numbers sum up those above it.
    pub fn unlabelled(&self) -> Option<usize> {
        self.unlabelled
    }

    /// Why a row with a label is no data. A word that is also a name, or a category, needs the numbers
    /// to agree.
    pub fn refusal(&self) -> Option<String> {
        let is_summary = |rows: &Labelled| {
            let is_alone = rows.count == 1 && self.plain_rows > 0;
            let is_at_an_end = rows.above == 0 || rows.above == self.plain_rows;
            let is_of_all = all_give(&self.all, rows.statistic, &rows.numbers, ROUNDED);
            let is_last = rows.is_plain && rows.above == self.plain_rows;
            match rows.statistic {
                Statistic::Least | Statistic::Greatest => is_alone && is_last && is_of_all,
                Statistic::Either => {
                    rows.matches == rows.count || (is_alone && is_at_an_end && is_of_all)
                }
                _ => {
                    rows.matches == rows.count
                        || (is_alone && (is_last || (is_at_an_end && is_of_all)))
                }
            }
        };
        let summaries = self.labelled.iter().filter(|it| is_summary(it.1));
        let (label, rows) = summaries.min_by_key(|it| it.1.line)?;
        Some(format!(
            "line {}: the row {} seems to sum up other rows, and would count as one more of them. Remove it or, if it is data, give it another label",
            rows.line,
            quoted(label)
        ))
    }
}

/// Whether the last of some rows is the sum or the mean of the others, in each column of numbers.
#[derive(Default)]
pub(super) struct LastRow {
    totals: Vec<Totals>,
    numbers: Vec<f64>,
}

impl LastRow {
    pub fn add(&mut self, row: &Row) {
        self.totals.resize(row.cells.len(), Totals::NONE);
        add(&mut self.totals, &self.numbers);
        let numbers = row.cells.iter().map(|it| numeral(it).unwrap_or(f64::NAN));
        self.numbers = numbers.collect();
    }

    pub fn is_summary(&self) -> bool {
        self.totals
            .iter()
            .zip(&self.numbers)
            .all(|(totals, &last)| {
                (totals.sum + last).is_nan() || totals.gives(Statistic::Either, last, ROUNDED)
            })
    }
}

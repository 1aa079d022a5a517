//! The inputs that are numbers or words. A number keeps its place within its range while the
//! problem changes.

use super::inputs::{Given, PlacedNumber};
use super::signature::Kind;
use crate::case::Entry;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits::{self, check_numbers};
use minimax_check_core::minimax::shortfall;
use minimax_check_lang::text::Count;

fn number(name: &str, entry: &Entry) -> Result<f64> {
    match entry {
        Entry::Number(value) | Entry::Place(value) => {
            check_numbers(name, &[*value]).map(|()| *value)
        }
        Entry::List(numbers) => Err(Error::new(format!(
            "`{name}` is a list of {}, but it must be one number",
            numbers.len()
        ))),
        Entry::Word(word) => Err(Error::new(format!(
            "`{name}` is {word:?}, but it must be a number"
        ))),
        Entry::Samples { .. } => number(name, &entry.written_out()),
    }
}

/// The values that an input may take. They certainly lie in the range that the claim gave.
struct Range {
    least: f64,
    /// Infinite if there is no upper end.
    most: f64,
    closed: [bool; 2],
    /// With no upper end, the distance from the lower one at even odds.
    typical: f64,
}

impl Range {
    fn holds(&self, value: f64) -> bool {
        (self.least < value || (self.closed[0] && self.least == value))
            && (value < self.most || (self.closed[1] && value == self.most))
    }

    fn value(&self, odds: f64) -> f64 {
        let Self { least, most, .. } = *self;
        let value = match odds {
            _ if most == f64::INFINITY => (least + self.typical * odds).min(limits::MAGNITUDE),
            ..=1.0 => least + (most - least) * (odds / (1.0 + odds)),
            _ => most - (most - least) / (1.0 + odds),
        };
        let [has_least, has_most] = self.closed;
        let value = value.max(if has_least { least } else { least.next_up() });
        value.min(if has_most { most } else { most.next_down() })
    }

    fn emptiness(&self, name: &str) -> String {
        if self.least.is_nan() || self.most.is_nan() {
            return format!("an end of the range of `{name}` is undefined, as by a division by 0");
        }
        format!(
            "no float is certainly in the range of `{name}`, which is {self}; if it is one number, give that with `let`"
        )
    }

    fn odds(&self, value: f64) -> f64 {
        let odds = match self.most {
            f64::INFINITY => (value - self.least) / self.typical,
            most => (value - self.least) / (most - value),
        };
        if odds.is_nan() { 1.0 } else { odds }
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let open = if self.closed[0] { '[' } else { '(' };
        let close = if self.closed[1] { ']' } else { ')' };
        write!(f, "{open}{:?}, {:?}{close}", self.least, self.most)
    }
}

impl Given<'_> {
    fn note_place(&self, index: usize, value: f64, odds: f64) {
        let number = PlacedNumber { index, value, odds };
        self.numbers.borrow_mut().push(number);
    }

    fn parameter(&self, name: &str, kind: Kind, range: &Range) -> Interval {
        let read = |index, entry: &Entry| {
            let (value, odds) = match entry {
                Entry::Place(odds) => (range.value(*odds), *odds),
                _ => number(name, entry).map(|value| (value, range.odds(value)))?,
            };
            let negative = range.least == 0.0
                && value <= 0.0
                && !range.holds(value)
                && matches!(entry, Entry::Number(_));
            require!(
                !negative,
                "`{name}` is {value:?}, but it must be {}",
                if range.closed[0] {
                    "0 or more"
                } else {
                    "positive"
                }
            );
            if !range.holds(value) || value.abs() > limits::MAGNITUDE {
                let reason = match entry {
                    Entry::Place(_) => range.emptiness(name),
                    _ => format!("`{name}` is {value:?}, outside the claim's range {range}"),
                };
                self.context
                    .miss(reason, shortfall(range.least.into(), range.most.into()));
            }
            self.context.pass();
            self.note_place(index, value, odds);
            Ok(value)
        };
        let value = self.input(name, || kind, read).unwrap_or_else(|| {
            if !range.holds(range.value(1.0)) {
                self.context.skip(range.emptiness(name));
            }
            range.value(1.0)
        });
        self.blurred(value)
    }

    /// A number between two ends, where `closed` says which of them it may equal.
    #[doc(hidden)]
    pub fn bounded(&self, name: &str, from: Interval, to: Interval, closed: [bool; 2]) -> Interval {
        let range = Range {
            least: from.hi(),
            most: to.lo(),
            closed,
            typical: 1.0,
        };
        self.parameter(name, Kind::Bounded(closed), &range)
    }

    /// A number above `from`, or equal to it if `closed`.
    #[doc(hidden)]
    pub fn unbounded(
        &self,
        name: &str,
        from: Interval,
        closed: bool,
        typical: Interval,
    ) -> Interval {
        let typical = Some(typical.abs().hi())
            .filter(|typical| (1e-90..1e90).contains(typical))
            .unwrap_or(1.0);
        let range = Range {
            least: from.hi(),
            most: f64::INFINITY,
            closed: [closed, false],
            typical,
        };
        self.parameter(name, Kind::Unbounded(closed), &range)
    }

    /// A number strictly between two ends, which may depend on the problem and on earlier inputs.
    pub fn between(
        &self,
        name: &str,
        from: impl Into<Interval>,
        to: impl Into<Interval>,
    ) -> Interval {
        self.bounded(name, from.into(), to.into(), [false; 2])
    }

    /// A number between two ends, or equal to either.
    pub fn within(
        &self,
        name: &str,
        from: impl Into<Interval>,
        to: impl Into<Interval>,
    ) -> Interval {
        self.bounded(name, from.into(), to.into(), [true; 2])
    }

    /// Any positive number. Most generated ones run from a millionth of `typical` to a thousand
    /// times it.
    pub fn positive(&self, name: &str, typical: impl Into<Interval>) -> Interval {
        self.unbounded(name, Interval::ZERO, false, typical.into())
    }

    /// The input `lambda`, strictly between 0 and 1/L.
    pub fn lambda(&self) -> Interval {
        if let Some(Entry::Number(lambda)) = self.case.entry("lambda")
            && let Err(error) = self.case.problem.check_lambda(*lambda)
        {
            self.context.fail(error.within("inputs"));
        }
        // The next float after 1/L rounded down is past 1/L, so that every allowed λ is in this
        // range.
        let lambda = self.between("lambda", 0.0, (1.0 / self.L()).hi());
        if !self.case.problem.allows(lambda) {
            self.context.skip("λ is not certainly between 0 and 1/L");
        }
        lambda
    }

    /// The input `nu`, any positive number.
    pub fn nu(&self) -> Interval {
        self.positive("nu", self.case.problem.curvature())
    }

    fn count(&self, name: &str, kind: Kind, limit: usize) -> Interval {
        let read = |_, entry: &Entry| {
            let count = number(name, entry)?;
            require!(
                count.fract() == 0.0 && (1.0..=limit as f64).contains(&count),
                "`{name}` is {count}, but it must be a whole number from 1 to {limit}"
            );
            Ok(count)
        };
        self.input(name, || kind, read).unwrap_or(1.0).into()
    }

    /// None if the case has no whole number of the range.
    #[doc(hidden)]
    pub fn whole_number(&self, count: &Count) -> Option<i64> {
        if count.is_read {
            return Some(self.draws(&count.name).lo() as i64);
        }
        let (name, range) = (&count.name, count.allowed());
        let [least, most] = [*range.start(), *range.end()];
        let read = |index, entry: &Entry| {
            let mut value = number(name, entry)?;
            if let Entry::Place(_) = entry {
                value = value.round().clamp(least as f64, most as f64);
            }
            require!(
                value.fract() == 0.0,
                "`{name}` is {value}, but it must be a whole number"
            );
            self.note_place(index, value, value);
            Ok(value)
        };
        let value = self.input(name, || Kind::Count(least, *count.range.end()), read)?;
        let whole = Some(value as i64).filter(|it| range.contains(it));
        if whole.is_none() {
            self.context.skip(format!(
                "`{name}` is {value}, outside the claim's range {least}..{most}"
            ));
        }
        whole
    }

    /// The size of a random dataset, for [`law`](Self::law) or [`runs`](Self::runs). A case that
    /// lacks this input but has a dataset `S` gives the size of that.
    pub fn sample_size(&self, name: &str) -> Interval {
        if !self.case.has(name) && self.case.has("S") {
            return self.dataset("S").n();
        }
        self.count(name, Kind::Size, limits::SAMPLES)
    }

    /// A number of index draws, for [`runs`](Self::runs).
    pub fn draws(&self, name: &str) -> Interval {
        self.count(name, Kind::Draws, limits::DRAWS)
    }

    /// One of some words. The first counts as the simplest.
    pub fn choice(&self, name: &str, words: &'static [&'static str]) -> &'static str {
        let read = |_, entry: &Entry| {
            let word = match entry {
                Entry::Word(word) => word,
                _ => "no word",
            };
            let known = words.iter().find(|known| **known == word).copied();
            known.ok_or_else(|| {
                Error::new(format!(
                    "`{name}` is {word:?}, but it must be one of {words:?}"
                ))
            })
        };
        self.input(name, || Kind::Choice(words), read)
            .or(words.first().copied())
            .unwrap_or_default()
    }
}

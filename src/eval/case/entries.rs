//! A case, and the entries that its inputs hold.

use minimax_check_core::dense::Coords;
use minimax_check_core::expect::counts::Counts;
use minimax_check_core::objective::Problem;
use std::sync::Arc;

/// The latest version of the case file. A writer uses the first that can say what the case holds.
pub(super) const FORMAT: u32 = 3;

/// A problem and the inputs that a claim asks for, by name. docs/case-files.md gives its file
/// format.
///
/// ```
/// # mod minimax_check { pub use {minimax_check_core::{error::*, objective::*, set::*}, minimax_check_eval::case::*}; }
/// use minimax_check::{Atom, Case, Problem, Set};
///
/// let segment = Set::between(&[-1.0], &[1.0]);
/// let problem = Problem::new(segment.clone(), segment, 0.0, [Atom::new(1.0).xy([[1.0]])])?;
/// let case = Case::new(problem).list("x", &[0.75]).number("lambda", 0.5);
///
/// // Φ = |x|, whose prox moves x by λ towards 0.
/// let p = case.with(|given| given.population().prox(given.lambda(), &given.x("x")))?;
/// assert!((p.center()[0] - 0.25).abs() <= p.radius());
/// assert_eq!(Case::parse(case.to_json().as_bytes())?, case);
/// # Ok::<(), minimax_check::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Case {
    #[doc(hidden)]
    pub problem: Arc<Problem>,
    #[doc(hidden)]
    pub inputs: Vec<Input>,
    #[doc(hidden)]
    pub claim: Option<String>,
    #[doc(hidden)]
    pub claim_text: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub name: String,
    pub entry: Entry,
}

impl Input {
    pub fn new(name: &str, entry: Entry) -> Self {
        let name = name.into();
        Self { name, entry }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A point, or a dataset.
    List(Coords),
    Number(f64),
    /// A number not yet computed, as the odds of its place in its range. It keeps that place while
    /// the problem changes. For a whole number it is the nearest one in its range. No case that leaves the crate holds one.
    Place(f64),
    Word(String),
    /// A dataset under edit, whose size costs nothing. No case that leaves the crate holds one.
    Samples {
        first: usize,
        rest: Counts,
    },
}

impl Entry {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) | Self::Place(value) => Some(*value),
            _ => None,
        }
    }

    /// How often each of so many atoms occurs in a dataset that is known to be valid.
    pub fn counts(&self, atoms: usize) -> Counts {
        let mut counts = Counts::from_elem(0, atoms);
        match self {
            Self::List(samples) => {
                for &atom in samples.iter().filter(|it| (**it as usize) < atoms) {
                    counts[atom as usize] += 1;
                }
            }
            Self::Samples { first, rest } => {
                counts.copy_from_slice(rest);
                counts[*first] += 1;
            }
            _ => {}
        }
        counts
    }

    /// The same entry as a file holds it.
    pub fn written_out(&self) -> Self {
        let Self::Samples { first, rest } = self else {
            return self.clone();
        };
        let mut samples = Coords::from_slice(&[*first as f64]);
        for (atom, &count) in rest.iter().enumerate() {
            samples.extend(std::iter::repeat_n(atom as f64, count as usize));
        }
        Self::List(samples)
    }
}

impl Case {
    /// A case with no inputs yet.
    pub fn new(problem: Problem) -> Self {
        Self::of(Arc::new(problem), Vec::new())
    }

    #[doc(hidden)]
    pub fn of(problem: Arc<Problem>, inputs: Vec<Input>) -> Self {
        Self {
            problem,
            inputs,
            claim: None,
            claim_text: None,
        }
    }

    pub(crate) fn set(mut self, name: &str, entry: Entry) -> Self {
        match self.inputs.iter_mut().find(|input| input.name == name) {
            Some(input) => input.entry = entry,
            None => self.inputs.push(Input::new(name, entry)),
        }
        self
    }

    /// Sets an input that is a point, or a dataset of atom indices from 0. A claim checks it when
    /// it asks for it.
    pub fn list(self, name: &str, entries: &[f64]) -> Self {
        self.set(name, Entry::List(entries.into()))
    }

    /// Sets an input that is a number.
    pub fn number(self, name: &str, value: f64) -> Self {
        self.set(name, Entry::Number(value))
    }

    /// Sets an input that is a choice among words.
    pub fn word(self, name: &str, word: &str) -> Self {
        self.set(name, Entry::Word(word.into()))
    }

    /// The names of its inputs.
    pub fn input_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|input| input.name.as_str())
    }

    /// Whether the case has an input of this name.
    pub fn has(&self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    #[inline]
    #[doc(hidden)]
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        Some(&self.inputs.iter().find(|input| input.name == name)?.entry)
    }

    /// An input that is one number.
    pub(crate) fn count(&self, name: &str) -> Option<f64> {
        self.entry(name).and_then(Entry::number)
    }

    /// With each dataset as the list of its samples.
    #[doc(hidden)]
    pub fn written_out(mut self) -> Self {
        for input in &mut self.inputs {
            input.entry = input.entry.written_out();
        }
        self
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The id of the claim that the case was saved for.
    pub fn claim(&self) -> Option<&str> {
        self.claim.as_deref()
    }

    /// That claim itself, if it was written as text.
    pub fn claim_text(&self) -> Option<&str> {
        self.claim_text.as_deref()
    }
}

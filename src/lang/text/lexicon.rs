//! The names that exist in one claim: the words of the language, the other ways to print them, and
//! the claim's own. Its own come first.

use super::words::{self, YIELDING_FUNCTIONS};
use crate::syntax::{self, Lexicon, Token, given_names};
use std::collections::HashSet;

/// The start of a word as a paper prints it, once its letters are spelt out, and as it is typed.
const PRINTED: [(&str, &str); 9] = [
    ("grad_xF", "grad_x"),
    ("grad_yF", "grad_y"),
    ("grad_xf", "grad_x"),
    ("grad_yf", "grad_y"),
    ("f", "F"),
    ("ℓ", "ell"),
    ("Ψ", "Psi"),
    ("Σ", "sum"),
    ("ℙ", "P"),
];

#[derive(Clone, Default)]
pub(crate) struct Names {
    values: HashSet<String>,
    functions: HashSet<String>,
}

impl Names {
    /// The names that some statements give, wherever they are in scope.
    pub(super) fn of<'a>(statements: impl IntoIterator<Item = &'a Vec<Token>>) -> Self {
        let mut names = Self::default();
        for (name, is_function) in statements.into_iter().flat_map(|it| given_names(it)) {
            match is_function {
                true => names.functions.insert(name.into()),
                false => names.values.insert(name.into()),
            };
        }
        names
    }

    fn exists(&self, name: &str) -> bool {
        self.is_value(name) || self.is_function(name)
    }
}

impl Lexicon for Names {
    fn name(&self, letters: &str) -> Option<String> {
        let spelt = syntax::spelling(letters);
        let printed = PRINTED.iter().filter_map(|(printed, typed)| {
            let suffix = spelt
                .strip_prefix(printed)
                .filter(|it| it.is_empty() || it.starts_with('_'))?;
            Some(format!("{typed}{suffix}"))
        });
        // μₓ and μx are spelt alike, and only the first is one name.
        let lowered = letters
            .strip_suffix('ₓ')
            .map(|stem| syntax::spelling(stem) + "_x");
        [spelt.clone()]
            .into_iter()
            .chain(printed)
            .chain(lowered)
            .find(|it| self.exists(it))
    }

    fn is_value(&self, name: &str) -> bool {
        self.values.contains(name) || (words::is_value(name) && !self.functions.contains(name))
    }

    fn is_function(&self, name: &str) -> bool {
        let is_hidden =
            self.values.contains(name) && YIELDING_FUNCTIONS.iter().any(|it| it.name == name);
        self.functions.contains(name) || (words::is_callable(name) && !is_hidden)
    }
}

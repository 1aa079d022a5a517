//! The one error type. It reports bad input; what the mathematics says is a
//! [`Verdict`](crate::relation::Verdict).

/// Input that cannot be used. The message names the cause, and spells a field as a case file does.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

/// What is said of a name, a cell or a file whose bytes could not be read as text.
pub const NOT_UTF_8: &str = "not in UTF-8: save the file as UTF-8";

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The same error, said of a part of `whole`.
    #[doc(hidden)]
    pub fn within(self, whole: impl std::fmt::Display) -> Self {
        Self(format!("{whole}: {}", self.0))
    }
}

/// `unwrap` and a `main` that returns an error show `Debug`, and a person reads those too.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Returns an [`Error`] with a formatted message unless the condition holds. NaN fails every
/// condition.
#[macro_export]
#[doc(hidden)]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new(format!($($message)+)));
        }
    };
}
pub use crate::require;

/// The start of a user's text, in quotes and with its control characters spelt out.
pub fn quoted(text: &str) -> String {
    format!("{:?}", String::from_iter(text.chars().take(60)))
}

/// The known name that `name` most likely stands for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    let best = known
        .into_iter()
        .min_by_key(|other| (distance(other), strsim::osa_distance(name, other)))?;
    (distance(best) <= 1 + name.chars().count() / 2).then_some(best)
}

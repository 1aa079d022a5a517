//! The public face of a claim.

use minimax_check_core::error::{Error, Result, nearest};
use minimax_check_core::relation::Relation;
use minimax_check_eval::claim::{Given, Property};
use std::path::Path;

/// An inequality that is to hold on every case. It asks for its inputs by name, and then reads like
/// the paper.
///
/// ```
/// use minimax_check::{Check, Claim, Constants};
///
/// let claim = Claim::new("maximizer-stability", |given| {
///     let Constants { G, mu, .. } = given.constants();
///     let x = given.x("x");
///     let S = given.dataset("S");
///     let S2 = given.neighbour("S2", &S);
///
///     S.y_star(&x).dist(&S2.y_star(&x)).at_most(2.0 * G / (S.n() * mu))
/// });
/// assert!(Check::new(&claim).verify()?.counterexample.is_none());
/// assert!(Check::new(&claim).scale(0.9).verify()?.counterexample.is_some());
/// # Ok::<(), minimax_check::Error>(())
/// ```
///
/// A claim must ask for the same inputs on every case. The search raises lhs/rhs, so it works best
/// when the bound stands alone on the right.
#[derive(Clone)]
pub struct Claim(pub(crate) Property);

impl Claim {
    /// A claim with this id, whose `body` gives the relation on one case.
    pub fn new(id: &str, body: impl Fn(&Given) -> Relation + Send + Sync + 'static) -> Self {
        Self(Property::new(id, body))
    }

    /// The claims of a text in the language of docs/language.md.
    ///
    /// ```
    /// use minimax_check::{Check, Claim};
    ///
    /// let claims = Claim::parse("claim nonexpansive \n ‖prox(x) − prox(x2)‖ ≤ ‖x − x2‖")?;
    /// assert!(Check::new(&claims[0]).verify()?.counterexample.is_some());
    /// # Ok::<(), minimax_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not in the language. The message shows the line and marks the place.
    pub fn parse(text: &str) -> Result<Vec<Self>> {
        Property::parse(text).map(Self::all)
    }

    /// The claims of a [`claim_text`](crate::Case::claim_text) that any release saved.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn parse_saved(text: &str) -> Result<Vec<Self>> {
        Property::parse_saved(text).map(Self::all)
    }

    /// The claims of a file in UTF-8, or in UTF-16 with a byte-order mark. The path `-` is standard
    /// input.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Property::read(path).map(Self::all)
    }

    /// The claim with this id, which may be a [step](Self::steps) of one of them.
    ///
    /// # Errors
    /// If there is none. The message names the nearest that exists.
    pub fn find(claims: &[Self], id: &str) -> Result<Self> {
        if let Some(claim) = claims.iter().find(|claim| claim.id() == id) {
            return Ok(claim.clone());
        }
        let owners = claims.iter().filter(|claim| id.starts_with(claim.id()));
        if let Some(step) = owners.flat_map(Self::steps).find(|step| step.id() == id) {
            return Ok(step);
        }
        let hint = match nearest(id, claims.iter().map(Self::id)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`list` shows all ids".into(),
        };
        Err(Error::new(format!("unknown claim `{id}`: {hint}")))
    }

    /// The steps of its `proof`, each as a claim: the statements of this one, the lines above it, and
    /// its relation. Its id is this one's, a dot and its name.
    pub fn steps(&self) -> Vec<Self> {
        Self::all(self.0.steps())
    }

    /// For the tests of the inner crates.
    #[doc(hidden)]
    pub fn property(&self) -> &Property {
        &self.0
    }

    pub(crate) fn all(properties: Vec<Property>) -> Vec<Self> {
        properties.into_iter().map(Self).collect()
    }

    /// Says where the claim is from, and what it states.
    ///
    /// If the statement has the form `a ≤ b ≤ c; d ≤ e, for …` with a `≤` for each link, a
    /// counterexample quotes its two sides.
    pub fn describe(self, source: &str, statement: &str) -> Self {
        Self(self.0.describe(source, statement))
    }

    /// The claim that only this link of its relation holds. Links count from 1.
    pub fn link(mut self, link: usize) -> Self {
        self.0.only = Some(link);
        self
    }

    /// The id.
    pub fn id(&self) -> &str {
        self.0.id()
    }

    /// Where the claim is from.
    pub fn source(&self) -> &str {
        self.0.source()
    }

    /// What the claim states.
    pub fn statement(&self) -> &str {
        self.0.statement()
    }

    /// How a claim that was written as text was read, in the notation of the paper. Its last line is a
    /// comment with what is [implied](Self::implied), and it reads back as the same claim. For any other
    /// claim it is the statement.
    pub fn reading(&self) -> String {
        self.0.reading()
    }

    /// What a claim that was written as text assumes without saying so: the standing assumptions, what
    /// its words imply, and that each argument lies in its set.
    pub fn implied(&self) -> Vec<String> {
        self.0.implied()
    }

    /// The name of the constant that the claim leaves to [`Check::tighten`](crate::Check::tighten) to
    /// find. Such a claim is neither verified nor proved.
    pub fn unknown(&self) -> Option<&str> {
        self.0.unknown()
    }

    /// Whether that is a constant of one link, as after `find C`, so that each case gives a bound on it.
    pub fn has_threshold(&self) -> bool {
        self.0.written().is_some_and(|it| it.has_threshold())
    }

    /// Whether this is expected to be refuted: a step that is false as printed, or a
    /// [misreading](Self::is_misreading) of one that is true.
    pub fn is_false_as_printed(&self) -> bool {
        self.0.is_false_as_printed()
    }

    /// Whether this reads a step against the paper's own definitions. It is refuted, and that is no
    /// error of the paper.
    pub fn is_misreading(&self) -> bool {
        self.0.is_misreading
    }

    /// For a claim that is expected to be refuted, the id of the one that holds in its place.
    pub fn repair(&self) -> Option<&str> {
        self.0.repair
    }

    /// The id as the name of a file. Nothing in it can lead out of a folder.
    pub fn file_stem(&self) -> String {
        self.0.file_stem()
    }
}

impl std::fmt::Debug for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Claim")
            .field("id", &self.id())
            .field("statement", &self.statement())
            .finish_non_exhaustive()
    }
}

/// A claim serialises as its `id`, `source`, `statement`, `reading` and `expect`.
impl serde::Serialize for Claim {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        let expect = self.0.expectation();
        serializer.collect_map([
            ("id", self.id()),
            ("source", self.source()),
            ("statement", self.statement()),
            ("reading", &self.reading()),
            ("expect", expect),
        ])
    }
}

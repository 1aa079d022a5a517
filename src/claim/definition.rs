//! A claim: its id, what it states, and its body in Rust or as a graph.

use super::given::Given;
use super::relation::Relation;
use super::text::graph::Sought;
use super::text::{self, Written};
use crate::case::{hash, read_text};
use crate::error::{Error, Result, nearest};
use crate::limits;
use std::path::Path;
use std::sync::Arc;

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
pub struct Claim {
    id: String,
    source: String,
    statement: String,
    body: Body,
    /// The case file that refutes a claim which is expected to be refuted.
    pub(crate) counterexample: Option<&'static str>,
    repair: Option<&'static str>,
    is_misreading: bool,
    /// Whether the program knows it by its id.
    pub(crate) is_catalogued: bool,
    /// The one link to look at.
    pub(crate) only: Option<usize>,
}

#[derive(Clone)]
enum Body {
    Rust(Arc<dyn Fn(&Given) -> Relation + Send + Sync>),
    Text(Arc<Written>),
}

impl Claim {
    /// A claim with this id, whose `body` gives the relation on one case.
    pub fn new(id: &str, body: impl Fn(&Given) -> Relation + Send + Sync + 'static) -> Self {
        Self::of(id.into(), Body::Rust(Arc::new(body)))
    }

    fn of(id: String, body: Body) -> Self {
        Self {
            id,
            source: String::new(),
            statement: String::new(),
            body,
            counterexample: None,
            repair: None,
            is_misreading: false,
            is_catalogued: false,
            only: None,
        }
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
        Self::compile("text", text)
    }

    /// The claims of a file in UTF-8, or in UTF-16 with a byte-order mark. The path `-` is standard
    /// input.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let path = path.as_ref();
        let text =
            read_text(path, limits::TEXT_BYTES).map_err(|error| error.within(path.display()))?;
        Self::compile(
            &if path == Path::new("-") {
                "input".into()
            } else {
                path.display().to_string()
            },
            &text,
        )
    }

    fn compile(name: &str, text: &str) -> Result<Vec<Self>> {
        let claim = |written: Written| {
            let written = Arc::new(written);
            Self::of(written.id.clone(), Body::Text(written.clone()))
                .describe(&written.source(), &written.statement)
        };
        Ok(text::compile(name, text)?.into_iter().map(claim).collect())
    }

    /// The claims of a text that is part of the program. Each has a comment `# source: …`, and is
    /// stated in the notation of the paper.
    pub(crate) fn built_in(name: &str, text: &str) -> Vec<Self> {
        let describe = |claim: Self| {
            let written = claim.written().expect("it is a text");
            let text = written.text();
            let source = text
                .lines()
                .find_map(|line| line.trim().strip_prefix("# source: "));
            let statement = written.typeset.text();
            Self {
                is_catalogued: true,
                ..claim.describe(source.unwrap_or(name), &statement)
            }
        };
        let claims = Self::compile(name, text).expect("the built-in claims are well formed");
        claims.into_iter().map(describe).collect()
    }

    /// The claim with this id.
    ///
    /// # Errors
    /// If there is none. The message names the nearest that exists.
    pub fn find(claims: &[Self], id: &str) -> Result<Self> {
        claims
            .iter()
            .find(|claim| claim.id() == id)
            .cloned()
            .ok_or_else(|| {
                let hint = nearest(id, claims.iter().map(Self::id))
                    .map_or("`list` shows all ids".into(), |near| {
                        format!("did you mean `{near}`?")
                    });
                Error::new(format!("unknown claim `{id}`: {hint}"))
            })
    }

    /// The text and the graph of a claim that was written as text.
    pub(crate) fn written(&self) -> Option<&Written> {
        if let Body::Text(written) = &self.body {
            Some(written)
        } else {
            None
        }
    }

    /// The same, unless the program knows the claim by its id.
    pub(crate) fn own_text(&self) -> Option<&Written> {
        self.written().filter(|_| !self.is_catalogued)
    }

    pub(super) fn relation(&self, given: &Given) -> Relation {
        match &self.body {
            Body::Rust(body) => body(given),
            Body::Text(written) => written.relation(given),
        }
    }

    /// Says where the claim is from, and what it states.
    ///
    /// If the statement has the form `a ≤ b ≤ c; d ≤ e, for …` with a `≤` for each link, a
    /// counterexample quotes its two sides.
    pub fn describe(self, source: &str, statement: &str) -> Self {
        Self {
            source: source.into(),
            statement: statement.into(),
            is_catalogued: false,
            ..self
        }
    }

    /// The claim that only this link of its relation holds. Links count from 1.
    pub fn link(self, link: usize) -> Self {
        Self {
            only: Some(link),
            ..self
        }
    }

    pub(crate) fn false_as_printed(self, repair: &'static str, case_file: &'static str) -> Self {
        Self {
            counterexample: Some(case_file),
            repair: Some(repair),
            ..self
        }
    }

    pub(crate) fn misreading(self) -> Self {
        Self {
            is_misreading: true,
            ..self
        }
    }

    /// The id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Where the claim is from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What the claim states.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// How a claim that was written as text was read, in the notation of the paper. Its last line is a
    /// comment with what is [implied](Self::implied), and it reads back as the same claim. For any other
    /// claim it is the statement.
    pub fn reading(&self) -> String {
        self.written().map_or(self.statement.clone(), |it| {
            format!(
                "{}\n# {}",
                it.typeset.text(),
                it.typeset.implied_sentence().text
            )
        })
    }

    /// What a claim that was written as text assumes without saying so: the standing assumptions, what
    /// its words imply, and that each argument lies in its set.
    pub fn implied(&self) -> Vec<String> {
        self.written().map_or(Vec::new(), Written::implied)
    }

    /// The name of the constant that the claim leaves to [`Check::tighten`](crate::Check::tighten) to
    /// find. Such a claim is neither verified nor proved.
    pub fn unknown(&self) -> Option<&str> {
        self.written()?.unknown()
    }

    /// The claim whose ratio is the least value of that constant, or minus the greatest.
    pub(crate) fn seeking(&self, sought: Sought) -> Result<Self> {
        let body = self.written().map(|it| it.seeking(sought)).transpose()?;
        Ok(Self {
            body: body.map_or(self.body.clone(), |it| Body::Text(it.into())),
            only: None,
            ..self.clone()
        })
    }

    /// Whether this is expected to be refuted: a step that is false as printed, or a
    /// [misreading](Self::is_misreading) of one that is true.
    pub fn is_false_as_printed(&self) -> bool {
        self.counterexample.is_some()
    }

    /// Whether this reads a step against the paper's own definitions. It is refuted, and that is no
    /// error of the paper.
    pub fn is_misreading(&self) -> bool {
        self.is_misreading
    }

    /// For a claim that is expected to be refuted, the id of the one that holds in its place.
    pub fn repair(&self) -> Option<&str> {
        self.repair
    }

    pub(crate) fn expectation(&self) -> &'static str {
        if self.is_false_as_printed() {
            "refuted"
        } else {
            "holds"
        }
    }

    /// The id as the name of a file. Nothing in it can lead out of a folder.
    pub fn file_stem(&self) -> String {
        let plain = |(i, c): (usize, char)| {
            if c.is_alphanumeric() || c == '-' || (c == '.' && i > 0) {
                c
            } else {
                '_'
            }
        };
        let stem: String = self.id.chars().enumerate().map(plain).take(60).collect();
        if stem == self.id && !stem.is_empty() {
            stem
        } else {
            format!("{stem}-{:08x}", hash(self.id.as_bytes()) as u32)
        }
    }

    /// The two sides of one of `links` links, in words, if the statement gives them.
    pub(crate) fn sides(&self, link: usize, links: usize) -> Option<[String; 2]> {
        let relation = [", for ", ", where "]
            .iter()
            .fold(self.statement.as_str(), |text, end| {
                text.split(end).next().unwrap_or(text)
            });
        let chains = relation.split("; ").map(|chain| chain.split(" ≤ "));
        let sides: Vec<_> = chains
            .flat_map(|chain| chain.clone().zip(chain.skip(1)))
            .collect();
        sides
            .get(link - 1)
            .filter(|_| sides.len() == links)
            .map(|&(lhs, rhs)| [lhs.into(), rhs.into()])
    }
}

impl std::fmt::Debug for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Claim")
            .field("id", &self.id)
            .field("statement", &self.statement)
            .finish_non_exhaustive()
    }
}

/// A claim serialises as its `id`, `source`, `statement`, `reading` and `expect`.
impl serde::Serialize for Claim {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        let expect = self.expectation();
        serializer.collect_map([
            ("id", self.id()),
            ("source", self.source()),
            ("statement", self.statement()),
            ("reading", &self.reading()),
            ("expect", expect),
        ])
    }
}

//! A claim: its id, what it states, and its body in Rust or as a graph.

use crate::case::{hash, read_text};
use crate::given::Given;
use crate::interpret;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::Result;
use minimax_check_core::limits;
use minimax_check_core::relation::Relation;
use minimax_check_lang::text::graph::Sought;
use minimax_check_lang::text::{self, Step, Written};
use std::path::Path;
use std::sync::Arc;

/// A claim as the program holds it. The public `Claim` wraps this, and documents its methods.
#[derive(Clone)]
pub struct Property {
    id: String,
    source: String,
    statement: String,
    body: Body,
    /// The case file that refutes a claim which is expected to be refuted.
    pub counterexample: Option<&'static str>,
    pub repair: Option<&'static str>,
    pub is_misreading: bool,
    /// Whether the program knows it by its id.
    pub is_catalogued: bool,
    /// The one link to look at.
    pub only: Option<usize>,
    /// A bound that every left side plainly meets. The search looks for cases whose bound is below it.
    pub trivial: Option<fn(&Given) -> Interval>,
    /// The inputs that a case of release 0.1.0 lacks. The claim then took their best values itself.
    pub later_inputs: &'static [&'static str],
    /// A whole number that such a case gives by another name, with a word for 0 and one for 1.
    pub worded_input: Option<(&'static str, &'static str, [&'static str; 2])>,
}

#[derive(Clone)]
enum Body {
    Rust(Arc<dyn Fn(&Given) -> Relation + Send + Sync>),
    Text(Arc<Written>),
}

impl Property {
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
            trivial: None,
            later_inputs: &[],
            worded_input: None,
        }
    }

    pub fn parse(text: &str) -> Result<Vec<Self>> {
        Self::compile("text", text)
    }

    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let path = path.as_ref();
        let text =
            read_text(path, limits::TEXT_BYTES).map_err(|error| error.within(path.display()))?;
        match path == Path::new("-") {
            true => Self::compile("input", &text),
            false => Self::compile(&path.to_string_lossy(), &text),
        }
    }

    fn compile(name: &str, text: &str) -> Result<Vec<Self>> {
        Ok(text::compile(name, text)?
            .iter()
            .map(Self::of_text)
            .collect())
    }

    pub fn of_text(written: &Arc<Written>) -> Self {
        Self::of(written.id.clone(), Body::Text(written.clone()))
            .describe(&written.source(), &written.statement)
    }

    /// The steps of its proof, each as a claim.
    pub fn steps(&self) -> Vec<Self> {
        let steps = self.written().and_then(|it| it.steps()).unwrap_or_default();
        let claim = |step: &Step| Self {
            source: self.source.clone(),
            is_catalogued: self.is_catalogued,
            ..Self::of_text(&step.claim)
        };
        steps.iter().map(claim).collect()
    }

    /// The claims of a text that is part of the program. Each has a comment `# source: …`, and is
    /// stated in the notation of the paper.
    pub fn built_in(name: &str, text: &str) -> Vec<Self> {
        let describe = |claim: Self| {
            let written = claim.written().expect("it is a text");
            let text = written.text();
            let source = text
                .lines()
                .find_map(|line| line.trim().strip_prefix("# source: "));
            let lines = written.typeset.text();
            let statement = Vec::from_iter(lines.lines().map(str::trim)).join("; ");
            Self {
                is_catalogued: true,
                ..claim.describe(source.unwrap_or(name), &statement)
            }
        };
        let claims = text::compile_known(name, text);
        claims.iter().map(Self::of_text).map(describe).collect()
    }

    /// The text and the graph of a claim that was written as text.
    pub fn written(&self) -> Option<&Arc<Written>> {
        match &self.body {
            Body::Text(written) => Some(written),
            Body::Rust(_) => None,
        }
    }

    /// The same, unless the program knows the claim by its id.
    pub fn own_text(&self) -> Option<&Written> {
        match self.is_catalogued {
            true => None,
            false => self.written().map(Arc::as_ref),
        }
    }

    pub(super) fn relation(&self, given: &Given) -> Relation {
        let relation = match &self.body {
            Body::Rust(body) => body(given),
            Body::Text(written) => interpret::relation(written, given),
        };
        match self.trivial {
            Some(bound) => relation.trivially_at_most(bound(given)),
            None => relation,
        }
    }

    pub fn describe(self, source: &str, statement: &str) -> Self {
        Self {
            source: source.into(),
            statement: statement.into(),
            is_catalogued: false,
            ..self
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn reading(&self) -> String {
        let Some(Written { typeset, .. }) = self.written().map(Arc::as_ref) else {
            return self.statement.clone();
        };
        format!("{}\n# {}", typeset.text(), typeset.implied_sentence().text)
    }

    pub fn implied(&self) -> Vec<String> {
        self.written().map_or(Vec::new(), |it| it.implied())
    }

    pub fn unknown(&self) -> Option<&str> {
        self.written()?.unknown()
    }

    /// The claim whose ratio is the least value of that constant, or minus the greatest.
    pub fn seeking(&self, sought: Sought) -> Result<Self> {
        let body = self.written().map(|it| it.seeking(sought)).transpose()?;
        Ok(Self {
            body: body.map_or(self.body.clone(), |it| Body::Text(it.into())),
            only: None,
            ..self.clone()
        })
    }

    pub fn is_false_as_printed(&self) -> bool {
        self.counterexample.is_some()
    }

    pub fn expectation(&self) -> &'static str {
        if self.is_false_as_printed() {
            "refuted"
        } else {
            "holds"
        }
    }

    pub fn file_stem(&self) -> String {
        file_stem(&self.id)
    }

    /// The two sides of one of `links` links, in words, if the statement gives them.
    pub fn sides(&self, link: usize, links: usize) -> Option<[String; 2]> {
        let relation = self.statement.split(", for ").next()?;
        let relation = relation.split(", where ").next()?;
        let chains = relation.split("; ").map(|chain| chain.split(" ≤ "));
        let sides = Vec::from_iter(chains.flat_map(|chain| chain.clone().zip(chain.skip(1))));
        let &(lhs, rhs) = sides.get(link - 1)?;
        (sides.len() == links).then(|| [lhs.into(), rhs.into()])
    }
}

impl std::fmt::Debug for Property {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.id)
    }
}

/// An id as the name of a file.
pub fn file_stem(id: &str) -> String {
    let plain = |(i, c): (usize, char)| {
        if c.is_alphanumeric() || c == '-' || (c == '.' && i > 0) {
            c
        } else {
            '_'
        }
    };
    let stem: String = id.chars().enumerate().map(plain).take(60).collect();
    if stem == id && !stem.is_empty() {
        stem
    } else {
        format!("{stem}-{:08x}", hash(id.as_bytes()) as u32)
    }
}

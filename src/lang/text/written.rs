//! A claim as it was written: its graphs, and the text that it came from.

use super::graph::{Graph, Op, Sought};
use super::induction::Induction;
use super::instances::{Instances, Unsupported};
use super::outline::Outline;
use super::program::Program;
use super::rule::Rule;
use super::typeset::{Line, Typeset};
use crate::syntax::{Document, Fault, Parsed, ProofLine, Span};
use minimax_check_core::error::{Error, Result};
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub struct Written {
    pub id: String,
    /// The relation and then the other statements, on one line.
    pub statement: String,
    pub typeset: Typeset,
    pub instances: Instances,
    pub document: Arc<Document>,
    pub(super) span: Span,
    /// The places of all that `text` gives.
    pub(super) parts: Vec<Span>,
    pub(super) proof: Option<Arc<Steps>>,
}

/// What stands between `proof` and `end`.
pub(super) struct Steps {
    /// The claim, with the functions of its file that the proof uses too.
    pub claim: Program,
    pub lines: Vec<ProofLine>,
    pub drafts: Vec<Draft>,
    /// They are built when they are first needed.
    pub steps: OnceLock<Vec<Step>>,
}

impl Steps {
    fn parts(&self) -> Vec<Option<Induction>> {
        self.drafts.iter().map(|it| it.program.induction).collect()
    }
}

/// A step before its graphs are built.
pub(super) struct Draft {
    pub name: String,
    pub program: Program,
    /// How many of its last lines are new since the step before.
    pub new_lines: usize,
    pub reasons: Vec<Reason>,
    pub span: Span,
}

/// A `have`, or a part of a proof by induction.
pub struct Step {
    pub name: String,
    pub induction: Option<Induction>,
    /// The statements of its claim, the lines of the proof above it, and its relation.
    pub claim: Arc<Written>,
    /// The lines since the step before, of which its relation is the last.
    pub lines: Vec<Line>,
    pub reasons: Vec<Reason>,
    pub span: Span,
}

/// One of the things after `by`.
#[derive(Clone)]
pub struct Reason {
    pub name: String,
    pub source: Source,
    pub span: Span,
}

#[derive(Clone)]
pub enum Source {
    Rule(Rule),
    /// An earlier one of the same proof.
    Step(usize),
    /// An earlier one of the same file.
    Claim(Arc<Written>),
    /// A step or a claim of the file that is no earlier one.
    Later,
    /// Nothing of the file, so perhaps a claim of the paper.
    Elsewhere,
}

impl Written {
    /// The graph that stands for all where no case is at hand.
    pub fn graph(&self) -> &Graph {
        &self.instances.largest
    }

    /// Those that a proof must cover.
    pub fn graphs(&self) -> std::result::Result<Vec<Arc<Graph>>, Unsupported> {
        self.instances.all()
    }

    /// The name of its `find`.
    pub fn unknown(&self) -> Option<&str> {
        self.graph().nodes.iter().find_map(|node| {
            if let Op::Unknown(name) = &node.op {
                Some(name.as_str())
            } else {
                None
            }
        })
    }

    /// The claim whose one ratio is a bound on that unknown: the least value, or minus the greatest.
    pub fn seeking(&self, sought: Sought) -> Result<Self> {
        Ok(Self {
            id: self.id.clone(),
            statement: self.statement.clone(),
            typeset: self.typeset.clone(),
            instances: self
                .instances
                .seeking(sought)
                .map_err(|fault| Error::new(self.document.show(fault)))?,
            document: self.document.clone(),
            span: self.span,
            parts: self.parts.clone(),
            proof: None,
        })
    }

    /// The claim of one of its graphs, with the steps of its proof.
    pub fn outline(&self, graph: &Graph) -> Parsed<Outline> {
        match &self.proof {
            Some(proof) => Outline::new(&proof.claim, &proof.lines, &proof.parts(), graph),
            None => Outline::new(self.instances.program(), &[], &[], graph),
        }
    }

    /// What it assumes without saying so.
    pub fn implied(&self) -> Vec<String> {
        Vec::from_iter(self.typeset.implied.iter().map(|it| it.with_cause().text))
    }

    /// What stands at a place, on one line.
    pub fn typed(&self, span: Span) -> String {
        self.document.typed(span)
    }

    /// A message that shows a place on its line.
    pub fn mark(&self, span: Span, message: &str, advice: &str) -> String {
        self.document.show(Fault {
            span,
            message: message.into(),
            advice: advice.into(),
        })
    }

    /// The claim's own lines and its proof, below those of each `def` of its file that they use. For a
    /// step it is that of its claim.
    pub fn text(&self) -> String {
        let parts = self.parts.iter().map(|it| &self.document.text[it.0..it.1]);
        Vec::from_iter(parts).join("\n")
    }

    /// The name of its file, and its line.
    pub fn source(&self) -> String {
        let file = Path::new(&self.document.name)
            .file_name()
            .unwrap_or_default();
        format!(
            "{}:{}",
            file.to_string_lossy(),
            self.document.line(self.span)
        )
    }
}

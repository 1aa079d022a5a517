//! A claim as it was written: its graph, and the text that it came from.

use super::graph::Graph;
use super::typeset::Typeset;
use super::typing::Builder;
use super::{interpret, statements};
use crate::claim::given::Given;
use crate::claim::relation::Relation;
use crate::error::{Error, Result, require};
use crate::limits;
use crate::syntax::{
    self, Block, Document, Fault, Parsed, Reading, Span, fault, is_declaration, span_of,
};
use std::path::Path;
use std::sync::Arc;

pub(crate) struct Written {
    pub id: String,
    /// The relation and then the other statements, on one line.
    pub statement: String,
    pub typeset: Typeset,
    graph: Graph,
    document: Arc<Document>,
    span: Span,
}

/// The claims of a text, which messages call `name`.
pub(crate) fn compile(name: &str, text: &str) -> Result<Vec<Written>> {
    let limit = limits::TEXT_BYTES;
    require!(
        text.len() <= limit,
        "{name}: the text is larger than the limit of {} MiB",
        limit >> 20
    );
    let document = Arc::new(Document::new(name, text));
    let claims = claims(&document).map_err(|fault| Error::new(document.show(fault)))?;
    require!(
        !claims.is_empty(),
        "{name}: there is no claim in it: a claim starts with a line `claim NAME`"
    );
    Ok(claims)
}

fn claims(document: &Arc<Document>) -> Parsed<Vec<Written>> {
    let mut claims = Vec::<Written>::new();
    for block in syntax::blocks(document)? {
        let id = syntax::title(&block.head)?;
        // Ids name files, and some file systems ignore case.
        if claims
            .iter()
            .any(|claim| claim.id.to_lowercase() == id.text.to_lowercase())
        {
            return fault(
                id.span,
                format!("there is already a claim `{}`", id.text),
                "give each claim its own name",
            );
        }
        if claims.len() == limits::CLAIMS {
            let message = format!("there are more than the limit of {} claims", limits::CLAIMS);
            return fault(id.span, message, "split the file");
        }
        claims.push(block.read(|reading| claim(document, &id.text, &block, reading))?);
    }
    Ok(claims)
}

fn claim(document: &Arc<Document>, id: &str, block: &Block, reading: &Reading) -> Parsed<Written> {
    let mut builder = Builder::default();
    let mut typeset = Typeset::default();
    for tokens in reading {
        if is_declaration(tokens) && !builder.graph.links.is_empty() {
            return fault(
                span_of(tokens),
                "the claim has already ended with its relation",
                "move this above the relation",
            );
        }
        let statement = syntax::statement(tokens)?;
        statements::add(&mut builder, &statement)?;
        typeset.add(&statement);
    }
    if builder.graph.links.is_empty() {
        let message = format!("the claim `{id}` has no relation");
        return fault(
            span_of(&block.head),
            message,
            "end it with a line such as `lhs <= rhs`",
        );
    }
    let mut clauses: Vec<_> = reading
        .iter()
        .map(|tokens| document.typed(span_of(tokens)))
        .collect();
    clauses.rotate_right(typeset.relations.len());
    Ok(Written {
        id: id.into(),
        statement: clauses.join("; "),
        typeset,
        graph: statements::finish(builder)?,
        document: document.clone(),
        span: block.span(),
    })
}

impl Written {
    pub fn relation(&self, given: &Given) -> Relation {
        interpret::relation(&self.graph, given)
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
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

    /// The claim's own lines.
    pub fn text(&self) -> &str {
        &self.document.text[self.span.0..self.span.1]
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

    /// The two sides of a link, as they were typed. Links count from 1.
    pub fn sides(&self, link: usize) -> Option<[String; 2]> {
        Some(
            self.graph
                .links
                .get(link - 1)?
                .spans
                .map(|span| self.document.typed(span)),
        )
    }

    /// Marks the place that every case stopped at.
    pub fn show_unmet(&self, span: Span, reason: &str, sizes: &str) -> String {
        let advice = format!("{reason}. Change or drop this; generated cases have {sizes}");
        self.mark(span, "no case meets this hypothesis", &advice)
    }
}

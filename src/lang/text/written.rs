//! A claim as it was written: its graphs, and the text that it came from.

use super::graph::{Graph, Op, Sought};
use super::instances::Instances;
use super::typeset::Typeset;
use crate::syntax::{Document, Fault, Span};
use minimax_check_core::error::{Error, Result};
use std::path::Path;
use std::sync::Arc;

pub struct Written {
    pub id: String,
    /// The relation and then the other statements, on one line.
    pub statement: String,
    pub typeset: Typeset,
    pub instances: Instances,
    pub document: Arc<Document>,
    pub(super) span: Span,
}

impl Written {
    /// The graph that stands for all where no case is at hand.
    pub fn graph(&self) -> &Graph {
        &self.instances.largest
    }

    /// Those of all values of the whole numbers. If there are more than so many, it gives the place of
    /// the first number.
    pub fn graphs(&self, limit: usize) -> std::result::Result<Vec<Arc<Graph>>, Span> {
        self.instances
            .all(limit)
            .ok_or_else(|| self.instances.counts[0].span)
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
        })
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

    /// The claim's own lines, below those of each `def` of its file that it uses.
    pub fn text(&self) -> String {
        let functions = self.instances.program().functions.iter().map(|it| it.span);
        let apart = functions.filter(|span| !(self.span.0..self.span.1).contains(&span.0));
        let parts = apart
            .chain([self.span])
            .map(|span| &self.document.text[span.0..span.1]);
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

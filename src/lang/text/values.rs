//! A claim with other lines in place of its `find`.

use super::graph::{Constant, Op, Type};
use super::written::Written;
use crate::syntax::{Find, Statement};
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::Result;
use minimax_check_core::minimax::Structure;
use std::sync::Arc;

impl Written {
    fn finds(&self) -> impl Iterator<Item = &Find> {
        self.instances.program().shown().filter_map(|it| match it {
            Statement::Find(find) => Some(find),
            _ => None,
        })
    }

    /// The names after `find`.
    pub fn unknowns(&self) -> Vec<&str> {
        let names = self.finds().flat_map(|it| &it.names);
        names.map(|it| it.text.as_str()).collect()
    }

    /// Whether its unknown is a constant of one link, so that each case gives a bound on it.
    pub fn has_threshold(&self) -> bool {
        let has_invariant = self.instances.program().invariants().next().is_some();
        self.unknowns().len() == 1 && self.graph().best.is_none() && !has_invariant
    }

    /// With some lines at one place, and no `find`.
    fn rewritten(&self, place: usize, lines: &[String]) -> Result<Arc<Self>> {
        let text = &self.document.text;
        let line_start = text[..place].rfind('\n').map_or(0, |it| it + 1);
        let indent = &text[line_start..place];
        let mut edits = vec![(
            (place, place),
            String::from_iter(lines.iter().map(|it| format!("{it}\n{indent}"))),
        )];
        for find in self.finds() {
            let rest = &text[find.span.1..];
            edits.push((
                (find.span.0, text.len() - rest.trim_start().len()),
                String::new(),
            ));
        }
        let document = self.edited("the claim with values", edits);
        self.reread(&document).map_err(|it| document.error(it))
    }

    /// Where the values are to stand: as late as can be, so that their formulas may use the most names.
    fn place_of_values(&self) -> usize {
        let first = self.finds().next().map_or(0, |it| it.span.0);
        let starts = self.instances.program().shown().filter_map(|it| match it {
            Statement::Iterate(iteration) => Some(iteration.span.0),
            Statement::Relation(chain) => Some(chain.first.span.0),
            _ => None,
        });
        let text = &self.document.text;
        let on_its_line = |place: usize| {
            let line = &text[text[..place].rfind('\n').map_or(0, |it| it + 1)..];
            text.len() - line.trim_start().len()
        };
        let ones = Vec::from_iter(self.unknowns().iter().map(|it| format!("let {it} = 1")));
        let late = starts.map(on_its_line).find(|it| *it > first);
        late.filter(|it| self.graph().best.is_none() && self.rewritten(*it, &ones).is_ok())
            .unwrap_or(first)
    }

    /// With a `let` for each unknown.
    pub fn with_values(&self, values: &[String]) -> Result<Arc<Self>> {
        let pairs = self.unknowns().into_iter().zip(values);
        let lines = Vec::from_iter(pairs.map(|(name, value)| format!("let {name} = {value}")));
        self.rewritten(self.place_of_values(), &lines)
    }

    /// With each unknown as a parameter, and the names of the numbers that a value may be made of.
    pub fn with_parameters(&self) -> Result<(Arc<Self>, Vec<String>)> {
        use Constant::{Kappa, L, Mu};
        let place = self.place_of_values();
        let graph = self.graph();
        let standing: &[_] = match graph.class.structure() {
            Structure::Concave | Structure::Lojasiewicz => &[L, Mu, Kappa],
            Structure::Nonconcave => &[L],
            Structure::Operator => &[Constant::Ell],
        };
        let is_named = |it: &Constant| standing.contains(it) || graph.names(&[*it]);
        let constants = Constant::PARAMETERS.into_iter().filter(is_named);
        let mut names = Vec::from_iter(constants.map(|it| it.name().to_owned()));
        let is_number = |name: &String| {
            let is_let = graph
                .lets
                .iter()
                .any(|it| it.0 == *name && graph.nodes[it.1].kind == Type::Number);
            is_let
                || graph
                    .nodes
                    .iter()
                    .any(|it| matches!(&it.op, Op::Ranged(own) if own.name == *name))
        };
        for statement in self.instances.program().shown() {
            if let Statement::For(name, _) | Statement::Let(name, _) = statement
                && name.span.0 < place
                && is_number(&name.text)
            {
                names.push(name.text.clone());
            }
        }
        let mut lines = Vec::from_iter(
            self.unknowns()
                .iter()
                .map(|it| format!("for {it} in (0, inf)")),
        );
        // A proof uses μ only where the claim names it, as a value may.
        lines.extend(graph.is_strong(Side::Y).then(|| "assume mu >= 0".into()));
        Ok((self.rewritten(place, &lines)?, names))
    }
}

//! `find C`: the one link that holds C, as a + b·C ≤ 0.

use super::builder::{Builder, Typed};
use super::comparisons;
use super::graph::{Binder, Id, Op, Sides, Sought};
use super::words::NUMBER;
use crate::syntax::{Operator, Parsed, Span, fault};
use std::collections::HashMap;

const LINEAR: &str =
    "it may be added, and multiplied or divided by what does not hold it; for C² find D = C²";

/// a + b·C
#[derive(Clone, Copy)]
struct Affine {
    offset: Typed,
    slope: Typed,
}

impl Builder<'_> {
    /// Checks that an unknown enters one link linearly. If one of its bounds is sought, that link
    /// gives way to one whose ratio is the bound, and the others go.
    pub fn isolate_unknown(&mut self, sought: Option<Sought>) -> Parsed<()> {
        let nodes = self.graph.nodes.iter().enumerate();
        let mut unknowns = nodes.filter(|(_, it)| matches!(it.op, Op::Unknown(_)));
        let Some((unknown, span)) = unknowns.next().map(|(id, it)| (id, it.span)) else {
            return Ok(());
        };
        if let Some((_, second)) = unknowns.next() {
            return fault(
                second.span,
                "a claim has one unknown at most",
                "fix this one with `let`",
            );
        }
        let forms = self.affine_forms(unknown, span)?;
        let holds =
            |sides: &Sides| forms.contains_key(&sides.left) || forms.contains_key(&sides.right);
        if let Some(hypothesis) = self.graph.hypotheses.iter().find(|it| holds(&it.sides)) {
            return fault(
                hypothesis.span,
                "the unknown stands in a hypothesis",
                "it belongs in the relation",
            );
        }
        let mut links = self.graph.links.iter().filter(|it| holds(&it.sides));
        let (sides, place) = match (links.next(), links.next()) {
            (Some(link), None) => ([link.sides.left, link.sides.right], link.span),
            (None, _) => {
                return fault(
                    span,
                    "the unknown stands in no link",
                    "use it in the relation",
                );
            }
            (_, Some(second)) => {
                return fault(
                    second.span,
                    "the unknown stands in a second link",
                    "split the claim",
                );
            }
        };
        let Some(sought) = sought else { return Ok(()) };
        let [left, right] = [
            self.affine(&forms, sides[0], place)?,
            self.affine(&forms, sides[1], place)?,
        ];
        let offset = self.operate(Operator::Subtract, left.offset, right.offset)?;
        let slope = self.operate(Operator::Subtract, left.slope, right.slope)?;
        let sides = [
            self.push(Op::Threshold(sought), &[offset, slope], NUMBER, place)?,
            self.whole(1, place)?,
        ];
        self.graph.links = vec![comparisons::link(self, sides)];
        self.defined.retain(|id| !forms.contains_key(id));
        Ok(())
    }

    fn affine(&mut self, forms: &HashMap<Id, Affine>, id: Id, span: Span) -> Parsed<Affine> {
        let plain = Affine {
            offset: Typed { id, span },
            slope: self.whole(0, span)?,
        };
        Ok(forms.get(&id).copied().unwrap_or(plain))
    }

    /// The form of each operation that holds the unknown.
    fn affine_forms(&mut self, unknown: Id, span: Span) -> Parsed<HashMap<Id, Affine>> {
        let count = self.graph.nodes.len();
        self.expansion.has_begun = true;
        let itself = Affine {
            offset: self.whole(0, span)?,
            slope: self.whole(1, span)?,
        };
        let mut forms = HashMap::from([(unknown, itself)]);
        for id in unknown + 1..count {
            let node = &self.graph.nodes[id];
            let (op, args, span) = (node.op.clone(), node.args.clone(), node.span);
            let holders: Vec<_> = args.iter().map(|it| forms.contains_key(it)).collect();
            let is_sum = matches!(op, Op::Operator(Operator::Add | Operator::Subtract));
            let is_linear = match (&op, &holders[..]) {
                _ if !holders.contains(&true) => continue,
                (Op::Operator(Operator::Multiply), [a, b]) => a != b,
                (Op::Operator(Operator::Divide), [_, below]) => !below,
                (Op::Negate | Op::Bind(Binder::Expectation | Binder::Draws), _) => true,
                _ => is_sum,
            };
            if !is_linear || node.kind != NUMBER {
                return fault(span, "the unknown does not enter linearly here", LINEAR);
            }
            let mut parts = [Vec::new(), Vec::new()];
            for (&arg, holds) in args.iter().zip(holders) {
                let form = self.affine(&forms, arg, span)?;
                parts[0].push(form.offset);
                parts[1].push(if holds || is_sum {
                    form.slope
                } else {
                    form.offset
                });
            }
            let offset = self.push(op.clone(), &parts[0], NUMBER, span)?;
            let slope = self.push(op, &parts[1], NUMBER, span)?;
            forms.insert(id, Affine { offset, slope });
        }
        Ok(forms)
    }
}

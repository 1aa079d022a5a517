//! The unknowns of a `find`, and the one link that holds a single C, as a + b·C ≤ 0.

use super::builder::{Builder, Typed};
use super::comparisons;
use super::graph::{Best, Binder, Id, Op, Sides, Sought};
use super::program::Program;
use super::words::NUMBER;
use crate::syntax::{Domain, Expr, Find, Operator, Parsed, Span, fault};
use minimax_check_core::limits;
use num_traits::ToPrimitive;
use std::collections::HashMap;

const LINEAR: &str = "it may be added, and multiplied or divided by what does not hold it; for C² find D = C², and for a step size write `find greatest c in (0, 2]`";

/// a + b·C
#[derive(Clone, Copy)]
struct Affine {
    offset: Typed,
    slope: Typed,
}

impl Builder<'_> {
    pub fn find(&mut self, Find { names, best, span }: &Find) -> Parsed<()> {
        let has_other = self
            .graph
            .nodes
            .iter()
            .any(|it| matches!(it.op, Op::Unknown(_)));
        if has_other && (best.is_some() || self.graph.best.is_some()) {
            return fault(
                *span,
                "a claim with `greatest` or `least` has one unknown",
                "fix the others with `let`",
            );
        }
        if let Some((word, range)) = best {
            self.graph.best = Some(self.best(word, range, *span)?);
        }
        for name in names {
            let unknown = Op::Unknown(name.text.clone());
            self.define(name, |it| it.push(unknown, &[], NUMBER, name.span))?;
        }
        let unknowns = self
            .graph
            .nodes
            .iter()
            .filter(|it| matches!(it.op, Op::Unknown(_)));
        if unknowns.count() > limits::UNKNOWNS {
            let message = format!(
                "there are more than the limit of {} unknowns",
                limits::UNKNOWNS
            );
            return fault(*span, message, "fix one with `let`");
        }
        Ok(())
    }

    fn best(&mut self, word: &str, range: &Domain, span: Span) -> Parsed<Best> {
        let advice = "write a range such as (0, 2], and put the units where the unknown is used, as in `c / L`";
        let Domain::Range {
            from, to, closed, ..
        } = range
        else {
            return fault(span, "this is no range of numbers", advice);
        };
        let mut end = |end: &Expr| {
            let value = self.number(end)?;
            let value = self
                .graph
                .literal(value.id)
                .filter(|it| it.to_f64().is_some_and(|it| it.abs() < limits::MAGNITUDE));
            value.cloned().map_or_else(
                || fault(end.span, "this end is no plain number", advice),
                Ok,
            )
        };
        let best = Best {
            sought: if word == "least" {
                Sought::Least
            } else {
                Sought::Greatest
            },
            from: end(from)?,
            to: to.as_deref().map(end).transpose()?,
            closed: [closed[0], closed[1] && to.is_some()],
        };
        match best.to.as_ref().is_some_and(|to| *to <= best.from) {
            true => fault(span, "the range leaves nothing to find", advice),
            false => Ok(best),
        }
    }

    /// Checks that each unknown enters linearly, and a single one in one link. If one of its bounds is sought,
    /// that link gives way to one whose ratio is the bound, and the others go.
    pub fn isolate_unknown(&mut self, program: &Program, sought: Option<Sought>) -> Parsed<()> {
        if self.graph.best.is_some() || program.induction.is_some() || !program.guards.is_empty() {
            return Ok(());
        }
        let nodes = self.graph.nodes.iter().enumerate();
        let unknowns = nodes.filter(|(_, it)| matches!(it.op, Op::Unknown(_)));
        let mut all = Vec::new();
        for (id, span) in Vec::from_iter(unknowns.map(|(id, it)| (id, it.span))) {
            all.push((self.affine_forms(id, span)?, span));
        }
        let is_single = all.len() == 1 && program.invariants().next().is_none();
        let Some((forms, span)) = all.pop().filter(|_| is_single) else {
            return Ok(());
        };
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

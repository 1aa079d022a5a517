//! The words for any algorithm and its output, and for any sample.

use super::builder::{Builder, Typed};
use super::graph::{Function, Id, Op, Variable};
use super::symbolic::Extent;
use super::words::{self, NUMBER, PAIR, Type};
use crate::syntax::{Expr, Form, Name, Parsed, Span, fault, lettered};
use minimax_check_core::enclosure::Side;
use minimax_check_core::expect::Pool;
use minimax_check_core::limits;

impl Builder<'_> {
    /// `for A in algorithms`, or `for A in sgda(…)` if there are `steps`.
    pub fn algorithm(
        &mut self,
        name: &Name,
        reads: Option<&Expr>,
        steps: &[Expr],
    ) -> Parsed<Typed> {
        let mut args = vec![self.implied("n", name.span)?];
        args.extend(reads.map(|it| self.reads(it)).transpose()?);
        if !steps.is_empty() {
            for (letter, side) in [("x", Side::X), ("y", Side::Y)] {
                let start = self.value(&Name::new(letter, name.span))?;
                self.expect(start, Type::Vector(side))?;
                if !self.graph.is_inside(start.id, side) {
                    let message =
                        format!("SGDA starts from `{letter}`, which may lie outside {side:?}");
                    return fault(
                        name.span,
                        message,
                        "project it, or give that point another name",
                    );
                }
                args.push(start);
            }
        }
        for step in steps {
            args.push(self.number(step)?);
        }
        for arg in &args {
            self.refuse_random(*arg, "the start or a step of an algorithm")?;
        }
        let op = Op::Algorithm(name.text.clone());
        let algorithm = self.push(op, &args, Type::Algorithm, name.span)?;
        let seed = self.new_draw(name, lettered(&name.text), Pool::Dataset)?;
        self.graph.algorithms.push((algorithm.id, seed));
        Ok(algorithm)
    }

    /// A name that is new here stands for any whole number.
    fn reads(&mut self, count: &Expr) -> Parsed<Typed> {
        if let Form::Name(name) = &count.form
            && self.binding(&name.text).is_none()
            && !words::is_value(&name.text)
        {
            return self.define(name, |it| it.any_whole(name));
        }
        let value = self.number(count)?;
        let is_positive = |it: &Extent| it.least >= 1;
        let is_whole = matches!(self.graph.nodes[value.id].op, Op::Whole(_))
            || self.extents.get(&value.id).is_some_and(is_positive);
        if !is_whole && !(1..=limits::DRAWS as i64).contains(&self.count(count)?) {
            let message = format!("an algorithm reads from 1 to {} indices", limits::DRAWS);
            return fault(count.span, message, "write `reads T` for any number");
        }
        Ok(value)
    }

    pub fn any_whole(&mut self, name: &Name) -> Parsed<Typed> {
        self.push(Op::Whole(name.text.clone()), &[], NUMBER, name.span)
    }

    /// `A(S)` or `A(S2)`
    pub fn output(&mut self, algorithm: Id, args: &[Expr], span: Span) -> Parsed<Typed> {
        let is_neighbour = match args.iter().map(|it| &it.form).collect::<Vec<_>>()[..] {
            [Form::Name(it)] if ["S", "S2"].contains(&it.text.as_str()) => it.text == "S2",
            _ => {
                return fault(
                    span,
                    "an algorithm takes a dataset",
                    "write `A(S)` or `A(S2)`",
                );
            }
        };
        let args = [
            Typed {
                id: algorithm,
                span,
            },
            self.dataset(is_neighbour, span)?,
            self.seed(algorithm, span)?,
        ];
        self.push(Op::Output, &args, PAIR, span)
    }

    fn seed(&mut self, algorithm: Id, span: Span) -> Parsed<Typed> {
        let known = self.graph.algorithms.iter().find(|it| it.0 == algorithm);
        let seed = Variable::Seed(known.expect("each algorithm has a seed").1);
        self.push(Op::Variable(seed), &[], Type::Objective, span)
    }

    /// `replaced(A, k)`
    pub fn replaced_among(&mut self, algorithm: Typed, count: &Expr, span: Span) -> Parsed<Typed> {
        self.expect(algorithm, Type::Algorithm)?;
        if self.graph.nodes[algorithm.id].args.len() < 2 {
            return fault(
                algorithm.span,
                "this algorithm need not draw indices",
                "add `reads T` to its `for`",
            );
        }
        let count = self.number(count)?;
        self.refuse_random(count, "the number of indices")?;
        let args = [
            algorithm,
            count,
            self.dataset(false, span)?,
            self.dataset(true, span)?,
            self.seed(algorithm.id, span)?,
        ];
        self.push(Op::Function(Function::ReplacedAmong), &args, NUMBER, span)
    }

    /// `for xi in samples`
    pub fn any_sample(&mut self, name: &Name) -> Parsed<Typed> {
        let number = self.graph.samples.len();
        if number == limits::TEXT_SAMPLES {
            let message = format!("there are more than the limit of {number} samples");
            return fault(name.span, message, "split the claim");
        }
        self.graph.samples.push(name.text.clone());
        let sample = Op::Variable(Variable::Sample(number));
        self.push(sample, &[], Type::Objective, name.span)
    }
}

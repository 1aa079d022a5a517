//! The words for any algorithm and its output, and for any sample.

use super::builder::{Builder, Typed};
use super::graph::{Id, Op, Variable};
use super::words::{self, NUMBER, PAIR, Type};
use crate::syntax::{Expr, Form, Name, Parsed, Span, fault, lettered};
use minimax_check_core::expect::Pool;
use minimax_check_core::limits;

impl Builder<'_> {
    /// `for A in algorithms`
    pub fn algorithm(&mut self, name: &Name, reads: Option<&Expr>) -> Parsed<Typed> {
        let mut args = vec![self.implied("n", name.span)?];
        args.extend(reads.map(|it| self.reads(it)).transpose()?);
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
        let is_whole = matches!(self.graph.nodes[value.id].op, Op::Whole(_));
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
        let known = self.graph.algorithms.iter().find(|it| it.0 == algorithm);
        let seed = Variable::Seed(known.expect("each algorithm has a seed").1);
        let args = [
            Typed {
                id: algorithm,
                span,
            },
            self.dataset(is_neighbour, span)?,
            self.push(Op::Variable(seed), &[], Type::Objective, span)?,
        ];
        self.push(Op::Output, &args, PAIR, span)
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

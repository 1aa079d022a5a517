//! Whole numbers that stay names, so that one graph speaks of every T.

use super::builder::{Builder, Stop, Typed};
use super::graph::{Id, Op, Ranged, Values};
use super::symbolic::{Extent, Index};
use super::words::NUMBER;
use crate::syntax::{Expr, Name, Operator, Parsed, Span, lettered};

const AFFINE: &str = "for every T, a number of steps must be like `T`, `t - 1` or `2 * T + 1`";

impl Builder<'_> {
    /// Ends the building of a symbolic graph. The claim is then only tested.
    pub fn unsupported<T>(&mut self, span: Span, reason: &'static str) -> Parsed<T> {
        self.stop(Stop::Unsupported(span, reason), span)
    }

    fn affine_index(&self, value: Id) -> Option<Index> {
        let (base, times, offset) = self.linear[value].whole_multiple()?;
        let is_whole = base.is_none_or(|it| self.extents.contains_key(&it));
        is_whole.then_some(Index {
            base,
            times,
            offset,
        })
    }

    /// A number of steps.
    pub fn index(&mut self, expr: &Expr) -> Parsed<Index> {
        if !self.graph.is_symbolic {
            return self.count(expr).map(Index::literal);
        }
        let value = self.number(expr)?;
        match self.affine_index(value.id).filter(|it| it.times >= 0) {
            Some(index) => Ok(index),
            None => self.unsupported(expr.span, AFFINE),
        }
    }

    pub fn least(&self, index: Index) -> i64 {
        let base = index.base.map_or(0, |it| self.extents[&it].least);
        index
            .times
            .saturating_mul(base)
            .saturating_add(index.offset)
    }

    /// Whether the ranges show that a ≤ b.
    pub fn is_at_most(&self, a: Index, b: Index) -> bool {
        let grows_slower = a.base.is_none() || (a.base == b.base && a.times <= b.times);
        let most = a.base.and_then(|it| self.extents[&it].most);
        (grows_slower && self.least(a) <= self.least(b))
            || most.is_some_and(|most| a.times == 1 && self.is_at_most(most.plus(a.offset), b))
    }

    /// The same operation for the same index, however it was typed.
    pub fn index_value(&mut self, index: Index, span: Span) -> Parsed<Typed> {
        let Some(id) = index.base else {
            return self.whole(index.offset, span);
        };
        let mut value = Typed { id, span };
        if index.times != 1 {
            let times = self.whole(index.times, span)?;
            value = self.operate(Operator::Multiply, times, value)?;
        }
        let shift = self.whole(index.offset.abs(), span)?;
        match index.offset {
            0 => Ok(value),
            1.. => self.operate(Operator::Add, value, shift),
            _ => self.operate(Operator::Subtract, value, shift),
        }
    }

    /// As in `t−1`.
    pub fn index_text(&self, index: Index) -> String {
        let name = match index.base.map(|it| &self.graph.nodes[it].op) {
            Some(Op::Ranged(Ranged { name, .. }) | Op::Whole(name)) => lettered(name),
            _ => return index.offset.to_string(),
        };
        let times = (index.times != 1).then(|| index.times.to_string());
        let shift = (index.offset != 0).then(|| format!("{:+}", index.offset).replace('-', "−"));
        times.unwrap_or_default() + &name + &shift.unwrap_or_default()
    }

    /// Any whole number from `first` to `last`. A proof takes it as any real in that range.
    pub fn any_count(
        &mut self,
        name: &Name,
        values: Values,
        first: Index,
        last: Option<Index>,
    ) -> Parsed<Typed> {
        let ends = [first].into_iter().chain(last);
        let ends: Parsed<Vec<_>> = ends.map(|it| self.index_value(it, name.span)).collect();
        let range = Ranged {
            name: name.text.clone(),
            closed: [true, last.is_some()],
            is_bounded: last.is_some(),
            values,
        };
        let value = self.push(Op::Ranged(range), &ends?, NUMBER, name.span)?;
        let least = self.least(first);
        self.extents.insert(value.id, Extent { least, most: last });
        Ok(value)
    }

    /// A whole number that no claim names, from 1 to `most`. It only tells terms apart.
    pub fn placeholder(&mut self, name: String, most: Index, span: Span) -> Parsed<Id> {
        let id = self.push(Op::Whole(name), &[], NUMBER, span)?.id;
        let most = Some(most);
        self.extents.insert(id, Extent { least: 1, most });
        Ok(id)
    }

    /// ρ^(ak + b) as pᵃ·ρᶜ, where p is ρ to the power by which k exceeds its least value. So ρᵗ is ρ times
    /// ρ^(t − 1). None if the exponent is of another form, or if this would divide where the power does not.
    pub fn whole_power(&mut self, base: Typed, exponent: Typed) -> Parsed<Option<Typed>> {
        let span = (base.span.0, exponent.span.1);
        let is_named = |it: &Id| matches!(self.graph.nodes[*it].op, Op::Ranged(_));
        let index = self.affine_index(exponent.id);
        let Some((index, name)) = index.and_then(|it| Some((it, it.base.filter(is_named)?))) else {
            return Ok(None);
        };
        let first = self.least(index);
        if first.signum() != index.times.signum() && !(first == 0 && self.may_divide(index)) {
            return Ok(None);
        }
        let excess = Index::of(name).plus(-self.extents[&name].least);
        let excess = self.index_value(excess, span)?;
        let mut power = self.push(Op::WholePower, &[base, excess], NUMBER, span)?;
        if index.times != 1 {
            let times = self.whole(index.times, span)?;
            power = self.operate(Operator::Power, power, times)?;
        }
        let first = self.whole(first, span)?;
        let rest = self.operate(Operator::Power, base, first)?;
        self.operate(Operator::Multiply, power, rest).map(Some)
    }

    /// What an invariant needs is shown, and what a claim needs is assumed.
    fn may_divide(&self, exponent: Index) -> bool {
        exponent.times > 0 || self.expansion.is_in_invariant
    }
}

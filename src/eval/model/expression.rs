//! From the expressions of a model to the nodes of its tape.

use super::builder::Builder;
use super::columns::Header;
use super::tape::Op;
use super::weights::ROW;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::limits;
use minimax_check_core::objective::Function;
use minimax_check_core::set::Set;
use minimax_check_lang::syntax::{
    Expr, Form, LIST, ModelText, Name, Operator, Parsed, RANGE, Span, fault,
};
use num_traits::ToPrimitive;
use std::collections::{BTreeSet, HashMap};

/// How far below `w[row]` an entry of y is looked for.
const DEPTH: usize = 8;

/// The nodes of a vector, or the one of a number.
type Value = Vec<usize>;

pub(super) struct Compiler<'a> {
    pub text: &'a ModelText,
    pub header: &'a Header,
    /// How many the table has, if the model asks.
    pub rows: Option<usize>,
    pub has_row_weights: bool,
    pub builder: Builder,
    pub names: HashMap<&'a str, Value>,
    pub used: BTreeSet<usize>,
    pub sets: [Option<Set>; 3],
    pub declared: [Option<f64>; 3],
    pub output: Option<usize>,
}

impl Compiler<'_> {
    pub fn number(&mut self, expr: &Expr) -> Parsed<usize> {
        match self.value(expr)?[..] {
            [only] => Ok(only),
            ref entries => fault(
                expr.span,
                format!(
                    "a vector of {} entries stands where a number belongs",
                    entries.len()
                ),
                "take `dot(u, v)`, `sum(v)`, `norm(v)^2` or one entry, `v[1]`",
            ),
        }
    }

    pub fn constant(&mut self, expr: &Expr) -> Parsed<(Interval, f64)> {
        let id = self.number(expr)?;
        if let Some(value) = self.builder.constant(id).filter(|it| it.0.is_finite()) {
            return Ok(value);
        }
        let advice = "write one that depends on no column or player";
        fault(expr.span, "a fixed number belongs here", advice)
    }

    pub fn whole(&mut self, expr: &Expr, most: usize) -> Parsed<usize> {
        let (value, float) = self.constant(expr)?;
        if value == Interval::from(float.round()) && (1.0..=most as f64).contains(&float) {
            return Ok(float.round() as usize);
        }
        let message = format!(
            "this is {float:?}, but it must be a whole number from 1 to the limit of {most}"
        );
        let advice = match float > most as f64 && most == limits::DIMENSION {
            true => "only `y in simplex(rows)` may be larger",
            false => "entries and dimensions count from 1",
        };
        fault(expr.span, message, advice)
    }

    fn place(&self, name: &Name) -> Parsed<usize> {
        let typed = &self.text.document.text[name.span.0..name.span.1];
        if ["x", "y"].contains(&typed) && !self.names.contains_key(typed) {
            return fault(
                name.span,
                format!("`{typed}` has no set yet"),
                format!("put `{typed} in …` above this line"),
            );
        }
        self.header.find(typed.trim_matches('`'), name.span)
    }

    fn column(&mut self, place: usize) -> usize {
        self.used.insert(place);
        self.builder.node(Op::Column(place))
    }

    fn named(&mut self, name: &Name) -> Parsed<Value> {
        if let Some(value) = self.names.get(&*name.text) {
            return Ok(value.clone());
        }
        let is_word = || self.header.count(std::slice::from_ref(&name.text)) == 0;
        Ok(vec![match (&*name.text, self.rows) {
            ("rows", Some(rows)) if is_word() => self.builder.number(rows as f64),
            ("row", Some(_)) if is_word() => self.builder.node(Op::Column(ROW)),
            _ => self.place(name).map(|place| self.column(place))?,
        }])
    }

    pub fn value(&mut self, expr: &Expr) -> Parsed<Value> {
        let value = match &expr.form {
            Form::Number(exact) => {
                let float = exact.to_f64().unwrap_or(0.0);
                let constant = Op::Constant(Interval::around_fraction(exact), float);
                vec![self.builder.node(constant)]
            }
            Form::Name(name) => self.named(name)?,
            Form::Index(name, index) => self.entries(name, index, expr.span)?,
            Form::Call(name, args) => self.call(name, args, expr.span)?,
            Form::Negate(inner) => {
                let entries = self.value(inner)?;
                self.negated(&entries)
            }
            Form::Operations(first, rest) => {
                let mut value = self.value(first)?;
                for (operator, operand) in rest {
                    let right = self.value(operand)?;
                    self.builder.span = (first.span.0, operand.span.1);
                    value = self.operate(*operator, &value, &right)?;
                }
                value
            }
            _ => {
                return fault(
                    expr.span,
                    "this has no meaning in a model",
                    "a vector is `[a, b]`, and its sum is `sum(v)`",
                );
            }
        };
        let weights = self.sets[1].as_ref().map_or(0, Set::dim);
        let entries = limits::COLUMNS.max(weights);
        let operations = limits::MODEL_OPERATIONS.max(limits::OPERATIONS_OF_A_WEIGHT * weights);
        if value.len() > entries || self.builder.nodes.len() > operations {
            let message = format!(
                "the model is past the limit of {entries} entries in a vector, or {operations} operations on numbers"
            );
            return fault(expr.span, message, "make it smaller");
        }
        Ok(value)
    }

    fn negated(&mut self, entries: &[usize]) -> Value {
        Vec::from_iter(entries.iter().map(|it| self.builder.scale(-1.0, *it)))
    }

    fn mismatch<T>(&self, a: &[usize], b: &[usize]) -> Parsed<T> {
        let message = format!("these vectors have {} and {} entries", a.len(), b.len());
        fault(
            self.builder.span,
            message,
            "change the dimension of the set, or take a part such as `x[1..3]`",
        )
    }

    /// Entry by entry, and a number goes with each entry of a vector.
    fn operate(&mut self, operator: Operator, a: &[usize], b: &[usize]) -> Parsed<Value> {
        if a.len() != b.len() && a.len().min(b.len()) > 1 {
            return self.mismatch(a, b);
        }
        let b = if operator == Operator::Subtract {
            &self.negated(b)
        } else {
            b
        };
        let combine = match operator {
            Operator::Add | Operator::Subtract => Builder::add,
            Operator::Multiply => Builder::multiply,
            Operator::Divide => Builder::divide,
            Operator::Power => Builder::power,
        };
        let entry = |k: usize| combine(&mut self.builder, a[k % a.len()], b[k % b.len()]);
        Ok((0..a.len().max(b.len())).map(entry).collect())
    }

    /// `x[2]`, `x[1..3]` or `y[group]`
    fn entries(&mut self, name: &Name, index: &Expr, span: Span) -> Parsed<Value> {
        let vector = self.named(name)?;
        let count = vector.len();
        if let Form::Call(word, ends) = &index.form
            && word.text == RANGE
        {
            let entries = &vector[..self.whole(&ends[1], count)?];
            return Ok(entries[self.whole(&ends[0], entries.len())? - 1..].to_vec());
        }
        let id = self.number(index)?;
        if self.builder.constant(id).is_some() {
            return Ok(vec![vector[self.whole(index, count)? - 1]]);
        }
        if self.builder.nodes[id].degree > 0 {
            return fault(
                index.span,
                "an index cannot depend on x, y or xi",
                "use a number, or a column of whole numbers",
            );
        }
        self.builder.span = span;
        let is_own = matches!(self.builder.nodes[id].op, Op::Column(ROW));
        if let Some(y) = self.names.get("y").filter(|it| is_own && it.len() == count) {
            let own = self.builder.node(Op::Pick(y[0], count, id));
            if let Some(entry) = self.builder.entry_at(&vector, y, own, DEPTH) {
                return Ok(vec![entry]);
            }
        }
        let first = self.builder.run(&vector);
        Ok(vec![self.builder.node(Op::Pick(first, count, id))])
    }

    fn columns_between(&mut self, ends: &[Expr], span: Span) -> Parsed<Value> {
        let [Form::Name(from), Form::Name(to)] = [&ends[0].form, &ends[1].form] else {
            return fault(
                span,
                "a range in a list runs between two columns",
                "write `[age .. dose]`",
            );
        };
        let places = self.place(from)?..=self.place(to)?;
        if places.is_empty() {
            return fault(
                span,
                "the data has these columns in the other order",
                "exchange them",
            );
        }
        let places = places.take(limits::COLUMNS + 1);
        Ok(places.map(|place| self.column(place)).collect())
    }

    fn call(&mut self, name: &Name, args: &[Expr], span: Span) -> Parsed<Value> {
        if name.text == RANGE {
            return self.columns_between(args, span);
        }
        let values: Vec<_> = args
            .iter()
            .map(|it| self.value(it))
            .collect::<Parsed<_>>()?;
        self.builder.span = span;
        let moves = |id: &usize| self.builder.nodes[*id].players != 0;
        let is_moving = values.iter().flatten().any(moves);
        let function = Function::NAMED.iter().find(|it| it.0 == name.text);
        Ok(match (&*name.text, &values[..], function) {
            (LIST, ..) => values.concat(),
            ("abs" | "min" | "max" | "relu", ..) if is_moving => {
                return fault(
                    span,
                    "this term has a kink, but f must be smooth",
                    "`softplus(t)` is a smooth max(t, 0)",
                );
            }
            (_, [a], Some((_, function))) => a
                .iter()
                .map(|it| self.builder.apply(*function, *it))
                .collect(),
            ("dot", [a, b], _) if a.len() != b.len() => return self.mismatch(a, b),
            ("dot", [a, b], _) => vec![self.builder.dot(a, b)],
            ("sum", [a], _) => vec![self.builder.sum(a)],
            ("entropy", [a], _) => {
                let terms = Vec::from_iter(
                    a.iter()
                        .map(|it| self.builder.apply(Function::TimesLog, *it)),
                );
                let sum = self.builder.sum(&terms);
                self.negated(&[sum])
            }
            ("norm", [a], _) => {
                let square = self.builder.dot(a, a);
                vec![self.builder.apply(Function::Sqrt, square)]
            }
            _ => return self.unknown_function(name, args.len()),
        })
    }

    fn unknown_function<T>(&self, name: &Name, count: usize) -> Parsed<T> {
        let known = [
            &Function::NAMED.map(|it| it.0)[..],
            &["dot", "sum", "norm", "entropy"],
        ]
        .concat();
        let word = &*name.text;
        if known.contains(&word) {
            let message = format!("`{word}` does not take {count} arguments");
            fault(name.span, message, "`dot` takes two, and the others one")
        } else if self.names.contains_key(word) || self.place(name).is_ok() {
            let advice = "write a product with `*`, and an entry as `x[1]`";
            fault(name.span, format!("`{word}` is no function"), advice)
        } else {
            let advice = format!("a model has {}", known.join(", "));
            fault(name.span, format!("unknown function `{word}`"), advice)
        }
    }
}

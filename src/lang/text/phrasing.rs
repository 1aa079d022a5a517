//! An expression in the notation of the paper. What it prints, the parser reads back.

use super::phrase::{Binding, Phrase};
use super::words::{self, Function, Quantity};
use crate::row;
use crate::syntax::{self, Comparisons, Domain, Expr, Form, Operator, Over, Span};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::collections::HashSet;

/// What the reading of a claim has settled about its names.
#[derive(Clone)]
pub(super) struct Phrasing<'a> {
    /// The names of its own functions.
    pub functions: Vec<&'a str>,
    /// The places at which x*(…) or y*(…) is a product.
    pub products: &'a HashSet<Span>,
    /// Here a bar after a factor would be read as the closing one.
    pub is_within_bars: bool,
}

/// The shortest decimal that is exactly this, or else a fraction.
fn number(value: &BigRational) -> Phrase {
    let decimal = Phrase::decimal(value.to_f64().unwrap_or(f64::NAN));
    let [above, below] = [value.numer(), value.denom()].map(|it| Phrase::word(&it.to_string()));
    match syntax::literal(&decimal.text) {
        Some(read) if read == *value => decimal,
        _ if value.is_integer() => above,
        _ => above.over(below),
    }
}

/// The name of a function of an objective, with its suffix as an index.
fn head(quantity: Quantity, suffix: &str, has_draw: bool) -> Phrase {
    let index = suffix
        .replace("_S_", "_S,")
        .replace("_S2_", "_S2,")
        .replace("nu", "ν");
    let indexed = |stem: &str| Phrase::symbol(&format!("{stem}{index}"));
    let none = Phrase::default();
    let F = indexed(if has_draw { "f" } else { "F" });
    let partial = |side: &str, text: &str| row![Phrase::symbol(side).reading(text.into()), &F];
    let raised = |stem: &str, above: &Phrase| indexed(stem).scripted(&none, above);
    let starred = |it| raised(it, &Phrase::signs("*")).reading(format!("{it}*{index}"));
    let envelope = |it| raised(it, &Phrase::symbol("λ")).reading(format!("{it}{index}^λ"));
    match quantity {
        Quantity::Value => F,
        Quantity::GradX => partial("∇_x", "∇ₓ"),
        Quantity::GradY => partial("∇_y", "∇ᵧ"),
        Quantity::Phi => indexed("Φ"),
        Quantity::GradPhi => indexed("∇Φ"),
        Quantity::Maximizer => starred("y"),
        Quantity::Prox => indexed("prox"),
        Quantity::Envelope => envelope("Φ"),
        Quantity::GradEnvelope => envelope("∇Φ"),
        Quantity::Field => indexed("V"),
        Quantity::Mixed => indexed("mixed"),
        Quantity::Psi => indexed("Ψ"),
        Quantity::Gap => indexed("gap"),
        Quantity::Minimizer => starred("x"),
        Quantity::NearestMaximizer => Phrase::word(&format!("{}{suffix}", quantity.name())),
        Quantity::Resolvent | Quantity::Residual => indexed(quantity.name()),
        Quantity::Saddle
        | Quantity::LeastValue
        | Quantity::Minty
        | Quantity::AnyMaximizer
        | Quantity::AnySolution => {
            unreachable!("it is not called")
        }
    }
}

impl Phrasing<'_> {
    pub fn chain(&self, chain: &Comparisons) -> Phrase {
        let mut line = self.phrase(&chain.first);
        for (comparison, _, right) in &chain.rest {
            let sign = format!(" {} ", comparison.symbol());
            line = row![line, sign, self.phrase(right)];
        }
        line.binding(Binding::Sum)
    }

    /// `name in domain`
    pub fn member(&self, name: &str, domain: Phrase) -> Phrase {
        let sign = Phrase::signs("∈").reading(" in ".into());
        row![Phrase::name(name), sign, domain]
    }

    pub fn steps(&self, [first, last]: &[Expr; 2]) -> Phrase {
        let [first, last] = [first, last].map(|it| self.phrase(it));
        let text = format!("{}..{}", first.text, last.text);
        Phrase::list([first, Phrase::signs("…"), last])
            .between("{", "}")
            .reading(text)
    }

    pub fn domain(&self, domain: &Domain) -> Phrase {
        match domain {
            Domain::Set(side) => Phrase::symbol(&format!("{side:?}")),
            Domain::Pairs => row!["X × Y"],
            Domain::Steps(steps) => self.steps(steps),
            Domain::Onward(first) => {
                let first = self.phrase(first);
                let text = format!("{}..∞", first.text);
                let list = Phrase::list([first, Phrase::signs("…")]);
                list.between("{", "}").reading(text)
            }
            Domain::Samples => Phrase::word("samples"),
            Domain::Algorithms(None) => Phrase::word("algorithms"),
            Domain::Algorithms(Some(reads)) => {
                row![Phrase::prose("algorithms reads "), self.phrase(reads)]
            }
            Domain::Sgda(steps, reads) => {
                let steps = Phrase::list(steps.each_ref().map(|it| self.phrase(it)));
                let name = Phrase::word("sgda").of(steps);
                row![name, Phrase::prose(" reads "), self.phrase(reads)]
            }
            Domain::Nets(radius) => Phrase::word("nets").of(self.phrase(radius)),
            Domain::Maximizers(x) => Phrase::word("maximizers").of(self.phrase(x)),
            Domain::Solutions { are_saddles, .. } => {
                Phrase::word(if *are_saddles { "saddles" } else { "solutions" })
            }
            Domain::Members(net) => self.phrase(net),
            Domain::Anywhere => Phrase::symbol("ℝ")
                .power(Phrase::symbol("d"), None)
                .reading("ℝ^d".into()),
            Domain::Range {
                from, to, closed, ..
            } => {
                let last = to
                    .as_ref()
                    .map_or(Phrase::symbol("∞"), |to| self.phrase(to));
                let close = if closed[1] && to.is_some() { "]" } else { ")" };
                Phrase::list([self.phrase(from), last])
                    .between(if closed[0] { "[" } else { "(" }, close)
            }
        }
    }

    pub fn phrase(&self, expr: &Expr) -> Phrase {
        let none = &Phrase::default();
        match &expr.form {
            Form::Number(value) => number(value),
            Form::Name(name) | Form::Draw(name) => Phrase::name(&name.text),
            Form::Call(name, args) if self.products.contains(&expr.span) => Phrase::product(
                vec![Phrase::name(&name.text[..1]), self.phrase(&args[0])],
                self.is_within_bars,
            ),
            Form::Call(name, args) => self.call(&name.text, args),
            Form::Index(name, index) => {
                let index = self.phrase(index);
                let line = row![Phrase::name(&name.text), index.clone().between("[", "]")];
                // Below the line it could be mistaken for a name such as x2.
                match index.is_narrow() {
                    true => (Phrase::name(&name.text))
                        .scripted(none, &index.between("(", ")"))
                        .reading(line.text),
                    false => line.binding(Binding::Whole),
                }
            }
            Form::Pair(parts) => {
                Phrase::list(parts.iter().map(|it| self.phrase(it))).between("(", ")")
            }
            Form::Part(pair, side) => {
                let pair = self.phrase(pair).at_least(Binding::Whole);
                row![pair, ".", ["x", "y"][*side as usize]].binding(Binding::Whole)
            }
            Form::Over(over) => self.over(over),
            Form::Event(_, chain) => Phrase::symbol("P").of(self.chain(chain)),
            Form::Negate(inner) => Phrase::sum([(true, self.phrase(inner))]),
            Form::Operations(first, rest) => match rest[0].0 {
                Operator::Add | Operator::Subtract => self.sum(first, rest),
                Operator::Multiply | Operator::Divide => self.product(first, rest),
                Operator::Power => {
                    let whole = match &rest[0].1.form {
                        Form::Number(it) if it.is_integer() => it.to_u32(),
                        _ => None,
                    };
                    self.phrase(first).power(self.phrase(&rest[0].1), whole)
                }
            },
        }
    }

    fn sum(&self, first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
        let mut terms = vec![(false, self.phrase(first))];
        for (operator, term) in rest {
            let term = self.phrase(term).at_least(Binding::Quotient);
            terms.push((*operator == Operator::Subtract, term));
        }
        Phrase::sum(terms)
    }

    fn product(&self, first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
        let mut factors = vec![self.phrase(first)];
        for (operator, next) in rest {
            if *operator == Operator::Multiply {
                factors.push(self.phrase(next));
            } else {
                factors =
                    vec![Phrase::product(factors, self.is_within_bars).over(self.phrase(next))];
            }
        }
        Phrase::product(factors, self.is_within_bars)
    }

    fn over(&self, over: &Over) -> Phrase {
        let function = Phrase::word(&over.function.text);
        let range = self.member(&over.variable.text, self.domain(&over.domain));
        let body = self.phrase(&over.body);
        let line = function.clone().of(row![&range, ": ", &body]);
        let sign = match &over.domain {
            _ if !range.is_narrow() => return line,
            Domain::Steps(steps) if function.text == "sum" => {
                let [first, last] = &**steps;
                let first = row![Phrase::name(&over.variable.text), "=", self.phrase(first)];
                Phrase::signs("∑").scripted(&first, &self.phrase(last))
            }
            _ => function.scripted(&range, &Phrase::default()),
        };
        Phrase::whole(&line.text, row![sign, body.between("[", "]")].pieces)
    }

    fn call(&self, name: &str, args: &[Expr]) -> Phrase {
        let is_draw = |arg: &Expr| matches!(arg.form, Form::Draw(_));
        let function = words::function(name).map(|it| it.word);
        let inside = Phrasing {
            is_within_bars: matches!(function, Some(Function::Norm | Function::Abs)),
            ..self.clone()
        };
        let mut phrases = args.iter().map(|it| inside.phrase(it));
        let mut list = phrases.next().unwrap_or_default();
        if function == Some(Function::Sqrt) && args.len() == 1 {
            return list.root();
        }
        for (phrase, arg) in phrases.zip(args.iter().skip(1)) {
            list = row![list, if is_draw(arg) { "; " } else { ", " }, phrase];
        }
        if self.functions.contains(&name) {
            return Phrase::name(name).of(list);
        }
        let spelt = name.replace('*', "star");
        if let Some((quantity, suffix)) =
            words::quantity(&spelt).filter(|it| !it.0.arguments.is_empty())
        {
            return head(quantity.word, suffix, args.iter().any(is_draw)).of(list);
        }
        let is_mean = ["E", "E_A"].contains(&name);
        match (function, &args[0].form) {
            (Some(Function::Norm), _) => list.between("‖", "‖"),
            // Two bars in a row would open a norm.
            (Some(Function::Abs), _) if list.text.starts_with('|') => {
                list.between("(", ")").between("|", "|")
            }
            (Some(Function::Abs), _) => list.between("|", "|"),
            (Some(Function::Dot), _) => list.between("⟨", "⟩"),
            (_, Form::Call(inner, _)) if name == "E" && inner.text == "norm" => {
                row![Phrase::symbol(name), list].binding(Binding::Power)
            }
            _ if is_mean => {
                row![Phrase::symbol(name), list.between("[", "]")].binding(Binding::Whole)
            }
            _ => Phrase::name(name).of(list),
        }
    }
}

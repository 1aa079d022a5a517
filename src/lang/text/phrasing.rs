//! An expression in the notation of the paper. What it prints, the parser reads back.

use super::phrase::{Binding, Phrase};
use super::words::{self, Function, Quantity};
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
    let partial = |side: &str, text: &str| {
        Phrase::row([
            Phrase::symbol(&format!("∇_{side}")).reading(text.into()),
            F.clone(),
        ])
    };
    let starred = |letter: &str| {
        indexed(letter)
            .scripted(&none, &Phrase::signs("*"))
            .reading(format!("{letter}*{index}"))
    };
    let envelope = |stem: &str| {
        indexed(stem)
            .scripted(&none, &Phrase::symbol("λ"))
            .reading(format!("{stem}{index}^λ"))
    };
    match quantity {
        Quantity::Value => F,
        Quantity::GradX => partial("x", "∇ₓ"),
        Quantity::GradY => partial("y", "∇ᵧ"),
        Quantity::Phi => indexed("Φ"),
        Quantity::GradPhi => indexed("∇Φ"),
        Quantity::Maximizer => starred("y"),
        Quantity::Prox => indexed("prox"),
        Quantity::Envelope => envelope("Φ"),
        Quantity::GradEnvelope => envelope("∇Φ"),
        Quantity::Field => indexed("V"),
        Quantity::Psi => indexed("Ψ"),
        Quantity::Gap => indexed("gap"),
        Quantity::Minimizer => starred("x"),
        Quantity::Saddle | Quantity::LeastValue => unreachable!("it is not called"),
    }
}

impl Phrasing<'_> {
    pub fn chain(&self, chain: &Comparisons) -> Phrase {
        let links = chain.rest.iter().flat_map(|(comparison, _, right)| {
            [
                Phrase::signs(&format!(" {} ", comparison.symbol())),
                self.phrase(right),
            ]
        });
        Phrase::row([self.phrase(&chain.first)].into_iter().chain(links))
    }

    /// `name in domain`
    pub fn member(&self, name: &str, domain: Phrase) -> Phrase {
        Phrase::row([
            Phrase::name(name),
            Phrase::signs("∈").reading(" in ".into()),
            domain,
        ])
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
            Domain::Pairs => Phrase::row([
                Phrase::symbol("X"),
                Phrase::signs(" × "),
                Phrase::symbol("Y"),
            ]),
            Domain::Steps(steps) => self.steps(steps),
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
                let line = Phrase::row([Phrase::name(&name.text), index.clone().between("[", "]")]);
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
                let part = Phrase::symbol(["x", "y"][*side as usize]);
                Phrase::row([
                    self.phrase(pair).at_least(Binding::Whole),
                    Phrase::signs("."),
                    part,
                ])
                .binding(Binding::Whole)
            }
            Form::Over(over) => self.over(over),
            Form::Event(_, chain) => {
                Phrase::row([Phrase::symbol("P"), self.chain(chain).between("(", ")")])
                    .binding(Binding::Whole)
            }
            Form::Negate(inner) => Phrase::row([
                Phrase::signs("−"),
                self.phrase(inner).at_least(Binding::Quotient),
            ]),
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
        let term = |(operator, term): &(Operator, Expr)| {
            let sign = if *operator == Operator::Add {
                " + "
            } else {
                " − "
            };
            [
                Phrase::signs(sign),
                self.phrase(term).at_least(Binding::Quotient),
            ]
        };
        Phrase::row(
            [self.phrase(first)]
                .into_iter()
                .chain(rest.iter().flat_map(term)),
        )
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

    fn over(
        &self,
        Over {
            function,
            variable,
            domain,
            body,
        }: &Over,
    ) -> Phrase {
        let range = self.member(&variable.text, self.domain(domain));
        let body = self.phrase(body);
        let inside = Phrase::row([range.clone(), Phrase::signs(": "), body.clone()]);
        let line = Phrase::row([Phrase::word(&function.text), inside.between("(", ")")]);
        let sign = match domain {
            _ if !range.is_narrow() => return line.binding(Binding::Whole),
            Domain::Steps(steps) if function.text == "sum" => {
                let first = Phrase::row([
                    Phrase::name(&variable.text),
                    Phrase::signs("="),
                    self.phrase(&steps[0]),
                ]);
                Phrase::signs("∑").scripted(&first, &self.phrase(&steps[1]))
            }
            _ => Phrase::word(&function.text).scripted(&range, &Phrase::default()),
        };
        Phrase::row([sign, body.between("[", "]")])
            .reading(line.text)
            .binding(Binding::Whole)
    }

    fn call(&self, name: &str, args: &[Expr]) -> Phrase {
        let is_draw = |arg: &Expr| matches!(arg.form, Form::Draw(_));
        let function = words::function(name).map(|it| it.word);
        let inside = Phrasing {
            is_within_bars: matches!(function, Some(Function::Norm | Function::Abs)),
            ..self.clone()
        };
        let marked = args.iter().flat_map(|arg| {
            [
                Phrase::signs(if is_draw(arg) { "; " } else { ", " }),
                inside.phrase(arg),
            ]
        });
        let mut marked: Vec<_> = marked.skip(1).collect();
        if let (Some(Function::Sqrt), 1) = (function, marked.len()) {
            return marked.remove(0).root();
        }
        let list = Phrase::row(marked);
        let applied = |head, list: Phrase| {
            Phrase::row([head, list.between("(", ")")]).binding(Binding::Whole)
        };
        if self.functions.contains(&name) {
            return applied(Phrase::name(name), list);
        }
        let spelt = name.replace('*', "star");
        if let Some((quantity, suffix)) =
            words::quantity(&spelt).filter(|it| !it.0.arguments.is_empty())
        {
            return applied(head(quantity.word, suffix, args.iter().any(is_draw)), list);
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
                Phrase::row([Phrase::symbol(name), list]).binding(Binding::Power)
            }
            _ if is_mean => {
                Phrase::row([Phrase::symbol(name), list.between("[", "]")]).binding(Binding::Whole)
            }
            _ => applied(Phrase::name(name), list),
        }
    }
}

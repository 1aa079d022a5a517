//! A claim in the notation of the paper.

use super::words::{self, EXPECTATION, Function, Quantity};
use crate::syntax::{
    self, Comparison, Comparisons, Domain, Expr, Form, Operator, Statement, juxtaposed, lettered,
};
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// How tightly a phrase holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Quotient,
    Product,
    Power,
    Whole,
}

struct Phrase(String, Binding);

impl Phrase {
    /// In brackets, unless it binds at least so tightly.
    fn at_least(self, binding: Binding) -> String {
        if self.1 >= binding {
            self.0
        } else {
            format!("({})", self.0)
        }
    }
}

#[derive(Default)]
pub(crate) struct Typeset {
    /// The chains of comparisons.
    pub relations: Vec<String>,
    /// The other statements, each after its word: "for", "where" or "assuming".
    pub clauses: Vec<(&'static str, String)>,
    /// The smaller and the larger side of each link.
    pub sides: Vec<[String; 2]>,
}

impl Typeset {
    pub(super) fn add(&mut self, statement: &Statement) {
        match statement {
            Statement::Assume(chains) => self
                .clauses
                .extend(chains.iter().map(|it| ("assuming", chain(it)))),
            Statement::For(name, it) => self
                .clauses
                .push(("for", format!("{} in {}", lettered(&name.text), domain(it)))),
            Statement::Draw(name) => self
                .clauses
                .push(("for", format!("each atom {}", lettered(&name.text)))),
            Statement::Let(name, it) => self.clauses.push((
                "where",
                format!("{} = {}", lettered(&name.text), phrase(it).0),
            )),
            Statement::Relation(it) => {
                self.relations.push(chain(it));
                let mut left = &it.first;
                for (comparison, _, right) in &it.rest {
                    let sides = if *comparison == Comparison::AtLeast {
                        [right, left]
                    } else {
                        [left, right]
                    };
                    self.sides.push(sides.map(|side| phrase(side).0));
                    left = right;
                }
            }
        }
    }

    /// All on one line.
    pub fn statement(&self) -> String {
        let mut statement = self.relations.join("; ");
        let mut last = "";
        for (word, clause) in &self.clauses {
            statement += &if *word == last {
                format!(", {clause}")
            } else {
                format!(", {word} {clause}")
            };
            last = word;
        }
        statement
    }
}

fn chain(chain: &Comparisons) -> String {
    let link = |(comparison, _, right): &(Comparison, _, Expr)| {
        let symbol = match comparison {
            Comparison::AtMost => "≤",
            Comparison::AtLeast => "≥",
            Comparison::Below => "<",
            Comparison::Above => ">",
            Comparison::Equal => "=",
            Comparison::Unequal => "≠",
        };
        format!(" {symbol} {}", phrase(right).0)
    };
    phrase(&chain.first).0 + &chain.rest.iter().map(link).collect::<String>()
}

fn domain(domain: &Domain) -> String {
    match domain {
        Domain::X => "X".into(),
        Domain::Y => "Y".into(),
        Domain::Anywhere => "ℝ^d".into(),
        Domain::Range {
            from, to, closed, ..
        } => format!(
            "{}{}, {}{}",
            if closed[0] { '[' } else { '(' },
            phrase(from).0,
            to.as_ref().map_or("∞".into(), |to| phrase(to).0),
            if closed[1] && to.is_some() { ']' } else { ')' },
        ),
    }
}

/// The shortest decimal that is exactly this, or else a fraction.
fn number(value: &BigRational) -> Phrase {
    let float = value.to_f64().unwrap_or(f64::NAN);
    let is_plain = float == 0.0 || (1e-4..1e7).contains(&float);
    let text = if is_plain {
        format!("{float}")
    } else {
        format!("{float:e}")
    };
    match syntax::literal(&text) {
        Some(read) if read == *value => Phrase(
            text,
            if is_plain {
                Binding::Whole
            } else {
                Binding::Quotient
            },
        ),
        _ if value.is_integer() => Phrase(value.to_string(), Binding::Whole),
        _ => Phrase(value.to_string(), Binding::Quotient),
    }
}

fn phrase(expr: &Expr) -> Phrase {
    match &expr.form {
        Form::Number(value) => number(value),
        Form::Name(name) | Form::Draw(name) => Phrase(lettered(&name.text), Binding::Whole),
        Form::Call(name, args) => call(&name.text, args),
        Form::Negate(inner) => Phrase(
            format!("−{}", phrase(inner).at_least(Binding::Quotient)),
            Binding::Sum,
        ),
        Form::Operations(first, rest) => match rest[0].0 {
            Operator::Add | Operator::Subtract => sum(first, rest),
            Operator::Multiply | Operator::Divide => product(first, rest),
            Operator::Power => power(first, &rest[0].1),
        },
    }
}

fn sum(first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
    let term = |(operator, term): &(Operator, Expr)| {
        let sign = if *operator == Operator::Add {
            '+'
        } else {
            '−'
        };
        format!(" {sign} {}", phrase(term).at_least(Binding::Quotient))
    };
    Phrase(
        phrase(first).0 + &rest.iter().map(term).collect::<String>(),
        Binding::Sum,
    )
}

fn product(first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
    let joined = |mut factors: Vec<Phrase>| {
        if factors.len() == 1 {
            return factors.remove(0);
        }
        let factors: Vec<_> = factors
            .into_iter()
            .map(|it| it.at_least(Binding::Product))
            .collect();
        Phrase(juxtaposed(&factors), Binding::Product)
    };
    let mut factors = vec![phrase(first)];
    for (operator, next) in rest {
        if *operator == Operator::Multiply {
            factors.push(phrase(next));
        } else {
            let above = joined(factors).at_least(Binding::Product);
            let below = phrase(next).at_least(Binding::Power);
            factors = vec![Phrase(format!("{above}/{below}"), Binding::Quotient)];
        }
    }
    joined(factors)
}

fn power(base: &Expr, exponent: &Expr) -> Phrase {
    let base = phrase(base).at_least(Binding::Whole);
    let whole = match &exponent.form {
        Form::Number(it) if it.is_integer() => it.to_u32(),
        _ => None,
    };
    let text = match whole {
        Some(whole) => base + &syntax::raised(whole),
        None => format!("{base}^({})", phrase(exponent).0),
    };
    Phrase(text, Binding::Power)
}

fn call(name: &str, args: &[Expr]) -> Phrase {
    let mut list = String::new();
    for arg in args {
        let mark = if matches!(arg.form, Form::Draw(_)) {
            "; "
        } else {
            ", "
        };
        list += if list.is_empty() { "" } else { mark };
        list += &phrase(arg).0;
    }
    if let Some((quantity, suffix)) = words::quantity(name) {
        let F = if matches!(
            args.last(),
            Some(Expr {
                form: Form::Draw(_),
                ..
            })
        ) {
            "f"
        } else {
            "F"
        };
        let index = suffix
            .replace("_S_", "_S,")
            .replace("_S2_", "_S2,")
            .replace("nu", "ν");
        let head = match quantity.word {
            Quantity::Value => format!("{F}{index}"),
            Quantity::GradX => format!("∇ₓ{F}{index}"),
            Quantity::GradY => format!("∇ᵧ{F}{index}"),
            Quantity::Phi => format!("Φ{index}"),
            Quantity::GradPhi => format!("∇Φ{index}"),
            Quantity::Maximizer => format!("y*{index}"),
            Quantity::Prox => format!("prox{index}"),
            Quantity::Envelope => format!("Φ{index}^λ"),
            Quantity::GradEnvelope => format!("∇Φ{index}^λ"),
        };
        return Phrase(format!("{head}({list})"), Binding::Whole);
    }
    let is_norm = |arg: &Expr| matches!(&arg.form, Form::Call(name, _) if name.text == "norm");
    match words::function(name).map(|it| it.word) {
        Some(Function::Norm) => Phrase(format!("‖{list}‖"), Binding::Whole),
        Some(Function::Abs) => Phrase(format!("|{list}|"), Binding::Whole),
        Some(Function::Dot) => Phrase(format!("⟨{list}⟩"), Binding::Whole),
        Some(Function::Sqrt) => Phrase(
            format!("√{}", phrase(&args[0]).at_least(Binding::Whole)),
            Binding::Power,
        ),
        None if name == EXPECTATION && is_norm(&args[0]) => {
            Phrase(format!("E{list}"), Binding::Power)
        }
        None if name == EXPECTATION => Phrase(format!("E[{list}]"), Binding::Whole),
        _ => Phrase(format!("{}({list})", lettered(name)), Binding::Whole),
    }
}

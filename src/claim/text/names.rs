//! The names of the language, with the types of their arguments and results.

use super::expression::{Compiler, Typed};
use super::program::{Op, Type};
use super::{Parsed, Span, fault};
use crate::enclosure::Side;
use crate::error::nearest;

const NUMBER: Type = Type::Number;
const X: Type = Type::Vector(Side::X);
const Y: Type = Type::Vector(Side::Y);

pub(super) const CONSTANTS: [&str; 7] = ["L", "mu", "kappa", "G", "D_X", "D_Y", "n"];
/// The names that are free unless a `for` or a `let` says otherwise.
pub(super) const FREE: [&str; 8] = ["x", "x2", "x3", "y", "y2", "y3", "lambda", "nu"];
const SUFFIXES: [&str; 6] = ["", "_S", "_S2", "_nu", "_S_nu", "_S2_nu"];

/// Names that people expect, and what to write for them.
const CONFUSIONS: [(&[&str], &str); 9] = [
    (&["x0", "x1", "x_1", "x4"], "the points of X are `x`, `x2` and `x3`; `for z in X` gives another"),
    (&["y0", "y1", "y_1", "y4"], "the points of Y are `y`, `y2` and `y3`; `for z in Y` gives another"),
    (&["Dx", "DX", "Dy", "DY", "D"], "the bounds on the squared norms are `D_X` and `D_Y`"),
    (&["Phi_lambda", "grad_Phi_lambda"], "the Moreau envelope is `Env(x)`, and its gradient `grad_Env(x)`"),
    (&["max_y", "argmax", "argmax_y"], "the maximum over y is `Phi(x)`, and the maximiser `ystar(x)`"),
    (&["ln"], "did you mean `log`?"),
    (&["f"], "did you mean `F`?"),
    (&["O"], "no case can refute an O(·): write a constant, and let `tighten` find the sharp one"),
    (&["inf"], "only the upper end of a range may be `inf`"),
];

type Function = (&'static str, &'static [Type], Type);

/// The functions of an objective, which take a suffix.
const QUANTITIES: [Function; 9] = [
    ("F", &[X, Y], NUMBER),
    ("grad_x", &[X, Y], X),
    ("grad_y", &[X, Y], Y),
    ("Phi", &[X], NUMBER),
    ("grad_Phi", &[X], X),
    ("ystar", &[X], Y),
    ("prox", &[X], X),
    ("Env", &[X], NUMBER),
    ("grad_Env", &[X], X),
];

/// In `norm`, `dot` and `E` the first argument decides the side.
const FUNCTIONS: [Function; 11] = [
    ("proj_X", &[X], X),
    ("proj_Y", &[Y], Y),
    ("norm", &[X], NUMBER),
    ("dot", &[X, X], NUMBER),
    ("sqrt", &[NUMBER], NUMBER),
    ("abs", &[NUMBER], NUMBER),
    ("exp", &[NUMBER], NUMBER),
    ("log", &[NUMBER], NUMBER),
    ("min", &[NUMBER, NUMBER], NUMBER),
    ("max", &[NUMBER, NUMBER], NUMBER),
    ("E", &[NUMBER], NUMBER),
];

fn quantity(name: &str) -> Option<(Function, &'static str)> {
    QUANTITIES.iter().find_map(|function| {
        Some((*function, SUFFIXES.into_iter().find(|suffix| name.strip_prefix(function.0) == Some(suffix))?))
    })
}

pub(super) fn is_function(name: &str) -> bool {
    quantity(name).is_some() || FUNCTIONS.iter().any(|function| function.0 == name)
}

impl Compiler<'_> {
    pub(super) fn unknown<T>(&self, name: &str, span: Span, called: bool) -> Parsed<T> {
        let quantities =
            QUANTITIES.iter().flat_map(|function| SUFFIXES.map(|suffix| format!("{}{suffix}", function.0)));
        let functions: Vec<String> = quantities.chain(FUNCTIONS.map(|function| function.0.into())).collect();
        let values: Vec<&str> =
            CONSTANTS.into_iter().chain(FREE).chain(self.defined.iter().map(|(name, _)| name.as_str())).collect();
        let shown: String = name.chars().take(40).collect();
        let product = values
            .iter()
            .find_map(|first| Some((first, shown.strip_prefix(first).filter(|second| values.contains(second))?)));
        let near = if called {
            nearest(&shown, functions.iter().map(String::as_str))
        } else {
            nearest(&shown, values.iter().copied())
        };
        let confused = CONFUSIONS.iter().find(|(names, _)| names.contains(&name));
        // A short name is near too many others.
        let near = near.filter(|near| shown.chars().count() > 2 || near.eq_ignore_ascii_case(&shown));
        let advice = match (confused, product, near) {
            (Some((_, advice)), ..) => (*advice).into(),
            (_, Some((first, second)), _) => format!("for a product write `{first} * {second}`"),
            _ if name.contains("_nu_S") => "the dataset comes first in a suffix: `_S_nu`".into(),
            _ if !name.is_ascii() => "retype it in plain letters and digits".into(),
            (.., Some(near)) => format!("did you mean `{near}`?"),
            _ if called => "docs/language.md lists the functions".into(),
            _ => format!("give it a range with `for {shown} in (0, 1)`, or a value with `let {shown} = …`"),
        };
        fault(span, format!("unknown name `{shown}`"), advice)
    }

    /// A name that is not called.
    pub(super) fn value(&mut self, name: &str, span: Span) -> Parsed<Typed> {
        if let Some((_, id)) = self.defined.iter().find(|(known, _)| known == name) {
            return Ok(Typed { id: *id, span });
        }
        let known = CONSTANTS.into_iter().chain(FREE).find(|known| *known == name);
        self.used.extend(known);
        match known {
            Some("x" | "x2" | "x3") => self.push(Op::Point(name.into()), &[], X, span),
            Some("y" | "y2" | "y3") => self.push(Op::Point(name.into()), &[], Y, span),
            Some(constant) => self.push(Op::Constant(constant), &[], NUMBER, span),
            None if is_function(name) => {
                fault(span, format!("`{name}` is a function"), format!("give its arguments: `{name}(…)`"))
            }
            None => self.unknown(name, span, false),
        }
    }

    /// Refuses an argument of another type.
    pub(super) fn expect(&self, value: Typed, wanted: Type) -> Parsed<Typed> {
        match (self.kind(value), wanted) {
            (found, _) if found == wanted => Ok(value),
            (Type::Vector(found), Type::Vector(wanted)) => {
                let advice =
                    format!("this is in the space of {found:?}; check the order of the arguments, and x against y");
                fault(value.span, format!("a point of {found:?} stands where one of {wanted:?} belongs"), advice)
            }
            (Type::Vector(_), _) => fault(
                value.span,
                "a vector stands where a number belongs",
                "take its `norm(…)`, or a `dot(…, …)` with another",
            ),
            _ => fault(
                value.span,
                "a number stands where a vector belongs",
                "write a vector here; for the size of a number use `abs(…)`",
            ),
        }
    }

    fn arguments(&self, name: &str, wanted: &[Type], args: &[Typed], span: Span) -> Parsed<()> {
        if args.len() != wanted.len() {
            let names: Vec<_> = wanted
                .iter()
                .map(|kind| [(X, "x"), (Y, "y")].iter().find(|pair| pair.0 == *kind).map_or("a", |pair| pair.1))
                .collect();
            let advice =
                if name.starts_with("prox") || name.contains("Env") { "; set λ with `let lambda = …`" } else { "" };
            let message =
                format!("`{name}` takes {}, not {}", ["one argument", "two arguments"][wanted.len() - 1], args.len());
            return fault(span, message, format!("write `{name}({})`{advice}", names.join(", ")));
        }
        args.iter().zip(wanted).try_for_each(|(arg, wanted)| self.expect(*arg, *wanted).map(drop))
    }

    /// The objective that a suffix names.
    fn objective(&mut self, suffix: &str, span: Span) -> Parsed<Typed> {
        let mut objective =
            self.push(if suffix.starts_with("_S") { Op::Dataset } else { Op::Population }, &[], Type::Objective, span)?;
        if suffix.starts_with("_S2") {
            objective = self.push(Op::Neighbour, &[objective], Type::Objective, span)?;
        }
        if suffix.ends_with("_nu") {
            let nu = self.value("nu", span)?;
            objective = self.push(Op::Regularize, &[objective, self.expect(nu, NUMBER)?], Type::Objective, span)?;
        }
        Ok(objective)
    }

    /// A function that [`is_function`] knows, on its arguments.
    pub(super) fn call(&mut self, name: &str, args: &[Typed], span: Span) -> Parsed<Typed> {
        if let Some(((function, wanted, result), suffix)) = quantity(name) {
            self.arguments(name, wanted, args, span)?;
            let mut all = vec![self.objective(suffix, span)?];
            for (&arg, &kind) in args.iter().zip(wanted) {
                let combines = self.program.nodes[arg.id].affine.is_combination();
                all.push(if combines { self.push(Op::Combination, &[arg], kind, arg.span)? } else { arg });
            }
            if matches!(function, "prox" | "Env" | "grad_Env") {
                let lambda = self.value("lambda", span)?;
                all.push(self.expect(lambda, NUMBER)?);
            }
            return self.push(Op::Call(function), &all, result, span);
        }
        let Some(&(function, wanted, result)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
            return self.unknown(name, span, true);
        };
        let first = args.first().map_or(NUMBER, |arg| self.kind(*arg));
        match (function, args) {
            ("min" | "max", [a, b, rest @ ..]) if !rest.is_empty() => rest
                .iter()
                .try_fold(self.call(name, &[*a, *b], span)?, |so_far, next| self.call(name, &[so_far, *next], span)),
            ("E", [inner]) => {
                let n = self.value("n", span)?;
                self.push(Op::Expectation, &[*inner, n], first, span)
            }
            _ => {
                let in_y = matches!(function, "norm" | "dot") && first == Y;
                self.arguments(name, if in_y { &[Y, Y][..wanted.len()] } else { wanted }, args, span)?;
                self.push(Op::Call(function), args, result, span)
            }
        }
    }

    /// One of + − * / ^ between two values.
    pub(super) fn operate(&mut self, symbol: &'static str, left: Typed, right: Typed) -> Parsed<Typed> {
        let span = (left.span.0, right.span.1);
        let kind = match (symbol, self.kind(left), self.kind(right)) {
            ("+" | "-", NUMBER, _) | ("^", ..) => {
                self.expect(left, NUMBER).and_then(|_| self.expect(right, NUMBER)).map(|_| NUMBER)?
            }
            ("+" | "-", _, NUMBER) => self.expect(left, NUMBER).map(|_| NUMBER)?,
            ("+" | "-", kind, _) => self.expect(right, kind).map(|_| kind)?,
            ("*", NUMBER, kind) | (_, kind, NUMBER) => kind,
            ("*", ..) => {
                return fault(
                    span,
                    "two vectors cannot be multiplied",
                    "their inner product is `dot(a, b)`, and the maximiser is `ystar(x)`",
                );
            }
            _ => self.expect(right, NUMBER).map(|_| NUMBER)?,
        };
        self.push(Op::Call(symbol), &[left, right], kind, span)
    }
}

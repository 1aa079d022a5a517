//! Calls: of the functions of an objective, of those of numbers and vectors, and of a claim's own.

use super::advice;
use super::builder::{Builder, Typed};
use super::graph::{Id, Op, Variable};
use super::words::{self, Callable, Function, NUMBER, PAIR, Quantity, Type, X, Y};
use crate::syntax::{
    Definition, Expr, Form, Name, Operator, Parsed, Span, fault, missing_operator,
};
use minimax_check_core::enclosure::Side;

impl Builder<'_> {
    pub fn call(&mut self, name: &Name, args: &[Expr], span: Span) -> Parsed<Typed> {
        if let Some(definition) = self.functions.iter().find(|it| it.name.text == name.text) {
            return self.expand(definition, args, span);
        }
        if let Some(algorithm) = self.named(&name.text, Type::Algorithm) {
            return self.output(algorithm, args, span);
        }
        if let (Some(letter), [arg]) = (name.text.strip_suffix('*'), args) {
            return self.starred(letter, name.span, arg, span);
        }
        self.refuse_own(name)?;
        if !words::is_callable(&name.text) && !args.is_empty() {
            let is_value = self.value(name).is_ok();
            return if is_value {
                missing_operator((name.span.0, args[0].span.0))
            } else {
                self.unknown(name, true)
            };
        }
        let quantity = words::quantity(&name.text);
        let (args, draw) = match (args, quantity) {
            (
                [
                    points @ ..,
                    Expr {
                        form: Form::Draw(draw),
                        ..
                    },
                ],
                Some((it, _)),
            ) if it.word.takes_draw() => (points, Some(self.sample(draw)?)),
            _ => (args, None),
        };
        let typed = args;
        let function = words::function(&name.text);
        if function.is_some_and(|it| it.word == Function::Replaced) {
            return self.replaced(args, span);
        }
        let takes_net = function.is_some_and(|it| it.arguments[0] == Type::Net);
        let argument = |arg| match takes_net {
            true => self.expression_or_net(arg),
            false => self.expression(arg),
        };
        let args = typed.iter().map(argument).collect::<Parsed<Vec<_>>>()?;
        if quantity.is_some_and(|it| !it.0.word.takes_any_point()) {
            for (typed, value) in typed.iter().zip(&args) {
                self.note_argument(typed, *value);
            }
        }
        match (quantity, function, &args[..]) {
            (Some((quantity, suffix)), ..) => {
                self.quantity(quantity, &name.text, suffix, draw, args, span)
            }
            (_, Some(function), _) => self.function(function, args, span),
            (.., [inner]) => self.binder(name, *inner, span),
            _ => advice::wrong_count(&name.text, &[NUMBER], args.len(), span),
        }
    }

    /// `replaced(i)` or `replaced(A, k)`
    fn replaced(&mut self, args: &[Expr], span: Span) -> Parsed<Typed> {
        let draw = match args {
            [
                Expr {
                    form: Form::Name(name),
                    ..
                },
            ] => Some(self.sample(name)?),
            [algorithm, count] => {
                let algorithm = self.argument(algorithm)?;
                return self.replaced_among(algorithm, count, span);
            }
            _ => None,
        };
        let Some(draw) = draw.filter(|it| self.graph.index_drawn(it.id).is_some()) else {
            return fault(
                span,
                "`replaced` takes an index",
                "name one with `draw i in S`",
            );
        };
        let samples = [draw, self.objective("_S2", Some(draw), span)?];
        self.push(Op::Function(Function::Replaced), &samples, NUMBER, span)
    }

    /// Where a claim has given a word a meaning of its own, the word has no other.
    pub fn refuse_own(&self, name: &Name) -> Parsed<()> {
        if self.binding(&name.text).is_none() || !words::is_callable(&name.text) {
            return Ok(());
        }
        let message = format!(
            "`{}` is a name of this claim, and no function here",
            name.text
        );
        fault(name.span, message, "rename it, or write a product with `*`")
    }

    /// y*(x) is the maximiser, and y*(t) a product.
    fn starred(&mut self, letter: &str, place: Span, typed: &Expr, span: Span) -> Parsed<Typed> {
        let arg = self.expression(typed)?;
        let name = format!("{letter}star");
        match words::quantity(&name).filter(|(it, _)| it.arguments == [self.kind(arg)]) {
            Some((quantity, _)) if self.kind_of(letter) != Some(NUMBER) => {
                self.note_argument(typed, arg);
                self.quantity(quantity, &name, "", None, vec![arg], span)
            }
            _ => {
                self.products.insert(span);
                let factor = self.value(&Name {
                    text: letter.into(),
                    span: place,
                })?;
                self.operate(Operator::Multiply, factor, arg)
            }
        }
    }

    fn kind_of(&self, name: &str) -> Option<Type> {
        Some(self.graph.nodes[self.binding(name)?.value?].kind)
    }

    /// What a name stands for, if that has this type.
    fn named(&self, name: &str, kind: Type) -> Option<Id> {
        let id = self.binding(name)?.value?;
        (self.graph.nodes[id].kind == kind).then_some(id)
    }

    /// What is put for a name, which may also be a sample, an algorithm or a net.
    pub fn argument(&mut self, arg: &Expr) -> Parsed<Typed> {
        let kinds = [Type::Objective, Type::Algorithm];
        let named = |name: &Name| kinds.into_iter().find_map(|it| self.named(&name.text, it));
        match &arg.form {
            Form::Draw(name) => self.sample(name),
            Form::Name(name) => match named(name) {
                Some(id) => Ok(Typed { id, span: arg.span }),
                None => self.expression_or_net(arg),
            },
            _ => self.expression_or_net(arg),
        }
    }

    /// The body of a `def`, which sees its parameters and the names of the claim.
    fn expand(&mut self, definition: &Definition, args: &[Expr], span: Span) -> Parsed<Typed> {
        let Definition {
            name,
            parameters,
            body,
            ..
        } = definition;
        if args.len() != parameters.len() {
            let names = Vec::from_iter(parameters.iter().map(|it| it.text.as_str())).join(", ");
            let message = format!(
                "`{}` has {} parameters, and is given {}",
                name.text,
                parameters.len(),
                args.len()
            );
            return fault(span, message, format!("write `{}({names})`", name.text));
        }
        if self.expansion.calls.contains(&name.text) {
            return fault(
                span,
                format!("`{}` is used in its own definition", name.text),
                "repeat a step with `iterate`",
            );
        }
        let args = args.iter().map(|it| self.argument(it));
        let args = args.collect::<Parsed<Vec<_>>>()?;
        let hidden = self.scope.split_off(self.outermost);
        for (parameter, arg) in parameters.iter().zip(args) {
            self.bind_local(parameter, arg.id)?;
        }
        self.expansion.has_begun = true;
        self.expansion.calls.push(name.text.clone());
        let value = self.expression(body)?;
        self.expansion.calls.pop();
        self.scope.truncate(self.outermost);
        self.scope.extend(hidden);
        Ok(value)
    }

    /// Checks the types. A pair may stand for its two parts, and the other way round.
    fn arguments(
        &mut self,
        name: &str,
        wanted: &[Type],
        args: Vec<Typed>,
        span: Span,
    ) -> Parsed<Vec<Typed>> {
        match (wanted, &args[..]) {
            ([PAIR], &[x, y]) => Ok(vec![self.pair([x, y], span)?]),
            ([X, Y], &[pair]) if self.kind(pair) == PAIR => Side::BOTH
                .into_iter()
                .map(|side| self.part(pair, side, pair.span))
                .collect(),
            _ if args.len() != wanted.len() => advice::wrong_count(name, wanted, args.len(), span),
            _ => args
                .iter()
                .zip(wanted)
                .map(|(arg, wanted)| self.expect(*arg, *wanted))
                .collect(),
        }
    }

    fn sample(&self, name: &Name) -> Parsed<Typed> {
        match self.binding(&name.text).and_then(|it| it.value) {
            Some(id) if self.graph.nodes[id].kind == Type::Objective => Ok(Typed {
                id,
                span: name.span,
            }),
            _ => fault(
                name.span,
                "this names no sample",
                "name one with a line such as `draw xi`",
            ),
        }
    }

    pub fn dataset(&mut self, is_neighbour: bool, span: Span) -> Parsed<Typed> {
        let S = self.push(Op::Variable(Variable::Dataset), &[], Type::Objective, span)?;
        match is_neighbour {
            true => self.push(
                Op::Variable(Variable::Neighbour),
                &[S],
                Type::Objective,
                span,
            ),
            false => Ok(S),
        }
    }

    /// The objective that a suffix names, on one sample if there is a draw.
    fn objective(&mut self, suffix: &str, draw: Option<Typed>, span: Span) -> Parsed<Typed> {
        let is_of_dataset = suffix.starts_with("_S");
        let is_neighbour = suffix.starts_with("_S2");
        let index = draw.and_then(|it| self.graph.index_drawn(it.id));
        let objective = match (draw, index) {
            (Some(draw), None) if is_of_dataset => {
                let message = "this is a sample of the population, and no index of a dataset";
                let advice = "drop the suffix, or draw an index with `draw i in S`";
                return fault(draw.span, message, advice);
            }
            (Some(draw), Some(index)) if is_neighbour => {
                let S2 = self.dataset(true, span)?;
                let partner = Op::Variable(Variable::Partner(index));
                self.push(partner, &[draw, S2], Type::Objective, span)?
            }
            (Some(draw), _) => draw,
            (None, _) if is_of_dataset => self.dataset(is_neighbour, span)?,
            (None, _) => self.push(Op::Population, &[], Type::Objective, span)?,
        };
        if !suffix.ends_with("_nu") {
            return Ok(objective);
        }
        let nu = self.implied("nu", span)?;
        self.push(Op::Regularize, &[objective, nu], Type::Objective, span)
    }

    fn quantity(
        &mut self,
        quantity: Callable<Quantity>,
        name: &str,
        suffix: &str,
        draw: Option<Typed>,
        points: Vec<Typed>,
        span: Span,
    ) -> Parsed<Typed> {
        let points = self.arguments(name, quantity.arguments, points, span)?;
        let mut args = vec![self.objective(suffix, draw, span)?];
        for point in points {
            args.push(self.point(point)?);
        }
        if quantity.word.takes_lambda() {
            args.push(self.implied("lambda", span)?);
        }
        self.push(Op::Quantity(quantity.word), &args, quantity.result, span)
    }

    fn function(
        &mut self,
        function: Callable<Function>,
        args: Vec<Typed>,
        span: Span,
    ) -> Parsed<Typed> {
        if let (Function::Min | Function::Max, [first, rest @ ..], 3..) =
            (function.word, &args[..], args.len())
        {
            return rest.iter().try_fold(*first, |so_far, next| {
                self.function(function, vec![so_far, *next], span)
            });
        }
        let alike = [self.kind(args[0]); 2];
        let wanted = match function.word {
            Function::Norm | Function::Dot
                if alike[0] != NUMBER && args.len() == function.arguments.len() =>
            {
                &alike[..args.len()]
            }
            _ => function.arguments,
        };
        let args = self.arguments(function.name, wanted, args, span)?;
        if function.word == Function::Net {
            self.refuse_random(args[0], "a net")?;
        }
        self.push(Op::Function(function.word), &args, function.result, span)
    }
}

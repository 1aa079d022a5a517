//! An objective as a formula.

use super::notation::{Notation, Number};
use crate::enclosure::Side;
use crate::objective::{Atom, Problem, Shape, Term};

/// A longer formula is cut short: nobody checks it on paper.
const LONGEST: usize = 40;

/// A coefficient and what it multiplies.
type Summand = (f64, String);

struct Printer<'a> {
    notation: Notation,
    problem: &'a Problem,
}

impl Printer<'_> {
    fn variable(&self, side: Side, index: usize) -> String {
        let letter = ["x", "y"][side as usize];
        if self.problem.set(side).dim() == 1 {
            letter.into()
        } else {
            self.notation.indexed(letter, index + 1)
        }
    }

    fn squared(&self, base: &str) -> String {
        format!("{base}{}", self.notation.pick("²", "^2"))
    }

    fn linear(&self, side: Side, coefficients: &[f64]) -> Vec<Summand> {
        coefficients
            .iter()
            .enumerate()
            .map(|(i, &coefficient)| (coefficient, self.variable(side, i)))
            .collect()
    }

    fn sum(&self, summands: &[Summand]) -> String {
        let notation = self.notation;
        let mut out = String::new();
        for (index, (coefficient, factor)) in summands
            .iter()
            .filter(|(coefficient, _)| *coefficient != 0.0)
            .enumerate()
        {
            if index == LONGEST {
                return out + &notation.math(" + …");
            }
            out += &notation.math(
                [["", "−"], [" + ", " − "]][usize::from(index > 0)]
                    [usize::from(*coefficient < 0.0)],
            );
            out += &match Number::exact(coefficient.abs()) {
                number if factor.is_empty() => notation.number(number),
                Number::Fraction(p, q) => {
                    let top = if p == 1.0 {
                        factor.clone()
                    } else {
                        format!("{p}{factor}")
                    };
                    if q == 1.0 {
                        top
                    } else {
                        notation.fraction(&top, q)
                    }
                }
                decimal => format!(
                    "{}{}{factor}",
                    notation.number(decimal),
                    notation.pick("·", r"\,")
                ),
            };
        }
        if out.is_empty() { "0".into() } else { out }
    }

    /// The factor that shape(argument) brings, and how it is written.
    fn shaped(&self, shape: Shape, argument: &[Summand]) -> Summand {
        let argument = self.sum(argument);
        match shape {
            Shape::HalfSquare if argument.len() == 1 => (0.5, self.squared(&argument)),
            Shape::HalfSquare => (0.5, self.squared(&format!("({argument})"))),
            _ => (
                1.0,
                format!("{}({argument})", self.notation.math(shape.name())),
            ),
        }
    }

    /// Every summand that an atom may have, the zeros too, so that atoms can be compared.
    fn summands(&self, atom: &Atom) -> Vec<Summand> {
        let x = |i| self.variable(Side::X, i);
        let y = |j| self.variable(Side::Y, j);
        let mut summands = Vec::new();
        for (i, row) in atom.xx.rows().enumerate() {
            summands.push((row[i] / 2.0, self.squared(&x(i))));
            summands.extend((i + 1..row.len()).map(|j| (row[j], x(i) + &x(j))));
        }
        for (i, row) in atom.xy.rows().enumerate() {
            summands.extend(
                row.iter()
                    .enumerate()
                    .map(|(j, &entry)| (entry, x(i) + &y(j))),
            );
        }
        summands.extend(
            self.linear(Side::X, &atom.x)
                .into_iter()
                .chain(self.linear(Side::Y, &atom.y)),
        );
        for Term {
            w,
            shape,
            u,
            v,
            c,
            e,
        } in &atom.couplings
        {
            let (factor, shaped) = self.shaped(
                *shape,
                &[self.linear(Side::X, u), vec![(*c, String::new())]].concat(),
            );
            let linear = self.sum(&[self.linear(Side::Y, v), vec![(*e, String::new())]].concat());
            summands.push((
                w * factor,
                if linear.len() == 1 {
                    format!("{shaped}{}{linear}", self.notation.math("·"))
                } else {
                    format!("{shaped}({linear})")
                },
            ));
        }
        for Term {
            w, shape, u, v, c, ..
        } in &atom.penalties
        {
            let (factor, shaped) = self.shaped(
                *shape,
                &[
                    self.linear(Side::X, u),
                    self.linear(Side::Y, v),
                    vec![(*c, String::new())],
                ]
                .concat(),
            );
            summands.push((-w * factor, shaped));
        }
        let y = if atom.y.len() == 1 {
            y(0)
        } else {
            self.notation.math("‖y‖")
        };
        summands.push((-self.problem.mu() / 2.0, self.squared(&y)));
        summands
    }
}

/// The lines that define f, and what each atom is called in them.
///
/// Atoms that differ in one coefficient only are printed as one formula, with ξ as that
/// coefficient.
pub(super) fn objective(problem: &Problem, notation: Notation) -> (Vec<String>, Vec<String>) {
    let printer = Printer { notation, problem };
    let f = |sample: &str| format!("f(x,y;{sample}) = ");
    let xi = notation.math("ξ");
    if let Some(name) = problem.objective().name() {
        let sample = |atom: &Atom| {
            format!(
                "{xi} = {}",
                notation.tuple(atom.xi.iter().map(|entry| notation.exact(*entry)))
            )
        };
        let line = f(&xi) + &notation.words(&format!("the objective {name}"));
        return (vec![line], problem.atoms().iter().map(sample).collect());
    }
    let all: Vec<_> = problem
        .atoms()
        .iter()
        .take(12)
        .map(|atom| printer.summands(atom))
        .collect();
    if let [only] = &all[..] {
        return (vec![format!("f(x,y) = {}", printer.sum(only))], vec![xi]);
    }
    let alike = all
        .iter()
        .all(|one| one.len() == all[0].len() && one.iter().zip(&all[0]).all(|(a, b)| a.1 == b.1));
    let differing: Vec<_> = (0..all[0].len())
        .filter(|&k| alike && all.iter().any(|one| one[k].0 != all[0][k].0))
        .collect();
    if let ([k], true) = (&differing[..], all.len() == problem.atoms().len()) {
        let mut summands = all[0].clone();
        summands[*k] = (1.0, format!("{xi}{}", summands[*k].1));
        let names = all
            .iter()
            .map(|one| format!("{xi} = {}", notation.exact(one[*k].0)));
        return (vec![f(&xi) + &printer.sum(&summands)], names.collect());
    }
    let names: Vec<_> = (0..problem.atoms().len())
        .map(|index| notation.indexed("ξ", index))
        .collect();
    let mut lines: Vec<_> = all
        .iter()
        .zip(&names)
        .map(|(summands, name)| f(name) + &printer.sum(summands))
        .collect();
    lines.extend(
        (all.len() < names.len())
            .then(|| notation.words(&format!("and {} more atoms", names.len() - all.len()))),
    );
    (lines, names)
}

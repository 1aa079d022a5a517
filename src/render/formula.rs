//! An objective as a formula.

use super::notation::Notation;
use super::spline::definition;
use super::sum::{Summand, lone, product, sum, take_sign};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Problem, Profile, Shape, Spline, Term};
use minimax_check_eval::model::{model_of, row_number};

struct Printer<'a> {
    notation: Notation,
    problem: &'a Problem,
    /// The splines of the atoms that are shown, each with the letter of its variable.
    splines: Vec<(&'a Spline, &'static str)>,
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
        sum(summands, self.notation)
    }

    /// The name of a spline, which is h if there is only one.
    fn spline_name(&self, spline: &Spline) -> String {
        let index = self
            .splines
            .iter()
            .position(|(known, _)| *known == spline)
            .unwrap_or(0);
        if self.splines.len() == 1 {
            "h".into()
        } else {
            self.notation.indexed("h", index + 1)
        }
    }

    /// w·shape(argument), with what can be taken out of the argument in its coefficient.
    fn shaped(&self, w: f64, shape: &Profile, mut argument: Vec<Summand>) -> Summand {
        let written = |name: &str, argument: &[Summand]| format!("{name}({})", self.sum(argument));
        match shape {
            Profile::Named(Shape::HalfSquare) => {
                take_sign(&mut argument);
                let lone =
                    lone(&argument).and_then(|(a, base)| Some((product(product(w, a)?, a)?, base)));
                match lone {
                    Some((w, "")) => (w / 2.0, String::new()),
                    Some((w, base)) => (w / 2.0, self.squared(base)),
                    None => (w / 2.0, self.squared(&written("", &argument))),
                }
            }
            Profile::Named(shape) => {
                let is_odd = matches!(shape, Shape::Sin | Shape::Tanh);
                let sign = if is_odd {
                    take_sign(&mut argument)
                } else {
                    1.0
                };
                (
                    sign * w,
                    written(&self.notation.math(shape.name()), &argument),
                )
            }
            Profile::Spline(spline) => (w, written(&self.spline_name(spline), &argument)),
        }
    }

    /// An affine function of x, of y, or of both.
    fn affine(&self, u: &[f64], v: &[f64], constant: f64) -> Vec<Summand> {
        [
            self.linear(Side::X, u),
            self.linear(Side::Y, v),
            vec![(constant, String::new())],
        ]
        .concat()
    }

    fn coupling(
        &self,
        Term {
            w,
            shape,
            u,
            v,
            c,
            e,
        }: &Term,
    ) -> Summand {
        let (w, shaped) = self.shaped(*w, shape, self.affine(u, &[], *c));
        let mut factor = self.affine(&[], v, *e);
        let w = w * take_sign(&mut factor);
        match lone(&factor).and_then(|(a, base)| Some((product(w, a)?, base))) {
            Some((w, base)) if base.is_empty() || shaped.is_empty() => (w, shaped + base),
            Some((w, base)) => (w, format!("{shaped}{}{base}", self.notation.math("·"))),
            None => (w, format!("{shaped}({})", self.sum(&factor))),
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
        summands.extend(atom.couplings.iter().map(|term| self.coupling(term)));
        let penalty =
            |Term {
                 w, shape, u, v, c, ..
             }: &Term| self.shaped(-w, shape, self.affine(u, v, *c));
        summands.extend(atom.penalties.iter().map(penalty));
        let x = if atom.x.len() == 1 {
            x(0)
        } else {
            self.notation.math("‖x‖")
        };
        summands.push((self.problem.mu_x() / 2.0, self.squared(&x)));
        let y = if atom.y.len() == 1 {
            y(0)
        } else {
            self.notation.math("‖y‖")
        };
        summands.push((-self.problem.mu() / 2.0, self.squared(&y)));
        summands
    }
}

/// The most atoms that are written out.
pub(super) const ATOMS: usize = 16;

/// The lines that define f, and what each atom is called in them.
pub(super) fn objective(problem: &Problem, notation: Notation) -> (Vec<String>, Vec<String>) {
    let mut splines = Vec::new();
    for term in problem.atoms().iter().take(ATOMS).flat_map(Atom::terms) {
        let letter = match (&term.u[..], &term.v[..], term.c) {
            ([1.0], _, 0.0) if term.e != 0.0 || term.v.iter().all(|entry| *entry == 0.0) => "x",
            (u, [1.0], 0.0) if u.iter().all(|entry| *entry == 0.0) => "y",
            _ => "t",
        };
        let is_new = |spline: &&Spline| splines.iter().all(|(known, _)| known != spline);
        splines.extend(
            term.shape
                .spline()
                .filter(is_new)
                .map(|spline| (spline, letter)),
        );
    }
    let printer = Printer {
        notation,
        problem,
        splines,
    };
    let (mut lines, names) = formulas(&printer);
    let define = |(spline, letter): &(&Spline, &str)| {
        definition(&printer.spline_name(spline), letter, spline, notation)
    };
    lines.extend(printer.splines.iter().map(define));
    (lines, names)
}

/// Atoms that differ in one coefficient only are printed as one formula, with ξ as that
/// coefficient.
fn formulas(printer: &Printer) -> (Vec<String>, Vec<String>) {
    let Printer {
        notation, problem, ..
    } = *printer;
    let f = |sample: &str| format!("f(x,y;{sample}) = ");
    let xi = notation.math("ξ");
    if let Some(name) = problem.objective().name() {
        let sample = |atom: &Atom| {
            format!(
                "{xi} = {}",
                notation.tuple(atom.xi.iter().map(|entry| notation.exact(*entry)))
            )
        };
        if let Some(model) = model_of(problem.objective()) {
            let row = |atom: &Atom| notation.words(&format!("row {}", row_number(atom)));
            let (title, atoms) = match (problem.objective().has_rows(), problem.atoms()) {
                (false, atoms) => (String::new(), atoms.iter().map(sample).collect()),
                (true, [only]) if model.rows > 1 => {
                    (format!(", on row {}", row_number(only)), vec![row(only)])
                }
                (true, [only]) => (String::new(), vec![row(only)]),
                (true, atoms) => (
                    format!(", on {} equally likely rows", atoms.len()),
                    atoms.iter().map(row).collect(),
                ),
            };
            let lines = [format!("the model {name}{title}:")]
                .into_iter()
                .chain(model.formulas());
            return (lines.map(|line| notation.words(&line)).collect(), atoms);
        }
        let line = f(&xi) + &notation.words(&format!("the objective {name}"));
        return (vec![line], problem.atoms().iter().map(sample).collect());
    }
    let all: Vec<_> = problem
        .atoms()
        .iter()
        .take(ATOMS)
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

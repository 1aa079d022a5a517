//! An objective as a formula.

use super::numeral::{exact, listed, point};
use super::spline::definition;
use super::sum::{Summand, beside, lone, product, sum, take_sign};
use super::tabulated;
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Atom, Problem, Profile, Shape, Spline, Term};
use minimax_check_eval::model::{model_of, row_number};
use minimax_check_lang::row;
use minimax_check_lang::syntax::lowered;
use minimax_check_lang::text::Phrase;

/// The most atoms that are written out.
pub(super) const ATOMS: usize = 16;

/// The lines that define f, and what each atom is called in them.
pub(super) struct Formulas {
    pub lines: Vec<Phrase>,
    pub atoms: Vec<Phrase>,
}

struct Printer<'a> {
    problem: &'a Problem,
    /// The splines of the atoms that are shown, each with the letter of its variable.
    splines: Vec<(&'a Spline, &'static str)>,
}

/// A letter with its place, counting from 1, unless it is the only one.
fn one_of(letter: &str, index: usize, count: usize) -> Phrase {
    match count {
        1 => letter.into(),
        _ => format!("{letter}{}", lowered(index + 1)).into(),
    }
}

impl Printer<'_> {
    fn variable(&self, side: Side, index: usize) -> Phrase {
        let dim = self.problem.set(side).dim();
        one_of(["x", "y"][side as usize], index, dim)
    }

    fn spline_name(&self, spline: &Spline) -> Phrase {
        let index = self.splines.iter().position(|it| it.0 == spline);
        one_of("h", index.unwrap_or(0), self.splines.len())
    }

    /// w·shape(argument), with what can be taken out of the argument in its coefficient.
    fn shaped(&self, w: f64, shape: &Profile, mut argument: Vec<Summand>) -> Summand {
        let applied = |name, argument: &[Summand]| beside(name, sum(argument).between("(", ")"));
        match shape {
            Profile::Named(Shape::HalfSquare) => {
                take_sign(&mut argument);
                let lone =
                    lone(&argument).and_then(|(a, base)| Some((product(product(w, a)?, a)?, base)));
                match lone {
                    Some((w, base)) if base.is_empty() => (w / 2.0, base),
                    Some((w, base)) => (w / 2.0, base.squared()),
                    None => (w / 2.0, sum(&argument).between("(", ")").squared()),
                }
            }
            Profile::Named(shape) => {
                let sign = match shape {
                    Shape::Sin | Shape::Tanh => take_sign(&mut argument),
                    _ => 1.0,
                };
                (sign * w, applied(shape.name().into(), &argument))
            }
            Profile::Spline(spline) => (w, applied(self.spline_name(spline), &argument)),
        }
    }

    /// An affine function of x, of y, or of both.
    fn affine(&self, u: &[f64], v: &[f64], constant: f64) -> Vec<Summand> {
        let mut summands = Vec::new();
        for (side, coefficients) in [(Side::X, u), (Side::Y, v)] {
            let entries = coefficients.iter().enumerate();
            summands.extend(entries.map(|(i, it)| (*it, self.variable(side, i))));
        }
        summands.push((constant, row![]));
        summands
    }

    fn coupling(&self, term: &Term) -> Summand {
        let (w, shaped) = self.shaped(term.w, &term.shape, self.affine(&term.u, &[], term.c));
        let mut factor = self.affine(&[], &term.v, term.e);
        let w = w * take_sign(&mut factor);
        match lone(&factor).and_then(|(a, base)| Some((product(w, a)?, base))) {
            Some((w, base)) if base.is_empty() || shaped.is_empty() => (w, beside(shaped, base)),
            Some((w, base)) => (w, beside(shaped, beside("·", base))),
            None => (w, beside(shaped, sum(&factor).between("(", ")"))),
        }
    }

    /// Every summand that an atom may have, the zeros too, so that atoms can be compared.
    fn summands(&self, atom: &Atom) -> Vec<Summand> {
        let x = |i| self.variable(Side::X, i);
        let y = |j| self.variable(Side::Y, j);
        let mut summands = Vec::new();
        for (i, row) in atom.xx.rows().enumerate() {
            summands.push((row[i] / 2.0, x(i).squared()));
            summands.extend((i + 1..row.len()).map(|j| (row[j], beside(x(i), x(j)))));
        }
        for (i, row) in atom.xy.rows().enumerate() {
            summands.extend((0..row.len()).map(|j| (row[j], beside(x(i), y(j)))));
        }
        summands.extend(self.affine(&atom.x, &atom.y, 0.0));
        summands.extend(atom.couplings.iter().map(|term| self.coupling(term)));
        for term in &atom.penalties {
            let argument = self.affine(&term.u, &term.v, term.c);
            summands.push(self.shaped(-term.w, &term.shape, argument));
        }
        let length = |dim: usize, first: Phrase, norm: &str| match dim {
            1 => first.squared(),
            _ => Phrase::from(norm).squared(),
        };
        summands.push((self.problem.mu_x() / 2.0, length(atom.x.len(), x(0), "‖x‖")));
        summands.push((-self.problem.mu() / 2.0, length(atom.y.len(), y(0), "‖y‖")));
        summands
    }

    /// One entry of an operator's V.
    fn entry(&self, atom: &Atom, row: &[f64], place: usize) -> Phrase {
        let of = |x: &[f64], y: &[f64]| [x, y].concat()[place];
        let (in_x, in_y) = row.split_at(atom.x.len());
        let mut summands = self.affine(in_x, in_y, of(&atom.x, &atom.y));
        for term in &atom.penalties {
            let argument = sum(&self.affine(&term.u, &term.v, term.c)).between("(", ")");
            let slope = match &term.shape {
                Profile::Named(Shape::HalfSquare) => argument,
                Profile::Named(shape) => beside(row![shape.name(), "′"], argument),
                Profile::Spline(spline) => beside(row![self.spline_name(spline), "′"], argument),
            };
            let along = of(&term.u, &term.v);
            summands.push(match product(term.w, along) {
                Some(factor) => (factor, slope),
                None => (
                    term.w,
                    beside(beside(exact(along).between("(", ")"), "·"), slope),
                ),
            });
        }
        sum(&summands)
    }

    fn fields(&self) -> Formulas {
        let all = self.problem.atoms();
        let name = |index| row![format!("ξ{}", lowered(index))];
        let atoms = Vec::from_iter((0..all.len()).map(name));
        let line = |(atom, name): (&Atom, &Phrase)| {
            let rows = atom.matrix.iter().flat_map(|it| it.rows()).enumerate();
            let entries = listed(rows.map(|(place, row)| self.entry(atom, row, place)));
            let sample = match all.len() {
                1 => Phrase::default(),
                _ => row![";", name],
            };
            row!["V(x,y", sample, ") = (", entries, ")"]
        };
        let lines = all.iter().zip(&atoms).take(ATOMS).map(line).collect();
        Formulas { lines, atoms }
    }

    /// Atoms that differ in one coefficient only are printed as one formula, with ξ as that
    /// coefficient.
    fn formulas(&self) -> Formulas {
        let atoms = self.problem.atoms();
        let all = Vec::from_iter(atoms.iter().take(ATOMS).map(|atom| self.summands(atom)));
        if let [only] = &all[..] {
            return Formulas {
                lines: vec![row!["f(x,y) = ", sum(only)]],
                atoms: vec!["ξ".into()],
            };
        }
        let factors = |one: &[Summand]| Vec::from_iter(one.iter().map(|it| it.1.clone()));
        let are_alike = all.iter().all(|one| factors(one) == factors(&all[0]));
        let differs = |k: &usize| are_alike && all.iter().any(|one| one[*k].0 != all[0][*k].0);
        if let [k] = Vec::from_iter((0..all[0].len()).filter(differs))[..]
            && all.len() == atoms.len()
        {
            let mut summands = all[0].clone();
            summands[k] = (1.0, beside("ξ", &summands[k].1));
            return Formulas {
                lines: vec![row!["f(x,y;ξ) = ", sum(&summands)]],
                atoms: Vec::from_iter(all.iter().map(|one| row!["ξ = ", exact(one[k].0)])),
            };
        }
        let atoms = Vec::from_iter((0..atoms.len()).map(|it| row![format!("ξ{}", lowered(it))]));
        let line = |(one, name): (&Vec<Summand>, &Phrase)| row!["f(x,y;", name, ") = ", sum(one)];
        let mut lines = Vec::from_iter(all.iter().zip(&atoms).map(line));
        if all.len() < atoms.len() {
            let others = atoms.len() - all.len();
            lines.push(Phrase::prose(&format!("and {others} more atoms")));
        }
        Formulas { lines, atoms }
    }
}

/// Of a model, or of an objective in Rust.
fn named(problem: &Problem, name: &str) -> Formulas {
    let objective = problem.objective();
    let atom = |atom: &Atom| match objective.has_rows() {
        true => Phrase::prose(&format!("row {}", row_number(atom))),
        false => row!["ξ = ", point(&atom.xi)],
    };
    let atoms = Vec::from_iter(problem.atoms().iter().map(atom));
    let Some(model) = model_of(objective) else {
        let words = Phrase::prose(&format!("the objective {name}"));
        let lines = vec![row!["f(x,y;ξ) = ", words]];
        return Formulas { lines, atoms };
    };
    let rows = match &atoms[..] {
        _ if !objective.has_rows() || (atoms.len() == 1 && model.rows == 1) => String::new(),
        [only] => format!(", on {}", only.text),
        _ => format!(", on {} equally likely rows", atoms.len()),
    };
    let lines = [format!("the model {name}{rows}:")].into_iter();
    let lines = Vec::from_iter(lines.chain(model.formulas()).map(|it| Phrase::prose(&it)));
    Formulas { lines, atoms }
}

pub(super) fn objective(problem: &Problem) -> Formulas {
    if let Some(tables) = problem.objective().tables() {
        return Formulas {
            lines: tabulated::lines(tables, problem),
            atoms: vec!["ξ".into()],
        };
    }
    if let Some(name) = problem.objective().name() {
        return named(problem, name);
    }
    let mut splines = Vec::new();
    for term in problem.atoms().iter().take(ATOMS).flat_map(Atom::terms) {
        let letter = match (&term.u[..], &term.v[..], term.c) {
            ([1.0], _, 0.0) if term.e != 0.0 || term.v.iter().all(|entry| *entry == 0.0) => "x",
            (u, [1.0], 0.0) if u.iter().all(|entry| *entry == 0.0) => "y",
            _ => "t",
        };
        if let Some(spline) = term.shape.spline()
            && splines.iter().all(|(known, _)| *known != spline)
        {
            splines.push((spline, letter));
        }
    }
    let printer = Printer { problem, splines };
    let mut formulas = if problem.is_operator() {
        printer.fields()
    } else {
        printer.formulas()
    };
    for (spline, letter) in &printer.splines {
        let name = printer.spline_name(spline);
        formulas.lines.push(definition(&name, letter, spline));
    }
    formulas
}

//! A model with its constants, as one kind of objective.

use super::compile::Program;
use super::constants::{Quantity, Refusal, Survey};
use super::deviation::deviation;
use super::jet::Flaw;
use super::machine::Machine;
use super::second::add_block;
use super::tape::only;
use minimax_check_core::enclosure::{Ball, Estimate, Interval, Side, Sum, Vector};
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_core::objective::{
    Atom, Atoms, Bounds, Definition, Formula, Frame, ObjectiveKind, Quadratic, Remainder, Typed,
    Weighted,
};
use minimax_check_core::set::Set;
use minimax_check_lang::syntax::{Fault, ModelStatement};
use std::any::Any;
use std::sync::{Arc, OnceLock};

/// The atom of a row holds its cells, and last its number, counting from 1.
pub(crate) fn row_atom(cells: &[f64], number: usize) -> Atom {
    Atom::new(1.0).xi(&[cells, &[number as f64]].concat())
}

pub fn row_number(atom: &Atom) -> usize {
    atom.xi.last().map_or(0, |number| *number as usize)
}

#[derive(Clone)]
pub struct Compiled {
    program: Arc<Program>,
    definition: Definition,
    /// The names of the columns that it uses.
    pub columns: Vec<String>,
    pub rows: usize,
    L: f64,
    G: f64,
    ell: Option<f64>,
    is_convex: bool,
    /// L, μ and G as they were derived, whatever is declared.
    certified: [f64; 3],
    /// For each of them, the rows on which the value in use is not certified.
    pub uncertified: [Vec<usize>; 3],
    /// If μ is neither certified nor declared, why the model cannot be used.
    pub doubt: Option<Error>,
    /// What the audit of the declared constants has found.
    pub audit: OnceLock<Result<()>>,
}

impl Program {
    fn refusal(&self, has_rows: bool, (row, (node, flaw)): Refusal) -> Error {
        let range = |it: Interval| match it.lo() == it.hi() {
            true => format!("is {}", it.lo()),
            false => format!("is only known to lie in [{:.4}, {:.4}]", it.lo(), it.hi()),
        };
        let (mut message, advice) = match flaw {
            Flaw::Undefined(t) => (
                "this term may be undefined, or too large, on X × Y".into(),
                format!("its argument {}", range(t)),
            ),
            Flaw::Kink(t) => (
                "this term may not be smooth on X × Y".into(),
                format!(
                    "its argument {}; a norm is smooth once it is squared",
                    range(t)
                ),
            ),
            Flaw::Index(value, count) => (
                format!(
                    "this index {}, but it must be a whole number from 1 to {count}",
                    range(value)
                ),
                "entries count from 1: for a column that starts at 0 write `y[group + 1]`".into(),
            ),
            Flaw::Overflow => (
                "this term is too large for a float on X × Y".into(),
                "scale the data, or the sets".into(),
            ),
            Flaw::TooDense => (
                format!(
                    "the derivatives of this term are past the limit of {} numbers for a row, or {} for all",
                    limits::DERIVATIVES,
                    limits::MODEL_WORK
                ),
                "take fewer rows, or fewer terms".into(),
            ),
        };
        if has_rows && !matches!(flaw, Flaw::TooDense) {
            message = format!("row {}: {message}", row + 1);
        }
        self.text.document.error(Fault {
            span: self.tape.nodes[node].span,
            message,
            advice,
        })
    }

    fn doubt(&self, top: f64) -> Error {
        let is_f = |it: &&(ModelStatement, _)| matches!(it.0, ModelStatement::Objective(_));
        self.text.document.error(Fault {
            span: self.text.statements.iter().find(is_f).map_or((0, 0), |it| it.1),
            message: format!("f cannot be certified to be concave in y: its curvature is only known to be at most {top:.3e}"),
            advice: "if you know that it is, add `declare mu = 0`, or its modulus. That is then audited, and marked in every result".into(),
        })
    }
}

impl Compiled {
    /// `rows` has one atom of any value if the generator chooses the samples.
    pub fn new(program: Program, columns: Vec<String>, rows: &[Atom]) -> Result<Self> {
        let sets = &program.tape.sets;
        let has_rows = sets.len() == 2;
        let refuse = |refusal| program.refusal(!columns.is_empty(), refusal);
        let survey = Survey::new(&program.tape, rows).map_err(refuse)?;
        let bound = |quantity| survey.bound(quantity).map_err(refuse);
        let quantities = [Quantity::L, Quantity::TopInY, Quantity::G];
        let [smooth, top, steep] = quantities;
        let certified = [bound(smooth)?, 0.0 - bound(top)?, bound(steep)?];
        let mu_x = 0.0 - bound(Quantity::BottomInX)?;

        let [L, mu, G] = [0, 1, 2].map(|k| program.declared[k].unwrap_or(certified[k]));
        let doubt = (mu < 0.0).then(|| program.doubt(-mu));
        let mu = mu.max(0.0);
        let is_certified = [L >= certified[0], mu <= certified[1], G >= certified[2]];
        let uncertified = [0, 1, 2].map(|k| match is_certified[k] {
            true => Vec::new(),
            false => survey.rows_above(quantities[k], [L, -mu, G][k]),
        });
        let name = &program.text.name.text;
        require!(
            L.max(G) <= limits::MAGNITUDE,
            "the model `{name}` has an L or a G above 1e100: scale the data, or the sets"
        );
        require!(
            mu <= L,
            "the model `{name}` has μ = {mu} above L = {L}, which no function has: change what it declares"
        );
        let definition = Definition {
            name: name.clone(),
            x_set: sets[0].clone(),
            y_set: sets[1].clone(),
            xi_set: sets.get(2).cloned().unwrap_or(Set::whole(0)),
            has_rows,
            mu,
            mu_x: mu_x.max(0.0),
            is_declared: program.declared.iter().any(Option::is_some),
        };
        Ok(Self {
            definition,
            L,
            G,
            ell: bound(Quantity::Ell).ok(),
            is_convex: mu_x >= 0.0,
            certified,
            uncertified,
            doubt,
            audit: OnceLock::new(),
            rows: rows.len(),
            columns,
            program: program.into(),
        })
    }

    /// The same with certified constants in place of those that are only declared. None if there are
    /// none such. A declared μ stays if no positive one is certified.
    pub fn with_certified_constants(&self) -> Option<Self> {
        let [L, mu, G] = self.certified;
        let mu = if mu > 0.0 { mu } else { self.definition.mu };
        if self.L >= L && self.definition.mu <= mu && self.G >= G {
            return None;
        }
        let mut certified = self.clone();
        certified.L = self.L.max(L);
        certified.G = self.G.max(G);
        certified.definition.mu = self.definition.mu.min(mu);
        Some(certified)
    }

    /// Its `let`s and its f, as they were typed.
    pub fn formulas(&self) -> impl Iterator<Item = String> {
        let text = &self.program.text;
        let shown = text
            .statements
            .iter()
            .filter(|it| matches!(it.0, ModelStatement::Let(..) | ModelStatement::Objective(_)));
        shown.map(|it| text.typed(it.1))
    }

    /// The numbers that one value of f takes.
    pub fn operations(&self) -> usize {
        self.program.tape.nodes.len()
    }

    /// A sample that was generated stands for its exact projection.
    fn forward(&self, machine: &mut Machine<Estimate>, atom: &Atom) -> Estimate {
        if self.definition.has_rows {
            return machine.forward(Ball::exact(&atom.xi));
        }
        let set = &self.definition.xi_set;
        machine.forward(set.enclose_projection(&Vector::new(&atom.xi)).as_ball())
    }
}

impl Typed for Compiled {
    fn text(&self) -> &str {
        &self.program.text.document.text
    }
}

/// The model of an objective that is one.
pub fn model_of(objective: &ObjectiveKind) -> Option<&Compiled> {
    (objective.typed()? as &dyn Any).downcast_ref()
}

impl Formula for Compiled {
    fn definition(&self) -> Option<&Definition> {
        Some(&self.definition)
    }

    fn analyze(&self, _: &Atom, _: Frame) -> (Bounds, Option<Quadratic>) {
        (Bounds::uniform(self.L, self.G), None)
    }

    fn joint_curvature(&self, _: &Atom, _: Frame) -> Option<Interval> {
        self.ell.map(Interval::from)
    }

    fn nonconvexity(&self, _: &Atom, _: Frame) -> Option<f64> {
        self.is_convex.then_some(0.0)
    }

    fn deviation(&self, atoms: &[Atom]) -> Option<Interval> {
        if !self.definition.has_rows || atoms.len() <= 1 {
            return None;
        }
        deviation(&self.program.noise, atoms)
    }

    fn value(&self, atom: &Atom, x: Ball, y: Ball) -> Estimate {
        self.forward(&mut Machine::new(&self.program.tape, [x, y]), atom)
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, points: [Ball; 2], sum: &mut Sum) {
        let mut machine = Machine::new(&self.program.tape, points);
        for (weight, atom) in atoms {
            self.forward(&mut machine, atom);
            machine.backward(only(side), weight, |_, _, _| {});
        }
        for (i, entry) in machine.gradient(side).iter().enumerate() {
            sum.add_entry(i, *entry);
        }
    }

    fn is_quadratic(&self, _: &Atom) -> bool {
        self.program.tape.nodes[self.program.tape.output].degree <= 2
    }

    fn remainder(&self) -> Option<&dyn Remainder> {
        Some(self)
    }
}

impl Remainder for Compiled {
    fn add_gradient(&self, side: Side, atoms: Weighted, points: [&[f64]; 2], gradient: &mut [f64]) {
        let mut machine = Machine::new(&self.program.tape, points.map(Ball::exact));
        for (weight, atom) in atoms {
            machine.forward(Ball::exact(&atom.xi));
            machine.backward(only(side), weight, |_, _, _| {});
        }
        minimax_check_core::dense::axpy(gradient, 1.0, machine.gradient(side));
    }

    fn add_hessian(
        &self,
        sides: [Side; 2],
        atoms: Weighted,
        points: [&[f64]; 2],
        block: &mut [f64],
    ) {
        let samples = atoms.map(|(weight, atom)| (weight, &atom.xi[..]));
        add_block(&self.program.tape, sides, points, samples, block);
    }
}

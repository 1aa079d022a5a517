//! A model with its constants, as one kind of objective.

use super::compile::Program;
use super::constants::{Quantity, Refusal, Survey, at_once};
use super::deviation::deviation;
use super::second::Block;
use super::sweep::{Gradient, Sweep, Value};
use super::tape::Tape;
use minimax_check_core::dense;
use minimax_check_core::enclosure::{Ball, Estimate, Interval, Side, Sum, Vector};
use minimax_check_core::error::{Error, Result, require};
use minimax_check_core::limits;
use minimax_check_core::objective::{
    Atom, Atoms, Bounds, Definition, Formula, Frame, ObjectiveKind, Problem, Quadratic, Remainder,
    Typed, Weighted,
};
use minimax_check_core::set::Set;
use minimax_check_lang::syntax::ModelStatement;
use smallvec::SmallVec;
use std::any::Any;
use std::sync::{Arc, OnceLock};

/// The atom of a row holds its cells, and last its number, counting from 1.
pub(crate) fn row_atom(cells: &[f64], number: usize) -> Atom {
    Atom {
        xi: [cells, &[number as f64]].concat().into(),
        ..Atom::new(1.0)
    }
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
    /// Where the definition says that one does not exist, it only gives the solvers a scale.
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
    /// The tape that is bounded row by row, and that of the rest.
    fn surveyed(&self) -> (&Tape, Option<&Tape>) {
        match &self.parts {
            Some([own, shared]) => (own, Some(shared)),
            None => (&self.tape, None),
        }
    }

    /// L and G with a ball of radius 1 for each whole space.
    fn scales(&self, rows: &[Atom]) -> std::result::Result<[f64; 2], Refusal> {
        let bounded = |tape: &Tape| {
            let near = |set: &Set| {
                if set.is_whole() {
                    Set::ball(&set.center(), 1.0)
                } else {
                    set.clone()
                }
            };
            tape.with(tape.output, tape.sets.iter().map(near).collect())
        };
        let (own, shared) = self.surveyed();
        let shared = shared.and_then(|it| at_once(&bounded(it)).ok());
        let own = bounded(own);
        let survey = Survey::new(&own, shared, rows)?;
        Ok([survey.bound(Quantity::L)?, survey.bound(Quantity::G)?])
    }
}

impl Compiled {
    /// `rows` has one atom of any value if the generator chooses the samples.
    pub fn new(program: Program, columns: Vec<String>, rows: &[Atom]) -> Result<Self> {
        let sets = &program.tape.sets;
        let has_rows = sets.len() == 2;
        let name = &program.text.name.text;
        require!(
            program.can_be_audited() || program.declared == [None; 3],
            "the model `{name}` declares a constant, which cannot be audited with an entropy, a whole space or more than {} weights: remove that line",
            limits::DIMENSION
        );
        let (own, shared) = program.surveyed();
        let refuse = |tape, refusal| program.refusal(tape, !columns.is_empty(), refusal);
        let shared = shared
            .map(|it| at_once(it).map_err(|fault| refuse(it, (0, fault))))
            .transpose()?;
        let survey = Survey::new(own, shared, rows).map_err(|it| refuse(own, it))?;
        let bound = |quantity| survey.bound(quantity).map_err(|it| refuse(own, it));
        let quantities = [Quantity::L, Quantity::TopInY, Quantity::G];
        let [smooth, top, steep] = quantities;
        let mut certified = [bound(smooth)?, 0.0 - bound(top)?, bound(steep)?];
        let mu_x = 0.0 - bound(Quantity::BottomInX)?;
        let is_smooth = certified[0].is_finite() && program.entropy.is_none();
        if program.tape.is_unbounded() {
            let [L, G] = program.scales(rows).map_err(|it| refuse(own, it))?;
            certified = [if is_smooth { certified[0] } else { L }, certified[1], G];
        }
        if let Some(tau) = program.entropy {
            // The curvature of the entropy is −1/yᵢ ≤ −1.
            let [L, mu, G] = certified;
            certified = [
                L + tau.hi(),
                f64::NEG_INFINITY.max((tau + mu).lo()),
                G + tau.hi(),
            ];
        }

        let [L, mu, G] = [0, 1, 2].map(|k| program.declared[k].unwrap_or(certified[k]));
        let doubt = (mu < 0.0).then(|| program.doubt(-mu));
        if let Some(doubt) = doubt.clone().filter(|_| !program.can_be_audited()) {
            return Err(doubt);
        }
        let mu = mu.max(0.0);
        let is_certified = [L >= certified[0], mu <= certified[1], G >= certified[2]];
        let uncertified = [0, 1, 2].map(|k| match is_certified[k] {
            true => Vec::new(),
            false => survey.rows_above(quantities[k], [L, -mu, G][k]),
        });
        require!(
            L.max(G) <= limits::MAGNITUDE,
            "the model `{name}` has an L or a G above 1e100: scale the data, or the sets"
        );
        require!(
            mu <= L || !is_smooth,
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
            is_smooth,
            entropy: program.entropy,
            is_declared: program.declared.iter().any(Option::is_some),
        };
        Ok(Self {
            definition,
            L,
            G,
            ell: bound(Quantity::Ell).ok().filter(|_| is_smooth),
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

    /// Whether Y is `simplex(rows)`.
    pub fn has_row_weights(&self) -> bool {
        self.program.has_row_weights
    }

    /// The numbers that one value of f takes.
    pub fn operations(&self) -> usize {
        self.program.tape.nodes.len()
    }

    /// A sample that was generated stands for its exact projection.
    fn enclose<'a>(
        &self,
        sweep: impl Sweep<Estimate>,
        atoms: impl Iterator<Item = (Estimate, &'a Atom)>,
    ) -> Vec<Estimate> {
        if self.definition.has_rows {
            return sweep.sum(&SmallVec::<[_; 4]>::from_iter(atoms), cells);
        }
        let project = |atom: &Atom| {
            self.definition
                .xi_set
                .enclose_projection(&Vector::new(&atom.xi))
        };
        let points = Vec::from_iter(atoms.map(|(weight, atom)| (weight, project(atom))));
        sweep.sum(
            &Vec::from_iter(points.iter().map(|it| (it.0, &it.1))),
            Vector::as_ball,
        )
    }
}

fn cells(atom: &Atom) -> Ball<'_> {
    Ball::exact(&atom.xi)
}

fn add_in_floats(sum: &mut [f64], sweep: impl Sweep<f64>, atoms: Weighted) {
    dense::axpy(
        sum,
        1.0,
        &sweep.sum(&SmallVec::<[_; 4]>::from_iter(atoms), cells),
    );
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

/// How a problem on a model breaks Assumption 2.1, if it does.
pub fn breach(problem: &Problem) -> Option<String> {
    model_of(problem.objective())?;
    let constants = problem.constants();
    let missing = match (constants.L.is_defined(), constants.G.is_defined()) {
        (_, true) => return None,
        (true, false) => "G",
        (false, false) => "each of L and G",
    };
    let why = problem.why_unbounded();
    Some(format!("Assumption 2.1 does not hold: {missing} {why}"))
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
        let Program { noise, parts, .. } = &*self.program;
        if !self.definition.has_rows || atoms.len() <= 1 || parts.is_some() || noise.is_unbounded()
        {
            return None;
        }
        deviation(noise, atoms)
    }

    fn add_value(&self, atoms: Atoms, points: [Ball; 2], sum: &mut Estimate) {
        *sum = *sum + self.enclose(Value(&self.program.tape, points), atoms)[0];
    }

    fn add_gradient(&self, side: Side, atoms: Atoms, points: [Ball; 2], sum: &mut Sum) {
        let gradient = self.enclose(Gradient(&self.program.tape, points, side), atoms);
        for (i, entry) in gradient.into_iter().enumerate() {
            sum.add_entry(i, entry);
        }
    }

    fn is_quadratic(&self, _: &Atom) -> bool {
        self.program.tape.nodes[self.program.tape.output].degree <= 2
            && self.program.entropy.is_none()
    }

    fn remainder(&self) -> Option<&dyn Remainder> {
        Some(self)
    }
}

impl Remainder for Compiled {
    fn add_gradient(&self, side: Side, atoms: Weighted, points: [&[f64]; 2], gradient: &mut [f64]) {
        add_in_floats(
            gradient,
            Gradient(&self.program.tape, points.map(Ball::exact), side),
            atoms,
        );
    }

    fn add_hessian(
        &self,
        sides: [Side; 2],
        atoms: Weighted,
        points: [&[f64]; 2],
        block: &mut [f64],
    ) {
        add_in_floats(
            block,
            Block(&self.program.tape, points.map(Ball::exact), sides),
            atoms,
        );
    }
}

//! The words of the language, with their spellings and their types. A new word starts here, and the
//! compiler then asks for its meaning wherever the graph is read.

use minimax_check_core::enclosure::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Vector(Side),
    Pair,
    Objective,
    Algorithm,
    Net,
}

pub(super) const NUMBER: Type = Type::Number;
pub(super) const X: Type = Type::Vector(Side::X);
pub(super) const Y: Type = Type::Vector(Side::Y);

pub(super) const PAIR: Type = Type::Pair;

/// A number that the case gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(non_camel_case_types, reason = "the paper's letters")]
pub enum Constant {
    L,
    Mu,
    Kappa,
    G,
    D_X,
    D_Y,
    N,
    Lambda,
    Nu,
    MuX,
    Ell,
    Sigma,
    Dimension(Side),
    Diameter(Side),
    Block(Block),
    /// Of a weak Minty field.
    Rho,
}

/// Of the Hessian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Xx,
    Xy,
    Yy,
}

impl Block {
    pub const ALL: [Self; 3] = [Self::Xx, Self::Xy, Self::Yy];
}

/// A function of an objective. Its name takes a suffix, which says of which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Value,
    GradX,
    GradY,
    Phi,
    GradPhi,
    Maximizer,
    Prox,
    Envelope,
    GradEnvelope,
    Field,
    /// Between two pairs, the part of the change of each player's gradient that is due to the other's move.
    Mixed,
    Psi,
    Gap,
    Minimizer,
    Saddle,
    LeastValue,
    /// What a `for` ranges over. The last argument is an input, which it equals if that is one.
    AnyMaximizer,
    AnySolution,
    NearestMaximizer,
    Minty,
    Resolvent,
    Residual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Project(Side),
    ProjectPair,
    Norm,
    Dot,
    Sqrt,
    Abs,
    Exp,
    Log,
    Min,
    Max,
    Ceil,
    /// A net of X with no more points than the covering bound allows.
    Net,
    Size,
    Nearest,
    /// Of an index: its sample of S, and that of S2.
    Replaced,
    /// The same for any of the first indices of an algorithm: that, their number, S, S2 and the seed.
    ReplacedAmong,
}

/// The names that the problem and the dataset fix.
pub(super) const CONSTANTS: [(&str, Constant); 7] = [
    ("L", Constant::L),
    ("mu", Constant::Mu),
    ("kappa", Constant::Kappa),
    ("G", Constant::G),
    ("D_X", Constant::D_X),
    ("D_Y", Constant::D_Y),
    ("n", Constant::N),
];

/// A claim may use these as names of its own, and every word below that is marked as yielding.
pub(super) const YIELDING_CONSTANTS: [(&str, Constant); 11] = [
    ("mu_x", Constant::MuX),
    ("ell", Constant::Ell),
    ("sigma", Constant::Sigma),
    ("d", Constant::Dimension(Side::X)),
    ("d_Y", Constant::Dimension(Side::Y)),
    ("diam_X", Constant::Diameter(Side::X)),
    ("diam_Y", Constant::Diameter(Side::Y)),
    ("L_xx", Constant::Block(Block::Xx)),
    ("L_xy", Constant::Block(Block::Xy)),
    ("L_yy", Constant::Block(Block::Yy)),
    ("rho", Constant::Rho),
];
/// These, and the points, are free unless a `for` or a `let` says otherwise.
pub(super) const PARAMETERS: [(&str, Constant); 2] =
    [("lambda", Constant::Lambda), ("nu", Constant::Nu)];
pub(super) const POINTS: [(&str, Side); 6] = [
    ("x", Side::X),
    ("x2", Side::X),
    ("x3", Side::X),
    ("y", Side::Y),
    ("y2", Side::Y),
    ("y3", Side::Y),
];

pub(super) const PAIRS: [&str; 3] = ["z", "z2", "z3"];
/// The words that nothing can be called.
pub(super) const RESERVED: [&str; 11] = [
    "claim", "assume", "for", "let", "in", "and", "inf", "S", "S2", "X", "Y",
];

pub(super) const EXPECTATION: &str = "E";
/// The other functions that repeat their argument. They yield.
const BINDERS: [&str; 6] = ["E_A", "P", "worst", "sum", "mean", "sup"];
const SUFFIXES: [&str; 6] = ["", "_S", "_S2", "_nu", "_S_nu", "_S2_nu"];

/// A name that is called, what it stands for, and the types of its arguments and of its result.
#[derive(Clone, Copy)]
pub(super) struct Callable<T> {
    pub name: &'static str,
    pub word: T,
    pub arguments: &'static [Type],
    pub result: Type,
}

const fn callable<T>(
    name: &'static str,
    word: T,
    arguments: &'static [Type],
    result: Type,
) -> Callable<T> {
    Callable {
        name,
        word,
        arguments,
        result,
    }
}

const QUANTITIES: [Callable<Quantity>; 9] = [
    callable("F", Quantity::Value, &[X, Y], NUMBER),
    callable("grad_x", Quantity::GradX, &[X, Y], X),
    callable("grad_y", Quantity::GradY, &[X, Y], Y),
    callable("Phi", Quantity::Phi, &[X], NUMBER),
    callable("grad_Phi", Quantity::GradPhi, &[X], X),
    callable("ystar", Quantity::Maximizer, &[X], Y),
    callable("prox", Quantity::Prox, &[X], X),
    callable("Env", Quantity::Envelope, &[X], NUMBER),
    callable("grad_Env", Quantity::GradEnvelope, &[X], X),
];

/// They yield. One with no arguments is written with no brackets.
const YIELDING_QUANTITIES: [Callable<Quantity>; 11] = [
    callable("V", Quantity::Field, &[PAIR], PAIR),
    callable("mixed", Quantity::Mixed, &[PAIR, PAIR], PAIR),
    callable("Psi", Quantity::Psi, &[Y], NUMBER),
    callable("gap", Quantity::Gap, &[PAIR], NUMBER),
    callable("xstar", Quantity::Minimizer, &[Y], X),
    callable("saddle", Quantity::Saddle, &[], PAIR),
    callable("Phi_min", Quantity::LeastValue, &[], NUMBER),
    callable("nearest_maximizer", Quantity::NearestMaximizer, &[X, Y], Y),
    callable("minty", Quantity::Minty, &[], PAIR),
    callable("resolvent", Quantity::Resolvent, &[PAIR, NUMBER], PAIR),
    callable("residual", Quantity::Residual, &[PAIR], NUMBER),
];

/// It yields.
const PROJECTION: Callable<Function> = callable("proj", Function::ProjectPair, &[PAIR], PAIR);

/// They yield, also to a value of the same name that stands before a bracket.
pub(super) const YIELDING_FUNCTIONS: [Callable<Function>; 5] = [
    callable("ceil", Function::Ceil, &[NUMBER], NUMBER),
    callable("net", Function::Net, &[NUMBER], Type::Net),
    callable("size", Function::Size, &[Type::Net], NUMBER),
    callable("nearest", Function::Nearest, &[Type::Net, X], X),
    callable("replaced", Function::Replaced, &[Type::Objective], NUMBER),
];

/// `norm` and `dot` take vectors of Y and pairs as well.
const FUNCTIONS: [Callable<Function>; 10] = [
    callable("proj_X", Function::Project(Side::X), &[X], X),
    callable("proj_Y", Function::Project(Side::Y), &[Y], Y),
    callable("norm", Function::Norm, &[X], NUMBER),
    callable("dot", Function::Dot, &[X, X], NUMBER),
    callable("sqrt", Function::Sqrt, &[NUMBER], NUMBER),
    callable("abs", Function::Abs, &[NUMBER], NUMBER),
    callable("exp", Function::Exp, &[NUMBER], NUMBER),
    callable("log", Function::Log, &[NUMBER], NUMBER),
    callable("min", Function::Min, &[NUMBER, NUMBER], NUMBER),
    callable("max", Function::Max, &[NUMBER, NUMBER], NUMBER),
];

impl Constant {
    /// Those that a proof has as parameters, or as a quotient of two.
    pub const PARAMETERS: [Self; 12] = [
        Self::L,
        Self::Ell,
        Self::Mu,
        Self::MuX,
        Self::Kappa,
        Self::Lambda,
        Self::Nu,
        Self::N,
        Self::Block(Block::Xx),
        Self::Block(Block::Xy),
        Self::Block(Block::Yy),
        Self::Rho,
    ];

    pub fn name(self) -> &'static str {
        let mut all = CONSTANTS
            .iter()
            .chain(&PARAMETERS)
            .chain(&YIELDING_CONSTANTS);
        all.find(|it| it.1 == self).map_or("", |it| it.0)
    }
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::AnyMaximizer => "maximizers",
            Self::AnySolution => "solutions",
            _ => quantities()
                .find(|it| it.word == self)
                .map_or("", |it| it.name),
        }
    }

    /// Whether one sample has it too.
    pub(super) fn takes_draw(self) -> bool {
        matches!(
            self,
            Self::Value
                | Self::GradX
                | Self::GradY
                | Self::Field
                | Self::Mixed
                | Self::Resolvent
                | Self::Residual
        )
    }

    /// Whether it needs only V.
    pub(super) fn is_of_the_field(self) -> bool {
        matches!(
            self,
            Self::Field | Self::AnySolution | Self::Minty | Self::Resolvent | Self::Residual
        )
    }

    /// Whether its point may lie outside its set.
    pub fn takes_any_point(self) -> bool {
        self.takes_lambda() || self == Self::Resolvent
    }

    /// Whether its value lies in its set.
    pub fn is_a_point(self) -> bool {
        use Quantity::{
            AnyMaximizer, AnySolution, Maximizer, Minimizer, Minty, NearestMaximizer, Prox,
            Resolvent, Saddle,
        };
        [
            Maximizer,
            Minimizer,
            Prox,
            Saddle,
            AnyMaximizer,
            AnySolution,
            NearestMaximizer,
            Minty,
            Resolvent,
        ]
        .contains(&self)
    }

    /// Whether λ is a further argument.
    pub fn takes_lambda(self) -> bool {
        matches!(self, Self::Prox | Self::Envelope | Self::GradEnvelope)
    }

    pub fn needs_strong_concavity(self) -> bool {
        matches!(self, Self::Maximizer | Self::GradPhi | Self::Saddle)
    }

    pub fn needs_strong_convexity(self) -> bool {
        matches!(self, Self::Minimizer | Self::Saddle)
    }

    /// Whether it takes a maximum over Y.
    pub fn maximizes(self) -> bool {
        self.takes_lambda() || matches!(self, Self::Phi | Self::Gap | Self::LeastValue)
    }

    /// Whether it takes the minimum of a convex function over X.
    pub fn minimizes(self) -> bool {
        matches!(self, Self::Psi | Self::Gap)
    }
}

pub(super) fn lookup<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, word)| *word)
}

pub(super) fn constant(name: &str) -> Option<Constant> {
    [&CONSTANTS[..], &PARAMETERS, &YIELDING_CONSTANTS]
        .into_iter()
        .find_map(|table| lookup(table, name))
}

fn quantities() -> impl Iterator<Item = Callable<Quantity>> {
    QUANTITIES.into_iter().chain(YIELDING_QUANTITIES)
}

/// The function of an objective that a name stands for, and its suffix.
pub(super) fn quantity(name: &str) -> Option<(Callable<Quantity>, &str)> {
    quantities().find_map(|it| {
        let suffix = name.strip_prefix(it.name)?;
        SUFFIXES.contains(&suffix).then_some((it, suffix))
    })
}

pub(super) fn function(name: &str) -> Option<Callable<Function>> {
    FUNCTIONS
        .into_iter()
        .chain([PROJECTION])
        .chain(YIELDING_FUNCTIONS)
        .find(|it| it.name == name)
}

pub(super) fn is_callable(name: &str) -> bool {
    quantity(name).is_some_and(|(it, _)| !it.arguments.is_empty())
        || function(name).is_some()
        || name == EXPECTATION
        || BINDERS.contains(&name)
}

pub(super) fn is_value(name: &str) -> bool {
    values().any(|known| known == name)
        || quantity(name).is_some_and(|(it, _)| it.arguments.is_empty())
}

/// Whether a function keeps its name from a claim.
pub(super) fn is_fixed_function(name: &str) -> bool {
    quantity(name).is_some_and(|(it, _)| QUANTITIES.iter().any(|fixed| fixed.word == it.word))
        || FUNCTIONS.iter().any(|it| it.name == name)
        || name == EXPECTATION
}

/// Every name that can be called.
pub(super) fn callables() -> Vec<String> {
    let quantities =
        quantities().flat_map(|it| SUFFIXES.map(|suffix| format!("{}{suffix}", it.name)));
    let others = FUNCTIONS
        .map(|it| it.name)
        .into_iter()
        .chain([PROJECTION.name, EXPECTATION])
        .chain(YIELDING_FUNCTIONS.map(|it| it.name))
        .chain(BINDERS);
    quantities.chain(others.map(String::from)).collect()
}

/// The built-in names of values, without suffixes.
pub(super) fn values<'a>() -> impl Iterator<Item = &'a str> {
    let constants = CONSTANTS
        .into_iter()
        .chain(PARAMETERS)
        .chain(YIELDING_CONSTANTS);
    constants
        .map(|it| it.0)
        .chain(POINTS.map(|it| it.0))
        .chain(PAIRS)
        .chain(["saddle", "Phi_min", "minty"])
}

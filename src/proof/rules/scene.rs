//! The functions, the points and the solutions that a claim speaks of.

use super::form::{Form, Key, Site, Symbol, Vector};
use super::layout::{L, MU};
use crate::algebra::{Fraction, Region};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Class;

/// What a function stands for. Each is a mean of atoms, and so meets the assumptions.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Population,
    Dataset,
    /// The mean of the n − 1 samples that S and S2 share, or a further sample if n = 1.
    Shared,
    /// The sample that only S has.
    Replaced,
    /// The sample that only S2 has.
    Replacement,
    /// The atom of a `draw`, by its number and its name.
    Drawn(usize, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub role: Role,
    /// Under an expectation, it is the mean of this many fresh samples, which no other shares.
    pub samples: Option<Fraction>,
    /// The dataset that it is drawn from, unless that is the population.
    pub pool: Option<usize>,
}

/// A mean of functions, less (ν/2)‖y‖².
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    pub parts: Vec<(usize, Fraction)>,
    pub nu: Fraction,
    /// As in `S,ν`.
    pub index: String,
}

impl Objective {
    /// As in `y*_S,ν`.
    pub fn suffix(&self) -> String {
        match self.index.is_empty() {
            true => String::new(),
            false => format!("_{}", self.index),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Input(String),
    /// An iterate or a mean of iterates, of which only the sources are known.
    Iterate(Label, Sources),
    /// At a point of X. If there are several, and that point is a prox of the same objective, it
    /// is the y of the saddle point.
    Maximizer(Objective, usize),
    /// At a point of Y.
    Minimizer(Objective, usize),
    /// One part of a saddle point.
    Saddle(Objective),
    /// Of a vector, at λ.
    Prox(Objective, Vector, Fraction),
    Projection(Vector),
    Mean(Vector),
    /// One player's part of `mixed`, between two sites of one function.
    Mixed([Site; 2]),
    /// One of perhaps many, at a point of X.
    AnyMaximizer(Label, Objective, usize),
    /// The rest are one player's part: of any solution; of the resolvent at a pair and a step; of the zero of a weak
    /// Minty field; and of the tangent residual of this part of V, at a point of its set.
    AnySolution(Label, Objective),
    Resolvent(Objective, Vector, Fraction),
    Minty,
    Residual(Vector, usize),
}

/// The name of a value of a run, with its place in the claim's graph, by which it is told from all others.
pub type Label = (String, usize);

/// A set of random functions, one bit for each.
pub type Sources = u64;
/// Beside those, all draws of a run but those of the step at hand.
pub(crate) const OTHER_DRAWS: Sources = 1 << (Sources::BITS - 1);

#[derive(Clone, Debug)]
pub struct Unknown {
    pub side: Side,
    pub origin: Origin,
    /// For a solution, the two points at which it is optimal.
    pub at: Option<[usize; 2]>,
    pub(crate) sources: Sources,
}

/// A point of a set, and a vector of the normal cone there.
#[derive(Clone, Debug)]
pub struct Optimum {
    pub side: Side,
    pub point: usize,
    pub normal: Vector,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Extremum {
    pub is_least: bool,
    is_random: bool,
    pub candidates: [Form; 2],
}

/// Under a mean, a random one stands for its mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub label: Label,
    /// Those that its mean takes.
    pub sources: Sources,
    pub is_nonnegative: bool,
    /// If it is the least value of a Φ, the objective of that.
    pub least_of: Option<Objective>,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub extrema: Vec<Extremum>,
    pub numbers: Vec<Number>,
    pub functions: Vec<Function>,
    pub unknowns: Vec<Unknown>,
    /// The vectors that are known to lie in X, and in Y.
    pub points: [Vec<Vector>; 2],
    point_sources: [Vec<Sources>; 2],
    pub optima: Vec<Optimum>,
    /// For each nearest maximiser, the rise to it and its squared distance.
    pub(crate) climbs: Vec<[Form; 2]>,
    /// L, if μ = L.
    pub isotropic: Option<Fraction>,
    /// Whether X, Y is the whole space.
    pub whole: [bool; 2],
    /// Whether the gradients stand for the two parts of V, so that y too moves against its own.
    pub is_operator: bool,
    /// The pairs of points at which the claim takes a value or a gradient.
    pub visited: Vec<[usize; 2]>,
    /// The gradients that are known, since a solution on a whole space is stationary.
    stationary: Vec<(Symbol, Vector)>,
}

/// The place of an item, which is added if it is new.
pub(crate) fn place<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|it| *it == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

impl Scene {
    pub(crate) fn new(region: &Region, class: Class) -> Self {
        let smoothness = region.value(L);
        Self {
            isotropic: (class.is_concave() && region.value(MU) == smoothness).then_some(smoothness),
            whole: Side::BOTH.map(|side| class.is_whole(side)),
            is_operator: class.is_operator(),
            ..Self::default()
        }
    }

    /// A gradient of one function.
    ///
    /// If μ = L, then ‖Δ∇ᵧf‖ ≤ L‖Δy‖ and ⟨Δ∇ᵧf, Δy⟩ ≤ −L‖Δy‖² leave only Δ∇ᵧf = −LΔy.
    pub fn slope(&self, side: Side, site: Site) -> Vector {
        let Some(smoothness) = self.isotropic.as_ref().filter(|_| side == Side::Y) else {
            let symbol = Symbol::Gradient(side, site);
            let known = self.stationary.iter().find(|it| it.0 == symbol);
            return known.map_or(Vector::of(symbol), |it| it.1.clone());
        };
        let first = Site {
            points: [site.points[0], 0],
            ..site
        };
        Vector::of(Symbol::Gradient(side, first))
            - smoothness * &(self.at(side, site) - self.at(side, first))
    }

    /// That of a player's gradient in V.
    pub fn sign(&self, side: Side) -> Fraction {
        (if side == Side::X || self.is_operator {
            1
        } else {
            -1
        })
        .into()
    }

    /// Each function at every x and every y.
    pub fn grid(&self) -> impl Iterator<Item = Site> + use<> {
        let [xs, ys] = [0, 1].map(|side| self.points[side].len());
        (0..self.functions.len() * xs * ys).map(move |k| Site {
            function: k / (xs * ys),
            points: [k / ys % xs, k % ys],
        })
    }

    /// The unknowns, and the gradients at some sites.
    pub fn symbols(&self, sites: &[Site]) -> Vec<Symbol> {
        let unknowns = self.unknowns.iter().enumerate();
        let unknowns = unknowns.map(|(index, it)| Symbol::Unknown(it.side, index));
        let gradients = |site: &Site| Side::BOTH.map(|side| Symbol::Gradient(side, *site));
        unknowns.chain(sites.iter().flat_map(gradients)).collect()
    }

    pub fn origin(&self, symbol: Symbol) -> Option<&Origin> {
        match symbol {
            Symbol::Unknown(_, index) => Some(&self.unknowns[index].origin),
            _ => None,
        }
    }

    /// None unless this is a solution or a projection on a set that constrains it.
    pub fn optimum(&self, solution: Symbol) -> Option<&Optimum> {
        let point = |it: &Optimum| self.points[it.side as usize][it.point].single();
        self.optima.iter().find(|it| point(it) == Some(solution))
    }

    /// Whether the function of a site is random, and its points do not depend on it.
    pub fn is_fresh(&self, site: Site) -> bool {
        let source = self.own_source(site.function);
        source != 0 && source & self.sources_of_points(site.points) == 0
    }

    /// Of how many fresh samples the function of a site is the mean.
    pub fn samples(&self, site: Site) -> Fraction {
        let function = &self.functions[site.function];
        function.samples.clone().unwrap_or_default()
    }

    /// What the function of a site is drawn from, at the same points.
    pub fn population(&self, site: Site) -> Site {
        let is_population = |it: &Function| it.role == Role::Population;
        let pool = self.functions[site.function].pool;
        let function = pool.or_else(|| self.functions.iter().position(is_population));
        let function = function.expect("a mean brings the population in");
        Site { function, ..site }
    }

    /// Each gradient that is known by stationarity, and what it is.
    pub fn stationary(&self) -> &[(Symbol, Vector)] {
        &self.stationary
    }

    /// Whether S is taken apart, so that S2 can share most of it.
    pub fn has_neighbour(&self) -> bool {
        self.functions.iter().any(|it| it.role == Role::Shared)
    }

    /// Whether some prox has no regulariser, so that its maximiser need not be unique.
    pub fn has_hidden_maximizer(&self) -> bool {
        let mut origins = self.unknowns.iter().map(|it| &it.origin);
        origins.any(|it| matches!(it, Origin::Prox(F, ..) if F.nu.is_zero()))
    }

    /// None if there are too many.
    pub(crate) fn function(&mut self, function: Function) -> Option<usize> {
        Some(place(&mut self.functions, function))
            .filter(|index| *index < OTHER_DRAWS.ilog2() as usize)
    }

    /// Notes that a vector lies in its set. A claim says nothing where an argument does not.
    pub(crate) fn point(&mut self, side: Side, vector: &Vector) -> usize {
        let sources = self.sources(vector);
        let index = place(&mut self.points[side as usize], vector.clone());
        if index == self.point_sources[side as usize].len() {
            self.point_sources[side as usize].push(sources);
        }
        index
    }

    pub fn at(&self, side: Side, site: Site) -> &Vector {
        &self.points[side as usize][site.points[side as usize]]
    }

    /// Its own samples, if they are random.
    pub(crate) fn own_source(&self, function: usize) -> Sources {
        Sources::from(self.functions[function].samples.is_some()) << function
    }

    /// Those, and the dataset that they are drawn from.
    pub(crate) fn source_of(&self, function: usize) -> Sources {
        let pool = self.functions[function].pool;
        self.own_source(function) | pool.map_or(0, |it| self.own_source(it))
    }

    fn sources_of_points(&self, [x, y]: [usize; 2]) -> Sources {
        self.point_sources[0][x] | self.point_sources[1][y]
    }

    fn sources_at(&self, site: Site) -> Sources {
        self.source_of(site.function) | self.sources_of_points(site.points)
    }

    pub(crate) fn sources_of_symbol(&self, symbol: Symbol) -> Sources {
        match symbol {
            Symbol::Gradient(_, site) => self.sources_at(site),
            Symbol::Unknown(_, index) => self.unknowns[index].sources,
            Symbol::Scalar(_) | Symbol::Length(_) => 0,
        }
    }

    /// The random functions that a vector may depend on.
    pub(crate) fn sources(&self, vector: &Vector) -> Sources {
        let each = vector.terms().map(|(it, _)| self.sources_of_symbol(it));
        each.fold(0, |all, it| all | it)
    }

    pub fn is_random(&self, form: &Form) -> bool {
        form.terms().any(|(key, _)| match key {
            Key::Value(site) => self.sources_at(site) != 0,
            Key::Extremum(index) => self.extrema[index].is_random,
            Key::Number(index) => self.numbers[index].sources != 0,
            Key::Product(a, b) => self.sources_of_symbol(a) | self.sources_of_symbol(b) != 0,
        })
    }

    pub(crate) fn extremum(&mut self, is_least: bool, candidates: [Form; 2]) -> Form {
        let is_random = candidates.iter().any(|it| self.is_random(it));
        // Each is a new one: a candidate under a mean and one that is a mean look alike.
        self.extrema.push(Extremum {
            is_least,
            is_random,
            candidates,
        });
        Form::of(Key::Extremum(self.extrema.len() - 1))
    }

    /// The symbol of an unknown, and whether it is new.
    pub(crate) fn unknown(&mut self, side: Side, origin: Origin) -> (Vector, bool) {
        let of_objective = |objective: &Objective| {
            let each = objective.parts.iter().map(|part| self.source_of(part.0));
            each.fold(0, |all, it| all | it)
        };
        let sources = match &origin {
            Origin::Input(_) | Origin::Mean(_) | Origin::Minty => 0,
            Origin::Iterate(_, sources) => *sources,
            Origin::Residual(field, point) => {
                self.sources(field) | self.point_sources[side as usize][*point]
            }
            Origin::Maximizer(objective, x) | Origin::AnyMaximizer(_, objective, x) => {
                of_objective(objective) | self.point_sources[0][*x]
            }
            Origin::Minimizer(objective, y) => of_objective(objective) | self.point_sources[1][*y],
            Origin::Saddle(objective) | Origin::AnySolution(_, objective) => {
                of_objective(objective)
            }
            Origin::Prox(objective, x, _) | Origin::Resolvent(objective, x, _) => {
                of_objective(objective) | self.sources(x)
            }
            Origin::Projection(vector) => self.sources(vector),
            Origin::Mixed([first, second]) => self.sources_at(*first) | self.sources_at(*second),
        };
        let is_it = |it: &Unknown| it.side == side && it.origin == origin;
        let known = self.unknowns.iter().position(is_it);
        let index = known.unwrap_or_else(|| {
            self.unknowns.push(Unknown {
                side,
                origin,
                at: None,
                sources,
            });
            self.unknowns.len() - 1
        });
        (Vector::of(Symbol::Unknown(side, index)), known.is_none())
    }

    pub(super) fn site_of(&mut self, x: &Vector, y: &Vector) -> [usize; 2] {
        let points = [self.point(Side::X, x), self.point(Side::Y, y)];
        place(&mut self.visited, points);
        points
    }

    /// Notes that one player's point is optimal for F less ⟨pull, ·⟩ in that point. On a whole space the gradient
    /// is 0 there, which gives that of the last function, whose weight is never 0.
    pub(super) fn optimal(
        &mut self,
        side: Side,
        F: &Objective,
        [x, y]: [&Vector; 2],
        pull: &Vector,
    ) {
        let gradient = &self.gradient(side, F, x, y) - pull;
        let points = self.site_of(x, y);
        if let Some(Symbol::Unknown(_, index)) = [x, y][side as usize].single() {
            self.unknowns[index].at = Some(points);
        }
        let is_free = side == Side::X || self.isotropic.is_none();
        if let Some(&(function, ref weight)) = F.parts.last()
            && self.whole[side as usize]
            && is_free
        {
            let site = Site { function, points };
            let known = self.slope(side, site) - weight.recip() * gradient;
            return self.stationary.push((Symbol::Gradient(side, site), known));
        }
        self.optima.push(Optimum {
            side,
            point: points[side as usize],
            normal: -self.sign(side) * gradient,
        });
    }

    /// Notes that both gradients are 0 at a site.
    pub(super) fn vanishes(&mut self, site: Site) {
        let zero = |side| (Symbol::Gradient(side, site), Vector::default());
        self.stationary.extend(Side::BOTH.map(zero));
    }

    pub(crate) fn value(&mut self, F: &Objective, x: &Vector, y: &Vector) -> Form {
        let points = self.site_of(x, y);
        let term = |&(function, ref weight): &(usize, Fraction)| {
            (Key::Value(Site { function, points }), weight.clone())
        };
        F.parts.iter().map(term).collect::<Form>() - &F.nu / 2 * y.square()
    }

    pub(crate) fn gradient(&mut self, side: Side, F: &Objective, x: &Vector, y: &Vector) -> Vector {
        let points = self.site_of(x, y);
        let part = |&(function, ref weight): &(usize, Fraction)| {
            weight * &self.slope(side, Site { function, points })
        };
        let gradient: Vector = F.parts.iter().map(part).sum();
        match side {
            Side::X => gradient,
            Side::Y => gradient - &F.nu * y,
        }
    }

    /// Φ at each point that has its maximiser in the scene.
    pub(crate) fn primal_values(&mut self, F: &Objective) -> Vec<Form> {
        let is_of_it = |it: &&Unknown| matches!(&it.origin, Origin::Maximizer(own, _) | Origin::AnyMaximizer(_, own, _) if own == F);
        let sites = Vec::from_iter(self.unknowns.iter().filter(is_of_it).flat_map(|it| it.at));
        let value = |[x, y]: [usize; 2]| {
            self.value(F, &self.points[0][x].clone(), &self.points[1][y].clone())
        };
        sites.into_iter().map(value).collect()
    }

    pub(crate) fn least_value(&mut self, F: &Objective) -> Form {
        let number = Number {
            label: (format!("Φ_min{}", F.suffix().replacen('_', ",", 1)), 0),
            sources: F.parts.iter().fold(0, |all, it| all | self.source_of(it.0)),
            is_nonnegative: false,
            least_of: Some(F.clone()),
        };
        Form::of(Key::Number(place(&mut self.numbers, number)))
    }

    pub(crate) fn maximizer(&mut self, F: &Objective, x: &Vector) -> Vector {
        let origin = Origin::Maximizer(F.clone(), self.point(Side::X, x));
        self.best_y(origin, F, x)
    }

    pub(super) fn best_y(&mut self, origin: Origin, F: &Objective, x: &Vector) -> Vector {
        let (y, is_new) = self.unknown(Side::Y, origin);
        if is_new {
            self.optimal(Side::Y, F, [x, &y], &Vector::default());
        }
        y
    }

    pub(crate) fn minimizer(&mut self, F: &Objective, y: &Vector) -> Vector {
        let origin = Origin::Minimizer(F.clone(), self.point(Side::Y, y));
        let (x, is_new) = self.unknown(Side::X, origin);
        if is_new {
            self.optimal(Side::X, F, [&x, y], &Vector::default());
        }
        x
    }

    /// F(z, y) + ‖z − x‖²/(2λ) has a saddle point, whose z is the prox and whose y is a maximiser.
    pub(crate) fn prox(&mut self, F: &Objective, x: &Vector, lambda: &Fraction) -> Vector {
        let origin = Origin::Prox(F.clone(), x.clone(), lambda.clone());
        let (p, is_new) = self.unknown(Side::X, origin);
        if is_new {
            let y = self.maximizer(F, &p);
            self.optimal(Side::X, F, [&p, &y], &(lambda.recip() * (x - &p)));
        }
        p
    }

    pub(crate) fn projection(&mut self, side: Side, vector: &Vector) -> Vector {
        if self.whole[side as usize] {
            return vector.clone();
        }
        let (p, is_new) = self.unknown(side, Origin::Projection(vector.clone()));
        if is_new {
            let point = self.point(side, &p);
            self.optima.push(Optimum {
                side,
                point,
                normal: vector - &p,
            });
        }
        p
    }
}

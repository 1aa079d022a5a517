//! The names of a scene's symbols and inequalities, by which a certificate and a reader know them.

use crate::algebra::Region;
use crate::rules::facts::{JointLaw, Law, Rule};
use crate::rules::form::{Scalar, Site, Symbol, Vector};
use crate::rules::layout::L;
use crate::rules::scene::{Function, Origin, Role, Scene};
use crate::translate::obligation::Obligation;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{lettered, lowered};
use minimax_check_lang::text::Written;

pub struct Names<'a> {
    written: &'a Written,
    scene: &'a Scene,
    region: &'a Region,
    is_strongly_concave: bool,
    /// How the functions are convex in x.
    convexity: String,
    /// The constant of the blocks: L, or ℓ in its place.
    smoothness: String,
    pub functions: Vec<String>,
    pub unknowns: Vec<String>,
    pub points: [Vec<String>; 2],
}

fn function_name(function: &Function, all: &[Function]) -> String {
    let name = match &function.role {
        Role::Population => "F".into(),
        Role::Dataset => "F_S".into(),
        Role::Shared => "F_C".into(),
        Role::Replaced => "f_A".into(),
        Role::Replacement => "f_B".into(),
        Role::Drawn(_, name) => format!("f_{name}"),
    };
    let has_fixed_twin = all
        .iter()
        .any(|it| it.role == function.role && it.samples.is_none());
    if function.samples.is_some() && has_fixed_twin {
        name + "′"
    } else {
        name
    }
}

fn nabla(side: Side) -> &'static str {
    ["∇ₓ", "∇ᵧ"][side as usize]
}

impl<'a> Names<'a> {
    pub fn new(obligation: &'a Obligation, written: &'a Written) -> Self {
        let scene = &obligation.scene;
        let smoothness = lettered(&obligation.region.0[L].name);
        let convexity = match &obligation.curvature[0][0] {
            least if least.is_zero() => "convex".into(),
            least if *least == -obligation.region.value(L) => format!("{smoothness}-weakly convex"),
            _ => "μ_x-strongly convex".into(),
        };
        let mut names = Self {
            written,
            convexity,
            smoothness,
            scene,
            region: &obligation.region,
            is_strongly_concave: !obligation.curvature[1][1].is_zero(),
            functions: scene
                .functions
                .iter()
                .map(|it| function_name(it, &scene.functions))
                .collect(),
            unknowns: Vec::new(),
            points: Default::default(),
        };
        let mut counts = [0; 5];
        let mut fresh = |letter: usize| {
            counts[letter] += 1;
            format!(
                "{}{}",
                ["p", "q", "u", "v", "m"][letter],
                lowered(counts[letter])
            )
        };
        for unknown in &scene.unknowns {
            names.unknowns.push(match &unknown.origin {
                Origin::Input(name) => lettered(name),
                Origin::Maximizer(..) => String::new(),
                Origin::Minimizer(..)
                | Origin::Saddle(_)
                | Origin::Prox(..)
                | Origin::Projection(_) => fresh(unknown.side as usize),
                Origin::Mean(_) => fresh(4),
            });
        }
        let mut name_points = |names: &mut Self, side: usize| {
            let name = |point: &Vector| match point.single() {
                Some(Symbol::Unknown(_, index)) => names.unknowns[index].clone(),
                _ => fresh(2 + side),
            };
            names.points[side] = scene.points[side].iter().map(name).collect();
        };
        name_points(&mut names, 0);
        for (index, unknown) in scene.unknowns.iter().enumerate() {
            if let Origin::Maximizer(objective, x) = &unknown.origin {
                let mark = if objective.index.is_empty() { "" } else { "_" };
                let mut name = format!("y*{mark}{}({})", objective.index, names.points[0][*x]);
                while names.unknowns.contains(&name) {
                    name += "′";
                }
                names.unknowns[index] = name;
            }
        }
        name_points(&mut names, 1);
        names
    }

    pub fn point(&self, side: Side, site: Site) -> &str {
        &self.points[side as usize][site.points[side as usize]]
    }

    /// As F(x, y).
    pub fn value(&self, site: Site) -> String {
        let [x, y] = [Side::X, Side::Y].map(|side| self.point(side, site));
        format!("{}({x}, {y})", self.functions[site.function])
    }

    pub fn symbol(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Gradient(side, site) => format!("{}{}", nabla(side), self.value(site)),
            Symbol::Unknown(_, index) => self.unknowns[index].clone(),
            Symbol::Scalar(Scalar::One) => "1".into(),
            Symbol::Scalar(Scalar::G) => "G".into(),
            Symbol::Scalar(Scalar::Sigma) => "σ".into(),
            Symbol::Scalar(Scalar::Diameter(side)) => format!("diam_{side:?}"),
            Symbol::Scalar(Scalar::Radius(side)) => format!("√D_{side:?}"),
        }
    }

    /// An inequality in words.
    pub fn rule(&self, rule: Rule) -> String {
        let way = |is_negated| if is_negated { ", negated" } else { "" };
        match rule {
            Rule::Optimal(index, other) => {
                let optimum = &self.scene.optima[index];
                let points = &self.points[optimum.side as usize];
                format!(
                    "{} is optimal against {}",
                    points[optimum.point], points[other]
                )
            }
            Rule::Pair(law, side, sites) => self.pair(law, side, sites),
            Rule::Joint(law, [from, to]) => {
                let [start, end] = [from, to].map(|it| {
                    format!("({}, {})", self.point(Side::X, it), self.point(Side::Y, it))
                });
                let function = &self.functions[from.function];
                let what = match law {
                    JointLaw::Lipschitz => format!("∇{function} is ℓ-Lipschitz"),
                    JointLaw::Lower => format!("{function} is ℓ-weakly convex"),
                    JointLaw::Upper => format!("{function} is ℓ-smooth"),
                    JointLaw::Interpolation => format!("{function} is ℓ-smooth on the whole space"),
                    JointLaw::Corner => format!(
                        "{function} is {} in x and {} in y",
                        self.convexity,
                        self.concavity()
                    ),
                };
                format!("{what} from {start} to {end}")
            }
            Rule::Diameter(side, ends) => {
                let [a, b] = ends.map(|it| &self.points[side as usize][it]);
                format!("{a} and {b} lie in {side:?}")
            }
            Rule::Noise(site) => format!(
                "each sample of ∇{} has a variance of at most σ²",
                self.value(site)
            ),
            Rule::Gradient(site) => format!("‖∇{}‖ is at most G", self.value(site)),
            Rule::Radius(side, point) => {
                format!("{} lies in {side:?}", self.points[side as usize][point])
            }
            Rule::Assumed(span, is_negated) => {
                format!("{} is assumed{}", self.written.typed(span), way(is_negated))
            }
            Rule::Chosen(span) => format!("{} is in this case", self.written.typed(span)),
            Rule::UnbiasedValue(site, is_negated) => {
                format!("{} is unbiased{}", self.value(site), way(is_negated))
            }
            Rule::UnbiasedGradient(site, other, is_negated) => format!(
                "∇{} is unbiased given {}{}",
                self.value(site),
                self.symbol(other),
                way(is_negated)
            ),
            Rule::Variance(site) => {
                format!("∇{} is a mean of independent samples", self.value(site))
            }
            Rule::Mean(index, other, is_negated) => {
                format!(
                    "{} is a mean, against {}{}",
                    self.unknowns[index],
                    self.symbol(other),
                    way(is_negated)
                )
            }
        }
    }

    fn concavity(&self) -> &str {
        if self.is_strongly_concave {
            "μ-strongly concave"
        } else {
            "concave"
        }
    }

    fn pair(&self, law: Law, side: Side, [from, to]: [Site; 2]) -> String {
        let function = &self.functions[from.function];
        let section = match side {
            Side::X => format!("{function}(·, {})", self.point(Side::Y, from)),
            Side::Y => format!("{function}({}, ·)", self.point(Side::X, from)),
        };
        let smoothness = &self.smoothness;
        let what = match (law, side) {
            (Law::Lower, Side::X) => format!("{section} is {}", self.convexity),
            (Law::Upper, Side::X) | (Law::Lower, Side::Y) => {
                format!("{section} is {smoothness}-smooth")
            }
            (Law::Upper, Side::Y) => format!("{section} is {}", self.concavity()),
            (Law::Interpolation, _) => {
                let shape = [self.convexity.as_str(), self.concavity()][side as usize];
                format!("{section} is {shape} and {smoothness}-smooth on the whole space")
            }
            (Law::Lipschitz(of), _) => format!("{}{section} is {smoothness}-Lipschitz", nabla(of)),
            (Law::Cocoercive, _) => format!("{}{section} is cocoercive", nabla(side)),
            (Law::Rise(index), _) => {
                format!(
                    "{section} is G-Lipschitz, with {},",
                    lettered(&self.region.0[index].name)
                )
            }
        };
        format!(
            "{what} from {} to {}",
            self.point(side, from),
            self.point(side, to)
        )
    }
}

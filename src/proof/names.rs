//! The names of a scene's functions, symbols and points, by which a file and a reader know them.

use crate::algebra::work;
use crate::rules::form::{Key, Scalar, Site, Symbol, Vector};
use crate::rules::rule::{Point, Setting};
use crate::rules::scene::{Function, Origin, Role, Scene};
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::{lettered, lowered};
use std::collections::HashMap;

/// What a claim calls some vectors. A name with no vector is taken all the same.
pub type Labels = [(String, Option<Vector>)];

/// No two are alike.
pub struct Names {
    pub functions: Vec<String>,
    pub unknowns: Vec<String>,
    pub points: [Vec<String>; 2],
    pub extrema: Vec<String>,
    pub numbers: Vec<String>,
    lengths: Vec<String>,
    is_operator: bool,
}

/// What each name stands for.
pub struct Meanings {
    /// The sites, the extrema and the other numbers.
    pub values: HashMap<String, Key>,
    pub points: HashMap<String, Point>,
    pub symbols: HashMap<String, Symbol>,
}

struct Namer<'a> {
    labels: &'a Labels,
    taken: Vec<String>,
    counts: HashMap<char, usize>,
}

impl Namer<'_> {
    fn unique(&mut self, mut name: String) -> String {
        while self.taken.contains(&name) {
            name += "′";
        }
        self.taken.push(name.clone());
        name
    }

    /// The claim's own name for a vector, or else a letter with the next index.
    fn name(&mut self, vector: &Vector, letter: char) -> String {
        if let Some((label, _)) = self.labels.iter().find(|it| it.1.as_ref() == Some(vector)) {
            return self.unique(label.clone());
        }
        self.fresh(letter)
    }

    fn fresh(&mut self, letter: char) -> String {
        loop {
            let count = self.counts.entry(letter).or_default();
            *count += 1;
            let name = format!("{letter}{}", lowered(*count));
            if self.labels.iter().all(|it| it.0 != name) {
                return self.unique(name);
            }
        }
    }
}

fn function_name(function: &Function, scene: &Scene) -> String {
    let name: String = match &function.role {
        Role::Population => "F".into(),
        Role::Dataset => "F_S".into(),
        Role::Shared => "F_C".into(),
        Role::Replaced => "f_A".into(),
        Role::Replacement => "f_B".into(),
        Role::Drawn(_, name) => format!("f_{name}"),
    };
    let name = match scene.is_operator {
        true => format!("V{}", &name[1..]),
        false => name,
    };
    let is_fixed_twin = |it: &Function| it.role == function.role && it.samples.is_none();
    match function.samples.is_some() && scene.functions.iter().any(is_fixed_twin) {
        true => name + "′",
        false => name,
    }
}

impl Names {
    pub fn new(setting: &Setting, labels: &Labels) -> Self {
        let scene = &setting.scene;
        let mut namer = Namer {
            labels,
            taken: Vec::new(),
            counts: HashMap::new(),
        };
        let functions = scene.functions.iter();
        let functions = functions.map(|it| namer.unique(function_name(it, scene)));
        let functions = functions.collect();
        let mut unknowns = Vec::new();
        for (index, unknown) in scene.unknowns.iter().enumerate() {
            let vector = &Vector::of(Symbol::Unknown(unknown.side, index));
            let part = ["x", "y"][unknown.side as usize];
            unknowns.push(match &unknown.origin {
                Origin::Input(name) => namer.unique(lettered(name)),
                Origin::Iterate((name, _), _) => namer.unique(name.clone()),
                Origin::Maximizer(..) => String::new(),
                Origin::AnyMaximizer((name, _), ..) if !name.is_empty() => {
                    namer.unique(lettered(name))
                }
                Origin::AnySolution((name, _), _) => {
                    namer.unique(format!("{}.{part}", lettered(name)))
                }
                Origin::Minty => namer.unique(format!("minty.{part}")),
                Origin::Residual(..) => namer.name(vector, 'r'),
                Origin::Mixed(_) => namer.name(vector, ['b', 'c'][unknown.side as usize]),
                Origin::Mean(_) => namer.name(vector, 'm'),
                _ => namer.name(vector, ['p', 'q'][unknown.side as usize]),
            });
        }
        let points = |side: usize, unknowns: &[String], namer: &mut Namer| {
            let name = |point: &Vector| match point.single() {
                Some(Symbol::Unknown(_, index)) => unknowns[index].clone(),
                _ => namer.name(point, ['u', 'v'][side]),
            };
            Vec::from_iter(scene.points[side].iter().map(name))
        };
        let xs = points(0, &unknowns, &mut namer);
        for (name, unknown) in unknowns.iter_mut().zip(&scene.unknowns) {
            if let Origin::Maximizer(objective, x) = &unknown.origin {
                *name = namer.unique(format!("y*{}({})", objective.suffix(), xs[*x]));
            }
        }
        let ys = points(1, &unknowns, &mut namer);
        Self {
            functions,
            points: [xs, ys],
            extrema: scene.extrema.iter().map(|_| namer.fresh('e')).collect(),
            numbers: Vec::from_iter(
                scene
                    .numbers
                    .iter()
                    .map(|it| namer.unique(it.label.0.clone())),
            ),
            lengths: setting.lengths.iter().map(|_| namer.fresh('s')).collect(),
            unknowns,
            is_operator: scene.is_operator,
        }
    }

    pub fn point(&self, side: Side, site: Site) -> &str {
        &self.points[side as usize][site.points[side as usize]]
    }

    /// As F(x, y).
    pub fn site(&self, site: Site) -> String {
        let [x, y] = Side::BOTH.map(|side| self.point(side, site));
        format!("{}({x}, {y})", self.functions[site.function])
    }

    /// The whole gradient, or an operator's V.
    pub fn gradient(&self, site: Site) -> String {
        format!(
            "{}{}",
            if self.is_operator { "" } else { "∇" },
            self.site(site)
        )
    }

    pub fn value(&self, key: Key) -> String {
        match key {
            Key::Value(site) => self.site(site),
            Key::Extremum(index) => self.extrema[index].clone(),
            Key::Number(index) => self.numbers[index].clone(),
            Key::Product(..) => unreachable!("a product has no name"),
        }
    }

    pub fn symbol(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Gradient(side, site) if self.is_operator => {
                format!("{}.{}", self.site(site), ["x", "y"][side as usize])
            }
            Symbol::Gradient(Side::X, site) => format!("∇ₓ{}", self.site(site)),
            Symbol::Gradient(Side::Y, site) => format!("∇ᵧ{}", self.site(site)),
            Symbol::Unknown(_, index) => self.unknowns[index].clone(),
            Symbol::Length(index) => self.lengths[index].clone(),
            Symbol::Scalar(Scalar::One) => "1".into(),
            Symbol::Scalar(Scalar::G) => "G".into(),
            Symbol::Scalar(Scalar::Sigma) => "σ".into(),
            Symbol::Scalar(Scalar::Diameter(side)) => format!("diam_{side:?}"),
            Symbol::Scalar(Scalar::Radius(side)) => format!("√D_{side:?}"),
        }
    }

    pub fn meanings(&self, setting: &Setting) -> Meanings {
        let scene = &setting.scene;
        let sites = Vec::from_iter(scene.grid());
        work::spend(10 * sites.len() as u64);
        let mut symbols = Vec::from_iter(Scalar::ALL.map(Symbol::Scalar));
        symbols.extend(scene.symbols(&sites));
        symbols.extend((0..self.lengths.len()).map(Symbol::Length));
        let points = Side::BOTH.into_iter().flat_map(|side| {
            let names = self.points[side as usize].iter().cloned();
            names.zip((0..).map(move |index| (side, index)))
        });
        let extrema = (0..self.extrema.len()).map(Key::Extremum);
        let numbers = (0..self.numbers.len()).map(Key::Number);
        let values = sites
            .into_iter()
            .map(Key::Value)
            .chain(extrema)
            .chain(numbers);
        Meanings {
            values: values.map(|it| (self.value(it), it)).collect(),
            points: points.collect(),
            symbols: symbols.iter().map(|it| (self.symbol(*it), *it)).collect(),
        }
    }
}

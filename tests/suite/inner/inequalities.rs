//! Each inequality that the prover may use, as a property: its very form is evaluated on generated
//! problems, with every symbol replaced by what it stands for.

use minimax_check::{Case, Claim, Given};
use minimax_check_core::enclosure::{self, Interval, Side};
use minimax_check_core::minimax::View;
use minimax_check_core::set;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Objective, Obligation, Role, Scene, Situation, *};
use minimax_check_search::explore::{Source, Trial};
use std::collections::{BTreeMap, BTreeSet};

/// A scene on one case, and on one choice of its random functions.
struct Concrete<'a> {
    given: &'a Given<'a>,
    scene: &'a Scene,
    parameters: &'a [Interval],
    functions: Vec<View<'a>>,
    /// The whole S and S2, which the functions are parts of.
    datasets: [View<'a>; 2],
    unknowns: Vec<enclosure::Vector>,
}

fn number(value: &Fraction, parameters: &[Interval]) -> Interval {
    let [top, bottom] = [value.top(), value.bottom()].map(|polynomial| {
        let terms = polynomial.terms().iter().map(|(monomial, coefficient)| {
            let powers = parameters
                .iter()
                .zip(monomial)
                .flat_map(|(it, k)| vec![*it; usize::from(*k)]);
            powers.fold(
                Interval::around_fraction(&coefficient.clone().into()),
                |all, it| all * it,
            )
        });
        terms.sum::<Interval>()
    });
    top / bottom
}

impl<'a> Concrete<'a> {
    fn objective(&self, objective: &Objective) -> View<'a> {
        let view = match objective.index.split(',').next() {
            Some("S") => self.datasets[0].clone(),
            Some("S2") => self.datasets[1].clone(),
            _ => self.functions[objective.parts[0].0].clone(),
        };
        if objective.nu.is_zero() {
            view
        } else {
            view.regularized(number(&objective.nu, self.parameters))
        }
    }

    /// Finds each unknown from those before it. `means` has those that are means.
    fn solved(mut self, means: &BTreeMap<usize, enclosure::Vector>) -> Self {
        for (index, unknown) in self.scene.unknowns.iter().enumerate() {
            let side = unknown.side;
            let value = match &unknown.origin {
                Origin::Input(name) if side == Side::X => self.given.x(name),
                Origin::Input(name) => self.given.y(name),
                Origin::Maximizer(F, x) => self.objective(F).y_star(&self.point(Side::X, *x)),
                Origin::Minimizer(F, y) => self.objective(F).x_star(&self.point(Side::Y, *y)),
                Origin::Saddle(F) => {
                    <[_; 2]>::from(self.objective(F).saddle())[side as usize].clone()
                }
                Origin::Prox(F, x, lambda) => self
                    .objective(F)
                    .prox(number(lambda, self.parameters), &self.vector(x)),
                Origin::Projection(vector) => self.datasets[0].project(side, &self.vector(vector)),
                Origin::Mean(vector) => means
                    .get(&index)
                    .cloned()
                    .unwrap_or_else(|| self.vector(vector)),
            };
            self.unknowns.push(value);
        }
        self
    }

    fn point(&self, side: Side, index: usize) -> enclosure::Vector {
        self.vector(&self.scene.points[side as usize][index])
            .known_in(side)
    }

    fn vector(&self, vector: &Vector) -> enclosure::Vector {
        let terms = vector
            .terms()
            .map(|(symbol, it)| number(it, self.parameters) * &self.symbol(symbol));
        terms.reduce(|sum, it| &sum + &it).unwrap()
    }

    fn symbol(&self, symbol: Symbol) -> enclosure::Vector {
        let constants = self.given.constants();
        let length = |it| enclosure::Vector::enclosing(&[it]);
        match symbol {
            Symbol::Unknown(_, index) => self.unknowns[index].clone(),
            Symbol::Gradient(
                side,
                Site {
                    function,
                    points: [x, y],
                },
            ) => {
                let gradient = [View::grad_x, View::grad_y][side as usize];
                gradient(
                    &self.functions[function],
                    &self.point(Side::X, x),
                    &self.point(Side::Y, y),
                )
            }
            Symbol::Scalar(Scalar::One) => length(Interval::ONE),
            Symbol::Scalar(Scalar::G) => length(constants.G),
            Symbol::Scalar(Scalar::Sigma) => length(self.given.sigma()),
            Symbol::Scalar(Scalar::Diameter(side)) => {
                length([Given::diam_x, Given::diam_y][side as usize](self.given))
            }
            Symbol::Scalar(Scalar::Radius(side)) => {
                length([constants.D_X, constants.D_Y][side as usize].sqrt())
            }
        }
    }

    fn key(&self, key: Key) -> Interval {
        match key {
            Key::Value(Site {
                function,
                points: [x, y],
            }) => self.functions[function].value(&self.point(Side::X, x), &self.point(Side::Y, y)),
            Key::Product(a, b) => self.symbol(a).dot(&self.symbol(b)),
        }
    }
}

/// The value of each fact on a case. Its mean is taken over all words of n + 1 samples, of which
/// the last two are those that only S and only S2 have.
fn values<'a>(
    obligation: &'a Obligation,
    given: &'a Given<'a>,
    parameters: &'a [Interval],
) -> Vec<Interval> {
    const SAMPLES: usize = 3;
    let scene = &obligation.scene;
    let problem = given.context.problem;
    let support: Vec<_> = problem.support().collect();
    let word = |code: usize| {
        Vec::from_iter(
            (0..=SAMPLES).map(|k| support[code / support.len().pow(k as u32) % support.len()]),
        )
    };
    let is_random = scene.functions.iter().any(|it| it.samples.is_some());
    let count = support.len().pow(SAMPLES as u32 + 1);
    let words: Vec<_> = if is_random {
        (0..count).map(word).collect()
    } else {
        vec![word(7 * count / 11)]
    };
    let chance = |word: &[usize]| match is_random {
        true => word
            .iter()
            .fold(Interval::ONE, |all, it| all * problem.probability(*it)),
        false => Interval::ONE,
    };
    let concrete = |word: &[usize]| {
        let mean = |samples: &[usize]| {
            let counts = (0..problem.atoms().len())
                .map(|atom| samples.iter().filter(|it| **it == atom).count() as u32);
            View::dataset(&given.context, &counts.collect::<Vec<_>>())
        };
        let (shared, own) = word.split_at(SAMPLES - 1);
        let function = |role: &Role| match role {
            Role::Population => given.population(),
            Role::Dataset => mean(&word[..SAMPLES]),
            Role::Shared => mean(shared),
            Role::Replaced => mean(&own[..1]),
            Role::Replacement | Role::Drawn(..) => mean(&own[1..]),
        };
        let functions = scene
            .functions
            .iter()
            .map(|it| function(&it.role))
            .collect();
        let datasets = [0, 1].map(|k| mean(&[shared, &own[k..=k]].concat()));
        Concrete {
            given,
            scene,
            parameters,
            functions,
            datasets,
            unknowns: Vec::new(),
        }
    };

    let mut means = BTreeMap::new();
    for (index, _) in scene
        .unknowns
        .iter()
        .enumerate()
        .filter(|it| matches!(it.1.origin, Origin::Mean(_)))
    {
        let terms = words
            .iter()
            .map(|it| chance(it) * &concrete(it).solved(&means).unknowns[index]);
        means.insert(index, terms.reduce(|sum, it| &sum + &it).unwrap());
    }
    let keys: BTreeSet<_> = obligation
        .facts
        .iter()
        .flat_map(|it| it.form.terms())
        .map(|it| it.0)
        .collect();
    let mut sums = BTreeMap::new();
    for word in &words {
        let concrete = concrete(word).solved(&means);
        for &key in &keys {
            let sum = sums.entry(key).or_insert(Interval::ZERO);
            *sum = *sum + chance(word) * concrete.key(key);
        }
    }
    let value = |fact: &Fact| {
        fact.form
            .terms()
            .map(|(key, it)| number(it, parameters) * sums[&key])
            .sum()
    };
    obligation.facts.iter().map(value).collect()
}

fn kind(rule: Rule) -> String {
    match rule {
        Rule::Pair(Law::Rise(_), ..) => "Rise".into(),
        Rule::Pair(law, side, _) => format!("{law:?} along {side:?}"),
        Rule::Joint(law, _) => format!("{law:?} jointly"),
        _ => format!("{rule:?}").split('(').next().unwrap().into(),
    }
}

/// Calls `see` with generated cases, and with each rule of a claim and its value there.
fn evaluate(text: &str, cases: u64, mut see: impl FnMut(&Case, Rule, Interval)) {
    let claim = Claim::parse(&format!("claim scene\n{text}"))
        .unwrap()
        .remove(0);
    let graph = &graphs(claim.property().written().unwrap()).unwrap()[0];
    let situation = Situation {
        graph,
        link: 0,
        scale: &1.into(),
        region: region(graph),
        branches: Vec::new(),
    };
    let obligation = situation.obligation().unwrap();
    let trial = Trial::new(claim.property(), Source::FAMILY).unwrap();
    for case in (0..cases).map(|index| trial.generate(index)) {
        if case.problem.support().count() > 3 {
            continue;
        }
        let found = case.with(|given| {
            let constants = given.constants();
            let parameter = |range: &minimax_check_proof::algebra::Range| match range.name.as_str()
            {
                "L" | "nu" => constants.L,
                "mu" => constants.mu,
                "ell" => given.ell(),
                "mu_x" => given.mu_x(),
                "n" => 3.0.into(),
                _ => 0.25 / constants.L,
            };
            let parameters: Vec<_> = obligation.region.0.iter().map(parameter).collect();
            values(&obligation, given, &parameters)
        });
        for (fact, value) in obligation.facts.iter().zip(found.into_iter().flatten()) {
            see(&case, fact.rule, value);
        }
    }
}

const SCENES: [(&str, u64); 9] = [
    (
        "F(z) - F(z2) + dot(V(x, y), z) <= ell * diam_X * diam_Y + mu * D_Y",
        150,
    ),
    (
        "gap(z) + F(saddle) + norm(xstar(y))^2 <= mu_x * ell * D_X + mu * D_Y",
        150,
    ),
    (
        "draw xi \n E(norm(V(z - V(z) / L * 0; xi))^2) <= sigma^2",
        60,
    ),
    (
        "F(x, y) - F(x2, y2) + mu * D_Y <= G * norm(x - x2) + L * D_X",
        400,
    ),
    (
        "draw xi \n norm(proj_Y(y + grad_y(x, y; xi) / L) - ystar(proj_X(x - grad_x(x, y) / L))) <= G / mu",
        150,
    ),
    ("norm(prox_S(x) - prox_S2_nu(x)) <= G / mu + 0 * kappa", 80),
    ("E(norm(ystar_S(x) - ystar(x))^2) <= G^2 / mu^2", 60),
    ("E(norm(ystar_S(x) - ystar_S2(x))^2) <= G^2 / mu^2", 30),
    ("norm(E(grad_Phi_S(x)) - grad_Phi(x)) <= G", 40),
];

/// The built-in family is concave in y on the whole space, so it is cocoercive on a flat Y too.
#[test]
fn every_inequality_holds_on_every_kind_of_set() {
    let mut seen = BTreeMap::<String, BTreeSet<_>>::new();

    for (text, cases) in SCENES {
        evaluate(text, cases, |case, rule, value| {
            let shape = |set: &set::Set| match set.0 {
                set::Form::Ball { .. } => "ball",
                set::Form::Simplex { .. } => "simplex",
                _ => "box",
            };
            let Y = case.problem.y_set();

            assert!(
                value.hi() >= 0.0,
                "{rule:?} is {value:?} in `{text}` on {}",
                case.to_json()
            );
            seen.entry(kind(rule))
                .or_default()
                .extend([("X", shape(case.problem.x_set())), ("Y", shape(Y))]);
        });
    }

    assert_eq!(seen.len(), 23, "{:?}", seen.keys());
    for (kind, sets) in seen {
        assert_eq!(sets.len(), 6, "{kind}: {sets:?}");
    }
}

#[test]
fn every_inequality_holds_where_mu_is_L() {
    let mut count = 0;
    evaluate(
        "assume mu = L \n norm(ystar(x) - proj_Y(y + grad_y(x2, y) / mu)) <= G / L",
        1500,
        |case, rule, value| {
            let constants = case.problem.constants();
            if constants.mu == constants.L {
                assert!(
                    value.hi() >= 0.0,
                    "{rule:?} is {value:?} on {}",
                    case.to_json()
                );
                count += 1;
            }
        },
    );
    assert!(count > 1000, "{count}");
}

/// These scenes have gradients that are put in from stationarity, too.
#[test]
fn every_inequality_holds_on_whole_spaces() {
    let scenes = [
        "assume X unconstrained \n F(x, y) - Env(x2) + norm(grad_Phi(x))^2 <= mu * D_Y",
        "assume X and Y unconstrained \n F(z) - F(z2) + Phi(x) <= (ell + mu) * norm(z)^2",
        "assume X and Y unconstrained \n gap(z) + F(saddle) + F(x, z.y) <= (mu_x + mu) * norm(z)^2",
        "assume Y unconstrained \n F(x, y) - F(x, y2) <= Phi(x) + mu * D_X",
        "assume mu_x > 0, Y unconstrained \n F(x, y) - Psi(y2) + Phi_S_nu(x) <= Phi_S2(x)",
    ];
    let mut seen = BTreeSet::new();
    for text in scenes {
        let mut count = 0;
        evaluate(text, 100, |case, rule, value| {
            count += 1;
            assert!(
                value.hi() >= 0.0,
                "{rule:?} is {value:?} in `{text}` on {}",
                case.to_json()
            );
            seen.insert(kind(rule));
        });
        assert!(count > 0, "{text}");
    }
    for kind in [
        "Interpolation along X",
        "Interpolation along Y",
        "Interpolation jointly",
    ] {
        assert!(seen.contains(kind), "{seen:?}");
    }
}

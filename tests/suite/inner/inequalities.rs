//! Each inequality that the prover may use, as a property: its very form is evaluated on generated
//! problems, with every symbol replaced by what it stands for.

use minimax_check::{Case, Claim, Given};
use minimax_check_core::enclosure::{self, Interval, Joint, Side};
use minimax_check_core::minimax::View;
use minimax_check_core::set;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Objective, Role, Scene, Situation, *};
use minimax_check_prover::prove::rules;
use minimax_check_search::explore::{Source, Trial};
use std::collections::{BTreeMap, BTreeSet};

/// A scene on one case, and on one choice of its random functions.
struct Concrete<'a> {
    given: &'a Given<'a>,
    scene: &'a Scene,
    lengths: &'a [Form],
    parameters: &'a [Interval],
    functions: Vec<View<'a>>,
    /// The whole S and S2, which the functions are parts of.
    datasets: [View<'a>; 2],
    unknowns: Vec<enclosure::Vector>,
    is_monotone: bool,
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
            let part = |pair: Joint| pair.parts[side as usize].clone();
            let value = match &unknown.origin {
                Origin::Input(name) if side == Side::X => self.given.x(name),
                Origin::Input(name) => self.given.y(name),
                Origin::Iterate(..) | Origin::Mixed(_) => {
                    unreachable!("no scene here has a run or cites `hessian`")
                }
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
                Origin::AnyMaximizer((name, _), F, x) => self
                    .objective(F)
                    .any_maximizer(&self.point(Side::X, *x), &self.given.y(name)),
                Origin::AnySolution((name, _), F) => {
                    let start = [
                        self.given.x(&format!("{name}.x")),
                        self.given.y(&format!("{name}.y")),
                    ];
                    part(self.objective(F).any_solution(&Joint::new(start)))
                }
                Origin::Resolvent(F, from, step) => {
                    let from = Joint::new(Side::BOTH.map(|it| self.vector(&from.part(it))));
                    let step = number(step, self.parameters);
                    part(self.objective(F).resolvent(&from, step, self.is_monotone))
                }
                Origin::Minty => part(self.given.population().minty().0),
                Origin::Residual(field, point) => self.shortest(side, field, *point),
            };
            self.unknowns.push(value);
        }
        self
    }

    /// A field plus the normal that makes it shortest, on a box. Elsewhere it is only known to be no longer than the field.
    fn shortest(&self, side: Side, field: &Vector, point: usize) -> enclosure::Vector {
        let (field, point) = (self.vector(field), self.point(side, point));
        let set::Form::Box { lower, upper } = &self.given.context.problem.set(side).0 else {
            return enclosure::Vector::new(&vec![0.0; point.center().len()])
                .widened(field.norm().hi());
        };
        let entry = |((slope, at), (&low, &high)): ((Interval, Interval), (&f64, &f64))| {
            let cut = |is_low: bool, is_high: bool| {
                let slope = if is_low {
                    slope.min(Interval::ZERO)
                } else {
                    slope
                };
                if is_high {
                    slope.max(Interval::ZERO)
                } else {
                    slope
                }
            };
            cut(at.lo() <= low, at.hi() >= high).hull(cut(at.hi() <= low, at.lo() >= high))
        };
        enclosure::Vector::enclosing(&Vec::from_iter(
            field
                .entries()
                .into_iter()
                .zip(point.entries())
                .zip(lower.iter().zip(upper))
                .map(entry),
        ))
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
                let gradient = gradient(
                    &self.functions[function],
                    &self.point(Side::X, x),
                    &self.point(Side::Y, y),
                );
                // The symbols of an operator are the parts of V.
                match side == Side::Y && self.given.context.problem.is_operator() {
                    true => -&gradient,
                    false => gradient,
                }
            }
            Symbol::Length(index) => length(self.form(&self.lengths[index]).sqrt()),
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

    fn form(&self, form: &Form) -> Interval {
        form.terms()
            .map(|(key, it)| number(it, self.parameters) * self.key(key))
            .sum()
    }

    fn key(&self, key: Key) -> Interval {
        match key {
            Key::Value(Site {
                function,
                points: [x, y],
            }) => self.functions[function].value(&self.point(Side::X, x), &self.point(Side::Y, y)),
            Key::Extremum(index) => {
                let extremum = &self.scene.extrema[index];
                let [a, b] = extremum.candidates.each_ref().map(|it| self.form(it));
                if extremum.is_least {
                    a.min(b)
                } else {
                    a.max(b)
                }
            }
            Key::Number(index) => {
                let objective = self.scene.numbers[index].least_of.as_ref();
                self.objective(objective.unwrap()).phi_min()
            }
            Key::Product(a, b) => self.symbol(a).dot(&self.symbol(b)),
        }
    }
}

/// The value of each fact on a case. Its mean is taken over all words of n + 1 samples, of which
/// the last two are those that only S and only S2 have.
fn values<'a>(
    setting: &'a Setting,
    facts: &[Fact],
    given: &'a Given<'a>,
    parameters: &'a [Interval],
) -> Vec<Interval> {
    const SAMPLES: usize = 3;
    let scene = &setting.scene;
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
        // The samples are exchangeable, so the first stands for that at a random index.
        let functions = scene.functions.iter();
        let functions = functions.map(|it| {
            it.pool
                .map_or_else(|| function(&it.role), |_| mean(&word[..1]))
        });
        let functions = functions.collect();
        let datasets = [0, 1].map(|k| mean(&[shared, &own[k..=k]].concat()));
        Concrete {
            given,
            scene,
            lengths: &setting.lengths,
            parameters,
            functions,
            datasets,
            unknowns: Vec::new(),
            is_monotone: setting.class.is_monotone(),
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
    let keys: BTreeSet<_> = facts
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
    facts.iter().map(value).collect()
}

fn kind(rule: Rule) -> String {
    let along = |from: Site, to| {
        from.along(to)
            .map_or(String::new(), |it| format!(" along {it:?}"))
    };
    match rule {
        Rule::Between {
            law: Law::JointLipschitz,
            ..
        } => "JointLipschitz".into(),
        Rule::Between { law, from, to } => format!("{law:?}{}", along(from, to)),
        Rule::Rise { from, to, .. } => format!("Rise{}", along(from, to)),
        _ => format!("{rule:?}").split(' ').next().unwrap().into(),
    }
}

/// Calls `see` with generated cases, and with each rule of a claim and its value there.
fn evaluate(text: &str, cases: u64, mut see: impl FnMut(&Case, Rule, Interval)) {
    let claim = Claim::parse(&format!("claim scene\n{text}"))
        .unwrap()
        .remove(0);
    let situations = Situation::all(claim.property().written().unwrap(), None, &1.into());
    let reading = Reading {
        extrema: true,
        ..Reading::default()
    };
    let obligation = situations.unwrap()[0].read(reading).obligation().unwrap();
    let setting = &obligation.setting;
    // Past its own sites, only while the grid is small.
    let mut rules =
        Vec::from_iter(rules(&obligation, false).chain(rules(&obligation, true).take(600)));
    rules.sort_by_key(|it| format!("{it:?}"));
    rules.dedup();
    let facts = Vec::from_iter(rules.into_iter().filter_map(|it| setting.fact(it)));
    let trial = Trial::new(claim.property(), Source::FAMILY).unwrap();
    for case in (0..cases).map(|index| trial.generate(index)) {
        if case.problem.support().count() > 3 {
            continue;
        }
        let found = case.with(|given| {
            given.class(setting.class);
            let constants = given.constants();
            let parameter = |range: &minimax_check_proof::algebra::Range| match range.name.as_str()
            {
                "L" | "nu" => constants.L,
                "mu" => constants.mu,
                "ell" => given.ell(),
                "mu_x" => given.mu_x(),
                "L_xx" => given.block(0),
                "L_xy" => given.block(1),
                "L_yy" => given.block(2),
                "rho" => given.population().minty().1,
                "n" => 3.0.into(),
                _ => 0.25 / constants.L,
            };
            let parameters: Vec<_> = setting.region.ranges.iter().map(parameter).collect();
            values(setting, &facts, given, &parameters)
        });
        for (fact, value) in facts.iter().zip(found.into_iter().flatten()) {
            see(&case, fact.rule, value);
            if fact.is_equation {
                see(&case, fact.rule, -value);
            }
        }
    }
}

const SCENES: [(&str, u64); 13] = [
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
        "assume convex \n norm(grad_x(x, y)) + norm(proj_X(x2 - grad_x(x2, y2) / L)) * mu_x <= G",
        400,
    ),
    (
        "draw xi \n norm(proj_Y(y + grad_y(x, y; xi) / L) - ystar(proj_X(x - grad_x(x, y) / L))) <= G / mu",
        150,
    ),
    ("norm(prox_S(x) - prox_S2_nu(x)) <= G / mu + 0 * kappa", 80),
    ("E(norm(ystar_S(x) - ystar(x))^2) <= G^2 / mu^2", 60),
    ("E(norm(ystar_S(x) - ystar_S2(x))^2) <= G^2 / mu^2", 30),
    ("E(min(F_S(x, y), F(x, y))) <= max(F(x, y), F(x, y2))", 60),
    (
        "draw i in S \n E(norm(grad_x_S(x, ystar_S(x); i))^2) <= G^2 + sigma^2",
        40,
    ),
    ("assume d = 1 \n Phi_min <= Phi(x)", 20),
    ("norm(E(grad_Phi_S(x)) - grad_Phi(x)) <= G", 40),
];

/// The built-in family keeps its curvature off a flat set, so it is cocoercive there too.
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

    assert_eq!(seen.len(), 28, "{:?}", seen.keys());
    for (kind, sets) in seen {
        assert_eq!(sets.len(), 6, "{kind}: {sets:?}");
    }
}

#[test]
fn every_inequality_holds_where_mu_is_L() {
    let mut seen = BTreeSet::new();
    let scenes = [
        "assume mu = L \n norm(ystar(x) - proj_Y(y + grad_y(x2, y) / mu)) <= G / L",
        "assume mu = L, Y unconstrained \n norm(ystar(x) - y - grad_y(x2, y) / mu)^2 <= D_X",
    ];
    for text in scenes {
        let mut count = 0;
        evaluate(text, 1500, |case, rule, value| {
            let constants = case.problem.constants();
            if constants.mu == constants.L {
                assert!(
                    value.hi() >= 0.0,
                    "{rule:?} is {value:?} on {}",
                    case.to_json()
                );
                seen.insert(kind(rule));
                count += 1;
            }
        });
        assert!(count > 1000, "{count}");
    }
    assert!(seen.contains("Stationary"));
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
        "JointInterpolation",
    ] {
        assert!(seen.contains(kind), "{seen:?}");
    }
}

/// The kinds of rule that hold on the cases of some scenes. Each scene has cases.
fn kinds_that_hold(scenes: &[&str]) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    for text in scenes {
        let mut count = 0;
        evaluate(text, 200, |case, rule, value| {
            count += 1;
            assert!(
                value.hi() >= 0.0,
                "{rule:?} is {value:?} in `{text}` on {}",
                case.to_json()
            );
            seen.insert(kind(rule));
        });
        assert!(count > 100, "{text}");
    }
    seen
}

fn assert_among(seen: &BTreeSet<String>, kinds: &[&str]) {
    for kind in kinds {
        assert!(
            seen.iter().any(|it| it.starts_with(kind)),
            "{kind}: {seen:?}"
        );
    }
}

#[test]
fn every_inequality_holds_without_concavity() {
    let seen = kinds_that_hold(&[
        "assume nonconcave \n for w in maximizers(x) \n F(x2, y) + Phi(x2) - F(x, w) <= G^2 / L + (L_xx + L_xy + L_yy) * D_Y",
        "assume nonconcave, convex \n F(x, y) - F(x2, proj_Y(y + grad_y(x, y) / L)) <= (ell + mu_x) * D_X",
        "assume PL \n F(x, y) - F(x2, y2) + Phi(x) <= (L + mu) * D_X",
        "assume PL, X unconstrained \n for w in maximizers(x) \n F(x2, w) - F(x, y) <= norm(grad_Phi(x2))^2 / (L_xy + mu)",
    ]);
    assert_among(&seen, &["Greatest", "Lojasiewicz", "Drift"]);
}

#[test]
fn every_inequality_holds_with_blocks_and_with_many_solutions() {
    kinds_that_hold(&[
        "F(x, y) - F(x2, y2) + Phi(x) <= (L_xx + L_xy + L_yy + mu) * D_X",
        "F(z) - F(z2) <= (L_xx + L_xy + L_yy + mu + mu_x + ell) * D_X",
        "assume X and Y unconstrained \n F(z) - F(z2) <= (L_xx + L_xy + L_yy + mu + mu_x) * norm(z)^2",
        "assume bilinear \n for s in saddles \n F(z) - F(s) + F(z2) <= L * D_X",
        "for s in solutions \n for w in maximizers(x) \n F(x, w) - F(s) <= ell * D_X",
    ]);
}

#[test]
fn every_inequality_holds_for_operators() {
    let seen = kinds_that_hold(&[
        "assume operator \n for s in solutions \n dot(V(z), s - resolvent(z2, 1 / (2 * ell))) <= G * diam_X",
        "assume monotone \n residual(z) + residual(resolvent(z2, 3 / ell)) <= G",
        "assume monotone \n draw xi \n E(norm(V(z; xi) - V(z2))^2) <= sigma^2 + ell",
        "assume cocoercive \n for s in solutions \n norm(V(proj(z - V(z) / ell)) - V(s)) <= ell * diam_X",
        "assume weak_minty \n dot(V(z), z2 - minty) <= rho * G^2 + ell",
        "assume weak_minty, X and Y unconstrained \n dot(V(z), z2 - minty) <= rho * ell * residual(z2)^2",
    ]);
    assert_among(
        &seen,
        &["Monotone", "CocoerciveField", "WeakMinty", "Given"],
    );
}

/// f = y₁y₂ + x₁x₂ is linear on the lines y₂ = 0 and x₂ = 0, but its gradient turns across them. So there
/// cocoercivity fails, and holds for the part of the gradient along the line.
#[test]
fn on_a_flat_set_only_the_part_along_it_is_cocoercive() {
    let claim = Claim::parse("claim c \n assume convex \n F(x, y) <= F(x2, y2)")
        .unwrap()
        .remove(0);
    let situations = Situation::all(claim.property().written().unwrap(), None, &1.into());
    let obligation = situations.unwrap()[0].obligation().unwrap();
    let setting = &obligation.setting;
    let position = |index: usize| [0.5, -0.25][index];
    let value = |fact: &Fact, across: f64| {
        let vector = |symbol| match symbol {
            Symbol::Unknown(side, _) => {
                let points = &setting.scene.points[side as usize];
                [
                    position(
                        points
                            .iter()
                            .position(|it| it.single() == Some(symbol))
                            .unwrap(),
                    ),
                    0.0,
                ]
            }
            Symbol::Gradient(side, site) => [0.0, across * position(site.points[side as usize])],
            _ => unreachable!(),
        };
        let term = |(key, times)| match key {
            Key::Value(_) | Key::Extremum(_) | Key::Number(_) => Interval::ZERO,
            Key::Product(a, b) => {
                let [a, b] = [a, b].map(vector);
                number(times, &[Interval::ONE]) * (a[0] * b[0] + a[1] * b[1])
            }
        };
        fact.form.terms().map(term).sum::<Interval>()
    };
    let mut failures = 0;
    for fact in rules(&obligation, true).filter_map(|it| setting.fact(it)) {
        let is_cocoercive = Side::BOTH.iter().any(|it| fact.rule.is_cocoercive(*it));
        assert!(value(&fact, 0.0).lo() >= 0.0, "{:?}", fact.rule);
        assert_eq!(
            value(&fact, 1.0).hi() < 0.0,
            is_cocoercive,
            "{:?}",
            fact.rule
        );
        failures += usize::from(is_cocoercive);
    }
    assert_eq!(failures, 4);
}

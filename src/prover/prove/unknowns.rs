//! Values for the unknowns of `find a, b`, each a number times a product of powers of the claim's parameters.
//!
//! The goals are linear in the unknowns. Where some values leave a goal without weights, the dual of that
//! program is a worst case, and the goal must not be negative on it. That is a linear condition on the
//! unknowns, for all formulas alike. The plainest formulas that meet all such conditions are tried next.

use super::candidates::list;
use super::conditions::{Condition, numbers, product};
use super::floats::approximate;
use super::focus::Focus;
use super::sample::{Column, Question};
use super::task::{Means, Rng, Task, Watcher};
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::Graph;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{
    Division, Fact, Form, Obligation, Reading, Rule, Situation, Stop, region, value_of,
};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rand::SeedableRng;
use std::collections::HashSet;

/// The spreads of the logarithms of the odds of the samples, in the order in which they are looked at.
const SPREADS: [f64; 12] = [0.5, 1.0, 1.0, 1.5, 1.5, 2.0, 2.0, 2.5, 3.0, 3.0, 4.0, 4.0];
/// The greatest sum of the exponents of a formula, and the most formulas for all unknowns together.
const DEGREE: u32 = 4;
const SHAPES: usize = 3000;
/// The most values that are tried for one choice of formulas, and the most cases of all goals.
const ROUNDS: usize = 24;
const CASES: usize = 24;
const ERROR: f64 = 1e-5;

/// A number, and the exponent of each factor.
type Formula = (BigRational, Vec<i32>);

/// What is asked for.
#[derive(Clone)]
pub struct Wanted<'a> {
    /// The claims that must follow. The unknowns are parameters of theirs, by these names.
    pub claims: Vec<&'a Written>,
    pub unknowns: Vec<&'a str>,
    /// The numbers of those claims that a formula may have as factors.
    pub factors: Vec<String>,
}

/// One goal, with the values of the factors and the places of the unknowns.
struct Case {
    obligation: Obligation,
    factors: Vec<Fraction>,
    places: Vec<usize>,
    rules: Vec<Rule>,
    /// An invariant has a fixed weight if it can, or the goal would not be linear.
    pinned: Vec<(Fraction, Fact)>,
}

/// A case, and the points at which it is looked at.
struct Probe<'a> {
    case: &'a Case,
    task: Task<'a>,
    points: Vec<Vec<f64>>,
}

fn cases(wanted: &Wanted) -> Option<Vec<Case>> {
    let mut open = Vec::new();
    for claim in &wanted.claims {
        open.extend(Situation::all(claim, None, &1.into()).ok()?);
    }
    let mut cases = Vec::new();
    for _ in 0..CASES {
        let Some(mut situation) = open.pop() else {
            break;
        };
        if matches!(situation.obligation(), Err(Stop::Unsupported(..))) && !situation.reading.roots
        {
            situation = situation.read(Reading {
                roots: true,
                ..situation.reading
            });
        }
        let division = match situation.obligation() {
            Ok(obligation) => {
                cases.extend(Case::new(wanted, &situation.graph, obligation));
                continue;
            }
            Err(Stop::Cut(cut)) => Division::of(&cut, &situation.region),
            Err(Stop::Branch(index)) => Division::Branch { index },
            // A proof in steps may show it all the same.
            Err(Stop::Undefined(_) | Stop::Unsupported(..)) => continue,
        };
        open.extend(situation.divide(&division).into_iter().flatten());
    }
    Some(cases)
}

impl Case {
    fn new(wanted: &Wanted, graph: &Graph, obligation: Obligation) -> Option<Self> {
        let region = &obligation.setting.region;
        let factor = |name: &String| value_of(graph, region, name);
        let place = |name: &&str| {
            region
                .place(name)
                .filter(|it| !region.ranges[*it].is_fixed())
        };
        let places: Vec<_> = wanted.unknowns.iter().map(place).collect::<Option<_>>()?;
        let focus = Focus::new(&obligation, |weight| {
            weight.variables().all(|it| !places.contains(&it))
        });
        Some(Self {
            factors: wanted.factors.iter().map(factor).collect::<Option<_>>()?,
            places,
            rules: list(&obligation, true, focus.as_ref()),
            pinned: focus.map(|it| it.pinned).unwrap_or_default(),
            obligation,
        })
    }

    fn has_unknown(&self, value: &Fraction) -> bool {
        value.variables().any(|it| self.places.contains(&it))
    }

    fn is_open(&self, form: &Form) -> bool {
        form.terms().any(|it| self.has_unknown(it.1))
    }
}

impl<'a> Probe<'a> {
    fn new(case: &'a Case, watcher: Watcher<'a>, rng: &mut Rng) -> Self {
        let means = Means {
            rules: &case.rules,
            derived: &[],
            pinned: &case.pinned,
        };
        let task = Task::new(&case.obligation, means, watcher);
        let mut parameters = task.parameters_of(case.factors.iter());
        parameters.extend(&task.parameters);
        parameters.retain(|it| !case.places.contains(it));
        let odds = SPREADS.map(|it| task.odds(&parameters, it, rng));
        let mut points = Vec::from_iter(
            odds.iter()
                .chain([&task.hardest()])
                .map(|it| task.point(it)),
        );
        points.dedup();
        Self { case, task, points }
    }

    fn is_open(&self) -> bool {
        let mut forms = self
            .task
            .facts
            .iter()
            .map(|it| &it.form)
            .chain([&self.task.goal]);
        forms.any(|it| self.case.is_open(it))
    }

    fn with(&self, point: &[f64], values: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut point = point.to_vec();
        for (place, value) in self.case.places.iter().zip(values) {
            point[*place] = value;
        }
        point
    }

    /// One that these formulas miss at a point, if the goal has no weights there.
    fn condition(&self, point: &[f64], formulas: &[Formula]) -> Option<Condition> {
        let Self { case, task, .. } = self;
        let factors = Vec::from_iter(case.factors.iter().map(|it| approximate(it, point)));
        let value = |(number, exponents): &Formula| {
            number.to_f64().unwrap_or(f64::NAN) * product(&factors, exponents)
        };
        let sample = task.sample_at(self.with(point, formulas.iter().map(value)));
        let goal = &Column::of(&task.goal, &sample.point);
        let question = Question {
            goal,
            columns: sample.facts.iter().collect(),
            size: goal.largest(),
        };
        let (weights, worst) = question.worst_case()?;
        // A goal with no unknown can only be mended by an invariant that rules the worst case out.
        let is_strict = !case.is_open(&task.goal);
        let open = task
            .facts
            .iter()
            .zip(weights)
            .filter(|it| case.is_open(&it.0.form));
        let mut terms = Vec::from_iter(
            open.map(|(fact, weight)| (&fact.form, if is_strict { -1.0 } else { -weight })),
        );
        terms.extend((!is_strict).then_some((&task.goal, 1.0)));
        let at = |unit: Option<usize>| -> f64 {
            let point = self.with(
                point,
                (0..formulas.len()).map(|it| f64::from(Some(it) == unit)),
            );
            terms
                .iter()
                .map(|(form, weight)| weight * worst.value(&Column::of(form, &point)))
                .sum()
        };
        let constant = at(None);
        let slopes = Vec::from_iter((0..formulas.len()).map(|it| at(Some(it)) - constant));
        // A sharp goal may be missed by a little, which is the error of the program.
        let is_missed = is_strict || {
            let terms = slopes
                .iter()
                .zip(formulas)
                .map(|(slope, it)| slope * value(it));
            terms.sum::<f64>() + constant < -ERROR * constant.abs()
        };
        is_missed.then_some(Condition {
            factors,
            constant,
            slopes,
            is_strict,
        })
    }

    /// Whether a product may stand for an unknown, by its units.
    fn fits(&self, unknown: usize, exponents: &[i32]) -> bool {
        let powers = self
            .case
            .factors
            .iter()
            .zip(exponents)
            .map(|(it, power)| it.pow(*power));
        let place = self.case.places[unknown];
        let quotient = powers.fold(Fraction::variable(place).recip(), |all, it| all * it);
        self.task.is_free_of_units(&quotient)
    }
}

fn degree(exponents: &[i32]) -> u32 {
    exponents.iter().map(|it| it.unsigned_abs()).sum()
}

/// All exponents of the factors whose products differ, the plainest first.
fn monomials(factors: &[Fraction]) -> Vec<Vec<i32>> {
    let mut all = vec![(Vec::new(), Fraction::from(1))];
    for factor in factors {
        let longer = |(exponents, value): &(Vec<i32>, Fraction)| {
            let powers = [0, 1, -1, 2, -2]
                .into_iter()
                .filter(|it: &i32| degree(exponents) + it.unsigned_abs() <= DEGREE);
            Vec::from_iter(
                powers.map(|it| ([&exponents[..], &[it]].concat(), value * factor.pow(it))),
            )
        };
        all = all.iter().flat_map(longer).collect();
        all.sort_by_key(|it| degree(&it.0));
        all.truncate(SHAPES);
    }
    let mut seen = HashSet::new();
    let without_number = |it: &Fraction| Some(it / Fraction::from(&it.factors()?.0));
    all.retain(|it| seen.insert(without_number(&it.1).map(|it| format!("{it:?}"))));
    all.into_iter().map(|it| it.0).collect()
}

/// For each unknown a product, the plainest together first.
fn shapes(probes: &[Probe]) -> Vec<Vec<Vec<i32>>> {
    let case = probes[0].case;
    let monomials = monomials(&case.factors);
    let mut shapes = vec![Vec::new()];
    for unknown in 0..case.places.len() {
        let own = Vec::from_iter(
            monomials
                .iter()
                .filter(|it| probes.iter().all(|probe| probe.fits(unknown, it))),
        );
        let longer = |shape: &Vec<Vec<i32>>| {
            Vec::from_iter(own.iter().map(|it| [&shape[..], &[(*it).clone()]].concat()))
        };
        shapes = shapes.iter().flat_map(longer).collect();
        shapes.sort_by_key(|it| it.iter().map(|it| degree(it)).sum::<u32>());
        shapes.truncate(SHAPES);
    }
    shapes
}

/// As a claim would have it.
fn typed((number, exponents): &Formula, factors: &[String]) -> String {
    if number.is_zero() {
        return "0".into();
    }
    let [above, below] =
        [(number.numer().abs(), 1), (number.denom().clone(), -1)].map(|(whole, sign)| {
            let powers =
                factors
                    .iter()
                    .zip(exponents)
                    .filter_map(|(name, power)| match power * sign {
                        ..=0 => None,
                        1 => Some(name.clone()),
                        power => Some(format!("{name}^{power}")),
                    });
            Vec::from_iter(
                (!whole.is_one())
                    .then(|| whole.to_string())
                    .into_iter()
                    .chain(powers),
            )
        });
    let sign = if number.is_negative() { "-" } else { "" };
    let above = if above.is_empty() {
        "1".into()
    } else {
        above.join(" * ")
    };
    match &below[..] {
        [] => format!("{sign}{above}"),
        [one] => format!("{sign}{above} / {one}"),
        _ => format!("{sign}{above} / ({})", below.join(" * ")),
    }
}

/// Hands values that pass in floats to `goes_on`, until that says no or the work is spent.
pub fn formulas(
    wanted: &Wanted,
    seed: u64,
    watcher: Watcher,
    mut goes_on: impl FnMut(&[String]) -> bool,
) -> Option<()> {
    let graph = wanted.claims.last()?.graphs().ok()?.pop()?;
    let whole = region(&graph, false);
    let is_factor = |name: &&String| {
        value_of(&graph, &whole, name).is_some_and(|it| it.variables().next().is_some())
    };
    let wanted = &Wanted {
        factors: wanted.factors.iter().filter(is_factor).cloned().collect(),
        ..wanted.clone()
    };
    let cases = cases(wanted)?;
    let rng = &mut Rng::seed_from_u64(seed);
    let mut probes = Vec::from_iter(cases.iter().map(|it| Probe::new(it, watcher, rng)));
    probes.retain(Probe::is_open);
    if probes.is_empty() {
        goes_on(&vec!["1".into(); wanted.unknowns.len()]);
        return None;
    }
    let at = |index: usize| {
        probes
            .iter()
            .filter_map(move |probe| Some((probe, probe.points.get(index)?)))
    };
    let mut places = Vec::from_iter((0..=SPREADS.len()).flat_map(at));
    let mut conditions = Vec::new();
    let mut tried = Vec::new();
    for shape in shapes(&probes) {
        for _ in 0..ROUNDS {
            probes[0].task.goes_on().then_some(())?;
            let Some(numbers) = numbers(&conditions, &shape) else {
                break;
            };
            let formulas = Vec::from_iter(numbers.into_iter().zip(shape.clone()));
            let values = Vec::from_iter(formulas.iter().map(|it| typed(it, &wanted.factors)));
            if tried.contains(&values) {
                break;
            }
            let missed = |(index, (probe, point)): (usize, &(&Probe, &Vec<f64>))| {
                Some((index, probe.condition(point, &formulas)?))
            };
            match places.iter().enumerate().find_map(missed) {
                Some((index, condition)) => {
                    places[..=index].rotate_right(1);
                    conditions.extend(condition.bears_on_unknowns().then_some(condition));
                }
                None => goes_on(&values).then_some(())?,
            }
            tried.push(values);
        }
    }
    None
}

//! What the rules give of Φ and y* between two points of X. With short steps in x these few sums are found
//! where the rules in them are not, since each of those is far larger than the goal.

use minimax_check_core::enclosure::Side;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{Fact, Form, Law, Origin, Rule, Setting, Site, Symbol, Unknown};

/// A weighted sum of facts, plus a square. The proof has its parts.
#[derive(Clone)]
pub(super) struct Derived {
    pub fact: Fact,
    pub parts: Vec<(Fraction, Fact)>,
}

/// A point of X with its maximiser.
#[derive(Clone, Copy)]
struct Top {
    site: Site,
    solution: Symbol,
}

fn tops(setting: &Setting) -> Vec<Top> {
    let top = |(index, unknown): (usize, &Unknown)| {
        let Origin::Maximizer(F, _) = &unknown.origin else {
            return None;
        };
        let [(function, _)] = F.parts[..] else {
            return None;
        };
        let points = unknown.at.filter(|_| F.nu.is_zero())?;
        Some(Top {
            site: Site { function, points },
            solution: Symbol::Unknown(Side::Y, index),
        })
    };
    setting
        .scene
        .unknowns
        .iter()
        .enumerate()
        .filter_map(top)
        .collect()
}

/// A rule that does not apply is one of optimality on a whole space, which is built in.
fn sum(setting: &Setting, rules: Vec<(Fraction, Rule)>, square: Form) -> Option<Derived> {
    let parts = rules
        .into_iter()
        .filter_map(|(weight, rule)| Some((weight, setting.fact(rule)?)));
    let parts = Vec::from_iter(parts);
    let form = parts.iter().map(|it| &it.0 * &it.1.form).sum::<Form>() + square;
    let fact = Fact {
        form,
        ..parts.first()?.1.clone()
    };
    Some(Derived { fact, parts })
}

/// Φ is L(1 + κ)-smooth and L-weakly convex, and y* is κ-Lipschitz.
fn between(setting: &Setting, mu: &Fraction, [first, second]: [Top; 2]) -> [Option<Derived>; 3] {
    let scene = &setting.scene;
    let [start, end] = [first.site, second.site];
    let corner = Site {
        points: [end.points[0], start.points[1]],
        ..start
    };
    let law = |law, from, to| Rule::Between { law, from, to };
    let optimal = |own: Top, other: Top| Rule::Optimal {
        solution: own.solution,
        against: (Side::Y, other.site.points[1]),
    };
    let times = |weight: Fraction, rules: &[Rule]| {
        Vec::from_iter(rules.iter().map(|it| (weight.clone(), *it)))
    };
    let turn = scene.slope(Side::Y, corner) - scene.slope(Side::Y, start);
    let square = (scene.at(Side::Y, end) - scene.at(Side::Y, start) - mu.recip() * turn).square();
    let [up, down] = [law(Law::Upper, corner, end), law(Law::Upper, end, corner)];
    let across = [law(Law::LipschitzY, start, corner)];
    let smooth = [
        times(
            1.into(),
            &[law(Law::Upper, start, corner), up, optimal(first, second)],
        ),
        times(mu.recip() / 2, &across),
    ];
    let convex = times(
        1.into(),
        &[law(Law::Lower, start, corner), down, optimal(second, first)],
    );
    let lipschitz = [
        times(
            mu.recip() * 2,
            &[up, down, optimal(first, second), optimal(second, first)],
        ),
        times(mu.pow(-2), &across),
    ];
    [
        sum(setting, smooth.concat(), mu / 2 * square.clone()),
        sum(setting, convex, Form::default()),
        (start < end)
            .then(|| sum(setting, lipschitz.concat(), square))
            .flatten(),
    ]
}

/// Between the sites that meet a test. There are none unless μ > 0.
pub(super) fn derived(setting: &Setting, matters: impl Fn(Site) -> bool) -> Vec<Derived> {
    let mu = -&setting.curvature[1][1];
    if mu.is_zero() || setting.region.nonzero(mu.top()).is_err() {
        return Vec::new();
    }
    let tops = Vec::from_iter(tops(setting).into_iter().filter(|it| matters(it.site)));
    let pairs = tops.iter().flat_map(|a| tops.iter().map(move |b| [*a, *b]));
    let pairs = pairs.filter(|[a, b]| a.site != b.site && a.site.function == b.site.function);
    pairs
        .flat_map(|it| between(setting, &mu, it))
        .flatten()
        .collect()
}

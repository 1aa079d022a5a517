use super::cases;
use minimax_check_core::certify::{supremum, *};
use minimax_check_core::minimax::{Assembled, Candidates, Pair};
use minimax_check_solve::*;

use minimax_check::{Atom, Interval, Problem, Set, Shape, Vector};

fn meet(a: &Solution, b: &Solution) -> bool {
    a.point.dist(&b.point).lo() == 0.0
}

fn contains(solution: &Solution, truth: &[f64]) -> bool {
    solution.point.dist(&Vector::new(truth)).lo() == 0.0
}

/// Certificates are valid whatever the candidate, so the balls of two methods must meet, converged
/// or cut short.
#[test]
fn the_default_maximizer_converges_and_agrees_with_its_twins() {
    let mut compared = 0;
    for case in cases("danskin", 400) {
        let solver = Solver::new(case.problem());
        let x = case.problem().x_set().center();
        let default = solver.maximizer(&x).unwrap();
        assert!(default.converged, "{}", case.to_json());
        for (method, steps) in [
            (Method::ProjectedGradient, 3000),
            (Method::Accelerated, 3000),
            (Method::Accelerated, 2),
            (Method::Newton, 2),
        ] {
            let twin = solver
                .clone()
                .method(method)
                .steps(steps)
                .maximizer(&x)
                .unwrap();
            assert!(meet(&default, &twin), "{method:?} {}", case.to_json());
            compared += usize::from(twin.converged && steps > 2);
        }
    }
    assert!(compared > 600, "the twins converged only {compared} times");
}

/// These take the last step on trust, or keep a factor, and must still reach what was asked.
#[test]
fn a_prepared_or_less_accurate_maximizer_agrees_with_the_default() {
    for case in cases("danskin", 400) {
        let plain = Solver::new(case.problem());
        let x = case.problem().x_set().center();
        let default = plain.maximizer(&x).unwrap();
        let accuracy = (1e3 * default.point.radius()).max(1e-9);
        let prepared = plain.clone().prepared();
        for solver in [
            plain.accuracy(accuracy),
            prepared.clone().accuracy(accuracy),
            prepared,
        ] {
            let solution = solver.maximizer(&x).unwrap();
            assert!(
                solution.converged && meet(&default, &solution),
                "{}",
                case.to_json()
            );
        }
    }
}

#[test]
fn the_default_prox_converges_and_agrees_with_extragradient() {
    let mut compared = 0;
    for (case, share) in cases("prox-lipschitz", 400).zip([0.1, 0.5, 0.9, 0.99].into_iter().cycle())
    {
        let solver = Solver::new(case.problem());
        let x = case.with(|given| given.anywhere("x")).unwrap();
        let lambda = share / case.problem().constants().L.hi();
        let default = solver.prox(lambda, x.center()).unwrap();
        assert!(default.converged, "{}", case.to_json());
        for (method, steps) in [
            (Method::Extragradient, 4000),
            (Method::Extragradient, 4),
            (Method::Newton, 6),
        ] {
            let twin = solver
                .clone()
                .method(method)
                .steps(steps)
                .prox(lambda, x.center())
                .unwrap();
            assert!(meet(&default, &twin), "{method:?} {}", case.to_json());
            compared += usize::from(twin.converged && steps > 6);
        }
    }
    assert!(
        compared > 250,
        "extragradient converged only {compared} times"
    );
}

fn identity(dim: usize) -> Vec<Vec<f64>> {
    (0..dim)
        .map(|i| (0..dim).map(|j| f64::from(i == j)).collect())
        .collect()
}

/// For f = ⟨x, y⟩ − ‖y‖²/2 the maximiser is the projection of x.
#[test]
fn maximizers_match_closed_forms_in_any_dimension() {
    for dim in [4, 64] {
        let x: Vec<f64> = (0..dim)
            .map(|i| [1.5, -2.0, 0.0, 0.0].get(i).copied().unwrap_or(0.0))
            .collect();
        let sets = [
            (Set::ball(&vec![0.0; dim], 1.25), [0.75, -1.0]),
            (Set::between(&vec![-1.0; dim], &vec![2.0; dim]), [1.5, -1.0]),
            (Set::simplex(dim), [1.0, 0.0]),
        ];
        for (y_set, head) in sets {
            let problem = Problem::new(
                Set::ball(&vec![0.0; dim], 3.0),
                y_set,
                1.0,
                [Atom::new(1.0).xy(identity(dim))],
            )
            .unwrap();
            let solution = Solver::new(&problem).maximizer(&x).unwrap();
            assert!(
                solution.converged
                    && contains(&solution, &[&head[..], &vec![0.0; dim - 2]].concat()),
                "{solution:?}"
            );
        }
    }
}

#[test]
fn large_ill_conditioned_maximizers_converge() {
    let dim = 40;
    let wave = |k: usize| {
        (0..dim)
            .map(|i| ((i * (2 * k + 1)) as f64).cos() / 4.0)
            .collect::<Vec<_>>()
    };
    let stiff = (0..dim).fold(Atom::new(1.0), |atom, k| {
        atom.penalty(0.7f64.powi(k as i32), Shape::HalfSquare, &[], &wave(k), 0.1)
    });
    for y_set in [
        Set::ball(&vec![0.1; dim], 1.0),
        Set::between(&vec![-0.2; dim], &vec![0.1; dim]),
        Set::simplex(dim),
    ] {
        let atom = stiff
            .clone()
            .penalty(1.0, Shape::Softplus, &[1.0], &wave(50), 0.0);
        let problem = Problem::new(Set::ball(&[0.0], 1.0), y_set, 1e-6, [atom]).unwrap();
        let solver = Solver::new(&problem);
        let default = solver.maximizer(&[0.5]).unwrap();
        assert!(
            default.converged
                && meet(
                    &default,
                    &solver
                        .method(Method::Accelerated)
                        .steps(5000)
                        .maximizer(&[0.5])
                        .unwrap()
                )
        );
    }
}

/// Φ = −z²/2 + |z|, whose prox is the soft threshold at λ over 1 − λ. The simplex gives the same Φ
/// with tied columns.
#[test]
fn the_prox_is_right_at_a_kink_with_tied_maximizers() {
    let forms = [
        (Set::ball(&[0.0], 1.0), vec![1.0]),
        (Set::simplex(4), vec![1.0, 1.0, -1.0, 0.0]),
    ];
    for ((y_set, row), lambda) in forms
        .into_iter()
        .flat_map(|form| [0.25, 0.5, 0.99].map(|lambda| (form.clone(), lambda)))
    {
        let problem = Problem::new(
            Set::ball(&[0.0], 100.0),
            y_set,
            0.0,
            [Atom::new(1.0).xx([[-2.0]]).xy([row])],
        )
        .unwrap();
        let lambda = lambda / 2.0;
        for x in [0.0, lambda / 2.0, lambda, 0.75] {
            let truth =
                (Interval::from(x) - lambda).max(0.0) / (1.0 - 2.0 * Interval::from(lambda));
            let prox = Solver::new(&problem).prox(lambda, &[x]).unwrap();
            assert!(
                prox.converged
                    && (truth - prox.point.center()[0]).abs().lo() <= prox.point.radius(),
                "{lambda} {x} {prox:?}"
            );
        }
    }
}

/// As λL nears 1 the dual's gradient is mostly rounding noise, which no further step can lower.
#[test]
fn the_prox_stops_at_the_noise_of_its_dual() {
    for case in cases("prox-lipschitz", 1000) {
        let problem = case.problem();
        let mixture = minimax_check_core::objective::Mixture::population(problem);
        let assembled = Assembled {
            mixture: &mixture,
            quadratic: &mixture.assemble(),
        };
        let x = case.with(|given| given.anywhere("x")).unwrap();
        for margin in [1e-6, 1e-9, 1e-12] {
            let lambda = (1.0 - margin) / problem.constants().L.hi();
            let pair = &mut Pair::centered(problem);
            let steps = Settings::default().prox(assembled, lambda, x.center(), pair);
            assert!(steps < 10_000, "{steps} at {margin}: {}", case.to_json());
        }
    }
}

/// A huge set is the usual stand-in for no constraint.
#[test]
fn a_huge_set_costs_no_accuracy() {
    for set in [Set::ball(&[0.0], 1e30), Set::between(&[-1e15], &[1e15])] {
        let problem = Problem::new(set.clone(), set, 0.5, [Atom::new(1.0).xy([[1.0]])]).unwrap();
        let solver = Solver::new(&problem);
        for (solution, truth) in [
            (solver.maximizer(&[0.5]), 1.0),
            (solver.prox(0.5, &[0.5]), 0.25),
        ] {
            let solution = solution.unwrap();
            assert!(
                contains(&solution, &[truth]) && solution.point.radius() < 1e-12,
                "{solution:?}"
            );
        }
    }
}

#[test]
fn a_candidate_is_judged_by_its_true_distance() {
    let segment = Set::ball(&[0.0], 1.0);
    let problem =
        Problem::new(segment.clone(), segment, 1.0, [Atom::new(1.0).xy([[1.0]])]).unwrap();
    let solver = Solver::new(&problem);
    // y*(x) = x, and Φ = x²/2 has the prox x/(1 + λ).
    let distances = [
        solver.judge_maximizer(&[0.5], &[3.0]),
        solver.judge_prox(0.5, &[0.75], &[-2.0], &[1.0]),
    ];
    for distance in distances.map(Result::unwrap) {
        assert!(
            distance.lo() <= 2.5 && 2.5 <= distance.hi() && distance.radius() < 1e-12,
            "{distance:?}"
        );
    }
    assert_eq!(
        solver.gradient(&[0.5], &[0.25]).unwrap(),
        (vec![0.25], vec![0.25])
    );
    let faults = [
        (
            solver.judge_maximizer(&[0.5], &[f64::NAN]).unwrap_err(),
            "`y` holds NaN",
        ),
        (solver.maximizer(&[2.0]).unwrap_err(), "outside `x_set`"),
        (solver.prox(1.0, &[0.0]).unwrap_err(), "`lambda` is 1.0"),
        (
            solver
                .clone()
                .method(Method::Extragradient)
                .maximizer(&[0.0])
                .unwrap_err(),
            "for the prox",
        ),
    ];
    faults
        .iter()
        .for_each(|(error, cause)| assert!(error.to_string().contains(cause), "{error}"));
}

fn three_sets() -> [Set; 3] {
    [
        Set::ball(&[0.5, 0.0], 1.0),
        Set::between(&[-1.0, 0.0], &[2.0, 1.0]),
        Set::simplex(3),
    ]
}

/// The supremum of a linear function is the support function.
#[test]
fn a_supremum_closes_in_on_each_set() {
    for (set, truth) in three_sets().into_iter().zip([6.5, 10.0, 4.0]) {
        let direction = Vector::new(&[3.0, 4.0, -1.0][..set.dim()]);
        for (splits, meets_goal) in [(0, false), (3000, true)] {
            let (value, met) = supremum(
                &set,
                minimax_check_core::enclosure::Side::X,
                || minimax_check_core::certify::Budget {
                    splits,
                    climbs: true,
                },
                minimax_check_core::certify::Accuracy::Relative,
                |x| x.dot(&direction),
            );
            assert!(
                value.lo() <= truth && truth <= value.hi() && met == meets_goal,
                "{set:?} {value:?}"
            );
            assert!(!met || value.hi() <= 1.01 * value.lo());
        }
    }
}

#[test]
fn a_net_covers_its_set_within_the_size_bound() {
    for (set, upsilon) in three_sets()
        .into_iter()
        .flat_map(|set| [0.1, 0.37, 5.0].map(|upsilon| (set.clone(), upsilon)))
    {
        let points = net(&set, upsilon, 100_000).unwrap();
        assert!(
            points.len() as f64 <= (1.0 + 2.0 * set.max_norm() / upsilon).powi(set.dim() as i32)
        );
        for k in 0..300 {
            let mut point: Vec<f64> = (0..set.dim())
                .map(|i| 1.5 * (f64::from(k) * (1.3 + i as f64)).sin() + 0.4)
                .collect();
            set.project(&mut point);
            assert!(
                points
                    .iter()
                    .any(|near| near.dist(&Vector::new(&point)).lo() <= upsilon),
                "{set:?} {point:?}"
            );
        }
    }
    assert!(net(&Set::simplex(3), 1e-3, 100_000).is_none());
}

#[test]
fn nonconvexity_counts_only_directions_inside_the_set() {
    let is_nonconvex = |x_set: Set, entry: f64| {
        let problem = Problem::new(
            x_set,
            Set::simplex(2),
            0.0,
            [Atom::new(1.0).xx([[entry; 2]; 2])],
        )
        .unwrap();
        is_nonconvex(&problem)
    };
    assert!(is_nonconvex(Set::ball(&[0.0; 2], 1.0), -1.0));
    assert!(!is_nonconvex(Set::ball(&[0.0; 2], 1.0), 1.0) && !is_nonconvex(Set::simplex(2), -1.0));
}

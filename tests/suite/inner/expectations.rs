use minimax_check::{
    Algorithm, Atom, Case, Given, Interval, Problem, Set, Sgda, Shape, Vector, View,
};
use minimax_check_core::expect::*;

fn case(mu: f64, atoms: impl IntoIterator<Item = Atom>) -> Case {
    let segment = Set::ball(&[0.0], 1.0);
    Case::new(Problem::new(segment.clone(), segment, mu, atoms).unwrap())
}

const WEIGHTS: [f64; 3] = [1.0, 2.0, 4.0];

fn three_atoms() -> Case {
    let atom = |k: usize| {
        let xi = k as f64 - 0.8;
        Atom::new(WEIGHTS[k])
            .xx([[xi]])
            .xy([[0.5]])
            .x(&[xi / 2.0])
            .y(&[xi])
            .coupling(0.3, Shape::Sin, &[2.0], xi, &[1.0], 0.0)
    };
    case(1.0, (0..3).map(atom))
}

fn coin() -> Case {
    case(0.0, [1.0, -1.0].map(|xi| Atom::new(1.0).x(&[xi])))
}

fn at(value: f64) -> Vector {
    Vector::new(&[value])
}

/// Every list of `length` numbers below `size`.
fn lists(size: usize, length: u32) -> impl Iterator<Item = Vec<usize>> + Clone {
    (0..size.pow(length)).map(move |index| {
        (0..length)
            .map(|place| index / size.pow(place) % size)
            .collect()
    })
}

fn chance(dataset: &[usize]) -> f64 {
    dataset.iter().map(|&atom| WEIGHTS[atom] / 7.0).product()
}

fn on<T>(case: &Case, dataset: &[usize], function: impl Fn(&View) -> T) -> T {
    let samples: Vec<_> = dataset.iter().map(|&atom| atom as f64).collect();
    case.clone()
        .list("S", &samples)
        .with(|given| function(&given.dataset("S")))
        .unwrap()
}

#[track_caller]
fn agree(enclosure: Interval, truth: f64, width: f64) {
    let covers = enclosure.lo() - 1e-13 <= truth && truth <= enclosure.hi() + 1e-13;
    assert!(
        covers && enclosure.hi() - enclosure.lo() <= width,
        "{enclosure:?} for {truth}"
    );
}

fn slope(S: &View) -> Interval {
    S.grad_phi(&at(0.3)).norm()
}

#[test]
fn an_exact_law_agrees_with_brute_force() {
    let case = three_atoms();
    let all: Vec<_> = lists(3, 4)
        .map(|S| (chance(&S), on(&case, &S, slope).mid(), S))
        .collect();
    let mean: f64 = all.iter().map(|(chance, value, _)| chance * value).sum();
    let tail: f64 = all
        .iter()
        .filter(|(_, value, _)| (value - mean).abs() >= 0.2)
        .map(|(chance, ..)| chance)
        .sum();
    let mgf: f64 = all
        .iter()
        .map(|(chance, value, _)| chance * (-3.0 * value).exp())
        .sum();
    let pairs = all.iter().flat_map(|a| {
        all.iter()
            .filter(move |b| a.2[1..] == b.2[1..])
            .map(move |b| (a.1 - b.1).abs())
    });
    let truths = [mean, tail, mgf.ln(), pairs.fold(0.0, f64::max)];
    let found = case.with(|given| {
        let law = given.law(4.0, slope);
        [
            law.mean(),
            law.tail(0.2),
            law.log_mgf(-3.0),
            law.bounded_difference(),
        ]
    });
    assert!(tail > 0.1);
    found
        .unwrap()
        .into_iter()
        .zip(truths)
        .for_each(|(enclosure, truth)| agree(enclosure, truth, 1e-12));
}

fn is_sampled(given: &Given) -> bool {
    given.context.usage().events.sampled
}

/// E‖ξ̄‖² is the variance over n.
#[test]
fn far_tails_are_bounded_and_a_large_law_is_sampled() {
    let squared_mean = |S: &View| S.grad_x(&at(0.0), &at(0.0)).norm().square();
    let found = coin().with(|given| {
        let law = given.law(1e5, squared_mean);
        (
            law.mean(),
            is_sampled(given),
            law.bounded_difference().hi(),
            given.is_accurate(),
        )
    });
    let (mean, sampled, difference, accurate) = found.unwrap();
    agree(mean, 1e-5, 1e-14);
    // The largest difference lies in a tail that was not visited.
    assert!(!sampled && difference >= 3.9e-5 && !accurate);

    let five = case(
        0.0,
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|xi| Atom::new(1.0).x(&[xi])),
    );
    let (mean, sampled) = five
        .with(|given| (given.law(40.0, squared_mean).mean(), is_sampled(given)))
        .unwrap();
    agree(mean, 0.5 / 40.0, 0.05);
    assert!(sampled);
}

#[test]
fn count_vectors_are_complete() {
    assert_eq!(
        counts::compositions(5, 3)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        21
    );
    assert_eq!(multisets(5, 3), 21.0);
    let (datasets, rest) = counts::enumerate(three_atoms().problem(), 150, 20_000).unwrap();
    assert!(datasets.len() < 151 * 76 && rest.hi() > 0.0 && rest.hi() < 1e-18);
    agree(
        datasets.iter().map(|(_, chance)| *chance).sum::<Interval>() + rest,
        1.0,
        1e-11,
    );
}

#[test]
fn one_step_on_a_coin_has_the_known_moments() {
    for n in [1.0, 2.0, 16.0, 400.0] {
        let found = coin().with(|given| {
            let runs = given.runs(Sgda::decaying(1.0, 1.0), &at(0.0), &at(0.0), 1.0, n);
            [
                runs.argument_stability(2),
                runs.argument_stability(1),
                runs.gradient_stability(2),
            ]
        });
        found
            .unwrap()
            .into_iter()
            .zip([2.0 / n.sqrt(), 2.0 / n, 0.0])
            .for_each(|(found, truth)| agree(found, truth, 1e-12));
    }
}

fn algorithms() -> [Sgda; 3] {
    [
        Sgda::decaying(0.4, 0.6),
        Sgda::constant(0.3, 0.2).extragradient(),
        Sgda::constant(0.5, 0.5).adaptive(),
    ]
}

#[test]
fn stability_and_generalisation_agree_with_brute_force() {
    let case = three_atoms();
    for algorithm in algorithms() {
        let check = |given: &Given| {
            let runs = given.runs(algorithm, &at(0.1), &at(-0.2), 3.0, 2.0);
            let F = given.population();
            let output = |S: &[usize], indices: &[usize]| {
                runs.outputs.run(indices.iter().map(|&index| S[index])).0
            };
            let mean = |function: &dyn Fn(&[usize]) -> f64| {
                lists(2, 3).map(|indices| function(&indices)).sum::<f64>() / 8.0
            };
            let worst = |feature: &dyn Fn(&Vector) -> Vector| {
                let moment = |it: Vec<usize>| {
                    mean(&|i| {
                        feature(&output(&it[..2], i))
                            .dist(&feature(&output(&[it[2], it[1]], i)))
                            .mid()
                            .powi(2)
                    })
                };
                lists(3, 3).map(moment).fold(0.0, f64::max).sqrt()
            };
            agree(runs.argument_stability(2), worst(&Vector::clone), 1e-11);
            let primal = given
                .atoms()
                .map(|f| worst(&|z| f.grad(z, &F.y_star(z))))
                .fold(0.0, f64::max);
            agree(runs.primal_stability(2), primal, 1e-11);
            let value = |S: Vec<usize>| {
                chance(&S)
                    * mean(&|indices| on(&case, &S, |view| view.phi(&output(&S, indices)).mid()))
            };
            agree(
                runs.law(|S, z| S.phi(z)).mean(),
                lists(3, 2).map(value).sum(),
                1e-11,
            );
        };
        case.with(check).unwrap();
    }
}

/// With steps too short to reach the boundary, the runs end 2αk apart, where k is binomial.
#[test]
fn sampled_runs_cover_the_closed_form() {
    let draws = 32.0;
    let step = 1.0 / 32.0;
    for (n, width, is_sampled_there) in [(4.0, 3.5, true), (1e5, 4.0, false)] {
        let (moment, sampled) = coin()
            .with(|given| {
                (
                    given
                        .runs(Sgda::constant(step, step), &at(0.0), &at(0.0), draws, n)
                        .moment(2, |x, _| x.clone()),
                    is_sampled(given),
                )
            })
            .unwrap();
        agree(
            moment,
            4.0 * step * step * (draws / n * (1.0 - 1.0 / n) + (draws / n).powi(2)),
            width,
        );
        assert_eq!(sampled, is_sampled_there);
    }
    let runs = |given: &Given| {
        given
            .runs(Sgda::constant(step, step), &at(0.0), &at(0.0), draws, 1.0)
            .law(|_, z| z.norm())
            .mean()
    };
    agree(coin().with(runs).unwrap(), 1.0, 0.03);
}

/// Its output is 1 if it has drawn ξ = 1, and else 0.
struct Spy;

impl Algorithm for Spy {
    fn run(&self, samples: &[&View], x: Vector, y: Vector) -> (Vector, Vector) {
        let saw_one = samples.iter().any(|f| f.grad_x(&x, &y).center()[0] > 0.0);
        (at(f64::from(saw_one)), y)
    }
}

/// Definition 4.3: two runs differ only if they draw the sample that differs, and the spy's then
/// do.
#[test]
fn coupled_runs_differ_as_often_as_the_differing_sample_is_drawn() {
    for (draws, n, width) in [
        (1.0, 5.0, 1e-12),
        (4.0, 3.0, 1e-12),
        (7.0, 50.0, 1e-12),
        (30.0, 40.0, 1.5),
    ] {
        let moment = coin().with(|given| {
            given
                .runs(Spy, &at(0.0), &at(0.0), draws, n)
                .argument_stability(1)
        });
        agree(
            moment.unwrap(),
            1.0 - f64::powf(1.0 - 1.0 / n, draws),
            width,
        );
    }
}

/// On f = ax²/2 + xy + ξ(x + y), one step from 0 goes to ξ·(−α, β). Where the differing sample is
/// drawn, ∇ₓf at the output changes by 2|β − aα|.
#[test]
fn gradient_stability_has_its_closed_form() {
    let case = case(
        0.0,
        [(1.0, 0.5), (-1.0, 2.0)]
            .map(|(xi, a)| Atom::new(1.0).xx([[a]]).xy([[1.0]]).x(&[xi]).y(&[xi])),
    );
    for (alpha, beta, change) in [(0.5, 0.125, 1.75), (0.125, 0.5, 0.875)] {
        let found = case.with(|given| {
            let runs = given.runs(Sgda::constant(alpha, beta), &at(0.0), &at(0.0), 1.0, 16.0);
            [1, 2].map(|power| runs.gradient_stability(power))
        });
        let [first, second] = found.unwrap();
        agree(first, change / 16.0, 1e-12);
        agree(second, change / 4.0, 1e-12);
    }
}

/// On f = xy from (1/2, 1/4), worked by hand.
#[test]
fn the_algorithms_take_the_steps_that_they_name() {
    let case = case(0.0, [Atom::new(1.0).xy([[1.0]])]);
    let adapted = |gradient: f64| gradient / (1.0 + gradient * gradient / 2.0).sqrt();
    let expected = [
        (Sgda::constant(0.5, 2.0), 1, [0.375, 1.0]),
        (Sgda::decaying(0.5, 0.5), 2, [0.25, 0.59375]),
        (Sgda::constant(0.5, 0.5).extragradient(), 2, [0.25, 0.4375]),
        (
            Sgda::constant(1.0, 1.0).adaptive(),
            1,
            [0.5 - adapted(0.25), 0.25 + adapted(0.5)],
        ),
    ];
    for (algorithm, draws, end) in expected {
        let (x, y) = case
            .with(|given| algorithm.run(&vec![&given.population(); draws], at(0.5), at(0.25)))
            .unwrap();
        agree(x.join(&y).dist(&Vector::new(&end)), 0.0, 1e-14);
    }
}

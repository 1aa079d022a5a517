use super::spectral::spectral_norm;
use super::*;
use crate::enclosure::{Ball, Interval, Side};
use crate::set::Set;
use approx::assert_relative_eq;
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn difference(function: impl Fn(f64) -> f64, at: f64) -> f64 {
    (function(at + 1e-5) - function(at - 1e-5)) / 2e-5
}

#[test]
fn derivatives_of_shapes_match_finite_differences() {
    for (shape, t) in Shape::ALL
        .into_iter()
        .flat_map(|shape| [-30.0, -2.0, -0.3, 0.0, 0.66, 5.0].map(|t| (shape, t)))
    {
        let (slope, second_derivative) = shape.function().derivatives(t);
        assert_relative_eq!(
            slope,
            difference(|t| shape.function().value(t), t),
            epsilon = 1e-8
        );
        assert_relative_eq!(
            second_derivative,
            difference(|t| shape.function().derivatives(t).0, t),
            epsilon = 1e-8
        );
        let enclosed = [
            shape.function().value(Interval::from(t)),
            shape.function().slope(Interval::from(t)),
            shape.function().second_derivative(Interval::from(t)),
        ];
        assert_relative_eq!(
            enclosed.map(Interval::mid)[..],
            [shape.function().value(t), slope, second_derivative][..],
            epsilon = 1e-14
        );
    }
}

#[test]
fn the_bound_on_the_second_derivative_of_tanh_is_its_maximum() {
    let bound = Shape::Tanh
        .function()
        .second_derivative(Interval::new(-9.0, 9.0))
        .hi();
    assert!((4.0 / Interval::from(27.0).sqrt()).hi() <= bound && bound < 0.7698004);
}

fn every_term() -> Problem {
    let mut atom = Atom::new(1.0)
        .xx([[1.0, -2.0], [-2.0, 0.5]])
        .xy([[0.3], [-1.0]])
        .x(&[1.0, 2.0])
        .y(&[-0.5]);
    for shape in Shape::ALL {
        atom = atom.coupling(-0.7, shape, &[0.4, -1.1], 0.2, &[0.9], -0.3);
    }
    for shape in [Shape::Softplus, Shape::HalfSquare] {
        atom = atom.penalty(1.3, shape, &[-0.6, 0.8], &[1.5], 0.1);
    }
    Problem::new(
        Set::ball(&[0.0, 0.0], 1.0),
        Set::ball(&[0.0], 1.0),
        0.25,
        [atom, Atom::new(3.0).y(&[2.0])],
    )
    .unwrap()
}

#[test]
fn the_value_is_the_formula_of_the_file_format() {
    let x = [0.3f64, -0.2];
    let y = 0.5f64;
    let (t, s, softplus) = (
        0.4 * x[0] - 1.1 * x[1] + 0.2,
        -0.6 * x[0] + 0.8 * x[1] + 1.5 * y + 0.1,
        |t: f64| t.exp().ln_1p(),
    );
    let quadratic =
        (x[0] * x[0] - 4.0 * x[0] * x[1] + 0.5 * x[1] * x[1]) / 2.0 + (0.3 * x[0] - x[1]) * y;
    let couplings = -0.7 * (t.sin() + t.tanh() + softplus(t) + t * t / 2.0) * (0.9 * y - 0.3);
    let first =
        quadratic + x[0] + 2.0 * x[1] - 0.5 * y + couplings - 1.3 * (softplus(s) + s * s / 2.0);
    let value = Mixture::population(&every_term()).value(Ball::exact(&x), Ball::exact(&[y]));
    assert_relative_eq!(
        value.mid(),
        first / 4.0 + 0.75 * 2.0 * y - y * y / 8.0,
        epsilon = 1e-14
    );
}

#[test]
fn gradients_match_finite_differences() {
    let problem = every_term();
    let point = [0.3, -0.2, 0.5];
    let mut mixture = Mixture::population(&problem);
    mixture.nu = 0.5.into();
    let x = Ball::exact(&point[..2]);
    let y = Ball::exact(&point[2..]);
    let enclosed = [Side::X, Side::Y]
        .map(|side| mixture.gradient(side, x, y).values().to_vec())
        .concat();
    for (i, slope) in enclosed.into_iter().enumerate() {
        let along = |t: f64| {
            let mut moved = point;
            moved[i] = t;
            mixture
                .value(Ball::exact(&moved[..2]), Ball::exact(&moved[2..]))
                .mid()
        };
        assert_relative_eq!(slope, difference(along, point[i]), epsilon = 1e-8);
    }
}

#[test]
fn an_evaluation_on_balls_covers_their_points() {
    let problem = every_term();
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let mixture = Mixture::population(&problem);
    for radius in [1e-7, 5e-4, 0.3] {
        let x = Ball {
            center: &[0.3, -0.2],
            radius,
        };
        let y = Ball {
            center: &[0.5],
            radius,
        };
        for _ in 0..200 {
            let (angle, side): (f64, f64) =
                (rng.random_range(0.0..6.3), rng.random_range(-1.0..1.0));
            let x2 = [0.3 + radius * angle.cos(), -0.2 + radius * angle.sin()];
            let y2 = [0.5 + radius * side];
            let wide = mixture.value(x, y);
            let narrow = mixture.value(Ball::exact(&x2), Ball::exact(&y2));
            assert!(wide.lo() <= narrow.hi() && narrow.lo() <= wide.hi());
            for side in [Side::X, Side::Y] {
                let inner = mixture
                    .gradient(side, Ball::exact(&x2), Ball::exact(&y2))
                    .into_vector();
                assert_eq!(
                    mixture.gradient(side, x, y).into_vector().dist(&inner).lo(),
                    0.0
                );
            }
        }
    }
}

#[test]
fn spectral_norms_are_upper_bounds_within_rounding() {
    let close = |entries: &[f64], width, norm: f64| {
        let bound = spectral_norm(entries, width);
        assert!(
            norm <= bound * (1.0 + 4e-16) && bound <= norm * (1.0 + 1e-11),
            "{bound} for {norm}: {entries:?}"
        );
    };
    for scale in [1e-300, 1e-160, 1.0, 1e100] {
        close(&[scale; 15], 5, scale * 15f64.sqrt());
        close(
            &[1.0, 1e-160, 1e-160, 1e-160, 1.0, 0.0, 1e-160, 0.0, 0.5].map(|entry| entry * scale),
            3,
            scale,
        );
    }
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for _ in 0..200 {
        // A product of orthogonal factors and a diagonal, whose norm is known.
        let height = rng.random_range(2..12);
        let width = rng.random_range(2..12);
        let [left, right] = [height, width].map(|n| {
            DMatrix::from_fn(n, n, |_, _| rng.random_range(-1.0..1.0))
                .qr()
                .q()
        });
        let values = DMatrix::from_fn(height, width, |i, j| {
            if i == j { [3.0, 3.0, 1e-9][i % 3] } else { 0.0 }
        });
        let bound = spectral_norm((left * values * right).transpose().as_slice(), width);
        assert!((3.0 - 1e-14..3.0 + 1e-11).contains(&bound), "{bound}");
    }
}

#[test]
fn constants_are_exact_where_the_data_allow() {
    let square = Set::between(&[-1.0; 2], &[1.0; 2]);
    let segment = Set::ball(&[0.0], 1.5);
    let diagonal = Atom::new(1.0).xx([[0.1, 0.0], [0.0, -0.3]]);
    assert_eq!(
        Problem::new(square, segment.clone(), 0.2, [diagonal])
            .unwrap()
            .constants()
            .L,
        0.3.into()
    );

    let problem = Problem::new(
        segment.clone(),
        segment.clone(),
        1.0 / 16.0,
        [Atom::new(1.0).y(&[1.0])],
    )
    .unwrap();
    let Constants { L, G, D_Y, .. } = problem.constants();
    assert_eq!(
        [L, G, D_Y],
        [1.0 / 16.0, 35.0 / 32.0, 2.25].map(Interval::from)
    );

    let flat = Problem::new(segment.clone(), segment, 0.0, [Atom::new(1.0).x(&[1.0])]).unwrap();
    assert_eq!(flat.constants().L, Interval::ONE);
    assert_eq!(flat.min_L(0.25).unwrap().constants().L, 0.25.into());
}

#[test]
fn bad_problems_are_refused_with_their_cause() {
    let segment = || Set::ball(&[0.0], 1.0);
    let atom = || Atom::new(1.0);
    let with = |atom: Atom| Problem::new(segment(), segment(), 1.0, [atom]);
    let huge = atom().coupling(1e100, Shape::Sin, &[1e100], 0.0, &[1e100], 0.0);
    let faults = [
        (
            Problem::new(segment(), segment(), -1.0, [atom()]),
            "`mu` is -1.0",
        ),
        (
            Problem::new(segment(), segment(), f64::NAN, [atom()]),
            "`mu` holds NaN",
        ),
        (
            Problem::new(segment(), segment(), 1.0, []),
            "`atoms` is empty",
        ),
        (
            Problem::new(Set::between(&[1.0], &[0.0]), segment(), 1.0, [atom()]),
            "x_set: the box is empty",
        ),
        (
            Problem::new(segment(), Set::ball(&[0.0], -1.0), 1.0, [atom()]),
            "y_set: the ball is empty",
        ),
        (
            Problem::new(segment(), Set::simplex(0), 1.0, [atom()]),
            "its dimension is 0",
        ),
        (
            Problem::new(
                Set::simplex(2),
                segment(),
                1.0,
                [atom().xx([[0.0, 1.0], [2.0, 0.0]])],
            ),
            "`xx` is not symmetric",
        ),
        (with(atom().xy([[1.0, 2.0]])), "`xy` is 1 by 2"),
        (with(atom().y(&[1.0, 2.0])), "`y` has 2 entries"),
        (
            with(atom().penalty(-1.0, Shape::Softplus, &[], &[1.0], 0.0)),
            "penalties[0]: `w` is -1.0",
        ),
        (
            with(atom().penalty(1.0, Shape::Sin, &[], &[1.0], 0.0)),
            "\"sin\"",
        ),
        (with(Atom::new(0.0)), "every `weight` is 0"),
        (with(huge), "overflows"),
    ];
    for (result, cause) in faults {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// Uses every function of [`Scalar`].
struct Everything;

impl Objective for Everything {
    fn name(&self) -> &str {
        "everything"
    }
    fn x_set(&self) -> Set {
        Set::ball(&[0.0], 1.0)
    }
    fn y_set(&self) -> Set {
        self.x_set()
    }
    fn xi_set(&self) -> Set {
        self.x_set()
    }
    fn L(&self) -> f64 {
        1.0
    }
    fn mu(&self) -> f64 {
        0.0
    }
    fn G(&self) -> f64 {
        1.0
    }
    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        let t = T::dot(x, y) + xi[0];
        (t.square() + 1.0).sqrt().ln() * t.sin() - t.cos().exp() / (t.sigmoid() + 2.0)
            + (-t).tanh() * 3.0
            + (t - 1.0).softplus() / 2.0
    }
}

#[test]
fn automatic_derivatives_match_finite_differences() {
    let own = own::Declared::new(Everything).unwrap();
    let x = 0.4;
    let y = -0.7;
    let xi = [0.2];
    let in_y = |x: f64| {
        let mut slope = f64::NAN;
        own.slopes(Side::Y, [&[x], &[y], &xi], |_, entry| slope = entry);
        slope
    };
    assert_relative_eq!(
        in_y(x),
        difference(|y| Everything.f(&[x], &[y], &xi), y),
        epsilon = 1e-8
    );
    assert_relative_eq!(
        own.second_derivative([(Side::X, 0), (Side::Y, 0)], [&[x], &[y], &xi]),
        difference(in_y, x),
        epsilon = 1e-8
    );
    let mut enclosed = Interval::UNDEFINED;
    own.slopes(
        Side::Y,
        [&[x.into()], &[y.into()], &xi.map(Interval::from)],
        |_, entry| enclosed = entry,
    );
    assert!(enclosed.lo() <= in_y(x) && in_y(x) <= enclosed.hi() && enclosed.radius() < 1e-13);
}

/// The slope and the value of a spline, exactly, by walking from 0 to t one knot at a time.
fn walk(spline: &Spline, t: f64) -> [num_rational::BigRational; 2] {
    let exact = |value: f64| num_rational::BigRational::from_float(value).unwrap();
    let mut stops: Vec<f64> = spline
        .knots
        .iter()
        .copied()
        .filter(|knot| knot * t > 0.0 && knot.abs() < t.abs())
        .collect();
    stops.push(t);
    stops.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    let mut at = 0.0;
    let [mut slope, mut value] = [exact(0.0), exact(0.0)];
    for next in stops {
        let curvature = exact(
            spline.curvature[spline
                .knots
                .iter()
                .filter(|knot| **knot <= next.min(at))
                .count()],
        );
        let step = exact(next) - exact(at);
        value += &slope * &step + &curvature * &step * &step / exact(2.0);
        slope += curvature * step;
        at = next;
    }
    [slope, value]
}

#[test]
fn a_spline_encloses_its_exact_slope_and_value() {
    let rng = &mut Pcg64Mcg::seed_from_u64(7);
    for _ in 0..1500 {
        let scale = 10f64.powf(rng.random_range(-30.0..30.0));
        let mut number = |scale: f64| {
            scale
                * if rng.random() {
                    rng.random_range(-3.0..3.0)
                } else {
                    f64::from(rng.random_range(-3..=3))
                }
        };
        let mut knots: Vec<f64> = (0..5).map(|_| number(scale)).collect();
        knots.sort_by(f64::total_cmp);
        knots.dedup();
        let spline = Spline {
            curvature: (0..=knots.len()).map(|_| number(1.0)).collect(),
            knots: knots.into(),
        };
        let t = number(scale);
        let wide = Interval::from(t)
            .hull(number(scale).into())
            .hull(number(scale).into());
        for around in [t.into(), Interval::around(t, 1e-9 * scale), wide] {
            let ranges = [spline.slope(around), spline.value(around)];
            let estimates = [
                spline.estimate_slope(around.into()),
                spline.estimate_value(around.into()),
            ]
            .map(Interval::from);
            for (k, truth) in walk(&spline, t).iter().enumerate() {
                let truth = Interval::around_fraction(truth);
                assert!(
                    [ranges[k], estimates[k]]
                        .iter()
                        .all(|it| it.hull(truth) == *it),
                    "{spline:?} at {t}"
                );
                let size = 1e-7 * scale.powi(k as i32 + 1);
                assert!(
                    around == wide || ranges[k].radius().max(estimates[k].radius()) <= size,
                    "{spline:?} at {t}"
                );
                assert!(
                    (truth - [spline.derivatives(t).0, spline.at(t)][k])
                        .abs()
                        .hi()
                        <= 1e-5 * size
                );
            }
        }
    }
}

#[test]
fn the_smoothness_of_one_spline_is_exact() {
    let term = |knots: &[f64], curvature: &[f64], u: &[f64], v: &[f64], e| Term {
        w: 1.0,
        shape: Spline {
            knots: knots.into(),
            curvature: curvature.into(),
        }
        .into(),
        u: u.into(),
        v: v.into(),
        c: 0.0,
        e,
    };
    let L = |dim: usize, atom: Atom| {
        let problem = Problem::new(
            Set::between(&[-1.0], &[1.0]),
            Set::ball(&vec![0.0; dim], 1.0),
            0.25,
            [atom],
        );
        problem.unwrap().constants().L.hi()
    };
    let penalized = |penalties| Atom {
        penalties,
        ..Atom::new(1.0)
    };
    // The steep pieces lie outside Y.
    assert_eq!(
        L(
            1,
            penalized(vec![term(
                &[-1.0, 0.5, 2.0],
                &[9.0, 2.0, 0.5, 7.0],
                &[],
                &[1.0],
                0.0
            )])
        ),
        2.25
    );
    // The curvature in x is 2 − 3 and 2 + 1/2.
    let couplings = vec![term(&[0.0], &[-3.0, 0.5], &[1.0], &[], 1.0)];
    assert_eq!(
        L(
            1,
            Atom {
                couplings,
                ..Atom::new(1.0).xx([[2.0]])
            }
        ),
        2.5
    );
    let across = [[1.0, 0.0], [0.0, 1.0]].map(|v| term(&[0.0], &[0.0, 1.0], &[], &v, 0.0));
    assert_eq!(L(2, penalized(across.into())), 1.25);
}

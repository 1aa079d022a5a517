//! Enclosures held against exact rational arithmetic, and against values computed with mpmath at
//! 300 bits.

use super::*;
use num_rational::BigRational;
use num_traits::Signed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn exact(value: f64) -> BigRational {
    BigRational::from_float(value).unwrap()
}

fn holds(interval: Interval, truth: &BigRational) -> bool {
    (interval.lo() == f64::NEG_INFINITY || exact(interval.lo()) <= *truth)
        && (interval.hi() == f64::INFINITY || *truth <= exact(interval.hi()))
}

/// Small integers, ordinary numbers, and numbers whose products overflow or underflow.
fn float(rng: &mut Pcg64Mcg, decades: f64) -> f64 {
    match rng.random_range(0..3) {
        0 => f64::from(rng.random_range(-4..=4)),
        1 => rng.random_range(-2.0..2.0),
        _ => {
            rng.random_range(-1.0..1.0) * 10f64.powf(rng.random_range(-decades..decades.min(308.0)))
        }
    }
}

#[test]
fn arithmetic_encloses_the_exact_result() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for _ in 0..3000 {
        let [a, a2, b, b2] = [(); 4].map(|()| float(rng, 323.0));
        let left = Interval::from(a).hull(a2.into());
        let right = Interval::from(b).hull(b2.into());
        let a = exact(a);
        let b = exact(b);
        assert!(
            holds(left + right, &(&a + &b)) && holds(left - right, &(&a - &b)),
            "{left:?} {right:?}"
        );
        assert!(
            holds(left * right, &(&a * &b)) && holds(left.pow(3.0), &(&a * &a * &a)),
            "{left:?} {right:?}"
        );
        if right.lo() > 0.0 || right.hi() < 0.0 {
            assert!(holds(left / right, &(&a / &b)), "{left:?} {right:?}");
        } else {
            assert!(!(left / right).is_defined());
        }
        let root = left.abs().sqrt();
        assert!(
            exact(root.lo()).pow(2) <= a.abs() && a.abs() <= exact(root.hi()).pow(2),
            "{left:?}"
        );
    }
}

#[test]
fn exact_operations_stay_exact() {
    let mu = Interval::from(0.1);
    assert_eq!(mu / mu, Interval::ONE);
    assert_eq!((mu - mu).exp(), Interval::ONE);
    assert_eq!((Interval::from(1.5).square() + 4.0).sqrt(), 2.5.into());
    assert_eq!(
        Vector::new(&[4.0, 6.0]).dist(&Vector::new(&[1.0, 2.0])),
        5.0.into()
    );
    assert_eq!(
        (Interval::ONE / 3.0).lo().next_up(),
        (Interval::ONE / 3.0).hi()
    );
}

#[test]
fn what_is_undefined_stays_undefined() {
    let bad = Interval::ONE / Interval::new(-1.0, 1.0);
    let results = [
        bad * 0.0,
        0.0 * bad,
        bad.min(1.0),
        Interval::ONE.max(bad),
        bad.abs(),
        bad.pow(0.0),
        bad.sin(),
    ];
    let others = [
        bad.exp(),
        bad.bell(),
        (-Interval::ONE).sqrt(),
        Interval::ZERO.ln(),
        (-Interval::ONE).pow(0.3),
    ];
    let vectors = [
        (0.0 * Vector::undefined(2)).norm(),
        Vector::new(&[1.0]).dist(&Vector::new(&[1.0, 2.0])),
    ];
    for result in results.into_iter().chain(others).chain(vectors) {
        assert!(!result.is_defined(), "{result:?}");
    }
    assert_eq!(Interval::new(-1.0, 4.0).sqrt(), Interval::new(0.0, 2.0));
}

#[test]
fn vectors_and_estimates_enclose_the_exact_result() {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    for _ in 0..300 {
        let dim = rng.random_range(1..24);
        let [a, b] = [(); 2].map(|()| (0..dim).map(|_| float(rng, 100.0)).collect::<Vec<_>>());
        let t = float(rng, 20.0);
        let dot: BigRational = a.iter().zip(&b).map(|(&a, &b)| exact(a) * exact(b)).sum();
        assert!(holds(Vector::new(&a).dot(&Vector::new(&b)), &dot));
        assert!(holds(
            (Estimate::dot(&a, Ball::exact(&b)) * t + t).into(),
            &((dot + exact(1.0)) * exact(t))
        ));

        let mut sum = Sum::zero(dim);
        sum.add_scaled(t.into(), &a);
        sum.add_scaled((-1.0).into(), &b);
        let truth: Vec<_> = a
            .iter()
            .zip(&b)
            .map(|(&a, &b)| exact(t) * exact(a) - exact(b))
            .collect();
        for vector in [sum.into_vector(), t * Vector::new(&a) - Vector::new(&b)] {
            let off: BigRational = vector
                .center()
                .iter()
                .zip(&truth)
                .map(|(&c, t)| (exact(c) - t).pow(2))
                .sum();
            assert!(off <= exact(vector.radius()).pow(2));
            assert!(holds(
                vector.norm().square(),
                &truth.iter().map(|t| t * t).sum()
            ));
        }
    }
}

#[test]
fn elementary_functions_enclose_known_values_narrowly() {
    type Function = fn(Interval) -> Interval;
    let known: &[(Function, f64, &str)] = &[
        (
            Interval::exp,
            -700.0,
            "9.85967654375977085670537294784946511e-305",
        ),
        (
            Interval::exp,
            -1e-09,
            "9.99999999000000000499999937551741938e-1",
        ),
        (Interval::exp, 0.5, "1.64872127070012814684865078781416357"),
        (Interval::exp, 1.0, "2.7182818284590452353602874713526625"),
        (
            Interval::exp,
            700.0,
            "1.01423205473500450945532959523126762e+304",
        ),
        (
            Interval::ln,
            1e-300,
            "-6.90775527898213705180338344570100503e+2",
        ),
        (
            Interval::ln,
            0.5,
            "-6.93147180559945309417232121458176568e-1",
        ),
        (
            Interval::ln,
            1.0000000001,
            "1.00000008269037099081966940803576378e-10",
        ),
        (Interval::ln, 10.0, "2.30258509299404568401799145468436421"),
        (
            Interval::ln,
            1e+100,
            "2.30258509299404568417702036578196339e+2",
        ),
        (
            Interval::sin,
            1e-09,
            "1.00000000000000006211492479111318972e-9",
        ),
        (Interval::sin, 1.0, "8.41470984807896506652502321630299e-1"),
        (
            Interval::sin,
            std::f64::consts::PI,
            "1.224646799147353177226065932274998e-16",
        ),
        (
            Interval::sin,
            1e+22,
            "-8.52200849767188801772705893753029368e-1",
        ),
        (
            Interval::cos,
            1.0,
            "5.40302305868139717400936607442976604e-1",
        ),
        (
            Interval::cos,
            std::f64::consts::FRAC_PI_2,
            "6.12323399573676588613032966137500146e-17",
        ),
        (
            Interval::cos,
            1e+22,
            "5.23214785395138945497594473384709492e-1",
        ),
        (
            Interval::tanh,
            -1e-09,
            "-1.00000000000000006194825812444652302e-9",
        ),
        (
            Interval::tanh,
            0.3,
            "2.91312612451590895658160015769398948e-1",
        ),
        (
            Interval::tanh,
            0.55,
            "5.00520211190235241703530388008055113e-1",
        ),
        (
            Interval::tanh,
            5.0,
            "9.99909204262595131210990447534473021e-1",
        ),
        (
            Interval::tanh,
            25.0,
            "9.99999999999999999999614250030407216e-1",
        ),
        (
            Interval::sigmoid,
            -700.0,
            "9.85967654375977085670537294784946511e-305",
        ),
        (
            Interval::sigmoid,
            -3.0,
            "4.74258731775667808788481517717522014e-2",
        ),
        (
            Interval::sigmoid,
            0.25,
            "5.62176500885798104027323637902946354e-1",
        ),
        (
            Interval::sigmoid,
            30.0,
            "9.99999999999906423770311607010461604e-1",
        ),
        (
            Interval::softplus,
            -700.0,
            "9.85967654375977085670537294784946511e-305",
        ),
        (
            Interval::softplus,
            -37.0,
            "8.53304762574406543021354090685907316e-17",
        ),
        (
            Interval::softplus,
            0.0,
            "6.93147180559945309417232121458176568e-1",
        ),
        (
            Interval::softplus,
            1.0,
            "1.31326168751822283404899549496785564",
        ),
        (Interval::softplus, 100.0, "1.0e+2"),
        (Interval::softplus, 800.0, "8.0e+2"),
        (
            Interval::bell,
            -40.0,
            "4.2483542552915889592322070259503548e-18",
        ),
        (
            Interval::bell,
            0.001,
            "2.49999937500010416665188370330087896e-1",
        ),
        (
            Interval::bell,
            2.0,
            "1.04993585403506517348624184760425361e-1",
        ),
        (Interval::sqrt, 2.0, "1.41421356237309504880168872420969808"),
        (
            Interval::sqrt,
            1e-300,
            "1.00000000000000001252954591760437976e-150",
        ),
    ];
    for &(function, argument, value) in known {
        let (digits, exponent) = value.split_once('e').unwrap_or((value, "0"));
        let places = digits.split_once('.').unwrap().1.len() as i32;
        let whole: BigRational = digits.replace('.', "").parse().unwrap();
        let truth = whole * exact(10.0).pow(exponent.parse::<i32>().unwrap() - places);
        let enclosure = function(argument.into());
        assert!(holds(enclosure, &truth), "{value} is not in {enclosure:?}");
        assert!(
            enclosure.radius() <= 1e-14 * enclosure.mid().abs() + 1e-307,
            "{enclosure:?} is wide"
        );
    }
}

#[test]
fn powers_and_waves_of_wide_intervals_are_their_ranges() {
    assert_eq!(
        Interval::new(-3.0, 5.0).pow(3.0),
        Interval::new(-27.0, 125.0)
    );
    assert_eq!(Interval::new(-2.0, 1.0).pow(6.0), Interval::new(0.0, 64.0));
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for _ in 0..2000 {
        let from = rng.random_range(-20.0..20.0);
        let length: f64 = rng.random_range(0.0..7.0);
        let interval = Interval::new(from, from + length);
        for (range, function) in [
            (interval.sin(), f64::sin as fn(f64) -> f64),
            (interval.cos(), f64::cos),
        ] {
            let grid = (0..=1000)
                .map(|k| Interval::from(function(from + length * (f64::from(k) / 1000.0))));
            let seen = grid.reduce(Interval::hull).unwrap();
            assert!(
                range.hull(seen) == range && range.radius() <= seen.radius() + 1e-5,
                "{interval:?}: {range:?}"
            );
        }
    }
}

#[test]
fn a_mean_of_exponentials_keeps_its_digits_at_both_ends() {
    let coin = |t: f64| log_mean_exp(&[t, -t].map(|t| (0.5.into(), t.into())));
    // ln cosh t
    for (t, truth, width) in [
        (1e-6, 0.5e-12, 1e-19),
        (1.0, 0.433_780_830_483_027_2, 1e-13),
        (1e6, 1e6 - 2f64.ln(), 1e-8),
    ] {
        assert!((coin(t) - truth).abs().hi() < width, "{t}: {:?}", coin(t));
    }
    let unbounded = log_mean_exp(&[
        (0.5.into(), Interval::ONE),
        (0.5.into(), Interval::new(f64::NEG_INFINITY, f64::INFINITY)),
    ]);
    assert!(
        (unbounded.lo() - (1.0 - 2f64.ln())).abs() < 1e-13 && unbounded.hi() == f64::INFINITY,
        "{unbounded:?}"
    );
    assert!(!log_mean_exp(&[(Interval::ONE, Interval::UNDEFINED)]).is_defined());
}

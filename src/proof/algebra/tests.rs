//! The algebra, against exact values at rational points.

use super::*;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::cmp::Ordering;

/// L > 0, 0 < μ ≤ L, n ≥ 1 and 0 ≤ t ≤ 1.
fn region() -> Region {
    let range = |name, from: i32, to, closed| Range::new(name, from.into(), to, closed);
    Region {
        ranges: vec![
            range("L", 0, None, [false; 2]),
            range("mu", 0, Some(Fraction::variable(0)), [false, true]),
            range("n", 1, None, [true, false]),
            range("t", 0, Some(1.into()), [true; 2]),
        ],
        has_roots: true,
    }
}

fn read(text: &str) -> Fraction {
    region().read(text).unwrap()
}

fn ratio(top: i32, bottom: i32) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

fn value_at(polynomial: &Polynomial, point: &[BigRational]) -> BigRational {
    let term = |(monomial, coefficient): &(polynomial::Monomial, _)| {
        let powers = point
            .iter()
            .zip(monomial)
            .map(|(x, k)| x.pow(i32::from(*k)));
        powers.product::<BigRational>() * coefficient
    };
    polynomial.terms().iter().map(term).sum()
}

/// A random formula, and its value at a point by plain arithmetic. None if it divides by 0 there.
fn formula(
    depth: u32,
    point: &[BigRational],
    rng: &mut Pcg64Mcg,
) -> Option<(Fraction, BigRational)> {
    if depth == 0 {
        let (variable, number) = (rng.random_range(0..6), rng.random_range(1..5));
        return Some(
            point
                .get(variable)
                .map_or((number.into(), ratio(number, 1)), |it| {
                    (Fraction::variable(variable), it.clone())
                }),
        );
    }
    let (a, x) = formula(depth - 1, point, rng)?;
    let (b, y) = formula(rng.random_range(0..depth), point, rng)?;
    match rng.random_range(0..4) {
        0 => Some((a + b, x + y)),
        1 => Some((a - b, x - y)),
        2 => Some((a * b, x * y)),
        _ => (!y.is_zero()).then(|| (a / b, x / y)),
    }
}

#[test]
fn arithmetic_factors_text_and_signs_agree_with_exact_values() {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    let region = region();
    let mut signed = 0;
    for _ in 0..1500 {
        let mut share = || ratio(rng.random_range(1..=12), 12);
        let smoothness = share() / share();
        let point = [
            smoothness.clone(),
            smoothness * share(),
            share().recip(),
            ratio(1, 1) - share(),
        ];
        let Some((fraction, value)) = formula(4, &point, rng) else {
            continue;
        };
        let at = |it: &Polynomial| value_at(it, &point);
        assert_eq!(at(fraction.top()), at(fraction.bottom()) * &value);

        let (number, factors) = fraction.factors().unwrap();
        let product = factors
            .into_iter()
            .fold(Fraction::from(&number), |all, (it, k)| {
                all * Fraction::from(it).pow(k)
            });
        assert_eq!(product, fraction);
        assert_eq!(region.read(&region.write(&fraction)).unwrap(), fraction);

        if let Some(sign) = region.sign(&fraction) {
            signed += 1;
            assert!(value.is_zero() || value.is_positive() == (sign == Ordering::Greater));
        }
        assert!(region.nonzero(fraction.top()).is_err() || !at(fraction.top()).is_zero());
    }
    assert!(signed > 300, "{signed}");
}

#[test]
fn a_negative_parameter_is_written_as_it_reads() {
    let mut region = region();
    region.ranges[3].from = (-1).into();
    region.ranges[3].to = Some(0.into());
    for text in ["t", "-t", "t^2", "-t^3", "1/t^2", "L/(n*t)", "(1 + t)*t^2"] {
        let value = region.read(text).unwrap();
        let written = region.write(&value);
        assert_eq!(region.read(&written), Some(value), "{text}: {written}");
    }
}

#[test]
fn common_factors_cancel() {
    assert_eq!(
        read("(L^3 - mu^3) * (n*t + 2) / ((L^2 - mu^2) * (n^2*t^2 - 4))"),
        read("(L^2 + L*mu + mu^2) / ((L + mu) * (n*t - 2))")
    );
    assert_eq!(
        region()
            .phrase(&read("(4*mu^2 - 4*L^2) / (n^2 + n)"))
            .text
            .len(),
        "−4(L − μ)(L + μ)/(n(n + 1))".len()
    );
}

#[test]
fn a_sign_that_changes_only_far_out_is_not_known() {
    let region = region();
    for text in [
        "1e30 - n",
        "mu - L/1e30",
        "t - 1e-30",
        "(t - 1/2)^2 - 1e-30",
        "L - 1",
    ] {
        assert_eq!(region.sign(&read(text)), None, "{text}");
    }
    for text in ["L - mu", "3*mu^2 - 3*mu*L + L^2", "(t - 1/2)^2 * (n - 1)"] {
        assert_eq!(region.sign(&read(text)), Some(Ordering::Greater), "{text}");
    }
}

#[test]
fn zeros_are_found_at_closed_ends_and_inside() {
    let region = region();
    let cut = |text| region.nonzero(read(text).top());
    assert_eq!(cut("mu * (n + t)"), Ok(()));
    assert_eq!(cut("L - mu"), Err(Some(Cut::End(1, 1))));
    assert_eq!(cut("n - 1 + t"), Err(Some(Cut::End(3, 0))));
    assert_eq!(cut("(3*t - 1)^2"), Err(Some(Cut::At(3, read("1/3")))));
}

#[test]
fn what_is_undefined_stays_so_and_equals_nothing() {
    let huge = read("L + mu + n + t + 1").pow(40);
    for undefined in [read("1") / read("L - L"), huge] {
        let all = [
            &undefined * Fraction::default(),
            &undefined - &undefined,
            undefined.recip(),
            undefined.pow(0),
            undefined.clone(),
        ];
        assert!(all.iter().all(|it| !it.is_defined()
            && !it.is_zero()
            && *it != undefined
            && region().sign(it).is_none()));
    }
}

#[test]
fn roots_of_numbers_are_exact() {
    assert_eq!(read("1 / (1 + sqrt(2))"), read("sqrt(2) - 1"));
    assert_eq!(read("sqrt(8) * sqrt(3/4) / sqrt(6)"), read("1"));
    assert_eq!(
        read("(L - sqrt(2)*mu)*(L + sqrt(2)*mu)"),
        read("L^2 - 2*mu^2")
    );
    assert_eq!(region().read("sqrt(17)"), None);
    assert_eq!(region().read("1 / (sqrt(2)*sqrt(3) - sqrt(6))"), None);
    // √2 = 1.41421356237309504880…, and √2 + √3 = 3.14626436994197234232…
    for (text, sign) in [
        ("sqrt(2) - 1.41421356237309504880", Some(Ordering::Greater)),
        ("sqrt(2) - 1.41421356237309504881", Some(Ordering::Less)),
        (
            "sqrt(2) + sqrt(3) - 3.14626436994197234232",
            Some(Ordering::Greater),
        ),
        (
            "sqrt(2) + sqrt(3) - 3.14626436994197234233",
            Some(Ordering::Less),
        ),
        ("sqrt(2) - 1.4*t", Some(Ordering::Greater)),
        ("sqrt(2) - 1.5*t", None),
    ] {
        assert_eq!(region().sign(&read(text)), sign, "{text}");
    }
}

#[test]
fn a_change_of_variables_keeps_the_range_and_gives_the_root() {
    for (square, name, value, ends) in [
        ("L/mu", "mu", "r^2*L", ["0", "1"]),
        ("1 - t", "t", "1 - r^2", ["0", "1"]),
        ("(L - mu)/L", "mu", "(1 - r^2)*L", ["0", "1"]),
        ("3*t + 1", "t", "(r^2 - 1)/3", ["1", "2"]),
    ] {
        let mut region = region();
        region.approach_root(&read(square), "r").unwrap();
        let changed = |text| region.read(text).unwrap();
        assert_eq!(region.named(name).unwrap(), changed(value), "{square}");
        let place = region.place("r").unwrap();
        let range = &region.ranges[place];
        assert_eq!(
            [0, 1].map(|end| range.end(end).unwrap().clone()),
            ends.map(changed)
        );
        assert_eq!(
            range.closed,
            [
                name == "t" || square.contains('-'),
                name == "t" || !square.contains('-')
            ]
        );
        let square = read(square).substitute(place, &changed(value));
        let root = region.exact_root(&square).unwrap();
        assert!(root.pow(2) == square && region.is_nonnegative(&root));
    }
}

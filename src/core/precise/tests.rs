use super::*;
use crate::enclosure::{Ball, Interval, Side};
use crate::objective::{Atom, Mixture, Problem, Shape, Spline, Term};
use crate::set::Set;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const BITS: u32 = 192;

fn of(floats: &[f64]) -> Vec<Precise> {
    floats.iter().map(|it| Precise::of(*it, BITS)).collect()
}

fn fraction(above: i64, below: i64) -> BigRational {
    BigRational::new(above.into(), below.into())
}

/// The two have a common point, and the first has 150 bits.
#[track_caller]
fn assert_agrees(number: &Precise, reference: &Precise) {
    let difference = number - reference;
    assert!(
        !difference.is_positive() && !(-&difference).is_positive(),
        "{:?}",
        difference.enclosure()
    );
    assert!(number.error() < -150, "{}", number.error());
}

#[test]
fn arithmetic_encloses_that_of_fractions() {
    // With so few bits, the ends are floats and a unit of rounding is large.
    let (bits, rng) = (6, &mut Pcg64Mcg::seed_from_u64(0));
    for _ in 0..2000 {
        let mut draw = || {
            let exact = fraction(rng.random_range(-300..300), rng.random_range(1..70));
            let number = Precise::of_fraction(&exact, bits);
            let error = number.like(f64::from(rng.random_range(0..3)) / 8.0);
            let end = BigRational::from_float(error.enclosure().hi()).unwrap()
                * fraction(rng.random_range(-1..2), 1);
            (number.widened(&error), exact + end)
        };
        let ((a, p), (b, q)) = (draw(), draw());
        let ends = |it: &Precise| {
            [it.enclosure().lo(), it.enclosure().hi()]
                .map(|it| BigRational::from_float(it).unwrap())
        };
        let mut results = vec![
            (&a + &b, &p + &q),
            (&a - &b, &p - &q),
            (&a * &b, &p * &q),
            (a.scaled(-3), &p * fraction(1, 8)),
            (a.abs(), p.abs()),
            (a.min(&b), (&p).min(&q).clone()),
            (a.max(&b), (&p).max(&q).clone()),
        ];
        results.extend(a.whole_power(3).map(|it| (it, p.pow(3))));
        results.extend(a.over(&b).map(|it| (it, &p / &q)));
        for (number, exact) in results {
            let [lo, hi] = ends(&number);
            assert!(
                lo <= exact && exact <= hi,
                "{p}, {q}: {exact} is not in {number:?}"
            );
        }
        for (root, square) in [
            (a.abs().sqrt().unwrap(), p.abs()),
            (Precise::norm(&[a, b], bits), p.pow(2) + q.pow(2)),
        ] {
            let [lo, hi] = ends(&root);
            assert!(
                (lo.is_negative() || lo.pow(2) <= square) && square <= hi.pow(2),
                "{p}, {q}"
            );
        }
    }
}

#[test]
fn elementary_functions_have_the_digits_of_bc_and_of_decimal() {
    let at = |it: f64| Precise::of(it, BITS);
    let [sin, cos] = at(100.0).sin_cos();
    for (number, digits) in [
        (
            at(1.0).exp().unwrap(),
            "2718281828459045235360287471352662497757247093699959574966967",
        ),
        (
            at(-40.0).exp().unwrap(),
            "4248354255291588995329234782858658017879565",
        ),
        (
            at(10.0).ln().unwrap(),
            "2302585092994045684017991454684364207601101488628772976033327",
        ),
        (
            at(2.0).sqrt().unwrap(),
            "1414213562373095048801688724209698078569671875376948073176679",
        ),
        (
            at(-3.0).sigmoid(),
            "47425873177566780878848151771752201386179432420609100717888",
        ),
        (
            at(3.0).softplus(),
            "3048587351573742058758925919854689997941881642828108620530846",
        ),
        (
            sin,
            "-506365641109758793656557610459785432065032721290657323443392",
        ),
        (
            cos,
            "862318872287683934101938513950842535510084008535510829280162",
        ),
    ] {
        // Sixty places, which are more than these bits hold.
        let exact = BigRational::new(digits.parse().unwrap(), BigInt::from(10).pow(60));
        assert_agrees(&number, &Precise::of_fraction(&exact, BITS));
    }
    assert!(at(0.0).ln().is_none() && at(-1.0).sqrt().is_none() && at(1e9).exp().is_none());
    assert!(at(1.0).over(&at(0.0)).is_none());
}

#[test]
fn projections_are_those_of_closed_forms() {
    for (set, point, nearest) in [
        (Set::ball(&[1.0, 0.0], 1.0), [4.0, 4.0], [(8, 5), (4, 5)]),
        (Set::ball(&[1.0, 0.0], 1.0), [1.5, 0.25], [(3, 2), (1, 4)]),
        (
            Set::between(&[0.0, 0.0], &[1.0, 2.0]),
            [-1.0, 3.0],
            [(0, 1), (2, 1)],
        ),
        (Set::simplex(2), [1.0, 0.5], [(3, 4), (1, 4)]),
        (Set::simplex(2), [-3.0, 5.0], [(0, 1), (1, 1)]),
    ] {
        for (entry, (above, below)) in project(&set, &of(&point)).unwrap().iter().zip(nearest) {
            assert_agrees(entry, &Precise::of_fraction(&fraction(above, below), BITS));
        }
    }
}

#[test]
fn values_and_gradients_lie_in_their_enclosures_in_floats() {
    let mut atom = Atom::new(1.0)
        .xx([[1.0, -2.0], [-2.0, 0.5]])
        .xy([[0.3], [-1.0]])
        .x(&[1.0, 2.0]);
    for shape in Shape::ALL {
        atom = atom.coupling(-0.7, shape, &[0.4, -1.1], 0.2, &[0.9], -0.3);
    }
    let spline = Spline {
        knots: [-0.5, 0.25].into_iter().collect(),
        curvature: [1.0, -2.0, 0.5].into_iter().collect(),
    };
    atom.couplings
        .push(Term::new(0.6, spline, [&[1.0, 0.7], &[0.2]], [0.1, 1.0]));
    let atoms = [
        atom.penalty(1.3, Shape::Softplus, &[-0.6, 0.8], &[1.5], 0.1),
        Atom::new(3.0).y(&[2.0]),
    ];
    let problem = Problem::new(
        Set::ball(&[0.0, 0.0], 2.0),
        Set::ball(&[0.0], 1.0),
        0.25,
        atoms,
    )
    .unwrap();
    let mut mixture = Mixture::population(&problem);
    mixture.nu = 0.5.into();
    let objective = PreciseObjective::new(&problem, &[(0, 1.0), (1, 3.0)], BITS).unwrap();
    let objective = objective.regularized(&Precise::of(0.5, BITS));
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for _ in 0..50 {
        let z = [(); 3].map(|_| rng.random_range(-1.0..1.0));
        let (x, y) = (Ball::exact(&z[..2]), Ball::exact(&z[2..]));
        let value = objective.value(&of(&z));
        assert_agrees(
            &value,
            &Precise::of_interval(mixture.value(x, y), BITS).unwrap(),
        );
        for side in Side::BOTH {
            let floats = mixture.gradient(side, x, y);
            for (entry, float) in objective
                .gradient(side, &of(&z))
                .iter()
                .zip(floats.values())
            {
                assert_agrees(
                    entry,
                    &Precise::of_interval(Interval::around(*float, 1e-13), BITS).unwrap(),
                );
            }
        }
    }
}

#[test]
fn any_candidate_gives_an_enclosure_of_the_maximiser() {
    // For f = xy − 3y²/2 it is x/3, as far as Y allows.
    let segment = Set::between(&[-1.0], &[1.0]);
    let problem = Problem::new(Set::whole(1), segment, 3.0, [Atom::new(1.0).xy([[1.0]])]).unwrap();
    let objective = PreciseObjective::new(&problem, &[(0, 1.0)], BITS).unwrap();
    for (x, best) in [(1.0, fraction(1, 3)), (-7.0, fraction(-1, 1))] {
        let game = Game {
            objective: &objective,
            players: &[Side::Y],
            still: &of(&[x]),
        };
        let best = Precise::of_fraction(&best, BITS);
        assert_agrees(&game.certify(&[best.centered()]).unwrap()[0], &best);
        for candidate in [-5.0, -0.9, 0.0, 0.33, 1.0] {
            let off = (&game.certify(&of(&[candidate])).unwrap()[0] - &best).enclosure();
            assert!(off.lo() <= 0.0 && 0.0 <= off.hi(), "{x}, {candidate}");
        }
    }
    let flat = Game {
        objective: &objective,
        players: &[Side::X],
        still: &of(&[0.5]),
    };
    assert!(!flat.has_one_solution());
}

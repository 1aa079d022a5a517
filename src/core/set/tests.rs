use super::*;
use crate::dense;
use crate::enclosure::Vector;
use approx::assert_relative_eq;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn sets(dim: usize) -> [Set; 3] {
    let along = |f: fn(f64) -> f64| (0..dim).map(|i| f(i as f64)).collect::<Vec<_>>();
    [
        Set::ball(&along(f64::sin), 0.7),
        Set::between(&along(|i| -0.3 - i), &along(|i| 0.1 * i)),
        Set::simplex(dim),
    ]
}

/// p is the projection of v exactly when it is in the set and no q of the set has ⟨v − p, q − p⟩ >
/// 0.
#[test]
fn projections_meet_their_optimality_conditions() {
    let rng = &mut Pcg64Mcg::seed_from_u64(3);
    for round in 0..2000 {
        let dim = 1 + round % 9;
        let size = 10f64.powi(rng.random_range(-2..=8));
        let v: Vec<f64> = (0..dim)
            .map(|_| size * rng.random_range(-1.0..1.0))
            .collect();
        for set in sets(dim) {
            let p = set.enclose_projection(&Vector::new(&v));
            assert!(
                set.anchor(p.center()).shift < 1e-14,
                "{p:?} is outside {set:?}"
            );
            let normal = Vector::new(&v) - Vector::new(p.center());
            let gain = set.support(normal.center()).hi() - dense::dot(normal.center(), p.center());
            assert!(gain <= 1e-13 * size.max(1.0), "{set:?} {v:?} {gain}");
            assert!(p.radius() <= 1e-13 * size.max(1.0), "{set:?} {v:?} {p:?}");
        }
    }
}

#[test]
fn the_simplex_survives_huge_entries() {
    for (v, expected) in [
        ([1e17, 1e17, 0.0], [0.5, 0.5, 0.0]),
        ([136762051.0, 159594639.0, -1e90], [0.0, 1.0, 0.0]),
    ] {
        let mut point = v;
        Set::simplex(3).project(&mut point);
        assert_eq!(point, expected);
    }
}

#[test]
fn a_ball_projects_at_any_scale() {
    for size in [1e-200, 1.0, 1e99] {
        let mut point = [6.0 * size, 8.0 * size];
        Set::ball(&[0.0, 0.0], 5.0 * size).project(&mut point);
        assert_relative_eq!(point[0] / size, 3.0, epsilon = 1e-14);
    }
}

#[test]
fn an_enclosed_projection_covers_the_whole_ball() {
    let rng = &mut Pcg64Mcg::seed_from_u64(4);
    for set in sets(3) {
        for _ in 0..2000 {
            let center = [(); 3].map(|()| rng.random_range(-3.0..3.0));
            let radius = rng.random_range(0.0..1.0);
            let enclosure = set.enclose_projection(&Vector::ball(center[..].into(), radius));
            let mut point = center.map(|c| c + rng.random_range(-1.0..1.0));
            Set::ball(&center, 0.999 * radius).project(&mut point);
            set.project(&mut point);
            assert!(dense::distance(&point, enclosure.center()) <= enclosure.radius() + 1e-15);
        }
    }
}

#[test]
fn reach_is_exact_where_the_data_allow() {
    let reach = |set: Set| (set.max_norm(), set.max_square());
    assert_eq!(reach(Set::between(&[-3.0, 1.0], &[2.0, 4.0])), (5.0, 25.0));
    assert_eq!(reach(Set::ball(&[3.0, -4.0], 0.5)), (5.5, 30.25));
}

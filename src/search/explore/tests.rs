use super::inputs::retreat;
use super::moves::perturb;
use super::numbers::Freedom;
use super::problems::generate;
use super::random::{Random, Style};
use super::simplify::simpler;
use super::space::{Source, Space};
use minimax_check_core::expect::Sgda;
use minimax_check_core::objective::{Mixture, Problem};
use minimax_check_core::set::{Form, Set};
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Property;
use nalgebra::DMatrix;
use rand::SeedableRng;
use std::sync::Arc;

fn written(relation: &str) -> Property {
    Property::parse(&format!("claim typed\n{relation}"))
        .unwrap()
        .remove(0)
}

/// Random cases, with their parameters still as places, none of them extreme.
fn cases(space: &Space, count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| {
        let case = generate(space, &mut Random::seed_from_u64(seed), Style::Wide);
        std::iter::successors(Some(case), retreat).last().unwrap()
    })
}

#[test]
fn generated_problems_span_the_stated_range() {
    let space = Space::new(&written("norm(ystar(x)) <= norm(x2)"), Source::FAMILY).unwrap();
    let problems: Vec<_> = cases(&space, 3000).map(|case| case.problem).collect();
    let rotated = |problem: &&Arc<Problem>| {
        let dim = problem.y_set().dim();
        let quadratic = Mixture::population(problem).assemble();
        let values =
            DMatrix::from_column_slice(dim, dim, quadratic.parts().yy).symmetric_eigenvalues();
        quadratic.parts().yy.iter().all(|entry| *entry != 0.0)
            && values.max() > 100.0 * values.min()
    };
    assert!(4 * problems.iter().filter(rotated).count() >= problems.len());

    let any = |wanted: &dyn Fn(&Problem) -> bool| problems.iter().any(|problem| wanted(problem));
    let kappa = |problem: &Problem| problem.constants().L.hi() / problem.mu();
    assert!(any(&|it| kappa(it) == 1.0) && any(&|it| kappa(it) >= 1e6));
    assert!(any(&|it| it.constants().L.hi() < 1e-6) && any(&|it| it.constants().L.hi() > 1e6));
    for (dim_x, dim_y) in (1..=8).flat_map(|x| (1..=8).map(move |y| (x, y))) {
        assert!(any(
            &|it| (it.x_set().dim(), it.y_set().dim()) == (dim_x, dim_y)
        ));
    }
    let form = |set: &Set| std::mem::discriminant::<Form>(&set.0);
    let pairs: std::collections::HashSet<_> = problems
        .iter()
        .map(|it| (form(it.x_set()), form(it.y_set())))
        .collect();
    assert_eq!(pairs.len(), 9);
}

#[test]
fn every_edit_stays_inside_the_assumptions() {
    let claims = [
        written("norm(ystar_S(x) - ystar_S2(x)) <= G"),
        written("norm(prox(x) - prox_nu(x)) <= G"),
        Property::new("runs", |given| {
            let L = given.constants().L;
            let step = given.between("step", 0.0, 1.0 / L);
            let (x, y) = (given.x("x"), given.y("y"));
            let runs = given.runs(
                Sgda::decaying(step, step),
                &x,
                &y,
                given.draws("T"),
                given.sample_size("n"),
            );
            runs.argument_stability(1).at_most(L * given.kappa())
        }),
    ];
    for claim in claims {
        let space = Space::new(&claim, Source::FAMILY).unwrap();
        let rng = &mut Random::seed_from_u64(1);
        for mut case in cases(&space, 12) {
            let mut edited: Vec<_> = simpler(&space, &case).take(20).collect();
            for _ in 0..30 {
                case = perturb(&space, &case, Freedom::All, &[], rng).unwrap_or(case);
                edited.push(case.clone());
            }
            for case in edited {
                // What an edit kept of the bounds is what a reader of the file would derive.
                let afresh = Problem::from_data(case.problem().data().clone()).unwrap();
                assert_eq!(
                    format!("{:?}", case.problem().constants()),
                    format!("{:?}", afresh.constants())
                );
                let evaluation = claim.evaluate(&case, Default::default()).unwrap();
                // Very near its end, a range that depends on another may hold no float.
                assert!(
                    evaluation.reason.is_none() || retreat(&case).is_some(),
                    "{:?} {}",
                    evaluation.reason,
                    case.to_json()
                );
            }
        }
    }
}

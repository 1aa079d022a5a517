//! Own objectives, and the audit of what they declare.

use crate::check;
use minimax_check::{Atom, Case, Objective, Problem, Scalar, Set, Verdict};

/// f = −x²/2 + xy + ξy − y²/4 on [−1, 1]³, which has L = 1, μ = 1/2 and G = √10.25.
#[derive(Clone, Copy)]
struct Declaring([f64; 3]);

const HONEST: Declaring = Declaring([1.0, 0.5, 3.25]);

impl Objective for Declaring {
    fn name(&self) -> &str {
        "declaring"
    }
    fn x_set(&self) -> Set {
        Set::between(&[-1.0], &[1.0])
    }
    fn y_set(&self) -> Set {
        self.x_set()
    }
    fn xi_set(&self) -> Set {
        self.x_set()
    }
    fn L(&self) -> f64 {
        self.0[0]
    }
    fn mu(&self) -> f64 {
        self.0[1]
    }
    fn G(&self) -> f64 {
        self.0[2]
    }
    fn f<T: Scalar>(&self, x: &[T], y: &[T], xi: &[T]) -> T {
        -x[0].square() / 2.0 + (x[0] + xi[0]) * y[0] - y[0].square() / 4.0
    }
}

#[test]
fn an_own_objective_gives_the_quantities_of_its_built_in_twin() {
    let own = Problem::of(HONEST, [0.5, -0.25].map(|xi| Atom::new(1.0).xi(&[xi])));
    let twin = Problem::new(
        HONEST.x_set(),
        HONEST.y_set(),
        0.5,
        [0.5, -0.25].map(|xi| Atom::new(1.0).xx([[-1.0]]).xy([[1.0]]).y(&[xi])),
    );
    let [own, twin] = [own, twin].map(|problem| {
        let quantities = Case::new(problem.unwrap()).list("x", &[0.2]).with(|given| {
            let F = given.population();
            let x = given.x("x");
            [
                F.phi(&x),
                F.grad_phi(&x).norm(),
                F.regularized(0.3).y_star(&x).norm(),
                F.prox(0.9, &x).norm(),
                F.envelope(0.9, &x),
            ]
        });
        quantities.unwrap()
    });
    own.into_iter()
        .zip(twin)
        .for_each(|(own, twin)| assert!((own - twin).abs().hi() < 1e-12, "{own:?} {twin:?}"));
}

#[test]
fn a_wrong_declaration_is_reported_as_that() {
    for (declared, constant) in [
        ([0.95, 0.5, 3.25], "wrong L"),
        ([1.0, 0.55, 3.25], "wrong μ"),
        ([1.0, 0.5, 2.6], "wrong G"),
    ] {
        let message = check("maximizer-lipschitz")
            .objective(Declaring(declared))
            .verify()
            .unwrap_err()
            .to_string();
        assert!(message.contains(constant), "{message}");
    }
    let problem = Problem::of(Declaring([1.0, 1.0, 3.25]), [Atom::new(1.0).xi(&[0.0])]).unwrap();
    let case = Case::new(problem).list("x", &[0.0]).list("x2", &[0.25]);
    assert!(
        check("maximizer-lipschitz")
            .replay(&case)
            .unwrap_err()
            .to_string()
            .contains("wrong μ")
    );
}

#[test]
fn a_counterexample_on_an_own_objective_shrinks_and_replays() {
    let scaled = check("maximizer-stability").scale(0.25).objective(HONEST);
    let summary = scaled.verify().unwrap();
    let example = summary.counterexample.unwrap();
    assert!(
        summary.declared_constants && example.text.contains("declared: L = 1"),
        "{example}"
    );
    crate::assert_checkable_on_paper(&example);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("case.json");
    example.case.save(&path).unwrap();
    assert_eq!(
        scaled
            .replay(&Case::read_on(&path, HONEST).unwrap())
            .unwrap()
            .verdict,
        Verdict::Violated
    );
    assert!(
        Case::read(&path)
            .unwrap_err()
            .to_string()
            .contains("written in Rust")
    );
}

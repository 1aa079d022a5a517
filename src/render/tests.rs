use super::formula;
use super::notation::Notation;
use crate::{Atom, Case, Problem, Set, Shape};

const FILE: &str = include_str!("../../tests/suite/inner/terms.json");
const HUBER: &str = include_str!("../../tests/suite/inner/huber.json");

#[test]
fn an_objective_prints_as_its_formula() {
    let case = Case::parse(FILE.replace("-1e30", "-1").as_bytes()).unwrap();
    let (lines, _) = formula::objective(&case.problem, Notation::Text);
    assert_eq!(
        lines,
        [
            "f(x,y;ξ₀) = −x²/2 + xy/2 + y/3 + sin(x)·y − softplus(y) − y²/8",
            "f(x,y;ξ₁) = −y − y²/8"
        ]
    );
    let (lines, _) = formula::objective(&case.problem, Notation::Latex);
    assert_eq!(lines[1], r"f(x,y;\xi _{1}) = -y - \frac{y^2}{8}");
}

#[test]
fn latex_obeys_nothing_in_a_text() {
    assert_eq!(
        Notation::Latex.math("‖y*_S2‖ ≤ √(2G)"),
        r"\Vert y^*{}_{S_2}\Vert  \le  \sqrt{2G}"
    );
    for written in [
        Notation::Latex.words("\\input{a} $ % ^^5c é"),
        Notation::Latex.math("\\input{a} $ % ^^5c é"),
    ] {
        assert!(
            !written.contains(r"\input")
                && !written.contains("^^")
                && !written.contains(" %")
                && written.is_ascii(),
            "{written}"
        );
    }
}

#[test]
fn signs_and_factors_are_gathered() {
    let segment = Set::ball(&[0.0], 1.0);
    let atom = Atom::new(1.0)
        .coupling(-0.5, Shape::Sin, &[-2.0], 0.0, &[0.0], -1.0)
        .coupling(1.0, Shape::HalfSquare, &[-2.0], 0.0, &[-3.0], 0.0)
        .coupling(1.0, Shape::Tanh, &[-1.0], 1.0, &[-1.0], 2.0);
    let problem = Problem::new(segment.clone(), segment, 0.0, [atom]).unwrap();
    let (lines, _) = formula::objective(&problem, Notation::Text);
    assert_eq!(lines, ["f(x,y) = −sin(2x)/2 − 6x²·y + tanh(x − 1)(y − 2)"]);
}

#[test]
fn a_spline_prints_as_its_derivative() {
    let (lines, _) = formula::objective(
        &Case::parse(HUBER.as_bytes()).unwrap().problem,
        Notation::Text,
    );
    assert_eq!(
        lines,
        [
            "f(x,y) = y/2 − h(y)",
            "h′(y) = −1 for y < −1, y up to 1, and 1 above; h(0) = 0"
        ]
    );
}

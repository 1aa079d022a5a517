use super::{formula, latex};
use crate::{Atom, Case, Problem, Set, Shape};
use minimax_check_lang::text::Phrase;

fn text(problem: &Problem) -> Vec<String> {
    let lines = formula::objective(problem).lines;
    lines.into_iter().map(|it| it.text).collect()
}

fn set(phrase: Phrase) -> String {
    latex::pieces(&phrase.pieces)
}

const FILE: &str = include_str!("../../tests/suite/inner/terms.json");
const HUBER: &str = include_str!("../../tests/suite/inner/huber.json");

#[test]
fn an_objective_prints_as_its_formula() {
    let case = Case::parse(FILE.replace("-1e30", "-1").as_bytes()).unwrap();
    let lines = text(&case.problem);
    assert_eq!(
        lines,
        [
            "f(x,y;ξ₀) = −x²/2 + xy/2 + y/3 + sin(x)·y − softplus(y) − y²/8",
            "f(x,y;ξ₁) = −y − y²/8"
        ]
    );
    let second = set(formula::objective(&case.problem).lines.remove(1));
    assert_eq!(second, r"f(x, y; \xi _{1})=-y-\frac{y^{2}}{8}");
}

#[test]
fn latex_obeys_nothing_in_a_text() {
    assert_eq!(
        set("‖y*_S2‖ ≤ √(2G)".into()),
        r"\Vert y_{S_{2}}^{*}\Vert \le \sqrt{2G}"
    );
    for written in [
        set(Phrase::prose("\\input{a} $ % ^^5c é")),
        set("\\input{a} $ % ^^5c é".into()),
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
    let lines = text(&problem);
    assert_eq!(lines, ["f(x,y) = −sin(2x)/2 − 6x²·y + tanh(x − 1)(y − 2)"]);
}

#[test]
fn a_spline_prints_as_its_derivative() {
    let lines = text(&Case::parse(HUBER.as_bytes()).unwrap().problem);
    assert_eq!(
        lines,
        [
            "f(x,y) = y/2 − h(y)",
            "h′(y) = −1 for y < −1, y up to 1, and 1 above; h(0) = 0"
        ]
    );
}

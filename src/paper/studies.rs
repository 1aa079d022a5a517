//! The instances on which rates are measured.

use super::dimension;
use super::gaps::{envelope_gap, gradient_gap, uniform};
use minimax_check_core::enclosure::{Interval, Vector};
use minimax_check_core::error::Result;
use minimax_check_core::expect::{Runs, Sgda};
use minimax_check_core::objective::{Atom, Problem, Shape};
use minimax_check_core::set::Set;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::Given;

pub(super) struct Study {
    pub id: &'static str,
    pub quantity: &'static str,
    pub instance: &'static str,
    pub variable: &'static str,
    pub at: [f64; 4],
    /// Expected, and in the paper.
    pub slopes: [f64; 2],
    pub source: &'static str,
    pub points: Points,
}

/// Where the value at each point comes from.
pub(super) enum Points {
    Machinery {
        case: fn(f64) -> Result<Case>,
        measure: fn(&Given, f64) -> Interval,
    },
    ClosedForm(fn(f64) -> Interval),
}

/// A case on two segments, with equally likely atoms.
fn on_segments<const N: usize>(radii: [f64; 2], mu: f64, atoms: [Atom; N]) -> Result<Case> {
    let [x_set, y_set] = radii.map(|radius| Set::between(&[-radius], &[radius]));
    Problem::new(x_set, y_set, mu, atoms).map(Case::new)
}

const SIGNS: [f64; 2] = [1.0, -1.0];

const COUPLED: &str = "f = xy + ξy − y²/(2κ) with ξ = ±1, on |x| ≤ 1/κ and |y| ≤ 1";
const LINEAR: &str = "f = ξx with ξ = ±1, on |x| ≤ 1, from x = 0";

fn coupled(kappa: f64) -> Result<Case> {
    let atoms = SIGNS.map(|xi| Atom::new(1.0).xy([[1.0]]).y(&[xi]));
    on_segments([1.0 / kappa, 1.0], 1.0 / kappa, atoms)
}

fn linear(_: f64) -> Result<Case> {
    on_segments([1.0; 2], 0.0, SIGNS.map(|xi| Atom::new(1.0).x(&[xi])))
}

fn origin() -> Vector {
    Vector::new(&[0.0])
}

fn runs<'a>(given: &'a Given, step: f64, draws: f64, n: f64) -> Runs<'a> {
    given.runs(Sgda::constant(step, step), &origin(), &origin(), draws, n)
}

const DIMENSIONS: [f64; 4] = [64.0, 128.0, 256.0, 512.0];
const SIZES: [f64; 4] = [16.0, 64.0, 256.0, 1024.0];

pub(super) const STUDIES: [Study; 11] = [
    Study {
        id: "uniform-ncsc-n",
        quantity: "E sup ‖∇Φ_S − ∇Φ‖ at κ = 4",
        instance: COUPLED,
        variable: "n",
        at: SIZES,
        slopes: [-0.5; 2],
        source: "Theorem 3.1",
        points: Points::Machinery {
            case: |_| coupled(4.0),
            measure: |given, n| uniform(gradient_gap, given, n),
        },
    },
    Study {
        id: "uniform-ncsc-kappa",
        quantity: "E sup ‖∇Φ_S − ∇Φ‖ at n = 1024",
        instance: COUPLED,
        variable: "kappa",
        at: [1.0, 2.0, 4.0, 8.0],
        slopes: [1.0; 2],
        source: "Theorem 3.1",
        points: Points::Machinery {
            case: coupled,
            measure: |given, _| uniform(gradient_gap, given, 1024.0),
        },
    },
    Study {
        id: "uniform-ncc-n",
        quantity: "E sup ‖∇Φ_S^λ − ∇Φ^λ‖ at λ = 1/2",
        instance: "f = y(x²/2 + ξ) with ξ = ±1, on |x| ≤ 1 and 0 ≤ y ≤ 1",
        variable: "n",
        at: SIZES,
        slopes: [-0.25; 2],
        source: "Theorem 3.2",
        points: Points::Machinery {
            case: |_| {
                let [x_set, y_set] = [-1.0, 0.0].map(|lower| Set::between(&[lower], &[1.0]));
                let atom =
                    Atom::new(1.0).coupling(1.0, Shape::HalfSquare, &[1.0], 0.0, &[1.0], 0.0);
                Problem::new(x_set, y_set, 0.0, SIGNS.map(|xi| atom.clone().y(&[xi])))
                    .map(Case::new)
            },
            measure: |given, n| uniform(envelope_gap, given, n),
        },
    },
    Study {
        id: "regularized-maximizer-n",
        quantity: "E‖y*_S,ν − y*_ν‖ at ν = 1/√n",
        instance: "f = ξy with ξ = ±1, on |y| ≤ 1",
        variable: "n",
        at: SIZES,
        slopes: [0.0, -0.25],
        source: "§3.3",
        points: Points::Machinery {
            case: |_| on_segments([1.0; 2], 0.0, SIGNS.map(|xi| Atom::new(1.0).y(&[xi]))),
            measure: |given, n| {
                let nu = 1.0 / Interval::from(n).sqrt();
                let y = given.population().regularized(nu).y_star(&origin());
                given
                    .law(n, |S| S.regularized(nu).y_star(&origin()).dist(&y))
                    .mean()
            },
        },
    },
    Study {
        id: "regularization-gap-nu",
        quantity: "‖prox(x) − prox_ν(x)‖ at λ = 1/2",
        instance: "f = −x²/2 + √ν·xy on |x|, |y| ≤ 1, at x = √ν/2: the worst case for each ν",
        variable: "nu",
        at: [1.0 / 256.0, 1.0 / 64.0, 1.0 / 16.0, 0.25],
        slopes: [0.5; 2],
        source: "Lemma 3.1",
        points: Points::Machinery {
            case: |nu| {
                let atom = Atom::new(1.0).xx([[-1.0]]).xy([[nu.sqrt()]]);
                on_segments([1.0; 2], 0.0, [atom])
            },
            measure: |given, nu| {
                let F = given.population();
                let x = Vector::new(&[nu.sqrt() / 2.0]);
                F.prox(0.5, &x).dist(&F.regularized(nu).prox(0.5, &x))
            },
        },
    },
    Study {
        id: "maximizer-stability-n",
        quantity: "‖y*_S − y*_S2‖",
        instance: "f = ξy − y²/2 on |y| ≤ 1/n, with ξ = 1 replaced by −1 among zeros: the worst case for each n",
        variable: "n",
        at: SIZES,
        slopes: [-1.0; 2],
        source: "Lemma D.2",
        points: Points::Machinery {
            case: |n| {
                let atoms = [0.0, 1.0, -1.0].map(|xi| Atom::new(1.0).y(&[xi]));
                let case = on_segments([1.0, 1.0 / n], 1.0, atoms)?;
                let [S, S2] =
                    [1.0, 2.0].map(|atom| [vec![atom], vec![0.0; n as usize - 1]].concat());
                Ok(case.list("S", &S).list("S2", &S2))
            },
            measure: |given, _| {
                let S = given.dataset("S");
                S.y_star(&origin())
                    .dist(&given.neighbour("S2", &S).y_star(&origin()))
            },
        },
    },
    Study {
        id: "sgda-first-moment-n",
        quantity: "E‖x_T − x′_T‖ after one step of length 1",
        instance: LINEAR,
        variable: "n",
        at: SIZES,
        slopes: [-1.0; 2],
        source: "(113)",
        points: Points::Machinery {
            case: linear,
            measure: |given, n| runs(given, 1.0, 1.0, n).argument_stability(1),
        },
    },
    Study {
        id: "sgda-second-moment-n",
        quantity: "δ of Def. 4.2 after one step of length 1",
        instance: LINEAR,
        variable: "n",
        at: SIZES,
        slopes: [-0.5, -1.0],
        source: "Cor. F.2",
        points: Points::Machinery {
            case: linear,
            measure: |given, n| runs(given, 1.0, 1.0, n).argument_stability(2),
        },
    },
    Study {
        id: "sampling-stability-t",
        quantity: "δ of Def. 4.2 after T steps, at n = 256",
        instance: "f = ξx with ξ = ±1, on |x| ≤ 1, from x = 0, with steps of length 1/8",
        variable: "T",
        at: [1.0, 2.0, 4.0, 8.0],
        slopes: [0.5; 2],
        source: "(114)",
        points: Points::Machinery {
            case: linear,
            measure: |given, draws| runs(given, 0.125, draws, 256.0).argument_stability(2),
        },
    },
    Study {
        id: "uniform-ncsc-d",
        quantity: "E sup ‖∇Φ_S − ∇Φ‖ at κ = 4 and n = 16384",
        instance: "f = y(0.98x₀ + H) − y²/8, where H has a bump of random sign at each vertex of a cube",
        variable: "d",
        at: DIMENSIONS,
        slopes: [0.5; 2],
        source: "Theorem 3.1",
        points: Points::ClosedForm(|dim| dimension::gradient_gap(dim, 16384, 4.0)),
    },
    Study {
        id: "uniform-ncc-d",
        quantity: "a lower bound on E sup ‖∇Φ_S^λ − ∇Φ^λ‖ at λ = 1/2 and n = 16384",
        instance: "f = y(0.49x₀² + H) on 0 ≤ y ≤ 1, where H has a bump of random sign at each vertex of a cube",
        variable: "d",
        at: DIMENSIONS,
        slopes: [0.25; 2],
        source: "Theorem 3.2",
        points: Points::ClosedForm(|dim| dimension::envelope_gap(dim, 16384)),
    },
];

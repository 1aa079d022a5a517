//! Models with a weight for each row, an entropy, a whole space or a GAN's loss, against closed forms. And large
//! tables, whose batches and groups are held against their rows one by one.

use crate::cli::run_in;
use crate::{check, written};
use minimax_check::{Case, Check, Interval, Model, Outcome, Table, Vector};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const X: [f64; 2] = [0.5, -0.25];
const WEIGHTED: &str =
    "y in simplex(rows) \n let loss = softplus(dot(x, [a, b])) \n f = rows * y[row] * loss";

/// The columns a, b, and a group g from 1 to 3.
fn rows(count: usize) -> Vec<[f64; 3]> {
    let rng = &mut Pcg64Mcg::seed_from_u64(count as u64);
    let row = |index: usize| {
        [
            rng.random_range(-2.0..2.0),
            rng.random_range(-1.0..3.0),
            (1 + index % 3) as f64,
        ]
    };
    (0..count).map(row).collect()
}

fn parse(body: &str, rows: &[[f64; 3]]) -> Result<Model, minimax_check::Error> {
    let column = |(k, name)| (name, rows.iter().map(|it: &[f64; 3]| it[k]).collect());
    let table = Table::new(["a", "b", "g"].into_iter().enumerate().map(column));
    Model::parse(&format!("model m\n{body}"), Some(&table))
}

fn model(body: &str, rows: &[[f64; 3]]) -> Model {
    parse(body, rows).unwrap_or_else(|error| panic!("{error}"))
}

fn margins(rows: &[[f64; 3]]) -> Vec<f64> {
    rows.iter().map(|it| X[0] * it[0] + X[1] * it[1]).collect()
}

fn losses(rows: &[[f64; 3]]) -> Vec<f64> {
    margins(rows).iter().map(|it| it.exp().ln_1p()).collect()
}

/// Φ, y* and ∇Φ at `X`.
fn solved(model: &Model) -> (Interval, Vector, Vector) {
    let found = Case::new(model.problem().clone())
        .list("x", &X)
        .with(|given| {
            let (F, x) = (given.population(), given.x("x"));
            let found = (F.phi(&x), F.y_star(&x), F.grad_phi(&x));
            assert!(given.is_accurate());
            found
        });
    found.unwrap()
}

/// The closed forms are in floats, and may err by 1e-12 themselves.
#[track_caller]
fn assert_holds(enclosure: Interval, value: f64) {
    assert!(
        enclosure.lo() - 1e-12 <= value && value <= enclosure.hi() + 1e-12,
        "{enclosure:?} {value}"
    );
    assert!(enclosure.hi() - enclosure.lo() < 1e-8, "{enclosure:?}");
}

#[track_caller]
fn assert_surrounds(ball: &Vector, point: &[f64]) {
    assert!(
        ball.dist(&Vector::new(point)).lo() <= 1e-12 && ball.radius() < 1e-6,
        "{}",
        ball.radius()
    );
}

/// τ·log Σ exp(a/τ), and the softmax.
fn softmax(a: &[f64], tau: f64) -> (f64, Vec<f64>) {
    let top = a.iter().copied().fold(f64::MIN, f64::max);
    let terms = Vec::from_iter(a.iter().map(|it| ((it - top) / tau).exp()));
    let sum: f64 = terms.iter().sum();
    (
        top + tau * sum.ln(),
        terms.iter().map(|it| it / sum).collect(),
    )
}

#[test]
fn a_kl_term_gives_a_softmax_however_it_is_written() {
    let terms = [
        "+ tau * (entropy(y) - log(rows))",
        "- tau * dot(y, log(rows * y))",
        "- sum(log(y) * y) * tau - tau * log(rows)",
    ];
    // The least τ leaves most weights below the least float.
    for (count, tau) in [
        (12, 0.5),
        (12, 1.0 / 4096.0),
        (2000, 0.5),
        (2000, 1.0 / 4096.0),
    ] {
        let rows = rows(count);
        let (value, y) = softmax(&losses(&rows), tau);
        let pulls = Vec::from_iter(
            margins(&rows)
                .iter()
                .zip(&y)
                .map(|(t, y)| y / (1.0 + (-t).exp())),
        );
        let gradient = [0, 1].map(|k| {
            rows.iter()
                .zip(&pulls)
                .map(|(row, pull)| row[k] * pull)
                .sum()
        });
        for term in terms {
            let model = model(
                &format!("x in R^2 \n let tau = {tau} \n {WEIGHTED} {term}"),
                &rows,
            );
            let (phi, y_star, grad_phi) = solved(&model);
            assert_holds(phi, value - tau * (count as f64).ln());
            assert!(y_star.dist(&Vector::new(&y)).lo() <= 1e-12 && y_star.radius() < 1e-7);
            assert!(
                grad_phi.dist(&Vector::new(&gradient)).lo() <= 1e-12 && grad_phi.radius() < 1e-3
            );
            assert_eq!(model.problem().constants().mu, tau.into());
        }
    }
}

#[test]
fn an_entropy_beside_a_square_has_the_maximum_of_a_fine_grid() {
    let model = model(
        "x in ball(2, 1) \n y in simplex(2) \n f = y[1] * x[1] - 3 * y[1]^2 + entropy(y) / 4",
        &rows(3),
    );
    let F = |t: f64| t * X[0] - 3.0 * t * t - (t * t.ln() + (1.0 - t) * (1.0 - t).ln()) / 4.0;
    let best = (1..2_000_000)
        .map(|it| F(f64::from(it) / 2e6))
        .fold(f64::MIN, f64::max);
    assert_holds(solved(&model).0, best);
}

#[test]
fn a_steep_coupling_beside_an_entropy_is_solved() {
    let f = "y[1] / 2 + entropy(y) / 100 - 10000 * (y[1] - y[2] - 0.3)^2";
    let (_, y, _) = solved(&model(
        &format!("x in ball(2, 1) \n y in simplex(3) \n f = {f}"),
        &rows(3),
    ));
    // The conditions of optimality: log(y₁y₂/y₃²) = 50, and log(y₁/y₂) = 50 + 4·10⁶·(0.3 − y₁ + y₂).
    let &[a, b, c] = y.center() else { panic!() };
    assert!(
        ((a * b / (c * c)).ln() - 50.0).abs() < 1e-6
            && ((a / b).ln() - 50.0 - 4e6 * (0.3 - a + b)).abs() < 1e-6
    );
    assert!(y.radius() < 1e-7);
}

#[test]
fn a_floor_that_no_weight_reaches_changes_nothing() {
    let rows = rows(3000);
    let body = "x in ball(2, 1) \n y in simplex(rows) \n let w = 0.01 / rows + 0.99 * y \n \
                f = rows * w[row] * softplus(dot(x, [a, b])) + entropy(w) / 2";
    let model = model(body, &rows);
    assert_holds(solved(&model).0, softmax(&losses(&rows), 0.5).0);
    assert!(model.problem().constants().G.is_defined());
}

#[test]
fn many_weights_with_a_square_have_a_projection_and_constants() {
    for count in [100, 1000] {
        let (rows, n) = (rows(count), count as f64);
        let model = model(
            &format!("x in ball(2, 1) \n {WEIGHTED} - 10 * norm(rows * y - 1)^2 / rows"),
            &rows,
        );
        // The penalty keeps all weights positive.
        let losses = losses(&rows);
        let mean = losses.iter().sum::<f64>() / n;
        let y = Vec::from_iter(losses.iter().map(|it| (1.0 + (it - mean) / 20.0) / n));
        let (phi, y_star, _) = solved(&model);
        assert_holds(
            phi,
            mean + losses.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / n / 40.0,
        );
        assert_surrounds(&y_star, &y);
        let constants = model.problem().constants();
        assert!((constants.mu.lo() / (20.0 * n) - 1.0).abs() < 1e-9 && constants.G.is_defined());
        assert!((constants.L.hi() / (20.0 * n) - 1.0).abs() < 1e-9);
        for id in ["assumption-smooth", "assumption-bounded", "prox-lipschitz"] {
            let summary = check(id).model(&model).cases(4).search(0).verify().unwrap();
            assert!(
                summary.cases > 0 && summary.counterexample.is_none() && summary.undecided == 0,
                "{id}"
            );
        }
    }
}

#[test]
fn a_claim_that_needs_a_missing_constant_is_skipped_with_the_reason() {
    let rows = rows(6);
    let entropic = model(
        "x in ball(2, 1) \n y in simplex(3) \n f = y[g] * softplus(dot(x, [a, b])) + entropy(y)",
        &rows,
    );
    let whole = "x in R^2 \n y in simplex(3) \n f = -norm(y)^2 + y[g] *";
    let smooth = model(&format!("{whole} softplus(dot(x, [a, b]))"), &rows);
    let steep = model(&format!("{whole} dot(x, [a, b])^2"), &rows);
    let reason = |model: &Model, claim: &str| {
        let summary = Check::new(&written(claim))
            .model(model)
            .cases(16)
            .search(0)
            .verify()
            .unwrap();
        assert!(summary.counterexample.is_none());
        summary.doubt.unwrap_or_default()
    };
    for constant in ["L", "ell", "L_xx", "G", "kappa", "norm(prox(x))"] {
        assert!(
            reason(&entropic, &format!("0 <= {constant}")).contains("edge of the simplex"),
            "{constant}"
        );
        assert!(
            reason(&steep, &format!("0 <= {constant}")).contains("whole space"),
            "{constant}"
        );
    }
    assert_eq!(reason(&smooth, "0 <= L + norm(prox(x))"), "");
    assert!(reason(&smooth, "0 <= G").contains("whole space"));
    assert!(reason(&smooth, "norm(grad_x(x, y)) <= G").contains("itself is proved"));
    assert!(!reason(&smooth, "1 <= G").contains("itself is proved"));
    for model in [&entropic, &smooth, &steep] {
        assert!(model.caveat().is_some());
        assert_eq!(reason(model, "F(x, y) <= Phi(x)"), "");
        let nets = check("net-reduction")
            .model(model)
            .cases(2)
            .search(0)
            .verify()
            .unwrap();
        assert_eq!(nets.outcome, Outcome::Undecided);
    }
}

#[test]
fn a_floor_under_the_weights_gives_an_L() {
    let body = "x in ball(2, 1) \n y in simplex(3) \n let w = 1/8 + 5/8 * y \n f = entropy(w)";
    let constants = model(body, &rows(3)).problem().constants();
    // The curvature is (5/8)²/w, for w from 1/8 to 3/4.
    assert!((25.0 / 8.0..25.5 / 8.0).contains(&constants.L.hi()));
    assert!((24.5 / 48.0..=25.0 / 48.0).contains(&constants.mu.lo()));
}

#[test]
fn what_cannot_be_treated_is_refused_with_its_cause() {
    let simplex = "x in ball(2, 1) \n y in simplex(3) \n f =";
    let many = "x in ball(2, 1) \n y in simplex(rows) \n f =";
    let refused = [
        (format!("{simplex} -entropy(y)"), "entropy is not smooth"),
        (format!("{simplex} a * entropy(y)"), "entropy is not smooth"),
        (
            format!("{simplex} x[1] * entropy(y)"),
            "entropy is not smooth",
        ),
        (
            format!("{simplex} entropy(y) + entropy(y[1])"),
            "entropy is not smooth",
        ),
        (format!("{simplex} entropy(y) + norm(y)^2"), "concave in y"),
        (
            format!("{simplex} entropy(y) \n declare L = 9"),
            "cannot be audited",
        ),
        (
            "x in R^2 \n y in box(2, 0, 1) \n f = entropy(y)".into(),
            "entropy is not smooth",
        ),
        (
            "x in R^2 \n y in simplex(3) \n f = log(2 + x[1])".into(),
            "undefined",
        ),
        (
            "x in R^2 \n y in simplex(3) \n f = x[1] * norm(y)^2".into(),
            "concave in y",
        ),
        (format!("{many} a * y[g]"), "`y[row]`, and no more"),
        (format!("{many} a * y[row + 1]"), "`y[row]`, and no more"),
        (format!("{many} y[row]^2"), "concave in y"),
        (format!("{many} -y[row] * log(y[row] / g)"), "KL divergence"),
    ];
    for (body, cause) in refused {
        let error = parse(&body, &rows(600)).expect_err(&body).to_string();
        assert!(error.contains(cause), "{body}: {error}");
    }
    // A column beside all of y could be read as a vector, however few the rows are.
    assert!(parse(&format!("{many} -norm(y - a)^2"), &rows(5)).is_err());
}

#[test]
fn a_column_that_hides_the_weights_of_the_rows_is_named() {
    let text = format!("model m \n x in ball(2, 1) \n {WEIGHTED}");
    for (column, word) in [("row", "`row`"), ("Rows", "`rows`")] {
        let table = Table::parse(format!("a,b,{column}\n1,0,1\n3,1,2\n").as_bytes()).unwrap();
        let error = Model::parse(&text, Some(&table)).unwrap_err().to_string();
        assert!(error.contains(&format!("a column {word}")), "{error}");
    }
}

#[test]
fn a_saved_case_says_that_its_model_breaks_the_assumption() {
    let folder = tempfile::tempdir().unwrap();
    for (body, is_broken) in [
        (format!("x in ball(2, 1) \n {WEIGHTED} + entropy(y)"), true),
        (
            format!("x in R^2 \n {WEIGHTED}").replace("rows * y[row] * loss", "loss - norm(y)^2"),
            true,
        ),
        (format!("x in ball(2, 1) \n {WEIGHTED}"), false),
    ] {
        let check = Check::new(&written("Phi(x) + 1 <= Phi(x)")).model(&model(&body, &rows(4)));
        let example = check
            .cases(4)
            .search(0)
            .verify()
            .unwrap()
            .counterexample
            .unwrap();
        example.case.save(folder.path().join("case.json")).unwrap();
        for command in [
            "replay",
            "replay --latex",
            "replay --json",
            "eval",
            "eval --json",
        ] {
            let (status, text, _) = run_in(folder.path(), &format!("{command} case.json"), "");
            assert!(status <= 1, "{command}");
            // What LaTeX does not typeset is no warning.
            let says_so = |line: &str| line.contains("2.1 does not hold") && !line.starts_with('%');
            assert_eq!(text.lines().any(says_so), is_broken, "{command}: {text}");
        }
    }
}

#[test]
fn a_column_named_row_keeps_its_meaning() {
    let phi = |csv: &str| {
        let text = "model m \n x in ball(2, 1) \n y in ball(1, 1) \n f = a * row + rows - y^2";
        solved(&Model::parse(text, Some(&Table::parse(csv.as_bytes()).unwrap())).unwrap()).0
    };
    assert_holds(phi("A title\na,b\n1,0\n\n3,0\n"), 5.5);
    assert_holds(phi("a,Row\n1,10\n3,20\n"), 37.0);
    assert_holds(phi("a,row,rows\n1,10,0\n3,20,0\n"), 35.0);
}

#[test]
fn a_concave_function_of_what_is_linear_in_y_is_concave() {
    let gan = "x in box(2, -1, 1) \n y in ball(3, 1) \n let t = x[1] + x[2] * b \n \
               f = log(sigmoid(dot(y, [1, a, a^2]))) + log(1 - sigmoid(dot(y, [1, t, t^2])))";
    for (penalty, mu) in [("", 0.0), ("- norm(y)^2", 2.0)] {
        let model = model(&format!("{gan} {penalty}"), &rows(5));
        assert_eq!(model.problem().constants().mu, mu.into());
        for id in [
            "assumption-smooth",
            "assumption-concave",
            "assumption-bounded",
        ] {
            let summary = check(id)
                .model(&model)
                .cases(64)
                .search(500)
                .verify()
                .unwrap();
            assert!(summary.counterexample.is_none(), "{id}");
        }
    }
    assert!(parse(&gan.replace("+ log(1", "- log(1"), &rows(5)).is_err());
}

#[test]
fn a_large_table_agrees_with_its_rows_one_by_one() {
    let rows = rows(5003);
    let model = model(
        "x in ball(2, 1) \n y in simplex(3) \n f = y[g] * softplus(dot(x, [a, b])) - norm(y)^2",
        &rows,
    );
    let n = rows.len() as f64;
    let mut groups = [0.0; 3];
    for (row, loss) in rows.iter().zip(losses(&rows)) {
        groups[row[2] as usize - 1] += loss / n;
    }
    let mean = groups.iter().sum::<f64>() / 3.0;
    let y = groups.map(|it| 1.0 / 3.0 + (it - mean) / 2.0);
    let pull = |k: usize| {
        let terms = rows.iter().zip(margins(&rows));
        terms
            .map(|(row, t)| y[row[2] as usize - 1] * row[k] / (1.0 + (-t).exp()) / n)
            .sum()
    };
    let (phi, y_star, grad_phi) = solved(&model);
    assert_holds(phi, (0..3).map(|k| y[k] * (groups[k] - y[k])).sum());
    assert_surrounds(&y_star, &y);
    assert_surrounds(&grad_phi, &[pull(0), pull(1)]);

    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| solved(&model).0)
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn groups_of_rows_lose_no_row_and_little_of_the_constants() {
    let mut rows = rows(6000);
    rows[4321] = [3.0, 4.0, 2.0];
    // So many dimensions leave σ no matrices, with which no rows are grouped.
    let body = "x in ball(24, 1) \n y in simplex(3) \n f = y[g] * softplus(dot(x[1..2], [a, b]))";
    let large = model(body, &rows);
    let [whole, alone] =
        [&large, &model(body, &rows[4321..4322])].map(|it| it.problem().constants());
    assert!((1.0..1.01).contains(&(whole.L.hi() / 6.25)), "{whole:?}");
    assert!((0.99..1.01).contains(&(whole.G.hi() / alone.G.hi())));

    let sigma = |model: &Model| {
        Case::new(model.problem().clone())
            .with(|given| given.sigma().hi())
            .unwrap()
    };
    let gradients = rows.iter().map(|it| gradient_at_a_corner(*it));
    let (sum, squares) = gradients.fold(([0.0; 5], 0.0), |(sum, squares): ([f64; 5], f64), it| {
        (
            std::array::from_fn(|k| sum[k] + it[k] / 6000.0),
            squares + it.iter().map(|it| it * it).sum::<f64>() / 6000.0,
        )
    });
    let at_a_point = (squares - sum.iter().map(|it| it * it).sum::<f64>()).sqrt();
    assert!((at_a_point..3.0 * at_a_point).contains(&sigma(&large)));

    rows[17][2] = 4.0;
    assert!(
        parse(body, &rows)
            .unwrap_err()
            .to_string()
            .contains("row 18: this index is 4")
    );
}

/// The gradient of a row at x = (0, 1, 0, …) and y = (1, 0, 0).
fn gradient_at_a_corner([a, b, g]: [f64; 3]) -> [f64; 5] {
    let pull = f64::from(g == 1.0) / (1.0 + (-b).exp());
    let mut gradient = [pull * a, pull * b, 0.0, 0.0, 0.0];
    gradient[1 + g as usize] = b.exp().ln_1p();
    gradient
}

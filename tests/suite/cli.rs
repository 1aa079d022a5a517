//! The program: its JSON, its exit statuses, and its behaviour in a shell.

use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_minimax-check");

fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(PROGRAM);
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, standard output and standard error.
pub fn run_in(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = start(folder, arguments);
    // A program that refuses its arguments never reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn run(arguments: &str, input: &str) -> (i32, String, String) {
    run_in(Path::new("."), arguments, input)
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json"), "").1).unwrap()
}

#[test]
fn prove_saves_a_proof_and_checks_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let status = |arguments| run_in(folder.path(), arguments, "").0;
    assert_eq!(
        status("prove danskin near-stationarity-printed --save proofs"),
        0
    );
    assert_eq!(status("prove danskin --scale 0.999999999"), 3);
    assert_eq!(status("prove mcdiarmid"), 3);
    assert_eq!(status("prove --check proofs/danskin.proof.json"), 0);
    assert_eq!(
        status("prove --check proofs/near-stationarity-printed.proof.json"),
        2
    );

    let file = std::fs::read_to_string(folder.path().join("proofs/danskin.proof.json")).unwrap();
    let check = |file: &str| run("prove --check -", file);
    assert_eq!(check(&file.replace("(1 + kappa)", "kappa")).0, 1);
    assert_eq!(
        check(&file.replace("\"weight\": \"", "\"weight\": \"1/0 + ")).0,
        1
    );
    assert!(check(&file[..file.len() / 2]).2.contains("no proof file"));

    let proof = &json("prove danskin")["claims"][0];
    assert_eq!(proof["result"], "proved");
    assert!(
        proof["reason"].is_null() && proof["hypotheses"].is_array() && proof["latex"].is_string()
    );
    assert_eq!(
        json("verify danskin --search 0")["claims"][0]["outcome"],
        "proved"
    );
}

#[test]
fn json_has_the_documented_fields() {
    let example = ["case", "lhs", "rhs", "text"];
    let counts = [
        "id",
        "expect",
        "cases",
        "holds",
        "tight",
        "undecided",
        "violated",
        "skipped",
        "max_ratio",
        "coverage",
    ];
    let view = ["phi", "envelope", "y_star", "grad_phi", "prox"];
    let expected: [(&str, &str, &[&str]); 10] = [
        (
            "list",
            "/claims/0",
            &["id", "source", "statement", "expect"],
        ),
        ("verify danskin --cases 9 --search 0", "/claims/0", &counts),
        (
            "verify near-stationarity-printed --cases 1",
            "/claims/0/counterexample",
            &example,
        ),
        (
            "tighten danskin --search 99",
            "/claims/0",
            &["id", "evaluations", "ratio", "best"],
        ),
        (
            "replay examples/problem.json regularization-gap",
            "",
            &["verdict", "lhs", "rhs"],
        ),
        (
            "eval examples/problem.json",
            "/constants",
            &["L", "mu", "G", "D_X", "D_Y"],
        ),
        ("eval examples/problem.json", "/empirical", &view),
        (
            "eval examples/problem.json",
            "/regularized/prox",
            &["center", "radius"],
        ),
        (
            "sample-size --epsilon 1 --dim 1 --L 1 --mu 0 --G 1 --D-X 1 --D-Y 1",
            "",
            &["n"],
        ),
        (
            "rates sgda-first-moment-n",
            "/studies/0",
            &["id", "variable", "points", "slope", "expected_slope"],
        ),
    ];
    for (arguments, pointer, fields) in expected {
        let output = json(arguments);
        fields.iter().for_each(|field| {
            assert!(
                !output.pointer(pointer).unwrap()[field].is_null(),
                "{arguments}: {field}"
            )
        });
    }
}

#[test]
fn exit_statuses_tell_the_outcomes_apart() {
    let outcomes = [
        (
            "verify danskin prox-stability-printed --cases 50 --search 0",
            "",
            0,
            "",
        ),
        ("verify danskin --scale 0.1 --search 0", "", 1, ""),
        (
            "verify joint-weak-convexity-printed --scale 3 --search 500",
            "",
            1,
            "",
        ),
        (
            "verify --file - --search 0",
            "claim a\n 1 / (L - L) <= 1",
            3,
            "undefined",
        ),
        (
            "verify --file - --search 0",
            "claim a\n assume L < 0\n 0 <= 1",
            3,
            "no case meets",
        ),
        ("verify --file -", "claim a\n mu <= L 2", 2, "`2 * L`"),
        ("verify dansking", "", 2, "did you mean `danskin`?"),
        ("verify danskin --scale NaN", "", 2, "`scale` is NaN"),
        (
            "verify danskin --cases 0 --search 0",
            "",
            2,
            "nothing to run",
        ),
        ("verify --threads 0", "", 2, "--threads"),
        ("rates uniform", "", 2, "unknown study"),
        ("eval no-such-file.json", "", 2, "no-such-file.json"),
        ("eval -", "{\"format\": 1,", 2, "cut short"),
        ("replay examples/problem.json", "", 2, "no `claim`"),
        (
            "replay examples/problem.json danskin",
            "",
            2,
            "`x2` is missing",
        ),
        (
            "sample-size --epsilon 1 --dim 1 --L 1 --mu -1 --G 1 --D-X 1 --D-Y 1",
            "",
            2,
            "`mu` is -1",
        ),
    ];
    for (arguments, input, status, cause) in outcomes {
        let (found, _, errors) = run(arguments, input);
        assert!(
            found == status && errors.contains(cause),
            "{arguments}: {found} {errors}"
        );
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for command in [
        "verify prox-lipschitz excess-value --cases 200 --search 500 --scale 0.9",
        "tighten regularization-gap --search 12000",
    ] {
        let with = |flags: &str| run(&format!("{command} --json {flags}"), "").1;
        assert_eq!(with("--seed 3 --threads 1"), with("--seed 3 --threads 2"));
        assert_ne!(
            with("--seed 3").replace("\"seed\":3", ""),
            with("--seed 4").replace("\"seed\":4", "")
        );
    }
}

#[test]
fn a_saved_counterexample_replays_alone() {
    let folder = tempfile::tempdir().unwrap();
    let claim = "claim mine # a comment\n ‖prox(x) − prox(x2)‖ ≤ ‖x − x2‖";
    assert_eq!(
        run_in(folder.path(), "verify --file - --save found", claim).0,
        1
    );
    let (status, text, _) = run_in(folder.path(), "replay found/mine.json", "");
    assert!(
        status == 1 && text.ends_with("verdict: violated\n"),
        "{text}"
    );
    assert_eq!(
        run_in(folder.path(), "replay found/mine.json prox-lipschitz", "").0,
        0
    );
    let latex = run_in(folder.path(), "replay found/mine.json --latex", "").1;
    assert!(
        latex.contains(r"\begin{array}")
            && latex
                .lines()
                .all(|line| line.is_ascii() || line.starts_with('%')),
        "{latex}"
    );
}

#[test]
fn a_report_on_own_claims_is_one_page_without_network() {
    let folder = tempfile::tempdir().unwrap();
    let claims =
        "claim holds\n mu <= L\nclaim fails\n assume n < 5\n norm(ystar_S(x)) <= sqrt(D_Y) / 2";
    assert_eq!(
        run_in(
            folder.path(),
            "report --file - --out page --cases 50 --search 200",
            claims
        )
        .0,
        1
    );
    assert_eq!(
        std::fs::read_dir(folder.path().join("page"))
            .unwrap()
            .count(),
        1
    );
    let page = std::fs::read_to_string(folder.path().join("page/index.html")).unwrap();
    assert!(
        page.contains("<svg")
            && page.contains("assume n &#60; 5")
            && page.contains("Refuted claims")
            && page.contains("--seed 0")
    );
    assert!(!page.contains("src=") && !page.contains("href=\"http") && !page.contains("<script"));
}

#[test]
fn every_command_has_an_example_and_a_pipe_gets_plain_text() {
    for command in [
        "list",
        "verify",
        "tighten",
        "replay",
        "eval",
        "sample-size",
        "rates",
        "report",
    ] {
        let (status, help, _) = run(&format!("{command} --help"), "");
        assert!(
            status == 0
                && help.contains(&format!("minimax-check {command}"))
                && help.contains("Example:")
                && !help.contains('\u{1b}')
        );
    }
    let (_, text, errors) = run("verify danskin", "");
    assert!(!text.contains(['\u{1b}', '\r']) && errors.is_empty());
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child = start(Path::new("."), "list --file -");
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"claim a\n mu <= L")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_is_known() {
    let child = start(
        Path::new("."),
        "verify danskin --cases 1000000000000 --json",
    );
    // The handler is in place once the kernel lists SIGINT, bit 1, among the signals that are
    // caught.
    let caught = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status
            .lines()
            .filter_map(|line| line.strip_prefix("SigCgt:"))
            .any(|mask| u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0)
    };
    while !caught() {
        std::thread::yield_now();
    }
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["interrupted"],
        true
    );
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_mode_and_follows_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.json");
    let link = folder.path().join("found/a.json");
    std::fs::create_dir(folder.path().join("found")).unwrap();
    symlink("../kept.json", &link).unwrap();
    for _ in ["a link that leads nowhere yet", "a file of mode 600"] {
        assert_eq!(
            run_in(
                folder.path(),
                "verify --file - --save found",
                "claim a\n L <= 0"
            )
            .0,
            1
        );
        assert!(
            link.is_symlink()
                && std::fs::read_to_string(&kept)
                    .unwrap()
                    .contains("claim_text")
        );
        std::fs::write(&kept, "").unwrap();
        std::fs::set_permissions(&kept, PermissionsExt::from_mode(0o600)).unwrap();
    }
    run_in(
        folder.path(),
        "verify --file - --save found",
        "claim a\n L <= 0",
    );
    assert_eq!(kept.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn no_character_of_a_path_leaves_its_latex_comment() {
    let folder = tempfile::tempdir().unwrap();
    let text = run_in(
        folder.path(),
        "verify --file - --latex --save a\r\\bye\u{1b}\n\\[\n\\bye",
        "claim a\n L <= 0",
    )
    .1;
    assert!(
        !text.contains(['\r', '\u{1b}'])
            && !text.contains("\\bye")
            && text.contains(r"$'a\x0d\x5cbye"),
        "{text}"
    );
}

#[test]
fn a_misreading_is_shown_apart_from_a_false_step() {
    let (status, text, _) = run(
        "verify near-stationarity-printed envelope-gap-printed --cases 1",
        "",
    );
    let (errors, misreadings) = text.split_once("Why a definition matters").unwrap();
    assert!(
        status == 0
            && !errors.contains("near-stationarity")
            && misreadings.contains("1 misreading"),
        "{text}"
    );
}

#[test]
fn a_model_is_evaluated_at_the_inputs_of_a_file_with_no_problem() {
    let eval = "eval - --model examples/models/fair-logistic.txt --json";
    let (status, output, _) = run(eval, r#"{"format": 1, "inputs": {"x": [0, 0, 0]}}"#);
    assert_eq!(status, 0);
    let output: Value = serde_json::from_str(&output).unwrap();
    // Every loss is log 2 there, so Φ is at least F at the centre of Y, and at most log 2.
    let phi = output["population"]["phi"][0].as_f64().unwrap();
    assert!((2f64.ln() / 2.0 - 0.026..2f64.ln()).contains(&phi), "{phi}");
    let (status, _, error) = run(eval, r#"{"format": 99, "inputs": {}}"#);
    assert!(status == 2 && error.contains("newer"), "{error}");
}

#[test]
fn an_undecided_case_is_not_one_on_which_a_claim_held() {
    let claim = "claim c \n for T in 0..3 \n norm(x) <= 1 / T^2 + sqrt(D_X)";
    let mut runs = (0..40).map(|seed| {
        let command = format!("verify --file - --cases 4 --search 0 --seed {seed}");
        let json = run(&format!("{command} --json"), claim).1;
        (command, serde_json::from_str::<Value>(&json).unwrap())
    });
    let (command, _) = runs.find(|it| it.1["claims"][0]["undecided"] == 1).unwrap();
    let output = run(&command, claim).1;
    assert!(output.contains("held on 3 cases"), "{output}");
}

#[test]
fn a_gap_that_may_be_zero_has_no_slope() {
    let model = "model flat \n x in ball(1, 1) \n y in ball(1, 1) \n f = age + x * y - y^2";
    let output = run("rates --model - --data examples/models/patients.csv", model).1;
    assert!(output.contains("no slope"), "{output}");
}

#[test]
fn the_reasons_of_a_proof_have_their_formulas_set_as_mathematics() {
    let latex = run("prove maximizer-concentration --latex", "").1;
    assert!(
        latex.contains("Since $F") && !latex.contains(r"\_"),
        "{latex}"
    );
}

use super::case;
use minimax_check_eval::case::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FILE: &str = include_str!("terms.json");

#[test]
fn files_as_people_save_them_read_alike() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let reordered = FILE
        .replace("\"format\": 1,", "")
        .replace("[1, 1, 1]}", "[1, 1, 1]}, \"format\": 1.0");
    let fractions = FILE
        .replace("0.3333333333333333", "\"1/3\"")
        .replace("0.25", "\" 0.5 / 2 \"")
        .replace("[-1]", "[\"−1\"]");
    let variants = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        reordered.into(),
        fractions.into(),
    ];
    for bytes in variants {
        assert_eq!(
            Case::parse(&bytes),
            Case::parse(FILE.as_bytes()).map_err(|error| panic!("{error}"))
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_field_or_line() {
    let long = format!("[{}0]", "0,".repeat(600));
    let faults = [
        ("\"mu\"", "\"my\"", "Did you mean `mu`?"),
        (
            "\"mu\": 0.25",
            "\"mu\": 0.25, \"mu\": 1",
            "duplicate field `mu` at line 7",
        ),
        (
            "\"x\": [0.5]",
            "\"x\": [0.5], \"x\": [1]",
            "duplicate field `x`",
        ),
        (
            "\"format\": 1",
            "\"format\": 4, \"new\": {}",
            "`format` is 4",
        ),
        ("0.25", "\"1/0\"", "problem.mu: \"1/0\" is not a number"),
        ("0.25", "\"NaN\"", "problem.mu: NaN is refused"),
        ("0.25", "NaN", "must be finite"),
        ("0.25", "1/4", "in quotes"),
        ("0.25,", "0.25, // μ", "no comments"),
        ("-1e30", "1e101", "problem.atoms[1].y[0]: 1e101 is refused"),
        ("[[0.5]]", "[[0.5, 1]]", "atoms[0]: `xy` is 1 by 2"),
        (
            "\"softplus\"",
            "\"softmax\"",
            "penalties[0].shape: unknown variant `softmax`",
        ),
        (
            "\"v\": [1], \"c\": 0}",
            "\"v\": [1], \"e\": 0}",
            "penalties[0]: unknown field `e`",
        ),
        ("[-1e30]", &long, "longer than the limit of 512"),
        (
            "{\"box\": {\"lower\": [-1], \"upper\": [1]}}",
            "{\"simplex\": {\"dim\": 1e15}}",
            "above the limit of 512",
        ),
        ("[0.5],", &"[".repeat(100_000), "inputs.x[0]"),
        ("1, 1]}\n}", "1", "cut short"),
    ];
    for (from, to, cause) in faults {
        let message = Case::parse(FILE.replacen(from, to, 1).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
    let dense = FILE.replace(
        "{\"ball\": {\"center\": [0], \"radius\": 2}}",
        "{\"simplex\": {\"dim\": 512}}",
    );
    let many = dense.replace(
        "{\"weight\": 3",
        &format!("{}{{\"weight\": 3", "{\"weight\": 1},".repeat(100)),
    );
    assert!(
        Case::parse(many.as_bytes())
            .unwrap_err()
            .to_string()
            .contains("above the limit")
    );
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let case = Case::parse(FILE.as_bytes()).unwrap();
    let path = folder.path().join("case.json");
    case.save(&path).unwrap();
    assert!(case.clone().number("t", f64::NAN).save(&path).is_err());
    std::fs::create_dir(folder.path().join("taken")).unwrap();
    assert!(
        case.save(folder.path().join("taken"))
            .unwrap_err()
            .to_string()
            .contains("cannot be written")
    );
    assert_eq!(Case::read(&path).unwrap(), case);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// `Debug` prints the shortest digits that give a float back, and the sign of 0.
    #[test]
    fn writing_and_reading_changes_no_bit(seed: u64, number in prop::num::f64::ANY) {
        let case = case("maximizer-stability", seed);
        let case = case.number("t", if number.abs() <= 1e100 { number } else { -0.0 }).word("steps", "constant");
        let read = Case::parse(case.to_json().as_bytes()).unwrap();
        // A generated dataset is held as counts, and is read back as a list.
        let entries = |case: &Case| case.inputs.iter().map(|it| format!("{} {:?}", it.name, it.entry.written_out())).collect::<Vec<_>>();
        let bits = |case: &Case| format!("{:?}", (case.problem.data(), entries(case)));
        prop_assert_eq!(bits(&read), bits(&case));
        prop_assert_eq!(read.problem.constants(), case.problem.constants());
    }

    #[test]
    fn no_bytes_make_the_reader_panic(edits in prop::collection::vec((0..FILE.len(), "[-0-9e.,\\[\\]{}\"/]{0,3}|.{0,2}"), 0..4), noise: Vec<u8>) {
        let mut bytes = FILE.as_bytes().to_vec();
        for (place, text) in edits {
            let place = place.min(bytes.len() - 1);
            bytes.splice(place..=place, text.bytes());
        }
        for bytes in [bytes, noise] {
            let again = Case::parse(&bytes).map(|case| Case::parse(case.to_json().as_bytes()) == Ok(case));
            prop_assert!(again.unwrap_or_else(|error| !error.to_string().is_empty()));
        }
    }
}

/// The Huber function, less y/2.
const HUBER: &str = include_str!("huber.json");

#[test]
fn a_spline_is_read_and_written_in_format_2() {
    let case = Case::parse(HUBER.as_bytes()).unwrap();
    let phi = case
        .with(|given| given.population().phi(&minimax_check::Vector::new(&[0.0])))
        .unwrap();
    assert!((phi - 0.125).abs().hi() < 1e-12);
    assert!(case.to_json().contains("\"format\": 2"));
    assert!(
        Case::parse(FILE.as_bytes())
            .unwrap()
            .to_json()
            .contains("\"format\": 1")
    );
    let faults = [
        (
            "[-1, 1]",
            "[1, 1]",
            "penalties[0]: shape.spline: `knots` must rise",
        ),
        ("[0, 1, 0]", "[0, 1]", "`curvature` has 2 entries"),
        ("[0, 1, 0]", "[0, 1, -1]", "`curvature` holds -1.0"),
        ("knots", "knot", "Did you mean `knots`?"),
        ("spline", "splines", "Did you mean `spline`?"),
    ];
    for (right, wrong, cause) in faults {
        let message = Case::parse(HUBER.replace(right, wrong).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

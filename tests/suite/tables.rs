//! CSV files as people really save them.

use minimax_check::{Case, Model, Table};
use proptest::prelude::*;

const MODEL: &str =
    "model m \n x in ball(2, 1) \n y in ball(1, 1) \n f = y * dot(x, [größe .. `daily dose`])";

/// The case file of the model on some data.
fn read(bytes: &[u8]) -> Result<String, String> {
    let model = Table::parse(bytes).and_then(|table| Model::parse(MODEL, Some(&table)));
    model
        .map(|it| Case::new(it.problem().clone()).to_json())
        .map_err(|error| error.to_string())
}

#[test]
fn each_way_to_save_a_table_reads_like_the_clean_one() {
    let clean = read("größe,daily dose\n1.5,-2\n0.25,1250\n".as_bytes()).unwrap();
    assert!(clean.contains("[[1.5, -2], [0.25, 1250]]"), "{clean}");
    let variants = [
        "größe;daily dose\n1,5;-2\n0,25;1250\n",
        "größe;daily dose\n1.5;-2\n0.25;1250",
        "größe\tdaily dose\r\n1,5\t−2\r\n0,25\t1,25E3\r\n",
        "größe,daily dose\r1.5,-2\r.25,+1250.\r",
        "\u{feff}\"größe\",\"daily dose\"\n\"1,5\",\"-2\"\n\"0,25\",\"1250\"\n",
        "größe, \"daily dose\"\n 1.5 , -2\n0.25,\u{a0}1250\n",
        "\n\ngröße,daily dose,\n,,\n1.5,-2,\n\n  \n0.25,1250,\n,,\n",
        "Trial 7, größe, by ward, all, of, it\n\nGRÖßE,Daily  Dose\n1.5,-2\n0.25,1250\n",
        "sep=;\nExport;;\nid;größe;daily dose\na;1,5;-2\nb;0,25;1250\n",
        ",größe,daily dose,note\n0,1.5,-2,\"two\nlines; \"\"quoted\"\", too\"\n1,0.25,1250,\n",
    ];
    for variant in variants {
        assert_eq!(read(variant.as_bytes()), Ok(clean.clone()), "{variant:?}");
    }
    let wide = "\u{feff}größe\tdaily dose\n1.5\t-2\n0.25\t1250"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    assert_eq!(read(&Vec::from_iter(wide)), Ok(clean.clone()));
    assert_eq!(
        read(b"gr\xf6\xdfe,daily dose\n1.5,-2\n0.25,1250"),
        Ok(clean)
    );
}

#[test]
fn a_bad_or_ambiguous_cell_is_named_by_its_row_and_its_column() {
    let faults = [
        (
            "größe,daily dose\r\n1,2\r\n\r\n3,\r\n",
            "row 2 (line 4), column \"daily dose\": the cell is empty",
        ),
        (
            "größe,daily dose\n1,NaN",
            "row 1 (line 2), column \"daily dose\": \"NaN\" is not a number",
        ),
        (
            "größe,daily dose\n5%,1",
            "column \"größe\": \"5%\" is not a number",
        ),
        ("größe,daily dose\n1,\"1,234.5\"", "is not a number"),
        ("größe,daily dose\n1,1e999", "above the limit"),
        (
            "größe,daily dose\n1,\"1,234\"",
            "row 1 (line 2), column \"daily dose\": \"1,234\" is ambiguous",
        ),
        ("größe;daily dose\n1;1.234", "\"1.234\" is ambiguous"),
        ("größe;daily dose\n1,5;1.234", "the file also has \"1,5\""),
        (
            "größe,daily dose\n1,5,2",
            "row 1 (line 2) has 3 cells, but the header has 2",
        ),
        ("größe,daily dose\n1,2\n3", "row 2 (line 3) has 1 cells"),
        (
            "größe,daily dose,note\n1,2,\"a\n3,4,b\n",
            "row 1 (line 2): a quote is never closed",
        ),
        ("größe,daily dose,größe\n1,2,3", "columns 1 and 3"),
        ("daily dose,größe\n1,2", "other order"),
        ("größe,daily dos\n1,2", "did you mean `daily dos`?"),
        ("größe,daily dose\n", "no rows"),
        (" \n", "empty"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ];
    for (text, cause) in faults {
        let message = read(text.as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn rows_past_the_limit_are_refused() {
    let table = Table::new([
        ("größe", vec![1.0; 500_001]),
        ("daily dose", vec![1.0; 500_001]),
    ]);
    assert!(
        Model::parse(MODEL, Some(&table))
            .unwrap_err()
            .to_string()
            .contains("limit of 500000 rows")
    );
}

const PIECES: &[&[u8]] = &[
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b"\"",
    b"1",
    b"2.5",
    b"-",
    b"e9",
    b" ",
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    b"daily dose",
    b"\n1,2",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_bytes_panic_and_what_is_read_is_saved(has_header: bool, pieces in prop::collection::vec(prop::sample::select(PIECES), 0..8)) {
        let header = if has_header { "größe,daily dose" } else { "" };
        if let Ok(file) = read(&[header.as_bytes(), &pieces.concat()].concat()) {
            prop_assert_eq!(Case::parse(file.as_bytes()).unwrap().to_json(), file);
        }
    }
}

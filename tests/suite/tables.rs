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
        "\u{feff}\u{feff}größe,\u{feff}daily dose\n1.5,-2\n0.25,1250\n",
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
    let unused = b"gr\xc3\xb6\xc3\x9fe,daily dose,S\xe4ule\n1.5,-2,K\xf6ln\n0.25,1250,\xff";
    assert_eq!(read(unused), Ok(clean));
}

#[test]
fn bytes_that_are_not_utf_8_are_refused_where_they_are_used() {
    let unmarked = "größe,daily dose\n1,2"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let files = [
        b"gr\xf6\xdfe,daily dose\n1.5,-2".to_vec(),
        b"gr\xc3\xb6\xc3\x9fe,daily dose\n1.5,\x962".to_vec(),
        unmarked.collect(),
    ];
    for file in files {
        let message = read(&file).unwrap_err();
        assert!(message.contains("save the file as UTF-8"), "{message}");
    }
}

/// The numbers in the columns that a formula uses, and the lines that they came from.
fn rows(f: &str, text: &str) -> Result<(String, [usize; 2]), String> {
    let model = format!("model m \n x in ball(1, 1) \n y in ball(1, 1) \n f = x * ({f})");
    let model = Model::parse(&model, Some(&Table::parse(text.as_bytes()).unwrap()));
    let model = model.map_err(|error| error.to_string())?;
    let file = Case::new(model.problem().clone()).to_json();
    assert_eq!(Case::parse(file.as_bytes()).unwrap().to_json(), file);
    let file: serde_json::Value = serde_json::from_str(&file).unwrap();
    let lines = model.rows_read().unwrap().lines.unwrap();
    Ok((file["problem"]["rows"].to_string(), lines))
}

#[test]
fn ordinary_files_are_read() {
    let files = [
        ("a + b", "a,b\n1,True\n2,FALSE", "[[1,1],[2,0]]", [2, 3]),
        (
            "a + b",
            "a;b\nyes;1\nNo;2\n1;3",
            "[[1,1],[0,2],[1,3]]",
            [2, 4],
        ),
        (
            "a + b",
            "# by NumPy\n# a b\n1.0e+00 2\n3   4 \n",
            "[[1,2],[3,4]]",
            [3, 4],
        ),
        ("b", "# a b\n1 2", "[[2]]", [2, 2]),
        (
            "a + b",
            "% data for a and b\n% today\n% a b\n1 2",
            "[[1,2]]",
            [4, 4],
        ),
        ("`# items`", "# items,b\n1,2", "[[1]]", [2, 2]),
        (
            "a + b",
            "Effect of a on b\n\nA,B,Batch no\na,b,c\n1,2,3\n\n4,5,6\n",
            "[[1,2],[4,5]]",
            [5, 7],
        ),
        ("a + b", "a,b,\n1,2,\n3,4,twice", "[[1,2],[3,4]]", [2, 3]),
        ("a + b", "a,b\n1,2,\n3,4,", "[[1,2],[3,4]]", [2, 3]),
        ("a + b", "a, c, b\n1, \"p, q\", 2", "[[1,2]]", [2, 2]),
        ("`a.1`", "a,b,a\n1,2,3", "[[3]]", [2, 2]),
        ("a + `a.2`", "a,a,a.1\n1,2,3", "[[1,2]]", [2, 2]),
        ("`Unnamed: 0`", ",a\n7,2", "[[7]]", [2, 2]),
        (
            "`net mass` + `durée`",
            "net\u{a0}mass\u{200b},dure\u{301}e\n1,2",
            "[[1,2]]",
            [2, 2],
        ),
        (
            "`dose-μg` + `Bob's`",
            "d\u{43e}se–\u{b5}g,Bob’s\n1,2",
            "[[1,2]]",
            [2, 2],
        ),
        ("a", "a;c\n1,250;0,5", "[[1.25]]", [2, 2]),
        (
            "a",
            "a,c\n1.250,\"Big\" Joe\n2,5\" pipe",
            "[[1.25],[2]]",
            [2, 3],
        ),
        (
            "a + b",
            "n,a,b\np,1,2\nq,2,4\nMax,3,6",
            "[[1,2],[2,4],[3,6]]",
            [2, 4],
        ),
        (
            "a",
            "grade,a\naverage,2\ngood,1\npoor,3\naverage,2",
            "[[2],[1],[3],[2]]",
            [2, 5],
        ),
        ("a", "id,a\n1,1\n2,2\n3,3\n4,6", "[[1],[2],[3],[6]]", [2, 5]),
    ];
    for (f, text, numbers, lines) in files {
        assert_eq!(rows(f, text), Ok((numbers.into(), lines)), "{text:?}");
    }
}

#[test]
fn all_below_the_header_is_data_or_an_error() {
    let faults = [
        (
            "a,b\n1,2\n3,4\n\nwhat,a,b\nmean,2,3",
            "line 5 is a second header",
        ),
        ("A,B\n1,2\na,b\n3,4", "line 3 is a second header"),
        (
            "Training\na,b\n1,2\n\nTest\na,b,c\n3,4,5",
            "(line 5) has 1 cells",
        ),
        (
            "\"a\",\"b\",\"c\"\n\"1\",0.5,2,\n\"2\",1.5,3,",
            "starts with its own name",
        ),
        ("a b\nfirst 1 2", "starts with its own name"),
        ("a,b,c\n850,1,\n1,234,2,", "(line 3) has 4 cells"),
        ("a,b,\n850,1\n1,234,2", "(line 3) has 3 cells"),
        ("a;b;c\n1,234;2;0.25", "\"1,234\" is ambiguous"),
        ("a;b\n1,234;2", "\"1,234\" is ambiguous"),
        ("a\tb\tc\n1.234\t2\t0,5", "\"1.234\" is ambiguous"),
        ("a,b\n1.5,2\nno,3", "\"no\" is not a number"),
        (
            "n,a,b\np,1,2\nq,2.5,3\nTotal,3.5,5",
            "line 4: the row \"Total\"",
        ),
        (
            "n,a,b\np,1,2\nq,2.5,3\nGrand total:,7,2.6",
            "line 4: the row",
        ),
        ("n,a,b\nTotal,3.5,5\np,1,2\nq,2.5,3", "line 2: the row"),
        (
            "n,a,b\np,1,2\nq,2,3\nred total,3,5\nr,7,7",
            "line 4: the row",
        ),
        (
            "n,a,b\np,1,2\nq,2,3\n\nmean,1.5,2.5\nmax,2,3",
            "line 5: the row \"mean\"",
        ),
        ("n,a,b\np,1,2\nTotal,1,", "line 3: the row \"Total\""),
        (
            "n,a,b\np,1,2\nq,2.5,3\nr,1.5,1\nYhteensä,5,6",
            "line 5: this row is the sum",
        ),
        (
            "a,b,c\n1,2,\"bolt\n3,4,nut\n5,6,pipe 2\"\n7,8,pin",
            "lines 2 to 4 look like rows",
        ),
        (
            "c,a,b\n\"bolt,1,2\npipe 2\",3,4",
            "lines 2 to 3 look like rows",
        ),
        ("1.5,2\n2.5,3", "no header"),
        ("a;b;c\n1,234;2;1,2\n999;2;3", "\"1,234\" is ambiguous"),
        ("n,a,b\np,1,2\n# q,2,3", "line 3 is a comment"),
        ("n,a,b\np,1,2\nq,2,4\nAll,1.5,3", "line 4: the row \"All\""),
    ];
    for (text, cause) in faults {
        let message = rows("a + b", text).unwrap_err();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    let table = "a,b\n1.25,2\n2,3\n1,1\n3,2\n2,2\n1,3\n2,1\n4,2\n";
    for summary in ["16.2,16\n2,2", "\n2.03125,2"] {
        let message = rows("a + b", &format!("{table}{summary}")).unwrap_err();
        assert!(message.contains("the sum or the mean"), "{message}");
    }
    assert!(rows("a", "\"a\"\n\"1\",5").is_err());
    assert!(rows("a", &"1,".repeat(300_000)).is_err());
    let wide = format!("a,b\n{}", "1,".repeat(300_000));
    assert!(
        rows("a", &wide)
            .unwrap_err()
            .contains("line 2 is past the limit")
    );
}

#[test]
#[ignore = "long"]
fn each_command_says_which_rows_it_read() {
    let model = "--model examples/models/auc.txt";
    for command in [
        "eval",
        "sample-size --epsilon 1",
        "verify danskin --cases 1 --search 0",
        "tighten danskin --search 9",
    ] {
        let text = crate::cli::run(&format!("{command} {model}"), "").1;
        assert!(
            text.starts_with("Read 40 rows from lines 2 to 41 of "),
            "{text}"
        );
        let json = crate::cli::run(&format!("{command} {model} --json"), "").1;
        assert!(json.contains(r#""rows":40,"lines":[2,41]"#), "{json}");
    }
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
            "line 2: a quote is never closed",
        ),
        ("Größe,daily dose,GRÖSSE\n1,2,3", "columns 1 and 3"),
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

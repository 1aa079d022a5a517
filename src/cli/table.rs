//! Aligned tables, and the numbers in them.

use unicode_width::UnicodeWidthStr;

/// Rows in columns. A row of one cell is a heading, and the columns in `numeric` are aligned on the
/// right.
pub fn table(rows: &[Vec<String>], numeric: std::ops::Range<usize>) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows.iter().filter(|row| row.len() > 1) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    let cell = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
        match numeric.contains(&column) {
            true => padding + cell,
            false => cell.clone() + &padding,
        }
    };
    let line = |row: &Vec<String>| {
        let cells = Vec::from_iter(row.iter().enumerate().map(cell));
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The first row of a table, to which others can be added.
pub fn heading(names: &[&str]) -> Vec<Vec<String>> {
    vec![names.iter().map(|name| name.to_string()).collect()]
}

/// A ratio, which is a lower bound, rounded down.
pub fn ratio(ratio: Option<f64>) -> String {
    match ratio {
        None => "-".into(),
        Some(ratio) if ratio.abs() >= 1e4 => format!("{ratio:.1e}"),
        Some(ratio) if (1e-12..1e-3).contains(&ratio) => format!("{ratio:.1e}"),
        Some(ratio) => format!("{:.4}", (ratio * 1e4).trunc() / 1e4 + 0.0),
    }
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
        .collect()
}

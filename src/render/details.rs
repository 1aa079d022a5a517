//! The hypotheses, the `let`s and the iterates of a claim on one case.

use super::case::{approximately, equals};
use super::notation::{Notation, Numeral};
use minimax_check_eval::interpret::{Details, Iterates, Shown};
use minimax_check_lang::text::{Phrase, Written};

/// Of a longer run, the first and the last steps are shown.
const STEPS: usize = 12;
/// A table that is wider than so many characters, on a terminal and on a page, has a line for each
/// step.
const WIDTHS: [usize; 2] = [112, 54];

fn value(shown: &Shown, notation: Notation) -> Option<String> {
    match shown {
        Shown::TooWide => Some(notation.words("(too wide)")),
        Shown::Nothing => None,
        Shown::Number(number) => Some(notation.number(Numeral::within(*number))),
        Shown::Parts(parts) => {
            Some(notation.tuple(parts.iter().map(|it| approximately(&it.1, notation))))
        }
    }
}

/// `atoms` says what each atom is called.
pub(super) fn lines(
    written: &Written,
    details: &Details,
    atoms: &[String],
    notation: Notation,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (span, left, comparison, right) in &details.hypotheses {
        let Some((_, phrase)) = written.typeset.hypotheses.iter().find(|it| it.0 == *span) else {
            continue;
        };
        let [left, right] = [left, right].map(|it| notation.number(Numeral::within(*it)));
        let symbol = notation.math(&format!(" {} ", comparison.symbol()));
        lines.push(
            notation.phrase(phrase) + &notation.words(" is met: ") + &left + &symbol + &right,
        );
    }
    lines.extend(draws(details, atoms, notation));
    for (name, shown) in &details.lets {
        let name = notation.phrase(&Phrase::name(name));
        lines.extend(match shown {
            Shown::Number(number) => Some(format!("{name} {}", equals(*number, notation))),
            _ => {
                value(shown, notation).map(|value| format!("{name} {} {value}", notation.math("≈")))
            }
        });
    }
    lines.extend(details.tables.iter().flat_map(|it| table(it, notation)));
    lines
}

pub(super) fn draws(details: &Details, atoms: &[String], notation: Notation) -> Option<String> {
    let draw = |(name, [atom, other]): &(String, [usize; 2])| {
        let in_neighbour = (atom != other)
            .then(|| notation.words(" (in S2, ") + &atoms[*other] + &notation.words(")"));
        notation.math(name)
            + &notation.words(" gives ")
            + &atoms[*atom]
            + &in_neighbour.unwrap_or_default()
    };
    let (first, others) = details.draws.split_first().filter(|_| atoms.len() > 1)?;
    let lead = notation.words(if details.is_one_run {
        "in one of the runs, "
    } else {
        ""
    });
    let is_alike = !others.is_empty() && others.iter().all(|it| it.1 == first.1);
    let list = match is_alike {
        true => notation.words("each draw") + &draw(&(String::new(), first.1)),
        false => Vec::from_iter(details.draws.iter().map(draw)).join(notation.comma()),
    };
    Some(lead + &list)
}

/// The head, and a row for each step that is shown. One with no cells stands for those left out.
fn cells(iterates: &Iterates, notation: Notation) -> Vec<Vec<String>> {
    let has_values =
        |column: &&(String, Vec<Shown>)| column.1.iter().any(|it| !matches!(it, Shown::Nothing));
    let columns: Vec<_> = iterates.columns.iter().filter(has_values).collect();
    let count = columns.first().map_or(0, |it| it.1.len());
    let names = [&iterates.index]
        .into_iter()
        .chain(columns.iter().map(|it| &it.0));
    let mut rows = vec![
        names
            .map(|name| notation.phrase(&Phrase::name(name)))
            .collect(),
    ];
    for step in 0..count {
        if step <= STEPS / 2 || step + STEPS / 2 >= count {
            let values = columns
                .iter()
                .map(|it| value(&it.1[step], notation).unwrap_or_default());
            rows.push([step.to_string()].into_iter().chain(values).collect());
        } else if step == STEPS / 2 + 1 {
            rows.push(Vec::new());
        }
    }
    rows
}

fn table(iterates: &Iterates, notation: Notation) -> Vec<String> {
    let plain = cells(iterates, Notation::Text);
    let width = |column: usize| {
        plain
            .iter()
            .filter_map(|row| Some(row.get(column)?.chars().count()))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..plain[0].len()).map(width).collect();
    let rows = cells(iterates, notation);
    let dots = notation.math("⋮");
    let joined =
        |row: &Vec<String>, cell: &dyn Fn(usize, &String) -> String, separator: &str| match row
            .is_empty()
        {
            true => dots.clone(),
            false => Vec::from_iter(
                row.iter()
                    .enumerate()
                    .map(|(k, it)| cell(k, it))
                    .filter(|it| !it.is_empty()),
            )
            .join(separator),
        };
    // A long name may be all capitals, which are wider than digits.
    let is_narrow = widths.iter().map(|it| it + 2).sum::<usize>() <= WIDTHS[notation as usize]
        && plain[0].iter().all(|it| it.chars().count() <= 8);
    match notation {
        _ if rows.len() == 1 => Vec::new(),
        _ if !is_narrow => {
            let named = |k: usize, cell: &String| {
                if cell.is_empty() {
                    String::new()
                } else {
                    format!("{} = {cell}", rows[0][k])
                }
            };
            rows[1..]
                .iter()
                .map(|row| joined(row, &named, notation.comma()))
                .collect()
        }
        Notation::Text => {
            let padded = |k: usize, cell: &String| format!("{cell:0$}", widths[k]);
            rows.iter()
                .map(|row| joined(row, &padded, "  ").trim_end().into())
                .collect()
        }
        Notation::Latex => {
            let rows = Vec::from_iter(
                rows.iter()
                    .map(|row| joined(row, &|_, cell| format!("{{{cell}}}"), " & ")),
            );
            let columns = "l".repeat(widths.len() - 1);
            vec![format!(
                r"\begin{{array}}{{r|{columns}}} {} \\ \hline {} \end{{array}}",
                rows[0],
                rows[1..].join(r" \\[2pt] ")
            )]
        }
    }
}

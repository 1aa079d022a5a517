//! An objective that is given by tables: its rows, and the function that passes through them.

use super::numeral::{exact, listed, point};
use super::sum::{Summand, sum};
use minimax_check_core::enclosure::Side;
use minimax_check_core::objective::{Problem, Table, Tabulated};
use minimax_check_lang::row;
use minimax_check_lang::text::Phrase;

/// The name of a player's function, and of its variable.
fn letters(side: Side) -> [&'static str; 2] {
    side.pair(["p", "x"], ["q", "y"]).0
}

fn rows(table: &Table, side: Side) -> Vec<Phrase> {
    let [name, variable] = letters(side);
    let [least, greatest] = table.curvature;
    let mut lines = vec![Phrase::fill(
        "{} has a curvature from {} to {}, and passes through these rows, which was checked exactly:",
        [name.into(), exact(least), exact(greatest)],
    )];
    for row in &table.rows {
        lines.push(listed([
            row![Phrase::prose("  at "), variable, " = ", point(&row.point)],
            row![name, " = ", exact(row.value)],
            row!["∇", name, " = ", point(&row.gradient)],
        ]));
    }
    let square = |inside: String| Phrase::from(format!("‖{inside}‖")).squared();
    let floor = (-least / 2.0, square(variable.into()));
    let whole = sum(&[(1.0, format!("{name}({variable})").into()), floor.clone()]);
    let paraboloid = sum(&[
        (1.0, format!("{name}(w)").into()),
        (1.0, format!("⟨∇{name}(w), {variable} − w⟩").into()),
        (greatest / 2.0, square(format!("{variable} − w"))),
        floor,
    ]);
    lines.push(Phrase::fill(
        "{} is the convex hull, over the points $w$ of the rows, of",
        [whole],
    ));
    lines.push(row![Phrase::prose("  "), paraboloid]);
    lines
}

pub(super) fn lines(tables: &Tabulated, problem: &Problem) -> Vec<Phrase> {
    let part = |side: Side, sign: f64| -> Summand {
        let (table, [name, variable]) = (tables.table(side), letters(side));
        let length = match problem.set(side).dim() {
            1 => variable.into(),
            _ => format!("‖{variable}‖"),
        };
        match table.rows.is_empty() {
            true => (
                sign * table.curvature[0] / 2.0,
                Phrase::from(length).squared(),
            ),
            false => (sign, format!("{name}({variable})").into()),
        }
    };
    let coupling = (tables.coupling(), "⟨x, y⟩".into());
    let f = sum(&[part(Side::X, 1.0), coupling, part(Side::Y, -1.0)]);
    let mut lines = vec![row!["f(x,y) = ", f]];
    for side in Side::BOTH
        .into_iter()
        .filter(|it| !tables.table(*it).rows.is_empty())
    {
        lines.extend(rows(tables.table(side), side));
    }
    lines
}

//! The columns that a model names.

use crate::error::nearest;
use crate::syntax::{Parsed, Span, fault};

/// A name without what does not count in it: letter case, and blanks at its ends or in a row.
pub(crate) fn folded(name: &str) -> String {
    Vec::from_iter(name.split_whitespace())
        .join(" ")
        .to_lowercase()
}

/// The place of a column in the header. Its own spelling wins over one in another letter case.
pub(super) fn find(header: &[String], name: &str, span: Span) -> Parsed<usize> {
    let those = |is_it: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..header.len()).filter(|k| is_it(&header[*k])))
    };
    let mut places = those(&|it| it == name);
    if places.is_empty() {
        places = those(&|it| folded(it) == folded(name));
    }
    match places[..] {
        [only] => Ok(only),
        [first, second, ..] => fault(
            span,
            format!(
                "columns {} and {} of the data are both called `{name}`",
                first + 1,
                second + 1
            ),
            "rename one of them",
        ),
        [] if header.is_empty() => fault(
            span,
            format!("unknown name `{name}`"),
            "define it above with `let`; a column needs a line `data \"FILE\"`",
        ),
        [] => {
            let shown = |it: &str| {
                format!(
                    "`{}`",
                    String::from_iter(it.chars().take(40)).replace(char::is_control, " ")
                )
            };
            let advice = match nearest(name, header.iter().map(String::as_str)) {
                Some(near) => format!("did you mean {}?", shown(near)),
                None => {
                    let first =
                        Vec::from_iter(header.iter().take(8).map(|it| shown(it))).join(", ");
                    format!(
                        "its header has {first}{}",
                        if header.len() > 8 { ", …" } else { "" }
                    )
                }
            };
            fault(
                span,
                format!("`{name}` is no `let`, and no column of the data"),
                advice,
            )
        }
    }
}

//! What to tell the author of a name or an argument that is wrong.

use super::words::{self, Type, X, Y};
use crate::error::nearest;
use crate::syntax::{Name, Parsed, Span, fault};

/// Names that people expect, and what to write for them.
const CONFUSIONS: [(&[&str], &str); 9] = [
    (
        &["x0", "x1", "x_1", "x4"],
        "the points of X are `x`, `x2` and `x3`; `for z in X` gives another",
    ),
    (
        &["y0", "y1", "y_1", "y4"],
        "the points of Y are `y`, `y2` and `y3`; `for z in Y` gives another",
    ),
    (
        &["Dx", "DX", "Dy", "DY", "D"],
        "the bounds on the squared norms are `D_X` and `D_Y`",
    ),
    (
        &["Phi_lambda", "grad_Phi_lambda"],
        "the Moreau envelope is `Env(x)`, and its gradient `grad_Env(x)`",
    ),
    (
        &["max_y", "argmax", "argmax_y"],
        "the maximum over y is `Phi(x)`, and the maximiser `ystar(x)`",
    ),
    (&["ln"], "did you mean `log`?"),
    (&["f"], "did you mean `F`?"),
    (
        &["O"],
        "no case can refute an O(·): write a constant, and let `tighten` find the sharp one",
    ),
    (&["inf"], "only the upper end of a range may be `inf`"),
];

/// `defined` has the names that the claim itself has given.
pub(super) fn unknown<'a, T>(
    name: &Name,
    is_called: bool,
    defined: impl Iterator<Item = &'a str>,
) -> Parsed<T> {
    let callables = words::callables();
    let values: Vec<&str> = words::values().chain(defined).collect();
    let shown: String = name.text.chars().take(40).collect();
    let product = values.iter().find_map(|first| {
        Some((
            first,
            shown
                .strip_prefix(first)
                .filter(|second| values.contains(second))?,
        ))
    });
    let near = if is_called {
        nearest(&shown, callables.iter().map(String::as_str))
    } else {
        nearest(&shown, values.iter().copied())
    };
    let confused = CONFUSIONS
        .iter()
        .find(|(names, _)| names.contains(&name.text.as_str()));
    // A short name is near too many others.
    let near = near.filter(|near| shown.chars().count() > 2 || near.eq_ignore_ascii_case(&shown));
    let advice = match (confused, product, near) {
        (Some((_, advice)), ..) => (*advice).into(),
        (_, Some((first, second)), _) => format!("for a product write `{first} * {second}`"),
        _ if name.text.contains("_nu_S") => "the dataset comes first in a suffix: `_S_nu`".into(),
        _ if !name.text.is_ascii() => "retype it in plain letters and digits".into(),
        (.., Some(near)) => format!("did you mean `{near}`?"),
        _ if is_called => "docs/language.md lists the functions".into(),
        _ => format!(
            "give it a range with `for {shown} in (0, 1)`, or a value with `let {shown} = …`"
        ),
    };
    fault(name.span, format!("unknown name `{shown}`"), advice)
}

pub(super) fn wrong_type<T>(found: Type, wanted: Type, span: Span) -> Parsed<T> {
    match (found, wanted) {
        (Type::Vector(found), Type::Vector(wanted)) => fault(
            span,
            format!("a point of {found:?} stands where one of {wanted:?} belongs"),
            format!(
                "this is in the space of {found:?}; check the order of the arguments, and x against y"
            ),
        ),
        (Type::Vector(_), _) => fault(
            span,
            "a vector stands where a number belongs",
            "take its `norm(…)`, or a `dot(…, …)` with another",
        ),
        _ => fault(
            span,
            "a number stands where a vector belongs",
            "write a vector here; for the size of a number use `abs(…)`",
        ),
    }
}

pub(super) fn wrong_count<T>(name: &str, wanted: &[Type], found: usize, span: Span) -> Parsed<T> {
    let letter = |kind: &Type| match *kind {
        X => "x",
        Y => "y",
        _ => "a",
    };
    let letters: Vec<_> = wanted.iter().map(letter).collect();
    let takes_lambda =
        words::quantity(name).is_some_and(|(quantity, _)| quantity.word.takes_lambda());
    let hint = if takes_lambda {
        "; set λ with `let lambda = …`"
    } else {
        ""
    };
    let count = if wanted.len() == 1 {
        "one argument"
    } else {
        "two arguments"
    };
    fault(
        span,
        format!("`{name}` takes {count}, not {found}"),
        format!("write `{name}({})`{hint}", letters.join(", ")),
    )
}

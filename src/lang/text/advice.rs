//! What to tell the author of a name or an argument that is wrong.

use super::words::{self, Type, X, Y};
use crate::syntax::{Name, Parsed, Span, fault};
use minimax_check_core::error::nearest;

/// Names that people expect, and what to write for them.
const CONFUSIONS: [(&[&str], &str); 19] = [
    (
        &["L_x", "L_y", "L_yx"],
        "the bounds on the blocks of the Hessian are `L_xx`, `L_xy` and `L_yy`",
    ),
    (
        &["maximizers", "maximisers", "saddles", "solutions"],
        "a `for` ranges over those, as in `for w in maximizers(x)` and `for s in saddles`",
    ),
    (
        &["min_x", "argmin", "argmin_x", "inf_x"],
        "the minimum of F over x is `Psi(y)`, its minimiser `xstar(y)`, that of Φ `Phi_min`, and any other `min(v in X: …)`",
    ),
    (
        &["max_x", "sup_x", "sup_y", "min_y", "sup"],
        "write `max(v in X: …)` or `min(v in Y: …)`; the maximum of F over y is `Phi(x)`",
    ),
    (
        &["Var", "var", "sigma2", "sigma_x", "sigma_y"],
        "`sigma` bounds the root mean square error of a drawn gradient",
    ),
    (
        &["zstar", "z_star", "x_star", "y_star"],
        "the saddle point is `saddle`, and the best responses are `xstar(y)` and `ystar(x)`",
    ),
    (
        &["Phistar", "Phi_star", "Fstar", "F_star"],
        "the least value of Φ is `Phi_min`",
    ),
    (
        &["z0", "z1", "z4"],
        "the pairs are `z`, `z2` and `z3`; `for p in X * Y` gives another",
    ),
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
    (
        &["grad", "grad_F", "grad_f"],
        "the gradients are `grad_x(x, y)` and `grad_y(x, y)`, and `V(z)` has both",
    ),
    (&["mu_y"], "the modulus of concavity in y is `mu`"),
    (&["ln"], "did you mean `log`?"),
    (
        &["l", "Lip"],
        "the blockwise constant is `L`, and that of the whole gradient `ell`",
    ),
    (
        &["O"],
        "no case can refute an O(·): write a constant, and let `tighten` find the sharp one",
    ),
    (
        &["inf"],
        "only the upper end of the range of a `for` may be `inf`",
    ),
];

/// Words of the field that the language lacks, and no misspellings of those that it has.
const ABSENT: &str = "sin cos tan sinh cosh tanh sigmoid softplus relu sign floor round mod pow log2 log10 \
    cbrt trace tr det rank eig hess Hess hessian Hessian grad_xx grad_xy grad_yx grad_yy J jacobian norm1 norm2 \
    norm_inf dist prod Cov cov median KL entropy Bregman prox_x prox_y G_x G_y kappa_x kappa_y grad_Psi";
const ABSENT_ADVICE: &str = "the language has no such word: it is absent, and not misspelt. docs/language.md lists those that it has";

fn confusion(name: &str) -> Option<String> {
    let (_, advice) = CONFUSIONS.iter().find(|it| it.0.contains(&name))?;
    Some(advice.to_string())
}

/// `defined` and `functions` have the names that the claim itself has given.
pub(super) fn unknown<'a, T>(
    name: &Name,
    is_called: bool,
    defined: impl Iterator<Item = &'a str>,
    functions: impl Iterator<Item = &'a str>,
) -> Parsed<T> {
    let mut callables = words::callables();
    callables.extend(functions.map(String::from));
    let values: Vec<&str> = words::values().chain(defined).collect();
    let shown: String = name.text.chars().take(40).collect();
    let product = values.iter().find_map(|first| {
        let second = shown.strip_prefix(first)?;
        values.contains(&second).then_some((first, second))
    });
    let near = if is_called {
        nearest(&shown, callables.iter().map(String::as_str))
    } else {
        nearest(&shown, values.iter().copied())
    };
    // A short name is near too many others.
    let near = near.filter(|near| {
        strsim::osa_distance(&near.to_lowercase(), &shown.to_lowercase())
            <= shown.chars().count() / 3
    });
    let is_absent = ABSENT.split(' ').any(|word| word == shown);
    let advice = match (confusion(&name.text), product, near) {
        (Some(advice), ..) => advice,
        _ if is_absent => ABSENT_ADVICE.into(),
        (_, Some((first, second)), _) => format!("for a product write `{first} * {second}`"),
        _ if name.text.contains("_nu_S") => "the dataset comes first in a suffix: `_S_nu`".into(),
        _ if !name.text.is_ascii() => "retype it in plain letters and digits".into(),
        (.., Some(near)) => format!("the language has no such word; did you mean `{near}`?"),
        _ if is_called => ABSENT_ADVICE.into(),
        _ => format!(
            "give it a range with `for {shown} in (0, 1)`, or a value with `let {shown} = …`"
        ),
    };
    fault(name.span, format!("unknown name `{shown}`"), advice)
}

pub(super) fn uncalled<T>(Name { text, span }: &Name) -> Parsed<T> {
    let advice = confusion(text).unwrap_or(format!("give its arguments: `{text}(…)`"));
    fault(*span, format!("`{text}` is a function"), advice)
}

pub(super) fn unknown_class<T>(words: &Name) -> Parsed<T> {
    let advice = match words.text.to_lowercase().as_str() {
        "concave" => {
            "every problem is concave in y, unless `nonconcave`, `PL` or `operator` is assumed"
        }
        "strongly monotone" => {
            "assume `monotone`, and `dot(V(a) - V(b), a - b) >= m * norm(a - b)^2` at the points that matter"
        }
        _ => {
            "the classes are `convex`, `bilinear`, `PL`, `nonconcave`, `operator`, `monotone`, `cocoercive`, `weak_minty`, `mu > 0`, `mu = 0`, `mu_x > 0`, `X unconstrained` and `Y unconstrained`"
        }
    };
    let shown: String = words.text.chars().take(40).collect();
    fault(
        words.span,
        format!("`{shown}` is no class of problems, and no comparison"),
        advice,
    )
}

pub(super) fn wrong_type<T>(found: Type, wanted: Type, span: Span) -> Parsed<T> {
    let (message, advice) = match (found, wanted) {
        (Type::Vector(found), Type::Vector(wanted)) => {
            let message = format!("a point of {found:?} stands where one of {wanted:?} belongs");
            let advice = format!(
                "this is in the space of {found:?}; check the order of the arguments, and x against y"
            );
            return fault(span, message, advice);
        }
        (_, Type::Net) => (
            "a net belongs here",
            "name one with `for N in nets(u)`, or write `net(u)`",
        ),
        (Type::Net, _) => (
            "a net cannot stand here",
            "its number of points is `size(N)`",
        ),
        (Type::Pair, Type::Vector(_)) => (
            "a pair stands where a vector belongs",
            "its parts are `p.x` and `p.y`",
        ),
        (Type::Vector(_) | Type::Number, Type::Pair) => {
            ("a pair belongs here", "write one as `(a, b)`, or use `z`")
        }
        (Type::Vector(_) | Type::Pair, _) => (
            "a vector stands where a number belongs",
            "take its `norm(…)`, or a `dot(…, …)` with another",
        ),
        _ => (
            "a number stands where a vector belongs",
            "write a vector here; for the size of a number use `abs(…)`",
        ),
    };
    fault(span, message, advice)
}

pub(super) fn wrong_count<T>(name: &str, wanted: &[Type], found: usize, span: Span) -> Parsed<T> {
    let letter = |kind: &Type| match *kind {
        X => "x",
        Y => "y",
        Type::Pair => "z",
        Type::Net => "N",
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

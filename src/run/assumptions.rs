//! Definition 2.1 and Assumption 2.1. They test the constants that every other claim is stated in,
//! so they are both the audit of declared constants and the first claims of the catalogue.

use crate::claim::{Claim, Relation};
use crate::objective::Constants;

pub(crate) fn claims() -> Vec<Claim> {
    vec![smooth(), concave(), bounded()]
}

/// Definition 2.1, for each atom. Attained by f = Lx²/2 and by f = Lxy.
fn smooth() -> Claim {
    Claim::new("assumption-smooth", |given| {
        let x = given.x("x");
        let x2 = given.x("x2");
        let y = given.y("y");
        let y2 = given.y("y2");
        let bound = given.constants().L * (x.dist(&x2) + y.dist(&y2));

        Relation::all(given.atoms().map(|f| {
            let in_x = f.grad_x(&x, &y).dist(&f.grad_x(&x2, &y2));
            let in_y = f.grad_y(&x, &y).dist(&f.grad_y(&x2, &y2));
            in_x.at_most(bound).and(in_y.at_most(bound))
        }))
    })
    .describe(
        "Def. 2.1",
        "‖Δ∇ₓf‖ ≤ L(‖x − x2‖ + ‖y − y2‖); ‖Δ∇ᵧf‖ ≤ L(‖x − x2‖ + ‖y − y2‖), for each atom",
    )
}

/// Assumption 2.1: each atom is μ-strongly concave in y. Attained by f = −μy²/2.
fn concave() -> Claim {
    Claim::new("assumption-concave", |given| {
        let x = given.x("x");
        let y = given.y("y");
        let y2 = given.y("y2");
        let growth = given.constants().mu * y.dist(&y2).square();

        Relation::all(
            given
                .atoms()
                .map(|f| growth.at_most((f.grad_y(&x, &y2) - f.grad_y(&x, &y)).dot(&(&y - &y2)))),
        )
    })
    .describe(
        "Assumption 2.1",
        "μ‖y − y2‖² ≤ ⟨∇ᵧf(x,y2) − ∇ᵧf(x,y), y − y2⟩, for each atom",
    )
}

/// Assumption 2.1: the gradient and the sets are bounded. Attained by f = Gx at the ends of the
/// sets.
fn bounded() -> Claim {
    Claim::new("assumption-bounded", |given| {
        let Constants { G, D_X, D_Y, .. } = given.constants();
        let x = given.x("x");
        let y = given.y("y");

        let gradients = Relation::all(given.atoms().map(|f| f.grad(&x, &y).norm().at_most(G)));
        gradients
            .and(x.norm().square().at_most(D_X))
            .and(y.norm().square().at_most(D_Y))
    })
    .describe(
        "Assumption 2.1",
        "‖∇f(x,y)‖ ≤ G; ‖x‖² ≤ D_X; ‖y‖² ≤ D_Y, for each atom",
    )
}

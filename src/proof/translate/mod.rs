//! From a claim to what has to be shown.
//!
//! Each vector of the claim becomes a sum of symbols: inputs, solutions, and gradients at pairs of points. Each number
//! becomes a sum of values of f, inner products and norms. L stays a parameter, so a claim that is wrong in its units
//! has no proof.
//!
//! - **Functions.** The population, a dataset and a drawn atom are unrelated members of the class. With S2,
//!   F_S = (1 − 1/n)F_C + f_A/n and F_S2 = (1 − 1/n)F_C + f_B/n, where F_C is the mean of the shared samples.
//! - **Indices.** Under a mean, the sample at an index is drawn from its dataset as others are from the population, but
//!   σ does not bound its variance. Outside a mean it is any member of the class, and `replaced(i)` splits the proof
//!   into two cases.
//! - **`Phi_min`** is the value at the saddle point of a convex problem, and else a number that is at most each Φ in
//!   sight.
//! - **Points.** Every argument of F is a point of its set, since a claim says nothing where it is not. So is each y*,
//!   prox and projection. Each function has a value and a gradient at every pair of an x and a y.
//! - **Iterations** are written out, and each of up to 8 values of the whole numbers has a proof of its own. More are
//!   read at once, as docs/induction.md says. A projection that the link does not need is a point too, if it assumes
//!   nothing further.
//! - **Roots** of parameters may stay factors of norms. Or variables are changed, as in μ = ρ²L, until each root is a
//!   rational function. Its numbers may then hold √2, √3 and so on up to √13, with which the arithmetic is exact.
//! - **A whole space** makes the gradient 0 at a solution, which is put in.
//! - **Norms.** a ≤ b between norms becomes a² ≤ b², once the sign of each coefficient is known. On the larger side,
//!   (a + b)² is the least value of (1 + θ)(a² + b²/θ), and ab that of (θa² + b²/θ)/2, so each adds a parameter θ > 0.
//!   On the smaller side each norm of a sum or a product becomes a number s, with s² at most its square.
//! - **Cases.** `abs`, `min` and `max` split a range at a root, or the proof into their two cases. A `min` may also be
//!   a number that is at most both candidates, and a `max` at least both. That needs no cases, and holds under a mean
//!   too.
//! - **Hypotheses.** One that is linear in a parameter narrows its range. Of two bounds that cross, a proof takes
//!   either, or each on its side. A hypothesis on vectors or values joins the inequalities. Any other is left out,
//!   which is safe.
//! - **Expectations.** A random vector is a vector of L², so a value or an inner product stands for its mean. What
//!   holds for each dataset holds in the mean. On the smaller side, E‖v‖ ≤ √(E‖v‖²).

pub(crate) mod goal;
mod iterates;
pub(crate) mod lift;
pub(crate) mod number;
mod objectives;
pub(crate) mod obligation;
pub(crate) mod parameters;
mod quantities;
pub(crate) mod runs;
pub(crate) mod stop;

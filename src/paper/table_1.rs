//! The paper's Table 1, with the claims and studies behind each cell.

/// A bound as the paper states it, where it does, and the ids of the claims and studies behind it.
pub(super) type Cell = (&'static str, &'static str, &'static [&'static str]);

pub(super) const ROWS: [(&str, [Cell; 2]); 3] = [
    (
        "Uniform convergence",
        [
            (
                "Õ(κ√(d/n))",
                "Theorem 3.1",
                &[
                    "uniform-convergence-ncsc",
                    "net-reduction",
                    "expected-gradient-gap",
                    "gradient-gap-subgaussian",
                    "uniform-ncsc-n",
                    "uniform-ncsc-kappa",
                    "uniform-ncsc-d",
                ],
            ),
            (
                "Õ((d/n)^(1/4))",
                "Theorem 3.2",
                &[
                    "uniform-convergence-ncc",
                    "regularization-gap",
                    "saddle-concentration",
                    "prox-gap-subgaussian",
                    "uniform-ncc-n",
                    "uniform-ncc-d",
                    "regularization-gap-nu",
                ],
            ),
        ],
    ),
    (
        "Stability of SGDA",
        [
            (
                "O(κ^(1+ζ₁)(T^(1−ζ₁)/n + 1/√n))",
                "Corollary 4.1",
                &[
                    "sgda-generalization-ncsc",
                    "stability-generalization-ncsc",
                    "sgda-first-moment-ncsc",
                    "sgda-stability-ncsc-printed",
                    "maximizer-stability-n",
                ],
            ),
            (
                "O((T^(1−ζ₂)/n)^(1/6) + n^(−1/8))",
                "Corollary 4.2, for steps in a constant ratio",
                &[
                    "sgda-generalization-ncc",
                    "stability-generalization-ncc",
                    "sgda-first-moment-ncc",
                    "sgda-stability-ncc-printed",
                    "sgda-first-moment-n",
                    "sgda-second-moment-n",
                ],
            ),
        ],
    ),
    (
        "Stability of sampling-determined algorithms",
        [
            (
                "O(κ(√(T/n) + 1/√n))",
                "Corollary 4.3",
                &[
                    "sampling-generalization-ncsc",
                    "sampling-generalization-ncsc-sharp",
                    "sampling-gradient-stability",
                ],
            ),
            (
                "O((T/n)^(1/12) + n^(−1/8))",
                "Corollary 4.4",
                &[
                    "sampling-generalization-ncc",
                    "sampling-argument-stability",
                    "sampling-stability-t",
                ],
            ),
        ],
    ),
];

pub(super) const SETTINGS: [&str; 2] = ["Strongly concave", "Merely concave"];

//! Every claim of the paper as a proptest property. `cargo test danskin` runs one.

use minimax_check::{Check, paper};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

macro_rules! properties {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            Check::new(&paper::claim(&stringify!($name).replace('_', "-")).unwrap()).proptest();
        })*

        #[test]
        fn every_claim_has_its_property() {
            let ids: Vec<_> = paper::claims().iter().map(|claim| claim.id().replace('-', "_")).collect();
            assert_eq!(ids, [$(stringify!($name)),*]);
        }
    };
}

properties! {
    // Pointwise facts
    assumption_smooth
    assumption_concave
    assumption_bounded
    maximizer_lipschitz
    danskin
    primal_smooth
    primal_weakly_convex
    prox_lipschitz
    envelope_gradient
    envelope_smooth
    regularization_gap
    regularization_gap_sharp
    maximizer_concentration
    maximizer_stability
    maximizer_stability_sharp

    // Uniform convergence
    joint_weak_convexity_printed
    joint_weak_convexity
    near_stationarity_printed
    near_stationarity
    error_decomposition
    gradient_mapping
    mcdiarmid
    net_reduction
    gradient_gap_split
    expected_gap_step_printed
    expected_gap_step
    quadratic_growth
    replace_one_value
    replace_one_maximizer
    excess_value
    expected_maximizer_gap
    expected_gradient_gap
    gradient_differences
    gradient_gap_subgaussian
    uniform_convergence_ncsc
    net_exponential_moment
    net_union_bound
    net_bound
    regularized_value_gap
    regularized_prox_lipschitz
    prox_gap_split
    saddle_concentration
    saddle_stability
    prox_gap_subgaussian
    denominator_step_printed
    uniform_convergence_ncc

    // Stability
    maximizer_stability_steps
    gradient_generalization
    stability_generalization_ncsc
    stability_generalization_ncsc_sharp
    prox_stability_printed
    prox_stability_population
    prox_stability_empirical
    maximizer_value_step
    value_gap_population
    value_gap_empirical
    prox_growth
    prox_growth_sharp
    envelope_gap_printed
    envelope_gap
    stability_generalization_ncc
    stability_generalization_ncc_sharp
    value_stability_population
    value_generalization_population
    gradient_stability_population
    maximizer_value_population
    value_stability_empirical
    value_generalization_empirical
    gradient_stability_empirical
    maximizer_value_empirical
    prox_distance
    sgda_expansion
    sgda_moments
    sgda_first_moment_ncsc
    sgda_stability_ncsc_printed
    sgda_generalization_ncsc
    sgda_first_moment_ncc
    sgda_stability_ncc_printed
    sgda_generalization_ncc
    sgda_split_ncsc
    sgda_growth_ncsc
    sgda_split_ncc
    sgda_growth_ncc
    sampling_gradient_stability
    sampling_argument_stability
    sampling_generalization_ncsc
    sampling_generalization_ncsc_sharp
    sampling_generalization_ncc
}

#[test]
fn lemmas() {
    for lemma in paper::lemmas() {
        Check::new(&lemma).search(2000).max_steps(4).proptest();
    }
}

//! An algorithm run on random datasets with random draws, and coupled runs on neighbouring
//! datasets.

use super::coupling::{Coupling, Deviations};
use super::draws::{Datasets, Run, over_draws};
use super::law::Law;
use super::outputs::Outputs;
use super::words::Pool;
use crate::enclosure::{Interval, Vector};
use crate::minimax::View;
use std::cell::OnceCell;

/// An [`Algorithm`](super::Algorithm) that starts from one point and makes T uniform draws from a
/// dataset of n samples.
///
/// Results are exact for small n and T, and sampled with confidence bounds beyond. The upper end of
/// a stability constant covers **all** neighbouring datasets on the atoms, and is never a maximum
/// over a sample of them.
pub struct Runs<'a> {
    #[doc(hidden)]
    pub outputs: Outputs<'a>,
    deviations: OnceCell<Deviations>,
}

impl<'a> Runs<'a> {
    #[doc(hidden)]
    pub fn new(outputs: Outputs<'a>) -> Self {
        let deviations = OnceCell::new();
        Self {
            outputs,
            deviations,
        }
    }

    /// The size n of the dataset.
    pub fn n(&self) -> Interval {
        f64::from(self.outputs.n).into()
    }

    /// The number T of index draws.
    pub fn draws(&self) -> Interval {
        f64::from(self.outputs.draws).into()
    }

    /// The law of a function of the dataset S and of the output A_x(S), over datasets and draws.
    pub fn law(&self, function: impl Fn(&View<'a>, &Vector) -> Interval) -> Law<'a> {
        let outputs = &self.outputs;
        let Outputs { context, n, .. } = *outputs;
        context.usage_mut().needs.law_of_runs = true;
        let value = |Run { datasets, word, .. }: Run<'_, 'a>| {
            let [S, _] = datasets.expect("the dataset is random");
            let output = word.map(|word| outputs.of(word.iter().map(|it| it[0])));
            let (x, _) = output.unwrap_or_else(|| outputs.anywhere());
            function(S, &x)
        };
        let datasets = Datasets::Random { n, replaces: false };
        let pools = vec![Pool::Dataset; outputs.draws as usize];
        over_draws(context, datasets, &pools, &value).into_law(context)
    }

    /// The supremum over neighbouring datasets of E‖φ(x, y) − φ(x′, y′)‖ᵖ, where the two runs share
    /// their draws, (x, y) and (x′, y′) are their outputs, φ is `feature` and p is `power`.
    pub fn moment(&self, power: u32, feature: impl Fn(&Vector, &Vector) -> Vector) -> Interval {
        self.moment_after(0, power, feature)
    }

    /// The same, with 0 for the runs in which one of the first so many draws is of the sample that differs.
    #[doc(hidden)]
    pub fn moment_after(
        &self,
        agreed: u32,
        power: u32,
        feature: impl Fn(&Vector, &Vector) -> Vector,
    ) -> Interval {
        let context = self.outputs.context;
        context.usage_mut().needs.stability = true;
        if context.is_halted() {
            return Interval::UNDEFINED;
        }
        let coupling = Coupling {
            outputs: &self.outputs,
            deviations: &self.deviations,
            feature: &feature,
            power,
            agreed,
        };
        context.trace.pause(|| coupling.moment())
    }

    /// The root of the greatest of a moment over the atoms ξ.
    fn worst_atom(&self, power: u32, of: impl Fn(&View, &Vector, &Vector) -> Vector) -> Interval {
        let atoms = self.outputs.atoms.iter();
        let moments = atoms.map(|f| self.moment(power, |x, y| of(f, x, y)));
        root(power, moments.fold(Interval::ZERO, Interval::max))
    }

    /// The least δ of Definition 4.1 for `power` 2: the root mean square change of ∇f(z, y*(z); ξ).
    /// For `power` 1 it is the first moment.
    pub fn primal_stability(&self, power: u32) -> Interval {
        let F = View::population(self.outputs.context);
        self.worst_atom(power, |f, z, _| f.grad(z, &F.y_star(z)))
    }

    /// The least δ of Definition 4.2 for `power` 2: the root mean square change of z = A_x(S). For
    /// `power` 1 it is the first moment.
    pub fn argument_stability(&self, power: u32) -> Interval {
        root(power, self.moment(power, |z, _| z.clone()))
    }

    /// The least δ of Definition D.1 for `power` 2: the root mean square change of ∇ₓf at the
    /// output. For `power` 1 it is the first moment.
    pub fn gradient_stability(&self, power: u32) -> Interval {
        self.worst_atom(power, |f, x, y| f.grad_x(x, y))
    }
}

fn root(power: u32, moment: Interval) -> Interval {
    moment.pow(Interval::ONE / f64::from(power))
}

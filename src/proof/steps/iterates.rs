//! An iterate is known by the lines that make it. So the same run is the same term in every claim, a run on
//! S2 is the twin of that on S, and a run that is SGDA is the output of SGDA.

use super::atom::{Atom, Head, Iterate, Slot, Sort, Sum};
use super::terms::Terms;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::text::graph::{Function, Quantity};

impl Atom {
    pub(super) fn is_sgda(&self) -> bool {
        self.sort() == Some(Sort::Algorithm) && self.args.len() > 1
    }
}

impl Terms {
    pub fn slot(&self, slot: Slot) -> Sum {
        self.of(Head::Slot(slot), &[])
    }

    /// `draws` may be an SGDA, whose indices the run then takes.
    pub fn iterate(&self, iterate: Iterate, count: &Sum, draws: &Sum) -> Sum {
        let sgda = draws
            .atom()
            .filter(|it| it.is_sgda() && it.args[0] == *count);
        for dataset in [Head::Dataset, Head::Neighbour].map(|it| self.of(it, &[])) {
            if let (Some(sgda), Some(side)) = (sgda, iterate.side)
                && iterate.lines == self.lines_of_sgda(sgda, &dataset)
            {
                return self.of(Head::Output(side), &[draws, &dataset]);
            }
        }
        self.of(Head::Iterate(iterate), &[count, draws])
    }

    /// (16), with the steps α/tᵏ and β/tᵏ.
    fn lines_of_sgda(&self, sgda: &Atom, dataset: &Sum) -> [[Sum; 2]; 2] {
        let [_, x, y, alpha, beta, k] = &sgda.args[..] else {
            unreachable!("SGDA has six arguments")
        };
        let f = self.of(Head::Entry, &[dataset, &self.slot(Slot::Draw(0))]);
        let before = Side::BOTH.map(|side| self.slot(Slot::State(side as usize, Some(side))));
        let divisor = self.any_power(&self.slot(Slot::Step), k);
        let moved = |side: Side, step: &Sum, gradient| {
            let gradient = self.quantity(gradient, &[&f, &before[0], &before[1]]);
            let point =
                &before[side as usize] + &self.product(&self.over(step, &divisor), &gradient);
            self.function(Function::Project(side), &[&point])
        };
        [
            [x.clone(), moved(Side::X, &-alpha, Quantity::GradX)],
            [y.clone(), moved(Side::Y, beta, Quantity::GradY)],
        ]
    }
}

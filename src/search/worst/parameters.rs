//! The numbers that are fixed while one program is solved: the curvatures, the coupling, and the claim's own. L is 1.

use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Convexity, Modulus};
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::{Kind, Signature};
use minimax_check_lang::text::graph::{Constant, Graph};

/// The places of μₓ, μ and the coupling among the shares. Those of the inputs follow.
const MODULI: [usize; 2] = [0, 1];
const COUPLING: usize = 2;
const INPUTS: usize = 3;
/// How near a share comes to an end that it may not reach.
const NEAREST: f64 = 1.0 / 4096.0;

/// Which players move, and how strongly they are coupled at first. One who does not move stays at 0.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub moves: [bool; 2],
    coupling: f64,
}

/// With a weak coupling and a small μ, Φ is any weakly convex function, with its kinks.
pub(super) const SHAPES: [Shape; 4] = [
    Shape {
        moves: [false, true],
        coupling: 0.0,
    },
    Shape {
        moves: [true, false],
        coupling: 0.0,
    },
    Shape {
        moves: [true; 2],
        coupling: 0.5,
    },
    Shape {
        moves: [true; 2],
        coupling: 1.0 / 64.0,
    },
];

#[derive(Clone)]
pub(super) struct Parameters<'a> {
    pub signature: &'a Signature,
    pub moves: [bool; 2],
    /// Of the projections and solutions of one who moves, the one that lies on a face of its set. No other is constrained.
    pub active: Option<usize>,
    /// Each is how far a number lies into its range, from 0 to 1.
    pub shares: Vec<f64>,
    /// The least and the greatest value of each share.
    ranges: Vec<[f64; 2]>,
}

impl<'a> Parameters<'a> {
    /// As in the case that is given, if one is. Its numbers are places. None if an input is no point and no number.
    pub fn new(
        signature: &'a Signature,
        graph: &Graph,
        shape: Shape,
        hint: Option<&Case>,
    ) -> Option<Self> {
        let end = |is_closed: bool| if is_closed { 0.0 } else { NEAREST };
        let modulus = |side: Side| {
            let is_named = graph.names(
                side.pair(&[Constant::MuX][..], &[Constant::Mu, Constant::Kappa])
                    .0,
            );
            let least = end(signature.class.modulus(side) != Modulus::Positive);
            match is_named && signature.class.modulus(side) != Modulus::Zero {
                true => [least, 1.0 - end(!shape.moves[side as usize])],
                false => [least; 2],
            }
        };
        let mut ranges = Vec::from(Side::BOTH.map(modulus));
        ranges.push(match shape.coupling {
            0.0 => [0.0; 2],
            _ => [16.0 * NEAREST, 1.0 - 16.0 * NEAREST],
        });
        let of_hint =
            |it: &Case| [it.problem.mu_x(), it.problem.mu()].map(|mu| mu / it.problem.L().hi());
        let mut shares = Vec::from(hint.map_or([0.5; 2], of_hint));
        shares.push(shape.coupling);
        for (name, kind) in &signature.inputs {
            ranges.push(match *kind {
                Kind::Bounded([from, to]) => [end(from), 1.0 - end(to)],
                Kind::Unbounded(from) => [end(from), 1.0 - NEAREST],
                Kind::Point(_) | Kind::Anywhere | Kind::Count(..) => [0.0; 2],
                _ => return None,
            });
            shares.push(match hint.and_then(|it| it.entry(name)) {
                Some(Entry::Place(odds)) => 1.0 - 1.0 / (1.0 + odds),
                _ => 0.5,
            });
        }
        for (share, [least, most]) in shares.iter_mut().zip(&ranges) {
            *share = share.clamp(*least, *most);
        }
        Some(Self {
            signature,
            moves: shape.moves,
            active: None,
            shares,
            ranges,
        })
    }

    /// The places of the shares that may vary.
    pub fn free(&self) -> Vec<usize> {
        Vec::from_iter(
            (0..self.shares.len()).filter(|it| self.ranges[*it][0] < self.ranges[*it][1]),
        )
    }

    /// With one share as near to a value as it may be.
    pub fn with(&self, index: usize, share: f64) -> Self {
        let mut next = self.clone();
        next.shares[index] = share.clamp(self.ranges[index][0], self.ranges[index][1]);
        next
    }

    /// Where a claim is hardest as a rule: at the least moduli, and the longest steps.
    pub fn hardest(&self, index: usize) -> f64 {
        match index
            .checked_sub(INPUTS)
            .map(|it| &self.signature.inputs[it].1)
        {
            Some(Kind::Bounded(_)) => 1.0,
            None if index != COUPLING => 0.0,
            _ => self.shares[index],
        }
    }

    /// With each share rounded to so many bits, but for a μ that is 1 over a whole number if that `is_kept`.
    pub fn rounded(&self, bits: i32, round: fn(f64) -> f64, is_kept: bool) -> Self {
        let mut next = self.clone();
        for index in self.free() {
            let share = libm::scalbn(round(libm::scalbn(self.shares[index], bits)), -bits);
            next = next.with(index, share);
        }
        if let Some(kappa) = self.whole_condition(1e-6).filter(|_| is_kept) {
            next.shares[MODULI[1]] = kappa.recip();
        }
        next
    }

    /// κ, if it is this near to a whole number.
    pub fn whole_condition(&self, within: f64) -> Option<f64> {
        let kappa = self.curvature(Side::Y)[0].recip();
        Some(kappa.round()).filter(|it| (it - kappa).abs() <= within * kappa && *it < 1000.0)
    }

    /// The larger of this and the greatest curvature is 1.
    pub fn coupling(&self) -> f64 {
        (2.0 * self.shares[COUPLING]).min(1.0)
    }

    /// The least and the greatest of p, or of q.
    pub fn curvature(&self, side: Side) -> [f64; 2] {
        let greatest = (2.0 - 2.0 * self.shares[COUPLING]).min(1.0);
        let share = self.shares[MODULI[side as usize]];
        match self.moves[side as usize] {
            false => [share; 2],
            _ if side == Side::X && self.signature.class.convexity() == Convexity::Any => {
                [-greatest, greatest]
            }
            _ => [share * greatest, greatest],
        }
    }

    /// That of an input.
    pub fn share(&self, name: &str) -> Option<f64> {
        let index = self.signature.inputs.iter().position(|it| it.0 == name)?;
        Some(self.shares[INPUTS + index])
    }
}

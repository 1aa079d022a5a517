//! From a claim to a certificate: its links, their cases, and the attempts on each.

use super::attempt::Attempt;
use super::task::{Budget, Task};
use minimax_check_lang::syntax::Span;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::{Cut, Fraction, Region, Style};
use minimax_check_proof::{
    Argument, Certificate, Identity, Names, Obligation, Situation, Square, Stop, Weighted, graphs,
    links, region,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The most cuts and branches above one case, and of those the most cuts that a failed sign asks
/// for.
const DEPTH: usize = 10;
const GUESSED_CUTS: usize = 1;
/// The points at which a failed attempt went wrong, which are samples of all later ones.
const HARD_POINTS: usize = 3;
/// What lifting one inequality is charged.
const WORK: u64 = 30_000;

/// For each attempt, the samples within each spread of the logarithm of the odds.
const ATTEMPTS: [&[(usize, f64)]; 6] = [
    &[(4, 1.2), (3, 2.2)],
    &[(4, 1.2), (3, 2.2), (3, 4.0)],
    &[(3, 1.2), (4, 2.5), (5, 4.0)],
    &[(4, 1.0), (4, 2.0)],
    &[(3, 1.2), (4, 2.5), (7, 4.0)],
    &[(4, 1.5), (6, 3.0)],
];

#[derive(Debug)]
pub enum Failure {
    Unsupported(Span, &'static str),
    /// The inequalities do not give this link at these values of the parameters.
    Infeasible(usize, Vec<(String, f64)>),
    NoFormula(usize),
    Spent,
}

struct Prover<'a> {
    written: &'a Written,
    seed: u64,
    budget: &'a Budget<'a>,
}

/// How many cases lie above one.
#[derive(Clone, Copy, Default)]
struct Depth {
    all: usize,
    guessed: usize,
    is_at_end: bool,
}

pub fn certificate(
    written: &Written,
    link: Option<usize>,
    scale: &Fraction,
    seed: u64,
    budget: &Budget,
) -> Result<Certificate, Failure> {
    let graphs = graphs(written).map_err(|(span, reason)| Failure::Unsupported(span, reason))?;
    let mut situations = Vec::new();
    for graph in &graphs {
        let region = region(graph);
        let situation = |link| Situation {
            graph,
            link,
            scale,
            region: region.clone(),
            branches: Vec::new(),
        };
        situations.extend(links(graph, link).into_iter().map(situation));
    }
    for situation in &situations {
        if let Err(Stop::Unsupported(span, reason)) = situation.obligation() {
            return Err(Failure::Unsupported(span, reason));
        }
    }
    let prover = Prover {
        written,
        seed,
        budget,
    };
    Ok(Certificate {
        format: Certificate::FORMAT,
        link,
        claim_text: written.text(),
        scale: Region::default().write(scale, Style::Typed),
        links: situations
            .iter()
            .map(|it| prover.argue(it, Depth::default()))
            .collect::<Result<_, _>>()?,
    })
}

impl Prover<'_> {
    fn argue(&self, situation: &Situation, depth: Depth) -> Result<Argument, Failure> {
        if self.budget.is_spent() {
            return Err(Failure::Spent);
        }
        if depth.all > DEPTH {
            return Err(Failure::NoFormula(situation.link));
        }
        self.budget.spend(100 * WORK);
        let depth = Depth {
            all: depth.all + 1,
            ..depth
        };
        let obligation = match situation.obligation() {
            Ok(obligation) => obligation,
            Err(Stop::Unsupported(span, reason)) => return Err(Failure::Unsupported(span, reason)),
            Err(Stop::Undefined(_)) if depth.is_at_end => return Ok(Argument::Undefined),
            Err(Stop::Undefined(span)) => {
                return Err(Failure::Unsupported(span, "this divides by 0"));
            }
            Err(Stop::Cut(cut)) => {
                return self.cut(situation, &cut, depth, |it| self.argue(it, depth));
            }
            Err(Stop::Branch(index)) => {
                let [first, second] = situation.branch(index);
                let parts = Box::new([self.argue(&first, depth)?, self.argue(&second, depth)?]);
                return Ok(Argument::Branch { index, parts });
            }
        };
        self.budget.spend(WORK * obligation.facts.len() as u64);
        let task = Task::new(&obligation, self.budget);
        let mut hard_points = Vec::new();
        for (number, spreads) in ATTEMPTS.iter().enumerate() {
            let mut rng =
                Pcg64Mcg::seed_from_u64(self.seed.wrapping_mul(16).wrapping_add(number as u64));
            let spreads = spreads
                .iter()
                .flat_map(|&(count, spread)| vec![spread; count]);
            let count = if task.parameters.is_empty() {
                1
            } else {
                usize::MAX
            };
            let mut points: Vec<_> = spreads
                .take(count)
                .map(|spread| task.point(|| rng.random_range(-spread..spread)))
                .collect();
            points.extend(hard_points.iter().cloned());
            let samples = points
                .into_iter()
                .map(|point| task.sample_at(point))
                .collect();
            let mut attempt = Attempt {
                task: &task,
                samples,
                rng,
                jitter: 1.3 + number as f64,
                obstacles: Vec::new(),
            };
            match attempt.run() {
                Ok(Some(identity)) => {
                    return self.up_to_poles(situation, &obligation, &identity, depth);
                }
                _ if self.budget.is_spent() => return Err(Failure::Spent),
                Ok(None) => hard_points.extend(attempt.hard_points(HARD_POINTS)),
                Err(point) => return Err(Failure::Infeasible(situation.link, task.named(&point))),
            }
            let cut = attempt
                .obstacles
                .iter()
                .find_map(|it| situation.region.cut_for_sign(it));
            if let Some(cut) = cut.filter(|_| number == 2 && depth.guessed < GUESSED_CUTS) {
                let depth = Depth {
                    guessed: depth.guessed + 1,
                    ..depth
                };
                match self.cut(situation, &cut, depth, |it| self.argue(it, depth)) {
                    Err(Failure::NoFormula(_)) => {}
                    result => return result,
                }
            }
        }
        Err(Failure::NoFormula(situation.link))
    }

    /// `first` gives the argument for the first part.
    fn cut(
        &self,
        situation: &Situation,
        cut: &Cut,
        depth: Depth,
        first: impl FnOnce(&Situation) -> Result<Argument, Failure>,
    ) -> Result<Argument, Failure> {
        let region = &situation.region;
        let situations = situation
            .cut(cut)
            .ok_or(Failure::NoFormula(situation.link))?;
        let is_at_end = depth.is_at_end || matches!(cut, Cut::End(..));
        let parts = Box::new([
            first(&situations[0])?,
            self.argue(&situations[1], Depth { is_at_end, ..depth })?,
        ]);
        Ok(match cut {
            Cut::At(parameter, at) => Argument::Split {
                parameter: region.0[*parameter].name.clone(),
                at: region.write(at, Style::Typed),
                parts,
            },
            Cut::End(parameter, end) => Argument::End {
                parameter: region.0[*parameter].name.clone(),
                upper: *end == 1,
                parts,
            },
        })
    }

    /// An end of a range at which a weight has a pole gets a proof of its own.
    fn up_to_poles(
        &self,
        situation: &Situation,
        obligation: &Obligation,
        identity: &Identity,
        depth: Depth,
    ) -> Result<Argument, Failure> {
        let weights = identity
            .facts
            .iter()
            .map(|it| &it.0)
            .chain([&identity.sharper]);
        match weights
            .into_iter()
            .try_for_each(|it| situation.region.nonzero(it.bottom()))
        {
            Ok(()) => Ok(self.written_out(&situation.region, obligation, identity)),
            Err(Some(cut @ Cut::End(..))) => self.cut(situation, &cut, depth, |away| {
                self.up_to_poles(away, obligation, identity, depth)
            }),
            Err(_) => Err(Failure::NoFormula(situation.link)),
        }
    }

    fn written_out(
        &self,
        region: &Region,
        obligation: &Obligation,
        identity: &Identity,
    ) -> Argument {
        let names = Names::new(obligation, self.written);
        let write = |value: &Fraction| region.write(value, Style::Typed);
        let inequalities = identity.facts.iter().map(|(weight, fact)| Weighted {
            name: names.rule(fact.rule),
            weight: write(weight),
        });
        let squares = identity.squares.iter().map(|(weight, vector)| Square {
            vector: vector
                .terms()
                .map(|(symbol, it)| (names.symbol(symbol), write(it)))
                .collect(),
            weight: write(weight),
        });
        Argument::Sum {
            sharper: (!identity.sharper.is_one()).then(|| write(&identity.sharper)),
            inequalities: inequalities.collect(),
            squares: squares.collect(),
        }
    }
}

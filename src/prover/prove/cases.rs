//! From a claim to a certificate: its links, their cases, and the attempts on each.

use super::attempt::Attempt;
use super::candidates::{RULES, list};
use super::derived::derived;
use super::failure::{self, Stuck};
use super::focus::Focus;
use super::task::{Means, Rng, Task, Watcher};
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Constant, Op};
use minimax_check_proof::algebra::{Cut, Fraction, work};
use minimax_check_proof::{
    Argument, Certificate, Division, Identity, Link, Obligation, Reading, Situation, Stop,
    has_roots,
};
use rand::SeedableRng;
use std::cmp::Ordering;

/// The most divisions above one case, and of those the most that a failed sign asks for.
const DEPTH: usize = 10;
const GUESSED_CUTS: usize = 1;
/// The points at which a failed attempt went wrong, which are samples of all later ones.
const HARD_POINTS: usize = 3;
/// Up to so many rules every x is taken with every y at once, and else once the sites of the claim alone have
/// failed.
const FEW_RULES: usize = 400;
const FEW_IN_A_STEP: usize = 120;
/// What lifting a case is charged.
const WORK: u64 = 10_000;

/// For each attempt, the samples within each spread of the logarithm of the odds.
const ATTEMPTS: [&[(usize, f64)]; 6] = [
    &[(4, 1.2), (3, 2.2)],
    &[(4, 1.2), (3, 2.2), (3, 4.0)],
    &[(3, 1.2), (4, 2.5), (5, 4.0)],
    &[(4, 1.0), (4, 2.0)],
    &[(3, 1.2), (4, 2.5), (7, 4.0)],
    &[(4, 1.5), (6, 3.0)],
];

type Failure = failure::Failure<Box<Stuck>>;
type Argued = Result<Argument, Failure>;

/// The search, below some divisions into cases.
#[derive(Clone, Copy)]
struct Prover<'a> {
    seed: u64,
    watcher: Watcher<'a>,
    depth: usize,
    guessed_cuts: usize,
    /// Whether a further bound stands in place of an end that may be tighter.
    has_traded_bounds: bool,
}

/// It spends the [`work`] that is left.
pub fn certificate(
    written: &Written,
    link: Option<usize>,
    scale: &Fraction,
    seed: u64,
    watcher: Watcher,
) -> Result<Certificate, failure::Failure> {
    // Some work is kept to say why there is no proof.
    let mut links = Err(Failure::Spent);
    work::within(work::left() - work::left() / 10, || {
        links = argue_all(written, link, scale, seed, watcher);
    });
    let links = links.map_err(|it| it.explained(watcher))?;
    Ok(Certificate::of(written, scale, link, links))
}

fn argue_all(
    written: &Written,
    link: Option<usize>,
    scale: &Fraction,
    seed: u64,
    watcher: Watcher,
) -> Result<Vec<Link>, Failure> {
    let situations = Situation::all(written, link, scale);
    let situations = situations.map_err(|(span, reason)| Failure::Unsupported(span, reason))?;
    let readings = Result::<Vec<_>, _>::from_iter(situations.into_iter().map(readings))?;
    let prover = Prover {
        seed,
        watcher,
        depth: 0,
        guessed_cuts: 0,
        has_traded_bounds: false,
    };
    let argue = |it: &Situation| Ok(Link::of(written, it, prover.argue_over_steps(it)?));
    readings.iter().map(|it| first_proof(it, argue)).collect()
}

/// The readings that differ and are understood, the plainest first.
fn readings(situation: Situation) -> Result<Vec<Situation>, Failure> {
    let graph = &situation.graph;
    let sides = &graph.links[situation.link].sides;
    let is_mu_x = |id: &usize| graph.nodes[*id].op == Op::Constant(Constant::MuX);
    let needs_mu_x = graph.below(&[sides.left, sides.right]).iter().any(is_mu_x);
    let may_drop = graph.names(&[Constant::MuX]) && !needs_mu_x;
    let plain = Reading::default();
    let mut all = vec![plain];
    if has_roots(graph) {
        all.push(Reading {
            roots: true,
            ..plain
        });
    }
    if may_drop {
        all.splice(
            ..0,
            Vec::from_iter(all.iter().map(|it| Reading {
                drops_mu_x: true,
                ..*it
            })),
        );
    }
    if graph.nodes.iter().any(|it| it.op.is_choice()) {
        all.splice(
            ..0,
            Vec::from_iter(all.iter().map(|it| Reading {
                extrema: true,
                ..*it
            })),
        );
    }
    let mut readings = Vec::new();
    let mut failure = None;
    for situation in all.into_iter().map(|it| situation.read(it)) {
        let has_extrema = |it: &Obligation| !it.setting.scene.extrema.is_empty();
        match situation.obligation() {
            lifted if situation.reading.extrema && !lifted.as_ref().is_ok_and(has_extrema) => {}
            Err(Stop::Unsupported(span, reason)) => {
                failure = Some(Failure::Unsupported(span, reason))
            }
            lifted => readings.push((lifted.map_or(0, |it| it.goal.lengths.len()), situation)),
        }
    }
    readings.sort_by_key(|it| it.0);
    match failure {
        Some(failure) if readings.is_empty() => Err(failure),
        _ => Ok(readings.into_iter().map(|it| it.1).collect()),
    }
}

/// Tries some ways in turn, each with most of the work that is left and the last with all. The failure
/// is the last that says something.
fn first_proof<T, P>(
    ways: &[T],
    mut argue: impl FnMut(&T) -> Result<P, Failure>,
) -> Result<P, Failure> {
    let mut failure = Failure::Spent;
    for (index, way) in ways.iter().enumerate() {
        let share = work::left()
            - if index + 1 < ways.len() {
                work::left() / 4
            } else {
                0
            };
        match work::within(share, || argue(way)) {
            Some(Ok(proof)) => return Ok(proof),
            Some(Err(Failure::Unsupported(..))) if !matches!(failure, Failure::Spent) => {}
            Some(Err(Failure::Spent)) | None if matches!(failure, Failure::NoFormula(_)) => {}
            Some(Err(last)) => failure = last,
            None => failure = Failure::Spent,
        }
    }
    Err(failure)
}

impl Prover<'_> {
    /// A whole number is any real at first. Its first value may need a proof of its own, as where a step c/t is
    /// long, or an invariant leaves no room.
    fn argue_over_steps(&self, situation: &Situation) -> Argued {
        let goal = situation
            .obligation()
            .map(|it| it.goal.form())
            .unwrap_or_default();
        let ranges = &situation.region.ranges;
        let wholes = goal
            .terms()
            .flat_map(|it| it.1.variables())
            .filter(|it| ranges[*it].is_whole);
        let Some(parameter) = wholes.max().map(|it| ranges[it].name.clone()) else {
            return self.argue(situation);
        };
        let failure = match work::within(work::left() / 3, || self.argue(situation)) {
            Some(Ok(argument)) => return Ok(argument),
            Some(Err(failure @ Failure::Unsupported(..))) => return Err(failure),
            failure => failure.and_then(Result::err).unwrap_or(Failure::Spent),
        };
        let by = Division::First { parameter };
        match situation.divide(&by) {
            Some(_) => self.divide(situation, by, Self::argue),
            None => Err(failure),
        }
    }

    fn argue(&self, situation: &Situation) -> Argued {
        let region = &situation.region;
        let mut ways = vec![None];
        let mut crossings = Vec::new();
        for (place, range) in region.ranges.iter().enumerate() {
            for (index, bound) in range.bounds.iter().enumerate() {
                let parameter = region.ranges[place].name.clone();
                let division = Division::Bound { parameter, index };
                let gain = range.end(bound.end).map_or(1.into(), |end| {
                    (&bound.value - end) * if bound.end == 0 { 1 } else { -1 }
                });
                match region.sign(&gain) {
                    Some(Ordering::Greater) => {
                        return self.divide(situation, division, Self::argue);
                    }
                    None if !self.has_traded_bounds => {
                        ways.push(Some(division));
                        crossings.extend(region.cut_for_sign(&gain));
                    }
                    _ => {}
                }
            }
        }
        // One bound may be enough. Else each holds on one side of where they cross.
        ways.extend(crossings.first().map(|cut| Some(Division::of(cut, region))));
        first_proof(&ways, |way| match way {
            None => self.lift(situation),
            Some(division) => {
                let has_traded_bounds = matches!(division, Division::Bound { .. });
                Self {
                    has_traded_bounds,
                    ..*self
                }
                .divide(situation, division.clone(), Self::argue)
            }
        })
    }

    /// `first` gives the argument for the first part.
    fn divide(
        &self,
        situation: &Situation,
        by: Division,
        first: impl FnOnce(&Self, &Situation) -> Argued,
    ) -> Argued {
        let cases = situation.divide(&by).filter(|_| self.depth < DEPTH);
        let cases = cases.ok_or(Failure::NoFormula(situation.link))?;
        let below = Self {
            depth: self.depth + 1,
            ..*self
        };
        let mut parts = vec![first(&below, &cases[0])?];
        for case in &cases[1..] {
            parts.push(below.argue(case)?);
        }
        Ok(Argument::Cases { by, parts })
    }

    fn lift(&self, situation: &Situation) -> Argued {
        if !work::spend(WORK) {
            return Err(Failure::Spent);
        }
        let division = match situation.obligation() {
            Ok(obligation) => return self.meet(situation, &obligation),
            Err(Stop::Unsupported(span, reason)) => return Err(Failure::Unsupported(span, reason)),
            Err(Stop::Undefined(_)) if situation.avoided_by.is_some() => {
                return Ok(Argument::Undefined);
            }
            Err(Stop::Undefined(span)) => {
                return Err(Failure::Unsupported(span, "this divides by 0"));
            }
            Err(Stop::Cut(cut)) => Division::of(&cut, &situation.region),
            Err(Stop::Branch(index)) => Division::Branch { index },
        };
        self.divide(situation, division, Self::argue)
    }

    /// From the rules that matter once the invariant has cancelled, and else from all.
    fn meet(&self, situation: &Situation, obligation: &Obligation) -> Argued {
        let focus = Focus::new(obligation, |_| true);
        let focuses = Vec::from_iter(focus.iter().map(Some).chain([None]));
        first_proof(&focuses, |focus| {
            self.meet_within(situation, obligation, *focus)
        })
    }

    /// From the rules at the claim's own sites, or at every x with every y, or with what they give of Φ.
    fn meet_within(
        &self,
        situation: &Situation,
        obligation: &Obligation,
        focus: Option<&Focus>,
    ) -> Argued {
        let [own, grid] = [false, true].map(|it| list(obligation, it, focus));
        let is_small = grid.len()
            <= if focus.is_some() {
                FEW_IN_A_STEP
            } else {
                FEW_RULES
            };
        let mut lists = match is_small || grid.len() <= own.len() {
            true => vec![&grid],
            false => vec![&own, &grid],
        };
        lists.retain(|it| it.len() <= RULES);
        if lists.is_empty() {
            let reason = "it has too many points, which give over 1200 inequalities";
            let span = situation.graph.links[situation.link].spans[0];
            return Err(Failure::Unsupported(span, reason));
        }
        let attempt = |rules, derived| {
            let pinned = focus.map_or(&[][..], |it| &it.pinned);
            let means = Means {
                rules,
                derived,
                pinned,
            };
            self.attempts(situation, &Task::new(obligation, means, self.watcher))
        };
        let derived = derived(&obligation.setting, |site| {
            focus.is_none_or(|it| it.has_site(site))
        });
        let of_Phi = || {
            let tried = (!derived.is_empty())
                .then(|| work::within(work::left() / 2, || attempt(&own, &derived)));
            tried.flatten()?.ok()
        };
        // In a run the steps in x are short as a rule.
        if let Some(argument) = situation.graph.is_symbolic.then(of_Phi).flatten() {
            return Ok(argument);
        }
        match first_proof(&lists, |rules| attempt(rules, &[])) {
            Err(failure @ Failure::NoFormula(_)) if !situation.graph.is_symbolic => {
                of_Phi().ok_or(failure)
            }
            argued => argued,
        }
    }

    fn attempts(&self, situation: &Situation, task: &Task) -> Argued {
        let mut hard_points = Vec::new();
        for (number, spreads) in ATTEMPTS.iter().enumerate() {
            let mut rng =
                Rng::seed_from_u64(self.seed.wrapping_mul(16).wrapping_add(number as u64));
            let spreads = spreads
                .iter()
                .flat_map(|&(count, spread)| vec![spread; count]);
            let mut points = Vec::from_iter(
                spreads.map(|it| task.point(&task.odds(&task.parameters, it, &mut rng))),
            );
            if number != 2 {
                points.insert(0, task.point(&task.hardest()));
            }
            points.extend(hard_points.iter().cloned());
            points.dedup();
            let mut attempt = Attempt {
                task,
                samples: points.into_iter().map(|it| task.sample_at(it)).collect(),
                rng,
                jitter: 1.3 + number as f64,
                sharpens: (number == 0 || number == 3) && !situation.graph.is_symbolic,
                saves_squares: number % 2 == 1,
                obstacles: Vec::new(),
                hard_points: Vec::new(),
            };
            // No one attempt is to use up the work of all.
            match work::within(work::left() / 3 * 2, || attempt.run()) {
                _ if !task.goes_on() => return Err(Failure::Spent),
                Some(Ok(Some(identity))) => {
                    return self.up_to_poles(situation, task.obligation, &identity);
                }
                Some(Err(place)) => {
                    return Err(Failure::Infeasible(Box::new(Stuck {
                        situation: situation.clone(),
                        rules: task.facts.iter().map(|it| it.rule).collect(),
                        points: attempt.samples.drain(place..).map(|it| it.point).collect(),
                    })));
                }
                None if number > 0 => return Err(Failure::Spent),
                _ => attempt.find_hard_points(HARD_POINTS),
            }
            hard_points.append(&mut attempt.hard_points);
            if number == 2
                && self.guessed_cuts < GUESSED_CUTS
                && let Some(cut) = attempt
                    .obstacles
                    .iter()
                    .find_map(|it| task.region.cut_for_sign(it))
            {
                let below = Self {
                    guessed_cuts: self.guessed_cuts + 1,
                    ..*self
                };
                match below.divide(situation, Division::of(&cut, task.region), Self::argue) {
                    Err(Failure::NoFormula(_)) => {}
                    result => return result,
                }
            }
        }
        Err(Failure::NoFormula(situation.link))
    }

    /// An end of a range at which a weight has a pole gets a proof of its own.
    fn up_to_poles(
        &self,
        situation: &Situation,
        obligation: &Obligation,
        identity: &Identity,
    ) -> Argued {
        let region = &situation.region;
        let mut weights = identity
            .facts
            .iter()
            .map(|it| &it.0)
            .chain([&identity.sharper]);
        match weights.try_for_each(|it| region.nonzero(it.bottom())) {
            Ok(()) => Ok(Argument::of(obligation, identity)),
            Err(Some(cut @ Cut::End(..))) => {
                self.divide(situation, Division::of(&cut, region), |below, away| {
                    below.up_to_poles(away, obligation, identity)
                })
            }
            Err(_) => Err(Failure::NoFormula(situation.link)),
        }
    }
}

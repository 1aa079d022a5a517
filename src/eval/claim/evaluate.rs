//! One claim on one case.

use super::property::Property;
use crate::case::{Case, Entry};
use crate::given::{Given, PlacedNumber, Precision, SOLVER, Signature, plain_mode};
use crate::interpret;
use minimax_check_core::dense::Coords;
use minimax_check_core::enclosure::{Interval, Side};
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits;
use minimax_check_core::minimax::{
    Assumption, Candidates, Events, Halt, MAX_EFFORT, Mode, Modulus, NARROW, Nearness, Step,
};
use minimax_check_core::objective::Problem;
use minimax_check_core::relation::{Link, Verdict};
use minimax_check_lang::syntax::Span;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Options {
    /// Multiplies every right side.
    pub scale: f64,
    /// The effort of a supremum, or None to raise it until the verdict is settled.
    pub effort: Option<u32>,
    /// Whether to look closer at an overlap that is wide for its sides. A search has no use for
    /// that.
    pub resolve: bool,
    /// Whether a large expectation may be estimated. Only the search and the shrinker ask for that.
    pub sketch: bool,
    /// Whether to keep the values computed on the way.
    pub steps: bool,
    /// Whether an input that ranges over solutions must be one. If not, one is sought from it.
    pub keeps_starts: bool,
    /// The most work that a run may take at a higher precision, where it is undecided in floats.
    pub precise_work: usize,
    pub solver: &'static dyn Candidates,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scale: 1.0,
            effort: None,
            resolve: true,
            sketch: false,
            steps: false,
            keeps_starts: false,
            precise_work: limits::PRECISE_WORK,
            solver: SOLVER,
        }
    }
}

/// A blurred evaluation resolves an overlap if it is this many times as wide.
const WIDENING: f64 = 4.0;
/// The first precision after floats has so many bits, and so many more for each step of a run.
const FIRST_BITS: usize = 128;
const BITS_OF_A_STEP: usize = 2;

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub verdict: Verdict,
    /// With their right sides scaled. A skipped case has one, which is undefined.
    pub links: SmallVec<[Link; 1]>,
    worst: usize,
    pub events: Events,
    /// Whether every quantity was narrow for its natural size.
    is_fine: bool,
    pub effort: u32,
    /// Its precision, if floats were not enough.
    pub bits: Option<u32>,
    /// Whether a higher one may decide it.
    pub wants_bits: bool,
    /// In units of one gradient of a small problem.
    pub work: usize,
    /// Why the case was skipped.
    pub reason: Option<Cow<'static, str>>,
    pub nearness: Nearness,
    /// Where in the claim's text that happened.
    pub place: Option<Span>,
    pub numbers: SmallVec<[PlacedNumber; 4]>,
    solved: Vec<(usize, Coords)>,
    pub steps: Vec<Step>,
}

impl Evaluation {
    /// The link with the worst verdict and, among those, the largest ratio.
    pub fn worst(&self) -> &Link {
        &self.links[self.worst]
    }

    /// Turns to the link with the largest ratio, which need not have the worst verdict. A violation
    /// stays in view.
    pub fn turn_to_largest_ratio(&mut self) {
        let is_largest = |link: &Link| link.ratio().is_some() && link.ratio() == self.max_ratio();
        let largest = self.links.iter().position(is_largest);
        if let Some(index) = largest
            && self.verdict != Verdict::Violated
        {
            self.worst = index;
            self.verdict = self.links[index].verdict(self.events.is_accurate());
        }
    }

    /// Turns to the worst link.
    fn judge(&mut self) {
        let is_accurate = self.events.is_accurate();
        let rank = |link: &Link| (link.verdict(is_accurate), link.ratio());
        self.worst = 0;
        for index in 1..self.links.len() {
            if rank(&self.links[index]) > rank(self.worst()) {
                self.worst = index;
            }
        }
        self.verdict = match self.reason {
            Some(_) => Verdict::Skipped,
            None => self.worst().verdict(is_accurate),
        };
    }

    /// Whether some bound lay below the trivial one, so that the claim could have failed.
    pub fn bites(&self) -> bool {
        let bites = |link: &Link| link.trivial.is_some_and(|it| link.rhs.hi() < it.lo());
        self.links.iter().any(bites)
    }

    pub fn max_ratio(&self) -> Option<f64> {
        self.links.iter().filter_map(Link::ratio).reduce(f64::max)
    }

    fn rewrite(&self, case: &Case, entry: impl Fn(&PlacedNumber) -> Entry) -> Case {
        let mut case = case.clone();
        for numbers in self.numbers.iter() {
            case.inputs[numbers.index].entry = entry(numbers);
        }
        for (index, solution) in &self.solved {
            case.inputs[*index].entry = Entry::List(solution.clone());
        }
        case
    }

    /// The evaluated case with the value of every number input written out, and each solution in place of its start.
    pub fn with_values(&self, case: &Case) -> Case {
        self.rewrite(case, |numbers| Entry::Number(numbers.value))
    }

    /// The evaluated case with every number input as a place in its range.
    pub fn with_places(&self, case: &Case) -> Case {
        self.rewrite(case, |numbers| Entry::Place(numbers.odds))
    }
}

/// One of the runs of a claim's body that an evaluation may take.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Plain,
    WithFreshDraws,
    Blurred,
    Precise { bits: u32, work: usize },
}

impl Property {
    /// Runs the claim once on a problem with no inputs, to learn which it asks for.
    pub fn signature(&self, problem: Arc<Problem>) -> Result<Signature> {
        let case = Case::of(problem, Vec::new());
        let mut mode = plain_mode();
        mode.is_probe = true;
        let given = Given::new(&case, mode);
        let relation = self.relation(&given);
        let links = relation.count();
        if let Some(Halt::Error(error)) = given.context.halt.take() {
            return Err(error);
        }
        let usage = given.context.usage().completed();
        require!(links > 0, "the relation has no link");
        require!(
            self.only.is_none_or(|link| (1..=links).contains(&link)),
            "there is no link {}: the claim has {links}",
            self.only.unwrap_or(0)
        );
        for (side, name) in [(Side::Y, "μ"), (Side::X, "μₓ")] {
            require!(
                usage.class.modulus(side) != Modulus::Neither,
                "no case meets the hypotheses: the claim assumes {name} = 0 and needs {name} > 0"
            );
        }
        let sizes = self.written().map(|it| it.graph().sizes.clone());
        Ok(Signature {
            sizes: sizes.unwrap_or_default(),
            inputs: given.asked.take(),
            class: usage.class,
            needs: usage.needs,
            links,
            has_trivial_bound: relation.links.iter().any(|link| link.trivial.is_some()),
        })
    }

    pub fn evaluate(&self, case: &Case, options: Options) -> Result<Evaluation> {
        let attempt = |effort, pass| self.attempt(case, options, effort, pass);
        let mut evaluation = attempt(options.effort.unwrap_or(0), Pass::Plain)?;
        while options.effort.is_none()
            && evaluation.verdict == Verdict::Undecided
            && evaluation.events.refinable
            && evaluation.effort < MAX_EFFORT
            && evaluation.work <= limits::REFINED_WORK
        {
            evaluation = attempt(evaluation.effort + 1, Pass::Plain)?;
        }
        if evaluation.verdict == Verdict::Violated && evaluation.events.sampled {
            // A sampled violation counts only if fresh draws show it too.
            evaluation = attempt(evaluation.effort, Pass::WithFreshDraws)?;
        }
        if options.resolve
            && evaluation.verdict == Verdict::Undecided
            && evaluation.events.is_accurate()
            && evaluation.is_fine
        {
            self.resolve(case, options, &mut evaluation);
        }
        if options.sketch || evaluation.events.sampled {
            return Ok(evaluation);
        }
        let link = evaluation.worst();
        let is_wide =
            link.lhs.radius().max(link.rhs.radius()) > NARROW * link.lhs.hull(link.rhs).abs().hi();
        Ok(match evaluation.verdict {
            Verdict::Undecided => self.sharpen(case, options, evaluation),
            // One that is shown should have digits to show.
            Verdict::Violated if options.steps && is_wide => {
                let sharper = self.sharpen(case, options, evaluation.clone());
                if sharper.verdict == Verdict::Violated {
                    sharper
                } else {
                    evaluation
                }
            }
            _ => evaluation,
        })
    }

    /// The enclosures of a run grow with each step. So the precision is doubled until it is decided, or the
    /// work is spent.
    fn sharpen(&self, case: &Case, options: Options, mut best: Evaluation) -> Evaluation {
        let steps = self.written().map_or(0, |it| interpret::steps(it, case));
        let mut bits = (FIRST_BITS + BITS_OF_A_STEP * steps).next_multiple_of(64);
        let mut spent = 0;
        best.wants_bits = steps > 0 && case.problem.objective().definition().is_none();
        while best.wants_bits && bits <= limits::BITS && spent < options.precise_work {
            let pass = Pass::Precise {
                bits: bits as u32,
                work: options.precise_work - spent,
            };
            // It can fail only by passing the limit on all work.
            let Ok(next) = self.attempt(case, options, best.effort, pass) else {
                break;
            };
            spent += next.work;
            if next.bits.is_some() {
                best = Evaluation {
                    work: best.work,
                    ..next
                };
            }
            bits *= 2;
        }
        best.work += spent;
        best
    }

    /// Marks the overlaps that are far narrower than they would be with the quantities of the case
    /// blurred.
    fn resolve(&self, case: &Case, options: Options, evaluation: &mut Evaluation) {
        let case = evaluation.with_values(case);
        let Ok(blurred) = self.attempt(&case, options, evaluation.effort, Pass::Blurred) else {
            return;
        };
        for (link, blurred) in evaluation.links.iter_mut().zip(&blurred.links) {
            let wide = blurred.excess();
            link.is_resolved =
                wide.value.is_finite() && WIDENING * link.excess().width() <= wide.width();
        }
        evaluation.judge();
    }

    fn attempt(
        &self,
        case: &Case,
        options: Options,
        effort: u32,
        pass: Pass,
    ) -> Result<Evaluation> {
        let draws = u64::from(pass == Pass::WithFreshDraws);
        let fingerprint = || case.fingerprint().wrapping_add(draws);
        let mode = Mode {
            solver: options.solver,
            effort,
            is_probe: false,
            is_blurred: pass == Pass::Blurred,
            is_sketch: options.sketch,
            is_traced: options.steps,
            fingerprint: &fingerprint,
        };
        let mut given = Given::new(case, mode);
        given.keeps_starts = options.keeps_starts;
        if let Pass::Precise { bits, work } = pass {
            given.precision = Some(Precision::new(bits, work));
        }

        let mut links = self.relation(&given).links;
        // Concavity is assumed unless something else is.
        let structure = given.context.usage().class.structure();
        given.context.require(Assumption::Structure(structure));
        let (reason, nearness) = match given.context.halt.take() {
            Some(Halt::Error(error)) => return Err(error),
            Some(Halt::Skip(reason, nearness)) => (Some(reason), nearness),
            None => (None, Nearness::default()),
        };
        links.retain(|link| reason.is_none() && self.only.is_none_or(|only| link.number == only));
        if links.is_empty() {
            links = Interval::UNDEFINED.at_most(Interval::UNDEFINED).links;
        }
        if options.scale != 1.0 {
            for link in links.iter_mut() {
                link.rhs = link.rhs * options.scale;
                link.sharper = None;
            }
        }
        let mut usage = given.context.usage();
        let precision = given.precision.as_ref().filter(|it| !it.is_spent.get());
        // The solves in floats were then only starts.
        usage.events.missed_goal &= precision.is_none_or(|it| it.is_rough.get());
        if let Some(precision) = &given.precision {
            usage.events.doubtful_root =
                precision.has_doubtful_root.get() || precision.is_spent.get();
        }
        for link in &mut links {
            link.can_refute &= !usage.events.doubtful_root;
        }
        let mut evaluation = Evaluation {
            verdict: Verdict::Undecided,
            links,
            worst: 0,
            events: usage.events,
            is_fine: given.context.resolution.is_fine(usage.needs.prox),
            effort,
            bits: precision.map(|it| it.bits),
            wants_bits: false,
            work: given.context.work(),
            reason,
            nearness,
            place: given.place.get(),
            numbers: given.numbers.take(),
            solved: given.solved.take(),
            steps: given.context.trace.take(),
        };
        evaluation.judge();
        let is_open = evaluation.verdict == Verdict::Undecided
            && (evaluation.worst().overlaps() || usage.events.doubtful_root);
        evaluation.wants_bits = is_open && precision.is_some_and(|it| it.more_may_help.get());
        Ok(evaluation)
    }
}

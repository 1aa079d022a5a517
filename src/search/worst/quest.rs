//! The search for the worst tables of a claim, over its links, some lengths of its runs, and the players who move.

use super::form::Solution;
use super::parameters::{Parameters, SHAPES, Shape};
use super::task::{Task, Worst};
use minimax_check_core::relation::Verdict;
use minimax_check_eval::case::Case;
use minimax_check_eval::claim::{Options, Property, Signature};
use minimax_check_eval::parallel;
use minimax_check_lang::text::{Count, Stage, Written};
use minimax_check_proof::algebra::work;

/// The work of all tasks, in the prover's units, and the most and the least of one.
const WORK: u64 = 24_000_000;
const WORK_OF_ONE: [u64; 2] = [1_000_000, 5_000_000];
/// The whole numbers are tried up to the first above their least values, and as far up to the second as fits.
const SHORT: i64 = 4;
const FARTHEST: i64 = 16;
/// The shortest of those are tried with a face too.
const FACED: usize = 2;
/// A score above the first is a violation, and one above the second a plain one.
const VIOLATED: f64 = 1.0 + 1e-8;
const PLAINLY_VIOLATED: f64 = 1.2;

pub(crate) struct Quest<'a> {
    pub claim: &'a Property,
    pub written: &'a Written,
    pub signature: &'a Signature,
    pub options: Options,
    pub links: &'a [usize],
    pub most_steps: Option<usize>,
    pub most_dim: usize,
    /// A case that meets the hypotheses, with its numbers as places.
    pub hint: Option<&'a Case>,
    /// Whether a plain violation is wanted, or else the largest ratio.
    pub until_violated: bool,
    pub watcher: &'a (dyn Fn() -> bool + Sync),
}

/// The same with each of the first two and the last two of its points that a set could constrain on a face.
fn on_faces<'a>((task, parameters): &(Task, Parameters<'a>)) -> Vec<(Task, Parameters<'a>)> {
    let count = task
        .lift(parameters, &Solution::default())
        .map_or(0, |it| it.scene.constrained);
    let on_face = |index: usize| {
        let mut parameters = parameters.clone();
        parameters.active = Some(index);
        task.admits(&parameters).then(|| (task.clone(), parameters))
    };
    let is_tried =
        |index: &usize| parameters.moves != [true; 2] && (*index < 2 || index + 2 >= count);
    (0..count).filter(is_tried).filter_map(on_face).collect()
}

impl<'a> Quest<'a> {
    /// With parameters that meet the hypotheses. None unless each player who moves has two rows.
    fn task(&self, link: usize, shape: Shape, beyond: i64) -> Option<(Task, Parameters<'a>)> {
        let most = self.most_steps.map_or(i64::MAX, |it| it as i64);
        let value = |count: &Count| {
            let (least, last) = count.range.clone().into_inner();
            Some((least + beyond).min(last).min(most).max(least))
        };
        let Stage::Built(graph) = self.written.instances.choose(value) else {
            return None;
        };
        let task = Task {
            graph,
            link,
            scale: self.options.scale,
        };
        [self.hint, None].into_iter().find_map(|hint| {
            let parameters = Parameters::new(self.signature, &task.graph, shape, hint)?;
            let scene = task.lift(&parameters, &Solution::default()).ok()?.scene;
            let matters = |k: usize| !shape.moves[k] || scene.rows[k].len() > 1;
            (matters(0) && matters(1) && !scene.symbols.is_empty())
                .then(|| (task.clone(), parameters))
        })
    }

    /// Those of one shape, the shortest first.
    fn tasks(&self, link: usize, shape: Shape) -> Vec<(Task, Parameters<'a>)> {
        let task = |beyond| self.task(link, shape, beyond);
        let longest = (SHORT + 1..=FARTHEST).rev().find_map(task);
        let mut tasks = Vec::from_iter((0..=SHORT).filter_map(task).chain(longest));
        tasks.dedup_by(|a, b| a.0.graph.counts == b.0.graph.counts);
        let on_faces = Vec::from_iter(tasks.iter().take(FACED).flat_map(on_faces));
        tasks.extend(on_faces);
        tasks
    }

    fn score(&self, case: &Case) -> Option<(bool, Option<f64>)> {
        let dim = case.problem.x_set().dim().max(case.problem.y_set().dim());
        let evaluation = self
            .claim
            .evaluate(case, self.options)
            .ok()
            .filter(|_| dim <= self.most_dim)?;
        Some((
            evaluation.verdict == Verdict::Violated,
            evaluation.max_ratio(),
        ))
    }

    /// The result does not depend on the number of threads.
    pub fn run(&self) -> Option<Case> {
        let of_link = |&link: &usize| {
            SHAPES
                .into_iter()
                .flat_map(move |shape| self.tasks(link, shape))
        };
        let tasks = Vec::from_iter(self.links.iter().flat_map(of_link));
        let share = (WORK / tasks.len().max(1) as u64).clamp(WORK_OF_ONE[0], WORK_OF_ONE[1]);
        let enough = if self.until_violated {
            PLAINLY_VIOLATED
        } else {
            f64::INFINITY
        };
        let search = |(task, start): &(Task, Parameters<'a>)| {
            let mut worst = None;
            work::within(share * u64::from((self.watcher)()), || {
                worst = task.search(start, enough)
            });
            worst
        };
        if self.until_violated {
            let is_violated = |case: &Case| self.score(case).is_some_and(|it| it.0);
            return tasks.chunks(2).find_map(|pair| {
                let found = parallel::map(pair.len(), |index| search(&pair[index]));
                let plain = |(it, worst): (&(Task, Parameters), Option<Worst>)| {
                    it.0.plain_case(&worst.filter(|it| it.score > VIOLATED)?, &is_violated)
                };
                pair.iter().zip(found).find_map(plain)
            });
        }
        let scored = |it: &(Task, Parameters<'a>)| {
            let case = it.0.worst_case(&search(it)?)?;
            Some((self.score(&case)?, case))
        };
        let best = parallel::map(tasks.len(), |index| scored(&tasks[index]))
            .into_iter()
            .flatten()
            .reduce(|best, it| if it.0 > best.0 { it } else { best });
        best.map(|it| it.1)
    }
}

//! The graphs of one claim, one for each value of its whole numbers. Each is built when it is first
//! needed.

use super::builder::{Builder, Count, Stop};
use super::graph::{GRAPHS, Graph, Sought, Source};
use super::phrase::Phrase;
use super::plan;
use super::program::Program;
use crate::syntax::{Fault, Parsed, Span, fault};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

/// The operations that are kept built.
const KEPT: usize = 300_000;
/// The values that are tried, should none at the ends of the ranges meet the hypotheses.
const TRIED: usize = 2000;

/// A place that a proof cannot read, and why.
pub type Unsupported = (Span, &'static str);

/// What some values of the first whole numbers lead to.
#[derive(Clone)]
pub enum Stage {
    Asks(Count),
    Excluded(Span),
    Built(Arc<Graph>),
    Failed(Fault),
}

pub struct Instances {
    program: Arc<Program>,
    sought: Option<Sought>,
    /// With the number of their operations.
    built: Mutex<(HashMap<Vec<i64>, Stage>, usize)>,
    /// The graph with the most operations among those at the ends of the ranges. It stands for all
    /// where no case is at hand.
    pub largest: Arc<Graph>,
    /// The others at the ends of the ranges. One may ask for an input that the largest does not.
    pub smaller: Vec<Arc<Graph>>,
    /// The whole numbers, each with all that it ranges over in those graphs.
    pub counts: Vec<Count>,
    pub notes: Notes,
}

/// What the building of some graphs has shown of the text.
#[derive(Default)]
pub struct Notes {
    /// The places at which x*(…) or y*(…) is a product.
    pub products: HashSet<Span>,
    /// By its place, that an argument lies in its set, where that is not certain.
    pub arguments: BTreeMap<Span, Phrase>,
}

fn build(program: &Program, counts: &[i64], sought: Option<Sought>, notes: &mut Notes) -> Stage {
    let mut builder = Builder::default();
    builder.counts = counts;
    let added = builder.program(program);
    let added = added.and_then(|()| builder.isolate_unknown(program, sought));
    notes.products.extend(builder.products);
    notes.arguments.extend(builder.arguments);
    let finished = added.and_then(|()| plan::finish(builder.graph, &builder.defined));
    match (builder.stop, finished) {
        (Some(Stop::Asks(count)), _) => Stage::Asks(count),
        (Some(Stop::Excluded(span)), _) => Stage::Excluded(span),
        (_, Ok(graph)) => Stage::Built(graph.into()),
        (_, Err(fault)) => Stage::Failed(fault),
    }
}

/// With what holds of its sums as further hypotheses.
fn build_symbolic(program: &Program, counts: &[i64]) -> Result<Stage, Unsupported> {
    let mut builder = Builder::default();
    builder.counts = counts;
    builder.graph.is_symbolic = true;
    let added = builder.program(program).and_then(|()| {
        let Graph {
            links, hypotheses, ..
        } = &builder.graph;
        let premises = hypotheses
            .iter()
            .filter(|it| it.source == Source::Invariant)
            .map(|it| &it.sides);
        let sides = premises.chain(links.iter().map(|it| &it.sides));
        let facts = builder.averages(&Vec::from_iter(sides.flat_map(|it| [it.left, it.right])))?;
        builder.suppose(facts, Source::Average);
        Ok(())
    });
    let finished = added.and_then(|()| plan::finish(builder.graph, &builder.defined));
    match (builder.stop, finished) {
        (Some(Stop::Asks(count)), _) => Ok(Stage::Asks(count)),
        (Some(Stop::Excluded(span)), _) => Ok(Stage::Excluded(span)),
        (Some(Stop::Unsupported(span, reason)), _) => Err((span, reason)),
        (None, Ok(graph)) => Ok(Stage::Built(graph.into())),
        (None, Err(fault)) => Err((fault.span, "this is not understood for every T at once")),
    }
}

impl Instances {
    /// Builds the graphs at the ends of the ranges, so that a limit or a wrong index is met at once.
    pub fn new(program: Arc<Program>, sought: Option<Sought>) -> Parsed<Self> {
        let mut counts = Vec::<Count>::new();
        let mut notes = Notes::default();
        let mut graphs = Vec::new();
        let mut excluded = (0, 0);
        for is_thorough in [false, true] {
            let mut open = vec![Vec::new()];
            for _ in 0..TRIED {
                if is_thorough && !graphs.is_empty() {
                    break;
                }
                let Some(values) = open.pop() else { break };
                match build(&program, &values, sought, &mut notes) {
                    Stage::Asks(count) => {
                        let [first, last] = [*count.range.start(), *count.range.end()];
                        let mut next = match is_thorough {
                            true => count.range.clone().take(TRIED).collect(),
                            false => vec![first, last],
                        };
                        next.dedup();
                        open.extend(next.into_iter().map(|it| [&values[..], &[it]].concat()));
                        match counts.get_mut(values.len()) {
                            Some(known) => {
                                known.range =
                                    first.min(*known.range.start())..=last.max(*known.range.end())
                            }
                            None => counts.push(count),
                        }
                    }
                    Stage::Excluded(span) => excluded = span,
                    Stage::Built(graph) => graphs.push(graph),
                    Stage::Failed(fault) => return Err(fault),
                }
            }
        }
        graphs.sort_by_key(|it| it.nodes.len());
        let Some(largest) = graphs.pop() else {
            return fault(
                excluded,
                "no values of the whole numbers meet this",
                "change it, or their ranges",
            );
        };
        Ok(Self {
            program,
            sought,
            built: Mutex::default(),
            largest,
            smaller: graphs,
            counts,
            notes,
        })
    }

    /// The same claim, with a bound on its unknown as the ratio of its one link.
    pub fn seeking(&self, sought: Sought) -> Parsed<Self> {
        Self::new(self.program.clone(), Some(sought))
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    fn stage(&self, values: &[i64]) -> Stage {
        let lock = || self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(stage) = lock().0.get(values) {
            return stage.clone();
        }
        let stage = build(&self.program, values, self.sought, &mut Notes::default());
        let mut built = lock();
        if built.1 > KEPT {
            *built = Default::default();
        }
        built.1 += if let Stage::Built(graph) = &stage {
            graph.nodes.len()
        } else {
            1
        };
        built.0.insert(values.into(), stage.clone());
        stage
    }

    /// What the values that `choose` gives lead to. It asks for more only if that gives None.
    pub fn choose(&self, mut choose: impl FnMut(&Count) -> Option<i64>) -> Stage {
        let mut values = Vec::new();
        loop {
            let stage = self.stage(&values);
            let Stage::Asks(count) = &stage else {
                return stage;
            };
            let Some(value) = choose(count) else {
                return stage;
            };
            values.push(value);
        }
    }

    /// Whether a proof reads it with whole numbers that stay names.
    pub fn is_symbolic(&self) -> bool {
        let is_long = |it: &Count| !it.has_end || it.range.clone().nth(GRAPHS).is_some();
        self.program.invariants().next().is_some() || self.counts.iter().any(is_long)
    }

    /// Graphs that together say all that the claim says.
    pub fn all(&self) -> Result<Vec<Arc<Graph>>, Unsupported> {
        let is_symbolic = self.is_symbolic();
        if self.counts.is_empty() && !is_symbolic {
            return Ok(vec![self.largest.clone()]);
        }
        let mut graphs = Vec::new();
        let mut open = vec![Vec::new()];
        for _ in 0..TRIED {
            let Some(values) = open.pop() else {
                return Ok(graphs);
            };
            let stage = match is_symbolic {
                true => build_symbolic(&self.program, &values)?,
                false => self.stage(&values),
            };
            match stage {
                Stage::Asks(count) if !count.has_end => break,
                Stage::Asks(count) => {
                    let next = count.range.rev().take(TRIED);
                    open.extend(next.map(|it| [&values[..], &[it]].concat()));
                }
                Stage::Excluded(_) => {}
                Stage::Built(graph) if graphs.len() < GRAPHS => graphs.push(graph),
                Stage::Built(_) | Stage::Failed(_) => break,
            }
        }
        let reason = "each value needs a proof of its own, up to 8: fix the number, as in `2..2`, or let it run to `inf`";
        Err((self.counts[0].span, reason))
    }
}

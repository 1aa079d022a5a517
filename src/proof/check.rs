//! The exact check of a certificate. It rebuilds the goal and each inequality from the claim.

use crate::algebra::{Cut, Fraction, Region, Style, work};
use crate::certificate::{Argument, Certificate, Square, Weighted};
use crate::names::Names;
use crate::rules::facts::Fact;
use crate::rules::form::{Form, Vector};
use crate::translate::obligation::{Obligation, Situation};
use crate::translate::parameters::region;
use crate::translate::stop::{Lifted, Stop};
use minimax_check_core::error::{Error, Result, quoted, require};
use minimax_check_lang::syntax::{Span, lettered};
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::Graph;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

/// The most values of a claim's whole numbers, each of which needs a proof of its own.
const GRAPHS: usize = 8;
const CASE_WORK: u64 = 10_000;
const OPERATION_WORK: u64 = 100;

/// goal − (1 − sharper)·bound = Σ weight·fact + Σ weight·‖vector‖²
#[derive(Clone, Debug)]
pub struct Identity {
    pub sharper: Fraction,
    pub facts: Vec<(Fraction, Fact)>,
    pub squares: Vec<(Fraction, Vector)>,
}

/// The proof of one link in one situation.
#[derive(Clone)]
pub struct Part {
    pub link: usize,
    /// That of its values of the whole numbers.
    pub graph: Arc<Graph>,
    /// The cases of `abs`, `min` and `max` that it is for.
    pub branches: Vec<(usize, bool)>,
    /// Without the inequalities that could have been used.
    pub obligation: Obligation,
    pub identity: Identity,
    /// As the certificate has it.
    pub argument: Argument,
}

/// A certificate that is right.
#[derive(Clone, Default)]
pub struct Checked {
    pub scale: Fraction,
    /// The one link that it is about, counting from 1, if it leaves others out.
    pub link: Option<usize>,
    pub parts: Vec<Part>,
    /// The conditions without which the claim divides by 0.
    pub defined_if: Vec<String>,
    /// Whether the claim is shown only for a Y with an interior.
    pub needs_interior: bool,
}

/// The places of all links, or of the one with this number.
pub fn links(graph: &Graph, only: Option<usize>) -> Vec<usize> {
    (0..graph.links.len())
        .filter(|link| only.is_none_or(|only| only == link + 1))
        .collect()
}

/// The graph of each value of the whole numbers.
pub fn graphs(written: &Written) -> std::result::Result<Vec<Arc<Graph>>, (Span, &'static str)> {
    let reason = "each value needs a proof of its own, up to 8: fix the number, as in `2..2`";
    written.graphs(GRAPHS).map_err(|span| (span, reason))
}

pub fn check(written: &Written, certificate: &Certificate) -> Result<Checked> {
    let graphs = graphs(written).map_err(|(_, reason)| Error::new(reason))?;
    let of_graph = |graph| {
        links(written.graph(), certificate.link)
            .into_iter()
            .map(move |link| (graph, link))
    };
    let links: Vec<_> = graphs.iter().flat_map(of_graph).collect();
    let count = certificate.links.len();
    require!(
        count > 0 && count == links.len(),
        "it covers {count} links, but the claim has {}",
        links.len()
    );
    let scale = read(&Region::default(), &certificate.scale)?;
    require!(
        Region::default().sign(&scale) == Some(Ordering::Greater),
        "its scale must be positive"
    );
    let mut checked = Checked {
        scale: scale.clone(),
        link: certificate.link.filter(|_| written.graph().links.len() > 1),
        ..Checked::default()
    };
    for ((graph, link), argument) in links.into_iter().zip(&certificate.links) {
        let situation = Situation {
            graph,
            link,
            scale: &scale,
            region: region(graph),
            branches: Vec::new(),
        };
        checked
            .follow(written, &situation, argument, None)
            .map_err(|error| error.within(format_args!("link {}", link + 1)))?;
    }
    checked.defined_if.sort();
    checked.defined_if.dedup();
    Ok(checked)
}

/// Each case is charged for its claim's operations, and for what is kept of it.
fn lifted(situation: &Situation) -> Result<Lifted<Obligation>> {
    let work = CASE_WORK + OPERATION_WORK * situation.graph.nodes.len() as u64;
    require!(work::spend(work), "it has too many cases");
    Ok(situation.obligation())
}

fn read(region: &Region, text: &str) -> Result<Fraction> {
    let message = || {
        format!(
            "{} is no rational function of the claim's parameters",
            quoted(text)
        )
    };
    region.read(text).ok_or_else(|| Error::new(message()))
}

fn nonnegative(region: &Region, text: &str) -> Result<Fraction> {
    let value = read(region, text)?;
    require!(
        region.is_nonnegative(&value),
        "{} is not shown to be nonnegative",
        quoted(text)
    );
    Ok(value)
}

/// Inside the region the identity shows that the goal less the weighted facts is a sum of squares.
/// That carries over to a closed end if no weight has a pole there.
fn continuous(region: &Region, text: &str) -> Result<Fraction> {
    let value = nonnegative(region, text)?;
    require!(
        region.nonzero(value.bottom()).is_ok(),
        "{} may have a pole",
        quoted(text)
    );
    Ok(value)
}

impl Checked {
    /// `avoided_by` is a condition that rules the situation out, if it lies at an end of a range.
    fn follow(
        &mut self,
        written: &Written,
        situation: &Situation,
        argument: &Argument,
        avoided_by: Option<&str>,
    ) -> Result<()> {
        let region = &situation.region;
        let index = |name: &str| {
            region
                .parameter(name)
                .ok_or_else(|| Error::new(format!("there is no parameter {}", quoted(name))))
        };
        let mut away = None;
        let (situations, parts) = match argument {
            Argument::Sum {
                sharper,
                inequalities,
                squares,
            } => {
                let unlifted = |_| Error::new("the claim has no goal in this case");
                let mut obligation = lifted(situation)?.map_err(unlifted)?;
                let identity = identity(
                    written,
                    &obligation,
                    sharper.as_deref(),
                    inequalities,
                    squares,
                )?;
                self.needs_interior |=
                    obligation.needs_interior(identity.facts.iter().map(|it| &it.1));
                obligation.facts = Vec::new();
                self.parts.push(Part {
                    link: situation.link,
                    graph: situation.graph.clone(),
                    branches: situation.branches.clone(),
                    obligation,
                    identity,
                    argument: argument.clone(),
                });
                return Ok(());
            }
            Argument::Undefined => {
                let is_undefined = matches!(lifted(situation)?, Err(Stop::Undefined(_)));
                let condition = avoided_by.filter(|_| is_undefined);
                let condition = condition.ok_or_else(|| Error::new("a case is left out"))?;
                self.defined_if.push(condition.into());
                return Ok(());
            }
            Argument::Split {
                parameter,
                at,
                parts,
            } => (
                situation.cut(&Cut::At(index(parameter)?, read(region, at)?)),
                parts,
            ),
            Argument::End {
                parameter,
                upper,
                parts,
            } => {
                let end = usize::from(*upper);
                let at = region.0[index(parameter)?].end(end);
                away = at.map(|at| {
                    format!(
                        "{} {} {}",
                        lettered(parameter),
                        [">", "<"][end],
                        region.write(at, Style::Printed)
                    )
                });
                (situation.cut(&Cut::End(index(parameter)?, end)), parts)
            }
            Argument::Branch { index, parts } => (Some(situation.branch(*index)), parts),
        };
        let [first, second] =
            situations.ok_or_else(|| Error::new("its cases do not cover the claim"))?;
        self.follow(written, &first, &parts[0], avoided_by)?;
        self.follow(written, &second, &parts[1], away.as_deref().or(avoided_by))
    }
}

fn identity(
    written: &Written,
    obligation: &Obligation,
    sharper: Option<&str>,
    inequalities: &[Weighted],
    squares: &[Square],
) -> Result<Identity> {
    let region = &obligation.region;
    let names = Names::new(obligation, written);
    let mut rest = obligation.goal.form();
    let mut identity = Identity {
        sharper: 1.into(),
        facts: Vec::new(),
        squares: Vec::new(),
    };
    if let Some(text) = sharper {
        identity.sharper = continuous(region, text)?;
        let spare = Fraction::from(1) - &identity.sharper;
        require!(
            region.is_nonnegative(&spare),
            "{} is not shown to be at most 1",
            quoted(text)
        );
        let bound = obligation.goal.bound.as_ref();
        rest = rest - &spare * bound.ok_or_else(|| Error::new("there is no bound to sharpen"))?;
    }
    // Of two with one name, the first counts.
    let facts = obligation.facts.iter().rev();
    let facts: HashMap<_, _> = facts.map(|it| (names.rule(it.rule), it)).collect();
    for Weighted { name, weight } in inequalities {
        let fact = *facts
            .get(name)
            .ok_or_else(|| Error::new(format!("there is no inequality {}", quoted(name))))?;
        let weight = continuous(region, weight)?;
        rest = rest - &weight * &fact.form;
        identity.facts.push((weight, fact.clone()));
    }
    let symbols = Vec::from_iter(rest.symbols()).into_iter().rev();
    let symbols: HashMap<_, _> = symbols.map(|it| (names.symbol(it), it)).collect();
    for Square { vector, weight } in squares {
        let term = |(name, coefficient): (&String, &String)| {
            let symbol = symbols.get(name);
            let symbol = symbol
                .ok_or_else(|| Error::new(format!("the identity fails at {}", quoted(name))))?;
            Ok((*symbol, read(region, coefficient)?))
        };
        let vector: Vector = vector.iter().map(term).collect::<Result<_>>()?;
        let weight = nonnegative(region, weight)?;
        rest = rest - &weight * &vector.square();
        identity.squares.push((weight, vector));
    }
    require!(
        Form::is_zero(&rest),
        "the weighted inequalities and the squares do not add up to the goal"
    );
    Ok(identity)
}

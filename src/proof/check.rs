//! The exact check of a certificate. It rebuilds the goal and each inequality from the claim.

use crate::algebra::{Fraction, Region, work};
use crate::certificate::{Addition, Argument, Certificate, Square};
use crate::read::{Reader, difference, formulas_agree, number};
use crate::spell::{Identity, Speller, parameters};
use crate::translate::obligation::{Obligation, Situation};
use crate::translate::stop::{Lifted, Stop};
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::{Error, Result, quoted, require};
use minimax_check_lang::text::{Phrase, Rule, Written};
use std::cmp::Ordering;
use std::collections::BTreeSet;

const CASE_WORK: u64 = 10_000;
const OPERATION_WORK: u64 = 100;

/// The proof of one link in one situation.
#[derive(Clone)]
pub struct Part {
    pub situation: Situation,
    pub obligation: Obligation,
    pub identity: Identity,
}

/// A certificate that is right.
#[derive(Clone, Default)]
pub struct Checked {
    pub scale: Fraction,
    /// The one link that it is about, counting from 1, if it leaves others out.
    pub link: Option<usize>,
    pub parts: Vec<Part>,
    /// The conditions without which the claim divides by 0.
    pub defined_if: Vec<Phrase>,
    /// The sets that need an interior, or else the claim is not shown.
    pub interiors: Vec<Side>,
    pub cites: BTreeSet<Rule>,
}

pub fn check(written: &Written, certificate: &Certificate) -> Result<Checked> {
    let scale = number(&Region::default(), &certificate.scale)?;
    let is_positive = Region::default().sign(&scale) == Some(Ordering::Greater);
    require!(is_positive, "its scale must be positive");
    let situations = Situation::all(written, certificate.link, &scale);
    let situations = situations.map_err(|(_, reason)| Error::new(reason))?;
    let count = certificate.links.len();
    require!(
        count > 0 && count == situations.len(),
        "it covers {count} links, but the claim has {}",
        situations.len()
    );
    let mut checked = Checked {
        scale,
        link: certificate.link.filter(|_| written.graph().links.len() > 1),
        cites: written
            .graph()
            .cites_hessian
            .then_some(Rule::Hessian)
            .into_iter()
            .collect(),
        ..Checked::default()
    };
    for (situation, link) in situations.into_iter().zip(&certificate.links) {
        let situation = situation.read(link.reading);
        let region = &situation.region;
        let agree = |a: &_, b: &_| formulas_agree(region, a, b);
        let within = |error: Error| error.within(format_args!("link {}", situation.link + 1));
        if let Some(place) = difference(&link.parameters, &parameters(region), &agree) {
            return Err(within(mismatch("parameters", &place)));
        }
        checked.follow(&situation, &link.argument).map_err(within)?;
    }
    Ok(checked)
}

fn mismatch(field: &str, place: &str) -> Error {
    let place = quoted(&format!("{field}{place}"));
    Error::new(format!("{place} is not what the claim gives"))
}

/// Each case is charged for its claim's operations, and for what is kept of it.
pub fn lifted(situation: &Situation) -> Result<Lifted<Obligation>> {
    let work = CASE_WORK + OPERATION_WORK * situation.graph.nodes.len() as u64;
    require!(work::spend(work), "it has too many cases");
    Ok(situation.obligation())
}

impl Checked {
    fn follow(&mut self, situation: &Situation, argument: &Argument) -> Result<()> {
        match argument {
            Argument::Cases { by, parts } => {
                let cases = situation.divide(by).filter(|it| it.len() == parts.len());
                let cases = cases.ok_or_else(|| Error::new("its cases do not cover the claim"))?;
                for (case, part) in cases.iter().zip(parts) {
                    self.follow(case, part)?;
                }
            }
            Argument::Undefined => {
                let (Err(Stop::Undefined(_)), Some(condition)) =
                    (lifted(situation)?, &situation.avoided_by)
                else {
                    return Err(Error::new("a case is left out"));
                };
                if !self.defined_if.contains(condition) {
                    self.defined_if.push(condition.clone());
                }
            }
            Argument::Sum(addition) => {
                let unlifted = |_| Error::new("the claim has no goal in this case");
                let obligation = lifted(situation)?.map_err(unlifted)?;
                let identity = identity(&obligation, addition)?;
                let used = Vec::from_iter(identity.facts.iter().map(|it| &it.1));
                for side in Side::BOTH {
                    if obligation.needs_interior(side, &used) && !self.interiors.contains(&side) {
                        self.interiors.push(side);
                    }
                }
                self.parts.push(Part {
                    situation: situation.clone(),
                    obligation,
                    identity,
                });
            }
        }
        Ok(())
    }
}

fn nonnegative(region: &Region, value: Fraction, text: &str) -> Result<Fraction> {
    let is_shown = region.is_nonnegative(&value);
    require!(is_shown, "{} is not shown to be nonnegative", quoted(text));
    Ok(value)
}

/// Inside the region the identity shows that the goal less the weighted facts is a sum of squares.
/// That carries over to a closed end if no weight has a pole there.
fn continuous(region: &Region, text: &str) -> Result<Fraction> {
    let value = number(region, text)?;
    let has_no_pole = region.nonzero(value.bottom()).is_ok();
    require!(has_no_pole, "{} may have a pole", quoted(text));
    Ok(value)
}

fn identity(obligation: &Obligation, addition: &Addition) -> Result<Identity> {
    let Obligation { setting, goal, .. } = obligation;
    let region = &setting.region;
    let speller = Speller::new(obligation);
    let meanings = speller.names.meanings(setting);
    let reader = Reader { setting, meanings };
    let agree = |a: &_, b: &_| reader.agree(a, b);
    if let Some(place) = difference(&addition.setting, &speller.setting(), &agree) {
        return Err(mismatch("setting", &place));
    }

    let mut rest = goal.form();
    let mut identity = Identity {
        sharper: 1.into(),
        facts: Vec::new(),
        squares: Vec::new(),
    };
    if let Some(text) = &addition.sharper {
        identity.sharper = nonnegative(region, continuous(region, text)?, text)?;
        let spare = Fraction::from(1) - &identity.sharper;
        let is_shown = region.is_nonnegative(&spare);
        require!(is_shown, "{} is not shown to be at most 1", quoted(text));
        let bound = goal.bound.as_ref();
        rest = rest - &spare * bound.ok_or_else(|| Error::new("there is no bound to sharpen"))?;
    }
    for weighted in &addition.inequalities {
        let fact = reader.fact(weighted)?;
        let mut weight = continuous(region, &weighted.weight)?;
        if !fact.is_equation {
            weight = nonnegative(region, weight, &weighted.weight)?;
        }
        rest = rest - &weight * &fact.form;
        identity.facts.push((weight, fact));
    }
    for Square { vector, weight } in &addition.squares {
        let vector = reader.vector(vector)?;
        let weight = nonnegative(region, number(region, weight)?, weight)?;
        rest = rest - &weight * &vector.square();
        identity.squares.push((weight, vector));
    }
    require!(
        rest.is_zero(),
        "the weighted inequalities and the squares do not add up to the goal"
    );
    Ok(identity)
}

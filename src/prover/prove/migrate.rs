//! Proof files of format 1. They have no setting, and name each inequality by a sentence. This finds
//! what the sentences mean, and writes the same weights and squares in today's format.

use super::candidates::rules;
use minimax_check_core::enclosure::Side;
use minimax_check_core::error::{Error, Result, quoted, require};
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::{Region, work};
use minimax_check_proof::{
    Argument, Certificate, Division, Ground, Identity, L, Law, Link, Names, Obligation, Reader,
    Rule, Setting, Site, Situation, Square, lifted, number,
};
use serde::Deserialize;
use std::collections::HashMap;

/// Format 1 took every x with every y only up to fewer rules than this.
const RULES: usize = 4000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstFormat {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "claim_text")]
    _claim_text: String,
    scale: String,
    link: Option<usize>,
    links: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Step {
    Sum {
        sharper: Option<String>,
        inequalities: Vec<Named>,
        squares: Vec<Square>,
    },
    Split {
        parameter: String,
        at: String,
        parts: Vec<Step>,
    },
    End {
        parameter: String,
        upper: bool,
        parts: Vec<Step>,
    },
    Branch {
        index: usize,
        parts: Vec<Step>,
    },
    Undefined,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
    weight: String,
}

impl FirstFormat {
    /// What comes out is yet to be checked.
    pub fn migrate(self, written: &Written) -> Result<Certificate> {
        let scale = number(&Region::default(), &self.scale)?;
        let situations =
            Situation::all(written, self.link, &scale).map_err(|it| Error::new(it.1))?;
        let [count, needed] = [self.links.len(), situations.len()];
        require!(
            count == needed,
            "it covers {count} links, but the claim has {needed}"
        );
        let link = |(situation, step): (&Situation, Step)| {
            Ok(Link::of(
                written,
                situation,
                step.migrate(written, situation)?,
            ))
        };
        let links = situations
            .iter()
            .zip(self.links)
            .map(link)
            .collect::<Result<_>>()?;
        Ok(Certificate::of(written, &scale, self.link, links))
    }
}

impl Step {
    fn migrate(self, written: &Written, situation: &Situation) -> Result<Argument> {
        let (by, parts) = match self {
            Self::Undefined => return Ok(Argument::Undefined),
            Self::Split {
                parameter,
                at,
                parts,
            } => (Division::Split { parameter, at }, parts),
            Self::End {
                parameter,
                upper,
                parts,
            } => (Division::End { parameter, upper }, parts),
            Self::Branch { index, parts } => (Division::Branch { index }, parts),
            Self::Sum {
                sharper,
                inequalities,
                squares,
            } => {
                let unlifted = |_| Error::new("the claim has no goal in this case");
                let obligation = lifted(situation)?.map_err(unlifted)?;
                let sharper = sharper.as_deref().unwrap_or("1");
                let identity = identity(written, &obligation, sharper, &inequalities, &squares)?;
                return Ok(Argument::of(&obligation, &identity));
            }
        };
        let cases = situation.divide(&by).filter(|it| it.len() == parts.len());
        let cases = cases.ok_or_else(|| Error::new("its cases do not cover the claim"))?;
        let parts = parts
            .into_iter()
            .zip(&cases)
            .map(|(it, case)| it.migrate(written, case));
        Ok(Argument::Cases {
            by,
            parts: parts.collect::<Result<_>>()?,
        })
    }
}

fn identity(
    written: &Written,
    obligation: &Obligation,
    sharper: &str,
    inequalities: &[Named],
    squares: &[Square],
) -> Result<Identity> {
    let setting = &obligation.setting;
    let region = &setting.region;
    let names = Names::new(setting, &[]);
    let sentences = Sentences {
        written,
        setting,
        names: &names,
    };
    let mut meanings = HashMap::new();
    for rule in [false, true]
        .into_iter()
        .flat_map(|it| rules(obligation, it).take(RULES))
    {
        require!(work::spend(20), "it has too many cases");
        meanings.entry(sentences.of(rule)).or_insert(rule);
    }
    let fact = |Named { name, weight }: &Named| {
        let plain = name.strip_suffix(", negated");
        let rule = meanings.get(plain.unwrap_or(name));
        let fact = rule.and_then(|it| setting.fact(*it));
        let fact =
            fact.ok_or_else(|| Error::new(format!("there is no inequality {}", quoted(name))))?;
        Ok((
            number(region, weight)? * if plain.is_some() { -1 } else { 1 },
            fact,
        ))
    };
    let reader = Reader {
        setting,
        meanings: names.meanings(setting),
    };
    let square = |it: &Square| Ok((number(region, &it.weight)?, reader.vector(&it.vector)?));
    Ok(Identity {
        sharper: number(region, sharper)?,
        facts: inequalities.iter().map(fact).collect::<Result<_>>()?,
        squares: squares.iter().map(square).collect::<Result<_>>()?,
    })
}

/// These are part of format 1, and never change.
struct Sentences<'a> {
    written: &'a Written,
    setting: &'a Setting,
    names: &'a Names,
}

impl Sentences<'_> {
    fn of(&self, rule: Rule) -> String {
        let names = self.names;
        let point = |(side, index): (Side, usize)| &names.points[side as usize][index];
        match rule {
            Rule::Between { law, from, to } => self.between(Ok(law), [from, to]),
            Rule::Rise { from, to, theta } => self.between(Err(theta), [from, to]),
            Rule::Optimal { solution, against } => {
                format!(
                    "{} is optimal against {}",
                    names.symbol(solution),
                    point(against)
                )
            }
            Rule::Gradient { at } => format!("‖∇{}‖ is at most G", names.site(at)),
            Rule::Radius { point: it } => format!("{} lies in {:?}", point(it), it.0),
            Rule::Diameter { from, to } => {
                format!("{} and {} lie in {:?}", point(from), point(to), from.0)
            }
            Rule::Given { index } => match self.setting.givens[index].ground {
                Ground::Hypothesis(span) => format!("{} is assumed", self.written.typed(span)),
                Ground::Branch(_, span) => format!("{} is in this case", self.written.typed(span)),
                Ground::Extremum(_)
                | Ground::Invariant
                | Ground::Average
                | Ground::Hessian
                | Ground::Least
                | Ground::Residual
                | Ground::Growth
                | Ground::Sign => String::new(),
            },
            Rule::Length { .. } | Rule::Stationary { .. } => String::new(),
            Rule::UnbiasedValue { at } => format!("{} is unbiased", names.site(at)),
            Rule::UnbiasedGradient { at, against } => {
                format!(
                    "∇{} is unbiased given {}",
                    names.site(at),
                    names.symbol(against)
                )
            }
            Rule::Variance { at } => {
                format!("∇{} is a mean of independent samples", names.site(at))
            }
            Rule::Noise { at } => format!(
                "each sample of ∇{} has a variance of at most σ²",
                names.site(at)
            ),
            Rule::Mean { of, against } => format!(
                "{} is a mean, against {}",
                names.symbol(of),
                names.symbol(against)
            ),
        }
    }

    /// For a law, or else for the θ of a rise.
    fn between(
        &self,
        law: std::result::Result<Law, usize>,
        sites @ [from, to]: [Site; 2],
    ) -> String {
        let Setting {
            region, curvature, ..
        } = self.setting;
        let smooth = lettered(&region.ranges[L].name);
        let convex = match &curvature[0][0] {
            least if least.is_zero() => "convex".into(),
            least if *least == -region.value(L) => format!("{smooth}-weakly convex"),
            _ => "μ_x-strongly convex".into(),
        };
        let concave = if curvature[1][1].is_zero() {
            "concave"
        } else {
            "μ-strongly concave"
        };
        let f = &self.names.functions[from.function];
        let [[x, y], [x2, y2]] =
            sites.map(|site| Side::BOTH.map(|side| self.names.point(side, site)));
        let jointly = format!("from ({x}, {y}) to ({x2}, {y2})");
        let (section, shape, way) = match from.along(to) {
            Some(Side::X) => (
                format!("{f}(·, {y})"),
                &convex[..],
                format!("from {x} to {x2}"),
            ),
            Some(Side::Y) => (format!("{f}({x}, ·)"), concave, format!("from {y} to {y2}")),
            None => (f.clone(), "", jointly.clone()),
        };
        match (law, from.along(to)) {
            (Ok(Law::JointLipschitz), _) => format!("∇{f} is ℓ-Lipschitz {jointly}"),
            (Ok(Law::JointLower), _) => format!("{f} is ℓ-weakly convex {jointly}"),
            (Ok(Law::JointUpper), _) => format!("{f} is ℓ-smooth {jointly}"),
            (Ok(Law::JointInterpolation), _) => {
                format!("{f} is ℓ-smooth on the whole space {jointly}")
            }
            (Ok(Law::Corner), _) => format!("{f} is {convex} in x and {concave} in y {jointly}"),
            (Ok(Law::Lower), Some(Side::X)) | (Ok(Law::Upper), Some(Side::Y)) => {
                format!("{section} is {shape} {way}")
            }
            (Ok(Law::Lower | Law::Upper), _) => format!("{section} is {smooth}-smooth {way}"),
            (Ok(Law::Interpolation), _) => {
                format!("{section} is {shape} and {smooth}-smooth on the whole space {way}")
            }
            (Ok(Law::LipschitzX), _) => format!("∇ₓ{section} is {smooth}-Lipschitz {way}"),
            (Ok(Law::LipschitzY), _) => format!("∇ᵧ{section} is {smooth}-Lipschitz {way}"),
            (Ok(Law::Cocoercive), _) => format!("∇ᵧ{section} is cocoercive {way}"),
            // Format 1 has no other law.
            (Ok(_), _) => String::new(),
            (Err(theta), _) => format!(
                "{section} is G-Lipschitz, with {}, {way}",
                lettered(&region.ranges[theta].name)
            ),
        }
    }
}

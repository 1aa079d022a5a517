//! Spells out a proof, so that its file can be checked with no knowledge of the language.
//!
//! The check uses the same spelling, to hold a file's setting against that of its claim.

use crate::algebra::{Cut, Fraction, Range, Region};
use crate::certificate::{
    Addition, Argument, Certificate, Coefficients, Division, Link, Square, Term, Weighted,
};
use crate::names::Names;
use crate::rules::form::{Form, Symbol, Vector};
use crate::rules::layout::L;
use crate::rules::rule::{Fact, Given};
use crate::rules::scene::{Function, OTHER_DRAWS, Objective, Origin};
use crate::squares::Summand;
use crate::translate::obligation::{Obligation, Situation};
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::{Monotonicity, Structure};
use minimax_check_lang::text::Written;
use serde_json::{Value, json};

/// goal − (1 − sharper)·bound = Σ weight·fact + Σ weight·‖vector‖²
#[derive(Clone, Debug)]
pub struct Identity {
    pub sharper: Fraction,
    pub facts: Vec<(Fraction, Fact)>,
    pub squares: Vec<(Fraction, Vector)>,
}

fn player(side: Side) -> &'static str {
    ["x", "y"][side as usize]
}

pub(crate) fn parameters(region: &Region) -> Value {
    let parameter = |range: &Range| {
        let mut parameter = json!({
            "name": range.name,
            "from": region.write(&range.from),
            "to": range.to.as_ref().map(|it| region.write(it)),
            "closed": range.closed,
        });
        if let Some((name, value)) = &range.meaning {
            parameter["gives"] = json!({"name": name, "value": region.write(value)});
        }
        if range.is_whole {
            parameter["whole"] = true.into();
        }
        if !range.bounds.is_empty() {
            let bounds = range.bounds.iter().map(|it| {
                json!({"upper": it.end == 1, "value": region.write(&it.value), "closed": it.is_closed})
            });
            parameter["bounds"] = bounds.collect();
        }
        parameter
    };
    region.ranges.iter().map(parameter).collect()
}

pub(crate) struct Speller<'a> {
    obligation: &'a Obligation,
    pub names: Names,
}

impl<'a> Speller<'a> {
    pub fn new(obligation: &'a Obligation) -> Self {
        let names = obligation.names();
        Self { obligation, names }
    }

    fn number(&self, value: &Fraction) -> String {
        self.obligation.setting.region.write(value)
    }

    fn vector(&self, vector: &Vector) -> Coefficients {
        let term = |(symbol, it)| (self.names.symbol(symbol), self.number(it));
        vector.terms().map(term).collect()
    }

    fn form(&self, weight: &Fraction, form: &Form) -> Vec<Term> {
        let term = |(times, summand): (Fraction, Summand)| {
            let times = self.number(&(times * weight));
            match summand {
                Summand::Value(key) => Term::Value {
                    times,
                    value: self.names.value(key),
                },
                Summand::Square(it) => Term::Square {
                    times,
                    square: self.vector(&it),
                },
                Summand::Dot(a, b) => Term::Dot {
                    times,
                    dot: [a, b].map(|it| self.vector(&it)),
                },
            }
        };
        let summands = form.summands(&self.obligation.setting.region);
        summands.into_iter().map(term).collect()
    }

    fn objective(&self, objective: &Objective) -> Value {
        let parts = objective.parts.iter();
        let parts = parts.map(|it| (self.names.functions[it.0].clone(), self.number(&it.1)));
        json!({"parts": Coefficients::from_iter(parts), "nu": self.number(&objective.nu)})
    }

    fn unknown(&self, index: usize) -> Value {
        let scene = &self.obligation.setting.scene;
        let unknown = &scene.unknowns[index];
        let mut entry = json!({"name": self.names.unknowns[index], "space": player(unknown.side)});
        let (origin, objective, of) = match &unknown.origin {
            Origin::Input(_) | Origin::Iterate(..) | Origin::Mixed(_) | Origin::Residual(..) => {
                ("input", None, None)
            }
            Origin::Maximizer(F, _) | Origin::AnyMaximizer(_, F, _) => ("maximizer", Some(F), None),
            Origin::Minimizer(F, _) => ("minimizer", Some(F), None),
            Origin::Saddle(F) | Origin::AnySolution(_, F) => ("saddle", Some(F), None),
            Origin::Resolvent(F, of, _) => ("resolvent", Some(F), Some(of)),
            Origin::Minty => ("zero", None, None),
            Origin::Prox(F, of, _) => ("prox", Some(F), Some(of)),
            Origin::Projection(of) => ("projection", None, Some(of)),
            Origin::Mean(of) => ("mean", None, Some(of)),
        };
        entry["origin"] = origin.into();
        if let (Some(objective), Some([x, y])) = (objective, unknown.at) {
            entry["objective"] = self.objective(objective);
            entry["at"] = json!([self.names.points[0][x], self.names.points[1][y]]);
        }
        if let Some(of) = of {
            entry["of"] = json!(self.vector(&of.part(unknown.side)));
        }
        if let Origin::Iterate(..) | Origin::Mixed(_) | Origin::Residual(..) = unknown.origin
            && let sources @ 1.. = unknown.sources
        {
            let functions = self.names.functions.iter().enumerate();
            let own = functions
                .filter(|it| sources >> it.0 & 1 == 1)
                .map(|it| it.1.as_str());
            entry["random"] = own
                .chain((sources & OTHER_DRAWS != 0).then_some("other draws"))
                .collect();
        }
        if let Origin::Prox(_, _, lambda) | Origin::Resolvent(_, _, lambda) = &unknown.origin {
            entry["lambda"] = self.number(lambda).into();
        }
        entry
    }

    pub fn setting(&self) -> Value {
        let Obligation { setting, goal, .. } = self.obligation;
        let one = &1.into();
        let players = Side::BOTH.map(|side| {
            let points = self.names.points[side as usize].iter();
            let points = points.zip(&setting.scene.points[side as usize]);
            let points = points.map(|(name, it)| json!({"name": name, "vector": self.vector(it)}));
            json!({
                "whole": setting.scene.whole[side as usize],
                "curvature": setting.curvature[side as usize].each_ref().map(|it| self.number(it)),
                "points": Value::from_iter(points),
            })
        });
        let function = |(name, it): (&String, &Function)| {
            let mut entry =
                json!({"name": name, "samples": it.samples.as_ref().map(|it| self.number(it))});
            if let Some(pool) = it.pool {
                entry["of"] = self.names.functions[pool].as_str().into();
            }
            entry
        };
        let functions = self.names.functions.iter().zip(&setting.scene.functions);
        let length = |(index, square)| {
            let name = self.names.symbol(Symbol::Length(index));
            json!({"name": name, "square": self.form(one, square)})
        };
        let given = |it: &Given| json!({"form": self.form(one, &it.form), "equation": it.is_equation, "branch": it.branch()});
        let pieces = goal.pieces.iter().flat_map(|it| self.form(&it.0, &it.1));
        let mut spelt = json!({
            "L": self.number(&setting.region.value(L)),
            "ell": setting.ell.as_ref().map(|it| self.number(it)),
            "functions": Value::from_iter(functions.map(function)),
            "vectors": Value::from_iter((0..setting.scene.unknowns.len()).map(|it| self.unknown(it))),
            "x": players[0],
            "y": players[1],
            "numbers": Value::from_iter(self.names.extrema.iter().chain(&self.names.numbers).cloned()),
            "lengths": Value::from_iter(setting.lengths.iter().enumerate().map(length)),
            "givens": Value::from_iter(setting.givens.iter().map(given)),
            "goal": Vec::from_iter(pieces),
            "bound": goal.bound.as_ref().map(|it| self.form(one, it)),
        });
        if setting
            .blocks
            .iter()
            .any(|it| *it != setting.region.value(L))
        {
            spelt["blocks"] = setting.blocks.iter().map(|it| self.number(it)).collect();
        }
        match setting.class.structure() {
            Structure::Lojasiewicz => spelt["lojasiewicz"] = self.number(&setting.mu()).into(),
            Structure::Operator => {
                let monotonicity = setting.class.monotonicity();
                spelt["operator"] = json!({
                    "monotone": monotonicity >= Monotonicity::Monotone,
                    "cocoercive": monotonicity == Monotonicity::Cocoercive,
                    "rho": setting.rho.as_ref().map(|it| self.number(it)),
                });
            }
            Structure::Concave | Structure::Nonconcave => {}
        }
        spelt
    }
}

impl Argument {
    pub fn of(obligation: &Obligation, identity: &Identity) -> Self {
        Self::Sum(Addition::of(obligation, identity).into())
    }

    /// The weights of `lender`, for another obligation and with no factor on its bound.
    pub fn borrowed(obligation: &Obligation, lender: &Obligation, identity: &Identity) -> Self {
        let mut addition = Addition::of(lender, identity);
        addition.setting = Speller::new(obligation).setting();
        addition.sharper = None;
        Self::Sum(addition.into())
    }
}

impl Addition {
    fn of(obligation: &Obligation, identity: &Identity) -> Self {
        let speller = Speller::new(obligation);
        let names = &speller.names;
        let weighted = |(weight, fact): &(Fraction, Fact)| {
            let rule = fact.rule.renamed(
                |site| Some(names.site(site)),
                |(side, index)| Some(names.points[side as usize][index].clone()),
                |symbol| Some(names.symbol(symbol)),
                |theta| Some(obligation.setting.region.ranges[theta].claimed().into()),
            );
            let weight = speller.number(weight);
            rule.map(|rule| Weighted { rule, weight })
        };
        let square = |(weight, vector): &(Fraction, Vector)| Square {
            vector: speller.vector(vector),
            weight: speller.number(weight),
        };
        Self {
            notes: obligation.goal.steps().map(|it| it.text).collect(),
            setting: speller.setting(),
            sharper: (!identity.sharper.is_one()).then(|| speller.number(&identity.sharper)),
            inequalities: identity.facts.iter().filter_map(weighted).collect(),
            squares: identity.squares.iter().map(square).collect(),
        }
    }
}

impl Division {
    pub fn of(cut: &Cut, region: &Region) -> Self {
        let name = |parameter: &usize| region.ranges[*parameter].name.clone();
        match cut {
            Cut::At(parameter, at) => Self::Split {
                parameter: name(parameter),
                at: region.write(at),
            },
            Cut::End(parameter, end) => Self::End {
                parameter: name(parameter),
                upper: *end == 1,
            },
        }
    }
}

impl Link {
    pub fn of(written: &Written, situation: &Situation, argument: Argument) -> Self {
        let [small, large] = &written.typeset.sides[situation.link];
        let counts = situation.graph.counts.iter();
        let counts =
            String::from_iter(counts.map(|(name, value)| format!(", for {name} = {value}")));
        Self {
            notes: vec![format!("{} ≤ {}{counts}", small.text, large.text)],
            reading: situation.reading,
            parameters: parameters(&situation.region),
            argument,
        }
    }
}

impl Certificate {
    pub fn of(written: &Written, scale: &Fraction, link: Option<usize>, links: Vec<Link>) -> Self {
        Self {
            format: Self::FORMAT,
            claim_text: written.text(),
            scale: Region::default().write(scale),
            link,
            notes: written.implied(),
            links,
        }
    }
}

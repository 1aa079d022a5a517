//! How quantities scale. No finite case refutes an O(·), so rates are measured as slopes, on
//! instances that attain them. A study says whether its points come from the general machinery or
//! from a closed form.

use super::measured::Slack;
use super::studies::{Points, STUDIES, Study};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Error, Result, nearest};
use minimax_check_core::minimax::MAX_EFFORT;
use rayon::prelude::*;

/// A point is refined until its width is at most this share of its lower end.
const WIDTH: f64 = 0.08;

/// One quantity measured against one variable, with the slope of its logarithm.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The id of the study.
    pub id: &'static str,
    /// What is measured.
    pub quantity: &'static str,
    /// On which problem.
    pub instance: &'static str,
    /// What it is measured against.
    pub variable: &'static str,
    /// Values of the variable, each with an enclosure of the quantity.
    #[serde(serialize_with = "named")]
    pub points: Vec<(f64, Interval)>,
    /// The least-squares slope on log-log axes, through the midpoints.
    pub slope: f64,
    /// The slope that the mathematics predicts.
    pub expected_slope: f64,
    /// The exponent in the paper. It differs from the expected slope in two studies.
    pub paper_slope: f64,
    /// Where the paper has it.
    pub source: &'static str,
    /// Whether the points come from a closed form, and not from the solvers.
    pub closed_form: bool,
    /// [On a model](Self::on_model), the paper's bound at each point. The points are then estimates, and
    /// no enclosures. It is empty for any other study.
    pub bound: Vec<f64>,
    /// On a model, how near the runs at each point came to a stationary point.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stationarity: Vec<Stationarity>,
    /// On a model, what the bound pays for at the last point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slack: Option<Slack>,
    /// Whether that bound rests on constants that were only declared.
    pub declared_constants: bool,
}

/// How near the runs at one n came to a stationary point, by ‖∇Φ_S^λ‖ at λ = 1/(2L).
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Stationarity {
    /// Its mean at the start.
    pub start: f64,
    /// Its mean at the output.
    pub end: f64,
    /// The runs whose steps were spent before it was half their gap.
    pub unfinished: usize,
}

fn named<S: serde::Serializer>(
    points: &[(f64, Interval)],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    let point = |&(at, value): &(f64, Interval)| serde_json::json!({"at": at, "value": value});
    serializer.collect_seq(points.iter().map(point))
}

/// By least squares on log-log axes, through the midpoints.
pub(super) fn slope(points: &[(f64, Interval)]) -> f64 {
    let log = |(at, value): &(f64, Interval)| (libm::log(*at), libm::log(value.mid()));
    let logs = || points.iter().map(log);
    let center = logs().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let covariance: f64 = logs().map(|(x, y)| (x - center) * y).sum();
    covariance / logs().map(|(x, _)| (x - center).powi(2)).sum::<f64>()
}

impl Study {
    fn point(&self, at: f64) -> Result<(f64, Interval)> {
        let (case, measure) = match self.points {
            Points::Machinery { case, measure } => (case(at)?, measure),
            Points::ClosedForm(value) => return Ok((at, value(at))),
        };
        let mut value = Interval::UNDEFINED;
        for effort in 2..=MAX_EFFORT + 1 {
            value = case.with_effort(effort, |given| measure(given, at))?;
            if value.hi() - value.lo() <= WIDTH * value.lo() {
                break;
            }
        }
        Ok((at, value))
    }

    pub(super) fn run(&self, at: &[f64]) -> Result<Rate> {
        let points: Result<Vec<_>> = at.par_iter().map(|&at| self.point(at)).collect();
        let points = points?;
        Ok(Rate {
            id: self.id,
            quantity: self.quantity,
            instance: self.instance,
            variable: self.variable,
            slope: slope(&points),
            points,
            expected_slope: self.slopes[0],
            paper_slope: self.slopes[1],
            source: self.source,
            closed_form: matches!(self.points, Points::ClosedForm(_)),
            bound: Vec::new(),
            stationarity: Vec::new(),
            slack: None,
            declared_constants: false,
        })
    }
}

impl Rate {
    /// The ids of the studies.
    pub fn ids() -> Vec<&'static str> {
        STUDIES.iter().map(|study| study.id).collect()
    }

    /// Runs one study.
    ///
    /// # Errors
    /// If no study has this id. The message names the nearest that exists.
    pub fn measure(id: &str) -> Result<Self> {
        if let Some(study) = STUDIES.iter().find(|study| study.id == id) {
            return study.run(&study.at);
        }
        let hint = match nearest(id, Self::ids()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("there are {}", Self::ids().join(", ")),
        };
        Err(Error::new(format!("unknown study `{id}`: {hint}")))
    }
}

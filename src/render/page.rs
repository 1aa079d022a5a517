//! The report as one web page. It needs no network and runs no script, and the template escapes
//! every text.

use super::mathml::MathMl;
use super::plot::Svg;
use askama::Template;

#[derive(Template)]
#[template(path = "report.html")]
pub(crate) struct Page<'a> {
    /// The title of the paper, if every claim is from it.
    pub paper: Option<&'a str>,
    pub totals: Vec<Total>,
    pub refuted: Vec<Counterexample>,
    pub table_1: Vec<Approach>,
    pub printed: Vec<Counterexample>,
    pub misread: Vec<Counterexample>,
    pub tightness: Vec<(&'a str, Svg)>,
    pub studies: Vec<Study>,
    pub groups: Vec<(&'a str, Vec<Row>)>,
    pub seed: u64,
    pub command: &'a str,
}

/// A word, and the class that colours it.
pub(crate) struct Badge {
    pub word: String,
    pub class: &'static str,
}

pub(crate) struct Total {
    pub count: usize,
    pub badge: Badge,
}

/// A claim, as the page names it.
pub(crate) struct Heading {
    pub anchor: String,
    pub id: String,
    pub source: String,
    pub statement: MathMl,
}

/// A claim by itself, for a notebook.
#[derive(Template)]
#[template(
    ext = "html",
    source = "<div>{{ statement }}</div>{% if let Some((caption, svg)) = drawing %}<figure style=\"margin: 0\">{{ svg }}<figcaption>{{ caption }}</figcaption></figure>{% endif %}"
)]
pub(crate) struct Figure {
    pub statement: MathMl,
    pub drawing: Option<(String, Svg)>,
}

pub(crate) struct Counterexample {
    pub claim: Heading,
    pub text: String,
    pub latex: String,
    /// None where it would repeat a table of data.
    pub file: Option<String>,
    /// With its caption.
    pub drawing: Option<(String, Svg)>,
    /// What the claim that holds in its place is called, and that claim.
    pub repair: Option<(&'static str, Heading)>,
}

pub(crate) struct Row {
    pub claim: Heading,
    pub outcome: Badge,
    pub cases: usize,
    pub counts: Vec<(usize, &'static str)>,
    pub evidence: String,
    pub warnings: Vec<String>,
    pub ratio: String,
    pub proof: Option<String>,
}

pub(crate) struct Study {
    pub id: &'static str,
    pub quantity: MathMl,
    pub plot: Svg,
    /// Measured, expected, and in the paper.
    pub slopes: [String; 3],
    pub source: &'static str,
    pub instance: &'static str,
    pub closed_form: bool,
    /// Whether it is on the data of a model, and whether that declares a constant.
    pub is_on_data: bool,
    pub declared_constants: bool,
}

/// A row of the paper's Table 1.
pub(crate) struct Approach {
    pub name: &'static str,
    pub bounds: Vec<Bound>,
}

pub(crate) struct Bound {
    pub setting: &'static str,
    pub formula: MathMl,
    pub source: &'static str,
    /// The anchor, id and result of each claim and study behind it.
    pub evidence: Vec<(String, &'static str, Badge)>,
}

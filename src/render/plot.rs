//! The plots, as SVG. plotters escapes every label.

use super::numeral::{Numeral, exact};
use minimax_check_core::enclosure::Interval;
use minimax_check_core::error::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const WIDTH: u32 = 380;
pub(super) const DARK: RGBColor = RGBColor(31, 78, 121);
pub(super) const LIGHT: RGBColor = RGBColor(157, 195, 230);
const GREY: RGBColor = RGBColor(150, 150, 150);
pub(super) const FAINT: RGBColor = RGBColor(230, 230, 230);
const ORANGE: RGBColor = RGBColor(217, 119, 6);
pub(super) const RED: RGBColor = RGBColor(185, 28, 28);

/// A plot: the only markup that a page takes as it is.
pub(crate) struct Svg(String);

impl std::fmt::Display for Svg {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Svg {}

/// A number with this many significant digits.
pub(crate) fn digits(value: f64, count: usize) -> String {
    Numeral::Decimal(value, Some(count)).phrase().text
}

pub(super) type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) fn svg(
    height: u32,
    draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn,
) -> Result<Svg> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    area.fill(&WHITE)
        .and_then(|()| draw(&area))
        .and_then(|()| area.present())
        .map_err(|error| Error::new(format!("cannot draw a plot: {error}")))?;
    drop(area);
    Ok(Svg(svg))
}

pub(super) fn label(side: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", 13)).pos(Pos::new(side, VPos::Center))
}

pub(crate) struct Bar {
    pub label: String,
    pub random: Option<f64>,
    pub best: Option<f64>,
}

/// A bar for each claim, on a scale from 0 to 1.
pub(crate) fn tightness(bars: &[Bar]) -> Result<Svg> {
    const ROW: i32 = 18;
    let left = 196;
    let span = 128.0;
    let bottom = ROW * bars.len() as i32 + 4;
    let at = |ratio: f64| left + (span * ratio.clamp(0.0, 1.06)).round() as i32;
    svg(bottom as u32 + 22, |area| {
        for tick in [0.0, 0.5, 1.0] {
            let x = at(tick);
            let color = if tick == 1.0 { GREY } else { FAINT };
            area.draw(&PathElement::new([(x, 0), (x, bottom)], color))?;
            area.draw_text(&tick.to_string(), &label(HPos::Center), (x, bottom + 10))?;
        }
        for (bar, y) in bars.iter().zip((ROW / 2 + 2..).step_by(ROW as usize)) {
            let cut = bar.label.chars().nth(34).map(|_| '…');
            let name = String::from_iter(bar.label.chars().take(34).chain(cut));
            area.draw_text(&name, &label(HPos::Right), (left - 6, y))?;
            for (ratio, color) in [(bar.best, LIGHT), (bar.random, DARK)] {
                let color = if ratio > Some(1.0) { RED } else { color };
                let corners = [(left, y - 5), (at(ratio.unwrap_or(0.0)), y + 5)];
                area.draw(&Rectangle::new(corners, color.filled()))?;
            }
            let best = bar.best.map_or("–".into(), |ratio| digits(ratio, 2));
            area.draw_text(&best, &label(HPos::Left), (at(1.06) + 3, y))?;
        }
        Ok(())
    })
}

pub(crate) struct Slopes<'a> {
    pub variable: &'a str,
    pub points: &'a [(f64, Interval)],
    /// At each point, or at none.
    pub bound: &'a [f64],
    pub expected_slope: f64,
    pub paper_slope: f64,
}

/// The enclosures of a study on log-log axes, with reference slopes through its last point.
pub(crate) fn rate(rate: &Slopes) -> Result<Svg> {
    let logs = |it: Interval| [it.lo(), it.mid(), it.hi()].map(libm::log2);
    let points = Vec::from_iter(rate.points.iter().map(|it| (libm::log2(it.0), logs(it.1))));
    let is_finite = |it: &(f64, [f64; 3])| it.0.is_finite() && it.1.iter().all(|it| it.is_finite());
    let finite = points.iter().all(is_finite);
    let (true, Some(first), Some(last)) = (finite, points.first(), points.last()) else {
        return Ok(Svg(String::new()));
    };
    let line = |slope: f64| [first.0, last.0].map(|x| (x, last.1[1] + slope * (x - last.0)));
    let bounds = rate.bound.iter().map(|it| libm::log2(it.max(1e-300)));
    let bound = Vec::from_iter(points.iter().map(|it| it.0).zip(bounds));
    let mut heights = Vec::from_iter(points.iter().flat_map(|it| it.1));
    heights.extend(bound.iter().map(|it| it.1));
    heights.extend([rate.expected_slope, rate.paper_slope].map(|slope| line(slope)[0].1));
    let low = (heights.iter().copied().fold(f64::INFINITY, f64::min) - 0.2).floor();
    let high = (heights.into_iter().fold(f64::NEG_INFINITY, f64::max) + 0.2).ceil();
    let [left, right] = [first.0 - 0.3, last.0 + 0.3];
    let power = |exponent: &f64| exact(libm::exp2(*exponent)).text;
    svg(230, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .x_label_area_size(36)
            .y_label_area_size(48)
            .build_cartesian_2d(left..right, low..high)?;
        for x in points.iter().map(|point| point.0) {
            chart.draw_series([PathElement::new([(x, low), (x, high)], FAINT)])?;
            let (column, row) = chart.backend_coord(&(x, low));
            area.draw_text(&power(&x), &label(HPos::Center), (column, row + 12))?;
        }
        let step = 1 + (high - low) as usize / 7;
        for y in (low as i32..=high as i32).step_by(step).map(f64::from) {
            chart.draw_series([PathElement::new([(left, y), (right, y)], FAINT)])?;
            let (column, row) = chart.backend_coord(&(left, y));
            area.draw_text(&power(&y), &label(HPos::Right), (column - 6, row))?;
        }
        let variable = match rate.variable {
            "kappa" => "κ",
            "nu" => "ν",
            other => other,
        };
        area.draw_text(variable, &label(HPos::Center), (WIDTH as i32 / 2 + 24, 216))?;
        chart.draw_series(LineSeries::new(bound, ORANGE.stroke_width(2)))?;
        let reference =
            |slope, color: RGBColor| LineSeries::new(line(slope), color.stroke_width(2));
        if rate.paper_slope != rate.expected_slope {
            chart.draw_series(reference(rate.paper_slope, ORANGE))?;
        }
        chart.draw_series(reference(rate.expected_slope, GREY))?;
        let bar = |&(x, [lo, mid, hi]): &(f64, [f64; 3])| {
            ErrorBar::new_vertical(x, lo, mid, hi, DARK.filled(), 7)
        };
        chart.draw_series(points.iter().map(bar)).map(drop)
    })
}

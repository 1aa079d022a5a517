//! A counterexample in one or two dimensions, drawn: the path of its iterates, or else Φ with its
//! points marked. It only shows, and decides nothing.

use super::plot::{DARK, FAINT, LIGHT, RED, Svg, digits, label, svg};
use minimax_check_core::enclosure::{Side, Vector};
use minimax_check_core::error::Result;
use minimax_check_eval::case::{Case, Entry};
use minimax_check_eval::claim::{Given, Kind, Property};
use minimax_check_eval::interpret;
use minimax_check_eval::interpret::{Details, Shown};
use minimax_check_lang::syntax::lettered;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// The pieces of a curve, and the cells along one side of a map.
const PIECES: usize = 96;
const CELLS: usize = 24;

type Point = (f64, f64);

#[derive(Default)]
struct Drawing {
    caption: String,
    axes: [String; 2],
    curves: Vec<Vec<Point>>,
    /// Whether each point of a curve is an iterate.
    has_steps: bool,
    /// Each with two corners, and its value.
    cells: Vec<([Point; 2], f64)>,
    marks: Vec<(String, Point)>,
}

/// With its caption. None if there is nothing to draw in two dimensions.
pub(crate) fn drawing(claim: &Property, case: &Case, link: usize) -> Result<Option<(String, Svg)>> {
    let details = claim
        .written()
        .map(|it| interpret::details(it, case, link, None));
    let details = details.unwrap_or_default();
    let drawing = match paths(&details) {
        Some(paths) => Some(paths),
        None => primal(case, &points(claim, case, &details)?),
    };
    let captioned = |it: Drawing| Ok((it.caption.clone(), draw(&it)?));
    drawing.map(captioned).transpose()
}

/// The columns that have as many coordinates as the first that has one or two.
fn paths(details: &Details) -> Option<Drawing> {
    let coordinates = |shown: &Shown| match shown {
        Shown::Parts(parts) => Vec::from_iter(parts.iter().flat_map(|it| it.1.center()).copied()),
        _ => Vec::new(),
    };
    let table = details.tables.first()?;
    let mut starts = table.columns.iter().map(|it| &it.1[0]);
    let first = starts.find(|it| (1..=2).contains(&coordinates(it).len()))?;
    let dim = coordinates(first).len();
    let axes = match first {
        Shown::Parts(parts) if parts.len() == 2 => ["x".into(), "y".into()],
        _ if dim == 1 => [lettered(&table.index), String::new()],
        _ => Default::default(),
    };
    let mut drawing = Drawing {
        caption: "The iterates, step by step.".into(),
        axes,
        has_steps: true,
        ..Drawing::default()
    };
    for (name, column) in &table.columns {
        let point = |(step, shown): (usize, &Shown)| match coordinates(shown)[..] {
            [only] if dim == 1 => Some((step as f64, only)),
            [first, second] if dim == 2 => Some((first, second)),
            _ => None,
        };
        let path: Vec<_> = column.iter().enumerate().map_while(point).collect();
        if let Some(last) = path.len().checked_sub(1) {
            let mark = |step: usize| (format!("{}[{step}]", lettered(name)), path[step]);
            drawing.marks.extend([0, last].map(mark));
        }
        drawing.curves.push(path);
    }
    Some(drawing)
}

/// The inputs and the `let`s that are points of X's space.
fn points(claim: &Property, case: &Case, details: &Details) -> Result<Vec<(String, Vec<f64>)>> {
    let input = |(name, kind): &(String, Kind)| match case.entry(name)? {
        Entry::List(point) if kind.side() == Some(Side::X) => {
            Some((lettered(name), point.to_vec()))
        }
        _ => None,
    };
    let defined = |(name, shown): &(String, Shown)| match shown {
        Shown::Parts(parts) if parts[0].1.known_set == Some(Side::X) => {
            Some((lettered(name), parts[0].1.center().to_vec()))
        }
        _ => None,
    };
    let inputs = claim.signature(case.problem.clone())?.inputs;
    let lets = details.lets.iter().filter_map(defined);
    Ok(inputs.iter().filter_map(input).chain(lets).collect())
}

/// Φ as a curve, or as a map. On a whole space it is drawn around the points.
fn primal(case: &Case, points: &[(String, Vec<f64>)]) -> Option<Drawing> {
    let set = case.problem.x_set();
    let phi = |point: &[f64]| {
        let value = |given: &Given| {
            let F = given.population();
            F.phi(&F.project_x(&Vector::new(point))).mid()
        };
        case.with(value).ok().filter(|it| it.is_finite())
    };
    let along = |axis: usize, share: f64| {
        let reaches = points.iter().map(|it| 1.5 * it.1[axis].abs());
        let reach = reaches.fold(0.0, f64::max);
        let reach = if reach > 0.0 { reach } else { 1.0 };
        let extent = set.extent(axis);
        let [from, to] = if set.is_whole() {
            [-reach, reach]
        } else {
            [extent.lo(), extent.hi()]
        };
        from + share * (to - from)
    };
    let mut drawing = Drawing::default();
    match set.dim() {
        1 => {
            let at = |x: f64| Some((x, phi(&[x])?));
            let curve = (0..=PIECES).map(|k| at(along(0, k as f64 / PIECES as f64)));
            drawing.curves.push(curve.collect::<Option<_>>()?);
            for (name, point) in points {
                drawing
                    .marks
                    .extend(at(point[0]).map(|it| (name.clone(), it)));
            }
            drawing.caption = "Φ against x, with the points of the case.".into();
            drawing.axes = ["x".into(), "Φ".into()];
        }
        2 => {
            for (i, j) in (0..CELLS).flat_map(|i| (0..CELLS).map(move |j| (i as f64, j as f64))) {
                let cell = |axis, index: f64| along(axis, index / CELLS as f64);
                let at = |shift: f64| (cell(0, i + shift), cell(1, j + shift));
                let center: [f64; 2] = at(0.5).into();
                let mut nearest = center;
                set.project(&mut nearest);
                if (nearest[0] - center[0]).abs() <= at(0.5).0 - at(0.0).0
                    && (nearest[1] - center[1]).abs() <= at(0.5).1 - at(0.0).1
                {
                    drawing.cells.push(([at(0.0), at(1.0)], phi(&center)?));
                }
            }
            for (name, point) in points {
                drawing.marks.push((name.clone(), (point[0], point[1])));
            }
            drawing.caption =
                "Φ on X, darker where it is greater, with the points of the case.".into();
            drawing.axes = ["x₁".into(), "x₂".into()];
        }
        _ => return None,
    }
    Some(drawing)
}

/// The least and the greatest, which are apart.
fn ends(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let least = values.clone().fold(f64::INFINITY, f64::min);
    let most = values.fold(f64::NEG_INFINITY, f64::max);
    if most - least > 1e-9 * most.abs().max(least.abs()) + 1e-100 {
        // An end that is rounding error beside the other is 0.
        let is_noise = |end: f64| end.abs() < 1e-9 * (most - least);
        [least, most].map(|end| if is_noise(end) { 0.0 } else { end })
    } else {
        [least - 1.0 - least.abs(), most + 1.0 + most.abs()]
    }
}

fn draw(drawing: &Drawing) -> Result<Svg> {
    let corners = drawing.cells.iter().flat_map(|it| it.0);
    let curves = drawing.curves.iter().flatten().copied();
    let marks = drawing.marks.iter().map(|it| it.1);
    let all = curves.chain(corners).chain(marks);
    let [across, up] = [ends(all.clone().map(|it| it.0)), ends(all.map(|it| it.1))];
    let values = ends(drawing.cells.iter().map(|it| it.1));
    let share = |value: f64, [least, most]: [f64; 2]| (value - least) / (most - least);
    let pixel = |(x, y): Point| {
        let column = 70 + (270.0 * share(x, across)) as i32;
        (column, 210 - (185.0 * share(y, up)) as i32)
    };
    svg(250, |area| {
        area.draw(&Rectangle::new([(70, 25), (340, 210)], FAINT))?;
        for (corners, value) in &drawing.cells {
            let color = DARK.mix(0.08 + 0.6 * share(*value, values));
            area.draw(&Rectangle::new(corners.map(pixel), color.filled()))?;
        }
        for (index, curve) in drawing.curves.iter().enumerate().rev() {
            let color = [DARK, LIGHT][index % 2];
            let pixels: Vec<_> = curve.iter().copied().map(pixel).collect();
            area.draw(&PathElement::new(pixels.clone(), color.stroke_width(2)))?;
            if drawing.has_steps {
                for pixel in pixels {
                    area.draw(&Circle::new(pixel, 3, color.filled()))?;
                }
            }
        }
        let mut marks = std::collections::BTreeMap::<_, Vec<&str>>::new();
        for (name, point) in &drawing.marks {
            marks.entry(pixel(*point)).or_default().push(name);
        }
        for ((column, row), mut names) in marks {
            names.dedup();
            area.draw(&Circle::new((column, row), 4, RED.filled()))?;
            let style = label(HPos::Center).color(&RED);
            area.draw_text(&names.join(", "), &style, (column, row - 12))?;
        }
        for (end, column, row) in [(0, 70, 210), (1, 340, 25)] {
            area.draw_text(&digits(across[end], 3), &label(HPos::Center), (column, 224))?;
            area.draw_text(&digits(up[end], 3), &label(HPos::Right), (62, row))?;
        }
        area.draw_text(&drawing.axes[0], &label(HPos::Center), (205, 236))?;
        area.draw_text(&drawing.axes[1], &label(HPos::Right), (62, 118))
    })
}

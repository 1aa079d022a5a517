//! The gradient of one row as b + A·d + r, where d is the step from the centre of X × Y.

use super::features::{Affine, AffineVector, Feature, Row, length};
use super::jet::Jet;
use minimax_check_core::enclosure::Interval;
use minimax_check_core::set::Set;

pub(super) struct Expansion {
    /// By rows: an entry of b, and then a row of A if that is written out.
    pub matrix: Vec<Interval>,
    /// On all of X × Y, r is a vector in this box, plus one of this norm at most.
    pub entries: Vec<Interval>,
    pub rest: Interval,
    /// The slope of φ by each feature that was left out.
    pub left: Vec<(usize, Interval)>,
}

struct Expander<'a> {
    sets: &'a [Set],
    has_slopes: bool,
    width: usize,
    matrix: Vec<Interval>,
    entries: Vec<Interval>,
    rest: Interval,
}

impl Affine {
    /// The entries of its gradient, where those of y come after those of x.
    fn gradient(&self, sets: &[Set]) -> impl Iterator<Item = (usize, Interval)> {
        let shift = sets[0].dim();
        let in_y = self.slopes[1].iter().map(move |it| (shift + it.0, it.1));
        self.slopes[0].iter().copied().chain(in_y)
    }

    fn at_center(&self, center: &[f64], sets: &[Set]) -> Interval {
        let terms = self.gradient(sets).map(|(k, slope)| slope * center[k]);
        self.constant + terms.sum::<Interval>()
    }
}

impl Expander<'_> {
    /// Adds factor·∇along to b.
    fn add_constant(&mut self, factor: Interval, along: &Affine) {
        for (i, slope) in along.gradient(self.sets) {
            let entry = &mut self.matrix[i * self.width];
            *entry = *entry + factor * slope;
        }
    }

    /// Adds factor·∇along·∇ofᵀ to A.
    fn add_slope(&mut self, factor: f64, along: &Affine, of: &Affine) {
        for (i, a) in along.gradient(self.sets) {
            for (j, b) in of.gradient(self.sets) {
                let entry = &mut self.matrix[i * self.width + 1 + j];
                *entry = *entry + factor * a * b;
            }
        }
    }

    /// Adds error·∇along to r.
    fn add_error(&mut self, error: Interval, along: &Affine) {
        for (i, slope) in along.gradient(self.sets) {
            self.entries[i] = self.entries[i] + error * slope;
        }
    }

    /// Adds factor·Vᵀu, where u = u(centre) + U·d.
    fn add_product(&mut self, factor: f64, [u, v]: [&AffineVector; 2], center: &[f64]) {
        for (of, along) in u.entries.iter().zip(&v.entries) {
            self.add_constant(factor * of.at_center(center, self.sets), along);
            if self.has_slopes {
                self.add_slope(factor, along, of);
            }
        }
        if !self.has_slopes {
            let moved = (0..2).map(|side| u.stretches[side] * self.sets[side].hull().radius());
            let stretch = length(v.stretches.into_iter());
            self.rest = self.rest + factor.abs() * stretch * moved.sum::<Interval>();
        }
    }
}

/// A slope of φ by the mean value theorem: its value at the centre, plus multiples of the changes of
/// some affine features, plus an error.
struct Tangent<'a> {
    terms: Vec<(f64, &'a Affine)>,
    error: Interval,
}

impl Row<'_> {
    /// None if the slope depends on a feature that is not affine.
    fn tangent(&self, j: usize, phi: &Jet, changes: &[Interval]) -> Option<Tangent<'_>> {
        let mut terms = Vec::new();
        let mut error = Interval::ZERO;
        for &([a, b], curvature) in phi.curvatures.iter().filter(|it| it.0.contains(&j)) {
            let k = a + b - j;
            let Feature::Linear(form) = &self.features[k].1 else {
                return None;
            };
            terms.push((curvature.mid(), form));
            error = error + (curvature - curvature.mid()) * changes[k];
        }
        Some(Tangent { terms, error })
    }

    /// ∇f = Σ φⱼ∇tⱼ, where φⱼ is the middle of its range or its tangent, whichever leaves less to r.
    /// It leaves out the features for which `place` has one.
    pub fn expansion(
        &self,
        has_slopes: bool,
        place: impl Fn(usize) -> Option<usize>,
    ) -> Option<Expansion> {
        let sets = &self.tape.sets;
        let center = [sets[0].center(), sets[1].center()].concat();
        let mut ranges = self.ranges();
        let mut middles = ranges.clone();
        for (j, (_, feature)) in self.features.iter().enumerate() {
            if let Feature::Linear(form) = feature {
                middles[j] = form.at_center(&center, sets);
                ranges[j] = ranges[j].hull(middles[j]);
            }
        }
        let changes = Vec::from_iter(ranges.iter().zip(&middles).map(|(a, b)| *a - *b));
        let phi = self.phi(&ranges, &mut 0).ok()?;
        let at_center = self.phi(&middles, &mut 0).ok()?;

        let width = 1 + usize::from(has_slopes) * center.len();
        let mut expander = Expander {
            sets,
            has_slopes,
            width,
            matrix: vec![Interval::ZERO; center.len() * width],
            entries: vec![Interval::ZERO; center.len()],
            rest: Interval::ZERO,
        };
        let mut left = Vec::new();
        for &(j, slope) in &phi.slopes {
            if let Some(place) = place(self.features[j].0) {
                left.push((place, slope));
                continue;
            }
            let middle = slope.mid();
            let feature = &self.features[j].1;
            match feature {
                Feature::Linear(form) => match self.tangent(j, &phi, &changes) {
                    Some(tangent) if has_slopes && tangent.error.radius() < slope.radius() => {
                        let start = at_center.slopes.iter().find(|it| it.0 == j);
                        expander.add_constant(start.map_or(Interval::ZERO, |it| it.1), form);
                        for (factor, of) in tangent.terms {
                            expander.add_slope(factor, form, of);
                        }
                        expander.add_error(tangent.error, form);
                    }
                    _ => {
                        expander.add_constant(middle.into(), form);
                        expander.add_error(slope - middle, form);
                    }
                },
                Feature::Product(vectors, _) => {
                    let [u, v] = [&vectors[0], &vectors[vectors.len() - 1]];
                    expander.add_product(middle, [u, v], &center);
                    expander.add_product(middle, [v, u], &center);
                    let arms = (0..2).map(|side| feature.arm(side, ranges[j]).length);
                    expander.rest = expander.rest + (slope - middle).abs() * length(arms);
                }
            }
        }
        Some(Expansion {
            matrix: expander.matrix,
            entries: expander.entries,
            rest: expander.rest,
            left,
        })
    }
}

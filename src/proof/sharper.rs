//! A proof often gives a smaller right side than its claim has. This writes that down as text.
//!
//! Nothing here is trusted: the text is read and checked as a claim of its own before it is shown.

use crate::algebra::{Fraction, Region};
use crate::check::Part;
use crate::rules::form::{Form, Scalar};
use crate::translate::lift::Lift;
use crate::translate::number::{Body, NormSum, Term};
use crate::translate::obligation::Situation;
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Id, Type};

/// The most operations of a right side that are looked at for a name of each of its terms.
const OPERATIONS: usize = 200;

/// An expression of the claim as it was typed, and the one term that it stands for.
type Unit = (String, Term);

/// √square·body, with all that is a square outside the root.
fn root(square: &Fraction, body: &Body, region: &Region) -> Term {
    let (coefficient, radicand) = region.split_root(square);
    Term {
        coefficient,
        radicand,
        body: body.clone(),
        is_bound: false,
    }
}

/// The right side that the identity gives.
///
/// Where squares are compared, large − small is a − b, and the identity says b² ≤ s·a². So the right
/// side may lose a and gain √s·a. Else it says small ≤ s·large.
fn sharper_side(part: &Part, small: NormSum, large: NormSum) -> Option<NormSum> {
    let goal = &part.obligation.goal;
    let region = &part.obligation.setting.region;
    let sharper = &part.identity.sharper;
    if !goal.is_squared {
        return Some(large.scaled(sharper));
    }
    let mut a = large.clone().minus(small);
    a.0.retain(|term| region.is_nonnegative(&term.coefficient));
    let body = a.0.first()?.body.clone();
    let norm: Form = a.0[0]
        .forms()
        .first()
        .cloned()
        .unwrap_or(Scalar::One.square());
    let (key, entry) = norm.terms().next()?;
    let square = sharper * goal.bound.as_ref()?.get(key)? / entry;
    Some(
        large
            .minus(a)
            .plus(NormSum(vec![root(&square, &body, region)])),
    )
}

/// coefficient·√radicand·unit
fn typed(term: &Term, units: &[Unit], region: &Region) -> Option<String> {
    let mut coefficient = term.coefficient.clone();
    let mut radicand = term.radicand.clone();
    let mut above = Vec::new();
    if !term.forms().is_empty() {
        let (text, unit) = units.iter().find(|it| it.1.body == term.body)?;
        let (outside, inside) = region.split_root(&(radicand / &unit.radicand));
        coefficient = coefficient * outside / &unit.coefficient;
        radicand = inside;
        above.push(format!("({text})"));
    }
    let sign = match region.is_nonnegative(&radicand.top().clone().into()) {
        true => 1,
        false => -1,
    };
    let [top, bottom] = [radicand.top(), radicand.bottom()].map(|part| {
        let part = Fraction::from(part.clone()) * sign;
        (!part.is_one()).then(|| format!("sqrt({})", region.write(&part)))
    });
    above.extend(top);
    Some(region.write_times(&coefficient, [above, Vec::from_iter(bottom)]))
}

fn sum(number: &NormSum, units: &[Unit], region: &Region) -> Option<String> {
    let terms = number.0.iter().map(|term| typed(term, units, region));
    let terms: Vec<_> = terms.collect::<Option<_>>()?;
    Some(match terms.is_empty() {
        true => "0".into(),
        false => terms.join(" + ").replace("+ -", "- "),
    })
}

impl Part {
    /// Relations that may state what was proved, from the plainest. There are none if that is the
    /// claim's own link.
    pub fn sharper_relations(&self, written: &Written) -> Vec<String> {
        if self.identity.sharper.is_one() || !self.situation.branches.is_empty() {
            return Vec::new();
        }
        let [left, _] = self.situation.graph.links[self.situation.link].spans;
        let sides = self.sharper_sides(written).into_iter().flatten();
        Vec::from_iter(sides.map(|right| format!("({}) <= {right}", written.typed(left))))
    }

    /// First in terms of the norms and constants of the right side, and then as a multiple of all of it.
    fn sharper_sides(&self, written: &Written) -> Option<Vec<String>> {
        let Situation {
            graph, link, scale, ..
        } = &self.situation;
        let region = &self.obligation.setting.region;
        let link = &graph.links[*link];
        let mut lift = Lift::new(graph, region, &[]);
        lift.has_extrema = self.situation.reading.extrema;
        lift.has_neighbour = self.obligation.setting.scene.has_neighbour();
        let small = lift.run(link.sides.left).ok()?;
        let large = lift.run(link.sides.right).ok()?.scaled(scale);
        let side = sharper_side(self, small, large)?;

        let mut unit = |id: Id, text: String| match &lift.run(id).ok()?.0[..] {
            [only] => Some((text, only.clone())),
            _ => None,
        };
        let right = written.typed(link.spans[1]);
        let whole = Vec::from_iter(unit(link.sides.right, right.clone()));
        let mut parts = graph.needs([link.sides.right]);
        parts.retain(|id| graph.nodes[*id].kind == Type::Number);
        parts.truncate(OPERATIONS);
        let named = |id: Id| match graph.lets.iter().find(|it| it.1 == id) {
            Some((name, _)) => name.clone(),
            None => written.typed(graph.nodes[id].span),
        };
        let parts = Vec::from_iter(parts.into_iter().filter_map(|id| unit(id, named(id))));

        let multiple = (!self.obligation.goal.is_squared).then(|| {
            let factor = &self.identity.sharper * scale;
            region.write_times(&factor, [vec![format!("({right})")], Vec::new()])
        });
        let sides = [
            sum(&side, &parts, region),
            sum(&side, &whole, region),
            multiple,
        ];
        Some(sides.into_iter().flatten().collect())
    }
}

//! A proof often gives a smaller right side than its claim has. This writes that down as text.
//!
//! Nothing here is trusted: the text is read and checked as a claim of its own before it is shown.

use crate::algebra::{Fraction, Region};
use crate::check::Part;
use crate::translate::number::{NormSum, Term};
use minimax_check_lang::text::Written;
use minimax_check_lang::text::graph::{Id, Type};

/// The most operations of a right side that are looked at for a name of each of its terms.
const OPERATIONS: usize = 200;

/// An expression of the claim as it was typed, and the one term that it stands for.
type Unit = (String, Term);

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
    let first = a.0.first()?;
    let [norm, _] = first.padded();
    let (key, entry) = norm.first()?;
    let square = sharper * goal.bound.as_ref()?.get(key)? / entry;
    let (coefficient, radicand) = region.split_root(&square);
    let gain = Term {
        coefficient,
        radicand,
        ..Term::of(first.body.clone())
    };
    Some(large.minus(a).plus(NormSum(vec![gain])))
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
    let is_positive = region.is_nonnegative(&radicand.top().clone().into());
    let sign = if is_positive { 1 } else { -1 };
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
    if terms.is_empty() {
        return Some("0".into());
    }
    Some(terms.join(" + ").replace("+ -", "- "))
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
        let situation = &self.situation;
        let graph = &situation.graph;
        let region = &self.obligation.setting.region;
        let link = &graph.links[situation.link];
        let (mut lift, [small, large]) = situation.sides().ok()?;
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
            let factor = &self.identity.sharper * &situation.scale;
            region.write_times(&factor, [vec![format!("({right})")], Vec::new()])
        });
        let sums = [parts, whole].map(|units| sum(&side, &units, region));
        Some(sums.into_iter().flatten().chain(multiple).collect())
    }
}

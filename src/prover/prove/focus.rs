//! The points that matter in one step of an induction. An invariant often names the start of its run, and that
//! drops out.

use minimax_check_core::enclosure::Side;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{
    Fact, Form, Ground, Key, Obligation, Origin, Point, Rule, Setting, Site, Symbol, Vector,
};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Focus {
    /// The invariants that cancel, each with its weight.
    pub pinned: Vec<(Fraction, Fact)>,
    symbols: BTreeSet<Symbol>,
    points: BTreeSet<(usize, usize)>,
}

/// The weight of a premise that leaves the fewest vectors and sums of a goal, among those that are allowed.
fn cancelling(goal: &Form, premise: &Form, allows: impl Fn(&Fraction) -> bool) -> Option<Fraction> {
    let weights = premise
        .terms()
        .filter_map(|(key, it)| Some(goal.get(key)? / it));
    let size = |rest: &Form| {
        let left =
            BTreeSet::from_iter(rest.symbols().filter(|it| !matches!(it, Symbol::Scalar(_))));
        let vectors = BTreeSet::from_iter(goal.symbols().filter(|it| left.contains(it))).len();
        let sums = goal
            .terms()
            .filter(|it| matches!(it.0, Key::Number(_)) && rest.get(it.0).is_some());
        (vectors + sums.count(), rest.terms().count())
    };
    let rests = weights
        .filter(allows)
        .map(|weight| (size(&(goal.clone() - &weight * premise)), weight));
    rests
        .min_by_key(|it| it.0)
        .filter(|it| it.0 < size(goal))
        .map(|it| it.1)
}

impl Focus {
    /// On what is left of the goal beside the invariants, and on what that is built on. None unless one of them
    /// cancels something, with a weight that is allowed.
    pub fn new(obligation: &Obligation, allows: impl Fn(&Fraction) -> bool) -> Option<Self> {
        let setting = &obligation.setting;
        let Setting { scene, region, .. } = setting;
        let allows = |it: &Fraction| {
            allows(it) && region.is_nonnegative(it) && region.nonzero(it.bottom()).is_ok()
        };
        let mut focus = Self::default();
        let mut goal = obligation.goal.form();
        let mut forms = setting.lengths.clone();
        for (index, given) in setting.givens.iter().enumerate() {
            let is_invariant = matches!(given.ground, Ground::Invariant);
            match is_invariant
                .then(|| cancelling(&goal, &given.form, allows))
                .flatten()
            {
                Some(weight) => {
                    goal = goal - &weight * &given.form;
                    focus
                        .pinned
                        .push((weight, setting.fact(Rule::Given { index })?));
                }
                None => forms.push(given.form.clone()),
            }
        }
        focus.pinned.first()?;
        for form in forms.iter().chain([&goal]) {
            focus.symbols.extend(form.symbols());
            for (key, _) in form.terms() {
                if let Key::Value(site) = key {
                    focus.points.extend(site.points.into_iter().enumerate());
                }
            }
        }
        let symbols = |vector: &Vector| Vec::from_iter(vector.terms().map(|it| it.0));
        let mut size = 0;
        while size < focus.symbols.len() + focus.points.len() {
            size = focus.symbols.len() + focus.points.len();
            for symbol in focus.symbols.clone() {
                let points = match symbol {
                    Symbol::Gradient(_, site) => Some(site.points),
                    Symbol::Unknown(_, index) => scene.unknowns[index].at,
                    _ => None,
                };
                focus
                    .points
                    .extend(points.into_iter().flatten().enumerate());
                if let Some(
                    Origin::Prox(_, of, _)
                    | Origin::Resolvent(_, of, _)
                    | Origin::Projection(of)
                    | Origin::Mean(of),
                ) = scene.origin(symbol)
                {
                    focus.symbols.extend(symbols(of));
                }
            }
            for (side, points) in scene.points.iter().enumerate() {
                for (index, own) in points.iter().map(symbols).enumerate() {
                    if focus.points.contains(&(side, index))
                        || own.iter().all(|it| focus.symbols.contains(it))
                    {
                        focus.points.insert((side, index));
                        focus.symbols.extend(own);
                    }
                }
            }
        }
        Some(focus)
    }

    pub fn has_site(&self, site: Site) -> bool {
        site.points
            .into_iter()
            .enumerate()
            .all(|it| self.points.contains(&it))
    }

    pub fn has(&self, rule: Rule) -> bool {
        let point =
            |(side, index): Point| self.points.contains(&(usize::from(side == Side::Y), index));
        let symbol = |symbol| match symbol {
            Symbol::Gradient(_, site) => self.has_site(site),
            _ => self.symbols.contains(&symbol),
        };
        let kept = rule.renamed(
            |it| self.has_site(it).then_some(()),
            |it| point(it).then_some(()),
            |it| symbol(it).then_some(()),
            Some,
        );
        kept.is_some() && self.pinned.iter().all(|it| it.1.rule != rule)
    }
}

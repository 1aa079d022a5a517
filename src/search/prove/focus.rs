//! The points that matter in one step of an induction. An invariant often names the start of its run, and that
//! drops out.

use minimax_check_core::enclosure::Side;
use minimax_check_proof::algebra::Fraction;
use minimax_check_proof::{
    Form, Ground, Key, Obligation, Origin, Point, Rule, Site, Symbol, Vector,
};
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Focus {
    symbols: BTreeSet<Symbol>,
    points: BTreeSet<(usize, usize)>,
}

/// Less the multiple of a premise that leaves the fewest vectors and values, among those with a weight that is allowed.
pub(super) fn cancelled(
    goal: &Form,
    premise: &Form,
    allows: impl Fn(&Fraction) -> bool,
) -> Option<Form> {
    let weights = premise
        .terms()
        .filter_map(|(key, it)| Some(goal.get(key)? / it));
    let rests = weights
        .filter(allows)
        .map(|weight| goal.clone() - &weight * premise);
    let vectors = |form: &Form| {
        BTreeSet::from_iter(form.symbols().filter(|it| !matches!(it, Symbol::Scalar(_)))).len()
    };
    let values = |form: &Form| {
        form.terms()
            .filter(|it| !matches!(it.0, Key::Product(..)))
            .count()
    };
    rests.min_by_key(|it| (vectors(it) + values(it), it.terms().count()))
}

impl Focus {
    /// On what is left of the goal beside the premises, and on what that is built on.
    pub fn new(obligation: &Obligation) -> Option<Self> {
        let setting = &obligation.setting;
        let scene = &setting.scene;
        let is_premise = |ground| matches!(ground, Ground::Premise(_));
        setting.givens.iter().find(|it| is_premise(it.ground))?;
        let mut goal = obligation.goal.form();
        let mut forms = setting.lengths.clone();
        for given in &setting.givens {
            match cancelled(&goal, &given.form, |_| true).filter(|_| is_premise(given.ground)) {
                Some(rest) => goal = rest,
                None => forms.push(given.form.clone()),
            }
        }
        let mut focus = Self::default();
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
                if let Some(Origin::Prox(_, of, _) | Origin::Projection(of) | Origin::Mean(of)) =
                    scene.origin(symbol)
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
        kept.is_some()
    }
}

//! The rules that are worth trying for a goal.

use super::focus::Focus;
use minimax_check_core::enclosure::Side;
use minimax_check_core::minimax::Monotonicity;
use minimax_check_proof::{
    Form, Law, Obligation, Origin, Rule, Scalar, Scene, Setting, Site, Space, Symbol, THETAS,
};

/// The most rules of one goal.
pub(super) const RULES: usize = 1200;
/// Past so many rules, those that interpolation implies are left out.
const FEW_ON_A_WHOLE_SPACE: usize = 60;

struct Candidates<'a> {
    setting: &'a Setting,
    scene: &'a Scene,
    sites: Vec<Site>,
    symbols: Vec<Symbol>,
    /// The constants that the claim names.
    scalars: Vec<Scalar>,
    /// The parameters of the goal that may serve as a θ.
    thetas: Vec<usize>,
    has_corners: bool,
}

/// Among the sites that the claim visits, or among every x with every y. Some may not apply.
pub fn rules(obligation: &Obligation, is_grid: bool) -> impl Iterator<Item = Rule> {
    let setting = &obligation.setting;
    let scene = &setting.scene;
    let goal = obligation.goal.form();
    let pieces = obligation.goal.pieces.iter().map(|it| &it.1);
    let givens = setting.givens.iter().map(|it| &it.form);
    let forms = pieces.chain(givens).chain(&setting.lengths);
    let scalar = |symbol| match symbol {
        Symbol::Scalar(scalar) => Some(scalar),
        _ => None,
    };
    let is_in_goal = |parameter: &usize| {
        let mut variables = goal.terms().flat_map(|term| term.1.variables());
        variables.any(|it| it == *parameter)
    };
    let counts =
        |site: &Site| (is_grid && !scene.is_operator) || scene.visited.contains(&site.points);
    let sites = Vec::from_iter(scene.grid().filter(counts));
    let candidates = Candidates {
        setting,
        scene,
        symbols: scene.symbols(&sites),
        scalars: forms.flat_map(Form::symbols).filter_map(scalar).collect(),
        thetas: Vec::from_iter((THETAS.start..setting.region.ranges.len()).filter(is_in_goal)),
        has_corners: !is_grid || setting.ell.is_some(),
        sites: sites.clone(),
    };
    let first = [candidates.own(), candidates.of_points()].concat();
    let of_sites = sites.into_iter().flat_map(move |site| candidates.at(site));
    first.into_iter().chain(of_sites)
}

/// Those of them that may help, up to one more than the limit.
pub(super) fn list(obligation: &Obligation, is_grid: bool, focus: Option<&Focus>) -> Vec<Rule> {
    let matters = |rule: &Rule| !is_idle(obligation, *rule) && focus.is_none_or(|it| it.has(*rule));
    let all = || rules(obligation, is_grid).filter(matters);
    match all().nth(FEW_ON_A_WHOLE_SPACE) {
        None => all().collect(),
        Some(_) => all()
            .filter(|it| !is_implied(obligation, *it))
            .take(RULES + 1)
            .collect(),
    }
}

/// Whether interpolation on a whole space gives this rule, with a square to spare.
fn is_implied(obligation: &Obligation, rule: Rule) -> bool {
    let Setting {
        scene, curvature, ..
    } = &obligation.setting;
    let Rule::Between { law, from, to } = rule else {
        return false;
    };
    let Some(side) = from.along(to) else {
        return false;
    };
    let [least, greatest] = &curvature[side as usize];
    let own = [Law::LipschitzX, Law::LipschitzY][side as usize];
    scene.whole[side as usize]
        && least != greatest
        && [Law::Lower, Law::Upper, Law::Cocoercive, own].contains(&law)
}

/// Whether a rule only bounds the gradient for a player who has one point, and plays no other part.
fn is_idle(obligation: &Obligation, rule: Rule) -> bool {
    let side = match rule {
        Rule::Between {
            law: Law::LipschitzX,
            ..
        } => Side::X,
        Rule::Between {
            law: Law::LipschitzY,
            ..
        } => Side::Y,
        _ => return false,
    };
    let setting = &obligation.setting;
    let forms = obligation.goal.pieces.iter().map(|it| &it.1);
    let forms = forms
        .chain(setting.givens.iter().map(|it| &it.form))
        .chain(&setting.lengths);
    let is_used = |it: Symbol| it.space() == Space::Player(side) || matches!(it, Symbol::Scalar(_));
    setting.scene.points[side as usize].len() == 1 && !forms.flat_map(Form::symbols).any(is_used)
}

impl Candidates<'_> {
    fn own(&self) -> Vec<Rule> {
        let mut rules =
            Vec::from_iter((0..self.setting.givens.len()).map(|index| Rule::Given { index }));
        let lengths = (0..self.setting.lengths.len()).map(Symbol::Length);
        rules.extend(lengths.map(|of| Rule::Length { of }));
        for &of in &self.symbols {
            if let Symbol::Unknown(side, _) = of
                && self.scene.whole[side as usize]
                && self.scene.optimum(of).is_some()
            {
                let others = self.symbols.iter().filter(|it| it.space() == of.space());
                rules.extend(others.map(|&against| Rule::Stationary {
                    solution: of,
                    against,
                }));
            }
            if let Some(Origin::Mean(_)) = self.scene.origin(of) {
                rules.extend(
                    self.symbols
                        .iter()
                        .map(|&against| Rule::Mean { of, against }),
                );
            }
        }
        rules
    }

    fn of_points(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for side in Side::BOTH {
            let points = &self.scene.points[side as usize];
            for (index, vector) in points.iter().enumerate() {
                let point = (side, index);
                let others = (0..points.len())
                    .filter(|it| *it != index)
                    .map(|it| (side, it));
                if let Some(solution) = vector.single()
                    && self.scene.optimum(solution).is_some()
                {
                    rules.extend(others.map(|against| Rule::Optimal { solution, against }));
                }
                if self.scalars.contains(&Scalar::Radius(side)) {
                    rules.push(Rule::Radius { point });
                }
                if self.scalars.contains(&Scalar::Diameter(side)) {
                    rules.extend((0..index).map(|it| Rule::Diameter {
                        from: (side, it),
                        to: point,
                    }));
                }
            }
        }
        rules
    }

    fn at(&self, at: Site) -> Vec<Rule> {
        let has_G = self.scalars.contains(&Scalar::G);
        let mut rules = Vec::from_iter(has_G.then_some(Rule::Gradient { at }));
        let others = self
            .sites
            .iter()
            .filter(|it| it.function == at.function && **it != at);
        for (from, &to) in others.map(|to| (at, to)) {
            let are_visited = [from, to]
                .iter()
                .all(|it| self.scene.visited.contains(&it.points));
            let laws = self.laws([from, to], are_visited).into_iter();
            rules.extend(laws.map(|law| Rule::Between { law, from, to }));
            if has_G && (are_visited || from.along(to).is_some()) {
                rules.extend(
                    self.thetas
                        .iter()
                        .map(|&theta| Rule::Rise { from, to, theta }),
                );
            }
        }
        if self.scene.is_fresh(at) {
            rules.extend(has_G.then_some(Rule::Variance { at }));
            if self.scalars.contains(&Scalar::Sigma) {
                rules.push(Rule::Noise { at });
            }
            rules.push(Rule::UnbiasedValue { at });
            rules.extend(
                self.symbols
                    .iter()
                    .map(|&against| Rule::UnbiasedGradient { at, against }),
            );
        }
        rules
    }

    /// One that says the same both ways is listed one way only.
    fn laws(&self, [from, to]: [Site; 2], are_visited: bool) -> Vec<Law> {
        let is_whole = |side: Side| self.scene.whole[side as usize];
        let mut laws = Vec::new();
        let class = self.setting.class;
        match from.along(to) {
            _ if class.is_operator() => {
                let is_cocoercive = class.monotonicity() == Monotonicity::Cocoercive;
                match from < to {
                    true if is_cocoercive => return vec![Law::CocoerciveField, Law::WeakMinty],
                    true => laws.extend([Law::Monotone, Law::WeakMinty]),
                    false => laws.push(Law::WeakMinty),
                }
            }
            Some(side) => {
                if side == Side::Y && !class.is_concave() {
                    laws.extend([Law::Greatest, Law::Lojasiewicz, Law::Drift]);
                }
                laws.extend([Law::Lower, Law::Upper]);
                laws.extend(is_whole(side).then_some(Law::Interpolation));
                if from < to {
                    laws.extend([Law::LipschitzX, Law::LipschitzY]);
                    // Without convexity it says what Lipschitz says, and on a whole X no more than
                    // interpolation.
                    let [least, greatest] = &self.setting.curvature[side as usize];
                    let adds = *least != -greatest && (side == Side::Y || !is_whole(side));
                    laws.extend(adds.then_some(Law::Cocoercive));
                }
            }
            None if are_visited => {
                laws.extend(self.has_corners.then_some(Law::Corner));
                match (&self.setting.ell, self.scene.whole) {
                    (None, _) => {}
                    (_, [true, true]) => laws.push(Law::JointInterpolation),
                    _ => laws.extend([Law::JointLower, Law::JointUpper]),
                }
            }
            None => {}
        }
        if are_visited && from < to && self.setting.ell.is_some() {
            laws.push(Law::JointLipschitz);
        }
        laws
    }
}

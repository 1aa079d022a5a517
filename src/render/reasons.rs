//! Why each inequality of a proof holds, in words.

use super::symbolic::Writer;
use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::lettered;
use minimax_check_lang::text::Phrase;
use minimax_check_proof::{Ground, L, Law, Origin, Rule, Site};

impl Writer<'_> {
    pub fn reason(&self, rule: Rule) -> Phrase {
        let function = |site: Site| &self.names.functions[site.function];
        Phrase::sentence(&match rule {
            Rule::Between { law, from, to } => self.law(law, from, from.along(to)),
            Rule::Rise { from, .. } => {
                let f = function(from);
                format!("${f}$ is $G$-Lipschitz, and $2ab ≤ θa² + b²/θ$")
            }
            Rule::Optimal { solution, .. } => {
                let what = match self.setting.scene.origin(solution) {
                    Some(Origin::Projection(_)) => "a projection",
                    Some(Origin::Prox(..)) => "a proximal point",
                    Some(Origin::Resolvent(..)) => "part of a resolvent",
                    _ => "optimal",
                };
                format!("${}$ is {what}", self.names.symbol(solution))
            }
            Rule::Gradient { at } if self.setting.class.is_operator() => {
                format!("$‖{}‖$ is at most $G$", function(at))
            }
            Rule::Gradient { at } => format!("$‖∇{}‖$ is at most $G$", function(at)),
            Rule::Radius { point } => format!("the point lies in ${:?}$", point.0),
            Rule::Diameter { from, .. } => format!("the points lie in ${:?}$", from.0),
            Rule::Given { index } => match self.setting.givens[index].ground {
                Ground::Hypothesis(_) => "this is assumed".into(),
                Ground::Invariant => "this is an invariant".into(),
                Ground::Average => {
                    "this holds between a sum and its least term, its greatest, or a mean".into()
                }
                Ground::Residual => "this holds of the nearest point of a cone".into(),
                Ground::Growth => "PL gives quadratic growth from the nearest maximiser".into(),
                Ground::Least => "that is the least value".into(),
                Ground::Hessian => "this holds of the mean Hessian between the two pairs".into(),
                Ground::Sign => "all that it is made of is at least 0".into(),
                Ground::Branch(..) => "this is the case at hand".into(),
                Ground::Extremum(index) => format!("${}$ is so defined", self.names.extrema[index]),
            },
            Rule::Stationary { solution, .. } => {
                format!("${}$ is stationary", self.names.symbol(solution))
            }
            Rule::Length { of } => format!("${}$ is so defined", self.names.symbol(of)),
            Rule::UnbiasedValue { at } | Rule::UnbiasedGradient { at, .. } => {
                let f = function(at);
                format!("${f}$ is unbiased, and independent of the rest")
            }
            Rule::Variance { at } => format!(
                "${}$ is a mean of independent samples with gradients of at most $G$",
                function(at)
            ),
            Rule::Noise { at } => {
                let f = function(at);
                let nabla = if self.setting.class.is_operator() {
                    ""
                } else {
                    "∇"
                };
                format!("each sample of ${nabla}{f}$ has a variance of at most $σ²$")
            }
            Rule::Mean { of, .. } => format!("${}$ is a mean", self.names.symbol(of)),
        })
    }

    fn law(&self, law: Law, from: Site, along: Option<Side>) -> String {
        let block = |of: Side| match self.setting.block(of, along.unwrap_or(of)) {
            it if *it == self.region.value(L) => lettered(self.region.ranges[L].claimed()),
            it => self.region.phrase(it).text,
        };
        let [[least, _], [_, greatest]] = &self.setting.curvature;
        let [xx, _, yy] = &self.setting.blocks;
        let smooth = format!("${}$-smooth", block(along.unwrap_or(Side::X)));
        let convex = match least {
            _ if least.is_zero() => "convex".into(),
            _ if *least == -xx => format!("${}$-weakly convex", block(Side::X)),
            _ => "$μ_x$-strongly convex".into(),
        };
        let concave = &*match greatest {
            _ if greatest.is_zero() => "concave".into(),
            _ if greatest == yy => format!("${}$-weakly concave", block(Side::Y)),
            _ => "$μ$-strongly concave".into(),
        };
        let f = &self.names.functions[from.function];
        let [x, y] = Side::BOTH.map(|side| self.names.point(side, from));
        let (section, shape) = match along {
            Some(Side::X) => (format!("{f}(·, {y})"), &*convex),
            _ => (format!("{f}({x}, ·)"), concave),
        };
        match (law, along) {
            (Law::Lower, Some(Side::X)) | (Law::Upper, Some(Side::Y)) => {
                format!("${section}$ is {shape}")
            }
            (Law::Lower | Law::Upper, _) => format!("${section}$ is {smooth}"),
            (Law::Interpolation, _) => {
                format!("${section}$ is {shape} and {smooth} on the whole space")
            }
            (Law::Cocoercive, _) => {
                format!("${section}$ is {shape} and {smooth}, which makes its gradient cocoercive")
            }
            (Law::LipschitzX, _) => format!("$∇ₓ{section}$ is ${}$-Lipschitz", block(Side::X)),
            (Law::LipschitzY, _) => format!("$∇ᵧ{section}$ is ${}$-Lipschitz", block(Side::Y)),
            (Law::JointLipschitz, _) if self.setting.class.is_operator() => {
                format!("${f}$ is $ℓ$-Lipschitz")
            }
            (Law::Monotone, _) => format!("${f}$ is monotone"),
            (Law::CocoerciveField, _) => format!("${f}$ is cocoercive"),
            (Law::WeakMinty, _) => format!("$minty$ is a weak Minty solution of ${f}$"),
            (Law::Greatest, _) => format!("${section}$ is greatest at a maximiser"),
            (Law::Lojasiewicz, _) => format!("${section}$ is PL"),
            (Law::Drift, _) => {
                "PL gives quadratic growth, and all maximisers have one gradient in $x$".into()
            }
            (Law::JointLipschitz | Law::JointLower | Law::JointUpper, _) => {
                format!("$∇{f}$ is $ℓ$-Lipschitz")
            }
            (Law::JointInterpolation, _) => format!("$∇{f}$ is $ℓ$-Lipschitz on the whole space"),
            (Law::Corner, _) => format!("${f}$ is {convex} in $x$ and {concave} in $y$"),
        }
    }
}

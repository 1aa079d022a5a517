//! The vectors, forms and inequalities of a proof, in the notation of the paper.

use minimax_check_core::enclosure::Side;
use minimax_check_lang::syntax::juxtaposed;
use minimax_check_lang::text::Written;
use minimax_check_proof::algebra::{Fraction, Style};
use minimax_check_proof::squares;
use minimax_check_proof::{
    Form, JointLaw, Key, L, Law, Names, Part, Rule, Scalar, Site, Symbol, Vector,
};
use std::cmp::Ordering;

pub(super) struct Writer<'a> {
    pub part: &'a Part,
    pub names: Names<'a>,
}

/// A coefficient, and what it multiplies.
type Term = (Fraction, String);

impl<'a> Writer<'a> {
    pub fn new(part: &'a Part, written: &'a Written) -> Self {
        Self {
            part,
            names: Names::new(&part.obligation, written),
        }
    }

    /// In brackets if it is a sum.
    pub fn factor(&self, value: &Fraction) -> String {
        let text = self.part.obligation.region.write(value, Style::Printed);
        let is_sum = value.bottom().is_one() && text.contains(' ') && !text.contains('(');
        if is_sum { format!("({text})") } else { text }
    }

    fn join(&self, terms: impl IntoIterator<Item = Term>) -> String {
        let mut text = String::new();
        for (coefficient, what) in terms.into_iter().filter(|term| !term.0.is_zero()) {
            let what = Some(what.as_str()).filter(|it| *it != "1");
            let term =
                self.part
                    .obligation
                    .region
                    .write_times(&coefficient, [what, None], Style::Printed);
            text += &match term.strip_prefix('−') {
                _ if text.is_empty() => term,
                Some(negated) => format!(" − {negated}"),
                None => format!(" + {term}"),
            };
        }
        if text.is_empty() { "0".into() } else { text }
    }

    pub fn vector(&self, vector: &Vector) -> String {
        let mut terms: Vec<_> = vector
            .terms()
            .map(|(symbol, it)| (it.clone(), self.names.symbol(symbol)))
            .collect();
        terms.sort_by_key(|term| self.part.obligation.region.sign(&term.0) == Some(Ordering::Less));
        self.join(terms)
    }

    pub fn square(&self, vector: &Vector) -> String {
        match vector.single() {
            Some(Symbol::Scalar(Scalar::One)) => "1".into(),
            Some(Symbol::Scalar(Scalar::Radius(side))) => format!("D_{side:?}"),
            Some(scalar @ Symbol::Scalar(_)) => self.names.symbol(scalar) + "²",
            _ => format!("‖{}‖²", self.vector(vector)),
        }
    }

    /// As squares if it is a sum of them, and else as values and inner products.
    fn terms(&self, form: &Form) -> Vec<Term> {
        if let Ok(squares) = squares(form.clone(), &self.part.obligation.region) {
            return squares
                .iter()
                .map(|(weight, it)| (weight.clone(), self.square(it)))
                .collect();
        }
        let mut terms = Vec::new();
        let mut rest = form.clone();
        let first = |form: &Form| form.terms().next().map(|(key, it)| (key, it.clone()));
        while let Some((key, coefficient)) = first(&rest) {
            let Key::Product(symbol, _) = key else {
                rest = rest - &coefficient * &Form::of(key);
                terms.extend(key.site().map(|site| (coefficient, self.names.value(site))));
                continue;
            };
            let partner = &coefficient.recip() * &rest.row(symbol);
            rest = rest - &coefficient * &Vector::of(symbol).dot(&partner);
            terms.push((
                coefficient,
                match partner.single() {
                    Some(only) if only == symbol => self.square(&partner),
                    _ => format!("⟨{}, {}⟩", self.names.symbol(symbol), self.vector(&partner)),
                },
            ));
        }
        terms
    }

    pub fn sum(&self, pieces: &[(Fraction, Form)]) -> String {
        let terms = |(weight, form): &(Fraction, Form)| {
            Vec::from_iter(
                self.terms(form)
                    .into_iter()
                    .map(|(it, what)| (it * weight, what)),
            )
        };
        self.join(pieces.iter().flat_map(terms))
    }

    /// The root of a sum of squares.
    pub fn root(&self, form: &Form) -> String {
        let region = &self.part.obligation.region;
        let whole = format!("√({})", self.sum(&[(1.into(), form.clone())]));
        let squares = squares(form.clone(), region).unwrap_or_default();
        let [(weight, vector)] = &squares[..] else {
            return whole;
        };
        let (outside, inside) = region.split_root(weight);
        let norm = match vector.single() {
            Some(scalar @ Symbol::Scalar(_)) => self.names.symbol(scalar),
            _ => format!("‖{}‖", self.vector(vector)),
        };
        let [above, below] = [inside.top(), inside.bottom()].map(|it| {
            let text = region.write(&it.clone().into(), Style::Printed);
            (!it.is_one()).then(|| {
                if text.chars().count() == 1 {
                    format!("√{text}")
                } else {
                    format!("√({text})")
                }
            })
        });
        if !region.is_nonnegative(&inside.top().clone().into()) {
            return whole;
        }
        let above: Vec<_> = [norm].into_iter().chain(above).collect();
        region.write_times(
            &outside,
            [Some(&juxtaposed(&above)), below.as_ref()].map(|it| it.map(String::as_str)),
            Style::Printed,
        )
    }

    /// What a rule says is nonnegative.
    pub fn fact(&self, rule: Rule, form: &Form) -> String {
        let scene = &self.part.obligation.scene;
        match rule {
            Rule::Optimal(index, other) => {
                let optimum = &scene.optima[index];
                let points = &self.names.points[optimum.side as usize];
                format!(
                    "⟨{}, {} − {}⟩",
                    self.vector(&optimum.normal),
                    points[optimum.point],
                    points[other]
                )
            }
            Rule::Pair(law, side, sites) => self.pair(law, side, sites),
            Rule::Joint(law @ (JointLaw::Lipschitz | JointLaw::Corner), sites) => {
                self.joint(law, sites)
            }
            Rule::Noise(site) => {
                let error = format!(
                    "‖∇{} − ∇{}‖²",
                    self.names.value(site),
                    self.names.value(scene.population(site))
                );
                self.join([(1.into(), "σ²".into()), (-scene.samples(site), error)])
            }
            Rule::Gradient(site) => format!("G² − ‖∇ₓ{0}‖² − ‖∇ᵧ{0}‖²", self.names.value(site)),
            Rule::Radius(side, point) => format!(
                "D_{side:?} − ‖{}‖²",
                self.names.points[side as usize][point]
            ),
            Rule::Variance(site) => {
                let mean = self.names.value(scene.population(site));
                let samples = scene.samples(site);
                let error = format!("‖∇{} − ∇{mean}‖²", self.names.value(site));
                self.join([
                    (1.into(), "G²".into()),
                    ((-1).into(), format!("‖∇{mean}‖²")),
                    (-samples, error),
                ])
            }
            _ => self.sum(&[(1.into(), form.clone())]),
        }
    }

    /// The sum of a bound on the curvature from one point to another, and of the same bound back.
    pub fn mirrored(&self, law: Law, side: Side, [from, to]: [Site; 2]) -> String {
        let [least, greatest] = &self.part.obligation.curvature[side as usize];
        let step = format!(
            "{} − {}",
            self.names.point(side, to),
            self.names.point(side, from)
        );
        let [start, end] = [from, to].map(|site| self.names.symbol(Symbol::Gradient(side, site)));
        let (change, curvature) = match law {
            Law::Lower => (format!("{end} − {start}"), -least),
            _ => (format!("{start} − {end}"), greatest.clone()),
        };
        self.join([
            (1.into(), format!("⟨{change}, {step}⟩")),
            (curvature, format!("‖{step}‖²")),
        ])
    }

    fn joint(&self, law: JointLaw, [from, to]: [Site; 2]) -> String {
        let [in_x, in_y] = Side::BOTH.map(|side| {
            format!(
                "{} − {}",
                self.names.point(side, to),
                self.names.point(side, from)
            )
        });
        let [start, end] = [from, to].map(|site| self.names.value(site));
        if law == JointLaw::Lipschitz {
            return format!("ℓ²(‖{in_x}‖² + ‖{in_y}‖²) − ‖∇{end} − ∇{start}‖²");
        }
        let [[least, _], [_, greatest]] = &self.part.obligation.curvature;
        self.join([
            (1.into(), end.clone()),
            ((-1).into(), start.clone()),
            ((-1).into(), format!("⟨∇ₓ{start}, {in_x}⟩")),
            ((-1).into(), format!("⟨∇ᵧ{end}, {in_y}⟩")),
            (-least / 2, format!("‖{in_x}‖²")),
            (greatest / 2, format!("‖{in_y}‖²")),
        ])
    }

    fn pair(&self, law: Law, side: Side, [from, to]: [Site; 2]) -> String {
        let region = &self.part.obligation.region;
        let [least, greatest] = &self.part.obligation.curvature[side as usize];
        let [start, end] = [from, to].map(|site| self.names.value(site));
        let step = format!(
            "{} − {}",
            self.names.point(side, to),
            self.names.point(side, from)
        );
        let gradient = |side, site| self.names.symbol(Symbol::Gradient(side, site));
        let change = |side| format!("{} − {}", gradient(side, to), gradient(side, from));
        let tangent = format!("⟨{}, {step}⟩", gradient(side, from));
        let squared = format!("‖{step}‖²");
        let plus = |text: String| (Fraction::from(1), text);
        let minus = |text: String| (Fraction::from(-1), text);
        match law {
            Law::Lower => self.join([
                plus(end),
                minus(start),
                minus(tangent),
                (-least / 2, squared),
            ]),
            Law::Upper => self.join([
                plus(start),
                plus(tangent),
                minus(end),
                (greatest / 2, squared),
            ]),
            Law::Lipschitz(of) => self.join([
                (region.value(L).pow(2), squared),
                minus(format!("‖{}‖²", change(of))),
            ]),
            Law::Interpolation => {
                let remainder = self.join([
                    plus(end),
                    minus(start),
                    minus(tangent),
                    (-least / 2, squared),
                ]);
                let shifted = self.join([plus(change(side)), (-least, format!("({step})"))]);
                self.join([
                    ((greatest - least) * 2, format!("({remainder})")),
                    minus(format!("‖{shifted}‖²")),
                ])
            }
            Law::Cocoercive => {
                let [a, b] = [least, greatest]
                    .map(|it| self.join([plus(change(side)), (-it, format!("({step})"))]));
                format!("−⟨{a}, {b}⟩")
            }
            Law::Rise(index) => {
                let theta = region.value(index);
                self.join([
                    (&theta / 2, "G²".into()),
                    ((theta * 2).recip(), squared),
                    minus(end),
                    plus(start),
                ])
            }
        }
    }
}

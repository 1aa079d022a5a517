//! From an inequality between numbers to a form that is to be nonnegative.

use super::number::{Body, NormSum, Term};
use super::stop::{Lifted, Stop, unsupported};
use crate::algebra::{Fraction, Region};
use crate::rules::form::{Form, Scalar, Symbol, Vector};
use crate::rules::layout::THETAS;
use crate::rules::scene::place;
use minimax_check_lang::syntax::Span;
use minimax_check_lang::text::Phrase;
use std::cmp::Ordering;

/// The inequality holds if the sum of the pieces is nonnegative for all θ > 0.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    pub pieces: Vec<(Fraction, Form)>,
    /// How many θ it has.
    pub thetas: usize,
    /// The squares of the norms that stand as numbers in a sum or a product on the smaller side.
    pub lengths: Vec<Form>,
    /// Whether the pieces compare the squares of the two sides.
    pub is_squared: bool,
    /// Whether a norm was a factor of all terms, and was left out.
    has_common_factor: bool,
    /// Whether a mean was replaced by a bound, as E‖v‖ by √(E‖v‖²).
    pub has_bound: bool,
    /// The part of the sum that the right side gave, if that is plainly nonnegative and a
    /// multiple of one form.
    pub bound: Option<Form>,
}

/// Where the smaller and the larger side were written.
type Spans = [Span; 2];

impl Goal {
    pub(crate) fn new([small, large]: [NormSum; 2], region: &Region, spans: Spans) -> Lifted<Self> {
        let mut terms = large.clone().minus(small).0;
        let mut goal = Self {
            has_common_factor: cancel(&mut terms).is_some(),
            has_bound: terms.iter().any(|term| term.is_bound),
            ..Self::default()
        };
        for term in terms.iter().filter(|term| term.is_bound) {
            if sign(term, region, spans)? == Ordering::Greater {
                let reason = "the mean of a norm can be bounded from above only";
                return unsupported(spans[1], reason);
            }
        }
        let is_linear = |term: &Term| matches!(&term.body, Body::Norms(it) if it.len() < 2);
        let has_root = |term: &Term| !term.forms().is_empty() || !term.radicand.is_one();
        if terms.iter().all(is_linear) && terms.iter().any(has_root) {
            goal.compare_squares(&terms, region, spans)?;
            let is_apart = terms.len() == large.0.len() + 1 && !goal.has_common_factor;
            if !is_apart || !large.is_plainly_nonnegative(region) {
                goal.bound = None;
            }
        } else {
            for term in &terms {
                goal.add(term, region, spans)?;
            }
            goal.bound = large.sum_of_squares(region).filter(|_| goal.thetas == 0);
        }
        Ok(goal)
    }

    pub fn form(&self) -> Form {
        self.pieces.iter().map(|(weight, form)| weight * form).sum()
    }

    /// Whether the form is nonnegative whenever the inequality holds, so that it may be assumed.
    pub(crate) fn is_implied(&self) -> bool {
        self.thetas == 0 && self.lengths.is_empty() && !self.has_bound && !self.has_common_factor
    }

    /// A number that stands for the root of a form.
    fn length(&mut self, square: Form) -> Vector {
        Vector::of(Symbol::Length(place(&mut self.lengths, square)))
    }

    /// How it comes from the link, in sentences.
    pub fn steps(&self) -> impl Iterator<Item = Phrase> {
        let (number, bound) = match (self.is_squared, self.thetas) {
            (true, 1) => ("(a + b)²", "(1 + θ)(a² + b²/θ)"),
            (true, _) => (
                "(a + b₁ + b₂ + …)²",
                "(1 + θ₁ + θ₂ + …)(a² + b₁²/θ₁ + b₂²/θ₂ + …)",
            ),
            (false, _) => ("ab", "(θa² + b²/θ)/2"),
        };
        let mut steps = Vec::new();
        let mut say = |sentence: &str| steps.push(Phrase::sentence(sentence));
        if self.has_common_factor {
            say("Take out the norm that is a factor of every term.");
        }
        if self.has_bound {
            say("By Cauchy–Schwarz, $E‖v‖ ≤ √(E‖v‖²)$.");
        }
        if self.is_squared {
            say("Gather like terms. Both sides are then nonnegative, so compare their squares.");
        }
        if self.thetas > 0 {
            say(&format!(
                "As ${number}$ is the infimum of ${bound}$, it is enough to show that bound for all positive $θ$."
            ));
        }
        steps.into_iter()
    }

    fn theta(&mut self, region: &Region, spans: Spans) -> Lifted<Fraction> {
        let parameter = THETAS.start + self.thetas;
        self.thetas += 1;
        if !THETAS.contains(&parameter) {
            return unsupported(spans[1], "there are too many different norms");
        }
        Ok(region.value(parameter))
    }

    /// a ≤ Σbᵢ if a² ≤ (Σθᵢ)(Σbᵢ²/θᵢ) for all θᵢ > 0, since the least value of that is (Σbᵢ)².
    fn compare_squares(&mut self, terms: &[Term], region: &Region, spans: Spans) -> Lifted<()> {
        let mut small = Vec::new();
        let mut large = Vec::new();
        for term in terms {
            let weight = term.coefficient.pow(2) * &term.radicand;
            let [square, _] = term.padded();
            match sign(term, region, spans)? {
                Ordering::Less => small.push((weight, square)),
                _ => large.push((weight, square)),
            }
        }
        if small.len() > 1 {
            let lengths = small.into_iter().map(|it| self.length(it.0 * it.1));
            small = vec![(1.into(), lengths.sum::<Vector>().square())];
        }
        let mut thetas = vec![Fraction::from(1)];
        while thetas.len() < large.len() {
            thetas.push(self.theta(region, spans)?);
        }
        let total = thetas.iter().fold(Fraction::default(), |sum, it| sum + it);
        for ((weight, square), theta) in large.into_iter().zip(&thetas) {
            self.pieces.push((weight * &total / theta, square));
        }
        let is_one_norm = self.pieces.windows(2).all(|pair| pair[0].1 == pair[1].1);
        self.bound = is_one_norm.then(|| self.form());
        for (weight, square) in small {
            self.pieces.push((-weight, square));
        }
        self.is_squared = true;
        Ok(())
    }

    /// A product ab is the least value of (θa² + b²/θ)/2.
    fn add(&mut self, term: &Term, region: &Region, spans: Spans) -> Lifted<()> {
        if let Some(form) = term.form()
            && term.radicand.is_one()
        {
            self.pieces.push((term.coefficient.clone(), form));
            return Ok(());
        }
        if matches!(term.body, Body::Form(_)) {
            let both = (spans[0].0.min(spans[1].0), spans[0].1.max(spans[1].1));
            return unsupported(both, "a root multiplies a value or an inner product");
        }
        let [mut a, mut b] = term.padded();
        if sign(term, region, spans)? == Ordering::Less {
            let product = self.length(&term.radicand * &a).dot(&self.length(b));
            self.pieces.push((term.coefficient.clone(), product));
            return Ok(());
        }
        if b == Scalar::G.square() {
            std::mem::swap(&mut a, &mut b);
        }
        let theta = self.theta(region, spans)?;
        let half = &term.coefficient / 2;
        self.pieces.push((&half * &theta * &term.radicand, a));
        self.pieces.push((half / theta, b));
        Ok(())
    }
}

fn sign(term: &Term, region: &Region, spans: Spans) -> Lifted<Ordering> {
    region.sign(&term.coefficient).ok_or_else(|| {
        let reason = "the sign of the coefficient of a norm is not known";
        Stop::cut_or(region.cut_for_sign(&term.coefficient), spans[1], reason)
    })
}

/// Takes out a norm that is a factor of every term, unless all are squares. It gives its square.
fn cancel(terms: &mut [Term]) -> Option<Form> {
    let is_product = |term: &Term| term.forms().len() == 2 && !term.is_bound;
    if !terms.iter().all(is_product) || terms.iter().all(|term| term.square().is_some()) {
        return None;
    }
    let is_common = |form: &&Form| terms.iter().all(|term| term.forms().contains(form));
    let common = terms[0].forms().iter().find(is_common)?.clone();
    for term in terms {
        let other = usize::from(term.forms()[0] == common);
        term.body = Body::Norms(vec![term.forms()[other].clone()]);
    }
    Some(common)
}

//! The parser against an exact evaluation that shares no code with it: random expressions are
//! valued as they are built, and then printed in varied notation and with line breaks.

use minimax_check::{Atom, Case, Check, Claim, Problem, Set, Verdict};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// How tightly the outermost operator of a text binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Sign,
    Power,
    Raised,
    Atom,
}

struct Printed {
    text: String,
    binding: Binding,
    value: BigRational,
}

struct Writer(Pcg64Mcg);

fn fraction(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

impl Writer {
    fn pick<'a>(&mut self, forms: &[&'a str]) -> &'a str {
        forms.choose(&mut self.0).unwrap()
    }

    /// In brackets if it binds less tightly than this, and now and then for no reason.
    fn operand(&mut self, part: &Printed, least: Binding) -> String {
        if part.binding >= least && self.0.random_bool(0.9) {
            return part.text.clone();
        }
        self.pick(&["(@)", "[@]", "(\n@)", "( @ # a note - 1\n)"])
            .replace('@', &part.text)
    }

    fn leaf(&mut self) -> Printed {
        let digits = self.0.random_range(2..2000i64);
        let (text, value) = match self.0.random_range(0..7) {
            0 => (self.pick(&["mu", "μ"]).into(), fraction(1, 2)),
            1 => (
                self.pick(&["norm(x)", "‖x‖", "||x||", "∥−x∥"]).into(),
                fraction(3, 4),
            ),
            2 => (
                format!("{}.{:03}", digits / 1000, digits % 1000),
                fraction(digits, 1000),
            ),
            3 => (
                format!("{digits}{}2", self.pick(&["e-", "E−"])),
                fraction(digits, 100),
            ),
            4 => (
                format!("1{digits:018}"),
                fraction(1_000_000_000_000_000_000 + digits, 1),
            ),
            5 => (
                format!("0.3{digits:017}"),
                fraction(300_000_000_000_000_000 + digits, 1_000_000_000_000_000_000),
            ),
            _ => (digits.to_string(), fraction(digits, 1)),
        };
        Printed {
            text,
            binding: Binding::Atom,
            value,
        }
    }

    fn infix(&mut self, a: &Printed, symbols: &[&str], b: &Printed, binding: Binding) -> String {
        let right = if binding == Binding::Sum {
            Binding::Product
        } else {
            Binding::Sign
        };
        let symbol = self
            .pick(&["@", " @ ", " @\n", "\n      @ "])
            .replace('@', self.pick(symbols));
        format!(
            "{}{symbol}{}",
            self.operand(a, binding),
            self.operand(b, right)
        )
    }

    fn expression(&mut self, depth: u32) -> Printed {
        if depth == 0 {
            return self.leaf();
        }
        let a = self.expression(depth - 1);
        let other = self.0.random_range(0..depth);
        let b = self.expression(other);
        let (text, binding, value) = match self.0.random_range(0..12) {
            0 => (
                self.infix(&a, &["+"], &b, Binding::Sum),
                Binding::Sum,
                &a.value + &b.value,
            ),
            1 | 2 => (
                self.infix(&a, &["-", "−", "–"], &b, Binding::Sum),
                Binding::Sum,
                &a.value - &b.value,
            ),
            3 => (
                self.infix(&a, &["*", "·", "×"], &b, Binding::Product),
                Binding::Product,
                &a.value * &b.value,
            ),
            10 if b.binding >= Binding::Product && b.text.len() > 3 => (
                format!("({})({} + 0)", a.text, b.text),
                Binding::Sum,
                &a.value * &b.value,
            ),
            4 if !b.value.is_zero() => (
                self.infix(&a, &["/", "÷"], &b, Binding::Product),
                Binding::Product,
                &a.value / &b.value,
            ),
            5 => (
                format!("-{}", self.operand(&a, Binding::Sign)),
                Binding::Sign,
                -&a.value,
            ),
            6 => {
                // Two bars in a row are those of a norm.
                let has_bar = a.text.starts_with('|') || a.text.ends_with('|');
                let tight = if has_bar { "|(@)|" } else { "|@|" };
                (
                    self.pick(&["abs(@)", tight, "| @ |"]).replace('@', &a.text),
                    Binding::Atom,
                    a.value.abs(),
                )
            }
            7 if !a.value.is_zero() => {
                let (raised, power) = *[("²", 2), ("³", 3), ("⁻²", -2)]
                    .choose(&mut self.0)
                    .unwrap();
                (
                    self.operand(&a, Binding::Atom) + raised,
                    Binding::Raised,
                    a.value.pow(power),
                )
            }
            8 => (
                self.operand(&a, Binding::Raised) + self.pick(&["^2", "**2", "^(4/2)", " ^ --2"]),
                Binding::Power,
                a.value.pow(2),
            ),
            9 => {
                let root = self.pick(&["@²^0.5", "(@^2)^(1/2)", "@²^1⁄2", "(√@²)", "sqrt(@**2)"]);
                (
                    root.replace('@', &self.operand(&a, Binding::Atom)),
                    Binding::Power,
                    a.value.abs(),
                )
            }
            _ => (
                format!("min({}, {})", a.text, b.text),
                Binding::Atom,
                a.value.min(b.value),
            ),
        };
        Printed {
            text,
            binding,
            value,
        }
    }
}

#[test]
fn the_parser_agrees_with_exact_arithmetic() {
    let segment = Set::ball(&[0.0], 1.0);
    let case = Case::new(Problem::new(segment.clone(), segment, 0.5, [Atom::new(1.0)]).unwrap())
        .list("x", &[0.75]);
    let writer = &mut Writer(Pcg64Mcg::seed_from_u64(11));
    let mut narrow = 0;
    let mut exact = 0;
    for round in 0..3000 {
        let Printed { text, value, .. } = writer.expression(1 + round % 4);
        let form = writer.pick(&[
            "  @ <= ?",
            "  assume mu > 0\n  @ <= ?",
            "  let a = @\n  -? <= -a + 0\n",
            "  let b = -2\n  @\n  <= ?",
        ]);
        let replay = |bound: &str| {
            let claim = format!("claim a\n{}", form.replace('@', &text).replace('?', bound));
            let claims = Claim::parse(&claim).unwrap_or_else(|error| panic!("{claim}\n{error}"));
            Check::new(&claims[0]).replay(&case).unwrap()
        };
        let example = replay("0");
        let reading = Claim::parse(example.case.claim_text().unwrap()).unwrap()[0].reading();
        let again = Claim::parse(&format!("claim a\n{reading}"))
            .unwrap_or_else(|error| panic!("{reading}\n{error}"));
        let again = Check::new(&again[0]).replay(&case).unwrap();
        let gap = (again.lhs - example.lhs)
            .abs()
            .lo()
            .max((again.rhs - example.rhs).abs().lo());
        assert!(gap == 0.0 || gap.is_nan(), "{text} is printed as {reading}");
        let side = if form.contains("let a") {
            -example.rhs
        } else {
            example.lhs
        };
        if side.is_finite() {
            let end = |end: f64| BigRational::from_float(end).unwrap();
            assert!(
                end(side.lo()) <= value && value <= end(side.hi()),
                "{text} is {value}, not {side:?}"
            );
            narrow += usize::from(side.radius() <= 1e-12 * side.mid().abs());
        }
        // Where all is literal, the least difference decides.
        if !text.replace("min", "").contains(['x', 'm', 'μ'])
            && value.numer().bits().max(value.denom().bits()) < 900
        {
            assert_eq!(
                replay(&format!("({value} - 1e-300)")).verdict,
                Verdict::Violated,
                "{text}"
            );
            assert_eq!(
                replay(&format!("({value} + 1e-300)")).verdict,
                Verdict::Holds,
                "{text}"
            );
            exact += 1;
        }
    }
    assert!(narrow > 2800 && exact > 500, "{narrow} {exact}");
}

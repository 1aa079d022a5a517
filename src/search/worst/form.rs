//! Vectors as sums of symbols, and numbers as affine functions of their inner products and of further unknowns.

use nalgebra::DMatrix;

/// The coefficient of each symbol. Those that are missing at the end are 0.
pub(super) type Vector = Vec<f64>;

pub(super) fn unit(index: usize) -> Vector {
    (0..=index).map(|it| f64::from(it == index)).collect()
}

/// a + factor·b
pub(super) fn plus(a: &[f64], factor: f64, b: &[f64]) -> Vector {
    let entry = |list: &[f64], index: usize| list.get(index).copied().unwrap_or(0.0);
    let length = a.len().max(b.len());
    (0..length)
        .map(|it| entry(a, it) + factor * entry(b, it))
        .collect()
}

pub(super) fn times(factor: f64, a: &[f64]) -> Vector {
    plus(&[], factor, a)
}

/// The pairs of so many symbols, in the order of a form's products.
pub(super) fn pairs(symbols: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..symbols).flat_map(|j| (0..=j).map(move |i| (i, j)))
}

#[derive(Clone, Default)]
pub(super) struct Form {
    pub constant: f64,
    pub products: Vec<f64>,
    pub numbers: Vec<f64>,
}

/// Values of the unknowns. Symbols that it lacks are orthonormal, and numbers 0.
#[derive(Clone, Default)]
pub(super) struct Solution {
    pub gram: DMatrix<f64>,
    pub numbers: Vec<f64>,
}

impl From<f64> for Form {
    fn from(constant: f64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }
}

impl Form {
    pub fn number(index: usize) -> Self {
        Self {
            numbers: unit(index),
            ..Self::default()
        }
    }

    pub fn dot(a: &[f64], b: &[f64]) -> Self {
        let [a, b] = [plus(a, 0.0, b), plus(b, 0.0, a)];
        let product = |(i, j): (usize, usize)| a[i] * b[j] + if i == j { 0.0 } else { a[j] * b[i] };
        Self {
            products: pairs(a.len()).map(product).collect(),
            ..Self::default()
        }
    }

    /// Its inner product with the Gram matrix.
    pub fn of_matrix(matrix: &DMatrix<f64>) -> Self {
        let entry = |(i, j): (usize, usize)| matrix[(i, j)] * if i == j { 1.0 } else { 2.0 };
        Self {
            products: pairs(matrix.nrows()).map(entry).collect(),
            ..Self::default()
        }
    }

    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        Self {
            constant: self.constant + factor * other.constant,
            products: plus(&self.products, factor, &other.products),
            numbers: plus(&self.numbers, factor, &other.numbers),
        }
    }

    pub fn times(&self, factor: f64) -> Self {
        Self::default().plus(factor, self)
    }

    /// That of its largest coefficient, or NaN if one is.
    pub fn size(&self) -> f64 {
        let sizes = self.products.iter().chain(&self.numbers).map(|it| it.abs());
        sizes.max_by(f64::total_cmp).unwrap_or(0.0)
    }

    pub fn is_constant(&self) -> bool {
        self.size() == 0.0
    }

    pub fn at(&self, solution: &Solution) -> f64 {
        let product = |(i, j): (usize, usize)| {
            solution
                .gram
                .get((i, j))
                .map_or(f64::from(i == j), |it| *it)
        };
        let products = self.products.iter().zip(pairs(usize::MAX).map(product));
        let numbers = self.numbers.iter().zip(solution.numbers.iter().copied());
        self.constant + products.chain(numbers).map(|(a, b)| a * b).sum::<f64>()
    }
}

/// A number at one solution, and its tangent there.
#[derive(Clone, Default)]
pub(super) struct Tangent {
    pub value: f64,
    pub form: Form,
}

impl From<f64> for Tangent {
    fn from(value: f64) -> Self {
        Self {
            value,
            form: value.into(),
        }
    }
}

impl Tangent {
    /// A function of some numbers, from its value and its slope in each.
    pub fn of(value: f64, slopes: &[(f64, &Self)]) -> Self {
        let mut form = Form::from(value);
        for (slope, argument) in slopes.iter().filter(|it| !it.1.form.is_constant()) {
            form = form.plus(*slope, &argument.form);
            form.constant -= slope * argument.value;
        }
        Self { value, form }
    }

    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        Self::of(
            self.value + factor * other.value,
            &[(1.0, self), (factor, other)],
        )
    }

    pub fn power(&self, exponent: &Self) -> Self {
        let value = libm::pow(self.value, exponent.value);
        let slope = exponent.value * libm::pow(self.value, exponent.value - 1.0);
        Self::of(
            value,
            &[(slope, self), (value * libm::log(self.value), exponent)],
        )
    }
}

//! Gauss–Jordan elimination with full pivoting, in plain f64. No certificate trusts what it gives.

use crate::dense;

/// An unknown that was solved for, with the row that takes the right side to it. The other unknowns are 0.
pub struct Pivot {
    pub column: usize,
    pub inverse: Vec<f64>,
}

/// Of a matrix stored by rows. It stops at entries that are this share of the largest.
pub fn pivots(entries: &[f64], width: usize, negligible: f64) -> Vec<Pivot> {
    let height = entries.len() / width.max(1);
    let least = negligible * dense::largest(entries);
    let extended = |(i, row): (usize, &[f64])| {
        let unit = (0..height).map(|j| f64::from(i == j));
        Vec::from_iter(row.iter().copied().chain(unit))
    };
    let mut open = Vec::from_iter(entries.chunks(width.max(1)).enumerate().map(extended));
    let mut done = Vec::<(usize, Vec<f64>)>::new();
    loop {
        let places = (0..open.len()).flat_map(|i| (0..width).map(move |j| (i, j)));
        let size = |&(i, j): &(usize, usize)| open[i][j].abs();
        let largest = places.max_by(|a, b| size(a).total_cmp(&size(b)));
        let Some((i, column)) = largest.filter(|it| size(it) > least) else {
            break;
        };
        let mut row = open.swap_remove(i);
        let pivot = row[column];
        for entry in &mut row {
            *entry /= pivot;
        }
        for other in open.iter_mut().chain(done.iter_mut().map(|it| &mut it.1)) {
            let multiple = other[column];
            dense::axpy(other, -multiple, &row);
        }
        done.push((column, row));
    }
    let pivot = |(column, row): (usize, Vec<f64>)| Pivot {
        column,
        inverse: row[width..].into(),
    };
    done.into_iter().map(pivot).collect()
}

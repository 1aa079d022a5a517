//! The numbers in the cells of a table, with a decimal point or a decimal comma.

use crate::limits;

/// The first cell that had one of the two marks, and whether any showed it to be the decimal one.
#[derive(Default)]
struct Mark<P> {
    first: Option<(P, String)>,
    is_decimal: bool,
}

/// Reads the cells of one file. P is the place of a cell.
#[derive(Default)]
pub(super) struct Numerals<P> {
    point: Mark<P>,
    comma: Mark<P>,
}

pub(super) fn quoted(cell: &str) -> String {
    format!("{:?}", String::from_iter(cell.chars().take(40)))
}

/// Whether the mark may also part the thousands, as in 1,234.
fn may_group(cell: &str, mark: char) -> bool {
    cell.trim_start_matches(['-', '+'])
        .split_once(mark)
        .is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && rest.bytes().all(|it| it.is_ascii_digit())
        })
}

/// Refuses what no problem can hold.
pub(super) fn checked(value: f64) -> Result<f64, String> {
    match value.abs() <= limits::MAGNITUDE {
        true => Ok(value + 0.0),
        false if value.is_nan() => Err("the cell is empty, or holds no number".into()),
        false => Err(format!("{value:e} is above the limit of 1e100")),
    }
}

impl<P: Copy> Numerals<P> {
    pub fn read(&mut self, cell: &str, place: P) -> Result<f64, String> {
        if cell.is_empty() {
            return Err("the cell is empty".into());
        }
        let signed = &cell.replace('−', "-");
        let is_numeral = signed
            .bytes()
            .all(|it| it.is_ascii_digit() || b"+-.,eE".contains(&it));
        let Some(value) = signed.replace(',', ".").parse().ok().filter(|_| is_numeral) else {
            return Err(format!(
                "{} is not a number such as 1234.5 or 1234,5",
                quoted(cell)
            ));
        };
        for (sign, mark) in [('.', &mut self.point), (',', &mut self.comma)] {
            if signed.contains(sign) {
                mark.first.get_or_insert_with(|| (place, cell.into()));
                mark.is_decimal |= !may_group(signed, sign);
            }
        }
        checked(value)
    }

    /// Refuses a file whose numbers can be read in two ways. The mark that goes with its separator
    /// needs no evidence.
    pub fn finish(self, separator: u8) -> Result<(), (P, String)> {
        let unusual = if separator == b';' {
            &self.point
        } else {
            &self.comma
        };
        let usual = if separator == b';' {
            &self.comma
        } else {
            &self.point
        };
        match (&unusual.first, &usual.first) {
            (Some((place, cell)), Some((_, other))) => Err((
                *place,
                format!(
                    "{} is ambiguous, since the file also has {}: use one decimal mark, and none between thousands",
                    quoted(cell),
                    quoted(other)
                ),
            )),
            (Some((place, cell)), None) if !unusual.is_decimal => Err((
                *place,
                format!(
                    "{} is ambiguous: its mark may part the thousands or the decimals. Save the file with commas between cells and decimal points",
                    quoted(cell)
                ),
            )),
            _ => Ok(()),
        }
    }
}

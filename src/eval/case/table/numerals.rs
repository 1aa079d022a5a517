//! The numbers in the cells of a table: with a decimal point or a decimal comma, or as yes and no.

use super::rows::Separator;
use minimax_check_core::error::{NOT_UTF_8, quoted};
use minimax_check_core::limits;

const MARKS: [char; 2] = ['.', ','];
const WORDS: [(&str, f64); 4] = [("true", 1.0), ("false", 0.0), ("yes", 1.0), ("no", 0.0)];

/// A cell by its row among the data, its line and its column.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: usize,
    pub line: usize,
    pub column: usize,
}

/// A cell that cannot be read, and why.
pub(super) type Refusal = (Place, String);

/// The value of a cell with either mark as its decimal one.
pub(super) fn numeral(cell: &str) -> Option<f64> {
    // Rust also reads `inf` and `NaN`.
    if !cell.ends_with(|it: char| it.is_ascii_digit() || MARKS.contains(&it)) {
        return None;
    }
    let rewritten = || cell.replace('−', "-").replace(',', ".").parse();
    cell.parse().or_else(|_| rewritten()).ok()
}

pub(super) fn is_numeral(cell: &str) -> bool {
    numeral(cell).is_some()
}

/// Whether a numeral has the mark where it cannot part the thousands, as it may in 1,234.
fn shows_decimal(cell: &str, mark: char) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '−']);
    digits.split_once(mark).is_some_and(|(whole, rest)| {
        let may_lead = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        let may_follow = rest.len() == 3 && rest.bytes().all(|it| it.is_ascii_digit());
        !(may_lead && may_follow)
    })
}

/// Refuses what no problem can hold.
pub(super) fn checked(value: f64) -> Result<f64, String> {
    match value.abs() <= limits::MAGNITUDE {
        true => Ok(value + 0.0),
        false if value.is_nan() => Err("the cell is empty, or holds no real number".into()),
        false => Err(format!("{value:e} is above the limit of 1e100")),
    }
}

/// What some cells show of the two marks: whether each is a decimal one.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence([bool; 2]);

impl Evidence {
    pub fn add(&mut self, numeral: &str) {
        for (is_shown, mark) in self.0.iter_mut().zip(MARKS) {
            *is_shown = *is_shown || shows_decimal(numeral, mark);
        }
    }
}

/// What a column has held so far.
#[derive(Clone, Default)]
struct Column<'a> {
    word: Option<(Place, &'a str)>,
    /// A number other than 0 and 1.
    amount: Option<&'a str>,
    /// Whether it has had a number without a mark, and one with.
    kinds: [bool; 2],
}

/// Reads the cells that a model uses.
pub(super) struct Numerals<'a> {
    /// The first cell with each mark.
    first: [Option<(Place, &'a str)>; 2],
    evidence: Evidence,
    columns: Vec<Column<'a>>,
}

impl<'a> Numerals<'a> {
    pub fn new(columns: usize) -> Self {
        Self {
            first: [None; 2],
            evidence: Evidence::default(),
            columns: vec![Column::default(); columns],
        }
    }

    pub fn read(&mut self, cell: &'a str, place: Place) -> Result<f64, Refusal> {
        let column = &mut self.columns[place.column];
        let Some(value) = numeral(cell) else {
            let word = WORDS.iter().find(|it| it.0.eq_ignore_ascii_case(cell));
            column.word.get_or_insert((place, cell));
            return word.map(|it| it.1).ok_or_else(|| (place, no_number(cell)));
        };
        if value != 0.0 && value != 1.0 {
            column.amount = Some(cell);
        }
        // A numeral has one mark at most.
        let mark = cell
            .bytes()
            .find(|it| matches!(it, b'.' | b','))
            .map(|it| usize::from(it == b','));
        column.kinds[usize::from(mark.is_some())] = true;
        if let Some(mark) = mark.filter(|it| !self.evidence.0[*it]) {
            self.first[mark].get_or_insert((place, cell));
            self.evidence.add(cell);
        }
        checked(value).map_err(|message| (place, message))
    }

    /// Refuses numbers that can be read in two ways. `everywhere` looks at the other columns too.
    pub fn finish(
        self,
        separator: Separator,
        everywhere: impl FnOnce() -> Evidence,
    ) -> Result<(), Refusal> {
        for column in &self.columns {
            if let (Some((place, word)), Some(amount)) = (column.word, column.amount) {
                let [word, amount] = [word, amount].map(quoted);
                return Err((place, format!("{word} is not a number such as {amount}")));
            }
        }
        let (mark, (place, cell)) = match self.first {
            [None, None] => return Ok(()),
            [Some(point), None] => (0, point),
            [None, Some(comma)] => (1, comma),
            [Some(point), Some(comma)] => return Err(both_marks(separator, point, comma)),
        };
        if self.evidence.0[mark] {
            return Ok(());
        }
        let Evidence(is_shown) = everywhere();
        let is_customary = MARKS[mark] == '.' && separator != Separator::Semicolon;
        // 999 beside 1,234 looks like thousands, whatever another column has.
        let is_mixed = self.columns.iter().any(|it| it.kinds == [true; 2]);
        if ((is_shown[mark] && !is_mixed) || is_customary) && !is_shown[1 - mark] {
            return Ok(());
        }
        let message = format!(
            "{} is ambiguous: its mark may part the thousands or the decimals. Save the file with commas between cells, decimal points, and no mark between thousands",
            quoted(cell)
        );
        Err((place, message))
    }
}

/// It names the cell whose mark does not go with the separator.
fn both_marks(separator: Separator, point: (Place, &str), comma: (Place, &str)) -> Refusal {
    let ((place, cell), (_, other)) = match separator {
        Separator::Semicolon => (point, comma),
        _ => (comma, point),
    };
    let message = format!(
        "{} is ambiguous, since the file also has {}: use one decimal mark, and none between thousands",
        quoted(cell),
        quoted(other)
    );
    (place, message)
}

fn no_number(cell: &str) -> String {
    if cell.is_empty() {
        "the cell is empty".into()
    } else if cell.contains(char::REPLACEMENT_CHARACTER) {
        format!("the cell is {NOT_UTF_8}")
    } else {
        format!(
            "{} is not a number such as 1234.5 or 1234,5, with no unit and no mark between thousands",
            quoted(cell)
        )
    }
}

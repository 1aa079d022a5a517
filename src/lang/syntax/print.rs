//! Names, digits and products as a paper prints them.

use super::token::{LETTERS, SUPERSCRIPTS};

pub(crate) const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

fn in_digits(number: usize, digits: &str) -> String {
    let digit = |it: char| digits.chars().nth(it.to_digit(10)? as usize);
    number.to_string().chars().filter_map(digit).collect()
}

pub fn raised(number: u32) -> String {
    in_digits(number as usize, SUPERSCRIPTS)
}

pub fn lowered(number: usize) -> String {
    in_digits(number, SUBSCRIPTS)
}

/// `eta` as η, `theta1` as θ₁ and `mu_x` as μ_x. Any other name stays.
pub fn lettered(name: &str) -> String {
    if let Some((stem, index)) = name.split_once('_').filter(|it| it.0 != "grad") {
        return format!("{}_{index}", lettered(stem));
    }
    if name == "ell" {
        return "ℓ".into();
    }
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let greek = LETTERS
        .iter()
        .find(|(_, spelt)| *spelt == stem)
        .and_then(|(it, _)| it.chars().next());
    match (
        greek.filter(|it| ('Α'..='ω').contains(it)),
        &name[stem.len()..],
    ) {
        (Some(letter), "") => letter.into(),
        (Some(letter), index @ ("1" | "2" | "3")) => {
            format!("{letter}{}", lowered(index.parse().unwrap_or(0)))
        }
        _ => name.into(),
    }
}

/// One spelling for all names that a page shows alike: `u1` and `u_1` as u₁.
pub fn as_shown(name: &str) -> String {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    match name[stem.len()..].parse() {
        Ok(index) => lettered(stem.trim_end_matches('_')) + &lowered(index),
        Err(_) => lettered(name),
    }
}

/// A product, with a dot only where two factors would run into each other.
pub fn juxtaposed(factors: &[String]) -> String {
    let is_in_word =
        |it: &char| it.is_alphanumeric() && !SUPERSCRIPTS.contains(*it) || "_√".contains(*it);
    let needs_dot = |left: &str, right: &str| {
        let end: Vec<_> = left.chars().rev().take_while(is_in_word).collect();
        let ends_in_word = end.len() > 1 && !end.iter().all(char::is_ascii_digit);
        let letters = right.chars().take_while(char::is_ascii_alphabetic).count();
        let is_small = |it: char| it.is_ascii_lowercase();
        right.starts_with(|it: char| it.is_ascii_digit())
            || (left.ends_with(is_small) && right.starts_with(is_small))
            || left.starts_with("E‖")
            || (ends_in_word && !right.starts_with(['‖', '⟨', '|']))
            || (!end.is_empty()
                && (letters > 1 || right.starts_with("E‖") || right.starts_with("E[")))
    };
    let mut product = factors.first().cloned().unwrap_or_default();
    for pair in factors.windows(2) {
        product += if needs_dot(&pair[0], &pair[1]) {
            "·"
        } else {
            ""
        };
        product += &pair[1];
    }
    product
}

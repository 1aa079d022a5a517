//! LaTeX that needs no package. Whatever a text holds, LaTeX prints it and obeys none of it.
//!
//! Each line is a paragraph that starts in math mode, and TeX breaks it. Nothing that cannot be
//! broken is as wide as a page.

use minimax_check_lang::text::Piece;
use unicode_normalization::UnicodeNormalization;

/// The letters of a word that stay together.
const UNBROKEN: usize = 16;
/// A page can break only between displays, so one holds about so many rows of so many bytes.
const ROWS: usize = 14;
const ROW: usize = 120;

/// Each character that has a command in LaTeX's math mode, or that LaTeX would read as one.
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha"),
    ('β', r"\beta"),
    ('γ', r"\gamma"),
    ('δ', r"\delta"),
    ('ε', r"\varepsilon"),
    ('η', r"\eta"),
    ('θ', r"\theta"),
    ('κ', r"\kappa"),
    ('λ', r"\lambda"),
    ('μ', r"\mu"),
    ('µ', r"\mu"),
    ('ν', r"\nu"),
    ('ξ', r"\xi"),
    ('π', r"\pi"),
    ('ρ', r"\rho"),
    ('σ', r"\sigma"),
    ('τ', r"\tau"),
    ('υ', r"\upsilon"),
    ('φ', r"\varphi"),
    ('ψ', r"\psi"),
    ('ω', r"\omega"),
    ('Δ', r"\Delta"),
    ('Σ', r"\Sigma"),
    ('Φ', r"\Phi"),
    ('Ψ', r"\Psi"),
    ('Γ', r"\Gamma"),
    ('Λ', r"\Lambda"),
    ('Θ', r"\Theta"),
    ('Ω', r"\Omega"),
    ('χ', r"\chi"),
    ('ι', r"\iota"),
    ('ϵ', r"\epsilon"),
    ('ϑ', r"\vartheta"),
    ('ϕ', r"\phi"),
    ('ς', r"\varsigma"),
    ('Ξ', r"\Xi"),
    ('Π', r"\Pi"),
    ('Υ', r"\Upsilon"),
    ('ℓ', r"\ell"),
    ('∑', r"\sum"),
    ('←', r"\gets"),
    ('⋮', r"\vdots"),
    ('∇', r"\nabla"),
    ('≤', r"\le"),
    ('≥', r"\ge"),
    ('≈', r"\approx"),
    ('∈', r"\in"),
    ('∞', r"\infty"),
    ('±', r"\pm"),
    ('×', r"\times"),
    ('·', r"\cdot"),
    ('…', r"\dots"),
    ('‖', r"\Vert"),
    ('⟨', r"\langle"),
    ('⟩', r"\rangle"),
    ('√', r"\surd"),
    ('ℝ', r"\mathbf{R}"),
    ('ℐ', r"\mathcal{I}"),
    ('𝒢', r"\mathcal{G}"),
    ('−', "-"),
    ('′', "'"),
    ('⁻', "{}^-"),
    ('⁰', "{}^0"),
    ('¹', "{}^1"),
    ('⁴', "{}^4"),
    ('⋅', r"\cdot"),
    ('∥', r"\Vert"),
    ('–', "-"),
    ('²', "{}^2"),
    ('³', "{}^3"),
    ('₁', "{}_1"),
    ('₂', "{}_2"),
    ('₃', "{}_3"),
    ('₀', "{}_0"),
    ('₄', "{}_4"),
    ('₅', "{}_5"),
    ('₆', "{}_6"),
    ('₇', "{}_7"),
    ('₈', "{}_8"),
    ('₉', "{}_9"),
    ('⁵', "{}^5"),
    ('⁶', "{}^6"),
    ('⁷', "{}^7"),
    ('⁸', "{}^8"),
    ('⁹', "{}^9"),
    ('≠', r"\ne"),
    ('ζ', r"\zeta"),
    ('ₓ', "{}_x"),
    ('ᵧ', "{}_y"),
    ('\\', r"\backslash"),
    ('{', r"\{"),
    ('}', r"\}"),
    ('#', r"\#"),
    ('$', r"\$"),
    ('%', r"\%"),
    ('&', r"\&"),
    ('~', r"\sim"),
    ('^', r"\wedge"),
    ('_', r"\_"),
    ('<', "<"),
    ('>', ">"),
    ('|', "|"),
];

/// The combining marks and the further letters that LaTeX has with no package.
const ACCENTS: [(char, char); 13] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '='),
    ('\u{306}', 'u'),
    ('\u{307}', '.'),
    ('\u{308}', '"'),
    ('\u{30a}', 'r'),
    ('\u{30b}', 'H'),
    ('\u{30c}', 'v'),
    ('\u{323}', 'd'),
    ('\u{327}', 'c'),
];
const LATIN: [(char, &str); 10] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('Æ', "AE"),
    ('œ', "oe"),
    ('Œ', "OE"),
    ('ø', "o"),
    ('Ø', "O"),
    ('ł', "l"),
    ('Ł', "L"),
    ('ı', "i"),
];

fn symbol(character: char) -> Option<&'static str> {
    SYMBOLS.iter().find(|it| it.0 == character).map(|it| it.1)
}

/// A command with the space that ends it.
fn command(character: char) -> Option<String> {
    symbol(character).map(|it| format!("{it}{}", if it.starts_with('\\') { " " } else { "" }))
}

fn escaped(character: char) -> String {
    match (character, symbol(character)) {
        ('^', _) => r"\textasciicircum{}".into(),
        ('$', _) => r"\${}".into(),
        ('#' | '%' | '&' | '_' | '{' | '}', _) => format!(r"\{character}"),
        (_, Some(command)) => format!("${command}$"),
        ('§', _) => r"\S{}".into(),
        (' '..='~', _) => character.to_string(),
        _ if character.is_whitespace() => " ".into(),
        _ => latin(character).unwrap_or_else(|| format!("[U+{:04X}]", u32::from(character))),
    }
}

/// The command for a Latin letter that has accents, or a shape of its own.
fn latin(character: char) -> Option<String> {
    if let Some((_, command)) = LATIN.iter().find(|it| it.0 == character) {
        return Some(format!(r"\{command}{{}}"));
    }
    let mut parts = character.nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    let dotless = base.to_string().replace('i', r"\i");
    parts.try_fold(dotless, |letter, mark| {
        let (_, accent) = ACCENTS.iter().find(|it| it.0 == mark)?;
        Some(format!(r"\{accent}{{{letter}}}"))
    })
}

fn is_latin(character: char) -> bool {
    character.is_ascii() || latin(character).is_some()
}

/// Prose. It leaves math mode, so it cannot stand in a fraction or an index.
fn words(text: &str) -> String {
    let mut run = 0;
    let letter = |character: char| {
        run = if character == ' ' { 0 } else { run + 1 };
        let may_break = run > UNBROKEN || (symbol(character).is_none() && !is_latin(character));
        escaped(character) + if may_break { r"\allowbreak{}" } else { "" }
    };
    format!("${}$", text.nfc().map(letter).collect::<String>())
}

fn letter(character: char) -> String {
    match (command(character), character) {
        (Some(command), _) => command,
        (None, ' '..='~') => character.into(),
        (None, _) => format!(r"\mbox{{{}}}\allowbreak ", escaped(character)),
    }
}

/// An upright name, or a number.
fn upright(text: &str) -> String {
    let chunk = |chunk: &[char]| {
        let letters: String = chunk.iter().copied().map(letter).collect();
        match chunk.iter().all(char::is_ascii) {
            false if chunk.iter().all(|it| is_latin(*it)) => {
                let letters = String::from_iter(chunk.iter().copied().map(escaped));
                format!(r"\textrm{{{letters}}}")
            }
            true if chunk.iter().any(char::is_ascii_alphabetic) => format!(r"\mathrm{{{letters}}}"),
            _ => letters,
        }
    };
    let text = Vec::from_iter(text.nfc());
    Vec::from_iter(text.chunks(UNBROKEN).map(chunk)).join(r"\allowbreak ")
}

fn script(mark: char, pieces: &[Piece]) -> String {
    match pieces {
        [] => String::new(),
        _ => format!("{mark}{{{}}}", braced(pieces)),
    }
}

/// One piece, between its neighbours.
fn piece(before: Option<&Piece>, piece: &Piece, after: Option<&Piece>) -> String {
    use Piece::{Fraction, Letter, Prose, Root, Scripts, Sign, Times, Word};
    let is_name =
        |it: Option<&Piece>| matches!(it, Some(Word(it)) if !it.ends_with(char::is_numeric));
    let may_break = !matches!(after, Some(Scripts(..) | Sign(_) | Prose(_)) | None);
    match piece {
        Sign('′') if matches!(before, Some(Scripts(..))) => "{}'".into(),
        Sign(it @ (',' | ';')) => format!("{it} "),
        Sign(it @ (')' | ']')) if may_break => format!(r"{it}\allowbreak "),
        Letter(it) | Sign(it) => letter(*it),
        Word(text) => upright(text),
        Times if is_name(before) || is_name(after) => r"\,\allowbreak ".into(),
        Times => r"\allowbreak ".into(),
        Prose(text) => words(text),
        Fraction(above, below) => format!(r"\frac{{{}}}{{{}}}", braced(above), braced(below)),
        Root(inside) => format!(r"\sqrt{{{}}}", braced(inside)),
        Scripts(below, above) => {
            let is_second = matches!(before, None | Some(Scripts(..) | Sign('′') | Prose(_)));
            let base = if is_second { "{}" } else { "" };
            format!("{base}{}{}", script('_', below), script('^', above))
        }
    }
}

/// A formula that was laid out.
pub(super) fn pieces(row: &[Piece]) -> String {
    let at = |index: usize| piece(row[..index].last(), &row[index], row.get(index + 1));
    (0..row.len()).map(at).collect()
}

/// A formula, or words with formulas among them, in a paragraph.
pub(super) fn inline(row: &[Piece]) -> String {
    format!("${}$", pieces(row)).replace("$$", "")
}

/// No line breaks inside braces.
pub(super) fn braced(row: &[Piece]) -> String {
    pieces(row).replace(r"\allowbreak ", "")
}

/// Lines, each with the depth of its indentation, as displays that are set flush left.
pub(super) fn displays(lines: impl IntoIterator<Item = (usize, String)>) -> String {
    let mut displays = Vec::new();
    let mut paragraphs = Vec::new();
    let mut count = 0;
    for (indent, line) in lines {
        let rows = 1 + line.len() / ROW;
        if count > 0 && count + rows > ROWS {
            displays.push(display(&std::mem::take(&mut paragraphs)));
            count = 0;
        }
        count += rows;
        let line = format!("${line}$").replace("$$", "");
        // Prose has a space after its commas too, and there the command does no harm.
        let line = line.replace(", ", r",\allowbreak{} ");
        let margin = r"\quad ".repeat(indent);
        let hang = indent + 2;
        paragraphs.push(format!(
            r"\hangindent={hang}em\leavevmode{margin}{{}}{line}"
        ));
    }
    displays.push(display(&paragraphs));
    displays.join("\n")
}

fn display(paragraphs: &[String]) -> String {
    let start = r"\begin{array}{@{}p{\linewidth}@{}}\raggedright\parskip=3pt";
    let body = paragraphs.join("\\par\n");
    format!("\\[\n{start}\n{body}\n\\end{{array}}\n\\]")
}

//! Choosing claims, listing them, and showing and saving their cases.

use super::args::{Run, Selection, Show};
use super::output::{Output, Result};
use super::session::{Call, Session};
use super::table::{indented, table};
use minimax_check::{Case, Check, Claim, Example, paper};
use serde_json::json;
use std::path::Path;

/// Those that an id may name.
pub fn available(session: &Session, file: Option<&Path>) -> Result<Vec<Claim>> {
    let built_in = || Ok([paper::claims(), paper::lemmas()].concat());
    file.map_or_else(built_in, |path| session.claims(path))
}

pub fn select(session: &Session, selection: &Selection) -> Result<Vec<Claim>> {
    let all = available(session, selection.file.as_deref())?;
    let is_file = |id: &&String| Claim::find(&all, id).is_err() && Path::new(id).is_file();
    if let Some(id) = selection.ids.iter().find(is_file) {
        return Err(
            format!("unknown claim `{id}`: for a file of claims write `--file {id}`").into(),
        );
    }
    let mut chosen = Vec::<Claim>::new();
    for id in &selection.ids {
        if chosen.iter().all(|claim| claim.id() != id) {
            chosen.push(Claim::find(&all, id)?);
        }
    }
    Ok(match (chosen.is_empty(), &selection.file) {
        (true, None) => paper::claims(),
        (true, Some(_)) => all,
        (false, _) => chosen,
    })
}

pub fn list(session: &Session, selection: &Selection) -> Result<Output> {
    let claims = select(session, selection)?;
    let row = |claim: &Claim| {
        let mark = match claim.is_false_as_printed() {
            true if claim.is_misreading() => "a misreading, and no error of the paper: ",
            true => "false as printed: ",
            false => "",
        };
        let statement = format!("{mark}{}", claim.statement());
        vec![claim.id().into(), claim.source().into(), statement]
    };
    let mut text = table(&claims.iter().map(row).collect::<Vec<_>>(), 0..0);
    if selection.file.is_some() {
        text += "\n";
        text.extend(claims.iter().map(|claim| reading(claim, false)));
    }
    Ok(Output::new(text, json!({"claims": claims})))
}

/// How a claim of a file was read.
pub fn reading(claim: &Claim, latex: bool) -> String {
    let body = match latex {
        true => claim.latex() + "\n",
        false => indented(&claim.reading()),
    };
    format!("{} is read as:\n{body}\n", claim.id())
}

/// The mark of every result that rests on constants that are not certified.
pub fn declared(is_declared: bool) -> &'static str {
    if is_declared {
        "The constants are declared: they were audited, and not certified.\n"
    } else {
        ""
    }
}

/// The chosen claims, each with its check.
pub fn checks(call: Call, run: &Run) -> Result<Vec<(Claim, Check)>> {
    let session = call.session;
    let case = run
        .problem
        .as_ref()
        .map(|it| session.case(it))
        .transpose()?;
    let check = |claim: Claim| {
        let claim = run.link.into_iter().fold(claim, Claim::link);
        let check = Check::new(&claim).seed(call.seed).watch(session.watcher());
        let check = run.search.into_iter().fold(check, Check::search);
        let check = call.model.into_iter().fold(check, Check::model);
        let check = run.max_n.into_iter().fold(check, Check::max_n);
        let check = run.max_dim.into_iter().fold(check, Check::max_dim);
        let check = run.max_steps.into_iter().fold(check, Check::max_steps);
        let check = case.iter().map(Case::problem).fold(check, Check::problem);
        (claim, check)
    };
    let claims = select(session, &run.selection)?;
    Ok(claims.into_iter().map(check).collect())
}

/// Fails before the work, and not after it, if a folder cannot be made.
pub fn prepare(folder: Option<&Path>) -> Result<()> {
    if let Some(folder) = folder
        && let Err(error) = std::fs::create_dir_all(folder)
    {
        return Err(format!("{}: cannot make this folder: {error}", folder.display()).into());
    }
    Ok(())
}

fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// A word as a shell reads it back.
pub fn quoted(word: &str) -> String {
    let plain = !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || "-_./=:+".contains(c));
    if word.contains(is_unprintable) {
        // No line break or other control character may leave its line, or the LaTeX comment that it
        // stands in.
        let escaped = |byte: u8| {
            if byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
                char::from(byte).into()
            } else {
                format!(r"\x{byte:02x}")
            }
        };
        return format!("$'{}'", word.bytes().map(escaped).collect::<String>());
    }
    if plain {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl Show {
    /// One that saves nothing.
    pub fn only(latex: bool) -> Self {
        Self { latex, save: None }
    }

    /// Saves the case if that was asked for, and gives it as a block of text.
    pub fn present(
        &self,
        claim: &Claim,
        example: &Example,
        scale: f64,
        errors: &mut Vec<String>,
    ) -> String {
        let mut block = match self.latex {
            true => format!("{}\n", example.latex),
            false => indented(&example.text),
        };
        if let Some(folder) = &self.save {
            let path = folder.join(claim.file_stem() + ".json");
            let arguments = quoted(&path.to_string_lossy()) + &Check::scale_flag(scale);
            match example.case.save(&path) {
                Ok(()) => {
                    block += &format!("  Saved. Replay it with: minimax-check replay {arguments}\n")
                }
                Err(error) => errors.push(error.to_string()),
            }
        }
        block
    }
}

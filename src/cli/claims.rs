//! Choosing claims, listing them, and showing and saving their cases.

use super::args::{ModelFiles, Run, Selection, Show};
use super::output::{Output, Result};
use super::session::Session;
use super::table::{indented, table};
use minimax_check::{Case, Check, Claim, Example, Model, paper};
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn available(session: &Session, file: Option<&Path>) -> Result<Vec<Claim>> {
    file.map_or_else(|| Ok(paper::claims()), |path| session.claims(path))
}

pub fn select(session: &Session, selection: &Selection) -> Result<Vec<Claim>> {
    let all = available(session, selection.file.as_deref())?;
    if let Some(id) = selection
        .ids
        .iter()
        .find(|id| Claim::find(&all, id).is_err() && Path::new(id).is_file())
    {
        return Err(
            format!("unknown claim `{id}`: for a file of claims write `--file {id}`").into(),
        );
    }
    let fresh = selection
        .ids
        .iter()
        .enumerate()
        .filter(|(index, id)| !selection.ids[..*index].contains(id));
    let chosen = fresh
        .map(|(_, id)| Claim::find(&all, id))
        .collect::<std::result::Result<Vec<_>, _>>()?;
    Ok(if chosen.is_empty() { all } else { chosen })
}

pub fn list(session: &Session, selection: &Selection) -> Result<Output> {
    let claims = select(session, selection)?;
    let row = |claim: &Claim| {
        let mark = match claim.is_false_as_printed() {
            true if claim.is_misreading() => "a misreading, and no error of the paper: ",
            true => "false as printed: ",
            false => "",
        };
        vec![
            claim.id().into(),
            claim.source().into(),
            format!("{mark}{}", claim.statement()),
        ]
    };
    let mut text = table(&claims.iter().map(row).collect::<Vec<_>>(), 0..0);
    if selection.file.is_some() {
        text += &format!(
            "\n{}",
            claims
                .iter()
                .map(|claim| reading(claim, false))
                .collect::<String>()
        );
    }
    Ok(Output {
        text,
        json: json!({"claims": claims}),
        ..Output::default()
    })
}

/// How a claim of a file was read.
pub fn reading(claim: &Claim, latex: bool) -> String {
    let body = if latex {
        claim.latex() + "\n"
    } else {
        indented(&claim.reading())
    };
    format!("{} is read as:\n{body}\n", claim.id())
}

impl ModelFiles {
    pub fn read(&self, session: &Session) -> Result<Option<Model>> {
        self.model
            .as_ref()
            .map(|path| session.model(path, self.data.as_deref()))
            .transpose()
    }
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
pub fn checks(
    session: &Session,
    run: &Run,
    model: Option<&Model>,
    seed: u64,
) -> Result<Vec<(Claim, Check)>> {
    let problem = run
        .problem
        .as_ref()
        .map(|path| session.case(path))
        .transpose()?;
    let check = |claim: Claim| {
        let claim = run.link.into_iter().fold(claim, Claim::link);
        let check = run
            .search
            .into_iter()
            .fold(Check::new(&claim).seed(seed), Check::search);
        let check = model.into_iter().fold(check, Check::model);
        let check = run.max_n.into_iter().fold(check, Check::max_n);
        let check = run.max_dim.into_iter().fold(check, Check::max_dim);
        let check = run.max_steps.into_iter().fold(check, Check::max_steps);
        (
            claim,
            problem
                .iter()
                .map(Case::problem)
                .fold(check, Check::problem),
        )
    };
    Ok(select(session, &run.selection)?
        .into_iter()
        .map(check)
        .collect())
}

/// Fails before the work, and not after it, if a folder cannot be made.
pub fn prepare(folder: Option<&Path>) -> Result<()> {
    Ok(folder.into_iter().try_for_each(|folder| {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: cannot make this folder: {error}", folder.display()))
    })?)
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

/// What a command line needs for the same scale.
pub fn scale_flag(scale: f64) -> String {
    if scale == 1.0 {
        String::new()
    } else {
        format!(" --scale {scale}")
    }
}

impl Show {
    fn path(&self, claim: &Claim) -> Option<PathBuf> {
        self.save
            .as_ref()
            .map(|folder| folder.join(claim.file_stem() + ".json"))
    }

    /// Saves the case if that was asked for, and gives it as a block of text.
    pub fn present(
        &self,
        claim: &Claim,
        example: &Example,
        scale: f64,
        errors: &mut Vec<String>,
    ) -> String {
        let mut block = if self.latex {
            format!("{}\n", example.latex)
        } else {
            indented(&example.text)
        };
        match self
            .path(claim)
            .map(|path| (example.case.save(&path), path))
        {
            Some((Ok(()), path)) => {
                let scale = scale_flag(scale);
                block += &format!(
                    "  Saved. Replay it with: minimax-check replay {}{scale}\n",
                    quoted(&path.to_string_lossy())
                );
            }
            Some((Err(error), _)) => errors.push(error.to_string()),
            None => {}
        }
        block
    }
}

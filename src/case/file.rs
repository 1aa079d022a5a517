//! A user's files as text: read within a limit, and written whole.

use crate::error::{Error, Result, require};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// The text of a file in UTF-8, in UTF-16 with a byte-order mark or mostly in ASCII, or else in
/// Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    require!(
        !bytes.starts_with(b"\xff\xfe\0\0") && !bytes.starts_with(b"\0\0"),
        "the file is in UTF-32: save it as UTF-8"
    );
    // Text in any other encoding has no zero byte, and in UTF-16 each ASCII character has one.
    let zeros = |from: usize| {
        bytes
            .iter()
            .skip(from)
            .step_by(2)
            .filter(|byte| **byte == 0)
            .count()
    };
    let (encoding, skip) = Encoding::for_bom(bytes).unwrap_or_else(|| {
        match (4 * zeros(0) > bytes.len(), 4 * zeros(1) > bytes.len()) {
            (false, true) => (UTF_16LE, 0),
            (true, false) => (UTF_16BE, 0),
            _ if std::str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, 0),
            _ => (WINDOWS_1252, 0),
        }
    });
    let (text, broken) = encoding.decode_without_bom_handling(&bytes[skip..]);
    let line = || {
        1 + text
            .split('\u{fffd}')
            .next()
            .unwrap_or("")
            .matches('\n')
            .count()
    };
    require!(
        !broken,
        "line {} is not valid {}: the file may be cut short",
        line(),
        encoding.name()
    );
    Ok(text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .into())
}

/// The text of a file or, for `-`, of standard input. One over `limit` bytes is refused before it
/// is read whole.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String> {
    decode(&read_bytes(path, limit)?)
}

pub(super) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin()
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| {
            let size = file.metadata()?.len();
            if size > limit as u64 {
                Ok(size as usize)
            } else {
                file.take(limit as u64 + 1).read_to_end(&mut bytes)
            }
        })
    };
    let size = read.map_err(|error| Error::new(format!("cannot be read: {error}")))?;
    require!(
        size <= limit,
        "the file is larger than the limit of {} MiB",
        limit >> 20
    );
    Ok(bytes)
}

/// The file that a path leads to through any symbolic links, whether or not it exists.
fn destination(path: &Path) -> std::io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = std::fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(std::io::Error::other("its symbolic links lead in a circle"))
}

/// Writes a file whole or not at all, and makes its folder if need be. A file that is there keeps
/// its permissions, and a symbolic link is followed.
pub(crate) fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        let existing = std::fs::metadata(path).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            // A device or a pipe is written to, and never replaced.
            return std::fs::write(path, contents);
        }
        let path = destination(path)?;
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opening it as any new file gives it the usual permissions, and not those of a private
        // temporary file.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().map_err(|error| Error::new(format!("{}: cannot be written: {error}", path.display())))
}

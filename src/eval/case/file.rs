//! A user's files as text: read within a limit, and written whole.

use minimax_check_core::error::{Error, Result, require};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Other bytes become U+FFFD, which
/// is refused wherever it is used.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// The text of a file or, for `-`, of standard input. One over `limit` bytes is refused before it
/// is read whole.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    Ok(decode(&read_bytes(path, limit)?))
}

pub(super) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut take = |source: &mut dyn Read| source.take(limit as u64 + 1).read_to_end(&mut bytes);
    let mut read = || {
        if path == Path::new("-") {
            return take(&mut std::io::stdin());
        }
        let mut file = std::fs::File::open(path)?;
        match file.metadata()?.len() {
            size if size > limit as u64 => Ok(size as usize),
            _ => take(&mut file),
        }
    };
    let size = read().map_err(|error| Error::new(format!("cannot be read: {error}")))?;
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
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        let existing = std::fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            // A device or a pipe is written to, and never replaced.
            return std::fs::write(path, contents);
        }
        let path = destination(path)?;
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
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
        file.persist(&path)?;
        Ok(())
    };
    write().map_err(|error| Error::new(format!("{}: cannot be written: {error}", path.display())))
}

//! Writing a file so that it is whole or absent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes `contents` beside `path` and then renames it, so that a crash leaves the old file or the new.
pub fn write_whole(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, mut draft) = (path.as_ref(), path.as_ref().as_os_str().to_owned());
    draft.push(format!(".{}.part", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(contents.as_ref())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))?;
    // Not every system can sync a folder, and the file is whole either way.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The first free path among those with no suffix, `-2`, `-3` and so on.
pub(crate) fn unused(path: impl Fn(&str) -> PathBuf) -> PathBuf {
    let numbered = (2u64..).map(|n| path(&format!("-{n}")));
    std::iter::once(path("")).chain(numbered).find(|path| !path.exists()).unwrap_or_default()
}

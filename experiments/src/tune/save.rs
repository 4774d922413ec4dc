//! A tuning's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Tunable, Tuned};
use crate::file::{unused, write_whole};

impl<G: Tunable> Tuned<G> {
    /// Writes bot.toml, tune.json and tune.html to `folder`, and gives the folder that has them. An earlier,
    /// different bot.toml is kept as bot.old.toml or bot.old-N.toml. What an interruption leaves never takes its
    /// place, and goes to `interrupted` inside the folder.
    pub fn save(&self, folder: impl AsRef<Path>) -> io::Result<PathBuf> {
        let mut folder = folder.as_ref().to_owned();
        if !self.is_complete() && folder.join("bot.toml").exists() {
            folder.push("interrupted");
        }
        let (path, text) = (folder.join("bot.toml"), self.bot_file());
        fs::create_dir_all(&folder)?;
        if let Some(old) = fs::read(&path).ok().filter(|old| old != text.as_bytes()) {
            write_whole(unused(|suffix| folder.join(format!("bot.old{suffix}.toml"))), old)?;
        }
        write_whole(path, text)?;
        write_whole(folder.join("tune.json"), serde_json::to_string_pretty(self)? + "\n")?;
        write_whole(folder.join("tune.html"), self.page())?;
        Ok(folder)
    }
}

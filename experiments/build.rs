//! Tells the crate which commit it is built from, for the header of a stored run.

use std::process::Command;

fn git(args: &[&str]) -> Option<String> {
    let output = Command::new("git").args(args).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A copy that is unpacked inside someone else's repository is not tracked by it.
    if let Some(commit) =
        git(&["ls-files", "--error-unmatch", "build.rs"]).and_then(|_| git(&["rev-parse", "HEAD"]))
    {
        println!("cargo::rustc-env=OUDLER_COMMIT={commit}");
        let log =
            git(&["rev-parse", "--git-path", "logs/HEAD"]).filter(|log| std::path::Path::new(log).exists());
        log.into_iter().for_each(|log| println!("cargo::rerun-if-changed={log}"));
    }
}

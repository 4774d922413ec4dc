//! Runs every `$ ` line of the `console` blocks, a page at a time in a folder with its `file=` blocks, and every
//! example in the help.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const OUDLER: &str = env!("CARGO_BIN_EXE_oudler");

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ext| ext == "md"))
        .chain([root.join("README.md")])
        .collect()
}

fn shell(line: &str, folder: &Path) -> Result<String, String> {
    let path =
        format!("{}:{}", Path::new(OUDLER).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", line])
        .env("PATH", path)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_commands_in_the_docs_run() {
    let mut ran = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        for block in text.split("```").filter_map(|block| block.split_once('\n')) {
            if let Some((_, name)) = block.0.split_once(" file=") {
                fs::write(folder.path().join(name), block.1).unwrap();
            }
        }
        let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for line in blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("$ ")) {
            shell(line, folder.path())
                .unwrap_or_else(|error| panic!("{}: `{line}`: {error}", page.display()));
            ran += 1;
        }
    }
    assert!(ran > 30);
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                link.contains("://") || page.with_file_name(link).exists() || link.is_empty(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = shell("oudler --help", Path::new(".")).unwrap();
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() >= 14);
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = shell(&format!("oudler {command} --help"), Path::new(".")).unwrap();
        let examples = help.split("\nExample").nth(1).unwrap_or_default();
        assert!(examples.contains(&format!("oudler {command}")), "{command}");
    }
    assert!(shell("oudler completions bash", Path::new(".")).unwrap().contains("tournament"));
}

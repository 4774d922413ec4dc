//! What earlier releases stored still opens, and their bots still decide as they did.
//!
//! `scripts/fixtures.py` makes a folder of `fixtures` with each release's own binary. If a test here fails,
//! mend the code, not the fixtures: they stand for what people have on their disks.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A copy of a folder, to run commands in.
struct Desk {
    copy: tempfile::TempDir,
    original: PathBuf,
}

impl Desk {
    fn new(original: PathBuf) -> Self {
        fn copy_all(from: &Path, to: &Path) {
            fs::create_dir_all(to).unwrap();
            for path in entries(from) {
                let to = to.join(path.file_name().unwrap());
                if path.is_dir() {
                    copy_all(&path, &to);
                } else {
                    fs::copy(path, to).unwrap();
                }
            }
        }
        let copy = tempfile::tempdir().unwrap();
        copy_all(&original, copy.path());
        Self { copy, original }
    }

    /// The JSON values in a file.
    fn read(&self, name: &str) -> Vec<Value> {
        values(&fs::read(self.original.join(name)).unwrap())
    }

    /// The JSON values that a command prints.
    fn run(&self, line: &str, input: impl Into<Stdio>) -> Vec<Value> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oudler"));
        let output = command.args(line.split(' ')).current_dir(&self.copy).stdin(input).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: {line}: {error}", self.original.display());
        values(&output.stdout)
    }

    fn results(&self, line: &str) -> Value {
        self.run(&format!("{line} --json"), Stdio::null()).remove(0)
    }

    fn assert_results(&self, line: &str, then: &Value) {
        assert_kept(then, &self.results(line), &format!("{}: {line}: ", self.original.display()));
    }

    /// Compares the CRC-32 of every action in a run.
    fn assert_actions(&self, run: &str, then: &Value) {
        let records = self.run(&format!("export {run}"), Stdio::null());
        let actions: String = records.iter().map(|record| record["actions"].to_string()).collect();
        let now = crc32fast::hash(actions.as_bytes());
        assert_eq!(*then, now, "{}: some action is not the release's", self.original.display());
    }
}

fn values(json: &[u8]) -> Vec<Value> {
    let values = serde_json::Deserializer::from_slice(json).into_iter();
    values.collect::<Result<_, _>>().unwrap()
}

fn rows(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths.sort();
    paths
}

fn releases() -> impl Iterator<Item = PathBuf> {
    entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/fixtures")).into_iter()
}

/// Checks that `now` has every key and value of `then`. An object may have gained keys.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        // A list of objects, as the script packs it.
        (Value::Object(table), _) if table.keys().eq(["columns", "rows"]) => {
            let keys = rows(&table["columns"]).iter().map(|key| key.as_str().unwrap());
            let objects = rows(&table["rows"]).iter().map(|row| keys.clone().zip(rows(row).to_vec()));
            assert_kept(&objects.map(Value::from_iter).collect(), now, place);
        }
        (Value::Object(then), Value::Object(now)) => {
            // Intervals, and the sentence that rests on them, were corrected where they were too sure.
            for (key, then) in
                then.iter().filter(|(key, _)| !["low", "high", "summary"].contains(&key.as_str()))
            {
                let place = format!("{place}.{key}");
                assert_kept(then, now.get(key).unwrap_or_else(|| panic!("{place} is gone")), &place);
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "{place}: its length, then and now");
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                assert_kept(then, now, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(then, now, "{place}, then and now"),
    }
}

#[test]
fn stored_runs_report_merge_and_resume_as_in_their_release() {
    for desk in releases().flat_map(|release| entries(&release.join("runs"))).map(Desk::new) {
        let then = desk.read("expected.json").remove(0);
        let reports = then["reports"].as_object().unwrap();
        for (part, report) in reports {
            desk.assert_results(&format!("report {part}"), report);
        }
        if let Some(merged) = then.get("merged") {
            let shards: Vec<_> = reports.keys().map(String::as_str).collect();
            desk.assert_results(&format!("merge {} --out .", shards.join(" ")), merged);
        }
        desk.assert_results(&format!("resume . --deals {}", then["resumed"]["deals"]), &then["resumed"]);
        desk.assert_actions(".", &then["actions"]);
    }
}

#[test]
fn a_stored_tournament_takes_another_bot() {
    for desk in releases().map(|release| Desk::new(release.join("runs/tarot4-random"))) {
        let (then, grown) = (desk.results("report ."), desk.results("resume . --add new=random"));
        let bots = rows(&then["bots"])
            .iter()
            .map(|bot| format!("{}={}", bot["name"].as_str().unwrap(), bot["spec"].as_str().unwrap()));
        let line = format!(
            "tournament tarot4 {} new=random --seed {} --deals {}",
            Vec::from_iter(bots).join(" "),
            then["seed"],
            then["deals"]
        );
        let fresh = desk.results(&line);
        assert_eq!((&grown["pairs"], &grown["bids"]), (&fresh["pairs"], &fresh["bids"]));
        assert_eq!(desk.results("resume . --undo-add")["pairs"], then["pairs"]);
    }
}

#[test]
fn bot_files_give_the_same_bot() {
    for desk in releases().map(Desk::new) {
        let then = desk.read("bot.json").remove(0);
        let results = desk.results(then["command"].as_str().unwrap());
        let now: Vec<_> = results["bots"][0]["spec"].as_str().unwrap().split([':', ',']).collect();
        for setting in then["spec"].as_str().unwrap().split([':', ',']) {
            assert!(now.contains(&setting), "no {setting} in {now:?}");
        }
        desk.assert_actions("run", &then["actions"]);
    }
}

#[test]
fn records_replay_the_same() {
    for desk in releases().map(Desk::new) {
        let now = desk.run("replay records.jsonl --json", Stdio::null());
        assert_kept(&desk.read("replayed.jsonl").into(), &now.into(), "replayed.jsonl");
    }
}

#[test]
fn served_bots_answer_the_same() {
    for desk in releases().map(Desk::new) {
        for then in desk.read("served.jsonl") {
            let path = desk.copy.path().join("requests");
            let requests: Vec<_> = rows(&then["requests"]).iter().map(Value::to_string).collect();
            fs::write(&path, requests.join("\n")).unwrap();
            let now =
                desk.run(&format!("serve {}", then["bot"].as_str().unwrap()), File::open(path).unwrap());
            assert_kept(
                &then["answers"],
                &now.into(),
                &format!("answers in {}", then["requests"][0]["game"]),
            );
        }
    }
}

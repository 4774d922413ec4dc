//! Kills, Ctrl-C, a full disk and outside bots that fail.

use std::fs;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use oudler::engine::Dice;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::common::{Desk, OUDLER, untimed};

const FAKES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fakes");

/// Waits until `ready`, or the end of `child`.
fn wait_for(child: &mut Child, ready: impl Fn() -> bool) {
    while !ready() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn twenty_kills_change_nothing() {
    let (desk, mut dice) = (Desk::new(), Dice::new(1));
    let line = "tournament tarot4 rule random --deals 15k --threads 2";
    let mut child = desk.command(&format!("{line} --out run")).spawn().unwrap();
    wait_for(&mut child, || desk.path("run/run.json").exists());
    let mut killed = 0;
    for round in 0..20 {
        // Some kills must fall in the writing, however slow the machine is to get there.
        let size = desk.size("run/tables.bin");
        wait_for(&mut child, || round % 4 != 0 || desk.size("run/tables.bin") > size);
        sleep(Duration::from_micros(dice.below(25_000).into()));
        child.kill().unwrap();
        killed += usize::from(child.wait().unwrap().code().is_none());
        child = desk.command("resume run --json").spawn().unwrap();
    }
    assert!(killed >= 10, "only {killed} runs lived to be killed");
    assert_eq!(untimed(&child.wait_with_output().unwrap().stdout), desk.json(line));
}

#[test]
fn ctrl_c_prints_what_is_known_and_keeps_it() {
    crate::signals::heed_ctrl_c();
    let desk = Desk::new();
    let mut child =
        desk.command("tournament barbu rule random --deals 1e9 --out run --json").spawn().unwrap();
    wait_for(&mut child, || desk.size("run/tables.bin") > 0);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let known = untimed(&output.stdout);
    assert_eq!((output.status.code(), known["complete"].as_bool()), (Some(130), Some(false)));
    assert_eq!(desk.json("report run"), known);
    let unbroken = desk.json(&format!("tournament barbu rule random --deals {}", known["deals"]));
    assert_eq!((&known["bots"], &known["contracts"]), (&unbroken["bots"], &unbroken["contracts"]));
}

#[test]
fn ctrl_c_does_not_wait_for_a_stalled_bot() {
    crate::signals::heed_ctrl_c();
    let desk = Desk::new();
    let line = format!("selfplay tarot4 \"cmd:sh '{FAKES}/stall.sh' pids\" --threads 1 --bot-timeout 1e6");
    let mut child = desk.command(&line).spawn().unwrap();
    wait_for(&mut child, || desk.size("pids") > 0);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_gone(&desk);
}

/// The numbers on a line of a Linux process's status.
#[cfg(target_os = "linux")]
fn status(pid: u32, key: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix(key)?.trim(), 16).ok()).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_a_search_that_would_take_minutes() {
    crate::signals::heed_ctrl_c();
    for bot in ["pimc:worlds=1000000,drop=0", "ismcts:iterations=1000000", "pimc:worlds=1,solve=8"] {
        let mut child = Desk::new()
            .command(&format!("selfplay tarot5 {bot} --contract garde --threads 1 --json"))
            .current_dir("/")
            .spawn()
            .unwrap();
        let pid = child.id();
        wait_for(&mut child, || status(pid, "Threads:") > 1);
        sleep(Duration::from_millis(100));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &untimed(&output.stdout)["deals"]),
            (Some(130), &0.into()),
            "{bot}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_hang_up_stays_ignored_and_one_thread_is_one_worker() {
    let desk = Desk::new();
    let script =
        "trap '' HUP; exec \"$0\" selfplay tarot4 random --deals 1e12 --threads 1 --out run >/dev/null";
    let mut child =
        Command::new("sh").args(["-c", script, OUDLER]).current_dir(desk.path("")).spawn().unwrap();
    wait_for(&mut child, || desk.size("run/tables.bin") > 0);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    // A run that was stopping would write two more blocks at most, of 2 MiB each.
    let size = desk.size("run/tables.bin");
    wait_for(&mut child, || desk.size("run/tables.bin") > size + (5 << 20));
    assert_eq!((child.try_wait().unwrap(), status(child.id(), "Threads:")), (None, 2));
    child.kill().and_then(|()| child.wait()).unwrap();
}

fn assert_gone(desk: &Desk) {
    for pid in fs::read_to_string(desk.path("pids")).unwrap().lines() {
        assert!(test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(), "{pid} lives");
    }
}

#[test]
fn a_full_disk_stops_a_run_that_then_resumes() {
    let (desk, line) = (Desk::new(), "selfplay tarot4 random --deals 100k");
    let script = format!("trap '' XFSZ; ulimit -f 5000; exec \"$0\" {line} --out run");
    let output =
        Command::new("sh").args(["-c", &script, OUDLER]).current_dir(desk.path("")).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("tables.bin"));
    assert!((1..100_000).contains(&desk.json("report run")["deals"].as_u64().unwrap()));
    assert_eq!(desk.json("resume run"), desk.json(line));
}

#[test]
fn a_failing_bot_stops_the_run_which_resumes_once_it_is_mended() {
    let unbroken = Desk::new().json("tournament tarot4 mine=random rule --deals 4");
    for fake in ["crash", "stall", "flood", "nonsense", "illegal"] {
        let desk = Desk::new();
        let install = |command: String| fs::write(desk.path("bot.sh"), format!("exec {command}\n")).unwrap();
        install(format!("'{OUDLER}' serve random"));
        let before = desk.json("tournament tarot4 'mine=cmd:sh bot.sh' rule --deals 2 --threads 2 --out run");

        install(format!("sh '{FAKES}/{fake}.sh' pids"));
        let parts = ["bot `mine` failed in deal 3", "oudler resume run"];
        desk.refuses("resume run --deals 4 --allow-changed --threads 2 --bot-timeout 0.5", 1, &parts);
        assert_gone(&desk);
        assert_eq!(desk.json("report run")["bots"], before["bots"], "{fake}");
        assert!(!desk.path("run/results.json").exists());

        install(format!("'{OUDLER}' serve random"));
        let mut resumed = desk.json("resume run --threads 2");
        resumed["bots"][0]["spec"] = "random".into();
        assert_eq!(resumed, unbroken, "{fake}");
    }
}

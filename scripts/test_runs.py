#!/usr/bin/env python3
"""Test what Python does with runs: cluster.py, the Slurm job, and pandas on the CSV.

OUDLER=target/debug/oudler python3 scripts/test_runs.py
"""

import io
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import distributed
import pandas  # type: ignore[import-untyped, unused-ignore]
import psutil  # type: ignore[import-untyped, unused-ignore]

dask: Any = distributed

HERE = Path(__file__).resolve().parent
OUDLER = str(Path(os.environ.get("OUDLER", HERE.parent / "target/debug/oudler")).resolve())
CLUSTER = [sys.executable, str(HERE / "cluster.py"), "--oudler", OUDLER]
LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50, "threads_per_worker": 1}

# The real binary, but with a file `hold-N` shard N plays against a bot that never answers, and with a file
# `fail-N` it fails once. Every shard that begins is logged.
STAGED = """#!/bin/sh
shard=$(echo "$*" | sed -n 's|.*--shard \\([0-9]*\\)/.*|\\1|p')
[ -z "$shard" ] && exec {oudler} "$@"
cd "$(dirname "$0")"
echo "$shard" >>begun
[ -e "hold-$shard" ] && exec {oudler} selfplay tarot4 'cmd:sh silent.sh' --threads 1 --bot-timeout 100
[ -e "fail-$shard" ] && rm "fail-$shard" && echo "error: a bad moment" >&2 && exit 1
exec {oudler} "$@"
"""
SILENT = 'echo "$PPID $$" >held.new; mv held.new held; exec sleep 100'
RUN = ["tournament", "tarot4", "@bold.toml", "rule", "--deals", "60", "--json"]
# The batch script that the manual gives.
JOB = (HERE.parent / "docs/clusters.md").read_text().split("```sh\n")[1].split("```")[0]


def untimed(text: str) -> Any:
    results = json.loads(text)
    del results["timing"]
    return results


def running(process: Any) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *words: str) -> str:
        return subprocess.check_output(words, cwd=self.folder, text=True, timeout=300)

    def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.005)

    def spawn(self, *words: str, **options: Any) -> "subprocess.Popen[str]":
        pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.enterContext(subprocess.Popen(words, cwd=self.folder, text=True, **pipes, **options))
        self.addCleanup(process.kill)
        return process


class Cluster(Case):
    cluster: Any
    shared: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.cluster = cls.enterClassContext(dask.LocalCluster(n_workers=1, **LOCAL))
        cls.shared = ["--scheduler", cls.cluster.scheduler_address]

    def setUp(self) -> None:
        super().setUp()
        # The shared workers run in another folder, so they have this file only if it is sent.
        (self.folder / "bold.toml").write_text('bot = "rule"\ngarde = 40\n')
        self.stage = self.folder / "stage"
        self.stage.mkdir()
        (self.stage / "silent.sh").write_text(SILENT)
        (self.stage / "oudler").write_text(STAGED.format(oudler=shlex.quote(OUDLER)))
        (self.stage / "oudler").chmod(0o755)

    def start(self, *flags: str, run: list[str] = RUN) -> "subprocess.Popen[str]":
        words = [*CLUSTER, "--oudler", str(self.stage / "oudler"), "--out", "run", *flags, "--", *run]
        # As at a terminal: a group of its own, and Ctrl-C not ignored.
        return self.spawn(
            *words, process_group=0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )

    def test_a_sweep_travels_with_its_deals(self) -> None:
        self.output(OUDLER, "selfplay", "tarot4", "random", "--deals", "12", "--out", "dealt")
        (self.folder / "deals").write_text(self.output(OUDLER, "export", "dealt"))
        run = [
            "sweep",
            "tarot4",
            "rule",
            "--param=garde=45,55",
            "--against=@bold.toml",
            "--deals-from=deals",
            "--json",
        ]
        printed = self.ends(self.start(*self.shared, "--shards", "2", run=[*run, "--figures", "plots"]), 0)
        self.assertEqual(untimed(printed)["pairs"], untimed(self.output(OUDLER, *run))["pairs"])
        self.assertTrue((self.folder / "plots/strength-against-time.svg").exists())

    def test_a_league_grows_in_its_kept_shards(self) -> None:
        first = ["tournament", "tarot4", "rule", "random", "--deals", "20", "--json"]
        self.ends(self.start(*self.shared, "--shards", "3", "--keep-shards", run=first), 0)
        add = ["--add", "@bold.toml", "--json"]
        printed = self.ends(self.start(*self.shared, "--out", "grown", run=["resume", "run", *add]), 0)
        self.assertEqual(untimed(printed), untimed(self.output(OUDLER, *first, "@bold.toml")))
        self.ends(self.start("--out", "again", run=["resume", "grown", *add]), 2, "--keep-shards")

    def ends(self, script: "subprocess.Popen[str]", status: int, *said: str) -> str:
        printed, log = script.communicate(timeout=25)
        self.assertEqual(script.returncode, status, log)
        self.assertNotIn("Traceback", log)
        for words in said:
            self.assertIn(words, log)
        return printed

    def finishes(self, script: "subprocess.Popen[str]", *said: str) -> None:
        printed, expected = self.ends(script, 0, *said), untimed(self.output(OUDLER, *RUN))
        self.assertEqual(untimed(printed), expected)
        self.assertEqual(untimed((self.folder / "run/results.json").read_text()), expected)
        self.assertEqual(untimed(self.output(OUDLER, "report", "run", "--json")), expected)
        self.assertFalse((self.folder / "run/shards").exists())

    def begun(self) -> list[int]:
        """The shards that have begun since the last call."""
        shards = sorted(map(int, (self.stage / "begun").read_text().split()))
        (self.stage / "begun").write_text("")
        return shards

    def kept(self) -> list[int]:
        return sorted(int(shard.name) for shard in self.folder.glob("run/shards/[0-9]*"))

    def held(self) -> list[Any]:
        """Wait for a shard to be held, and give its oudler and that one's outside bot."""
        self.until((self.stage / "held").exists, "a shard to be held")
        processes = [psutil.Process(int(pid)) for pid in (self.stage / "held").read_text().split()]
        (self.stage / "held").unlink()
        return processes

    def gone(self, processes: list[Any]) -> None:
        self.until(lambda: not any(map(running, processes)), f"the end of {processes}")

    def stall(self, *flags: str) -> tuple["subprocess.Popen[str]", list[Any]]:
        """Start a run of three shards on one worker, and let it keep the first two that it plays."""
        staged = self.stage / "oudler"
        third = '[ "$(wc -l <begun)" = 3 ] && [ ! -e once ] && touch once "hold-$shard"\n'
        staged.write_text(staged.read_text().replace('[ -e "hold-', third + '[ -e "hold-'))
        script = self.start("--shards", "3", *flags)
        children = self.held()
        self.until(lambda: len(self.kept()) == 2, "two shards")
        next(self.stage.glob("hold-*")).unlink()
        return script, children

    def test_a_shard_outlives_five_workers_and_they_leave_no_children(self) -> None:
        (self.stage / "hold-2").touch()
        script = self.start(*self.shared, "--shards", "3", "--retries", "0")
        for lost in range(1, 6):
            children = self.held()
            if lost == 5:
                (self.stage / "hold-2").unlink()
            worker = children[0].parent().parent()
            self.assertEqual(worker.pid, self.cluster.workers[0].pid)
            worker.kill()
            self.gone(children)
        self.finishes(script, "shard 2/3 keeps losing its workers")
        self.assertGreaterEqual(self.begun().count(2), 6)

    def test_a_shard_that_fails_is_retried(self) -> None:
        (self.stage / "fail-2").touch()
        self.finishes(self.start(*self.shared, "--shards", "3"), "a bad moment", "retry 1 of 2")
        self.assertEqual(self.begun(), [1, 2, 2, 3])

    def test_retries_end_and_a_mistyped_command_gets_none(self) -> None:
        flags = [*self.shared, "--shards", "1"]
        self.ends(self.start(*flags, run=["selfplay", "tarot4", "cmd:false"]), 1, "error: shard 1/1 ended")
        self.assertEqual(self.begun(), [1, 1, 1])
        self.ends(self.start(*flags, run=["selfplay", "tarot4", "rool"]), 1, "rool")
        self.assertEqual(self.begun(), [1])

    def test_a_killed_script_leaves_no_children_and_only_the_same_command_goes_on(self) -> None:
        script, children = self.stall(*self.shared)
        script.kill()
        self.gone(children)
        left = sorted({1, 2, 3} - set(self.kept()))
        self.begun()

        self.ends(self.start(*self.shared, run=[*RUN, "--seed", "2"]), 1, "the command", "--seed 2")
        self.ends(self.start(*self.shared, "--shards", "4"), 1, "the shard count `3`, not `4`")
        bot = (self.folder / "bold.toml").read_text()
        (self.folder / "bold.toml").write_text(bot.replace("40", "41"))
        self.ends(self.start(*self.shared), 1, "bot files")
        (self.folder / "bold.toml").write_text(bot)

        self.finishes(self.start(*self.shared), "going on from 2 of 3 shards")
        self.assertEqual(self.begun(), left)
        self.ends(self.start(*self.shared), 2, "already holds a run")

    def test_ctrl_c_ends_the_local_cluster_and_keeps_the_shards(self) -> None:
        script, children = self.stall("--workers", "1")
        family = psutil.Process(script.pid).children(recursive=True)
        sockets = psutil.Process(script.pid).net_connections()
        for process in family:
            # Those of a shard that has just finished may be gone by now.
            with suppress(psutil.NoSuchProcess):
                sockets += process.net_connections()
        self.assertEqual({socket.laddr.ip for socket in sockets}, {"127.0.0.1"})
        os.killpg(script.pid, signal.SIGINT)
        self.ends(script, 130, "2 of 3 shards are kept")
        self.gone(children + family)
        self.finishes(self.start("--workers", "1"), "going on from 2 of 3 shards")

    def test_the_default_cluster_is_local(self) -> None:
        self.finishes(self.start("--workers", "1"), "16 of 16 shards done")

    def test_a_failed_merge_keeps_the_shards(self) -> None:
        script, children = self.stall(*self.shared)
        script.send_signal(signal.SIGINT)
        self.ends(script, 130, "2 of 3 shards are kept")
        self.gone(children)
        damaged = self.folder / "run/shards" / str(self.kept()[0])
        (damaged / "tables.bin").write_bytes(b"")
        self.ends(self.start(*self.shared), 1, "the merge failed", "3 of 3 shards are kept")
        shutil.rmtree(damaged)
        self.finishes(self.start(*self.shared))

    def test_a_lost_scheduler_is_an_error_that_keeps_the_shards(self) -> None:
        dask_command = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--no-dashboard"]
        ports = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
        scheduler = self.spawn(*dask_command, *ports, "--scheduler-file", "address")
        file = self.folder / "address"
        self.until(lambda: file.exists() and file.read_text().endswith("}"), "the scheduler")
        address = json.loads(file.read_text())["address"]
        dask_command[2] = "distributed.cli.dask_worker"
        ports = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        self.spawn(*dask_command, address, *ports, "--nthreads", "1", "--no-nanny")

        script, children = self.stall("--scheduler", address)
        scheduler.kill()
        self.ends(script, 1, "error: the scheduler was lost", "2 of 3 shards are kept")
        self.gone(children)

    def test_the_shard_count_is_settled_before_any_worker_joins(self) -> None:
        empty = self.enterContext(dask.LocalCluster(n_workers=0, **LOCAL))
        script = self.start("--scheduler", empty.scheduler_address)
        self.until(lambda: len(empty.scheduler.tasks) == 256, "every shard to be submitted")
        script.send_signal(signal.SIGINT)
        self.ends(script, 130, "waiting for a worker")


class Recipes(Case):
    def test_the_slurm_job_survives_being_requeued(self) -> None:
        job = JOB.replace("best pimc --deals 1m", "rule random --deals 30k")
        path = f"{Path(OUDLER).parent}{os.pathsep}{os.environ['PATH']}"

        def start(task: int) -> "subprocess.Popen[str]":
            env = {**os.environ, "PATH": path, "SLURM_ARRAY_TASK_ID": str(task)}
            return self.spawn("sh", "-c", job.replace("/50", "/3"), env=env)

        # The first job was killed at birth, the second is killed in play, and the third after its end.
        (self.folder / "parts/1").mkdir(parents=True)
        (self.folder / "parts/1/tables.bin").touch()
        second = start(2)
        self.until((self.folder / "parts/2/run.json").exists, "the second job")
        second.kill()
        second.wait()
        self.assertFalse((self.folder / "parts/2/results.json").exists())
        for task in (1, 2, 3, 3):
            again = start(task)
            log = again.communicate(timeout=60)[1]
            self.assertEqual(again.returncode, 0, log)
        merged = self.output(OUDLER, "merge", "parts/1", "parts/2", "parts/3", "--out", "whole", "--json")
        whole = self.output(OUDLER, "tournament", "tarot4", "rule", "random", "--deals", "30k", "--json")
        self.assertEqual(untimed(merged), untimed(whole))

    def test_edges_from_the_csv_agree_with_the_results(self) -> None:
        # Left to itself, pandas takes `NA` for a missing value, and a column of digits for numbers.
        for game, deals, bots in [
            ("tarot5", "100", ["rule", "1=random", "NA=rule"]),
            ("barbu", "800", ["1=rule", "02=random"]),
            ("barbu-classic", "2800", ["rule", "random"]),
        ]:
            self.output(OUDLER, "tournament", game, *bots, "--deals", deals, "--out", game)
            csv = io.StringIO(self.output(OUDLER, "export", game, "--format", "csv"))
            table = pandas.read_csv(csv, dtype={"bot": str, "opponent": str}, keep_default_na=False)
            lone = table[table.lone].groupby(["bot", "opponent", "sample"]).score.mean()
            for pair in json.loads((self.folder / game / "results.json").read_text())["pairs"]:
                edges = (lone[pair["a"], pair["b"]] - lone[pair["b"], pair["a"]]) / 2
                self.assertEqual(len(edges), 100)
                self.assertAlmostEqual(edges.mean(), pair["edge"]["mean"])
                self.assertEqual((edges != 0).sum(), pair["differing"])
                # Student's point for 100 samples. The interval is wider if the bots agreed on some of them.
                plain = edges.mean() + 1.984 * edges.sem()
                if pair["differing"] == 100:
                    self.assertAlmostEqual(plain, pair["edge"]["high"])
                elif pair["differing"] >= 5:
                    self.assertLess(plain, pair["edge"]["high"])
                else:
                    self.assertIsNone(pair["edge"]["high"])


if __name__ == "__main__":
    unittest.main()

#!/usr/bin/env python3
"""Test what Python does with runs: cluster.py, and pandas on the CSV.

OUDLER=target/debug/oudler python3 scripts/test_runs.py
"""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

import distributed
import pandas  # type: ignore[import-untyped, unused-ignore]

dask: Any = distributed

HERE = Path(__file__).resolve().parent
OUDLER = str(Path(os.environ.get("OUDLER", HERE.parent / "target/debug/oudler")).resolve())
CLUSTER = [sys.executable, str(HERE / "cluster.py"), "--oudler", OUDLER]


def untimed(text: str) -> Any:
    results = json.loads(text)
    del results["timing"]
    return results


class Runs(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *words: str) -> str:
        return subprocess.check_output(words, cwd=self.folder, text=True, timeout=300)

    def test_a_cluster_that_loses_a_worker_gives_the_one_machine_result(self) -> None:
        # The workers run in another folder, where this file is not.
        (self.folder / "bold.toml").write_text('bot = "rule"\ngarde = 40\n')
        run = ["tournament", "tarot4", "@bold.toml", "rule", "--deals", "24k", "--json"]
        local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
        cluster = self.enterContext(dask.LocalCluster(n_workers=2, threads_per_worker=1, **local))
        client = self.enterContext(dask.Client(cluster))
        pids = client.run(os.getpid)
        flags = ["--scheduler", cluster.scheduler_address, "--shards", "12", "--out", "run", "--"]
        script = self.enterContext(
            subprocess.Popen(
                CLUSTER + flags + run,
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        self.addCleanup(script.kill)
        assert script.stderr is not None
        self.assertIn("1 of 12 shards done\n", script.stderr)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            self.assertIsNone(script.poll(), "the run ended before a worker could be killed")
            time.sleep(0.01)
        os.kill(pids[busy[0]], signal.SIGKILL)

        printed, log = script.communicate(timeout=300)
        self.assertEqual(script.returncode, 0, log)
        self.assertNotIn(busy[0], client.nthreads())
        expected = untimed(self.output(OUDLER, *run))
        self.assertEqual(untimed(printed), expected)
        self.assertEqual(untimed((self.folder / "run/results.json").read_text()), expected)

    def test_the_default_cluster_is_local(self) -> None:
        run = ["selfplay", "barbu", "rule", "--deals", "100", "--json"]
        printed = self.output(*CLUSTER, "--workers", "1", "--out", "run", "--", *run)
        self.assertEqual(untimed(printed), untimed(self.output(OUDLER, *run)))

    def test_edges_from_the_csv_agree_with_the_results(self) -> None:
        for game, deals in [("tarot5", "100"), ("barbu", "800"), ("barbu-classic", "2800")]:
            bots = ["rule", "random", "again=rule"] if game == "tarot5" else ["rule", "random"]
            self.output(OUDLER, "tournament", game, *bots, "--deals", deals, "--out", game)
            table = pandas.read_csv(io.StringIO(self.output(OUDLER, "export", game, "--format", "csv")))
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
                else:
                    self.assertLess(plain, pair["edge"]["high"])


if __name__ == "__main__":
    unittest.main()

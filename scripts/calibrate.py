#!/usr/bin/env python3
"""Measure whether the intervals cover and the sequential test keeps its 5%, over many seeds.

    scripts/calibrate.py --oudler target/release/oudler [--before OLDER_BINARY]

Each truth comes from one long run on a seed of its own. It prints the tables of docs/statistics.md, and fails
if a figure misses its target by more than the noise of its count.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Json = Any
Key = tuple[str, ...]

TRUTH_SEED = 999_999
FIRST_SEED = 500_000
# The thresholds of the first release, with which the rare pairs were first seen to mislead.
OLD = "rule:garde-sans=75,garde-contre=82"
# Each pair with the deals of its long run, and whether its bots often differ.
PAIRS = [
    (f"tarot4 {OLD} rule:garde-sans=75,garde-contre=66", 4_000_000, False),
    (f"tarot4 {OLD} rule:garde-sans=999,garde-contre=999", 12_000_000, False),
    ("tarot4 rule rule:garde-contre=66", 4_000_000, False),
    ("tarot4 rule rule:garde-sans=999,garde-contre=999", 8_000_000, False),
    ("tarot4 rule rule:bidding=reference", 1_000_000, True),
    ("tarot5 rule rule:garde=22", 1_000_000, True),
    ("barbu rule random", 200_000, True),
    ("barbu-classic rule rule:doubling=forced", 280_000, True),
]
# Each run whose intervals are checked, with the deals of its long run.
RUNS = [
    (f"tarot4 {OLD} rule:garde-sans=75,garde-contre=76", 8_000_000),
    ("tarot4 rule ref=rule:bidding=reference bold=rule:garde=45,petite=42", 1_500_000),
    ("tarot5 rule random bold=rule:garde=22 mix:prepare=random", 300_000),
    ("barbu rule random", 800_000),
    ("barbu-classic rule rule:double=0.5", 840_000),
]
LABELS = ("bot", "contract", "oudlers", "count", "role", "feat", "ending", "turn", "bet", "seat", "spot")


class Calibration:
    def __init__(self, args: argparse.Namespace) -> None:
        self.oudler, self.before, self.share = args.oudler, args.before, args.share
        self.seeds = range(FIRST_SEED, FIRST_SEED + args.seeds)
        self.misses: list[str] = []

    def run(self, words: str, oudler: str | None = None) -> Json:
        return json.loads(subprocess.check_output([oudler or self.oudler, *words.split(), "--json"]))

    def truth(self, bots: str, deals: int) -> Json:
        return self.run(f"tournament {bots} --deals {int(deals * self.share)} --seed {TRUTH_SEED}")

    def each_seed(self, words: str, oudler: str | None = None) -> Iterator[Json]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            yield from pool.map(
                lambda seed: self.run(f"{words} --seed {seed} --threads 1", oudler), self.seeds
            )

    def rate(self, count: int, total: int, most: float, what: str) -> float:
        """`count / total`, which is a miss if it is over `most` by two standard errors."""
        if count > most * total + 2 * math.sqrt(total * most * (1 - most)):
            self.misses.append(f"{what}: {count} of {total}")
        return count / total

    def sequential(self) -> None:
        print("| Pair | True edge | `--sprt` | Wrong | Mean deals | Format 1: wrong | Format 1: deals |")
        print("|---|---|---|---|---|---|---|")
        for bots, deals, ordinary in PAIRS:
            truth = self.truth(bots, deals)["pairs"][0]["edge"]
            edge, margin = truth["mean"], truth["high"] - truth["mean"]
            # The truth is one of the two edges, which is the hardest case: first against 0, then twice itself.
            tests = [(0.0, edge, "e1"), (edge, 2 * edge, "e0")]
            for low, high, right in tests + [(0.0, edge / 2, "e1")] * ordinary:
                test = f"{low:.3g},{high:.3g}"
                cells, lengths = [f"`{bots}`", f"{edge:+.2f} ± {margin:.2f}", f"`{test}`"], []
                for oudler in filter(None, (self.oudler, self.before)):
                    runs = list(self.each_seed(f"tournament {pinned(bots)} --sprt={test}", oudler))
                    wrong = sum(run["sprt"]["verdict"] != right for run in runs)
                    self.rate(wrong, len(runs), 0.05 if oudler == self.oudler else 1, f"{bots} --sprt {test}")
                    lengths.append(statistics.mean(run["deals"] for run in runs))
                    cells += [f"{wrong / len(runs):.1%}", f"{lengths[-1]:,.0f}"]
                if ordinary and lengths[0] > 1.5 * lengths[-1]:
                    self.misses.append(
                        f"{bots} --sprt {test} takes {lengths[0] / lengths[-1]:.2f} times the deals"
                    )
                print("|", " | ".join(cells), "|", flush=True)

    def intervals(self) -> None:
        print(
            "| Run | Deals | Edges | Adjusted | Parts | Ratings | Win rates | Rates in rows | Means in rows | Worst figure |"
        )
        print("|---" * 10 + "|")
        for bots, long in RUNS:
            truth = {key: estimate["mean"] for key, estimate in figures(self.truth(bots, long))}
            for deals in (50, 500, 5000):
                runs = self.each_seed(f"tournament {bots} --deals {deals} --adjust")
                cells = self.coverage(
                    truth,
                    runs,
                    ("edge", "adjusted", "part", "rating", "win", "rate", "mean"),
                    f"{bots} at {deals}",
                )
                print(f"| `{bots}` | {deals:,} |", " | ".join(cells), "|", flush=True)

    def thresholds(self) -> None:
        with tempfile.TemporaryDirectory() as folder:

            def tune(deals: int, seed: int) -> Json:
                line = f"tune tarot4 rule --against rule --deals {deals} --seed {seed} --out {Path(folder, str(seed))}"
                done = subprocess.run([self.oudler, *line.split(), "--json"], capture_output=True, check=True)
                return {"thresholds": json.loads(done.stdout)["thresholds"]}

            truth = {key: it["mean"] for key, it in figures(tune(int(10_000_000 * self.share), TRUTH_SEED))}
            cells = self.coverage(truth, (tune(10_000, seed) for seed in self.seeds), ("mean",), "thresholds")
        print(f"Thresholds tuned on 10,000 deals: {cells[0]}; the worst is {cells[1]}.", flush=True)

    def coverage(self, truth: dict[Key, Json], runs: Iterator[Json], kinds: Key, what: str) -> list[str]:
        """For each kind of figure the share of intervals that hold the truth, and then the worst single figure."""
        held: dict[Key, list[bool]] = defaultdict(list)
        for run in runs:
            for key, estimate in figures(run):
                if estimate["low"] is not None and truth.get(key) is not None:
                    held[key].append(estimate["low"] <= truth[key] <= estimate["high"])
        cells = []
        for kind in kinds:
            pooled = [each for key, all_held in held.items() if key[0] == kind for each in all_held]
            missed = self.rate(pooled.count(False), len(pooled), 0.07, f"{what}, {kind}") if pooled else None
            cells.append("none given" if missed is None else f"{1 - missed:.1%} of {len(pooled):,}")
        usual = {key: statistics.mean(each) for key, each in held.items() if 2 * len(each) >= len(self.seeds)}
        worst = min(usual, key=usual.__getitem__)
        return [*cells, f"{usual[worst]:.1%}, {' '.join(worst[1:])}"]


def pinned(bots: str) -> str:
    """The same bots with today's top thresholds spelled out, so that an older binary plays alike."""
    game, *specs = bots.split()
    for n, spec in enumerate(specs):
        if game == "tarot4" and "reference" not in spec:
            name, _, settings = spec.partition(":")
            given = dict(setting.split("=") for setting in settings.split(",") if setting)
            specs[n] = f"{name}:" + ",".join(
                map("=".join, ({"garde-sans": "69", "garde-contre": "76"} | given).items())
            )
    return " ".join([game, *specs])


def figures(results: Json) -> Iterator[tuple[Key, Json]]:
    """Each estimate of some results, under its kind and its name."""
    for pair in results.get("pairs", []):
        yield ("edge", pair["a"], "over", pair["b"]), pair["edge"]
        yield ("adjusted", pair["a"], "over", pair["b"], "adjusted"), pair.get("adjusted", pair["edge"])
        for part in pair["parts"]:
            yield ("part", pair["a"], "over", pair["b"], part["part"]), part["edge"]
    for bot in results.get("bots", []):
        yield ("win", bot["name"], "win rate"), bot["win_rate"]
        if "anchored" in bot and bot["name"] != results["anchor"]:
            yield ("rating", bot["name"], "rating"), bot["anchored"]
    for sheet, rows in results.items():
        for row in rows if isinstance(rows, list) else []:
            labels = [str(row[label]) for label in LABELS if label in row]
            for column, ends in row.get("intervals", {}).items():
                is_rate = column.endswith("rate") or column in (
                    "share",
                    "gained",
                    "picked_first",
                    "left_to_last",
                )
                yield ("rate" if is_rate else "mean", sheet, *labels, column), {"mean": row[column], **ends}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--oudler", default="oudler", metavar="PATH", help="the binary")
    parser.add_argument(
        "--before",
        metavar="PATH",
        help="a binary that stores format 1, whose sequential test is run beside it",
    )
    parser.add_argument("--seeds", type=int, default=400, help="runs for each figure (default: 400)")
    parser.add_argument(
        "--share", type=float, default=1, help="of the deals of each long run, for a quick look"
    )
    parts = ("sequential", "intervals", "thresholds")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    calibration = Calibration(args)
    for part in args.only:
        getattr(calibration, part)()
        print()
    for miss in calibration.misses:
        print(f"missed: {miss}", file=sys.stderr)
    return 1 if calibration.misses else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Runs the commands of results/plan.toml, and fills in the tables of the docs from their results.

    cargo build --release && scripts/results.py

It runs only the commands that have no result yet, so it can be stopped at any time. To remake a table, delete its
file in results/. All of them take about a day on two cores, and times are only as good as the machine is quiet.
"""

import argparse
import json
import math
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from zlib import crc32

Row = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
PLAN = tomllib.loads((ROOT / "results/plan.toml").read_text())
CODE = ["game", "contract", "bot", "over", "players", "cards by"]
BIDS = ["petite", "garde", "garde-sans", "garde-contre"]
LABELS = ["what", *CODE, *BIDS, "seat"]
COLUMNS = [*LABELS, "auction", "first lead", "mid-deal", "ms a move", "deals", "edge"]


def edge_text(edge: dict[str, float | None], digits: int = 1) -> str:
    mean, high = edge["mean"] or 0.0, edge["high"]
    return f"{mean:+.{digits}f}" + ("" if high is None else f" ± {high - mean:.{digits}f}")


def edges(results: Row, entry: Row) -> Iterator[Row]:
    times = {bot["name"]: f"{1000 * (bot['seconds_per_move'] or 0):.2g}" for bot in results["timing"]["bots"]}
    for pair in results["pairs"]:
        row = {
            "contract": results["contract"],
            "bot": pair["a"],
            "over": pair["b"],
            "deals": results["deals"],
        }
        row |= {"ms a move": f"{times[pair['a']]} / {times[pair['b']]}"} if entry.get("timed") else {}
        yield row | {"edge": pair.get("adjusted", pair["edge"])}


def beliefs(results: Row, name: str) -> Iterator[Row]:
    """A row for each kind of seat, with a column for each stage."""
    rows: dict[str, Row] = {}
    for found in results["rows"]:
        errors = [found[holder]["error"] for holder in ["with_declarer", "with_others"]]
        cards = " / ".join("-" if error is None else f"{error:.3f}" for error in errors)
        gain = found["uniform_log_loss"] - found["log_loss"]
        cells = {"scores": edge_text(found["excess"]), "cards": cards, "styles": f"{cards}, {gain:+.2f}"}
        if name == "scores" or "sans" not in found["seat"]:
            row = {"seat": found["seat"], "players": results["players"]}
            rows.setdefault(found["seat"], row)[found["stage"]] = cells[name]
    yield from rows.values()


def thresholds(results: Row) -> Iterator[Row]:
    """Those of the first to speak, and what they gain over the untuned ones."""
    first, row = results["thresholds"][0], {"cards by": results["play"], "edge": results["holdout"]}
    for bid in BIDS:
        low, high = first["intervals"].get(bid, {"low": None, "high": None}).values()
        row[bid] = str(first[bid]) if None in (low, high) else f"{first[bid]} ({low:.0f}–{high:.0f})"
    yield row


def contracts(results: Row, entry: Row) -> Iterator[Row]:
    """How often each is made, and what its taker scores."""
    row = {"cards by": entry["play"], "deals": results["deals"]}
    for bid in (bid for bid in results["bids"] if bid["taken"]):
        score = edge_text({"mean": bid["mean_score"], **bid["intervals"]["mean_score"]}, digits=0)
        row[bid["contract"]] = f"{bid['made_rate']:.0%}, {score}"
    yield row


def run(words: list[str], entry: Row, name: str, root: Path, args: argparse.Namespace) -> list[Row]:
    print("oudler", shlex.join(words), file=sys.stderr, flush=True)
    if "--out" in words:
        shutil.rmtree(root / words[words.index("--out") + 1], ignore_errors=True)
    elif words[0] != "calibrate":
        # A match is stored, so that it goes on after a stop, or when the plan asks for more deals.
        at = words.index("--deals")
        key = crc32(repr([args.oudler.stat().st_mtime, words[:at], words[at + 2 :]]).encode())
        stored = root / f"target/results/{key:08x}"
        words = (
            ["resume", str(stored), *words[at : at + 2]] if stored.exists() else [*words, f"--out={stored}"]
        )
    with tempfile.TemporaryDirectory() as plots:
        line = [args.oudler.resolve(), *words, "--json", "--figures", plots, *args.threads]
        results = json.loads(subprocess.check_output(line, cwd=root))
        for plot, kept in entry.get("keep", {}).items():
            shutil.copy(Path(plots, f"{plot}.svg"), root / f"results/{kept}.svg")
    match words[0]:
        case "tune":
            return list(thresholds(results))
        case "selfplay":
            return list(contracts(results, entry))
        case "calibrate":
            return list(beliefs(results, name))
        case _:
            return list(edges(results, entry))


def make(name: str, root: Path, args: argparse.Namespace) -> None:
    """Brings one table's file into line with the plan."""
    file, planned = root / f"results/{name}.json", {}
    rows = json.loads(file.read_text()) if file.exists() else []
    for entry in ({"run": entry} if isinstance(entry, str) else entry for entry in PLAN["tables"][name]):
        line = re.sub(r"--deals \S+", "--deals 28", entry["run"]) if args.quick else entry["run"]
        line = line.replace("FIRST", PLAN["first"][line.split()[1]])
        seed = entry.get("seed", PLAN["seeds"].get(name, PLAN["seed"]))
        planned[f"oudler {line}" + ("" if line.startswith("tune") else f" --seed {seed}")] = entry
    for command, entry in planned.items():
        if all(row["command"] != command for row in rows):
            words = shlex.split(command)[1:]
            heading = {"command": command, "what": entry.get("what"), "game": words[1]}
            rows += [heading | row for row in run(words, entry, name, root, args)]
        rows = [row for command in planned for row in rows if row["command"] == command]
        file.write_text(json.dumps(rows, indent=1) + "\n")


def pooled(parts: list[Row]) -> Row:
    """One row for a match that was played on several seeds, with the times of the first."""
    if len(parts) == 1:
        return parts[0]
    deals = sum(part["deals"] for part in parts)
    shares = [(part["deals"] / deals, part["edge"]) for part in parts]
    mean = sum(share * edge["mean"] for share, edge in shares)
    margin = math.hypot(*(share * (edge["high"] - edge["mean"]) for share, edge in shares))
    return parts[0] | {"deals": deals, "edge": {"mean": mean, "high": mean + margin}}


def table(rows: list[Row]) -> str:
    def cell(column: str, value: Any) -> str:
        if column in ("deals", "edge"):
            return f"{value:,}" if column == "deals" else edge_text(value)
        return f"`{value}`" if value and column in CODE else value or ""

    rows = [pooled(list(parts)) for _, parts in groupby(rows, lambda row: list(map(row.get, LABELS)))]
    columns = [column for column in COLUMNS if any(row.get(column) for row in rows)]
    lines = [[column.capitalize().replace("Ms", "ms") for column in columns], ["---"] * len(columns)]
    lines += [[cell(column, row.get(column)) for column in columns] for row in rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--only", nargs="*", choices=PLAN["tables"], default=PLAN["tables"], help="these tables"
    )
    parser.add_argument("--quick", action="store_true", help="play a sliver, and leave the repository alone")
    parser.add_argument("--oudler", type=Path, default=ROOT / "target/release/oudler")
    parser.add_argument("--threads", type=lambda count: ["--threads", count], default=[])
    args = parser.parse_args()
    if not args.oudler.is_file():
        parser.error(f"{args.oudler} is missing: run `cargo build --release` first")

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) if args.quick else ROOT
        (root / "results").mkdir(exist_ok=True)
        for name in args.only:
            make(name, root, args)
        # A table stands between its `<!-- NAME -->` and the next `<!-- end -->`.
        for file in sorted((root / "results").glob("*.json")):
            text, mark = table(json.loads(file.read_text())), f"<!-- {file.stem} -->\n"
            for doc in (root / "docs").glob("*.md"):
                doc.write_text(re.sub(f"(?s){mark}.*?(?=<!-- end -->)", mark + text, doc.read_text()))
            print(text if args.quick else "", end="")


if __name__ == "__main__":
    main()

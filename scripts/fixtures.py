#!/usr/bin/env python3
"""Keeps what a release stores and decides, for experiments/tests/released to hold later releases to.

    scripts/fixtures.py target/release/oudler experiments/tests/released/fixtures/RELEASE

Run it with the release's own binary, into a new folder. Never remake the folder of an earlier release.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import tempfile
import zlib
from pathlib import Path
from typing import Any

GAMES = ["tarot3", "tarot4", "tarot5", "barbu", "barbu-classic"]
# A run's name, its command, the deals that are stored, and the deals that it is extended to. The extension
# costs the test time but no space, so that is where most decisions are.
RUNS = [
    *((f"{game}-rule", f"selfplay {game} rule", 3, 6000) for game in GAMES),
    *(
        (f"{game}-{bot}", f"selfplay {game} {bot}", 1, deals)
        for game, sizes in zip(GAMES, [(40, 12, 30)] * 3 + [(160, 48, 64), (112, 56, 56)])
        for bot, deals in zip(["pimc", "ismcts", "best"], sizes)
    ),
    ("tarot3-basic", "selfplay tarot3 pimc:worlds=16,solve=3,bidding=reference --rules basic", 1, 60),
    ("tarot4-garde", "tournament tarot4 pimc:worlds=32,rollout=random,drop=1 rule --contract garde", 1, 16),
    ("tarot4-phases", "selfplay tarot4 ismcts:iterations=128,phases=all,inference=off --seed 2", 1, 40),
    ("tarot5-count", "selfplay tarot5 pimc:worlds=24,phases=all,bids=count,solve=2", 1, 40),
    ("tarot4-sprt", "tournament tarot4 bold=rule:garde=48 rule --sprt 0,0.1", 2, 200),
    ("tarot4-verdict", "tournament tarot4 rule rule:garde-contre=66 --sprt 0,1.9 --seed 2", 70, 5000),
    ("tarot4-random", "tournament tarot4 a=random b=random", 5, 56),
    ("barbu-suite", "tournament barbu ismcts:iterations=64,rollout=random rule --contract suite", 2, 16),
    ("barbu-shards", "tournament barbu pimc:worlds=16,phases=all,drop=2 rule --seed 3", 16, 48),
    ("barbu-classic-order", "selfplay barbu-classic pimc:worlds=8,choice=order,doubling=forced", 28, 112),
    ("barbu-classic-random", "selfplay barbu-classic random", 28, 56),
]


class Release:
    """A binary, and a scratch folder to run it in."""

    def __init__(self, binary: Path, desk: Path) -> None:
        self.binary, self.desk = binary, desk

    def text(self, line: str, given: str = "") -> str:
        command = [str(self.binary), *shlex.split(line)]
        done = subprocess.run(
            command, cwd=self.desk, input=given, text=True, capture_output=True, check=False
        )
        if done.returncode:
            raise SystemExit(f"{line}: {done.stderr}")
        return done.stdout

    def results(self, line: str) -> dict[str, Any]:
        results = json.loads(self.text(f"{line} --json"))
        return {key: packed(value) for key, value in results.items() if key != "timing"}

    def records(self, run: str) -> list[Any]:
        return lines(self.text(f"export {run}"))

    def actions(self, run: str) -> int:
        return zlib.crc32("".join(compact(record["actions"]) for record in self.records(run)).encode())

    def spec(self, run: str) -> str:
        """The run's first bot with every parameter set, so that a later default cannot change it."""
        return str(json.loads(self.text(f"report {run} --json"))["bots"][0]["spec"])


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def packed(value: Any) -> Any:
    """A list of objects with the same keys as `columns` and `rows`, which is a third of the size."""
    if isinstance(value, list) and len(value) > 2 and all(row.keys() == value[0].keys() for row in value):
        return {"columns": list(value[0]), "rows": [[row[key] for key in value[0]] for row in value]}
    return value


def write(path: Path, values: list[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(compact(value) + "\n" for value in values))


def keep_run(release: Release, out: Path, name: str, line: str, stored: int, deals: int) -> None:
    line = f"{line} --deals {stored}"
    parts = ["1", "2"] if name.endswith("shards") else ["."]
    for part in parts:
        shard = f"--shard {part}/2" if len(parts) > 1 else ""
        release.text(f"{line} {shard} --out {Path(name, part)}")
        shutil.copytree(release.desk / name / part, out / part, ignore=shutil.ignore_patterns("results.json"))
    expected = {
        "command": line,
        "reports": {part: release.results(f"report {name}/{part}") for part in parts},
    }
    later: dict[str, Any] = {}
    if len(parts) > 1:
        later["merged"] = release.results(f"merge {name}/1 {name}/2 --out {name}")
    later |= {"resumed": release.results(f"resume {name} --deals {deals}"), "actions": release.actions(name)}
    write(out / "expected.json", [expected | later])


def keep_bot_file(release: Release, out: Path) -> None:
    release.text("tune tarot4 rule:bidding=reference --fit-count --deals 20k --out tuned")
    shutil.copy(release.desk / "tuned/bot.toml", out)
    line = "selfplay tarot4 @bot.toml --deals 500 --out run"
    release.text(line.replace("@", "@tuned/"))
    write(
        out / "bot.json", [{"command": line, "spec": release.spec("run"), "actions": release.actions("run")}]
    )


def keep_records(release: Release, out: Path) -> None:
    """Some deals of each game as they were exported, and one of each cut short."""
    records = []
    for game in GAMES:
        played = [record for record in release.records(f"{game}-best") if any(record["scores"])]
        cut = {key: value for key, value in played[0].items() if key != "scores"}
        records += [*played[1:3], cut | {"actions": cut["actions"][:20]}]
    write(out / "records.jsonl", records)
    (out / "replayed.jsonl").write_text(release.text("replay - --json", (out / "records.jsonl").read_text()))


def keep_transcripts(release: Release, out: Path) -> None:
    """For each game, a few of the requests that an outside bot was sent in each phase, and their answers."""
    transcripts = []
    for game in GAMES:
        bot = f"served={release.spec(f'{game}-best')}"
        spy = shlex.join(["sh", "-c", f"tee {game}.log | {shlex.quote(str(release.binary))} serve rule"])
        release.text(f"selfplay {game} {shlex.quote(f'spy=cmd:{spy}')} --deals 8 --threads 1")
        phases: dict[str, list[Any]] = {}
        for request in lines((release.desk / f"{game}.log").read_text()):
            phases.setdefault(request.get("phase", ""), []).append(request)
        requests = [request for asked in phases.values() for request in asked[:: len(asked) // 2 + 1]]
        answers = lines(release.text(f"serve {bot}", "\n".join(map(compact, requests))))
        transcripts.append({"bot": bot, "requests": requests, "answers": answers})
    write(out / "served.jsonl", transcripts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("oudler", type=Path, help="the release's binary")
    parser.add_argument("out", type=Path, help="a folder that does not exist yet")
    args = parser.parse_args()
    if args.out.exists():
        parser.error(f"{args.out} exists, and what a release stored must never be remade")
    with tempfile.TemporaryDirectory() as desk:
        release, out = Release(args.oudler.resolve(), Path(desk)), Path(desk) / "kept"
        for name, line, stored, deals in RUNS:
            keep_run(release, out / "runs" / name, name, line, stored, deals)
        keep_bot_file(release, out)
        keep_records(release, out)
        keep_transcripts(release, out)
        shutil.copytree(out, args.out)


if __name__ == "__main__":
    main()

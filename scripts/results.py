#!/usr/bin/env python3
"""Remakes results/, and the tables of docs/strength.md.

    cargo build --release && scripts/results.py

It takes about an hour on two cores. With --quick it plays a sliver of each match, into a scratch
folder, to show that everything still runs. Times are only as good as the machine is quiet.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
# Nothing was fitted or tuned on this seed.
SEED = 2026
TAROTS = ["tarot3", "tarot4", "tarot5"]
BARBU_CONTRACTS = ["no-tricks", "no-hearts", "no-queens", "barbu", "last-two", "salad", "suite"]
REFERENCE = "rule:bidding=reference"


@dataclass(frozen=True)
class Match:
    game: str
    bot: str
    rival: str
    deals: int
    contract: str = ""
    label: str = ""
    timed: bool = False


def ladder(game: str, deals: int, cheap: int) -> list[Match]:
    searches = [Match(game, bot, "rule", deals) for bot in ["best", "pimc", "ismcts"]]
    return [*searches, Match(game, "rule", "random", cheap)]


def thinking(game: str, contract: str, deals: list[int], worlds: int, iterations: int) -> list[Match]:
    budgets = [("pimc:worlds", worlds), ("ismcts:iterations", iterations)]
    return [
        Match(game, f"{bot}={least * 10**step}", "rule", count, contract, timed=True)
        for bot, least in budgets
        for step, count in enumerate(deals)
    ]


def ablation(label: str, without: str) -> Match:
    return Match("tarot4", "best", f"best:{without}", 300, "garde", label)


SECTIONS = {
    "gardes": [Match(game, "best", "rule", 1000, "garde") for game in TAROTS],
    "barbu-contracts": [
        Match("barbu", bot, "rule", 700, contract)
        for contract in BARBU_CONTRACTS
        for bot in ["best", "ismcts"]
    ],
    "barbu-ladder": [*ladder("barbu", 800, 8000), *ladder("barbu-classic", 840, 8400)],
    "classic-choices": [
        Match("barbu-classic", "rule", "rule:choice=order", 56_000, label="choosing the contract"),
        Match("barbu-classic", "rule", "rule:doubling=forced", 56_000, label="doubling by the hand"),
    ],
    "tarot-ladder": [match for game in TAROTS for match in ladder(game, 400, 10_000)],
    "bidding": [Match(game, "rule", REFERENCE, 200_000) for game in TAROTS],
    "ablation": [
        ablation("the techniques as the rollout policy", "rollout=random"),
        ablation("searching the discard and the chelem", "phases=play"),
        ablation("inference", "inference=off"),
        ablation("dropping losers and favouring the taker", "drop=0,focus=0"),
        ablation("rollouts in the last three tricks, not the solver", "solve=3"),
    ],
    "thinking-time": [
        *thinking("tarot4", "garde", [300, 260, 230], worlds=50, iterations=100),
        *thinking("barbu", "", [400, 240, 96], worlds=200, iterations=160),
    ],
}


@dataclass(frozen=True)
class Maker:
    oudler: Path
    out: Path
    quick: bool

    def run(self, *args: object) -> Any:
        words = [str(arg) for arg in args]
        print("oudler", shlex.join(words), file=sys.stderr, flush=True)
        done = subprocess.run([self.oudler, *words, "--json"], check=True, stdout=subprocess.PIPE)
        return json.loads(done.stdout)

    def play(self, match: Match) -> dict[str, Any]:
        deals = max(2, match.deals // 200) if self.quick else match.deals
        args = ["tournament", match.game, match.bot, match.rival, "--deals", str(deals), "--seed", str(SEED)]
        args += ["--contract", match.contract] if match.contract else []
        results = self.run(*args)
        row = {
            "command": shlex.join(["oudler", *args]),
            "what": match.label,
            "game": match.game,
            "contract": match.contract,
            "bot": match.bot,
            "over": match.rival,
            "deals": results["deals"],
            "edge": results["pairs"][0]["edge"],
        }
        if match.timed:
            timing = self.run("bench", match.game, "--bot", match.bot, "--deals", 2 if self.quick else 16)
            row["ms a move"] = f"{timing['microseconds_per_move'] / 1000:.2g}"
        return row

    def tune(self) -> None:
        """Fits each count and its thresholds afresh, and keeps the table, the curves and the bot."""
        for game in TAROTS:
            folder = self.out / f"bidding-{game}"
            (folder / "bot.toml").unlink(missing_ok=True)
            self.run(
                "tune",
                game,
                REFERENCE,
                "--fit-count",
                "--out",
                folder,
                *(["--deals", 5000] if self.quick else []),
            )
            (folder / "tune.json").unlink()
        folder = self.out / "bidding-tarot4"
        (folder / "curves.svg").write_text(standalone((folder / "tune.html").read_text()))


def standalone(page: str) -> str:
    """The close-up of the curves in a tuning page, with its legend drawn in, for the README."""
    caption, plot = re.findall(r"<figcaption>(.*?)</figcaption>\s*<svg.*?>(.*?)</svg>", page, re.DOTALL)[1]
    legend = "".join(
        f'<text x="90" y="{24 + 17 * line}" font-family="sans-serif" font-size="14" fill="{colour}">{name}</text>\n'
        for line, (colour, name) in enumerate(re.findall(r'background:(#\w+)"></i>([\w-]+)', caption))
    )
    frame = '<svg width="520" height="320" viewBox="0 0 520 320" xmlns="http://www.w3.org/2000/svg">'
    return f'{frame}\n<rect width="520" height="320" fill="white"/>{plot}{legend}</svg>\n'


def edge_text(edge: dict[str, float | None]) -> str:
    mean, high = edge["mean"] or 0.0, edge["high"]
    return f"{mean:+.1f}" if high is None else f"{mean:+.1f} ± {high - mean:.1f}"


def table(rows: list[dict[str, Any]]) -> str:
    shown: dict[str, Callable[[Any], str]] = {
        "what": str,
        "game": "`{}`".format,
        "contract": "`{}`".format,
        "bot": "`{}`".format,
        "over": "`{}`".format,
        "ms a move": str,
        "deals": "{:,}".format,
    }
    columns = [column for column in shown if any(row.get(column) for row in rows)]
    lines = [
        [*(column.capitalize().replace("Ms", "ms") for column in columns), "Edge"],
        ["---"] * (len(columns) + 1),
    ]
    for row in rows:
        cells = [shown[column](row[column]) if row[column] else "" for column in columns]
        lines.append([*cells, edge_text(row["edge"])])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def fill(page: str, out: Path) -> str:
    """Puts each section's table between its `<!-- NAME -->` and the next `<!-- end -->`."""

    def section(found: re.Match[str]) -> str:
        stored = out / f"{found[1]}.json"
        if not stored.exists():
            return found[0]
        return f"<!-- {found[1]} -->\n{table(json.loads(stored.read_text()))}<!-- end -->"

    return re.sub(r"<!-- ([\w-]+) -->\n.*?<!-- end -->", section, page, flags=re.DOTALL)


def main() -> None:
    parts = ["tune", *SECTIONS]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="*", choices=parts, default=parts, help="remake just these parts")
    parser.add_argument("--quick", action="store_true", help="play a sliver, and leave the repository alone")
    parser.add_argument("--oudler", type=Path, default=ROOT / "target/release/oudler")
    args = parser.parse_args()
    if not args.oudler.is_file():
        parser.error(f"{args.oudler} is missing: run `cargo build --release` first")

    with tempfile.TemporaryDirectory() as scratch:
        maker = Maker(args.oudler.resolve(), Path(scratch) if args.quick else ROOT / "results", args.quick)
        maker.out.mkdir(exist_ok=True)
        for part in args.only:
            if part == "tune":
                maker.tune()
            else:
                rows = []
                for match in SECTIONS[part]:
                    rows.append(maker.play(match))
                    (maker.out / f"{part}.json").write_text(json.dumps(rows, indent=1) + "\n")
        strength = ROOT / "docs/strength.md"
        page = fill(strength.read_text(), maker.out)
        if args.quick:
            print(page)
        else:
            strength.write_text(page)


if __name__ == "__main__":
    main()

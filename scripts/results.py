#!/usr/bin/env python3
"""Remakes results/, and the tables of docs/strength.md, docs/beliefs.md and docs/learning.md.

    cargo build --release && scripts/results.py

It takes about two hours on two cores. With --quick it plays a sliver of each match, into a scratch
folder, to show that everything still runs. Times are only as good as the machine is quiet.
"""

import argparse
import json
import re
import shlex
import shutil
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
# The `best` of the first release in each game, as that release spells it.
FIRST_BEST = json.loads((ROOT / "results/first-best.json").read_text())


@dataclass(frozen=True)
class Match:
    """A gauntlet of some bots, with spaces between them."""

    game: str
    bots: str
    rival: str
    deals: int
    contract: str = ""
    label: str = ""
    timed: bool = False


def ladder(game: str, deals: int, cheap: int) -> list[Match]:
    return [Match(game, "best pimc ismcts", "rule", deals), Match(game, "rule", "random", cheap)]


def thinking(game: str, contract: str, deals: list[int], worlds: int, iterations: int) -> list[Match]:
    budgets = [("pimc:worlds", worlds), ("ismcts:iterations", iterations)]
    return [
        Match(game, f"{bot}={least * 10**step}", "rule", count, contract, timed=True)
        for bot, least in budgets
        for step, count in enumerate(deals)
    ]


def ablation(label: str, without: str, deals: int, game: str = "tarot4") -> Match:
    return Match(game, "best", f"best:{without}", deals, label=label)


SECTIONS = {
    "networks": [
        *(Match(game, "net", "rule", 8000, "garde") for game in TAROTS[:2]),
        *(Match(game, "net", "rule", 16_000 if game == "tarot5" else 8000) for game in TAROTS),
        *(Match(game, "net", "rule", 14_000) for game in ["barbu", "barbu-classic"]),
    ],
    "gardes": [Match(game, "best", "rule", 1000, "garde") for game in TAROTS],
    "first-release": [
        Match(game, "best", f"first={FIRST_BEST[game]}", deals)
        for game, deals in zip(FIRST_BEST, [2000, 2400, 8000, 3200, 2800], strict=True)
    ],
    "barbu-contracts": [Match("barbu", "best ismcts", "rule", 700, contract) for contract in BARBU_CONTRACTS],
    "barbu-ladder": [*ladder("barbu", 800, 8000), *ladder("barbu-classic", 840, 8400)],
    "classic-choices": [
        Match("barbu-classic", "rule", "rule:choice=order", 56_000, label="choosing the contract"),
        Match("barbu-classic", "rule", "rule:doubling=forced", 56_000, label="doubling by the hand"),
    ],
    "tarot-ladder": [match for game in TAROTS for match in ladder(game, 400, 10_000)],
    "bidding": [Match(game, "rule", REFERENCE, 200_000) for game in TAROTS],
    "ablation": [
        ablation("inference", "inference=off", 6400, "barbu"),
        ablation("inference", "inference=off", 4200, "barbu-classic"),
        ablation("inference", "inference=off,bids=count", 4000),
        ablation("searching the close bids", "bids=count", 4000),
        ablation("searching anything before the play", "phases=play", 4000),
        ablation("dropping losers", "drop=0", 2400),
        ablation("the policy's head start", "prior=0", 2400),
        ablation("the techniques as the rollout policy", "rollout=random,bids=count", 4000),
        ablation("rollouts in the last three tricks, not the solver", "solve=3", 600),
    ],
    "thinking-time": [
        *thinking("tarot4", "garde", [300, 260, 230], worlds=50, iterations=100),
        *thinking("barbu", "", [400, 240, 96], worlds=200, iterations=160),
    ],
}


@dataclass(frozen=True)
class Check:
    """A run of `oudler calibrate`."""

    game: str
    deals: int
    worlds: int
    players: str = "rule"


CHECKS = {
    "scores": [
        Check(game, deals, 256)
        for game, deals in zip(FIRST_BEST, [8000, 30_000, 40_000, 4000, 2800], strict=True)
    ],
    "cards": [Check(game, 2800 if game == "tarot3" else 5600, 1024) for game in FIRST_BEST],
    "styles": [
        *(Check(game, 2000, 1024, REFERENCE) for game in TAROTS),
        Check("barbu", 2800, 1024, "ismcts:iterations=200"),
        Check("barbu-classic", 2800, 1024, "ismcts:iterations=200,phases=all"),
    ],
}


@dataclass(frozen=True)
class Maker:
    oudler: Path
    out: Path
    scratch: Path
    quick: bool

    def run(self, *args: object) -> Any:
        words = [str(arg) for arg in args]
        print("oudler", shlex.join(words), file=sys.stderr, flush=True)
        done = subprocess.run([self.oudler, *words, "--json"], check=True, stdout=subprocess.PIPE)
        return json.loads(done.stdout)

    def play(self, match: Match) -> list[dict[str, Any]]:
        deals = max(2, match.deals // 200) if self.quick else match.deals
        args = ["tournament", match.game, *match.bots.split(), "--against", match.rival]
        args += [
            "--deals",
            str(deals),
            "--seed",
            str(SEED),
            *(["--contract", match.contract] if match.contract else []),
        ]
        results = self.run(*args)
        row = {
            "command": shlex.join(["oudler", *args]),
            "what": match.label,
            "game": match.game,
            "contract": match.contract,
        }
        return [
            row
            | {"bot": pair["a"], "over": pair["b"], "deals": results["deals"], "edge": pair["edge"]}
            | ({"ms a move": f"{1000 * cost['seconds_per_move']:.2g}"} if match.timed else {})
            for pair, cost in zip(results["pairs"], results["timing"]["bots"], strict=False)
        ]

    def calibrate(self, check: Check, part: str) -> list[dict[str, Any]]:
        """A row for each kind of seat, with a column for each stage. The check of the cards keeps its plots."""
        args = ["calibrate", check.game, "--players", check.players, "--seed", str(SEED)]
        args += ["--deals", str(8 if self.quick else check.deals), "--worlds", str(check.worlds)]
        page = self.out / f"beliefs-{check.game}.html"
        rows: dict[str, dict[str, Any]] = {}
        plots = ["--page", page, "--figures", self.scratch] if part == "cards" else []
        for found in self.run(*args, *plots)["rows"]:
            row = {"command": shlex.join(["oudler", *args]), "game": check.game, "seat": found["seat"]}
            row |= {"players": check.players} if part == "styles" else {}
            errors = [found[holder]["error"] for holder in ["with_declarer", "with_others"]]
            cards = " / ".join("-" if error is None else f"{error:.3f}" for error in errors)
            gain = found["uniform_log_loss"] - found["log_loss"]
            cell = {"scores": edge_text(found["excess"]), "cards": cards, "styles": f"{cards}, {gain:+.2f}"}[
                part
            ]
            if part == "scores" or "sans" not in found["seat"]:
                rows.setdefault(found["seat"], row)[found["stage"]] = cell
        if part == "cards" and check.game == "tarot4":
            shutil.copy(self.scratch / "first-lead-defender.svg", self.out / "beliefs.svg")
        return list(rows.values())

    def tune(self) -> None:
        """Fits each count and its thresholds afresh, and keeps the table, the curves and the bot."""
        for game in TAROTS:
            folder = self.out / f"bidding-{game}"
            (folder / "bot.toml").unlink(missing_ok=True)
            flags = ["--fit-count", "--out", folder, "--figures", self.scratch / game]
            self.run("tune", game, REFERENCE, *flags, *(["--deals", 5000] if self.quick else []))
            (folder / "tune.json").unlink()
        curves = self.scratch / "tarot4/with-no-bid-to-beat-in-any-place-close-up.svg"
        shutil.copy(curves, self.out / "bidding-tarot4/curves.svg")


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
        "players": "`{}`".format,
        **dict.fromkeys(["seat", "auction", "first lead", "mid-deal", "ms a move"], str),
        "deals": "{:,}".format,
        "edge": edge_text,
    }
    columns = [column for column in shown if any(row.get(column) for row in rows)]
    lines = [
        [column.capitalize().replace("Ms", "ms") for column in columns],
        ["---"] * len(columns),
    ]
    lines += [[shown[column](row[column]) if row.get(column) else "" for column in columns] for row in rows]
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
    parts = ["tune", *SECTIONS, *CHECKS]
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
        maker = Maker(
            args.oudler.resolve(),
            Path(scratch) if args.quick else ROOT / "results",
            Path(scratch),
            args.quick,
        )
        maker.out.mkdir(exist_ok=True)
        for part in args.only:
            if part == "tune":
                maker.tune()
            rows = []
            items: list[Match | Check] = [*SECTIONS.get(part, []), *CHECKS.get(part, [])]
            for item in items:
                rows += maker.play(item) if isinstance(item, Match) else maker.calibrate(item, part)
                (maker.out / f"{part}.json").write_text(json.dumps(rows, indent=1) + "\n")
        for doc in (ROOT / f"docs/{name}.md" for name in ["strength", "beliefs", "learning"]):
            page = fill(doc.read_text(), maker.out)
            if args.quick:
                print(page)
            else:
                doc.write_text(page)


if __name__ == "__main__":
    main()

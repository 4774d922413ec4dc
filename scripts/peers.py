#!/usr/bin/env python3
"""Times OpenSpiel and colver beside `oudler bench`, in alternation, and prints the ratios.

    cargo build --release && scripts/peers.py

The two are installed from PyPI into a scratch environment. Their games are not Tarot, so the
comparison is of cards played a second. Every timed loop runs in the peer's own native code.
"""

import argparse
import importlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import timeit
import venv
from collections.abc import Callable
from pathlib import Path
from typing import Any

PEERS = ["open_spiel==2.0.2", "colver==0.11.1"]

# Our row and its field, against a peer's figure.
COMPARISONS = [
    ("tarot4/playout", "cards_per_second", "colver Belote, cards"),
    ("tarot4/playout", "cards_per_second", "OpenSpiel Tarok, cards"),
    ("tarot4/playout", "cards_per_second", "OpenSpiel Hearts, cards"),
    ("tarot4/ismcts-random", "per_second", "OpenSpiel Hearts ISMCTS, iterations"),
]


def per_second(units: int, work: Callable[[], object]) -> float:
    """Like `oudler bench`, this keeps the fastest of five."""
    return units / min(timeit.repeat(work, number=1, repeat=5))


def opening(game: Any, cards: int) -> Any:
    """A position of an OpenSpiel game from which `cards` cards, and no chance events, remain."""
    dice = random.Random(1)
    while True:
        positions = [game.new_initial_state()]
        while not positions[-1].is_terminal():
            following = positions[-1].clone()
            following.apply_action(dice.choice(following.legal_actions()))
            positions.append(following)
        rest = positions[-1 - cards : -1]
        if len(rest) == cards and not any(position.is_chance_node() for position in rest):
            return rest[0]


def time_peers() -> dict[str, float]:
    spiel, colver = importlib.import_module("pyspiel"), importlib.import_module("colver")

    def spiel_cards(name: str, cards: int, playouts: int = 10_000) -> float:
        # Python cannot call the native evaluator directly, but a search of one simulation calls it once.
        game = spiel.load_game(name)
        evaluator, position = spiel.RandomRolloutEvaluator(playouts, 1), opening(game, cards)
        search = spiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 1, False)
        return per_second(playouts * cards, lambda: search.mcts_search(position))

    belote = colver.Env()
    belote.reset()
    while belote.phase() == 0 or belote.is_terminal():
        if belote.is_terminal():
            belote.reset()
        belote.step(belote.bid_improved())

    iterations, second_card = 2_000, opening(spiel.load_game("hearts"), 51)
    ismcts = spiel.ISMCTSBot(1, spiel.RandomRolloutEvaluator(1, 1), 2.0, iterations)
    return {
        "colver Belote, cards": per_second(100_000 * 32, lambda: belote.rollout(100_000)),
        "OpenSpiel Tarok, cards": spiel_cards("tarok(players=4,rng_seed=1)", 48),
        "OpenSpiel Hearts, cards": spiel_cards("hearts", 52),
        "OpenSpiel Hearts ISMCTS, iterations": per_second(iterations, lambda: ismcts.step(second_card)),
    }


def read_json(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(oudler: Path, python: Path, rounds: int) -> None:
    pairs = []
    for _ in range(rounds):
        rows = {row["name"]: row for row in read_json(oudler, "bench", "tarot4", "--json")["rows"]}
        pairs.append((rows, read_json(python, __file__, "--peers-only")))
    print(
        f"Medians of {rounds} alternating rounds on one thread. The games differ: see docs/performance.md.\n"
    )
    print(f"{'Oudler':22}{'a second':>14}  {'peer':38}{'a second':>12}{'ratio':>8}")
    for row, field, peer in COMPARISONS:
        ours = statistics.median(rows[row][field] for rows, _ in pairs)
        theirs = statistics.median(peers[peer] for _, peers in pairs)
        ratio = statistics.median(rows[row][field] / peers[peer] for rows, peers in pairs)
        print(f"{row:22}{ours:14,.0f}  {peer:38}{theirs:12,.0f}{ratio:8.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--oudler", type=Path, default=Path(__file__).parents[1] / "target/release/oudler")
    parser.add_argument("--python", type=Path, help="an interpreter that already has the peers")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--peers-only", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.peers_only:
        json.dump(time_peers(), sys.stdout)
    elif not args.oudler.is_file():
        parser.error(f"{args.oudler} is missing: run `cargo build --release` first")
    elif args.python:
        compare(args.oudler, args.python, args.rounds)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            venv.create(scratch, with_pip=True)
            python = Path(scratch, "bin", "python")
            subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
            compare(args.oudler, python, args.rounds)


if __name__ == "__main__":
    main()

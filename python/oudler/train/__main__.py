"""Trains a network by self-play, and writes DIR/net.safetensors. Run it again to go on from its last checkpoint."""

import argparse
import os
import sys
from pathlib import Path

import oudler

from .. import _core
from .config import House, Refused, settings


def start_of(game: str, name: str | None) -> bytes | None:
    """The file of the network that `--start` names, which may be for any game of the same family."""
    family = sorted((other for other in oudler.GAMES if other[:5] == game[:5]), key=lambda it: it != game)
    if name is None or name in family:
        return _core.networks(name)[2] if name else None
    if name in oudler.GAMES:
        raise Refused(f"a network for {name} cannot be the start of one for {game}")
    faults = []
    for other in family:
        try:
            oudler.Bot(f"net:weights={name}", other)
            return Path(name).read_bytes()
        except ValueError as error:
            faults.append(str(error).replace("`weights`", "--start", 1))
    raise Refused(faults[0])


def main() -> None:
    parser = argparse.ArgumentParser("python -m oudler.train", description=__doc__)
    parser.add_argument("game", choices=oudler.GAMES)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder of this training")
    parser.add_argument("--minutes", type=float, help="how long to train in all, over every resumption")
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help="settings to use in place of the game's"
    )
    parser.add_argument("--start", metavar="NETWORK", help="a network's file, or a game for its shipped one")
    parser.add_argument("--rules", help="Tarot's rules: fft or basic")
    parser.add_argument("--scoring", type=Path, metavar="FILE", help="house scoring to learn to play for")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--threads", type=int, help="threads for each process; by default they share the cores"
    )
    args = parser.parse_args()
    if args.threads is not None and not 1 <= args.threads <= 1024 or not 0 <= args.seed < 2**64:
        parser.error("--threads must be from 1 to 1024, and --seed from 0 to 2⁶⁴ - 1")
    if "," in str(args.out):
        sys.exit("error: --out cannot hold a comma, because a bot's `weights` could not name the network")
    try:
        from .run import Run
    except ModuleNotFoundError as error:
        sys.exit(f"error: the trainer needs {error.name}: pip install 'oudler[train]'")
    try:
        chosen = settings(args.game, args.settings, args.minutes)
        threads = args.threads or max(
            1, (os.cpu_count() or 1) // int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
        )
        start = start_of(args.game, args.start)
        args.out.mkdir(parents=True, exist_ok=True)
        Run(
            args.game,
            House(rules=args.rules, scoring=args.scoring),
            chosen,
            args.out,
            start,
            args.seed,
            threads,
        ).train()
    except (Refused, OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from the last checkpoint.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Play a tournament or self-play as shards on Dask, and merge them here.

    scripts/cluster.py --out night -- tournament tarot4 pimc rule --deals 100k

Workers need the oudler binary and any outside bots, but no shared file system:
bot files travel with the tasks, and finished shards travel back.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import distributed

Files = dict[str, bytes]

# Dask's own annotations are too sparse for strict checking.
dask: Any = distributed

BOT_FILE = re.compile(r"((?:[^:][^:=]*=)?)@(.+)", re.DOTALL)
MANAGED = ("--out", "--shard", "--sprt", "--threads")
SHARDS_PER_THREAD = 4


def play_shard(command: list[str], bot_files: dict[int, bytes], shard: str) -> Files:
    """Run on a worker. `bot_files` holds the text of each @FILE, by its place in `command`."""
    with tempfile.TemporaryDirectory(prefix="oudler-") as scratch:
        words = list(command)
        for place, text in bot_files.items():
            name, path = split_bot_file(words[place])
            # The file keeps its own name, since that names the bot.
            copy = Path(scratch, str(place), path.name)
            copy.parent.mkdir()
            copy.write_bytes(text)
            words[place] = f"{name or path.stem + '='}@{copy}"
        out = Path(scratch, "shard")
        words += ["--shard", shard, "--threads", "1", "--out", str(out)]
        done = subprocess.run(words, capture_output=True, check=False)
        if done.returncode != 0:
            said = done.stderr.decode(errors="replace")
            cause = said[max(said.find("error: "), 0) :].removeprefix("error: ")
            raise RuntimeError(f"shard {shard} ended with status {done.returncode}: {cause.strip()}")
        return {file.name: file.read_bytes() for file in out.iterdir()}


def split_bot_file(word: str) -> tuple[str, Path]:
    """The `NAME=`, if any, and the path of a bot written as `NAME=@FILE`."""
    match = BOT_FILE.fullmatch(word)
    if match is None:
        raise ValueError(f"{word} names no bot file")
    return match[1], Path(match[2])


def play_shards(client: Any, command: list[str], count: int, into: Path) -> list[str]:
    """Play every shard and fetch it. Dask plays again whatever a lost worker had."""
    bot_files = {
        place: split_bot_file(word)[1].read_bytes()
        for place, word in enumerate(command)
        if place > 0 and BOT_FILE.fullmatch(word)
    }
    folders = {
        client.submit(play_shard, command, bot_files, f"{part}/{count}", pure=False): into / str(part)
        for part in range(1, count + 1)
    }
    for done, future in enumerate(dask.as_completed(folders), 1):
        folders[future].mkdir()
        for name, data in future.result().items():
            (folders[future] / Path(name).name).write_bytes(data)
        future.release()
        print(f"{done} of {count} shards done", file=sys.stderr, flush=True)
    return [str(folder) for folder in folders.values()]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder for the whole run"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where.add_argument("--workers", type=positive, metavar="N", help="local workers (default: one a core)")
    parser.add_argument("--shards", type=positive, metavar="N", help="default: four for each worker thread")
    parser.add_argument(
        "--oudler", default="oudler", metavar="PATH", help="the binary, here and on the workers"
    )
    parser.add_argument("command", nargs="+", help="after --: tournament or selfplay, and its arguments")
    args = parser.parse_args()
    if args.command[0] not in ("tournament", "selfplay"):
        parser.error("the command must be tournament or selfplay")
    for word in args.command:
        if word.partition("=")[0] in MANAGED:
            parser.error(f"the command cannot take any of {', '.join(MANAGED)}: it is run in shards")
    if any((args.out / name).exists() for name in ("run.json", "results.json")):
        parser.error(f"{args.out} already holds a run")
    return args


def run(args: argparse.Namespace) -> int:
    # Whatever would stop the merge should show before hours of play, not after.
    subprocess.run([args.oudler, "--version"], stdout=subprocess.DEVNULL, check=False)
    args.out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="shards-", dir=args.out)))
        cluster = args.scheduler or stack.enter_context(
            dask.LocalCluster(
                n_workers=args.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            )
        )
        client = stack.enter_context(dask.Client(cluster))
        client.wait_for_workers(1)
        count = args.shards or SHARDS_PER_THREAD * max(sum(client.nthreads().values()), 1)
        shards = play_shards(client, [args.oudler, *args.command], count, scratch)
        flags = ["--json"] if "--json" in args.command else []
        merge = [args.oudler, "merge", "--out", str(args.out), *flags, "--", *shards]
        return subprocess.run(merge, check=False).returncode


def main() -> int:
    try:
        return run(arguments())
    except (OSError, RuntimeError, distributed.KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

"""Play a tournament, self-play or a sweep as shards on Dask, and merge them here.

    python -m oudler.cluster --out night -- tournament tarot4 pimc rule --deals 100k

Workers need the oudler binary and any outside bots, but no shared file system:
bot files and a file of deals travel with the tasks, and finished shards travel
back. Each shard is kept as it arrives, so after any stop the same command goes
on from there.
"""

import argparse
import asyncio
import concurrent.futures
import hashlib
import json
import logging
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import distributed
from dask.system import CPU_COUNT

Files = dict[str, bytes]

# Dask's own annotations are too sparse for strict checking.
dask: Any = distributed

BOT_FILE = re.compile(r"((?:[^:][^:=]*=)?)@(.+)", re.DOTALL)
MANAGED = ("--out", "--shard", "--sprt", "--threads")
COMMANDS = ("tournament", "selfplay", "sweep", "resume")
# The flags that only say how the merged run is shown, with the number of words that each takes.
SHOWING = {"--json": 1, "--details": 1, "--figures": 2}
# A scheduler's workers come and go, so their number at any one time says little about how to cut a run.
SHARDS = 256
SHARDS_PER_LOCAL_WORKER = 16
USAGE_STATUS = 2

# Runs its arguments until its own input closes, as that does however the worker dies.
# It asks before it kills, so that oudler can end its outside bots.
GUARD = """
import os, subprocess, sys, threading, time
try:
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
except OSError as error:
    sys.exit(f"error: {error}")
def watch():
    os.read(0, 1)
    child.terminate()
    time.sleep(5)
    child.kill()
threading.Thread(target=watch, daemon=True).start()
status = child.wait()
sys.exit(status if status >= 0 else 128 - status)
"""


@dataclass(frozen=True)
class Job:
    command: list[str]
    # The text of each @FILE and of a file of deals, by its place in `command`.
    files: dict[int, bytes]


@dataclass(frozen=True)
class Failure:
    cause: str
    worth_retrying: bool = True


def play_shard(oudler: str, job: Job, shard: str, stored: Files) -> Files | Failure:
    """Run on a worker. A shard that is `stored` is resumed."""
    # Dask clears this folder away even if the worker is killed.
    with tempfile.TemporaryDirectory(prefix="oudler-", dir=dask.get_worker().local_directory) as scratch:
        words = list(job.command)
        for place, (prefix, _) in named_files(words).items():
            copy = Path(scratch, str(place))
            copy.write_bytes(job.files[place])
            words[place] = f"{prefix}{copy}"
        out, log = Path(scratch, "shard"), Path(scratch, "log")
        if stored:
            out.mkdir()
            for name, data in stored.items():
                (out / name).write_bytes(data)
            words[1] = str(out)
        else:
            words += ["--shard", shard, "--out", str(out)]
        status = run_while_wanted([oudler, *words, "--threads", "1"], log)
        if status == 0:
            return files_of(out)
        said = log.read_text(errors="replace").partition("error: ")[2].strip() or "it was stopped"
        return Failure(
            f"ended with status {status} on {socket.gethostname()}: {said}", status != USAGE_STATUS
        )


def files_of(folder: Path) -> Files:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def run_while_wanted(words: list[str], log: Path) -> int:
    """Dask cannot stop a task that has begun, so the task watches for itself."""
    worker = dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", GUARD, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        ) as guard,
    ):
        while task.state != "cancelled" and worker.status.name not in ("closing", "closed"):
            with suppress(subprocess.TimeoutExpired):
                return guard.wait(0.2)
    return guard.returncode


def parted(given: list[str]) -> tuple[list[str], list[str]]:
    """The words that play the run, and those that show it. A flag's value is made a word of its own."""
    words = [part for word in given for part in (word.split("=", 1) if word.startswith("--") else [word])]
    playing: list[str] = []
    showing: list[str] = []
    while words:
        count = SHOWING.get(words[0], 1)
        (showing if words[0] in SHOWING else playing).extend(words[:count])
        del words[:count]
    return playing, showing


def named_files(words: list[str]) -> dict[int, tuple[str, Path]]:
    """By its place, each file that `words` name, after what must stand before the path of a copy."""
    files = {}
    for place, (flag, word) in enumerate(pairwise(words), 1):
        if flag in ("--deals-from", "--scoring"):
            files[place] = "", Path(word)
        elif match := BOT_FILE.fullmatch(word):
            files[place] = f"{match[1] or Path(match[2]).stem + '='}@", Path(match[2])
    return files


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


class Shards:
    """The finished shards of one job, in numbered folders. Each appears whole or not at all."""

    def __init__(self, out: Path, job: Job, version: str, count: int | None, default: int) -> None:
        self.out, self.folder = out, out / "shards"
        self.count = count or default
        facts = {
            "command": shlex.join(job.command),
            "bot files' and deals' checksums": [
                hashlib.sha256(text).hexdigest()[:16] for text in job.files.values()
            ],
            "version": version,
            "shard count": self.count,
        }
        path = self.folder / "job.json"
        # The folder is deleted in the end, so it must not be someone else's.
        if not any(self.folder.glob("[0-9]*" if path.exists() else "*")):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_durably(path, json.dumps(facts, indent=2).encode())
            return
        try:
            kept = dict(json.loads(path.read_bytes()))
            self.count = facts["shard count"] = count or int(kept["shard count"])
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise RuntimeError(f"{path} does not say what is in its folder: {error}") from error
        for name, value in facts.items():
            if kept.get(name) != value:
                raise RuntimeError(
                    f"{self.folder} holds shards played with the {name} `{kept.get(name)}`, not `{value}`: "
                    "give the same command, or another --out"
                )

    def parts(self) -> dict[int, Path]:
        return {part: self.folder / str(part) for part in range(1, self.count + 1)}

    def missing(self) -> list[int]:
        return [part for part, folder in self.parts().items() if not folder.is_dir()]

    def keep(self, part: int, files: Files) -> None:
        arriving = Path(tempfile.mkdtemp(prefix="arriving-", dir=self.folder))
        for name, data in files.items():
            write_durably(arriving / Path(name).name, data)
        arriving.rename(self.folder / str(part))

    def merge(self, oudler: str, flags: list[str]) -> None:
        """Merge out of sight and move `run.json` last, so that a merge cut short can be made again."""
        with tempfile.TemporaryDirectory(prefix="merging-", dir=self.folder) as whole:
            words = [oudler, "merge", "--out", whole, *flags, "--", *map(str, self.parts().values())]
            if subprocess.run(words, check=False).returncode != 0:
                raise RuntimeError("the merge failed; to have a shard played again, delete its folder")
            for file in sorted(Path(whole).iterdir(), key=lambda file: file.name == "run.json"):
                file.replace(self.out / file.name)


async def fetch_shard(client: Any, args: argparse.Namespace, job: Job, shard: str) -> Files:
    """Play a shard until it is done or has failed too often. A lost worker is not the shard's failure."""
    failures, stored = 0, files_of(args.earlier / shard.partition("/")[0]) if args.earlier else {}
    while True:
        future = client.submit(play_shard, args.oudler, job, shard, stored, pure=False, priority=failures)
        try:
            outcome: Files | Failure = await future
        except distributed.KilledWorker:
            note(f"shard {shard} keeps losing its workers; playing it again")
            continue
        except concurrent.futures.CancelledError as error:
            raise RuntimeError(
                f"the scheduler was lost or restarted, or it cancelled shard {shard}"
            ) from error
        except OSError as error:
            outcome = Failure(f"failed: {error}")
        finally:
            future.release()
        if not isinstance(outcome, Failure):
            return outcome
        failures += 1
        if failures > args.retries or not outcome.worth_retrying:
            raise RuntimeError(f"shard {shard} {outcome.cause}")
        note(f"shard {shard} {outcome.cause}\nplaying it again: retry {failures} of {args.retries}")


async def connect(args: argparse.Namespace, stack: AsyncExitStack) -> Any:
    cluster = args.scheduler or await stack.enter_async_context(
        dask.LocalCluster(
            n_workers=args.workers,
            threads_per_worker=1,
            host="127.0.0.1",
            # Even with no dashboard Dask serves HTTP, and by default on every interface.
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            # Ctrl-C reaches the workers too, but it is for this process to close them.
            preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"],
            silence_logs=logging.CRITICAL,
            asynchronous=True,
        )
    )
    try:
        client = await dask.Client(cluster, asynchronous=True)
    except (OSError, ValueError) as error:
        raise RuntimeError(f"cannot reach the scheduler: {error}") from error
    stack.push_async_callback(disconnect, client)
    return client


async def disconnect(client: Any) -> None:
    # A client that has lost its scheduler would go on trying to reach it.
    with suppress(OSError):
        await asyncio.wait_for(client.close(), 2)


async def play_shards(args: argparse.Namespace, job: Job, shards: Shards) -> None:
    missing = shards.missing()
    done = shards.count - len(missing)

    async def play(part: int) -> None:
        nonlocal done
        files = await fetch_shard(client, args, job, f"{part}/{shards.count}")
        await asyncio.to_thread(shards.keep, part, files)
        done += 1
        note(f"{done} of {shards.count} shards done")

    async with AsyncExitStack() as stack:
        client = await connect(args, stack)
        if not await client.nthreads():
            note("waiting for a worker to join")
        try:
            async with asyncio.TaskGroup() as group:
                for part in missing:
                    group.create_task(play(part))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None


def natural(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the whole run")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where.add_argument("--workers", type=positive, metavar="N", help="local workers (default: one a core)")
    parser.add_argument(
        "--shards",
        type=positive,
        metavar="N",
        help=f"default: {SHARDS} with a scheduler, or {SHARDS_PER_LOCAL_WORKER} for each local worker",
    )
    parser.add_argument(
        "--keep-shards", action="store_true", help="so that `resume DIR --add BOT` can use them"
    )
    parser.add_argument(
        "--retries", type=natural, default=2, metavar="N", help="for each shard that fails (default: 2)"
    )
    parser.add_argument(
        "--oudler", default="oudler", metavar="PATH", help="the binary, here and on the workers"
    )
    parser.add_argument(
        "command", nargs="+", help="after --: tournament, selfplay, sweep or resume, and its arguments"
    )
    args = parser.parse_args()
    args.workers = args.workers or CPU_COUNT
    if args.command[0] not in COMMANDS:
        parser.error("the command must be tournament, selfplay, sweep or resume")
    args.earlier = Path(*args.command[1:2], "shards") if args.command[0] == "resume" else None
    if args.earlier:
        args.shards = len(list(args.earlier.glob("[0-9]*")))
        if not args.shards:
            parser.error("`resume` must be followed by a run that was played with --keep-shards")
    for word in args.command:
        if word.partition("=")[0] in MANAGED:
            parser.error(f"the command cannot take any of {', '.join(MANAGED)}: it is run in shards")
    merging = (args.out / "shards/job.json").exists()
    if (args.out / "run.json").exists() or ((args.out / "results.json").exists() and not merging):
        parser.error(f"{args.out} already holds a run")
    return args


def run(args: argparse.Namespace) -> None:
    # Whatever would stop the merge should show before hours of play, not after.
    version = subprocess.check_output([args.oudler, "--version"], text=True).strip()
    command, showing = parted(args.command)
    job = Job(command, {place: path.read_bytes() for place, (_, path) in named_files(command).items()})
    default = SHARDS if args.scheduler else SHARDS_PER_LOCAL_WORKER * args.workers
    shards = Shards(args.out, job, version, args.shards, default)

    def kept() -> int:
        return shards.count - len(shards.missing())

    if kept():
        note(f"going on from {kept()} of {shards.count} shards")
    try:
        if shards.missing():
            asyncio.run(play_shards(args, job, shards))
        shards.merge(args.oudler, showing)
    except BaseException:
        if kept():
            note(f"{kept()} of {shards.count} shards are kept in {shards.folder}. The same command goes on.")
        raise
    if not args.keep_shards:
        shutil.rmtree(shards.folder)


def main() -> int:
    # Dask logs a traceback for every lost connection, and what matters of those is reported here.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        run(arguments())
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        note(f"error: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Check that Oudler plays the same on aarch64 Linux, under emulation, and type-check it for macOS and Windows.

It runs on x86-64 Linux, and needs an emulator, a linker, and Rust's standard library for each target:

    apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    rustup target add aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-pc-windows-msvc

Without rustup, install conda-forge's `rust` and `rust-std-TARGET`, and put that `cargo` first on the PATH.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ARM = "aarch64-unknown-linux-gnu"
CHECKED = ("aarch64-apple-darwin", "x86_64-pc-windows-msvc")
LINKER = "aarch64-linux-gnu-gcc"
EMULATOR = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
BOTS = ("rule", "pimc:worlds=8", "ismcts:iterations=64")
DEALS = {"tarot3": 20, "tarot4": 20, "tarot5": 20, "barbu": 16, "barbu-classic": 28}

# What was checked, and whether it held.
Finding = tuple[str, bool]


def output(*words: str | Path) -> str:
    return subprocess.check_output(words, cwd=ROOT, text=True)


def missing(targets: list[str]) -> Iterator[str]:
    yield from (tool for tool in (LINKER, EMULATOR[0]) if ARM in targets and not shutil.which(tool))
    for target in targets:
        if not Path(output("rustc", "--print", "target-libdir", "--target", target).strip()).is_dir():
            yield f"Rust's standard library for {target}"


def build(*flags: str) -> str:
    """Build the command, and return its path."""
    log = output(
        "cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics", *flags
    )
    return str(next(path for line in log.splitlines() if (path := json.loads(line).get("executable"))))


def tournament(oudler: list[str], game: str, out: Path) -> tuple[Any, str]:
    """The results less their timing, and every action at every table."""
    deals = str(DEALS[game])
    results = json.loads(output(*oudler, "tournament", game, *BOTS, "--deals", deals, "--json", "--out", out))
    del results["timing"]
    return results, output(*oudler, "export", out)


def compare() -> Iterator[Finding]:
    os.environ.setdefault("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", LINKER)
    arm, native = [*EMULATOR, build("--target", ARM)], [build()]
    ours, theirs = (json.loads(output(*oudler, "bench", "--json")) for oudler in (native, arm))
    signatures = " and ".join(f"{bench['signature']} ({bench['kernel']})" for bench in (ours, theirs))
    yield f"{ARM}: the signatures are equal, {signatures}", ours["signature"] == theirs["signature"]
    for game in DEALS:
        with tempfile.TemporaryDirectory() as scratch:
            here, there = Path(scratch, "native"), Path(scratch, "arm")
            ours, theirs = tournament(native, game, here), tournament(arm, game, there)
            yield f"{ARM}: a {game} tournament has the same results and actions", ours == theirs
            yield f"{ARM}: the native build reads that run", output(*native, "export", there) == theirs[1]


def check(target: str) -> Iterator[Finding]:
    done = subprocess.run(["cargo", "check", "--locked", "--target", target], cwd=ROOT, check=False)
    yield f"{target}: cargo check", done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    known = [ARM, *CHECKED]
    parser.add_argument("--only", nargs="+", choices=known, default=known, metavar="TARGET")
    targets = parser.parse_args().only
    failed = False
    try:
        if lacking := list(missing(targets)):
            parser.error(f"these are not installed (see --help): {', '.join(lacking)}")
        print(output("rustc", "--version"), end="", flush=True)
        for target in targets:
            for what, held in compare() if target == ARM else check(target):
                print(f"{'ok' if held else 'FAILED':6} {what}", flush=True)
                failed |= not held
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

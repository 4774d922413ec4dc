"""A progress bar for a terminal or a notebook."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

Progress = bool | Callable[[int, int], object] | None

_WIDTH = 24
_REDRAW_SECONDS = 0.2


class _Bar:
    def __init__(self) -> None:
        self.start = self.drawn = time.monotonic()
        self.length = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now - self.drawn < _REDRAW_SECONDS:
            return
        self.drawn, rate, full = now, done / (now - self.start), _WIDTH * done // max(total, 1)
        left = (
            f", {rate:,.0f}/s, {timedelta(seconds=min(round((total - done) / rate), 10**9))} left"
            if done
            else ""
        )
        self.show(f"[{'#' * full:<{_WIDTH}}] {done:,}/{total:,} deals{left}")

    def show(self, line: str) -> None:
        if line or self.length:
            print(f"\r{line:<{self.length}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self.length = len(line)


@contextmanager
def reporter(progress: Progress) -> Iterator[Callable[[int, int], object]]:
    """The function that is told the deals done and the deals in all."""
    if progress is None:
        progress = "ipykernel" in sys.modules or sys.stderr.isatty()
    if callable(progress):
        yield progress
    elif not progress:
        yield lambda done, total: None
    else:
        bar = _Bar()
        try:
            yield bar
        finally:
            bar.show("")

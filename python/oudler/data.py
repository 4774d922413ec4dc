"""Stored deals, and their decisions as arrays to learn from."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Deal

_DEALS_AT_A_TIME = 64
_EVERY_SEAT = 0xFF


class Batch(NamedTuple):
    """Some decisions, a row for each."""

    observation: NDArray[np.uint8]
    """What the seat knew."""
    action_mask: NDArray[np.bool_]
    """Which actions were legal."""
    action: NDArray[np.int64]
    """The index of the one that it took."""
    seat: NDArray[np.int64]
    """The seat's number."""
    score: NDArray[np.float32]
    """Its score at the end of the deal."""
    scores: NDArray[np.float32]
    """Every seat's, by number."""
    deal: NDArray[np.int64]
    """The deal's place in the source, from 0. Each table of a tournament counts as one."""
    hidden: NDArray[np.uint8] | None
    """Every hand, as `Deal.hidden` gives it, if that was asked for."""


def read_deals(path: str | PathLike[str]) -> Iterator[Deal]:
    """Each deal of a stored run's folder, table by table, or of a file of records."""
    return (deal for deal, _ in _core.Source(path, None))


def batches(
    source: str | PathLike[str] | Iterable[Deal],
    size: int = 4096,
    *,
    bot: str | None = None,
    skip_forced: bool = False,
    hidden: bool = False,
) -> Iterator[Batch]:
    """The decisions of some finished deals, in order and `size` at a time, but for a shorter last batch.

    `source` is a stored run's folder, a file of records or any deals, and is read in flat memory. `bot` keeps only
    the decisions of the bot of that name in a stored run. `skip_forced` leaves out those with one legal action.
    """
    if size < 1:
        raise ValueError(f"size must be 1 or more, not {size}")
    if isinstance(source, str | PathLike):
        return _batches(_core.Source(source, bot), size, skip_forced, hidden)
    if bot is not None:
        raise ValueError("only a stored run says which bot had which seat")
    return _batches(((deal.copy(), _EVERY_SEAT) for deal in source), size, skip_forced, hidden)


def _batches(
    seated: Iterator[tuple[Deal, int]], size: int, skip_forced: bool, hidden: bool
) -> Iterator[Batch]:
    waiting: list[Batch] = []
    game, rows = None, 0
    for first in count(0, _DEALS_AT_A_TIME):
        if not (deals := list(islice(seated, _DEALS_AT_A_TIME))):
            break
        game = game or deals[0][0].game
        batch, start = Batch(*_core.tabulate(game, deals, first, skip_forced, hidden)), 0
        while start < len(batch.action):
            end = min(start + size - rows, len(batch.action))
            columns: list[Any] = [None if column is None else column[start:end] for column in batch]
            waiting.append(Batch(*columns))
            rows, start = rows + end - start, end
            if rows == size:
                yield _joined(waiting)
                waiting, rows = [], 0
    if waiting:
        yield _joined(waiting)


def _joined(parts: list[Batch]) -> Batch:
    columns: list[Any] = [
        None if cells[0] is None else np.concatenate(cells) for cells in zip(*parts, strict=True)
    ]
    return Batch(*columns)

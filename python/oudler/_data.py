"""Arrays to learn from: those of an environment's step, and those of stored deals."""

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


class Step(NamedTuple):
    """What a `VectorEnv` shows after a reset or a step, a row for each table. The arrays are yours to keep."""

    observation: NDArray[np.uint8]
    """What the seat to move knows."""
    action_mask: NDArray[np.bool_]
    """Which actions are legal for it."""
    seat: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """A column for each seat: the scores of the deal that has just ended, and otherwise zeros."""
    done: NDArray[np.bool_]
    """Whether the episode has just ended. The row's other arrays then belong to the next one already."""
    hidden: NDArray[np.uint8] | None
    """Every hand, as `Deal.hidden` gives it, if that was asked for."""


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
    return _batches(map(_seated, source), size, skip_forced, hidden)


def _seated(deal: object) -> tuple[Deal, int]:
    if not isinstance(deal, Deal):
        raise TypeError(f"the source must be a path, or hold only Deals, not a {type(deal).__name__}")
    return deal.copy(), _EVERY_SEAT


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

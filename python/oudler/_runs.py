"""Tournaments, self-play and tuning, with the tables, the statistics and the store of the command line."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, NamedTuple, SupportsIndex, TypeVar

from . import _core
from ._batched import Batched
from ._core import Bot, View
from ._progress import Progress, reporter
from ._results import Results, Tuned

Entrant = str | Bot | Batched | Callable[[View, int], str | SupportsIndex]
"""A spec, a built-in bot, a batched policy, or a function of a view and a seed that returns an action."""

_Path = str | PathLike[str]
_Found = TypeVar("_Found", Results, Tuned)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run or a tuning. `results` has what was found until then."""

    def __init__(self, results: Results | Tuned) -> None:
        super().__init__(results)
        self.results = results

    def __str__(self) -> str:
        return str(self.results["summary"])


class _Entry(NamedTuple):
    name: str | None
    bot: object
    batch_size: int | None


def tournament(
    game: str,
    bots: Mapping[str, Entrant] | Iterable[Entrant],
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    contract: str | None = None,
    sprt: tuple[float, float] | None = None,
    shard: str | None = None,
    out: _Path | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Has every pair of `bots` play the same deals from every seat, as `oudler tournament` does.

    `bots` maps names to entrants, or lists them. A function is asked only where there is a choice, always on the
    calling thread, and must answer by its view and its seed alone. An exception in it stops the run and is raised
    here, and its deal is never scored. Ctrl-C raises `Interrupted`.

    `deals` is 1,000 by default, or no limit with `sprt=(e0, e1)`, which stops once the first bot's edge is shown to
    be one of the two. `out` keeps the run in a folder, and `shard="2/8"` plays a part of it. `progress` turns the
    bar on or off, or is a function of the deals done and the deals in all.
    """
    options = locals() | {"bots": _entries(bots)}
    if (count := len(options["bots"])) < 2:
        raise ValueError(f"a tournament takes two bots or more, not {count}: `selfplay` takes one")
    return _work(Results, _core.play, options)


def selfplay(
    game: str,
    bot: Entrant,
    *,
    deals: int = 1000,
    seed: int = 1,
    rules: str | None = None,
    contract: str | None = None,
    name: str | None = None,
    shard: str | None = None,
    out: _Path | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Has `bot` play every seat, as `oudler selfplay` does. The arguments are those of `tournament`."""
    return _work(Results, _core.play, locals() | {"bots": [_entry(name, bot)]})


def resume(
    folder: _Path,
    bots: Mapping[str, Entrant] | Iterable[Entrant] = (),
    *,
    deals: int | None = None,
    allow_changed: bool = False,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Plays the rest of a stored run, or extends it to `deals` in all, as `oudler resume` does.

    A folder cannot hold a function, so `bots` gives those again under their names. Any spec among them must be the
    stored one. Each bot must still decide as it did, unless `allow_changed` is set.
    """
    return _work(Results, _core.resume, locals() | {"bots": _entries(bots)})


def merge(folders: Iterable[_Path], out: _Path) -> Results:
    """Joins the shards of a run, given in any order, into the new folder `out`."""
    return Results(*_core.merge(list(folders), out))


def report(folder: _Path, page: _Path | None = None) -> Results:
    """The results of a stored run, finished or not. `page` is a file to write its HTML report to, with plots."""
    return Results(*_core.report(folder, page))


def tune(
    game: str,
    bot: str | Bot,
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    contract: str | None = None,
    params: Mapping[str, tuple[float, float]] | None = None,
    fit_count: bool = False,
    against: Entrant | None = None,
    play: str | Bot | None = None,
    out: _Path | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Tuned:
    """Fits a built-in bot's thresholds, and measures the result on fresh deals, as `oudler tune` does.

    `params={"exploration": (0.2, 2)}` tunes those numbers within their ranges instead. `against` fits a best reply
    to any entrant, and `play` is the bot that plays the cards while thresholds are tuned. Files are written only if
    `out` names a folder.
    """
    options = locals() | {"params": list(dict(params or {}).items())}
    return _work(Tuned, _core.tune, options | {"against": None if against is None else _entry(None, against)})


def _entries(bots: Mapping[str, Entrant] | Iterable[Entrant]) -> list[_Entry]:
    if isinstance(bots, Mapping):
        return [_entry(name, bot) for name, bot in bots.items()]
    if isinstance(bots, str | set | frozenset):
        raise TypeError(f"the bots must be a list or a dict, not {bots!r}")
    return [_entry(None, bot) for bot in bots]


def _entry(name: str | None, bot: Entrant) -> _Entry:
    if not isinstance(name, str | None):
        raise TypeError(f"a bot's name is a string, not {name!r}")
    if isinstance(bot, str | Bot):
        return _Entry(name, bot, None)
    function: Any = bot.policy if isinstance(bot, Batched) else bot
    if not callable(function):
        raise TypeError(f"an entrant is a spec, a Bot, a Batched policy or a function, not {bot!r}")
    if name is None:
        name = getattr(function, "__name__", type(function).__name__)
    return _Entry(name, bot._choose, bot.batch_size) if isinstance(bot, Batched) else _Entry(name, bot, None)


def _work(
    kind: type[_Found],
    start: Callable[[dict[str, Any]], tuple[list[str] | None, BaseException | None]],
    options: dict[str, Any],
) -> _Found:
    with reporter(options["progress"]) as progress:
        forms, error = start(options | {"progress": progress})
    if forms is None or (error is not None and not isinstance(error, KeyboardInterrupt)):
        raise error or AssertionError("work ends in a result or an exception")
    if error is not None:
        raise Interrupted(kind(*forms)).with_traceback(error.__traceback__) from None
    return kind(*forms)

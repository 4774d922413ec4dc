"""Tournaments, self-play, sweeps and tuning, with the tables, the statistics and the store of the command line."""

import json
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from . import _core
from ._core import Bot, Deal
from ._entrants import Entrant, Entrants, entries, entry, one_or_more
from ._house import Scoring
from ._progress import Progress, reporter
from ._results import Findings, Results, Tuned

_Path = str | PathLike[str]
_Deals = _Path | Iterable[Deal]
_Found = TypeVar("_Found", Results, Tuned)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run or a tuning. `results` has what was found until then."""

    def __init__(self, results: Results | Tuned) -> None:
        super().__init__(results)
        self.results = results

    def __str__(self) -> str:
        return str(self.results["summary"])


def tournament(
    game: str,
    bots: Entrants,
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    scoring: Scoring = None,
    contract: str | None = None,
    sprt: tuple[float, float] | None = None,
    against: Entrant | Entrants = (),
    anchor: str | None = None,
    adjust: bool = False,
    deals_from: _Deals | None = None,
    shard: str | None = None,
    out: _Path | None = None,
    figures: _Path | None = None,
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

    With `against`, each bot meets only those rivals, of which any may be the name of one of `bots`. Ratings are
    relative to the bot named `anchor`. `deals_from` is a file of records, or some deals, to play in place of the
    seed's. `figures` is a folder to write each plot to, as SVG and CSV. `adjust` also gives each edge less the luck
    of the cards. `scoring` is the path of a file of house scoring, or a dict of its values.
    """
    options = locals() | {"bots": entries(bots), "against": one_or_more(against)}
    if (count := len(options["bots"]) + len(options["against"])) < 2:
        raise ValueError(f"a tournament takes two bots or more, not {count}: `selfplay` takes one")
    return _work(Results, _core.play, options)


def selfplay(
    game: str,
    bot: Entrant,
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    scoring: Scoring = None,
    contract: str | None = None,
    name: str | None = None,
    deals_from: _Deals | None = None,
    shard: str | None = None,
    out: _Path | None = None,
    figures: _Path | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Has `bot` play every seat, as `oudler selfplay` does. The arguments are those of `tournament`."""
    return _work(Results, _core.play, locals() | {"bots": [entry(name, bot)]})


def sweep(
    game: str,
    bot: str | Bot,
    params: Mapping[str, str | Iterable[object]],
    *,
    against: Entrant = "rule",
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    scoring: Scoring = None,
    contract: str | None = None,
    deals_from: _Deals | None = None,
    shard: str | None = None,
    out: _Path | None = None,
    figures: _Path | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Has `bot` play `against` one rival at each combination of the values in `params`, as `oudler sweep` does.

    A parameter's values are a list, or text such as `"8..256*2"`. The results have each one's edge and cost under
    `points`. The other arguments are those of `tournament`.
    """
    options = locals() | {"bots": [entry(None, bot)], "against": [entry(None, against)]}
    axes = [(name, it if isinstance(it, str) else list(map(str, it))) for name, it in dict(params).items()]
    return _work(Results, _core.play, options | {"params": axes})


def resume(
    folder: _Path,
    bots: Entrants = (),
    *,
    deals: int | None = None,
    add: Entrant | Entrants = (),
    allow_changed: bool = False,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Plays the rest of a stored run, or extends it to `deals` in all, as `oudler resume` does.

    A folder cannot hold a function, so `bots` gives those again under their names. Any spec among them must be the
    stored one. Each bot must still decide as it did, unless `allow_changed` is set.

    `add` enters more bots, and plays only their pairs.
    """
    return _work(Results, _core.resume, locals() | {"bots": entries(bots), "add": one_or_more(add)})


def undo_add(folder: _Path) -> Results:
    """Takes the bots that were added last out of a stored run, with their tables, and gives the results of the rest."""
    return Results(*_core.undo_add(folder))


def merge(folders: Iterable[_Path], out: _Path) -> Results:
    """Joins the shards of a run, given in any order, into the new folder `out`."""
    return Results(*_core.merge(list(folders), out))


def report(
    folder: _Path,
    page: _Path | None = None,
    *,
    figures: _Path | None = None,
    anchor: str | None = None,
    adjust: bool = False,
) -> Results:
    """The results of a stored run, finished or not. `page` is a file to write its HTML report to, with plots.

    `figures`, `anchor` and `adjust` are as in `tournament`.
    """
    return Results(*_core.report(locals()))


def compare(
    folder: _Path, bots: tuple[str, str] | None = None, *, deal: int | None = None, seat: int | None = None
) -> Findings:
    """Two tables of a stored run's deal side by side, as `oudler compare` shows them.

    Each of the `bots` has `seat` alone at one. By default those are the run's only two bots, the deal of their largest
    swing, and the seat in which they differ most. `records` has the two deals.
    """
    return Findings(*_core.compare(locals()))


def bidding(
    game: str,
    bot: str | Bot = "rule",
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    scoring: Scoring = None,
    against: Entrant | None = None,
    play: str | Bot | None = None,
    threads: int | None = None,
    bot_timeout: float | None = None,
    progress: Progress = None,
) -> Findings:
    """A bot's count and thresholds, and what each band of hands gains over a pass, as `oudler bidding` prints them."""
    options = locals() | {"against": None if against is None else entry(None, against)}
    with reporter(progress) as tell:
        return Findings(*_core.bidding(options | {"progress": tell}))


def tune(
    game: str,
    bot: str | Bot,
    *,
    deals: int | None = None,
    seed: int = 1,
    rules: str | None = None,
    scoring: Scoring = None,
    contract: str | None = None,
    params: Mapping[str, tuple[float, float]] | None = None,
    fit_count: bool = False,
    against: Entrant | None = None,
    play: str | Bot | None = None,
    out: _Path | None = None,
    figures: _Path | None = None,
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
    return _work(Tuned, _core.tune, options | {"against": None if against is None else entry(None, against)})


def _records(deals: _Deals | None) -> bytes | None:
    if isinstance(deals, str | PathLike):
        return Path(deals).read_bytes()
    return None if deals is None else "\n".join(map(_record, deals)).encode()


def _record(deal: object) -> str:
    if not isinstance(deal, Deal):
        raise TypeError(f"deals_from must be a path, or hold only Deals, not a {type(deal).__name__}")
    return json.dumps(deal.start().record())


def _work(
    kind: type[_Found],
    start: Callable[[dict[str, Any]], tuple[list[str] | None, BaseException | None]],
    options: dict[str, Any],
) -> _Found:
    with reporter(options["progress"]) as progress:
        forms, error = start(
            options | {"progress": progress, "deals_from": _records(options.get("deals_from"))}
        )
    if forms is None or (error is not None and not isinstance(error, KeyboardInterrupt)):
        raise error or AssertionError("work ends in a result or an exception")
    if error is not None:
        raise Interrupted(kind(*forms)).with_traceback(error.__traceback__) from None
    return kind(*forms)

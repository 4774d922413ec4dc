"""The bots of a run, as the compiled half takes them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from ._batched import Batched
from ._core import Bot, View

_Plain = str | Bot | Batched | Callable[[View, int], str | SupportsIndex]


@dataclass(frozen=True)
class Mix:
    """An entrant that gives each stage of a deal to another, as the spec `mix` does, but functions too."""

    bid: _Plain = "rule"
    prepare: _Plain = "rule"
    play: _Plain = "rule"


Entrant = _Plain | Mix
"""A spec, a built-in bot, a batched policy, a function of a view and a seed that returns an action, or a mix."""

Entrants = Mapping[str, Entrant] | Iterable[Entrant]


class Entry(NamedTuple):
    name: str | None
    bot: object
    batch_size: int | None


def entries(bots: Entrants) -> list[Entry]:
    if isinstance(bots, Mapping):
        return [entry(name, bot) for name, bot in bots.items()]
    if isinstance(bots, str | set | frozenset):
        raise TypeError(f"the bots must be a list or a dict, not {bots!r}")
    return [entry(None, bot) for bot in bots]


def entry(name: str | None, bot: Entrant) -> Entry:
    if not isinstance(name, str | None):
        raise TypeError(f"a bot's name is a string, not {name!r}")
    if isinstance(bot, str | Bot):
        return Entry(name, bot, None)
    if isinstance(bot, Mix):
        return Entry(name, entries([bot.bid, bot.prepare, bot.play]), None)
    function: Any = bot.policy if isinstance(bot, Batched) else bot
    if not callable(function):
        raise TypeError(f"an entrant is a spec, a Bot, a Batched policy, a Mix or a function, not {bot!r}")
    if name is None:
        name = getattr(function, "__name__", type(function).__name__)
    return Entry(name, bot._choose, bot.batch_size) if isinstance(bot, Batched) else Entry(name, bot, None)


def one_or_more(bots: Entrant | Entrants) -> list[Entry]:
    return [entry(None, bots)] if isinstance(bots, str) or not isinstance(bots, Iterable) else entries(bots)

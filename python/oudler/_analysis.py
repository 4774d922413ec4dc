"""What each action is worth, and which decisions of a deal were costly."""

from collections.abc import Iterable
from typing import NamedTuple

from . import _core
from ._core import Bot, Deal, View
from ._house import Scoring
from ._results import Findings


class ActionValue(NamedTuple):
    """What `Bot.search` found for an action: the seat's score for the deal, over so many simulations."""

    value: float | None
    visits: int


def analyze(
    position: View | Deal,
    *,
    bot: str | Bot = "net",
    worlds: int | None = None,
    seed: int = 1,
    lang: str = "en",
) -> Findings:
    """Rates every action of a view, best first, and says where its unseen key cards probably lie.

    A deal stands for the view of its seat to move. Every seat is taken to bid and play as `bot`, and each action
    is tried in `worlds` deals of the unseen cards, which are 512 with a network and 4,000 without. The findings
    print in `lang`, which is "en" or "fr".
    """
    view = position.view() if isinstance(position, Deal) else position
    return Findings(*_core.analyze_view(view, locals()))


def analyze_hand(
    game: str,
    hand: str | Iterable[str],
    *,
    after: str | Iterable[str] | None = None,
    chien: str | Iterable[str] | None = None,
    contract: str | None = None,
    call: str | None = None,
    seat: int | None = None,
    rules: str | None = None,
    scoring: Scoring = None,
    lang: str = "en",
    bot: str | Bot = "net",
    worlds: int | None = None,
    seed: int = 1,
) -> Findings:
    """Rates what to do with a dealt hand, as `oudler analyze --hand` does, and takes that command's options."""
    after, chien = (None if words is None else _text(words) for words in (after, chien))
    return Findings(*_core.analyze_hand(locals() | {"hand": _text(hand)}))


def review(
    deal: Deal,
    seat: int | None = None,
    *,
    bot: str | Bot = "net",
    worlds: int | None = None,
    seed: int = 1,
    lang: str = "en",
) -> Findings:
    """Lists the costliest decisions of a deal, of one seat or of all. Each is judged by what its seat could see."""
    return Findings(*_core.review(deal, locals()))


def _text(words: str | Iterable[str]) -> str:
    return words if isinstance(words, str) else ", ".join(words)

"""French Tarot and Barbu: the engine, the bots, tournaments and environments for learning.

>>> import oudler
>>> deal, bot = oudler.Deal("tarot4", seed=1), oudler.Bot("rule", "tarot4")
>>> while deal.to_move is not None:
...     deal.play(bot.act(deal.view()))
>>> sum(deal.scores)
0

`oudler.pettingzoo` and `oudler.gymnasium` have the environments of those two libraries.
"""

from ._analysis import ActionValue, analyze, analyze_hand, review
from ._batched import Batched
from ._core import (
    GAMES,
    Bot,
    BotError,
    Deal,
    Field,
    IllegalAction,
    Layout,
    StoreError,
    VectorEnv,
    View,
    __version__,
    bots,
    rollout,
)
from ._data import Batch, Step, batches, read_deals
from ._entrants import Mix
from ._results import Estimate, Findings, Results, Tuned
from ._runs import (
    Interrupted,
    bidding,
    compare,
    merge,
    report,
    resume,
    selfplay,
    sweep,
    tournament,
    tune,
    undo_add,
)

__all__ = [
    "GAMES",
    "ActionValue",
    "Batch",
    "Batched",
    "Bot",
    "BotError",
    "Deal",
    "Estimate",
    "Field",
    "Findings",
    "IllegalAction",
    "Interrupted",
    "Layout",
    "Mix",
    "Results",
    "Step",
    "StoreError",
    "Tuned",
    "VectorEnv",
    "View",
    "__version__",
    "analyze",
    "analyze_hand",
    "batches",
    "bidding",
    "bots",
    "compare",
    "merge",
    "read_deals",
    "report",
    "resume",
    "review",
    "rollout",
    "selfplay",
    "sweep",
    "tournament",
    "tune",
    "undo_add",
]

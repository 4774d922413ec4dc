"""One seat against built-in bots, as an environment of Gymnasium. It needs `pip install 'oudler[gymnasium]'`.

To import this module registers `oudler/tarot4-v1` and the like with `gymnasium.make`.
"""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._core import GAMES, Bot, Deal, IllegalAction, View
from ._episodes import RENDER_MODES, Episodes
from ._house import Scoring

Opponents = str | Bot | Callable[[View, int], str | SupportsIndex]

_ID = "oudler/{}-v1"
_SEAT = 0
_MOST_ILLEGAL = 1000


class Env(gymnasium.Env[NDArray[np.uint8], str | SupportsIndex]):
    """Seat 0 of a table where `opponents` has the other seats, and the dealer is drawn for each episode.

    `opponents` is a built-in bot, or a function of a view and a seed. `skip_forced` plays an only legal action
    without asking. An episode is a deal, or in Barbu a whole game unless `contract` is imposed. The rewards are the seat's scores.
    An action is an index into `action_names`, and the legal ones are in `info["action_mask"]` and `action_masks()`.

    Gymnasium expects every action to be accepted. So an illegal one only warns, changes nothing, and puts its rule in
    `info["illegal"]`. A thousand in a row truncate the episode. With `strict` the first raises `IllegalAction`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium reads it off the class)

    def __init__(
        self,
        game: str,
        opponents: Opponents = "rule",
        *,
        rules: str | None = None,
        contract: str | None = None,
        scoring: Scoring = None,
        skip_forced: bool = False,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._table = Episodes(game, rules, contract, scoring, render_mode)
        self._opponents = opponents if callable(opponents) else Bot(opponents, game, rules).act
        self._skips_forced, self._strict, self._unpaid, self._illegal = skip_forced, strict, 0, 0
        self.layout, self.render_mode = self._table.layout, render_mode
        self.action_names = self.layout.action_names
        self.observation_space = self._table.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))

    @property
    def view(self) -> View:
        """What the seat knows now."""
        return self._table.deal.view(_SEAT)

    @property
    def deal(self) -> Deal:
        """A copy of the current deal, with every hand."""
        return self._table.deal.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal now."""
        return self.view.action_mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Starts an episode, and plays on to the seat's first turn. `options={"deal": deal}` starts from that deal."""
        super().reset(seed=seed)
        while True:
            self._table.start(self.np_random, options)
            self._unpaid = self._play_the_others()
            if self._table.deal.to_move is not None:
                return self.view.observation, self._info()
            if options and "deal" in options:
                raise ValueError(f"the deal leaves seat {_SEAT} nothing to decide")

    def step(
        self, action: str | SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """Takes the seat's action, and plays on to its next turn."""
        if self._table.deal.to_move is None:
            raise RuntimeError("the episode is over: call reset() first")
        try:
            score = self._table.play(action)[_SEAT]
        except IllegalAction as error:
            if self._strict:
                raise
            warnings.warn("an illegal action was ignored: choose by the action mask", stacklevel=2)
            self._illegal += 1
            is_stuck = self._illegal >= _MOST_ILLEGAL
            return self.view.observation, 0.0, False, is_stuck, self._info() | {"illegal": error.rule}
        reward, self._unpaid = self._unpaid + score + self._play_the_others(), 0
        return self.view.observation, float(reward), self._table.deal.to_move is None, False, self._info()

    def render(self) -> Any:
        """What the seat sees, as text. It is printed instead if `render_mode` is "human"."""
        return self._table.render(self.view)

    def _play_the_others(self) -> int:
        score, self._illegal = 0, 0
        while (seat := self._table.deal.to_move) is not None:
            view = self._table.deal.view()
            if len(view.legal) == 1 and (seat != _SEAT or self._skips_forced):
                score += self._table.play(view.legal[0])[_SEAT]
            elif seat != _SEAT:
                score += self._play_for_an_opponent(view)
            else:
                break
        if self.render_mode == "human":
            self.render()
        return score

    def _play_for_an_opponent(self, view: View) -> int:
        return self._table.play(self._opponents(view, int(self.np_random.integers(2**53))))[_SEAT]

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}


def env(game: str, opponents: Opponents = "rule", **options: Any) -> Env:
    """The environment of `game`, with no wrapper. The options are those of `Env`."""
    made = Env(game, opponents, **options)
    made.spec = replace(
        gymnasium.spec(_ID.format(made.layout.game)), kwargs={"game": game, "opponents": opponents} | options
    )
    return made


for _game in GAMES:
    gymnasium.register(_ID.format(_game), f"{__name__}:Env", kwargs={"game": _game})

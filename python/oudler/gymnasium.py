"""One seat against built-in bots, as an environment of Gymnasium. It needs `pip install 'oudler[gymnasium]'`.

To import this module registers `oudler/tarot4-v1` and the like with `gymnasium.make`.
"""

import warnings
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._core import GAMES, Bot, Deal, IllegalAction, Layout, View
from ._episodes import RENDER_MODES, Episodes

_SEAT = 0


class Env(gymnasium.Env[NDArray[np.uint8], str | SupportsIndex]):
    """Seat 0 of a table where `opponents` has the other seats, and the dealer is drawn for each episode.

    An episode is a deal, or in Barbu a whole game unless `contract` is imposed. The rewards are the seat's scores.
    An action is an index into `action_names`, and the legal ones are in `info["action_mask"]` and `action_masks()`.

    Gymnasium expects every action to be accepted. So an illegal one only warns, changes nothing, and puts its rule in
    `info["illegal"]`. With `strict` it raises `IllegalAction`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium reads it off the class)

    def __init__(
        self,
        game: str,
        opponents: str | Bot = "rule",
        *,
        rules: str | None = None,
        contract: str | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._table, self._opponents = (
            Episodes(game, rules, contract, render_mode),
            Bot(opponents, game, rules),
        )
        self._strict, self._unpaid = strict, 0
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
        self._table.start(self.np_random, options)
        self._unpaid = self._play_the_others()
        if self._table.deal.to_move is None:
            raise ValueError(f"the deal ends before seat {_SEAT} has a turn")
        return self.view.observation, self._info()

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
            return self.view.observation, 0.0, False, False, self._info() | {"illegal": error.rule}
        reward, self._unpaid = self._unpaid + score + self._play_the_others(), 0
        return self.view.observation, float(reward), self._table.deal.to_move is None, False, self._info()

    def render(self) -> Any:
        """What the seat sees, as text. It is printed instead if `render_mode` is "human"."""
        return self._table.render(self.view)

    def _play_the_others(self) -> int:
        score = 0
        while self._table.deal.to_move not in (None, _SEAT):
            action = self._opponents.act(self._table.deal.view(), int(self.np_random.integers(2**53)))
            score += self._table.play(action)[_SEAT]
        if self.render_mode == "human":
            self.render()
        return score

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view(np.int8)}


def env(game: str, opponents: str | Bot = "rule", **options: Any) -> Env:
    """The environment of `game`, with no wrapper. The options are those of `Env`."""
    made = gymnasium.make(_id(Layout(game)), opponents=opponents, **options).unwrapped
    assert isinstance(made, Env)
    return made


def _id(layout: Layout) -> str:
    return f"oudler/{layout.game}-v{layout.version}"


for _game in GAMES:
    gymnasium.register(_id(Layout(_game)), f"{__name__}:Env", kwargs={"game": _game})

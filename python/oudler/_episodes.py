"""What the PettingZoo and the Gymnasium environments share."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from ._core import Deal, Layout
from ._house import Scoring

RENDER_MODES = ["ansi", "human"]


class Episodes:
    """A table that plays one episode after another: a deal, or in Barbu a whole game unless a contract is imposed."""

    def __init__(
        self, game: str, rules: str | None, contract: str | None, scoring: Scoring, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        example = Deal(game, rules=rules, contract=contract, scoring=scoring)
        self.game, self.rules, self.contract = example.game, example.rules, contract
        self.scoring = example.scoring
        self.layout, self.render_mode = Layout(game), render_mode
        self._deal: Deal | None = None

    @property
    def deal(self) -> Deal:
        if self._deal is None:
            raise RuntimeError("the table has no deal: call reset() first")
        return self._deal

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, self.layout.high, dtype=np.uint8)

    def start(self, random: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        """Takes `options["deal"]`, or else deals from a random seat until a deal is not void."""
        if (given := (options or {}).get("deal")) is not None:
            if not isinstance(given, Deal) or (given.game, given.rules) != (self.game, self.rules):
                raise ValueError(f"the deal must be one of {self.game} by this table's rules, not {given!r}")
            if given.to_move is None:
                raise ValueError("the deal is over")
            self._deal = given.copy()
            return
        while True:
            seed, sample = int(random.integers(2**63)), int(random.integers(self.layout.seats))
            self._deal = Deal(
                self.game, seed, sample=sample, rules=self.rules, contract=self.contract, scoring=self.scoring
            )
            if self._deal.to_move is not None:
                return

    def play(self, action: str | SupportsIndex) -> list[int]:
        """Takes an action, and gives what each seat scored by it. A whole game moves on to its next deal."""
        self.deal.play(action)
        if (scores := self.deal.scores) is None:
            return [0] * self.layout.seats
        self._deal = self.deal.next() or self.deal
        return scores

    def render(self, subject: object) -> str | None:
        if self.render_mode == "human":
            print(subject)
        return str(subject) if self.render_mode != "human" else None

"""A policy that answers for many positions at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LARGEST = 1024
# A decision's seed is uniform below this.
_SEEDS = 2.0**53


@dataclass(frozen=True)
class Batched:
    """An entrant whose `policy(observations, masks)` gets arrays with a row for each of up to `batch_size` views.

    It returns an index into `Layout.action_names` for each row, or a row of logits for each, as an array or a
    tensor. Of logits the best legal one is played. With a `temperature` above 0 the action is drawn from their
    softmax instead, by the decision's own seed, so that a run can be repeated. A row's answer must not depend on
    the other rows.
    """

    policy: Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]
    batch_size: int = _LARGEST
    temperature: float = 0.0

    def __post_init__(self) -> None:
        if not callable(self.policy):
            raise TypeError(f"the policy must be a function of observations and masks, not {self.policy!r}")
        if not isinstance(self.batch_size, int | np.integer) or self.batch_size not in range(1, _LARGEST + 1):
            raise ValueError(f"batch_size must be from 1 to {_LARGEST}, not {self.batch_size!r}")
        if not 0 <= self.temperature < np.inf:
            raise ValueError(f"temperature must be 0 or more, not {self.temperature}")

    def _choose(
        self, observations: NDArray[np.uint8], masks: NDArray[np.bool_], seeds: NDArray[np.uint64]
    ) -> Any:
        answer = self.policy(observations, masks.copy())
        if isinstance(answer, tuple):
            raise TypeError("the policy must return one array, of indices or of logits, and not a tuple")
        answer = np.asarray(answer.detach().cpu() if hasattr(answer, "detach") else answer)
        if answer.ndim != 2:
            return answer
        if answer.shape != masks.shape:
            raise ValueError(f"the logits must have the shape {masks.shape}, not {answer.shape}")
        logits = np.where(masks, answer, -np.inf)
        best = logits.max(1, keepdims=True)
        if not np.isfinite(best).all():
            raise ValueError("a legal action's logit is NaN or infinite, or all of them are -inf")
        if self.temperature == 0:
            return logits.argmax(1)
        sums = np.exp((logits.astype(np.float64) - best) / self.temperature).cumsum(1)
        return (sums > sums[:, -1:] * (seeds[:, None] / _SEEDS)).argmax(1)

"""What each task minimises. A loss takes a part's answers, their batch, and the `[loss]` settings."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor

from .model import Batch

RANKS = 14
"""The cards that a suit of the belief has room for."""


def policy(answers: Tensor, batch: Batch, settings: Mapping[str, float]) -> Tensor:
    """The squared error in what each candidate gains on the others, counted most for those that are nearly chosen.

    With the softmax as its weights this is the policy gradient over all actions, with a bonus for entropy.
    """

    def total(values: Tensor) -> Tensor:
        """For each candidate, the sum over those of its position."""
        return torch.zeros_like(batch.stakes).index_add(0, batch.owners, values)[batch.owners]

    gains = answers[:, 0]
    with torch.no_grad():
        top = torch.zeros_like(batch.stakes).scatter_reduce(
            0, batch.owners, gains, "amax", include_self=False
        )
        odds = ((gains - top[batch.owners]) / settings["temperature"]).exp() + settings["floor"]
        weights = odds / total(odds)
    errors = gains - batch.targets[:, 0]
    # Only differences matter, so a light pull keeps the gains near zero, where 8 bits serve them best.
    squares = (errors - total(weights * errors)).square() + 0.01 * total(weights * gains).square()
    return (squares * weights * batch.stakes[batch.owners]).sum() / batch.stakes.sum()


def value(answers: Tensor, batch: Batch, settings: Mapping[str, float]) -> Tensor:
    """The squared error, and that of the difference within each pair of deals, which is what a choice rests on."""
    errors = torch.unflatten(answers - batch.targets, 0, (-1, 2))
    squares = errors.square().mean(1) + settings["difference"] * (errors[:, 0] - errors[:, 1]).square()
    return (squares.sum(1) * batch.stakes[::2]).sum() / batch.stakes[::2].sum()


def belief(answers: Tensor, batch: Batch, settings: Mapping[str, float]) -> Tensor:
    """The log loss of each open card's holder, among those that the rules allow."""
    logits, targets = (torch.unflatten(rows, 1, (-1, RANKS)) for rows in (answers, batch.targets))
    chances = logits.masked_fill(targets < 0, -1e4).log_softmax(1)
    truth = targets.clamp(min=0)
    return -(chances * truth).sum() / truth.sum().clamp(min=1)


LOSSES: dict[str, Callable[[Tensor, Batch, Mapping[str, float]], Tensor]] = {
    "policy": policy,
    "value": value,
    "belief": belief,
}

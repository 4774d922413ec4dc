"""The optimiser, SOAP: Adam, run in the eigenvectors of the covariances of each matrix's gradient.

The inputs are many flags that mostly say the same, which plain Adam is slow to tell apart.
"""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM, MEMORY = 0.9, 0.99
REFRESH = 32
"""The steps between two updates of the eigenvectors."""


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is not None:
                    weights.mul_(1 - group["lr"] * group["decay"] * (weights.dim() == 2))
                    weights.add_(_direction(self.state[weights], weights.grad), alpha=-group["lr"])


def _direction(state: dict[str, Any], gradient: Tensor) -> Tensor:
    if not state:
        sides = [torch.eye(size, device=gradient.device) for size in gradient.shape if gradient.dim() == 2]
        state |= {"steps": 0, "mean": torch.zeros_like(gradient), "square": torch.zeros_like(gradient)}
        state |= {"bases": sides, "covariances": [1e-12 * side for side in sides]}
    state["steps"] = steps = state["steps"] + 1
    if not state["bases"]:
        return _adam(state, gradient)
    left, right = state["bases"]
    direction = left @ _adam(state, left.T @ gradient @ right) @ right.T
    if steps < REFRESH or steps % 2 == 0:
        state["covariances"][0].addmm_(gradient, gradient.T, beta=MEMORY)
        state["covariances"][1].addmm_(gradient.T, gradient, beta=MEMORY)
    if steps % (4 if steps < REFRESH else REFRESH) == 0:
        _turn(state)
    return direction  # type: ignore[no-any-return]


def _adam(state: dict[str, Any], gradient: Tensor) -> Tensor:
    mean: Tensor = state["mean"].lerp_(gradient, 1 - MOMENTUM)
    square: Tensor = state["square"].mul_(MEMORY).addcmul_(gradient, gradient, value=1 - MEMORY)
    correction: float = (1 - MEMORY ** state["steps"]) ** 0.5 / (1 - MOMENTUM ** state["steps"])
    return mean.div(square.sqrt().add_(1e-10)).mul_(correction)


def _turn(state: dict[str, Any]) -> None:
    """Takes each basis a step of the power method toward the eigenvectors, and carries Adam's moments along."""
    turns = []
    for side, (basis, covariance) in enumerate(zip(state["bases"], state["covariances"], strict=True)):
        stretched = covariance @ basis / covariance.trace().clamp(min=1e-30) + 1e-7 * basis
        order = (basis * stretched).sum(0).argsort(descending=True)
        state["bases"][side] = torch.linalg.qr(stretched[:, order]).Q
        turns.append(basis.T @ state["bases"][side])
    state["mean"] = turns[0].T @ state["mean"] @ turns[1]
    state["square"] = turns[0].square().T @ state["square"] @ turns[1].square()

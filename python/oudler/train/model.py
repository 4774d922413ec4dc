"""The network in PyTorch, and its file. Rust runs the same layers in 8 bits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise, repeat, takewhile
from typing import Any, Self

import safetensors.torch
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from .. import _core

ONE = 32
"""The byte that stands for 1, in an input or an activation."""
LARGEST = 127
STACKS = ("suits", "trunk", "head")

Sizes = Mapping[str, Mapping[str, list[int]]]
"""For each part and each of its stacks, the widths of the hidden layers."""


@dataclass(frozen=True)
class Shape:
    """What Rust fixes of a part: its task, and the widths of its rows."""

    name: str
    task: str
    position: int
    suits: int
    suit: int
    candidate: int
    outputs: int


@dataclass(frozen=True)
class Batch:
    """Labelled positions for one part. Each has `Shape.suits` rows of `suits`, and any number of `candidates`."""

    positions: Tensor
    suits: Tensor
    candidates: Tensor
    owners: Tensor
    """For each candidate, the row of its position."""
    candidate_suits: Tensor
    """For each candidate, the row of its suit, or -1."""
    targets: Tensor
    stakes: Tensor
    """For each position, the points that ride on it."""

    @classmethod
    def of(cls, arrays: Mapping[str, NDArray[Any]], device: torch.device) -> Self:
        tensors = {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
        owners, suits = tensors["links"].long().T.contiguous()
        rows = [tensors[name] for name in ("positions", "suits", "candidates")]
        return cls(rows[0], rows[1], rows[2], owners, suits, tensors["targets"], tensors["stakes"][:, 0])


def clipped(sums: Tensor) -> Tensor:
    return nn.functional.hardtanh(sums, 0, LARGEST / ONE)


class Stack(nn.Module):
    """Dense layers over rows, the first of which also reads the context of each row's position."""

    def __init__(self, context: int, row: int, widths: list[int]) -> None:
        super().__init__()
        self.context = nn.Linear(context, widths[0])
        self.first = nn.Linear(row, widths[0], bias=False)
        self.rest = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(widths))

    def forward(self, contexts: Tensor, rows: Tensor, owners: Tensor | None = None) -> Tensor:
        """The last layer's sums. Without `owners`, each context has as many rows as the next."""
        shared, sums = self.context(contexts), self.first(rows)
        if owners is None:
            sums = (sums.unflatten(0, (len(contexts), -1)) + shared[:, None]).flatten(0, 1)
        else:
            sums = sums + shared.index_select(0, owners)
        for layer in self.rest:
            sums = layer(clipped(sums))
        return sums  # type: ignore[no-any-return]

    def layers(self) -> Iterator[tuple[list[Tensor], Tensor]]:
        """Each layer's weights, in the pieces that its file has side by side, and its bias."""
        yield [self.context.weight, self.first.weight], self.context.bias
        yield from (([layer.weight], layer.bias) for layer in self.rest if isinstance(layer, nn.Linear))


class Part(nn.Module):
    """Reads each suit, then the position with the sum of its suits, and last each candidate with its own suit."""

    def __init__(self, shape: Shape, sizes: Mapping[str, list[int]]) -> None:
        super().__init__()
        self.shape = shape
        suits, trunk, head = (sizes[stack] for stack in STACKS)
        self.suits = Stack(shape.position, shape.suit, suits)
        self.trunk = Stack(shape.position, suits[-1], trunk)
        self.head = Stack(trunk[-1], suits[-1] + shape.candidate, [*head, shape.outputs])

    def forward(self, batch: Batch) -> Tensor:
        """A row of answers for each candidate."""
        positions, suits, candidates = (
            rows.float().mul_(1 / ONE) for rows in (batch.positions, batch.suits, batch.candidates)
        )
        suits = clipped(self.suits(positions, suits))
        pooled = clipped(suits.unflatten(0, (-1, self.shape.suits)).sum(1))
        trunk = clipped(self.trunk(positions, pooled))
        links = batch.candidate_suits
        own = suits.index_select(0, links.clamp(min=0)) * (links >= 0)[:, None]
        answers: Tensor = self.head(trunk, torch.cat([own, candidates.to(own.dtype)], 1), batch.owners)
        return answers.float()


class Network(nn.Module):
    """All the parts that play one game."""

    def __init__(self, game: str, sizes: Sizes) -> None:
        super().__init__()
        metadata, shapes, _ = _core.networks(game)
        self.metadata = dict(metadata)
        self.parts = [Part(Shape(**shape), sizes[shape["name"]]) for shape in shapes]
        for part in self.parts:
            self.add_module(part.shape.name, part)

    def layers(self) -> Iterator[tuple[str, list[Tensor], Tensor]]:
        for part in self.parts:
            for name in STACKS:
                for depth, (weights, bias) in enumerate(getattr(part, name).layers()):
                    yield f"{part.shape.name}.{name}.{depth}", weights, bias

    @torch.no_grad()
    def save(self, dithered: bool = False) -> bytes:
        """Its file, in which each output's weights are rounded to 8 bits on a scale of their own.

        If it is `dithered`, each is rounded up or down by lot, and so is right on average.
        """
        tensors = {}
        for name, weights, bias in self.layers():
            weight = torch.cat(weights, 1)
            scale = weight.abs().amax(1).clamp(min=1e-12) / LARGEST
            steps = weight / scale[:, None] + (torch.rand_like(weight) - 0.5 if dithered else 0)
            tensors[f"{name}.weight"] = steps.round().clamp(-LARGEST, LARGEST).to(torch.int8)
            tensors[f"{name}.scale"], tensors[f"{name}.bias"] = scale, bias
        return safetensors.torch.save(tensors, self.metadata)

    @classmethod
    @torch.no_grad()
    def load(cls, game: str, file: bytes, sizes: Sizes | None = None) -> Self:
        """The network of a file, which may be for another game of the same family.

        A layer that `sizes` has wider gains new units. Nothing reads them yet, so the answers stay the same.
        """
        tensors = safetensors.torch.load(file)

        def widths(part: str, stack: str) -> list[int]:
            names = takewhile(tensors.__contains__, (f"{part}.{stack}.{depth}.bias" for depth in count()))
            own = [len(tensors[name]) for name in names][: -1 if stack == "head" else None]
            return list(map(max, own, [*(sizes[part][stack] if sizes else []), *repeat(0, len(own))]))

        parts = [shape["name"] for shape in _core.networks(game)[1]]
        network = cls(game, {part: {stack: widths(part, stack) for stack in STACKS} for part in parts})
        for part in network.parts:
            name, shape = part.shape.name, part.shape
            suits, trunk = (
                len(tensors[f"{name}.{it}.{len(getattr(part, it).rest)}.bias"]) for it in STACKS[:2]
            )
            # The file's first layers read these inputs in turn, and so do the pieces of the new ones.
            head = part.head.first.weight.split(
                [part.head.first.in_features - shape.candidate, shape.candidate], 1
            )
            firsts = {
                "suits": ([shape.position, shape.suit], [part.suits.context.weight, part.suits.first.weight]),
                "trunk": ([shape.position, suits], [part.trunk.context.weight, part.trunk.first.weight]),
                "head": ([trunk, suits, shape.candidate], [part.head.context.weight, *head]),
            }
            for stack in STACKS:
                for depth, (weights, bias) in enumerate(getattr(part, stack).layers()):
                    layer = f"{name}.{stack}.{depth}"
                    whole = tensors[f"{layer}.weight"] * tensors[f"{layer}.scale"][:, None]
                    inputs, weights = ([whole.shape[1]], weights) if depth else firsts[stack]
                    for weight, piece in zip(weights, whole.split(inputs, 1), strict=True):
                        weight[: len(piece)] = nn.functional.pad(piece, (0, weight.shape[1] - piece.shape[1]))
                    bias[: len(whole)] = tensors[f"{layer}.bias"]
        return network

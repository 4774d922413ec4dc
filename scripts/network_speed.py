#!/usr/bin/env python3
"""Times each shipped network's choice of a card, in Rust and in PyTorch, on one thread. It needs a quiet machine."""

import json
import subprocess
import timeit

import torch

import oudler
from oudler import _core
from oudler.train import config
from oudler.train.model import Batch, Network, Part

BATCHES = [64, 256, 1024]


def first(count: int, batch: Batch, part: Part) -> Batch:
    """Its first `count` positions."""
    own = batch.owners < count
    rows = batch.positions[:count], batch.suits[: count * part.shape.suits]
    candidates = batch.candidates[own], batch.owners[own], batch.candidate_suits[own]
    return Batch(*rows, *candidates, batch.targets[own], batch.stakes[:count])


def microseconds(part: Part, batch: Batch) -> float:
    """For each position, of the forward pass alone."""
    return min(timeit.repeat(lambda: part(batch), number=20, repeat=10)) / 20 / len(batch.positions) * 1e6


def products(part: Part, batch: Batch) -> float:
    """The multiplications for each position."""
    counts = []
    hooks = [
        layer.register_forward_hook(lambda layer, rows, _: counts.append(len(rows[0]) * layer.weight.numel()))
        for layer in part.modules()
        if isinstance(layer, torch.nn.Linear)
    ]
    part(batch)
    for hook in hooks:
        hook.remove()
    return float(sum(counts)) / len(batch.positions)


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    print(
        "| Game | µs in a batch | Times PyTorch | µs alone | Times PyTorch | Billions of products a second |"
    )
    print("|---" * 6 + "|")
    for game in oudler.GAMES:
        file, settings = _core.networks(game)[2], config.settings(game, None)["self-play"]
        samples = _core.SelfPlay(game, None, file, settings | {"candidates": [4, 32]}, 1).samples(4096, file)
        parts = zip(Network.load(game, file).parts, samples, strict=True)
        part, arrays = next(pair for pair in parts if pair[0].shape.name == "play")
        batch = Batch.of(arrays, torch.device("cpu"))
        bench = json.loads(subprocess.check_output(["oudler", "bench", game, "--json"]))
        rust = {row["name"]: 1e6 / row["per_second"] for row in bench["rows"]}
        together, alone = rust[f"{game}/net-batch"], rust[f"{game}/net"]
        batched = min(microseconds(part, first(count, batch, part)) for count in BATCHES)
        single = microseconds(part, first(1, batch, part))
        print(
            f"| `{game}` | {together:.2f} | {batched / together:.1f} | {alone:.2f} | {single / alone:.0f} |"
            f" {products(part, batch) / together / 1e3:.0f} |"
        )

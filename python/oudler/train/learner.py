"""One process's share of the training: self-play in Rust, then a step of the optimiser, and again."""

import copy
import random
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
import torch.distributed as dist

from .. import _core
from .config import House, Settings
from .losses import LOSSES
from .model import Batch, Network
from .soap import Soap

WARM_UP = 40
"""The steps over which the learning rate rises."""
REFRESH = 8
"""The steps between two hand-overs of the network to self-play."""


class Learner:
    """`network` learns, and `average`, a running mean of its weights, plays and is saved."""

    def __init__(self, network: Network, settings: Settings, device: torch.device) -> None:
        self.settings, self.device = settings, device
        self.network = network.to(device)
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.optimiser = Soap(network.parameters(), settings["optimiser"]["decay"])
        self.steps = self.positions = 0
        self.recent: deque[list[Batch]] = deque(maxlen=32)
        self.fresh: list[list[Batch]] = []
        self.tables: list[_core.SelfPlay] = []
        abilities = torch.cpu.get_capabilities()
        self.is_bfloat = device.type == "cuda" or bool(abilities.get("avx512_bf16"))

    def sit_down(self, game: str, house: House, seeds: list[int]) -> None:
        """Starts self-play, on a thread for each seed."""
        file = self.average.save()
        self.tables = [
            _core.SelfPlay(game, house["rules"], file, self.settings["self-play"], seed, house["scoring"])
            for seed in seeds
        ]
        self.threads = ThreadPoolExecutor(len(seeds))

    def step(self, progress: float) -> dict[str, float]:
        """Learns from one batch, with `progress` of the time spent, and gives each part's loss."""
        tuning, losses = self.settings["optimiser"], {}
        for part, batch in zip(self.network.parts, self._batches(), strict=True):
            if len(batch.positions):
                with torch.autocast(self.device.type, torch.bfloat16, self.is_bfloat):
                    answers = part(batch)
                loss = LOSSES[part.shape.task](answers, batch, self.settings["loss"])
                loss.backward()
                losses[part.shape.name] = loss.item()
        if dist.is_initialized():
            self._share_gradients()
        self.steps += 1
        cooled = min(1.0, (1 - progress) / max(tuning["cool-down"], 1e-9) + 0.02)
        self.optimiser.param_groups[0]["lr"] = tuning["rate"] * min(1.0, self.steps / WARM_UP) * cooled
        self.optimiser.step()
        self.optimiser.zero_grad()
        weight = 1 / max(1, min(tuning["average"], self.steps / 30))
        for mean, weights in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(weights.detach(), weight)
        return losses

    def _batches(self) -> list[Batch]:
        """A batch for each part: a new one, or in all but one of every `reuse` steps a recent one."""
        if self.recent and self.steps % self.settings["optimiser"]["reuse"]:
            return random.choice(self.recent)
        if not self.fresh:
            self.fresh = self._play()
        self.recent.append(self.fresh.pop())
        return self.recent[-1]

    def _play(self) -> list[list[Batch]]:
        size, rounds = self.settings["optimiser"]["batch"], -(-REFRESH // len(self.tables))
        # The value learns from its own later answers, so a rounding error that lasted would add up over the tricks.
        file = self.average.save(dithered=True)

        def play(tables: _core.SelfPlay) -> list[list[Batch]]:
            tables.set_network(file)
            return [[Batch.of(arrays, self.device) for arrays in tables.samples(size)] for _ in range(rounds)]

        self.positions += size * rounds * len(self.tables)
        return [batches for made in self.threads.map(play, self.tables) for batches in made]

    def _share_gradients(self) -> None:
        weights = list(self.network.parameters())
        gradients = [torch.zeros_like(it) if it.grad is None else it.grad for it in weights]
        flat = torch.cat([gradient.flatten() for gradient in gradients]) / dist.get_world_size()
        dist.all_reduce(flat)
        for it, gradient in zip(weights, flat.split([it.numel() for it in weights]), strict=True):
            it.grad = gradient.view_as(it)

    def state(self) -> dict[str, Any]:
        stateful = {"network": self.network, "average": self.average, "optimiser": self.optimiser}
        states = {name: it.state_dict() for name, it in stateful.items()}  # type: ignore[attr-defined]
        return states | {"steps": self.steps, "positions": self.positions}

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.steps, self.positions = state["steps"], state["positions"]

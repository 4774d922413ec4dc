"""A training in its folder: the time budget, the checkpoints and the processes."""

import io
import os
import random
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from statistics import fmean
from typing import Any

import torch
import torch.distributed as dist
from tqdm import tqdm

import oudler

from .. import _core
from . import curve
from .config import House, Refused, Settings
from .learner import Learner
from .model import Network

CHECKPOINT = "checkpoint.pt"


@dataclass
class Run:
    game: str
    house: House
    settings: Settings
    out: Path
    start: bytes | None
    """The file of the network to start from, unless the folder has a checkpoint."""
    seed: int
    threads: int

    def __post_init__(self) -> None:
        has_gpu, rank = torch.cuda.is_available(), int(os.environ.get("LOCAL_RANK", "0"))
        self.device = torch.device(f"cuda:{rank}" if has_gpu else "cpu")
        if "RANK" in os.environ:
            dist.init_process_group("nccl" if has_gpu else "gloo")
        self.rank, self.processes = (
            (dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else (0, 1)
        )
        self.seconds = 0.0
        self.rows: list[curve.Row] = []
        torch.set_num_threads(self.threads)
        # Decayed moments sink below the normal floats, where arithmetic is many times slower.
        torch.set_flush_denormal(True)

    def train(self) -> None:
        """Trains until the time is spent, going on from the folder's checkpoint if it has one."""
        curve.check(self.game, self.house, self.settings["match"])
        learner, losses = self._learner(), defaultdict(list)
        if self.seconds and self.rank == 0:
            spent = f"{self.seconds / 60:.3g} of {self.settings['minutes']:g} minutes"
            print(f"Going on from the checkpoint in {self.out}, at {spent}.")
        budget, interval = 60 * self.settings["minutes"], 60 * self.settings["checkpoint-minutes"]
        layout = "{percentage:3.0f}% |{bar}| {n:.1f} of {total:g} minutes{postfix}"
        with tqdm(total=budget / 60, bar_format=layout, disable=True if self.rank else None) as bar:
            due, clock = self.seconds + interval, time.monotonic()
            while self.seconds < budget:
                for name, loss in learner.step(self.seconds / budget).items():
                    losses[f"{name} loss"].append(loss)
                last, clock = clock, time.monotonic()
                self.seconds = self._agreed(self.seconds + clock - last)
                bar.set_postfix_str(f"{learner.positions * self.processes:,} positions", refresh=False)
                bar.update(min(self.seconds, budget) / 60 - bar.n)
                if self.rank == 0 and (due <= self.seconds < budget - interval / 4 or self.seconds >= budget):
                    bar.write(self._checkpoint(learner, {name: fmean(it) for name, it in losses.items()}))
                    due, clock = due + interval, time.monotonic()
                    losses.clear()
        if dist.is_initialized():
            dist.destroy_process_group()

    def _learner(self) -> Learner:
        state = self._agreed(self._stored() if self.rank == 0 else None)
        torch.manual_seed(self.seed)
        file = state["file"] if state else self.start
        sizes = self.settings["size"]
        network = (
            Network.load(self.game, file, None if state else sizes) if file else Network(self.game, sizes)
        )
        learner = Learner(network, self.settings, self.device)
        if state:
            learner.restore(state)
            self.seconds, self.rows = state["seconds"], state["rows"]
        seeds = random.Random(f"{self.seed} {self.rank} {learner.steps}")
        learner.sit_down(self.game, self.house, [seeds.getrandbits(64) for _ in range(self.threads)])
        return learner

    def _stored(self) -> Any:
        if not (self.out / CHECKPOINT).exists():
            return None
        try:
            state = torch.load(self.out / CHECKPOINT, map_location="cpu")
        except (EOFError, RuntimeError, UnpicklingError) as error:
            raise Refused(f"{self.out / CHECKPOINT} is damaged, or is no checkpoint: {error}") from None
        if not isinstance(state, dict) or not {"metadata", "terms"} <= state.keys():
            raise Refused(f"{self.out / CHECKPOINT} is not a checkpoint of this trainer")
        if state["metadata"] != dict(_core.networks(self.game)[0]):
            raise Refused(f"{self.out} holds the training of another network: {state['metadata']}")
        for flag, value in self._terms().items():
            if state["terms"][flag] != value:
                raise Refused(f"{self.out} was trained with another --{flag}: give the same, or a new --out")
        return state

    def _terms(self) -> dict[str, Any]:
        """The rules and the scoring, as results spell them."""
        results = oudler.selfplay(self.game, "rule", deals=1, **self.house, progress=False)
        return {flag: results.get(flag) for flag in self.house}

    def _agreed(self, value: Any) -> Any:
        """The first process's `value`."""
        values = [value]
        if dist.is_initialized():
            dist.broadcast_object_list(values, device=self.device)
        return values[0]

    def _checkpoint(self, learner: Learner, losses: curve.Row) -> str:
        """Saves the network and all that a later run needs to go on, and tells how strong it is."""
        file = learner.average.save()
        network = self._write("net.safetensors", file)
        row = {
            "minutes": self.seconds / 60,
            "steps": learner.steps,
            "positions": learner.positions * self.processes,
        }
        row |= losses | curve.measure(self.game, self.house, network, self.settings["match"], self.threads)
        self.rows.append(row)
        state, stream = learner.state(), io.BytesIO()
        state |= {
            "file": file,
            "metadata": learner.average.metadata,
            "terms": self._terms(),
            "seconds": self.seconds,
            "rows": self.rows,
        }
        torch.save(state, stream)
        self._write(CHECKPOINT, stream.getvalue())
        self._write("curve.csv", curve.table(self.rows))
        self._write("curve.svg", curve.plot(self.game, self.rows))
        edges = "".join(f", {name} {row[name]:+.1f} ± {row[f'{name} ±']:.1f}" for name in curve.edges(row))
        return f"{row['minutes']:.1f} minutes, {row['positions']:,} positions{edges}"

    def _write(self, name: str, contents: bytes) -> Path:
        """Writes a file that is whole or absent, whenever the process is killed."""
        draft = self.out / f"{name}.part"
        with draft.open("wb") as stream:
            stream.write(contents)
            stream.flush()
            os.fsync(stream.fileno())
        return draft.replace(self.out / name)

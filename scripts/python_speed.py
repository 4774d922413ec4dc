#!/usr/bin/env python3
"""Times `VectorEnv.step` in the installed package, in millions of steps a second. It needs a quiet machine."""

import time
from typing import Any

import oudler

CASES: list[tuple[str, int, dict[str, Any]]] = [
    *((game, 1024, {}) for game in oudler.GAMES),
    ("tarot4", 4096, {}),
    ("tarot4", 1024, {"bots": dict.fromkeys([1, 2, 3], "rule")}),
]


def rate(env: oudler.VectorEnv) -> float:
    """The time to choose the actions, which are the first legal ones, is left out."""
    step, spent, calls = env.reset(seed=1), 0.0, 0
    while spent < 0.25:
        actions = step.action_mask.argmax(1)
        start = time.perf_counter()
        step = env.step(actions)
        spent, calls = spent + time.perf_counter() - start, calls + 1
    return calls * len(env) / spent / 1e6


if __name__ == "__main__":
    print("| Game | Tables | Bots | One thread | Two | Ratio |\n|---|---|---|---|---|---|")
    for game, tables, options in CASES:
        envs = [oudler.VectorEnv(game, tables, threads=threads, **options) for threads in (1, 2)]
        one, two = map(max, zip(*([rate(env) for env in envs] for _ in range(5)), strict=True))
        bots = "`rule` in three seats" if options else ""
        print(f"| `{game}` | {tables:,} | {bots} | {one:.1f} | {two:.1f} | {two / one:.2f} |")

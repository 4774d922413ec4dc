import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import oudler

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(params=oudler.GAMES)
def game(request):
    return request.param


def cases(name):
    """Deals from an independent implementation of the rules, or positions with a plainly right action."""
    return [json.loads(line) for line in (ROOT / f"engine/tests/cases/{name}.jsonl").read_text().splitlines()]


def dealt(case):
    return oudler.Deal.from_record({**case, "actions": [], "scores": None})


def positions(game, every=1):
    """The cases of a game, before each of their actions and at their ends. They have every rare rule."""
    chance = random.Random(1)
    for case in cases(game):
        deal = dealt(case)
        for action in [*case["actions"], None]:
            if deal.view(0).phase not in ("play", "bid") or chance.randrange(every) == 0:
                yield deal.copy()
            if action:
                deal.play(action)


def finish(deal, bot):
    while deal.to_move is not None:
        deal.play(bot.act(deal.view()))
    return deal


def command(*words, status=0):
    done = subprocess.run(
        [sys.executable, "-m", "oudler", *map(str, words)], capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done.stderr
    return done.stdout

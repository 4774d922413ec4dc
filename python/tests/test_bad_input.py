import inspect

import numpy as np
import pytest

import oudler
from oudler import Bot, Deal, VectorEnv

DEAL = Deal("tarot4")
VIEW = DEAL.view()


def started():
    env = VectorEnv("tarot4", 2)
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Deal("tarrot4"), ValueError, "did you mean `tarot4`"),
        (lambda: Deal("tarot4", -1), ValueError, "seed must be from 0"),
        (lambda: Deal("barbu", rules="basic"), ValueError, "rules of barbu"),
        (lambda: Deal("barbu", contract="garde"), ValueError, "contract `garde`"),
        (lambda: Deal.from_record({"game": "tarot4"}), ValueError, "missing"),
        (lambda: Deal.from_record([DEAL.record()] * 2), ValueError, "more than one record"),
        (lambda: DEAL.view(4), ValueError, "seat must be from 0 to 3"),
        (lambda: DEAL.play("T22"), ValueError, "T22"),
        (lambda: DEAL.play(-1), ValueError, "index must be from 0"),
        (lambda: DEAL.next(), ValueError, "not over"),
        (lambda: VIEW.sample(10**12), ValueError, "count must be"),
        (lambda: VIEW.sample(1, bot="random"), ValueError, "no policy"),
        (lambda: Bot("pimc:worlds=0", "tarot4"), ValueError, "worlds"),
        (lambda: Bot("cmd:true", "tarot4"), ValueError, "another program"),
        (lambda: Bot("@nowhere.toml", "tarot4"), ValueError, "nowhere.toml"),
        (lambda: Bot("rule", "barbu").act(VIEW), ValueError, "for barbu, not tarot4"),
        (
            lambda: Bot("rule", "tarot4", "basic").act(VIEW),
            ValueError,
            "rules='basic', not tarot4 with rules='fft'",
        ),
        (lambda: Bot("rule", "tarot4").act(DEAL.view(0)), ValueError, "seat 0 is not to move"),
        (lambda: Bot("rule", "tarot4").search(VIEW), ValueError, "does not search"),
        (lambda: oudler.rollout([DEAL, Deal("tarot3")]), ValueError, "for tarot3, not tarot4"),
        (lambda: oudler.rollout([DEAL], first="HK"), oudler.IllegalAction, "must pass or bid"),
        (lambda: oudler.analyze_hand("tarot4", "T21"), ValueError, "1 cards, not 18"),
        (lambda: oudler.Layout("barbu")["hnad"], KeyError, "hand"),
        (lambda: oudler.Layout("barbu").read(VIEW.observation, "hand"), ValueError, "entries"),
        (lambda: VectorEnv("tarot4", 0), ValueError, "tables must be from 1"),
        (lambda: VectorEnv("tarot4", 1, bots={"auction": "rule"}), ValueError, "stage"),
        (
            lambda: VectorEnv("tarot3", 1, bots=dict.fromkeys(range(3), "rule")),
            ValueError,
            "nothing to decide",
        ),
        (
            lambda: VectorEnv("barbu", 9, contract="salad", bots={"play": "rule"}).reset(),
            ValueError,
            "nothing to",
        ),
        (lambda: VectorEnv("tarot4", 1).step([0]), RuntimeError, "reset"),
        (lambda: started().step([0]), ValueError, r"shape \(2,\), not \(1,\)"),
        (lambda: started().step([0.0, 1.0]), TypeError, "integer"),
        (lambda: started().reset(deals=[DEAL]), ValueError, "1 deals for 2 tables"),
        (lambda: oudler.tournament("tarot4", ["rule"]), ValueError, "two bots"),
        (lambda: oudler.tournament("tarot4", "rule"), TypeError, "list or a dict"),
        (lambda: oudler.tournament("tarot4", ["rule", 3]), TypeError, "an entrant is"),
        (lambda: oudler.tournament("tarot4", ["rule"] * 3, sprt=(0, 5)), ValueError, "exactly two"),
        (lambda: oudler.selfplay("tarot4", Bot("rule", "tarot5")), ValueError, "for tarot5, not tarot4"),
        (lambda: oudler.selfplay("tarot4", "rule", deals=0), ValueError, "deals must be"),
        (lambda: oudler.selfplay("tarot4", "rule", out=__file__), OSError, "test_bad_input.py"),
        (lambda: oudler.tune("barbu", "rule"), ValueError, "no number to tune"),
        (lambda: oudler.selfplay("tarot4", "rule", seed=None), TypeError, "seed cannot be None"),
        (lambda: list(oudler.batches([DEAL.record()])), TypeError, "not a dict"),
        (lambda: oudler.merge([], "nowhere"), oudler.StoreError, "merge"),
        (lambda: oudler.report("nowhere"), oudler.StoreError, "holds no run"),
        (lambda: oudler.batches("nowhere"), FileNotFoundError, "nowhere"),
        (lambda: list(oudler.read_deals(__file__)), ValueError, "test_bad_input.py: record 1"),
    ],
)
def test_the_cause_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


JUNK = [
    None,
    -1,
    0,
    2**63,
    2**200,
    0.5,
    float("nan"),
    "",
    "\0é\ud800",
    b"x",
    [],
    [None],
    {},
    {9: 9},
    np.zeros(2),
    DEAL,
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("function", "good"),
    [
        (Deal, {"game": "barbu"}),
        (Deal.from_record, {"record": {}}),
        (DEAL.copy().play, {"action": "pass"}),
        (DEAL.hidden, {}),
        (VIEW.sample, {"count": 1}),
        (Bot, {"spec": "rule", "game": "barbu"}),
        (Bot("pimc:worlds=1", "tarot4").search, {"view": VIEW}),
        (oudler.rollout, {"deals": [DEAL]}),
        (VectorEnv, {"game": "barbu", "tables": 2}),
        (started().reset, {}),
        (started().step, {"actions": []}),
        (started().deal, {"table": 0}),
        (oudler.analyze, {"position": DEAL.view(0), "worlds": 1}),
        (oudler.analyze_hand, {"game": "tarot4", "hand": VIEW.hand, "worlds": 1}),
        (oudler.review, {"deal": DEAL, "worlds": 1}),
        (oudler.tournament, {"game": "barbu", "bots": ["rule", "rule"], "deals": 1}),
        (oudler.tune, {"game": "tarot4", "bot": "rule", "deals": 0}),
    ],
)
def test_no_argument_causes_a_panic(function, good, tmp_path, monkeypatch):
    """A panic is no `Exception`, so it would fail the test."""
    monkeypatch.chdir(tmp_path)
    refused = 0
    for name in inspect.signature(function).parameters:
        for junk in JUNK:
            try:
                if (name, junk is None) != ("deals", True):
                    function(**good | {name: junk})
            except (TypeError, ValueError, OverflowError, OSError, RuntimeError):
                refused += 1
    assert refused

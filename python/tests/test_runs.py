import json
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback

import numpy as np
import pytest
from conftest import command

import oudler


def first(view, seed):
    return view.legal[0]


def figures(results):
    """All but what only a built-in bot has, and the time taken."""
    bots = [bot | {"spec": None} for bot in results["bots"]]
    return json.dumps(results | {"bots": bots, "timing": None})


@pytest.mark.parametrize("spec", ["random", "pimc:worlds=2"])
def test_a_wrapped_bot_gives_the_results_of_the_command(game, spec, tmp_path):
    bot, ours, theirs = oudler.Bot(spec, game), tmp_path / "ours", tmp_path / "theirs"
    found = oudler.tournament(
        game, {"x": lambda v, s: bot.act(v, s), "rule": "rule"}, deals=12, seed=7, out=ours
    )
    printed = command(
        "tournament", game, f"x={spec}", "rule", "--deals=12", "--seed=7", "--out", theirs, "--json"
    )
    assert figures(found.to_dict()) == figures(json.loads(printed))
    assert command("export", ours) == command("export", theirs)


def test_specs_give_all_that_the_command_prints():
    found = oudler.tournament(
        "tarot3", ["rule", oudler.Bot("random", "tarot3", "basic")], sprt=(0, 50), rules="basic"
    )
    printed = json.loads(
        command("tournament", "tarot3", "rule", "random", "--sprt=0,50", "--rules=basic", "--json")
    )
    assert found.to_dict() | {"timing": 0} == printed | {"timing": 0}
    assert found["complete"] and found["deals"] < 1000


def test_a_batched_policy_plays_as_its_function_does(game):
    sizes, threads = [], set()

    def indices(observations, masks):
        assert observations.shape == (len(masks), oudler.Layout(game).size)
        sizes.append(len(masks))
        threads.add(threading.get_ident())
        return masks.argmax(1)

    def logits(observations, masks):
        return np.broadcast_to(-np.arange(masks.shape[1], dtype=np.float32), masks.shape)

    bots = [first, oudler.Batched(indices, 32), oudler.Batched(logits)]
    found = {
        figures(oudler.tournament(game, {"x": bot, "rule": "rule"}, deals=224).to_dict()) for bot in bots
    }
    assert len(found) == 1 and 1 < max(sizes) <= 32 and threads == {threading.get_ident()}


def test_batches_are_large():
    sizes = []
    policy = oudler.Batched(lambda _, masks: sizes.append(len(masks)) or masks.argmax(1))
    oudler.tournament("tarot4", [policy, "rule"], deals=2000)
    # The size of the batch that a decision is in, on average.
    assert np.average(sizes, weights=sizes) > 200


def test_shards_merge_and_resume_under_their_rules(tmp_path):
    bots, told = {"x": first, "rule": oudler.Bot("rule", "tarot3", "basic")}, []
    for part in [1, 2]:
        oudler.tournament(
            "tarot3", bots, deals=20, rules="basic", shard=f"{part}/2", out=tmp_path / str(part)
        )
    assert oudler.merge(tmp_path.iterdir(), tmp_path / "all")["deals"] == 20
    found = oudler.resume(tmp_path / "all", bots, deals=30, progress=lambda *counts: told.append(counts))
    assert figures(dict(found)) == figures(dict(oudler.tournament("tarot3", bots, deals=30, rules="basic")))
    assert told[-1] == (30, 30)


def test_a_temperature_draws_from_the_softmax(tmp_path):
    names = oudler.Layout("tarot4").action_names
    odds = np.where(np.array(names) == "pass", np.log(4) * 2, 0)
    bot = oudler.Batched(lambda _, masks: np.tile(odds, (len(masks), 1)), temperature=2)
    found = oudler.selfplay("tarot4", bot, deals=2000, out=tmp_path, threads=1)
    assert figures(found.to_dict()) == figures(
        oudler.selfplay("tarot4", bot, deals=2000, threads=3).to_dict()
    )
    opening = [deal.history[0][1] for deal in oudler.read_deals(tmp_path) if deal.history]
    assert 0.46 < opening.count("pass") / len(opening) < 0.54 and len(set(opening)) == 5


def test_an_exception_stops_the_run_and_is_never_scored(tmp_path):
    calls = iter(range(30_000))

    def fragile(view, seed):
        if next(calls, None) is None:
            raise ZeroDivisionError("worn out")
        return first(view, seed)

    with pytest.raises(ZeroDivisionError, match=r"(?s)worn out.*bot `x` failed here") as raised:
        oudler.tournament("barbu", {"x": fragile, "rule": "rule"}, deals=800, out=tmp_path)
    assert traceback.extract_tb(raised.tb)[-1].name == "fragile"
    assert 0 < oudler.report(tmp_path)["deals"] < 800
    with pytest.raises(oudler.StoreError, match="pass it again"):
        oudler.resume(tmp_path)
    with pytest.raises(oudler.StoreError, match="no longer decides as it did"):
        oudler.resume(tmp_path, {"x": lambda view, seed: view.legal[-1]})
    with pytest.raises(oudler.StoreError, match="named `y`"):
        oudler.resume(tmp_path, {"x": first, "y": first})
    with pytest.raises(oudler.StoreError, match="its bot `rule` is rule"):
        oudler.resume(tmp_path, {"x": first, "rule": "random"})
    bots = {"x": first, "rule": "rule"}
    resumed, whole = oudler.resume(tmp_path, bots, deals=880), oudler.tournament("barbu", bots, deals=880)
    assert figures(resumed.to_dict()) == figures(whole.to_dict())
    assert oudler.report(tmp_path, tmp_path / "page.html").edge("x", "rule") == whole.edge("x", "rule")
    assert "<svg" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("bot", "error", "words"),
    [
        (lambda view, seed: "HK", oudler.IllegalAction, "rule: order-of-play"),
        (lambda view, seed: None, TypeError, "not None"),
        (lambda view, seed: "nonsense", ValueError, "nonsense"),
        (lambda view: "pass", TypeError, "argument"),
        (lambda view, seed: sys.exit(3), SystemExit, "3"),
        (oudler.Batched(lambda _, masks: masks.argmin(1)), oudler.IllegalAction, "rule: order-of-play"),
        (oudler.Batched(lambda _, masks: masks.argmax(1) + 999), ValueError, "index must be from 0 to"),
        (oudler.Batched(lambda _, masks: np.zeros(len(masks) + 1, int)), ValueError, "shape"),
        (oudler.Batched(lambda _, masks: masks[:, :3]), ValueError, "shape"),
        (oudler.Batched(lambda _, masks: masks * np.nan), ValueError, "NaN"),
        (oudler.Batched(lambda _, masks: None), TypeError, "integer"),
        ("cmd:false", oudler.BotError, "failed in deal 1"),
    ],
)
def test_a_bad_answer_names_its_cause(bot, error, words):
    with pytest.raises(error, match=words):
        oudler.tournament("tarot4", [bot, "rule"])


INTERRUPTED = """
import sys, time, oudler
def hang(view, seed):
    print("begun", flush=True)
    time.sleep(600)
def progress(done, total):
    if done:
        print("begun", flush=True)
try:
    {}
except oudler.Interrupted as stopped:
    sys.exit(0 if not stopped.results["complete"] else 1)
sys.exit(2)
"""


@pytest.mark.parametrize(
    "call",
    [
        "oudler.tournament('tarot4', [hang, 'rule'])",
        "oudler.selfplay('tarot4', 'rule', deals=10**11, progress=progress)",
        "oudler.tune('tarot4', 'rule', deals=10**9, progress=progress)",
    ],
)
def test_ctrl_c_gives_the_results_so_far(call):
    def unblock():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [sys.executable, "-c", INTERRUPTED.format(call)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, preexec_fn=unblock) as child:  # noqa: PLW1509
        try:
            assert child.stdout.readline() == b"begun\n"
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 0
        finally:
            child.kill()


def test_the_progress_bar_is_drawn_and_cleared(capsys):
    def slow(view, seed):
        time.sleep(0.003)
        return first(view, seed)

    oudler.selfplay("barbu", slow, deals=8, contract="salad", progress=True)
    drawn = capsys.readouterr().err
    assert "/8 deals" in drawn and drawn.endswith(" \r")


def test_results_come_as_frames_and_html():
    found = pickle.loads(
        pickle.dumps(oudler.tournament("tarot4", {"<b>": "rule", "random": "random"}, deals=200))
    )
    edge, pairs = found.edge("<b>", "random"), found.frame("pairs")
    assert tuple(pairs.loc[0, ["edge", "edge_low", "edge_high"]]) == edge
    assert found.edge("random", "<b>") == (-edge.mean, -edge.high, -edge.low) and edge.low > 0
    bids = found.frames()["bids"].dropna()
    assert len(bids) and (bids.made_rate_low <= bids.made_rate).all()
    assert "<table>" in found._repr_html_() and "<b>" not in found._repr_html_()
    assert found["summary"].split(". ")[0] in str(found) and len(found.details()) > len(str(found))


def test_a_tuning_is_that_of_the_command(tmp_path):
    tuned = oudler.tune("tarot4", "rule:bidding=reference", deals=3000, out=tmp_path / "ours")
    printed = command("tune", "tarot4", "rule:bidding=reference", "--deals=3000", "--out", tmp_path, "--json")
    assert tuned.to_dict() | {"timing": 0} == json.loads(printed) | {"timing": 0}
    assert (tmp_path / "ours/bot.toml").read_text() == (tmp_path / "bot.toml").read_text() == tuned.bot_file
    assert oudler.Bot(f"@{tmp_path}/bot.toml", "tarot4").spec == oudler.Bot(tuned.spec, "tarot4").spec
    reply = oudler.tune("tarot4", "rule", deals=200, params={"garde": (30, 70)}, against=first)
    assert (reply["against"], list(reply.frame("parameters").name)) == ("first", ["garde"])


def test_the_command_keeps_its_exit_status():
    assert oudler.__version__ in command("--version")
    command("tournament", "tarot4", "rule", "nobody", status=2)
    command("report", "no-such-folder", status=1)

import multiprocessing

import numpy as np
import pytest
from conftest import cases, dealt, finish

import oudler

ARRAYS = ["observation", "action_mask", "seat", "rewards", "done", "hidden"]


def at_random(step, random):
    return (random.random(step.action_mask.shape) * step.action_mask).argmax(1)


def test_every_case_replays(game):
    for rules in {case.get("rules") for case in cases(game)}:
        replayed = [case for case in cases(game) if case.get("rules") == rules and case["actions"]]
        env = oudler.VectorEnv(game, len(replayed), rules=rules, hidden=True)
        deals, names = [dealt(case) for case in replayed], env.action_names
        step = env.reset(deals=deals)
        for ply in range(max(len(case["actions"]) for case in replayed)):
            actions = step.action_mask.argmax(1)
            playing = [(n, case, deals[n]) for n, case in enumerate(replayed) if ply < len(case["actions"])]
            for n, case, deal in playing:
                assert (step.seat[n], step.action_mask[n].sum()) == (deal.to_move, case["choices"][ply])
                assert np.array_equal(step.observation[n], deal.view().observation)
                assert np.array_equal(step.hidden[n], deal.hidden())
                actions[n] = names.index(case["actions"][ply])
                deal.play(actions[n])
            step = env.step(actions)
            for n, case, _ in playing:
                ended = ply + 1 == len(case["actions"])
                assert step.done[n] == ended
                assert step.rewards[n].tolist() == (case["scores"] if ended else [0] * env.seats)


def trace(game, threads, steps=120, env=None):
    env = env or oudler.VectorEnv(
        game, 67, 5, threads=threads, bots={1: "random"}, skip_forced=True, hidden=True
    )
    random, trail = np.random.default_rng(1), [env.reset(seed=5)]
    for _ in range(steps):
        trail.append(env.step(at_random(trail[-1], random)))
    # These are read only now, so a later step must have left them as they were.
    return [[getattr(step, name).tobytes() for name in ARRAYS] for step in trail]


def test_the_results_do_not_depend_on_the_threads(game):
    alone = trace(game, 1)
    assert alone == trace(game, 2) == trace(game, 7) and alone[0] != alone[1]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_it_goes_on_in_a_forked_child():
    env, context = oudler.VectorEnv("barbu", 67, threads=3, hidden=True), multiprocessing.get_context("fork")
    expected, same = trace("barbu", 3, 5, env), context.Value("b", False)
    child = context.Process(
        target=lambda: setattr(same, "value", trace("barbu", 3, 5, env) == expected), daemon=True
    )
    child.start()
    child.join(60)
    assert same.value


@pytest.mark.parametrize("whole_games", [False, True])
def test_the_tables_play_the_samples_of_a_run(game, whole_games):
    """Whoever plays which part as `rule`, the episodes score what `rule` alone does."""
    bot = oudler.Bot("rule", game)
    env = oudler.VectorEnv(game, 3, seed=9, bots={0: bot, "prepare": "rule"}, whole_games=whole_games)
    step, episodes, totals = env.reset(), [[], [], []], np.zeros((3, env.seats))
    while min(map(len, episodes)) < (3 if whole_games else 30):
        views = [env.deal(table).view() for table in range(3)]
        assert all(view.seat != 0 and view.stage != "prepare" for view in views)
        step = env.step([env.action_names.index(bot.act(view)) for view in views])
        totals += step.rewards
        for table in step.done.nonzero()[0]:
            episodes[table].append(totals[table].tolist())
            totals[table] = 0
    for table, found in enumerate(episodes):
        expected, sample = [], table
        while len(expected) < len(found):
            deal, scores, sample = oudler.Deal(game, 9, sample=sample), [], sample + 3
            while deal and deal.to_move is not None:
                scores.append(finish(deal, bot).scores)
                deal = deal.next()
            expected += [np.sum(scores, 0).tolist()] if whole_games and scores else scores
        assert found == expected[: len(found)]


def test_forced_moves_can_be_skipped(game):
    for skip in [False, True]:
        env, random = oudler.VectorEnv(game, 16, skip_forced=skip), np.random.default_rng(1)
        step, fewest = env.reset(), 99
        for _ in range(100):
            step = env.step(at_random(step, random))
            fewest = min(fewest, step.action_mask.sum(1).min())
        assert fewest == 1 + skip


def test_a_reset_goes_on_to_new_deals_unless_it_has_a_seed():
    env = oudler.VectorEnv("tarot4", 2, seed=4)
    for seed, sample in [(None, 1), (None, 3), (4, 1)]:
        env.reset(seed)
        assert env.deal(1) == oudler.Deal("tarot4", 4, sample=sample)


def test_an_illegal_action_moves_no_table():
    env = oudler.VectorEnv("tarot4", 3)
    actions = env.reset().action_mask.argmax(1)
    actions[2] = env.action_names.index("HK")
    with pytest.raises(oudler.IllegalAction, match=r"(?s)must pass or bid.*table 2"):
        env.step(actions)
    assert env.deal(0).history == []


def test_a_given_deal_is_never_passed_over():
    case, env = cases("barbu")[0], oudler.VectorEnv("barbu", 2, skip_forced=True)
    ending = oudler.Deal.from_record({**case, "actions": case["actions"][:-1], "scores": None})
    with pytest.raises(ValueError, match="table 1 leaves nothing to decide"):
        env.reset(deals=[dealt(case), ending])
    assert env.reset() is env.last

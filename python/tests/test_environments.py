import copy
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import cases, dealt
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import oudler
import oudler.gymnasium
from oudler.pettingzoo import env as aec


@pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")
def test_pettingzoo_accepts_it(game):
    api_test(aec(game), num_cycles=600)
    seed_test(lambda: aec(game))
    render_test(lambda render_mode: aec(game, render_mode=render_mode))


def play_out(env):
    totals = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        totals[agent] += reward
        env.step(None if over else observation["action_mask"].argmax())
    return list(totals.values())


def test_an_aec_table_copies_and_pickles_in_mid_deal(game):
    env = aec(game, render_mode="ansi")
    env.reset(seed=3)
    for _ in range(9):
        env.step(env.deal.legal[-1])
    assert env.observe(env.agent_selection)["action_mask"].dtype == np.int8
    assert env.state_space.contains(env.state()) and "is to move" in env.render()
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    first, *others = [(play_out(twin), twin.reset(), twin.deal) for twin in twins]
    assert others == [first, first] and any(first[0])


def test_aec_rewards_are_the_scores(game):
    case = next(case for case in cases(game) if any(case["scores"]) and "rules" not in case)
    env = aec(game)
    env.reset(options={"deal": dealt(case)})
    for action in case["actions"]:
        env.step(env.action_names.index(action))
    assert play_out(env) == case["scores"]


def test_an_episode_of_barbu_is_a_whole_game():
    env = aec("barbu-classic")
    env.reset(seed=1)
    assert sum(play_out(env)) == 0 and len(env.deal.record()["contracts"]) == 1


@pytest.mark.filterwarnings("ignore:an illegal action")
def test_gymnasium_accepts_it(game):
    check_env(oudler.gymnasium.env(game))
    assert gymnasium.make(f"oudler/{game}-v1").reset(seed=1)[1]["action_mask"].any()


def test_a_gymnasium_seat_is_paid_its_score():
    env, bot, scores = oudler.gymnasium.env("tarot4", "random"), oudler.Bot("rule", "tarot4"), []
    for seed in range(40):
        (_, info), total, over = env.reset(seed=seed), 0, False
        while not over:
            action = env.action_names.index(bot.act(env.view))
            assert info["action_mask"][action]
            _, reward, over, _, info = env.step(action)
            total += reward
        assert total == env.deal.scores[0]
        scores.append(total)
    assert np.mean(scores) > 0


def test_an_illegal_action_in_gymnasium_is_never_silent():
    lax, strict = (oudler.gymnasium.env("tarot4", strict=strict) for strict in [False, True])
    before, _ = lax.reset(seed=1)
    with pytest.warns(UserWarning, match="illegal action"):
        after, reward, over, _, info = lax.step(0)
    assert np.array_equal(before, after) and (reward, over, info["illegal"]) == (0, False, "order-of-play")
    with pytest.warns(UserWarning, match="illegal action"):
        assert any(lax.step(0)[3] for _ in range(1000))
    strict.reset(seed=1)
    with pytest.raises(oudler.IllegalAction):
        strict.step(0)


def test_gymnasium_takes_a_function_and_skips_forced_moves():
    env = oudler.gymnasium.env("barbu", lambda view, seed: view.legal[0], skip_forced=True)
    (_, info), over, steps = env.reset(seed=1), False, 0
    while not over:
        assert info["action_mask"].sum() > 1
        _, _, over, _, info = env.step(info["action_mask"].argmax())
        steps += 1
    assert steps > 16

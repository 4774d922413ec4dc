import copy
import json
import pickle

import numpy as np
import pytest
from conftest import cases, command, dealt, finish, positions

import oudler


def test_every_case_replays(game):
    for case in cases(game):
        deal = dealt(case)
        for action, choices in zip(case["actions"], case["choices"], strict=True):
            assert (len(deal.legal), deal.scores) == (choices, None)
            deal.play(action)
        assert (deal.to_move, deal.legal, deal.scores) == (None, [], case["scores"])
        assert deal == oudler.Deal.from_record(case) == oudler.Deal.from_record(json.dumps(deal.record()))
        assert [action for _, action in deal.history] == case["actions"]
        assert deal.start() == dealt(case)


def test_an_illegal_action_names_its_rule_and_changes_nothing():
    for case in cases("illegal"):
        deal = oudler.Deal.from_record({**case, "actions": case["actions"][:-1]})
        before = deal.copy()
        with pytest.raises(oudler.IllegalAction) as raised:
            deal.play(case["actions"][-1])
        assert f"(rule: {raised.value.rule})" in str(raised.value)
        assert pickle.loads(pickle.dumps(raised.value)).rule == raised.value.rule
        assert deal == before


def test_deals_views_and_worlds_copy_and_pickle_anywhere(game):
    for number, deal in enumerate(positions(game, every=20)):
        view = deal.view(number % deal.seats)
        for thing in [deal, view, *view.sample(2, number)]:
            assert thing == copy.copy(thing) == copy.deepcopy(thing) == pickle.loads(pickle.dumps(thing))
        assert str(view) and str(deal)


def test_a_copy_and_a_view_stay_as_they_were():
    deal = oudler.Deal("tarot4")
    twin, view = deal.copy(), deal.view()
    deal.play("Garde sans")
    assert (twin.history, view.history, deal.history) == ([], [], [(1, "garde-sans")])
    assert {view: "kept"}[twin.view()] == "kept"


def test_a_pickled_view_holds_no_hidden_card():
    view = oudler.Deal("tarot4").view()
    assert pickle.dumps(view) == pickle.dumps(view.sample(1, seed=5)[0].view())


def test_no_world_has_a_petit_sec():
    view = next(
        deal for seed in range(99) if "T1" in (deal := oudler.Deal("tarot5", seed)).view().unseen
    ).view()
    assert all(oudler.Deal.from_record(world.record()) == world for world in view.sample(2000))


def test_a_bot_believes_that_a_bidder_has_the_21():
    deal = next(deal for seed in range(99) if "T21" in (deal := oudler.Deal("tarot4", seed)).view(2).unseen)
    deal.play("garde-sans")
    view = deal.view(2)
    uniform, believed = (
        np.mean(["T21" in w.hands[1] for w in view.sample(400, bot=bot)]) for bot in [None, "rule"]
    )
    assert 0.2 < uniform < 0.4 and believed > 0.8
    assert (
        view.sample(5, 7, bot="rule")
        == view.sample(5, 7, bot=oudler.Bot("rule", "tarot4"))
        != view.sample(5, 8)
    )


def test_a_view_tells_the_table():
    case = next(
        case for case in cases("tarot5") if "garde" in case["actions"] and "no-call" not in case["actions"]
    )
    first = case["actions"].index("no-chelem") + 1
    deal = oudler.Deal.from_record({**case, "actions": case["actions"][: first + 2], "scores": None})
    view = deal.view()
    assert view.trick == deal.history[-2:] and view.winning in view.trick
    assert (view.taker, view.contract) in deal.history and (view.taker, f"call:{view.called}") in deal.history
    assert (view.chien, view.dealer, view.stage) == (case["chien"], case["dealer"], "play")
    assert sorted(view.hand) == sorted(deal.hands[deal.to_move])


@pytest.mark.parametrize("terms", [{}, {"contract": "garde", "rules": "basic"}])
def test_a_seed_gives_the_deals_of_a_run(game, terms, tmp_path):
    if terms and game.startswith("barbu"):
        terms = {"contract": "no-queens"}
    oudler.selfplay(game, "rule", deals=56, seed=3, out=tmp_path, **terms)
    bot, deal, sample = oudler.Bot("rule", game, terms.get("rules")), None, 0
    for stored in oudler.read_deals(tmp_path):
        if deal is None:
            deal, sample = oudler.Deal(game, 3, sample=sample, **terms), sample + 1
        assert finish(deal, bot) == stored
        deal = pickle.loads(pickle.dumps(deal)).next()
    assert sample == (56 if terms else {"barbu": 7, "barbu-classic": 2}.get(game, 56))


def test_rollouts_end_as_the_bot_would(game):
    deals, bot = (
        [deal for deal in positions(game, every=40) if deal.rules != "basic"],
        oudler.Bot("rule", game),
    )
    before = copy.deepcopy(deals)
    assert oudler.rollout(deals).tolist() == [finish(deal.copy(), bot).scores for deal in deals]
    assert deals == before
    at_random = oudler.rollout(deals, "random", seed=2)
    assert (at_random == oudler.rollout(deals, "random", seed=2)).all()
    assert (at_random != oudler.rollout(deals, "random", seed=3)).any()


def test_every_bot_plays_and_pickles(game):
    deal = next(deal for deal in positions(game, 9) if deal.view(0).phase == "play" and len(deal.legal) > 3)
    for name in oudler.bots(game):
        bot = oudler.Bot(name, game, deal.rules)
        twin = pickle.loads(pickle.dumps(bot))
        assert (twin.name, twin.spec) == (name, bot.spec)
        assert bot.act(deal.view(), seed=4) == twin.act(deal.view(), seed=4) in deal.legal


@pytest.mark.parametrize("name", ["rule", "net", "pimc", "ismcts", "best", "master"])
@pytest.mark.parametrize("case", cases("blunders"), ids=lambda case: case["name"])
def test_a_plain_position_is_played_rightly(name, case):
    view, bot = oudler.Deal.from_record(case).view(), oudler.Bot(name, case["game"])
    assert {bot.act(view, seed) for seed in range(20)} <= set(case["right"])


@pytest.mark.parametrize("name", ["pimc", "ismcts"])
def test_a_search_shows_its_values(name):
    view, bot = oudler.Deal("barbu", contract="salad").view(), oudler.Bot(name, "barbu")
    found = bot.search(view, seed=2)
    assert next(iter(found)) == bot.act(view, seed=2) and set(found) <= set(view.legal) and len(found) > 1
    assert all(-440 <= value < 0 for value, visits in found.values() if visits)


def test_analyses_are_those_of_the_command(tmp_path):
    deal = finish(oudler.Deal("tarot4", contract="garde"), oudler.Bot("rule", "tarot4"))
    (file := tmp_path / "deal.json").write_text(json.dumps(deal.record()))
    hand, options = deal.start().hands[0], ["--worlds", 50, "--seed", 2]
    for found, words in [
        (oudler.analyze(deal.start(), worlds=50, seed=2), [file, "--at", 0]),
        (oudler.review(deal, 1, worlds=50, seed=2), [file, "--review", "--seat", 1]),
        (
            oudler.analyze_hand("tarot4", hand, after=["pass"], worlds=50, seed=2),
            ["--hand", " ".join(hand), "--after", "pass"],
        ),
    ]:
        assert found.to_dict() == json.loads(command("analyze", *words, *options, "--json"))
        assert str(found).strip() in command("analyze", *words, *options)


def test_a_random_bot_with_no_seed_is_random():
    bot = oudler.Bot("random", "tarot4")
    bids = [bot.act(deal.view()) for seed in range(200) if (deal := oudler.Deal("tarot4", seed)).legal]
    assert all(20 < bids.count(bid) < 60 for bid in oudler.Deal("tarot4").legal)

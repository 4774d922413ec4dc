import json

import pytest
from conftest import command

import oudler


def first(view, seed):
    return view.legal[0]


def untimed(results):
    points = [point | {"seconds_per_move": None} for point in results.get("points", [])]
    return dict(results) | {"timing": None, "points": points}


def printed(*words):
    return json.loads(command(*words, "--json"))


def test_a_sweep_is_that_of_the_command(tmp_path):
    params = {"garde": range(40, 51, 10), "place-4": "-1..0"}
    found = oudler.sweep("tarot4", "rule", params, against="random", deals=30, figures=tmp_path)
    words = ["--param=garde=40,50", "--param=place-4=-1,0", "--against=random", "--deals=30"]
    assert untimed(found) == untimed(printed("sweep", "tarot4", "rule", *words))
    assert list(found.frame("points")["parameters_garde"]) == [40, 40, 50, 50]
    assert (tmp_path / "edge-against-garde.svg").exists()
    with pytest.raises(ValueError, match="did you mean `garde`"):
        oudler.sweep("tarot4", "rule", {"grade": [1]})


def test_a_gauntlet_of_functions_grows(tmp_path):
    bots = {"first": first, "rule": "rule"}
    before = oudler.tournament("barbu", bots, against="rule", deals=40, out=tmp_path)
    grown = oudler.resume(tmp_path, {"first": first}, add={"again": first, "random": "random"})
    bots |= {"again": first, "random": "random"}
    assert untimed(grown) == untimed(oudler.tournament("barbu", bots, against=["rule"], deals=40))
    assert len(grown["pairs"]) == 3 and oudler.report(tmp_path, anchor="again")["anchor"] == "again"
    parts = grown.frame("parts").groupby(["a", "b"])["edge"].sum()
    assert parts["first", "rule"] == pytest.approx(grown.edge("first", "rule").mean)
    assert untimed(oudler.undo_add(tmp_path)) == untimed(before)


def test_a_function_takes_one_stage_of_a_mix():
    random = oudler.Bot("random", "tarot4")
    bots = [oudler.Mix(bid=random.act, play="net"), "mix:bid=random,play=net"]
    found = oudler.tournament("tarot4", bots, deals=20)
    assert (found["bots"][0]["name"], found["pairs"][0]["swings"]) == ("mix", [])


def test_deals_come_from_a_list_and_two_tables_are_compared(tmp_path):
    deals = [oudler.Deal("tarot4", seed) for seed in range(12)]
    found = oudler.tournament("tarot4", ["rule", "random"], deals_from=deals, out=tmp_path)
    compared, swing = oudler.compare(tmp_path), found["pairs"][0]["swings"][0]
    assert found["deals"] == 12 and compared.to_dict() == printed("compare", tmp_path)
    assert oudler.Deal.from_record(compared["records"][0]).start().hands == deals[swing["deal"] - 1].hands
    with pytest.raises(ValueError, match="not of tarot3"):
        oudler.selfplay("tarot3", "rule", deals_from=tmp_path / "run-deals.jsonl")


def test_the_bidding_card_is_that_of_the_command():
    assert oudler.bidding("tarot5", deals=200).to_dict() == printed("bidding", "tarot5", "--deals=200")
    with pytest.raises(ValueError, match="no auction"):
        oudler.bidding("barbu")

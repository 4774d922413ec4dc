import json

import pytest
from conftest import command

import oudler

HOUSE = {"tarot": {"multipliers": {"garde": 4}}}


def played(scoring):
    deal = oudler.Deal("tarot4", 3, rules="basic", contract="garde", scoring=scoring)
    while deal.to_move is not None:
        deal.play(deal.legal[0])
    return deal


def test_a_dict_scores_as_its_file_does_and_a_record_carries_it(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text("[tarot]\nmultipliers = { garde = 4 }\n")
    usual, house = played(None), played(HOUSE)
    assert any(usual.scores) and house.scores == [2 * score for score in usual.scores]
    assert played(file) == house == oudler.Deal.from_record(house.record())
    found = oudler.tournament("tarot4", ["rule", "random"], deals=20, scoring=HOUSE)
    printed = command("tournament", "tarot4", "rule", "random", "--deals=20", f"--scoring={file}", "--json")
    assert found["pairs"] == json.loads(printed)["pairs"]
    assert found["pairs"] != oudler.tournament("tarot4", ["rule", "random"], deals=20)["pairs"]


def test_a_wrong_key_is_named():
    with pytest.raises(ValueError, match="bse"):
        oudler.Deal("tarot4", scoring={"tarot": {"bse": 20}})

import numpy as np
import pytest
from conftest import ROOT, cases, command, dealt

import oudler


def test_batches_hold_every_decision_in_order(game):
    found = list(oudler.batches(ROOT / f"engine/tests/cases/{game}.jsonl", 100, hidden=True))
    assert {len(batch.action) for batch in found[:-1]} == {100}
    rows, names = (
        (row for batch in found for row in zip(*batch, strict=True)),
        oudler.Layout(game).action_names,
    )
    for number, case in enumerate(cases(game)):
        deal = dealt(case)
        for action in case["actions"]:
            row, view = oudler.Batch(*next(rows)), deal.view()
            assert (names[row.action], row.seat, row.deal) == (action, view.seat, number)
            assert (row.score, row.scores.tolist()) == (case["scores"][view.seat], case["scores"])
            assert np.array_equal(row.observation, view.observation) and np.array_equal(
                row.hidden, deal.hidden()
            )
            assert np.array_equal(row.action_mask, view.action_mask)
            deal.play(action)
    assert next(rows, None) is None


def test_a_run_its_export_and_its_deals_give_the_same(tmp_path):
    run, file = tmp_path / "run", tmp_path / "records.jsonl"
    oudler.tournament("tarot5", ["rule", "random"], deals=30, out=run)
    file.write_text(command("export", run), encoding="utf-16")
    found = [next(oudler.batches(source, 10**6)) for source in [run, str(file), oudler.read_deals(run)]]
    assert len({batch.observation.tobytes() + batch.score.tobytes() for batch in found}) == 1
    assert found[0].deal.max() == 299 and found[0].hidden is None


def test_one_bots_choices_can_be_picked_out(tmp_path):
    oudler.tournament(
        "barbu", {"low": lambda view, seed: view.legal[0], "rule": "rule"}, deals=16, out=tmp_path
    )
    low, rule, both = (
        next(oudler.batches(tmp_path, 10**6, bot=bot, skip_forced=True)) for bot in ["low", "rule", None]
    )
    assert (low.action == low.action_mask.argmax(1)).all() and (
        rule.action != rule.action_mask.argmax(1)
    ).any()
    assert len(low.action) + len(rule.action) == len(both.action) and both.action_mask.sum(1).min() == 2


def test_deals_that_do_not_go_together_are_refused():
    tarot, barbu = (oudler.Deal.from_record(cases(game)[0]) for game in ["tarot4", "barbu"])
    with pytest.raises(ValueError, match="deal 65 is of barbu"):
        list(oudler.batches([tarot] * 64 + [barbu]))
    with pytest.raises(ValueError, match="deal 2 is not over"):
        list(oudler.batches([barbu, barbu.start()]))

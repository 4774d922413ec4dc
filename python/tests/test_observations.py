import numpy as np
from conftest import ROOT, cases, positions

import oudler

HALF_POINTS = np.array(([1] * 10 + [3, 5, 7, 9]) * 4 + [9] + [1] * 19 + [9, 9])


def test_moving_hidden_cards_changes_no_observation(game):
    moved = 0
    for number, deal in enumerate(positions(game, every=6)):
        for seat in range(deal.seats):
            view = deal.view(seat)
            for drawn in view.sample(2, number):
                # It is dealt afresh, so that nothing of the real deal carries over.
                world = oudler.Deal.from_record(drawn.record())
                moved += world.hands != deal.hands
                assert np.array_equal(world.view(seat).observation, view.observation)
                assert np.array_equal(world.view(seat).action_mask, view.action_mask)
    assert moved > 1000


def test_the_fields_say_what_the_view_does(game):
    layout = oudler.Layout(game)
    deck, names = np.array(layout.cards), np.array(layout.action_names)
    assert layout.action_names[: len(deck)] == layout.cards
    for number, deal in enumerate(positions(game, every=3)):
        view = deal.view(number % deal.seats)
        field = {name: layout.read(view.observation, name) for name in layout.fields}

        def seat(steps, view=view):
            return (view.seat + int(steps)) % view.seats

        assert (view.observation <= layout.high).all()
        assert list(deck[field["hand"] == 1]) == view.hand
        assert list(names[view.action_mask]) == view.legal
        assert seat(field["dealer"].argmax()) == view.dealer
        assert [seat(steps) for steps in field["to_move"].nonzero()[0]] == [view.to_move][
            : view.phase != "over"
        ]
        assert set(deck[field["trick"] == 1]) == {card for _, card in view.trick}
        played = sorted(
            (field["order"][card], seat(by), deck[card]) for by, card in np.argwhere(field["played"])
        )
        assert [step[1:] for step in played] == [step for step in view.history if step[1] in layout.cards]
        hidden = deal.hidden(view.seat)
        assert [list(deck[row == 1]) for row in hidden[: deal.seats]] == [
            deal.hands[seat(steps)] for steps in range(deal.seats)
        ]
        assert (hidden.sum(0) + field["played"].sum(0) == 1).all()
        assert list(deck[hidden[1:].sum(0) == 1]) == view.unseen or view.chien
        hands, finished = hidden[: deal.seats], field["played"].sum(0) - field["trick"]
        if game.startswith("barbu"):
            assert not (hands & field["barred"]).any()
            assert (field["won"].sum(0) == finished * (not field["rank"].any())).all()
        else:
            assert not (hands[:, :56].reshape(-1, 4, 14).any(2) & field["voids"]).any()
            assert ((hands[:, 56:77] * np.arange(1, 22)).max(1) <= field["top_trump"]).all()
            assert field["tricks"].sum() * deal.seats == finished.sum()
            assert field["half_points"].sum() == finished @ HALF_POINTS
            assert field["oudlers"].sum(0).tolist() == finished[[56, 76, 77]].tolist()


def test_views_that_differ_have_observations_that_differ(game):
    """Every action from every position, but for the order of the cards of a discard or a poignée, and of doubles."""
    known = {}
    for deal in positions(game, every=10):
        for action in deal.legal:
            (after := deal.copy()).play(action)
            for view in map(after.view, range(deal.seats)):
                loose = ("discard", "show", "double", "redouble")
                steps = [step for step in view.history if not step[1].startswith(loose)]
                facts = (view.hand, steps, sorted(set(view.history) - set(steps)), len(view.history))
                assert known.setdefault((view.seat, view.observation.tobytes()), facts) == facts
    assert len(known) > 1000


def test_an_observation_is_from_the_seats_own_side(game):
    def turned(action):
        verb, _, seat = action.partition(":")
        return f"{verb}:{(int(seat) + 1) % 4}" if verb.endswith("double") else action

    for case in cases(game):
        seats, cut = len(case["hands"]), case["actions"][: len(case["actions"]) * 2 // 3]
        case = {**case, "actions": cut, "scores": None}
        moved = {key: case[key][-1:] + case[key][:-1] for key in ["hands", "owed"] if key in case}
        moved |= {"dealer": (case["dealer"] + 1) % seats, "actions": [turned(action) for action in cut]}
        deal, twin = oudler.Deal.from_record(case), oudler.Deal.from_record(case | moved)
        for seat in range(seats):
            assert np.array_equal(deal.view(seat).observation, twin.view((seat + 1) % seats).observation)


def table(games):
    """The fields of a family of games, as the docs list them."""
    layouts, rows = [oudler.Layout(game) for game in games], {}
    fields = list(layouts[-1].fields.values())
    for place, name in enumerate(layouts[0]):
        if name not in layouts[-1]:
            fields.insert(place, layouts[0][name])
    for field in fields:
        shapes = [
            " × ".join(map(str, at[field.name].shape)) if field.name in at.fields else "" for at in layouts
        ]
        rows[field.name] = f"| `{field.name}` | {' | '.join(shapes)} | {field.about} |\n"
    return "".join(rows.values())


def test_the_docs_list_every_field():
    page = (ROOT / "docs/observations.md").read_text()
    for games in [oudler.GAMES[:3], oudler.GAMES[3:]]:
        assert table(games) in page
    for layout in map(oudler.Layout, oudler.GAMES):
        shape = " × ".join(map(str, layout.hidden_shape))
        assert f"| `{layout.game}` | {layout.size:,} | {len(layout.action_names)} | {shape} |" in page
        assert f"version {layout.version}" in page

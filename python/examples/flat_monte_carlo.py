"""Flat Monte Carlo: try every card in the same sampled worlds, and play the one that scores most."""

import oudler

RULE = oudler.Bot("rule", "tarot4")


def flat(view: oudler.View, seed: int) -> str:
    if view.phase != "play":
        return RULE.act(view, seed)
    worlds = view.sample(64, seed)
    return max(view.legal, key=lambda action: oudler.rollout(worlds, first=action)[:, view.seat].mean())


if __name__ == "__main__":
    print(oudler.tournament("tarot4", [flat, "rule"], deals=100, contract="garde"))

"""A hand-written bot for Tarot, entered in a tournament."""

import oudler

RULE = oudler.Bot("rule", "tarot4")
ORDER = {card: place for place, card in enumerate(oudler.Layout("tarot4").cards)}


def beats(card: str, best: str) -> bool:
    return card != "EX" and card[0] in (best[0], "T") and ORDER[card] > ORDER[best]


def thrifty(view: oudler.View, seed: int) -> str:
    """Wins the trick as cheaply as it can, unless a partner has it. It leaves all else but cards to `rule`."""
    if view.phase != "play":
        return RULE.act(view, seed)
    cards = sorted(
        (card for card in view.legal if card in ORDER), key=lambda card: (card[0] == "T", rank(card))
    )
    if view.winning is None:
        return cards[0]
    winner, best = view.winning
    if view.taker not in (view.seat, winner):
        return cards[-1] if cards[-1][0] != "T" else cards[0]
    return next((card for card in cards if beats(card, best)), cards[0])


def rank(card: str) -> int:
    return ORDER[card] if card[0] in "TE" else ORDER[card] % 14


if __name__ == "__main__":
    print(oudler.tournament("tarot4", [thrifty, "rule", "random"], deals=500))

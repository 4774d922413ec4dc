"""A small outside bot to start from. It passes, declares nothing, and plays any legal card.

oudler tournament tarot4 rule "mine=cmd:python3 scripts/example_bot.py" --deals 100
"""

import json
import random
import sys
from typing import Any

QUIET = ("pass", "no-chelem", "done")


def choose(request: dict[str, Any]) -> str:
    """Pick one of the request's legal actions."""
    legal: list[str] = request["legal"]
    quiet = [action for action in legal if action in QUIET]
    # Dice seeded by the request keep a run repeatable.
    return random.Random(request["seed"]).choice(quiet or legal)


def main() -> None:
    """Answer each line of input with one line of output. Logs belong on standard error."""
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            answer = {"name": "example"}
        else:
            answer = {"action": choose(request)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()

"""The learning curve: duplicate matches at each checkpoint, as a table and a plot."""

import csv
import io
from pathlib import Path

from matplotlib.figure import Figure

import oudler

from .config import House, Settings

SEED = 4242
"""Every match plays these deals, so that two checkpoints differ by less luck."""

Row = dict[str, float]


def check(game: str, house: House, matches: list[Settings]) -> None:
    """Plays a deal of each match, so that a slip in one shows at once and not at the first checkpoint."""
    for match in matches:
        oudler.selfplay(
            game, match["rival"], deals=1, **house, contract=match["contract"] or None, progress=False
        )


def measure(game: str, house: House, network: Path, matches: list[Settings], threads: int) -> Row:
    """The edge of the network over each rival, and half of its 95% interval."""
    row: Row = {}
    for match in matches:
        results = oudler.tournament(
            game,
            {"trained": f"net:weights={network}", "rival": match["rival"]},
            deals=match["deals"],
            seed=SEED,
            **house,
            contract=match["contract"] or None,
            threads=threads,
            progress=False,
        )
        edge = results["pairs"][0]["edge"]
        name = f"edge over {match['rival']}" + (f" in {match['contract']}" if match["contract"] else "")
        row |= {name: edge["mean"], f"{name} ±": (edge["high"] or edge["mean"]) - edge["mean"]}
    return row


def edges(row: Row) -> list[str]:
    return [name for name in row if f"{name} ±" in row]


def table(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: round(value, 5) for name, value in row.items()} for row in rows)
    return text.getvalue().encode()


def plot(game: str, rows: list[Row]) -> bytes:
    figure, image = Figure(figsize=(6.4, 4), layout="constrained"), io.BytesIO()
    axes = figure.subplots()
    for name in edges(rows[-1]):
        points = [(row["minutes"], row[name], row[f"{name} ±"]) for row in rows if name in row]
        minutes, means, errors = zip(*points, strict=True)
        axes.errorbar(minutes, means, errors, marker="o", markersize=3, capsize=2, label=name)
        axes.legend()
    axes.axhline(0, color="grey", linewidth=0.5)
    axes.set(
        title=game, xlabel="minutes of training", ylabel="points a deal, with 95% intervals", xlim=(0, None)
    )
    figure.savefig(image, format="svg")
    return image.getvalue()

"""What a run, a tuning or an analysis found: as text, as a dict and as DataFrames."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas


class Estimate(NamedTuple):
    """A mean and the ends of its 95% interval, which are None where the data are too few."""

    mean: float
    low: float | None
    high: float | None


class Findings(Mapping[str, Any]):
    """Figures that print as the command line prints them. They read as the dict that `to_dict()` gives."""

    def __init__(self, data: str, text: str) -> None:
        self._json, self._text = data, text
        self._data = self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(json.loads(self._json))

    def frame(self, key: str) -> "pandas.DataFrame":
        """The table under `key` in `to_dict()`. An estimate has the columns NAME, NAME_low and NAME_high."""
        import pandas

        tables = self._tables()
        if key not in tables:
            raise KeyError(f"there is no table {key!r}: choose from {', '.join(tables)}")
        return pandas.DataFrame([_flat(row) for row in tables[key]])

    def frames(self) -> dict[str, "pandas.DataFrame"]:
        """Every table, by its key."""
        return {key: self.frame(key) for key in self._tables()}

    def _tables(self) -> dict[str, list[dict[str, Any]]]:
        lists = {key: rows for key, rows in self.items() if isinstance(rows, list)}
        tables = {key: rows for key, rows in lists.items() if all(isinstance(row, dict) for row in rows)}
        tables.pop("against", None)
        for key in ["parts", "swings"] if "pairs" in tables else []:
            tables[key] = [{"a": it["a"], "b": it["b"]} | row for it in tables["pairs"] for row in it[key]]
        return tables

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        return self._text.rstrip("\n")


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in row.items():
        if key not in ("intervals", "parts", "swings"):
            parts = (
                value if isinstance(value, dict) else {"mean": value} | row.get("intervals", {}).get(key, {})
            )
            cells |= {key if part == "mean" else f"{key}_{part}": cell for part, cell in parts.items()}
    return cells


class Results(Findings):
    """What a tournament, self-play or a sweep found. It prints its first screen, and a notebook shows its tables."""

    def __init__(self, data: str, text: str, details: str, html: str) -> None:
        super().__init__(data, text)
        self._details, self._html = details, html

    def details(self) -> str:
        """Every table as text, as `--details` prints it."""
        return self._details

    def edge(self, a: str, b: str) -> Estimate:
        """The points a deal that a seat gains by being the bot named `a` rather than `b`."""
        for pair in self["pairs"]:
            mean, low, high = (pair["edge"][part] for part in Estimate._fields)
            if (pair["a"], pair["b"]) == (a, b):
                return Estimate(mean, low, high)
            if (pair["b"], pair["a"]) == (a, b):
                return Estimate(mean and -mean, high and -high, low and -low)
        names = ", ".join(bot["name"] for bot in self["bots"])
        raise KeyError(f"{a!r} did not play {b!r}: the bots are {names}")

    def _repr_html_(self) -> str:
        return self._html


class Tuned(Findings):
    """A tuned bot, with the evidence for it."""

    def __init__(self, data: str, text: str, bot_file: str, page: str) -> None:
        super().__init__(data, text)
        self._bot_file, self._page = bot_file, page

    @property
    def spec(self) -> str:
        """The tuned bot, for `Bot` or a tournament."""
        return str(self["tuned"])

    @property
    def bot_file(self) -> str:
        """The text of its bot file."""
        return self._bot_file

    @property
    def page(self) -> str:
        """An HTML page of the tuning, with its curves."""
        return self._page

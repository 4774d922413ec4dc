"""The settings: a game's own file, and a user's changes to it."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, TypedDict

Settings = dict[str, Any]

POSITIVE = {
    "minutes",
    "checkpoint-minutes",
    "deals",
    "suits",
    "trunk",
    "head",
    "temperature",
    "batch",
    "reuse",
}


class House(TypedDict):
    """What the deals are played by, and for."""

    rules: str | None
    scoring: Path | None


class Refused(Exception):
    """Input that the trainer cannot use. Its text names the cause."""


def settings(game: str, changes: Path | None, minutes: float | None = None) -> Settings:
    """Those of `game`, with the values of the file `changes` in their place, and then `minutes`."""
    chosen = tomllib.loads(files("oudler.train").joinpath("settings", f"{game}.toml").read_text("utf-8"))
    source = changes
    try:
        if changes is not None:
            chosen = _changed(chosen, tomllib.loads(changes.read_text("utf-8-sig")), "")
        if minutes is not None:
            source = None
            chosen = _changed(chosen, {"minutes": minutes}, "")
    except (OSError, ValueError) as error:
        raise Refused(f"cannot use {source or '--minutes'}: {error}") from None
    return chosen


def _changed(usual: Any, given: Any, name: str) -> Any:
    """`given`, if it is of the kind of `usual`. A table keeps the values that it does not name."""
    if isinstance(usual, dict) and isinstance(given, dict):
        for key in given.keys() - usual.keys():
            raise ValueError(f"`{name}{key}` is no setting: choose from {', '.join(usual)}")
        return usual | {key: _changed(usual[key], value, f"{name}{key}.") for key, value in given.items()}
    if isinstance(usual, list) and isinstance(given, list):
        if name.startswith("self-play.") and len(given) != 2:
            raise ValueError(f"`{name[:-1]}` must be two values: one for before the play, and one for it")
        if name.endswith(("suits.", "trunk.")) and not given:
            raise ValueError(f"`{name[:-1]}` needs a layer")
        return [_changed(usual[0], item, name) for item in given]
    if type(given) is not type(usual) and (type(usual), type(given)) != (float, int):
        raise ValueError(f"`{name[:-1]}` must be like {usual!r}, not {given!r}")
    if not isinstance(given, str) and not 0 <= given < 1e9:
        raise ValueError(f"`{name[:-1]}` must be from 0 to a billion, not {given}")
    if given == 0 and name[:-1].rpartition(".")[2] in POSITIVE:
        raise ValueError(f"`{name[:-1]}` must be above 0")
    return given

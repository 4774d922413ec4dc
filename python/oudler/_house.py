"""House scoring, as the package's functions take it."""

from os import PathLike
from typing import Any

Scoring = str | PathLike[str] | dict[str, Any] | None
"""The path of a TOML file, a dict of its values, or None for the usual scores."""

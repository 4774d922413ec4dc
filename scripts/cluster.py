#!/usr/bin/env python3
"""Runs `python -m oudler.cluster` from this checkout, which needs Dask but not the compiled package."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).resolve().parents[1] / "python/oudler/cluster.py"), run_name="__main__")

import doctest
import inspect
import os
import re
import subprocess
import sys

import pytest
from conftest import ROOT

import oudler


def run(*words, folder):
    plots = os.environ | {"MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=plots, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("example", "verdict"),
    [
        ("heuristic", r"thrifty +random +\+\S+ ± \S+ +yes"),
        ("flat_monte_carlo", r"flat +rule +\+"),
        ("clone", r"clone +random +\+\S+ ± \S+ +yes"),
    ],
)
def test_the_examples_run(example, verdict, tmp_path):
    assert re.search(verdict, run(ROOT / f"python/examples/{example}.py", folder=tmp_path))


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/walkthrough.md", "docs/observations.md"]
)
def test_the_code_in_the_docs_runs(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    run("-c", "\n".join(blocks), folder=tmp_path)
    assert (tmp_path / "edges.svg").exists() == page.endswith("walkthrough.md")


def test_everything_public_has_a_docstring():
    assert doctest.testmod(oudler) == (0, 4)
    for name in set(oudler.__all__) - {"GAMES", "__version__"}:
        item = getattr(oudler, name)
        members = (
            [member for key, member in vars(item).items() if key[0] != "_"] if inspect.isclass(item) else []
        )
        for thing in [item, *(m for m in members if callable(m) or inspect.isdatadescriptor(m))]:
            assert thing.__doc__, thing


def test_it_needs_only_numpy(tmp_path):
    loaded = run("-c", "import sys, oudler; print(*sys.modules)", folder=tmp_path).split()
    assert "numpy" in loaded and not {"pandas", "pettingzoo", "gymnasium", "torch", "dask"} & set(loaded)

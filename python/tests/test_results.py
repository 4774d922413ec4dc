"""scripts/results.py writes into the docs, so it must touch nothing but their tables."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/results.py"
PAGE = "Before.\n<!-- ladder -->\n{}<!-- end -->\nBetween.\n<!-- other -->\nKept.\n<!-- end -->\nAfter.\n"


@pytest.mark.parametrize("old", ["", "| An old table |\n"])
def test_a_table_is_filled_and_the_text_around_it_stays(tmp_path, old):
    for folder in ["scripts", "results", "docs"]:
        (tmp_path / folder).mkdir()
    script = shutil.copy(SCRIPT, tmp_path / "scripts")
    (tmp_path / "results/plan.toml").write_text("[tables]\n")
    (tmp_path / "results/ladder.json").write_text(json.dumps([{"bot": "rule", "deals": 1000}]))
    page = tmp_path / "docs/page.md"
    page.write_text(PAGE.format(old))
    subprocess.run([sys.executable, script, "--oudler", script], check=True)
    assert page.read_text() == PAGE.format("| Bot | Deals |\n| --- | --- |\n| `rule` | 1,000 |\n")

"""Where the lessons and their stored pages are."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ROOT / "docs" / "walkthroughs"
SCRIPTS = sorted(ROOT.glob("walkthroughs/[0-9][0-9]_*.py"))
every_lesson = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)

"""The format of `results.json`."""

import json
from pathlib import Path
from typing import Any

Results = dict[str, Any]  # what an experiment returns, and what `results.json` holds

FORMAT_VERSION = 1


def new_results(experiment: str, **parts: Any) -> Results:
    return {"format_version": FORMAT_VERSION, "experiment": experiment, **parts}


def to_json(results: Results) -> str:
    return json.dumps(results, indent=1, allow_nan=False) + "\n"


def load_results(path: str | Path) -> Results:
    """The content of a `results.json` that this or an earlier release wrote."""
    try:
        results = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} is not JSON: {error}") from None
    version = results.get("format_version") if isinstance(results, dict) else None
    if version != FORMAT_VERSION:
        raise ValueError(
            f"{path} has format_version {version!r}, and this release reads {FORMAT_VERSION}: "
            "it is no results file, or a later release wrote it"
        )
    return dict(results)

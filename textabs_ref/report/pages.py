"""From results to a report, and from a report to files."""

from pathlib import Path

from ..corpora.writing import write_atomically
from ..experiments.files import Results, to_json
from . import caragea, compare, heatmap, html, svg, zeng
from .blocks import Chart, Confusions, Report

_REPORTS = {"compare": compare.report, "caragea": caragea.report, "zeng": zeng.report}


def make_report(results: Results) -> Report:
    return _REPORTS[results["experiment"]](results)


def write_report(results: Results, folder: str | Path) -> Path:
    """Write `results.json`, each chart's SVG and `report.html`; return the path of the page."""
    folder = Path(folder)
    write_atomically(folder / "results.json", to_json(results).encode())
    report = make_report(results)
    for block in report.blocks:
        if isinstance(block, Chart | Confusions):
            picture = svg.render(block) if isinstance(block, Chart) else heatmap.render(block)
            write_atomically(folder / f"{block.name}.svg", picture.encode())
    write_atomically(page := folder / "report.html", html.render(report).encode())
    return page

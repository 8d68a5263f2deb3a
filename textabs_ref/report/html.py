"""A report as one HTML page that needs no script, no network and no other file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import count, groupby

from . import heatmap, svg
from .blocks import Block, Branch, Chart, Claim, Confusions, Heading, Paragraph, Report, Table, Tree
from .typeset import columns, escape

OPEN_LEVELS = 2  # of a tree, when the page loads
LONGEST_UNWRAPPED = 28  # a left-aligned column with a longer cell is prose, and wraps


def render(report: Report) -> str:
    """The page, to be saved as UTF-8. What precedes the first heading precedes the contents."""
    style = files("textabs_ref.report").joinpath("page.css").read_text(encoding="utf-8")
    lead = next((i for i, block in enumerate(report.blocks) if isinstance(block, Heading)), 0)
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8"/>',
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
        f"<title>{escape(report.title)}</title>\n<style>\n{style}</style>\n</head>",
        f"<body>\n<main>\n<h1>{escape(report.title)}</h1>",
        *_body(report.blocks[:lead]),
        _contents([block for block in report.blocks if isinstance(block, Heading)]),
        *_body(report.blocks[lead:]),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _contents(headings: Sequence[Heading]) -> str:
    links = "".join(
        f'<li><a href="#section-{number}">{escape(heading.text)}</a></li>'
        for number, heading in enumerate(headings, 1)
    )
    return f'<nav aria-label="Contents"><ul>{links}</ul></nav>' if len(headings) > 1 else ""


def _body(blocks: Sequence[Block]) -> Iterator[str]:
    """Each run of charts or of claims shares a grid."""
    sections = count(1)
    for are_charts, run in groupby(blocks, lambda b: isinstance(b, Chart | Confusions | Claim)):
        content = "\n".join(_block(block, sections) for block in run)
        yield f'<div class="charts">\n{content}\n</div>' if are_charts else content


def _block(block: Block, sections: Iterator[int]) -> str:
    match block:
        case Heading():
            return f'<h2 id="section-{next(sections)}">{escape(block.text)}</h2>'
        case Paragraph():
            return f"<p>{escape(block.text)}</p>"
        case Chart():
            return _figure(svg.render(block), block.note)
        case Confusions():
            return _figure(heatmap.render(block), block.note)
        case Table():
            return _figure(_scrolling(block.title, _table(block)), block.note)
        case Claim():
            return _claim(block)
        case Tree():
            tree = f'<div class="tree">{_branch(block.root, 0)}</div>'
            return _figure(_scrolling(block.title, tree), block.note)


def _claim(claim: Claim) -> str:
    verdict, colon, proviso = map(escape, claim.verdict.partition(":"))
    figures = "".join(f"<li>{escape(line)}</li>" for line in claim.figures)
    return (
        f'<section class="claim"><h3>{escape(claim.text)}</h3>'
        f'<p><b class="{verdict.replace(" ", "-")}">{verdict}</b>{colon}{proviso}</p>'
        f"{_table(claim.grid) if claim.grid else ''}"
        f"<details><summary>Test and figures</summary><ul>{figures}</ul></details></section>"
    )


def _figure(content: str, note: str) -> str:
    caption = f"<figcaption>{escape(note)}</figcaption>" if note else ""
    return f"<figure>{content}{caption}</figure>"


def _scrolling(title: str, content: str) -> str:
    """The title stays put while the content scrolls sideways, by touch or by keyboard."""
    heading = f"<h3>{escape(title)}</h3>" if title else ""
    attributes = f'class="scroll" role="group" tabindex="0" aria-label="{escape(title)}"'
    return f"{heading}<div {attributes}>{content}</div>"


def _table(table: Table) -> str:
    by_column = zip(table.align, table.header, *table.rows, strict=True)
    kinds = [_column_class(side, cells) for side, _, *cells in by_column]
    header = _row("th", table.header, kinds)
    rows = "".join(_row("td", cells, kinds) for cells in table.rows)
    return f"<table>\n<thead>{header}</thead>\n<tbody>{rows}</tbody></table>"


def _column_class(side: str, cells: Sequence[str]) -> str:
    if side == "r":
        return "number"
    return "prose" if any(columns(cell) > LONGEST_UNWRAPPED for cell in cells) else "name"


def _row(tag: str, cells: Sequence[str], kinds: Sequence[str]) -> str:
    row = "".join(f'<{tag} class="{k}">{escape(cell)}</{tag}>' for cell, k in zip(cells, kinds))
    return f"<tr>{row}</tr>\n"


def _branch(branch: Branch, depth: int) -> str:
    text = escape(branch.label)
    if branch.detail:
        text += f' <span class="detail">{escape(branch.detail)}</span>'
    if not branch.children:
        return f'<div class="leaf">{text}</div>\n'
    children = "".join(_branch(child, depth + 1) for child in branch.children)
    state = ' open=""' if depth < OPEN_LEVELS else ""
    return f"<details{state}><summary>{text}</summary>\n{children}</details>"

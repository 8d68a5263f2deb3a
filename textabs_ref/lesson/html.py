"""Outputs as HTML that stands alone: it needs no style sheet, no server and no ids.

A figure of several frames is written as a strip that scrolls sideways, which is what a reader gets
without JavaScript, or in a notebook that is not trusted. Where scripts run, the first picture's
`onload` stacks the frames and uncovers a slider. A <script> would do as well on a page, but
notebooks differ in when they run one, and in whether it can find its place.
"""

from base64 import b64encode

from ..report import svg
from ..report.blocks import Paragraph, Table
from ..report.typeset import escape
from .content import Figure, Frame

NO_MATHEMATICS = 'class="tex2jax_ignore mathjax_ignore"'  # a user's $ is only a dollar

STACK_THE_FRAMES = """
const strip = this.parentNode.parentNode, control = strip.previousElementSibling;
const slider = control.querySelector('input'), frames = [...strip.children];
control.style.display = 'flex';
strip.style.cssText = 'display:grid';
strip.removeAttribute('tabindex');
slider.onkeydown = event => {
  if (/^(Arrow|Home|End|Page)/.test(event.key)) event.stopPropagation();
};
slider.oninput = () => frames.forEach((frame, i) => {
  const now = i + 1 == slider.value;
  frame.style.gridArea = '1/1';
  frame.style.visibility = now ? 'visible' : 'hidden';
  if (now) slider.setAttribute('aria-valuetext', frame.textContent);
});
slider.oninput();
"""


def render(output: Paragraph | Table | Figure) -> str:
    match output:
        case Paragraph(text):
            return f"<p {NO_MATHEMATICS}>{escape(text)}</p>"
        case Table():
            return _table(output)
        case Figure():
            return _figure(output)


def page(figure: Figure) -> str:
    """A file for a browser, with one figure on it."""
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f'<meta name="color-scheme" content="light dark"><title>{escape(figure.title)}</title>\n'
        f'<body style="font:16px/1.4 system-ui,sans-serif;margin:1em">{render(figure)}</html>\n'
    )


def _table(table: Table) -> str:
    styles = [f"text-align:{'right' if side == 'r' else 'left'}" for side in table.align]
    header, *rows = (
        "<tr>"
        + "".join(f'<{tag} style="{s}">{escape(cell)}</{tag}>' for cell, s in zip(cells, styles))
        + "</tr>"
        for tag, cells in [("th", table.header), *(("td", row) for row in table.rows)]
    )
    return (
        f"<div {NO_MATHEMATICS}><p><em>{escape(table.title)}</em></p>"
        f'<table style="margin-left:0"><thead>{header}</thead><tbody>{"".join(rows)}</tbody>'
        "</table></div>"
    )


def _figure(figure: Figure) -> str:
    count, title = len(figure.frames), escape(figure.title)
    opening = f'<div {NO_MATHEMATICS} data-figure="{figure.name}" style="max-width:{svg.WIDTH}px">'
    if count == 1:
        return f"{opening}{_frame(figure.frames[0], title)}</div>"
    script = f' onload="{escape(" ".join(STACK_THE_FRAMES.split()))}"'
    frames = "".join(
        _frame(frame, title, f"<b>{i} of {count}.</b> ", script * (i == 1))
        for i, frame in enumerate(figure.frames, 1)
    )
    return (
        f'{opening}<label style="display:none;gap:.6em;align-items:center;margin:.4em 0">Step'
        f'<input type="range" min="1" max="{count}" value="1" aria-label="Step: {title}" '
        'style="flex:1"></label>'
        f'<div tabindex="0" role="group" aria-label="{title}" '
        'style="overflow-x:auto;white-space:nowrap;scroll-snap-type:x mandatory">'
        f"{frames}</div></div>"
    )


def _frame(frame: Frame, title: str, number: str = "", script: str = "") -> str:
    return (
        '<figure style="display:inline-block;width:100%;margin:0;vertical-align:top;'
        'white-space:normal;scroll-snap-align:start">'
        f'<img src="data:image/svg+xml;base64,{b64encode(frame.svg.encode()).decode()}" '
        f'alt="{title}" style="max-width:100%"{script}>'
        f"<figcaption>{number}{escape(frame.caption)}</figcaption></figure>"
    )

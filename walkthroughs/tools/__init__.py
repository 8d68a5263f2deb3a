"""How the walkthroughs print, draw and mark. Nothing here is needed to understand the papers."""

from .page import Page, shown
from .pictures import dendrogram, margin, scatter, series

__all__ = ["Page", "dendrogram", "margin", "scatter", "series", "shown"]

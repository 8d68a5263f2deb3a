"""Sphinx's settings. The site is built by `python -m docs.site`, which gathers the pages first."""

from textabs_ref import __version__

project = html_title = "textabs_ref"
release = __version__
extensions = ["myst_parser", "sphinx.ext.githubpages", "docs.site.extension"]

# Read Markdown as GitHub does.
myst_enable_extensions = ["dollarmath", "html_image", "strikethrough"]
myst_dmath_allow_space = False
myst_dmath_allow_labels = False
myst_fence_as_directive = ["math"]
myst_heading_anchors = 4
highlight_language = "text"
smartquotes_action = "q"  # curl the quotes, and leave the dashes of --options alone

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["katex/katex.min.css", "site.css"]
html_js_files = [("exercise.js", {"type": "module"})]
html_math_renderer = "katex"
html_copy_source = html_use_index = html_show_copyright = html_show_sphinx = False
html_show_search_summary = False  # it would garble formulas and tables
html_permalinks_icon = "#"
pygments_style = "xcode"
pygments_dark_style = "github-dark"


def colours(paper: str, tint: str, rule: str, ink: str, muted: str, link: str) -> dict[str, str]:
    roles = {
        paper: ["background-primary"],
        tint: ["background-secondary", "code-background"],
        rule: ["background-border"],
        ink: ["foreground-primary"],
        muted: ["foreground-secondary", "foreground-muted"],
        link: ["brand-primary", "brand-content", "brand-visited"],
    }
    return {f"color-{name}": colour for colour, names in roles.items() for name in names}


html_theme_options = {  # the colours of the reports, whose charts stand on these pages
    "light_css_variables": colours("#fff", "#f6f8fa", "#d8dee4", "#1f2328", "#59636e", "#0b62b0"),
    "dark_css_variables": colours("#0d1117", "#151b23", "#30363d", "#e6edf3", "#9ea7b3", "#6cb6ff"),
    "top_of_page_buttons": [],
}

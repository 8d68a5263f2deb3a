"""Results made readable: terminal tables, SVG charts and one HTML page."""

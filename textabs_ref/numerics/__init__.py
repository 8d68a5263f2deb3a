"""The arithmetic under every method. Nothing here knows of text or classes."""

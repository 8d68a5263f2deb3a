"""Write every lesson as a page or as a notebook."""

from pathlib import Path

from textabs_ref.lesson.command import course

if __name__ == "__main__":
    course(Path(__file__).parent)

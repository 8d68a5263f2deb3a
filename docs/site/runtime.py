"""What the site would otherwise fetch from other hosts, and the package for its Python to run."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from .source import ROOT

PINNED = ["katex@0.19.16", "pyodide@314.0.8"]
WANTED = {
    "katex": ["LICENSE", "dist/katex.min.*", "dist/fonts/*.woff2"],
    "pyodide": ["package.json", "*.mjs", "*.wasm", "pyodide-lock.json", "python_stdlib.zip"],
}


def install(static: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise ValueError("the site needs Node.js and its npm, to fetch Pyodide and KaTeX")
    with TemporaryDirectory() as scratch:
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        command = [npm, "install", "--prefix", scratch, *options, *PINNED]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            raise ValueError(f"npm could not install {' and '.join(PINNED)}")
        for name, patterns in WANTED.items():
            package = Path(scratch, "node_modules", name)
            for file in (file for pattern in patterns for file in package.glob(pattern)):
                # Many hosts do not know .mjs for JavaScript, and a browser then refuses it.
                path = file.relative_to(package).as_posix().removeprefix("dist/")
                copy = static / name / path.replace(".mjs", ".js")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    with ZipFile(static / "textabs_ref.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(ROOT.glob("textabs_ref/**/*.*")):
            if "__pycache__" not in file.parts:
                archive.write(file, file.relative_to(ROOT))

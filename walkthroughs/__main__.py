"""Run every walkthrough in turn, with the same options.

`python -m walkthroughs --out docs/walkthroughs` regenerates the pages of the manual.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    for script in sorted(Path(__file__).parent.glob("[0-9]*.py")):
        command = [sys.executable, "-m", f"walkthroughs.{script.stem}", *sys.argv[1:]]
        if (status := subprocess.call(command)) or {"-h", "--help"} & {*sys.argv}:
            sys.exit(status)

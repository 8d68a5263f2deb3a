"""A Python function as a program:   python -m textabs_ref.oracle.serve module:function

`oracle check --python` runs this, so that a crash or a hang in compiled code cannot take the oracle
with it. Whatever the function prints goes to standard error.
"""

import faulthandler
import json
import os
import pkgutil
import sys
from collections.abc import Callable
from typing import Any

from .adapters import own_error
from .exchange import listed


def serve(name: str) -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    faulthandler.enable()
    for line in sys.stdin.buffer:
        try:
            function: Callable[..., Any] = pkgutil.resolve_name(name)
            answer = json.dumps(function(**json.loads(line)["inputs"]), default=listed)
        except Exception as error:
            answer = json.dumps({"error": own_error(error)})
        print(answer, file=answers, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])

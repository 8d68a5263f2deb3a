"""A Python function as a program:   python -m textabs_ref.oracle.serve module:function

`oracle check --python` runs this, so that a crash or a hang in compiled code cannot take the oracle
with it. Whatever the function prints goes to standard error.
"""

import faulthandler
import json
import os
import pkgutil
import sys
import traceback
from typing import Any

from .adapters import Program, own_error
from .exchange import Case, listed
from .fields import demand
from .tolerance import Fault

NOT_LOADED = "not loaded"  # the key of a reply that says why there is no function to call


class ServedFunction(Program):
    """The oracle's end. A function that cannot be loaded is bad usage, and not a fault."""

    def __init__(self, name: str, timeout: float | None = None) -> None:
        named = all(map(str.isidentifier, name.replace(":", ".", 1).split("."))) and ":" in name
        demand(named, f"--python must be MODULE:FUNCTION, as in adapter:ltc, not {name!r}")
        super().__init__([sys.executable, "-m", __name__, name], timeout)

    def __call__(self, case: Case) -> Any:
        answer = super().__call__(case)
        if isinstance(answer, dict) and NOT_LOADED in answer:
            raise ValueError(f"--python {self.command[-1]} cannot be loaded: {answer[NOT_LOADED]}")
        return answer


def defined_in(module: str, timeout: float | None = None) -> list[str]:
    """The names of the functions that a module offers. It is imported in a process of its own."""
    complaint = f"MODULE must be a name to import, as in adapter, not {module!r}"
    demand(all(map(str.isidentifier, module.split("."))), complaint)
    with Program([sys.executable, "-m", __name__, f"{module}:"], timeout) as program:
        answer = program(Case("", 0, 1, 1, "", {}))
    if not isinstance(answer, list):
        why = answer.found if isinstance(answer, Fault) else answer[NOT_LOADED]
        raise ValueError(f"{module} cannot be loaded: {why}")
    return answer


def reply(name: str, request: bytes) -> str:
    try:
        function = pkgutil.resolve_name(name)
        if name.endswith(":"):
            offered = getattr(function, "__all__", dir(function))
            return json.dumps([key for key in offered if callable(getattr(function, key))])
        demand(callable(function), f"it is {function!r:.40}, which is no function")
    except (Exception, SystemExit) as error:
        return json.dumps({NOT_LOADED: load_error(error)})
    try:
        return json.dumps(function(**json.loads(request)["inputs"]), default=listed)
    except Exception as error:
        return json.dumps({"error": own_error(error)})


def load_error(error: BaseException) -> str:
    """The error, and the last line at the top level of a module that led to it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"


def serve(name: str) -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    faulthandler.enable()
    for request in sys.stdin.buffer:
        print(reply(name, request), file=answers, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])

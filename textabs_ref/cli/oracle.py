"""`oracle list|describe|check|export|verify|reference`: judge another implementation.

The oracle is imported inside each action, so that no other command waits for it.
"""

import argparse
import json
import math
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..oracle import Verdict
    from ..oracle.adapters import Program
    from ..oracle.exchange import Case

EXAMPLES = """examples:
  textabs-ref oracle describe ltc          the contract, and an adapter to fill in
  textabs-ref oracle check ltc --python adapter:ltc
  textabs-ref oracle check svd --cmd ./svd --precision float32
  textabs-ref oracle reference pls --case 4    a right answer, from the literal code
"""

STATUS = {"PASS": 0, "FAIL": 1, "INCOMPLETE": 3}
REPLAYED = "python cmd precision solver-share quick sparse variant timeout inputs seed case"
WINDOWS = os.name == "nt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="name the operations")
    describe = actions.add_parser("describe", help="print a contract, and an adapter to fill in")
    check = actions.add_parser("check", help="run a candidate and judge its answers")
    export = actions.add_parser("export", help="write the cases, to be answered elsewhere")
    verify = actions.add_parser("verify", help="judge a file of answers to exported cases")
    reference = actions.add_parser("reference", help="print the literal code's answer to each case")
    for action in (describe, check, export, reference):
        action.add_argument("operation", metavar="OP", help="an operation that `list` names")

    way = check.add_mutually_exclusive_group(required=True)
    way.add_argument("--python", metavar="MODULE:FUNCTION", help="takes inputs, returns a dict")
    way.add_argument("--cmd", metavar="COMMAND", help="speaks JSON Lines; run without a shell")
    for action in (check, reference):
        action.add_argument("--case", type=int, metavar="N", help="run this case alone")
        action.add_argument("--inputs", metavar="FILE", help="run on this JSON object instead")
    check.add_argument(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="for each answer (default: 30, or more for a slow candidate)",
    )
    export.add_argument("--out", metavar="FILE", help="a new file (default: standard output)")
    verify.add_argument("cases", metavar="CASES", help="the file that `export` wrote")
    verify.add_argument("answers", metavar="ANSWERS", help="a line of JSON for each case")
    for action in (check, export, reference):
        action.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
        action.add_argument("--variant", help="for stem: revised (the default) or 1980")
    for action in (check, export):
        action.add_argument("--quick", action="store_true", help="keep to the small cases")
        action.add_argument("--sparse", action="store_true", help="send matrices as sparse rows")
    reference.set_defaults(quick=True)
    for action in (check, verify):
        action.add_argument(
            "--solver-share",
            type=float,
            metavar="S",
            help="what an iterative method may leave (default: set by the precision)",
        )
        action.add_argument(
            "--precision",
            choices=["float32", "float64"],
            default="float64",
            help="the candidate's arithmetic, which sets the tolerances (default: float64)",
        )
    for action in (listing, check, verify):
        action.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from .. import oracle

    if args.action == "check":
        return _report(_check(args), args.json)
    if args.action == "verify":
        return _report(
            oracle.verify(args.cases, args.answers, args.precision, args.solver_share), args.json
        )
    if args.action == "export":
        cases = oracle.cases(args.operation, args.seed, args.variant, args.quick)
        _export([(case.sparse() if args.sparse else case).line() for case in cases], args.out)
    elif args.action == "reference":
        for case in _chosen_cases(args):
            answer = oracle.reference(args.operation, case.inputs)
            infinite = {key: str(x) for key, x in answer.items() if x in (math.inf, -math.inf)}
            print(json.dumps(answer | infinite))
    elif args.action == "describe":
        print(oracle.describe(args.operation))
    elif args.json:
        rows = [
            {"name": name, "summary": op.summary, "inputs": [*op.inputs], "outputs": [*op.outputs]}
            for name, op in oracle.OPERATIONS.items()
        ]
        print(json.dumps(rows, indent=2))
    else:
        for name, operation in oracle.OPERATIONS.items():
            print(f"{name:<13}{operation.summary}")
    return 0


def _chosen_cases(args: argparse.Namespace) -> list["Case"]:
    from ..oracle.checking import chosen_cases

    inputs = None if args.inputs is None else _read_inputs(args.inputs)
    return chosen_cases(args.operation, inputs, args.seed, args.case, args.variant, args.quick)


def _check(args: argparse.Namespace) -> "Verdict":
    from ..oracle import checking

    cases = _chosen_cases(args)
    with _program(args) as program:
        verdict = checking.run(
            args.operation,
            cases,
            program,
            args.precision,
            checking.SHRINK_SECONDS,
            args.sparse,
            args.solver_share,
        )
    if verdict.case:
        options = vars(args) | {"case": None if args.inputs else verdict.case.case}
        words = ["textabs-ref", "oracle", "check", args.operation]
        for name in REPLAYED.split():
            if (value := options[name.replace("-", "_")]) is not None and value is not False:
                words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        verdict.replay = subprocess.list2cmdline(words) if WINDOWS else shlex.join(words)
    return verdict


def _program(args: argparse.Namespace) -> "Program":
    from ..oracle.adapters import Program
    from ..oracle.serve import ServedFunction

    if args.python is not None:
        return ServedFunction(args.python, args.timeout)
    # Windows hands a program its command line whole, and the program splits it.
    if not (command := args.cmd.strip() if WINDOWS else shlex.split(args.cmd)):
        raise ValueError("--cmd is empty")
    return Program(command, args.timeout)


def _read_inputs(path: str) -> Any:
    try:
        inputs = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
    if not isinstance(inputs, dict):
        raise ValueError(f"{path} must hold one JSON object, with a key for each input")
    return inputs


def _export(lines: list[str], path: str | None) -> None:
    if path is None:
        print(*lines, sep="\n")
        return
    # Never over an old file, whose cases someone may be answering.
    with open(path, "x", encoding="ascii", newline="\n") as file:
        print(*lines, sep="\n", file=file)
    print(f"Wrote {len(lines)} cases to {path}", file=sys.stderr)


def _report(verdict: "Verdict", as_json: bool) -> int:
    print(json.dumps(verdict.as_json()) if as_json else verdict)
    return STATUS[verdict.outcome]

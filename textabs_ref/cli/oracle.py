"""`oracle list|describe|check|check-all|export|verify|reference`: judge another implementation.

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
  textabs-ref oracle check-all adapter     every operation that adapter.py defines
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
    every = actions.add_parser("check-all", help="check each operation that a module defines")
    export = actions.add_parser("export", help="write the cases, to be answered elsewhere")
    verify = actions.add_parser("verify", help="judge a file of answers to exported cases")
    reference = actions.add_parser("reference", help="the literal code's answer to each small case")
    for action in (describe, check, export, reference):
        action.add_argument("operation", metavar="OP", help="an operation that `list` names")

    way = check.add_mutually_exclusive_group(required=True)
    way.add_argument("--python", metavar="MODULE:FUNCTION", help="takes inputs, returns a dict")
    way.add_argument("--cmd", metavar="COMMAND", help="speaks JSON Lines; run without a shell")
    for action in (check, reference):
        action.add_argument("--case", type=int, metavar="N", help="run this case alone")
        action.add_argument("--inputs", metavar="FILE", help="run on this JSON object instead")
    every.add_argument("module", metavar="MODULE", help="has functions such as ltc and t_test")
    every.add_argument("--seeds", type=int, default=3, metavar="N", help="how many (default: 3)")
    every.set_defaults(cmd=None, case=None, inputs=None)
    for action in (check, every):
        action.add_argument(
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
    for action in (check, every, export, reference):
        action.add_argument("--variant", help="for stem: revised (the default) or 1980")
    for action in (check, every, export):
        action.add_argument("--quick", action="store_true", help="keep to the small cases")
        action.add_argument("--sparse", action="store_true", help="send matrices as sparse rows")
    for action in (check, every, verify):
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
    for action in (listing, check, every, verify):
        action.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from .. import oracle

    if args.action == "check":
        return _report(_check(args), args.json)
    if args.action == "check-all":
        return _check_all(args)
    if args.action == "verify":
        return _report(
            oracle.verify(args.cases, args.answers, args.precision, args.solver_share), args.json
        )
    if args.action == "export":
        cases = oracle.cases(args.operation, args.seed, args.variant, args.quick)
        _export([(case.sparse() if args.sparse else case).line() for case in cases], args.out)
    elif args.action == "reference":
        args.quick = args.case is None  # the literal code would take hours over all the large cases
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


def _chosen_cases(args: argparse.Namespace) -> list[Case]:
    from ..oracle.checking import chosen_cases

    inputs = None if args.inputs is None else _read_inputs(args.inputs)
    return chosen_cases(args.operation, inputs, args.seed, args.case, args.variant, args.quick)


def _check(args: argparse.Namespace) -> Verdict:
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


def _check_all(args: argparse.Namespace) -> int:
    """An operation stops at its first seed that does not pass. A FAIL outweighs an INCOMPLETE."""
    from ..base.checks import whole_number
    from ..oracle import OPERATIONS
    from ..oracle.serve import defined_in

    seeds, functions = whole_number("--seeds", args.seeds), defined_in(args.module, args.timeout)
    if not (names := [name for name in OPERATIONS if name.replace("-", "_") in functions]):
        raise ValueError(f"{args.module} has no function named as an operation, such as t_test")
    verdicts = []
    for name in names:
        own = {"operation": name, "python": f"{args.module}:{name.replace('-', '_')}"}
        options = vars(args) | own | {"variant": args.variant if name == "stem" else None}
        for seed in range(seeds):
            if not (verdict := _check(argparse.Namespace(**options, seed=seed))):
                break
        verdicts.append(verdict)
        if not args.json:
            print(verdict, flush=True)
    outcomes = {key: [v.operation for v in verdicts if v.outcome == key] for key in STATUS}
    outcome = next(key for key in ("FAIL", "INCOMPLETE", "PASS") if outcomes[key])
    absent = [name for name in OPERATIONS if name not in names]
    if args.json:
        results = [verdict.as_json() for verdict in verdicts]
        print(json.dumps({"outcome": outcome, "verdicts": results, "undefined": absent}))
    else:
        print(f"\n{outcome} {args.module}: {len(outcomes['PASS'])} of {len(names)} operations pass")
        rows = {"seeds": list(map(str, range(seeds))), **outcomes, "undefined": absent}
        print(*(f"  {key:<11}{', '.join(row)}" for key, row in rows.items() if row), sep="\n")
    return STATUS[outcome]


def _program(args: argparse.Namespace) -> Program:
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


def _report(verdict: Verdict, as_json: bool) -> int:
    print(json.dumps(verdict.as_json()) if as_json else verdict)
    return STATUS[verdict.outcome]

"""Running a candidate through cases: judge each answer, and explain the first that fails."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..base.checks import whole_number
from ..numerics.matrix import Matrix
from .adapters import Candidate, calling, ran_out
from .draws import Values
from .exchange import Case, cases, numbered_lines, own_case, parse_answer, read_cases
from .fields import demand
from .operation import Operation, operation_named
from .shrinking import shrink
from .tolerance import Fault, Tolerance
from .verdict import Verdict

Answered = Sequence[tuple[Values, Any]]  # inputs, each with the candidate's answer

SHRINK_SECONDS = 3.0
MAX_ENTRIES = 1_000_000  # of a matrix that `reference` makes dense

LOOSE = 0.005
NEARLY_OPTIMAL = (
    f"an error under {LOOSE:.1%}, as from a solver that stops early or misses a few documents; "
    "if that is all it promises, set the solver's share"
)
SINGLE_PRECISION = "an error that float32 could make: if you use that, set the precision to float32"


def check(
    operation: str,
    function: Callable[..., Any],
    *,
    inputs: Any = None,
    precision: str = "float64",
    seed: int = 0,
    case: int | None = None,
    variant: str | None = None,
    timeout: float | None = None,
    shrink_seconds: float = SHRINK_SECONDS,
    quick: bool = False,
    sparse: bool = False,
    solver_share: float | None = None,
) -> Verdict:
    """Judge a function on the operation's cases, on one of them, or on `inputs` of your own.

    >>> check("tokenize", lambda text: {"tokens": text.split()}, inputs={"text": "a b"})
    PASS tokenize (float64): 1 case
      judged   tokens
    """
    demand(callable(function), f"function must be callable, not {function!r:.40}")
    candidate = calling(function, timeout)
    chosen = chosen_cases(operation, inputs, seed, case, variant, quick)
    verdict = run(operation, chosen, candidate, precision, shrink_seconds, sparse, solver_share)
    if verdict.case and inputs is None:
        name = getattr(function, "__name__", "")
        options = f"precision={precision!r}, seed={seed}, case={verdict.case.case}"
        given = {"variant": variant, "quick": quick, "sparse": sparse, "solver_share": solver_share}
        options += "".join(f", {key}={value!r}" for key, value in given.items() if value)
        verdict.replay = f"check({operation!r}, {name if name.isidentifier() else 'f'}, {options})"
    return verdict


def assert_valid(operation: str, function: Callable[..., Any], **options: Any) -> Verdict:
    """`check`, for a test: a failure raises AssertionError, with the verdict as its message."""
    __tracebackhide__ = True  # pytest then points at the caller
    verdict = check(operation, function, **options)
    if not verdict:
        raise AssertionError(str(verdict))
    return verdict


def judge(
    operation: str,
    inputs: Any,
    answer: Any,
    precision: str = "float64",
    solver_share: float | None = None,
) -> Verdict:
    """Judge an answer that you have already. Sparse matrices among the inputs stay sparse.

    >>> judge("agglomerate", {"counts": [[4, 0], [0, 4], [3, 1]]}, {"merges": [[2, 0], [3, 1]]})
    PASS agglomerate (float64): 1 case
      judged   merges
      unjudged costs
    """
    case = Case(operation, 0, 1, 1, "your inputs", inputs)
    return run(operation, [case], lambda _: answer, precision, solver_share=solver_share)


def reference(operation: str, inputs: Any) -> Values:
    """The literal code's answer, in the contract's form. It is one of the valid answers.

    That code takes no care of overflow or rounding, so its answer too is judged before it is given.

    >>> reference("cut", {"merges": [[0, 2], [1, 3]], "costs": [0.1, 0.4], "m": 2})
    {'clusters': [0, 1, 0]}
    """
    known = operation_named(operation)
    values, _ = known.read_inputs(inputs)
    for name, value in values.items():
        if isinstance(value, Matrix):
            small = len(value) * value.width <= MAX_ENTRIES
            demand(small, f"{name} has over {MAX_ENTRIES:,} entries, the limit of the literal code")
            values[name] = value.tolist()
    try:
        answer = known.reference(**values)
        if fault := known.fault(inputs, answer, Tolerance.of("float64")):
            raise ArithmeticError(f"{fault.step}: {fault.found}")
    except (ArithmeticError, RecursionError) as error:
        raise ValueError(f"these inputs are too extreme for the literal code ({error})") from None
    return answer


def verify(
    cases_path: str | Path,
    answers_path: str | Path,
    precision: str = "float64",
    solver_share: float | None = None,
) -> Verdict:
    """Judge a file of answers, a line for each case of an exported file and in the same order."""
    exported = read_cases(cases_path)
    if not exported:
        return Verdict(str(cases_path), precision)
    lines = [line for _, line in numbered_lines(answers_path)]

    def recorded(case: Case) -> Any:
        if case.case > len(lines) or (case.case == case.of and len(lines) > case.of):
            found = f"{answers_path} has {len(lines)} lines for {case.of} cases"
            return Fault("there is one answer for each case", "the answers", found)
        return parse_answer(lines[case.case - 1])

    return run(exported[0].operation, exported, recorded, precision, solver_share=solver_share)


def chosen_cases(
    operation: str, inputs: Any, seed: int, case: int | None, variant: str | None, quick: bool
) -> list[Case]:
    if inputs is not None:
        demand(case is None and variant is None, "inputs of your own take no case or variant")
        return [own_case(operation, inputs)]
    every = cases(operation, seed, variant, quick)
    if case is None:
        return every
    demand(whole_number("case", case) <= len(every), f"case must be at most {len(every)}")
    return [every[case - 1]]


def run(
    name: str,
    cases: Sequence[Case],
    candidate: Candidate,
    precision: str,
    shrink_seconds: float | None = None,
    sparse: bool = False,
    solver_share: float | None = None,
) -> Verdict:
    """Judge cases until one fails. Without `shrink_seconds`, the candidate can answer no others."""
    operation, verdict = operation_named(name), Verdict(name, precision)
    allowed = Tolerance.of(precision, solver_share)

    def sent(case: Case) -> Case:
        return case.sparse() if sparse else case

    answered, keys = [], set()
    for case in cases:
        answer = candidate(sent(case))
        if fault := operation.fault(case.inputs, answer, allowed):
            break
        answered += [] if case.large else [(case.inputs, answer)]
        keys |= {key for key in operation.outputs if answer.get(key) is not None}
        verdict.accepted += 1
        verdict.worst = allowed.worst
    else:
        verdict.judged = [key for key in operation.outputs if key in keys]
        verdict.unjudged = [key for key in operation.outputs if key not in keys]
        if shrink_seconds is not None and len(cases) > 1:
            large = any(case.large for case in cases)
            (verdict.judged if large else verdict.unjudged).append("large cases")
            if operation.matrices():
                (verdict.judged if sparse else verdict.unjudged).append("the sparse layout")
        return verdict

    def ask(inputs: Values) -> Any:
        return candidate(sent(case._replace(inputs=inputs)))

    verdict.case, verdict.incomplete = sent(case), case.large and ran_out(fault)
    answered.append((case.inputs, answer))
    if shrink_seconds and not ran_out(fault):
        failure = case.inputs, answer, fault
        inputs, answer, fault = shrink(operation, failure, ask, allowed, shrink_seconds)
        answered.append((inputs, answer))
        case = case._replace(inputs=inputs)
    verdict.inputs, verdict.fault = sent(case).inputs, fault
    verdict.diagnosis = diagnosis(operation, answered, allowed, case.large)
    if verdict.diagnosis and shrink_seconds is not None:  # one case can agree by chance
        for seed in range(case.seed + 1, case.seed + 5):
            ordinary = chosen_cases(name, None, seed, 1, case.inputs.get("variant"), quick=True)[0]
            answered.append((ordinary.inputs, candidate(sent(ordinary))))
        verdict.diagnosis = diagnosis(operation, answered, allowed, case.large)
    return verdict


def diagnosis(operation: Operation, answered: Answered, own: Tolerance, large: bool) -> str | None:
    """The first reading under which every answer so far is right, the shrunk case's among them.

    A convention is judged loosely: whoever follows one may also round and stop as their tool does.
    If that looseness is enough by itself, the convention explains nothing. A convention shows on
    small cases, so a `large` failure is only tried against looser allowances.
    """
    single = Tolerance.of("float32")
    loose = replace(single, solver=LOOSE)
    readings = [
        (NEARLY_OPTIMAL, replace(own, solver=LOOSE), operation.judge),
        (SINGLE_PRECISION, single, operation.judge),
        (None, loose, operation.judge),
        *((name, loose, judge) for name, judge in operation.conventions.items() if not large),
    ]
    for name, tolerance, judge in readings:
        with suppress(ValueError):  # the other problem has no answer on these inputs
            if not any(operation.fault(*pair, tolerance, judge) for pair in reversed(answered)):
                return name
    return None

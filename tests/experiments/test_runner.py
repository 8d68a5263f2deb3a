import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from tests.experiments.jobs import (
    noted_square,
    one_quick_job_and_two_endless,
    own_process_id_soon,
    square,
)
from textabs_ref import BagOfWords, as_matrix
from textabs_ref.experiments import runner
from textabs_ref.experiments.runner import Job, Runner, fingerprint

ROOT = Path(__file__).parents[2]


def test_results_come_in_the_order_of_the_jobs_from_processes():
    jobs = [Job(partial(square, x), cost=x % 3) for x in range(7)]
    assert Runner(2).run(jobs) == [0, 1, 4, 9, 16, 25, 36]


def test_a_callers_executor_gets_the_dearest_job_first_and_stays_open(tmp_path):
    log = tmp_path / "log"
    jobs = [Job(partial(noted_square, x, log), cost) for x, cost in ((1, 5), (2, 9), (3, 7))]
    with ThreadPoolExecutor(1) as executor:
        assert Runner(executor=executor).run(jobs) == [1, 4, 9]
        assert executor.submit(square, 4).result() == 16
    assert log.read_text().split() == ["2", "3", "1"]


def test_progress_counts_jobs_and_their_costs():
    seen = []
    with ThreadPoolExecutor(1) as executor:
        counting = Runner(executor=executor, progress=lambda s: seen.append(vars(s).copy()))
        counting.run([Job(partial(square, 2), 3), Job(partial(square, 3), 4)], cost_after=10)
    assert seen[0] == {"jobs": 2, "finished": 0, "reused": 0, "cost_done": 0, "cost_left": 17}
    assert seen[-1] == {"jobs": 2, "finished": 2, "reused": 0, "cost_done": 7, "cost_left": 10}


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_there_is_a_worker_for_each_core_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        workers = Runner().run([Job(partial(own_process_id_soon), 1)] * 4)
    finally:
        os.sched_setaffinity(0, allowed)
    assert len(set(workers)) == 1


def test_more_workers_than_jobs_are_not_asked_of_the_system():
    assert Runner(10**12).run([Job(partial(square, 3), 1)]) == [9]


def test_a_folder_that_cannot_be_made_fails_before_any_job(tmp_path):
    (tmp_path / "file").touch()
    jobs = [Job(partial(noted_square, 2, tmp_path / "log"), 1)]
    with pytest.raises(OSError):
        Runner(1, folder=tmp_path / "file" / "jobs").run(jobs)
    assert not (tmp_path / "log").exists()


def test_a_jobs_error_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        Runner(1).run([Job(partial(int, "x"), 1)])


@pytest.fixture
def computed(tmp_path):
    """Run some squares with a cache, and return those that had to be computed."""

    def run(*numbers):
        log = tmp_path / "log"
        log.write_text("")
        jobs = [Job(partial(noted_square, x, log), 1) for x in numbers]
        with ThreadPoolExecutor(1) as executor:
            results = Runner(executor=executor, folder=tmp_path / "jobs").run(jobs)
        assert results == [x * x for x in numbers]
        return [int(x) for x in log.read_text().split()]

    return run


def test_only_new_jobs_are_computed(computed):
    assert computed(1, 2) == [1, 2]
    assert computed(2, 3, 1) == [3]


def test_a_change_of_code_makes_every_result_stale(computed, monkeypatch):
    computed(1, 2)
    monkeypatch.setattr(runner, "code_digest", lambda: "another")
    assert computed(1, 2) == [1, 2]


@pytest.mark.parametrize("module", ["features/pls.py", "corpora/corpus.py"])
def test_the_digest_follows_the_source(tmp_path, monkeypatch, module):
    (source := tmp_path / module).parent.mkdir()
    monkeypatch.setattr(runner, "__file__", str(tmp_path / "experiments" / "runner.py"))
    source.write_text("a = 1")
    before = runner.code_digest.__wrapped__()
    source.write_text("a = 2")
    assert runner.code_digest.__wrapped__() != before


@pytest.mark.parametrize("damage", [b"", b"\x80\x04\x95", b"not a pickle", b"\x80\xff", b"cx\ny\n"])
def test_a_damaged_result_is_computed_again(computed, tmp_path, damage):
    computed(5)
    [saved] = (tmp_path / "jobs").iterdir()
    saved.write_bytes(damage)
    assert computed(5) == [5]


def test_a_fingerprint_sees_data_and_settings():
    calls = [
        partial(square, as_matrix([[1, 2]])),
        partial(square, as_matrix([[1, 2.000001]])),
        partial(square, as_matrix([[1, 2, 0]])),
        partial(square, BagOfWords(stop_words={"a"})),
        partial(square, BagOfWords(stop_words={"b"})),
        partial(square, x=1),
        partial(square, x=2),
        partial(abs, x=2),
    ]
    assert len(set(map(fingerprint, calls))) == len(calls)


def test_a_fingerprint_is_the_same_in_every_process():
    program = (
        "from functools import partial; import textabs_ref as ta;"
        "from textabs_ref.experiments.runner import fingerprint;"
        "print(fingerprint(partial(abs, ta.load_corpus('sample'), ta.BagOfWords())))"
    )
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    command = [sys.executable, "-c", program]
    first, second = (subprocess.check_output(command, env=env, cwd=ROOT) for env in environments)
    assert first == second


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")
@pytest.mark.parametrize(
    ("victim", "status", "message"),
    [("group", 130, "interrupted"), ("worker", 2, "a worker process died"), ("parent", -9, "")],
)
def test_a_stopped_run_leaves_no_process_and_keeps_its_work(tmp_path, victim, status, message):
    program = "from tests.experiments.jobs import run_until_stopped; run_until_stopped()"
    process = subprocess.Popen(
        [sys.executable, "-c", program, str(tmp_path)],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    )
    try:
        eventually(lambda: len([*tmp_path.glob("*.pid"), *tmp_path.glob("jobs/*.pickle")]) == 3)
        if victim == "group":
            os.killpg(process.pid, signal.SIGINT)
        else:
            worker = int(next(tmp_path.glob("*.pid")).stem)
            os.kill(worker if victim == "worker" else process.pid, signal.SIGKILL)
        # The workers share this pipe, so it closes only when the last of them has gone.
        _, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors

    quick = one_quick_job_and_two_endless(str(tmp_path))[:1]
    assert Runner(folder=tmp_path / "jobs").run(quick) == [9]
    assert (tmp_path / "log").read_text().split() == ["3"]

"""Jobs for the runner's tests. A worker process must be able to import them."""

import os
import sys
import time
from functools import partial
from pathlib import Path

from textabs_ref.experiments.runner import Job, Runner


def square(x):
    return x * x


def noted_square(x, log):
    with open(log, "a") as file:
        print(x, file=file)
    return x * x


def own_process_id_soon():
    time.sleep(0.05)  # long enough for any other worker to take the next job
    return os.getpid()


def wait_for_ever(folder):
    Path(folder, f"{os.getpid()}.pid").touch()
    time.sleep(600)


def one_quick_job_and_two_endless(folder):
    calls = [partial(noted_square, 3, f"{folder}/log"), *[partial(wait_for_ever, folder)] * 2]
    return [Job(call, cost) for call, cost in zip(calls, (3, 2, 1))]


def run_until_stopped():
    """What the command line would do, with `one_quick_job_and_two_endless` as the experiment."""
    from textabs_ref.cli import main, reproduce

    folder = sys.argv[1]
    runner = Runner(2, folder=Path(folder, "jobs"))
    reproduce.run = lambda args: runner.run(one_quick_job_and_two_endless(folder))
    sys.exit(main(["reproduce", "zeng"]))

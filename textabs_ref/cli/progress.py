"""How far an experiment has come, and how long it has left, on standard error."""

import sys
from time import monotonic

from ..experiments.runner import Status

LOG_INTERVAL = 30  # seconds between progress lines, where standard error is not a terminal


def clock(seconds: float) -> str:
    """
    >>> clock(3725)
    '62:05'
    """
    return "{}:{:02}".format(*divmod(round(seconds), 60))


class ProgressLine:
    """On a terminal, one line that is rewritten. In a log, a plain line now and then."""

    def __init__(self) -> None:
        self.start = self.last_logged = self.last_finish = monotonic()
        self.cost_done = 0.0
        self.shown = ""

    def __call__(self, status: Status) -> None:
        now = monotonic()
        if status.cost_done > self.cost_done:
            self.cost_done, self.last_finish = status.cost_done, now
        line = f"{status.finished} of {status.jobs} jobs done, {clock(now - self.start)} so far"
        if self.cost_done:
            pace = (self.last_finish - self.start) / self.cost_done
            if (left := pace * status.cost_left - (now - self.last_finish)) > 0:
                line += f", about {clock(left)} left"
        if status.reused:
            line += f" ({status.reused} from an earlier run)"
        if sys.stderr.isatty():
            self.show(line)
        elif now - self.last_logged >= LOG_INTERVAL:
            self.last_logged = now
            print(line, file=sys.stderr, flush=True)

    def show(self, line: str) -> None:
        if line != self.shown:
            print(line.ljust(len(self.shown)), end="\r", file=sys.stderr, flush=True)
        self.shown = line

"""`python -S launch.py COMMAND...` runs a command, and ends standard error with its cost.

That is its seconds, and the peak kilobytes of all its processes together. Linux counts a parent's
memory into a child's peak, so the parent has to be this small.
"""

import os
import signal
import sys
import time

INTERVAL = 0.1  # seconds between two looks at the processes


def resident(pid):
    """The kilobytes that a process and its descendants hold now."""
    try:
        with open(f"/proc/{pid}/statm") as statm:
            total = int(statm.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/children") as children:
                total += sum(map(resident, children.read().split()))
    except OSError:  # it has just ended
        return 0
    return total


def main(command):
    start, together = time.perf_counter(), 0
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    pid = os.posix_spawnp(command[0], command, os.environ, setsigmask=[])
    while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        together = max(together, resident(pid))
        signal.sigtimedwait([signal.SIGCHLD], INTERVAL)
    _, status, largest = os.wait4(pid, 0)
    print(f"\n{time.perf_counter() - start} {max(together, largest.ru_maxrss)}", file=sys.stderr)
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Real processes for the tests of faults, clusters and the UI."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

FIEX = [sys.executable, "-m", "fiex_pipeline"]
PATIENCE_SECONDS = 180


@contextmanager
def started(command, **options):
    """A process that is killed at the end, with all that it has started."""
    with subprocess.Popen(list(map(str, command)), text=True, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for each in [process, *children(process)]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()


def children(process):
    try:
        return psutil.Process(process.pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def wait_until(condition, pause=0.05):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

"""Runs the `fiex` command in a process of its own, forked from one that has already imported it.

Importing Dagster and the rest takes longer than most commands. The child has its own folder, environment,
streams and exit status, so a test sees what it would see of a fresh process.
"""

import atexit
import gc
import json
import os
import runpy
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
_STREAMS = ("stdin", "stdout", "stderr")
_SLOW_IMPORTS = (
    "fiex_pipeline.cli",
    "fiex_pipeline.defs.launch",
    "fiex_pipeline.defs.event_log",
    "fiex_pipeline.matching.matcher",
    "dagster._core.storage.sqlite_storage",
    "pandas",  # pyarrow imports it wherever it is installed
    "pyarrow.dataset",
)


def can_fork(environment):
    """Python reads its own variables only when it starts."""
    return hasattr(os, "fork") and _python_variables(environment) == _STARTED_WITH


def run_forked(arguments, cwd, environment, stdin=""):
    server = _server()
    with TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, "utf-8")
        request = [arguments, str(Path(cwd).absolute()), environment, folder]
        print(json.dumps(request), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        output = (Path(folder, name).read_text("utf-8") for name in _STREAMS[1:])
        return subprocess.CompletedProcess(arguments, status, *output)


def _python_variables(environment):
    return {name: value for name, value in environment.items() if name.startswith("PYTHON")}


_STARTED_WITH = _python_variables(os.environ)


@cache
def _server():
    server = subprocess.Popen(
        [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT
    )
    atexit.register(server.communicate)
    return server


def _serve():
    """Returns only in a child, with its request."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    gc.disable()
    for name in _SLOW_IMPORTS:
        import_module(name)
    # The first page compiles the regular expressions.
    list(import_module("fiex_pipeline").extract(ROOT / "examples/pages", workers=1))
    gc.freeze()
    gc.enable()
    for line in requests:
        if not (child := os.fork()):
            requests.close()
            replies.close()
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), file=replies, flush=True)
    os._exit(0)


def _become_the_command(arguments, cwd, environment, folder):
    for number, name in enumerate(_STREAMS):
        with Path(folder, name).open("w" if number else "r") as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module("fiex_pipeline", run_name="__main__")


if __name__ == "__main__":
    _become_the_command(*_serve())

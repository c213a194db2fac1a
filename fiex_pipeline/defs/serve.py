"""Start the Dagster UI: `fiex ui`."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import NoReturn

from fiex_pipeline.defs.home import is_alive, prepare_home
from fiex_pipeline.defs.pipeline import DB_VARIABLE, PATH_VARIABLE
from fiex_plugins.errors import FiexError

HOST = "127.0.0.1"

_PID_VARIABLE = "FIEX_UI_PID"


def check_port(port: int) -> None:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError as error:
            raise FiexError(f"port {port}: {error.strerror}. Choose another with --port") from None


def serve(path: Path, db: Path, port: int) -> NoReturn:
    """Become `dagster dev`, so that Ctrl-C and other signals reach it directly."""
    environment = os.environ | {
        "DAGSTER_HOME": str(prepare_home(db)),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        "PYTHONWARNINGS": "ignore",
        PATH_VARIABLE: str(path),
        DB_VARIABLE: str(db),
        _PID_VARIABLE: str(os.getpid()),
    }
    workspace = str(files(__package__) / "workspace.yaml")
    options = ["--workspace", workspace, "--host", HOST, "--port", str(port)]
    options += ["--log-level", "warning", "--code-server-log-level", "warning"]
    # Dagster stops its processes by SIGINT, which a shell's `&` leaves ignored in them all.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execve(sys.executable, [sys.executable, "-m", "dagster", "dev", *options], environment)


@contextmanager
def ending_with_the_ui() -> Iterator[None]:
    """Interrupt a run that `fiex ui` started once that has ended. Dagster would let it go on."""
    done = threading.Event()

    def watch(pid: int) -> None:
        while not done.wait(1):
            if not is_alive(pid):
                signal.raise_signal(signal.SIGINT)
                return

    if pid := os.environ.get(_PID_VARIABLE):
        threading.Thread(target=watch, args=(int(pid),), daemon=True).start()
    try:
        yield
    finally:
        done.set()

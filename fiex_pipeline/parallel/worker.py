"""The far end of the pool's pipes: a process that reads pickled tasks and writes their results."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from fiex_pipeline.parallel.tuning import tune_process

_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    tune_process()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a plugin's print() must not garble the replies
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    with suppress(OSError):
        while True:
            send(replies, _answer(requests.get()))
    os._exit(0)


def _listen(requests: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, even by kill -9, and this process ends with it."""
    with suppress(EOFError, OSError):
        while True:
            requests.put(receive(sys.stdin.buffer))
    os._exit(0)


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        return pickle.dumps((None, _portable(error)))


def _portable(error: Exception) -> Exception:
    """The error with its traceback as a note, in a form that survives pickling."""
    trace = "".join(traceback.format_exception(error))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(f"In the worker process:\n{trace}")
    return error

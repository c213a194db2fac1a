"""Work for other processes, which must be able to import it."""

import os
import signal
import time

from fiex_plugins.errors import FiexError


def slow_square(number):
    time.sleep(0.02 * (number % 3))
    print("a task may print")
    return number * number


def process_id(_):
    time.sleep(0.2)
    return os.getpid()


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return marker.name


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def refuse(number):
    raise FiexError(f"not {number}")


def announce_and_hang(folder):
    (folder / str(os.getpid())).touch()
    time.sleep(600)


def identity_of_value(shared):
    return os.getpid(), id(shared.value)

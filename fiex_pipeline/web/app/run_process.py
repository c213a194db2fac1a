"""`fiex run DB PATH...` for the app, which reads its progress as lines of JSON."""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fiex_pipeline.model.run import Advance, Listener
from fiex_pipeline.parallel.tuning import tune_process
from fiex_plugins.errors import FiexError


def main(db: str, *paths: str) -> int:
    tune_process()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Whatever else prints, such as a plugin, must not break the lines.
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", errors="replace")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(**message: object) -> None:
        print(json.dumps(message, ensure_ascii=False), file=channel, flush=True)

    @contextmanager
    def progress(description: str, total: int) -> Iterator[Advance]:
        send(step=description, total=total)
        yield lambda steps: send(advance=steps)

    try:
        from fiex_pipeline.defs.launch import launch

        listener = Listener(lambda text: send(warning=text), progress)
        launch(listener, paths, db, pack=None, gold=None, keeps_choices=True)
    except FiexError as error:
        send(error=str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Write a file whole or not at all, under a name that any file system takes."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fiex_plugins.errors import FiexError

_MAX_NAME_BYTES = 150
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which becomes `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".fiex-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
        try:
            yield draft
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise FiexError(f"{path}: cannot be written: {cause or error}") from error


def safe_name(name: str, *, mark: bool = False) -> str:
    """One file's name. If it had to change, or `mark` is set, a hash keeps it apart from its look-alikes.

    >>> safe_name("página 1.html"), safe_name("../tv?page=2")
    ('página 1.html', '_._tv_page=2-34645376')
    """
    safe = _UNSAFE_IN_NAME.sub("_", name).encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    if not safe or _WINDOWS_DEVICE.match(safe):
        safe = f"_{safe}"
    if safe == name and not mark:
        return name
    return f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"

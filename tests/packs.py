"""What the tests of packs and plugins share."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Importing this fixture runs each test in an empty folder, with no packs of the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FIEX_PACKS", raising=False)


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return path


def write_pack(name, text, root="kb_packs"):
    return write(Path(root) / name / "pack.yaml", text).parent


def attribute(pack, name):
    return next(each for each in pack.attributes if each.name == name)


def fiex(*arguments, status=0, **environment):
    """Runs the real command in the current folder."""
    done = subprocess.run(
        [sys.executable, "-m", "fiex_pipeline", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done

"""What the tests of packs and plugins share."""

import os
from pathlib import Path
from textwrap import dedent

import pytest

from tests import examples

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
    return examples.fiex(*arguments, status=status, env=os.environ | environment)

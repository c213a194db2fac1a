"""Each guide's commands run from top to bottom, and give the output that it shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.examples import ROOT
from tests.processes import started, wait_until


def follow(guide, host="", log=None):
    """`log` is a file whose text also counts as output."""
    text = (ROOT / "docs" / guide).read_text("utf-8").replace("127.0.0.1:8765", host)
    Path("examples").symlink_to(ROOT / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output, shown = "", 0
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            done = subprocess.run(
                ["sh", "-ec", block], capture_output=True, encoding="utf-8", env=environment
            )
            assert done.returncode == 0, done.stdout + done.stderr
            output = done.stdout + (log.read_text("utf-8") if log else "")
        elif language == "text":
            assert [line for line in block.splitlines() if line not in output.splitlines()] == [], output
            shown += 1
    assert shown >= 2


def test_watching_a_product(shop):
    log = shop.folder / "store.log"
    with log.open("w") as file, started([sys.executable, ROOT / "examples/demo/store.py", 0], stdout=file):
        follow("guide-watch.md", wait_until(lambda: log.read_text().strip()).split("/")[2], log)
    assert log.read_text("utf-8").count("Fell") == 1


def test_comparing_a_catalogue(shop):
    follow("guide-compare.md")

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fiex_pipeline.authoring.check import check_pack
from fiex_plugins.registry import load_packs
from fiex_plugins.schema import AttributeFile, PackFile
from tests.packs import CHECKOUT, empty_folder, write_pack  # noqa: F401

REFERENCE = (CHECKOUT / "docs/packs.md").read_text("utf-8")
TUTORIAL = (CHECKOUT / "docs/pack-tutorial.md").read_text("utf-8")


def test_the_tutorial_gives_the_output_that_it_shows():
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output, shown = "", 0
    for key, language, block in re.findall(r"(?:under `(\w+:)`\n\n)?```(\w+)\n(.*?)```", TUTORIAL, re.DOTALL):
        if language == "sh":
            done = subprocess.run(
                ["sh", "-ec", block], capture_output=True, encoding="utf-8", env=os.environ | {"PATH": path}
            )
            assert done.returncode == 0, done.stdout + done.stderr
            output = done.stdout
        elif language == "yaml":
            file = Path("kb_packs/washer/pack.yaml")
            file.write_text(file.read_text("utf-8").replace(f"\n{key}\n", f"\n{key}\n{block}"), "utf-8")
        else:
            assert [line for line in block.splitlines() if line not in output.splitlines()] == [], output
            shown += 1
    assert shown == TUTORIAL.count("```text")


def test_the_references_pack_passes_its_check():
    write_pack("washer", re.findall(r"```yaml\n(.*?)```", REFERENCE, re.DOTALL)[0])
    findings = check_pack("washer", pytest.fail)
    assert (findings.errors, len(findings.examples)) == ([], 1)


def test_the_reference_names_every_key_and_every_built_in_column():
    names = {*PackFile.__struct_fields__, *AttributeFile.__struct_fields__}
    names |= {each.column for pack in load_packs().values() for each in pack.attributes if each.column}
    assert [name for name in names if f"`{name}`" not in REFERENCE] == []

"""The command as a user runs it: a real process, with real pipes and terminals."""

import csv
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from lxml import etree

from fiex_pipeline.model.reason import Reason
from tests.sources.saving import listing, save

FIEX = [sys.executable, "-m", "fiex_pipeline"]


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return save(tmp_path / "shop/1.html").parent


def fiex(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*FIEX, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | environment,
    )


def test_offers_go_to_stdout_and_everything_else_to_stderr(shop):
    save(shop / "2\x1b[2J.html", b"")
    save(shop / "3.html", "<html><body><h1>About us</h1></body></html>")
    save(shop / "logo.png", b"")
    result = fiex("extract", "shop")
    first, *others = map(json.loads, result.stdout.splitlines())
    assert (first["collection"], first["page"], first["price"], len(others)) == ("shop", "1.html", 1499.9, 5)
    assert result.returncode == 0
    assert result.stderr.splitlines() == [
        "warning: skipped shop/2\\x1b[2J.html: empty: it has no content",
        f"warning: shop/3.html: no offers found; {Reason.NOT_A_SHOP.explain()}",
        "6 offers from 2 pages; 1 bad page skipped. Left out files of other kinds: 1.",
    ]


def test_csv_and_xml_are_utf8_whatever_the_locale():
    rows = csv.DictReader(
        fiex("extract", "shop", "--format", "csv", PYTHONIOENCODING="ascii").stdout.splitlines()
    )
    xml = etree.fromstring(
        fiex("extract", "shop", "--format", "xml", PYTHONIOENCODING="cp1252").stdout.encode()
    )
    assert "Série" in xml.findtext("record/title")
    assert next(rows)["title"] == xml.findtext("record/title")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["extract", "typo"], 1, "error: typo: no such file or folder"),
        (["extract", "empty"], 1, "error: no pages to read in empty"),
        (["extract", "bad"], 1, "error: no page could be read"),
        (["extract", "shop", "--pack", "notbook"], 1, "notebook"),
        (["extract", "shop", "--workers", "0"], 2, "--workers"),
        (["extract", "shop", "--method", "magic"], 2, "thesis"),
        (["regions", "bad"], 1, "skipped bad/1.html: binary"),
    ],
)
def test_mistakes_get_a_message_and_a_status(arguments, status, message):
    Path("empty").mkdir()
    save(Path("bad/1.html"), b"%PDF-1.4")
    result = fiex(*arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("offers", [6, 500])
def test_a_closed_pipe_ends_it_quietly(shop, offers):
    save(shop / "1.html", listing(offers=offers))
    reader, writer = os.pipe()
    os.close(reader)
    result = fiex("extract", "shop", stdout=writer)
    os.close(writer)
    assert result.stderr == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with Path("/dev/full").open("w") as full:
        result = fiex("extract", "shop", stdout=full)
    assert (result.returncode, result.stderr) == (1, "error: No space left on device\n")


def test_a_terminal_gets_a_bar_while_the_offers_go_to_their_file():
    pty = pytest.importorskip("pty")
    script = "from fiex_pipeline.cli import console, main; console.QUIET_SECONDS = 0; main()"
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", script, "extract", "shop"]
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while block := os.read(screen, 4096):
            shown += block
    os.close(screen)
    assert b"Extracting" in shown
    assert len(result.stdout.splitlines()) == 6


def test_regions_obey_the_threshold():
    [region] = map(json.loads, fiex("regions", "shop/1.html").stdout.splitlines())
    assert list(region) == ["page", "xpath", "coefficient", "items"]
    assert (region["page"], len(region["items"])) == ("1.html", 6)
    assert fiex("regions", "shop/1.html", "--threshold", "0.1").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "lxml", "yaml", "msgspec"}),
        (["--version"], {"numpy"}),
        (["extract", "shop"], {"distributed", "chardet"}),
        (["regions", "shop"], set()),
    ],
)
def test_commands_import_only_what_they_need(arguments, unwanted):
    result = fiex(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "typer" in imported) == (0, True)
    assert not imported & {"dagster", "duckdb", "rich", *unwanted}

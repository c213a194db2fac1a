"""`fiex segment` as a user runs it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

TITLE = "Notebook Acer 8GB 1TB Cinza"
KB = "category,attribute,value\ntea,flavor,Earl Grey\ntea,brand,Acme\nshoe,maker,Acme\nshoe,kind,Sneaker\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FIEX_PACKS", raising=False)


def segment(data, *options, file="titles.txt", status=0):
    data = data.encode() if isinstance(data, str) else data
    Path("titles.txt").write_bytes(data)
    command = [sys.executable, "-m", "fiex_pipeline", "segment", file, *options]
    done = subprocess.run(command, input=data, capture_output=True)
    assert done.returncode == status and b"Traceback" not in done.stderr, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_a_title_a_line_from_stdin_is_numbered_by_its_line():
    [row], errors = segment(f"\n{TITLE}\n", file="-")
    assert errors == ""
    assert row == {
        "id": 2,
        "values": {
            "product_type": ["Notebook"],
            "brand": ["Acer"],
            "ram": ["8GB"],
            "storage": ["1TB"],
            "color": ["Cinza"],
        },
        "specs": {"brand": "Acer", "ram_gb": 8, "storage_gb": 1024, "color": "Gray"},
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(encoding):
    [row], _ = segment("Smartphone LG Câmera 13MP 5,5”\r\n\r\n".encode(encoding))
    assert row["specs"] == {"brand": "LG", "camera_mp": 13, "screen_inches": 5.5}


def test_a_category_picks_its_pack_unless_one_is_given():
    text = json_lines({"id": "a", "text": "LG 8GB", "category": "Smartphone"})
    assert segment(text)[0][0]["specs"] == {"brand": "LG", "storage_gb": 8}
    assert segment(text, "--pack", "notebook")[0][0]["specs"] == {"brand": "LG", "ram_gb": 8}


def test_a_category_picks_its_part_of_a_kb_or_else_the_text_does():
    Path("kb.csv").write_text(KB)
    text = json_lines(
        {"id": 1, "text": "Acme Earl Grey", "category": "tea"}, {"id": 2, "text": "Acme Sneaker"}
    )
    rows, _ = segment(text, "--kb", "kb.csv")
    assert [row["values"] for row in rows] == [
        {"brand": ["Acme"], "flavor": ["Earl Grey"]},
        {"maker": ["Acme"], "kind": ["Sneaker"]},
    ]


def test_a_broken_line_is_named_and_skipped():
    rows, errors = segment(json_lines({"id": 1, "text": TITLE}, {"id": 2}) + '{"id": 3, "te\n{"text": ""}')
    assert [row["id"] for row in rows] == [1, 4]
    assert 'titles.txt:2: no "text"' in errors and "titles.txt:3: not valid JSON" in errors


@pytest.mark.parametrize(
    ("data", "options", "status", "message"),
    [
        ("\n", [], 1, "titles.txt: no titles"),
        ('[{"text": "TV"}]', [], 1, "titles.txt: this is one JSON array"),
        (TITLE, ["--pack", "nope"], 1, "nope"),
        (TITLE, ["--kb", "missing.csv"], 1, "missing.csv"),
        (TITLE, ["--kb", "kb.csv", "--pack", "tv"], 2, "not both"),
    ],
)
def test_mistakes(data, options, status, message):
    assert message in segment(data, *options, status=status)[1]


def test_a_fence_round_json_lines_is_named_and_skipped():
    rows, errors = segment("```jsonl\n" + json_lines({"id": "a", "text": TITLE}) + "```\n")
    assert [row["id"] for row in rows] == ["a"]
    assert "titles.txt:1: not valid JSON" in errors


def test_an_accent_apart_from_its_letter_changes_nothing():
    [row], _ = segment(json_lines({"text": "Porta\u0301til Dell 16GB"}), "--pack", "notebook")
    assert row["values"]["product_type"] == ["Portátil"]


def test_half_of_a_surrogate_pair_is_replaced():
    [row], _ = segment(json_lines({"id": "a\ud83d", "text": f"{TITLE} \ud83d"}))
    assert (row["id"], row["specs"]["ram_gb"]) == ("a\ufffd", 8)

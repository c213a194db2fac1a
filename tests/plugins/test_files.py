import pytest

from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text, read_yaml, yaml_line
from tests.packs import empty_folder, write  # noqa: F401


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_is_saved(encoding, line_end):
    text = "Câmera 15,6”\nTitânio\n"
    assert read_text(write("a.txt", text.replace("\n", line_end).encode(encoding))) == text


def test_one_broken_byte_does_not_turn_utf8_into_windows_1252():
    assert read_text(write("a.txt", "ação é ".encode() + b"\xff")) == "ação é \ufffd"


@pytest.mark.parametrize(
    ("name", "cause"), [("missing.csv", "No such file"), ("book.xlsx", "save it as CSV")]
)
def test_an_unreadable_file_is_named_with_its_cause(name, cause):
    write("book.xlsx", b"PK\x03\x04\x00\x00")
    with pytest.raises(FiexError, match=f"{name}: .*{cause}"):
        read_text(name)


def test_yaml_scalars_stay_the_text_that_was_typed():
    path = write("a.yaml", "on: [NO, on, 1.10, 010, null, 2026-01-01, 1e3, 12:30]")
    assert read_yaml(path) == {"on": ["NO", "on", "1.10", "010", "null", "2026-01-01", "1e3", "12:30"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3\n", "a.yaml:3: 'a' is given twice"),
        ("a:\n\tb: 1\n", "a.yaml:2: .*spaces, not tabs"),
        ('a: 1\nb: "\\d+"\n', "a.yaml:2: .*single quotes"),
        ("a: [1, 2\nb: 3\n", "a.yaml:2: .*from line 1"),
        ("a: 1\nb: \x07\n", "a.yaml:2: not valid YAML"),
        ("&a [*a]", "a.yaml:1: nested too deeply"),
    ],
)
def test_a_yaml_mistake_has_its_line(text, message):
    with pytest.raises(FiexError, match=message):
        read_yaml(write("a.yaml", text))


def test_yaml_pasted_with_no_break_spaces():
    assert read_yaml(write("a.yaml", "a:\n\xa0\xa0b:\xa0[1,\xa02]\n")) == {"a": {"b": ["1", "2"]}}


def test_the_line_of_a_key_an_index_or_an_item():
    path = write("a.yaml", "a: 1\nb:\n  - x\n  - y: [z,\n      w]\n")
    keys = [["b"], ["b", 1], ["b", "w"], ["b", "absent"]]
    assert [yaml_line(path, *each) for each in keys] == [2, 4, 5, 2]


def test_an_accent_saved_apart_from_its_letter_is_joined_to_it():
    assert read_yaml(write("a.yaml", "a: Porta\u0301til\n")) == {"a": "Portátil"}

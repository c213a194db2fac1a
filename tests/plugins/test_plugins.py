import sys
from pathlib import Path

import pytest

from fiex_plugins.registry import load_packs
from tests.packs import attribute, empty_folder, write, write_pack  # noqa: F401

SHOUT = """
    from fiex_plugins import hookimpl

    def shout(value):
        return value + "!"

    @hookimpl
    def register_normalisers():
        return {"shout": shout}
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a one-module package out as an installer does."""
    monkeypatch.syspath_prepend(tmp_path / "site")

    def install(source, version="1.0"):
        write("site/sample_plugin.py", source)
        write("site/sample.dist-info/METADATA", f"Name: sample\nVersion: {version}\n")
        write("site/sample.dist-info/entry_points.txt", "[fiex]\nsample = sample_plugin\n")
        monkeypatch.syspath_prepend(tmp_path / "site")

    yield install
    sys.modules.pop("sample_plugin", None)


def hook(name, body):
    return f"from fiex_plugins import hookimpl\n@hookimpl\ndef {name}:\n    {body}\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent_library", "ModuleNotFoundError"),
        ("def broken(", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def register_packs(): ...", "no function marked"),
        (hook("register_pack()", "return []"), "unknown hook 'register_pack'"),
        (hook("register_packs(registry)", "return []"), "registry"),
        (hook("register_packs()", "return 1 / 0"), "ZeroDivisionError"),
        (hook("register_matchers()", "return [len]"), "a dict of names and functions"),
        (hook("register_matchers()", "return {'x': lambda title: []}"), "module-level function"),
    ],
)
def test_a_broken_plugin_is_named_and_skipped(install, source, cause):
    install(source)
    warnings = []
    assert "notebook" in load_packs(warnings.append)
    [warning] = warnings
    assert warning.startswith("skipped the plugin sample (sample 1.0): ") and cause in warning


def test_a_clash_of_functions_is_reported_and_the_first_stays(install):
    install(SHOUT.replace('"shout"', '"upper_case"'))
    write_pack("kettle", "attributes: {code: {normaliser: upper_case}}")
    warnings = []
    assert attribute(load_packs(warnings.append)["kettle"], "code").normaliser("ab") == "AB"
    [warning] = warnings
    assert warning.startswith("name clash: the normaliser 'upper_case' of the plugin sample")


def test_a_plugins_missing_folder_is_named(install):
    install(hook("register_packs()", "return ['absent/kettle']"))
    warnings = []
    assert "kettle" not in load_packs(warnings.append)
    assert str(Path("absent/kettle/pack.yaml")) in warnings[0]


def test_a_plugins_version_and_code_change_only_the_packs_that_use_it(install):
    write_pack("kettle", "attributes: {code: {normaliser: shout}}")
    loaded = []
    for source, version in [(SHOUT, "1.0"), (SHOUT, "1.1"), (SHOUT.replace("!", "?"), "1.1")]:
        install(source, version)
        loaded.append(load_packs())
    assert len({packs["kettle"].fingerprint for packs in loaded}) == 3
    assert len({packs["tv"].fingerprint for packs in loaded}) == 1


def test_a_function_that_fails_on_some_text_is_named_once_and_stops_nothing(install, capsys):
    install(
        """
        from fiex_plugins import hookimpl

        def far(title): return [(0, 999)]
        def late(tokens, pack): yield len(tokens)

        @hookimpl
        def register_normalisers(): return {"whole": int}
        @hookimpl
        def register_matchers(): return {"far": far}
        @hookimpl
        def register_record_start_rules(): return {"late": late}
        """
    )
    write_pack("kettle", "record_start: late\nattributes: {code: {normaliser: whole, matchers: far}}")
    pack = load_packs()["kettle"]
    code = attribute(pack, "code")
    assert [code.normaliser(text) for text in ("x", "7", "y")] == [None, 7, None]
    assert code.matchers[0]("Kettle") == pack.record_start[0]([], pack) == []
    assert capsys.readouterr().err.count("of the plugin sample (sample 1.0) where it fails") == 3

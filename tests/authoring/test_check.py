import pytest

from fiex_pipeline.authoring.check import check_pack
from tests.packs import empty_folder, fiex, write, write_pack  # noqa: F401


def check(text):
    write_pack("kettle", text)
    return check_pack("kettle", pytest.fail)


def attributes(*lines):
    return "extends: common\nattributes:\n  size:\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (attributes("many: true", "type: float"), ":5: 'type' must be text, integer or number"),
        (attributes("minimum: few"), ":4: 'minimum' must be a number"),
        (attributes("minimum: 5", "maximum: 1"), ":4: the minimum is above"),
        (attributes("units: [kg]"), ":4: 'units' must be units with their factors"),
        (attributes("units: {kg: 0}"), ":4: 'units' must be"),
        (attributes("type: text", "units: {kg: 1}"), ":5: units need"),
        (attributes("patterns:", "- 'x+'", "- '(x'"), ":6: the pattern '(x' is not valid"),
        (attributes("patterns: 'x*'"), ":4: the pattern 'x*' matches empty text"),
        (attributes("cues:", "- big", "- [small]"), ":6: 'cues' must be a list of texts"),
        (attributes("column: price"), ":4: 'price' is a field of every offer"),
        (attributes("column: order"), ":4: 'order' is a reserved word"),
        (attributes("column: brand"), ":4: the column 'brand' clashes"),
        (attributes('column: a"; DROP'), ":4: 'column' must be a name"),
        (attributes("matchers: [part_numbers]"), ":4: unknown matcher 'part_numbers'; did you mean"),
        (attributes("normaliser: shout"), ":4: unknown normaliser 'shout'"),
        ("attributes:\n  Screen Size:\n", ":2: 'Screen Size' must begin with a letter"),
        ("extends: common\nrecord_start: [guess]", ":2: unknown record-start rule 'guess'"),
        ("extends: common\nstart_attributes: [bran]", ":2: unknown attribute 'bran'"),
        ("description: x\nextends: notbook", ":2: unknown pack 'notbook'"),
        ("extends: common\nexamples:\n- values: {}", ":3: an example needs a title"),
        ("- a list", ":1: expected lines of"),
        ("", ":1: the pack has no attributes"),
    ],
)
def test_a_mistake_is_reported_with_file_and_line(text, error):
    [found] = check(text).errors
    assert found.startswith(f"kb_packs/kettle/pack.yaml{error}")


def test_all_mistakes_are_reported_at_once():
    write("kb_packs/kettle/more.csv", "attribute,value\nsize,big\nbrnad,Acme\n")
    places = [error.split(": ")[0] for error in check(attributes("typ: text", "patterns: '('")).errors]
    assert places == [f"kb_packs/kettle/{place}" for place in ("pack.yaml:4", "pack.yaml:5", "more.csv:3")]


def test_packs_that_extend_each_other():
    write_pack("urn", "extends: kettle")
    assert "in a circle" in check("extends: urn").errors[0]


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["values:", "- Big", "- PRETO"], ":6: 'PRETO' is a value of both color and size"),
        (["values:", "- Big: [L]", "- Long: [L]"], "'L' stands for both 'Big' and 'Long'"),
        (["units: {l: 1}", "maximum: 3", "values: [17 l]"], ":6: '17 l' gives no number in the range"),
        ([r"patterns: ['\d+XL']"], "has capitals or accents"),
        ([r"patterns: ['(\w+ ?)+x']"], "repeats a repetition"),
    ],
)
def test_what_looks_wrong_is_a_warning(lines, warning):
    findings = check(attributes(*lines))
    [found] = findings.warnings
    assert warning in found and findings.errors == []


def test_the_command_fails_on_an_example_that_fails():
    write_pack(
        "kettle",
        """
        extends: common
        attributes:
          capacity: {units: {l: 1}}
        examples:
          - title: Kettle 1,7 L Preto
            values: {capacity: "1,7 L", brand: []}
            specs: {capacity: 1.70, color: Black}
          - title: Kettle 2 L
            specs: {capacity: 3}
        """,
    )
    lines = fiex("pack", "check", "kb_packs/kettle", status=1).stdout.splitlines()
    assert lines[-2:] == [
        "error: kb_packs/kettle/pack.yaml:9: capacity should be 3, but is 2",
        "kettle: 1 error, 0 warnings, 1 of 2 examples passed",
    ]

from fiex_pipeline.authoring.suggest import Suggestion, suggest_values, write_suggestions
from fiex_pipeline.model.offer import Offer, Value
from fiex_plugins.registry import select_pack
from tests.packs import attribute, empty_folder, fiex, write_pack  # noqa: F401

KETTLE = """
    extends: common
    attributes:
      product_type: {values: [Kettle]}
      brand: {values: [Acme]}
      model: {values: [Swift, Pro]}
      capacity: {units: {l: 1}}
"""


WHISKY = """
    extends: common
    attributes:
      age: {units: {years: 1}}
      size: {values: [70cl, 750ml, 1L]}
"""


def offer(title, **values):
    spans = [
        Value(name, text, title.index(text), title.index(text) + len(text), 1)
        for name, text in values.items()
    ]
    return Offer("shop", "1.html", 1, title, spans=tuple(spans))


def suggest(*offers):
    return suggest_values(offers, select_pack({}, write_pack("kettle", KETTLE)))


def test_guessed_values_are_ranked_by_distinct_titles():
    assert suggest(
        *[offer("Kettle Corvo", brand="Corvo")] * 3,
        offer("Kettle Bolt", brand="Bolt"),
        offer("BOLT Kettle", brand="BOLT"),
    ) == [
        Suggestion("brand", "Bolt", "", 2, "Kettle Bolt"),
        Suggestion("brand", "Corvo", "", 1, "Kettle Corvo"),
    ]


def test_a_suggestion_keeps_the_spelling_that_it_has_today():
    [found] = suggest(offer("Kettle Walrus Grey", color="Walrus Grey"))
    assert (found.value, found.spelling) == ("Walrus Grey", "Gray")


def test_what_the_pack_can_read_is_not_suggested():
    assert suggest(offer("ACME Swift Pro 2.5 l", brand="ACME", model="Swift Pro", capacity="2.5 l")) == []


def test_an_unlabelled_phrase_is_suggested_whole_if_it_recurs():
    found = suggest(offer("Kettle with Keep Warm, quiet"), offer("Acme Kettle Keep Warm"))
    assert [(each.attribute, each.value, each.titles) for each in found] == [("more_info", "Keep Warm", 2)]


def test_the_csv_drops_into_the_pack_and_holds_no_formula():
    folder = write_pack("kettle", KETTLE)
    with (folder / "more.csv").open("w") as stream:
        write_suggestions([Suggestion("brand", "=Bolt", "", 2, '=1+1, "x"')], stream)
    assert (folder / "more.csv").read_text().splitlines()[1] == 'brand,\'=Bolt,,2,"\'=1+1, ""x"""'
    assert attribute(select_pack({}, folder), "brand").values[-1] == "=Bolt"


def test_the_command_says_when_there_are_no_results():
    assert "fiex run" in fiex("pack", "suggest", "tv", status=1).stderr


def test_an_amount_is_not_suggested_for_an_attribute_with_another_unit():
    pack = select_pack({}, write_pack("whisky", WHISKY))
    offers = [
        offer("Ardvale 12Yr", size="12Yr"),
        offer("Ardvale Sherry", size="Sherry"),
        offer("Corrie 15 Year Cask", model="15 Year Cask"),
        offer("Corrie 35cl", size="35cl"),
        offer("Lochan 3M", model="3M"),
        offer("Moy, 90Yr"),
        offer("Tay, 90Yr"),
    ]
    found = [(each.attribute, each.value) for each in suggest_values(offers, pack)]
    assert [pair for pair in found if pair[1] not in ("Ardvale", "Corrie")] == [
        ("model", "3M"),
        ("size", "35cl"),
    ]

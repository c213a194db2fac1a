from fiex_pipeline.authoring.trial import try_pack
from fiex_pipeline.model.offer import Offer
from fiex_plugins.registry import select_pack
from tests.packs import empty_folder, fiex, write, write_pack  # noqa: F401

WHISKY = """
    extends: common
    attributes:
      product_type: {values: [Whisky]}
      brand: {values: [Glenarch]}
      age: {column: age_years, units: {years: 1}, minimum: 3, maximum: 30}
      size: {column: size, values: [70cl, 750ml, 1L]}
"""
TITLES = ["Ardvale 12Yr Scotch", "Corrie 15Yr Scotch", "Lochan Scotch 50 years", "Dunmore 10 ar", "Moy 21 ar"]


def trial(*offers):
    return try_pack(select_pack({}, write_pack("whisky", WHISKY)), offers)


def offer(title, pack="generic", collection="shop", **specs):
    return Offer(collection, "1.html", 1, title, pack=pack, specs=specs)


def test_a_pack_that_most_offers_miss_fails_and_is_told_what_to_add():
    found = trial(offer("Glenarch Whisky", "whisky", brand="Glenarch"), *map(offer, TITLES))
    assert found.collections == [("shop", 1, 6, ["generic (5)"])]
    assert ("brand", 1, 1, ["Glenarch"]) in found.columns
    assert "chosen for 1 of 6 offers" in found.errors[0]
    assert [warning.split()[2] for warning in found.warnings] == ["age_years", "size"]
    assert found.additions == [
        "to product_type, if it names the product in titles that were missed: Scotch (3)",
        "to age, a wider `minimum` or `maximum` for: 50 years (1)",
        "to age, `unit: years` for: 12Yr (1), 15Yr (1)",
        "to the `units` of age, if it is one: 10 ar (2)",
    ]


def test_collections_of_other_categories_do_not_count_against_it():
    laptops = [offer(f"Laptop {number}", "notebook", "computers") for number in range(5)]
    assert trial(offer("Glenarch Whisky", "whisky"), *laptops).errors == []
    assert "0 of 5" in trial(*laptops).errors[0]


def test_pages_with_no_offers_are_no_pass():
    assert trial().errors == ["the pages have no offers to try the pack on"]


def test_the_command_fails_such_a_pack_and_warns_of_quantities_as_text():
    folder = write_pack("whisky", WHISKY, root="elsewhere")
    cards = "".join(f"<li><h3>{title}</h3><p>£{n + 30}.00</p></li>" for n, title in enumerate(TITLES))
    write("pages/shop/1.html", f"<ul>{cards}</ul>")
    output = fiex("pack", "check", folder, "pages", status=1).stdout
    assert "of 5 offers" in output
    assert "pack.yaml:6: size lists quantities but is text" in output

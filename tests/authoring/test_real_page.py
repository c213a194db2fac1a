import json

import pytest

from tests.packs import CHECKOUT, empty_folder, fiex, write  # noqa: F401

PAGES = CHECKOUT.parent / "shared/bench/pages/mercadolivre-washer"
CATALOGUE = """Tipo;Marca;Capacidade (kg);Voltagem;Preço
Lavadora;Brastemp;12;127;1.999,00
Lava e Seca;Samsung;10,5;220;3.499,00
Máquina de Lavar;Electrolux;17;127;2.399,00
"""


@pytest.mark.skipif(not PAGES.is_dir(), reason="the benchmark pages are not here")
def test_a_catalogue_gives_a_typed_view_of_a_real_listing():
    fiex("pack", "new", "washer", "--from", write("washers.csv", CATALOGUE.encode("cp1252")))
    fiex("run", PAGES, "--workers", "1")
    query = "SELECT count(capacidade_kg) / (SELECT count(*) FROM offers) AS share FROM washer_offers"
    assert json.loads(fiex("sql", query, "--format", "jsonl").stdout)["share"] > 0.9

import pytest

from fiex_pipeline.model.source import Settings
from fiex_pipeline.sources.scan import scan
from fiex_plugins.errors import FiexError
from tests.sources.saving import save


def test_the_nearest_file_has_the_last_word_even_above_the_path_given(tmp_path):
    save(tmp_path / "fiex.yaml", "store: NO\ncurrency: usd\npack: tv\nBase URL: https://shop.example/\n")
    save(tmp_path / "br/fiex.yml", "currency: BRL\nprice: Card\npack:\n".encode("utf-16"))
    page = save(tmp_path / "br/tv/p.html")
    expected = Settings(store="NO", currency="BRL", base_url="https://shop.example/", price="card")
    for path in tmp_path, page.parent, page:
        assert scan([path]).pages[0].settings == expected


def test_a_packs_folder_is_relative_to_the_file(tmp_path):
    save(tmp_path / "packs/washer/pack.yaml", "")
    save(tmp_path / "shop/fiex.yaml", "pack: ../packs/washer")
    assert scan([save(tmp_path / "shop/p.html")]).pages[0].settings.pack == str(tmp_path / "packs/washer")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("curency: BRL", "Did you mean 'currency'"),
        ("currency: R$", "ISO 4217"),
        ("base_url: shop.example", "a whole address"),
        ("price: lowest", "'cash' or 'card'"),
        ("store: [a, b]", "one piece of text"),
        ("currency=BRL", "expected lines such as"),
        ("store: 'open", "not valid YAML"),
    ],
)
def test_mistakes_name_the_file_and_the_cause(tmp_path, text, message):
    save(tmp_path / "fiex.yaml", text)
    with pytest.raises(FiexError, match=rf"fiex\.yaml.*{message}"):
        scan([tmp_path])

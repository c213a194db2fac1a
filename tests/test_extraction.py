from dataclasses import replace

import pytest

from fiex_pipeline.api.batch import extract_pages
from fiex_pipeline.extraction import steps as stages
from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.scan import scan
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs
from tests.sources.saving import listing, response, save, warc


@pytest.fixture
def crawl(tmp_path):
    for number in range(60):
        save(tmp_path / f"big/{number:02}.html", listing(f"Acer A{number}"))
    save(tmp_path / "big/30.html", b"")
    save(tmp_path / "small/a.warc", warc({"https://shop.example/": response(listing("Dell"))}))
    return tmp_path


def outcomes(path, **options):
    return outcomes_of(scan([path]).pages, **options)


def outcomes_of(refs, **options):
    pages = extract_pages(refs, load_packs(), **options)
    return {
        ref.name: str(result) if isinstance(result, PageError) else result.offers for ref, result in pages
    }


def test_any_number_of_workers_gives_the_same_offers_in_order(crawl):
    alone = outcomes(crawl, workers=1)
    assert list(outcomes(crawl, workers=3).items()) == list(alone.items())
    assert alone.pop("30.html").startswith("empty")
    assert [len(offers) for offers in alone.values()] == [6] * 60


def test_a_cluster_is_sent_the_pages_and_gives_the_same_offers(crawl, monkeypatch):
    distributed = pytest.importorskip("distributed")
    expected = outcomes(crawl, workers=1)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **settings) as cluster:
        # Relative paths lead nowhere from the worker's folder, as on a machine with no shared disk.
        refs = [replace(ref, path=ref.path.relative_to(crawl)) for ref in scan([crawl]).pages]
        monkeypatch.chdir(crawl)
        assert outcomes_of(refs, scheduler=cluster.scheduler_address) == expected


@pytest.mark.parametrize("stage", ["parse_page", "find_content"])
def test_a_fault_of_ours_costs_only_the_page_that_meets_it(tmp_path, monkeypatch, stage):
    for brand in "Acer", "Dell", "Lenovo":
        save(tmp_path / f"{brand}.html", listing(brand))
    real = getattr(stages, stage)

    def faulty(pages, *arguments, **options):
        return 1 / 0 if "Dell" in repr(pages) else real(pages, *arguments, **options)

    monkeypatch.setattr(stages, stage, faulty)
    told = []
    result = outcomes(tmp_path, warn=told.append)
    assert len(told) == 1
    assert "in faulty" in told[0]
    assert result.pop("Dell.html") == "FIEX failed on it (ZeroDivisionError: division by zero)"
    assert [len(offers) for offers in result.values()] == [6, 6]


def test_a_fault_that_passes_or_needs_pooled_pages_is_told_too(tmp_path, monkeypatch):
    for brand in "Acer", "Dell":
        save(tmp_path / f"{brand}.html", listing(brand))
    real, told = stages.find_content, []
    for errors in [MemoryError()], [KeyError(), None, None, KeyError()]:

        def faulty(*arguments, errors=errors):
            if errors and (error := errors.pop(0)):
                raise error
            return real(*arguments)

        monkeypatch.setattr(stages, "find_content", faulty)
        assert [len(offers) for offers in outcomes(tmp_path, warn=told.append).values()] == [6, 6]
    assert told[0].endswith("MemoryError")
    assert "may be worse" in told[-1]


def test_the_pack_asked_for_beats_the_folders(tmp_path):
    save(tmp_path / "p.html")
    save(tmp_path / "fiex.yaml", "pack: tv")
    assert {offer.pack for offer in outcomes(tmp_path)["p.html"]} == {"tv"}
    assert {offer.pack for offer in outcomes(tmp_path, pack="generic")["p.html"]} == {"generic"}
    with pytest.raises(FiexError, match="nonesuch"):
        extract_pages(scan([tmp_path]).pages, load_packs(), pack="nonesuch")

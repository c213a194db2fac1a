import random

from fiex_pipeline.extraction.parts import PAGES_A_PART, group_into_parts


def parts(paths, file="2026-03-01.warc.gz"):
    found = group_into_parts(sorted(paths), lambda path: f"{file}#{path}")
    assert sorted(path for part in found for path in part) == sorted(paths)
    assert all(len(part) <= PAGES_A_PART for part in found)
    return set(map(tuple, found))


def test_a_new_address_changes_only_the_parts_beside_it():
    for seed in range(20):
        chance = random.Random(seed)
        paths = [f"/p/{number}" for number in chance.sample(range(10**6), 1000)] + ["/tv", "/tv?page=2"]
        before = parts(paths)
        assert ("/tv", "/tv?page=2") in before and min(
            len(part) for part in before if "/tv" not in part
        ) >= 16
        assert parts([*paths, "/a/new/kind"], "2026-03-02.warc.gz") - before == {("/a/new/kind",)}
        assert len(before - parts([*paths, f"/p/{chance.random()}"])) <= 4 < len(before) / 5

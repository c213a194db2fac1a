"""The public repositories that the labelled sets were taken from, as the page docs/sources.md."""

import json
from collections import defaultdict
from collections.abc import Iterator

from training.core.corpus import BENCH, SEALED
from training.core.markdown import markdown_table

_INTRODUCTION = """# Sources of the data

`python -m training sources` writes this page. It lists the public GitHub repositories from which the
[labelled sets](accuracy.md#data) were taken. Each collection's `source.json` gives its commit, its paths
and its licence. Many of the repositories state no licence, so none of their files is copied here.
"""


def _repositories(content: object) -> Iterator[str]:
    if isinstance(content, dict) and isinstance(content.get("repo"), str):
        yield content["repo"]
    elif isinstance(content, dict | list):
        for part in content.values() if isinstance(content, dict) else content:
            yield from _repositories(part)


def page() -> str:
    sets = defaultdict(set)
    for folder in (one for one in BENCH.iterdir() if one.is_dir() and one.name != SEALED):
        for path in folder.rglob("source.json"):
            for repository in _repositories(json.loads(path.read_bytes())):
                sets[repository].add(folder.name)
    rows = [[name, ", ".join(sorted(sets[name]))] for name in sorted(sets, key=str.lower)]
    return f"{_INTRODUCTION}\n{markdown_table([['Repository', 'Sets'], *rows]).replace('---:', '---')}\n"

"""What the user asks to be fetched: addresses with a folder, or the `urls` of fiex.yaml files."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from fiex_pipeline.model.fetch import Crawl
from fiex_pipeline.sources.crawls import read_crawl
from fiex_pipeline.sources.settings import naming, own_settings, settings_of
from fiex_pipeline.sources.walk import walk
from fiex_plugins.errors import FiexError


def plan_crawls(targets: Sequence[str], into: Path | None, options: Mapping[str, object]) -> list[Crawl]:
    """`options` that are not None overrule the settings of the same names."""
    options = {key: value for key, value in options.items() if value is not None}
    if into is not None:
        settings_of(into.absolute())  # a mistake there would spoil the counting of offers
        own = next((values for _, values in own_settings(into)), {})
        return [read_crawl({**own, **options, "urls": list(targets)}, into.absolute())]
    if address := next((target for target in targets if "://" in target), None):
        raise FiexError(f"say where to save the pages: fiex fetch {address} --into FOLDER")
    crawls = crawls_under([Path(target) for target in targets], options)
    if not crawls:
        raise FiexError(f"no fiex.yaml under {', '.join(targets)} has `urls` to fetch")
    return crawls


def crawls_under(
    paths: Sequence[Path], options: Mapping[str, object] = {}, on_error: Callable[[str], None] | None = None
) -> list[Crawl]:
    """A bad fiex.yaml raises FiexError or, given `on_error`, is told to it and passed over."""
    crawls = []
    for folder in walk(paths):
        try:
            if folder.has_bad_settings:
                raise FiexError(folder.problem)
            for path, values in own_settings(folder.path):
                with naming(path):
                    crawls.append(read_crawl({**values, **options}, folder.path))
        except FiexError as error:
            if on_error is None:
                raise
            on_error(str(error))
    return [crawl for crawl in crawls if crawl.urls]

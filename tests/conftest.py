"""Fixtures that several parts of the test suite share."""

import compileall
import shutil

import pytest
from hypothesis import HealthCheck, settings

from fiex_pipeline.parallel.tuning import tune_process
from tests.examples import GOLD, PAGES, ROOT, fiex


def pytest_configure():
    tune_process()
    # On a busy machine, Hypothesis would fail a test for its speed.
    settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
    settings.load_profile("untimed")
    # Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the packages again.
    for package in ("fiex_pipeline", "fiex_plugins"):
        compileall.compile_dir(ROOT / package, quiet=2)


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, driven by Playwright. Open a tab with `browser.new_page()`."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("no chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    flags = [
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ]
    with sync_api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def examples_db(tmp_path_factory):
    """The example stores, run once with their gold file. Do not write to it."""
    folder = tmp_path_factory.mktemp("examples")
    fiex("run", PAGES, "--gold", GOLD, cwd=folder)
    return folder / "fiex.duckdb"


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """An empty working folder, in which to save pages and run them."""
    from tests.shop import Shop

    monkeypatch.chdir(tmp_path)
    for variable in ("FIEX_PACKS", "FIEX_PATH", "FIEX_DB", "DAGSTER_HOME"):
        monkeypatch.delenv(variable, raising=False)
    return Shop(tmp_path)

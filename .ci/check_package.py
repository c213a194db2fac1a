"""Build FIEX, install it away from the checkout, and use it as a new user would.

Usage: python .ci/check_package.py UV
"""

import csv
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("fiex_pipeline", "fiex_plugins", "kb_packs")
# Nothing in the environment may lead back to the checkout.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("VIRTUAL_ENV", "PYTHONPATH", "FIEX_PACKS", "DAGSTER_HOME", "PYTHONDONTWRITEBYTECODE")
}
ON_A_CLUSTER = """
import fiex_pipeline
from distributed import LocalCluster

local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
with LocalCluster(n_workers=1, processes=False, **local) as cluster:
    assert fiex_pipeline.extract("saved", scheduler=cluster.scheduler_address)
"""


def run(*command: object, cwd: Path = CHECKOUT) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, cwd=cwd, env=ENVIRONMENT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"check_package: {problem}")


def check_contents(wheel: Path, sdist: Path) -> None:
    """Both hold every file that git tracks in the packages, and nothing stray."""
    tracked = set(run("git", "ls-files", "-z", *PACKAGES).split("\0")) - {""}
    with zipfile.ZipFile(wheel) as archive:
        in_wheel = {name for name in archive.namelist() if ".dist-info/" not in name}
    with tarfile.open(sdist) as archive:
        in_sdist = {name.partition("/")[2] for name in archive.getnames()}
    in_sdist -= {"PKG-INFO", "pyproject.toml", "README.md", "LICENSE", ".gitignore"}
    for file, names in ((wheel, in_wheel), (sdist, in_sdist)):
        require(
            names == tracked, f"{file.name} lacks {sorted(tracked - names)}, adds {sorted(names - tracked)}"
        )


class Installation:
    """An environment of a user's, with the example pages and an alert rule beside it."""

    def __init__(self, uv: str, home: Path, store: str) -> None:
        self.uv, self.home, self.store = uv, home, store
        self.programs = home / "env" / "bin"
        shutil.copytree(CHECKOUT / "examples" / "pages", home / "saved")
        (home / "watched").mkdir()
        rule = f"""alerts: [{{when: "event = 'fell'", notify: "json://{store}/alerts"}}]"""
        (home / "watched" / "fiex.yaml").write_text(rule, "utf-8")
        run(uv, "venv", "--quiet", "--python", sys.executable, "env", cwd=home)

    def install(self, *arguments: object) -> None:
        run(self.uv, "pip", "install", "--quiet", "--python", "env", *arguments, cwd=self.home)

    def fiex(self, *arguments: str) -> str:
        return run(self.programs / "fiex", *arguments, cwd=self.home)


def check_main_job(installed: Installation) -> None:
    """Use every kind of data file."""
    fiex, home = installed.fiex, installed.home
    fiex("run", "saved", "--strict")
    query = "select brand from notebook_offers where ram_gb >= 16"
    require("Lenovo" in fiex("sql", query, "--format", "csv"), "the notebook pack gave no typed specs")
    fiex("export", "offers.csv")
    with (home / "offers.csv").open(encoding="utf-8", newline="") as stream:
        titles = [row["title"] for row in csv.DictReader(stream)]
    require(len(titles) == len(fiex("extract", "saved").splitlines()) > 0, "run and extract disagree")
    fiex("report", "report.html")
    require("Cast Iron Skillet" in (home / "report.html").read_text("utf-8"), "the report lacks an offer")
    fiex("pack", "new", "kettle")
    fiex("pack", "check", "kettle")


def use_fetch(installed: Installation, *options: str) -> None:
    folder = tempfile.mkdtemp(dir=installed.home)
    installed.fiex("fetch", f"http://{installed.store}/laptops", "--into", folder, "--delay", "0", *options)
    require(len(installed.fiex("extract", folder).splitlines()) == 8, "the fetched pages lack offers")


def use_render(installed: Installation) -> None:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        use_fetch(installed, "--render")


def use_notify(installed: Installation) -> None:
    installed.fiex("alerts", "watched", "--test")


def use_dask(installed: Installation) -> None:
    run(installed.programs / "python", "-c", ON_A_CLUSTER, cwd=installed.home)


USES = {"fetch": use_fetch, "render": use_render, "notify": use_notify, "dask": use_dask}


def check_missing(installed: Installation, extra: str) -> None:
    """What needs the extra fails with a message that says how to install it."""
    fetch = ["fetch", f"http://{installed.store}/laptops", "--into", "unfetched", "--delay", "0"]
    arguments = {
        "fetch": fetch,
        "render": [*fetch, "--render"],
        "notify": ["alerts", "watched", "--test"],
        "dask": ["extract", "saved", "--scheduler", f"tcp://{installed.store}"],
    }[extra]
    done = subprocess.run(
        [installed.programs / "fiex", *arguments], cwd=installed.home, env=ENVIRONMENT, capture_output=True
    )
    said = (done.stdout + done.stderr).decode()
    is_clear = done.returncode == 1 and f"pip install 'fiex[{extra}]'" in said and "Traceback" not in said
    require(is_clear, f"without the {extra} extra, FIEX said: {said}")


def check_each_extra_alone(installed: Installation, source: str) -> None:
    installed.install(f"fiex @ {source}")
    check_main_job(installed)
    for extra in ("fetch", "notify", "dask"):
        check_missing(installed, extra)
    for extra, use in USES.items():
        installed.install("--exact", f"fiex[{extra}] @ {source}")
        use(installed)
        if extra == "fetch":
            check_missing(installed, "render")


def check_all_extras(installed: Installation, *installs: list[object]) -> None:
    for arguments in installs:
        installed.install(*arguments)
    check_main_job(installed)
    for use in USES.values():
        use(installed)


@contextmanager
def demo_store() -> Iterator[str]:
    """Yields its host and port."""
    command = [sys.executable, "-u", str(CHECKOUT / "examples" / "demo" / "store.py"), "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as store:
        try:
            assert store.stdout
            yield store.stdout.readline().split("/")[2]
        finally:
            store.kill()


def main(uv: str) -> None:
    with tempfile.TemporaryDirectory() as name, demo_store() as store:
        scratch = Path(name)
        run(uv, "build", "--quiet", "--out-dir", scratch)
        (wheel,), (sdist,) = scratch.glob("*.whl"), scratch.glob("*.tar.gz")
        check_contents(wheel, sdist)

        check_each_extra_alone(Installation(uv, scratch / "wheel", store), wheel.as_uri())
        print("Installed from the wheel, FIEX works with no extra and with each one.")

        git_url = f"git+{CHECKOUT.as_uri()}@{run('git', 'rev-parse', 'HEAD').strip()}"
        installed = Installation(uv, scratch / "git", store)
        check_all_extras(installed, [f"fiex[{','.join(USES)}] @ {git_url}"])
        installed.install("--exact", f"fiex @ {git_url}")
        installed.fiex("run", "saved", "--strict", "--db", "plain.duckdb")
        print("Installed from the git URL, FIEX works with every extra and with none.")

        lowest = ["--resolution", "lowest-direct", "--all-extras", "-r", CHECKOUT / "pyproject.toml"]
        check_all_extras(Installation(uv, scratch / "lowest", store), lowest, ["--no-deps", wheel])
        print("With the lowest declared versions, FIEX works.")


if __name__ == "__main__":
    main(*sys.argv[1:])

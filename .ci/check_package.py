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
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("fiex_pipeline", "fiex_plugins", "kb_packs")
# Nothing in the environment may lead back to the checkout.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("VIRTUAL_ENV", "PYTHONPATH", "FIEX_PACKS", "DAGSTER_HOME")
}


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


def check_install(uv: str, installs: list[list[object]], home: Path) -> None:
    """Install as a user does, and use every kind of data file."""
    shutil.copytree(CHECKOUT / "examples" / "pages", home / "saved")
    run(uv, "venv", "--quiet", "--python", sys.executable, "env", cwd=home)
    for arguments in installs:
        run(uv, "pip", "install", "--quiet", "--python", "env", *arguments, cwd=home)

    def fiex(*arguments: str) -> str:
        return run(home / "env" / "bin" / "fiex", *arguments, cwd=home)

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


def main(uv: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(uv, "build", "--quiet", "--out-dir", scratch)
        (wheel,), (sdist,) = scratch.glob("*.whl"), scratch.glob("*.tar.gz")
        check_contents(wheel, sdist)
        git_url = f"git+{CHECKOUT.as_uri()}@{run('git', 'rev-parse', 'HEAD').strip()}"
        lowest = ["--resolution", "lowest-direct", "--all-extras", "-r", CHECKOUT / "pyproject.toml"]
        routes = {
            "the wheel": [[wheel]],
            "the git URL, with every extra": [[f"fiex[render,notify,dask] @ {git_url}"]],
            "the lowest declared versions": [lowest, ["--no-deps", wheel]],
        }
        for number, (route, installs) in enumerate(routes.items()):
            check_install(uv, installs, scratch / str(number))
            print(f"Installed from {route}, FIEX works.")


if __name__ == "__main__":
    main(*sys.argv[1:])

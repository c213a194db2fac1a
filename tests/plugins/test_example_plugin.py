import json
import subprocess
import sys

from tests.packs import CHECKOUT, empty_folder, fiex  # noqa: F401

PLUGIN = CHECKOUT / "examples" / "plugin"


def test_the_example_plugin_installs_and_runs_in_the_pipeline(tmp_path):
    site = str(tmp_path / "site")
    options = [
        "--offline",
        "--no-cache",
        "--no-build-isolation",
        "--python",
        sys.executable,
        "--target",
        site,
    ]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "-q", *options, PLUGIN], check=True)

    assert "plugin tyres (fiex-tyres 1.0.0)" in fiex("pack", "list", PYTHONPATH=site).stdout
    assert "1 of 1 example passed" in fiex("pack", "check", "tyre", PYTHONPATH=site).stdout
    fiex("run", PLUGIN / "pages", "--workers", "2", PYTHONPATH=site)
    query = "SELECT size, brand, season, price FROM tyre_offers ORDER BY position"
    rows = fiex("sql", query, "--format", "jsonl").stdout.splitlines()
    assert [tuple(json.loads(row).values()) for row in rows] == [
        ("205/55 R16", "Michelin", "Summer", 89.5),
        ("195/65 R15", "Goodyear", "Summer", 64),
        ("225/45 R17", "Bridgestone", "Winter", 118.9),
        ("215/60 R16", "Michelin", "All Season", 109),
        ("235/40 R18", "Pirelli", "Summer", 142.75),
        ("185/60 R15", "Nokian", "Winter", 77.2),
    ]

"""Run simulated stores through the whole pipeline, and hold the tables and the alerts against the truth.

    python -m tests.history.simulation [--seeds 500] [--first 0] [--together 50]

A seed chooses a store, and how it is watched: by real fetches from a server on this machine, or as files
that are saved over, dated, or archived by another crawler. Each is one collection. Many share a database,
and so its runs, which keeps a seed cheap.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.history.simulation.running import simulate


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=500)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--together", type=int, default=50, help="how many seeds share a database")
    options = parser.parse_args()
    seeds, failed = range(options.first, options.first + options.seeds), 0
    for at in range(0, len(seeds), options.together):
        with tempfile.TemporaryDirectory(prefix="fiex-simulation-") as folder:
            for seed, fault in simulate(seeds[at : at + options.together], Path(folder)).items():
                failed += 1
                print(f"seed {seed}: {fault}", flush=True)
    print(f"seeds={len(seeds)} right={len(seeds) - failed}")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()

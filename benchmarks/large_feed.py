"""Measures the memory and CPU time that one large feed takes, through `fiex extract` and `fiex run`.

python -m benchmarks.large_feed [MEGABYTES [extract|run]...]
"""

import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

_THINGS = ("Kettle", "Teapot", "Frying Pan", "Chopping Board", "Milk Jug", "Tea Towel", "Colander", "Whisk")
_WORDS = ("steel", "glass", "oak", "copper", "linen", "large", "small", "classic", "sturdy", "light", "café")


def write_feed(path: Path, megabytes: int) -> int:
    """A Google Merchant feed whose items have about 1.5 kB each. Returns their number."""
    chance, count = random.Random(0), 0
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0"?>\n<rss xmlns:g="http://base.google.com/ns/1.0"><channel>\n')
        while file.tell() < megabytes * 10**6:
            count += 1
            name = f"Maker{count % 300} {' '.join(chance.sample(_WORDS, 2)).title()} {chance.choice(_THINGS)}"
            fields = {
                "id": f"K{count}",
                "title": f"{name} {count}",
                "description": " ".join(chance.choices(_WORDS, k=170)),
                "link": f"https://shop.example/products/{count}",
                "image_link": f"https://shop.example/images/{count}.jpg",
                "price": f"{chance.randrange(500, 20_000) / 100:.2f} EUR",
                "availability": "in stock",
                "brand": f"Maker{count % 300}",
                "product_type": "Home &gt; Kitchen",
            }
            file.write(
                f"<item>{''.join(f'<g:{key}>{text}</g:{key}>' for key, text in fields.items())}</item>\n"
            )
        file.write("</channel></rss>\n")
    return count


def measure(command: str, folder: Path) -> str:
    """The memory is that of the command and its workers together."""
    output = folder.parent / f"{command}.out"
    arguments = [sys.executable, "-m", "fiex_pipeline", command, str(folder), "--workers", "1"]
    if command == "run":
        arguments += ["--db", str(folder.parent / "fiex.duckdb")]
    peak = 0
    with output.open("wb") as file:
        process = psutil.Popen(arguments, stdout=file)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            time.sleep(0.1)
    _, process.returncode, usage = ended
    if process.returncode:
        sys.exit(f"fiex {command} failed")
    with output.open("rb") as lines:
        result = f"{sum(1 for _ in lines):,} offers, " if command == "extract" else ""
    megabytes = max(peak, usage.ru_maxrss * 1024) / 10**6
    return f"{result}{megabytes:,.0f} MB at most, {usage.ru_utime + usage.ru_stime:.0f} s of CPU"


def main(megabytes: str = "200", *commands: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "shop")
        folder.mkdir()
        print(f"{megabytes} MB, {write_feed(folder / 'feed.xml', int(megabytes)):,} items", flush=True)
        for command in commands or ("extract", "run"):
            print(f"fiex {command}: {measure(command, folder)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

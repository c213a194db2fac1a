"""How matching grows with the offers: CPU time and peak memory of `fiex match` on made-up offers.

    python -m benchmarks.matching_scale [OFFERS...]     by default 10000 and 100000

Products come in lines of near twins, most have one store, and a twentieth of the offers share three titles.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

from training.core.markdown import markdown_table
from training.matching_sets import MatchSet, count

KINDS = {
    "Laptop": (["Core i5", "Core i7", "Ryzen 5"], ["8GB RAM", "16GB RAM"], ["256GB SSD", "512GB SSD"]),
    "Smartphone": (["64GB", "128GB", "256GB"], ["4GB RAM", "8GB RAM"]),
    "Smart TV": (['43"', '50"', '55"', '65"'], ["4K", "Full HD"]),
    "Washing Machine": (["7kg", "9kg", "11kg"], ["1200 rpm", "1400 rpm"], ["White", "Silver"]),
    "Juice": (["Orange", "Apple", "Grape", "Mango"], ["330ml", "1L", "1.5L"]),
}
FILLER = ["New", "Original", "Free Delivery", "Official", "with Invoice", "Sale", "In Stock", "Best Seller"]
CROWDED = ["Apple iPhone 15 128GB Black", "Sony WH-1000XM5 Wireless Headphones", "Cotton T-shirt"]


def offers(stores: int) -> Iterator[dict[str, object]]:
    chance = random.Random(0)

    def word() -> str:
        return "".join(chance.choice("bcdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3)).title()

    brands = [word() for _ in range(300)]
    while True:
        brand, line, kind = chance.choice(brands), word(), chance.choice(list(KINDS))
        series = "".join(chance.choices(ascii_uppercase, k=2)) + str(chance.randrange(10, 99))
        for specs in sorted({tuple(map(chance.choice, KINDS[kind])) for _ in range(6)}):
            code = "" if kind == "Juice" else f"{series}-{chance.randrange(100, 999)}{chance.choice('ABX')}"
            price = chance.uniform(2, 1500)
            for store in chance.sample(range(stores), chance.choice([1, 1, 1, 1, 2, 2, 3, 6])):
                name = [brand, line, (code, code.replace("-", ""), code, "")[chance.randrange(4)]]
                rest = [*chance.sample(specs, len(specs)), *chance.sample(FILLER, chance.randrange(3))]
                title = " ".join([kind, *name, *rest] if store % 2 else [*name, kind, *rest])
                row = {
                    "title": title,
                    "store": f"store {store}",
                    "price": round(price * chance.uniform(0.9, 1.1), 2),
                }
                yield row | {"product": f"{brand} {line} {specs}"}
                if (
                    chance.random() < 0.05
                ):  # a marketplace's sellers: the title as it is, or with a mark of theirs
                    title = chance.choice(CROWDED) + chance.choice(["", f" {word()}"])
                    yield {
                        "title": title,
                        "store": word(),
                        "price": chance.randrange(300, 900),
                        "product": None,
                    }


def measure(size: int, folder: Path) -> list[str]:
    rows = [row | {"id": number} for number, row in enumerate(islice(offers(50), size))]
    (file := folder / "offers.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with subprocess.Popen(
        [sys.executable, "-m", "fiex_pipeline", "match", file], stdout=subprocess.PIPE
    ) as process:
        products = [json.loads(line)["product"] for line in process.stdout]
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    known = [(row, product) for row, product in zip(rows, products, strict=True) if row["product"]]
    found = count(MatchSet("", [row for row, _ in known], [], True), [product for _, product in known])
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    return [
        f"{size:,}",
        f"{seconds:.1f}",
        f"{megabytes:.0f}",
        f"{found.precision:.3f}",
        f"{found.recall:.3f}",
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(size, Path(folder)) for size in [*map(int, sys.argv[1:])] or (10_000, 100_000)]
    print(markdown_table([["Offers", "CPU seconds", "Peak MB", "Precision at `same`", "Recall"], *rows]))


if __name__ == "__main__":
    main()

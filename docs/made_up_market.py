"""Four made-up stores, saved every third day for two months, and a catalogue to compare with them."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

PRODUCTS = {
    'Acer Aspire 5 A515-57 15.6" Laptop Core i5-12450H 16GB RAM 512GB SSD': 549,
    'Acer Swift Go SFG14-72 14" Laptop Core i7-13700H 16GB RAM 1TB SSD': 849,
    'ASUS Zenbook 14 UX3405MA 14" OLED Laptop Core i7-1360P 16GB RAM 1TB SSD': 999,
    'ASUS Vivobook 15 X1504ZA 15.6" Laptop Core i3-1215U 8GB RAM 256GB SSD': 329,
    'Dell Inspiron 15 3535 15.6" Laptop Ryzen 5 7530U 8GB RAM 512GB SSD': 449,
    'Dell XPS 13 9340 13.4" Laptop Core i7-1355U 32GB RAM 1TB SSD': 1499,
    'HP Pavilion 14-ec1003na 14" Laptop Ryzen 5 5625U 8GB RAM 256GB SSD': 429,
    'HP Victus 15-fa1006na 15.6" Laptop Core i5-13500H 16GB RAM 512GB SSD': 749,
    'Lenovo IdeaPad Slim 3 15ABR8 15.6" Laptop Ryzen 7 7730U 16GB RAM 1TB SSD': 579,
    'Lenovo Legion 5 16IRX9 16" Laptop Core i7-14650HX 32GB RAM 1TB SSD': 1349,
    'MSI Modern 15 B13M 15.6" Laptop Core i7-1355U 16GB RAM 512GB SSD': 629,
    'Samsung Galaxy Book4 NP750XGK 15.6" Laptop Core i5-1335U 8GB RAM 256GB SSD': 599,
    "Samsung Galaxy A55 5G SM-A556B Smartphone 128GB 8GB RAM Blue": 349,
    "Samsung Galaxy S24 SM-S921B Smartphone 256GB 8GB RAM Black": 759,
    "Motorola Moto G84 XT2347 Smartphone 256GB 12GB RAM Blue": 219,
    "Xiaomi Redmi Note 13 Smartphone 128GB 6GB RAM Green": 159,
    'LG OLED55C46LA 55" 4K OLED Smart TV 120Hz': 1199,
    'Samsung QE50Q60D 50" 4K QLED Smart TV': 499,
    'Hisense 43A6NTUK 43" 4K LED Smart TV': 239,
    'Sony KD-65X85L 65" 4K LED Smart TV 120Hz': 1049,
}
STORES = ["Fellside Computers", "Gadget Barn", "Northgate Electrical", "Pixel & Plug"]
VISITS, DAYS_APART = 20, 3


def save_market(folder: Path, last_day: date) -> None:
    chance = random.Random(4)
    for store in STORES:
        host = f"{store.split()[0].lower()}.example"
        sold = {
            title: base * chance.uniform(0.94, 1.1)
            for title, base in PRODUCTS.items()
            if chance.random() < 0.8
        }
        for visit in range(VISITS):
            for title in sold:
                if chance.random() < 0.17:
                    sold[title] = PRODUCTS[title] * chance.uniform(0.88, 1.1)
            cards = [
                _card(title, price, is_sold_out=chance.random() < 0.03)
                for title, price in sold.items()
                if chance.random() > 0.015
            ]
            day = last_day - timedelta(DAYS_APART * (VISITS - 1 - visit))
            page = folder / host / day.isoformat() / "all.html"
            page.parent.mkdir(parents=True)
            head = f'<meta charset="utf-8"><base href="https://{host}/"><title>All products</title>'
            page.write_text(
                f'<html lang="en-GB">{head}<h1>All products</h1><ul>{"".join(cards)}</ul>', "utf-8"
            )
        (folder / host / "fiex.yaml").write_text(f"store: {store}\n", "utf-8")
    (folder / "fiex.yaml").write_text("catalogue: ../mine.csv\n", "utf-8")
    with (folder.parent / "mine.csv").open("w", encoding="utf-8", newline="") as stream:
        rows = [
            (
                f"SKU-{1001 + at}",
                title,
                round(base * chance.uniform(0.88, 1.02)) - 0.01,
                round(base * 0.78),
                "GBP",
            )
            for at, (title, base) in enumerate(PRODUCTS.items())
            if at % 3
        ]
        csv.writer(stream).writerows([("sku", "title", "price", "cost", "currency"), *rows])


def _card(title: str, price: float, is_sold_out: bool) -> str:
    link = f'<a href="/p/{list(PRODUCTS).index(title) + 100}">{title}</a>'
    stock = "Out of stock" if is_sold_out else "In stock"
    return (
        f'<li class="product"><h3>{link}</h3><p class="price">£{round(price / 5) * 5 - 0.01:,.2f}</p>'
        f'<p class="finance">or £{price / 12:,.2f} a month</p><p class="stock">{stock}</p></li>'
    )

"""A made-up store on this machine. Something gets cheaper at each visit, and alerts sent to it are printed.

/laptops is a listing of two pages, and /sleeve is a product with three sizes.

Usage: python examples/demo/store.py [PORT]
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

LAPTOPS = {
    "Acer Aspire 5 15.6in Laptop Core i5 16GB RAM 512GB SSD": 549.0,
    "Asus Zenbook 14 OLED Laptop Core i7 16GB RAM 1TB SSD": 899.0,
    "Dell Inspiron 15 Laptop Ryzen 5 8GB RAM 512GB SSD": 479.0,
    "HP Pavilion 14 Laptop Core i3 8GB RAM 256GB SSD": 379.0,
    "Lenovo IdeaPad Slim 3 Laptop Ryzen 7 16GB RAM 1TB SSD": 649.0,
    "MSI Modern 15 Laptop Core i7 32GB RAM 1TB SSD": 999.0,
    "Samsung Galaxy Book4 15.6in Laptop Core i5 8GB RAM 256GB SSD": 599.0,
    "Apple MacBook Air 13in M3 16GB RAM 256GB SSD": 1049.0,
}
PAGES = {"/laptops": (0, '<a href="/laptops?page=2">Next</a>'), "/laptops?page=2": (4, "")}
SLEEVE = "Harbour Felt Laptop Sleeve"
SIZES = {"13 inch": 28.0, "14 inch": 30.0, "16 inch": 32.0}


def sleeve_page():
    """Like most stores, it shows the first size's price and keeps the others' in its data."""
    variants = [
        {"id": 7001 + n, "title": size, "sku": f"SLV-{size[:2]}", "price": price, "available": True}
        for n, (size, price) in enumerate(SIZES.items())
    ]
    options = "".join(f'<option value="{one["id"]}">{one["title"]}</option>' for one in variants)
    return f"""<!doctype html><title>{SLEEVE} | Demo Laptops</title>
        <nav class="breadcrumbs"><a href="/">Home</a> / <a href="/accessories">Accessories</a></nav>
        <h1>{SLEEVE}</h1><p>4.6 out of 5 (38 reviews)</p><p class="price">£{variants[0]["price"]:.2f}</p>
        <form action="/cart"><label>Size</label><select name="id">{options}</select>
        <button>Add to basket</button></form><p>Free delivery</p>
        <script type="application/json">{json.dumps({"title": SLEEVE, "variants": variants})}</script>"""


class Store(BaseHTTPRequestHandler):
    visits = 0

    def do_GET(self):
        if self.path == "/sleeve":
            self.answer(sleeve_page())
            SIZES["16 inch"] = round(0.75 * SIZES["16 inch"], 2)
            return
        if self.path not in PAGES:
            self.send_error(404)
            return
        first, pager = PAGES[self.path]
        if first == 0:
            if Store.visits:
                title = list(LAPTOPS)[(Store.visits - 1) % len(LAPTOPS)]
                LAPTOPS[title] = round(0.85 * LAPTOPS[title])
            Store.visits += 1
        cards = "".join(
            f'<li><a href="/p/{number}">{title}</a> <b class="price">£{price:,.2f}</b></li>'
            for number, (title, price) in list(enumerate(LAPTOPS.items(), 1))[first : first + 4]
        )
        self.answer(f"<!doctype html><title>Laptops</title><h1>Laptops</h1><ul>{cards}</ul>{pager}")

    def do_POST(self):
        alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        print(f"\n{alert['title']}\n{alert['message']}", flush=True)
        self.answer("")

    def answer(self, html):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(html.encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8765), Store)
    print(f"http://127.0.0.1:{server.server_port}/laptops", flush=True)
    server.serve_forever()

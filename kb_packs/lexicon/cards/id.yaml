sold_out: [stok habis, habis]
in_stock: [tambah ke keranjang]
sponsored: [iklan]
service: [keranjang, terjual, ongkir, ulasan]

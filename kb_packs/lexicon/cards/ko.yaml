sold_out: [품절, 일시품절]
in_stock: [장바구니 담기]
sponsored: [광고]

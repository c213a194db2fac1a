sold_out: [hết hàng, tạm hết hàng, ngừng kinh doanh]
in_stock: [còn hàng, mua ngay, thêm vào giỏ]
service: [giỏ hàng, đánh giá, đã bán, trả góp, so sánh, giao hàng]

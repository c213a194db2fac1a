sold_out: [hết hàng, tạm hết hàng, ngừng kinh doanh, cháy hàng, sắp về hàng, hàng sắp về]
in_stock: [còn hàng, mua ngay, thêm vào giỏ, thêm vào giỏ hàng, có sẵn]
sponsored: [tài trợ, quảng cáo]
badge: [mới, bán chạy, xem nhanh]
service: [giỏ hàng, đánh giá, đã bán, trả góp, so sánh, giao hàng, yêu thích, miễn phí, giảm giá, xem thêm,
  khuyến mãi]
unpriced: [giá liên hệ, liên hệ báo giá]

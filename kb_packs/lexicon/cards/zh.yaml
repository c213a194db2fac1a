sold_out: [无货, 缺货, 售罄, 已售完]
in_stock: [有货, 加入购物车]
sponsored: [广告]
service: [价格, 排序]

former_before: [原价, 原價, 市场价]
extra_before: [满, 每满, 减, 立减, 省, 券, 运费, 小计]
extra_after: [以上, 以下, 券, 优惠券, 包邮]

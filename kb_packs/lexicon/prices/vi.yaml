former_before: [giá gốc, giá niêm yết]
extra_before: [giảm, giảm ngay, giảm thêm, tiết kiệm, tặng, trả trước, trị giá, dưới, trên]
month: [tháng]

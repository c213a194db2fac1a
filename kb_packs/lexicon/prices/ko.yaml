former_before: [정가]
extra_before: [배송비, 최대]
extra_after: [이상, 이하, 할인, 적립, 쿠폰]

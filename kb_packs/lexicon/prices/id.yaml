from_before: [mulai, mulai dari]
extra_before: [hemat, diskon, potongan, ongkir, belanja, hingga, s.d, di bawah, di atas]
month: [bln, bulan]

sold_out: [tükendi, stokta yok, stokta kalmadı, stok yok, gelince haber ver, temin edilemiyor]
in_stock: [sepete ekle, stokta, stokta var, hemen al, satın al]
not_yet_before: [yakında]
sponsored: [sponsorlu, reklam]
badge: [yeni, yeni ürün, çok satan, indirim, hızlı bakış]
service: [sepete, kargo, teslimat, taksit, değerlendirme, sepette, favorilere, karşılaştır, yorum, satıcı, fiyat,
  fiyatı, puanı, kupon]
unpriced: [fiyat sorunuz, fiyat için arayınız]

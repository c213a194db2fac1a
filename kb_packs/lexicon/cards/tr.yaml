sold_out: [tükendi, stokta yok]
in_stock: [sepete ekle, stokta]
sponsored: [sponsorlu, reklam]
service: [sepete, kargo, teslimat, taksit, değerlendirme]

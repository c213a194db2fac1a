sold_out: [agotado, agotada, sin stock, sin existencias, no disponible, fuera de stock, avísame, no hay stock,
  no hay existencias, próximamente, avisarme, descatalogado, producto agotado]
in_stock: [en stock, añadir al carrito, agregar al carrito, agregar al carro, añadir a la cesta, disponible,
  hay existencias, añadir al carro, comprar ahora, agregar a la bolsa, últimas unidades]
not_yet_before: [pronto, próximamente, cuando, volverá]
not_yet_after: [pronto, próximamente, en breve]
sponsored: [promocionado, publicidad, anuncio]
badge: [nuevo, novedad, más vendido, rebajas, vista rápida, seleccionar opciones, destacado, exclusivo online]
service: [carrito, cesta, añadir, agregar, opiniones, calificación, calificaciones, estrellas, envío, cuotas, interés,
  descuento, cupón, ver más, precio, precios, llega, derechos reservados, tu, tus, ver todo, ver detalles, reseñas,
  valoraciones, lista de deseos]
unpriced: [consultar precio, precio a consultar, precio bajo consulta, precio a convenir, ver precio en el carrito,
  inicia sesión para ver el precio]

sold_out: [agotado, agotada, sin stock, sin existencias, no disponible, fuera de stock, avísame]
in_stock: [en stock, añadir al carrito, agregar al carrito, agregar al carro, añadir a la cesta, disponible]
sponsored: [promocionado, publicidad, anuncio]
badge: [nuevo, novedad, más vendido]
service: [carrito, cesta, añadir, agregar, opiniones, calificación, calificaciones, estrellas, envío, cuotas, interés, descuento, cupón, ver más, precio, precios, llega,
  derechos reservados, tu, tus]
unpriced: [consultar precio, precio a consultar]

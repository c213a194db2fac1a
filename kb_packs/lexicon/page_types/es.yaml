# Words that tell a page's type (es). docs/pages.md says what each list means.
blocked: [acceso denegado, no soy un robot, no eres un robot, eres humano, comprobando su navegador, tráfico inusual,
  en mantenimiento, servicio no disponible, algo salió mal]
needs_script: [habilita javascript, habilitar javascript, activa javascript, activar javascript, habilite javascript,
  javascript deshabilitado]
loading: [cargando]
no_results: [sin resultados, no hay resultados, no se encontraron resultados, no se encontraron productos,
  no se han encontrado, no encontramos resultados, no hemos encontrado resultados, ningún resultado, no hay productos,
  no hay publicaciones, 0 resultados]
not_found: [página no encontrada, producto no encontrado, página no existe, página que buscas,
  no se ha encontrado la página]
sign_in: [iniciar sesión, inicia sesión]
other_page: [carrito, mi carrito, carrito de compras, cesta, mi cesta, mi cuenta, ayuda, contacto, quiénes somos,
  sobre nosotros, envíos, gastos de envío, devoluciones, aviso legal, política de privacidad, términos y condiciones,
  preguntas frecuentes, nuestras tiendas, noticias, foro]
talk: [respuestas, mensajes, temas, comentarios, leer más, empleo, sueldo, jornada completa]
list_control: [ordenar por, filtrar por, resultados para, productos encontrados, mostrando, menor precio,
  mayor precio]
product_section: [descripción, especificaciones, ficha técnica, detalles del producto, cantidad, referencia,
  información adicional]
related: [productos relacionados, productos similares, te puede interesar, te podría interesar,
  también te puede gustar, también compraron, te recomendamos, más vendidos, vistos recientemente,
  recomendados para ti]
referral: [sustituido por, reemplazado por, descatalogado, ya no está disponible]
buy_button: [añadir al carrito, agregar al carrito, añadir a la cesta, agregar al carro, agregar a la bolsa,
  comprar ahora]
order_total: [tramitar pedido, resumen del pedido]

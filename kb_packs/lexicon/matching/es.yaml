accessory_nouns: [funda, carcasa, cargador, repuesto, recambio, cristal templado, vidrio templado]
part_nouns: [soporte, correa, mando a distancia, control remoto]
fits_words: [para, compatible con]
included_words: [con, "y", sin, incluye]
bundle_words: [de regalo]
bundled_nouns: [mando, juego, auriculares, audífonos, ratón, barra de sonido]
variety_words: [cereza, vainilla, limón, fresa, descremada, desnatada, hombre, mujer, izquierdo, derecho]
idle_words: [el, la, los, las, de, del, "y", con, para, en, nuevo, oferta, envío gratis, paquete, botella, bote, talla, modelo,
  sabor, años]

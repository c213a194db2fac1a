# The words by which `fiex pack new --from` understands a catalogue. Case and accents do not matter.

# Headers of the attributes that every pack inherits.
attributes:
  product_type: [type, product type, kind, category, product category, tipo, tipo de produto, tipo do produto,
    tipo de producto, categoria, typ, kategorie, catégorie]
  brand: [brand, brand name, make, maker, manufacturer, marca, fabricante, marke, hersteller, marque, fabricant]
  model: [model, model name, model number, modelo, modell, modèle, modello]
  color: [color, colour, cor, cores, farbe, couleur, colore]

# Headers of a column of whole titles.
titles: [title, name, product, product name, product title, item, description, título, nome, produto, nome do produto,
  descrição, nombre, producto, nombre del producto, descripción, titel, bezeichnung, titre, nom]

# A header with one of these words is about the sale, not the product.
not_attributes: [price, cost, msrp, currency, discount, stock, id, sku, ean, gtin, upc, url, link, image, photo, rating,
  date, preço, custo, moeda, desconto, estoque, imagem, foto, precio, costo, moneda, imagen, fecha, preis, prix, prezzo]

# Cells that say nothing, and cells that only answer a question.
missing: [n/a, n/d, "null", nan, none, unknown, não informado, não se aplica, no aplica, desconocido]
answers: ["yes", "no", "true", "false", "y", "n", sim, não, sí, s, ja, nein, oui, non]

# A row that begins with one of these is no product.
totals: [total, totals, grand total, subtotal, sum, average, total geral, totais, soma, média, totales, promedio, summe]

# Words between a header's name and its unit: "Capacity in kg".
before_unit: [in, em, en]

# Units that convert to each other. `name` ends the column's name, `size` is in the family's first unit, and
# `headers` imply the unit when the catalogue gives bare numbers. Amounts in a `whole` unit are integers,
# and a `rare` one joins its relatives in a pack only if the catalogue uses it.
units:
  - - {name: kg, size: 1, written: [kg, kgs, kilo, kilos, quilo, quilos, kilogram, kilograms]}
    - {name: g, size: 0.001, written: [g, gr, gram, grams, gramas, gramos]}
    - {name: lb, size: 0.45359237, written: [lb, lbs, pounds, libras]}
    - {name: oz, size: 0.028349523, written: [oz, ounce, ounces], rare: true}
  - - {name: l, size: 1, written: [L, lt, lts, litro, litros, litre, litres, liter, liters]}
    - {name: ml, size: 0.001, written: [ml]}
    - {name: cu_ft, size: 28.316847, written: [cu ft, cu. ft., cu.ft, cubic feet], rare: true}
  - - {name: cm, size: 1, written: [cm, cms, centímetros]}
    - {name: mm, size: 0.1, written: [mm, milímetros], rare: true}
    - {name: m, size: 100, written: [m, metro, metros, metres, meters], rare: true}
    - {name: inches, size: 2.54, written: ['"', "''", in, inch, inches, pol, polegadas, pulgadas]}
  - - {name: gb, size: 1, written: [GB]}
    - {name: tb, size: 1024, written: [TB]}
    - {name: mb, size: 0.0009765625, written: [MB], rare: true}
  - - {name: w, size: 1, written: [W, watt, watts, vatios], whole: true, headers: [power, wattage, potência, leistung]}
    - {name: kw, size: 1000, written: [kW]}
  - - {name: hz, size: 1, written: [Hz], whole: true, headers: [refresh rate]}
    - {name: khz, size: 1000, written: [kHz], rare: true}
  - - {name: mhz, size: 1, written: [MHz], whole: true}
    - {name: ghz, size: 1000, written: [GHz]}
  - - {name: v, size: 1, written: [V, volt, volts, voltios], whole: true,
       headers: [voltage, voltagem, tensão, voltaje, tensión, spannung]}
  - - {name: rpm, size: 1, written: [rpm, U/min], whole: true, headers: [spin, spin speed, rotação, centrifugação]}
  - - {name: btu, size: 1, written: [BTU, BTUs, BTU/h], whole: true}
  - - {name: mah, size: 1, written: [mAh], whole: true}
    - {name: ah, size: 1000, written: [Ah], rare: true}
  - - {name: kwh, size: 1, written: [kWh]}
    - {name: wh, size: 0.001, written: [Wh], rare: true}
  - - {name: mp, size: 1, written: [MP, megapixels]}
  - - {name: db, size: 1, written: [dB, dBA]}
  - - {name: ms, size: 1, written: [ms]}
  - - {name: percent, size: 1, written: ["%"]}

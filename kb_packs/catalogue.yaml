# The words by which `fiex pack new --from` understands a catalogue. Case and accents do not matter.
# Units are in units.yaml.

# Headers of the attributes that every pack inherits.
attributes:
  product_type: [type, product type, kind, category, product category, tipo, tipo de produto, tipo do produto,
    tipo de producto, categoria, typ, kategorie, catégorie, produkttyp, rodzaj, kategoria, тип, категория, 类型, 種類]
  brand: [brand, brand name, make, maker, manufacturer, marca, fabricante, marke, hersteller, marque, fabricant,
    marchio, merk, marka, producent, бренд, марка, производитель, 品牌, ブランド]
  model: [model, model name, model number, modelo, modell, modèle, modello, модель, 型号]
  color: [color, colour, cor, cores, farbe, couleur, colore, kleur, kolor, renk, цвет, 颜色]

# Headers of a column of whole titles.
titles: [title, name, product, product name, product title, item, description, título, nome, produto, nome do produto,
  descrição, nombre, producto, nombre del producto, descripción, titel, bezeichnung, titre, nom, item name, full name,
  produkt, produktname, artikel, produit, désignation, nazwa, название, наименование, товар, 名称, 商品名]

# A header with one of these words is about the sale, not the product.
not_attributes: [price, cost, msrp, currency, discount, stock, id, sku, ean, gtin, upc, url, link, image, photo, rating,
  date, preço, custo, moeda, desconto, estoque, imagem, foto, precio, costo, moneda, imagen, fecha, preis, prix, prezzo,
  rrp, barcode, cena, цена, артикул, 价格, 価格]

# Cells that say nothing, and cells that only answer a question.
missing: [n/a, n/d, nas, tbc, tbd, "null", nan, none, unknown, não informado, não se aplica, no aplica, desconocido]
answers: ["yes", "no", "true", "false", "y", "n", sim, não, sí, s, ja, nein, oui, non]

# A row that begins with one of these is no product.
totals: [total, totals, grand total, subtotal, sum, average, total geral, totais, soma, média, totales, promedio, summe]

# Words between a header's name and its unit: "Capacity in kg".
before_unit: [in, em, en]

# Units of goods that come in every size from a sample to a drum. Their columns get a wide range and a unit price.
package_units: [ml, cl, fl_oz, g, oz]

# The endings of a word and of its plural. The first pair that fits counts.
plurals: [[ss, sses], [sh, shes], [ch, ches], [x, xes], [ey, eys], [ay, ays], [oy, oys], ["y", ies], ["", s]]

# Words that cannot begin or end the name of a kind of product.
joining_words: [a, an, the, and, or, of, for, with, in, by, new, de, do, da, com, con, para, e, "y", em, en, el, la, le, et, avec,
  pour, und, mit, für, di, per, z, i, dla, и, с, для]

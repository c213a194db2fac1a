# What the headers of a user's list of products mean. Case and accents do not matter.

# Whole headers, the likeliest first.
headers:
  id: [id, sku, item_id, product_id, item_no, item_number, code, ref, reference, codigo, referencia, artikelnummer]
  sku: [sku, variant_sku, product_code, item_code, article_number, artikelnr, art_nr, artikel_nr, cod]
  title: [title, product_title, product_name, item_name, name, titulo, nome_do_produto, nome, nombre, titel, bezeichnung,
    titre, nom, product, produto, producto, item, productname, nombre_del_producto, produktname, artikelname,
    artikelbezeichnung, designation, libelle, nazwa, naam, description, descricao, descripcion, product_description]
  store: [store, shop, collection, loja, tienda]
  currency: [currency, moeda, moneda, wahrung, devise, currency_code, currencyid]
  gtin: [gtin, ean, upc, barcode, gtin13, gtin_13, ean13, ean_13, isbn, codigo_de_barras, variant_barcode]
  mpn: [mpn, part_number, manufacturer_part_number, model_number, vendorcode]
  brand: [brand, marca, marke, marque, manufacturer, fabricante, hersteller, vendor]
  condition: [condition, condicao, condicion, zustand]
  variant: [variant, variante, variant_title, variant_name]
  url: [url, link, product_url]
  # A shop platform's export writes the title only in the first row of each group of variants.
  group: [handle, item_group_id]
  sale_dates: [sale_price_effective_date]

# A header with one of these words is that column, where no whole header is.
words:
  sku: [sku]
  gtin: [gtin, ean, upc, barcode]

# Headers that each give one option of a variant.
options: [option1_value, option2_value, option3_value]

# A header with one of these words holds a price. One that is written "*word" may end a longer word.
price: [price, prices, preco, precio, "*preis", prix, prezzo, "*prijs", "*pris", cena, fiyat, hinta, pvp, vk, цена, ціна,
  "*价格", "*价", "*価格"]
# With one of these words, it is what the product costs the user.
cost: [cost, costs, purchase, purchasing, buy, buying, wholesale, supplier, custo, costo, coste, compra, achat, cout, ek,
  einkaufspreis, einkauf, inkoopprijs, zakupu, себестоимость]
# With one of these words, it is some other price than the one that the user asks.
other_price: [list, listenpreis, compare, was, old, oldprice, previous, former, original, rrp, msrp, uvp, recommended,
  suggested, sugerido, antigo, anterior, min, minimum, max, maximum, map, competitor, competitors, rival, market, target,
  shipping, delivery, frete, envio, installment, loyalty, subscription, date, starts, ends, change, margin, measure]
# Feeds and shop platforms fill the second column while a product is on sale, and it then overrules the first.
sale: {price: sale_price, regular_price: sale_price}

# What a column of conditions may say.
conditions:
  new: [brand_new, novo, nuevo, neu, neuf]
  used: [second_hand, pre_owned, usado, seminovo, gebraucht]
  refurbished: [renewed, recondicionado, reacondicionado]
  open_box: []
  for_parts: []

# What the answers in a review may say.
answers:
  "yes": ["yes", "y", "true", "1", same, sim, s, si, ja, j, oui, tak, да]
  "no": ["no", "n", "false", "0", different, nao, nein, non, nee, nie, нет]

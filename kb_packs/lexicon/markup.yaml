# What the web's conventions for class names say of an element. No store's own names belong here.
# A class is split into words at punctuation and capitals: "product__oldPrice" is "product old price".

# Hints that need the whole class.
whole:
  sold_out: [out-of-stock, is-out-of-stock, out_of_stock]
  hidden: [hidden, hide, d-none, is-hidden, invisible, display-none, displaynone]
  badge: [label, tag, flag, pill, chip]

# Hints that any run of a class's words gives.
words:
  spoken: [sr only, visually hidden, visuallyhidden, offscreen, off screen, screen reader, screenreader, clipped]
  struck: [strike, striked, strikethrough, strikeout, line through, linethrough, crossed, tachado, riscado]
  former: [old, oldprice, was, before, previous, prev, original, compare, rrp, msrp, list price, listprice,
           antigo, anterior, antes, preco de, precode, ancien, barre, uvp, statt]
  qualified: [price tax, ex tax, excl tax, excluding tax, without tax, ex vat, excl vat, exvat, unit price]
  price: [price, prices, prc, amount, money, cost, preco, valor, precio, preis, prix, prezzo, prijs, cena, fiyat, pris]
  cents: [cents, cent, decimal, decimals, centavos, centimes, fraction, penny]
  title: [title, name, titulo, nome, nombre, titel, titre, nom, titolo, heading, headline, ttl, tit, naam, namn, navn,
          nazwa, nazev, tytul, baslik, nama, judul, libelle, designation, bezeichnung]
  product_name: [product title, product name, productname, producttitle, item title, item name, itemname, itemtitle,
                 prod name, prod title, prd name, goods name, goods title, listing title, offer title, article name,
                 book title, model name, nome produto, produto nome, nombre producto, nom produit]
  blurb: [description, desc, descr, descricao, descripcion, descrizione, beschreibung, summary, subtitle, sub title,
          excerpt, snippet, preview, tagline, specs, features, attributes, params, characteristics]
  # About a product, but never its name: who makes or sells it, where, when, and what buyers say.
  byline: [seller, vendor, merchant, dealer, supplier, shopname, shop name, storename, store name, username, user name,
           owner, brand, brandname, marca, marque, marke, manufacturer, designer, author, authors, autor, artist,
           publisher, category, categories, categoria, cat, location, address, city, date, sku, review, reviews,
           comment, rating, badge, sticker, ribbon, tooltip, delivery, shipping, availability, stock, promo, promotion,
           swatch, swatches]
  sold_out: [sold out, soldout, outofstock, no stock, nostock, esgotado, agotado, ausverkauft, indisponivel]
  chrome: [menu, nav, navbar, megamenu, filter, filters, facet, facets, filtro, filtros, minicart, breadcrumb]

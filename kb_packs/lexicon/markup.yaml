# What the web's conventions for class names say of an element. No store's own names belong here.
# A class is split into words at punctuation and capitals: "product__oldPrice" is "product old price".

# Hints that need the whole class.
whole:
  hidden: [hidden, hide, d-none, is-hidden, invisible, display-none]

# Hints that any run of a class's words gives.
words:
  spoken: [sr only, visually hidden, visuallyhidden, offscreen, off screen, screen reader, screenreader, clipped]
  struck: [strike, striked, strikethrough, strikeout, line through, linethrough, crossed, tachado, riscado]
  former: [old, oldprice, was, before, previous, prev, original, compare, rrp, msrp, list price, listprice,
           antigo, anterior, antes, preco de, precode, ancien, barre, uvp, statt]
  qualified: [price tax, ex tax, excl tax, excluding tax, without tax, ex vat, excl vat, exvat, unit price]
  price: [price, prices, prc, amount, money, cost, preco, valor, precio, preis, prix, prezzo, prijs, cena, fiyat, pris]
  cents: [cents, cent, decimal, decimals, centavos, centimes, fraction, penny]
  title: [title, name, titulo, nome, nombre, titel, titre, nom, titolo, heading]
  blurb: [description, desc, descricao, descripcion, summary, subtitle, review, reviews, comment, rating, seller,
          vendor, brand, category, badge, tooltip]
  chrome: [menu, nav, navbar, megamenu, filter, filters, facet, facets, filtro, filtros, minicart, breadcrumb]

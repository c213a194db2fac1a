# What programmers' usual words say of a key in JSON, a tag in XML or a column's header. No store's own names belong here.
# A key is split into words at punctuation and capitals: "oldPrice_v2" is "old price v". A phrase has one or two words.

# A script with none of these before a value is not decoded. A first letter is left out where its case varies.
price_stems: [rice, RICE, ricing, reco", recio, reis, rix", rezzo, rijs, cena, iyat, pris", mount", cost", valor, mrp"]

words:
  # Money
  price: [price, prices, pricing, prc, preco, precos, precio, precios, preis, prix, prezzo, prijs, pris, cena, ceny,
          fiyat, harga, gia, hinta, pret, mrp, msrp, rrp, pvp, sp, vk, цена, цены, ціна, стоимость, τιμη, 价格, 価格, 가격,
          kaina, cijena, fiyati, fiyatı, prezzi, preise, prijzen, priser, ціни, hind, ár, ราคา, 价钱, 售价, 판매가, tarif]
  money: [amount, cost, costs, money, valor, importe, montant, retail, cents]
  current: [current, now, final, selling, sell, actual, effective, our, your, pay, payable, atual, por, active, verkauf,
            verkaufs, verkoop, satis, satış, vendita, vente, продажи, розничная, sprzedazy, prodejni, salgs]
  reduced: [sale, sales, special, promo, promotion, promotional, discounted, offer, deal, reduced, clearance, markdown,
            with discount, after discount, discount price, promocional, oferta, venda, venta, promocyjna, акционная,
            indirimli, scontato, aktions, angebots, sonder, actie, tilbuds, kampanj, акции, скидкой, akcni,
            on sale, rebajado, rea, solde, offerta, aanbiedings, akcios, redus]
  on_sale: [on sale]
  former: [old, former, was, before, previous, prev, original, origin, orig, compare, compared, rrp, msrp, mrp, list, strike,
           strikethrough, struck, crossed, slashed, without discount, initial, recommended, suggested, market, antigo,
           anterior, antes, preco de, uvp, старая, stara, originale, alter, streich, advies, conseille, listino, eski,
           piyasa, katalogowa, srp]
  regular: [regular, reg, base, basic, normal, standard, full, reference, regulier, regularer, reguliere, ordinarie,
            normale, базовая, bezna]
  cash: [cash, pix, boleto, avista, vista, contado, efectivo]
  member: [member, members, membership, loyalty, club, clubcard, clube, prime, vip, plus, premium, coupon, voucher,
           card, cartao, tarjeta, app]
  restricted: [cost price, goods sold, закупочная, оптовая, опт, cpc, bid, buying, subscription, subscribe, repeat,
               recurring, wholesale, bulk, tier, tiers, tiered, multibuy, employee, staff, business, trade, rental,
               rent, purchase, supplier, atacado, history, historical, days, average, avg, einkauf, einkaufs, ek,
               inkoop, alis, закупки, закупка, achat, compra, coste, costo, custo, acquisto, zakupu, nakupni, inkops,
               handler, dealer, reseller, bayi, pvd]
  each: [unit, unitario]
  by_measure: [reference price, base unit, per, uom, measure, comparable, comparative, comparison, cup, kg, kilo, litre,
               liter, ppu, grundpreis]
  instalment: [installment, installments, instalment, instalments, parcela, parcelas, parcelado, parcelamento, cuota,
               cuotas, monthly, month, emi, financing, finance, credit, taksit]
  net: [net, netto, excl, excluding, ex, exc, without tax, without vat, no vat, ht, sin iva, bez dph, hors taxe]
  gross: [gross, brutto, incl, including, inc, with tax, with vat, price vat, ttc, con iva, s dph]
  saving: [discount, discounts, saving, savings, save, saved, off, difference, diff, desconto, descuento, rabatt,
           cashback, reward, rewards, points, bonus, rebate]
  charge: [shipping, delivery, freight, frete, envio, postage, fee, fees, tax, taxes, vat, deposit, pfand, surcharge,
           warranty, insurance, commission, threshold, service, versand, versandkosten, verzendkosten, spedizione,
           livraison, kargo, доставки, dostawy, ecotaxe, kdv, mwst, btw]
  lowest: [min, minimum, low, lowest, from, starting, start, cheapest]
  highest: [max, maximum, high, highest, to, upper]
  not_money: [id, ids, count, qty, quantity, units, pieces, percent, percentage, pct, rate, ratio, rating, score, rank, date, time,
              timestamp, until, type, code, status, flag, decimals, digits, precision, places, minor unit, divisor,
              exponent, scale, weight, size, width, height, index, level, version, stock, months, number, multiplier, increment,
              step, number of, method, mode, position, sort, order, token, valid, group, band, bucket]
  quantity: [qty, quantity]
  date: [date, dates, until]
  beginning: [from, start, starts, begin]
  ending: [to, end, ends, until]
  hundredths: [cent, cents, centavos, centimes, minor, pence, pennies, paise, paisa, kopecks, subunit, subunits, fractional]
  millionths: [micro, micros]
  exponent: [minor unit, minor units, fraction digits, exponent, precision, scale]
  divisor: [divisor, divider, denominator]
  currency: [currency, moeda, moneda, devise, waehrung, valuta, waluta, валюта]

  # Names
  name: [name, title, nome, nombre, titulo, titre, titel, nom, naam, navn, namn, nazwa, nazev, bezeichnung, subject,
         headline, heading, libelle, designation, adi, название, наименование, назва, найменування, τιτλος, 名称, 商品名,
         상품명, denumire, nimi, adı, megnevezes, pavadinimas, naziv, ονομα, 品名, имя, isim]
  label: [label, text, value, caption, desc, description, descricao, descripcion, descrizione, omschrijving,
          beschreibung, opis, описание]
  product: [product, item, goods, article, listing, produto, producto, produit, artikel, urun, produkt, prodotto, товар]
  whole: [display, full, complete]
  partial: [short, sub, subtitle, variant, variation, option, group, parent, internal, invoice, highlight, highlighted,
            option value]
  other_thing: [brand, brands, vendor, manufacturer, marca, marque, seller, sellers, merchant, shop, store, supplier,
                user, author, authors, owner, publisher, developer, category, categories, department, family, collection,
                breadcrumb, breadcrumbs, taxonomy, image, images, img, media, photo, photos, picture, thumbnail, gallery,
                video, icon, alt, badge, badges, flag, flags, tag, tags, promotion, promotions, promo, campaign, color,
                colour, colors, colours, size, location, city, region, delivery, shipping, review, reviews, button,
                specification, specifications, file, type, product type, cat, categorytext, categoria, kategorie, категория, typename, event, list name,
                payment, price, stock, availability, unit]
  for_machines: [seo, meta, slug, handle, url, link, key, keyword, keywords, tracking, analytics, gtm, aria, id, sku, html]

  # Other fields
  link: [url, link, href, permalink, uri, path, canonical, deeplink, ссылка, enlace, lien]
  image: [image, images, img, imgs, photo, photos, picture, pictures, pic, thumbnail, thumb, media, imagem, imagen, cover,
          imagens, imagenes, immagini, bild, bilder, afbeeldingen]
  not_the_product: [brand, seller, sellers, merchant, shop, store, user, category, categories, icon, icons, logo, badge,
                    badges, flag, flags, video, cart, review, reviews, tracking, beacon, support, forum, api, swatch,
                    avatar, share, parent, group, promotion, promotions, cache, location, campaign]
  id: [id, uid, code, codigo, number, nr, sku, asin, pid, productid, itemid, stockcode, артикул, codice, referencia,
       reference, nummer, kod, kodu]
  sku: [sku]
  gtin: [gtin, gtins, ean, eans, upc, upcs, barcode, barcodes, isbn, codigo barra, codigo barras, bar code]
  mpn: [mpn, manufacturer part, mfr part, manufacturer sku, vendor code]
  brand: [brand, brands, vendor, manufacturer, marca, marque, marke, hersteller, producent, бренд, производитель]
  condition: [condition]
  in_stock: [has stock, available, availability, in stock, instock, stock status, stock level, buyable, purchasable, salable,
             saleable, orderable, disponivel, disponible, en stock, vorratig, op voorraad, en inventario, em estoque]
  in_the_range: [purchasable]  # which a product may be while it is sold out
  sold_out: [sold out, soldout, out of, unavailable, not available, oos, esgotado, agotado]
  chosen: [selected, default]
  category: [category, categories, cat, categorytext, product type, breadcrumb, breadcrumbs, bread crumbs, categoria,
             categorias, kategorie, kategorien, kategoria, categorie, категория]
  breadcrumb: [breadcrumb, breadcrumbs, bread crumbs]
  rating: [rating, ratings, stars, review score, review average, reviews average, avaliacao]
  mean: [average, avg, mean, value, score, overall, rate]
  review: [review, reviews, avaliacoes]
  count: [count, total, num, number, number of, qty, quantity]
  seller: [seller, sellers, merchant, sold by, vendedor]
  shipping: [shipping, delivery, freight, frete, envio, postage, versandkosten]
  fee: [fee, charge, versandkosten]
  free: [free, gratis]
  threshold: [threshold, above, over, order]
  variant_group: [group id, itemgroup, parent, option value]
  option_value: [option value, attribute value]
  option: [color, colour, size, material, pattern, цвет, размер]

  # Lists
  offers: [products, product, items, results, result, hits, listings, listing, articles, goods, docs, records, ads,
           search, catalog, catalogue, plp, grid, edges, nodes, produtos, productos, produits, deals, offers, element,
           produkte, artikel, prodotti, articoli, articulos, producten, produkty, urunler]
  aside: [recommend, recommended, recommendation, recommendations, recs, reco, related, similar, upsell, upsells,
          crosssell, cross sell, up sell, recently, viewed, also, suggested, suggestions, suggestion, together,
          accessories, alternatives, compatible, relacionados, recomendados]
  analytics: [analytics, tracking, gtag, gtm, data layer, datalayer, pixel]
  showcase: [carousel, slider, bestseller, bestsellers, best sellers, trending, popular, featured, hottest, sponsored,
             banner, banners, sidebar, teaser, teasers, promoted]
  not_offers: [menu, menus, nav, navigation, header, footer, filter, filters, facet, facets, refinements, aggregations,
               cart, minicart, basket, checkout, wishlist, order, orders, shipping, delivery, payment, payments,
               installments, plans, coupons, vouchers, translations, messages, locales, currencies, countries, reviews,
               warranty, warranties, services, addons, fees, slots, config, settings, account, wallet, invoices, transactions]
  variants: [variant, variants, variation, variations, skus, sizes, colors, colours, colorways, colourways, swatches, options, sellers, offers,
             models, configurable]

# Words that end or begin a key with no break before the next: "oldprice", "Verkaufspreis".
compound_parts: [price, name, title, url, preis, prijs, pris$, fiyati, bezeichnung, naam, namn, navn, nummer$]

# Keys whose value says what its object is, as in {"type": "sale", "value": 5}.
kind_keys: [type, priceType, price_type, kind, component, componentName, __typename, name, key, code, label, title]

# Keys that hold a name in parts, where no key holds it whole, as in Yandex's feeds.
split_names:
  - [typePrefix, vendor, model]

# Keys of Shopify's Ajax API and themes, whose prices are documented to be whole numbers of hundredths.
keys_beside_cents: [price_varies, public_title, requires_selling_plan]

# Wix calls its sale price `comparePrice`, which elsewhere is a former or a unit price. The first key tells them apart.
misnamed_sale_prices: {formattedComparePrice: comparePrice}

# Keys that count the pieces in stock.
stock_counts: [stock, stock quantity, stock qty, inventory, inventory quantity, variant inventory qty, estoque, bestand]

former_currency_codes: {RUR: RUB}

# Keys that hold an amount in two parts, and the number of digits in the second.
split_amounts:
  - [units, nanos, 9]
  - [integer, decimal, 2]
  - [integer, fraction, 2]
  - [whole, fraction, 2]
  - [whole, decimal, 2]
  - [whole, decimals, 2]
  - [whole, cents, 2]
  - [integer, decimals, 2]
  - [integer, cents, 2]
  - [integerPart, decimalPart, 2]
  - [integerPart, fractionalPart, 2]
  - [dollars, cents, 2]
  - [euros, cents, 2]

# About how many units of a currency buy a US dollar. Those that are not here are near 1.
units_to_the_dollar:
  5: [AED, BRL, CNY, DKK, HKD, ILS, MYR, NOK, PEN, PLN, QAR, RON, SAR, SEK, MAD, GHS, BOB, GTQ, TND]
  30: [CZK, EGP, MXN, PHP, THB, TRY, TWD, UAH, ZAR, UYU, MDL, DOP, MKD, HNL]
  100: [BDT, INR, JPY, KES, NPR, RUB, RSD, ISK, DZD, ALL, KGS, ETB]
  500: [ARS, CLP, HUF, KRW, KZT, LKR, NGN, PKR, AMD, CRC, XOF, XAF, IQD]
  5000: [COP, PYG, UGX, TZS, MNT, MMK, KHR]
  20000: [IDR, VND, UZS, LAK]
  200000: [IRR, LBP]

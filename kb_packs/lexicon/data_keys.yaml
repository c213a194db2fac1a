# What programmers' usual words say of a key in JSON. No store's own names belong here.
# A key is split into words at punctuation and capitals: "oldPrice_v2" is "old price v". A phrase has one or two words.

# A script with none of these before a value is not decoded. A first letter is left out where its case varies.
price_stems: [rice, RICE, ricing, reco", recio, reis, rix", rezzo, rijs, cena, iyat, pris", mount", cost", valor, mrp"]

words:
  # Money
  price: [price, prices, pricing, prc, preco, precos, precio, precios, preis, prix, prezzo, prijs, pris, cena, ceny,
          fiyat, harga, gia, hinta, pret, mrp, msrp, rrp, pvp, sp]
  money: [amount, cost, money, valor, importe, montant, retail, cents]
  current: [current, now, final, selling, sell, actual, effective, our, your, pay, payable, atual, por, active]
  reduced: [sale, sales, special, promo, promotion, promotional, discounted, offer, deal, reduced, clearance, markdown,
            with discount, after discount, discount price, promocional, oferta, venda, venta]
  former: [old, was, before, previous, prev, original, origin, orig, compare, compared, rrp, msrp, mrp, list, strike,
           strikethrough, struck, crossed, slashed, without discount, initial, recommended, suggested, market,
           antigo, anterior, antes, preco de, uvp, next best]
  regular: [regular, reg, base, basic, normal, standard, full, reference]
  cash: [cash, pix, boleto, avista, vista, contado, efectivo]
  member: [member, members, membership, loyalty, club, clubcard, clube, prime, vip, plus, premium, coupon, voucher,
           card, cartao, tarjeta, app]
  restricted: [cost price, buying, subscription, subscribe, repeat, recurring, wholesale, bulk, tier, tiers, tiered, multibuy, employee,
               staff, business, trade, rental, rent, purchase, supplier, atacado, history, historical, days, average, avg]
  by_measure: [reference price, unit, per, uom, measure, comparable, comparison, cup, kg, kilo, litre, liter, ppu, unitario, grundpreis]
  instalment: [installment, installments, instalment, instalments, parcela, parcelas, parcelado, parcelamento, cuota,
               cuotas, monthly, month, emi, financing, finance, credit, taksit]
  net: [net, netto, excl, excluding, ex, exc, without tax, without vat, ht]
  gross: [gross, brutto, incl, including, inc, with tax, with vat, ttc]
  saving: [discount, discounts, saving, savings, save, saved, off, difference, diff, desconto, descuento, rabatt,
           cashback, reward, rewards, points, bonus, rebate]
  charge: [pickup, shipping, delivery, freight, frete, envio, postage, fee, fees, tax, taxes, vat, deposit, pfand, surcharge,
           warranty, insurance, commission, threshold, service]
  lowest: [min, minimum, low, lowest, from, starting, start, cheapest]
  highest: [max, maximum, high, highest, to, upper]
  not_money: [id, ids, count, qty, quantity, percent, percentage, pct, rate, ratio, rating, score, rank, date, time,
              timestamp, until, type, code, status, flag, decimals, digits, precision, places, minor unit, divisor,
              exponent, scale, weight, size, width, height, index, level, version, stock, months, number, multiplier, increment,
              step, position, sort, order, token, valid, group, band, bucket]
  hundredths: [cent, cents, centavos, centimes, minor, pence, pennies, paise, paisa, kopecks, subunit, subunits, fractional]
  millionths: [micro, micros]
  exponent: [minor unit, minor units, fraction digits, exponent, precision, scale]
  decimals: [decimals, decimal places, decimal digits]
  divisor: [divisor, divider, denominator]
  currency: [currency, moeda, moneda, devise, waehrung, valuta]

  # Names
  name: [name, title, nome, nombre, titulo, titre, titel, nom, naam, navn, namn, nazwa, nazev, bezeichnung, subject,
         headline, heading, libelle, designation, adi]
  label: [label, text, value, caption, desc, description, descricao, descripcion]
  product: [product, item, goods, article, listing, produto, producto, produit, artikel, urun]
  whole: [display]
  partial: [short, sub, subtitle, variant, variation, option, group, parent, internal, invoice, highlight, highlighted]
  other_thing: [brand, brands, vendor, manufacturer, marca, marque, seller, sellers, merchant, shop, store, supplier,
                user, author, authors, owner, publisher, developer, category, categories, department, family, collection,
                breadcrumb, breadcrumbs, taxonomy, image, images, img, media, photo, photos, picture, thumbnail, gallery,
                video, icon, alt, badge, badges, flag, flags, tag, tags, promotion, promotions, promo, campaign, color,
                colour, colors, colours, size, location, city, region, delivery, shipping, review, reviews, button,
                specification, specifications, file, type, typename, event, list name,
                payment, price, stock, availability, unit]
  for_machines: [seo, meta, slug, handle, url, link, key, keyword, keywords, tracking, analytics, gtm, aria, id, sku, html]

  # Other fields
  link: [url, link, href, permalink, uri, path, canonical]
  image: [image, images, img, imgs, photo, photos, picture, pictures, pic, thumbnail, thumb, media, imagem, imagen, cover]
  not_the_product: [brand, seller, sellers, merchant, shop, store, user, category, categories, icon, icons, logo, badge,
                    badges, flag, flags, video, cart, review, reviews, tracking, beacon, support, forum, api, swatch,
                    avatar, share, parent, group, promotion, promotions, cache, location, campaign]
  id: [id, uid, code, codigo, number, nr, sku, asin, pid, productid, itemid, stockcode]
  sku: [sku]
  gtin: [gtin, gtins, ean, eans, upc, upcs, barcode, barcodes, isbn, codigo barra, codigo barras, bar code]
  mpn: [mpn, manufacturer part, mfr part, manufacturer sku]
  brand: [brand, brands, vendor, manufacturer, marca, marque, marke]
  condition: [condition]
  in_stock: [available, availability, in stock, instock, stock status, stock level, buyable, purchasable, salable,
             saleable, disponivel, disponible]
  sold_out: [sold out, soldout, out of, unavailable, not available, oos, esgotado, agotado]
  chosen: [selected, default]

  # Lists
  offers: [products, product, items, results, result, hits, listings, listing, articles, goods, docs, records, ads,
           search, catalog, catalogue, plp, grid, edges, nodes, produtos, productos, produits, deals, offers, element,
           produkte, artikel, prodotti, articoli, articulos, producten, produkty, urunler]
  aside: [recommend, recommended, recommendation, recommendations, recs, reco, related, similar, upsell, upsells,
          crosssell, cross sell, up sell, recently, viewed, also, suggested, suggestions, suggestion, together,
          accessories, alternatives, relacionados, recomendados]
  showcase: [carousel, slider, bestseller, bestsellers, best sellers, trending, popular, featured, hottest, sponsored,
             banner, banners, sidebar, teaser, teasers, promoted]
  not_offers: [menu, menus, nav, navigation, header, footer, filter, filters, facet, facets, refinements, aggregations,
               cart, minicart, basket, checkout, wishlist, order, orders, shipping, delivery, payment, payments,
               installments, plans, coupons, vouchers, translations, messages, locales, currencies, countries, reviews,
               warranty, warranties, services, addons, fees, slots, config, settings]
  variants: [variant, variants, variation, variations, skus, sizes, colors, colours, colorways, colourways, swatches, options, sellers, offers,
             models, configurable]

# Keys whose value says what its object is, as in {"type": "sale", "value": 5}.
kind_keys: [type, priceType, price_type, kind, component, componentName, __typename, name, key, code, label, title]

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

# The words around an offer's details and variants, in all languages. docs/offers.md says what each list means.
# Letter case and accents do not matter.

# Labels of codes. Of several on a page, the earlier list wins.
sku: [sku, item number, item no, item nr, item code, item id, item, product code, product id, product number, product no,
  article number, article no, article code, art.no, art. no, art no, art.-nr, art.nr, art. nr, art-nr, stock code, stock number,
  catalogue number, catalog number, cat. no, listing id, asin, artikelnummer, artikel-nr, artikelnr, bestellnummer, best.-nr,
  produktnummer, artikelcode, productcode, varenummer, varenr, tuotenumero, tuotekoodi, ugs, référence, réf, code article,
  code produit, referência, código do produto, cód. do produto, referencia, código de producto, número de artículo,
  codice articolo, codice prodotto, kod produktu, nr katalogowy, numer katalogowy, indeks, kód produktu, kód zboží, cikkszám,
  cod produs, ürün kodu, stok kodu, κωδικός προϊόντος, артикул, арт, код товара, код товару, код на продукта, מק"ט, מקט,
  رمز المنتج, کد محصول, کد کالا, mã sản phẩm, mã sp, kode produk, รหัสสินค้า, 商品番号, 商品コード, 品番, 상품코드, 상품번호, 商品编号, 货号, 商品編號]
code: [style, style number, style no, style code, ref, reference, code, código, cód, codice, kod, kód, cod, κωδικός, код]
model: [model, model number, model no, modelo, modèle, modell, modello, модель, رقم الموديل, 型番, 모델명, 型号]
gtin: [gtin/ean, ean/gtin, ean/upc, upc/ean, gtin, ean, ean13, ean-13, ean code, upc, upc code, barcode, isbn, isbn-13, isbn13, isbn-10, código de barras, code-barres,
  code ean, kod ean, штрихкод, штрих-код, barkod, jan, janコード]
mpn: [mpn, mfr, mfr part, mfg part, manufacturer part number, manufacturer number, manufacturer code, part number,
  herstellernummer, hersteller-nr, herstellerartikelnummer, référence fabricant, kod producenta, código del fabricante]

# Ratings
out_of: [out of, of, von, sur, de, su, van, av, af, z, ze, na, din, из, з, από, من, از, trên, dari, จาก]
stars: [stars, star, sterne, sternen, étoiles, estrellas, estrelas, stelle, sterren, stjärnor, stjerner, tähteä, gwiazdek,
  hvězdiček, csillag, stele, yıldız, звезд, звезды, зірок, sao, bintang, ดาว, 星]
rated: [rated, rating, average rating, overall rating, product rating, product ratings, bewertet mit, bewertung, note, noté,
  valorado con, valoración, calificación, avaliação, nota, valutato, valutazione, gewaardeerd, beoordeling, betyg, ocena,
  hodnocení, puan, рейтинг, оценка, оцінка, 評価, 5つ星のうち, 평점, 별점, 评分]
reviews: [reviews, review, ratings, rating, votes, bewertungen, bewertung, kundenbewertungen, rezensionen, sternebewertungen,
  avis, évaluations, opiniones, opinión, reseñas, reseña, valoraciones, calificaciones, avaliações, avaliação, opiniões,
  recensioni, recensione, voti, beoordelingen, beoordeling, recensies, recensioner, omdömen, anmeldelser, arvostelua, opinii,
  opinie, opinia, ocen, oceny, recenzí, recenze, hodnocení, értékelés, vélemény, recenzii, review-uri, değerlendirme, yorum,
  αξιολογήσεις, κριτικές, отзывов, отзыва, отзыв, отзывы, оценок, відгуків, відгуки, відгук, ревюта, ביקורות, تقييمات, تقييم,
  دیدگاه, đánh giá, ulasan, รีวิว, 件のレビュー, レビュー, 個の評価, 리뷰, 상품평, 条评价, 评价, 則評價]
reviewers: [customer, customers, global, verified, product, user, total]

# Who sells it, and what delivery costs
seller: [sold by, seller, sold and shipped by, sold & shipped by, shipped and sold by, ships from and sold by,
  dispatched from and sold by, sold and delivered by, offered by, verkauf durch, verkauft von, verkäufer,
  verkauf und versand durch, vendu par, vendu et expédié par, vendeur, vendido por, vendido y enviado por,
  vendido e entregue por, vendedor, venduto da, venduto e spedito da, venditore, verkoop door, verkocht door, verkoper, säljs av,
  sælges af, sprzedawca, sprzedaje, sprzedawane przez, prodejce, prodává, vândut de, vândut și livrat de, eladó, satıcı,
  продавец, продавець, البائع, فروشنده, dijual oleh, được bán bởi, 販売元, 판매자, 卖家]
# In lower case after "sold by", these begin a quantity and not a seller's name.
sold_in: [the, weight, length, metre, meter, pair, pack, piece, case, lot, paire, boîte, carton, unité, mètre, unidad, unidade,
  metro, peso, caja, caixa, par]
# Steps of the address of a seller's page. Those of the second list lead to categories too.
seller_path: [seller, sellers, merchant, usr, vendedor, lojista]
shop_path: [shop, store, stores, str, loja, tienda, boutique]
shipping: [shipping, delivery, postage, p&p, ships for, cost to ship, shipping cost, shipping costs, shipping fee, delivery fee, versand,
  versandkosten, lieferung, livraison, expédition, frais de port, envío, gastos de envío, despacho, frete, portes, entrega, spedizione,
  consegna, verzending, verzendkosten, bezorging, frakt, fragt, leverans, levering, toimitus, dostawa, wysyłka, doprava,
  poštovné, szállítás, livrare, transport, kargo, αποστολή, μεταφορικά, доставка, משלוח, شحن, توصيل, ارسال, vận chuyển, giao hàng,
  ongkir, ค่าส่ง, 送料, 배송비, 배송, 运费, 運費]
free: [free, included, kostenlos, kostenlose, kostenloser, kostenfrei, gratis, gratuit, gratuite, gratuits, offerte, offerts,
  gratuito, gratuita, fri, ilmainen, darmowa, bezpłatna, zdarma, ingyenes, ücretsiz, bedava, δωρεάν, бесплатно, бесплатная,
  безкоштовна, безкоштовно, безплатна, חינם, مجاني, رایگان, miễn phí, ฟรี, 無料, 무료, 免]
# A faster way, which costs more than the usual one.
express: [express, expedited, next day, next-day, same day, same-day, overnight, expreso, expressa, espressa]
free_shipping: [ships free, versandkostenfrei, portofrei, fraktfritt, freeship, ส่งฟรี, 包邮, 免運]
# A banner with one of these is about every order.
every_order: [sitewide, site-wide, storewide, all orders, every order, everything, no minimum, alle bestellungen, toutes les commandes,
  todos los pedidos, todos os pedidos, todo o site, tutti gli ordini]
# With one of these, a note on shipping holds only for some orders or some buyers.
conditional: [over, above, orders, from, spend, minimum, min, or more, qualifying, eligible, select, selected, most, members,
  member, membership, prime, join, first, if, when, not, away, up to, up, save, off, code, store, pickup, collect, calculated,
  no free, return shipping, return postage, return delivery, kein, keine, nicht,
  ab, über, dès, partir, desde, superiores, mayores, compras, pedidos, acima, oltre, sopra, ordini, vanaf, boven, över, från, fra,
  yli, od, powyżej, nad, felett, peste, üzeri, άνω, от, від, при, над, מעל, فوق, từ, 以上, 이상, 满, 滿]

# What stands before the name of an author or a maker
by: [by, von, par, por, di, door, av, af, od, от]

# Breadcrumbs
home: [home, homepage, home page, main page, start, startseite, accueil, inicio, página inicial, página de inicio, portada,
  pagina iniziale, startpagina, hem, hjem, forside, etusivu, strona główna, úvod, domů, hlavní stránka, főoldal, kezdőlap, acasă,
  prima pagină, anasayfa, ana sayfa, αρχική, главная, главная страница, головна, начало, דף הבית, ראשי, الرئيسية, خانه, صفحه اصلی,
  trang chủ, beranda, หน้าแรก, ホーム, トップ, top, 홈, 首页, 首頁]
not_a_crumb: [you are here, back, back to, print, return to, previous, next, search, search results, results for, sie sind hier, zurück,
  suche, suchergebnisse, vous êtes ici, retour, recherche, você está em, voltar, busca, estás en, volver, búsqueda, resultados,
  sei qui, terug, jesteś tutaj, назад, поиск, результаты поиска]

# What variants differ in
option: [size, sizes, colour, color, colours, colors, style, model, variant, variation, version, edition, format, capacity, storage,
  platform, memory, length, width, weight, volume, flavour, flavor, scent, shade, finish, material, pack size, packing, fit, option,
  größe, grösse, farbe, variante, ausführung, länge, inhalt, geschmack, taille, pointure, couleur, coloris, modèle, contenance,
  parfum, talla, tamaño, capacidad, sabor, tamanho, cor, voltagem, taglia, colore, misura, formato, gusto, maat, kleur, storlek,
  färg, størrelse, farve, farge, koko, väri, rozmiar, kolor, wariant, pojemność, velikost, barva, varianta, méret, szín, mărime,
  culoare, beden, renk, μέγεθος, χρώμα, размер, цвет, объем, розмір, колір, цвят, מידה, צבע, المقاس, اللون, سایز, رنگ,
  kích thước, màu sắc, ukuran, warna, ขนาด, サイズ, カラー, 사이즈, 색상, 尺码, 尺寸, 颜色, 顏色]
# Menus of a buy box that choose something else.
not_an_option: [quantity, qty, quant, sort, country, currency, language, locale, region, province, state, shipping, delivery,
  pickup, fulfillment, store, rating, review, reviews, filter, search, plan, subscription, subscribe, frequency, purchase,
  share, pay, prices, payment, installment, installments, warranty, protection, insurance, gift, addon, add-on, wishlist, menge, anzahl, quantité,
  cantidad, quantidade, quantità, aantal, antal, ilość, množství, adet, количество, 数量, 수량]
yes_or_no: ["yes", "no", ja, nein, nee, nej, oui, non, sí, sim, não, tak, nie, да, нет]
# Words for screen readers after an option's name.
state: [available, selected, verfügbar, ausgewählt, disponible, sélectionné, seleccionado, disponível, selecionado, disponibile]
placeholder: [select, choose, please, pick, default title, wählen, auswählen, bitte, choisir, choisissez, sélectionner,
  sélectionnez, elige, elija, elegir, selecciona, seleccione, seleccionar, escolha, selecione, scegli, seleziona, kies, maak een keuze,
  selecteer, välj, vælg, velg, valitse, wybierz, vyberte, zvolte, válasszon, alege, seçiniz, seçin, επιλέξτε, выберите, выбрать,
  оберіть, chọn, pilih, 選択, 선택, 请选择]

# What stands before a price that does not buy the product
rental: [rent, rental, to rent, hire, lease, leasing, mieten, miete, leihen, louer, location, alquilar, alquiler, alugar, aluguel,
  noleggia, noleggio, huren, hyra, wypożycz, аренда, レンタル, 대여]
recurring: [subscribe, subscription, replenish, autoship, auto-ship, auto-delivery, repeat delivery, deliver every,
  delivered every, delivery every, ships every, recurring, abo, spar-abo, abonnement,
  suscripción, suscríbete, assinatura, assine, abbonamento, prenumeration, subskrypcja, подписка, 定期, abonnez-vous,
  compra recurrente, compra programada, assinantes, iscriviti e risparmia]
members: [trade, wholesale, dealer, reseller, händlerpreis, atacado, mayorista, опт,
  member, members, membership, rewards, loyalty, club, clubcard, with card, with coupon, with code, with voucher, app price,
  mitglieder, membres, adhérents, fidélité, socios, sócios, clube, soci, leden, medlemspris, клуб, по карте, 会員, 会员]
one_time: [one-time, one time, one-off, buy once, just once, buy new, einmalig, einmaliger kauf, einmalkauf, achat unique, compra única,
  acquisto singolo, eenmalig]
add_on: [add-on, add on, warranty, protection plan, care plan, insurance, gift wrap, gift wrapping, installation, assembly,
  trade-in, trade in, garantieverlängerung, montage, extension de garantie, garantía extendida, garantia estendida]
# A price that is only shown later, so the product is on sale.
price_in_basket: [in cart, in basket, in bag, at checkout, in checkout, to cart, to basket, im warenkorb, dans le panier,
  en el carrito, en la cesta, no carrinho, nel carrello]
# A notice with one of these is about a branch's stock, and not the website's.
in_a_branch: [pickup, pick up, pick-up, collect, collection, in store, in-store, in stores, filiale, abholung, en magasin,
  en tienda, na loja, in negozio]
# A page's own notice that its sale is over.
ended: [ended, listing ended, this listing has ended, this listing was ended, bidding ended, bidding has ended, this item is sold,
  this listing sold, expired, angebot beendet, beendet, vente terminée, terminé, finalizado, anúncio finalizado,
  publicación finalizada, publicación pausada, anúncio pausado, scaduto, zakończona, объявление снято]

# Words of classes, ids and the names of controls, by the web's conventions.
markup:
  rating: [rating, ratings, stars, star, score, average, rate]
  review_count: [review count, reviews count, rating count, ratings count, reviewcount, review total, total reviews, num reviews,
    number of reviews, reviews number, rating number, count reviews]
  seller: [seller, sellercard, merchant, sold by, soldby, shop name, shopname]
  best_seller: [best seller, top seller]
  option: [variant, variants, variation, variations, option, options, swatch, swatches, attribute]
  sku: [sku]
  chosen: [selected, active, checked, chosen, current]
  unavailable: [disabled, unavailable, soldout, sold out, out of, outofstock, oos]

# Keys of a variant in a page's data, without case or punctuation. Of several, the earlier one wins.
variant_keys:
  lists: [variants, variant, variations, skus, sizes, items, model, models, children, childproducts, simples, combinations,
    optionprices, colors, colours, colorways, colourways, articles]
  inner_lists: [sizes, skus, variants]
  id: [variantid, variationid, idproductattribute, id, itemid, skuid, entityid]
  sku: [sku, skucode, skuid, variantsku, variantcode, articlenumber, itemnumber, partnumber, reference, code, identifier, itemid]
  gtin: [gtin, gtin13, ean, ean13, upc, barcode]
  title: [publictitle, varianttitle, variantname, skuname, variant, title, label, name, displayname, value]
  options: [options, selectedoptions, optionvalues, attributes, attributesvalues, variationvalues, variationattributes]
  not_options: [weight, width, length, volume, model, version, format, variant, variation, style, storage, platform]
  option_text: [displayvalue, displaylabel, valuename, valuelabel, value, label, title, displayname, name]
  in_stock: [isinstock, instock, available, availableforsale, isavailable, availableforpurchase, variantavailable, availability,
    stockstatus, issalable, orderable, buyable, status, availablequantity, stocklevel, stock, stockquantity, qtyinstock,
    stocklevelstatus, inventoryquantity]
  sold_out: [soldout, issoldout, outofstock, isoutofstock]
  url: [url, link, permalink]
  selected: [selected, isselected, iscurrent]

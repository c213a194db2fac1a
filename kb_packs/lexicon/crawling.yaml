# What the parts of an address say of a page, for a crawl of a whole store. All are in lower case, without accents.
# A whole segment of the path, without its hyphens and its file ending. These pages are never fetched.
private: [cart, basket, bag, shoppingcart, shoppingbag, viewcart, addtocart, checkout, checkouts, order, orders, account,
  accounts, myaccount, customer, profile, login, logout, logoff, signin, signout, signup, register, password, wishlist,
  favourites, favorites, compare, search, catalogsearch, searchresults, newsletter, unsubscribe, admin, wpadmin, wplogin,
  cdncgi, filter, filters, sort, print, share, currency, setcurrency,
  carrinho, sacola, conta, minhaconta, entrar, cadastro, busca, buscar, pesquisa, favoritos, pedidos, filtro,
  carrito, cesta, cuenta, micuenta, busqueda, panier, compte, moncompte, connexion, commande, recherche,
  warenkorb, kasse, konto, meinkonto, anmelden, suche, merkzettel, carrello, cerca, ricerca, winkelwagen, winkelmandje,
  zoeken, inloggen, koszyk, szukaj, logowanie, kosik, hledat, varukorg, kassa, sok, kurv, handlekurv, ostoskori, haku,
  sepet, sepetim, arama, hesabim, korzina, poisk, корзина, поиск]
# Pages that sell nothing.
editorial: [blog, blogs, news, post, posts, magazine, stories, recipes, forum, author, authors, tag, tags, help, faq, support,
  about, aboutus, contact, contactus, terms, privacy, privacypolicy, policies, legal, careers, jobs, press, returns, reviews,
  noticias, ajuda, ayuda, contato, contacto, sobre, institucional, aide, hilfe, kontakt, impressum, datenschutz, agb,
  ratgeber, contatti, klantenservice, regulamin]
# In a sitemap's name or in a path.
listing: [collection, collections, category, categories, cat, c, department, departments, catalog, catalogue, categoria,
  categorias, departamento, categorie, kategorie, kategorien, kategoria, kategori, katalog, productcategory]
product: [product, products, p, item, items, dp, pd, produto, produtos, producto, productos, produit, produits, produkt,
  produkte, prodotto, prodotti, artikel, urun, tovar]
# A sitemap whose name has one of these repeats the products, or has none.
repeating_sitemaps: [tag, tags, author, users, attachment, pa]
# At the start of a path, alone or before a country. Codes that are also goods, such as tv, pc and cd, are left out.
locales: [ar, at, au, be, bg, br, ca, ch, cn, cs, cz, da, de, dk, el, en, es, et, eu, fi, fr, gb, gr, he, hr, hu, id, ie, it, ja,
  jp, ko, kr, lt, lv, mx, nb, nl, no, nz, pl, pt, ro, ru, se, sk, sl, sv, th, tr, ua, uk, us, vi, zh]
# The parameters that a link in a menu may have. Any other filters, sorts or does something.
menu_parameters: [id, cid, cat, catid, category, categoryid, idcategory, c, cgid, cpath, path, route, controller, mainpage,
  dept, department, collection, section, productcat, posttype, pageid, pid, productid, productsid, idproduct, product, sku, item]
# Besides the private words, these parameters never name a category.
acting_parameters: [lang, language, locale, hl, country, store, action, add, buy, remove, q, s, query, keyword, keywords,
  ref, redirect, view, theme, utmsource, utmmedium, utmcampaign]
# The names by which APIs count their pages, as letters alone, the likeliest first.
api:
  page: [page, pagenumber, pagenum, pageno, pageindex, currentpage, searchcriteriacurrentpage, paged, pagina, seite, strona,
    stranka, sayfa, sida, sivu, oldal, pagenr, pn, pg, p]
  offset: [offset, pageoffset, skip, start, startindex, startat, from]
  this_page: [currentpage, number]  # in a body, these describe `page`
  last_id: [startingafter, sinceid, afterid]
  total: [total, totalcount, totalitems, totalresults, totalelements, totalhits, totalproducts, numfound, count]
  last_offset: [to, end]
  cursor: [cursor, pagecursor, after, pageafter, pagetoken, nextpagetoken, nexttoken, nextcursor, continuation,
    continuationtoken, cursormark, scrollid, startingafter, next]
  # A key of the body, and the parameter that usually takes its value.
  next_cursor: {nextcursor: cursor, endcursor: after, nextpagetoken: pageToken, nexttoken: nextToken,
    continuationtoken: continuationToken, nextcursormark: cursorMark, scrollid: scroll_id, after: after, next: cursor,
    cursor: cursor}
  has_more: [hasnextpage, hasnext, hasmore, more]

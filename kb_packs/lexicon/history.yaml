# What price history knows of titles and addresses. All are in lower case, without accents.

# A note that is set off from a title, and has one of these phrases, is about the sale and not about the product.
promotion_kinds: [badge, service, in_stock, sold_out, selling_before, former_before, extra_after]
promotions: [deal, deals, offer, promo, special, limited, ends, until, left, black friday, cyber monday, guarantee,
  warranty, save, angebot, aktion, nur, bis, garantie, soldes, jusqu'au, oferta, rebajas, hasta, promocao, ate,
  offerta, saldi, fino al, aanbieding, actie, promocja, rea, tilbud, akce, indirim, акция, распродажа]

# Words in the path of a page that a visitor must pass before the store lets them in.
gates: [login, signin, auth, sso, password, consent, cookies, gdpr, queue, wait, waiting, waitingroom, age, agegate,
  verify, verification, captcha, challenge, blocked, maintenance, offline, country, countries, region, location, geo,
  anmelden, wartung, warteschlange, connexion, mantenimiento, manutencao, manutenzione, onderhoud, inloggen]

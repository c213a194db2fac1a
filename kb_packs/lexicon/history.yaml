# What price history knows of titles and addresses. All are in lower case, without accents.

# A note that is set off from a title, and has one of these phrases, is about the sale and not about the product.
promotion_kinds: [badge, service, in_stock, sold_out, selling_before, former_before, extra_after]
promotions: [deal, deals, offer, promo, special, limited, ends, until, left, black friday, cyber monday, guarantee,
  warranty, save, savings, event, bargain, outlet, reduced, ships, dispatch, dispatched, arrives, last chance, winner,
  angebot, aktion, nur, bis, garantie, lieferbar, testsieger, tipp, schnappchen, ausverkauf, soldes, jusqu'au, destockage,
  oferta, rebajas, hasta, liquidacion, promocao, ate,
  offerta, saldi, fino al, aanbieding, actie, promocja, rea, tilbud, akce, indirim, акция, распродажа]

# Words in the path of a page that a visitor must pass before the store lets them in.
gates: [login, signin, auth, sso, password, consent, cookies, gdpr, queue, wait, waiting, waitingroom, age, agegate,
  verify, verification, captcha, challenge, blocked, maintenance, offline, country, countries, region, location, geo,
  anmelden, wartung, warteschlange, connexion, mantenimiento, manutencao, manutenzione, onderhoud, inloggen]

# The usual rates of tax on goods, in percent, where a currency is used. `other` is for all the rest.
tax_rates: {GBP: [20], EUR: [7, 17, 18, 19, 20, 21, 22, 23, 24, 25.5], CHF: [7.7, 8.1], SEK: [12, 25], NOK: [15, 25],
  DKK: [25], PLN: [8, 23], CZK: [12, 21], HUF: [27], RON: [19, 21], JPY: [8, 10], AUD: [10], KRW: [10], NZD: [15],
  ZAR: [15], other: [5, 7, 9, 10, 11, 12, 13, 15, 16, 18, 19, 20, 21, 22]}

sold_out: [esaurito, non disponibile, esaurita, terminato, avvisami, prossimamente]
in_stock: [disponibile, aggiungi al carrello, in magazzino, disponibilità immediata, acquista, acquista ora]
not_yet_before: [non, presto, breve, quando]
not_yet_after: [presto, a breve]
sponsored: [sponsorizzato]
badge: [novità, offerta, in offerta, saldi, più venduto, anteprima]
service: [carrello, aggiungi, confronta, recensioni, spedizione, consegna, prezzo, preferiti, venduto, sconto, scopri,
  vedi tutto, dettagli]
unpriced: [prezzo su richiesta, trattativa riservata, richiedi preventivo]

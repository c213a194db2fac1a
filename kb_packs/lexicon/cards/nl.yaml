sold_out: [uitverkocht, niet leverbaar, niet op voorraad, niet beschikbaar, tijdelijk uitverkocht]
in_stock: [op voorraad, in winkelwagen, direct leverbaar, in winkelmand, in winkelmandje, toevoegen aan winkelwagen]
not_yet_before: [niet, binnenkort, zodra]
sponsored: [gesponsord, advertentie]
badge: [nieuw, aanbieding]
service: [winkelwagen, vergelijk, bezorgd, verzending, besteld, prijs, verlanglijst, beoordelingen, levertijd,
  korting, bekijk, verkoop door, morgen in huis]
unpriced: [prijs op aanvraag]

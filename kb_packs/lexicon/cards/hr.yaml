# Croatian, with the Serbian and Slovene words that differ.
sold_out: [rasprodano, rasprodato, nema na zalihi, nema na stanju, nije dostupno, ni na zalogi, razprodano]
in_stock: [na zalihi, na stanju, na zalogi, dodaj u košaricu, dodaj u korpu, v košarico]
not_yet_before: [nije, uskoro, kmalu]
sponsored: [sponzorirano]
badge: [akcija]
service: [košaricu, korpu, dostava, usporedi, uporedi, cijena, popust]
unpriced: [cijena na upit, cena na upit]

# Croatian, with the Serbian and Slovene words that differ.
price_label: [cijena]
former_before: [stara cijena, redovna cijena, stara cena, redna cena]
extra_before: [ušteda, popust, dostava, povratna naknada, prihranek]
member: [uz karticu, s karticom, uz kod, s kodom, uz kupon]
lowest: [najniža cijena, najniža cena, najnižja cena]
untaxed_before: [bez pdv-a]
untaxed_after: [bez pdv-a]
selling_before: [akcijska cijena, akcijska cena, snižena cijena, web cijena]

# Czech, with the Slovak words that differ.
sold_out: [vyprodáno, vypredané, není skladem, nedostupné, nedostupný, nie je skladom, hlídat dostupnost,
  prodej skončil]
in_stock: [skladem, skladom, do košíku, do košíka, na sklade, koupit, kúpiť, přidat do košíku, vložit do košíku]
not_yet_before: [není, brzy, čoskoro]
sponsored: [sponzorováno]
badge: [novinka, akce, akcia, výprodej]
service: [košíku, porovnat, hodnocení, doprava, doručení, košíka, oblíbených, recenze, sleva, zľava, dph]
unpriced: [cena na dotaz, cena na vyžádání, cena dohodou]

selling_before: [prix, maintenant, prix actuel, prix soldé, prix actuel est]
former_before: [au lieu de, ancien prix, prix conseillé, prix habituel, prix initial, prix de référence, avant,
  prix initial était]
from_before: [à partir de, dès]
extra_before: [économisez, économie, remise, réduction, livraison, frais de port, dont, éco-participation, éco-part, jusqu'à]
extra_after: [de remise, de réduction, d'économie, de livraison, d'achat, offerts, remboursés, d'éco-participation,
  d'éco-part]
per: [par, le]
measure: [pièce, unité]
month: [mois]
instalment: [fois, mensualités]
instalment_link: [sans frais]
untaxed_before: [hors taxes, hors taxe, prix ht]
untaxed_after: [ht, hors taxes]

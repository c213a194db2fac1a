selling_before: [prix, maintenant, prix actuel, prix soldé, prix actuel est, notre prix, prix promo, prix promotionnel,
  prix réduit, prix spécial, prix remisé, nouveau prix, prix de vente, prix web, votre prix]
former_before: [au lieu de, ancien prix, prix conseillé, prix initial, prix de référence, avant, prix initial était,
  prix barré, prix public, pvc, prix d'origine]
from_before: [à partir de, dès]
extra_before: [économisez, économie, remise, réduction, livraison, frais de port, dont, éco-participation, éco-part,
  jusqu'à, consigne, cagnottez, éco-contribution]
extra_after: [de remise, de réduction, d'économie, de livraison, d'achat, offerts, remboursés, d'éco-participation,
  d'éco-part, de consigne, cagnottés, sur votre carte, supplémentaires, offert]
per: [par, le, au, la]
month: [mois]
instalment: [fois, mensualités]
instalment_link: [sans frais]
untaxed_before: [hors taxes, hors taxe, prix ht]
untaxed_after: [ht, hors taxes]
price_label: [prix, tarif]
member: [prix membre, prix adhérent, prix adhérents, prix fidélité, prix carte, prix club, avec la carte,
  avec votre carte, avec carte, avec le code, avec code, avec coupon, avec le coupon, pour les membres, prix abonné,
  remise fidélité déduite, après remboursement, après odr, avec abonnement]
scheme: [adhérent, adhérents, fidélité, membres]
member_link: [avec]
card: [carte]
tax: [tva]
lowest: [prix le plus bas, prix le + bas, meilleur prix des]
case: [caisse, carton, colis, palette]
bulk_before: [prix de gros, prix par lot]
bulk_from: [dès, à partir de, par]
unit_before: [prix au kilo, prix au litre, prix unitaire]
alternative: [ou, et]
instalment_lead: [ou, en, soit, payez, dès]
name_ending: [avant]
taxed_after: [ttc]
regular_before: [prix habituel, prix normal, prix de base]
taxed_before: [prix ttc]

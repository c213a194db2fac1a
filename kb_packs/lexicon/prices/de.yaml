selling_before: [jetzt, nur, preis, angebotspreis, sonderpreis, aktueller preis, aktueller preis ist, ohne app,
  ohne karte, aktionspreis, unser preis, ihr preis, dein preis, onlinepreis, online-preis, verkaufspreis,
  reduzierter preis, jetzt nur, neuer preis, sale-preis]
former_before: [statt, uvp, vorher, bisher, ursprünglich, alter preis, listenpreis, ursprünglicher preis war,
  streichpreis, ehem. uvp, unverb. preisempf, neupreis]
from_before: [ab, um]
extra_before: [sie sparen, du sparst, spare, ersparnis, rabatt, gutschein, versand, versandkosten, zzgl, lieferung,
  über, bis, bis zu, pfand, einwegpfand, mehrwegpfand, zzgl. pfand, ersparnis von, sie sparen bis zu]
extra_after: [rabatt, gespart, sparen, gutschein, versand, versandkosten, pfand, günstiger, einwegpfand, mehrwegpfand,
  flaschenpfand, ersparnis, einweg, mehrweg]
multibuy_link: [für]
per: [pro, je]
month: [monat, mtl, monatlich]
instalment: [raten, monatsraten, monate]
instalment_link: [à, zu, von, je]
range: [bis]
untaxed_before: [netto, ohne mwst, exkl. mwst]
untaxed_after: [netto, zzgl. mwst, exkl. mwst, ohne mwst]
price_label: [preis]
member: [mit kundenkarte, mit karte, mit app, mit der app, app-preis, app preis, mit coupon, mit gutschein, mit code,
  mit dem code, mit gutscheincode, mit rabattcode, mitgliederpreis, mitgliedspreis, für mitglieder, clubpreis,
  club-preis, kartenpreis, vorteilskarte, im abo, abopreis, abo-preis, im spar-abo]
scheme: [mitglieder, kundenkarte]
member_link: [mit]
tax: [mwst, ust, steuer]
lowest: [niedrigster preis, niedrigster gesamtpreis, letzter niedrigster preis, 30-tage-bestpreis, 30 tage bestpreis,
  30-tage-tiefstpreis, günstigster preis der, bester preis der, tiefstpreis der]
unit_before: [grundpreis, kilopreis, literpreis, kg-preis]
case: [karton, kiste, kasten, palette, gebinde]
bulk_before: [staffelpreis, kartonpreis, kistenpreis, mengenpreis]
bulk_from: [ab, bei abnahme von, beim kauf von]
each: [je]
alternative: [oder, und]
instalment_lead: [oder, in, ab, nur]
taxed_after: [inkl. mwst, brutto]
regular_before: [normaler preis, regulärer preis, normalpreis]
taxed_before: [bruttopreis]
bid_before: [aktuelles gebot, startgebot, höchstgebot]
quantity: [menge, anzahl]

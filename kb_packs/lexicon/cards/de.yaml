sold_out: [ausverkauft, nicht verfügbar, nicht lieferbar, nicht auf lager, vergriffen, keine angebote, nicht vorrätig,
  derzeit nicht verfügbar, benachrichtigen, bald wieder da, nicht zur verfügung]
in_stock: [auf lager, lieferbar, lagernd, in den warenkorb, verfügbar, vorrätig, sofort lieferbar, jetzt kaufen,
  in den einkaufswagen]
not_yet_before: [nicht, bald, demnächst, kürze, sobald, voraussichtlich]
not_yet_after: [ab dem, in kürze]
sponsored: [gesponsert, anzeige, werbung]
badge: [neu, angebot, reduziert, neuheit, topseller, schnellansicht, zum produkt, zum artikel, vorbestellen]
service: [warenkorb, merkzettel, vergleichen, bewertungen, bewertung, sterne, versand, lieferung, lieferzeit, mwst,
  angebote, preis, sie, ihre, wir, wunschliste, merken, versandkosten, versandkostenfrei, verkäufer, mehr erfahren,
  alle anzeigen, sortieren, werktage]
unpriced: [preis auf anfrage, auf anfrage, preis im warenkorb, preis nach anmeldung, preise nach login]

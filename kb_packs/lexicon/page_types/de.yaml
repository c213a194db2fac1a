# Words that tell a page's type (de). docs/pages.md says what each list means.
blocked: [zugriff verweigert, kein roboter, ein mensch sind, sicherheitsüberprüfung, sicherheitsabfrage,
  zu viele anfragen, wartungsarbeiten, wartungsmodus]
needs_script: [javascript aktivieren, aktivieren sie javascript, aktiviere javascript, javascript ist deaktiviert]
loading: [wird geladen]
no_results: [keine ergebnisse, keine treffer, keine suchergebnisse, keine produkte gefunden, keine artikel gefunden,
  0 treffer, 0 ergebnisse, nichts gefunden, keine passenden]
not_found: [seite nicht gefunden, artikel nicht gefunden, produkt nicht gefunden, seite existiert nicht,
  seite wurde nicht gefunden, seite konnte nicht gefunden, fehler 404]
sign_in: [anmelden, anmeldung]
other_page: [warenkorb, ihr warenkorb, dein warenkorb, kasse, mein konto, hilfe, kontakt, über uns, versand,
  versandkosten, versand und zahlung, zahlung und versand, impressum, datenschutz, datenschutzerklärung, agb,
  widerrufsrecht, filialen, nachrichten]
talk: [antworten, beiträge, beitrag, themen, kommentare, weiterlesen, gehalt, vollzeit, teilzeit, bewerben]
list_control: [sortieren, sortierung, sortieren nach, filtern, pro seite, ergebnisse für, preis aufsteigend,
  preis absteigend]
product_section: [beschreibung, produktbeschreibung, technische daten, produktdetails, produktinformationen,
  artikelnummer, menge, anzahl]
related: [ähnliche produkte, ähnliche artikel, kauften auch, auch gefallen, auch interessieren, zuletzt angesehen,
  empfehlungen, passend dazu, für dich empfohlen]
referral: [nachfolger, nachfolgemodell, nachfolgeartikel, alternativartikel, ersetzt durch, nicht mehr lieferbar,
  nicht mehr verfügbar]
buy_button: [in den warenkorb, in den einkaufswagen, zum warenkorb hinzufügen, jetzt kaufen, kaufen]
order_total: [zwischensumme, zur kasse]

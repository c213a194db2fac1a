# Words that tell a page's type (nl). docs/pages.md says what each list means.
blocked: [toegang geweigerd, geen robot]
needs_script: [javascript inschakelen, schakel javascript in]
loading: [bezig met laden]
no_results: [geen resultaten, geen producten gevonden, geen zoekresultaten, niets gevonden, 0 resultaten]
not_found: [pagina niet gevonden, pagina bestaat niet, product niet gevonden]
sign_in: [inloggen]
other_page: [winkelwagen, winkelmand, winkelmandje, klantenservice, over ons, verzending, verzendkosten, retourneren,
  algemene voorwaarden, nieuws]
talk: [reacties, berichten, lees meer, salaris, vacatures]
list_control: [sorteer op, sorteren, resultaten voor]
product_section: [beschrijving, omschrijving, productomschrijving, specificaties, productinformatie, aantal]
related: [gerelateerde producten, vergelijkbare producten, anderen bekeken ook, ook interessant, vaak samen gekocht,
  recent bekeken, aanbevolen voor jou]
referral: [opvolger, vervangen door, niet meer leverbaar]
buy_button: [in winkelwagen, in winkelmand, in winkelmandje, toevoegen aan winkelwagen, bestellen, nu kopen]
order_total: [subtotaal, afrekenen]

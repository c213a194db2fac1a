# Words that tell a page's type (it). docs/pages.md says what each list means.
blocked: [accesso negato, non sono un robot, non sei un robot, in manutenzione]
needs_script: [abilita javascript, abilitare javascript, attivare javascript]
loading: [caricamento]
no_results: [nessun risultato, nessun prodotto trovato, non ha prodotto risultati, non ci sono prodotti, 0 risultati]
not_found: [pagina non trovata, prodotto non trovato, pagina non esiste, errore 404]
sign_in: [accedi]
other_page: [carrello, il tuo carrello, aiuto, contatti, chi siamo, spedizioni, resi, termini e condizioni, notizie]
talk: [risposte, messaggi, discussioni, commenti, leggi tutto, stipendio]
list_control: [ordina per, filtra per, filtri, risultati per, per pagina, prezzo crescente]
product_section: [descrizione, scheda tecnica, caratteristiche, specifiche, dettagli del prodotto, quantità]
related: [prodotti correlati, prodotti simili, potrebbe piacerti, potrebbe interessarti, anche acquistato,
  più venduti]
buy_button: [aggiungi al carrello, acquista, acquista ora, compra ora]

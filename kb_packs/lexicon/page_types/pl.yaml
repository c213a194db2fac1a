# Words that tell a page's type (pl). docs/pages.md says what each list means.
blocked: [odmowa dostępu, dostęp zabroniony, nie jestem robotem, nie jesteś robotem, przerwa techniczna]
needs_script: [włącz javascript, włączyć javascript, włącz obsługę javascript]
loading: [ładowanie, wczytywanie]
no_results: [brak wyników, nie znaleziono produktów, nie znaleziono żadnych, brak produktów spełniających,
  nie znaleźliśmy, 0 wyników]
not_found: [nie znaleziono strony, strona nie istnieje, strona nie została znaleziona, błąd 404]
sign_in: [logowanie, zaloguj się]
other_page: [koszyk, twój koszyk, pomoc, o nas, dostawa, koszty dostawy, zwroty, regulamin, polityka prywatności,
  aktualności]
talk: [odpowiedzi, posty, tematy, komentarze, czytaj więcej, wynagrodzenie]
list_control: [sortuj, sortuj wg, sortowanie, filtry, filtruj, na stronie]
product_section: [opis, opis produktu, specyfikacja, dane techniczne, parametry, kod produktu, ilość]
related: [podobne produkty, produkty powiązane, polecane, polecamy, kupili również, ostatnio oglądane,
  polecane dla ciebie]
referral: [następca, zamiennik, produkt wycofany]
buy_button: [dodaj do koszyka, do koszyka, kup teraz]
order_total: [do zapłaty, do kasy]

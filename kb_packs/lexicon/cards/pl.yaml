sold_out: [niedostępny, wyprzedany, brak w magazynie, powiadom o dostępności, niedostępna, niedostępne, wyprzedane,
  brak na stanie, brak towaru, chwilowo brak]
in_stock: [dostępny, do koszyka, w magazynie, na stanie, dodaj do koszyka, kup teraz]
not_yet_before: [nie, wkrótce]
not_yet_after: [wkrótce]
sponsored: [sponsorowane, sponsorowany, promowane, reklama]
badge: [nowość, promocja, wyprzedaż, szybki podgląd]
service: [koszyka, porównaj, opinie, opinii, dostawa, cena, opinia, ulubionych, schowka, wysyłka, raty, sprzedawca,
  zobacz, sortuj]
unpriced: [zapytaj o cenę, cena na zapytanie, cena do uzgodnienia]

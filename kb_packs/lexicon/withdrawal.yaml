# How a store says that it no longer sells a product. "Out of stock" and "currently unavailable" are not among
# these, since such a product may return.
en: [no longer available, no longer sold, no longer for sale, no longer on sale, no longer offered, no longer stocked,
  no longer stock, no longer sell, no longer carry, no longer carried, no longer listed, no longer in our range,
  no longer in our catalog, no longer part of our, no longer exists, no longer made, no longer produced,
  not available anymore, not available any more, isn't available anymore, not sold anymore, don't sell this,
  been discontinued, is discontinued, now discontinued, discontinued product, discontinued item, product discontinued,
  item discontinued, been withdrawn, been delisted, been retired, stopped selling, product has been removed,
  item has been removed, removed from our range, removed from sale, listing has ended, listing was ended]
ar: [لم يعد متوفر, لم يعد متاح]
cs: [jiz neprodavame, uz neprodavame, jiz neni v nabidce, jiz neni v prodeji, jiz neni k dispozici, prodej skoncil,
  prodej ukoncen]
da: [ikke længere tilgængelig, er udgaet, sælges ikke længere]
de: [nicht mehr verfugbar, nicht mehr erhaltlich, nicht mehr lieferbar, nicht mehr im sortiment, nicht mehr angeboten,
  nicht mehr im angebot, nicht langer verfugbar, aus dem sortiment genommen, fuhren wir nicht mehr]
el: [δεν ειναι πλεον διαθεσιμ, εχει καταργηθει]
es: [ya no esta disponible, ya no se vende, ya no esta a la venta, ya no se encuentra disponible, descatalogado,
  descontinuado]
fi: [ei ole enaa saatavilla, ei ole enaa myynnissa, poistunut valikoimasta]
fr: [n'est plus disponible, n'est plus en vente, n'est plus vendu, n'est plus commercialise, n'est plus propose,
  retire de la vente]
hu: [mar nem kaphato, mar nem elerheto, megszunt termek]
id: [tidak lagi tersedia, tidak dijual lagi]
it: [non e piu disponibile, non piu disponibile, non e piu in vendita, fuori produzione, fuori catalogo]
ja: [販売を終了, 販売終了, 取り扱いを終了, 取扱終了, 生産終了]
ko: [판매가 종료, 판매 종료, 판매종료, 단종된]
nl: [niet meer leverbaar, niet meer beschikbaar, niet meer verkrijgbaar, niet langer beschikbaar, uit het assortiment]
"no": [ikke lenger tilgjengelig, har utgatt, selges ikke lenger]
pl: [nie jest juz dostepny, wycofany ze sprzedazy, wycofany z oferty, produkt wycofany]
pt: [nao esta mais disponivel, ja nao esta disponivel, nao e mais vendido, fora de linha, descontinuado]
ro: [nu mai este disponibil, nu mai face parte din oferta]
ru: [снят с продажи, снят с производства, больше не продается, больше не доступен, больше недоступен]
sv: [inte langre tillganglig, har utgatt, saljs inte langre]
tr: [artık mevcut degil, artık satılmıyor, satıstan kaldırıl]
uk: [знято з продажу, знятий з продажу, знято з виробництва, більше не продається]
vi: [ngung kinh doanh, ngung ban]
zh: [已下架, 已停产, 已停產, 已停售]

# Words that are no attribute's value. They also end a model's name.
more_info: [
  # English
  with, and, for, in, of, the, by, from, to, or, up to, w/, includes, including, without, new, brand new, used,
  refurbished, renewed, restored, pre-owned, open box, sealed, boxed, certified, genuine, original, official,
  condition, excellent, very good, good, grade A, grade B, faulty, for parts, warranty, year, years, months,
  free shipping, free delivery, in stock, sale, offer, deal, best, cheap, latest, newest, premium, bundle, kit,
  version, international, global, high performance, portable, lightweight,
  # Portuguese
  com, sem, para, de, da, do, em, até, c/, novo, nova, usado, usada, seminovo, recondicionado, vitrine, mostruário,
  lacrado, excelente, muito bom, bom, garantia, nota fiscal, NF, oferta, promoção, frete grátis, barato, brinde,
  envio imediato, pronta entrega, lançamento, versão, bivolt, integrado, integrada, defeito,
  # Spanish
  con, sin, en, del, hasta, nuevo, nueva, reacondicionado, sellado, caja abierta, envío gratis, regalo, incluye,
  promoción, distribuidor autorizado]

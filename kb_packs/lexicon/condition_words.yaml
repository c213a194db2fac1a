# How shops say what condition a thing is in. Of several in one text, the earliest kind here wins.
conditions:
  for_parts: [for parts, parts only, parts or repair, spares or repair, spares or repairs, spares & repairs, not working,
    doesn't work, does not work, faulty, com defeito, para peças, retirada de peças, sucata, para repuestos, para piezas, no funciona, pour pièces,
    defekt, für Bastler, per ricambi, non funzionante, na części, uszkodzony, на запчасти, на запчастини, ジャンク, 부품용]
  refurbished: [refurbished, refurb, renewed, reconditioned, remanufactured, recertified, restored premium,
    recondicionado, recondicionada, remanufaturado, reacondicionado, reacondicionada, reconditionné, reconditionnée,
    remis à neuf, generalüberholt, wiederaufbereitet, ricondizionato, ricondizionata, rigenerato, gereviseerd, odnowiony,
    repasovaný, rekonditionerad, yenilenmiş, восстановленный, відновлений, 리퍼, 翻新, 官翻, 整備済, リファービッシュ, مجدد, ریفربیش]
  open_box: [open box, opened box, ex display, ex demo, b stock, caixa aberta, mostruário, reembalado, caja abierta,
    boîte ouverte, B-Ware, scatola aperta, powystawowy, rozbaleno, витринный, 전시상품, 展示品, 開封品]
  used: [pre owned, preowned, pre loved, second hand, secondhand, used condition, gently used, lightly used, like new,
    usado, usada, seminovo, seminova, semi novo, seminuevo, segunda mano, d'occasion, seconde main, gebraucht, usato,
    usata, tweedehands, używany, używana, poleasingowy, begagnad, ikinci el, 2. el, bekas, đã qua sử dụng, б/у, б/в,
    вживаний, 중고, 中古, 二手, استوک, کارکرده, دست دوم, مستعمل, มือสอง]
  new: [brand new, new in box, new with tags, new with box, new sealed, factory sealed, BNIB, BNWT, NWT, lacrado,
    nuevo sellado, neuf sous blister, fabrikneu, 미개봉, 새상품, 新品未開封, 新品未使用, 全新]

# These are everyday words too. They count where a text opens or ends with them, or sets them off by punctuation.
set_off:
  used: [used]
  refurbished: [restored]
# These count only in brackets, or as a line where other cards show other conditions. Else they mean something else,
# such as a novelty. Those for `used` also count as a title's last note: "… · Occasion".
alone:
  new: [new, novo, nova, nuevo, nueva, neuf, neu, nuovo, nieuw, nowy, новый, новий, 新品, 신품]
  used: [occasion, vitrine]

# A heading with one of these beside a condition offers both kinds.
new_too: [new, novos, novas, nuevos, nuevas, neuf, neufs, neuves, neu, neue, nuovi, nuove, nieuw, nowe, новые, нові, нове, 新品, 신품]
negations: [not, never, "no", non, não, nunca, nicht, jamais, mai, не]
labels: [condition, item condition, condição, estado, état, Zustand, condizione, staat, stan, состояние, стан, 状態, 상태]

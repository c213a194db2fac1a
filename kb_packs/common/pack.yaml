# yaml-language-server: $schema=../pack.schema.json
description: What every category has. Extend it to get colours, prices and filler words.
abstract: true
record_start: [type_or_brand, label_cycle]
start_attributes: [product_type, brand]

attributes:
  product_type:
    description: What kind of product it is
    not_after: &meant_for
      [for, para, p/, fits, compatible with, compatível com, compatible con, replaces, similar to, igual a, pour, für, voor,
       dla, для, compatible avec, kompatibel mit, compatibile con, passend für]
  brand:
    description: Who makes it
    column: brand
    spell_by_part: true
    not_after: *meant_for
    cues: [marca, brand, by, marque, Marke, Hersteller, manufacturer, fabricante, бренд, производитель, виробник]
  model:
    description: The product line and part number
    many: true
    cues: [modelo, model]
  color:
    description: Its colour, as a plain English word
    column: color
    spell_by_part: true
    cues: [cor, color, colour]
  price:
    description: Amounts of money, for the thesis method
    values: ["R$ 99,90", "R$ 349,00", "R$ 799,00", "R$ 1.299,00", "R$ 1.899,90", "R$ 2.499,99", "R$ 3.799,00",
      "R$ 5.199,10", $49.99, $199.00, $549.95, "$1,099.99", "US$ 329.00", £89.99, £429.00, "249,00 €", "1.149,99 €"]
  more_info:
    description: The rest of a title
    many: true

description: Car tyres
extends: common
record_start: [at_tyre_size]

attributes:
  product_type:
    values: [Tyre, Tire, Pneu, Neumático, Llanta]
  brand:
    values: [Bridgestone, Continental, Dunlop, Firestone, Goodyear, Hankook, Kumho, Michelin, Nokian, Pirelli, Yokohama]
  model:
    guess_words: 3
    values: [Blizzak, Cinturato, CrossClimate, EfficientGrip, Hakkapeliitta, P Zero, Primacy, Turanza, Ventus]
  size:
    description: Width, height and rim, as 205/55 R16
    matchers: [tyre_size]
    normaliser: tyre_size
  season:
    description: The weather that it is made for
    column: season
    values:
      - Summer: [Verão, Verano]
      - Winter: [Inverno, Invierno]
      - All Season: [All Weather, 4 Seasons]

examples:
  - title: 205/55r16 Michelin Primacy Summer Tyre
    specs: {size: 205/55 R16, brand: Michelin, season: Summer}

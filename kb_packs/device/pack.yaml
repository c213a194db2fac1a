# yaml-language-server: $schema=../pack.schema.json
description: What products with a screen share.
extends: common
abstract: true

attributes:
  brand:
    guess_words: 1
  model:
    guess_words: 6
    patterns:
      # A part number: letters and digits in turn, then any more groups after a hyphen or a dot.
      - '(?:(?:[a-z]{2,3}-)?[a-z]{1,8}-?\d\d|[a-z]{1,3}\d-\d{3}|[a-z]{1,4}\d[a-z]{1,3}\d|\d{1,4}[a-z]?-?(?![gtm]b\d)[a-z]{1,5}\d)[a-z\d]{0,16}(?:-(?!\d+ ?[gt]b)(?:[a-z]{0,8}\d[a-z\d]{0,12}|[a-z]{1,3})|\.[a-z]{1,3}\d[a-z\d]{2,8}|/\d\d[a-z]?(?![\d.,]| ?gb)){0,4}'
      - 'm[a-z\d]{4}[a-z]{1,2}/a'
  color:
    guess_words: 3
  screen_size:
    description: The screen's diagonal, in inches
    type: number
    column: screen_inches
    cues: [tela, ecrã, pantalla, screen, display]
    units: {'"': 1, "''": 1, "'": 1, in: 1, inch: 1, inches: 1, pol: 1, polegada: 1, polegadas: 1, pulg: 1,
      pulgada: 1, pulgadas: 1, plg: 1, '" inch': 1, zoll: 1, pouces: 1, pollici: 1, cm: 0.393701, cms: 0.393701,
      �: 1}  # the last is what a wrong encoding leaves of an inch mark
    not_after: [Bluetooth, BT, USB, HDMI, Wi-Fi]
  more_info:
    patterns:
      - '\d{3,4} ?[x*] ?\d{3,4}(?:px?)?'
      - '\d{1,5}(?:[.,]\d{1,3})? ?(?:mah|mhz|nits|whr?|kg|lbs?|mm|fps|rpm|volts?|watts?)'
      - '\d{2,3}v?(?:[/-]\d{3})?[vw]'
    values: [Wi-Fi, Wireless, Bluetooth, HDR, HDR10, HDR10+, Dolby, Dolby Audio, Dolby Atmos, Dolby Vision, Gamer,
      Gaming, Touch, Touchscreen, Touch Screen, Táctil, Anti-Glare, Antirreflexo, Battery, Bateria, Alexa,
      RJ45, IP52, IP54, IP64, IP65, IP67, IP68, IP69, 802.11ac, 802.11ax, 802.11n, MIL-STD-810H, sRGB, Dual,
      Dual Band, Metal Body, Speaker, Speakers]

accessories: [case, cover, cable, charger, adapter, screen protector, stand, mount, bracket, replacement, spare part,
  sticker, skin, capa, capinha, cabo, carregador, adaptador, película, suporte, adesivo, funda, carcasa, cargador,
  soporte, protector, repuesto]

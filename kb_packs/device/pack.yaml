# yaml-language-server: $schema=../pack.schema.json
description: What products with a screen share.
extends: common
abstract: true

attributes:
  brand:
    guess_words: 1
  model:
    guess_words: 6
    matchers: [part_number]
  screen_size:
    description: The screen's diagonal, in inches
    type: number
    column: screen_inches
    cues: [tela, ecrã, pantalla, screen, display]
    units: {'"': 1, "''": 1, "'": 1, in: 1, inch: 1, inches: 1, pol: 1, polegada: 1, polegadas: 1, pulg: 1,
      pulgada: 1, pulgadas: 1, plg: 1, cm: 0.393701, cms: 0.393701}
  more_info:
    values: [Wi-Fi, Wireless, Bluetooth, HDR, HDR10, HDR10+, Dolby, Dolby Audio, Dolby Atmos, Dolby Vision, Gamer,
      Gaming, Touch, Touchscreen, Touch Screen, Táctil, Anti-Glare, Antirreflexo, Battery, Bateria, Alexa]

accessories: [case, cover, cable, charger, adapter, screen protector, stand, mount, bracket, replacement, spare part,
  sticker, skin, capa, capinha, cabo, carregador, adaptador, película, suporte, adesivo, funda, carcasa, cargador,
  soporte, protector, repuesto]

# yaml-language-server: $schema=../pack.schema.json
description: Televisions
extends: device

attributes:
  product_type:
    values: [TV, TV, Smart TV, Smart TV, SmartTV, HDTV, Television, Smart Television, Televisão, Televisor,
      Televisor Smart, Smart Televisor, TV Smart, Tele, Televisión, Fernseher, Téléviseur, Televisore, Телевизор, Телевізор,
      Телевизоры, Televizyon, Telewizor, Televizor, Televisie, Tivi, 텔레비전, 电视, テレビ, تلویزیون, تلفزيون]
    patterns: [smart]  # not a value, as the word alone does not say that a title is a TV's
  brand:
    implied_by: {Sony: [Bravia], Panasonic: [Viera], Sharp: [Aquos], Toshiba: [Regza], Samsung: [The Frame, The Serif]}
  screen_size:
    minimum: 5
    maximum: 120
    values: ['19"', '22"', '24"', '28"', '32"', '39"', '40"', '42"', '43"', '46"', '47"', '48"', '49"', '50"', '55"',
      '58"', '60"', '65"', '70"', '75"', '77"', '85"', '86"', '98"', 32 inch, 55 inch, 43 polegadas, 50 pulgadas, 108 cm,
      24, 28, 32, 39, 40, 42, 43, 46, 48, 49, 50, 55, 58, 60, 65, 70, 75, 77, 85, 86]
  screen_type:
    description: The kind of panel
    column: screen_type
    spell_by_part: true
    values:
      - LED: [DLED, D-LED, Direct LED, Edge LED, ELED, Full Array LED]
      - Mini LED: [MiniLED, QD-Mini LED]
      - Micro LED: [MicroLED]
      - OLED: [OLED evo, QD-OLED]
      - QLED: [Quantum Dot]
      - Neo QLED
      - QNED
      - ULED
      - NanoCell: [Nano Cell]
      - LCD
      - Plasma
      - CRT
  resolution:
    description: The picture's resolution
    column: resolution
    spell_by_part: true
    patterns: ['uhd4k|4kuhd']
    values:
      - HD: [HD Ready, 720p, 768p, 1366x768, 1280x720]
      - Full HD: [FHD, FullHD, 1080p, 1080i, 1920x1080]
      - 4K: [UHD, Ultra HD, UltraHD, Super Ultra HD, Super UHD, 4K Ultra, 4K UHD, 4K Ultra HD, Ultra HD 4K, SUHD, 2160p, 3840x2160]
      - 8K: [8K UHD, UHD 8K, 8K Ultra HD, Ultra HD 8K, 4320p, 7680x4320]
  refresh_rate:
    description: The refresh rate, in Hz
    type: integer
    column: refresh_hz
    unit: hz
    minimum: 24
    maximum: 2400
    values: [50 Hz, 60 Hz, 100 Hz, 120 Hz, 144 Hz, 165 Hz, 240 Hz, 480 Hz, 600 Hz]
  inputs:
    description: Its sockets
    many: true
    cues: [entrada, entradas, inputs, ports, puertos, conexões]
    values: [HDMI, HDMI, USB, USB, VGA, SCART, RCA AV, DisplayPort, Ethernet, RJ45, HDMI 2.0, HDMI 2.1, eARC]
    patterns: ['[1-6] ?x? ?(?:hdmi|usb)s?']
  os:
    description: The smart TV system
    column: os
    spell_by_part: true
    cues: [sistema, plataforma, sistema operativo]
    values:
      - Android TV: [Android]
      - Google TV
      - webOS: [Web OS, webOS 2.0, webOS 3.0, webOS 3.5, webOS 22, webOS 23, webOS 24, webOS 25]
      - Tizen: [Tizen OS]
      - Roku: [Roku TV, Roku OS]
      - Fire TV: [Fire OS]
      - Vidaa: [Vidaa U, Vidaa OS]
      - Titan OS
      - Saphi
      - SmartCast
      - NetCast
      - Coolita
      - Firefox OS
      - TiVo
      - Linux
  processor:
    description: The picture processor
    cues: [processador, procesador, processor]
    values: [Dual Core, Quad Core, Hexa Core, Octa Core, QuadCore, Crystal Processor, Quantum Processor,
      Neo Quantum Processor, Neural Quantum Processor, Quantum Lite, NQ4 AI, NQ8 AI, Cognitive Processor XR,
      X1 Extreme, X1 Ultimate, AiPQ, Hi-View Engine, Regza Engine, HCX Pro]
    patterns: ['(?:α|alpha ?)(?:[5789]|11)(?: ai)?(?: gen ?\d)?', 'a[5789] (?:ai(?: gen ?\d)?|gen ?\d)']
  model:
    patterns: ['(?:[a-z]{1,2}\d[a-z]?|[a-z])[ -]series']
    values: [Bravia, Bravia XR, Viera, Aquos, Regza, The Frame, The Serif, The Sero, The Terrace, The One, CanvasTV,
      Omni, Série 4, Série 5, Série 6, Série 7, Série 8, Series 4, Series 5, Series 6, Series 7, Series 8, Series 9,
      4-Series, 5-Series, 6-Series, D-Series, M-Series, P-Series, V-Series, A Pro, Mi TV]
  more_info:
    values: [Smart Magic, Smart Hub, Smart View, Smart Share, Smart Remote, Game TV, Apple TV, 3D, Curved, Curva, Curvo, Flat, Slim, Ultra Slim, Frameless, Class, Crystal, Ambilight, ThinQ,
      ThinQ AI, AI, Digital, Conversor Digital, Receptor Digital, Tuner, Sintonizador, TDA, TDT, DTV, DVB-T2, Freeview,
      Freeview HD, Freeview Play, Freesat, DVD, Built-in, Netflix, YouTube, Chromecast, AirPlay, Google Assistant,
      Bixby, Remote, Magic Remote, Controle, Controle Remoto, Control Remoto, Comando de Voz, Voice Control,
      Gaming Hub, Game Mode, Painel IPS, Local Dimming, Upscaling, Óculos 3D, Monitor]

accessories: [wall mount, wall bracket, remote control, antenna, aerial, soundbar, TV box, TV stick, TV stand, rack,
  painel, antena, controle remoto, control remoto, barra de sonido, mueble, main board, placa principal,
  home theater, projector, projetor, proyector, set-top box, streaming stick,
  DVD player, Blu-ray player]

examples:
  - title: Smart TV LED 55" LG 55UQ8050 4K UHD 120Hz webOS 3 HDMI
    values: {product_type: Smart TV, brand: LG, model: 55UQ8050}
    specs: {screen_inches: 55, screen_type: LED, resolution: 4K, refresh_hz: 120, os: webOS}
  - title: Televisor HISENSE 43 pulgadas Full HD Vidaa
    specs: {brand: Hisense, screen_inches: 43, resolution: Full HD, os: Vidaa}

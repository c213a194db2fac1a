# yaml-language-server: $schema=../pack.schema.json
description: Graphics cards
extends: common

attributes:
  product_type:
    values: [Graphics Card, Graphic Card, Video Card, GPU, Placa de Vídeo, Placa Gráfica, Tarjeta Gráfica,
      Tarjeta de Video, Grafikkarte, Grafikkarten, Placas de Vídeo, Tarjetas Gráficas, Cartes Graphiques, Видеокарты,
      Carte Graphique, Scheda Video, Scheda Grafica, Videokaart, Karta Graficzna,
      Ekran Kartı, Card Màn Hình, Видеокарта, Відеокарта, 그래픽카드, 显卡, グラフィックボード, کارت گرافیک]
  brand:
    description: Who makes the card, which is seldom who makes its chip
    guess_words: 1
    values: [Acer, Afox, Arktek, ASRock, Asus, Axle, Biostar, Bluecase, Club 3D, Colorful, Duex, ELSA, EVGA, Gainward,
      Galax: [Galaxy], Gigabyte, Gunnir, HIS, Inno3D, Keepdata, KFA2, Knup, Leadtek, Mancer, Manli, Matrox, Maxsun,
      MLLSE, MSI, OCPC, Palit, PCYes, Peladn, PNY, Point of View, PowerColor: [Power Color], Sapphire, Soyo, Sparkle,
      Veineda, VisionTek, XFX, Yeston, Zogis, Zotac]
  model:
    description: The card's product line and part number
    guess_words: 3
    matchers: [part_number]
    values: [Founders Edition, ROG, ROG Strix, Strix, Astral, TUF, TUF Gaming, ProArt, Prime, Dual, Phoenix, Cerberus,
      Ventus, Ventus 2X, Ventus 3X, Gaming X, Gaming X Trio, Gaming Trio, Suprim, Shadow, Inspire, Vanguard, Mech,
      Armor, Aero, Aorus, Aorus Master, Aorus Elite, Eagle, Windforce, Gaming OC, Twin Edge, Trinity, Solid, AMP,
      Nitro+, Pulse, Pure, Toxic, Red Devil, Red Dragon, Hellhound, Fighter, Reaper, Speedster, Merc, Qick, Swft,
      Swift, Mercury, Quicksilver, Challenger, Phantom Gaming, Steel Legend, Taichi, FTW3, XC3, XLR8, Verto, Epic-X,
      1-Click OC, EXOC, HOF, GameRock, GamingPro, JetStream, StormX, Infinity, Ghost, Pegasus, Phantom, iGame,
      Battle Ax, iChill, Twin X2]
  chip_maker:
    description: Who makes the chip
    column: chip_maker
    spell_by_part: true
    values:
      - NVIDIA: [GeForce, Quadro]
      - AMD: [Radeon, ATI]
      - Intel
    implied_by: {NVIDIA: [RTX, GTX, GTS, GT], AMD: [RX, R5, R7, R9], Intel: [Arc]}
  chip:
    description: The graphics processor
    column: chip
    patterns:
      - '(?:rtx|gtx|gts|gt|rx) {0,2}(?:pro |a)?\d{3,4}(?: {0,2}(?:ti|super|ada|xtx|xt|gre)){0,2}'
      - '(?:r[579]|hd) ?\d{3,4}x?'
      - 'arc {0,2}(?:pro )?[ab]\d{2,3}'
  memory:
    description: Video memory, in GB
    type: number
    column: memory_gb
    unit: gb
    units: {G: 1}
    minimum: 0.25
    maximum: 96
    cues: [VRAM, memory, memória]
    values: [1 GB, 2 GB, 4 GB, 6 GB, 8 GB, 10 GB, 12 GB, 16 GB, 20 GB, 24 GB, 32 GB]
  memory_type:
    description: The kind of video memory
    column: memory_type
    values: [DDR2, DDR3: [SDDR3], DDR4: [SDDR4], GDDR3, GDDR5: [DDR5], GDDR5X, GDDR6: [DDR6], GDDR6X, GDDR7, HBM2]
  bus:
    description: The width of the memory bus, in bits
    type: integer
    column: bus_bits
    units: {bit: 1, bits: 1}
    minimum: 32
    maximum: 4096
  more_info:
    values: [OC, OC Edition, Edition, Gaming, Gamer, RGB, ARGB, DLSS, DLSS 3, DLSS 4, FSR, XeSS, Ray Tracing, G-Sync, FreeSync,
      LHR, Low Profile, Perfil Baixo, Single Fan, Dual Fan, Triple Fan, PCI Express, PCIe, HDMI, DisplayPort, DVI]

derived:
  model_name:
    of: model
    description: The card's product line in one spelling, without its part number

accessories: [riser, backplate, water block, support bracket, thermal pad, suporte, soporte, cable, cabo]

examples:
  - title: Placa de Vídeo Gigabyte NVIDIA GeForce RTX 4060 Ti Eagle, 8GB GDDR6, 128 bits
    values: {brand: Gigabyte, model: Eagle}
    specs: {chip_maker: NVIDIA, chip: RTX 4060 Ti, memory_gb: 8, memory_type: GDDR6, bus_bits: 128}
  - title: SAPPHIRE Pulse Radeon RX7900XTX 24G Graphics Card
    specs: {brand: Sapphire, chip_maker: AMD, chip: RX 7900 XTX, memory_gb: 24}

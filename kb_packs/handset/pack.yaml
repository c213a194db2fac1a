# yaml-language-server: $schema=../pack.schema.json
description: What phones and tablets share.
extends: device
abstract: true

attributes:
  processor:
    description: The chip
    cues: [processador, procesador, processor, chipset, CPU]
    patterns:
      - '(?:snapdragon|sd) {0,2}(?:\d{3}g?\+?|[4678]s?\+? ?(?:gen ?\d|elite))'
      - '(?:dimensity|exynos|kirin|helio|unisoc|tensor) {0,2}[a-z]{0,2}\d{1,4}[a-z+]?(?:[ -](?:ultra|pro|max|energy))?'
      - '\d(?:[.,]\d{1,2})? ?ghz'
      - '(?<=chip )a\d\d?(?: (?:bionic|pro|fusion))?'
      - 'm(?:t|sm)\d{4}[a-z]{0,2}'
    values: [Dual Core, Quad Core, Hexa Core, Octa Core, Deca Core, Single Core, DualCore, QuadCore, OctaCore,
      Qualcomm, Snapdragon, MediaTek, MTK, Helio, Dimensity, Exynos, Kirin, Unisoc, Spreadtrum, Tensor, Google Tensor,
      Intel Atom, Tegra, Cortex, Bionic, A10 Fusion, A11 Bionic, A12 Bionic, A13 Bionic, A14 Bionic, A15 Bionic,
      A16 Bionic, A17 Pro, A18 Pro, A19 Pro, MT6572, MT6580, MT6582, MT6592, MT6735, MT6737, MT6739, MT6750, MT6753,
      MT6761, MT6765, SC9832E, SC9863A]
  ram:
    description: Memory, in GB
    type: number
    column: ram_gb
    unit: gb
    units: {G: 1}
    minimum: 0.01
    maximum: 24
    not_after: [up to, upto, até, hasta]
    not_before: [virtual, extended]
    cues: [RAM, ОЗУ, ОЗП, 램, 运存, رم, رام, memória RAM, RAM Boost, LPDDR4X, LPDDR5, LPDDR5X]
    values: [512 MB, 1 GB, 1.5 GB, 2 GB, 2 GB, 3 GB, 3 GB, 4 GB, 4 GB, 4 GB, 6 GB, 6 GB, 8 GB, 8 GB, 12 GB,
      12 GB, 16 GB, 24 GB]
  storage:
    description: Storage, in GB
    type: number
    column: storage_gb
    unit: gb
    units: {G: 1}
    minimum: 0.01
    maximum: 2048
    cues: [ROM, storage, internal, interna, memória interna, armazenamento, almacenamiento, stockage,
      Speicher, ПЗУ, حافظه, ظرفیت]
    not_after: [cartão, cartão de, microSD, micro SD, expansível até, expandable up to, expandible hasta,
      up to, expandable, expandable to, extensible jusqu'à, erweiterbar]
    not_before: [expansion, expand, SD card, TF card, memory card, cloud]
    values: [4 GB, 4 GB, 4 GB, 4 GB, 8 GB, 8 GB, 8 GB, 8 GB, 16 GB, 16 GB, 16 GB, 16 GB, 32 GB, 32 GB, 64 GB, 64 GB,
      128 GB, 128 GB, 256 GB, 256 GB, 512 GB, 1 TB, 32 MB, 128, 256, 512]
  camera:
    description: The sharpest camera, in megapixels
    type: number
    column: camera_mp
    unit: mp
    minimum: 0.1
    maximum: 400
    many: true
    pick: largest
    cues: [câmera, câm, cámara, frontal, traseira, trasera, selfie, front, rear]
    values: [2 MP, 5 MP, 8 MP, 12 MP, 13 MP, 16 MP, 20 MP, 32 MP, 48 MP, 50 MP, 64 MP, 108 MP, 200 MP]
  os:
    description: The operating system
    column: os
    spell_by_part: true
    cues: [sistema operacional, sistema operativo, operating system]
    patterns: ['(?:android|ios) {0,2}(?:[12]\d|[2-9])(?:\.\d){0,2}(?: go)?(?! ?(?:gb|g|mp|"))']
    values:
      - Android: [Gingerbread, Ice Cream Sandwich, Jelly Bean, KitKat, Lollipop, Marshmallow, Nougat, Oreo,
          Android Pie, Android Go, Android One]
      - iOS
      - Windows Phone: [Windows Phone 7.5, Windows Phone 8, Windows Phone 8.1, Windows 10 Mobile, Windows Mobile,
          Windows 8.1, Windows 10]
      - BlackBerry OS
      - HarmonyOS: [Harmony OS]
      - Firefox OS
      - KaiOS
      - Symbian
  more_info:
    values: [2G, 3G, 4G, 5G, 4.5G, LTE, VoLTE, GSM, CDMA, NFC, GPS, MP3, FM, Rádio FM, TV Digital, Dual Chip, Tri Chip,
      Single Chip, 2 Chips, Dual SIM, Single SIM, eSIM, SIM Free, Unlocked, Factory Unlocked, Fully Unlocked, Locked,
      Prepaid, Desbloqueado, Liberado, Libre, Verizon, AT&T, T-Mobile, Sprint, Boost Mobile, Cricket, Tracfone,
      Vodafone, Movistar, Telcel, Claro, TIM, Oi, Dual Camera, Triple Camera, Quad Camera, Dupla, Tripla, Quádrupla,
      Flash, HD, HD+, FHD, FHD+, Full HD, Quad HD, AMOLED, Super AMOLED, OLED, pOLED, LCD, IPS, Retina, Gorilla Glass,
      90Hz, 120Hz, 144Hz, 4000mAh, 5000mAh, 6000mAh, Fast Charging, IP67, IP68, Waterproof, Rugged, Touch ID, Face ID,
      Fingerprint, Biometria, Leitor Digital,
      TV, HDTV, 1080p, 720p, 4K, QHD, Capa, Capas, Cartão, Straight Talk, Metro PCS, MetroPCS,
      US Cellular, Xfinity, Nextel, O2, EE, Entel, Clean ESN, Clean IMEI, AI, Charger, Chip, SIM,
      Mint Condition, Cartão de Memória]

derived:
  cpu:
    forms:
      '\b(a\d\d?) pro': '{1} Pro'
      '^(a\d\d?)\b|\b(a\d\d) (?:bionic|fusion)': '{1}{2}'
      '\b(m[1-9])\b': '{1}'
  cpu_maker:
    forms:
      '^a\d\d?\b|bionic|fusion|\bm[1-9]\b': Apple

# yaml-language-server: $schema=../pack.schema.json
description: Laptops
extends: device

attributes:
  product_type:
    values: [Notebook, Notebooks, Laptop, Laptops, Ultrabook, Netbook, Chromebook, Portátil, Computador Portátil,
      Computadora Portátil, Ordenador Portátil, Mobile Workstation]
  screen_size:
    minimum: 7
    maximum: 19
    values: ['10.1"', '11.6"', '12.5"', '13"', '13.3"', '13,3"', '13.6"', '14"', '14.1"', '15"', '15.6"', '15,6"',
      '16"', '16.1"', '17.3"', '18"', 14 inch, 15.6 inch, 14 polegadas, "15,6 polegadas", 15.6 pulgadas, 39.6 cm]
    patterns: ['1(?:0[.,]1|1[.,]6|2[.,][345]|3[.,][3-6]|4[.,][0125]|5[.,][346]|6[.,][012]|7[.,]3)']
  processor:
    description: The CPU
    cues: [processador, procesador, processor, CPU]
    patterns:
      - '(?:core[ -]{0,2}|c)?i ?[3579](?:[ -]{1,3}n?\d{3,5}(?:[a-z]{1,2}\d?)?(?<![gtm]b)(?<!ssd)(?! ?(?:gb|ssd)))?'
      - '(?:ryzen(?: {1,2}ai)? {0,2}r?|r)[3579](?: pro| hx)?[ -]{1,3}\d{3,4}(?:[uhcx][sx]?\d?d?)?(?! ?(?:gb|ssd))'
      - '(?:core {1,2}(?:ultra )?|ultra |u)[3579][ -]{1,3}\d{3}[uhv]x?'
      - '(?:a(?:[4689]|1[02])|e[12]|m[357])[ -]\d[\dy]\d\d[a-z]?'
      - '[nj]\d{4}c?'
      - 'x1[ep]?-\d\d-\d{3}'
      - '\d{4,5}(?:u|hs|hx|hq|hk|h|mq|qm|g[147])'
      - '1[23][2-7]\dp'
      - '\d{1,2}(?:th|st|nd|rd|a|o|°|va|ma|da|ra|ta|na)?\.? ?(?:gen|ger|generation|geracao|generacion)\.?'
      - '\d{1,2}(?:th|ag|va|ma)|1[0-4]a'
      - '(?:up ?to |ate |hasta )?(?:\d[.,]\d{1,2} ?(?:ghz)? ?(?:to|-|~) ?|\d-)?\d(?:[.,]\d{1,2})? ?ghz'
      - '\d{1,2}[ -]?(?:cores?|nucleos)(?! {1,2}(?:i[3579]|ultra|gpu|[3579] |2 duo))'
  ram:
    description: Memory, in GB
    type: number
    column: ram_gb
    units: {GB: 1, G: 1, gigas: 1, MB: 0.0009765625}
    minimum: 0.5
    maximum: 192
    not_after: [up to, upto, expandable to, upgradable to, upgradeable to, até, hasta]
    cues: [RAM, memória, memory, mem, unified memory, memória unificada, SDRAM, DDR3, DDR3L, DDR4, DDR5, LPDDR3,
      LPDDR4, LPDDR4X, LPDDR5, LPDDR5X]
    values: [2 GB, 3 GB, 4 GB, 4 GB, 4 GB, 6 GB, 8 GB, 8 GB, 8 GB, 8 GB, 12 GB, 16 GB, 16 GB, 16 GB, 18 GB, 20 GB,
      24 GB, 32 GB, 32 GB, 36 GB, 40 GB, 48 GB, 64 GB]
  storage:
    description: The largest drive, in GB
    type: integer
    column: storage_gb
    units: {GB: 1, G: 1, gigas: 1, TB: 1024, T: 1024, tera: 1024}
    minimum: 16
    maximum: 16384
    many: true
    pick: largest
    not_after: [up to, upto, expandable, expandable to, upgradable to, upgradeable to, support, supports, até,
      expansível, expansível até, hasta, expandible, ampliable]
    cues: [SSD, HDD, HD, eMMC, storage, armazenamento, almacenamiento, disco, hard drive, hard disk, ROM]
    values: [32 GB, 64 GB, 64 GB, 120 GB, 128 GB, 160 GB, 240 GB, 250 GB, 256 GB, 256 GB, 320 GB, 480 GB, 500 GB,
      512 GB, 512 GB, 640 GB, 750 GB, 960 GB, 1 TB, 1 TB, 2 TB, 4 TB,
      SSD, HDD, SSHD, eMMC, UFS, NVMe, PCIe, PCIe Gen3, PCIe Gen4, PCIe 3.0, PCIe 4.0, Solid State Drive, SATA, SSD M2, M2 SSD, M2 NVMe]
    patterns: ['m\.2', '(?<=gb )m2(?= \d+ ?[gt]b)']  # as a value it would be Apple's M2 too
  gpu:
    description: The graphics chip and its memory
    cues: [placa de vídeo, placa gráfica, vídeo, tarjeta gráfica, tarjeta de video, gráficos, graphics, GPU, VRAM,
      placa video, GFX, dedicada, dedicado, dedicated, GDDR5, GDDR6, GDDR7]
    values: [512 MB, 1 GB, 2 GB, 3 GB, 4 GB, 6 GB, 8 GB, 12 GB, 16 GB, 2G, 4G, 6G, 8G]
    patterns:
      - '(?:geforce {1,2})?(?:rtx|gtx|gt|mx|rx) {0,2}-?a?\d{3,4}(?:mx|m|s)?(?: ?(?:ti|super|ada|xt))?(?! ?gb)'
      - '(?:(?:amd|intel|nvidia) {1,2})?(?:radeon|u?hd(?: graphics)?|iris plus|geforce|quadro) {1,2}(?:r[2-9] |hd |rx ?)?[mpkt]?\d{3,4}(?:mx|m|x|s)?(?<!1080)(?! ?(?:gb|x|ssd|hz|nits))(?<!hd 250)(?<!hd 320)(?<!hd 500)(?<!hd 750)'
      - '\d{1,2}[ -]?cores? gpu'
  os:
    description: The operating system
    column: os
    spell_by_part: true
    cues: [sistema operacional, sistema operativo, operating system]
  more_info:
    patterns:
      - '\d{2,3} ?gb (?:usb|flash drive|sd card|micro ?sd|tf|pendrive)'
      - '(?:ms ?office|office|mso|home) ?(?:20)?[12]\d(?![.,]\d| ?(?:gb|"|in))'
    values: [2 em 1, 2 en 1, 2-in-1, Convertible, Conversível, Thin and Light, Thin & Light, Ultrafino, Business,
      Student, Computer, PC, HD, HD+, FHD, Full HD, QHD, WUXGA, WQXGA, 2K, 4K, LED, LCD, OLED, IPS, Retina,
      Liquid Retina, 60Hz, 120Hz, 144Hz, 165Hz, 240Hz, HDMI, USB, USB-C, Type-C, Thunderbolt, Webcam, Camera, DVD,
      DVD-RW, Gravador de DVD, Leitor de Cartões, Backlit, Keyboard, Teclado, Retroiluminado, Numérico, Fingerprint,
      Office, MS Office, Microsoft Office, Office 365, Microsoft 365, Copilot, Touch Bar, Touch ID, Chip,
      1080p, 720p, M365, Office 2016, Office 2019, Office 2021, Office 2024,
      Office Home 2024, MSO, Thin, Light, Ultra Slim, Ultra Thin, Micro-Edge, Fingerprint Reader, Card Reader, Mouse,
      Español, Inglés, Cache]

accessories: [sleeve, bag, backpack, briefcase, cooling pad, docking station, power supply, keyboard cover, hinge,
  motherboard, mochila, maleta, bolsa, pasta, fonte, base, cooler, dobradiça, carcaça, placa mãe, maletín, bisagra,
  keyboard, teclado, mouse, desk, mesa, escrivaninha, screen extender, desktop, PC Gamer, gaming PC, mini PC,
  all in one, computador, tablet]

examples:
  - title: Notebook Acer Aspire 5 A515-57 Intel Core i5-12450H 8GB RAM 1TB SSD 15,6" Windows 11 Cinza
    values: {product_type: Notebook, brand: Acer, processor: Intel Core i5-12450H, ram: 8GB}
    specs: {brand: Acer, ram_gb: 8, storage_gb: 1024, screen_inches: 15.6, os: Windows 11, color: Gray}
  - title: HEWLETT-PACKARD Pavilion Laptop, AMD Ryzen 7 5700U, 16GB RAM, 512GB SSD, 39.6 cm, Win11, Silver
    specs: {brand: HP, ram_gb: 16, storage_gb: 512, screen_inches: 15.6, os: Windows 11, color: Silver}

# yaml-language-server: $schema=../pack.schema.json
description: Laptops
extends: device

attributes:
  product_type:
    values: [Notebook, Notebooks, Laptop, Laptops, Ultrabook, Netbook, Chromebook, Portátil, Computador Portátil,
      Computadora Portátil, Ordenador Portátil, Laptop Computer, Notebook PC, Notebook Computer]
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
      - '(?:core ?|c)?i[3579](?:[ -]{1,3}n?\d{3,5}(?:[a-z]{1,2}\d?)?(?<![gtm]b)(?! ?(?:gb|ssd)))?'
      - '(?:ryzen(?: {1,2}ai)? {0,2}|r)[3579](?: pro| hx)?[ -]{1,2}\d{3,4}(?:[uhcx][sx]?)?(?! ?(?:gb|ssd))'
      - '(?:core {1,2}(?:ultra )?|ultra )[3579][ -]\d{3}[uhv]x?'
      - '\d{4,5}(?:u|hs|hx|hq|h|g[147])'
      - '\d{1,2}(?:th|st|nd|rd|a|o|°|va|ma|da|ra)?\.? ?(?:gen|ger|generation|geracao|generacion)'
      - '\d(?:[.,]\d{1,2})? ?ghz'
  ram:
    description: Memory, in GB
    type: number
    column: ram_gb
    units: {GB: 1, G: 1, gigas: 1, MB: 0.0009765625}
    minimum: 0.5
    maximum: 192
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
    cues: [SSD, HDD, HD, eMMC, storage, armazenamento, almacenamiento, disco, hard drive, hard disk, ROM]
    values: [32 GB, 64 GB, 64 GB, 120 GB, 128 GB, 160 GB, 240 GB, 250 GB, 256 GB, 256 GB, 320 GB, 480 GB, 500 GB,
      512 GB, 512 GB, 640 GB, 750 GB, 960 GB, 1 TB, 1 TB, 2 TB, 4 TB,
      SSD, HDD, SSHD, eMMC, UFS, NVMe, PCIe, M.2, SATA]
    patterns: ['(?:ssd|hdd?) ?(?:1[268]0|128|2[45]0|256|320|480|500|512|750)(?: ?gb?)?', '(?:128|240|256|480|512) ?ssd']
  gpu:
    description: The graphics chip and its memory
    cues: [placa de vídeo, placa gráfica, vídeo, tarjeta gráfica, tarjeta de video, gráficos, graphics, GPU, VRAM,
      dedicada, dedicated, GDDR5, GDDR6, GDDR7]
    values: [1 GB, 2 GB, 4 GB, 6 GB]
    patterns:
      - '(?:rtx|gtx|gt|mx|rx) {0,2}a?\d{3,4}(?:mx|m|s)?(?: ?(?:ti|super|ada|xt))?'
      - '(?:radeon|u?hd graphics|geforce|quadro) {1,2}(?:r[2-9] |hd )?[mpkt]?\d{3,4}(?:mx|m|x)?'
  os:
    description: The operating system
    column: os
    spell_by_part: true
    cues: [sistema operacional, sistema operativo, operating system]
  more_info:
    values: [2 em 1, 2 en 1, 2-in-1, Convertible, Conversível, Thin and Light, Thin & Light, Ultrafino, Business,
      Student, Computer, PC, HD, HD+, FHD, Full HD, QHD, WUXGA, WQXGA, 2K, 4K, LED, LCD, OLED, IPS, Retina,
      Liquid Retina, 60Hz, 120Hz, 144Hz, 165Hz, 240Hz, HDMI, USB, USB-C, Type-C, Thunderbolt, Webcam, Camera, DVD,
      DVD-RW, Gravador de DVD, Leitor de Cartões, Backlit, Keyboard, Teclado, Retroiluminado, Numérico, Fingerprint,
      Office, MS Office, Microsoft Office, Office 365, Microsoft 365, Copilot, Touch Bar, Touch ID, Chip]

accessories: [sleeve, bag, backpack, briefcase, cooling pad, docking station, power supply, keyboard cover, hinge,
  motherboard, mochila, maleta, bolsa, pasta, fonte, base, cooler, dobradiça, carcaça, placa mãe, maletín, bisagra]

examples:
  - title: Notebook Acer Aspire 5 A515-57 Intel Core i5-12450H 8GB RAM 1TB SSD 15,6" Windows 11 Cinza
    values: {product_type: Notebook, brand: Acer, processor: Intel Core i5-12450H, ram: 8GB}
    specs: {brand: Acer, ram_gb: 8, storage_gb: 1024, screen_inches: 15.6, os: Windows 11, color: Gray}
  - title: HEWLETT-PACKARD Pavilion Laptop, AMD Ryzen 7 5700U, 16GB RAM, 512GB SSD, 39.6 cm, Win11, Silver
    specs: {brand: HP, ram_gb: 16, storage_gb: 512, screen_inches: 15.6, os: Windows 11, color: Silver}

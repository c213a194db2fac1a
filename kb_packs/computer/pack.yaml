# yaml-language-server: $schema=../pack.schema.json
description: What laptops and desktops share.
extends: device
abstract: true

attributes:
  processor:
    description: The CPU
    cues: [processador, procesador, processor, processeur, Prozessor, processore, procesor, процессор, процесор, CPU]
    not_after: &compared [beats, beat, beating, than, vs, versus, comparable to, similar to, equivalent to, outperforms,
      supera, superior ao, equivalente a, mejor que, schlägt, besser als]
    patterns:
      - '(?:core[ -]{0,2}|c)?i ?[3579](?:[ -]{1,3}n?\d{3,5}(?:[a-z]{1,2}\d?)?(?<![gtm]b)(?<!ssd)(?! ?(?:gb|ssd)))?'
      - '(?:ryzen(?: {1,2}ai)? {0,2}r?|r)[3579](?: pro| hx)?[ -]{1,3}\d{3,4}(?:[uhcxgf][sxte]?\d?d?)?(?! ?(?:gb|ssd))'
      - '(?:core {1,2}(?:ultra )?|ultra |u)[3579][ -]{1,3}\d{3}[uhvkft][xf]?'
      - 'ultra ?[3579]'
      - '[2-8][2-7]00(?:g[te]?|x(?:3d)?)'
      - '(?:a(?:[4689]|1[02])|e[12]|m[357])[ -]\d[\dy]\d\d[a-z]?'
      - '[nj]\d{4}c?'
      - 'x1[ep]?-\d\d-\d{3}'
      - '\d{4,5}(?:u|hs|hx|hq|hk|h|mq|qm|g[147])'
      - '1[23][2-7]\dp'
      - '\d{1,2}(?:th|st|nd|rd|a|o|°|va|ma|da|ra|ta|na)?\.? ?(?:gen|ger|generation|geracao|generacion|세대|代)\.?'
      - '\d{1,2}(?:th|ag|va|ma)|1[0-4]a'
      - '(?:up ?to |ate |hasta )?(?:\d[.,]\d{1,2} ?(?:ghz)? ?(?:to|-|~) ?|\d-)?\d(?:[.,]\d{1,2})? ?ghz'
      - '\d{1,2}[ -]?(?:cores?|nucleos)(?! {1,2}(?:i[3579]|ultra|gpu|[3579] |2 duo))'
  ram:
    description: Memory, in GB
    type: number
    column: ram_gb
    unit: gb
    units: {G: 1}
    patterns: ['[1-8]x\d{1,2} ?gb']
    minimum: 0.5
    maximum: 192
    not_after: [up to, upto, expandable to, upgradable to, upgradeable to, support, supports, max, até, hasta,
      jusqu'à, bis zu, fino a, до]
    cues: [RAM, mémoire, Arbeitsspeicher, ОЗУ, ОЗП, оперативная память, 램, 메모리, 内存, メモリ, رم, memória, memory, mem, unified memory, memória unificada, SDRAM, DDR3, DDR3L, DDR4, DDR5, LPDDR3,
      LPDDR4, LPDDR4X, LPDDR5, LPDDR5X]
    values: [2 GB, 3 GB, 4 GB, 4 GB, 4 GB, 6 GB, 8 GB, 8 GB, 8 GB, 8 GB, 12 GB, 16 GB, 16 GB, 16 GB, 18 GB, 20 GB,
      24 GB, 32 GB, 32 GB, 36 GB, 40 GB, 48 GB, 64 GB]
  storage:
    description: The largest drive, in GB
    type: integer
    column: storage_gb
    unit: gb
    units: {G: 1, T: 1024}
    minimum: 16
    maximum: 16384
    many: true
    pick: largest
    not_after: [up to, upto, expandable, expandable to, upgradable to, upgradeable to, support, supports, até,
      expansível, expansível até, hasta, expandible, ampliable, expand to, expansion, jusqu'à, bis zu, fino a, до]
    not_before: [expansion, extension, expand, expansão, expansión, Erweiterung, cloud, OneDrive, external, externo,
      portable SSD, docking station, SD card, TF card, microSD]
    cues: [SSD, HDD, HD, eMMC, storage, armazenamento, almacenamiento, disco, hard drive, hard disk, ROM,
      stockage, disque, Festplatte, dysk, накопитель, 하드, 硬盘, 固态]
    values: [32 GB, 64 GB, 64 GB, 120 GB, 128 GB, 160 GB, 240 GB, 250 GB, 256 GB, 256 GB, 320 GB, 480 GB, 500 GB,
      512 GB, 512 GB, 640 GB, 750 GB, 960 GB, 1 TB, 1 TB, 2 TB, 4 TB,
      SSD, HDD, SSHD, eMMC, UFS, NVMe, PCIe, PCIe Gen3, PCIe Gen4, PCIe 3.0, PCIe 4.0, Solid State Drive, SATA, SSD M2, M2 SSD, M2 NVMe]
    patterns: ['m\.2', '(?<=gb )m2(?= \d+ ?[gt]b)']  # as a value it would be Apple's M2 too
  gpu:
    description: The graphics chip and its memory
    not_after: *compared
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

derived:
  cpu:
    forms:
      '(?:ultra|\bu) ?([3579])[ -]{1,3}(\d{3}(?:[uhvkft][xf]?)?)\b': Core Ultra {1} {2}
      '(?:\b|core|c)i ?([3579])[ -]{1,3}(n?\d{3,5}(?:[a-z]{1,2}\d?)?)\b': Core i{1}-{2}
      '(?:\b|core|c)i ?([3579])\b.*\b(\d{4,5}(?:u|p|h[sxqk]?|mq|qm|g[147]))\b': Core i{1}-{2}
      'core ?([3579])[ -]{1,3}([123]\d\d[uh])': Core {1} {2}
      'ryzen ai (?:r ?)?([579])(?: pro)?(?: (hx))?(?: pro)?[ -]{0,3}(\d{3})?': Ryzen AI {1} {2} {3}
      '(?:ryzen ?r?|\br)([3579])(?: pro)?[ -]{1,3}(\d{3,4}(?:x3d|[a-z]{0,2}))\b': Ryzen {1} {2}
      'ryzen ?r?([3579])\b.*\b(\d{4}(?:u|h[sx]?))\b': Ryzen {1} {2}
      'ultra ?([3579])\b': Core Ultra {1}
      '(?:\b|core|c)i ?([3579])\b': Core i{1}
      'ryzen ?r?([3579])\b': Ryzen {1}
      'core ?([3579])\b': Core {1}
      'core ?2 duo': Core 2 Duo
      '(?:core |\b)m([357])-(\d[\dy]\d\dy?)': Core m{1}-{2}
      'core m([357]?)\b': Core m{1}
      '\b(n3[57][0-4]0|n4200|n50[03]0|n6000|j4205|j5005|j5040)\b': Pentium {1}
      '\b([nj]\d{4}c?)\b': Celeron {1}
      '\b(n(?:9[57]|[123][05][05]))\b': '{1}'
      'celeron(?:.*\b(g?\d{4}[uyt]?)\b)?': Celeron {1}
      'pentium(?:.*\b(g?\d{4}[uyt]?)\b)?': Pentium {1}
      'athlon(?:.*\b(\d{3,4}[uge]{0,2})\b)?': Athlon {1}
      'xeon(?:.*\b(e[357]?|w)[ -](\d{4,5}[a-z]?)\b)?': Xeon {1} {2}
      'atom(?:.*\b([zn]\d{3,4}f?)\b)?': Atom {1}
      '\b(a(?:[4689]|1[02])|e[12])[ -](\d{4}[a-z]?)\b': '{1}-{2}'
      'amd (a(?:[4689]|1[02])|e[12]|fx)\b': '{1}'
      'snapdragon x elite|\bx1e-': Snapdragon X Elite
      'snapdragon x plus|\bx1p-': Snapdragon X Plus
      'snapdragon x\b': Snapdragon X
      'kompanio ?(\d{3,4})?': Kompanio {1}
      '^(?!.*(?:intel|amd)).*\b(m[1-9]) pro': '{1} Pro'
      '^(?!.*(?:intel|amd)).*\b(m[1-9]) max': '{1} Max'
      '^(?!.*(?:intel|amd)).*\b(m[1-9]) ultra': '{1} Ultra'
      '^(?!.*(?:intel|amd)).*\b(m[1-9])\b': '{1}'
  cpu_maker:
    forms:
      'ryzen|athlon|turion|sempron|phenom|\br[3579][ -]+\d{3}': AMD
      'intel|인텔|(?:\b|core|c)i ?[3579]\b|core ?(?:[3579]|m[357]?|2 duo)\b|(?:ultra|\bu) ?[3579]\b|celeron|pentium|atom|xeon|centrino|\b[nj]\d{2,4}c?\b': Intel
      'amd': AMD
      '\bm[1-9]\b': Apple

# yaml-language-server: $schema=../pack.schema.json
description: Computer monitors
extends: device

attributes:
  product_type:
    values: [Monitor, Monitors, Computer Monitor, PC Monitor, Monitor para PC, Bildschirm, Moniteur, Écran PC, Écran Gamer, Écran Gaming,
      Монитор, Монітор, 모니터, 显示器, モニター, مانیتور]
  brand:
    values: [Acer, Alienware, AOC, AOpen, Apple, Arzopa, ASRock, Asus, BenQ, Bluecase, Concórdia, Cooler Master, Corsair,
      Dahua, Dell, Duex, Eizo, Fujitsu, Gigabyte, Hannspree, Hikvision, HKC, HP: [Hewlett-Packard], HQ, Huawei, iiyama,
      Innocn, Koorui, KTC, Lenovo, LG, Mancer, MSI, Multilaser, NEC, Noblex, Philco, Philips, Pixio, Planar, Positivo,
      Razer, Redragon, Samsung, Sansui, Sceptre, Sony, TCL, Teros, ViewSonic, Viotek, Xiaomi, Zowie]
    implied_by: {LG: [UltraGear, UltraFine], Samsung: [Odyssey, ViewFinity], Dell: [UltraSharp], AOC: [Agon],
      Asus: [ROG, TUF, ProArt, ZenScreen], BenQ: [Mobiuz], Lenovo: [ThinkVision], iiyama: [ProLite], Eizo: [FlexScan]}
  model:
    values: [UltraGear, UltraFine, Odyssey, ViewFinity, UltraSharp, Agon, Evnia, Brilliance, ROG Swift, ROG Strix,
      TUF Gaming, ProArt, ZenScreen, Predator, Nitro, Mobiuz, ThinkVision, Legion, Omen, EliteDisplay, Optix, MAG, MPG,
      Aorus, ProLite, G-Master, FlexScan, ColorEdge, MultiSync, Inzone, Studio Display, Pro Display XDR]
  screen_size:
    minimum: 10
    maximum: 65
    values: ['15.6"', '18.5"', '19"', '19.5"', '21.5"', '22"', '23.8"', '24"', '24.5"', '27"', '29"', '31.5"', '32"',
      '34"', '49"']
    patterns: ['(?:18|19|21|24|31)[.,]5|23[.,][68]']
  resolution:
    description: The picture's resolution
    column: resolution
    spell_by_part: true
    values:
      - HD: [720p, 1366x768, WXGA]
      - HD+: [1600x900]
      - Full HD: [FHD, 1080p, 1920x1080]
      - WUXGA: [1920x1200]
      - UltraWide Full HD: [WFHD, UWFHD, 2560x1080]
      - QHD: [Quad HD, WQHD, 2K, 1440p, 2560x1440]
      - UltraWide QHD: [UWQHD, 3440x1440]
      - Dual QHD: [DQHD, 5120x1440]
      - 4K: [UHD, Ultra HD, 2160p, 3840x2160]
      - 5K: [5120x2880]
      - 6K
  screen_type:
    description: The kind of panel
    column: screen_type
    spell_by_part: true
    values:
      - IPS: [Fast IPS, Nano IPS, Rapid IPS, IPS Black, PLS]
      - VA: [Fast VA, Rapid VA, MVA]
      - TN
      - OLED: [QD-OLED, WOLED]
      - Mini LED
      - QLED
  refresh_rate:
    description: The refresh rate, in Hz
    type: integer
    column: refresh_hz
    unit: hz
    minimum: 30
    maximum: 1000
    pick: largest
    values: [60 Hz, 75 Hz, 100 Hz, 120 Hz, 144 Hz, 165 Hz, 180 Hz, 240 Hz, 360 Hz]
  response_time:
    description: The response time, in milliseconds
    type: number
    column: response_ms
    unit: ms
    minimum: 0.01
    maximum: 30
    cues: [GtG, MPRT, response time, tempo de resposta, tiempo de respuesta]
  inputs:
    description: Its sockets
    many: true
    cues: [entrada, entradas, inputs, ports, puertos]
    values: [HDMI, DisplayPort, DP, Mini HDMI, VGA, D-Sub, DVI, USB-C, Type-C, Thunderbolt]
  more_info:
    values: [LED, LCD, Curved, Curvo, Flat, UltraWide, Widescreen, Frameless, Borderless, FreeSync, FreeSync Premium,
      G-Sync, Adaptive Sync, sRGB, VESA, Flicker Free, Eye Care, Speakers, Pivot, Height Adjustable, Ajuste de Altura]

accessories: [monitor arm, monitor stand, riser, light bar, privacy filter, braço, brazo, baby monitor, pressure monitor,
  rate monitor, glucose monitor, studio monitor]

examples:
  - title: Monitor Gamer LG UltraGear 27GN750 27" IPS Full HD 240Hz 1ms HDMI DisplayPort
    values: {brand: LG, inputs: [HDMI, DisplayPort]}
    specs: {screen_inches: 27, screen_type: IPS, resolution: Full HD, refresh_hz: 240, response_ms: 1}
  - title: BENQ Mobiuz 31.5 inch 2560 x 1440 VA Curved Computer Monitor, 165 Hz, 0.5 ms
    specs: {brand: BenQ, screen_inches: 31.5, resolution: QHD, screen_type: VA, refresh_hz: 165, response_ms: 0.5}

# yaml-language-server: $schema=../pack.schema.json
description: What products with a screen share.
extends: common
abstract: true

attributes:
  brand:
    guess_words: 1
    values:
      - Apple: [애플, 苹果, アップル, اپل, ابل]
      - Asus: [에이수스, 华硕, ایسوس]
      - Huawei: [华为, هواوي, هوآوی]
      - Lenovo: [레노버, 联想, レノボ, لنوو, لينوفو]
      - LG: [엘지, LG전자, ال جی]
      - Samsung: [Самсунг, 삼성, 삼성전자, 三星, سامسونگ, سامسونج]
      - Sony: [소니, 索尼, ソニー, سونی]
      - Xiaomi: [샤오미, 小米, شیائومی, شاومي]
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
    cues: [tela, ecrã, pantalla, screen, display, Bildschirm, écran, schermo, ekran, экран, диагональ, діагональ]
    unit: inches
    units: {"'": 1, »: 1, '" inch': 1, �: 1}  # the last is what a wrong encoding leaves of an inch mark
    not_after: [Bluetooth, BT, USB, HDMI, Wi-Fi]
  more_info:
    patterns:
      - '\d{3,4} ?[x*] ?\d{3,4}(?:px?)?'
      - '\d{1,5}(?:[.,]\d{1,3})? ?(?:mah|mhz|nits|whr?|kg|lbs?|mm|fps|rpm|volts?|watts?)'
      - '\d{1,2} to \d{1,4}(?![\d.,]* ?(?:go|"|pouces))'  # no French terabytes
      - '\d{2,3}v?(?:[/-]\d{3})?[vw]'
    values: [Wi-Fi, Wireless, Bluetooth, HDR, HDR10, HDR10+, Dolby, Dolby Audio, Dolby Atmos, Dolby Vision, Gamer,
      Gaming, Touch, Touchscreen, Touch Screen, Táctil, Anti-Glare, Antirreflexo, Battery, Bateria, Alexa,
      RJ45, IP52, IP54, IP64, IP65, IP67, IP68, IP69, 802.11ac, 802.11ax, 802.11n, MIL-STD-810H, sRGB, Dual,
      Dual Band, Metal Body, Speaker, Speakers]

derived:
  model_name:
    of: model
    description: The model's name in one spelling, without its part number
  cpu:
    of: processor
    description: The processor in one spelling, such as Core i5-12450H, or Core i5 where no more is said
    forms:
      '(?:snapdragon|\bsd) ?([4678])s ?gen ?(\d)': Snapdragon {1}s Gen {2}
      '(?:snapdragon|\bsd) ?([4678]\+?) ?gen ?(\d)': Snapdragon {1} Gen {2}
      'snapdragon ?8 ?elite': Snapdragon 8 Elite
      '(?:snapdragon|\bsd) ?(\d{3}g?\+?|7c|8cx)': Snapdragon {1}
      'dimensity ?(\d{3,4}\+?)': Dimensity {1}
      'helio ?([a-z]\d\d\d?)': Helio {1}
      'exynos ?(\d{3,4})': Exynos {1}
      'kirin ?(\d{3,4})': Kirin {1}
      'tensor ?(g\d)?': Tensor {1}
      'unisoc ?([a-z]{1,2}\d{3,4}[a-z]?)': Unisoc {1}
      '\b(m(?:t|sm)\d{4}[a-z]{0,2}|sc\d{4}[a-z]?)\b': '{1}'
  cpu_maker:
    of: processor
    description: Who makes the processor
    forms:
      'qualcomm|snapdragon|\b(?:sd ?|msm)\d|\bx1[ep]?-': Qualcomm
      'mediatek|dimensity|helio|kompanio|\bmt(?:k|\d)': MediaTek
      'exynos': Samsung
      'kirin': HiSilicon
      'tensor': Google
      'unisoc|spreadtrum|\bsc\d{4}': Unisoc
      'rockchip': Rockchip
      'intel': Intel

accessories: [case, cover, cable, charger, adapter, screen protector, stand, mount, bracket, replacement, spare part,
  sticker, skin, capa, capinha, cabo, carregador, adaptador, película, suporte, adesivo, funda, carcasa, cargador,
  soporte, protector, repuesto, coque, housse, étui, chargeur, adaptateur, film de protection, protection écran,
  protections écran, Hülle, Schutzhülle, Schutzfolie, Ladegerät, Kabel, Netzteil, Halterung, custodia, caricatore,
  caricabatterie, cavo, pellicola, hoesje, oplader, ładowarka, szkło, kılıf, şarj, ốp lưng, чехол, чохол, кабель,
  зарядное, зарядний, стекло, скло, кронштейн, 케이스, 충전기, 거치대, 보호필름, 手机壳, 保护套, 充电器, 数据线, 钢化膜, ケース, 充電器,
  フィルム, قاب, کاور, گلس, شارژر, شاحن, كفر]

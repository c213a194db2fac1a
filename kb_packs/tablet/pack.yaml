# yaml-language-server: $schema=../pack.schema.json
description: Tablets
extends: handset
rare: true

attributes:
  product_type:
    values: [Tablet, Tablet PC, Tableta, Tablette, Máy Tính Bảng, Планшет, Планшеты, 태블릿, 平板电脑, タブレット, تبلت, تابلت]
  brand:
    values: [Acer, Alcatel, Alldocube, Amazon, Blackview, Chuwi, Doogee, Google, Honor, Microsoft, Multilaser: [Multi],
      Nokia, OnePlus, Oppo, Philco, Positivo, Realme, TCL, Teclast, Vaio]
    implied_by:
      Acer: [Iconia]
      Amazon: [Fire HD, Fire Max]
      Apple: [iPad, 아이패드]
      Google: [Pixel Tablet]
      Huawei: [MatePad, MediaPad]
      Lenovo: [Idea Tab, Yoga Tab, Legion Tab]
      Microsoft: [Surface]
      Samsung: [Galaxy Tab, 갤럭시탭]
      Xiaomi: [Redmi Pad, Mi Pad, Poco Pad]
  model:
    values: [iPad, iPad Air, iPad Pro, iPad mini, Galaxy Tab, Galaxy Tab A, Galaxy Tab S, Galaxy Tab Active, Tab, Idea Tab,
      Yoga Tab, Legion Tab, MatePad, MediaPad, Pad, Redmi Pad, Mi Pad, Poco Pad, Fire HD, Fire Max, Pixel Tablet, Iconia,
      Surface Go, Surface Pro, 아이패드, 갤럭시탭, Pro, Plus, Ultra, Lite, FE, SE]
  screen_size:
    minimum: 6.8
    maximum: 15
    values: ['7"', '8"', '8.3"', '8.7"', '10.1"', '10.2"', '10.9"', '11"', '12.4"', '12.9"', '13"']
    patterns: ['8[.,][37]|9[.,]7|1[0-2][.,][1-69](?! ?(?:g|mp|mm))']
  processor:
    values: [M1, M2, M3, M4, M5]
  ram:
    maximum: 32
  os:
    values: [iPadOS, Fire OS]

accessories: [stylus, pencil, caneta, folio, keyboard case, graphics tablet, drawing tablet, mesa digitalizadora]

examples:
  - title: iPad Air 11" M2 Wi-Fi 128GB Blue
    specs: {brand: Apple, model_name: iPad Air, cpu: M2, cpu_maker: Apple, screen_inches: 11, storage_gb: 128}
  - title: Планшет Samsung Galaxy Tab A9+ 8/128 ГБ
    specs: {brand: Samsung, model_name: Galaxy Tab A9 Plus, ram_gb: 8, storage_gb: 128}

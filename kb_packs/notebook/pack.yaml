# yaml-language-server: $schema=../pack.schema.json
description: Laptops
extends: computer

attributes:
  product_type:
    values: [Notebook, Notebooks, Laptop, Laptops, Ultrabook, Netbook, Chromebook, Portátil, Computador Portátil,
      Computadora Portátil, Ordenador Portátil, Mobile Workstation, PC Portable, Ordinateur Portable, PC Portatile,
      Computer Portatile, PC Portátil, Dizüstü, Bärbar Dator, Máy Tính Xách Tay, Ноутбук, Ноутбуки, Ультрабук, 노트북, 笔记本,
      筆電, ノートパソコン, ノートPC, لپ تاپ, لابتوب, لاب توب]
  brand:
    implied_by:
      Acer: [Aspire, Extensa, Nitro, Predator, Swift, TravelMate, ConceptD]
      Apple: [MacBook, 맥북]
      Asus: [VivoBook, ZenBook, ExpertBook, ProArt, ROG, TUF, EeeBook, 비보북, 젠북]
      Dell: [Inspiron, Latitude, Vostro, XPS, Precision]
      Fujitsu: [LifeBook]
      Google: [Pixelbook]
      Honor: [MagicBook]
      HP: [Pavilion, Envy, Spectre, Omen, Victus, EliteBook, ProBook, ZBook, OmniBook]
      Huawei: [MateBook]
      Lenovo: [IdeaPad, ThinkPad, ThinkBook, Yoga, Legion, LOQ, X1 Carbon, Slim 3, Slim 5, Slim 7, 씽크패드, 아이디어패드]
      LG: [Gram, 그램]
      Microsoft: [Surface]
      MSI: [Katana, Cyborg, Raider, GF63]
      Panasonic: [Toughbook]
      Samsung: [Galaxy Book, Galaxy Chromebook, 갤럭시북]
      Xiaomi: [RedmiBook, Mi Notebook]
  screen_size:
    minimum: 7
    maximum: 19
    values: ['10.1"', '11.6"', '12.5"', '13"', '13.3"', '13,3"', '13.6"', '14"', '14.1"', '15"', '15.6"', '15,6"',
      '16"', '16.1"', '17.3"', '18"', 14 inch, 15.6 inch, 14 polegadas, "15,6 polegadas", 15.6 pulgadas, 39.6 cm,
      11.6, 13.3, 15.6, 17.3]
    patterns: ['1(?:0[.,]1|1[.,]6|2[.,][345]|3[.,][3-6]|4[.,][0125]|5[.,][346]|6[.,][012]|7[.,]3)']
    implied_by: {13: [MacBook Air 13, MacBook Pro 13], 14: [MacBook Pro 14], 15: [MacBook Air 15, MacBook Pro 15], 16: [MacBook Pro 16]}

accessories: [sleeve, bag, backpack, briefcase, cooling pad, docking station, power supply, keyboard cover, hinge,
  motherboard, mochila, maleta, bolsa, pasta, fonte, base, cooler, dobradiça, carcaça, placa mãe, maletín, bisagra,
  keyboard, teclado, mouse, desk, mesa, escrivaninha, screen extender, sacoche, sac à dos, clavier, souris, Tasche, Rucksack,
  Tastatur, torba, сумка, рюкзак, SODIMM, SO-DIMM, DIMM, UDIMM, RDIMM, memory module, barrette]

examples:
  - title: Notebook Acer Aspire 5 A515-57 Intel Core i5-12450H 8GB RAM 1TB SSD 15,6" Windows 11 Cinza
    values: {product_type: Notebook, brand: Acer, processor: Intel Core i5-12450H, ram: 8GB}
    specs: {brand: Acer, ram_gb: 8, storage_gb: 1024, screen_inches: 15.6, os: Windows 11, color: Gray,
      model_name: Aspire 5, cpu: Core i5-12450H, cpu_maker: Intel}
  - title: HEWLETT-PACKARD Pavilion Laptop, AMD Ryzen 7 5700U, 16GB RAM, 512GB SSD, 39.6 cm, Win11, Silver
    specs: {brand: HP, ram_gb: 16, storage_gb: 512, screen_inches: 15.6, os: Windows 11, color: Silver}

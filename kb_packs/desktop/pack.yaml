# yaml-language-server: $schema=../pack.schema.json
description: Desktop computers, mini PCs and all-in-ones
extends: computer
rare: true

attributes:
  product_type:
    values: [Desktop, Desktops, Desktop PC, Desktop Computer, PC, PC Gamer, Gaming PC, Gamer PC, PC Gaming, Mini PC,
      Tower PC, All in One PC, PC All in One, Computador, Computador Gamer, Computadora de Escritorio, CPU Gamer,
      Ordenador de Sobremesa, PC de Bureau, Ordinateur de Bureau, PC Fisso, Komplett PC, Komputer, Masaüstü, Компьютер,
      Комп'ютер, Системный блок, Моноблок, Неттоп, 데스크탑, 조립PC, 台式机, デスクトップ]
  brand:
    values: [Acemagic, Acer, Alienware, ASRock, Beelink, Chuwi, Corsair, CyberPowerPC, Dell, Fujitsu, Geekom, Gigabyte,
      GMKtec, HP: [Hewlett-Packard], iBuyPower, Medion, Microsoft, Minisforum, MSI, NZXT, Positivo, Skytech, Zotac]
    implied_by:
      Acer: [Aspire, Veriton, Predator, Nitro]
      Apple: [iMac, Mac mini, Mac Studio, Mac Pro]
      Asus: [ExpertCenter, ROG]
      Dell: [OptiPlex, Inspiron, Vostro, XPS, Precision]
      Fujitsu: [Esprimo, Celsius]
      HP: [EliteDesk, ProDesk, EliteOne, ProOne, OmniDesk, Pavilion, Omen, Victus]
      Lenovo: [ThinkCentre, ThinkStation, IdeaCentre, Legion]
  model:
    values: [Aspire, Veriton, Predator, Predator Orion, Nitro, iMac, Mac mini, Mac Studio, Mac Pro, ExpertCenter, ROG,
      OptiPlex, Inspiron, Vostro, XPS, Precision, Precision Tower, Esprimo, Celsius, EliteDesk, ProDesk, EliteOne, ProOne,
      OmniDesk, Pavilion, Omen, Victus, ThinkCentre, ThinkStation, IdeaCentre, Legion, Legion Tower, NUC]
  screen_size:
    minimum: 19
    maximum: 35
    patterns: ['21[.,]5|23[.,]8']
  form_factor:
    description: The shape of its case
    column: form_factor
    values:
      - Tower: [Mini Tower, Midi Tower, Mid Tower]
      - Small: [SFF, Small Form Factor]
      - Mini: [USFF, MFF, Tiny, Micro PC]
      - All-in-one: [AIO]

accessories: [gabinete, chassis, Gehäuse, boîtier, obudowa, headset, webcam, chair, cadeira, silla, desktop processor,
  desktop memory, desktop RAM]

examples:
  - title: OPTIPLEX 7060 SFF Desktop PC i5-8500 16 Go RAM 512 Go SSD Win 11
    specs: {brand: Dell, model_name: OptiPlex 7060, cpu: Core i5-8500, ram_gb: 16, storage_gb: 512, form_factor: Small}
  - title: PC Gamer AMD Ryzen 5 8600G, 16GB DDR5, SSD 480GB
    specs: {cpu: Ryzen 5 8600G, cpu_maker: AMD, ram_gb: 16, storage_gb: 480}

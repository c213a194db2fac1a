# yaml-language-server: $schema=../pack.schema.json
description: Solid-state and hard drives
extends: common
rare: true

attributes:
  product_type:
    values: [SSD, HDD, Solid State Drive, Hard Drive, Hard Disk, Hard Disk Drive, Disco Rígido, HD Externo, HD Interno,
      Disco Duro, Disco Sólido, Disque Dur, Disque SSD, Festplatte, Dysk SSD, Жесткий диск, Накопитель SSD]
  brand:
    guess_words: 1
    values: [Adata, Apacer, Corsair, Crucial, GoodRam, HGST, Intel, Intenso, Kingston, Kioxia, LaCie, Lexar, Micron, Netac, Patriot,
      PNY, Sabrent, Samsung, SanDisk, Seagate, Silicon Power, TeamGroup: [Team Group], Toshiba, Transcend, Verbatim,
      Western Digital: [WD], XPG]
    implied_by: {Seagate: [BarraCuda, IronWolf, FireCuda, SkyHawk], Western Digital: [My Passport, Ultrastar],
      Toshiba: [Canvio]}
  model:
    guess_words: 3
    matchers: [part_number]
    values: [BarraCuda, IronWolf, FireCuda, SkyHawk, My Passport, Ultrastar, Canvio]
  capacity:
    description: Its capacity, in GB
    type: number
    column: capacity_gb
    unit: gb
    minimum: 30
    maximum: 70000
    pick: largest
    not_before: [cache]
  interface:
    description: How it connects
    values: [NVMe, PCIe, PCI Express, SATA, SATA 3, SATA III, Serial ATA, SAS, USB, USB-C, Thunderbolt]
  form:
    description: Its shape
    column: form_factor
    values: [M.2, mSATA, Add-in Card, '2.5"': ['2,5"'], '3.5"': ['3,5"'], U.2]
  spin:
    description: A hard drive's speed, in revolutions a minute
    type: integer
    column: spin_rpm
    unit: rpm
    minimum: 3600
    maximum: 15000
  speed:
    description: The highest stated transfer speed, in MB/s
    type: integer
    column: speed_mb_s
    units: {MB/s: 1, Mo/s: 1}
    minimum: 50
    maximum: 20000
    pick: largest
  more_info:
    values: [Internal, 3D NAND, NAND, TLC, QLC, "2280"]

accessories: [enclosure, caddy, docking station, gaveta]

examples:
  - title: Samsung 990 Pro 2TB NVMe M.2 SSD, 7450 MB/s
    specs: {brand: Samsung, capacity_gb: 2048, form_factor: M.2, speed_mb_s: 7450}
  - title: WD Red Plus 8TB 3.5" SATA Hard Drive 5640 rpm
    specs: {brand: Western Digital, capacity_gb: 8192, spin_rpm: 5640}

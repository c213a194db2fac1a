# yaml-language-server: $schema=../pack.schema.json
description: Memory modules and kits
extends: common
rare: true

attributes:
  product_type:
    values: [Desktop Memory, Notebook Memory, Laptop Memory, Server Memory, Memory Kit, Memory Module, Memória RAM,
      Mémoire RAM, Mémoire PC, Arbeitsspeicher, Pamięć RAM, Оперативная память, Модуль памяти, DIMM, UDIMM, RDIMM, SO-DIMM,
      SODIMM]
  brand:
    guess_words: 1
    values: [Adata, Apacer, Corsair, Crucial, G.Skill: [GSkill], GeIL, GoodRam, HP, HPE, HyperX, Integral, Kingston, Klevv, Lexar,
      Micron, Mushkin, Netac, Patriot, PNY, Samsung, Silicon Power, SK Hynix: [Hynix], TeamGroup: [Team Group], Transcend, XPG]
    implied_by: {Corsair: [Vengeance, Dominator], G.Skill: [Ripjaws, Trident Z, Flare X], Crucial: [Ballistix],
      Kingston: [Fury Beast, Fury Renegade, Fury Impact, ValueRAM], TeamGroup: [T-Force]}
  model:
    values: [Vengeance, Vengeance LPX, Dominator, Ripjaws, Trident Z, Flare X, Ballistix, Fury Beast, Fury Renegade,
      Fury Impact, ValueRAM, T-Force, Viper Steel, Viper Venom, JetRam, Spectrix]
  capacity:
    description: The whole kit's capacity, in GB
    type: number
    column: capacity_gb
    unit: gb
    minimum: 0.25
    maximum: 1024
    pick: largest
    patterns: ['\d ?x ?\d{1,3} ?g[bo]']
  generation:
    description: The memory's generation
    column: generation
    values: [DDR2, DDR3: [DDR3L], DDR4, DDR5]
  speed:
    description: Transfers a second, which shops write as MHz or MT/s
    type: integer
    column: speed_mhz
    units: {MHz: 1, MT/s: 1, МГц: 1}
    patterns: ['(?<=ddr[2-5][ -])\d{3,4}(?! ?m[ht])']
    minimum: 400
    maximum: 12000
  latency:
    description: The CAS latency, in cycles
    patterns: ['(?:cl|cas) ?\d{1,2}', 'c[1-5]\d']
  more_info:
    values: [Dual Channel, Kit, Unbuffered, XMP, Intel XMP, AMD EXPO, 288-pin, 260-pin, 262-pin]

derived:
  modules:
    of: capacity
    description: How many modules the kit has
    forms: {'(\d) ?[x×] ?\d': '{1}', '[bo] ?[x×] ?(\d)\b': '{1}'}
  cas_latency:
    of: latency
    description: The CAS latency
    forms: {'(\d+)': 'CL{1}'}

examples:
  - title: Corsair Vengeance 32GB (2x16GB) DDR5-6000 CL36 Desktop Memory
    specs: {brand: Corsair, capacity_gb: 32, modules: 2, generation: DDR5, speed_mhz: 6000, cas_latency: CL36}
  - title: Mémoire RAM Kingston Fury Beast 2 x 8 Go DDR4 3200 MHz C16
    specs: {capacity_gb: 16, modules: 2, speed_mhz: 3200, cas_latency: CL16}

# What matching knows that belongs to no one language. Each language's words are in matching/.

# Each measure's units as written, with their size in the first.
units:
  GB: {gb: 1, go: 1, гб: 1, tb: 1000, тб: 1000, mb: 0.001}
  ml: {ml: 1, мл: 1, cl: 10, dl: 100, l: 1000, л: 1000, lt: 1000, ltr: 1000, litre: 1000, litres: 1000, liter: 1000,
    liters: 1000, litro: 1000, litros: 1000}
  g: {g: 1, г: 1, gr: 1, grs: 1, gm: 1, gram: 1, grams: 1, gramas: 1, gramos: 1, mg: 0.001, kg: 1000, кг: 1000}
  oz: {oz: 1, fl oz: 1, ounce: 1, ounces: 1, lb: 16, lbs: 16}
  inch: {'"': 1, '\"': 1, "''": 1, "'": 1, inch: 1, inches: 1, pol: 1, polegadas: 1, pulgadas: 1, zoll: 1, pouces: 1,
    pollici: 1, cali: 1}
  mm: {mm: 1, мм: 1, cm: 10, см: 10, m: 1000}
  ft: {ft: 1, foot: 1, feet: 1}
  W: {w: 1, вт: 1, watt: 1, watts: 1, kw: 1000}
  V: {v: 1, volt: 1, volts: 1}
  Hz: {hz: 1}
  MHz: {mhz: 1, mt/s: 1}
  GHz: {ghz: 1}  # apart from MHz, since stores give either the base or the turbo clock of one processor
  mAh: {mah: 1, ah: 1000}
  MP: {mp: 1, mpx: 1, megapixel: 1, megapixels: 1}
  ms: {ms: 1}
  bit: {bit: 1, bits: 1}
  rpm: {rpm: 1}
  BTU: {btu: 1, btus: 1}
  percent: {"%": 1}
  years: {year: 1, years: 1, yr: 1, yrs: 1, yo: 1, anos: 1, ans: 1, anni: 1, jahre: 1, jaar: 1, лет: 1}
  pieces: {pack: 1, pk: 1, pcs: 1, pc: 1, piece: 1, pieces: 1, count: 1, ct: 1, un: 1, und: 1, unid: 1, unidades: 1,
    uds: 1, stuck: 1, stk: 1, stuks: 1, szt: 1, sztuk: 1, sztuki: 1, pz: 1, pezzi: 1, шт: 1}

# Two titles that give one of these measures, and no amount in common, are of two products.
defining_measures: [GB, ml, pieces, modules, years]
# With one of these, they may be.
telling_measures: [g, oz, inch, mm, ft, W, V, MHz, mAh, BTU, percent, network]
# A thing is sold in several amounts of these, so an offer that gives none may be of another size.
# Each has the typed specs that give it too.
size_measures: {GB: [storage_gb, memory_gb, capacity_gb], ml: [volume_ml], g: [weight_g], oz: [], pieces: [pieces]}
# What a title of these packs means when it gives no size.
usual_sizes: {wine_spirits: [700, 750]}
# The packs in whose titles "16G" is a capacity.
g_means_gb: [gpu, memory_module, storage_drive]

# A spec that differs forbids a match, but for these. Stores word the first kind too loosely to tell anything;
# a difference in the second lowers the score.
loose_specs: [camera_mp, response_ms, screen_type, bus_bits, memory_type, speed_mb_s, form_factor]
telling_specs: [color, os, resolution, refresh_hz, model_name, strength_percent]

# The packs whose products cost the same in every colour, so that the colours are one product.
colours_are_one: [smartphone, tablet]

# The packs in which a model's name, with its typed specs, tells the product. In others it is only a line's name.
told_by_model: [smartphone, tablet, gpu]
# Two offers of one such model that agree in these are always compared, whatever else their titles say.
told_with_model: [storage_gb, memory_gb]

# The packs in which a brand and the typed specs may be a product's whole name: "Ardbeg 10 Year".
told_by_specs: [wine_spirits]
# The packs in which many products have one brand and the same specs.
vague_without_model: [tv, monitor, notebook, desktop, smartphone, tablet]
# The packs in which one model comes with many amounts of memory and storage.
sold_in_configurations: [notebook, desktop]

# Words that tell one model of a line from the next, or a copy that is worth less.
editions: [pro, max, plus, mini, lite, ultra, se, fe, xl, xs, xr, air, neo, edge, prime, play, power, note, fold, flip,
  slim, ti, super, xt, xtx, gre, oc, evo, ice, lp, oled, mk, jr, junior, kids, zero, light, diet, decaf,
  deluxe, premium, upgrade, academic, oem, refill, replica, damaged, cracked, faulty, defective, problem]

editions_by_pack:
  smartphone: [generation, tv, locked, att, tmobile, verizon, sprint, cricket, tracfone, contract, vertrag, abonnement]
  tablet: [generation, cellular, lte, 4 g, 5 g]
  memory_module: [rgb, ecc, lpx, sodimm, so, registered]
  storage_drive: [external, portable, nvme, msata]
  gpu: [white, black, btf, lhr, lc, ex, v1, v2, v3]
# Words that stores put in a model's name or leave out, as they please.
optional_in_names: [duos, ds, edition, rog, series]

# Codes that name a standard or a size, not a model. They are matched in lower case, without punctuation.
standards: ['(?:spf|fps|lsf|g?ddr|lpddr|usb|sata|pcie|hdr|hdmi|wifi|ax|ac|cat|ipx?|lga|am|gu|cl|uv|ph)\d{1,4}', '\d{3,4}[pi]',
  '\d{1,2}w\d\d', '\d(?:in|em|en)1', '[123]\d5[3-8][05](?:z?r\d\d)?', '[abder]\d{1,2}', '[23]d',
  '(?:19|20)\d\d', 'g?ddr\d[xl]', 'sata\d?', 'm2', '2280', 'gen\d(?:x\d)?']

# Brands under which stores list one maker's products in turn.
one_maker:
  hp: [compaq]
  dell: [alienware]
  kingston: [hyperx]
  adata: [xpg]
  xiaomi: [redmi, poco]
  gigabyte: [aorus]
  galax: [kfa2]
  benq: [zowie]
  micron: [crucial]
  meta: [oculus]

# Other spellings of a word.
spellings:
  oc: [overclocked, overclock, o4g, o6g, o8g, o10g, o12g, o16g, o20g, o24g, o32g]
  gray: [grey]
  tv: [dtv]
  v1: [v1]
  v2: [v2]
  v3: [v3]
  hd: [720p]
  fhd: [1080p]
  uhd: [2160p, 4k]
  pro: [professional]
  mk: [mark]
  generation: [gen, geracao, generacion]
  whisky: [whiskey, uisque]
  "2": [ii]
  "3": [iii]
  "4": [iv]
  "6": [vi]
  "7": [vii]
  "8": [viii]

# Numbers that one store writes in words and another in digits. "One" is more often a name.
numbers: {two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
  fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, twenty: 20, twenty one: 21, twenty-one: 21,
  twenty four: 24, twenty-four: 24, twenty five: 25, twenty-five: 25, thirty: 30, forty: 40, fifty: 50}

# Garments' sizes, with their other names.
sizes:
  xs: [x-small, extra small, pp]
  s: [small]
  m: [medium]
  l: [large]
  xl: [x-large, extra large, gg]
  xxl: [2xl, xx-large]
  xxxl: [3xl]

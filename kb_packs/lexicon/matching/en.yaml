# Things that are sold for a product, under its name.
accessory_nouns: [case, cover, sleeve, pouch, skin, screen protector, tempered glass, charger, strap, spare part, sticker,
  decal, ear pads, earpads, ear cushions, empty box, box only]
# Things that may be, or may be a part of the product: a lens has a mount.
part_nouns: [cable, cord, adapter, mount, bracket, holder, stand, dock, remote, battery, filter, filters, bag, bags, lid,
  band, protector, replacement, warranty, accessory, accessories, spare, spares, shelf, door seal, gasket, hinge, hose,
  nozzle, door handle, liner, liners, drive belt, drain pump, heating element, brush head, brush heads, brush roll]
# Phrases in which such a noun, or an edition's word, means something else.
idioms: [strap watch, strap chronograph, jewel case, aluminium case, aluminum case, titanium case, steel case, charging case, case of, hard cover,
  soft cover, dry skin, oily skin, sensitive skin, skin care, dual band, quad band, super amoled, super retina, ultra hd,
  ultra slim, ultra thin, ultra wide, mini led, plug and play, google play, power supply, power cord, windows 10 pro,
  windows 11 pro, win 10 pro, win 11 pro, freesync premium, blue light, edge lit, edge led, at&t, t-mobile,
  4 gen, 6 gen, 7 gen, 7s gen, 8 gen, 8s gen]
# What stands before the product that an accessory fits.
fits_words: [for, fits, compatible with]
# What stands before a thing that comes with the product.
included_words: [with, w/, incl, including, includes, and, without, "no", built-in]
bundle_words: [bundle]
# Words for a bundle, or for a product of several parts.
set_words: [combo, kit]
# Things that make a bundle when they are added to a product.
bundled_nouns: [controller, game, games, headset, headphones, earbuds, buds, mouse, keyboard, soundbar, sound bar, lens,
  tripod, memory card, sd card, smartwatch, watch, backpack, speaker, monitor, printer]
total_rows: [total, totals, grand total, subtotal, sum, average]
# Words that tell one flavour or kind of a thing from the plain one, even under one part number.
variety_words: [cherry, vanilla, lemon, lime, mint, strawberry, raspberry, peach, mango, coconut, caramel, honey,
  lavender, organic, vegan, unscented, unsweetened, skimmed, sparkling, spicy, sensitive, men, women, left, right, twin, tester, sample,
  rye, wired, tray, heatsink, wifi, cellular]
# Words that one store writes and another leaves out, of the very same product.
idle_words: [a, an, the, and, of, for, with, in, by, new, original, genuine, official, free delivery, shipping,
  sale, offer, stock, best seller, buy, online, pack, packet, bottle, jar, tub, tube, each, size, colour, color, model, flavour,
  flavor, flavoured, flavored, year, years, yr, old, aged, ram, chip, processor, wireless]
# What stands before a garment's size.
size_words: [size]

# How titles say how much is in a package. The units are in ../units.yaml.

# After a count: "6 pack".
pieces_after: [pack, packs, pk, pck, pcs, pc, piece, pieces, count, ct, units, cans, bottles, bars, bags, tea bags, sachets,
  rolls, capsules, caps, softgels, tablets, pods, wipes, sheets, pairs, un, und, unid, unids, unidade, unidades, peças, pçs,
  produtos, latas, garrafas, rolos, cápsulas, comprimidos, sachês, pares, uds, piezas, pzas, pzs, productos, botellas,
  rollos, pièces, unités, bouteilles, canettes, rouleaux, gélules, dosettes, Stück, Stk, St, er Pack, er Set, Flaschen,
  Dosen, Rollen, Kapseln, Beutel, pezzi, pz, capsule, bottiglie, stuks, szt, sztuk, sztuki, ks, buc, db, kpl, adet, "'li", "'lu",
  li, lu, gói, ống, chai, viên, miếng, шт, штук, капсул, таблеток, 个, 個, 枚, 袋, 瓶, 本入, 개, 매, 팩, عدد, عددی, قطعة, ชิ้น]
# Before a count. An amount beside one of these is that of each piece.
pieces_before: [pack of, set of, case of, box of, lot of, bundle of, kit, kit com, kit c/, pack com, pack c/, caixa com,
  fardo com, pacote com, pack de, paquete de, caja de, set de, lot de, boîte de, confezione da, set di, set van, zestaw]
# After an amount that is each piece's.
each: [each, ea, cada, c/u, chacun, ciascuno, bags, bars, cans, jars, packets, pouches, sachets]
# These count whole packages, so an amount beside them is each one's.
packages: [개, adet, 袋, 瓶]
# The ounces of these are fluid.
liquids: [parfum, perfume, cologne, eau de toilette, edp, edt]
# After "18ct", where it is carats.
metals: [gold, diamond]

# Before the size in a line of its own.
size_labels: [size, volume, content, contents, net weight, net wt, net content, net quantity, bottle size, pack size, tamanho,
  conteúdo, peso líquido, tamaño, contenido, peso neto, contenance, poids net, Inhalt, Füllmenge, Größe, formato, contenuto,
  inhoud, pojemność, объем, об'єм, 용량, 净含量, 内容量]

# An amount after one of these is a limit or a unit price's.
limits: [up to, upto, max, maximum, holds, load, capacity, per, até, suporta, capacidade, por, hasta, capacidad, jusqu'à,
  bis, bis zu, pro, je, fino a, до, за]
# An amount before one of these is an ingredient's.
ingredients: [protein, proteins, proteína, proteínas, protéines, sugar, carbs, net carbs, fat, fiber, fibre, Eiweiß]

# The kilos and litres of these things are what they hold, bear or weigh, not what is bought.
holders: [washing machine, washer, dryer, fridge, refrigerator, freezer, dishwasher, oven, microwave, kettle, fryer,
  airfryer, cooker, blender, vacuum, heater, boiler, dehumidifier, humidifier, scale, scales, backpack, rucksack, suitcase,
  bin, bins, tank, mug, tumbler, flask, saucepan, pan, stockpot, casserole dish, storage box, bucket, bike, bicycle, scooter, nappies, diapers, laptop, notebook,
  lavadora, máquina de lavar, lava e seca, secadora, tanquinho, geladeira, refrigerador, frigobar, forno, micro-ondas,
  fritadeira, liquidificador, panela, chaleira, cafeteira, aspirador, balança, mochila, lixeira, caneca, fralda, fraldas,
  lavarropas, lavaseca, nevera, heladera, refrigeradora, frigorífico, horno, microondas, freidora, licuadora, olla, hervidor,
  báscula, pañales, bicicleta, lave-linge, sèche-linge, machine à laver, réfrigérateur, congélateur, friteuse, bouilloire,
  sac à dos, couches, Waschmaschine, Trockner, Wärmepumpentrockner, Waschtrockner, Kühlschrank, Wasserkocher, Windeln,
  lavatrice, asciugatrice, frigorifero, wasmachine, koelkast, pralka, lodówka, czajnik, rower, çamaşır makinesi, buzdolabı,
  máy giặt, tủ lạnh, стиральная, пральна, холодильник, чайник, рюкзак, подгузники, 세탁기, 냉장고, 洗衣机, 冰箱, 洗濯機, 冷蔵庫]
# A number with one of these marks a machine or a vehicle.
machine_units: [v, w, kw, rpm, U/min, hz, mah, btu, hp, ch, cv, km, км, тис.км, тыс.км, вт, gb, tb, ghz, mhz, mbps]
# Beside these, "4g" is a network and "8G" is memory.
electronics: [ssd, hdd, ram, ddr, gddr, nvme, usb, rtx, gtx,
  wifi, wi-fi, lte, sim, esim, router, modem, wireless, bluetooth, smartphone, phone, celular, iphone, galaxy, gps]

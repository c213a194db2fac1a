# How pages mark a brand.

# A label before a brand, or the heading of a filter of brands.
labels: [brand, brands, brand name, shop by brand, manufacturer, manufacturers, make, maker, designer, designers, marca, marcas,
  fabricante, fabricantes, marque, marques, fabricant, fabricants, Marke, Marken, Hersteller, marchio, marche, produttore, merk,
  merken, märke, varumärke, marka, marki, markalar, producent, značka, výrobce, gyártó, producător, merek, thương hiệu, бренд,
  бренды, бренди, марка, производитель, производители, виробник, μάρκα, κατασκευαστής, 브랜드, 브랜드명, 제조사, 品牌, 制造商,
  ブランド, メーカー, برند, الماركة, العلامة التجارية, แบรนด์]
# In the class of an element that holds one.
classes: [brand, manufacturer, vendor, designer, marca, marque, marke, hersteller, fabricante, producer, mfr]
# What stands in a brand's place and is none.
nobody: [generic, genérico, genérica, générique, generisch, unbranded, no brand, sem marca, sin marca, sans marque, markenlos,
  noname, no name, other, others, outros, outras, otros, otras, autres, andere, sonstige, none, n/a, unknown, default, oem, all,
  all brands, more, show more, see more, see all, view all, show all, show less, ver mais, ver más, ver todos, voir plus, clear,
  apply, reset, search, без бренда, другие, 기타, 其他, その他]
# A name that begins with one of these goes on.
leads: [the, mr, mrs, miss, dr, st, saint, san, santa, la, le, les, el, los, de, del, di, van, von, mc, old, uncle, aunt, don,
  casa, maison, chateau, domaine, royal, golden, little, big, john, james, glen]
# And one of these ends a name.
tails: [beauty, cosmetics, co, company, products, tools, electronics, labs, naturals, organics, brothers, bros, paris, london]
# Words that open titles and are no brand.
openers: [men, mens, men's, women, womens, women's, ladies, kids, boys, girls, baby, unisex, vintage, antique, handmade, custom,
  wholesale, hot, mini, large, small, set, pack, lot, pair, organic, fresh, natural, classic, luxury, universal, ram, conjunto, jogo,
  par, combo, juego, продам, продаю, комплект, набор]
# Brands that are a food wherever a title gives a weight or a volume.
foods: [Apple, BlackBerry, Mango, Orange]

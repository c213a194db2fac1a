# What a unit price may be for, in every language: under each unit, a size in that unit and its names.
kg:
  1: [kg, kgs, kilo, kilos, kilogram, kilogramm, kilogramme, kilogramo, quilo, chilo, кг, κιλό, 公斤, 千克, كجم, كيلو, کیلو]
  0.5: [斤]
  0.1: [hg, etto]
  0.001: [g, gr, grs, gram, grams, gramm, gramos, gramas, г, гр, 克, 그램]
  0.45359237: [lb, lbs, pound, libra]
  0.028349523125: [oz, ounce]
l:
  1: [l, lt, ltr, litre, litres, liter, litro, litr, litru, л, литр, літр, λίτρο, 升, لتر]
  0.1: [dl]
  0.01: [cl]
  0.001: [ml, мл, 毫升]
  0.0295735295625: [fl oz, fl. oz, fl.oz, floz, fluid ounce]
  0.946352946: [qt, quart]
  3.785411784: [gal, gallon]
piece:
  1: [piece, pieces, pc, pcs, each, ea, count, ct, item, unit, units, sheet, sheets, sht, stück, stk, st, stuk, stuks,
      styck, pièce, pièces, unité, unidad, unidades, unidade, ud, uds, un, und, unid, pieza, pza, peça, pezzo, pezzi, pz,
      szt, sztuk, ks, kus, db, buc, kpl, adet, kom, шт, бр, τεμ, 個, 个, 枚, 개, cái]
# Measures that `unit` has no name for.
other: [m, m2, m², м, м2, м², qm, metre, meter, metro, mètre, lfm, sq ft, sq. ft, sqft, sq m, ft, foot, yard, wash, load, wl,
  lavado, dose, serving, 坪, gb, tb]

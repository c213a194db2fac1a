# Units, in families that convert to each other. A pack names one with `unit: ml`, and so reads its whole family.
#
# `size` is in the family's first unit, and `written` is how shops write it (case and accents do not matter).
# A `rare` unit is read only for a column in that unit. For packs made from a catalogue, amounts in a `whole` unit
# are integers, and `headers` imply the unit where the cells are bare numbers.
mass:
  kg: {size: 1, written: [kg, kgs, kilo, kilos, quilo, quilos, kilogram, kilograms, kilogramm, кг, 千克, 公斤, キロ, 킬로, كجم, کیلوگرم]}
  g: {size: 0.001, written: [g, gr, grs, gm, gms, gram, grams, gramas, gramos, gramm, grammes, grammi, г, гр, грамм, 克, グラム, 그램, جم, جرام, غرام, گرم, กรัม]}
  lb: {size: 0.45359237, written: [lb, lbs, pound, pounds, libras]}
  oz: {size: 0.028349523, written: [oz, ounce, ounces, onzas]}
  mg: {size: 0.000001, written: [mg, мг], rare: true}
volume:
  l: {size: 1, written: [L, lt, lts, ltr, ltrs, litro, litros, litre, litres, liter, liters, litri, lít, л, литр, литра, литров, 升, リットル, 리터, لتر, لیتر]}
  ml: {size: 0.001, written: [ml, mls, millilitre, millilitres, milliliter, milliliters, mililitros, мл, 毫升, مل, میلی لیتر, มล]}
  cl: {size: 0.01, written: [cl, centilitres, centiliters]}
  fl_oz: {size: 0.02957353, written: [fl oz, fl. oz, fl.oz, floz, fl-oz, fluid ounce, fluid ounces, fl ounce]}
  gal: {size: 3.785411784, written: [gal, gallon, gallons]}
  cu_ft: {size: 28.316847, written: [cu ft, cu. ft., cu.ft, cubic feet], rare: true}
length:
  cm: {size: 1, written: [cm, cms, centimetres, centimeters, centímetros, см]}
  mm: {size: 0.1, written: [mm, millimetres, millimeters, milímetros, мм], rare: true}
  m: {size: 100, written: [m, metro, metros, metres, meters, м], rare: true}
  ft: {size: 30.48, written: [ft, foot, feet], rare: true}
  inches: {size: 2.54, written: ['"', "''", in, inch, inches, pol, polegada, polegadas, pulg, pulgada, pulgadas, plg, zoll,
    pouce, pouces, pollici, cali, cale, cala, tum, inç, inci, palců, дюйм, дюйма, дюймов, дюймів, 인치, 英寸, 寸, 吋, インチ, 型, بوصة, اینچ, นิ้ว]}
data:
  gb: {size: 1, written: [GB, Go, giga, gigas, gigabytes, ГБ, 기가, جيجا, جيجابايت, گیگ, گیگابایت]}
  tb: {size: 1024, written: [TB, To, tera, terabyte, terabytes, ТБ, 테라, تيرا, تيرابايت, ترابایت]}
  mb: {size: 0.0009765625, written: [MB, Mo, МБ, مگابایت]}
power:
  w: {size: 1, written: [W, watt, watts, vatios, Вт], whole: true, headers: [power, wattage, potência, leistung]}
  kw: {size: 1000, written: [kW, кВт]}
refresh:
  hz: {size: 1, written: [Hz, Гц], whole: true, headers: [refresh rate]}
  khz: {size: 1000, written: [kHz], rare: true}
clock:
  mhz: {size: 1, written: [MHz, MT/s, МГц], whole: true}
  ghz: {size: 1000, written: [GHz, ГГц]}
voltage:
  v: {size: 1, written: [V, volt, volts, voltios], whole: true, headers: [voltage, voltagem, tensão, voltaje, tensión, spannung]}
rotation:
  rpm: {size: 1, written: [rpm, U/min, tr/min, об/мин], whole: true, headers: [spin, spin speed, rotação, centrifugação]}
cooling:
  btu: {size: 1, written: [BTU, BTUs, BTU/h], whole: true}
charge:
  mah: {size: 1, written: [mAh, мАч], whole: true}
  ah: {size: 1000, written: [Ah], rare: true}
energy:
  kwh: {size: 1, written: [kWh]}
  wh: {size: 0.001, written: [Wh], rare: true}
pixels:
  mp: {size: 1, written: [MP, Mpx, Mpix, megapixel, megapixels, megapixeles, Мп, مگاپیکسل]}
loudness:
  db: {size: 1, written: [dB, dBA, дБ]}
latency:
  ms: {size: 1, written: [ms, мс]}
age:
  years: {size: 1, written: [years, year, yr, yrs, yo, y.o., y/o, years old, year old, year-old, years-old, yr old, yrs old,
    anos, ans, anni, jahre, jahren, jaar, lat, лет, года, 年], whole: true, headers: [age, age statement, aged, idade, edad, alter, età, wiek, выдержка]}
  months: {size: 0.0833333333, written: [months, month, meses, mois, mesi, monate], whole: true, rare: true}
share:
  percent: {size: 1, written: ["%", percent], headers: [abv, alcohol, alcohol content, teor alcoólico, graduación, alkoholgehalt, крепость]}

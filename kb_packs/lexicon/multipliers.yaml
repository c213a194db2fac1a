# Words that multiply the number before them, as in "₹ 5.25 lakh" and "3万円", under the decimal mark of their
# language: "1.255 lakh" has decimals, and "1,255万" has none.
".":
  1000: [k, 千, 천, ألف, هزار]
  10000: [万, 萬, 만]
  100000: [lakh, lakhs, lac, lacs, लाख]
  1000000: [million, M, mn, مليون, میلیون, ล้าน]
  10000000: [crore, crores, cr, करोड़]
  100000000: [億, 亿, 억]
  1000000000: [billion, bn, میلیارد]
",":
  1000: [mil, ribu, rb, тыс, тыс., тис., tys., nghìn, ngàn]
  1000000: [milhão, milhões, millón, millones, millions, mio, mio., mln, млн, млн., juta, jt, triệu, milyon]
  1000000000: [млрд, miliar, tỷ, tỉ]

# Words that multiply the number before them, as in "₹ 5.25 lakh" and "3万円".
1000: [mil, ribu, rb, тыс, тыс., тис.]
10000: [万, 萬, 만]
100000: [lakh, lakhs, lac]
1000000: [million, milhão, milhões, millón, millones, mio, mio., млн, juta, jt, triệu]
10000000: [crore, cr]

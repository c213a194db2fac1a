# Swedish, with the Danish and Norwegian words that differ.
former_before: [ord, ord. pris, ordinarie pris, tidigare pris, tidigare, rek. pris, førpris, før, normalpris,
  vejl. pris, veil. pris]
from_before: [från, fra]
extra_before: [spara, spar, du sparar, rabatt, frakt, fragt, över, pant]
extra_after: [rabatt, frakt, pant]
month: [mån, månad, mnd, md]
untaxed_before: [exkl. moms]
untaxed_after: [exkl. moms, ekskl. moms, eks. mva]
price_label: [pris]
member: [medlemspris, för medlemmar, for medlemmer, klubbpris, klubpris, stammispris, kortpris, med kod, med koden,
  med kode, med rabattkod, med kupong]
scheme: [medlem]
tax: [moms, mva]
lowest: [lägsta pris, tidigare lägsta pris, laveste pris]
unit_before: [jämförpris, jfr-pris, jmf, jmf-pris, enhetspris]
case: [låda, kasse, kolli]
bulk_from: [vid köp av, ved køb af, ved kjøp av]
per: [pr, pr.]

# Swedish, with the Danish and Norwegian words that differ.
former_before: [ord, ord. pris, ordinarie pris, tidigare pris, tidigare, rek. pris, førpris, før]
from_before: [från, fra]
extra_before: [spara, spar, du sparar, rabatt, frakt, fragt, över, lägsta pris, jämförpris, jfr-pris]
extra_after: [rabatt, frakt]
month: [mån, månad, mnd, md]
untaxed_before: [exkl. moms]
untaxed_after: [exkl. moms, ekskl. moms, eks. mva]

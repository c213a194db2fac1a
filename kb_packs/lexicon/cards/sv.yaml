# Swedish, with the Danish and Norwegian words that differ.
sold_out: [slutsåld, slut i lager, ej i lager, utsolgt, udsolgt, tillfälligt slut, ikke på lager, bevaka]
in_stock: [i lager, på lager, lägg i varukorg, lägg i varukorgen, köp, kjøp, køb, læg i kurv, legg i handlekurv,
  finns i lager]
not_yet_before: [inte, ikke, ej, snart]
sponsored: [sponsrad, sponset, sponsoreret, annons, annonse]
badge: [nyhet, nyhed, kampanj, tilbud]
service: [varukorg, varukorgen, handlekurv, jämför, frakt, leverans, recensioner, anmeldelser, levering, fragt,
  sammenlign]
unpriced: [pris på förfrågan, pris på forespørsel, ring for pris]

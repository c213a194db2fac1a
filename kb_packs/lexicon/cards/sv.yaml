# Swedish, with the Danish and Norwegian words that differ.
sold_out: [slutsåld, slut i lager, ej i lager, utsolgt, udsolgt]
in_stock: [i lager, på lager, lägg i varukorg, lägg i varukorgen]
sponsored: [sponsrad, sponset]
service: [varukorg, varukorgen, handlekurv, jämför, frakt, leverans, recensioner]

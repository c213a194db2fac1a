# The schema.org and Open Graph terms that describe an offer, in lower case and without punctuation.

# Product and its subtypes. Any other type, such as Book, counts when it has an offer with a price.
product_types: [product, individualproduct, productmodel, productgroup, productcollection, someproducts, vehicle, car,
                motorcycle, motorizedbicycle, busorcoach, dietarysupplement, drug]
# Types whose offers are for other things than themselves.
seller_types: [organization, localbusiness, store, onlinestore, website, webpage, collectionpage, searchresultspage,
               itempage, itemlist, offercatalog, person, article, newsarticle]
# Properties that lead from the page's subject to other products.
related: [isrelatedto, issimilarto, isaccessoryorsparepartfor, isconsumablefor, predecessorof, successorof, addon,
          mentions, includesobject]
list_price_types: [listprice, strikethroughprice, msrp, srp, regularprice]
trade_price_types: [invoiceprice, minimumadvertisedprice]
# Units, as UN/CEFACT's codes and as words. A price for a period is a rent.
pieces: [c62, h87, ea, each, piece, pc, pcs, item, unit, stück, stk, st, stuk, pièce, unité, unidad, unidade, un, pezzo, pz,
         szt, ks, шт]
periods: [day, wee, mon, ann, week, month, year]
# A price specification with one of these is not what anyone pays for one.
restrictions: [validformembertier, membershippointsearned, billingduration, billingincrement, eligiblecustomertype,
               leaselength]

# What the point in a price such as "12.990" is, by the currency. In any other it is a decimal point.
point_before_three_digits:
  groups: [ARS, CLP, COP, CRC, HUF, IDR, IRR, ISK, KRW, PYG, RSD, UZS, VND, XAF, XOF]
  either: [BAM, BGN, BRL, DKK, EUR, MKD, NOK, RON, SEK, TRY]  # such a price in metadata is not used

availability:
  in_stock: [instock, limitedavailability, onlineonly, available, availablefororder]
  out_of_stock: [outofstock, soldout, discontinued, oos, unavailable, notavailable]

condition:
  new: [new, newcondition, brandnew]
  used: [used, usedcondition, preowned, secondhand]
  refurbished: [refurbished, refurbishedcondition, renewed]
  open_box: [openbox]
  for_parts: [damaged, damagedcondition, forparts]

# Each field's <meta> names, the most exact first.
open_graph:
  price: ["product:sale_price:amount", "product:price:amount", "og:price:amount", "og:product:price:amount",
          "product:price", "og:price"]
  list_price: ["product:original_price:amount", "og:price:standard_amount", "product:price:amount"]
  currency: ["product:price:currency", "og:price:currency", "product:sale_price:currency", "og:product:price:currency"]
  availability: ["product:availability", "og:availability"]
  condition: ["product:condition", "og:condition"]
  brand: ["product:brand", "og:brand"]
  sku: ["product:retailer_item_id", "product:retailer_part_no", "product:sku"]
  gtin: ["product:gtin", "product:ean", "product:upc", "product:isbn", "og:upc", "og:ean", "og:isbn", "book:isbn"]
  mpn: ["product:mfr_part_no"]

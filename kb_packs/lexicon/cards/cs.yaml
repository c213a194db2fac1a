sold_out: [vyprodáno, vypredané, není skladem, nedostupné]
in_stock: [skladem, skladom, do košíku, do košíka]
sponsored: [sponzorováno]
service: [košíku, porovnat, hodnocení, doprava, doručení]

# What a word in the class of an amount's own element suggests that it is. markup.yaml has the general conventions.
selling: [sale, special, current, final, now, actual, selling, discounted, reduced, new, promo, red, danger]
member: [member, members, membership, loyalty, club, clubcard, coupon, voucher, vip, subscription, subscribe,
  subscriber, autoship, recurring, cardholder]
bulk: [case, bulk, tier, tiers, wholesale, carton, multibuy]
extra: [saving, savings, save, saved, shipping, delivery, deposit, pfand, cashback, bonus, points, fee, economy]
instalment: [installment, installments, instalment, instalments, monthly, parcela, parcelas, cuota, cuotas, finance, emi]
lowest: [omnibus, lowest]

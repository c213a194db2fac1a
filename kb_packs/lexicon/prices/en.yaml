# The words of shops in English. docs/offers.md says what each list means.
# Letter case and accents do not matter. The lists of all languages apply to every page.
selling_before: [now, now only, only, our price, your price, sale, sale price, special price, current price, deal price,
  offer price, final price, price, just, today, current price is]
former_before: [was, list, list price, rrp, msrp, mrp, m.r.p, reg, regular, regular price, retail, retail price,
  original price, originally, orig, old price, previous price, previously, typical, typical price, compare at,
  compare at price, comp. value, price was, reduced from, down from, instead of, trending at, suggested price,
  original price was]
from_before: [from, starting at, starting from, starts at, as low as]
cash_before: [cash, cash price]
cash_after: [cash, in cash]
card_before: [card price]
card_after: [by card]
extra_before: [save, saves, saving, savings, you save, save up to, save extra, discount, discount of, coupon, voucher,
  rebate, cashback, cash back, extra, flat, get, earn, up to, upto, over, above, under, below, orders, orders of, spend,
  min, minimum, shipping, delivery, postage, deposit, trade-in, worth, tax, fee, fees, buying choices, other offers,
  used from, new from, refurbished from, open box, protection plan, warranty, unit price, subtotal, open box price,
  open-box, open-box price, used price, refurbished price]
conditional_before: [buy for, you pay, member price]
multibuy: [any, buy]
multibuy_link: [for]
extra_after: ["off", discount, coupon, voucher, rebate, cashback, cash back, back, saved, savings, shipping, delivery,
  postage, p&p, deposit, down, upfront, gift card, promotional gift card, credit, fee, of items, with coupon,
  with trade-in, for members, instant discount, in rewards]
per: [per, a]
measure: [kg, g, 100g, 100 g, l, litre, liter, ml, 100ml, 100 ml, oz, ounce, fl oz, lb, pound, count, ct, item, unit, piece, sheet,
  m, m2, metre, meter, sq ft, ft, foot, wash, gb, tb]
month: [month, mo, mth, monthly, week, wk, pm]
instalment: [payments, instalments, installments, interest-free payments, monthly payments, months, emi]
instalment_link: [of, at, from, for, interest-free, interest free]
range: [to]
untaxed_before: [ex tax, ex vat, excl. vat, excl. tax, ex. vat, ex gst, excluding tax, excluding vat, without tax]
untaxed_after: [ex vat, ex. vat, excl. vat, exc vat, ex tax, excl vat, exc. vat, excl. tax, excluding vat, ex gst,
  ex. gst]
price_label: [price, our price, your price, sale price]

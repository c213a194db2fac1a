# The words of shops in English. docs/prices.md says what each list means.
# Letter case and accents do not matter. The lists of all languages apply to every page.
selling_before: [now, now only, only, our price, your price, sale, sale price, special price, current price,
  deal price, offer price, final price, price, just, today, current price is, non-member price, non-members,
  non member price, without card, without coupon, discounted price, buy it now, internet price, online price,
  web price, internet sale, now from, on sale, on sale for, clearance price, reduced price, promo price,
  promotional price, special offer, new price, now price, selling price, today's price, best deal, e-price, sale from,
  final sale, reduced to, outlet price, discount price, you pay]
former_before: [was, list, list price, rrp, msrp, mrp, m.r.p, original price, originally, orig, old price,
  previous price, previously, typical, typical price, compare at, compare at price, comp. value, price was,
  reduced from, down from, instead of, trending at, suggested price, original price was, compare, comparable value,
  normally, usually, non-sale price, recommended retail price, srp, ticket price, before, orig price, usual price,
  discounted from, price reduced from, marked down from, previous, formerly, market price, comp value, est. retail,
  original, suggested retail price, manufacturer's price]
from_before: [from, starting at, starting from, starts at, as low as]
cash_before: [cash, cash price]
cash_after: [cash, in cash]
card_before: [card price]
card_after: [by card]
extra_before: [save, saves, saving, savings, you save, save up to, save extra, discount, discount of, coupon, voucher,
  rebate, cashback, cash back, extra, flat, get, earn, up to, upto, over, above, under, below, orders, orders of,
  spend, min, minimum, shipping, delivery, postage, deposit, trade-in, worth, tax, fee, fees, buying choices,
  other offers, used from, new from, refurbished from, open box, protection plan, warranty, subtotal, open box price,
  open-box, open-box price, used price, refurbished price, bottle deposit, crv, core charge, handling, surcharge,
  valued at, you saved, price drop, reduced by, plus shipping, shipping from, delivery from, spend over, min. order,
  min order, minimum order, minimum spend, reserve for, down payment, assembly service, installation service,
  gift wrap, gift wrapping, approximately, approx, gift with, a value of, order a sample, sample, off every, for every,
  estimate, est. value, estimated value, monthly mortgage, sample price]
conditional_before: [buy for]
multibuy: [any, buy]
multibuy_link: [for]
extra_after: ["off", discount, coupon, voucher, rebate, cashback, cash back, back, saved, savings, shipping, delivery,
  postage, p&p, deposit, down, upfront, gift card, promotional gift card, credit, fee, of items, with trade-in,
  instant discount, in rewards, crv, bottle deposit, handling, surcharge, in savings, saving, cheaper, less, "& under",
  and under, or less, or more, "& up off", minimum, refundable deposit, reward, value, in value, in credit,
  in store credit, in points, gift, with eligible trade-in, with qualifying trade-in, after trade-in]
per: [per, a]
month: [month, mo, mth, monthly, week, wk, pm]
instalment: [payments, instalments, installments, interest-free payments, monthly payments, months, emi, mos]
instalment_link: [of, at, from, for, interest-free, interest free]
range: [to]
untaxed_before: [ex tax, ex vat, excl. vat, excl. tax, ex. vat, ex gst, excluding tax, excluding vat, without tax]
untaxed_after: [ex vat, ex. vat, excl. vat, exc vat, ex tax, excl vat, exc. vat, excl. tax, excluding vat, ex gst,
  ex. gst, + vat, +vat, plus vat, + gst, excl. gst, exc. gst]
price_label: [price, our price, your price, sale price]
member: [member price, members price, member's price, members' price, member pricing, members pay, for members,
  members only price, club price, loyalty price, loyalty card price, with loyalty card, with membership,
  with store card, with rewards card, cardholder price, with coupon, with a coupon, with digital coupon, w/ coupon,
  after coupon, coupon price, with voucher, with code, with promo code, with discount code, with the code, using code,
  after promo code, code price, with app, app price, in-app price, vip price, with subscription, subscriber price,
  subscription price, with subscribe & save, with card, with your card, w/ card, after rebate, after mail-in rebate,
  student price, trade price, autoship, auto-ship, with autoship, auto delivery, repeat delivery, subscribe & save,
  subscribe and save, with subscribe and save, when you subscribe, subscribers pay]
scheme: [member, members, clubcard, coupon applied]
scheme_name: [membership, loyalty, club, rewards, vip, prime, plus, pro, premium]
member_link: [with, w/]
card: [card]
tax: [vat, gst, tax, free]
lowest: [lowest price, lowest recent price, 30-day low, 30 day low, 30-day best price, last lowest price,
  best price in the last, lowest in]
unit_before: [unit price, price per unit]
case: [case, carton, crate, box, dozen, pallet, tray]
bulk_before: [case price, bulk price, wholesale, wholesale price, mix six, mix 6, carton price, multibuy price]
bulk_from: [buy, buy any, when you buy, when you buy any, if you buy, mix, mix any, in any, qty]
bulk_after: [in bulk, by the case, mix six, in any six, wholesale]
each: [each, ea]
alternative: [or, and]
instalment_lead: [or, in, to, pay, only, just, from, as, for, over, of]
name_ending: [flat, extra, list, regular, reg, retail, typical, min, cash, back, worth, get]
taxed_after: [inc vat, inc. vat, incl vat, incl. vat, including vat, inc gst, inc. gst, incl. gst, incl. tax]
regular_before: [reg, regular, regular price, reg price, normal price, standard price, full price, retail,
  retail price]
taxed_before: [inc vat, inc. vat, incl vat, incl. vat, including vat, inc gst, incl. gst, incl. tax, inc tax,
  including tax]
bid_before: [current bid, starting bid, highest bid, opening bid, winning bid]
quantity: [quantity, qty]

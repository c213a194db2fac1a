# The words of shops in English. docs/offers.md says what each list means.
# Letter case and accents do not matter. The lists of all languages apply to every page.
sold_out: [sold out, out of stock, unavailable, currently unavailable, not available, no longer available, notify me,
  discontinued, coming soon, email me when available, auto notify, stock out, soldout,
  out-of-stock, not in stock, no stock, back in stock soon, back soon, restocking soon, awaiting stock,
  temporarily out, join the waitlist, join waitlist, email when available]
in_stock: [in stock, add to cart, add to basket, add to bag, add to trolley, buy now, buy it now, left in stock,
  ready to ship, in-stock, low stock, limited stock, available now, add to shopping cart, add to shopping bag,
  add to my bag]
# Words that deny or put off an `in_stock` phrase beside them.
not_yet_before: [not, soon, when, once, expected, due, will be]
not_yet_after: [soon, shortly, again soon]
sponsored: [sponsored, sponsored ad, ad, advertisement, promoted, sponsored listing, sponsored product,
  sponsored item, featured ad, promoted listing]
badge: [new, new listing, sale, hot, best seller, bestseller, just in, new arrival, opens in a new window or tab,
  opens in a new tab, new in, on sale, clearance, exclusive, online only, online exclusive, top rated, top seller,
  featured, trending, selling fast, limited time deal, pre-order, preorder, quick shop, quick add, quickview,
  select options, choose options, view product, shop now]
# Words that a shop's own messages hold and a product's name seldom does.
service: [add to, to cart, my cart, view cart, shopping cart, to basket, my basket, view basket, wishlist, wish list,
  compare, reviews, review, ratings, rating, stars, shipping, delivery, returns, sign in, log in, click, view all,
  see all, see more, learn more, read more, quick view, quick look, details, sold by, seller, bought, sold, watching,
  coupon, newsletter, subscribe, cookies, privacy, copyright, rights reserved, results, sort by, filter, your, you,
  we, our, price, prices, offers, discount, total, subtotal, help, contact us, about us, my account, checkout,
  also viewed, also bought, recently viewed, offer valid, shop all, shop by, shop now, less than, more than,
  more colours, more colors, sign up, min order, ships from, posted]
unpriced: [price on request, call for price, see price in cart, price on application, price upon request,
  price on enquiry, call for pricing, contact for price, contact us for price, ask for price, request a quote,
  request price, price in cart, see price in basket, see price in bag, see price at checkout, see price in checkout,
  see low price in cart, see sale price in cart, add to cart to see price, add to cart for price, click to see price,
  click for price, too low to show, too low to display, log in to see price, log in to see prices, login to see price,
  login to see prices, log in for price, login for price, login for pricing, sign in for price, sign in to see price,
  price in basket, price in bag, price at checkout, add to basket to see price, add to bag to see price,
  add to basket for price, price shown in basket, price shown in cart, price shown at checkout, view price in cart,
  view price in basket, see basket for price, see cart for price, price available in cart, price hidden,
  log in for prices, log in for pricing, log in to see pricing, log in to view price, log in to view prices,
  log in to view pricing, login for prices, login to see pricing, login to view price, login to view prices,
  login to view pricing, sign in for prices, sign in for pricing, sign in to see prices, sign in to see pricing,
  sign in to view price, sign in to view prices, sign in to view pricing, register to see prices,
  contact us for pricing, call for quote, request pricing, poa, enquire for price]

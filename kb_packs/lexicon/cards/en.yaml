# The words of shops in English. docs/offers.md says what each list means.
# Letter case and accents do not matter. The lists of all languages apply to every page.
sold_out: [sold out, out of stock, unavailable, currently unavailable, not available, no longer available, notify me, discontinued,
  coming soon, upcoming, up coming, email me when available, auto notify, stock out]
in_stock: [in stock, add to cart, add to basket, add to bag, add to trolley, buy now, buy it now, left in stock, ready to ship]
sponsored: [sponsored, sponsored ad, ad, advertisement, promoted]
badge: [new, new listing, sale, hot, best seller, bestseller, just in, new arrival, opens in a new window or tab, opens in a new tab]
# Words that a shop's own messages hold and a product's name seldom does.
service: [add to, to cart, my cart, view cart, shopping cart, to basket, my basket, view basket, wishlist, wish list,
  compare, reviews, review, ratings, rating, stars, shipping, delivery, returns, sign in, log in, click, view all,
  see all, see more, learn more, read more, quick view, quick look, details, sold by, seller, bought, sold, watching,
  coupon, newsletter, subscribe, cookies, privacy, copyright, rights reserved, results, sort by, filter, your, you, we,
  our, price, prices, offers, discount, total, subtotal, help, contact us, about us, my account, checkout, also viewed,
  also bought, recently viewed, offer valid]
unpriced: [price on request, call for price, see price in cart, price on application]

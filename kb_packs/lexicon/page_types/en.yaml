# Words that tell a page's type (en). docs/pages.md says what each list means.
blocked: [access denied, access to this page has been denied, access is denied, access restricted, forbidden,
  request blocked, you have been blocked, you've been blocked, request unsuccessful, request rejected,
  url was rejected, unusual traffic, unusual activity, suspicious activity, automated access, automated requests,
  checking your browser, just a moment, attention required, pardon our interruption, are you a robot, not a robot,
  robot check, robot or human, are you human, you are human, you are a human, you're human, you are a person,
  human verification, security check, captcha, "press & hold", press and hold, too many requests, rate limit,
  rate limited, service unavailable, temporarily unavailable, bad gateway, gateway timeout, gateway time-out,
  internal server error, something went wrong, under maintenance, down for maintenance, be back soon,
  you are now in line, waiting room, not available in your country, not available in your region, unauthorized]
needs_script: [enable javascript, javascript is disabled, javascript is required, javascript required,
  requires javascript, javascript enabled, turn on javascript, javascript must be enabled,
  javascript seems to be disabled, support javascript]
loading: [loading, please wait]
no_results: [no results, 0 results, zero results, no search results, no products found, no products were found,
  no product found, no products match, no products matching, no products available, no products in this,
  there are no products, 0 products found, 0 items found, no items found, no items match, no matches,
  no matching products, no matching results, no exact matches, nothing found, nothing matched, nothing matches,
  did not match any, didn't match any, find any results, find any products, find any matches, find a match for,
  can't find products, did not yield any, this collection is empty, this category is empty, no listings found]
not_found: [page not found, 404 not found, error 404, 404 error, product not found, item not found,
  page cannot be found, page could not be found, page can't be found, page was not found, page does not exist,
  page doesn't exist, page no longer exists, couldn't find that page, couldn't find the page, can't find that page,
  can't find the page, cannot find the page, page you requested was not found, page you requested does not exist,
  page you are looking for, page you're looking for, page you were looking for, listing has been removed, 410 gone]
sign_in: [login, log in, sign in, signin, sign in / register, customer login, enter password]
other_page: [cart, your cart, my cart, shopping cart, your shopping cart, basket, your basket, my basket,
  shopping basket, your shopping basket, your bag, shopping bag, my bag, checkout, order confirmation, order summary,
  my account, my orders, order history, help, help center, help centre, customer service, faq, faqs,
  frequently asked questions, contact, contact us, about, about us, shipping, shipping info, shipping information,
  shipping policy, shipping rates, "shipping & delivery", shipping and delivery, "shipping & returns", delivery,
  delivery information, "delivery & returns", delivery and returns, returns, return policy, returns policy,
  refund policy, privacy, privacy policy, cookie policy, terms, terms of service, terms of use, terms and conditions,
  "terms & conditions", store locator, find a store, our stores, size guide, careers, blog, news, latest news, forum,
  forums, donate]
talk: [replies, reply, posts, posted, last post, threads, topics, views, comments, comment, continue reading,
  read more, min read, joined, apply now, applicant, applicants, easy apply, salary, full-time, full time, part-time,
  part time, internship, internships, jobs, vacancies, per annum, a year, an hour, per hour, market cap]
list_control: [sort by, sorted by, sort, order by, filter by, filters, refine by, refine, results for, search results,
  per page, items found, products found, showing, low to high, high to low, load more, next page, view as]
product_section: [description, product description, product details, product information, specifications,
  specification, specs, tech specs, features, about this item, additional information, sku, item number, product code,
  model number, quantity, qty, select size, select a size, choose a size, size guide, size chart, write a review,
  customer reviews, availability]
related: [related products, related items, similar products, similar items, you may also like, you might also like,
  you may like, you might like, also bought, also viewed, also like, recently viewed, recommended, recommendations,
  bought together, complete the look, goes well with, more from, more like this, popular products, best sellers,
  bestsellers, trending, you may be interested, might be interested, top picks, alternatives, alternative products,
  try these instead, others also bought, people also, customers also, frequently bought, picked for you,
  inspired by your, pairs well with, you might need]
referral: [discontinued, no longer available, try instead, try this instead, replaced by, superseded by, successor,
  suggested replacement, recommended replacement, suggested alternative, newer model, newer version]
buy_button: [add to cart, add to basket, add to bag, add to trolley, add to shopping bag, add to shopping cart,
  add to my cart, add to my bag, add to order, add item to cart, buy now, buy it now, buy, order now, pre-order,
  preorder]
order_total: [subtotal, sub-total, cart total, order total, basket total, proceed to checkout]

# What the web's conventions call the parts of a page. No store's own names belong here.

# Words of a class, an id or a test id, split as in markup.yaml.
words:
  related: [related, upsell, upsells, up sell, crosssell, cross sell, xsell, recommend, recommended, recommendation,
            recommendations, recs, similar, carousel, slider, swiper, slick, owl, recently, viewed, suggested,
            suggestions, also, together, accessories, relacionados, bestsellers]
  cart: [minicart, mini cart, cart total, subtotal, cart summary, cart drawer, header cart, mini basket, minibag]
  breadcrumb: [breadcrumb, breadcrumbs, crumb, crumbs]
  overlay: [modal, popup, dialog, tooltip, popover, lightbox, quickview, quick view]
  logo: [logo, site title, site name, brand name]
  product: [product, pdp, produto, producto, produit, produkt, prod, goods, item name, item title, buybox, buy box]
  current: [current, final, special, sale, sales, now, new, actual, selling, offer, our, best, main, promo, discounted]
  surcharge: [shipping cost, shipping price, shipping fee, delivery, frete, freight, warranty, protection, addon, installment, installments,
              instalment, parcela, parcelas, credit, finance, financing, saving, savings, save, bonus, points,
              cashback, tier, coupon]
  specs: [spec, specs, specification, specifications, attribute, attributes, characteristics, features, properties,
          params, parameters, technical, tech, data sheet, caracteristicas, ficha]
  reviews: [review, reviews, rating, ratings, comment, comments, questions, footer, login, newsletter]
  chosen: [selected, active, checked, chosen]
  filter: [filter, filters, facet, facets, refinement, refinements, filtro, filtros, layered]

# Classes that shop software gives to <body>.
product_body: [single-product, template-product, catalog-product-view, product-page, page-product, product-detail,
               product-details, product-template, pdp, is-ctl-detail, productpage]
listing_body: [template-collection, template-search, catalog-category-view, catalogsearch-result-index,
               post-type-archive-product, tax-product_cat, search-results, category-page, page-category, plp,
               is-ctl-listing]

# In the address of a shop's cart.
cart_addresses: [cart, basket, checkout, bag, trolley, carrinho, carrito, cesta, panier, warenkorb, carrello,
                 winkelwagen, koszyk, kosik, korzina, varukorg, sepet, gio-hang]

# In the scripts of the pages that bot defences show in place of the one asked for.
challenge_scripts: [cf_chl_opt, captcha-delivery, px-captcha, awswafintegration, gokuprops, kpsdk, sec-if-cpt]

# The ids of the element that a script fills with the whole page.
mount_points: [root, app, __next, __nuxt, ___gatsby, react-root, app-root, main-app, q-app, svelte]

# Keys under which a JSON response lists what a search found.
result_keys: [products, results, hits, listings]

# schema.org types of a page that sells nothing.
editorial_types: [Article, NewsArticle, BlogPosting, TechArticle, ScholarlyArticle, JobPosting,
                  DiscussionForumPosting, QAPage, Recipe, HowTo]

# The first part of such a page's host, or a whole part of its path.
editorial_addresses: [blog, blogs, news, article, articles, post, posts, story, stories, guide, guides, wiki, docs,
                      documentation, learn, help, support, forum, forums, community, discuss, thread, threads, topic,
                      questions, jobs, careers, noticias, artigos]

# Classes that blog and forum software gives to such a page's <body>.
editorial_body: [single-post, post-template-default, template-article, template-blog, blog-post, node-type-article,
                 page-node-type-article, mediawiki, section-viewtopic, question-page]

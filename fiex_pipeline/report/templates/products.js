// Each product's stores, side by side. Which is cheapest is read from `best_prices`, never worked out here.

function readProducts(rows) {
  const products = rows.map(([name, stores, bests]) => ({
    name,
    stores,
    bests: bests.map(([number, compared, highest]) => {
      const offer = offers[number];
      return { offer, compared, highest, saving: 1 - offer.price / highest };
    }),
    offers: [],
  }));
  for (const offer of offers) products[offer.product]?.offers.push(offer);
  return products;
}

const bestsOf = (product) => product.bests.filter((best) => inMarket(best.offer.market));

// Why `best_prices` left an offer out, or null if it did not.
function whyNotCompared(offer, best) {
  if (!offer.isSame) return "possible match";
  if (offer.inStock === 0) return "sold out";
  if (offer.price === null) return "no price";
  if (!offer.isSure) return offer.maxPrice === null ? "doubtful price" : "a range of prices";
  if (!best) return offer.market === offer.sign ? "not compared" : "currency unknown";
  if (offer.condition !== best.offer.condition) return offer.condition ?? "new";
  return offer.price < best.offer.price ? "too low to trust" : null;
}

function storeCard({ offer, best, why }) {
  const isCheapest = offer === best?.offer && best.compared > 1;
  const extra = best && offer.price - best.offer.price;
  const remark = why ?? (isCheapest ? "cheapest" : extra ? `+${amount(extra)}` : best.compared > 1 && "as cheap");
  return el(
    "div",
    { class: `store ${why ? "plain" : isCheapest ? "ok" : ""}` },
    linked(offer.url, offer.store),
    button(
      { class: "price", "aria-label": `${money(offer.price, offer.sign)} at ${offer.store}: price history` },
      () => openHistory(offer.title, [offer]),
      money(offer.price, offer.sign),
    ),
    remark && small(remark),
    oldDate(offer),
  );
}

// A card a store, for its best offer. Those that were compared come first.
function marketCards(alike, best) {
  const cards = alike.map((offer) => ({ offer, best, why: whyNotCompared(offer, best) }));
  const rank = ({ offer, why }) => (offer === best?.offer ? 0 : why === null ? 1 : offer.isSame ? 2 : 3);
  cards.sort((a, b) => rank(a) - rank(b) || compare(a.offer.price ?? Infinity, b.offer.price ?? Infinity));
  const stores = groupBy(cards, (card) => card.offer.store);
  return el("div", { class: "stores" }, [...stores.values()].map(([card]) => storeCard(card)));
}

function productRow({ product, best: leading }) {
  const same = product.offers.filter((offer) => offer.isSame);
  const name = product.name ?? same[0].title;
  const first = leading?.offer.market ?? same[0].market;
  const shown = product.offers.filter((offer) => offer.price === null || inMarket(offer.market));
  const markets = [...groupBy(shown, (offer) => (offer.price === null ? first : offer.market))];
  markets.sort(([a], [b]) => (b === first) - (a === first) || compare(a, b));
  const about = [
    counted(product.stores, "store"),
    same[0].condition,
    leading?.saving > 0 && `save up to ${money(leading.highest - leading.offer.price, leading.offer.sign)}`,
  ];
  return el(
    "tr",
    {},
    cell(el("b", { dir: "auto" }, name), small(about.filter(Boolean).join(" · "))),
    cell(markets.map(([market, alike]) => marketCards(alike, product.bests.find((best) => best.offer.market === market)))),
    historyCell(name, same),
  );
}

const bySaving = (a, b) => (b.best?.saving ?? -1) - (a.best?.saving ?? -1);
const byBestPrice = (a, b) => (a.best && b.best ? byPrice(1)(a.best.offer, b.best.offer) : !a.best - !b.best);
const PRODUCT_ORDERS = {
  "": [(a, b) => b.product.stores - a.product.stores || bySaving(a, b)],
  saving: [bySaving],
  cheapest: [byBestPrice, ({ best }) => best?.offer.market ?? "Without a sure price"],
};

function showProducts() {
  const found = products.filter((product) => product.offers.some((offer) => offer.isFound && offer.isSame));
  // In order of price, a product stands under each of its currencies.
  const listed = found.flatMap((product) => {
    const bests = bestsOf(product).slice(0, filters.rank === "cheapest" ? Infinity : 1);
    return bests.length ? bests.map((best) => ({ product, best })) : { product };
  });
  const [order, groupOf] = PRODUCT_ORDERS[filters.rank];
  showList(find("#product-list"), listed.sort(order), productRow, 8, groupOf);
  const shared = found.filter((product) => product.stores > 1).length;
  const count = `${someOf(found.length, products.length, "product")}, ${whole(shared)} in several stores`;
  find("#product-count").textContent = products.length ? count : "";
  find("#no-products").hidden = products.length > 0 || offers.length === 0;
}

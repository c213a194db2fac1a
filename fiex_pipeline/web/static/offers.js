// How an offer and a product are shown and compared, in every view.

import { sparkline } from "charts";
import { data, historyOf } from "data";
import { badge, command, div, el, isWebAddress, joined, link, quoted, small } from "dom";
import { day, money, plainName, specValue } from "format";
import { compare, groupBy } from "lists";
import { address } from "router";
import { isApp, showsPictures } from "shell";

export const offerAddress = (offer) => address(`offer/${offer.id}`);
export const productAddress = (product) => address(`product/${product.id}`);
export const collectionAddress = (name) => address("collection", { name });
export const productName = (product) => product.name ?? product.offers.find((offer) => offer.is_same).name;

// The price to compare: in the user's currency where there is a rate, and otherwise as shown.
export function comparable(offer) {
  const { compared_price: price, compared_currency: currency } = offer;
  return price === null ? offer : { price, currency, market: currency };
}

export const bestFor = (offer) =>
  offer.product?.bests.find((best) => comparable(best.offer).market === comparable(offer).market);
// In the cheapest offer's own currency.
export const saving = (best) => (best?.stores > 1 ? best.highest_price - best.offer.price : 0);

export const TOO_LOW = "Too low to trust";

// Which offer is cheapest is read from `best_prices`. This says why it left one out, or null if it did not.
export function whyNotCompared(offer) {
  const best = bestFor(offer);
  if (!offer.product) return "Not matched yet";
  if (!offer.is_same) return "Possible match";
  if (offer.in_stock === false) return "Sold out";
  if (offer.price === null) return "No price";
  if (!offer.is_sure) return offer.max_price === null ? "Doubtful price" : "A range of prices";
  if (offer.is_stale) return "Old price";
  if (!best) return offer.currency ? "Not compared" : "Currency unknown";
  if (offer.condition !== best.offer.condition) return plainName(offer.condition ?? "new");
  return comparable(offer).price < comparable(best.offer).price ? TOO_LOW : null;
}

// The cheapest first, then the others that were compared, then the rest.
export function inOrderOfPrice(offers) {
  const rank = (offer) =>
    offer === bestFor(offer)?.offer ? 0 : whyNotCompared(offer) === null ? 1 : offer.is_same ? 2 : 3;
  const ranked = offers.map((offer) => ({
    offer,
    rank: rank(offer),
    price: comparable(offer).price ?? Infinity,
  }));
  return ranked.sort((a, b) => a.rank - b.rank || compare(a.price, b.price)).map(({ offer }) => offer);
}

export const bestOfEachStore = (offers) =>
  [...groupBy(inOrderOfPrice(offers), (offer) => offer.store).values()].map(([best]) => best);

export function picture(url) {
  return (
    showsPictures &&
    isWebAddress(url) &&
    el("img", { src: url, alt: "", loading: "lazy", referrerpolicy: "no-referrer" })
  );
}

export function titleCell(href, title, about, image = null) {
  return div(
    "named",
    picture(image),
    el("div", {}, el("a", { href, class: "title" }, quoted(title)), small(joined(about))),
  );
}

// The typed specs that most tell one offer from another.
export const briefSpecs = (offer) =>
  offer.specs
    .filter(({ value }) => typeof value === "number")
    .slice(0, 4)
    .map(({ name, value }) => specValue(name, value));

// The date of a price that is not as fresh as the rest.
export function oldDate(offer) {
  const isOld =
    offer.is_stale || offer.page.is_kept || data.collectionsByName.get(offer.collection).is_behind;
  return isOld && el("small", { class: "warn" }, `as of ${day(offer.page.time)}`);
}

export function priceCell(offer) {
  const converted = comparable(offer);
  return [
    el("b", { class: "price" }, money(offer.price, offer)),
    offer.max_price !== null && small(`to ${money(offer.max_price, offer)}`),
    converted.currency !== offer.currency && small(`≈ ${money(converted.price, converted)}`),
    offer.list_price !== null && offer.price !== null && small(el("s", {}, money(offer.list_price, offer))),
    oldDate(offer),
  ];
}

export const stockBadges = (offer) => [
  offer.in_stock === false && badge("plain", "Sold out"),
  offer.in_stock === true && badge("ok", "In stock"),
  offer.condition !== null && badge("plain", plainName(offer.condition)),
  offer.sponsored && badge("plain", "Advert"),
  offer.confidence < data.unsure_below && badge("warn", "Doubtful"),
];

export const trendColumn = (offerOf) => ({
  label: "Trend",
  kind: "trend",
  cell: (row) => offerOf(row) && sparkline(historyOf(offerOf(row))),
});

// The way to see how a page was read: a link in the app, and a command in the report.
export function explainPage({ collection, page, explain }, position = null) {
  if (!explain) return null;
  const params = { collection, name: page, ...(position && { offer: position }) };
  return isApp
    ? link(address("page", params), "See how it was read, or correct it")
    : command(position ? `${explain} --offer ${position}` : explain);
}

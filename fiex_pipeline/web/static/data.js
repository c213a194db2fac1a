// The data that web/data.py writes: a line for the summary, a line for the offers, and a line for each history.

import { MINUTE } from "format";
import { groupBy } from "lists";

// Prices may be compared only within one market. Two stores' "$" may be two currencies.
function marketOf({ currency, sign }, collection) {
  return currency ?? `${sign ? `\u2068${sign}\u2069` : "No currency"} at ${data.storeOf(collection)}`;
}

function readerOf({ values, codes, prefixes }) {
  if (codes) return (at) => values[codes[at]];
  if (!prefixes) return (at) => values[at];
  const prefixAt = readerOf(prefixes);
  return (at) => values[at] && prefixAt(at) + values[at];
}

// A table comes as columns. A row is only a position in them, so 100,000 rows are made in a few milliseconds.
function rowsOf({ length, columns }, Base = Object) {
  class Row extends Base {
    constructor(at) {
      super();
      this.at = at;
    }
  }
  for (const [name, column] of Object.entries(columns)) {
    const valueAt = readerOf(column);
    Object.defineProperty(Row.prototype, name, {
      get() {
        return valueAt(this.at);
      },
    });
  }
  return Array.from({ length }, (_, at) => new Row(at));
}

// What a current offer and a change have in common.
class Listed {
  get store() {
    return data.storeOf(this.collection);
  }
  get market() {
    return marketOf(this, this.collection);
  }
  get name() {
    return this.variant ? `${this.title} – ${this.variant}` : this.title;
  }
}

class Offer extends Listed {
  product = null;
  searchText = null;

  get page() {
    return data.catalogue.pages[this.page_number];
  }
  // Each has a `name` and a `value`. Offers with one value share one object.
  get specs() {
    return this.spec_numbers.map((at) => data.catalogue.specs[at]);
  }
}

class Data {
  #lines;
  #catalogue = null;

  constructor(text) {
    this.#lines = text.split("\n");
    Object.assign(this, JSON.parse(this.#lines[0]));
    this.changes = rowsOf(this.changes, Listed);
    this.my_products = rowsOf(this.my_products);
    this.my_rivals = rowsOf(this.my_rivals, Listed);
    this.collectionsByName = new Map(this.collections.map((collection) => [collection.name, collection]));
  }

  storeOf(collection) {
    return this.collectionsByName.get(collection)?.store ?? collection;
  }

  // The app sends a large database's summary first.
  get isWhole() {
    return this.#lines.length > 1;
  }

  // The offers and products are most of the data, so they are read only when a view needs them.
  get catalogue() {
    return (this.#catalogue ??= readCatalogue(JSON.parse(this.#lines[1])));
  }

  // The lines after the first two are in the order of the ids that they begin with.
  historyLine(id) {
    let [low, high] = [2, this.#lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#lines[middle] < id) low = middle + 1;
      else high = middle;
    }
    return this.#lines[low]?.startsWith(id) ? this.#lines[low].slice(id.length) : null;
  }
}

function readCatalogue(tables) {
  const offers = rowsOf(tables.offers, Offer);
  const products = rowsOf(tables.products);
  for (const product of products) {
    product.offers = [];
    product.bests = [];
  }
  for (const offer of offers) {
    offer.product = products[offer.product_number] ?? null;
    offer.product?.offers.push(offer);
  }
  for (const best of rowsOf(tables.bests)) {
    best.offer = offers[best.offer_number];
    best.offer.product.bests.push(best);
  }
  const formerOffers = groupBy(
    rowsOf(tables.former_offers, Listed),
    (offer) => products[offer.product_number],
  );
  const specs = tables.specs.map(([name, value]) => ({ name, value }));
  const { packs, medians, rates } = tables;
  return { offers, products, formerOffers, specs, packs, medians, rates, pages: rowsOf(tables.pages) };
}

export let data = null;

export function loadData(text) {
  data = new Data(text);
}

// A stretch is a time during which an offer was seen at one price. store/overview/history.py lists the fields.
export function historyOf(offer) {
  const [count, lowest, ...rows] = JSON.parse(data.historyLine(offer.id) ?? "[0, null]");
  const lowestRow = typeof lowest === "number" ? rows.at(-1 - lowest) : lowest;
  const stretches = rows.map((row) => readStretch(row, offer.collection));
  const last = stretches.at(-1);
  let isUnsure = false;
  if (offer instanceof Offer) {
    const {
      page: { time },
      price,
      currency,
      sign,
      market,
    } = offer;
    // A price that is doubtful, or one of several at its time, is in no history. It is drawn apart.
    isUnsure = price !== null && price !== last?.price;
    if (isUnsure)
      stretches.push({
        from: time,
        to: time,
        price,
        currency,
        sign,
        market,
        isSoldOut: offer.in_stock === false,
        isBreak: true,
      });
    else if (price !== null) last.to = Math.max(last.to, time);
  }
  return {
    offer,
    stretches,
    lowest: lowestRow && readStretch(lowestRow, offer.collection),
    isUnsure,
    isCut: count > rows.length,
  };
}

function readStretch(
  [start, minutes, price, currency, sign = null, isSoldOut = false, isBreak = false],
  collection,
) {
  const market = marketOf({ currency, sign }, collection);
  return {
    from: start * MINUTE,
    to: (start + minutes) * MINUTE,
    price,
    currency,
    sign,
    market,
    isSoldOut,
    isBreak,
  };
}
